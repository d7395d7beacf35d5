"""The search of a batch of cases, split into jobs."""

import functools
import hashlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tilefolio.solver.placements.cases import FEW, Cases
from tilefolio.solver.placements.cover import stacked
from tilefolio.solver.search.case_search import CaseSearch
from tilefolio.solver.search.groups import Grouped, KeyGrouping
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.symmetry import Subtree
from tilefolio.solver.search.tuning import USUAL_TUNING, Tuning

_CASES_HELD = 32  # whose searches stay set up

_TINY = 200  # rows of an irregular case, whose search then takes less time than splitting it


class Goal(NamedTuple):
    """What a search is for."""

    enough: int | None = None  # list classes, and stop at this many; None counts them all
    placements: bool = False  # keep a solution from each class, and not just its size
    grouping: KeyGrouping | None = None  # sort the tilings into groups instead; needs no symmetries
    any_order: bool = False  # only a complete list is of use, so no class has to come first

    @property
    def few(self) -> bool:
        return self.enough is not None and self.enough <= FEW + 1


@dataclass(frozen=True)
class CaseJob:
    """A share of one case. A checkpoint stores these fields."""

    case: int
    parts: tuple[Subtree, ...] | None = None  # None for the whole case, with Burnside's terms
    views: tuple[int, ...] = ()  # the symmetries whose terms of Burnside's sum it adds
    repeats: bool = False  # it lists every class that it meets, which other jobs may list too


class CaseJobs:
    """A job that counts gives the facts `total` and `unchanged`, its term of Burnside's sum.

    A job that lists gives a line for each class: its size, and then the rows of a solution.
    A job that groups gives the lines of a `Grouped`.
    """

    def __init__(
        self, cases: Cases, goal: Goal, tuning: Tuning = USUAL_TUNING, split: Sequence[CaseJob] = ()
    ) -> None:
        self.cases, self.goal, self.tuning, self.split = cases, goal, tuning, split
        self._lock = threading.Lock()
        counting, estimating = goal.enough is None, goal.placements and not goal.few
        self._search = functools.lru_cache(_CASES_HELD)(
            lambda number: CaseSearch(cases[number], counting, estimating, goal.any_order, tuning)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cases, self.goal, self.tuning, self.split)

    @functools.cached_property
    def fingerprint(self) -> str:
        task = repr((self.goal.enough, self.goal.placements)).encode()
        return hashlib.sha256(task + self.cases.identity).hexdigest()

    def search(self, number: int) -> CaseSearch:
        with self._lock:
            return self._search(number)

    def jobs_of(self, number: int, shares: Sequence[tuple[Subtree, ...]]) -> list[CaseJob]:
        # The first view that is met is the quickest to find, but remembering them takes memory.
        return [
            CaseJob(number, parts, repeats=self.goal.few or not all(part.weight for part in parts))
            for parts in shares
        ]

    def burnside_jobs(self, number: int) -> list[CaseJob]:
        views = self.search(number).burnside_views if self.goal.enough is None else ()
        return [CaseJob(number, (), (view,)) for view in views]

    def _is_tiny(self, number: int) -> bool:
        case = self.search(number).case
        return case.irregular and len(case.cover.pieces) < _TINY

    def planned(self) -> Iterator[CaseJob]:
        """Split the search. Many cases are a job each, as are those that may never be reached."""
        numbers = self.cases.numbers
        shares = self.tuning.jobs // max(1, len(numbers))
        for number in numbers:
            if (len(numbers) > 1 and (shares < 2 or self.goal.few)) or self._is_tiny(number):
                yield CaseJob(number, repeats=True)
            elif self.goal.enough is None and self.search(number).known_total is not None:
                yield CaseJob(number)
            else:
                yield from self.jobs_of(number, self.search(number).plan.shares(shares))
                yield from self.burnside_jobs(number)

    def run(self, job: int, watch: Watch) -> Result:
        own = self.split[job]
        search = self.search(own.case)
        parts = _watched(search.starts if own.parts is None else own.parts, watch)
        if self.goal.grouping:
            return self._grouped(search, self.goal.grouping, parts, watch)
        if self.goal.enough is None:
            return self._counted(search, own, parts, watch)
        return self._listed(search, own, parts, self.goal.enough, watch)

    def _counted(
        self, search: CaseSearch, job: CaseJob, parts: Iterator[Subtree], watch: Watch
    ) -> Result:
        known = search.known_total if job.parts is None else None
        total = unchanged = known or 0
        for part in parts if known is None else ():
            for tilings, term in search.counts(part, watch):
                total, unchanged = total + tilings, unchanged + term
                watch.found = unchanged // self.cases.views
        for view in search.burnside_views if job.parts is None else job.views:
            unchanged += search.unchanged(view, watch)
        return Result(unchanged // self.cases.views, facts={"total": total, "unchanged": unchanged})

    def _grouped(
        self, search: CaseSearch, grouping: KeyGrouping, parts: Iterator[Subtree], watch: Watch
    ) -> Result:
        def batches() -> Iterator[Grouped]:
            for part in parts:
                for batch in search.plan.searcher(watch).batches(part.branch, watch):
                    watch.found += len(batch)
                    yield Grouped(batch, np.ones(len(batch), np.int64))

        lines = grouping.gathered(batches()).lines()
        return Result(watch.found, lines)

    def _listed(
        self, search: CaseSearch, job: CaseJob, parts: Iterator[Subtree], enough: int, watch: Watch
    ) -> Result:
        lines, seen = [], set[int]() if job.repeats else None
        for sizes, solutions in (
            batch for part in parts for batch in search.classes(part, watch, enough, seen)
        ):
            width = (solutions >= 0).any(axis=0).sum() if self.goal.placements or job.repeats else 0
            lines.append(np.column_stack([sizes, solutions[:, :width]]))
            watch.found += len(sizes)
            if watch.found >= enough:
                break
        rows = stacked(lines)[:enough]
        return Result(len(rows), rows, {"fault": search.case.fault})


def _watched(parts: Sequence[Subtree], watch: Watch) -> Iterator[Subtree]:
    for index, part in enumerate(parts):
        watch.done = index / len(parts)
        yield part
