"""A puzzle on no grid as one case, whose rows are the placements that a search has discovered."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.grids.free.regions import Region, RigidMotion, Spot, reading
from tilefolio.solver.model.areas import copies
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, CaseResult, Cases, Permutation, counts_of
from tilefolio.solver.placements.cover import Cover, stacked
from tilefolio.solver.placements.free.catalog import FreeView, catalog_of
from tilefolio.solver.placements.free.symmetry import symmetries_of
from tilefolio.solver.placements.free.wedges import wedge_cover

Numbered = tuple[tuple[int, ...], int]  # a placement: its corners' numbers, and its piece


def _from_least(corners: Sequence[int]) -> tuple[int, ...]:
    first = corners.index(min(corners))
    return (*corners[first:], *corners[:first])


class FreeCases(Cases):
    """The rows are the given placements, the fixed ones and their images, in reading order."""

    numbers, is_last = range(1), True

    def __init__(self, puzzle: FreePuzzle, placements: Iterable[Fixed[Region]]) -> None:
        self._puzzle, self._given = puzzle, (*placements, *puzzle.fixed)
        self._symmetries = symmetries = symmetries_of(puzzle)
        self.views, self.mirrorable = len(symmetries.full), symmetries.mirrorable
        motions = (*symmetries.full, *symmetries.partial)

        images: dict[Spot, Sequence[Spot]] = {}
        for loop in (*puzzle.board, *(laid.shape[0] for laid in self._given)):
            for spot in loop:
                orbit = [spot]
                for each in orbit:
                    if each not in images:
                        images[each] = [each, *(motion(each) for motion in motions[1:])]
                        orbit += images[each]
        self._spots = sorted(images, key=reading)
        self._number = number = {spot: index for index, spot in enumerate(self._spots)}
        moved = zip(*(map(number.__getitem__, images[spot]) for spot in self._spots), strict=True)
        self._moved = dict(zip(motions, moved, strict=True))

        given = set(map(self._numbered, self._given))
        closed = {self._image(row, motion) for row in given for motion in motions}
        self._rows = sorted(row for row in closed if row[1] >= 0)
        PLACEMENTS.check(len(self._rows), puzzle.origin)

    def __reduce__(self) -> tuple[Any, ...]:
        return FreeCases, (self._puzzle, self._given)

    def _numbered(self, laid: Fixed[Region]) -> Numbered:
        return _from_least([self._number[spot] for spot in laid.shape[0]]), laid.piece

    def _image(self, row: Numbered, motion: RigidMotion) -> Numbered:
        corners, piece = [self._moved[motion][corner] for corner in row[0]], row[1]
        if motion.mirrors:
            return _from_least(corners[::-1]), self._symmetries.twins[piece]
        return _from_least(corners), piece

    @functools.cached_property
    def _index(self) -> dict[Numbered, int]:
        return {row: index for index, row in enumerate(self._rows)}

    def _permutation(self, motion: RigidMotion) -> Permutation:
        images = [self._index.get(self._image(row, motion), -1) for row in self._rows]
        return np.array(images, np.int32)

    def _laid(self, row: int) -> Fixed[Region]:
        corners, piece = self._rows[row]
        return Fixed(piece, (tuple(map(self._spots.__getitem__, corners)),))

    @functools.cached_property
    def _fixed(self) -> tuple[int, ...]:
        return tuple(sorted(self._index[self._numbered(laid)] for laid in self._puzzle.fixed))

    @functools.cached_property
    def _case(self) -> Case:
        puzzle = self._puzzle
        board = [[self._number[spot] for spot in loop] for loop in puzzle.board]
        covered, inside = wedge_cover(self._spots, board, [corners for corners, _ in self._rows])
        # A placement that only seemed inside to floats is given a piece that has no copies.
        pieces = np.where(inside, [piece for _, piece in self._rows], len(puzzle.pieces))
        rows = [np.flatnonzero(own).tolist() or [0] for own in covered]
        bounds = copies(puzzle) + [(0, 0)] * (not inside.all())
        cover = Cover(covered.shape[1], rows, pieces.astype(np.int32), bounds)
        symmetries = list(map(self._permutation, self._symmetries.full[1:]))
        return Case("", cover, self._laid, symmetries, self._fixed, irregular=True)

    @property
    def identity(self) -> bytes:
        return repr((self._spots, self._puzzle.board, self._rows, copies(self._puzzle))).encode()

    def __getitem__(self, number: int) -> Case:
        return self._case

    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        full, partial = (
            [FreeView(motion, self._permutation(motion)) for motion in motions]
            for motions in (self._symmetries.full, self._symmetries.partial)
        )
        return catalog_of(
            self._puzzle,
            list(map(self._laid, range(len(self._rows)))),
            self._fixed,
            (full, partial),
            results[0].solutions if results else stacked([]),
            counts_of(results),
            complete,
            all_views,
        )
