"""The catalog of a puzzle on no grid, in the order that docs/reference/numbering.md gives."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tilefolio.catalog import model
from tilefolio.catalog.path import Contour, Point, format_path, polyline
from tilefolio.solver.grids.free.regions import (
    EAST,
    Loop,
    Region,
    RigidMotion,
    Spot,
    faces,
    minus,
    reading,
)
from tilefolio.solver.grids.free.surds import ONE, ZERO
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed, PieceType
from tilefolio.solver.placements.cases import Permutation
from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.placements.images import every_image, least_images, ordered
from tilefolio.solver.placements.records import piece_records, puzzle_info

_QUARTERS = EAST, (ZERO, -ONE), (-ONE, ZERO), (ZERO, ONE)


class FreeView(NamedTuple):
    motion: RigidMotion
    placements: Permutation


def on_page(spot: Spot) -> Point:
    """The point with y down, to twelve decimals."""
    x, y = round(float(spot[0]), 12), round(-float(spot[1]), 12)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y


def contours(region: Region) -> tuple[Contour, ...]:
    return tuple(polyline(map(on_page, loop)) for loop in region)


def top_left(loop: Loop) -> Spot:
    return min(x for x, _ in loop), loop[0][1]


def at_origin(shape: Region) -> Region:
    corner = top_left(shape[0])
    return (tuple(minus(spot, corner) for spot in shape[0]),)


@functools.lru_cache(1024)
def _upright(shape: Region, flip: bool) -> list[Region]:
    motions = (RigidMotion(back, unit) for back in (False, True)[: 1 + flip] for unit in _QUARTERS)
    return list(dict.fromkeys(at_origin(motion.region(shape)) for motion in motions))


def orientations(
    pieces: Sequence[PieceType[Region]], shown: Iterable[Fixed[Region]]
) -> list[Fixed[Region]]:
    """For each piece, its quarter turns and flips as the file gives it, then the others `shown`.

    All lie at the origin.
    """
    others = sorted(set(shown), key=lambda each: list(map(reading, each.shape[0])))
    found: list[Fixed[Region]] = []
    for index, piece in enumerate(pieces):
        found += (Fixed(index, shape) for shape in _upright(piece.shape, piece.flip))
        found += (each for each in others if each.piece == index)
    return list(dict.fromkeys(found))


def catalog_of(
    puzzle: FreePuzzle,
    rows: Sequence[Fixed[Region]],
    fixed: Sequence[int],
    views: tuple[Sequence[FreeView], Sequence[FreeView]],
    solutions: Rows,
    counts: model.Counts,
    complete: bool,
    all_views: bool,
) -> model.Catalog:
    """`views` are the full and the partial symmetries. It keeps the rows that any view uses."""
    full = [view.placements for view in views[0]]
    lines = (
        every_image(solutions, full) if all_views else ordered(least_images(solutions, full[1:]))
    )
    used = np.array([*np.unique(lines[lines >= 0]), *fixed], np.intp)
    kept = np.unique([view.placements[used] for view in (*views[0], *views[1])])
    kept = kept[kept >= 0]
    number = np.full(len(rows) + 1, -1, np.int32)
    number[kept] = np.arange(len(kept))

    laid = [rows[row] for row in kept.tolist()]
    shown = [Fixed(each.piece, at_origin(each.shape)) for each in laid]
    glyphs = {each: index for index, each in enumerate(orientations(puzzle.pieces, shown))}
    text = functools.cache(lambda spot: (str(spot[0]), str(spot[1])))
    symmetries, partial_symmetries = (
        tuple(
            model.Symmetry.of(_matrix(view.motion), number[view.placements[kept]].tolist())
            for view in own
        )
        for own in views
    )
    return model.Catalog(
        puzzle=puzzle_info(puzzle),
        board=model.Board(format_path(contours(puzzle.board)), grid="free"),
        pieces=piece_records(puzzle),
        glyphs=tuple(_glyph(puzzle.pieces[each.piece], each.shape) for each in glyphs),
        placements=tuple(
            model.Placement(
                glyphs[own], on_page(top_left(each.shape[0])), exact=tuple(map(text, each.shape[0]))
            )
            for each, own in zip(laid, shown, strict=True)
        ),
        solutions=model.Solutions(number[lines[:, (lines >= 0).any(axis=0)]]),
        counts=counts,
        complete=complete,
        all_views=all_views,
        symmetries=symmetries,
        partial_symmetries=partial_symmetries,
        fixed=tuple(number[list(fixed)].tolist()),
    )


def _matrix(motion: RigidMotion) -> tuple[float, ...]:
    """On the page, where y is down."""
    (x, y), hand = on_page(motion.unit), -1 if motion.mirrors else 1
    return x, y, -y * hand, x * hand, *on_page(motion.slide)


@functools.lru_cache(4096)
def _glyph(piece: PieceType[Region], shape: Region) -> model.Glyph:
    corners = tuple(map(on_page, shape[0]))
    return model.Glyph(
        piece=piece.name,
        path=format_path(contours(shape)),
        label=_label_spot(corners),
        mirrored=faces(shape, False) != faces(piece.shape, False),
        tilt=int(shape not in _upright(piece.shape, piece.flip)),
        corners=corners,
    )


def _label_spot(corners: Sequence[Point]) -> Point:
    """The centroid if it is about as far inside as any point, or else the point that is."""
    import shapely

    polygon = shapely.Polygon(corners)
    radius = shapely.maximum_inscribed_circle(polygon, polygon.length / 2000)
    centre = polygon.centroid
    roomy = polygon.contains(centre) and polygon.exterior.distance(centre) > 0.9 * radius.length
    x, y = (centre if roomy else radius).coords[0]
    return round(x, 4), round(y, 4)
