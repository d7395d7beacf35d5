"""Setting the user's Markdown as blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby

import pyphen

from tilefolio.common.language import language_code
from tilefolio.generator.book.markdown import (
    WEIGHTS,
    Illustration,
    Paragraph,
    Prose,
    ProseTable,
    Run,
)
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Image, Item, Style, line
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.typeset.pagination import Block, Landmark, Strip
from tilefolio.generator.typeset.typesetter import Typesetter, fixed

_INDENT = 1.5  # ems
_LEAST_DPI, _LEAST_SHOP_DPI = 150, 300  # a small picture isn't stretched further
_WIDEST = 46  # ems
_RAG = 3  # ems; a word is hyphenated only to fill a wider gap at the end of a line

Words = list[tuple[str, Type]]


def prose_blocks(setter: Typesetter, prose: Prose) -> Iterator[Block]:
    for each in prose:
        if isinstance(each, Illustration):
            yield partial(_picture, setter, each)
        elif isinstance(each, ProseTable):
            yield fixed(_table(setter, each))
        elif each.heading == 1:
            yield setter.chapter(_plain(each.runs))
        else:
            yield fixed(_paragraph(setter, each))


def prose_strips(setter: Typesetter, prose: Prose) -> list[Strip]:
    """Set a short text such as a blurb, which has no chapters and no page breaks."""
    lesser = tuple(
        each._replace(heading=2) if isinstance(each, Paragraph) and each.heading == 1 else each
        for each in prose
    )
    return [strip for block in prose_blocks(setter, lesser) for strip in block(1)]


def _plain(runs: Sequence[Run]) -> str:
    return " ".join("".join(text for text, _ in runs).split())


def _styles(
    setter: Typesetter, size: float, bold: bool = False, colour: str | None = None
) -> dict[str, Type]:
    return {
        weight: setter.layout.type(size, WEIGHTS[2 + n % 2] if bold else weight, colour)
        for n, weight in enumerate(WEIGHTS)
    }


def _width(words: Words) -> float:
    """The words' width, without the space after the last."""
    last = [(text.rstrip(), style) for text, style in words[-1:]]
    return sum(style.width(text) for text, style in words[:-1] + last)


def _set(words: Words, x: float, top: float) -> Iterator[Item]:
    for style, run in groupby(words, lambda word: word[1]):
        text = "".join(word for word, _ in run)
        yield style.below(text.rstrip(), x, top)
        x += style.width(text)


def _paragraph(setter: Typesetter, paragraph: Paragraph) -> list[Strip]:
    em, width, heading = setter.em, min(setter.width, _WIDEST * setter.em), paragraph.heading
    if not paragraph.runs:
        return [Strip(em / 2, lambda x, y: [line([(x, y), (x + width, y)], setter.hairline)], em)]
    size, colour = (1.3, setter.theme.accent) if heading == 2 else (1.08, None)
    styles = _styles(setter, size, bool(heading), colour)
    indent, plain = min(paragraph.depth * _INDENT * em, width / 2), styles["regular"]

    def draw(words: Words, marker: str, left: float, top: float) -> Iterator[Item]:
        x = left + indent
        if marker:
            yield plain.fitted(marker, x - 0.4 * em, top + plain.ascent, indent - 0.4 * em, "end")
        yield from _set(words, x, top)

    room = width - indent
    if heading:
        room = min(room, max(map(plain.width, plain.balanced(_plain(paragraph.runs), room))) + em)
    lines = list(_wrapped(paragraph.runs, styles, room, hyphenate=not heading))
    before = (1.5 if heading else 0.2 if paragraph.tight else 0.7) * em
    strips = setter.lines(plain, [""] * len(lines), before, keep=bool(heading))
    markers = [paragraph.marker, *[""] * (len(lines) - 1)]
    drawn = (partial(draw, words, marker) for words, marker in zip(lines, markers, strict=True))
    strips = [strip._replace(draw=own) for strip, own in zip(strips, drawn, strict=True)]
    if heading == 2:
        strips[0] = strips[0]._replace(landmark=Landmark(_plain(paragraph.runs), 1, listed=False))
    return strips


def _table(setter: Typesetter, table: ProseTable) -> list[Strip]:
    """Columns are as wide as their text. If that is too wide, the widest ones wrap."""
    em, plain, bold = setter.em, _styles(setter, 1), _styles(setter, 1, bold=True)
    room, count = min(setter.width, _WIDEST * em), len(table.anchors)
    gap, pad, leading = min(1.6 * em, room / count / 4), 0.35 * em, plain["regular"].leading
    widths = [
        max(bold["bold"].width(_plain(cell)) for cell in column) + 0.1
        for column in zip(*table.rows, strict=True)
    ]
    while sum(widths) + gap * (count - 1) > room:
        widths[widths.index(max(widths))] *= 0.97
    total = sum(widths) + gap * (count - 1)

    def draw(cells: list[list[Words]], rule: Style, left: float, top: float) -> Iterator[Item]:
        x, bottom = left, top + max(map(len, cells)) * leading + 2 * pad
        for lines, width, anchor in zip(cells, widths, table.anchors, strict=True):
            for index, words in enumerate(lines):
                shift = (width - _width(words)) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
                yield from _set(words, x + shift, top + 1.5 * pad + index * leading)
            x += width + gap
        yield line([(left, bottom), (left + total, bottom)], rule)

    def strip(row: Sequence[Sequence[Run]], styles: Mapping[str, Type], rule: Style) -> Strip:
        cells = [list(_wrapped(cell, styles, w)) for cell, w in zip(row, widths, strict=True)]
        return Strip(max(map(len, cells)) * leading + 2 * pad, partial(draw, cells, rule))

    heavy = Style(stroke=setter.theme.ink, width=setter.layout.line(0.25))
    head = strip(table.rows[0], bold, heavy)._replace(before=0.7 * em, keep=True)
    rows = (strip(row, plain, setter.hairline)._replace(header=head) for row in table.rows[1:])
    return [head, *rows]


@cache
def _hyphenator(code: str) -> pyphen.Pyphen | None:
    known = pyphen.language_fallback("en_GB" if code == "en" else code)
    return pyphen.Pyphen(lang=known, left=3, right=3) if known else None


def _split(word: Words, room: float) -> tuple[Words, Words] | None:
    """The word in two at the last hyphen that fits. Addresses and the like stay whole."""
    hyphenator, (text, style) = _hyphenator(language_code()), word[0]
    parts = re.fullmatch(r"(\W*)([^\W\d_]{7,})(\W*)", text)
    if not (hyphenator and parts) or parts[2].isupper():
        return None
    for head, tail in hyphenator.iterate(parts[2]):
        if style.width(first := f"{parts[1]}{head}-") <= room:
            return [(first, style)], [(tail + parts[3], style), *word[1:]]
    return None


def _words(runs: Sequence[Run], styles: Mapping[str, Type], width: float) -> list[Words]:
    """A word stays whole even where its weight changes, unless no line could hold it."""
    words: list[Words] = [[]]
    for text, weight in runs:
        style = styles[weight]
        for part in re.findall(r"[^ \n]+ *| +|\n", text):
            while style.width(part.rstrip()) > width and (two := _split([(part, style)], width)):
                words[-1] += [*two[0], ("\n", style)]
                words.append([])
                part = two[1][0][0]
            long = style.width(part.rstrip()) > width
            for each in style.wrap(part, width) if long else [part]:
                words[-1].append((each, style))
                if long or each[-1:] in " \n":
                    words.append([])
    return list(filter(None, words))


def _wrapped(
    runs: Sequence[Run], styles: Mapping[str, Type], width: float, hyphenate: bool = True
) -> Iterator[Words]:
    """Break text into lines. Neither the last word nor two lines in a row are hyphenated."""
    current, used, hyphenated = Words(), 0.0, False
    words = _words(runs, styles, width)
    for number, word in enumerate(words, 1):
        if current and used + _width(word) > width:
            ragged = hyphenate and width - used > _RAG * word[0][1].em and number < len(words)
            two = _split(word, width - used) if ragged and not hyphenated else None
            head, word = two or ([], word)
            yield current + head
            current, used, hyphenated = [], 0.0, bool(two)
        current += [each for each in word if each[0] != "\n"]
        used += sum(style.width(text) for text, style in word)
        if word[-1][0] == "\n":
            yield current
            current, used = [], 0.0
    yield current


def _picture(setter: Typesetter, picture: Illustration, zoom: float) -> list[Strip]:
    across, down = picture.size
    dpi = _LEAST_SHOP_DPI if setter.layout.shop else _LEAST_DPI
    scale = min(25.4 / dpi, setter.width / across, min(0.45 * zoom, 0.8) * setter.height / down)
    width, height = across * scale, down * scale
    captions = setter.small.wrap(picture.caption, setter.width)[:4] if picture.caption else []

    def draw(left: float, top: float) -> Iterator[Item]:
        middle, below = left + setter.width / 2, top + height + 0.5 * setter.em
        yield Image(picture.data, Rect.at(middle - width / 2, top, width, height))
        for index, text in enumerate(captions):
            yield setter.small.below(text, middle, below + index * setter.small.leading, "middle")

    return [Strip(height + len(captions) * setter.small.leading + setter.em, draw, setter.em)]
