"""From drawn lines to the pieces that they cut out."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from tilefolio.common.errors import InputError, warn
from tilefolio.solver.grids.free.regions import Region, faces, triples
from tilefolio.solver.puzzlefile.foreign.snapping import snapped
from tilefolio.solver.puzzlefile.freegeometry import FreeGeometry

_TOUCHING = 1e-3  # of the drawing's size: lines that come closer meet


class Stroke(NamedTuple):
    """Straight lines through some points, in millimetres with y down."""

    points: list[complex]
    line: int  # in the file
    name: str
    fill: str | None


def dissection(strokes: Sequence[Stroke], file: str) -> tuple[dict[str, Any], str]:
    """A puzzle file's content, and a note on how the drawing was understood."""
    every = np.array([point for stroke in strokes for point in stroke.points])
    near = _TOUCHING * max(np.ptp(every.real), np.ptp(every.imag)) if len(every) else 0
    if not near:
        raise InputError("this SVG has no lines. Draw the pieces as they lie in their frame.", file)
    parts = _without_frame(_faces(strokes, near, file), file)
    pieces = _labelled(parts, strokes, near, file)
    outlines = [_corners(part, near) for part, _ in pieces]
    together = shapely.union_all([part for part, _ in pieces])
    if len(shapely.get_parts(together)) >= len(pieces):
        raise InputError(
            "no two pieces in this SVG share an edge. Draw them as they lie in their frame, "
            "with no gaps between them.",
            file,
        )
    found = snapped([[point.conjugate() for point in own] for own in outlines], near)
    if not found:
        raise InputError("these pieces can't be made to fit exactly. Snap their corners.", file)
    if not found.simple:
        warn(
            "the corners have no simple exact form, so they are taken as drawn. Sides and angles "
            "that agree only roughly count as different, which may lose solutions.",
            file,
        )
    kinds: dict[object, list[tuple[Region, Stroke | None]]] = {}
    for shape, (_, stroke) in zip(found.pieces, pieces, strict=True):
        kinds.setdefault(faces(shape, True), []).append((shape, stroke))
    geometry, entries = FreeGeometry(), []
    for copies in kinds.values():
        names = sorted(stroke.name for _, stroke in copies if stroke and stroke.name)
        entry = {"corners": geometry.write_piece(copies[0][0]), "copies": len(copies)}
        entry |= {"name": names[0], "aliases": names[1:]} if names else {}
        fills = {stroke and stroke.fill for _, stroke in copies}
        if len(fills) == 1 and len({stroke and stroke.fill for _, stroke in pieces}) > 1:
            entry["colour"] = fills.pop()
        entries.append(entry)
    note = f"the drawing as {len(pieces)} pieces, with {found.unit:.6g} mm to a unit"
    return {"grid": "free", "board": geometry.write_board(found.board), "pieces": entries}, note


def _place(point: complex) -> str:
    return f"{point.real:.1f} mm from the left and {point.imag:.1f} mm from the top"


def _pairs(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def _faces(strokes: Sequence[Stroke], near: float, file: str) -> list[shapely.Polygon]:
    """The parts that fall out when every line is cut."""
    segments = [
        (a, b, stroke.line)
        for stroke in strokes
        for a, b in itertools.pairwise(stroke.points)
        if abs(b - a) > near
    ]
    crossed = shapely.union_all([shapely.LineString(_pairs(each[:2])) for each in segments])
    ends = [end for a, b, _ in segments for end in (a, b)]
    points = np.zeros(0, complex)
    for point in (*ends, *(complex(x, y) for x, y in shapely.get_coordinates(crossed))):
        if not (np.abs(points - point) <= near).any():
            points = np.append(points, point)
    links: dict[tuple[int, int], int] = {}
    for a, b, line in segments:
        along = (points - a) * abs(b - a) / (b - a)
        on = np.flatnonzero(np.abs(along - np.clip(along.real, 0, abs(b - a))) <= near)
        for one, other in itertools.pairwise(on[np.argsort(along.real[on])].tolist()):
            links[min(one, other), max(one, other)] = line
    meeting = np.bincount(np.ravel(list(links)).astype(int), minlength=len(points))
    for link, line in links.items():
        for end in (end for end in link if meeting[end] == 1):
            cause = f"a line ends {_place(points[end])}, where it meets no other."
            raise InputError(f"{cause} Join it, or remove it if it is no cut.", file, line)
    lines = [shapely.LineString(_pairs(points[list(link)].tolist())) for link in links]
    return [part for part in shapely.get_parts(shapely.polygonize(lines)) if part.is_valid]


def _without_frame(parts: Sequence[shapely.Polygon], file: str) -> list[shapely.Polygon]:
    """A frame is a part with an opening. If there is one, only the parts within it are pieces."""
    frames = [part for part in parts if part.interiors]
    pieces = [part for part in parts if not part.interiors]
    for frame in frames:
        if any(frame.exterior.intersection(piece).length for piece in pieces):
            spot = complex(*frame.interiors[0].coords[0])
            raise InputError(f"a piece has a hole, {_place(spot)}. A piece has one outline.", file)
    shells = [shapely.Polygon(frame.exterior) for frame in frames]
    return [part for part in pieces if not shells or shapely.contains(shells, part).any()]


def _labelled(
    parts: Sequence[shapely.Polygon], strokes: Sequence[Stroke], near: float, file: str
) -> list[tuple[shapely.Polygon, Stroke | None]]:
    """Each piece, with the closed stroke that outlines it, if one does.

    If the pieces are drawn as filled shapes, then a part that is none is a hole in the board.
    """
    spots = shapely.point_on_surface(parts)
    closed = [s for s in strokes if len(s.points) > 3 and abs(s.points[0] - s.points[-1]) <= near]
    covers = [
        np.flatnonzero(shapely.contains(shapely.Polygon(_pairs(stroke.points)), spots)).tolist()
        for stroke in closed
    ]
    own = {held[0]: stroke for stroke, held in zip(closed, covers, strict=True) if len(held) == 1}
    fills = [
        stroke.fill for stroke, held in zip(closed, covers, strict=True) if len(held) < len(parts)
    ]
    if len(closed) < len(strokes) or len(fills) < 2 or not all(fills):
        return [(part, own.get(index)) for index, part in enumerate(parts)]
    for stroke, held in zip(closed, covers, strict=True):
        if 1 < len(held) < len(parts):
            raise InputError("this shape overlaps another, or itself.", file, stroke.line)
    return [(parts[index], stroke) for index, stroke in sorted(own.items())]


def _corners(part: shapely.Polygon, near: float) -> list[complex]:
    """The points at which the outline turns."""
    points = [complex(x, y) for x, y in part.exterior.coords[:-1]]
    while len(points) > 3:
        bends = [abs(((b - a) / (c - a)).imag) * abs(c - a) for a, b, c in triples(points)]
        if min(bends) > near:
            break
        del points[bends.index(min(bends))]
    return points
