"""`count`, `solve` and `describe`, for any puzzle or family."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tilefolio.catalog.disassembly import UNDECIDED, Disassembly, highest_level, level_order
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject

_FEW_WANTED = 20  # solutions
_FEW_PIECES = 9


@dataclass(frozen=True)
class MemberTally:
    name: str
    distinct: int
    total: int
    apart: int | None = field(default=None, compare=False)
    level: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Tally:
    """How many solutions a puzzle has."""

    distinct: int
    total: int
    complete: bool  # False if a limit ended the search first
    members: tuple[MemberTally, ...] | None = None  # of a family, whose sums those are
    # Of a solid whose assemblies were tested: the distinct ones that come apart by sliding, the
    # highest level among them, and those whose search reached its limit.
    apart: int | None = field(default=None, compare=False)
    level: str | None = field(default=None, compare=False)
    undecided: int | None = field(default=None, compare=False)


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
        if apart is False or not is_solid_puzzle(puzzle):
            return _counted(puzzle, limit, having, context)
        from tilefolio.solver.disassembly.catalogs import TESTED_UNASKED, take_apart
        from tilefolio.solver.search.enumerator import catalogued

        if not (apart or limit) and _has_few_pieces(puzzle):
            # Here the set-up is most of the work, so a short list spares doing it twice.
            catalog = catalogued(puzzle.single(), context, TESTED_UNASKED + 1, drawn=False)
            if catalog.complete and catalog.counts.distinct <= TESTED_UNASKED:
                return _tally_of(take_apart(catalog, context=context), puzzle)
        if not apart:
            # Counting can be far faster than listing, so it comes first.
            tally = _counted(puzzle, limit, having, context)
            if tally.distinct > TESTED_UNASKED:
                return tally
            if not tally.distinct:
                return replace(tally, apart=0)
            if isinstance(puzzle, Family) and having is not None:
                return _with_verdicts(tally, puzzle, limit, context)
        if isinstance(puzzle, Family):
            catalog = solve(puzzle, limit=limit, having=having, apart=False, context=context)
        else:
            catalog = catalogued(puzzle, context, limit, drawn=False)
        return _tally_of(take_apart(catalog, context=context), puzzle)


def _has_few_pieces(puzzle: Subject) -> bool:
    return not isinstance(puzzle, Family) and sum(x.most for x in puzzle.pieces) <= _FEW_PIECES


def _with_verdicts(tally: Tally, family: Family, limit: int | None, context: Context) -> Tally:
    """The tally with its members' assemblies taken apart, without listing the other members'."""
    quiet = replace(context, scheduler=None, checkpoints=None, progress=None)
    members, undecided = [], 0
    for member in tally.members or ():
        own = count(family.member(member.name), limit=limit, apart=True, context=quiet)
        members.append(replace(member, apart=own.apart, level=own.level))
        undecided += own.undecided or 0
    return replace(
        tally,
        members=tuple(members),
        apart=sum(member.apart or 0 for member in members),
        level=max(
            filter(None, (member.level for member in members)), key=level_order, default=None
        ),
        undecided=undecided or None,
    )


def _tally_of(catalog: Catalog, puzzle: Subject) -> Tally:
    from tilefolio.solver.disassembly.catalogs import of_members

    def verdicts(found: Sequence[Disassembly]) -> tuple[int, str | None]:
        return sum(each.comes_apart for each in found), highest_level(found)

    counts = catalog.counts
    if isinstance(puzzle, Family):
        names, parts = [(each.name, each.counts) for each in catalog.members], of_members(catalog)
    else:
        names, parts = [(puzzle.member, counts)] if puzzle.member else [], [catalog.disassemblies]
    members = tuple(
        MemberTally(name, own.distinct, own.total, *verdicts(found))
        for (name, own), found in zip(names, parts, strict=False)
    )
    every = [found for part in parts for found in part]
    return Tally(
        counts.distinct,
        counts.total,
        catalog.complete,
        members if members or catalog.family else None,
        *verdicts(every),
        sum(each.verdict == UNDECIDED for each in every) or None,
    )


def _counted(
    puzzle: Subject, limit: int | None, having: int | str | None, context: Context
) -> Tally:
    from tilefolio.solver.search.enumerator import counted

    if isinstance(puzzle, Family):
        from tilefolio.solver.search.families.members import Solving
        from tilefolio.solver.search.families.survey import (
            count_bounds,
            count_filter,
            sums_of,
            survey,
        )

        wanted, most = count_filter(having), count_bounds(having)[1]
        if limit is None and most < _FEW_WANTED:
            limit = int(most) + 1  # one more solution rules a member out
        family, findings = survey(puzzle, Solving(limit, 0), context, having)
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
    apart: bool | None = None,
) -> Catalog:
    """The catalog of every solution, or of the first `limit` distinct ones that are found.

    `all_views` lists mirrored and turned copies too. As soon as the catalog is known to list more
    than `most` solutions, it raises `too_many`. A family's catalog lists at most `keep` solutions
    of each member, but counts them all. The other arguments are those of `count`.

    A solid's catalog has the moves of its first 1,000 assemblies: of all with `apart=True`, and
    of none with False.
    """
    from tilefolio.solver.disassembly.catalogs import TESTED_UNASKED, take_apart
    from tilefolio.solver.search.enumerator import catalogued

    _check(puzzle, limit, apart, having=having, keep=keep)
    if keep is not None and (keep < 1 or all_views):
        raise InputError(f"{option('keep')} must be 1 or more, and not with {option('all_views')}.")
    with context or Context(jobs, scheduler, checkpoints) as context:
        if isinstance(puzzle, Family):
            from tilefolio.solver.search.families.members import Solving
            from tilefolio.solver.search.families.survey import count_filter, family_catalog, survey

            wanted, task = count_filter(having), Solving(limit, keep or sys.maxsize, all_views)
            family, findings = survey(puzzle, task, context, having)
            catalog = family_catalog(family, list(filter(wanted, findings)), all_views)
        else:
            catalog = catalogued(puzzle, context, limit, all_views, most, too_many)
        if apart is False:
            return catalog
        return take_apart(catalog, most=None if apart else TESTED_UNASKED, context=context)


def describe(puzzle: Subject) -> Catalog:
    """The catalog of the board and the pieces alone, which takes no search."""
    from tilefolio.solver.placements.records import puzzle_info
    from tilefolio.solver.placements.tables import table_of

    _check(puzzle)
    return replace(table_of(puzzle.whole).describe(), puzzle=puzzle_info(puzzle))


def is_solid_puzzle(puzzle: Subject) -> bool:
    return isinstance(puzzle.whole, CellPuzzle) and puzzle.whole.grid.solid


def check_apart(puzzle: Subject) -> None:
    if not is_solid_puzzle(puzzle):
        raise InputError(
            f"{option('apart')} is for solids. Flat pieces always lift out.", puzzle.origin
        )


def _check(
    puzzle: Subject, limit: int | None = None, apart: bool | None = None, **for_families: object
) -> None:
    if not isinstance(puzzle, Subject):
        raise TypeError(f"expected a puzzle from load_puzzle, not a {type(puzzle).__name__}")
    check_limit(limit)
    if apart:
        check_apart(puzzle)
    for name, value in for_families.items():
        if value is not None and not isinstance(puzzle, Family):
            raise InputError(
                f"{option(name)} is for a family, and this is one puzzle.", puzzle.origin
            )


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, not {limit}")
