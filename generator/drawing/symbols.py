"""The symbols that tell marks apart without colour. Each is the same in a mirror, left to right."""

import math
from collections.abc import Sequence

from tilefolio.catalog.path import Contour, Point, polyline

Contours = tuple[Contour, ...]


def _arc(centre: Point, radii: Point, start: float, end: float) -> list[Point]:
    """Degrees run clockwise from the top."""
    angles = (math.radians(start + (end - start) * step / 12) for step in range(13))
    return [
        (centre[0] + radii[0] * math.sin(a), centre[1] - radii[1] * math.cos(a)) for a in angles
    ]


def _star(points: int, outer: float, inner: float) -> list[Point]:
    corners = ((math.pi * n / points, inner if n % 2 else outer) for n in range(points + 1))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in corners]


# The right side of each symbol, from the top down. It lies about a circle of radius 1.
_WHOLE: Sequence[list[Point]] = (
    _arc((0, 0), (0.85, 0.85), 0, 180),
    [(0.32, -1), (0.32, -0.32), (1, -0.32), (1, 0.32), (0.32, 0.32), (0.32, 1)],
    [(0, -1.15), (1, 0.6)],
    _star(5, 1.2, 0.52),
    [(0.75, -0.75), (0.75, 0.75)],
    [(0.85, -0.9), (0.25, 0), (0.85, 0.9)],
    [(0, -1.2), (0.6, 0), (0, 1.2)],
    [(1.1, -0.35), (1.1, 0.35)],
)
# For a pair, the right side of each half, from the cut at y = 0 outwards: a fish, an arrow,
# a heart, a crown, a toadstool and a tower.
_HALVES: Sequence[tuple[list[Point], list[Point]]] = (
    (
        [(0.72 * (1 - (n / 10) ** 2.2), n / 10) for n in range(11)],
        [(0.72, 0), (0.62, 0.22), (0.42, 0.42), (0.2, 0.56), (0.66, 1), (0, 0.84)],
    ),
    (
        [(0.28, 0), (0.28, 0.32), (0.9, 0.32), (0, 1.05)],
        [(0.28, 0), (0.28, 0.9)],
    ),
    (
        [(1, 0), *_arc((0.54, 0.36), (0.54, -0.4), 130, -80)],
        [(1, 0), (0.6, 0.34), (0, 0.82)],
    ),
    (
        [(0.7, 0), (0.92, 0.72), (0.36, 0.42), (0, 0.98)],
        [(0.7, 0), (0.7, 0.2), (0.92, 0.2), (0.92, 0.5)],
    ),
    (
        [(0.34, 0), (0.34, 0.22), *_arc((0, 0.22), (1, -0.62), 90, 0)],
        [(0.34, 0), (0.3, 0.42), (0.8, 0.62), (0.8, 0.78)],
    ),
    (
        [(0.75, 0), (0.75, 0.8), (0.42, 0.8), (0.42, 0.55), (0.17, 0.55), (0.17, 0.8)],
        [(0.75, 0), (0.75, 0.8), (0.26, 0.8), (0.26, 0.35)],
    ),
)


def _mirrored(side: Sequence[Point]) -> Contour:
    return polyline(dict.fromkeys([*side, *((-x + 0.0, y) for x, y in reversed(side))]))


def _tally(count: int, level: float, width: float) -> Contours:
    """A row of dots, which tells a symbol from those before it that look the same."""
    step = 2 * width / max(2, count)
    radius = min(0.11, 0.4 * step)
    centres = (((n - (count - 1) / 2) * step, level) for n in range(count))
    return tuple(polyline(_arc(at, (radius, radius), 0, 360)[:-1]) for at in centres)


def whole_symbol(number: int) -> Contours:
    lap, index = divmod(number, len(_WHOLE))
    return _mirrored(_WHOLE[index]), *_tally(lap, 1.4, 0.9)


def half_symbol(number: int, top: bool) -> Contours:
    """One half, standing on y = 0."""
    lap, index = divmod(number, len(_HALVES))
    eyes = _tally(2, 0.52, 0.44) if top and not index else ()  # of the fish
    return _mirrored(_HALVES[index][not top]), *eyes, *_tally(lap, 0.16, 0.28)
