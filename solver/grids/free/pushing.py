"""Makes exact the place to which a piece was pushed, which a page knows only in floating point."""

import cmath
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tilefolio.solver.grids.free import regions
from tilefolio.solver.grids.free.regions import (
    EAST,
    Edge,
    Loop,
    Region,
    Spot,
    cross,
    direction,
    edges_of,
    minus,
    mirrored,
    plus,
    rough,
    turned,
)
from tilefolio.solver.grids.free.surds import Surd, sqrt, surd

_TOUCH = 1e-6  # of the piece's size: a corner that is this near to an edge lies on it
_Contact = tuple[Spot, Surd]  # a direction, and its cross product with the piece's first corner


@functools.cache
def _usual_turns() -> list[Spot]:
    """The multiples of 15 degrees."""
    step = (sqrt(6) + sqrt(2)) / 4, (sqrt(6) - sqrt(2)) / 4
    return list(itertools.accumulate([step] * 23, turned, initial=EAST))


def _turn(loop: Loop, wanted: complex, edges: Sequence[Edge]) -> Spot:
    """The usual turn that is meant, or else the one that lays a side along one of the edges."""
    usual = min(_usual_turns(), key=lambda unit: abs(rough(unit) - wanted))
    if abs(rough(usual) - wanted) > _TOUCH:
        for (a, b), (c, d) in itertools.product(edges_of([loop]), edges):
            ratio = (rough(d) - rough(c)) / (rough(b) - rough(a)) / wanted
            if abs(ratio.imag) < _TOUCH * abs(ratio):
                along = minus(d, c) if ratio.real > 0 else minus(c, d)
                return turned(direction(along), mirrored(direction(minus(b, a))))
    return usual


def _is_on(point: complex, a: complex, b: complex, slack: float) -> bool:
    share = min(1, max(0, ((point - a) / (b - a)).real))
    return abs(a + share * (b - a) - point) < slack


def _contacts(loop: Loop, at: complex, edges: Sequence[Edge]) -> Iterator[_Contact]:
    """One for each corner that lies on an edge, if the loop is slid from the origin to `at`."""
    slack = _TOUCH * regions.span([loop])
    for (v, w), (a, b) in itertools.product(edges_of([loop]), edges):
        if _is_on(at + rough(v), rough(a), rough(b), slack):
            yield (along := minus(b, a)), cross(along, minus(a, v))
        if _is_on(rough(a), at + rough(v), at + rough(w), slack):
            yield (along := minus(w, v)), cross(along, minus(a, v))


def _place(contacts: Sequence[_Contact], at: complex, step: Fraction) -> Spot:
    """The point that keeps the contacts. What they leave open is rounded to `step`."""
    x, y = (surd(round(Fraction(part) / step) * step) for part in (at.real, at.imag))
    if not contacts:
        return x, y
    (dx, dy), c = first = contacts[0]
    for (ex, ey), k in contacts[1:]:
        if sine := cross(first[0], (ex, ey)):
            return (c * ex - k * dx) / sine, (c * ey - k * dy) / sine
    return (x, (c + dy * x) / dx) if abs(dx) >= abs(dy) else ((dx * y - c) / dy, y)


def pushed(loop: Loop, corners: Sequence[complex], others: Sequence[Region]) -> Loop | None:
    """The loop, moved to about these corners so that what nearly touches does, exactly.

    The corners keep their order, so a flipped loop runs the other way round. It may be turned by
    a multiple of 15 degrees, or until a side is parallel to another piece's. None if it overlaps.
    """
    sense = sum((a.conjugate() * b).imag for a, b in itertools.pairwise([*corners, corners[0]]))
    own = tuple(minus(spot, loop[0]) for spot in loop)
    if (sense > 0) != (regions.area((own,)) > 0):
        own = tuple(map(mirrored, own))
    edges = [edge for other in others for edge in edges_of(other)]
    angle = cmath.phase((corners[1] - corners[0]) / rough(own[1]))
    unit = _turn(own, cmath.rect(1, angle), edges)
    own = tuple(turned(spot, unit) for spot in own)
    contacts = list(_contacts(own, corners[0], edges))
    coarsest = math.floor(math.log10(regions.span([own]))) - 2
    for power in (coarsest, coarsest - 2):
        place = _place(contacts, corners[0], Fraction(10) ** power)
        moved = tuple(plus(spot, place) for spot in own)
        if not any(regions.overlap(regions.piece_of(moved), other) for other in others):
            return moved
    return None
