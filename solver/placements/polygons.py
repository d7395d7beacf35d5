"""The rules that all puzzles of polygons share, whichever search finds their solutions."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
import shapely

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Contour, Point, format_path, polyline
from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.corners import corner_text
from tilefolio.solver.grids.polygons import Corner, Polygon
from tilefolio.solver.model.polygon_puzzle import PolygonPuzzle
from tilefolio.solver.model.puzzle import Fixed, PieceType
from tilefolio.solver.placements.overlaps import common_area, shared_items
from tilefolio.solver.placements.table import (
    Listing,
    Orientation,
    PlacementTable,
    Row,
    pieces_placed,
)


@dataclass(frozen=True)
class PolygonTable(PlacementTable):
    """A piece may lie anywhere inside the board, and two clash if they share any area."""

    puzzle: PolygonPuzzle

    def standard(self, shape: Iterable[Corner]) -> Polygon:
        return standard_polygon(shape)

    def has_shape(self, laid: Fixed[Polygon]) -> bool:
        piece, shape = self.puzzle.pieces[laid.piece], standard_polygon(laid.shape)
        allowed = polygons.outlines(piece.shape, piece.flip)
        return len(shape) > 2 and polygons.outlines(shape, False) <= allowed

    def inside(self, laid: Fixed[Polygon]) -> bool:
        shape = standard_polygon(laid.shape)
        return common_area(shape, standard_polygon(self.puzzle.board)) == polygons.area(shape)

    def clash(self, one: Fixed[Polygon], other: Fixed[Polygon]) -> bool:
        return common_area(standard_polygon(one.shape), standard_polygon(other.shape)) > 0

    def listing(self, known: Iterable[Fixed[Polygon]] = ()) -> Listing:
        fixed = [Fixed(each.piece, standard_polygon(each.shape)) for each in self.puzzle.fixed]
        given = [*(Fixed(each.piece, standard_polygon(each.shape)) for each in known), *fixed]
        drawn: list[Orientation] = []
        placed: dict[Fixed[Polygon], int] = {}  # with the number of each one's orientation
        for index, piece in enumerate(self.puzzle.pieces):
            upright = list(dict.fromkeys(_quarter_turns(piece)))
            places = [place for shape in upright for place in self.slides(shape)]
            places += [each.shape for each in given if each.piece == index]
            shapes = list(dict.fromkeys(map(_at_origin, upright + places)))
            number = {shape: len(drawn) + n for n, shape in enumerate(shapes)}
            drawn += _orientations(index, shapes, len(drawn))
            placed |= {Fixed(index, place): number[_at_origin(place)] for place in places}
            PLACEMENTS.check(len(placed), self.puzzle.origin)
        covers = shared_items([laid.shape for laid in placed])
        rows = [
            Row(laid, orientation, _on_page(laid.shape[0]), own)
            for (laid, orientation), own in zip(placed.items(), covers, strict=True)
        ]
        taken = [index for index, row in enumerate(rows) if row.laid in fixed]
        return Listing(drawn, rows, taken, max((own[-1] + 1 for own in covers), default=0))

    def slides(self, shape: Polygon) -> Iterator[Polygon]:
        """The places that the listing offers for an upright shape: its slides by whole units."""
        room = polygons.figure(self.puzzle.board).buffer(1e-9)
        left, bottom, right, top = map(math.floor, room.bounds)
        x, y = shape[0][0] % 1, shape[0][1] % 1
        steps = list(itertools.product(range(left, right + 1), range(bottom, top + 1)))
        start = np.array(_slid(shape, (x, y)), float)
        shapely.prepare(room)
        fitting = shapely.contains(room, shapely.polygons(start + np.array(steps)[:, None]))
        for across, up in itertools.compress(steps, fitting):
            yield _slid(shape, (x + across, y + up))

    def laid_in(
        self, catalog: Catalog, indices: Iterable[int] | None = None
    ) -> list[Fixed[Polygon]]:
        return [
            Fixed(piece, tuple((x + across, y + up) for x, y in _exact_polygon(glyph.corners)))
            for piece, placed in pieces_placed(catalog, indices)
            for glyph, (across, up) in [(catalog.glyphs[placed.glyph], _exact(placed.at))]
        ]

    def obstacles(self) -> Iterator[str]:
        board, pieces = self.puzzle.board, self.puzzle.pieces
        slack, room = 1e-9, _diameter(board)
        for piece in pieces:
            if piece.fewest and _diameter(piece.shape) > room + slack:
                yield f"piece '{piece.name}' fits nowhere: it is longer than the board."
        sharpest = min(min(polygons.angles(piece.shape)) for piece in pieces)
        for corner, angle in zip(board, polygons.angles(board), strict=True):
            if angle < sharpest - slack:
                yield f"no piece is sharp enough to fill the corner at {corner_text(corner)}."

    def outline(self) -> str:
        return format_path(_contours(self.puzzle.board))


def standard_polygon(corners: Iterable[Corner]) -> Polygon:
    """The true corners, anticlockwise from the least."""
    return _standard(tuple(corners))


@lru_cache(maxsize=4096)
def _standard(corners: Polygon) -> Polygon:
    polygon = polygons.true_corners(corners)
    if polygons.area(polygon) < 0:
        polygon = polygon[::-1]
    first = polygon.index(min(polygon)) if polygon else 0
    return polygon[first:] + polygon[:first]


def _exact(point: Point) -> Corner:
    return Fraction(str(point[0])), -Fraction(str(point[1]))


@lru_cache(maxsize=4096)
def _exact_polygon(corners: tuple[Point, ...]) -> Polygon:
    return standard_polygon(map(_exact, corners))


def _on_page(corner: Corner) -> Point:
    return float(corner[0]), -float(corner[1])


def _contours(polygon: Polygon) -> tuple[Contour, ...]:
    return (polyline(map(_on_page, polygon)),)


def _diameter(polygon: Polygon) -> float:
    return max(itertools.starmap(math.dist, itertools.combinations(map(_on_page, polygon), 2)))


def _slid(polygon: Polygon, to: Corner) -> Polygon:
    x, y = to[0] - polygon[0][0], to[1] - polygon[0][1]
    return tuple((u + x, v + y) for u, v in polygon)


def _at_origin(polygon: Polygon) -> Polygon:
    return tuple((x - polygon[0][0], y - polygon[0][1]) for x, y in polygon)


def _quarter_turns(piece: PieceType[Polygon]) -> Iterator[Polygon]:
    """The piece's quarter turns, and those of its mirror image if it may flip."""
    for side in (1, -1)[: 1 + piece.flip]:
        shape = [(side * x, y) for x, y in piece.shape]
        for _ in range(4):
            yield standard_polygon(shape)
            shape = [(y, -x) for x, y in shape]


def _heading(shape: Polygon) -> float:
    """The direction of the longest side, which puts a piece's orientations in clockwise order."""
    sides = [(u - x, v - y) for (x, y), (u, v) in zip(shape, shape[1:] + shape[:1], strict=True)]
    across, up = max(sides, key=lambda side: side[0] ** 2 + side[1] ** 2)
    return -math.atan2(up, across)


def _orientations(piece: int, shapes: Sequence[Polygon], start: int) -> Iterator[Orientation]:
    """A piece's orientations, which are numbered from `start`."""
    faces = [polygons.outlines(shape, False) for shape in shapes]
    order = sorted(range(len(shapes)), key=lambda n: _heading(shapes[n]))
    for index, shape in enumerate(shapes):
        same = [n for n in order if faces[n] == faces[index]]
        others = [n for n in order if faces[n] != faces[index]]
        mirrored = _at_origin(standard_polygon((-x, y) for x, y in shape))
        flip = next((n for n in others if shapes[n] == mirrored), others[0] if others else None)
        turn = same[(same.index(index) + 1) % len(same)]
        flipped = None if flip is None else start + flip
        yield Orientation(piece, shape, _contours(shape), start + turn, flipped)
