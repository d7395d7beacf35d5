"""A puzzle's placement table as the page holds it: all that it needs in order to lay pieces."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from tilefolio.catalog.format import LOOSE_GRIDS
from tilefolio.catalog.path import Point, format_path
from tilefolio.solver.grids.marks import MarkedShape
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.web.drafts import way_of
from tilefolio.web.figures import Box, Scene, box_of, colour_of, piece_solid, scene_of, spots_of
from tilefolio.web.marks import MarkPaint, TileMark
from tilefolio.web.sites import Sites, sites_of
from tilefolio.web.solids import Solid


class KitGlyph(Struct):
    """A piece in one orientation."""

    piece: int
    path: str
    spots: Sequence[Point]  # for its letter
    box: Box
    turn: int  # the glyph that a turn gives
    flip: int | None
    marks: Sequence[TileMark]


class KitMove(Struct):
    """One place where a piece may lie."""

    piece: int
    shape: Sites
    glyph: int
    at: Point
    covers: Sequence[int]  # two moves clash if they share one of these
    way: int  # as in a LaidPiece


class KitPiece(Struct):
    name: str
    letter: str
    fill: str
    copies: int
    glyph: int  # as the file gives it
    solid: Solid | None


class Kit(Struct):
    scene: Scene
    pieces: list[KitPiece]
    glyphs: list[KitGlyph]
    moves: list[KitMove]
    fixed: Sequence[int]  # the moves of the puzzle's fixed pieces
    loose: bool  # real pieces could leave the grid, and these moves don't


def kit_of(puzzle: Puzzle, known: Iterable[Fixed[Any]] = ()) -> Kit:
    """`known` are placements that the table may not list by itself."""
    listing, paint = table_of(puzzle).listing(known), MarkPaint.of(puzzle)
    glyphs = [
        KitGlyph(
            each.piece,
            format_path(each.outline),
            spots_of(puzzle, each.shape),
            box_of(each.outline),
            each.turn,
            each.flip,
            paint.on_shape(MarkedShape(each.shape, each.marks)),
        )
        for each in listing.orientations
    ]
    first = {glyph.piece: index for index, glyph in reversed(list(enumerate(glyphs)))}
    pieces = [
        KitPiece(p.name, p.letter, colour_of(puzzle, n), p.most, first[n], piece_solid(puzzle, n))
        for n, p in enumerate(puzzle.pieces)
    ]
    moves = [
        KitMove(
            row.laid.piece,
            sites_of(row.laid.shape),
            row.orientation,
            row.at,
            row.covers,
            way_of(puzzle, row.laid),
        )
        for row in listing.rows
    ]
    return Kit(
        scene_of(puzzle),
        pieces,
        glyphs,
        moves,
        listing.fixed,
        puzzle.definition["grid"] in LOOSE_GRIDS,
    )
