"""The convex forms of one area, with corners on the grid and edges along legs or hypotenuses."""

import itertools
from collections.abc import Iterator

from tilefolio.common.limits import MEMBERS

Corners = tuple[tuple[int, int], ...]
_Sides = tuple[int, ...]  # the number of steps in each direction

_UPWARD = ((1, 0), (2, 1), (1, 2), (0, 1), (-1, 2), (-2, 1))
_DIRECTIONS = _UPWARD + tuple((-x, -y) for x, y in _UPWARD)


def convex_forms(area: int) -> list[Corners]:
    """One of each up to turns and mirrors, in the order of their numbers: by corners, and then by
    their sides, anticlockwise from the bottom, the longest first.
    """
    # A form is an upward half and, turned round, another that ends at the same point.
    halves: dict[tuple[int, int, int], list[_Sides]] = {}
    pairs, most = 0, MEMBERS.most
    for sides, x, y, swept in _halves((), 0, 0, 0, 2 * area):
        halves.setdefault((x, y, swept), []).append(sides)
        # Each pair of halves that fit is a form, in one of at most eight views.
        pairs += len(halves.get((x, y, 2 * area - swept), ()))
        if pairs > 8 * most:
            raise MEMBERS.refusal(most + 1)
    forms = {
        max(_views(up + down))
        for (x, y, swept), ups in halves.items()
        for up, down in itertools.product(ups, halves.get((x, y, 2 * area - swept), ()))
    }
    MEMBERS.check(len(forms))
    order = sorted(forms, key=lambda sides: (-sides.count(0), [-steps for steps in sides]))
    return [_corners(sides) for sides in order]


def _halves(
    sides: _Sides, x: int, y: int, swept: int, most: int
) -> Iterator[tuple[_Sides, int, int, int]]:
    """The ways to extend half an outline. `swept` is twice the area that its chord closes."""
    if len(sides) == len(_UPWARD):
        yield sides, x, y, swept
        return
    dx, dy = _UPWARD[len(sides)]
    for steps in range(most + 1):
        if swept > most:
            return
        yield from _halves((*sides, steps), x, y, swept, most)
        x, y, swept = x + dx, y + dy, swept + x * dy - y * dx


def _views(sides: _Sides) -> Iterator[_Sides]:
    for face in (sides, sides[:1] + sides[:0:-1]):
        for quarter in range(0, len(sides), 3):
            yield face[quarter:] + face[:quarter]


def _corners(sides: _Sides) -> Corners:
    x, y, corners = 0, 0, []
    for steps, (dx, dy) in zip(sides, _DIRECTIONS, strict=True):
        if steps:
            corners.append((x, y))
            x, y = x + steps * dx, y + steps * dy
    left = min(x for x, _ in corners)
    return tuple((x - left, y) for x, y in corners)
