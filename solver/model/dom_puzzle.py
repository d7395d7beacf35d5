"""A puzzle on the dom grid."""

from dataclasses import dataclass

from tilefolio.solver.model.polygon_puzzle import PolygonPuzzle


@dataclass(frozen=True)
class DomPuzzle(PolygonPuzzle):
    """Its pieces are made of doms: right triangles with legs of 1 and 2."""

    @property
    def has_loose_grid(self) -> bool:
        return True
