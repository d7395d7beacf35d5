"""A draft's marks as they are drawn, and the call that the Mark tool paints by."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct

from tilefolio.catalog.marks import MarkKind, mark_colours
from tilefolio.catalog.path import format_path, polyline
from tilefolio.common.errors import InputError
from tilefolio.products.screen.figures import DrawnFigure, piece_figure
from tilefolio.products.screen.marks import MarkPaint, TileMark
from tilefolio.products.screen.sites import board_of, geometry_called, grid_of
from tilefolio.solver.grids.grid import Cell, Grid
from tilefolio.solver.grids.marks import (
    EDGE_GRIDS,
    Mark,
    MarkedShape,
    Marks,
    outer_sides,
    side_between,
)
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.cells.mark_records import kinds_of, mark_records
from tilefolio.web.draftmarks import mark_key, marks_on
from tilefolio.web.drafts import DraftBoard, DraftPiece, PuzzleDraft
from tilefolio.web.drafttext import piece_marking, piece_shape, rules_of
from tilefolio.web.jobs import CallJob
from tilefolio.web.papers import Site

_FIRST_MARKS = "RGBY"  # these get the colours with those initials


class MarkRequest(Struct):
    draft: PuzzleDraft
    of: Literal["boards", "pieces"]
    index: int
    back: bool = False


class MarkedLayer(Struct):
    layer: int
    marks: list[TileMark]


class MarkSheet(Struct):
    """The marks of a board or a piece, where the paper has it."""

    layers: list[MarkedLayer]
    sides: list[Site]  # each as the triangle between it and its cell's centre
    colours: dict[str, str]  # of the marks in use, and of some to start with


class DraftPaint:
    """Draws the marks of a draft, which need not be a puzzle yet."""

    def __init__(self, draft: PuzzleDraft) -> None:
        self._geometry, self._draft = geometry_called(draft.grid), draft
        self._grid = grid_of(self._geometry)
        every = {mark for own in draft.pieces for mark in piece_marking(self._geometry, own).every}
        for board in draft.boards:
            every.update(self.board(board).marks if board.marks or draft.border else ())
        self.kinds = kinds_of(every, rules_of(draft))
        self._paint = MarkPaint(self.kinds, bool(self._grid and self._grid.solid))

    def board(self, board: DraftBoard) -> MarkedShape:
        shape, grid = board_of(self._geometry, board.shape), self._grid
        named = board.marks
        if self._draft.border and shape and grid and grid.name in EDGE_GRIDS:
            keys = (mark_key(*side) for side in outer_sides(grid, shape))
            named = dict.fromkeys(keys, self._draft.border) | named
        return MarkedShape(shape, marks_on(self._geometry, shape, named))

    def piece(self, piece: DraftPiece, back: bool = False) -> MarkedShape:
        front, behind = piece_marking(self._geometry, piece)
        marks = behind if back and behind is not None else front
        return MarkedShape(piece_shape(self._geometry, piece), marks)

    def drawn(self, face: MarkedShape, on_board: bool = False) -> list[TileMark]:
        if not (self._grid and face.marks):
            return []
        layers = Layers(self._grid, face.shape)
        outline = format_path(layers.outline(face.shape))
        return self._paint.drawn(mark_records(layers, face), on_board, outline)

    def ground(self, piece: DraftPiece, fill: str) -> str:
        return self._paint.ground(piece_marking(self._geometry, piece).every, fill)

    def figure(self, piece: DraftPiece, fill: str) -> DrawnFigure:
        face = self.piece(piece)
        ground, badges = self.ground(piece, fill), self._paint.badges(face.marks)
        figure = piece_figure(self._grid, face.shape, ground, bool(face.marks), badges)
        figure.tiles[0].marks = self.drawn(face)
        return figure


def _side(grid: Grid, cell: Cell, beyond: Cell) -> Site:
    corners = [*map(grid.point, side_between(grid, cell, beyond)), grid.centre(cell)]
    x, y = (sum(axis) / 3 for axis in zip(*corners, strict=True))
    return Site(mark_key(cell, beyond), (x, y), format_path([polyline(corners)]))


def _colours(kinds: Sequence[MarkKind]) -> dict[str, str]:
    colours = mark_colours(kinds)
    if not colours.keys() <= set(_FIRST_MARKS):
        return colours
    return mark_colours(list(map(MarkKind, _FIRST_MARKS))) | colours


def _within(marks: Iterable[Mark], cells: Any) -> Marks:
    return frozenset(mark for mark in marks if mark.cell in cells)


def marks(job: CallJob, request: MarkRequest) -> MarkSheet:
    draft, on_board = request.draft, request.of == "boards"
    grid, paint = grid_of(geometry_called(draft.grid)), DraftPaint(draft)
    if not (grid and 0 <= request.index < len(getattr(draft, request.of))):
        raise InputError("there are no such cells to mark.")
    if on_board:
        face = paint.board(draft.boards[request.index])
    else:
        face = paint.piece(draft.pieces[request.index], request.back)
    layers = []
    for layer, own in groupby(sorted(face.shape), grid.layer):
        part = MarkedShape(cells := frozenset(own), _within(face.marks, cells))
        layers.append(MarkedLayer(layer, paint.drawn(part, on_board)))
    sides = outer_sides(grid, face.shape) if face.shape and grid.name in EDGE_GRIDS else ()
    return MarkSheet(layers, [_side(grid, *side) for side in sides], _colours(paint.kinds))
