"""The grid of cubes, whose pieces are polycubes."""

from collections.abc import Iterable, Sequence

from tilefolio.catalog.path import Point
from tilefolio.solver.grids import square
from tilefolio.solver.grids.borders import Vertex
from tilefolio.solver.grids.grid import Cell, PieceSet, Shape
from tilefolio.solver.grids.solid import FLAT_SETS, SolidGrid

# Piet Hein's seven pieces, by their usual letters. A and B are mirror images.
_SOMA = {
    "A": ["##/#.", ".#/.."],
    "B": ["##/#.", "../#."],
    "L": "###/#..",
    "P": ["##/#.", "#./.."],
    "T": "###/.#.",
    "V": "##/#.",
    "Z": "##./.##",
}

# The 59 sticks of a six-piece burr whose notches a saw can cut: each cross-section is a rectangle.
# A stick's number is 1 plus the weights of its missing cubes, in the turn that makes it least.
_NOTCHABLE = """1 18 35 52 86 103 120 154 188 256 276 291 308 327 344 359 376 395 412 427 444 463
    480 495 512 534 551 568 598 615 632 653 670 687 704 717 734 751 768 792 824 856 871 888 911
    928 943 960 975 992 1007 1024 1417 1419 1449 1933 1935 2836 2840"""
_STICK = "##kl##/##ij##", "#efgh#/#abcd#"  # the cube at a weighs 1, at b 2, at c 4 and so on


def _stick(number: int) -> list[str]:
    cubes = {ord("a") + bit: "#."[number - 1 >> bit & 1] for bit in range(12)}
    return [layer.translate(cubes) for layer in _STICK]


_SETS = {
    "soma": PieceSet(None, _SOMA),
    "notchable": PieceSet(None, {name: _stick(int(name)) for name in _NOTCHABLE.split()}),
    "monocubes": PieceSet(1, {"cube": "#"}),
    "dicubes": PieceSet(2, {"dicube": "##"}),
    "tricubes": PieceSet(3, {"I": "###", "V": _SOMA["V"]}),
    "tetracubes": PieceSet(
        4, {"I": "####", "O": "##/##", **{name: _SOMA[name] for name in "ABLPTZ"}}
    ),
    "pentacubes": PieceSet(5, square.GRID.sets["pentominoes"].names),
    "hexacubes": PieceSet(6),
    **FLAT_SETS,
}

_STARTER = """\
# A box such as 3x4x5 (layers x rows x columns), or a list of layers from the bottom up.
# Each layer is a picture seen from above, with # for a cube, . for none, and a slash between rows.
board:
  - "###/###/###"
  - "###/###/..."

# A piece set by name, part of one, or your own shapes. A flat piece is one picture.
pieces:
  - {set: soma, only: [L, V, Z]}
  - {name: tripod, shape: ["##/#.", "#./.."]}
"""


class CubeGrid(SolidGrid):
    name = "cube"
    turns = (lambda cell: (cell[0], cell[2], -cell[1]), lambda cell: (cell[1], cell[2], cell[0]))
    sets = _SETS
    starter = _STARTER
    layer_grid = square.GRID

    def neighbours(self, cell: Cell) -> Iterable[Cell]:
        z, y, x = cell
        return (
            (z - 1, y, x),
            (z, y - 1, x),
            (z, y, x - 1),
            (z, y, x + 1),
            (z, y + 1, x),
            (z + 1, y, x),
        )

    def corners(self, cell: Cell) -> Sequence[Vertex]:
        return square.GRID.corners(cell[1:])

    def point(self, vertex: Vertex) -> Point:
        return square.GRID.point(vertex)

    def position(self, cell: Cell) -> tuple[float, ...]:
        return cell[2] + 0.5, cell[1] + 0.5, cell[0] + 0.5

    def convex_boards(self, cells: int) -> list[Shape]:
        """The boxes, from the thickest to the thinnest, each on its largest face."""
        factors = [factor for factor in range(cells, 0, -1) if cells % factor == 0]
        return [
            self.box((layers, rows, cells // (layers * rows)))
            for layers in factors
            for rows in factors
            if cells % (layers * rows) == 0 and layers <= rows <= cells // (layers * rows)
        ]


GRID = CubeGrid()
