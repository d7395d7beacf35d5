"""A puzzle's placement table as the page holds it: all that it needs in order to lay pieces."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tilefolio.catalog.path import Contour, Point, format_path
from tilefolio.generator.drawing.marks import Badge
from tilefolio.products.screen.figures import (
    Box,
    Scene,
    box_of,
    colour_of,
    piece_solid,
    polygon_contours,
    scene_of,
    spots_of,
)
from tilefolio.products.screen.marks import MarkPaint, TileMark
from tilefolio.products.screen.sites import Sites, key_of, sites_of
from tilefolio.products.screen.solids import Solid
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.grids.marks import MarkedShape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of


def way_of(puzzle: Puzzle, laid: Fixed[Any]) -> int:
    """The placement's number among those of its piece that differ from it only in their marks."""
    if not puzzle.pieces[laid.piece].marking.every:
        return 0
    return table_of(puzzle).ways(Fixed(laid.piece, laid.shape, None)).index(laid)


class LaidPiece(Struct):
    piece: int
    shape: Sites
    way: int = 0  # which of the ways that a marked piece can lie on those cells

    @classmethod
    def of(cls, puzzle: Puzzle, laid: Fixed[Any]) -> "LaidPiece":
        return cls(
            laid.piece, sites_of(table_of(puzzle).standard(laid.shape)), way_of(puzzle, laid)
        )


class KitGlyph(Struct):
    """A piece in one orientation."""

    piece: int
    path: str
    spots: Sequence[Point]  # for its letter
    box: Box
    turn: int  # the glyph that a turn gives
    flip: int | None
    marks: Sequence[TileMark]
    corners: Sequence[Point]  # of a piece that has no cells
    badges: Sequence[str]  # of a marked solid: the colour of each cell in sorted order, or ""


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
    badges: dict[str, str]  # of a solid: the colour of each marked cell of the board
    loose: bool  # real pieces could leave the grid, and these moves don't
    border: Sequence[Sequence[Point]]  # on no grid, the board's outlines, to which pieces snap
    complete: bool  # no solution has a placement that is not among the moves


def kit_of(
    puzzle: Puzzle,
    known: Iterable[Fixed[Any]] = (),
    colours: Sequence[str] = (),
    paint: MarkPaint | None = None,
    sparse: bool = False,
) -> Kit:
    """`known` are placements that the table may not list by itself. `colours` are by piece.

    With `sparse`, the moves are those of the table's `sparse_listing`.
    """
    table, paint = table_of(puzzle), paint or MarkPaint.of(puzzle)
    listing = table.sparse_listing(known) if sparse else table.listing(known)
    free, colours = table.open_ended, colours or [""] * len(puzzle.pieces)
    fills = [colour_of(puzzle, n, colour, paint) for n, colour in enumerate(colours)]
    glyphs = [
        KitGlyph(
            each.piece,
            format_path(each.outline),
            paint.clear_spots(MarkedShape(each.shape, each.marks), spots_of(puzzle, each.shape)),
            box_of(each.outline),
            each.turn,
            each.flip,
            paint.on_shape(MarkedShape(each.shape, each.marks)),
            () if isinstance(puzzle, CellPuzzle) else _corners(each.outline[0]),
            _cell_colours(each.shape, paint.badges(each.marks)),
        )
        for each in listing.orientations
    ]
    first = {glyph.piece: index for index, glyph in reversed(list(enumerate(glyphs)))}
    pieces = [
        KitPiece(p.name, p.letter, fill, p.most, first[n], piece_solid(puzzle, n, fill, paint))
        for n, (p, fill) in enumerate(zip(puzzle.pieces, fills, strict=True))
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
        scene_of(puzzle, paint=paint),
        pieces,
        glyphs,
        moves,
        listing.fixed,
        {key_of(cell): badge.fill for cell, badge in paint.badges().items()},
        puzzle.has_loose_grid,
        list(map(_corners, polygon_contours(puzzle.board))) if free else (),
        not free,
    )


def _cell_colours(cells: Iterable[Cell], badges: Mapping[Cell, Badge]) -> list[str]:
    return [badges[cell].fill if cell in badges else "" for cell in sorted(cells)] if badges else []


def _corners(contour: Contour) -> list[Point]:
    return [(round(edge.start[0], 8), round(edge.start[1], 8)) for edge in contour.edges]
