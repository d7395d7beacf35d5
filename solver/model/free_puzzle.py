"""A puzzle whose pieces lie on no grid."""

from dataclasses import dataclass

from tilefolio.solver.grids.free.regions import Region, area
from tilefolio.solver.model.puzzle import Fixed, Measures, PieceType, Puzzle


@dataclass(frozen=True)
class FreePuzzle(Puzzle):
    """The pieces are any polygons, and may turn by any angle."""

    board: Region
    pieces: tuple[PieceType[Region], ...]
    fixed: tuple[Fixed[Region], ...]

    @property
    def most_laid(self) -> int:
        """The most pieces that a solution can have."""
        smallest = min(area(piece.shape) for piece in self.pieces)
        return min(sum(piece.most for piece in self.pieces), area(self.board) // smallest)

    def measures(self, shape: Region) -> Measures:
        return {"square unit": area(shape)}
