"""Searches a family's members one by one, each as a job."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import msgspec

from tilefolio.catalog.model import Catalog, Counts, Solutions
from tilefolio.catalog.selection import selected
from tilefolio.common.context import Context
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.search.enumerator import catalogued, counted
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.migrations import upgraded_members

_FEW = 8  # members. So few are searched in turn, each on every thread.
_MOST_NUMBERED = 20_000  # solutions of a member that are listed just to find its first few


class Task(Protocol):
    """What to do with each member. It is pickled, and its `repr` names it in a checkpoint."""

    def __call__(self, puzzle: Puzzle, context: Context) -> Result: ...


def plain(catalog: Catalog) -> Any:
    """The catalog as JSON data, to be among a result's facts."""
    return msgspec.to_builtins(catalog, enc_hook=list)


def catalog_in(result: Result) -> Catalog | None:
    data = result.facts.get("catalog")
    return msgspec.convert(data, Catalog, dec_hook=lambda _, s: Solutions.of(s)) if data else None


@dataclass(frozen=True)
class Solving:
    """Counts a member, and lists up to `keep` of its solutions."""

    limit: int | None
    keep: int
    all_views: bool = False

    def __call__(self, puzzle: Puzzle, context: Context) -> Result:
        if self.keep and self.limit and self.limit <= _MOST_NUMBERED:
            listed = catalogued(puzzle, context, self.limit, self.all_views)
            counts, complete = listed.counts, listed.complete
        else:
            listed, (counts, complete) = None, counted(puzzle, context, self.limit)
        facts = {"counts": [counts.distinct, counts.total], "complete": complete}
        if counts.total and self.keep:
            numbered = counts.distinct <= max(self.keep, _MOST_NUMBERED)
            limit = self.limit if numbered else self.keep
            listed = listed or catalogued(puzzle, context, limit, self.all_views)
            facts["catalog"] = plain(_first(listed, self.keep))
        return Result(min(counts.distinct, 1 << 62), facts=facts)


def _first(catalog: Catalog, keep: int) -> Catalog:
    if len(catalog.solutions) <= keep:
        return catalog
    return replace(selected(catalog, range(keep)), counts=Counts(keep, keep), complete=False)


@dataclass(frozen=True)
class _MemberJobs:
    members: Sequence[Puzzle]
    task: Task

    @property
    def split(self) -> list[str | None]:
        return [puzzle.member for puzzle in self.members]

    @property
    def fingerprint(self) -> str:
        definitions = msgspec.json.encode([puzzle.definition for puzzle in self.members])
        return hashlib.sha256(repr(("members", self.task)).encode() + definitions).hexdigest()

    def run(self, job: int, watch: Watch) -> Result:
        return self.task(self.members[job], Context(cancelled=watch.stop))


def search_each(
    members: Sequence[Puzzle],
    task: Task,
    context: Context,
    carried: Mapping[int, Result] | None = None,
) -> list[Result]:
    """The task's result for each member. `carried` are those known already, by index."""
    carried = carried or upgraded_members(members, task, context)
    if len(members) <= _FEW and not carried:
        return [task(puzzle, context) for puzzle in members]
    return list(run_work(_MemberJobs(members, task), context, carried))
