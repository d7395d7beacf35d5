"""The search for a design as numbered jobs, each a short climb that depends on no other."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

import msgspec
import numpy as np

from tilefolio.solver.analysis.design.cuts import CutSpace
from tilefolio.solver.analysis.design.labels import LabelSpace
from tilefolio.solver.analysis.design.pools import PoolSpace, SwapSpace
from tilefolio.solver.analysis.design.referee import MET, Aim, Referee, Score
from tilefolio.solver.analysis.design.space import Candidate, Space
from tilefolio.solver.model.family import OpenFamily, Subject
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch

MISSES = 3  # the nearest that are kept
_MOST_JOBS = 20_000
_VERSION = 2  # of what the jobs do, so that no checkpoint of another search is resumed
_NO_BAR = Score((), distance=1 << 62)


@dataclass(frozen=True)
class Brief:
    """All that decides the results of a search. A cluster gets it pickled."""

    subject: Subject
    aim: Aim
    vary: str
    cut: int
    sizes: str | None
    seed: int
    top: int
    steps: int | None
    skipped: tuple[int, ...] = ()  # members that are hopeless

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self))  # without the tables

    @cached_property
    def space(self) -> Space:
        if self.vary == "cut":
            return CutSpace(self.subject, self.cut, self.sizes)
        if self.vary == "labels":
            assert isinstance(self.subject, OpenFamily)
            return LabelSpace(self.subject)
        return (PoolSpace if self.vary == "pieces" else SwapSpace)(self.subject, self.seed)

    @cached_property
    def referee(self) -> Referee:
        return Referee(self.space, self.aim, self.skipped)

    def skipping(self, members: Sequence[int]) -> "Brief":
        brief = replace(self, skipped=tuple(members))
        vars(brief)["space"] = self.space
        return brief

    def fingerprint(self, *more: object) -> str:
        task = self.__getstate__() | {"subject": self.subject.definition}
        return hashlib.sha256(msgspec.json.encode(["design", _VERSION, task, more])).hexdigest()


def scores_in(result: Result) -> list[Score]:
    return msgspec.convert(result.facts, list[Score])


def _result(scores: Sequence[Score], tried: Sequence[Candidate]) -> Result:
    facts = msgspec.json.decode(msgspec.json.encode(scores))
    rows = np.array(tried, np.int32) if tried else np.empty((0, 0), np.int32)
    return Result(sum(not each.distance for each in scores), rows, facts)


@dataclass(frozen=True)
class CheckJobs:
    """Each job tests one candidate on every member."""

    brief: Brief
    split: Sequence[Candidate]

    @property
    def fingerprint(self) -> str:
        return self.brief.fingerprint("check", self.split)

    def run(self, job: int, watch: Watch) -> Result:
        score = self.brief.referee.score(self.split[job], _NO_BAR, watch)
        return _result([score] if score else [], [])


class Climb:
    """What one job has tried and found so far."""

    def __init__(self, brief: Brief, best: Score | None, keeps_all: bool) -> None:
        self._brief, self._keeps_all, self.best = brief, keeps_all, best
        self.tried: dict[Candidate, None] = {}
        self.met: list[Score] = []
        self._misses: list[Score] = []

    @property
    def has_enough(self) -> bool:
        brief = self._brief
        return brief.aim.is_yes_or_no and not self._keeps_all and len(self.met) >= brief.top

    def test(self, candidate: Candidate, bar: Score | None, watch: Watch) -> None:
        score = self._brief.referee.score(candidate, bar, watch)
        self.tried[candidate] = None
        if score:
            (self._misses if score.distance else self.met).append(score)
            # An equal one takes over, so that the climb can cross a plateau.
            if not self.best or score.rank <= self.best.rank:
                self.best = score

    def result(self) -> Result:
        kept = sorted(self.met or self._misses, key=lambda each: each.rank)
        most = MISSES if not self.met else None if self._brief.aim.is_yes_or_no else self._brief.top
        return _result(kept[:most], list(self.tried))


class SearchJobs:
    """A job tries a few candidates, and then changes of the best so far.

    Its rows are the candidates that it tried, and its facts the scores of the best of them.
    `given` is the score of the puzzle as it is, which a miss must be no worse than. With
    `in_full`, every listed candidate is to be tried, however many meet the goal.
    """

    def __init__(self, brief: Brief, given: Score | None, in_full: bool) -> None:
        self._brief, self._given, self._in_full = brief, given, in_full
        self.split = list(itertools.islice(self._planned(), _MOST_JOBS))
        self.climbs: dict[int, Climb] = {}  # those that run here, until their results are taken

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._brief, self._given, self._in_full)

    @property
    def fingerprint(self) -> str:
        return self._brief.fingerprint("search", self._in_full)

    def _planned(self) -> Iterator[tuple[int, int, int]]:
        """For each job, its first place in the list, and its starts and changes."""
        space, first, left = self._brief.space, 0, self._brief.steps or 1 << 62
        for job in itertools.count():
            if not left or (space.size is not None and first >= space.size):
                return
            starts, changes = space.steps(job)
            starts = min(starts, left)
            changes = 0 if self._in_full else min(changes, left - starts)
            yield first, starts, changes
            first, left = first + starts, left - starts - changes

    def run(self, job: int, watch: Watch) -> Result:
        brief, (first, count, changes) = self._brief, self.split[job]
        space, random = brief.space, Random(f"{brief.seed} {job}")
        climb = self.climbs[job] = Climb(brief, self._given, self._in_full)
        starts = [each for each in space.starts(first, count, random) if each != space.given]
        # One failure rules a candidate out, which is far quicker than to learn how near it came.
        for candidate in starts:
            if not climb.has_enough:
                climb.test(candidate, MET, watch)
        for candidate in () if climb.met else starts:
            climb.test(candidate, climb.best, watch)
        for _ in range(changes):
            watch.check()
            if not (best := climb.best) or (climb.met and brief.aim.is_yes_or_no):
                break
            weak = random.choice(best.failures)[0] if best.failures else best.hardest
            candidate = space.changed(best.candidate, weak, random)
            if candidate not in climb.tried and candidate != space.given:
                climb.test(candidate, best, watch)
        return climb.result()
