"""Polygons as a puzzle file types them: a list of corners, read exactly."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from tilefolio.common.limits import CELLS, CORNERS
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.polygons import Corner, Polygon

ANY_OUTLINE = "For an outline that leaves the grid, write 'grid: free'."
_DECIMAL = r"(?:\d{1,19}(?:\.\d{0,20})?|\.\d{1,18})(?:[eE][-+]?0?\d)?"
_NUMBER = rf"[-+]?(?:\d{{1,50}}/[1-9]\d{{0,18}}|{_DECIMAL})"
_PAIR = re.compile(rf"[\s,;\[(]*({_NUMBER})(?:\s*,\s*|\s+)({_NUMBER})(?![\d./]|,\d)[\s,;\])]*")
_FINEST = 10**18  # a common denominator beyond this is no grid's, and would slow every test
_FARTHEST = 100_000


def _refuse_roots(node: Node, text: str) -> None:
    if re.search("sqrt|√", text):
        raise node.error(f"a corner on this grid has no square root. {ANY_OUTLINE}")


def _number(node: Node) -> Fraction:
    what = "corners whose coordinates are numbers such as 3, 2.4 or 12/5"
    word = node.word(what).replace("−", "-")
    if not re.fullmatch(_NUMBER, word):
        _refuse_roots(node, word)
        raise node.expected(what)
    return Fraction(word)


def _written_out(node: Node) -> Iterator[Corner]:
    """Read corners from text such as `(0, 0) (2, 1)`, which YAML may have split at its commas."""
    text = ", ".join(item.word("corners") for item in node.items()).replace("−", "-")
    _refuse_roots(node, text)
    rest, bracketed = 0, re.search(r"[(\[]", text)
    while rest < len(text):
        pair = _PAIR.match(text, rest)
        if not pair or (bracketed and not re.search(r"[)\]]", pair[0])):
            raise node.error(
                f"'{shortened(text[rest:])}' is not a corner. On this grid, '{node.key}' "
                "lists corners, such as [[0, 0], [4, 0], [2.4, 0.8]]."
            )
        yield Fraction(pair[1]), Fraction(pair[2])
        rest = pair.end()


def _points(node: Node) -> list[Corner]:
    if not node.value:
        raise node.expected("a list of corners, such as [[0, 0], [4, 0], [4, 2]]")
    if all(item.is_text for item in node.items()):
        return list(_written_out(node))
    points = []
    for place, item in enumerate(node.items(), 1):
        pair = item.items()
        if item.is_mapping:
            fields = item.fields(("x", "y"), required=("x", "y"))
            pair = [fields["x"], fields["y"]]
        if len(pair) != 2:
            raise item.error(f"corner {place} must be [x, y], with a point for decimals: [2.4, 1].")
        points.append((_number(pair[0]), _number(pair[1])))
    return points


def _plain(number: Fraction) -> int | float | str:
    """The number as JSON that reads back exactly."""
    if number.denominator == 1:
        return int(number)
    text = repr(float(number))
    return float(number) if "e" not in text and Fraction(text) == number else str(number)


def corner_text(corner: Corner) -> str:
    return f"({_plain(corner[0])}, {_plain(corner[1])})"


def read_corner(node: Node) -> Corner:
    """One point."""
    if len(points := list(_written_out(node))) != 1:
        raise node.expected("one point, such as [1.5, 0.2]")
    return points[0]


def read_polygon(node: Node, cell_area: Fraction = Fraction(1)) -> Polygon:
    """A simple polygon, anticlockwise."""
    points = _points(node)
    CORNERS.check(len(points), node.file, node.line)
    if math.lcm(*(number.denominator for point in points for number in point)) > _FINEST:
        cause = "these corners lie on no grid. Write whole numbers or short fractions."
        raise node.error(f"{cause} {ANY_OUTLINE}")
    if any(abs(number) > _FARTHEST for point in points for number in point):
        raise node.error(f"a corner lies beyond {_FARTHEST:,}. Move the outline nearer to (0, 0).")
    polygon = polygons.true_corners(points)
    if len(polygon) < 3:
        raise node.error(f"'{node.key}' needs at least three corners that are not on one line.")
    if crossing := polygons.crossing(polygon):
        first, second = (
            f"{corner_text(polygon[side])} to {corner_text(polygon[(side + 1) % len(polygon)])}"
            for side in crossing
        )
        raise node.error(
            f"the outline crosses or touches itself: the side from {first} meets the side from "
            f"{second}. List the corners in their order round the outline."
        )
    area = polygons.area(polygon)
    span = max(max(axis) - min(axis) for axis in zip(*polygon, strict=True))
    CELLS.check(math.ceil(max(abs(area) / cell_area, span)), node.file, node.line)
    return polygon if area > 0 else (polygon[0], *polygon[:0:-1])


def write_polygon(polygon: Polygon) -> list[list[int | float | str]]:
    return [[_plain(x), _plain(y)] for x, y in polygon]
