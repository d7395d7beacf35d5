"""From exact geometry to the catalog's paths, in which y runs down."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import shapely

from tilefolio.catalog import path
from tilefolio.catalog.path import Matrix, format_path, polyline, rounded
from tilefolio.solver.placements.dom.form import Form
from tilefolio.solver.placements.dom.patch import Patch
from tilefolio.solver.placements.dom.plane import ONE, Edge, Isometry, Point, without_straight


def floats(point: Point) -> path.Point:
    return rounded(point[0] / ONE), rounded(-point[1] / ONE)


def on_page(form: Form, point: Point) -> path.Point:
    x, y = form.offset
    return rounded(point[0] / ONE + x), rounded(-point[1] / ONE - y)


def matrix_of(form: Form, motion: Isometry) -> Matrix:
    turn = motion._replace(origin=(0, 0))
    (a, b), (c, d) = floats(turn((ONE, 0))), floats(turn((0, -ONE)))
    (x, y), (u, v) = on_page(form, (0, 0)), on_page(form, motion.origin)
    return a, b, c, d, rounded(u - a * x - c * y), rounded(v - b * x - d * y)


def polygon_path(form: Form, corners: Sequence[Point]) -> str:
    return format_path([polyline(on_page(form, corner) for corner in without_straight(corners))])


def edges_path(form: Form, edges: Iterable[Edge]) -> str:
    """Directed edges joined up into lines and loops. Two that run against each other cancel."""
    return "".join(
        polygon_path(form, trail[:-1])
        if trail[0] == trail[-1]
        else format_path([polyline((on_page(form, point) for point in trail), closed=False)])
        for trail in _trails(set(edges))
    )


def _trails(edges: set[Edge]) -> Iterator[list[Point]]:
    """The edges joined into trails, none of which touches itself except to close a loop."""
    onward: dict[Point, list[Point]] = {}
    for a, b in sorted(edges):
        if (b, a) not in edges:
            onward.setdefault(a, []).append(b)
    arrivals = Counter(point for ends in onward.values() for point in ends)
    loose = [point for point, ends in onward.items() for _ in range(len(ends) - arrivals[point])]
    for start in (*loose, *onward):
        trail = [start]
        while onward.get(trail[-1]):
            point = onward[trail[-1]].pop()
            if point in trail:
                yield [*trail[trail.index(point) :], point]
                del trail[trail.index(point) :]
            trail.append(point)
        if len(trail) > 1:
            yield trail


def grid_lines(form: Form, patch: Patch) -> str:
    """The patch's lines inside the form, without those along its edge."""
    inside = shapely.Polygon([on_page(form, corner) for corner in form.outline])
    inside = inside.buffer(-1e-5, join_style="mitre")
    xs = range(patch.left, patch.left + patch.width)
    ys = range(patch.bottom, patch.bottom + patch.height)
    ends = [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]
    lines = [[on_page(form, patch.grid.point(*end)) for end in pair] for pair in ends]
    parts = shapely.get_parts(shapely.intersection(shapely.linestrings(lines), inside))
    return format_path(
        polyline(((round(x, 3), round(y, 3)) for x, y in part.coords), closed=False)
        for part in parts
        if part.length > 1e-2
    )
