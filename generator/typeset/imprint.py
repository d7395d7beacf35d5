"""The maker's logo, name, address and notices, as small print."""

from collections.abc import Iterator

from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item, line
from tilefolio.generator.typeset.pagination import Block, Strip
from tilefolio.generator.typeset.typesetter import Typesetter, fixed


def imprint(setter: Typesetter) -> list[Block]:
    """The brand's small print as blocks, or none if the layout has no brand."""
    if not (brand := setter.layout.brand):
        return []
    em, small = setter.em, setter.layout.type(0.8)
    beside = setter.logo_width(2.4 * em) + 0.7 * em if brand.logo else 0
    lines = [
        (setter.strong, text) for text in setter.strong.wrap(brand.name, setter.width - beside)
    ]
    lines += [(small, text) for text in small.wrap(brand.contact, setter.width - beside) if text]
    height = sum(style.leading for style, _ in lines)

    def draw(left: float, top: float) -> Iterator[Item]:
        yield line([(left, top), (left + setter.width, top)], setter.hairline)
        top += 0.6 * em
        if brand.logo:
            room = Rect.at(left, top, beside - 0.7 * em, 2.4 * em)
            yield brand.logo.within(room, mono=setter.theme.mono)
        top += max(0, 2.6 * em - height) / 2
        for style, text in lines:
            yield style.below(text, left + beside, top)
            top += style.leading

    strips = [Strip(max(height, 2.4 * em) + 0.6 * em, draw, em, keep=bool(brand.notices))]
    for notice in brand.notices:
        strips += setter.lines(small, small.wrap(notice, setter.width), 0.4 * em)
    return [fixed(strips)]
