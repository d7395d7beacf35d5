"""A puzzle whose shapes are polygons."""

from dataclasses import dataclass

from tilefolio.solver.grids import polygons
from tilefolio.solver.model.puzzle import Fixed, Measures, PieceType, Polygon, Puzzle


@dataclass(frozen=True)
class PolygonPuzzle(Puzzle):
    """A puzzle whose board and pieces are given by their corners, and have no cells."""

    board: Polygon
    pieces: tuple[PieceType[Polygon], ...]
    fixed: tuple[Fixed[Polygon], ...]

    def measures(self, shape: Polygon) -> Measures:
        return {"square unit": polygons.area(shape)}
