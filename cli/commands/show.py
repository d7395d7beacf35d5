import shutil
import sys
from typing import Annotated

from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.options import Option
from tilefolio.solver.options import RunOptions, SolveOptions


def command(
    puzzle: PuzzleArgument,
    *,
    solution: Annotated[int | None, Option("N", "Draw this solution.", least=1)] = None,
    search: SolveOptions,
    run: RunOptions,
) -> None:
    """Draw a puzzle as it was understood, or one of its solutions."""
    from tilefolio.products.show import show

    width = shutil.get_terminal_size().columns
    plain = not (sys.stdout.encoding or "").lower().startswith("utf")
    with running(puzzle, **run) as context:
        text = show(
            puzzle.argument,
            member=puzzle.member,
            by_pieces=puzzle.by_pieces,
            solution=solution,
            width=width,
            ascii_only=plain,
            context=context,
            **search,
        )
    print(text)
