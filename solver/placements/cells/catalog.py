"""Turns a table and its solutions into a catalog."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
from msgspec import structs

from tilefolio.catalog import model
from tilefolio.catalog.path import Point, bounds, corners_of, format_path, rounded, transformed
from tilefolio.solver.grids.grid import Cell, Grid
from tilefolio.solver.grids.marks import UNMARKED, MarkedShape, Marking, faces
from tilefolio.solver.grids.shapes import pattern
from tilefolio.solver.placements.cells.arrays import TableArrays
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.cells.mark_records import mark_kinds, mark_records
from tilefolio.solver.placements.cells.marks import turned_over
from tilefolio.solver.placements.cells.numbering import key_of
from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.placements.records import piece_records, puzzle_info

# Members of a family that share a board also share its layers, and so a solid's glyphs.
_layers_of = lru_cache(4)(Layers)


def catalog_of(
    table: TableArrays,
    solutions: Rows,
    counts: model.Counts,
    complete: bool,
    all_views: bool = False,
    drawn: bool = True,
) -> model.Catalog:
    """`solutions` list the table's placements. The catalog keeps those that any view uses.

    Unless it is `drawn`, its board has only its cells' coordinates, and its glyphs their pieces.
    """
    layers = _layers_of(table.puzzle.grid, table.puzzle.tray)
    used = np.zeros(len(table.rows) + 1, bool)
    for column in (*solutions.T, list(table.fixed)):
        used[column] = True
    used[-1] = False
    # In a complete list, every mirror image that can be made is a view of a listed solution.
    views = table.views + (() if complete else table.partial_views)
    kept = np.flatnonzero(np.any([used[view.placements] for view in views], axis=0))
    number = np.full(len(used), -1, np.int32)
    number[kept] = np.arange(len(kept))
    width = int((solutions >= 0).any(axis=0).sum())

    if drawn:
        board, (glyphs, anchors) = _board(table, layers), _glyphs(table, layers)
        glyphs, centres = list(_with_places(glyphs, table)), list(map(layers.centre, table.cells))
    else:
        bare = tuple(model.Cell("", (0, 0), coordinates=cell) for cell in table.cells)
        board = model.Board("", cells=bare, grid=table.puzzle.grid.name, pitch=layers.pitch)
        glyphs = [model.Glyph(table.puzzle.pieces[n].name, "") for n in table.glyph_piece.tolist()]
        anchors, centres = [(0, 0)] * len(glyphs), [(0, 0)] * len(bare)
    placements = []
    for glyph, cells in zip(table.glyph[kept].tolist(), table.rows[kept].tolist(), strict=True):
        (x, y), (u, v) = centres[cells[0]], anchors[glyph]
        covered = tuple(cell for cell in cells if cell >= 0)
        placements.append(model.Placement(glyph, _point(x - u, y - v), covered))
    symmetries, partial_symmetries = (
        tuple(
            model.Symmetry.of(view.matrix, number[view.placements[kept]].tolist()) for view in own
        )
        for own in (table.views, table.partial_views)
    )
    return model.Catalog(
        puzzle=puzzle_info(table.puzzle),
        board=board,
        pieces=piece_records(table.puzzle),
        glyphs=tuple(glyphs),
        placements=tuple(placements),
        solutions=model.Solutions(number[solutions[:, :width]]),
        counts=counts,
        complete=complete,
        all_views=all_views,
        symmetries=symmetries,
        partial_symmetries=partial_symmetries,
        key=_key(table),
        fixed=tuple(number[list(table.fixed)].tolist()),
        marks=mark_kinds(table.puzzle),
    )


def _with_places(glyphs: list[model.Glyph], table: TableArrays) -> tuple[model.Glyph, ...]:
    """Each piece's glyph with the first cells of its rows, so that pages need no table."""
    firsts: list[set[int]] = [set() for _ in glyphs]
    for glyph, first in zip(table.glyph.tolist(), table.rows[:, :1].ravel().tolist(), strict=True):
        firsts[glyph].add(first)
    return tuple(
        structs.replace(glyph, places=tuple(sorted(own))) if glyph.piece else glyph
        for glyph, own in zip(glyphs, firsts, strict=True)
    )


def _point(x: float, y: float) -> Point:
    return rounded(x), rounded(y)


def _glyph(
    layers: Layers, face: MarkedShape, piece: str | None, mirrored: bool
) -> tuple[model.Glyph, Point]:
    """The shape with the top left of its box at the origin, and its anchor before rounding."""
    grid, shape, outline = layers.grid, face.shape, layers.outline(face.shape)
    left, top, _, _ = bounds(outline)
    shift = (1, 0, 0, 1, -left, -top)
    (x, y), (u, v) = layers.label_spot(shape), layers.centre(min(shape))
    path = format_path(transformed(outline, shift))
    kind, offsets = pattern(grid, shape)
    listed_by_corners = not (grid.solid or grid.plain_cell or grid.text_position(min(shape)))
    glyph = model.Glyph(
        piece=piece,
        path=path,
        label=_point(x - left, y - top),
        lines="" if grid.solid else format_path(transformed(grid.inner_lines(shape), shift)),
        mirrored=mirrored,
        cells=offsets,
        kind=kind,
        anchor=_point(u - left, v - top),
        corners=corners_of(path) if listed_by_corners else (),
        marks=mark_records(layers, face, min(shape), (left, top)),
    )
    return glyph, (u - left, v - top)


_solid_glyph = lru_cache(4096)(_glyph)


@lru_cache(4096)
def _flat_glyph(
    grid: Grid, face: MarkedShape, piece: str | None, mirrored: bool
) -> tuple[model.Glyph, Point]:
    """It is the same on any board, so the members of a family share it."""
    return _glyph(Layers(grid, face.shape), face, piece, mirrored)


def _glyphs(table: TableArrays, layers: Layers) -> tuple[list[model.Glyph], list[Point]]:
    grid, pieces, drawn = table.puzzle.grid, table.puzzle.pieces, []
    shapes, number = list(table.glyphs.items()), {key: n for n, key in enumerate(table.glyphs)}
    draw = partial(_solid_glyph, layers) if grid.solid else partial(_flat_glyph, grid)
    for index, piece in enumerate(pieces):
        own = [shapes[glyph] for glyph in np.flatnonzero(table.glyph_piece == index)]
        first = own[0][1]
        turns = faces(grid, first.shape, False, True, Marking(first.marks))
        two_sided = piece.marking != UNMARKED and piece.flip and grid.flips
        for key, face in own:
            glyph, anchor = draw(face, piece.name, key not in turns)
            if two_sided:
                glyph = structs.replace(glyph, back=number[turned_over(table.puzzle, index, face)])
            drawn.append((glyph, anchor))
    if grid.plain_cell:
        drawn.append(draw(MarkedShape(grid.plain_cell), None, False))
    return [glyph for glyph, _ in drawn], [anchor for _, anchor in drawn]


def _board(table: TableArrays, layers: Layers) -> model.Board:
    puzzle, grid, cells = table.puzzle, table.puzzle.grid, []
    choices = np.bincount(table.rows[table.rows >= 0], minlength=len(table.cells))
    # The placements that cover each cell, one cell after another.
    covering = np.argsort(table.rows.ravel().view(np.uint32), kind="stable") // table.rows.shape[1]
    groups = np.split(covering, np.cumsum(choices))
    number = {cell: index for index, cell in enumerate(table.cells)}
    discs = set(map(grid.kind, grid.plain_cell or ()))

    def record(cell: Cell, **more: Any) -> model.Cell:
        return model.Cell(
            path=format_path(layers.outline([cell])),
            centre=_point(*layers.centre(cell)),
            text=layers.text_position(cell),
            coordinates=cell,
            kind=grid.kind(cell),
            label=puzzle.labels.get(cell, ""),
            **more,
        )

    for cell, index in number.items():
        others = table.rows[groups[index]]
        shared = np.bincount(others[(others >= 0) & (others != index)])
        tied = np.flatnonzero(shared == choices[index])
        around = grid.neighbours(cell) if grid.kind(cell) in discs else ()
        cells.append(
            record(
                cell,
                choices=int(choices[index]) if table.complete else 0,
                tied_to=int(tied[0]) if len(tied) and table.complete else None,
                points=tuple(map(number.__getitem__, around)),
            )
        )
    spare = puzzle.spare
    return model.Board(
        path=format_path(layers.drawn(grid.footprint, table.cells)),
        lines=format_path(layers.drawn(grid.inner_lines, puzzle.tray)),
        cells=tuple(cells),
        grid=grid.name,
        open=tuple(map(record, puzzle.open_cells)),
        frame=format_path(layers.drawn(grid.footprint, puzzle.tray)) if puzzle.open_cells else "",
        spare=model.Spare(tuple(table.spare.tolist()), spare.fewest, spare.most) if spare else None,
        pitch=rounded(layers.pitch),
        marks=mark_records(layers, MarkedShape(puzzle.tray, puzzle.marks)),
        loose=puzzle.has_loose_grid,
    )


def _key(table: TableArrays) -> model.KeyPiece | None:
    if (key := key_of(table)) is None:
        return None
    rows = (tuple(int(view.glyphs[glyph]) for view in table.views) for glyph in key.allowed)
    return model.KeyPiece(table.puzzle.pieces[key.piece].name, tuple(rows))
