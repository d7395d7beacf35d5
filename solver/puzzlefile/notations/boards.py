"""Pictures whose signs have a second meaning, each rewritten into the clean form."""

import re
from collections.abc import Callable
from dataclasses import replace

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.picture import GAPS, Picture, Spot, one_line
from tilefolio.solver.grids.picturegrid import PictureGrid
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import marks_in

_GAP_SIGN = re.compile(rf"(?<![^\s,;/])[{re.escape(GAPS.replace('.', ''))}](?![^\s,;/])")
_FRACTION = re.compile(r"\d+/\d+")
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


def _fractions(node: Node, grid: PictureGrid, reading: Interpretation) -> Node:
    """Where slashes part rows, a board such as "1/2 1/3 1/4" may still be meant as fractions."""
    items = node.items() if node.value and not node.is_mapping else []
    rows = [line.split() for item in items if item.is_text for line in text_of(item).split("\n")]
    words = [word for row in rows for word in row if word not in ("#", ".")]
    if not words[1:] or not all(map(_FRACTION.fullmatch, words)) or not any(r[1:] for r in rows):
        return node
    if not grid.solid and not one_line(node):
        return node
    fix = "Write each row as a list of its labels, such as [1/2, 1/3]."
    doubt = Doubt(node, f"'{words[0]}'", "the end of one row and the next", "one label", fix)
    if not reading.takes_other("fractions", doubt):
        return node
    lists = [replace(node, value=[replace(node, value=word) for word in row]) for row in rows]
    layer = replace(node, value=[row for row in lists if row.value], drawn=False)
    return replace(layer, value=[layer]) if grid.solid else layer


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
    return _gap_signs(_fractions(clean_shape(node, grid, reading), grid, reading), grid, reading)


def has_optional_cells(node: Node, grid: PictureGrid) -> bool:
    """Whether the picture has + beside the usual character for a cell, and no label."""
    marks = marks_in(text_of(node))
    one_kind = len(grid.marks) == 1 and grid.piece_key == "shape"
    return one_kind and "+" in marks and marks - {"+"} in ({"#"}, {grid.marks})


def without_optional_cells(node: Node, grid: PictureGrid) -> tuple[Node, list[Spot]]:
    """The board with a cell for each +, and the addresses of those cells."""
    mark = "#" if "#" in text_of(node) else grid.marks
    plain = _edited(node, lambda text: text.replace("+", mark))
    board = grid.read_board(plain)
    marks = Picture(node, grid.read_rows(node)).marks()
    # Reading a picture moves its cells, but keeps them in order.
    cells = zip(sorted(marks), sorted(grid.spots(board).values()), strict=True)
    addresses = {cell: address for address, cell in grid.addresses(board).items()}
    return plain, [addresses[cell] for spot, cell in cells if marks[spot] == "+"]
