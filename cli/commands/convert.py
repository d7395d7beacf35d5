import io
from pathlib import Path
from typing import Annotated

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.common.errors import option
from tilefolio.common.options import Option
from tilefolio.common.output import Stream, output_format, replacing
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.products.product import named_after


def command(
    puzzle: PuzzleArgument,
    *,
    output: Annotated[
        str | None, Option("FILE", ".yaml, or .xmpuzzle for BurrTools. Default: NAME-clean.yaml.")
    ] = None,
) -> None:
    """Write a puzzle as a clean puzzle file, or for BurrTools."""
    from tilefolio.solver.puzzlefile import read_puzzle

    path = Path(output) if output else named_after(puzzle, "-clean.yaml")
    if puzzle.member is None:
        refuse_unused(vars(puzzle), ["by_pieces"], f"on a file without {option('member')}")
    kind = output_format(path, ("yaml", "yml", "xmpuzzle"))
    loaded = read_puzzle(puzzle.argument, puzzle.member, puzzle.by_pieces)
    solver.convert(loaded, Stream(data := io.BytesIO(), kind))
    refuse_to_replace(path, [puzzle], same=data.getvalue())
    with replacing(path) as stream:
        stream.write(data.getvalue())
    print(f"Wrote {path}")
