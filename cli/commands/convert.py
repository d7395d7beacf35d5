from pathlib import Path
from typing import Annotated

from tilefolio import solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.common.options import Option
from tilefolio.products.overwriting import refuse_to_replace
from tilefolio.products.product import named_after


def command(
    puzzle: PuzzleArgument,
    *,
    output: Annotated[
        Path | None, Option("FILE", ".yaml, or .xmpuzzle for BurrTools. Default: NAME-clean.yaml.")
    ] = None,
) -> None:
    """Write a puzzle as a clean puzzle file, or for BurrTools."""
    from tilefolio.solver.puzzlefile import read_puzzle

    output = output or named_after(puzzle, "-clean.yaml")
    refuse_to_replace(output, [puzzle])
    solver.convert(read_puzzle(puzzle.argument, puzzle.member, puzzle.by_pieces), output)
    print(f"Wrote {output}")
