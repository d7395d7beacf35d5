"""Searching a pool of pieces for the sets that solve every member of a family."""

import hashlib
import itertools
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

import msgspec
import numpy as np

from tilefolio.common.context import Context, Progress
from tilefolio.common.errors import InputError, option
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import (
    Family,
    OpenFamily,
    Subject,
    copies_name,
    piece_choices,
)
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.running import reporting, run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.depth_first import DepthFirst
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.trials import SHORT_SEARCHES

_MOST_SHUFFLED = 50_000  # sets. From a pool that gives more, they are drawn at random.
_GROWTH, _MOST_JOBS = 16, 40_000  # each so many jobs, a job takes one set more: 50 million in all


class Design(NamedTuple):
    """A set of pieces that solves every member."""

    pieces: str
    hardest: str  # the member with the fewest tilings
    fewest: int
    puzzle: Family  # with just these pieces


@dataclass(frozen=True)
class Designs:
    best: tuple[Design, ...]  # those whose hardest member has the most tilings come first
    tried: int
    complete: bool  # every set of the pool was tried


class _TimeIsUp(Exception):
    pass


class _DesignJobs:
    """Each job tries a few sets, which are its rows. Its facts are those that solve every member.

    Jobs grow with their number, so that those cut off by the time limit are a small share.
    """

    def __init__(self, family: Family, seed: int) -> None:
        self._family, self._seed = family, seed
        # Each member is a searcher, and the rows that it starts from.
        self._members: list[tuple[DepthFirst, list[int]]]
        if isinstance(family, OpenFamily):
            cases = SharedCases(family.whole, family.lists, 0)
            shared = SHORT_SEARCHES.searcher(cases.cover)
            self._members = [(shared, cases.hole_rows(cells)) for cells in family.choices]
        else:
            covers = (table_of(member).case().cover for member in family)
            self._members = [(SHORT_SEARCHES.searcher(cover), []) for cover in covers]
        self._order = list(range(len(self._members)))  # the likeliest to fail first
        sets = list(itertools.islice(piece_choices(family[0]), _MOST_SHUFFLED + 1))
        # None if there are too many to list.
        self.sets = Random(seed).sample(sets, len(sets)) if len(sets) <= _MOST_SHUFFLED else None
        starts = itertools.accumulate((1 + n // _GROWTH for n in range(_MOST_JOBS)), initial=0)
        self.split = [
            span for span in itertools.pairwise(starts) if self.sets is None or span[0] < len(sets)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._family, self._seed)

    @property
    def fingerprint(self) -> str:
        task = "design", self._family.definition, self._seed, _GROWTH, _MOST_SHUFFLED
        return hashlib.sha256(msgspec.json.encode(task)).hexdigest()

    def run(self, job: int, watch: Watch) -> Result:
        tried, solving = [], []
        for copies in self._sets_of(*self.split[job]):
            watch.check()
            tried.append(copies)
            if counts := self._counts(copies, watch):
                solving.append([list(copies), counts.index(min(counts)), min(counts)])
        return Result(len(solving), np.array(tried, np.int32), solving)

    def _sets_of(self, start: int, stop: int) -> Iterator[tuple[int, ...]]:
        if self.sets is not None:
            yield from self.sets[start:stop]
            return
        member, random = self._family[0], Random(f"{self._seed} {start}")
        pieces = range(len(member.pieces))
        for _ in range(start, stop):
            yield next(piece_choices(member, random.sample(pieces, len(pieces))))

    def _counts(self, copies: tuple[int, ...], watch: Watch) -> list[int]:
        """Each member's tilings with this set. Empty as soon as one member has none."""

        def allowed(searcher: DepthFirst) -> list[tuple[int, int]]:
            return [*((n, n) for n in copies), *searcher.cover.copies[len(copies) :]]

        for index in self._order:
            searcher, start = self._members[index]
            if not len(searcher.find(start, allowed(searcher), 1, watch)):
                self._order = [index, *(other for other in self._order if other != index)]
                return []
        return [own.count(start, allowed(own), watch) for own, start in self._members]


def design(
    puzzle: Subject,
    jobs: int = 1,
    *,
    seconds: float = 60,
    seed: int = 1,
    context: Context | None = None,
) -> Designs:
    """Try sets of a family's optional pieces for so many seconds, or until none is left."""
    if not (isinstance(puzzle, Family) and puzzle.names and isinstance(puzzle.whole, CellPuzzle)):
        cause = "design needs a family on a grid of cells, such as one with 'open: date'."
        raise InputError(cause, puzzle.origin)
    if all(piece.fewest == piece.most for piece in puzzle.pieces):
        cause = "there is no pool to choose from. Make pieces optional, as with 'copies: 0-1'."
        raise InputError(cause, puzzle.origin)
    if len({len(member.board) for member in puzzle.samples}) > 1:
        raise InputError("no one set can fill boards of different areas.", puzzle.origin)
    if not seconds > 0:
        raise InputError(f"{option('seconds')} must be more than 0.")
    with context or Context(jobs) as context:
        return _designs(puzzle, seconds, seed, context)


def _designs(family: Family, seconds: float, seed: int, context: Context) -> Designs:
    began, tried, found = time.monotonic(), set[bytes](), dict[str, Design]()
    work = reporting(lambda: _DesignJobs(family, seed), context)
    every = float("inf") if work.sets is None else len(work.sets)

    def report(_: Progress) -> None:
        if (spent := time.monotonic() - began) >= seconds:
            raise _TimeIsUp
        context.report(Progress(max(spent / seconds, len(tried) / every), len(found)))

    with suppress(_TimeIsUp):
        for result in run_work(work, replace(context, progress=report)):
            tried.update(row.tobytes() for row in result.rows)
            for copies, hardest, fewest in result.facts:
                name = copies_name(family.whole, copies)
                found[name] = Design(
                    name, family.names[hardest], fewest, family.with_copies(copies)
                )
    best = sorted(found.values(), key=lambda each: (-each.fewest, each.pieces))
    return Designs(tuple(best), len(tried), len(tried) == every)
