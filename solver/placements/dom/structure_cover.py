"""Steps 3 and 4 of the method as one exact cover: every region on its own grid, and the kites as
rows that reach into two of them.

A border dom is one item. A free cell is two, since it holds the big part of one dom and the small
part of another. Its 8 half-edges are spare items, which make the two parts fit together.
"""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilefolio.common import limits
from tilefolio.solver.placements.cover import Cover, Rows, in_order, stacked
from tilefolio.solver.placements.dom.dominoes import possible_doms
from tilefolio.solver.placements.dom.parity import parity_holds
from tilefolio.solver.placements.dom.patch import BIG_HALVES, SMALL_HALVES, Patch
from tilefolio.solver.placements.dom.pieces import patterns
from tilefolio.solver.placements.dom.plane import Isometry, congruences
from tilefolio.solver.placements.dom.rings import NO_ROOM, RingTree
from tilefolio.solver.placements.dom.structures import RingStructure
from tilefolio.solver.placements.dom.survey import Placed, Survey

Numbers = NDArray[np.int32]

PIECE_FITS_NOWHERE = "one of the pieces fits nowhere"
PARITY = "a colouring shows that the pieces have the wrong parity"
FIXED_PIECE = "a fixed piece doesn't lie on its grids"


class StructureCover:
    """The exact cover of one ring structure. Its doms are numbered region by region."""

    def __init__(self, survey: Survey, structure: RingStructure) -> None:
        self._survey, self._structure = survey, structure
        self._regions = [node.region for node in structure.nodes]
        self._patches = [region.area.patch for region in self._regions]
        numbers = [
            [dom.number for dom in region.doms] + possible_doms(patch, region.dominoes)
            for region, patch in zip(self._regions, self._patches, strict=True)
        ]
        self._numbers = np.array([number for own in numbers for number in own], np.int32)
        self._region_of = np.repeat(np.arange(len(numbers)), list(map(len, numbers)))
        self._slots: dict[Patch, Numbers] = {}  # from a patch's numbers to ours, or -1
        for index, patch in enumerate(self._patches):
            own = np.flatnonzero(self._region_of == index)
            slots = self._slots.setdefault(patch, np.full(8 * patch.size, -1, np.int32))
            slots[self._numbers[own]] = own
        self.doms, self.pieces = self._rows()
        limits.PLACEMENTS.check(len(self.doms), survey.puzzle.origin)
        self.placed = functools.cache(self._placed)
        self.start = [self.row_of(placed) for placed in survey.fixed]
        self.cover = self._cover()
        self.fault = self._fault()

    def _rows(self) -> tuple[Rows, Numbers]:
        survey = self._survey
        flat = [
            (index, pattern.doms)
            for index, piece in enumerate(survey.pieces)
            if survey.copies[index][1] and not piece.jumps
            for pattern in patterns(piece, survey.puzzle.pieces[index].flip)
        ]
        parts = [
            self._flat_rows(patch, group)
            for size in sorted({len(doms) for _, doms in flat})
            for group in [[entry for entry in flat if len(entry[1]) == size]]
            for patch in self._slots
        ]
        for index, piece in enumerate(survey.pieces):
            if survey.copies[index][1] and piece.jumps:
                rows = np.array(list(self._kite_rows(index)), np.int32).reshape(-1, len(piece.doms))
                parts.append((rows, np.full(len(rows), index, np.int32)))
        pieces = np.concatenate([np.empty(0, np.int32), *(pieces for _, pieces in parts)])
        return stacked([rows for rows, _ in parts]), pieces

    def _flat_rows(
        self, patch: Patch, group: list[tuple[int, tuple[tuple[int, int, int], ...]]]
    ) -> tuple[Rows, Numbers]:
        """Slide every pattern of one size over the patch."""
        slots = self._slots[patch].reshape(patch.height, patch.width, 8)
        y, x = np.nonzero((slots >= 0).any(axis=2))
        dx, dy, kinds = np.array([doms for _, doms in group]).transpose(2, 0, 1)[:, :, None, :]
        # Whatever lies beyond the patch is sent to its margin, where no dom is.
        lines = (y[:, None] + dy).clip(0, patch.height - 1)
        rows = slots[lines, (x[:, None] + dx).clip(0, patch.width - 1), kinds]
        fits = (rows >= 0).all(axis=2)
        return rows[fits], np.array([piece for piece, _ in group], np.int32)[np.nonzero(fits)[0]]

    def _kite_rows(self, index: int) -> Iterator[list[int]]:
        """Lay a piece that spans grids with its first dom on each side of each kite position."""
        piece, flip = self._survey.pieces[index], self._survey.puzzle.pieces[index].flip
        seen = set()
        for dom in (dom for pair in self._structure.positions for dom in pair):
            motion = piece.motion(dom.patch.frame(dom.number))
            if flip or not motion.mirrored:
                row = [self._slot(motion.after(frame)) for frame in piece.doms]
                if min(row) >= 0 and (outline := motion.outline(piece.outline)) not in seen:
                    seen.add(outline)
                    yield row

    def _slot(self, frame: Isometry) -> int:
        for patch, slots in self._slots.items():
            if (number := patch.number(frame)) is not None:
                return int(slots[number])
        return -1

    def _placed(self, row: int) -> Placed:
        index, first = int(self.pieces[row]), self.doms[row, 0]
        piece = self._survey.pieces[index]
        frame = self._patches[self._region_of[first]].frame(int(self._numbers[first]))
        return Placed(index, piece.motion(frame).outline(piece.outline))

    def row_of(self, placed: Placed) -> int:
        """The row of a placement, or -1 if the piece can't lie there on this structure."""
        piece = self._survey.pieces[placed.piece]
        for motion in congruences(piece.outline, placed.outline):
            first = self._slot(motion.after(piece.doms[0]))
            for row in np.flatnonzero(self.pieces == placed.piece).tolist():
                if self.doms[row, 0] == first:
                    return int(row)
        return -1

    def regions(self, row: int) -> list[int]:
        """The regions that a row reaches into, outermost first."""
        return sorted({int(self._region_of[dom]) for dom in self.doms[row] if dom >= 0})

    def _cover(self) -> Cover:
        """The cover. Small regions get the first items, which go cell by cell within each."""
        sizes = [len(region.doms) + len(region.dominoes) * 2 for region in self._regions]
        needed, items = sum(sizes), np.full((len(self._numbers) + 1, 10), -1, np.int32)
        first, spare = 0, needed
        for index in sorted(range(len(sizes)), key=sizes.__getitem__):
            own = np.flatnonzero(self._region_of == index)
            items[own] = _items(self._regions[index], self._numbers[own], first, spare)
            first, spare = first + sizes[index], spare + 8 * len(self._regions[index].dominoes)
        rows = in_order(items[self.doms].reshape(len(self.doms), 10 * self.doms.shape[1]))
        return Cover(spare, rows, self.pieces, self._survey.copies, spare=spare - needed)

    def _fault(self) -> str | None:
        cover = self.cover
        covered = np.bincount(np.ravel(cover.rows) + 1, minlength=cover.items + 1)[1:]
        if -1 in self.start:
            return FIXED_PIECE
        if not covered[: cover.items - cover.spare].all():
            return NO_ROOM
        fitting = set(self.pieces.tolist())
        if any(fewest and piece not in fitting for piece, (fewest, _) in enumerate(cover.copies)):
            return PIECE_FITS_NOWHERE
        return None if parity_holds(cover) else PARITY


def _items(region: RingTree, numbers: Numbers, first: int, spare: int) -> Rows:
    """The items of each dom of a region. Its border doms come first among `numbers`."""
    border, cells = len(region.doms), np.array(sorted(region.dominoes), np.int32)
    big, kinds = np.divmod(numbers, 8)
    small = big + np.array(region.area.patch.reach)[kinds]
    item = first + np.argsort(np.argsort([*big[:border], *cells, *cells], kind="stable"))
    big, small = np.searchsorted(cells, big[border:]), np.searchsorted(cells, small[border:])
    items = np.full((len(numbers), 10), -1, np.int32)
    items[:border, 0] = item[:border]
    items[border:, 0] = item[border + big]
    items[border:, 1] = item[border + len(cells) + small]
    items[border:, 2:7] = spare + 8 * big[:, None] + np.array(BIG_HALVES)[kinds[border:]]
    items[border:, 7:] = spare + 8 * small[:, None] + np.array(SMALL_HALVES)[kinds[border:]]
    return items
