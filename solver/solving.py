"""`count`, `solve`, `take_apart` and `describe`, for any puzzle or family."""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.solver.counting import Tally, tallied
from tilefolio.solver.disassembly.kinds import mechanics_of, require_sliding
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED
from tilefolio.solver.model.family import Family, Subject


def count(
    puzzle: Subject,
    jobs: int = 1,
    *,
    limit: int | None = None,
    scheduler: str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    context: Context | None = None,
    having: int | str | None = None,
    apart: bool | None = None,
) -> Tally:
    """Count the solutions on `jobs` threads, or on the Dask cluster at `scheduler`.

    With a folder for `checkpoints`, the same call resumes a search that was broken off.
    A `context` takes the place of those three. In a family, `limit` holds for each member, and
    `having` picks the members with so many distinct solutions: 1, "2-5" or "10+".

    A solid's assemblies are also taken apart: always with `apart=True`, never with False, and
    by default if there are at most 1,000.
    """
    _check(puzzle, limit, apart, having=having)
    with context or Context(jobs, scheduler, checkpoints) as context:
        if apart is None:
            return mechanics_of(puzzle).count(puzzle, limit, having, context)
        counter = require_sliding(puzzle).count_all if apart else tallied
        return counter(puzzle, limit, having, context)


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
    apart: bool | None = None,
) -> Catalog:
    """The catalog of every solution, or of the first `limit` distinct ones that are found.

    `all_views` lists mirrored and turned copies too. As soon as the catalog is known to list more
    than `most` solutions, it raises `too_many`. A family's catalog lists at most `keep` solutions
    of each member, but counts them all. The other arguments are those of `count`.

    A solid's catalog has the moves of its first 1,000 assemblies: of all with `apart=True`, and
    of none with False.
    """
    from tilefolio.solver.search.enumerator import catalogued

    _check(puzzle, limit, apart, having=having, keep=keep)
    if keep is not None and (keep < 1 or all_views):
        raise InputError(f"{option('keep')} must be 1 or more, and not with {option('all_views')}.")
    with context or Context(jobs, scheduler, checkpoints) as context:
        if isinstance(puzzle, Family):
            from tilefolio.solver.search.families.members import Solving
            from tilefolio.solver.search.families.survey import surveyed_catalog

            task = Solving(limit, keep or sys.maxsize, all_views)
            catalog = surveyed_catalog(puzzle, task, context, having)
        else:
            catalog = catalogued(puzzle, context, limit, all_views, most, too_many)
        if apart is False:
            return catalog
        return take_apart(catalog, most=None if apart else TESTED_UNASKED, context=context)


def take_apart(
    catalog: Catalog,
    solutions: Iterable[int] | None = None,
    *,
    most: int | None = None,
    context: Context | None = None,
) -> Catalog:
    """The catalog with the verdict, level and moves of these solutions in `disassemblies`.

    `solutions` are indices, by default of the first `most` or of all. Those that were tested
    before are not tested again, and a flat puzzle's catalog comes back as it is.
    """
    return mechanics_of(catalog).take_apart(catalog, solutions, most, context or Context())


def describe(puzzle: Subject) -> Catalog:
    """The catalog of the board and the pieces alone, which takes no search."""
    from tilefolio.solver.placements.records import puzzle_info
    from tilefolio.solver.placements.tables import table_of

    _check(puzzle)
    return replace(table_of(puzzle.whole).describe(), puzzle=puzzle_info(puzzle))


def _check(
    puzzle: Subject, limit: int | None = None, apart: bool | None = None, **for_families: object
) -> None:
    if not isinstance(puzzle, Subject):
        raise TypeError(f"expected a puzzle from load_puzzle, not a {type(puzzle).__name__}")
    check_limit(limit)
    if apart:
        require_sliding(puzzle)
    for name, value in for_families.items():
        if value is not None and not isinstance(puzzle, Family):
            raise InputError(
                f"{option(name)} is for a family, and this is one puzzle.", puzzle.origin
            )


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, not {limit}")
