"""SVG path data made of lines and circular arcs: the catalog's only geometry."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Matrix = tuple[float, float, float, float, float, float]  # as in SVG: x' = ax + cy + e
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Edge(NamedTuple):
    """A line, or an arc if it has a radius. `clockwise` is as seen on the page, with y down."""

    start: Point
    end: Point
    radius: float = 0
    clockwise: bool = False
    large: bool = False

    def arc(self) -> tuple[Point, float, float]:
        """The centre, the angle at the start and the signed sweep, in radians."""
        (x0, y0), (x1, y1) = self.start, self.end
        chord = math.hypot(x1 - x0, y1 - y0)
        rise = math.sqrt(max(0.0, self.radius**2 - chord**2 / 4)) / chord
        if self.clockwise == self.large:
            rise = -rise
        x, y = (x0 + x1) / 2 - rise * (y1 - y0), (y0 + y1) / 2 + rise * (x1 - x0)
        sweep = 2 * math.asin(min(1.0, chord / 2 / self.radius))
        if self.large:
            sweep = math.tau - sweep
        return (x, y), math.atan2(y0 - y, x0 - x), sweep if self.clockwise else -sweep


class Contour(NamedTuple):
    """Edges joined end to start. In a closed one, the last edge ends where the first starts."""

    edges: tuple[Edge, ...]
    closed: bool


_TOKEN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[^\s,]")
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "A": 7, "Z": 0}
_FARTHEST = 1e6


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    tokens = _TOKEN.findall(data)
    index, command = 0, ""
    while index < len(tokens):
        if tokens[index].isalpha():
            command = tokens[index]
            index += 1
        elif command in ("M", "m"):
            command = "L" if command == "M" else "l"
        elif command in ("", "Z", "z"):
            raise ValueError(f"expected a command, not '{tokens[index]}'")
        size = _ARGUMENTS.get(command.upper())
        if size is None:
            raise ValueError(f"'{command}' is not one of the commands M, L, H, V, A and Z")
        try:
            numbers = [float(token) for token in tokens[index : index + size]]
        except ValueError:
            numbers = []
        if len(numbers) < size or any(abs(number) > _FARTHEST for number in numbers):
            raise ValueError(f"'{command}' needs {size} numbers, none beyond {_FARTHEST:.0f}")
        index += size
        yield command, numbers


def parse_path(data: str) -> tuple[Contour, ...]:
    """Read path data. Raises ValueError, with the cause, if it isn't lines and circular arcs."""
    contours: list[Contour] = []
    edges: list[Edge] = []
    first = here = (0.0, 0.0)
    for command, numbers in _commands(data):
        kind = command.upper()
        x, y = here if command.islower() else (0.0, 0.0)
        if kind == "Z":
            end = first
        elif kind == "H":
            end = (x + numbers[0], here[1])
        elif kind == "V":
            end = (here[0], y + numbers[0])
        else:
            end = (x + numbers[-2], y + numbers[-1])
        if kind != "M" and math.dist(here, end) > 1e-12:
            if kind == "A" and numbers[0] != numbers[1]:
                raise ValueError("an arc's two radii must be equal")
            if kind == "A" and numbers[0]:
                radius = max(abs(numbers[0]), math.dist(here, end) / 2)
                edges.append(Edge(here, end, radius, bool(numbers[4]), bool(numbers[3])))
            else:
                edges.append(Edge(here, end))
        if kind in "MZ":
            if edges:
                contours.append(Contour(tuple(edges), kind == "Z"))
            edges, first = [], end
        here = end
    if edges:
        contours.append(Contour(tuple(edges), False))
    return tuple(contours)


def corners_of(data: str) -> tuple[Point, ...]:
    """Where each edge of the path starts."""
    return tuple(edge.start for contour in parse_path(data) for edge in contour.edges)


@lru_cache(4096)  # points on a grid share few values
def rounded(value: float) -> float:
    """To six decimals, which hides the last bits that differ between maths libraries."""
    value = round(float(value), 6)
    return int(value) if value.is_integer() else value


@lru_cache(4096)
def _number(value: float) -> str:
    return f"{rounded(value):.6f}".rstrip("0").rstrip(".")


def _text(*values: float) -> str:
    return " ".join(map(_number, values))


def format_path(contours: Iterable[Contour]) -> str:
    """Path data with absolute coordinates."""
    parts = []
    for edges, closed in contours:
        parts.append(f"M{_text(*edges[0].start)}")
        for start, end, radius, clockwise, large in edges[
            : -1 if closed and not edges[-1].radius else None
        ]:
            if radius:
                parts.append(f"A{_text(radius, radius, 0, large, clockwise, *end)}")
            elif rounded(start[1]) == rounded(end[1]):
                parts.append(f"H{_text(end[0])}")
            elif rounded(start[0]) == rounded(end[0]):
                parts.append(f"V{_text(end[1])}")
            else:
                parts.append(f"L{_text(*end)}")
        if closed:
            parts.append("Z")
    return "".join(parts)


def polyline(points: Iterable[Point], closed: bool = True) -> Contour:
    corners = list(points)
    ends = corners[1:] + corners[:1] if closed else corners[1:]
    return Contour(tuple(map(Edge, corners, ends)), closed)


def apply(matrix: Matrix, point: Point) -> Point:
    a, b, c, d, e, f = matrix
    return a * point[0] + c * point[1] + e, b * point[0] + d * point[1] + f


def transformed(contours: Iterable[Contour], matrix: Matrix) -> tuple[Contour, ...]:
    """The contours moved, turned, mirrored or scaled evenly."""
    determinant = matrix[0] * matrix[3] - matrix[1] * matrix[2]
    scale, mirrored = math.sqrt(abs(determinant)), determinant < 0

    def moved(edge: Edge) -> Edge:
        start, end = apply(matrix, edge.start), apply(matrix, edge.end)
        return Edge(start, end, edge.radius * scale, edge.clockwise != mirrored, edge.large)

    return tuple(Contour(tuple(map(moved, edges)), closed) for edges, closed in contours)


def _on_circle(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def flattened(contour: Contour, tolerance: float = 1e-3) -> list[Point]:
    """Points along the contour, first to last, whose chords stay within `tolerance` of it."""
    points = [contour.edges[0].start]
    for edge in contour.edges:
        if edge.radius > tolerance:
            centre, angle, sweep = edge.arc()
            steps = math.ceil(abs(sweep) / math.sqrt(8 * tolerance / edge.radius))
            points += [
                _on_circle(centre, edge.radius, angle + sweep * step / steps)
                for step in range(1, steps)
            ]
        points.append(edge.end)
    return points


def bounds(contours: Iterable[Contour]) -> Box:
    points = []
    for contour in contours:
        for edge in contour.edges:
            points += [edge.start, edge.end]
            if edge.radius:
                centre, angle, sweep = edge.arc()
                low, high = sorted((angle / (math.pi / 2), (angle + sweep) / (math.pi / 2)))
                points += [
                    _on_circle(centre, edge.radius, quarter * math.pi / 2)
                    for quarter in range(math.ceil(low), math.floor(high) + 1)
                ]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
