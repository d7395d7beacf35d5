"""A first page: a plain title page, or a front cover in one of the designs."""

from collections.abc import Iterator
from dataclasses import replace

from tilefolio.catalog.model import Catalog
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import POINT, Rect
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.figures.spoilers import showable
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.cover_design import (
    Artist,
    Artwork,
    CoverDesign,
    FrontCover,
    frieze,
    has_frieze,
    set_to_fit,
)
from tilefolio.generator.typeset.cover_styles import STYLES
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter

_USUAL_DESIGN = "modern"


def puzzle_artwork(catalog: Catalog, setter: Typesetter) -> Artwork:
    """Solutions that give nothing away or, if there are none, the shape to make."""
    shown = [setter.painter(each.catalog).cover_figure(each.solution) for each in showable(catalog)]
    shapes = [each.catalog for each in catalog.members if each.catalog] or [catalog]
    return setter.painter(catalog), shown or [_unsolved(setter.painter(shapes[len(shapes) // 2]))]


def _unsolved(painter: Painter) -> Figure:
    fill = mix(painter.theme.piece_colour(0), WHITE, 0.6 if painter.labels.any else 0.15)
    fixed = painter.fills.of_placements(painter.catalog.fixed)
    return painter.whole_shape() or painter.arrangement(
        fixed, ground=lambda scale: painter.ground(scale, fill=WHITE if fixed else fill)
    )


def design_of(cover: FrontCover, layout: Layout, artist: Artist, area: Rect) -> CoverDesign:
    name = cover.design or (layout.brand and layout.brand.design) or _USUAL_DESIGN
    return STYLES[name](cover, layout, artist, area)


def first_page(cover: FrontCover, artist: Artist) -> Section:
    """A cover, if there is a brand or a look was chosen. A print shop's book has a cover of its
    own, so it starts with a title page.
    """

    def lay_out(setter: Typesetter) -> list[Leaf]:
        layout = setter.layout
        chosen = layout.brand or cover.design or any(cover.colours) or cover.picture

        def draw(index: int) -> Iterator[Item]:
            whole = layout.safe(index)
            if not chosen or layout.shop:
                yield from _title_page(whole, cover, layout, art)
                return
            area = whole.inset(0.07 * min(whole.width, whole.height))
            design = design_of(cover, layout, artist, area)
            yield rectangle(whole, Style(design.ground))
            yield design.clipped(whole, area)

        art = artist(setter)
        return [Leaf(draw, landmarks=[Landmark(tr("Cover"), listed=False)], plain=True)]

    return Section(lay_out, front=True)


def _title_page(
    safe: Rect, cover: FrontCover, layout: Layout, art: Artwork | None
) -> Iterator[Item]:
    theme = layout.theme
    unit = min(safe.width, safe.height * 0.75) / 100
    area = safe.inset(unit)
    large = replace(layout.type(weight="bold"), size=11 * unit / POINT)
    small = replace(layout.type(colour=theme.muted), size=max(4.6 * unit / POINT, layout.min_text))
    foot = replace(small, size=max(3.2 * unit / POINT, layout.min_text), colour=theme.ink)

    y = area.top + 5 * unit
    yield rectangle(Rect.at(area.left, y, 12 * unit, 1.1 * unit), Style(theme.accent))
    if series := cover.series_line:
        left = area.left + 15 * unit
        yield foot.fitted(series, left, y + 1.7 * unit, area.right - left)
    y += 6 * unit
    for text, style, height in (cover.title, large, 30), (cover.subtitle, small, 14):
        style, lines = set_to_fit(text, style, area.width, height * unit)
        yield from style.paragraph("\n".join(lines), area.left, y, area.width)
        y += max(1, len(lines)) * style.leading + unit

    brand, baseline = layout.brand, area.bottom - foot.em / 3
    share = area.width * (0.48 if brand and layout.author else 1)
    if layout.author:
        yield foot.fitted(layout.author, area.left, baseline, share)
    if brand:
        yield foot.fitted(brand.name, area.right, baseline, share, "end")
    bottom = area.bottom - (foot.em + 4 * unit) * bool(brand or layout.author)
    if art:
        yield from _panel(Rect(area.left, y + 5 * unit, area.right, bottom), unit, layout, art)


def _panel(panel: Rect, unit: float, layout: Layout, art: Artwork) -> Iterator[Item]:
    (painter, boards), room = art, panel.inset(6 * unit)
    if room.height <= 0:
        return
    yield rectangle(panel, Style(layout.theme.wash), 1.5 * unit)
    if has_frieze(painter) and room.height > 30 * unit:
        yield from frieze(painter, room.trimmed(top=room.height - 8 * unit))
        room = room.trimmed(bottom=13 * unit)
    gap = 4 * unit
    tall = room.width * boards[0].box.height / boards[0].box.width
    count = max(1, min(len(boards), 4, int((room.height + gap) / (tall + gap))))
    room = room.inset(0, max(0, (room.height + gap - count * (tall + gap)) / 2))
    yield from map(Figure.within, boards, room.cells(count, 1, gap))
