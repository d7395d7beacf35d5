"""Pieces, cut into their doms."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.model.puzzle import Polygon
from tilefolio.solver.placements.dom.form import Form, NotCovered, refusing
from tilefolio.solver.placements.dom.numbering import Numbering
from tilefolio.solver.placements.dom.patch import KINDS, Patch
from tilefolio.solver.placements.dom.plane import (
    Isometry,
    Lattice,
    Outline,
    congruences,
    minus,
)
from tilefolio.solver.placements.dom.structures import RingStructure, structures


class Pattern(NamedTuple):
    """One orientation of a piece that lies on a single grid."""

    mirrored: bool
    doms: tuple[tuple[int, int, int], ...]  # each big cell less the first's, and the dom's kind


@dataclass(frozen=True)
class Polydom:
    """A piece as it is drawn in the puzzle file. A dom is given by its `Patch.frame`."""

    outline: Outline
    doms: tuple[Isometry, ...]  # if the piece spans grids, the first lies along the jump
    border_doms: int  # those whose hypotenuse is on its outline, or between two grids
    jumps: int  # hypotenuses between two grids: 1 for the kite

    def motion(self, first_dom: Isometry) -> Isometry:
        """The motion that lays the piece so that its first dom is `first_dom`."""
        return first_dom.after(self.doms[0].inverse())

    def moved(self, motion: Isometry) -> "Polydom":
        doms = tuple(map(motion.after, self.doms))
        return Polydom(motion.outline(self.outline), doms, self.border_doms, self.jumps)

    def __hash__(self) -> int:
        return hash(self.outline)


@functools.lru_cache(maxsize=1024)
def patterns(piece: Polydom, flip: bool) -> list[Pattern]:
    """The different orientations of a piece without jumps."""
    patch = Patch(Lattice(0, (0, 0)), ((0, 0),))
    found: dict[Outline, Pattern] = {}
    for kind in range(len(KINDS)):
        motion = piece.motion(patch.frame(8 * patch.cell(0, 0) + kind))
        if flip or not motion.mirrored:
            laid = piece.moved(motion)
            doms = tuple((x, y, kind) for (x, y), kind in map(patch.place, laid.doms))
            shape = tuple(minus(corner, laid.outline[0]) for corner in laid.outline)
            found.setdefault(shape, Pattern(motion.mirrored, doms))
    return list(found.values())


def polydoms(puzzle: DomPuzzle) -> list[Polydom]:
    """The puzzle's pieces. Refuses, by name, those that the method can't place."""
    pieces: list[Polydom] = []
    for piece in puzzle.pieces:
        with refusing(f"piece '{piece.name}'", puzzle.origin):
            own = _polydom(piece.shape, puzzle.origin)
        # Twins must be cut alike, or a mirrored solution could lie on another structure.
        twins = (
            twin.moved(motion)
            for twin in pieces
            for motion in congruences(twin.outline, own.outline)
        )
        pieces.append(own if piece.flip else next(twins, own))
    return pieces


@functools.lru_cache(maxsize=1024)
def _polydom(polygon: Polygon, origin: str) -> Polydom:
    form = Form(polygon)
    # With no room for kite positions the search is instant, and that settles most pieces.
    cuts = list(structures(form, 0, origin)) or list(structures(form, form.area // 2, origin))
    if not cuts:
        raise NotCovered(
            "is not made of doms joined along whole hypotenuses, or along legs at whole-number "
            "offsets. The dom grid takes only such pieces."
        )
    numbering = Numbering(form, list(congruences(form.outline, form.outline)))
    even = [cut for cut in cuts if len(set(numbering.keys(cut))) == 1]
    if not even:
        raise NotCovered(
            "is not supported: it is symmetric, but its doms lie on different grids in its "
            "different views, so each solution would be found twice."
        )
    cut = min(even, key=lambda cut: next(numbering.keys(cut)))
    return Polydom(form.outline, _doms_of(cut), len(cut.doms), len(cut.positions))


def _doms_of(structure: RingStructure) -> tuple[Isometry, ...]:
    border = [dom for dom, _ in structure.positions[:1]] + structure.doms
    frames = [dom.patch.frame(dom.number) for dom in dict.fromkeys(border)]
    for node in structure.nodes:
        patch = node.region.area.patch
        for cell, partner in sorted(node.region.dominoes.items()):
            if cell < partner:
                kind = patch.reach.index(partner - cell)
                frames += [patch.frame(8 * cell + kind), patch.frame(8 * partner + (kind ^ 4))]
    return tuple(frames)


def mirror_twins(puzzle: DomPuzzle, pieces: Sequence[Polydom]) -> list[int]:
    """The piece that each piece becomes in a mirror, or -1 if the set lacks it."""
    twins = []
    for index, piece in enumerate(puzzle.pieces):
        images = (
            other
            for other, twin in enumerate(pieces)
            for motion in congruences(pieces[index].outline, twin.outline)
            if motion.mirrored
        )
        twins.append(index if piece.flip else next(images, -1))
    return twins
