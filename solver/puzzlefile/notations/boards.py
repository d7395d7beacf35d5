"""Pictures whose signs have a second meaning, each rewritten into the clean form."""

import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.labels import words_of
from tilefolio.solver.grids.picture import GAPS, Picture, Spot, one_line
from tilefolio.solver.grids.picturegrid import PictureGrid
from tilefolio.solver.grids.solid import layers_of
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import marks_in

_GAP_SIGN = re.compile(rf"(?<![^\s,;/])[{re.escape(GAPS.replace('.', ''))}](?![^\s,;/])")
_WORD = re.compile(r"[^\s,;]+")
_FRACTION = re.compile(r"(?<![^\s,;/])\d+/\d+(?![^\s,;/])")
_BAR = "\0"  # stands for the slash of a fraction, and is in no file
_BARRED = re.compile(r"[^\s|/]+(?:\|[^\s|/]+)+")


def text_of(node: Node) -> str:
    """All the text in a value, with a slash between a list's items."""
    if isinstance(node.value, list):
        return "/".join(map(text_of, node.value))
    return node.value if isinstance(node.value, str) else ""


def _edited(node: Node, edit: Callable[[str], str]) -> Node:
    if isinstance(node.value, list):
        return replace(node, value=[_edited(item, edit) for item in node.value])
    return replace(node, value=edit(node.value)) if isinstance(node.value, str) else node


def with_slashes(node: Node, reading: Interpretation, lists: bool = True) -> Node:
    """The node with / for each | between rows. `lists` is False if a list's items are rows."""

    def edit(text: str) -> str:
        if "|" not in text:
            return text
        marks = {mark.casefold() for mark in marks_in(text)} - {"|", "+", "0"}
        # With one character between each two bars, they could part the cells of a row.
        if len(marks) > 1 or not _BARRED.fullmatch(text) or not re.search(r"[^|]{2}", text):
            return text
        reading.note("| as the end of a row")
        return text.replace("|", "/")

    return _edited(node, edit) if one_line(node) or (lists and not node.drawn) else node


def _layers(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    text = one_line(node)
    if not grid.solid or "//" not in text.strip("/"):
        return node
    fix = "List the layers, or write dots in a row without cells."
    doubt = Doubt(node, "'//'", "a row without cells", "the end of a layer", fix)
    if reading.takes_other("layers", doubt):
        return replace(node, value=[replace(node, value=x) for x in text.split("//")], drawn=False)
    return replace(node, value=re.sub("/(?=/)", "/.", text), drawn=False)


def has_listed_rows(node: Node, solid: bool) -> bool:
    """Whether the rows are lists of labels, in which no sign has a second meaning."""
    lists = [node] if node.is_list else []
    for _ in range(1 + solid):
        lists = [item for outer in lists for item in outer.items() if item.is_list]
    return any(len(text_of(cell)) > 1 for row in lists for cell in row.items())


def _fractions(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    """Where slashes part rows of unequal lengths, a word such as 1/2 may be meant as one label."""
    if not (grid.solid or one_line(node)) or not (first := _FRACTION.search(text_of(node))):
        return node
    lengths = {len(_WORD.findall(str(row.value))) for row in grid.read_rows(node)} - {0}
    masked = _edited(node, lambda text: _FRACTION.sub(lambda x: x[0].replace("/", _BAR), text))
    if len(lengths) < 2 or masked == node or not grid.has_labels(masked):
        return node
    fix = "Fill the rows with '.' to one length or, for labels, write each row as a list."
    doubt = Doubt(node, f"'{first[0]}'", "the ends of two rows", "one label", fix)
    if not reading.takes_other("fractions", doubt):
        return node
    words = words_of(grid.read_rows(masked), grid.staggered)
    columns, numbers = range(max(x for _, x in words) + 1), itertools.count()

    def listed(items: Iterable[Node]) -> Node:
        return replace(node, value=list(items), drawn=False)

    def row(y: int) -> Node:
        return listed(
            replace(node, value=words.get((y, x), ".").replace(_BAR, "/")) for x in columns
        )

    layers = layers_of(masked) if grid.solid else [grid.read_rows(masked)]
    lists = [listed(row(next(numbers)) for _ in layer) for layer in layers]
    return listed(lists) if grid.solid else lists[0]


def _gap_signs(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    """Among labels only '.' is surely a gap, since a sign such as '-' can be a label."""
    sign = _GAP_SIGN.search(text_of(node))
    if not sign:
        return node
    dotted = _edited(node, lambda text: _GAP_SIGN.sub(".", text))
    if not grid.has_labels(dotted):
        return node
    fix = "Write '.' for a gap. For a label, write '#', and name that cell under 'labels'."
    doubt = Doubt(node, f"'{sign[0]}'", "a gap", "a label", fix)
    return node if reading.takes_other("sign", doubt) else dotted


def clean_shape(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    return _layers(with_slashes(node, reading, lists=grid.solid), grid, reading)


def clean_board(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    if has_listed_rows(node, grid.solid):
        return node
    return _fractions(_gap_signs(clean_shape(node, grid, reading), grid, reading), grid, reading)


def has_optional_cells(node: Node, grid: PictureGrid) -> bool:
    """Whether the picture has + beside the usual character for a cell, and no label."""
    marks = marks_in(text_of(node))
    return "+" in marks and marks > {"+"} and marks <= {"+", "#", *grid.marks}


def without_optional_cells(node: Node, grid: PictureGrid) -> tuple[Node, list[Spot]]:
    """The board with a cell for each +, and the addresses of those cells."""
    if len(grid.marks) > 1 or grid.piece_key != "shape":
        raise node.error(
            f"+ is not read on the {grid.name} grid. Draw the cell, and let it stay empty with "
            "'open: {cells: [[row, column]]}'."
        )
    mark = "#" if "#" in text_of(node) else grid.marks
    plain = _edited(node, lambda text: text.replace("+", mark))
    board = grid.read_board(plain)
    marks = Picture(node, grid.read_rows(node)).marks()
    # Reading a picture moves its cells, but keeps them in order.
    cells = zip(sorted(marks), sorted(grid.spots(board).values()), strict=True)
    addresses = {cell: address for address, cell in grid.addresses(board).items()}
    return plain, [addresses[cell] for spot, cell in cells if marks[spot] == "+"]
