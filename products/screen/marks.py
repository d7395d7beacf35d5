"""Marks as the page draws them: the printed pages' drawing, as path data."""

import base64
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tilefolio.catalog.marks import JPEG_URL, DrawnMark, MarkKind
from tilefolio.catalog.path import Point, format_path
from tilefolio.generator.drawing.geometry import compose
from tilefolio.generator.drawing.items import Group, Image, Stamp
from tilefolio.generator.drawing.marks import Badge, MarkArt, clear_spot
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.grids.marks import Mark, MarkedShape, Marks
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.cells.mark_records import mark_kinds, mark_records

_PIXELS = 128  # of a mark's picture, which is sent with every tile


class TileMark(Struct, omit_defaults=True):
    """A filled path, or a picture that fills the unit square before its `matrix`."""

    path: str = ""
    fill: str = ""
    outlined: bool = False
    picture: str = ""
    matrix: Sequence[float] = ()


class MarkPaint:
    """Draws the marks of one puzzle."""

    def __init__(
        self, kinds: Sequence[MarkKind], solid: bool = False, puzzle: CellPuzzle | None = None
    ) -> None:
        self.art, self._puzzle = MarkArt(kinds, pixels=_PIXELS, solid=solid), puzzle
        self._solid = solid

    @classmethod
    def of(cls, puzzle: Puzzle, printed: Sequence[MarkKind] = ()) -> "MarkPaint":
        """A mark's look depends on which others there are. To match the printed pages of a choice
        of pieces, pass their catalog's marks, which are those of the whole set.
        """
        if not isinstance(puzzle, CellPuzzle):
            return cls(())
        known = {kind.name for kind in printed}
        others = (kind for kind in mark_kinds(puzzle) if kind.name not in known)
        return cls([*printed, *others], puzzle.grid.solid, puzzle)

    def ground(self, marks: Iterable[DrawnMark | Mark], fill: str) -> str:
        """The colour of a piece that has these marks."""
        return self.art.ground((mark.name for mark in marks), fill)

    def drawn(
        self, marks: Sequence[DrawnMark], on_board: bool = False, outline: str = ""
    ) -> list[TileMark]:
        drawn = []
        for item in (
            self.art.on_board(marks, 0) if on_board else self.art.items(marks, 0, outline=outline)
        ):
            if isinstance(item, Stamp):
                drawn.append(TileMark(item.path, item.style.fill or "", bool(item.style.stroke)))
            elif isinstance(item, Group) and isinstance(image := item.items[0], Image):
                box = image.rect
                matrix = compose(item.matrix, (box.width, 0, 0, box.height, box.left, box.top))
                url = JPEG_URL + base64.b64encode(image.data).decode()
                drawn.append(TileMark(picture=url, matrix=matrix))
        return drawn

    def on_shape(self, shape: MarkedShape, on_board: bool = False) -> list[TileMark]:
        """For a shape of the puzzle that this was made `of`, where the board would have it."""
        if not (self._puzzle and shape.marks):
            return []
        layers = Layers(self._puzzle.grid, self._puzzle.tray)
        return self.drawn(
            mark_records(layers, shape), on_board, format_path(layers.outline(shape.shape))
        )

    def clear_spots(self, shape: MarkedShape, spots: Sequence[Point]) -> list[Point]:
        """The spots for a letter, moved off the symbols of the shape's cells."""
        own = self._puzzle
        marks = mark_records(Layers(own.grid, own.tray), shape) if own and shape.marks else ()
        return [clear_spot(marks, spot) for spot in spots]

    def badges(self, marks: Marks | None = None) -> dict[Cell, Badge]:
        """How a perspective view shows a solid's marked cells: by default, those of the board."""
        if not self._solid:
            return {}
        shown = self._puzzle.marks if self._puzzle and marks is None else marks or ()
        return {mark.cell: self.art.badges[mark.name] for mark in sorted(shown)}

    def on_board(self) -> list[TileMark]:
        own = self._puzzle
        return self.on_shape(MarkedShape(own.tray, own.marks), True) if own else []
