"""The catalog's glyphs for polydoms."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

import shapely

from tilefolio.catalog.model import Glyph
from tilefolio.catalog.path import format_path, polyline
from tilefolio.solver.placements.dom.outlines import floats
from tilefolio.solver.placements.dom.pieces import Polydom
from tilefolio.solver.placements.dom.plane import (
    ONE,
    Edge,
    Isometry,
    Outline,
    Point,
    congruences,
    edges_of,
    minus,
    reading,
    tilt_of,
)
from tilefolio.solver.placements.dom.survey import Placed, Survey

_QUARTERS = ((ONE, 0), (0, -ONE), (-ONE, 0), (0, ONE))


def exact_point(point: Point, offset: Sequence[Fraction | int] = (0, 0)) -> tuple[float, float]:
    """The point with y down. Twelve decimals hold it exactly, down to the deepest tilt."""
    x, y = round(point[0] / ONE + offset[0], 12), round(-point[1] / ONE - offset[1], 12)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y


def top_left(outline: Outline) -> Point:
    return min(x for x, _ in outline), outline[0][1]


def at_origin(placed: Placed) -> Placed:
    """The orientation that a placement shows."""
    corner = top_left(placed.outline)
    return Placed(placed.piece, tuple(minus(point, corner) for point in placed.outline))


def glyphs_of(survey: Survey, placements: Iterable[Placed]) -> dict[Placed, Glyph]:
    """For each piece, its turns and flips as it is drawn in the file, then the others in use."""
    used = sorted(set(map(at_origin, placements)), key=lambda p: list(map(reading, p.outline)))
    glyphs = {}
    for index, (piece, polydom) in enumerate(zip(survey.puzzle.pieces, survey.pieces, strict=True)):
        faces = (False, True) if piece.flip else (False,)
        motions = [Isometry(unit=unit, mirrored=face) for face in faces for unit in _QUARTERS]
        upright = [at_origin(Placed(index, motion.outline(polydom.outline))) for motion in motions]
        for shape in dict.fromkeys([*upright, *(shape for shape in used if shape.piece == index)]):
            glyphs[shape] = _glyph(piece.name, polydom, shape.outline)
    return glyphs


@functools.lru_cache(maxsize=4096)
def _glyph(name: str, piece: Polydom, outline: Outline) -> Glyph:
    motion = next(congruences(piece.outline, outline))
    lines = (polyline(map(floats, motion.each(cut)), closed=False) for cut in _cuts(piece))
    return Glyph(
        piece=name,
        path=format_path([polyline(map(floats, outline))]),
        label=floats(motion(_label_spot(piece))),
        lines=format_path(lines),
        mirrored=motion.mirrored,
        tilt=min((tilt_of(motion.after(dom).unit) for dom in piece.doms), key=abs),
        corners=tuple(map(exact_point, outline)),
    )


def _cuts(piece: Polydom) -> list[Edge]:
    """The edges between a piece's doms."""
    corners = ((0, 0), (ONE, 0), (2 * ONE, 0), (0, ONE))
    edges = itertools.chain.from_iterable(edges_of(dom.each(corners)) for dom in piece.doms)
    shared = Counter((min(edge), max(edge)) for edge in edges)
    return [edge for edge, doms in shared.items() if doms == 2]


@functools.lru_cache(maxsize=1024)
def _label_spot(piece: Polydom) -> Point:
    """The centroid if it is about as far inside as any point, or else the point that is."""
    polygon = shapely.Polygon([(x / ONE, y / ONE) for x, y in piece.outline])
    radius = shapely.maximum_inscribed_circle(polygon, 1e-3)
    roomy = polygon.buffer(-0.9 * radius.length).contains(polygon.centroid)
    x, y = (polygon.centroid if roomy else radius).coords[0]
    return round(x * 100) * ONE // 100, round(y * 100) * ONE // 100
