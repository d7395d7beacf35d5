"""Counts and lists the solutions of any puzzle, up to symmetry, from its cases."""

import itertools
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

import msgspec
import numpy as np

from tilefolio.catalog.model import Catalog, Counts
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import SOLUTIONS
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import CaseResult, Cases, counts_of
from tilefolio.solver.placements.cover import Rows, stacked
from tilefolio.solver.search.case_jobs import CaseJob, CaseJobs, Goal
from tilefolio.solver.search.classes import first_of_class
from tilefolio.solver.search.first_solutions import first_of
from tilefolio.solver.search.groups import Grouped, KeyGrouping
from tilefolio.solver.search.jobs.checkpoint import saved_split
from tilefolio.solver.search.jobs.running import reporting, run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.migrations import upgraded
from tilefolio.solver.search.mirror_images import (
    Mirrorable,
    mirrorable_puzzle,
    without_mirror_images,
)
from tilefolio.solver.search.planner import case_for_beam
from tilefolio.solver.search.tables import searched_table
from tilefolio.solver.search.tuning import USUAL_TUNING, Tuning


class Enumeration(NamedTuple):
    """The classes that a search found."""

    cases: Cases  # the last batch that it reached
    results: list[CaseResult]
    complete: bool  # there are no more

    def catalog(self, limit: int, all_views: bool = False, drawn: bool = True) -> Catalog:
        """The catalog of at most `limit` distinct solutions."""
        if not drawn:
            return without_mirror_images(self.cases.undrawn(self.results, self.complete), limit)
        catalog = self.cases.catalog(self.results, self.complete, all_views)
        return without_mirror_images(catalog, limit)


def counted(
    puzzle: Puzzle, context: Context, limit: int | None = None, tuning: Tuning = USUAL_TUNING
) -> tuple[Counts, bool]:
    """The counts of a single puzzle, and whether they are complete."""
    if limit is None:
        return count_classes(puzzle, context, tuning), True
    found = first_classes(puzzle, context, limit, tuning, placements=False)
    if found.cases.most_repeats > 1:
        catalog = found.catalog(limit)
        return catalog.counts, catalog.complete
    return counts_of(found.results), found.complete


def catalogued(
    puzzle: Puzzle,
    context: Context,
    limit: int | None = None,
    all_views: bool = False,
    most: int | None = None,
    too_many: InputError | None = None,
    tuning: Tuning = USUAL_TUNING,
    drawn: bool = True,
) -> Catalog:
    """The catalog of a single puzzle. The arguments are those of `solve`.

    One that is not `drawn` serves only for analysis.
    """
    advice = f"Pass {option('limit', 'N')} for the first N"
    if most is None or most > SOLUTIONS.most:
        most, advice = SOLUTIONS.most, f"{advice}, or use `count`, which holds none."
        too_many = SOLUTIONS.refusal(most + 1, puzzle.origin, advice=advice)
    if limit is not None and limit > most:
        limit = None
    most_tilings = most if all_views else sys.maxsize
    found = first_classes(
        puzzle, context, limit or most, tuning, True, None if limit else most_tilings
    )
    if (found.complete or limit) and counts_of(found.results).total <= most_tilings:
        catalog = found.catalog(limit or most, all_views, drawn)
        if catalog.complete or limit:
            return catalog
    cause = f"has more than {most:,} solutions, the limit here. {advice}."
    raise too_many or InputError(cause, puzzle.origin)


def count_classes(puzzle: Puzzle, context: Context, tuning: Tuning) -> Counts:
    """Both counts, without listing any solution."""
    batches = list(batches_of(puzzle, context))
    if batches[0].most_repeats > 1 and not batches[0].mirrorable:
        cause = (
            "only some of its solutions can be turned or mirrored, so they are listed to be "
            f"counted, and there are more than {SOLUTIONS.most:,}. Pass {option('limit', 'N')}."
        )
        too_many = InputError(cause, puzzle.origin)
        return catalogued(puzzle, context, None, False, SOLUTIONS.most, too_many, tuning).counts
    counts = _burnside(batches, context, tuning)
    if copies := batches[0].mirrorable:
        # The solutions that can be mirrored were classed by the turns alone. Class them again.
        by_turns = _burnside(list(map(Mirrorable, batches)), context, tuning).distinct
        if by_turns:
            by_all = count_classes(mirrorable_puzzle(puzzle, copies), context, tuning).distinct
            return Counts(counts.distinct - by_turns + by_all, counts.total)
    return counts


def _burnside(batches: Sequence[Cases], context: Context, tuning: Tuning) -> Counts:
    """The classes are the mean, over the symmetries, of the tilings that each leaves unchanged."""
    total = unchanged = 0
    for cases in batches:
        for _, result in run_jobs(CaseJobs(cases, Goal(), tuning), context):
            total, unchanged = total + result.facts["total"], unchanged + result.facts["unchanged"]
    return Counts(unchanged // batches[0].views, total)


def first_classes(
    puzzle: Puzzle,
    context: Context,
    limit: int,
    tuning: Tuning,
    placements: bool,
    most_tilings: int | None = None,
) -> Enumeration:
    """The first `limit` classes found, each with a solution if `placements` are wanted.

    With `most_tilings`, it gives up at once if a sample shows far more tilings than that,
    or far more classes than `limit`. Where two classes may be mirror images of each other, it
    finds enough more, and always with their solutions, for `Enumeration.catalog` to compare.
    """
    results: list[CaseResult] = []
    for cases in batches_of(puzzle, context, limit, placements):
        wanted = limit * cases.most_repeats
        room = wanted - counts_of(results).distinct
        if case := case_for_beam(cases):
            watch = Watch()
            search_all = partial(
                first_of, case, cases.numbers[0], max(limit, wanted - 1), watch, tuning
            )
            result, complete = reporting(search_all, context, watch)
            return Enumeration(cases, [result], complete)
        with_rows, any_order = placements or cases.most_repeats > 1, most_tilings is not None
        jobs = CaseJobs(cases, Goal(room + 1, with_rows, any_order=any_order), tuning)
        if most_tilings is not None and len(cases.numbers) == 1:
            search = reporting(partial(jobs.search, cases.numbers[0]), context)
            if search.fewest_tilings > min(most_tilings, wanted * cases.views):
                return Enumeration(cases, results, False)
        with closing(run_jobs(jobs, context)) as finished:
            for number, own in itertools.groupby(finished, lambda pair: pair[0].case):
                result, more = _merged(jobs, number, own, room)
                results += [result] if room or not more else []
                room -= len(result.solutions)
                if more:
                    return Enumeration(cases, results, False)
    return Enumeration(cases, results, True)


def grouped(cases: Cases, grouping: KeyGrouping, context: Context) -> dict[int, tuple[int, Rows]]:
    """For each key, how many tilings of a case without symmetries have it, and those kept."""
    with closing(run_jobs(CaseJobs(cases, Goal(sys.maxsize, grouping=grouping)), context)) as done:
        rows, totals = grouping.gathered(Grouped.of_lines(result.rows) for _, result in done)
    starts = np.flatnonzero(totals)
    groups = zip(totals[starts].tolist(), np.split(rows, starts[1:]), strict=False)
    return dict(zip(grouping.keys_of(rows[starts]).tolist(), groups, strict=True))


def batches_of(
    puzzle: Puzzle, context: Context, limit: int | None = None, explain: bool = False
) -> Iterator[Cases]:
    """The puzzle's cases, as its table gives them. Progress shows while a batch is being made."""
    batches = searched_table(puzzle, context, limit).cases(limit, explain)
    while cases := reporting(lambda: next(batches, None), context):
        yield cases
        if cases.is_last:
            return


def _merged(
    jobs: CaseJobs, number: int, finished: Iterable[tuple[CaseJob, Result]], room: int
) -> tuple[CaseResult, bool]:
    """At most `room` classes from the jobs of one case, and whether there are more."""
    parts, seen, total, fault = [], set[int](), 0, None
    for job, result in finished:
        lines, fault = result.rows, result.facts["fault"]
        if len(lines) and job.repeats and any(part.unbroken for part in job.parts or ()):
            lines = lines[first_of_class(jobs.search(number).hashes(lines[:, 1:]), seen)]
        parts.append(lines[:room, 1:].copy())
        total += int(lines[:room, :1].sum(dtype=np.int64))
        if (room := room - len(lines)) < 0:
            break
    return CaseResult(number, fault, stacked(parts), total), room < 0


def run_jobs(jobs: CaseJobs, context: Context) -> Generator[tuple[CaseJob, Result], None, None]:
    """Each job with its result. A search that resumes keeps the split that it began with."""
    split, carried = upgraded(jobs, context)
    if (saved := saved_split(jobs, context)) is not None:
        recorded = msgspec.convert(saved, list[CaseJob])
        split, carried = recorded, carried if recorded == split else {}
    jobs.split = split or reporting(lambda: list(jobs.planned()), context)
    with closing(run_work(jobs, context, carried)) as results:
        for index, result in enumerate(results):
            yield jobs.split[index], result
