"""Chooses the settings of the depth-first kernel by short trials, and splits a long search."""

from collections.abc import Sequence
from typing import NamedTuple

from tilefolio.solver.placements.cover import Cover, padded
from tilefolio.solver.search.kernels.depth_first import ALWAYS, FIRST_MEMO_BYTES, Branch, DepthFirst
from tilefolio.solver.search.kernels.estimate import estimate
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.tuning import Tuning

_MOST_PARTS = 4_800  # beyond which no further branch is split
_FEW_SOLUTIONS = 100
_FEW_PIECES = 6
_LONG_MEMO_BYTES = 1 << 27
# Sharpening takes time as the square of the rows, and at this many about a twentieth of a second.
_QUICK_TO_SHARPEN = 5_000
_LONG_ROW = 12  # items. Such rows are slow to sharpen, and a short search is often over sooner.


class Strategy(NamedTuple):
    """The settings of the depth-first kernel."""

    careful: int
    reaches: tuple[int, ...]  # one pass of sharpening for each
    memo_bytes: int

    def searcher(self, cover: Cover, watch: Watch | None = None) -> DepthFirst:
        searcher = DepthFirst(cover, self.careful, memo_bytes=self.memo_bytes)
        for reach in self.reaches:
            searcher.sharpen(reach, watch)
        return searcher


# Sharpening reaches about two lines of cells; more finds almost nothing. With the memo, the
# outside of a ring is searched once for each set of pieces left.
IRREGULAR = Strategy(ALWAYS, (30,), 1 << 22)
SHORT_SEARCHES = Strategy(0, (), 0)  # for many searches of one cover, each too short for a trial


class Trial(NamedTuple):
    """How to search a cover, and what the trial found."""

    strategy: Strategy
    parts: tuple[tuple[int, Branch], ...]  # each with the number of the branch that it is part of
    counts: tuple[int, ...]  # the solutions that the trial found in each branch
    settled: bool  # the trial came to the end, so the counts are final
    likely: float = 0.0  # a guess at the solutions of a long search, if one was asked for
    searcher: DepthFirst | None = None  # of a trial that came to the end, with its memo


def is_varied(cover: Cover) -> bool:
    return len(cover.copies) > _FEW_PIECES


def best_trial(cover: Cover, branches: Sequence[Branch], estimating: bool, tuning: Tuning) -> Trial:
    """Choose a strategy by short trials, and split the search unless a trial finished it.

    Branching on the first open item is quickest on nearly every board. If it finds few solutions,
    it may be meeting a hard spot too late, so branching on the scarcest item gets a trial too.
    """
    small = len(cover.rows) <= _QUICK_TO_SHARPEN
    # With few kinds of piece, states recur, and in the long run the memo cures any thrashing.
    varied = is_varied(cover)
    if small and (padded(cover.rows) >= 0).sum() >= _LONG_ROW * len(cover.rows):
        tried, searcher = _trial(cover, branches, 0, False, tuning.trial_nodes // 5)
        if tried.settled:
            return tried._replace(searcher=searcher)
    tried, searcher = _trial(cover, branches, 0, small, tuning.trial_nodes)
    if not tried.settled and sum(tried.counts) < _FEW_SOLUTIONS:
        other, careful = _trial(cover, branches, ALWAYS, small, tuning.trial_nodes)
        if other.settled or (varied and sum(other.counts) > 4 * sum(tried.counts)):
            tried, searcher = other, careful
    if tried.settled:
        return tried._replace(searcher=searcher)
    # A second, wider pass pays where pieces are few, since their pairs then decide much.
    reaches = (1, 15) if small and not varied else (1,)
    strategy = Strategy(tried.strategy.careful, reaches, _LONG_MEMO_BYTES)
    likely = estimate(searcher, branches) if estimating else 0.0
    return Trial(strategy, split(searcher, tried.parts, tuning.parts), tried.counts, False, likely)


def _trial(
    cover: Cover, branches: Sequence[Branch], careful: int, sharpened: bool, nodes: int
) -> tuple[Trial, DepthFirst]:
    strategy = Strategy(careful, (1,) * sharpened, FIRST_MEMO_BYTES)
    searcher = strategy.searcher(cover)
    counts, settled = searcher.trial(branches, nodes)
    return Trial(strategy, tuple(enumerate(branches)), counts, settled), searcher


def split(
    searcher: DepthFirst, parts: tuple[tuple[int, Branch], ...], least: int
) -> tuple[tuple[int, Branch], ...]:
    """Split into at least so many branches, for threads, checkpoints and the progress bar."""
    while len(parts) < least:
        finer: list[tuple[int, Branch]] = []
        for index, part in parts:
            children = searcher.children(part) if len(finer) < _MOST_PARTS else [part]
            finer += [(index, child) for child in children]
        if tuple(finer) == parts:
            break
        parts = tuple(finer)
    return parts
