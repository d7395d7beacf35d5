import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Any

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.options import Option
from tilefolio.products.solutions import counts_in_words, verdicts_in_words
from tilefolio.products.source import explain_members, explain_none
from tilefolio.solver.options import CountOptions, HavingOptions, PickOptions, RunOptions

if TYPE_CHECKING:
    from tilefolio.solver.counting import MemberTally

_NAMED = 8  # members on a line


def command(
    puzzle: PuzzleArgument,
    *,
    as_json: Annotated[bool, Option("", "Print the counts as JSON.")] = False,
    apart: Annotated[
        bool, Option("", "Take a solid's assemblies apart, even if there are over 1,000.")
    ] = False,
    search: CountOptions,
    family: HavingOptions,
    boards: PickOptions,
    run: RunOptions,
) -> None:
    """Count a puzzle's solutions, without keeping them."""
    from tilefolio.catalog.disassembly import level_order
    from tilefolio.solver.disassembly.kinds import mechanics_of

    puzzle = replace(puzzle, **boards)
    with running(puzzle, **run) as context:
        tally = solver.count(
            puzzle.puzzle, **search, **family, apart=apart or None, context=context
        )
        if not (tally.total or family):
            explain_none(puzzle.puzzle)
        explain_members(puzzle.puzzle, [m.name for m in tally.members or () if not m.total])
    ranked = apart and bool(puzzle.family_kind)
    if ranked:
        buildable = [member for member in tally.members or () if member.apart]
        buildable.sort(key=lambda member: level_order(member.level), reverse=True)
        members, tally = tally.members or (), replace(tally, members=tuple(buildable))
    if as_json:
        print(json.dumps(asdict(tally, dict_factory=_stated)))
        return
    if (having := family.get("having")) and not (tally.members or ranked):
        print(f"{puzzle.puzzle.title}: no member has {having} solution{'s' * (having != '1')}.")
        return
    mechanics = mechanics_of(puzzle.puzzle)
    words = counts_in_words(tally.distinct, tally.total, tally.complete, mechanics.nouns)
    print(f"{puzzle.puzzle.title}: {words}")
    if mechanics.untested(tally):
        print("They were not tested for coming apart. Pass --apart to test them.")
    elif tally.distinct and tally.apart is not None:
        print(verdicts_in_words(tally.distinct, tally.apart, tally.level, tally.undecided))
    if ranked:
        print(f"Members: {len(members)}, of which {len(buildable)} can be built")
        for each in buildable:
            print(f"  {each.name}: {each.apart} of {each.distinct}, level {each.level}")
    elif puzzle.family_kind:
        print(*_members(tally.members or (), every=bool(family)), sep="\n")


def _stated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Where assemblies were tested but none comes apart, the level is null."""
    tested = dict(pairs)["apart"] is not None
    return {key: value for key, value in pairs if value is not None or (tested and key == "level")}


def _members(members: Sequence["MemberTally"], every: bool) -> Iterator[str]:
    def named(count: int) -> str:
        names = [member.name for member in members if member.distinct == count]
        return ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more" * bool(names[_NAMED:])

    counts = [member.distinct for member in members if member.distinct]
    yield f"Members: {len(members)}, of which {len(counts)} can be solved"
    if every:
        yield from (f"  {member.name}: {member.distinct}" for member in members)
        return
    if counts:
        yield f"Fewest:  {min(counts)} for {named(min(counts))}"
        yield f"Most:    {max(counts)} for {named(max(counts))}"
    if len(counts) < len(members):
        yield f"None:    {named(0)}"
