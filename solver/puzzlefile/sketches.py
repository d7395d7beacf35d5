"""A puzzle's board and pieces as `show` prints them: as typed pictures, or else as outlines."""

from tilefolio.catalog.path import Contour, polyline
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Puzzle


def has_rulers(puzzle: Puzzle) -> bool:
    """Whether a cell's [row, column] is its place in `board_picture`."""
    if not isinstance(puzzle, CellPuzzle) or puzzle.labels or puzzle.grid.solid:
        return False
    return puzzle.grid.spots(puzzle.tray) == puzzle.grid.addresses(puzzle.tray)


def board_picture(puzzle: Puzzle) -> list[str]:
    """The board as rows of characters, or no rows if its grid has no pictures."""
    if not isinstance(puzzle, CellPuzzle):
        return []
    grid, labels = puzzle.grid, puzzle.labels
    if not (labels and grid.picture(puzzle.tray)):
        return grid.picture(puzzle.board)
    shown = {cell: f"[{labels.get(cell, '')}]" for cell in puzzle.open_cells}
    return [*grid.write_labelled(puzzle.tray, {**labels, **shown})]


def piece_picture(puzzle: Puzzle, index: int) -> list[str]:
    """A piece as it is typed, or no rows if it is typed as corners."""
    if not isinstance(puzzle, CellPuzzle):
        return []
    typed = puzzle.grid.write_piece(shape := puzzle.pieces[index].shape)
    return typed.split("/") if isinstance(typed, str) else puzzle.grid.picture(shape)


def piece_outline(puzzle: Puzzle, index: int) -> tuple[Contour, ...]:
    """A piece's outline on the page, or nothing if its picture shows its shape."""
    shape = puzzle.pieces[index].shape
    if not isinstance(puzzle, CellPuzzle):
        corners = shape[0] if isinstance(puzzle, FreePuzzle) else shape
        return (polyline((float(x), -float(y)) for x, y in corners),)
    shown = puzzle.grid.solid or puzzle.grid.text_position(min(shape))
    return () if shown else puzzle.grid.outline(shape)
