"""The mechanics of solids, whose assemblies can be built only if they come apart by sliding."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tilefolio.catalog.disassembly import UNDECIDED, Disassembly, highest_level, level_order
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context, quietly
from tilefolio.solver.counting import Tally, tallied, tally_in
from tilefolio.solver.disassembly.building import SolidBuilder
from tilefolio.solver.disassembly.catalogs import of_members, with_verdicts
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED, Builder, Mechanics
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.search.enumerator import catalogued

_FEW_PIECES = 9


class Sliding(Mechanics):
    nouns = "assembly", "assemblies"

    def count(
        self, puzzle: Subject, limit: int | None, having: int | str | None, context: Context
    ) -> Tally:
        if not limit and _has_few_pieces(puzzle):
            # Here the set-up is most of the work, so a short list spares doing it twice.
            catalog = catalogued(puzzle.single(), context, TESTED_UNASKED + 1, drawn=False)
            if catalog.complete and catalog.counts.distinct <= TESTED_UNASKED:
                return self.tally(with_verdicts(catalog, context), puzzle)
        # Counting can be far faster than listing, so it comes first.
        tally = tallied(puzzle, limit, having, context)
        if tally.distinct > TESTED_UNASKED:
            return tally
        if not tally.distinct:
            return replace(tally, apart=0)
        if isinstance(puzzle, Family) and having is not None:
            return self._with_members_tested(tally, puzzle, limit, context)
        return self.count_all(puzzle, limit, having, context)

    def count_all(
        self, puzzle: Subject, limit: int | None, having: int | str | None, context: Context
    ) -> Tally:
        """The counts, with every assembly taken apart."""
        if isinstance(puzzle, Family):
            from tilefolio.solver.search.families.members import Solving
            from tilefolio.solver.search.families.survey import surveyed_catalog

            catalog = surveyed_catalog(puzzle, Solving(limit, sys.maxsize), context, having)
        else:
            catalog = catalogued(puzzle, context, limit, drawn=False)
        return self.tally(with_verdicts(catalog, context), puzzle)

    def _with_members_tested(
        self, tally: Tally, family: Family, limit: int | None, context: Context
    ) -> Tally:
        """The tally with its members' assemblies taken apart, without listing other members'."""
        quiet = quietly(context)
        members, undecided = [], 0
        for member in tally.members or ():
            own = self.count_all(family.member(member.name), limit, None, quiet)
            members.append(replace(member, apart=own.apart, level=own.level))
            undecided += own.undecided or 0
        levels = filter(None, (member.level for member in members))
        return replace(
            tally,
            members=tuple(members),
            apart=sum(member.apart or 0 for member in members),
            level=max(levels, key=level_order, default=None),
            undecided=undecided or None,
        )

    def tally(self, catalog: Catalog, puzzle: Subject) -> Tally:
        tally = tally_in(catalog, puzzle)
        parts = of_members(catalog) if catalog.family else [catalog.disassemblies]
        every = [found for part in parts for found in part]
        members = tally.members and tuple(
            replace(member, apart=_apart(found), level=highest_level(found))
            for member, found in zip(tally.members, parts, strict=True)
        )
        return replace(
            tally,
            members=members,
            apart=_apart(every),
            level=highest_level(every),
            undecided=sum(each.verdict == UNDECIDED for each in every) or None,
        )

    def untested(self, tally: Tally) -> int:
        return tally.distinct if tally.apart is None else 0

    def take_apart(
        self, catalog: Catalog, solutions: Iterable[int] | None, most: int | None, context: Context
    ) -> Catalog:
        return with_verdicts(catalog, context, solutions, most)

    def any_apart(self, trials: Iterable[Disassembly]) -> bool:
        return any(each.comes_apart for each in trials)

    def can_build(self, puzzle: Subject, tries: int, context: Context) -> bool:
        return bool(self.count(puzzle, tries, None, context).apart)

    def to_list(self, wanted: int, tries: int) -> int:
        return max(wanted, tries)

    def builder(self, catalog: Catalog, context: Context) -> Builder:
        return SolidBuilder(catalog, context)


def _has_few_pieces(puzzle: Subject) -> bool:
    return not isinstance(puzzle, Family) and sum(x.most for x in puzzle.pieces) <= _FEW_PIECES


def _apart(found: Sequence[Disassembly]) -> int:
    return sum(each.comes_apart for each in found)
