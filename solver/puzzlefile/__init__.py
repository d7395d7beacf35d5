"""Puzzle files: finding, reading and starting them."""

from tilefolio.solver.puzzlefile.loading import (
    bundled_names,
    load_puzzle,
    parse_puzzle,
    puzzle_from_definition,
    read_puzzle,
)
from tilefolio.solver.puzzlefile.starter import list_puzzles, new_puzzle

__all__ = [
    "bundled_names",
    "list_puzzles",
    "load_puzzle",
    "new_puzzle",
    "parse_puzzle",
    "puzzle_from_definition",
    "read_puzzle",
]
