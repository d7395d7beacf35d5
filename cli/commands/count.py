import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.options import Option
from tilefolio.products.solutions import counts_in_words
from tilefolio.products.source import explain_none
from tilefolio.solver.options import CountOptions, HavingOptions, RunOptions

if TYPE_CHECKING:
    from tilefolio.solver.solving import MemberTally

_NAMED = 8  # members on a line


def command(
    puzzle: PuzzleArgument,
    *,
    as_json: Annotated[bool, Option("", "Print the counts as JSON.")] = False,
    search: CountOptions,
    family: HavingOptions,
    run: RunOptions,
) -> None:
    """Count a puzzle's solutions, without keeping them."""
    with running(puzzle, **run) as context:
        tally = solver.count(puzzle.puzzle, **search, **family, context=context)
        if not (tally.total or family):
            explain_none(puzzle.puzzle)
    if as_json:
        print(json.dumps({key: value for key, value in asdict(tally).items() if value is not None}))
        return
    print(f"{puzzle.puzzle.title}: {counts_in_words(tally.distinct, tally.total, tally.complete)}")
    if puzzle.family_kind:
        print(*_members(tally.members or (), every=bool(family)), sep="\n")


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
