"""Whether the pieces' area can match the board's, and the likely slip in the file if not."""

from tilefolio.solver.grids.corners import ANY_OUTLINE
from tilefolio.solver.grids.free.surds import Real
from tilefolio.solver.model.areas import (
    amount,
    areas,
    copies,
    left_bare,
    piece_totals,
    reachable,
    span,
)
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle

_MOST_ADDED = 1_000_000  # units of area, for each of which `reachable` keeps a bit


def _likely_slip(puzzle: Puzzle, least: Real, most: Real) -> str:
    if puzzle.gaps and least <= puzzle.gaps <= most:
        return (
            f" The board's picture has {amount(puzzle.gaps, 'gap')}, just what the pieces cover, "
            "so it may be drawn inverted. Write '#' where pieces go, and '.' for walls."
        )
    (unit, board), *others = areas(puzzle)[0].items()
    if isinstance(puzzle, DomPuzzle) and board != board // 1:
        return f" {ANY_OUTLINE}"
    if others or not isinstance(board, int):
        return ""
    if (
        least == most
        and isinstance(puzzle, CellPuzzle)
        and (advice := puzzle.grid.refit_advice(puzzle.board, int(most)))
    ):
        return f" {advice}"
    if least > board and len(puzzle.pieces) > 1:
        return " If not every piece has to be used, list them under 'pieces' with 'copies: 0-1'."
    if (spare := board - most) <= 0:
        return ""
    if "open" in puzzle.definition:
        return f" With this 'open', {amount(spare, f'more {unit}')} would stay uncovered."
    dates = " For a calendar, write 'open: date'." * (spare in (2, 3) and board > 42)
    return f" If any {amount(spare, unit)} may stay uncovered, write 'open: {spare}'.{dates}"


def areas_differ(subject: Subject) -> str | None:
    """A sentence with both areas, if the pieces are too few or too many for the board."""
    return next(filter(None, map(_difference, subject.samples)), None)


def _difference(puzzle: Puzzle) -> str | None:
    board, (fewest_bare, most_bare) = areas(puzzle)[0], left_bare(puzzle)
    for unit, (least, most) in piece_totals(puzzle).items():
        if not least + fewest_bare <= board[unit] <= most + most_bare:
            too_many = least + fewest_bare > board[unit]
            bound, covered = ("at least ", least) if too_many else ("at most ", most)
            which = f"the board of '{puzzle.member}'" if puzzle.member else "the board"
            bare = f", of which {span(fewest_bare, most_bare)} may stay open" * bool(most_bare)
            return (
                f"the areas differ: {which} has {amount(board[unit], unit)}{bare}, "
                f"and the pieces have {bound * (least != most)}{amount(covered, unit)}."
                f"{_likely_slip(puzzle, least, most)}"
            )
    return None


def no_choice_adds_up(puzzle: Puzzle) -> str | None:
    """A sentence that says so, if no choice among the optional pieces has the board's area."""
    board, *sizes = areas(puzzle)
    for unit, room in board.items():
        if room < _MOST_ADDED and all(size[unit] == size[unit] // 1 for size in sizes):
            pairs = zip(sizes, copies(puzzle), strict=True)
            choices = [({size[unit] // 1}, fewest, most) for size, (fewest, most) in pairs]
            if room != room // 1 or not reachable(room // 1, [*choices, ({1}, *left_bare(puzzle))]):
                return f"the areas differ: no choice of pieces adds up to {amount(room, unit)}."
    return None
