"""A puzzle on the dom grid. Its methods import the search only when they need it."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tilefolio.catalog.path import Contour, format_path, polyline
from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.corners import corner_text
from tilefolio.solver.model.puzzle import Fixed, Measures, PieceType, Polygon, Puzzle

if TYPE_CHECKING:
    from tilefolio.catalog.model import Catalog
    from tilefolio.solver.placements.cases import Case, Cases


@dataclass(frozen=True)
class DomPuzzle(Puzzle):
    """A puzzle whose board and pieces are polygons made of doms."""

    board: Polygon
    pieces: tuple[PieceType[Polygon], ...]
    fixed: tuple[Fixed[Polygon], ...]

    caveat = "on the dom grid, that means none whose regions meet along whole hypotenuses."

    def measures(self, shape: Polygon) -> Measures:
        return {"square unit": polygons.area(shape)}

    def obstacles(self) -> Iterator[str]:
        slack, room = 1e-9, _diameter(self.board)
        for piece in self.pieces:
            if piece.fewest and _diameter(piece.shape) > room + slack:
                yield f"piece '{piece.name}' fits nowhere: it is longer than the board."
        sharpest = min(min(polygons.angles(piece.shape)) for piece in self.pieces)
        for corner, angle in zip(self.board, polygons.angles(self.board), strict=True):
            if angle < sharpest - slack:
                yield f"no piece is sharp enough to fill the corner at {corner_text(corner)}."

    def describe(self) -> "Catalog":
        from tilefolio.solver.placements.dom.catalog import catalog_of
        from tilefolio.solver.placements.dom.survey import Survey

        return catalog_of(Survey(self), [], complete=False)

    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator["Cases"]:
        from tilefolio.solver.placements.dom.cases import batches

        yield from batches(self, limit, explain)

    def case(self, name: str) -> "Case":
        from tilefolio.solver.placements.dom.cases import batches

        for cases in batches(self, 1, False):
            for number in cases.numbers:
                if cases.candidates[number].name == name:
                    return cases[number]
        raise KeyError(name)

    def outline(self) -> str:
        return format_path([polyline((float(x), -float(y)) for x, y in self.board)])

    def piece_outline(self, index: int) -> tuple[Contour, ...]:
        return (polyline((float(x), -float(y)) for x, y in self.pieces[index].shape),)


def _diameter(polygon: Polygon) -> float:
    points = [(float(x), float(y)) for x, y in polygon]
    return max(itertools.starmap(math.dist, itertools.combinations(points, 2)))
