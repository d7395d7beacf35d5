"""Rewriting a whole file into the clean form, one notation after another."""

import re
from dataclasses import replace
from typing import Any

from tilefolio.common.yamlnode import Node, folded
from tilefolio.solver.grids.picture import is_size
from tilefolio.solver.grids.picturegrid import PictureGrid
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.puzzlefile.definition import DEFAULT_GRID, geometries, geometry_named
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.solver.puzzlefile.notations.arrays import (
    CELL_KEYS,
    Array,
    array_of,
    as_outline,
    number_rows,
    pictures_of,
    without_truths,
)
from tilefolio.solver.puzzlefile.notations.boards import (
    clean_board,
    clean_shape,
    has_listed_rows,
    has_optional_cells,
    text_of,
    with_slashes,
    without_optional_cells,
)
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import PieceDrawing, layers_in, marks_in
from tilefolio.solver.puzzlefile.notations.outlines import OUTLINES, outlined
from tilefolio.solver.puzzlefile.notations.pieces import PieceReader, mapping

Fields = dict[str, Node]
_LABELS = re.compile(r"[# \t]|\w\w[,;]|[,;]\w\w")  # what a lettered solution as a board lacks


def set_names() -> list[str]:
    return [
        name
        for geometry in geometries().values()
        for name in (*geometry.sets, *map(folded, geometry.marked_sets))
    ]


def open_cells(addresses: list[tuple[int, ...]], node: Node) -> Node:
    """The value of `open` that lets cells stay empty, given their addresses counted from 0."""
    cells = [[replace(node, value=str(n + 1)) for n in address] for address in addresses]
    return mapping(node, cells=replace(node, value=[replace(node, value=cell) for cell in cells]))


def _key(fields: Fields, *words: str) -> str | None:
    """The first key, as it was typed, that is one of the words."""
    return next((key for key in fields if folded(key) in words), None)


def _board_drawing(node: Node, grid: str) -> PieceDrawing:
    return PieceDrawing(layers_in(node) if grid == "cube" else [node], grid, Interpretation())


def _picture_grid(geometry: Geometry[Any]) -> PictureGrid | None:
    grid = geometry.grid if isinstance(geometry, CellGeometry) else None
    return grid if isinstance(grid, PictureGrid) else None


def _optional_cells(fields: Fields, grid: PictureGrid, reading: Interpretation) -> None:
    """Rewrite a board's + as a cell, and list it under `open`."""
    if (key := _key(fields, "board")) and has_optional_cells(node := fields[key], grid):
        fields[key], addresses = without_optional_cells(node, grid)
        fields["open"] = open_cells(addresses, node)
        reading.note("+ on the board as a cell that may stay empty")
    if (key := _key(fields, "boards")) and fields[key].is_mapping:
        for node in fields[key].entries().values():
            if has_optional_cells(node, grid):
                raise node.error(
                    "with 'boards', no cell can be marked + to stay empty. Write '#' for it, and "
                    "give the number of empty cells as 'open'."
                )


def _lettered_board(
    fields: Fields, key: str, reader: PieceReader, solution: PieceDrawing | None
) -> None:
    """Rewrite a board that is a lettered solution as its outline."""
    node, reading = fields[key], reader.reading
    text = text_of(node)
    marks = set() if number_rows(node) else marks_in(text)
    if has_listed_rows(node, not reader.geometry.flips):
        return
    if solution and solution.is_solution and len(marks) > 1:
        again = reader.drawing(node)
        if not again or [*again.characters.values()] != [*solution.characters.values()]:
            return
        drawing = solution
    elif len({mark.casefold() for mark in marks} - {"0"}) > 2 and not _LABELS.search(text):
        again = reader.drawing(node)
        if not again or not again.is_solution:
            return
        drawing = again
        reading.note("the board as the outline of a lettered solution")
    else:
        return
    fields[key] = drawing.picture(drawing.marks, node)


def _outlined_piece(entry: Fields, reading: Interpretation) -> None:
    """Give a piece by its `shape`, if its `corners` lie on the square grid."""
    key = None if _key(entry, "shape", *CELL_KEYS) else _key(entry, "corners")
    if key and (picture := outlined(entry[key])):
        del entry[key]
        entry["shape"] = picture
        reading.note(OUTLINES)


def _shapes(fields: Fields, grid: PictureGrid, reading: Interpretation) -> None:
    """Rewrite every board and piece that is typed as numbers, or with unclear signs."""
    places: list[tuple[Fields, str, Array]] = []

    def collect(owner: Fields, key: str, is_piece: bool) -> None:
        node, declared = owner[key], is_piece and folded(key) in CELL_KEYS
        inner = node.entries() if node.is_mapping else {}
        if len(inner) == 1 and (cells := _key(inner, *CELL_KEYS)):
            node, declared = inner[cells], True
        if is_piece and declared:
            if folded(key) != "shape" and _key(owner, "shape"):
                raise node.error(f"a piece has either 'shape' or '{key}'. Remove one of them.")
            del owner[key]
            key = "shape"
        if grid.name == "square" and not declared:
            node = as_outline(node, reading)
        if not (declared or is_size(node) or number_rows(node)):
            node = (clean_shape if is_piece else clean_board)(node, grid, reading)
        array = array_of(without_truths(node, reading), grid.name, is_piece, declared)
        places.append((owner, key, array))

    def opened(node: Node) -> Node:
        """A copy whose keys may be changed, since an alias shares the original."""
        return replace(node, value=dict(node.value)) if isinstance(node.value, dict) else node

    if grid.piece_key != "shape":
        if board := _key(fields, "board"):
            fields[board] = clean_board(fields[board], grid, reading)
        return
    if board := _key(fields, "board"):
        collect(fields, board, is_piece=False)
    if (key := _key(fields, "boards")) and fields[key].is_mapping:
        boards = fields[key].entries()
        fields[key] = replace(fields[key], value=boards)
        for name in list(boards):
            collect(boards, name, is_piece=False)
    if (key := _key(fields, "pieces")) and fields[key].value:
        fields[key] = replace(fields[key], value=[opened(item) for item in fields[key].items()])
        for entry in (item.value for item in fields[key].items()):
            if isinstance(entry, dict) and grid.name == "square":
                _outlined_piece(entry, reading)
            if isinstance(entry, dict) and (own := _key(entry, *CELL_KEYS) or _key(entry, "shape")):
                collect(entry, own, is_piece=True)
    pictures = pictures_of([array for _, _, array in places], reading)
    for (owner, key, _), picture in zip(places, pictures, strict=True):
        owner[key] = picture


def clean_form(root: Node, reading: Interpretation) -> Node:
    """The file in the clean form. What is in no notation is left for the loader to refuse."""
    if not root.is_mapping:
        return root
    fields = root.entries()
    grid, board = _key(fields, "grid"), _key(fields, "board", "boards")
    geometry = geometry_named(fields[grid]) if grid else geometries()[DEFAULT_GRID]
    reader = PieceReader(geometry, set_names(), reading)
    pieces = _key(fields, "pieces")
    if solved := _key(fields, "solution"):
        if pieces:
            raise fields[solved].error("give the pieces once: as 'pieces', or as a 'solution'.")
        fields[pieces := "pieces"] = fields.pop(solved)
    if pieces and _picture_grid(geometry):
        fields[pieces] = with_slashes(fields[pieces], reading)
    source = fields.get(pieces or board or "")
    drawing = reader.drawing(source) if source and (pieces or not _key(fields, "open")) else None
    if source and drawing and (pieces or drawing.is_solution):
        fields[pieces or "pieces"] = replace(source, value=reader.from_drawing(drawing))
        if drawing.is_solution and not (pieces and board):
            reading.note("the board as that solution's outline")
            fields[board or "board"] = drawing.picture(drawing.marks, source)
    elif source and pieces and source.value:
        fields[pieces] = replace(source, value=reader.entries(source))
    if board and not _key(fields, "open"):
        _lettered_board(fields, board, reader, drawing)
    if picture_grid := _picture_grid(geometry):
        _shapes(fields, picture_grid, reading)
        if not _key(fields, "open"):
            _optional_cells(fields, picture_grid, reading)
    return replace(root, value=fields)


def gaps_in_board(root: Node, puzzle: Puzzle) -> int:
    """How many places in the picture of a board of squares or cubes are not its cells."""
    fields, grid = root.entries(), puzzle.definition["grid"]
    key = _key(fields, "board")
    if (
        not key
        or grid not in ("square", "cube")
        or (isinstance(puzzle, CellPuzzle) and puzzle.labels)
        or not re.search("[^\\dx×* ]|/", text_of(fields[key]))
    ):
        return 0
    drawn = _board_drawing(fields[key], grid)
    sides: list[int] = [max(axis) - min(axis) for axis in zip(*drawn.characters, strict=True)]
    return (sides[0] + 1) * (sides[1] + 1) * (sides[2] // drawn.step + 1) - len(puzzle.board)
