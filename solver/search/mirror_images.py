"""Mirror images that are solutions only if the pieces to make them are there.

With optional chiral pieces, a reflection of the board may map some solutions to solutions and
others not. The search uses the turns alone, and its results are corrected here.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.selection import recounted
from tilefolio.catalog.tilings import view_hashes, view_images
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import Case, CaseResult, Cases, Copies


class Mirrorable(Cases):
    """The same cases with only the solutions that can be mirrored, still classed by the turns."""

    def __init__(self, cases: Cases) -> None:
        assert cases.mirrorable
        self._cases, self._copies = cases, cases.mirrorable
        self.numbers, self.views, self.is_last = cases.numbers, cases.views, cases.is_last

    @property
    def identity(self) -> bytes:
        return self._cases.identity + repr(("mirrorable", self._copies)).encode()

    def __getitem__(self, number: int) -> Case:
        case = self._cases[number]
        copies = (*self._copies, *case.cover.copies[len(self._copies) :])
        return replace(case, cover=replace(case.cover, copies=copies))

    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        return self._cases.catalog(results, complete, all_views)


def mirrorable_puzzle(puzzle: Puzzle, copies: Copies) -> Puzzle:
    """The puzzle with these bounds on its pieces, for which a reflection is a full symmetry."""
    kept = [index for index, (_, most) in enumerate(copies) if most]
    changes: dict[str, Any] = {
        "pieces": tuple(
            replace(puzzle.pieces[n], fewest=copies[n][0], most=copies[n][1]) for n in kept
        ),
        "fixed": tuple(replace(one, piece=kept.index(one.piece)) for one in puzzle.fixed),
    }
    return replace(puzzle, **changes)


def without_mirror_images(catalog: Catalog, limit: int | None = None) -> Catalog:
    """Of two solutions that are mirror images, keep the earlier. Then keep the first `limit`.

    A catalog of all views keeps both, and counts them as one.
    """
    if not catalog.partial_symmetries and (limit is None or catalog.counts.distinct <= limit):
        return catalog
    hashes = view_hashes(catalog, view_images(catalog))
    _, first, classes = np.unique(hashes.max(axis=0), return_index=True, return_inverse=True)
    leaders = np.zeros(len(classes), bool)
    leaders[np.sort(first)[:limit]] = True
    kept = leaders[first[classes]] if catalog.all_views else leaders
    sizes = (hashes != 0).sum(axis=0) // (hashes == hashes[0]).sum(axis=0)
    tilings = kept * (1 if catalog.all_views else sizes)
    mirrored = hashes[len(catalog.symmetries) :, kept].any()
    return replace(
        recounted(catalog, leaders, tilings),
        complete=catalog.complete and int(leaders.sum()) == len(first),
        partial_symmetries=catalog.partial_symmetries if mirrored else (),
    )
