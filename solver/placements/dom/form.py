"""A polygon, and the grids that its own edges lie on."""

import functools
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from tilefolio.common.errors import InputError
from tilefolio.solver.grids.corners import ANY_OUTLINE
from tilefolio.solver.model.puzzle import Polygon
from tilefolio.solver.placements.dom.patch import Dom, Patch
from tilefolio.solver.placements.dom.plane import (
    DEEPEST_TILT,
    ONE,
    Edge,
    Lattice,
    Outline,
    Point,
    Stretch,
    edges_of,
    minus,
    outline_of,
    stretch_of,
    twice_area,
)

Offset = tuple[Fraction, Fraction]


class NotCovered(Exception):
    """The polygon lies outside what the method covers. The text follows "the board" or a name."""


class ChainEnd(NamedTuple):
    """A corner at which the outline passes from one grid to a neighbour, or back."""

    corner: Point
    lower: Patch
    upper: Patch  # tilted one step further anticlockwise
    starts: bool  # a chain runs with the lower grid on its left


def _text(point: Offset) -> str:
    return f"({float(point[0]):.10g}, {float(point[1]):.10g})"


def _stray(start: Offset, end: Offset) -> NotCovered:
    return NotCovered(
        f"has an edge on no reachable grid, from {_text(start)} to {_text(end)}. Each edge must "
        "be a whole number of legs or hypotenuses of a dom, on the square grid or on one tilted "
        "by a multiple of atan(3/4)."
    )


def exact(polygon: Polygon, offset: Offset) -> Outline:
    """The polygon less `offset`, as an outline."""
    moved = [(x - offset[0], y - offset[1]) for x, y in polygon]
    sound = [not any(5 ** (DEEPEST_TILT + 1) % v.denominator for v in point) for point in moved]
    if not any(sound):
        raise NotCovered("lies on no grid that can be reached from the board's edges.")
    for index in range(len(polygon)):
        if sound[index - 1] != sound[index]:
            raise _stray(polygon[index - 1], polygon[index])
    return outline_of((int(x * ONE), int(y * ONE)) for x, y in moved)


@contextmanager
def refusing(subject: str, origin: str) -> Iterator[None]:
    """Report a polygon that is off the grid as the user's error."""
    try:
        yield
    except NotCovered as fault:
        raise InputError(f"{subject} {fault} {ANY_OUTLINE}", origin) from None


class Form:
    """A board's or piece's polygon, with a grid assigned to each edge.

    An edge along hypotenuses lies on two grids. It is assigned the one nearer the base grid,
    unless a ring or chain runs along it.
    """

    def __init__(self, polygon: Polygon) -> None:
        self.offset: Offset = min(polygon)  # takes up any fraction that is not in fifths
        self.outline = exact(polygon, self.offset)
        self.area = twice_area(self.outline) // (2 * ONE * ONE)
        self._patches: dict[Lattice, Patch] = {}
        self.mask = functools.cache(self._mask)
        sides = {side: self._run(side) for side in edges_of(self.outline)}
        lengths = Counter[int]()
        for run in sides.values():
            lengths.update(dict.fromkeys(run.tilts, run.steps))
        base = min(lengths, key=lambda tilt: (-lengths[tilt], abs(tilt), tilt))
        self.edges: dict[Edge, Patch] = {}  # the outline in single steps
        self.rim: dict[Edge, Dom] = {}  # the dom on each step that is a hypotenuse
        for side, run in sides.items():
            self._add(side, run, min(run.tilts, key=lambda tilt: abs(tilt - base)))
        self.base = next(patch for patch in self.edges.values() if patch.grid.tilt == base)
        self.ends = self._chain_ends()

    def patch(self, point: Point, tilt: int) -> Patch:
        grid = Lattice.through(point, tilt)
        if grid not in self._patches:
            self._patches[grid] = Patch(grid, self.outline)
        return self._patches[grid]

    def in_file(self, point: Point) -> Offset:
        return Fraction(point[0], ONE) + self.offset[0], Fraction(point[1], ONE) + self.offset[1]

    def _mask(self, patch: Patch) -> int:
        return patch.enclosed(edges_of(self.outline)) or 0

    def holds(self, dom: Dom) -> bool:
        """Whether a dom is inside the form. One that sticks out very slightly passes too."""
        return not dom.mask & ~self.mask(dom.patch)

    def _run(self, side: Edge) -> Stretch:
        run = stretch_of(side)
        if run is None:
            raise _stray(*map(self.in_file, side))
        return run

    def _add(self, side: Edge, run: Stretch, tilt: int) -> None:
        patch = self.patch(side[0], tilt)
        (x, y), (dx, dy) = side[0], minus(side[1], side[0])
        points = [(x + dx * k // run.steps, y + dy * k // run.steps) for k in range(run.steps + 1)]
        for edge in edges_of(points)[:-1]:
            self.edges[edge] = patch
            if len(run.tilts) > 1:
                self.rim[edge] = patch.dom(*edge)

    def _chain_ends(self) -> list[ChainEnd]:
        ends = []
        tilts = [patch.grid.tilt for patch in self.edges.values()]
        for index, (corner, _) in enumerate(self.edges):
            before, after = tilts[index - 1], tilts[index]
            for tilt in range(min(before, after), max(before, after)):
                patches = self.patch(corner, tilt), self.patch(corner, tilt + 1)
                ends.append(ChainEnd(corner, *patches, starts=before < after))
        for end in ends:
            if sum(1 if other.starts else -1 for other in ends if other[1:3] == end[1:3]):
                raise NotCovered(
                    "has an edge on no reachable grid: its outline changes grids at "
                    f"{_text(self.in_file(end.corner))}, and no chain of whole hypotenuses leads "
                    "from there to a corner where it changes back."
                )
        return ends
