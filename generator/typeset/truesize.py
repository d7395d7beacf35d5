"""Figures at a given scale: several to a page, or one over several pages, above a ruler."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tilefolio.common.errors import InputError
from tilefolio.common.language import tr
from tilefolio.common.limits import PAGES
from tilefolio.generator.drawing.geometry import Rect, shift
from tilefolio.generator.drawing.items import Group, Item, Style, line, rectangle
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.galleries import CAPTION_GAP, Panel, shelves
from tilefolio.generator.typeset.pagination import Landmark, drawn, filled
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter

OVERLAP = 10  # mm that neighbouring parts of a large figure have in common
_EDGE, _LOCATOR, _LONGEST, _TICK = 1, 14, 100, 3  # mm; the edge is for the width of lines


class Plates:
    """Pages on which scale matters. If they are `measured`, each has a ruler at its foot."""

    def __init__(self, setter: Typesetter, measured: bool = True) -> None:
        self.setter, self.layout, small = setter, setter.layout, setter.layout.type(0.8)
        self._foot = measured * (_TICK + small.height + 2 * small.leading + 1.5)
        self.area = self.layout.body().trimmed(bottom=measured * (self._foot + 3))
        if measured and min(self.area.width, self.area.height) < 3 * OVERLAP:
            raise InputError(
                f"{setter.width:.0f} x {setter.height:.0f} mm within the margins is too small for "
                "a drawing and a ruler. Choose larger paper or smaller margins."
            )

    def largest_scale(self, panel: Panel) -> float:
        """The largest scale at which the figure and its caption fit one page."""
        caption = CAPTION_GAP * self.setter.em + panel.style.leading if panel.style else 0
        room, box = self.area.inset(_EDGE).trimmed(bottom=caption), panel.figure.box
        return min(room.width / box.width, room.height / box.height)

    def parts(self, figure: Figure, scale: float) -> tuple[int, int]:
        """The rows and columns of pages that the figure needs."""
        width, height = _size(figure, scale)
        return (
            max(1, math.ceil((height - OVERLAP) / (self.area.height - OVERLAP) - 1e-9)),
            max(1, math.ceil((width - OVERLAP) / (self.area.width - OVERLAP) - 1e-9)),
        )

    def leaf(
        self,
        draw: Callable[[Rect], Iterable[Item]],
        scale: float,
        remark: str = "",
        part: tuple[int, int, int] | None = None,
    ) -> Leaf:
        """`draw` fills the area. `part` is an index into so many rows and columns of pages."""

        def page(index: int) -> Iterator[Item]:
            body = self.layout.body(index)
            yield from draw(body._replace(bottom=self.area.bottom))
            foot = body._replace(top=body.bottom - self._foot)
            if part:
                yield _locator(*part, foot.trimmed(left=foot.width - _LOCATOR), self.layout)
                foot = foot.trimmed(right=_LOCATOR + 2)
            if self._foot:
                yield from _ruler(foot, self.layout, scale, remark)

        return Leaf(page)

    def leaves(
        self, panels: Sequence[Panel], scale: float, name: str, remark: str = ""
    ) -> list[Leaf]:
        """First the figures that fit a page, and then the others in parts."""
        small = [panel for panel in panels if scale <= self.largest_scale(panel)]
        strips = shelves(self.setter, small, scale, 9 * any(panel.title for panel in small))
        leaves = []
        for own in filled(strips, self.area.height) or ():
            leaves.append(leaf := self.leaf(partial(drawn, own, centred=True), scale, remark))
            leaf.keys = titles = [str(key) for strip in own for key in strip.keys]
            leaf.range = titles[0] if len(titles) == 1 else name
            if titles or not leaves[1:]:
                mark = f"{titles[0]} …" if titles[1:] else leaf.range
                leaf.landmarks.append(Landmark(mark, listed=False))
        for panel in (panel for panel in panels if scale > self.largest_scale(panel)):
            first, *rest = self.in_parts(panel.figure, scale, panel.title or name)
            first.landmarks.append(Landmark(panel.title or name, listed=False))
            PAGES.check(len(leaves := [*leaves, first, *rest]))
        return leaves

    def in_parts(self, figure: Figure, scale: float, name: str) -> list[Leaf]:
        rows, columns = self.parts(figure, scale)
        PAGES.check(count := rows * columns, advice="Choose a smaller unit or larger paper.")
        joining = tr("Trim at the solid lines; lay each cut edge on its neighbour’s dashed line.")
        leaves = []
        for index in range(count):
            draw, part = partial(self._part, figure, scale, index), (index, rows, columns)
            leaves.append(
                self.leaf(draw, scale, joining, part) if count > 1 else self.leaf(draw, scale)
            )
            leaves[-1].range = (
                tr("{name}, part {number} of {count}", name=name, number=index + 1, count=count)
                if count > 1
                else name
            )
        return leaves

    def _part(self, figure: Figure, scale: float, index: int, area: Rect) -> Iterator[Item]:
        """One part, with solid lines to cut along and dashed ones to lay the next parts against."""
        (rows, columns), (width, height) = self.parts(figure, scale), _size(figure, scale)
        row, column = divmod(index, columns)
        across, down = (width - OVERLAP) / columns, (height - OVERLAP) / rows
        window = Rect(*area.centre, *area.centre).inset(
            -(across + OVERLAP) / 2, -(down + OVERLAP) / 2
        )
        left, top = window[:2]
        whole = Rect.at(left, top, width, height).moved(shift(-column * across, -row * down))
        yield Group([figure.within(whole, scale)], clip=window)
        solid = Style(stroke=self.layout.theme.ink, width=self.layout.line(0.12))
        for step, style in enumerate((solid, solid._replace(dash=(2, 1.5)))):
            if 0 < column + step < columns:
                yield line([(left + step * across, y) for y in (area.top, area.bottom)], style)
            if 0 < row + step < rows:
                yield line([(x, top + step * down) for x in (area.left, area.right)], style)


def _size(figure: Figure, scale: float) -> tuple[float, float]:
    return figure.box.width * scale + 2 * _EDGE, figure.box.height * scale + 2 * _EDGE


def _locator(index: int, rows: int, columns: int, rect: Rect, layout: Layout) -> Group:
    """A small map of the pages, with this one filled, at the right of `rect`."""
    side = min(rect.height / rows, rect.width / columns, rect.height / 2)
    whole = Rect(rect.right - side * columns, rect.bottom - side * rows, *rect[2:])
    cells, outline = whole.cells(rows, columns), Style(None, layout.theme.muted, layout.line(0.15))
    here = rectangle(cells[index], Style(layout.theme.accent))
    return Group([here, *(rectangle(cell, outline) for cell in cells)])


def _ruler(rect: Rect, layout: Layout, unit: float, remark: str) -> Iterator[Item]:
    """A millimetre scale over two lines of text: what to check, and the remark."""
    small, muted = layout.type(0.8), layout.type(0.8, colour=layout.theme.muted)
    room = rect.width - small.width("000")
    length = _LONGEST if room >= _LONGEST else int(room // 10 * 10)
    style = Style(stroke=layout.theme.ink, width=layout.line(0.12))
    left, base = rect.left + small.width("0") / 2, rect.top + small.height + _TICK + 0.3
    items: list[Item] = [line([(left, base), (left + length, base)], style)]
    for mm in range(length + 1):
        tick = _TICK * (1 if mm % 10 == 0 else 0.7 if mm % 5 == 0 else 0.4)
        items.append(line([(left + mm, base - tick), (left + mm, base)], style))
        if mm % (10 if small.width("000") < 8 else 50) == 0:
            items.append(small.below(str(mm), left + mm, rect.top, "middle"))
    yield Group(items)
    check = tr(
        "Unit {unit} mm. Print at actual size: this ruler must be {length} mm long.",
        unit=round(unit, 2),
        length=length,
    )
    for index, text in enumerate(filter(None, (check, remark))):
        y = base + 1.2 + muted.ascent + index * muted.leading
        yield muted.fitted(text, rect.left, y, rect.width)
