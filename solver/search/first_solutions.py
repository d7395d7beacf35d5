"""The first few solutions of a big set: by beam search, with the exhaustive search beside it."""

from collections.abc import Iterator
from random import Random

import numpy as np

from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.placements.cases import Case, CaseResult
from tilefolio.solver.placements.cover import Cover, Rows, padded, stacked
from tilefolio.solver.search.classes import ViewHasher, class_sizes, first_of_class
from tilefolio.solver.search.kernels.beam_search import BeamSearch
from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.tuning import Tuning

_FIRST_TRY = 60_000  # nodes
_ENDED = stacked([])
_NODES_A_TURN = 100_000
_LIFTED, _VARIATIONS = 9, 40  # pieces laid afresh, and how often after each round that succeeds


def first_of(
    case: Case, number: int, limit: int, watch: Watch, tuning: Tuning
) -> tuple[CaseResult, bool]:
    """Up to `limit` classes, and whether the exhaustive search has shown that there are no more."""
    hasher, seen = ViewHasher(len(case.cover.pieces), case.symmetries), set[int]()
    kept, complete = [stacked([])], True
    for batch in _solutions(case, watch, tuning):
        kept.append(batch[first_of_class(hasher(batch), seen)] if len(batch) else batch)
        watch.found = min(len(seen), limit)
        if len(seen) >= limit:
            complete = False
            break
    solutions = stacked(kept)[:limit]
    total = int(class_sizes(hasher(solutions), case.views).sum()) if len(solutions) else 0
    return CaseResult(number, None, solutions, total), complete


def _solutions(case: Case, watch: Watch, tuning: Tuning) -> Iterator[Rows]:
    """Batches of solutions, with repeats. They end only when the exhaustive search does."""
    cover, random = case.cover, Random(0)
    exhaustive = _in_turns(cover, watch) if len(cover.pieces) <= PLACEMENTS.most else None
    if exhaustive and len(cover.pieces) <= tuning.quick_rows:
        while len(found := next(exhaustive, _ENDED)):
            yield found
        if found is _ENDED:
            return
    for turn, found in enumerate(BeamSearch(cover, case.endings()).rounds(watch, tuning.beam_work)):
        yield found
        for _ in range(_VARIATIONS if len(found) else 0):
            watch.check()
            yield (found := _varied(cover, found[random.randrange(len(found))], random))
        if exhaustive and turn >= tuning.beam_rounds:
            if (found := next(exhaustive, _ENDED)) is _ENDED:
                return
            yield found


def _in_turns(cover: Cover, watch: Watch) -> Iterator[Rows]:
    """The exhaustive search, in turns that grow longer."""
    searcher, found, due = DepthFirst(cover), [], float(_FIRST_TRY)
    for batch in searcher.batches(Branch(), watch, 64, paced=False):
        found.append(batch)
        if searcher.nodes >= due or len(batch):
            yield stacked(found)
            found, due = [], searcher.nodes * 1.15 + _NODES_A_TURN
    yield from [stacked(found)] if any(map(len, found)) else ()


def _varied(cover: Cover, solution: Rows, random: Random) -> Rows:
    """The solutions that differ from this one only in a few pieces that lie close together."""
    rows, pieces, laid = padded(cover.rows), np.asarray(cover.pieces), solution[solution >= 0]
    nearest = np.argsort(np.abs(rows[laid, 0] - random.randrange(cover.items)), kind="stable")
    lifted, kept = laid[nearest[:_LIFTED]], laid[nearest[_LIFTED:]]
    items = np.setdiff1d(rows[lifted], [-1])
    number = np.full(cover.items + 1, len(items), np.int32)
    number[items], number[-1] = np.arange(len(items)), -1
    copies = (
        np.array(cover.copies) - np.bincount(pieces[kept], minlength=len(cover.copies))[:, None]
    ).clip(0)
    near = np.flatnonzero(copies[pieces, 1] > 0)
    near = near[(number[rows[near]] < len(items)).all(axis=1)]
    gap = Cover(
        len(items), number[rows[near]], pieces[near], [(low, high) for low, high in copies.tolist()]
    )
    ways = np.append(near, -1)[DepthFirst(gap).find(limit=16)]
    return np.hstack([np.tile(kept, (len(ways), 1)), ways]).astype(np.int32)
