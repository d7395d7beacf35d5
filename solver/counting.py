"""How many solutions a puzzle or a family has, whether or not they come apart."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tilefolio.catalog.model import Catalog, Counts
from tilefolio.common.context import Context
from tilefolio.solver.model.family import Family, Subject

_FEW_WANTED = 20  # solutions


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


def tallied(
    puzzle: Subject, limit: int | None, having: int | str | None, context: Context
) -> Tally:
    """Count by search. The arguments are those of `count`."""
    from tilefolio.solver.search.enumerator import counted

    if not isinstance(puzzle, Family):
        return _tally(puzzle, *counted(puzzle, context, limit))
    from tilefolio.solver.search.families.members import Solving
    from tilefolio.solver.search.families.survey import count_bounds, count_filter, sums_of, survey

    wanted, most = count_filter(having), count_bounds(having)[1]
    if limit is None and most < _FEW_WANTED:
        limit = int(most) + 1  # one more solution rules a member out
    family, findings = survey(puzzle, Solving(limit, 0), context, having)
    findings = list(filter(wanted, findings))
    own = [(family.names[each.index], each.counts) for each in findings]
    return _tally(puzzle, sums_of(findings), all(each.complete for each in findings), own)


def tally_in(catalog: Catalog, puzzle: Subject) -> Tally:
    """The counts that the puzzle's catalog states."""
    own = [(each.name, each.counts) for each in catalog.members]
    return _tally(puzzle, catalog.counts, catalog.complete, own)


def _tally(
    puzzle: Subject, counts: Counts, complete: bool, of_members: Sequence[tuple[str, Counts]] = ()
) -> Tally:
    if not isinstance(puzzle, Family):
        if not puzzle.member:
            return Tally(counts.distinct, counts.total, complete)
        of_members = [(puzzle.member, counts)]
    members = tuple(MemberTally(name, each.distinct, each.total) for name, each in of_members)
    return Tally(counts.distinct, counts.total, complete, members)
