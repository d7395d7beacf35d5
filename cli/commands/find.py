import os
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.errors import InputError, option
from tilefolio.common.options import Option
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.options import LocateOptions
from tilefolio.solver.options import CountOptions, RunOptions

if TYPE_CHECKING:
    from tilefolio.solver.analysis.lookup.finding import Found


def command(
    puzzle: PuzzleArgument,
    given: Annotated[
        str, Option("GIVEN", "A file, - for standard input, or the text with / between rows.")
    ] = "",
    *,
    hint: Annotated[bool, Option("", "Reveal just one next piece.")] = False,
    show: Annotated[bool, Option("", "Print each solution in full.")] = False,
    no_numbers: Annotated[bool, Option("", "Search only the open part of the board.")] = False,
    search: CountOptions,
    run: RunOptions,
    page: LocateOptions,
) -> None:
    """Look up a solution, or list the solutions that extend an arrangement.

    Type it as `solve -o FILE.txt` lists solutions, with . for an empty cell, in any of the board's
    views. Pages are those of the booklet with the same layout options.
    """
    from tilefolio.generator.layouts.layoutfile import load_layout

    load_layout(**page)
    if hint:
        refuse_unused({"show": show}, ["show"], f"with {option('hint')}, which lists no solutions")
    if no_numbers or (hint and not given):
        refuse_unused(page, page, "here, since no page numbers are given")
    source = puzzle.single()
    if not (given or hint):
        raise InputError(f"give an arrangement, or ask for a first piece with {option('hint')}.")
    text, file = _read(given) if given else (None, None)
    with running(puzzle, **run) as context:
        found = solver.find(
            source, text, numbers=not no_numbers, file=file, context=context, **search
        )
    print(*_report(found, page, hint, show), sep="\n")


def _read(given: str) -> tuple[str, str]:
    """The text, and what to call it in a message."""
    from tilefolio.common.limits import FILE_BYTES
    from tilefolio.common.textfile import decoded, read_text

    if given == "-":
        data = sys.stdin.buffer.read(FILE_BYTES.most + 1)
        FILE_BYTES.check(len(data), "standard input")
        return decoded(data, "standard input"), "standard input"
    # Unlike Path's methods, these accept text that is too long for a file's name.
    is_file = os.path.exists(given) and not os.path.isdir(given)  # noqa: PTH110, PTH112
    if is_file or re.search(r"\w\.(txt|csv|tsv)$", given):
        return read_text(given), given
    return decoded(given.encode(errors="replace"), "GIVEN"), "GIVEN"


def _report(found: "Found", page: LocateOptions, hint: bool, show: bool) -> Iterator[str]:
    if not found.total:
        yield "0 solutions extend this arrangement: it is a dead end."
        if found.take_back:
            yield f"Take back {', and '.join(found.take_back)}."
        else:
            where = "on the grid" if found.catalog.board.loose else "at all"
            yield f"The puzzle has no solution {where}."
        return
    if not found.whole:
        yield _count(found)
        if hint and found.hint:
            yield f"Hint: lay piece {found.hint.piece}.\n{found.hint.text}"
            return
        if hint:
            yield "There is no hint, since none of them comes apart by sliding."
            return
    if found.matches[0].number is not None:
        yield from _numbered(found, page, show)
    elif found.whole:
        yield "This is a solution. It has no number, since the solutions weren't listed."
    else:
        yield from (f"\n{found.text(match)}" for match in found.matches)
        if found.total > len(found.matches):
            yield f"\nThose are {len(found.matches)} of them."


def _count(found: "Found") -> str:
    count = f"{found.total} solution{' extends' if found.total == 1 else 's extend'}"
    line = f"{'' if found.complete else 'At least '}{count} this arrangement"
    distinct = len({match.number for match in found.matches})
    if found.matches[0].number is not None and distinct < found.total:
        line += f" ({distinct} distinct, the rest being their mirrored and turned copies)"
    return f"{line}."


def _numbered(found: "Found", page: LocateOptions, show: bool) -> Iterator[str]:
    from tilefolio.generator.booklet.booklet import locator

    catalog = found.catalog
    locate = locator(catalog, **page)
    for match in found.matches:
        folio, row, column = locate(match.number or 0)
        line = f"Solution {match.number}: page {folio}, row {row}, column {column} ({match.view})"
        if (tested := catalog.disassembly((match.number or 0) - 1)) and not tested.comes_apart:
            line += f". It {tested.words}"
        yield f"\n{line}\n{found.text(match)}" if show else line
