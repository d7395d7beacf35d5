"""The display list: what a page holds, in millimetres with y down. Colours are "#rrggbb"."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tilefolio.catalog.path import IDENTITY, Contour, Edge, Matrix, Point, parse_path, polyline
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.geometry import POINT, Rect

Anchor = Literal["start", "middle", "end"]

contours_of = functools.lru_cache(maxsize=8192)(parse_path)


class Style(NamedTuple):
    """Fills are even-odd; joins and ends are round. `width` and `dash` are always millimetres."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()


class Shape(NamedTuple):
    """Lines and arcs that are drawn once."""

    contours: tuple[Contour, ...]
    style: Style


class Stamp(NamedTuple):
    """Path data that a file stores once, however often it is placed."""

    path: str
    style: Style
    at: Point = (0, 0)


class Text(NamedTuple):
    """One line, with `at` on its baseline. `Type` in text.py makes these."""

    text: str
    at: Point
    font: Font
    size: float  # in points
    colour: str = "#000000"
    anchor: Anchor = "start"
    angle: float = 0  # degrees clockwise
    drop: float = 0  # millimetres from `at` down to the baseline

    @property
    def width(self) -> float:
        return self.font.width(self.text, self.size) * POINT

    @property
    def start(self) -> float:
        """How far along the baseline, from `at`, the text begins."""
        if self.anchor == "start":
            return 0
        return -self.width / (2 if self.anchor == "middle" else 1)


class Image(NamedTuple):
    """A JPEG or PNG file's bytes, stretched over a rectangle."""

    data: bytes
    rect: Rect


class Group(NamedTuple):
    """Items in coordinates of their own, such as a catalog's.

    The matrix moves geometry only: lines keep their width, and text its size and direction.
    `clip` and `box` are in the coordinates outside the group.
    """

    items: Sequence["Item"]
    matrix: Matrix = IDENTITY
    clip: Rect | None = None
    box: Rect | None = None  # the extent, where the maker knows it; spares measuring each item


class Inset(NamedTuple):
    """Items moved as a picture, so that their lines and text turn and shrink with them."""

    items: Sequence["Item"]
    matrix: Matrix


Item: TypeAlias = Shape | Stamp | Text | Image | Group | Inset


class Bookmark(NamedTuple):
    title: str
    level: int = 0


@dataclass
class Page:
    size: tuple[float, float]
    safe: Rect  # within the margins
    items: list[Item] = field(default_factory=list)
    label: str = ""  # its number as a PDF viewer shows it
    bookmarks: list[Bookmark] = field(default_factory=list)

    def add(self, *items: Item) -> None:
        self.items.extend(items)


class Metadata(NamedTuple):
    title: str = ""
    author: str = ""
    subject: str = ""
    duplex: str | None = None  # the edge that the printer should flip on: "short" or "long"
    language: str = "en"  # a BCP 47 tag


def line(points: Iterable[Point], style: Style, closed: bool = False) -> Shape:
    return Shape((polyline(points, closed),), style)


def circle(centre: Point, radius: float, style: Style) -> Shape:
    west, east = (centre[0] - radius, centre[1]), (centre[0] + radius, centre[1])
    halves = Edge(west, east, radius, True), Edge(east, west, radius, True)
    return Shape((Contour(halves, True),), style)


def rectangle(rect: Rect, style: Style, radius: float = 0) -> Shape:
    """A rectangle, with its corners rounded to `radius`."""
    if not radius:
        return line(rect.corners, style, closed=True)
    left, top, right, bottom = rect
    west, north, east, south = rect.inset(min(radius, rect.width / 2, rect.height / 2))
    points = [
        *((left, north), (west, top), (east, top), (right, north)),
        *((right, south), (east, bottom), (west, bottom), (left, south)),
    ]
    edges = (
        Edge(start, end, 0 if index % 2 else west - left, True)
        for index, (start, end) in enumerate(zip(points, points[1:] + points[:1], strict=True))
    )
    return Shape((Contour(tuple(edges), True),), style)


def texts(items: Iterable[Item]) -> Iterator[Text]:
    for item in items:
        if isinstance(item, Text):
            yield item
        elif isinstance(item, (Group, Inset)):
            yield from texts(item.items)
