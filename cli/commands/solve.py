from dataclasses import replace
from pathlib import Path
from typing import Annotated

from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.options import Option
from tilefolio.products.solutions import make_catalog
from tilefolio.solver.options import (
    ApartOptions,
    FamilyOptions,
    PickOptions,
    RunOptions,
    SolveOptions,
)


def command(
    puzzle: PuzzleArgument,
    *,
    output: Annotated[Path, Option("FILE", "A .json catalog, or a .txt or .zip listing.")],
    search: SolveOptions,
    solid: ApartOptions,
    family: FamilyOptions,
    boards: PickOptions,
    run: RunOptions,
) -> None:
    """Find every solution, and write the catalog or a text listing."""
    puzzle = replace(puzzle, **boards)
    with running(puzzle, **run) as context:
        outcome = make_catalog(puzzle, output, context, **search, **solid, **family)
    print(outcome)
