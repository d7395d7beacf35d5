"""The one place that picks how a puzzle's solutions are tested for coming apart."""

from typing import TYPE_CHECKING

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_solid
from tilefolio.common.errors import InputError, option
from tilefolio.solver.disassembly.mechanics import Mechanics
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject

if TYPE_CHECKING:
    from tilefolio.solver.disassembly.sliding import Sliding


def mechanics_of(source: Subject | Catalog) -> Mechanics:
    """Only a solid imports the disassembler."""
    return _sliding() if _is_solid(source) else Mechanics()


def require_sliding(puzzle: Subject, refusal: str = "") -> "Sliding":
    """The mechanics, for an option that only solids have. By default that is `apart`."""
    if not _is_solid(puzzle):
        usual = f"{option('apart')} is for solids. Flat pieces always lift out."
        raise InputError(refusal or usual, puzzle.origin)
    return _sliding()


def _is_solid(source: Subject | Catalog) -> bool:
    if isinstance(source, Catalog):
        return is_solid(source)
    return isinstance(source.whole, CellPuzzle) and source.whole.grid.solid


def _sliding() -> "Sliding":
    from tilefolio.solver.disassembly.sliding import Sliding

    return Sliding()
