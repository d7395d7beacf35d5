"""The boards of blockers, with pegs and with row and column, and outlines that are built up."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from tilefolio.catalog.model import Catalog, Cell
from tilefolio.catalog.path import Matrix, bounds, format_path, parse_path
from tilefolio.generator.drawing.colours import WHITE
from tilefolio.generator.drawing.geometry import POINT, scale_of
from tilefolio.generator.drawing.items import Group, Item, Stamp, Style, circle
from tilefolio.generator.drawing.naming import label_texts
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.outlines import box_of, thickness
from tilefolio.generator.figures.painter import Painter


def row_letter(index: int) -> str:
    """A to Z, and then AA, as in a spreadsheet."""
    return (row_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Addresses:
    """Letters for a board's rows and numbers for its columns, if its grid has rows and columns."""

    def __init__(self, catalog: Catalog) -> None:
        cells = catalog.board.cells + catalog.board.open
        self._cells = [(cell.text, cell) for cell in cells if cell.text]
        self._rows, self._columns = (
            sorted({text[axis] for text, _ in self._cells}) for axis in (0, 1)
        )

    def of(self, cell: Cell) -> str:
        if not cell.text:
            return ""
        row, column = self._rows.index(cell.text[0]), self._columns.index(cell.text[1])
        return f"{row_letter(row)}{column + 1}"

    def around(self, figure: Figure, painter: Painter) -> Figure:
        """The board with the letters on its left and the numbers above it."""
        if not self._cells:
            return figure
        side, board = 2 * thickness([self._cells[0][1].path]), figure.box
        xs = [fmean(c.centre[0] for at, c in self._cells if at[1] == n) for n in self._columns]
        ys = [fmean(c.centre[1] for at, c in self._cells if at[0] == n) for n in self._rows]
        room = min(side, 1.3 * board.width / len(xs))
        # As much is added on the right, so that the board itself is centred.
        box = board.trimmed(-0.6 * side, -0.6 * side, -0.6 * side)

        def draw(matrix: Matrix) -> Group:
            layout = painter.layout
            size = min(0.42 * room * scale_of(matrix) / POINT, 1.6 * layout.text_size)
            style = layout.type(1, "bold", layout.theme.muted)
            style = replace(style, size=max(size, layout.min_text))
            left, top = board.left - 0.36 * side, board.top - 0.36 * side
            words = [style.centred(row_letter(n), (left, y)) for n, y in enumerate(ys)]
            words += [style.centred(str(n), (x, top)) for n, x in enumerate(xs, 1)]
            return Group([figure.draw(matrix), Group(words, matrix)], box=box.moved(matrix))

        return figure._replace(box=box, draw=draw)


def pegs(painter: Painter, scale: float) -> Iterator[Item]:
    """A round blocker on each of the board's open cells, with the cell's label."""
    layout, texts = painter.layout, label_texts(painter.catalog)
    for cell in painter.catalog.board.open:
        radius, text = 0.8 * thickness([cell.path]), texts[cell.label]
        yield Stamp(cell.path, Style(WHITE, layout.theme.outline, painter.line_width(scale, 0.6)))
        yield circle(cell.centre, radius, Style(layout.theme.ink))
        size = max(0.95 * radius * scale / POINT, layout.min_text)
        style = replace(layout.type(1, "bold", WHITE), size=size).shrunk(text, 1.6 * radius * scale)
        if text and style.width(text) < 1.9 * radius * scale:
            yield style.centred(text, cell.centre)


def ground_plan(painter: Painter, fill: str) -> Figure:
    """The lowest layer of a solid, as a flat outline."""
    board = painter.catalog.board
    lowest = min(cell.coordinates[0] for cell in board.cells)
    cells = [cell.path for cell in board.cells if cell.coordinates[0] == lowest]
    box = box_of("".join(cells))
    outline = format_path(own for own in parse_path(board.path) if bounds([own])[0] < box.right)

    def draw(matrix: Matrix) -> Group:
        scale, theme = scale_of(matrix), painter.theme
        faint = Style(fill, theme.rule, painter.line_width(scale, 0.5))
        rim = Stamp(outline, Style(None, theme.ink, painter.line_width(scale, 1.4)))
        return Group([*(Stamp(path, faint) for path in cells), rim], matrix, box=box.moved(matrix))

    return Figure(box, draw)
