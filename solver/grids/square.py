"""The square grid, whose pieces are polyominoes."""

from collections.abc import Iterable, Sequence

from tilefolio.catalog.path import Point
from tilefolio.solver.grids.borders import Vertex
from tilefolio.solver.grids.grid import Cell, PieceSet, Shape
from tilefolio.solver.grids.picturegrid import PictureGrid

_SETS = {
    "monominoes": PieceSet(1, {"monomino": "#"}),
    "dominoes": PieceSet(2, {"domino": "##"}),
    "trominoes": PieceSet(3, {"I": "###", "L": "#./##", "V": "#./##"}),
    "tetrominoes": PieceSet(
        4,
        {
            "I": "####",
            "L": "#./#./##",
            "O": "##/##",
            "S": ".##/##.",
            "T": "###/.#.",
            "J": ".#/.#/##",
            "Z": "##./.##",
        },
    ),
    "pentominoes": PieceSet(
        5,
        {
            "F": ".##/##./.#.",
            "I": "#/#/#/#/#",
            "L": "#./#./#./##",
            "N": ".#/.#/##/#.",
            "P": "##/##/#.",
            "T": "###/.#./.#.",
            "U": "#.#/###",
            "V": "#../#../###",
            "W": "#../##./.##",
            "X": ".#./###/.#.",
            "Y": ".#/##/.#/.#",
            "Z": "##./.#./.##",
        },
    ),
    "hexominoes": PieceSet(6),
    "heptominoes": PieceSet(7),
    "octominoes": PieceSet(8),
    "kanoodle": PieceSet(
        None,
        {
            "A": ".#/.#/##",
            "B": ".#/##/##",
            "C": ".#/.#/.#/##",
            "D": ".#/.#/##/.#",
            "E": ".#/.#/##/#.",
            "F": ".#/##",
            "G": "..#/..#/###",
            "H": "..#/.##/##.",
            "I": "#.#/###",
            "J": "#/#/#/#",
            "K": "##/##",
            "L": ".#./###/.#.",
        },
    ),
}

_STARTER = """\
# A size such as 6x10 (rows x columns), or a picture with # for a cell and . for none.
board: |
  .####
  #####
  #####
  #####

# A piece set by name, part of one, or your own shapes, with a slash between rows.
pieces:
  - {set: pentominoes, only: [L, P, U]}
  - {name: tee, shape: "###/.#."}
"""


class SquareGrid(PictureGrid):
    name = "square"
    turns = (lambda cell: (cell[1], -cell[0]),)
    sets = _SETS
    starter = _STARTER

    def neighbours(self, cell: Cell) -> Iterable[Cell]:
        y, x = cell
        return (y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)

    def corners(self, cell: Cell) -> Sequence[Vertex]:
        y, x = cell
        return (y, x), (y, x + 1), (y + 1, x + 1), (y + 1, x)

    def point(self, vertex: Vertex) -> Point:
        return vertex[1], vertex[0]

    def rectangle(self, rows: int, columns: int) -> Shape:
        return frozenset((row, column) for row in range(rows) for column in range(columns))

    def stacked(self, layers: int) -> str:
        return self.name if layers == 1 else "cube"


GRID = SquareGrid()
