"""How marks look: each has a colour, and a symbol or a picture.

A mark on a cell fills the cell, and one on an edge the triangle between that edge and the cell's
centre. The two marks of a pair are the halves of one symbol, which is whole where they meet.
"""

import functools
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.marks import DrawnMark, MarkKind, mark_colours, other_half, picture_of
from tilefolio.catalog.path import (
    Matrix,
    Point,
    apply,
    flattened,
    format_path,
    polyline,
    transformed,
)
from tilefolio.generator.drawing.colours import BLACK, WHITE, lightness, mix
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Group, Image, Item, Stamp, Style, contours_of
from tilefolio.generator.drawing.symbols import Contours, half_symbol, whole_symbol

_RIM = 0.2  # of a cell's radius: the rim of a piece's own colour round the marks of its cells
_BAND = 0.5  # of the way to its cell's centre, for a mark on the board's border


class Badge(NamedTuple):
    """How one mark is shown."""

    fill: str
    ink: str  # of its symbol
    symbol: Contours  # about a circle of radius 1 or, for half of a pair, standing on y = 0
    top: bool | None = None  # which half of a pair it is, if any
    picture: str = ""


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _frame(origin: Point, down: Point, width: float, height: float) -> Matrix:
    """Turns a drawing so that `down` is down, without mirroring it."""
    x, y = (part / math.hypot(*down) for part in down)
    return y * width, -x * width, x * height, y * height, *origin


def _side(mark: DrawnMark) -> tuple[Point, Point, float, float]:
    """The middle of a marked side, the way in from there, half its length, and the cell's depth."""
    assert mark.side
    middle = _between(*mark.side, 0.5)
    inward = mark.centre[0] - middle[0], mark.centre[1] - middle[1]
    return middle, inward, math.dist(*mark.side) / 2, math.hypot(*inward)


def _room(mark: DrawnMark) -> float:
    """About the radius of the largest circle in a marked cell."""
    edges = (edge for contour in contours_of(mark.path) for edge in contour.edges)
    return min(math.dist(mark.centre, _between(edge.start, edge.end, 0.5)) for edge in edges)


def clear_spot(marks: Iterable[DrawnMark], spot: Point) -> Point:
    """A letter's spot, moved aside if it would hide the symbol of a cell's mark."""
    for mark in (each for each in marks if each.path):
        if math.dist(spot, mark.centre) < 0.3 * (room := _room(mark)):
            return spot[0] - 0.52 * room, spot[1] - 0.52 * room
    return spot


def beside_label(mark: DrawnMark) -> DrawnMark:
    """A cell's mark, shrunk into the cell's first corner to leave room for a label."""
    if mark.side:
        return mark
    x, y = (
        0.62 * part
        for part in _between(contours_of(mark.path)[0].edges[0].start, mark.centre, 0.05)
    )
    matrix = (0.38, 0, 0, 0.38, x, y)
    path = format_path(transformed(contours_of(mark.path), matrix))
    return structs.replace(mark, path=path, centre=apply(matrix, mark.centre))


@functools.lru_cache(64)
def _jpeg(url: str, top: bool | None, mono: bool, pixels: int) -> tuple[bytes, float]:
    """The picture or one half of it, and its height for a width of 1."""
    image = picture_of(url)
    assert image
    image.thumbnail((pixels, pixels))
    first = image.height // 2 if top is False else 0
    last = -(-image.height // 2) if top else image.height
    part = image.crop((0, first, image.width, last)).convert("L" if mono else "RGB")
    part.save(data := io.BytesIO(), "JPEG", quality=85)
    return data.getvalue(), part.height / part.width


def _greys(colours: dict[str, str]) -> dict[str, str]:
    """Greys in the colours' order of lightness, as far apart as they can be."""
    order = sorted(dict.fromkeys(colours.values()), key=lightness, reverse=True)
    step = 0.56 / max(1, len(order) - 1)
    return {
        name: mix(WHITE, BLACK, 0.06 + step * order.index(own)) for name, own in colours.items()
    }


def _area(contours: Contours) -> BaseGeometry:
    return shapely.build_area(shapely.MultiLineString([flattened(own, 0.002) for own in contours]))


def _within_rim(cells: Sequence[DrawnMark], outline: str) -> Contours:
    """The cells, less a band inside the piece's outline, which shows where the piece ends."""
    inner = _area(contours_of(outline)).buffer(-_RIM * _room(cells[0]), join_style="mitre")
    area = shapely.union_all([_area(contours_of(mark.path)) for mark in cells]) & inner
    parts = [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon)]
    return tuple(polyline(ring.coords[:-1]) for ring in shapely.get_rings(parts))


class MarkArt:
    """Draws the marks of one puzzle, in the catalog's units. `pixels` bounds a picture's sides."""

    def __init__(
        self, kinds: Sequence[MarkKind], mono: bool = False, pixels: int = 600, solid: bool = False
    ) -> None:
        # A solid's piece is followed through the layers by its colour, so that shows round a mark.
        self._inset = 0.36 if solid else 0
        self._mono, self._pixels, self.badges = mono, pixels, dict[str, Badge]()
        # Where cells and edges both have marks, a cell's keeps to the middle.
        self._crowded = any(kind.meets for kind in kinds) and any(kind.lies_on for kind in kinds)
        colours, singles, pairs = mark_colours(kinds), 0, 0
        colours = _greys(colours) if mono else colours
        for kind in kinds:
            fill = colours[kind.name]
            ink = mix(fill, BLACK, 0.5) if lightness(fill) > 0.58 else mix(fill, WHITE, 0.8)
            if not (half := other_half(kinds, kind)) or kind.lies_on or half.lies_on:
                self.badges[kind.name] = Badge(fill, ink, whole_symbol(singles), None, kind.picture)
                singles += 1
            elif kind.name not in self.badges:
                first, second = (half, kind) if half.picture and not kind.picture else (kind, half)
                for own, top in (first, True), (second, False):
                    symbol = half_symbol(pairs, top)
                    self.badges[own.name] = Badge(
                        colours[own.name], BLACK, symbol, top, first.picture
                    )
                pairs += 1

    def symbol(self, mark: DrawnMark, size: float = 1, on_board: bool = False) -> Contours:
        """The mark's symbol where it lies. `size` scales one that is not half of a pair."""
        badge = self.badges[mark.name]
        if not mark.side:
            radius = (0.22 if self._crowded else 0.3 * size) * _room(mark)
            return transformed(badge.symbol, (radius, 0, 0, radius, *mark.centre))
        middle, inward, half, depth = _side(mark)
        if badge.top is not None:
            width = min(0.42 * half, 0.42 * depth)
            return transformed(badge.symbol, _frame(middle, inward, width, 0.62 * depth))
        radius = min(0.19 * depth, 0.24 * half) * size * (0.8 if on_board else 1)
        spot = _between(middle, mark.centre, _BAND / 2 if on_board else 0.37)
        return transformed(badge.symbol, _frame(spot, (-inward[0], -inward[1]), radius, radius))

    def _field(self, mark: DrawnMark, on_board: bool) -> Contours:
        if not mark.side:
            inset = 0 if on_board else 0.66 if self._crowded else self._inset
            x, y = (part * inset for part in mark.centre)
            return transformed(contours_of(mark.path), (1 - inset, 0, 0, 1 - inset, x, y))
        inner = [_between(end, mark.centre, _BAND) for end in reversed(mark.side)]
        return (polyline([*mark.side, *(inner if on_board else [mark.centre])]),)

    def _picture(self, mark: DrawnMark) -> Item:
        badge = self.badges[mark.name]
        data, tall = _jpeg(badge.picture, badge.top, self._mono, self._pixels)
        if not mark.side:
            width = 1.4 * _room(mark) / max(1, tall)
            rect = Rect(-width / 2, -width * tall / 2, width / 2, width * tall / 2)
            return Group([Image(data, rect)], (1, 0, 0, 1, *mark.centre))
        # The largest rectangle of this shape that stands on the side, within its triangle.
        middle, (x, y), half, depth = _side(mark)
        width = 1 / (0.5 / half + tall / depth)
        if badge.top is False:
            down, rect = (x, y), Rect(-width / 2, 0, width / 2, width * tall)
        else:
            down, rect = (-x, -y), Rect(-width / 2, -width * tall, width / 2, 0)
        return Group([Image(data, rect)], _frame(middle, down, 1, 1))

    def on_cells(
        self, marks: Iterable[DrawnMark], cells: Iterable[tuple[int, ...]]
    ) -> list[Badge | None]:
        """The badge of each of a solid's cells, by their coordinates."""
        badges = {mark.cell: self.badges[mark.name] for mark in marks}
        return list(map(badges.get, cells)) if badges else []

    def ground(self, names: Iterable[str], fill: str) -> str:
        """A piece's own colour, paled where halves of symbols must stand out on it."""
        halves = [badge for badge in map(self.badges.__getitem__, names) if badge.top is not None]
        if any(badge.picture for badge in halves):
            return WHITE
        return mix(fill, WHITE, 0.86) if halves else fill

    def on_board(self, marks: Sequence[DrawnMark], line: float) -> Iterator[Item]:
        """A board's marks, which are paler than a piece's."""
        return self.items(marks, line, 0.5, True)

    def items(
        self,
        marks: Sequence[DrawnMark],
        line: float,
        fade: float = 0,
        on_board: bool = False,
        outline: str = "",
    ) -> Iterator[Item]:
        """Stamps, and groups that hold a picture. `fade` is the share of white in each colour.

        `outline` is that of the piece that has the marks.
        """
        for on_edge, name in sorted({(bool(mark.side), mark.name) for mark in marks})[::-1]:
            badge = self.badges[name]
            own = [mark for mark in marks if (bool(mark.side), mark.name) == (on_edge, name)]
            fill, ink = mix(badge.fill, WHITE, fade), mix(badge.ink, WHITE, fade)
            if outline and not (on_edge or self._inset or self._crowded):
                yield Stamp(format_path(_within_rim(own, outline)), Style(fill))
            elif badge.top is None:
                field = (contour for mark in own for contour in self._field(mark, on_board))
                yield Stamp(format_path(field), Style(fill))
            if badge.picture:
                yield from map(self._picture, own)
            else:
                path = format_path(c for mark in own for c in self.symbol(mark, 1, on_board))
                yield Stamp(path, Style(ink) if badge.top is None else Style(fill, ink, line))
