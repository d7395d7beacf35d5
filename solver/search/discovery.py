"""Finds the placements that are part of a solution, where pieces lie on no grid.

The search's moves are made again in exact numbers, and the placements become an ordinary table.
The enumerator then counts and lists its solutions, so no rounding can add or merge one.
"""

import functools
import hashlib
import itertools
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np

from tilefolio.common.context import Context
from tilefolio.common.limits import FREE_PIECES
from tilefolio.solver.grids.free.regions import Region, open_border
from tilefolio.solver.model.areas import left_to_lay
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cover import padded
from tilefolio.solver.placements.free.poses import Replay, poses_of
from tilefolio.solver.placements.free.symmetry import symmetries_of
from tilefolio.solver.search.jobs.checkpoint import saved_split
from tilefolio.solver.search.jobs.running import reporting, run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.corner_search import (
    UNLIMITED,
    CornerSearch,
    Path,
    Walked,
    new_memo,
)
from tilefolio.solver.search.kernels.watch import Watch

_TRIAL_NODES = 20_000  # a search that ends within these is not split
_JOBS = 64, 2000  # the fewest, for a search that is short and for one that is long
_LONG = 1e7  # nodes
_MOST_TRIED = 400  # placements that a model solver is offered, besides those of solutions
_METHOD = 1  # changes when the numbers of moves, or the rule for repeats, change their meaning


class Discovery:
    """The search as jobs. Each is the moves to start with, and gives paths of moves."""

    def __init__(self, puzzle: FreePuzzle, limit: int | None, split: Sequence[Path] = ()) -> None:
        FREE_PIECES.check(puzzle.most_laid, puzzle.origin)
        self.puzzle, self.limit, self.split = puzzle, limit, split
        self.border = open_border(puzzle.board, [each.shape for each in puzzle.fixed])
        self.poses, self._own = poses_of(puzzle.pieces), threading.local()
        symmetries = symmetries_of(puzzle)
        alike = symmetries.twins == tuple(range(len(puzzle.pieces)))
        self._motions = [motion for motion in symmetries.full if alike or not motion.mirrors]
        # So many tilings fall into more than `limit` classes. Twice as many are asked for where
        # the enumerator must itself tell mirror images apart.
        views = len(symmetries.full) * (2 if symmetries.partial else 1)
        self.enough = UNLIMITED if limit is None else min(UNLIMITED, limit * views + 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Discovery, (self.puzzle, self.limit, self.split)

    @functools.cached_property
    def search(self) -> CornerSearch:
        return CornerSearch(self.poses, left_to_lay(self.puzzle), self.border, self._motions)

    @property
    def fingerprint(self) -> str:
        task = _METHOD, self.border, self.poses, left_to_lay(self.puzzle), self._motions
        return hashlib.sha256(repr((task, self.enough)).encode()).hexdigest()

    def trial(self, nodes: int, watch: Watch) -> Walked:
        """The start of the whole search."""
        memo = new_memo(nodes.bit_length() - 2)
        return self.search.run(memo, watch, enough=self.enough, budget=nodes)

    def planned(self, share_done: float, watch: Watch) -> list[Path]:
        """All paths of the least length of which there are enough, and any shorter solutions."""
        wanted, memo = _JOBS[share_done * _LONG < _TRIAL_NODES], new_memo(1)
        paths: list[Path] = [[]]
        depth = 0
        while len(paths) < wanted and any(len(path) == depth for path in paths):
            depth += 1
            paths = self.search.run(memo, watch, deepest=depth).paths
        return paths

    def run(self, job: int, watch: Watch) -> Result:
        if not hasattr(self._own, "memo"):
            self._own.memo, self._own.runs = new_memo(21), 0
        self._own.runs += 1
        memo, salt = self._own.memo, self._own.runs
        walked = self.search.run(memo, watch, self.split[job], self.enough, salt=salt)
        lines = [[number for move in path for number in move] for path in walked.paths]
        return Result(walked.found, padded(lines), {"nodes": walked.nodes})


def discovered(puzzle: FreePuzzle, context: Context, limit: int | None) -> list[Fixed[Region]]:
    """The placements of some view of every solution, or of more than `limit` distinct ones."""
    work, watch = reporting(lambda: Discovery(puzzle, limit), context), Watch()
    if not work.border:
        return []
    replay = Replay(work.poses, work.border)
    trial = reporting(lambda: work.trial(_TRIAL_NODES, watch), context, watch)
    if trial.finished:
        for path in trial.paths:
            replay.follow(path)
        return list(replay.placements)
    share, watch, found = watch.done, Watch(), 0
    work.split = saved_split(work, context) or reporting(
        lambda: work.planned(share, watch), context, watch
    )
    with closing(run_work(work, context)) as results:
        for result in results:
            for line in result.rows:
                replay.follow(np.reshape(line[line >= 0], (-1, 3)).tolist())
            if (found := found + result.found) >= work.enough:
                break
    return list(replay.placements)


def soon_solved(puzzle: FreePuzzle, nodes: int, limit: int | None = None) -> bool | None:
    """Whether so many nodes are enough to find every solution, or more than `limit`: True if they
    are, False if they show that there is none, and None if they are too few.
    """
    if puzzle.most_laid > FREE_PIECES.most:
        return None
    work = Discovery(puzzle, limit)
    if not work.border:
        return True
    trial = work.trial(nodes, Watch())
    return bool(trial.found) if trial.finished else None


def tried(puzzle: FreePuzzle) -> list[Fixed[Region]]:
    """The placements of the search's first levels, right or wrong: what a person might try."""
    work = Discovery(puzzle, None)
    replay, memo = Replay(work.poses, work.border), new_memo(1)
    for depth in itertools.count(1) if work.border else ():
        paths = work.search.run(memo, Watch(), budget=_TRIAL_NODES, deepest=depth).paths
        for path in paths:
            if len(replay.placements) < _MOST_TRIED:
                replay.follow(path)
        if len(replay.placements) >= _MOST_TRIED or all(len(path) < depth for path in paths):
            break
    return list(replay.placements)
