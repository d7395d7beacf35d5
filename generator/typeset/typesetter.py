"""Sections, their pages, and the typography of titles, headings and passages of text."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import cachetools

from tilefolio.catalog.model import Catalog
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.drawing.naming import source_line
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.figures.fills import Palette
from tilefolio.generator.figures.kinds import painter_for
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.layouts.brand import credit_lines
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.pagination import Block, Landmark, Strip, Topic, drawn, paginate

_SIDE_HEADS_FROM = 42  # ems of page width, below which headings go above their text
_WIDEST_TEXT = 42  # ems
_A4_SIDE = 62  # ems along a square as large as the standard layout's text area


@dataclass
class Leaf:
    """A page that is laid out. It is drawn only once every page has its number."""

    draw: Callable[[int], Iterable[Item]]  # given its index, which decides the bound side
    section: str = ""  # these two stand for {section} and {range} in the header and footer
    range: str = ""
    landmarks: list[Landmark] = field(default_factory=list)
    keys: Sequence[Hashable] = ()  # by which other pages can refer to it
    plain: bool = False  # without header and footer
    alone: bool = False  # on a right-hand page with a blank back, so that it can be cut up
    recto: bool = False  # on a right-hand page, so that the next leaf is its back
    safe: Rect | None = None  # its margins, if they are not the layout's
    notice: str = ""  # its section's
    folio: str = ""  # the number that it bears


class Section(NamedTuple):
    """A part of a book, which starts on a new page. It holds the catalogs that it draws from."""

    lay_out: Callable[["Typesetter"], list[Leaf]]
    front: bool = False  # numbered in roman, before page 1
    refers: bool = False  # prints page numbers, so it is laid out again once those are known
    notice: str = ""  # stands at the foot of each of its pages, whatever the layout says


def fixed(strips: list[Strip]) -> Block:
    return lambda zoom: strips


def lines_of(style: Type, text: str, width: float, most: int) -> list[str]:
    """The text wrapped, and cut off if it needs more lines than `most`."""
    lines = style.wrap(text, width) if text else []
    if len(lines) > most:
        lines[most - 1 :] = [style.shortened(" ".join(lines[most - 1 :]), width)]
    return lines


class Typesetter:
    """Makes blocks for one layout, and pours them into pages."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.theme = layout, layout.theme
        self.folios: dict[Hashable, str] = {}  # these two are empty until pages are numbered
        self.contents: list[tuple[Landmark, str]] = []
        self._painters: dict[int, Painter] = {}
        self._palette: Palette = {}
        area = layout.body()
        self.width, self.height = area.width, area.height
        self.text = layout.type(1.08)
        self.strong = layout.type(0.95, "bold")
        self.small = layout.type(0.88, colour=self.theme.muted)
        self.em = self.text.em
        self.hairline = Style(stroke=self.theme.rule, width=layout.line(0.15))
        self.indent = 0.25 * self.width if self.width > _SIDE_HEADS_FROM * self.em else 0
        self.measure = min(self.width - self.indent, _WIDEST_TEXT * self.em)

    @cachetools.cachedmethod(lambda self: self._painters, key=lambda _, catalog: id(catalog))
    def painter(self, catalog: Catalog) -> Painter:
        return painter_for(catalog, self.layout, self._palette)

    def piece_names(self) -> list[str]:
        """The names of the pieces of every catalog that has been drawn from."""
        pieces = (piece for painter in self._painters.values() for piece in painter.catalog.pieces)
        return list(dict.fromkeys(name for piece in pieces for name in piece.names))

    def credit(self, catalog: Catalog) -> str:
        """The user's credit lines or, by default, the puzzle's source."""
        return "\n".join(credit_lines(self.layout.credits, [source_line(catalog)]))

    def logo_width(self, height: float) -> float:
        """Of the brand's logo at this height, but at most a third of the page. 0 without one."""
        logo = self.layout.brand and self.layout.brand.logo
        return min(height * logo.box.width / logo.box.height, self.width / 3) if logo else 0

    def page(self, key: Hashable) -> str:
        """The number of the page that has this key."""
        return self.folios.get(key, "0")

    def pour(self, topics: Sequence[Topic], section: str) -> list[Leaf]:
        """The topics broken into pages. A page's running head names the chapter at its top."""

        def draw(strips: Sequence[Strip], index: int) -> Iterator[Item]:
            return drawn(strips, self.layout.body(index))

        leaves, chapter = [], ""
        for strips in paginate(topics, self.height):
            marks = [strip.landmark for strip in strips if strip.landmark]
            head = strips[0].landmark.title if strips[0].landmark else chapter
            keys = [key for strip in strips for key in strip.keys]
            leaves.append(
                Leaf(partial(draw, strips), section, head * (head != section), marks, keys)
            )
            chapter = marks[-1].title if marks else chapter
        return leaves

    def scale_for(self, boxes: Sequence[Rect], across: float) -> float:
        """The scale at which square figures of the same area would go `across` an A4 page.

        Where the text is large for its page, so are the figures.
        """
        width, height = max(box.width for box in boxes), max(box.height for box in boxes)
        side = math.sqrt(self.width * self.height)
        side = max(side, math.sqrt(side * _A4_SIDE * self.em))
        return 0.8 * side / math.sqrt(width * height) / across

    def lines(
        self, style: Type, lines: Sequence[str], before: float, x: float = 0, keep: bool = False
    ) -> list[Strip]:
        """A page breaks only where it leaves two of the lines on either side."""

        def draw(words: str, left: float, top: float) -> list[Item]:
            return [style.below(words, left + x, top)]

        last = len(lines) - 1
        return [
            Strip(
                style.leading,
                partial(draw, words),
                before * (index == 0),
                keep or (index in (0, last - 1) and index < last),
            )
            for index, words in enumerate(lines)
        ]

    def title(self, title: str, subtitle: str) -> Block:
        large = self.layout.type(min(3.6, self.width / self.em / 13), "bold")
        lesser = self.layout.type(1.4, colour=self.theme.muted)
        logo, tall = self.layout.brand and self.layout.brand.logo, 1.4 * large.em
        wide = self.logo_width(tall)
        width = self.width - (wide + self.em) * bool(logo)
        strips = self.lines(large, lines_of(large, title, width, 3), 0, keep=True)
        strips += self.lines(lesser, lesser.wrap(subtitle, width), 0.2 * self.em, keep=True)

        def draw(left: float, top: float) -> list[Item]:
            room = Rect.at(left + self.width - wide, top + self.em, wide, tall)
            return [logo.within(room, mono=self.theme.mono)] if logo else []

        return fixed([Strip(self.em, draw, keep=True), *strips])

    def chapter(self, heading: str, listed: bool = True) -> Block:
        style = self.layout.type(1.9 if self.indent else 1.5, "bold")

        def draw(left: float, top: float) -> list[Item]:
            bar = Rect.at(left, top, 2.4 * self.em, 0.25 * self.em)
            words = style.fitted(heading, left, top + 0.9 * self.em + style.ascent, self.width)
            return [rectangle(bar, Style(self.theme.accent)), words]

        height = 0.9 * self.em + style.height
        landmark = Landmark(heading, listed=listed)
        return fixed([Strip(height, draw, 2.6 * self.em, True, landmark=landmark)])

    def paragraph(self, text: str, style: Type | None = None, keep: bool = False) -> Block:
        """Text without a heading. `keep` holds it to what follows."""
        style = style or self.text
        lines = style.wrap(_without_widow(text), min(self.width, _WIDEST_TEXT * self.em))
        return fixed(self.lines(style, lines, 0.7 * self.em, keep=keep))

    def passage(self, heading: str, *paragraphs: str, keep: bool = True) -> Block:
        """Text under or beside a small heading. `keep` holds it to the figures that follow."""
        style = self.layout.type(1.08, "bold", self.theme.accent)
        strips: list[Strip] = []
        for text in filter(None, paragraphs):
            lines = self.text.wrap(_without_widow(text), self.measure)
            strips += self.lines(self.text, lines, 0.5 * self.em, self.indent)
        if not self.indent:
            above = self.lines(style, lines_of(style, heading, self.width, 3), 0, keep=True)
            strips = [*above, strips[0]._replace(before=0.15 * self.em), *strips[1:]]
        else:
            beside = self.lines(style, lines_of(style, heading, self.indent - self.em, 3), 0)
            for index, head in enumerate(beside):
                strips[index : index + 1] = [_joined(head, *strips[index : index + 1])]
        strips[0] = strips[0]._replace(before=1.4 * self.em)
        strips[-2:] = [strip._replace(keep=keep or strip.keep) for strip in strips[-2:]]
        return fixed(strips)

    def facts(self, facts: Sequence[tuple[str, str]]) -> Block:
        """A band of large numbers, each over what it counts."""
        column = self.width / len(facts)
        large = self.layout.type(2.2, "bold")
        large = large.shrunk(max((value for value, _ in facts), key=large.width), 0.88 * column)
        height = large.height + self.small.leading + 1.5 * self.em

        def draw(left: float, top: float) -> Iterator[Item]:
            band = self.hairline if self.theme.mono else Style(self.theme.wash)
            yield rectangle(Rect.at(left, top, self.width, height), band, 1.2)
            for index, (value, what) in enumerate(facts):
                x, y = left + (index + 0.5) * column, top + 0.85 * self.em
                yield large.below(value, x, y, "middle")
                y += large.height + self.small.ascent
                yield self.small.fitted(what, x, y, 0.95 * column, "middle")

        return fixed([Strip(height, draw, 1.6 * self.em)])

    def legend(self, colours: Sequence[str], low: str, high: str) -> Block:
        """A ramp of colours between two labels."""
        start = self.indent + self.small.width(low) + 0.6 * self.em
        room = self.width - start - self.small.width(high) - 0.6 * self.em
        step, height = min(2.2 * self.em, max(0, room) / len(colours)), self.small.height

        def draw(left: float, top: float) -> Iterator[Item]:
            yield self.small.below(low, left + self.indent, top)
            for index, colour in enumerate(colours):
                swatch = Rect.at(left + start + index * step, top, step, height)
                yield rectangle(swatch, self.hairline._replace(fill=colour))
            yield self.small.below(high, swatch.right + 0.6 * self.em, top)

        return fixed([Strip(height, draw, 0.7 * self.em, keep=True)])


def _without_widow(text: str) -> str:
    """Ties a short last word to the one before it, so that it never has a line to itself."""
    rest, _, last = text.rpartition(" ")
    return f"{rest}\N{NO-BREAK SPACE}{last}" if rest and len(last) < 10 else text


def _joined(head: Strip, text: Strip | None = None) -> Strip:
    """A line of a side heading, and the line of text beside it."""
    if text is None:
        return head
    return text._replace(
        draw=lambda left, top: [*head.draw(left, top), *text.draw(left, top)],
        keep=head.keep or text.keep,
    )
