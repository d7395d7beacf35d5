"""Reading the user's Markdown, with real quotes and dashes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError
from tilefolio.common.language import tr
from tilefolio.common.textfile import read_text
from tilefolio.common.yamlnode import Node
from tilefolio.generator.drawing.bitmaps import encoded, opaque, read_bitmap
from tilefolio.generator.drawing.items import Anchor

WEIGHTS = ("regular", "italic", "bold", "bold-italic")
_ANCHORS: dict[object, Anchor] = {"text-align:center": "middle", "text-align:right": "end"}
# The typographer's own replacements would also turn the (c) of a list into ©.
_MARKS = (
    (r"(?<!-)---(?!-)", "—"),
    (r"(?<=\w)--(?=\w)|(?<= )--?(?= )(?! \d)|(?<= )--(?= )", "–"),
    (r"(?<!\.)\.\.\.(?!\.)", "…"),
)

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


class ProseTable(NamedTuple):
    rows: list[list[tuple[Run, ...]]]  # the first has the headings
    anchors: list[Anchor]


Prose = tuple[Paragraph | Illustration | ProseTable, ...]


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
    return parse_prose(text, file, first)


def parse_prose(text: str, file: Path, first: int) -> Prose:
    """`first` is the text's first line in the file. Quotes are those of the job's language."""
    quotes = [*tr("“{text}”", text="|").split("|"), *tr("‘{text}’", text="|").split("|")]
    reader = MarkdownIt("commonmark", {"html": False, "typographer": True, "quotes": quotes})
    return tuple(_blocks(reader.enable(["table", "smartquotes"]).parse(text), file, first))


def _blocks(
    tokens: Sequence[Token], file: Path, first: int
) -> Iterator[Paragraph | Illustration | ProseTable]:
    numbers: list[int | None] = []  # of each open list's next item; None for bullets and quotations
    marker, table = "", ProseTable([], [])
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        kind, (start, _) = token.type, token.map or (0, 0)
        if kind in ("fence", "code_block"):
            yield Paragraph(((token.content.rstrip(), "regular"),), depth=len(numbers) + 1)
        elif kind == "tr_open":
            table.rows.append([])
        elif kind == "th_open":
            table.anchors.append(_ANCHORS.get(token.attrs.get("style"), "start"))
        elif kind == "table_close":
            yield table
            table = ProseTable([], [])
        elif kind in ("bullet_list_open", "ordered_list_open", "blockquote_open"):
            numbers.append(int(token.attrs.get("start", 1)) if kind.startswith("ordered") else None)
        elif kind in ("bullet_list_close", "ordered_list_close", "blockquote_close"):
            numbers.pop()
        elif kind == "list_item_open":
            marker = "•–"[len(numbers) > 1] if numbers[-1] is None else f"{numbers[-1]}."
            numbers[-1] = None if numbers[-1] is None else numbers[-1] + 1
        elif kind == "hr":
            yield Paragraph()
        elif kind == "inline":
            heading = int(before.tag[1]) if before.type == "heading_open" else 0
            runs = tuple(_runs(token.children or ()))
            if table.rows:
                table.rows[-1].append(runs)
            elif any(text.strip() for text, _ in runs):
                yield Paragraph(runs, heading, len(numbers), marker, before.hidden)
            marker = ""
            for image in (each for each in token.children or () if each.type == "image"):
                yield _illustration(image, file, first + start)


def _runs(tokens: Sequence[Token]) -> Iterator[Run]:
    weight, address, before = 0, "", ""
    for token in tokens:
        weight += {"em": 1, "strong": 4}.get(token.tag, 0) * token.nesting
        style = WEIGHTS[bool(weight % 4) + 2 * (weight >= 4)]
        if token.type == "link_open":
            address = unquote(str(token.attrs["href"])).removeprefix("mailto:")
        elif token.type == "link_close" and address != before:
            yield f" ({address})", style
        elif token.type != "image":
            before = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
            is_prose = token.type == "text" and before != address
            yield _with_dashes(before) if is_prose else before, style


def _with_dashes(text: str) -> str:
    for typed, mark in _MARKS:
        text = re.sub(typed, mark, text)
    return text


def _illustration(token: Token, file: Path, line_number: int) -> Illustration:
    name = unquote(str(token.attrs["src"]))
    try:
        if re.match(r"\w{2,}:", name):
            raise InputError("only local pictures are printed. Save it beside the text.")
        picture = read_bitmap(named_file(name, file.parent))
    except InputError as error:
        cause = f"the picture '{name[:60]}' can't be used: {error.cause}"
        raise InputError(cause, file, line_number) from None
    return Illustration(encoded(opaque(picture), picture.format), picture.size, token.content)
