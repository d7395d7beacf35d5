"""Text as outlines, since a laser's software may not have the font."""

import functools
import math
import textwrap
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import Point
from tilefolio.common.errors import InputError, option
from tilefolio.generator.drawing.fonts import Face, Font, check_printable, printable, shaped
from tilefolio.generator.drawing.geometry import Rect, fit, shift
from tilefolio.generator.drawing.text import CAP_HEIGHT
from tilefolio.generator.parts.geometry import Contours, moved, traced

SMALLEST = 2.5  # mm to the em; below this, a scored letter's two sides run together
_LEGIBLE = 1.5  # the same for a filled letter
_LEADING = 1.2
_ALONG = np.linspace(0, 1, 17)[1:, None]


@functools.cache
def _letter(face: Face, glyph: int) -> BaseGeometry:
    """A glyph's shape in ems, y down. Overlapping strokes are merged, so none is scored twice."""
    loops: list[list[Point]] = []
    for command, points in face.outline(glyph):
        if command == "moveTo":
            loops.append([])
        if command == "qCurveTo":
            start, (control, end), t = loops[-1][-1], points, _ALONG
            points = ((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end).tolist()
        loops[-1] += points
    shape: BaseGeometry = Polygon()
    for ring in sorted((Polygon(loop) for loop in loops if loop[2:]), key=lambda ring: -ring.area):
        shape = shape - ring.buffer(0) if ring.exterior.is_ccw else shape | ring.buffer(0)
    return moved(shape, (1 / face.em, 0, 0, -1 / face.em, 0, 0))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _block(font: Font, lines: list[str]) -> BaseGeometry:
    """Centred lines, in ems, round the first line's baseline."""
    check_printable((font, line) for line in lines)
    letters = [
        moved(_letter(run.face, glyph), shift(x - font.width(line, 1) / 2, row * _LEADING - y))
        for row, line in enumerate(lines)
        for run in shaped(font, line)
        for glyph, x, y in run.glyphs
    ]
    return shapely.union_all(letters)


def label(font: Font, text: str, at: Point, em: float, room: float = math.inf) -> Contours:
    """One line, with the middle of its baseline at `at`, shrunk if it is wider than `room`."""
    em = min(em, room / (font.width(text, 1) or 1))
    return traced(moved(_block(font, [text]), (em, 0, 0, em, *at)))


def centred_lines(font: Font, lines: list[str], em: float) -> BaseGeometry:
    return moved(_block(font, lines), (em, 0, 0, em, 0, 0))


def paragraph(font: Font, text: str, em: float, width: float) -> BaseGeometry:
    """Centred lines of about equal length, none wider than `width`. A long text gives nothing."""
    text = one_line(text)
    if not text or len(text) > 1000:
        return Polygon()
    count = max(1, math.ceil(font.width(text, em) / (0.9 * width)))
    longest = max(math.ceil(1.12 * len(text) / count), *map(len, text.split()))
    block = _block(font, textwrap.wrap(text, longest))
    size = min(em, width / Rect(*block.bounds).width) if block else 0
    return moved(block, (size, 0, 0, size, 0, 0)) if size >= _LEGIBLE else Polygon()


def in_cells(
    font: Font, labels: Sequence[tuple[str, BaseGeometry, Point]], em: float
) -> list[Contours]:
    """Each text about its point and within its region, at this size or the largest that fits.

    Numbers share one size and words another, so that they look like a set and stand level.
    """
    placed = []
    for numeric in True, False:
        inks = [
            (moved(ink, shift(0, CAP_HEIGHT / 2)), region, at)
            for text, region, at in labels
            if text.isdecimal() == numeric and (ink := _block(font, [text]))
        ]
        size = em
        for ink, region, at in inks:
            while size > _LEGIBLE and not region.contains(
                moved(ink.envelope, (size, 0, 0, size, *at))
            ):
                size *= 0.97
        if size <= _LEGIBLE and inks:
            raise InputError(
                f"the cells are too small for their labels. Choose a larger {option('unit')}."
            )
        placed += [traced(moved(ink, (size, 0, 0, size, *at))) for ink, _, at in inks]
    return placed


def spot_in(region: BaseGeometry, width: float, height: float) -> Rect | None:
    """A place for this rectangle in the region: the centre, or else the farthest from any edge."""
    box = Rect(*region.bounds)
    x, y = (each.ravel() for each in np.meshgrid(*np.linspace(box[:2], box[2:], 81).T))
    for across, down in (-1, -1), (1, 1), (-1, 1), (1, -1):
        inside = shapely.contains_xy(region, x + across * width / 2, y + down * height / 2)
        x, y = x[inside], y[inside]
    boxes = shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    fits = shapely.contains(region, boxes)
    if not fits.any():
        return None
    off_centre = np.hypot(x - box.centre[0], y - box.centre[1])[fits].round(3)
    if off_centre.min() > 0:
        air = shapely.distance(region.boundary, boxes[fits])
        off_centre = (off_centre / 20 - air).round(3)
    return Rect(*boxes[fits][off_centre.argmin()].bounds)


def fitted(font: Font, text: str, region: BaseGeometry, em: float) -> Contours:
    """The text within the region, at this size or the largest below it that fits, if any does."""
    text = one_line(text)
    if not text or region.is_empty or len(text) > 200:
        return ()
    region = region.simplify(0.05)
    shapely.prepare(region)
    longest = max(map(len, text.split()))
    widths = (max(longest, round(len(text) * share)) for share in (1, 0.65, 0.45))
    wrapped = dict.fromkeys(tuple(textwrap.wrap(text, width)) for width in widths)
    blocks = [_block(font, list(lines)) for lines in wrapped]
    # One line reads best, so more lines, or a line on its side, must earn their place by size.
    ways = [(block, False, 0.8**index) for index, block in enumerate(blocks)]
    ways.append((blocks[0], True, 0.5))
    sizes = [*(size for step in range(40) if (size := em * 0.9**step) > SMALLEST), SMALLEST]
    tries = [
        (size * liking, size, block, turned) for size in sizes for block, turned, liking in ways
    ]
    for _, size, block, turned in sorted(tries, key=lambda each: -each[0]):
        if block.is_empty:
            break
        ink = Rect(*block.bounds).inset(-0.35)
        sides = ink.width * size, ink.height * size
        if spot := spot_in(region, *(sides[::-1] if turned else sides)):
            return traced(moved(block, fit(ink, spot, turned, size)))
    return ()
