"""Adds verdicts and moves to a solid's catalog, and keeps the assemblies that come apart."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from msgspec.structs import replace as changed

from tilefolio.catalog.disassembly import Disassembly, highest_level, level_order
from tilefolio.catalog.families import spans
from tilefolio.catalog.model import Catalog, Counts, Member
from tilefolio.catalog.selection import selected
from tilefolio.common.context import Context, Progress
from tilefolio.solver.disassembly.disassembler import Disassembler


def with_verdicts(
    catalog: Catalog,
    context: Context,
    solutions: Iterable[int] | None = None,
    most: int | None = None,
) -> Catalog:
    """The catalog with these solutions taken apart, or else the first `most`, or else all."""
    known = {each.solution: each for each in catalog.disassemblies}
    chosen = range(len(catalog.solutions))[:most] if solutions is None else solutions
    wanted, disassembler = sorted(set(chosen) - known.keys()), Disassembler(catalog, context)
    for done, solution in enumerate(wanted):
        context.report(Progress(done / len(wanted), catalog.counts.distinct))
        known[solution] = disassembler.disassembly(solution)
    members, left = [], None if most is None else max(0, most - len(known))
    for member in catalog.members:
        if member.catalog and solutions is None:
            own = with_verdicts(member.catalog, context, most=left)
            member, left = changed(member, catalog=own), left and max(0, left - len(own.solutions))
        members.append(member)
    found = tuple(known[solution] for solution in sorted(known))
    return replace(catalog, disassemblies=found, members=tuple(members))


def of_members(catalog: Catalog) -> list[Sequence[Disassembly]]:
    """For each member of a family, what is known of its assemblies."""
    return [
        member.catalog.disassemblies
        if member.catalog
        else [found for found in map(catalog.disassembly, span) if found]
        for member, span in zip(catalog.members, spans(catalog), strict=True)
    ]


def only_apart(catalog: Catalog, keep: int | None = None) -> Catalog:
    """Of a catalog that has been taken apart, the assemblies that come apart, with their numbers.

    A family keeps the members that have any, the highest level first, and `keep` of each.
    """
    if not catalog.family:
        kept = list(islice((each for each in catalog.disassemblies if each.comes_apart), keep))
        return _listing(catalog, kept, [catalog.number(each.solution) for each in kept])
    kept, numbers = [], []
    members: list[Member] = []
    every = zip(catalog.members, spans(catalog), of_members(catalog), strict=True)
    for member, span, own in sorted(
        every, key=lambda each: level_order(highest_level(each[2])), reverse=True
    ):
        if not (apart := [each for each in own if each.comes_apart][:keep]):
            continue
        if member.catalog:
            members.append(changed(member, catalog=only_apart(member.catalog, keep)))
        else:
            members.append(changed(member, listed=len(apart)))
            kept += apart
            numbers += [catalog.number(each.solution, span.start) for each in apart]
    sums = (sum(getattr(each.counts, key) for each in members) for key in ("distinct", "total"))
    return replace(_listing(catalog, kept, numbers), members=tuple(members), counts=Counts(*sums))


def _listing(catalog: Catalog, kept: Sequence[Disassembly], numbers: Sequence[int]) -> Catalog:
    return replace(selected(catalog, [each.solution for each in kept]), numbers=tuple(numbers))
