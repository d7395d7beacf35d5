"""Puzzle files, grids, piece sets, symmetry, kite rings and the search. Draws nothing."""

from typing import TYPE_CHECKING

from tilefolio.common.exports import lazily

if TYPE_CHECKING:
    from tilefolio.solver.analysis.census import census
    from tilefolio.solver.analysis.challenges.challenges import make_challenges
    from tilefolio.solver.analysis.challenges.silhouettes import make_silhouettes
    from tilefolio.solver.analysis.design import design
    from tilefolio.solver.analysis.lookup.finding import find
    from tilefolio.solver.puzzlefile import list_puzzles, load_puzzle, new_puzzle, parse_puzzle
    from tilefolio.solver.puzzlefile.converting import convert
    from tilefolio.solver.solving import count, describe, solve
else:
    __getattr__ = lazily(
        __name__,
        {
            "analysis.census": ["census"],
            "analysis.challenges.challenges": ["make_challenges"],
            "analysis.design": ["design"],
            "analysis.challenges.silhouettes": ["make_silhouettes"],
            "analysis.lookup.finding": ["find"],
            "puzzlefile": ["list_puzzles", "load_puzzle", "new_puzzle", "parse_puzzle"],
            "puzzlefile.converting": ["convert"],
            "solving": ["count", "describe", "solve"],
        },
    )

__all__ = [
    "census",
    "convert",
    "count",
    "describe",
    "design",
    "find",
    "list_puzzles",
    "load_puzzle",
    "make_challenges",
    "make_silhouettes",
    "new_puzzle",
    "parse_puzzle",
    "solve",
]
