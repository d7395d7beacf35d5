"""The convex shapes of a given area, on any flat grid with straight edges.

A shape is found by walking round it, from its longest side on. The area that the walk has swept
round its starting point only grows, which ends the search.
"""

import functools
import math
from collections.abc import Iterator

from tilefolio.common.limits import MEMBERS
from tilefolio.solver.grids import borders
from tilefolio.solver.grids.grid import Grid, Shape, minus, plus
from tilefolio.solver.grids.halfedges import (
    HalfEdge,
    cross,
    enclosed,
    followed,
    links,
    sample_edges,
    side_of,
)
from tilefolio.solver.grids.shapes import Pattern, orientations

# For each side of a walk, its number of half-edges, and which of the turns at its end is taken.
_Route = tuple[tuple[int, int], ...]


def _ends_at_corner(grid: Grid, edge: HalfEdge) -> bool:
    """Whether a unit has a corner at the edge's end. A tan has none in the middle of a square."""
    loops = (borders.loops(map(grid.corners, unit))[0] for unit in grid.units(edge[0]))
    return any(side_of(grid, edge)[1] in borders.true_corners(loop) for loop in loops)


def _heading(grid: Grid, edge: HalfEdge) -> complex:
    start, end = (complex(*grid.point(vertex)) for vertex in side_of(grid, edge))
    return end - start


def _first_edges(grid: Grid) -> list[HalfEdge]:
    """The half-edges to start walks from: of those that turns make alike, the most level one."""

    def slope(edge: HalfEdge) -> float:
        return round(_heading(grid, edge).real / abs(_heading(grid, edge)), 6)

    found: list[HalfEdge] = []
    seen = set()
    turns = [motion.move for motion in grid.motions if not motion.mirrored]
    for cell, index in sorted(sample_edges(grid), key=slope):
        outside = plus(cell, links(grid, (cell, index)).outside)
        images = [(grid.kind(turn(cell)), minus(turn(outside), turn(cell))) for turn in turns]
        if images[0] not in seen:
            seen.update(images)
            found.append((cell, index))
    return found


def _walks(grid: Grid, cells: int) -> Iterator[tuple[HalfEdge, _Route]]:
    """Each convex outline round this many cells, starting along one of its longest sides."""
    wanted = cells * sum(cross(*side) for side in borders.sides(grid.corners(grid.origin)))
    # Only the sort of a half-edge matters here, so the search walks on their numbers.
    edges = sample_edges(grid)
    numbers = {(grid.kind(cell), index): number for number, (cell, index) in enumerate(edges)}

    def number(edge: HalfEdge, link: HalfEdge) -> int:
        return numbers[grid.kind(followed(edge, link)[0]), link[1]]

    facts = [
        (
            around.step,
            abs(_heading(grid, edge)),
            [number(edge, turn) for turn in around.turns if _ends_at_corner(grid, edge)],
            number(edge, around.straight) if around.straight else None,
        )
        for edge in edges
        for around in [links(grid, edge)]
    ]

    def routes(
        first: int, sort: int | None, y: int, x: int, swept: int, longest: float
    ) -> Iterator[_Route]:
        """Each way to close the walk from (y, x) on, beginning with a half-edge of that sort."""
        (first_y, first_x), length, steps = facts[first][0], 0.0, 0
        is_first = math.isinf(longest)
        while sort is not None and steps < cells:
            (down, across), step_length, turns, sort = facts[sort]
            gained = x * down - y * across
            y, x, swept = y + down, x + across, swept + gained
            length, steps = length + step_length, steps + 1
            if gained < 0 or swept > wanted or length > longest + 1e-6 or first_x * y < first_y * x:
                return
            # Once it heads back, the rest lies between this side's line and the first side's.
            height, fall = first_x * y - first_y * x, first_y * across - first_x * down
            if fall > 0 and height * gained < (wanted - swept) * fall:
                return
            if y == x == 0:
                if swept == wanted and first in turns:
                    yield ((steps, turns.index(first)),)
                return
            # A side that heads for the start is the last one.
            for choice, turned in enumerate(turns if gained or is_first else ()):
                for rest in routes(first, turned, y, x, swept, length if is_first else longest):
                    yield (steps, choice), *rest

    for edge in _first_edges(grid):
        for route in routes(edges.index(edge), edges.index(edge), 0, 0, 0, math.inf):
            yield edge, route


def _sides(grid: Grid, edge: HalfEdge, route: _Route) -> Iterator[list[HalfEdge]]:
    for steps, choice in route:
        side = [edge]
        while len(side) < steps and (straight := links(grid, side[-1]).straight):
            side.append(followed(side[-1], straight))
        yield side
        edge = followed(side[-1], links(grid, side[-1]).turns[choice])


def convex_shapes(grid: Grid, cells: int) -> list[Shape]:
    """Every convex shape of this many cells, up to symmetry: by corners, then by compactness."""
    found: dict[Pattern, list[list[HalfEdge]]] = {}
    for first, route in _walks(grid, cells):
        walk = list(_sides(grid, first, route))
        # The cells at the ends of its sides are enough to tell a convex shape from any other.
        ends = frozenset(side[end][0] for side in walk for end in (0, -1))
        found.setdefault(min(orientations(grid, ends, True)), walk)
        MEMBERS.check(len(found))

    def rank(key: Pattern) -> tuple[int, float, Pattern]:
        corners = [grid.point(side_of(grid, side[0])[0]) for side in found[key]]
        perimeter = sum(map(math.dist, corners, corners[1:] + corners[:1]))
        return len(found[key]), round(perimeter, 6), key

    return [
        enclosed(grid, [edge for side in found[key] for edge in side])
        for key in sorted(found, key=rank)
    ]


def convex_boards(grid: Grid, cells: int) -> list[Shape]:
    """Every convex board of so many cells, one of each up to symmetry, in a fixed order."""
    if (own := grid.convex_boards(cells)) is not None:
        return own
    return list(_boards(grid, cells, MEMBERS.most))


@functools.lru_cache(maxsize=8)  # the web app reads a puzzle again after every edit
def _boards(grid: Grid, cells: int, limit: int) -> tuple[Shape, ...]:
    """`limit` only keys the cache, so that a list is never given where it would be refused."""
    return tuple(grid.near_origin(shape) for shape in convex_shapes(grid, cells))
