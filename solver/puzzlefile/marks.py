"""Reading and writing the keys `marks` and `edges`, of a piece or of a board."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilefolio.common.limits import MARKS
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids.grid import Cell, Grid, Shape, minus
from tilefolio.solver.grids.marks import (
    EDGE_GRIDS,
    NO_MARKS,
    Mark,
    MarkedShape,
    Marking,
    Marks,
    moved_marks,
    outer_sides,
)
from tilefolio.solver.grids.picture import GAPS, Picture, Spot, corner, rows_of
from tilefolio.solver.grids.solid import layers_of

MARK_KEYS = ("marks", "edges")
_BLANK = frozenset(GAPS + "#")
_NAME = re.compile(r"[^\s,;/]{1,20}")


def mark_name(node: Node, word: str | None = None) -> str:
    """The node's word, or this one of its words, if it can name a mark."""
    what = "the name of a mark, which is one word of at most 20 characters"
    word = node.word(what) if word is None else word
    if not (_NAME.fullmatch(word) and word.isprintable()) or word in _BLANK:
        raise replace(node, value=word).expected(what)
    return word


def words_of(node: Node) -> list[str]:
    """The words of a text or of a list."""
    texts = (item.word("marks with spaces between them") for item in node.items())
    return [word for text in texts for word in re.findall(r"[^\s,;]+", text)]


def _characters(grid: Grid, node: Node) -> dict[Spot, str]:
    layers = layers_of(node) if grid.solid else [rows_of(node)]
    places = [(z, y)[not grid.solid :] for z, rows in enumerate(layers) for y in range(len(rows))]
    picture = Picture(node, [row for rows in layers for row in rows], sized=True)
    return {(*places[row], x): character for (row, x), character in picture.characters.items()}


def _aligned(typed: Mapping[Spot, str], spots: Mapping[Spot, Cell]) -> dict[Cell, str] | None:
    """Each cell's character, if the picture has one for every cell, and only gaps elsewhere."""
    filled = [spot for spot, character in typed.items() if character not in GAPS]
    # The picture may have a margin of gaps, and a space between its columns.
    for drawn, step in itertools.product(filter(None, [[*typed], filled]), (1, 2)):
        origin = corner(drawn)
        moved = {minus(spot, origin): character for spot, character in typed.items()}
        own = {(*at[:-1], at[-1] // step): moved[at] for at in moved if not at[-1] % step}
        stray = any(own[spot] not in GAPS for spot in own.keys() - spots.keys())
        if len(own) == len(typed) and own.keys() >= spots.keys() and not stray:
            return {cell: own[spot] for spot, cell in spots.items()}
    # Or each row may give just its cells.
    rows = [[*map(len, _rows(each))] for each in (typed, spots)]
    if rows[0] != rows[1]:
        return None
    return {spots[spot]: typed[at] for spot, at in zip(sorted(spots), sorted(typed), strict=True)}


def _rows(spots: Mapping[Spot, Any]) -> list[list[Spot]]:
    return [list(row) for _, row in itertools.groupby(sorted(spots), lambda spot: spot[:-1])]


def _pictured(grid: Grid, node: Node, shape: Shape, owner: str) -> dict[Cell, str]:
    named = _aligned(_characters(grid, node), grid.spots(shape))
    if named is None:
        drawn = shortened("/".join(grid.picture(shape)))
        raise node.error(
            f"the 'marks' of {owner} don't fit its shape, {drawn}. Write one character for each "
            "cell, with '.' for a gap or an unmarked cell."
        )
    return {cell: mark_name(node, name) for cell, name in named.items() if name not in _BLANK}


def _outlined(grid: Grid, node: Node, shape: Shape, owner: str) -> dict[Cell, str]:
    if not node.is_mapping:
        raise node.error(
            f"on the {grid.name} grid, the 'marks' of {owner} give the corners of each mark's "
            'area, as in {B: "0,0 1,0 0,1"}.'
        )
    named: dict[Cell, str] = {}
    for name, outline in node.entries().items():
        if len(mark_name(outline, name)) > 1:
            raise outline.error(f"the mark of a cell is one character, unlike '{name}'.")
        if not (cells := grid.read_board(outline)) <= shape.difference(named):
            raise outline.error(f"the mark '{name}' lies off {owner}, or on another mark.")
        named |= dict.fromkeys(cells, name)
    return named


def require_edges(grid: Grid, node: Node) -> None:
    if grid.name not in EDGE_GRIDS:
        raise node.error(
            f"edges can have marks only on squares, hexagons and triangles, not on the "
            f"{grid.name} grid. Mark the cells, with 'marks'."
        )


def _edges(grid: Grid, node: Node, shape: Shape, owner: str) -> Marks:
    require_edges(grid, node)
    sides, words = outer_sides(grid, shape), words_of(node)
    if len(words) == 1 and len(words[0]) == len(sides):
        words = list(words[0])
    if len(words) != len(sides):
        cut = " A # starts a comment." * bool(node.comment)
        raise node.error(
            f"{owner} has {len(sides)} edges, but 'edges' gives {len(words)}. Give one mark for "
            "each side of a cell, clockwise from the leftmost of the highest corners, with '.' "
            f"for none.{cut}"
        )
    pairs = zip(sides, words, strict=True)
    return frozenset(Mark(*side, mark_name(node, w)) for side, w in pairs if w not in _BLANK)


def read_marks(grid: Grid, fields: Mapping[str, Node], shape: Shape, owner: str) -> Marks:
    """The marks that the keys put on a shape. `owner` is what messages call it."""
    marks = _edges(grid, fields["edges"], shape, owner) if "edges" in fields else NO_MARKS
    if "marks" in fields:
        read = _outlined if grid.typed_in_place else _pictured
        named = read(grid, fields["marks"], shape, owner)
        marks |= {Mark(cell, cell, name) for cell, name in named.items()}
    for node in (fields[key] for key in MARK_KEYS if key in fields):
        MARKS.check(len({mark.name for mark in marks}), node.file, node.line)
    return marks


def write_marks(grid: Grid, face: MarkedShape) -> dict[str, Any]:
    """The keys that `read_marks` reads back."""
    keys: dict[str, Any] = {}
    if cells := {mark.cell: mark.name for mark in face.marks if not mark.on_edge}:
        keys["marks"] = _cell_marks(grid, face.shape, cells)
    if sides := {mark[:2]: mark.name for mark in face.marks if mark.on_edge}:
        keys["edges"] = " ".join(sides.get(side, ".") for side in outer_sides(grid, face.shape))
    return keys


def _cell_marks(grid: Grid, shape: Shape, named: Mapping[Cell, str]) -> Any:
    if grid.typed_in_place:
        return {
            name: grid.write_board(frozenset(cell for cell in named if named[cell] == name))
            for name in sorted(set(named.values()))
        }
    spots = {(0, *at)[-3:]: named.get(cell, "#") for at, cell in grid.spots(shape).items()}
    layers, rows, columns = (range(max(axis) + 1) for axis in zip(*spots, strict=True))
    pictures = [
        "/".join("".join(spots.get((z, y, x), ".") for x in columns) for y in rows) for z in layers
    ]
    return pictures if pictures[1:] else pictures[0]


def read_marking(grid: Grid, fields: Mapping[str, Node], shape: Shape, owner: str) -> Marking:
    """A piece's marks. Its `back` is typed as it looks once turned over from left to right."""
    front = read_marks(grid, fields, shape, owner)
    if (node := fields.get("back")) is None:
        return Marking(front)
    if not (grid.flips and grid.mirror):
        raise node.error("in space a piece has no back. Its marks go right through its cells.")
    if not node.is_mapping:
        raise node.expected("the back's marks, such as {marks: WB/.W} or {edges: a b a a}")
    turned = frozenset(map(grid.mirror, shape))
    back = read_marks(grid, node.fields(MARK_KEYS), turned, f"the back of {owner}")
    return Marking(front, moved_marks(back, grid.mirror))


def write_marking(grid: Grid, shape: Shape, marking: Marking) -> dict[str, Any]:
    keys = write_marks(grid, MarkedShape(shape, marking.front))
    if marking.back is not None and grid.mirror:
        keys["back"] = write_marks(grid, MarkedShape(shape, marking.back).moved(grid.mirror))
    return keys
