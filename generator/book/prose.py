"""The user's Markdown: reading it, and setting it as blocks."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import PIL.Image
import PIL.ImageOps
from markdown_it import MarkdownIt
from markdown_it.token import Token

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError
from tilefolio.common.limits import IMAGE_PIXELS
from tilefolio.common.textfile import read_text
from tilefolio.common.yamlnode import Node
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Image, Item, line
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.typeset.pagination import Block, Landmark, Strip
from tilefolio.generator.typeset.typesetter import Typesetter, fixed

_WEIGHTS = ("regular", "italic", "bold", "bold-italic")
_INDENT = 1.5  # ems
_LEAST_DPI, _LEAST_SHOP_DPI = 150, 300  # a small picture isn't stretched further
_WIDEST = 46  # ems

Run = tuple[str, str]  # text, and its weight


class Paragraph(NamedTuple):
    runs: tuple[Run, ...] = ()  # none for a rule across the page
    heading: int = 0  # its level, from 1
    depth: int = 0  # in lists and quotations
    marker: str = ""  # a bullet or a number
    tight: bool = False


class Illustration(NamedTuple):
    data: bytes  # PNG or JPEG
    size: tuple[int, int]
    caption: str


Prose = tuple[Paragraph | Illustration, ...]


def read_prose(node: Node, folder: Path) -> Prose:
    """`node` names a file or, if it has several words and no extension, is the text itself."""
    text, file, first = node.text(), Path(node.file), node.line if isinstance(node.line, int) else 1
    if "\n" not in text.strip() and (
        " " not in text.strip() or re.search(r"\.(md|markdown|txt)$", text, re.I)
    ):
        file, first = named_file(text.strip(), folder), 1
        text = read_text(file)
    if not text.strip():
        raise InputError("has no text.", file)
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
    return tuple(_blocks(tokens, text.split("\n"), file, first))


def _blocks(
    tokens: Sequence[Token], lines: Sequence[str], file: Path, first: int
) -> Iterator[Paragraph | Illustration]:
    numbers: list[int | None] = []  # of each open list's next item; None for bullets and quotations
    marker, in_table = "", False
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        kind, (start, end) = token.type, token.map or (0, 0)
        if kind in ("table_open", "fence", "code_block"):
            typed = "\n".join(lines[start:end]) if kind == "table_open" else token.content.rstrip()
            yield Paragraph(((typed, "regular"),), depth=len(numbers) + 1)
        if kind in ("table_open", "table_close"):
            in_table = kind == "table_open"
        elif kind in ("bullet_list_open", "ordered_list_open", "blockquote_open"):
            numbers.append(int(token.attrs.get("start", 1)) if kind.startswith("ordered") else None)
        elif kind in ("bullet_list_close", "ordered_list_close", "blockquote_close"):
            numbers.pop()
        elif kind == "list_item_open":
            marker = "•–"[len(numbers) > 1] if numbers[-1] is None else f"{numbers[-1]}."
            numbers[-1] = None if numbers[-1] is None else numbers[-1] + 1
        elif kind == "hr":
            yield Paragraph()
        elif kind == "inline" and not in_table:
            heading = int(before.tag[1]) if before.type == "heading_open" else 0
            runs = tuple(_runs(token.children or ()))
            if any(text.strip() for text, _ in runs):
                yield Paragraph(runs, heading, len(numbers), marker, before.hidden)
            marker = ""
            for image in (each for each in token.children or () if each.type == "image"):
                yield _illustration(image, file, first + start)


def _runs(tokens: Sequence[Token]) -> Iterator[Run]:
    weight, address, before = 0, "", ""
    for token in tokens:
        weight += {"em": 1, "strong": 4}.get(token.tag, 0) * token.nesting
        style = _WEIGHTS[bool(weight % 4) + 2 * (weight >= 4)]
        if token.type == "link_open":
            address = unquote(str(token.attrs["href"])).removeprefix("mailto:")
        elif token.type == "link_close" and address != before:
            yield f" ({address})", style
        elif token.type != "image":
            before = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
            yield before, style


def _illustration(token: Token, file: Path, line_number: int) -> Illustration:
    name = unquote(str(token.attrs["src"]))
    try:
        if re.match(r"\w{2,}:", name):
            raise InputError("only local pictures are printed. Save it beside the text.")
        path = named_file(name, file.parent)
        with PIL.Image.open(path, formats=("PNG", "JPEG", "GIF", "WEBP")) as opened:
            IMAGE_PIXELS.check(opened.width * opened.height)
            kind, upright = opened.format, PIL.ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, PIL.Image.DecompressionBombError, InputError) as error:
        cause = getattr(error, "cause", None) or getattr(error, "strerror", None)
        cause = cause or "it is no PNG or JPEG picture, or a damaged one."
        raise InputError(
            f"the picture '{name[:60]}' can't be used: {cause}", file, line_number
        ) from None
    # Print shops ask for no transparency.
    flat = PIL.Image.alpha_composite(PIL.Image.new("RGBA", upright.size, "white"), upright)
    flat.convert("RGB").save(data := io.BytesIO(), "JPEG" if kind == "JPEG" else "PNG", quality=95)
    return Illustration(data.getvalue(), upright.size, token.content)


def prose_blocks(setter: Typesetter, prose: Prose) -> Iterator[Block]:
    for each in prose:
        if isinstance(each, Illustration):
            yield partial(_picture, setter, each)
        elif each.heading == 1:
            yield setter.chapter(" ".join("".join(text for text, _ in each.runs).split()))
        else:
            yield fixed(_paragraph(setter, each))


def _paragraph(setter: Typesetter, paragraph: Paragraph) -> list[Strip]:
    em, layout, width = setter.em, setter.layout, min(setter.width, _WIDEST * setter.em)
    if not paragraph.runs:
        return [Strip(em / 2, lambda x, y: [line([(x, y), (x + width, y)], setter.hairline)], em)]
    styles = {weight: layout.type(1.08, weight) for weight in _WEIGHTS}
    if heading := paragraph.heading:
        size, colour = (1.3, setter.theme.accent) if heading == 2 else (1.08, None)
        styles = {
            weight: layout.type(size, _WEIGHTS[2 + n % 2], colour)
            for n, weight in enumerate(_WEIGHTS)
        }
    indent, plain = min(paragraph.depth * _INDENT * em, width / 2), styles["regular"]

    def draw(words: list[tuple[str, Type]], marker: str, left: float, top: float) -> Iterator[Item]:
        x = left + indent
        if marker:
            yield plain.fitted(marker, x - 0.4 * em, top + plain.ascent, indent - 0.4 * em, "end")
        for style, run in groupby(words, lambda word: word[1]):
            text = "".join(word for word, _ in run)
            yield style.below(text.rstrip(), x, top)
            x += style.width(text)

    lines = list(
        _wrapped([(text, styles[weight]) for text, weight in paragraph.runs], width - indent)
    )
    strips = setter.lines(
        plain,
        [""] * len(lines),
        (1.5 if heading else 0.2 if paragraph.tight else 0.7) * em,
        keep=bool(heading),
    )
    markers = [paragraph.marker, *[""] * (len(lines) - 1)]
    drawn = (partial(draw, words, marker) for words, marker in zip(lines, markers, strict=True))
    strips = [strip._replace(draw=own) for strip, own in zip(strips, drawn, strict=True)]
    if heading == 2:
        title = " ".join("".join(text for text, _ in paragraph.runs).split())
        strips[0] = strips[0]._replace(landmark=Landmark(title, 1, listed=False))
    return strips


def _wrapped(runs: Sequence[tuple[str, Type]], width: float) -> Iterator[list[tuple[str, Type]]]:
    """Lines break at spaces, so a word stays whole even where its weight changes."""
    words: list[list[tuple[str, Type]]] = [[]]
    for text, style in runs:
        for part in re.findall(r"[^ \n]+ *| +|\n", text):
            long = style.width(part.rstrip()) > width
            for each in style.wrap(part, width) if long else [part]:
                words[-1].append((each, style))
                if long or each[-1:] in " \n":
                    words.append([])
    current, used = list[tuple[str, Type]](), 0.0
    for word in filter(None, words):
        if current and used + sum(style.width(text.rstrip()) for text, style in word) > width:
            yield current
            current, used = [], 0.0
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
