"""Challenges: starting positions, each with exactly one completion."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from tilefolio.catalog.format import LEVELS
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.verification import verify
from tilefolio.common import limits
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.solver.analysis.challenges.fingerprint import UsedSolutions
from tilefolio.solver.analysis.challenges.grading import Grader
from tilefolio.solver.analysis.challenges.levels import parse_levels, quotas
from tilefolio.solver.analysis.challenges.sampling import varied
from tilefolio.solver.analysis.challenges.source import (
    most_listed,
    puzzle_and_catalog,
    warn_of_search,
)
from tilefolio.solver.analysis.diagnosis import searched_part
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.solving import solve

USUAL_COUNT = 30


def make_challenges(
    puzzle: Subject | Catalog,
    count: int | None = None,
    seed: int = 1,
    jobs: int = 1,
    *,
    limit: int | None = None,
    context: Context | None = None,
    levels: int | str | None = None,
    exclude: Iterable[Catalog] = (),
) -> Catalog:
    """A catalog with `count` challenges, graded from level 1 to 5. The seed decides which.

    By default there are 30, or as many as the puzzle can supply. Pass a catalog to spare the
    search. A puzzle with more than `limit` solutions isn't listed: uniqueness is proved by search,
    and the catalog is marked incomplete. `levels` picks some, as in "1-3". No challenge has the
    solution of one in the catalogs to `exclude`, in any view.
    """
    if count is not None and count < 1:
        raise InputError(f"the count must be 1 or more, not {count}")
    wanted, random = count or USUAL_COUNT, Random(str(seed))
    limits.CHALLENGES.check(wanted)
    graded = LEVELS if levels is None else parse_levels(levels)
    needed = wanted + quotas(wanted, graded)[5]  # with a second choice for each of the hardest
    with context or Context(jobs) as context:
        puzzle, given = puzzle_and_catalog(puzzle)
        earlier = UsedSolutions(puzzle, exclude)
        listed = min(
            max(limit or most_listed(puzzle), needed + len(earlier)), limits.SOLUTIONS.most
        )
        catalog = _solutions(puzzle, given, listed, context)
        if not catalog.complete and table_of(puzzle).has_one_case:
            catalog = varied(puzzle, catalog, 2 * needed + len(earlier), random, context)
        grader = Grader(puzzle, catalog, random, context)
        shuffled = random.sample(range(len(catalog.solutions)), len(catalog.solutions))
        fresh = (each for each in shuffled if not earlier.has(catalog, each))
        usable = grader.choose(fresh, needed)
        if len(usable) < (count or 1):
            cause = _shortage(catalog, len(usable), wanted, bool(earlier), grader.builder.obstacle)
            raise InputError(cause, puzzle.origin)
        return replace(
            catalog, challenges=tuple(grader.book(usable, min(wanted, len(usable)), graded))
        )


def _solutions(puzzle: Puzzle, given: Catalog | None, most: int, context: Context) -> Catalog:
    if given and not given.complete and len(given.solutions):
        warn_of_search("the catalog is incomplete")
    if not given or not given.complete or given.all_views or len(given.solutions) > most:
        given = solve(puzzle, limit=most, context=context)
    elif faults := verify(given).faults:
        # Uniqueness rests on the list, so a list that was damaged would give false challenges.
        raise InputError(f"{faults[0]}. Solve the puzzle again.", puzzle.origin)
    if not len(given.solutions):
        cause = f"has no solution{searched_part(puzzle)}, so it can supply 0 challenges"
        raise InputError(cause, puzzle.origin)
    return given


def _shortage(catalog: Catalog, usable: int, wanted: int, excluding: bool, obstacle: str) -> str:
    distinct = catalog.counts.distinct
    cause = "each needs a distinct solution of its own"
    if left := max(0, distinct - usable):
        which = f"{left} of the {distinct}" if distinct > 1 else "the only one"
        cause += f", and {which} {'have' if left > 1 else 'has'} {obstacle}"
        cause += f", or {'are' if left > 1 else 'is'} used already" * excluding
    if not catalog.complete:
        cause += f". Only a sample was tried; a higher {option('limit')} may find more"
    advice = f" Pass {option('count', usable)}{' or fewer' * (usable > 1)}." if usable else ""
    return f"can supply {usable} challenge{'s' * (usable != 1)}, not {wanted}: {cause}.{advice}"
