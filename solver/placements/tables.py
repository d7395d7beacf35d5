"""The one place that picks the source of placements for a puzzle.

A feature that works on one source alone gets its puzzle through `on_cells` or `on_dom_grid`.
"""

from tilefolio.common.errors import InputError
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.table import PlacementTable


def table_of(puzzle: Puzzle) -> PlacementTable:
    """The puzzle's placement table. Only the source that it needs is imported."""
    if isinstance(puzzle, CellPuzzle):
        from tilefolio.solver.placements.cells.table import CellTable

        return CellTable(puzzle)
    if isinstance(puzzle, DomPuzzle):
        from tilefolio.solver.placements.dom.table import DomTable

        return DomTable(puzzle)
    if isinstance(puzzle, FreePuzzle):
        from tilefolio.solver.placements.free.rules import FreeTable

        return FreeTable(puzzle)
    raise TypeError(f"expected one puzzle, not a {type(puzzle).__name__}")


def on_cells(puzzle: Puzzle, refusal: str = "this needs a grid of cells.") -> CellPuzzle:
    """The puzzle with its grid, for a feature that works on cells. Polygons get the `refusal`."""
    if not isinstance(puzzle, CellPuzzle):
        raise InputError(refusal, puzzle.origin)
    return puzzle


def on_dom_grid(puzzle: Puzzle) -> DomPuzzle:
    """The puzzle, for a feature that works on kite rings."""
    if not isinstance(puzzle, DomPuzzle):
        raise InputError("this needs the dom grid.", puzzle.origin)
    return puzzle
