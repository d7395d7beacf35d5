"""A front cover: the title over a large picture, with the pieces along the foot."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import POINT, Rect
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter, lines_of

MOST_IN_FRIEZE = 18

Artwork = tuple[Painter, Sequence[Figure]]  # whose pieces to show, and boards to choose from


def cover(title: str, subtitle: str, artwork: Callable[[Typesetter], Artwork | None]) -> Section:
    def lay_out(setter: Typesetter) -> list[Leaf]:
        def draw(index: int) -> Iterator[Item]:
            return front_cover(setter.layout.safe(index), title, subtitle, setter.layout, art)

        art = artwork(setter)
        return [Leaf(draw, landmarks=[Landmark(tr("Cover"), listed=False)], plain=True)]

    return Section(lay_out, front=True)


def front_cover(
    safe: Rect, title: str, subtitle: str, layout: Layout, art: Artwork | None
) -> Iterator[Item]:
    theme = layout.theme
    unit = min(safe.width, safe.height * 0.75) / 100
    area = safe.inset(unit)

    y = area.top + 5 * unit
    yield rectangle(Rect.at(area.left, y, 12 * unit, 1.1 * unit), Style(theme.accent))
    y += 6 * unit
    large = replace(layout.type(weight="bold"), size=11 * unit / POINT)
    small = replace(layout.type(colour=theme.muted), size=max(4.6 * unit / POINT, layout.min_text))
    for text, style, height in ((title, large, 30 * unit), (subtitle, small, 14 * unit)):
        style, lines = set_to_fit(text, style, area.width, height)
        yield from style.paragraph("\n".join(lines), area.left, y, area.width)
        y += len(lines) * style.leading + unit

    foot = replace(small, size=max(3.2 * unit / POINT, layout.min_text), colour=theme.ink)
    bottom = area.bottom
    if layout.author:
        yield foot.fitted(layout.author, area.left, bottom - foot.em / 3, area.width)
        bottom -= foot.em + 4 * unit
    if art is None:
        return
    painter, boards = art
    panel = Rect(area.left, y + 5 * unit, area.right, bottom)
    room = panel.inset(6 * unit)
    if room.height > 0:
        yield rectangle(panel, Style(theme.wash), 1.5 * unit)
    if 1 < len(painter.catalog.pieces) <= MOST_IN_FRIEZE and room.height > 30 * unit:
        yield from frieze(painter, room.trimmed(top=room.height - 8 * unit))
        room = room.trimmed(bottom=13 * unit)
    if room.height > 0:
        gap = 4 * unit
        tall = room.width * boards[0].box.height / boards[0].box.width
        count = max(1, min(len(boards), 4, int((room.height + gap) / (tall + gap))))
        room = room.inset(0, max(0, (room.height + gap - count * (tall + gap)) / 2))
        yield from map(Figure.within, boards, room.cells(count, 1, gap))


def set_to_fit(text: str, style: Type, width: float, height: float) -> tuple[Type, list[str]]:
    """The largest type up to `style` in which the text fits with its words whole, and its lines."""
    style = style.shrunk(max(text.split(), key=style.width, default=""), width)
    if style.width(text) < 1.3 * width:
        style = style.shrunk(text, width)
    while len(lines := style.wrap(text, width)) * style.leading > height:
        if style.size * 0.92 < style.smallest:
            return style, lines_of(style, text, width, max(1, int(height / style.leading)))
        style = replace(style, size=style.size * 0.92)
    return style, lines


def frieze(painter: Painter, band: Rect) -> Iterator[Item]:
    """The pieces in a row, each standing on its narrow side."""
    pieces = [
        painter.piece(piece.name).turned(painter.may_rotate) for piece in painter.catalog.pieces
    ]
    width = sum(piece.box.width for piece in pieces)
    scale = min(band.height / max(p.box.height for p in pieces), 0.72 * band.width / width)
    gap = min((band.width - scale * width) / (len(pieces) - 1), band.height)
    x = band.centre[0] - (scale * width + gap * (len(pieces) - 1)) / 2
    for piece in pieces:
        yield piece.within(Rect.at(x, band.top, piece.box.width * scale, band.height), scale)
        x += piece.box.width * scale + gap
