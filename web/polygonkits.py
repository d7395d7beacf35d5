"""The kit of a puzzle whose pieces are polygons, and may lie on tilted grids."""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from tilefolio.catalog.path import format_path
from tilefolio.common.context import Context
from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.analysis.challenges.moves import Move as Lying
from tilefolio.solver.analysis.challenges.moves import standard
from tilefolio.solver.grids import polygons
from tilefolio.solver.model.puzzle import PieceType, Polygon, Puzzle
from tilefolio.web.figures import box_of, polygon_contours, polygon_spot
from tilefolio.web.kits import Glyph, Kit, Move
from tilefolio.web.sites import sites_of

_PROBES = 4  # to the unit: pieces overlap if both cover one of these points
_OFF_LINES = (0.0731, 0.1193)  # keeps the probes off every edge


def _slid(polygon: Polygon, to: polygons.Corner) -> Polygon:
    x, y = to[0] - polygon[0][0], to[1] - polygon[0][1]
    return tuple((u + x, v + y) for u, v in polygon)


def _at_origin(polygon: Polygon) -> Polygon:
    return tuple((x - polygon[0][0], y - polygon[0][1]) for x, y in polygon)


def _upright(piece: PieceType[Polygon]) -> Iterator[Polygon]:
    """The piece's quarter turns, and those of its mirror image if it may flip."""
    for side in (1, -1)[: 1 + piece.flip]:
        shape = [(side * x, y) for x, y in piece.shape]
        for _ in range(4):
            yield standard(shape)
            shape = [(y, -x) for x, y in shape]


def _on_base_grid(shape: Polygon, board: Polygon) -> Iterator[Polygon]:
    room = polygons.figure(board).buffer(1e-6)
    left, bottom, right, top = map(math.floor, room.bounds)
    x, y = shape[0][0] % 1, shape[0][1] % 1
    steps = list(itertools.product(range(left, right + 1), range(bottom, top + 1)))
    start = np.array(_slid(shape, (x, y)), float)
    fitting = shapely.contains(room, shapely.polygons(start + np.array(steps)[:, None]))
    for across, up in itertools.compress(steps, fitting):
        yield _slid(shape, (x + across, y + up))


def _heading(shape: Polygon) -> float:
    """The direction of the longest side, which puts a piece's orientations in clockwise order."""
    sides = [(u - x, v - y) for (x, y), (u, v) in zip(shape, shape[1:] + shape[:1], strict=True)]
    across, up = max(sides, key=lambda side: side[0] ** 2 + side[1] ** 2)
    return -math.atan2(up, across)


def _glyphs(piece: int, shapes: list[Polygon], start: int) -> Iterator[Glyph]:
    faces = [polygons.outlines(shape, False) for shape in shapes]
    order = sorted(range(len(shapes)), key=lambda n: _heading(shapes[n]))
    for index, shape in enumerate(shapes):
        same = [n for n in order if faces[n] == faces[index]]
        others = [n for n in order if faces[n] != faces[index]]
        mirrored = _at_origin(standard((-x, y) for x, y in shape))
        flip = next((n for n in others if shapes[n] == mirrored), others[0] if others else None)
        turn, outline = same[(same.index(index) + 1) % len(same)], polygon_contours(shape)
        yield Glyph(
            piece,
            format_path(outline),
            [polygon_spot(shape)],
            box_of(outline),
            start + turn,
            None if flip is None else start + flip,
        )


def polygon_kit(puzzle: Puzzle, known: Iterable[Lying], context: Context) -> Kit:
    """A piece may lie anywhere on the whole-numbered grid, and wherever it is `known` to."""
    left, bottom, right, top = polygons.figure(puzzle.board).bounds
    across = np.arange(left + _OFF_LINES[0], right, 1 / _PROBES)
    xs, ys = map(np.ravel, np.meshgrid(across, np.arange(bottom + _OFF_LINES[1], top, 1 / _PROBES)))
    lying = [*known, *puzzle.fixed]
    glyphs: list[Glyph] = []
    moves: list[Move] = []
    for index, piece in enumerate(puzzle.pieces):
        context.check()
        upright = list(dict.fromkeys(_upright(piece)))
        places = [place for shape in upright for place in _on_base_grid(shape, puzzle.board)]
        places += [standard(each.shape) for each in lying if each.piece == index]
        shapes = list(dict.fromkeys(map(_at_origin, upright + places)))
        glyph_of = {shape: len(glyphs) + n for n, shape in enumerate(shapes)}
        glyphs += _glyphs(index, shapes, len(glyphs))
        for place in dict.fromkeys(places):
            covers = np.flatnonzero(shapely.contains_xy(polygons.figure(place), xs, ys)).tolist()
            at = float(place[0][0]), -float(place[0][1])
            moves.append(Move(index, sites_of(place), glyph_of[_at_origin(place)], at, covers))
        PLACEMENTS.check(len(moves))
    return Kit.of(puzzle, glyphs, moves)
