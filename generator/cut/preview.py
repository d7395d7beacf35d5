"""A picture of a sheet. A cut file's hairlines are too thin to see."""

from collections.abc import Sequence

from tilefolio.catalog.path import transformed
from tilefolio.common.language import language_code, tr
from tilefolio.generator.cut.sheets import CutSheet, Operation
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.export import rendered
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.geometry import POINT, Rect, shift
from tilefolio.generator.drawing.items import Group, Item, Metadata, Page, Shape, Style, rectangle
from tilefolio.generator.drawing.text import Type

_STOCK = Style("#f7f6f3", "#b5b2aa", 0.25)
_PIXELS = 2400  # along a PNG's longer side


def _page_of(sheet: CutSheet) -> Page:
    """True to size, with the description below."""
    width, height = sheet.size
    scale = max(1, max(width, height) / 250)
    margin, text_width = 8 * scale, max(width, 100 * scale)
    items: list[Item] = [rectangle(Rect(0, 0, width, height), _STOCK)]
    for part, matrix, _ in sheet.placed:
        solid = part.outlines + (() if part.seams else part.holes)
        items.append(Shape(transformed(solid, matrix), Style(mix(part.fill, WHITE, 0.3))))
    for step, _, contours in sheet.lines():
        colour = sheet.colour_of(step)
        style = Style(colour) if step is Operation.ENGRAVE else Style(None, colour, 0.2 * scale)
        items.append(Shape(contours, style))
    own = sheet.settings.lettering_font.own
    heading = Type(Font("bold", own), 4 * scale / POINT)
    body = Type(Font("regular", own), 2.8 * scale / POINT, "#444444")
    top = height + margin
    items.append(heading.fitted(sheet.title, 0, top, text_width))
    lines = body.paragraph(" ".join(sheet.description), 0, top + body.leading / 2, text_width)
    size = text_width + 2 * margin, top + (len(lines) + 0.5) * body.leading + 2 * margin
    return Page(size, Rect(0, 0, *size), [Group([*items, *lines], shift(margin, margin))])


def previews_of(sheets: Sequence[CutSheet], kind: str) -> list[bytes]:
    """One PDF, or a PNG for each sheet."""
    pages = list(map(_page_of, sheets))
    metadata = Metadata(
        sheets[0].title, subject=tr("Preview of a cut file"), language=language_code()
    )
    return rendered(pages, kind, metadata, _PIXELS / max(max(page.size) for page in pages) * 25.4)
