"""`count`, `solve` and `describe`, for any puzzle or family."""

import os
import sys
from dataclasses import dataclass, replace

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.solver.model.family import Family, Subject


@dataclass(frozen=True)
class MemberTally:
    name: str
    distinct: int
    total: int


@dataclass(frozen=True)
class Tally:
    """How many solutions a puzzle has."""

    distinct: int
    total: int
    complete: bool  # False if a limit ended the search first
    members: tuple[MemberTally, ...] | None = None  # of a family, whose sums those are


def count(
    puzzle: Subject,
    jobs: int = 1,
    *,
    limit: int | None = None,
    scheduler: str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    context: Context | None = None,
    having: int | str | None = None,
) -> Tally:
    """Count the solutions on `jobs` threads, or on the Dask cluster at `scheduler`.

    With a folder for `checkpoints`, the same call resumes a search that was broken off.
    A `context` takes the place of those three. In a family, `limit` holds for each member, and
    `having` picks the members with so many distinct solutions: 1, "2-5" or "10+".
    """
    from tilefolio.solver.search.enumerator import counted

    _check(puzzle, limit, having=having)
    with context or Context(jobs, scheduler, checkpoints) as context:
        if isinstance(puzzle, Family):
            from tilefolio.solver.search.families.members import Solving
            from tilefolio.solver.search.families.survey import count_filter, sums_of, survey

            wanted = count_filter(having)
            family, findings = survey(puzzle, Solving(limit, 0), context)
            findings = list(filter(wanted, findings))
            counts, complete = sums_of(findings), all(each.complete for each in findings)
            own = [(family.names[each.index], each.counts) for each in findings]
        else:
            counts, complete = counted(puzzle, context, limit)
            own = [(puzzle.member, counts)] if puzzle.member else []
    members = tuple(MemberTally(name, each.distinct, each.total) for name, each in own)
    named = own or isinstance(puzzle, Family)
    return Tally(counts.distinct, counts.total, complete, members if named else None)


def solve(
    puzzle: Subject,
    jobs: int = 1,
    *,
    limit: int | None = None,
    all_views: bool = False,
    scheduler: str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    context: Context | None = None,
    most: int | None = None,
    too_many: InputError | None = None,
    having: int | str | None = None,
    keep: int | None = None,
) -> Catalog:
    """The catalog of every solution, or of the first `limit` distinct ones that are found.

    `all_views` lists mirrored and turned copies too. As soon as the catalog is known to list more
    than `most` solutions, it raises `too_many`. A family's catalog lists at most `keep` solutions
    of each member, but counts them all. The other arguments are those of `count`.
    """
    from tilefolio.solver.search.enumerator import catalogued

    _check(puzzle, limit, having=having, keep=keep)
    if keep is not None and (keep < 1 or all_views):
        raise InputError(f"{option('keep')} must be 1 or more, and not with {option('all_views')}.")
    with context or Context(jobs, scheduler, checkpoints) as context:
        if not isinstance(puzzle, Family):
            return catalogued(puzzle, context, limit, all_views, most, too_many)
        from tilefolio.solver.search.families.members import Solving
        from tilefolio.solver.search.families.survey import count_filter, family_catalog, survey

        wanted, task = count_filter(having), Solving(limit, keep or sys.maxsize, all_views)
        family, findings = survey(puzzle, task, context)
        return family_catalog(family, list(filter(wanted, findings)), all_views)


def describe(puzzle: Subject) -> Catalog:
    """The catalog of the board and the pieces alone, which takes no search."""
    from tilefolio.solver.placements.records import puzzle_info
    from tilefolio.solver.placements.tables import table_of

    _check(puzzle)
    return replace(table_of(puzzle.whole).describe(), puzzle=puzzle_info(puzzle))


def _check(puzzle: Subject, limit: int | None = None, **for_families: object) -> None:
    if not isinstance(puzzle, Subject):
        raise TypeError(f"expected a puzzle from load_puzzle, not a {type(puzzle).__name__}")
    check_limit(limit)
    for name, value in for_families.items():
        if value is not None and not isinstance(puzzle, Family):
            raise InputError(
                f"{option(name)} is for a family, and this is one puzzle.", puzzle.origin
            )


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, not {limit}")
