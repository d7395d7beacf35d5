"""What blockers, silhouettes and ladders share: a puzzle whose empty board is the challenge."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from msgspec.structs import replace as changed

from tilefolio.catalog.families import buildable
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.solver import solving
from tilefolio.solver.analysis.challenges.grading import Grader
from tilefolio.solver.disassembly.kinds import mechanics_of
from tilefolio.solver.grids.grid import Shape
from tilefolio.solver.grids.marks import NO_MARKS, MarkedShape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.mark_rules import RULE_KEYS
from tilefolio.solver.puzzlefile.marks import write_marks

COUNTED = 200  # solutions. Past that, the model's own estimate of their number is used.
_OF_THE_PIECES = (*RULE_KEYS, "beads", "pieces")  # the keys of a puzzle file that suit any board


def empty_board(
    puzzle: Puzzle, context: Context, listed: int = COUNTED, **fields: Any
) -> Catalog | None:
    """A catalog of up to `listed` solutions, with one challenge that has these `fields`.

    None if the puzzle has no solution that can be built.
    """
    listed = mechanics_of(puzzle).to_list(listed, COUNTED)
    catalog = solving.solve(puzzle, limit=listed, context=context)
    first = next(buildable(catalog), None)
    if first is None:
        return None
    tally: Any = catalog.counts
    if not (complete := catalog.complete) and listed < COUNTED:
        tally = solving.count(puzzle, limit=COUNTED, context=context)
        complete = tally.complete
    grader = Grader(puzzle, catalog, Random(0), context)
    challenge = grader.challenge(first, catalog.fixed, 1, tally.total, not complete)
    return replace(catalog, challenges=(changed(challenge, **fields),))


def amended(catalog: Catalog, **fields: Any) -> Catalog:
    """The catalog with these fields in its one challenge."""
    return replace(catalog, challenges=(changed(catalog.challenges[0], **fields),))


def effort_of(catalog: Catalog) -> int:
    return catalog.challenges[0].effort


def on_board(puzzle: CellPuzzle, cells: Shape) -> CellPuzzle:
    """The puzzle's pieces, with a plain board of these cells."""
    board = puzzle.grid.near_origin(cells)
    kept = {key: value for key, value in puzzle.definition.items() if key in _OF_THE_PIECES}
    typed = {"grid": puzzle.grid.name, "board": puzzle.grid.write_board(board)} | kept
    plain: dict[str, Any] = {"fixed": (), "spare": None, "labels": {}, "open_cells": ()}
    return replace(puzzle, board=board, definition=typed, member=None, marks=NO_MARKS, **plain)


def with_pattern(puzzle: CellPuzzle, context: Context) -> CellPuzzle:
    """The puzzle, with the marks that one solution shows on its plain board's cells and border.

    On a plain board those marks would rule nothing out, and only multiply the solutions.
    """
    if not any(piece.marking.every for piece in puzzle.pieces):
        return puzzle
    catalog = solving.solve(puzzle, limit=1, apart=False, context=context)
    laid = table_of(puzzle).laid_in(catalog, next(iter(catalog.solutions), ()))
    shown = [mark for each in laid for mark in each.marks or ()]
    marks = frozenset(mark for mark in shown if mark.beyond not in puzzle.board) | {
        mark._replace(name=ground)
        for mark in shown
        if not mark.on_edge
        for ground in puzzle.rules.grounds(mark.name)[:1]
    }
    keys = write_marks(puzzle.grid, MarkedShape(puzzle.board, marks))
    return replace(puzzle, marks=marks, definition=puzzle.definition | keys)


def pool_of(puzzle: Puzzle) -> Sequence[int]:
    """The index of each piece, once for each of its copies."""
    return [index for index, piece in enumerate(puzzle.pieces) for _ in range(piece.most)]


def parse_pieces(text: int | str, most: int) -> range:
    """Reads 4 or 3-6."""
    match = re.fullmatch(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?", str(text).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= most:
        raise InputError(f"{option('pieces')} must be a number or a range from 1 to {most}.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)
