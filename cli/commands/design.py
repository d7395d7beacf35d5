import io
from pathlib import Path
from typing import Annotated

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.errors import InputError, option
from tilefolio.common.options import Option
from tilefolio.common.output import Stream, output_format, replacing
from tilefolio.common.tags import tagged
from tilefolio.solver.options import DesignOptions, RunOptions

WITHOUT = ("scheduler",)


def command(
    puzzle: PuzzleArgument,
    *,
    top: Annotated[int, Option("N", "How many sets to list.", default=10, least=1)] = 10,
    hard: Annotated[bool, Option("", "List first the sets with the fewest solutions.")] = False,
    output: Annotated[Path | None, Option("FILE.yaml", "Write the first set's puzzle.")] = None,
    search: DesignOptions,
    run: RunOptions,
) -> None:
    """Search a pool of pieces for sets that solve every member of a family.

    The pool is the puzzle's optional pieces, as in {set: pentominoes, copies: 0-1}. Sets are ranked
    by their hardest member, the one with the fewest solutions.
    """
    if output:
        output_format(output, ("yaml", "yml"))
    with running(puzzle, **run) as context:
        designs = solver.design(puzzle.puzzle, **search, context=context)
    best = designs.best[:: -1 if hard else 1][:top]
    scope = "all the" if designs.complete else "a sample of"
    print(f"Of {scope} {designs.tried} sets, {len(designs.best)} solve every member.")
    for each in best:
        print(f"{each.pieces}: the hardest is {each.hardest}, with {each.fewest}")
    if not output:
        return
    if not best:
        more = "" if designs.complete else f" A longer {option('seconds')} may find one."
        raise InputError(f"was not written, since no set solves every member.{more}", output)
    solver.convert(best[0].puzzle, Stream(data := io.BytesIO(), "yaml"))
    with replacing(output) as stream:
        stream.write(tagged(data.getvalue(), "yaml"))
    print(f"Wrote {output}")
