"""Boards and pieces of the square grid that are typed as the corners of their outlines."""

import itertools
from collections.abc import Sequence

from tilefolio.common.errors import InputError
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.corners import read_polygon
from tilefolio.solver.grids.picture import Spot
from tilefolio.solver.puzzlefile.notations.drawings import picture_of

OUTLINES = "lists of corners as outlines, [x, y] with y up"


def is_outline(points: Sequence[Spot]) -> bool:
    """Whether the points lead round a loop, across and down by turns."""
    corners = list(points[:-1] if points and points[0] == points[-1] else points)
    if len(corners) < 4 or {len(corner) for corner in corners} != {2}:
        return False
    sides = itertools.pairwise([*corners, *corners[:2]])
    ways = [(x != u, y != v) for (x, y), (u, v) in sides]
    return all({*pair} == {(True, False), (False, True)} for pair in itertools.pairwise(ways))


def outlined(node: Node) -> Node | None:
    """The picture of the cells within an outline, or None if it leaves the square grid."""
    try:
        polygon = read_polygon(node)
    except InputError:  # the loader says which grids take corners
        return None
    corners = [(int(x), int(y)) for x, y in polygon]
    if any(x % 1 or y % 1 for x, y in polygon) or not is_outline(corners):
        return None
    crossings: dict[int, list[int]] = {}
    for (x, y), (_, v) in itertools.pairwise([*corners, corners[0]]):
        for height in range(min(y, v), max(y, v)):
            crossings.setdefault(height, []).append(x)
    cells = [
        (-height, x)
        for height, ends in crossings.items()
        for left, right in zip(sorted(ends)[::2], sorted(ends)[1::2], strict=True)
        for x in range(left, right)
    ]
    return picture_of(cells, node)
