"""The base class of the grids whose shapes are typed as pictures."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import labels
from tilefolio.solver.grids.grid import Cell, Grid, Labels, Shape, from_zero
from tilefolio.solver.grids.picture import Picture, Spot, is_size, rows_of, size_of


class PictureGrid(Grid):
    """A grid whose shapes are typed as pictures or sizes.

    The defaults suit a flat grid with one character for each cell, at the cell's row and column.
    """

    mirror = staticmethod(lambda cell: (*cell[:-1], -cell[-1]))
    marks = "#"  # the characters for cells. Among labels, they and # are cells without one.
    other_marks: Collection[str] = ()  # characters that a picture without labels may mix
    staggered = False  # True if cells lie in every second column
    has_plain_cells = True

    def mark(self, cell: Cell) -> str:
        """The cell's character in a picture."""
        return self.marks[0]

    def text_position(self, cell: Cell) -> tuple[int, int] | None:
        return cell[0], cell[1]

    def spots(self, board: Shape) -> dict[Spot, Cell]:
        return from_zero(board)

    def parallelogram(self, rows: int, columns: int) -> Shape:
        """The shape that `rows x columns` means."""
        return frozenset((row, column) for row in range(rows) for column in range(columns))

    def read_rows(self, node: Node) -> list[Node]:
        """Slashes part the rows, except in labels such as 1/2 that have a row to a line."""
        lines = rows_of(node, slashes=False)
        several = sum(bool(str(line.value).strip()) for line in lines) > 1
        return lines if several and self._are_labels(lines) else rows_of(node)

    def _are_labels(self, rows: list[Node]) -> bool:
        return labels.is_labelled(rows, self.marks + "#", self.other_marks)

    def has_labels(self, node: Node) -> bool:
        return not is_size(node) and self._are_labels(self.read_rows(node))

    def read_picture(self, picture: Picture) -> Shape:
        """The cells of a picture, moved as near to the origin as they go."""
        picture.close_up()
        return frozenset(from_zero(picture.cells("#")))

    def picture(self, cells: Shape) -> list[str]:
        marks = {spot: self.mark(cell) for spot, cell in self.spots(cells).items()}
        rows, columns = (range(max(axis) + 1) for axis in zip(*marks, strict=True))
        return ["".join([marks.get((row, column), ".") for column in columns]) for row in rows]

    def read_board(self, node: Node) -> Shape:
        size = size_of(node)
        return self.parallelogram(*size) if size else self.read_picture(Picture(node))

    def write_board(self, cells: Shape) -> list[str]:
        return self.picture(cells)

    def write_piece(self, cells: Shape) -> Any:
        return "/".join(self.picture(cells))

    def marked(self, words: Mapping[Spot, str]) -> dict[Spot, tuple[str, str]]:
        """For each word of a picture, the character that draws its cell, and its label if any."""
        unlabelled = {*self.marks, "#"}
        return {at: (self.marks[0], word * (word not in unlabelled)) for at, word in words.items()}

    def read_labelled(self, node: Node) -> tuple[Shape, Labels]:
        if not self.has_labels(node):
            return self.read_board(node), {}
        rows = self.read_rows(node)
        words = labels.words_of(rows, self.staggered)
        cells = self.marked({spot: word for spot, word in words.items() if word != "."})
        lines = [""] * len(rows)
        for row, column in sorted(words):
            mark = cells[row, column][0] if (row, column) in cells else "."
            lines[row] = lines[row].ljust(column, ".") + mark
        drawn = [replace(row, value=line) for row, line in zip(rows, lines, strict=True)]
        board = self.read_picture(Picture(node, drawn))
        # Reading a picture moves its cells, but keeps them in order.
        pairs = zip(sorted(cells), sorted(self.spots(board).values()), strict=True)
        return board, {
            cell: labels.checked_label(rows[spot[0]], cells[spot][1])
            for spot, cell in pairs
            if cells[spot][1]
        }

    def write_labelled(self, cells: Shape, named: Labels) -> Any:
        spots = self.spots(cells).items()
        return labels.written({spot: named.get(cell, self.mark(cell)) for spot, cell in spots})
