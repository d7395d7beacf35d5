"""A printed QR code, with its address beside it."""

from collections.abc import Iterator

from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import BLACK
from tilefolio.generator.drawing.items import Item, Shape, Style
from tilefolio.generator.drawing.qr import QUIET, in_lines, modules_across, qr_code
from tilefolio.generator.layouts.layout import Layout

MODULE = 0.42  # mm: five dots at 300 dpi, and what a phone's camera reads from 10 to 15 cm


class LinkTag:
    """Its height has the quiet zone above. The page must be blank below it and to its right."""

    def __init__(self, layout: Layout, address: str, width: float, module: float = MODULE) -> None:
        self._address, self._width, self._module = address, width, module
        self._side, self._quiet = modules_across(address) * module, QUIET * module
        strong, small = layout.type(0.8, "bold"), layout.type(0.7, colour=layout.theme.muted)
        room = max(width - self._side - self._quiet - small.em / 2, small.em)
        self._lines = [(strong, line) for line in strong.wrap(tr("Play and get hints"), room)]
        self._lines += [
            (small, line) for line in in_lines(address, lambda text: small.wrap(text, room))
        ]
        self._text = sum(style.leading for style, _ in self._lines)
        self.height = max(self._side, self._text) + self._quiet

    def draw(self, left: float, top: float) -> Iterator[Item]:
        x, bottom = left + self._width - self._side, top + self.height
        yield Shape(qr_code(self._address, self._module, (x, bottom - self._side)), Style(BLACK))
        y = bottom - self._text
        for style, line in self._lines:
            yield style.below(line, x - self._quiet - style.em / 4, y, "end")
            y += style.leading
