"""The base class of the grids in space, whose shapes are typed as layers from the bottom up."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import square
from tilefolio.solver.grids.grid import Cell, Labels, Shape, from_zero
from tilefolio.solver.grids.picture import Picture, Spot, rows_of, size_of
from tilefolio.solver.grids.picturegrid import PictureGrid

# The square grid's sets, as flat pieces.
FLAT_SETS = {name: replace(whole, grid=square.GRID) for name, whole in square.GRID.sets.items()}


def layers_of(node: Node) -> list[list[Node]]:
    """The rows of each layer: of each item of a list, or each picture between blank lines."""
    if not node.value or node.is_mapping:
        raise node.expected("a list of layers from the bottom up, each a picture")
    if node.is_list and not node.drawn:
        return [rows_of(item) for item in node.items()]
    lines = [
        replace(item, value=line) for item in node.items() for line in str(item.value).split("\n")
    ]
    if any("/" in str(line.value) for line in lines):
        return [rows_of(line) for line in lines if str(line.value).strip()]
    runs = itertools.groupby(rows_of(node), lambda row: bool(str(row.value).strip()))
    return [list(rows) for filled, rows in runs if filled] or [rows_of(node)]


class SolidGrid(PictureGrid):
    """A cell is (layer, row, column). Each layer is a square grid."""

    solid = True
    origin = (0, 0, 0)
    most_hung = 8
    most_glued = 5
    small_set = 0

    def has_one_outline(self, cells: Collection[Cell]) -> bool:
        return True

    def has_hole_or_pinch(self, cells: Shape) -> bool:
        return False

    def stacked(self, layers: int) -> str | None:
        return self.name if self.layer_grid else None

    def cell_at(self, address: Spot) -> Cell:
        """The cell that stands at this layer, row and column of a picture."""
        return address

    def text_position(self, cell: Cell) -> None:
        return None

    def spots(self, board: Shape) -> dict[Spot, Cell]:
        return self.addresses(board)

    def read_rows(self, node: Node) -> list[Node]:
        """The rows of all the layers, which are read as one picture so that they line up."""
        return [row for layer in layers_of(node) for row in layer]

    def read_picture(self, picture: Picture) -> Shape:
        layers = layers_of(picture.node)
        places = [(z, y) for z, layer in enumerate(layers) for y in range(len(layer))]
        picture.close_up()
        addresses = from_zero((*places[row], column) for row, column in picture.cells("#"))
        return frozenset(map(self.cell_at, addresses))

    def box(self, size: Sequence[int]) -> Shape:
        """The shape that `layers x rows x columns` means."""
        return frozenset(map(self.cell_at, itertools.product(*map(range, size))))

    def read_board(self, node: Node) -> Shape:
        if size := size_of(node, solid=True):
            return self.box((1, *size)[-3:])
        cells = self.read_picture(picture := Picture(node, self.read_rows(node)))
        columns = {column for _, column in picture.characters}
        if len(layers_of(node)) == 1 and len(columns) <= max(columns) - min(columns):
            raise node.error(
                "the blank columns can part one layer, or stand between several. Write dots in "
                "them for one layer. For several, put a blank line between them, or list them."
            )
        return cells

    def _layer_words(self, cells: Shape, named: Labels) -> list[list[list[str]]]:
        words = {at: named.get(cell, "#") for at, cell in self.addresses(cells).items()}
        layers, rows, columns = (range(max(axis) + 1) for axis in zip(*words, strict=True))
        return [[[words.get((z, y, x), ".") for x in columns] for y in rows] for z in layers]

    def picture(self, cells: Shape) -> list[str]:
        """The layers side by side, the bottom one on the left."""
        rows = zip(*self._layer_words(cells, {}), strict=True)
        return ["  ".join(map("".join, row)) for row in rows]

    def write_labelled(self, cells: Shape, named: Labels) -> list[str]:
        between = " " if named else ""
        return ["/".join(map(between.join, layer)) for layer in self._layer_words(cells, named)]

    def write_board(self, cells: Shape) -> list[str]:
        return self.write_labelled(cells, {})

    def write_piece(self, cells: Shape) -> Any:
        layers = self.write_board(cells)
        return layers if layers[1:] else layers[0]
