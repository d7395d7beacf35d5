"""Measuring, fitting and wrapping text. Nothing is read as markup."""

import bisect
from dataclasses import dataclass, replace

from tilefolio.catalog.path import Point
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.geometry import POINT
from tilefolio.generator.drawing.items import Anchor, Text

# In ems, from the baseline.
CAP_HEIGHT, ASCENT, DESCENT = 0.714, 0.78, 0.24
_MOST_PER_EM = 8  # characters; it bounds the work of breaking a very long text


@dataclass(frozen=True)
class Type:
    """A font at a size in points, in a colour. Every other length is in millimetres."""

    font: Font
    size: float
    colour: str = "#000000"
    smallest: float = 4  # `shrunk` goes no lower

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def ascent(self) -> float:
        return ASCENT * self.em

    @property
    def height(self) -> float:
        """The height of one line, from its ascenders to its descenders."""
        return (ASCENT + DESCENT) * self.em

    @property
    def leading(self) -> float:
        """The distance between baselines. Large type needs less."""
        return self.em * (1.42 if self.size < 15 else 1.18)

    def width(self, text: str) -> float:
        return self.font.width(text, self.size) * POINT

    def at(self, text: str, x: float, y: float, anchor: Anchor = "start", angle: float = 0) -> Text:
        """The text with its baseline at `y`."""
        return Text(text, (x, y), self.font, self.size, self.colour, anchor, angle)

    def below(self, text: str, x: float, top: float, anchor: Anchor = "start") -> Text:
        return self.at(text, x, top + self.ascent, anchor)

    def centred(self, text: str, point: Point, anchor: Anchor = "middle") -> Text:
        """The text with its capitals centred on `point`, even inside a turned group."""
        return self.at(text, *point, anchor)._replace(drop=CAP_HEIGHT * self.em / 2)

    def shrunk(self, text: str, width: float) -> "Type":
        """Small enough for the text to fit the width, if that is still legible."""
        needed = self.width(text)
        if needed <= max(width, 0) or self.size <= self.smallest:
            return self
        return replace(self, size=max(self.size * width / needed * 0.999, self.smallest))

    def shortened(self, text: str, width: float) -> str:
        """The text, cut off with an ellipsis if it is wider than `width`."""
        if self.width(text) <= width:
            return text
        room = width - self.width("…")
        return text[: self._fitting(text, room)].rstrip() + "…" if room >= 0 else ""

    def fitted(self, text: str, x: float, y: float, width: float, anchor: Anchor = "start") -> Text:
        """One line no wider than `width`: shrunk first, and cut off only if that isn't enough."""
        smaller = self.shrunk(text, width)
        return smaller.at(smaller.shortened(text, width), x, y, anchor)

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines no wider than `width`. A newline starts one, and a no-break space holds."""
        lines = []
        for rest in text.split("\n"):
            while (count := max(1, self._fitting(rest, width))) < len(rest):
                space = rest.rfind(" ", 1, count + 1)
                end = space if space > 0 else count
                lines.append(rest[:end].rstrip(" "))
                rest = rest[end:].lstrip(" ")
            lines.append(rest)
        return lines

    def balanced(self, text: str, width: float) -> list[str]:
        """As few lines as `wrap` gives, and as even as can be, so that no word is stranded."""
        count = len(self.wrap(text, width))
        least = min(width, max(map(self.width, text.split(" "))) + 1e-6)
        widths = (least + (width - least) * step / 24 for step in range(25))
        tries = (self.wrap(text, each) for each in widths)
        return next((lines for lines in tries if len(lines) <= count), self.wrap(text, width))

    def paragraph(
        self, text: str, x: float, top: float, width: float, anchor: Anchor = "start"
    ) -> list[Text]:
        """Wrapped lines. Together they are `leading` times their number tall."""
        return [
            self.below(words, x, top + index * self.leading, anchor)
            for index, words in enumerate(self.wrap(text, width))
        ]

    def _fitting(self, text: str, width: float) -> int:
        """How many of the first characters fit."""
        most = min(len(text), int(max(0, width) / self.em * _MOST_PER_EM))
        if self.width(text[:most]) <= width:
            return most
        return bisect.bisect(range(1, most + 1), width + 1e-9, key=lambda n: self.width(text[:n]))
