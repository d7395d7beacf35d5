"""Shapes typed as lists of numbers: the coordinates of cells, or rows of 0 and 1."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tilefolio.common.yamlnode import Node, folded, shortened
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.grids.picture import Spot
from tilefolio.solver.grids.shapes import orientations
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import groups, picture_of
from tilefolio.solver.puzzlefile.notations.outlines import OUTLINES, is_outline, outlined

CELL_KEYS = ("cells", "coordinates", "coords")
SQUARE_GRIDS = ("square", "cube", "ball")  # those whose flat pieces are made of squares

_TRUTHS = {"true": "#", "false": "."}
_NUMBER = r"[-+]?\d{1,9}"
_POINT = rf"{_NUMBER}(?:, *{_NUMBER}){{1,2}}"
_POINTS = re.compile(rf"(?:[(\[] *{_POINT} *[)\]][\s,;]*)+|{_POINT}(?:[\s;]+{_POINT})+")
_BITS = re.compile(" *[01]{2,}")
_AXES = (("y", "x"), ("z", "y", "x"), ("row", "column"), ("row", "col"), ("r", "c"))


def without_truths(node: Node, reading: Interpretation) -> Node:
    """The node, with a picture's marks in place of true and false."""
    if isinstance(node.value, list):
        return replace(node, value=[without_truths(item, reading) for item in node.value])
    if isinstance(node.value, str) and node.value.casefold() in _TRUTHS:
        reading.note("true as a cell, and false as a gap")
        return replace(node, value=_TRUTHS[node.value.casefold()])
    return node


def _numbers(item: Node) -> list[str]:
    if isinstance(item.value, dict):
        named = {folded(key): str(number.value) for key, number in item.value.items()}
        axes = next((axes for axes in _AXES if set(axes) == set(named)), ())
        # Two axes are swapped, which would mirror a solid, so its y runs up the page.
        if len(axes) == 3 and re.fullmatch(_NUMBER, named["y"]):
            named["y"] = str(-int(named["y"]))
        return [named[axis] for axis in axes]
    numbers = item.value if isinstance(item.value, list) else []
    return [str(number.value).removesuffix(".0") for number in numbers]  # as NumPy writes them


def number_rows(node: Node) -> list[Spot]:
    """The rows of a table of whole numbers, or none if the node is something else."""
    items = node.value if isinstance(node.value, list) else [node]
    rows = [_numbers(item) for item in items]
    if all(item.is_text for item in items):
        text = ",".join(str(item.value) for item in items)  # YAML parts (0, 1) at its comma
        if _POINTS.fullmatch(text.strip()) and re.search(r"[(\[2-9]", text):
            rows = [point.split(",") for point in re.findall(_POINT, text)]
    if all(row and all(re.fullmatch(f" *{_NUMBER}", each) for each in row) for row in rows):
        return [tuple(map(int, row)) for row in rows]
    return []


def flattened(cells: Collection[Spot], axis: int | None = None) -> list[Spot] | None:
    """Cells in space by two of their coordinates, if they lie in a plane. `axis` is tried first."""
    for dropped in (axis or 0, 0, 1, 2):
        if len({cell[dropped] for cell in cells}) == 1:
            return [cell[:dropped] + cell[dropped + 1 :] for cell in cells]
    return None


def _parts(cells: Collection[Spot]) -> int:
    size = len(min(cells, default=()))
    steps = [tuple(int(axis == other) for other in range(size)) for axis in range(size)]
    return len(list(groups(dict.fromkeys(cells, ""), steps)))


@dataclass
class Array:
    """A board's or a piece's value, and what it would be in each of its two meanings."""

    node: Node
    rows: list[Spot]
    cells: list[Spot] | None = None  # as coordinates
    drawn: list[Spot] | None = None  # as a picture


def _coordinates(node: Node, rows: list[Spot], grid: str) -> list[Spot]:
    if not rows or {len(row) for row in rows} not in ({2}, {3}):
        raise node.expected("a list of cells, each [row, column] or each [layer, row, column]")
    seen = set()
    for row in rows:
        if row in seen:
            raise node.error(f"the coordinates {list(row)} are given twice.")
        seen.add(row)
    if grid not in SQUARE_GRIDS:
        raise node.error(f"coordinates are not read on the {grid} grid. Draw a picture.")
    if len(rows[0]) == 2 or grid == "cube":
        return rows
    if flat := flattened(rows, 2):
        return flat
    raise node.error("these coordinates are of cubes in space. Write 'grid: cube'.")


def as_outline(node: Node, reading: Interpretation) -> Node:
    """The picture of a list of numbers that is read as an outline, or else the node itself."""
    rows = number_rows(node)
    # Zeros and ones are rows of a picture, and points that join up are cells.
    if not is_outline(rows) or max(map(max, rows)) < 2 or _parts(rows) == 1:
        return node
    fix = "For cells, put the list under the key 'cells'. For an outline, draw its picture."
    doubt = Doubt(node, "the list of numbers", "cells", "the corners of an outline", fix)
    # A list of cells doesn't end with its first one.
    if rows[0] == rows[-1] or reading.takes_other("outline", doubt):
        reading.note(OUTLINES)
        return outlined(node) or node
    return node


def array_of(node: Node, grid: str, is_piece: bool, declared: bool = False) -> Array:
    """The node's possible meanings. `declared` says that its key calls it coordinates."""
    rows = number_rows(node)
    digits = [number for item in node.items() for number in _numbers(item)] if rows else []
    if not declared and grid != "square" and digits and all(map(_BITS.fullmatch, digits)):
        return Array(node, [])  # layers, such as [[11, 10], [01, 00]]
    as_table = node.is_list and all(item.is_list for item in node.items())
    if declared or (rows and not as_table and grid in SQUARE_GRIDS):
        return Array(node, rows, cells=_coordinates(node, rows, grid))
    array = Array(node, rows)
    if not rows or grid not in SQUARE_GRIDS:
        return array
    marks = {number for row in rows for number in row} - {0}
    drawn = [(y, x) for y, row in enumerate(rows) for x, number in enumerate(row) if number]
    if len(marks) == 1 and min(marks) > 0 and (not is_piece or _parts(drawn) == 1):
        array.drawn = [*drawn]
    if {len(row) for row in rows} in ({2}, {3}):
        joined = _parts(rows) == 1 if is_piece else _parts(rows) < len(rows)
        # On a flat grid, rows such as [[1, 1, 1], [1, 0, 1]] are a picture unless one axis is 0.
        on_axis = not array.drawn or not all(map(any, zip(*rows, strict=True)))
        possible = len(rows[0]) == 2 or grid == "cube" or (on_axis and flattened(rows))
        if joined and possible and len(set(rows)) == len(rows):
            array.cells = _coordinates(node, rows, grid)
        elif not array.drawn and marks - {1} and (is_piece or len(rows[0]) == 2 or joined):
            array.cells = _coordinates(node, rows, grid)  # so that the fault is named
    return array


def _same_shape(array: Array) -> bool:
    if not array.cells or not array.drawn or len(array.cells[0]) == 3:
        return False
    square = cell_grids()["square"]
    one, other = (orientations(square, frozenset(s), False) for s in (array.cells, array.drawn))
    return one.keys() == other.keys()


def pictures_of(arrays: Sequence[Array], reading: Interpretation) -> list[Node]:
    """A file's arrays as pictures. Those with two meanings all get the same one."""
    unclear = [each for each in arrays if each.cells and each.drawn and not _same_shape(each)]
    coordinates = any(each.cells and not each.drawn for each in arrays)
    if unclear:
        pictures = any(each.drawn and not each.cells for each in arrays)
        # A row of zeros is the usual origin of coordinates, but in a picture it is only padding.
        origin = next((each for each in unclear if not all(map(any, each.rows))), None)
        first = origin or unclear[0]
        settled = coordinates or pictures  # by the lists that have only one meaning
        meanings = ["a picture of 0 and 1", "the coordinates of cells"]
        if coordinates or (origin and not pictures):
            meanings.reverse()
        fix = (
            "For coordinates, put the list under the key 'cells'. "
            'For a picture, write it as text, such as "##/#.".'
        )
        subject = shortened(str([list(row) for row in first.rows]))
        doubt = Doubt(first.node, subject, meanings[0], meanings[1], fix, fallback=settled)
        coordinates = coordinates or (bool(origin) and not pictures)
        coordinates ^= reading.takes_other("coordinates", doubt)
    nodes = []
    for each in arrays:
        if each.cells and (not each.drawn or coordinates):
            axes = "layer, row, column" if len(each.cells[0]) == 3 else "row, column"
            reading.note(f"lists of numbers as the coordinates of cells, [{axes}]")
            nodes.append(picture_of(each.cells, each.node))
        elif each.drawn:
            reading.note("lists of numbers as rows of a picture, with 0 for a gap")
            nodes.append(picture_of(each.drawn, each.node))
        else:
            nodes.append(each.node)
    return nodes
