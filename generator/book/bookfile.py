"""Reading a book file. docs/reference/books.md is the reference."""

import codecs
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from tilefolio.catalog.format import CHALLENGE_KINDS
from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError, suggestion
from tilefolio.common.language import speaking
from tilefolio.common.limits import CHALLENGES, SECTIONS
from tilefolio.common.textfile import read_start
from tilefolio.common.yamlfile import read_yaml
from tilefolio.common.yamlnode import Node, folded, shortened
from tilefolio.generator.book.markdown import Prose, parse_prose, read_prose
from tilefolio.generator.drawing.bitmaps import read_bitmap
from tilefolio.generator.drawing.qr import checked_link
from tilefolio.generator.layouts.brand import DESIGNS, read_colours, read_lines
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import GRID_KEYS, Layout
from tilefolio.generator.layouts.layoutfile import KEYS, load_layout, read_unit
from tilefolio.generator.layouts.ranges import parse_ranges
from tilefolio.generator.typeset.cover_design import FrontCover


def _words(node: Node) -> str:
    """Text such as 1-3, which YAML may have read as a list."""
    return ",".join(item.word("a number or a range") for item in node.items())


def _count(node: Node) -> int:
    CHALLENGES.check(count := node.integer(1), node.file, node.line)
    return count


def _ranges(node: Node) -> str:
    with at(node):
        parse_ranges(text := _words(node))
    return text


_READERS: dict[str, Callable[[Node], Any]] = {
    "title": Node.text,
    "member": Node.word,
    "pick": lambda node: ",".join(
        item.word("a topic, a difficulty or a name") for item in node.items()
    ),
    "count": _count,
    "seed": Node.integer,
    "kind": lambda node: node.choice(CHALLENGE_KINDS),
    "levels": _words,
    "pieces": _words,
    "only": _ranges,
    "per_page": lambda node: node.integer(1, 60),
    "year": lambda node: node.integer(1, 9999),
    **dict.fromkeys(("limit", "keep", "sets", "layers"), lambda node: node.integer(1)),
    **dict.fromkeys(("by_pieces", "true_size", "intro", "board", "numbers"), Node.boolean),
}
_PUZZLE = ("title", "member", "by_pieces")
_POSED = (*_PUZZLE, "pick", "count", "seed", "per_page", "true_size", "intro")
# Each kind of section, with the keys that it may have. Those with _PUZZLE's name a puzzle.
KINDS: dict[str, tuple[str, ...]] = {
    "title-page": (),
    "copyright": (),
    "contents": (),
    "text": (),
    "challenges": (*_POSED, "kind", "levels", "limit", "pieces", "sets", "layers"),
    "silhouettes": (*_POSED, "levels", "pieces", "sets", "layers"),
    "solutions": (*_PUZZLE, "pick", "only", "limit", "keep", "year"),
    "guide": (*_PUZZLE, "limit"),
    "cut-outs": (*_PUZZLE, "board"),
    "hints": (),
    "answers": ("numbers",),
}
FRONT = ("title-page", "copyright", "contents")
POSED = ("challenges", "silhouettes")
_TEXTS = ("subtitle", "series", "volume", "publisher", "copyright")
COVER_KEYS = ("design", "colours", "picture", "blurb", "paper")
_PAGE_KEYS = [key for key in KEYS if key not in ("description", "based_on", "sections", "stock")]
_OWN_KEYS = ("layout", "language", "phrases", "isbn", "unit", "exclude", "cover", "sections")
BOOK_KEYS = (
    *_PAGE_KEYS,
    *_TEXTS,
    *_OWN_KEYS,
    "credits",
    "title_page",
    "contents",
    "name_line",
    "link",
    "$schema",
)


@dataclass(frozen=True)
class BookEntry:
    """One section, as the file asks for it."""

    kind: str
    node: Node
    puzzle: str = ""  # a name, or a path from the book file's folder
    options: Mapping[str, Any] = field(default_factory=dict)
    prose: Prose = ()


@dataclass(frozen=True)
class BookFile:
    path: Path
    layout: Layout
    entries: tuple[BookEntry, ...]
    texts: Mapping[str, str]  # publisher, copyright and isbn
    cover: FrontCover
    blurb: Prose
    language: str | PathLike[str] | None
    phrases: Path | Node | None
    unit: float | None
    exclude: tuple[Node, ...]
    name_line: bool  # pages of challenges have a line for the pupil's name


@contextmanager
def at(node: Node) -> Iterator[None]:
    """Gives an error that lacks a line of its own this node's, and names options as keys."""
    try:
        yield
    except InputError as error:
        if error.place is not None:
            raise
        raise node.error(
            error.worded(lambda key, value: f"'{key}{f': {value}' * bool(value)}'")
        ) from None


def is_book(path: str | PathLike[str]) -> bool:
    """Whether this is a file with the key `sections`, even if it has faults."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    text = read_start(path, 1 << 20).replace(b"\0", b"").removeprefix(codecs.BOM_UTF8)
    return bool(re.search(rb"""(?im)(^|[{,])[ "']*sections["']? *:""", text))


def read_book(path: str | PathLike[str], language: str | PathLike[str] | None = None) -> BookFile:
    """`language` takes the place of the file's."""
    root, folder = read_yaml(path), Path(path).parent
    if not root.is_mapping:
        raise root.error(
            "this is not a book file, which has lines that start 'title:' and 'sections:'."
        )
    if "pieces" in (typed := root.entries()) and "sections" not in typed:
        raise root.error(
            "this looks like a puzzle file, not a book file. `tilefolio booklet` prints a "
            "puzzle's solutions, and `tilefolio new FILE --book` starts a book."
        )
    fields = root.fields(BOOK_KEYS, required=("title", "sections"))
    phrases: Path | Node | None = fields.get("phrases")
    if not language and "language" in fields:
        language = fields["language"].word("a code such as de, or a .po file")
        with at(fields["language"]):
            language = (
                named_file(language, folder) if language.lower().endswith(".po") else language
            )
            with speaking(language):
                pass
    if "phrases" in fields:
        with at(node := fields["phrases"]):
            phrases = node if node.is_mapping else named_file(node.word("a file"), folder)
            with speaking(language, phrases):
                pass
    cover = fields["cover"].fields(COVER_KEYS) if "cover" in fields else {}
    with at(fields.get("layout", root)):
        name = fields["layout"].word("a layout's name or file") if "layout" in fields else None
        own = name and named_file(name, folder) if name and Path(name).suffix else name
        keys = {key: fields[key] for key in _PAGE_KEYS if key in fields}
        layout = load_layout(own, stock=cover.get("paper"), **keys)
    texts = {key: fields[key].text().strip() for key in _TEXTS if key in fields}
    if "isbn" in fields:
        texts["isbn"] = _isbn(fields["isbn"])
    if "link" in fields:
        with at(fields["link"]):
            layout = replace(layout, link=checked_link(fields["link"].text()))
    if "credits" in fields:
        layout = replace(layout, credits=read_lines(fields["credits"]))
    imprint = any((texts.keys() & {"isbn", "publisher", "copyright"}, layout.brand, layout.credits))
    with speaking(language, phrases):  # for the quotation marks
        entries, blurb = _entries(fields, folder, imprint), Prose()
        if text := cover.get("blurb"):
            blurb = parse_prose(text.text(), Path(path), text.line if type(text.line) is int else 1)
    if not layout.shop and not any(entry.kind == "title-page" for entry in entries):
        refuse_unused(cover, ("design", "colours", "picture"), "without a title page or a shop")
    if not any(entry.kind == "solutions" for entry in entries):
        refuse_unused(fields, GRID_KEYS, "in a book without a section of solutions")
    if not any(entry.kind == "cut-outs" or entry.options.get("true_size") for entry in entries):
        refuse_unused(fields, ["unit"], "without cut-outs or a section at true size")
    if not any(entry.kind in POSED for entry in entries):
        refuse_unused(fields, ["name_line", "link"], "without challenges or silhouettes")
    return BookFile(
        path=Path(path),
        layout=layout,
        cover=_cover(layout.title or "", texts, cover, folder),
        blurb=blurb,
        entries=entries,
        texts=texts,
        language=language,
        phrases=phrases,
        unit=read_unit(fields["unit"]) if "unit" in fields else None,
        exclude=tuple(fields["exclude"].items()) if "exclude" in fields else (),
        name_line="name_line" in fields and fields["name_line"].boolean(),
    )


def _cover(
    title: str, texts: Mapping[str, str], keys: Mapping[str, Node], folder: Path
) -> FrontCover:
    subtitle, series, volume = (texts.get(key, "") for key in ("subtitle", "series", "volume"))
    cover = FrontCover(title, subtitle, series, volume)
    if node := keys.get("design"):
        cover = replace(cover, design=node.choice(DESIGNS))
    if node := keys.get("colours"):
        cover = replace(cover, colours=read_colours(node))
    if node := keys.get("picture"):
        name = node.word("a PNG or JPEG file")
        try:
            cover = replace(cover, picture=read_bitmap(named_file(name, folder)))
        except InputError as error:
            raise node.error(f"the picture '{name[:60]}' can't be used: {error.cause}") from None
    return cover


def _isbn(node: Node) -> str:
    text = re.sub(r"(?i)^isbn(-1[03])?:?\s*", "", node.word("an ISBN"))
    digits = [10 if c in "xX" else int(c) for c in re.findall("[0-9xX]", text)]
    weights, modulus = ([1, 3] * 7, 10) if len(digits) == 13 else ([*range(10, 0, -1)], 11)
    if not re.fullmatch(r"[-‐-―\s0-9]+[xX]?", text) or len(digits) not in (10, 13):
        raise node.expected("13 digits, such as 978-3-16-148410-0")
    if sum(digit * weight for digit, weight in zip(digits, weights, strict=False)) % modulus:
        raise node.error(f"the ISBN {text} fails its check digit. Look for a slip.")
    return text


def _entries(fields: Mapping[str, Node], folder: Path, imprint: bool) -> tuple[BookEntry, ...]:
    node = fields["sections"]
    SECTIONS.check(len(node.items()), node.file, node.line)
    entries = [_entry(item, folder) for item in node.items()]
    if not any(entry.kind not in FRONT for entry in entries):
        raise node.expected("a list of sections, such as {challenges: yasumi-6x10}")
    waiting = {"hints": False, "answers": False}
    for entry in entries:
        if not waiting.get(entry.kind, True):
            raise entry.node.error(
                f"no challenges or silhouettes before this lack their {entry.kind}."
            )
        waiting = {
            kind: entry.kind in POSED or (own and kind != entry.kind)
            for kind, own in waiting.items()
        }
    kinds = [entry.kind for entry in entries]
    for kind in (kind for kind in FRONT if kinds.count(kind) > 1):
        raise entries[kinds.index(kind, kinds.index(kind) + 1)].node.error(
            f"'{kind}' is listed twice."
        )
    wanted = {
        key: fields[key].boolean() if key in fields else True for key in ("title_page", "contents")
    }
    for key in (key for key in wanted if not wanted[key] and key.replace("_", "-") in kinds):
        raise fields[key].error(f"'{key}' is off, but the sections list it. Remove one of the two.")
    usual = zip(FRONT, (wanted["title_page"], imprint, wanted["contents"]), strict=True)
    place = 0
    for kind, is_wanted in usual:
        if is_wanted and kind not in kinds:
            entries.insert(place, BookEntry(kind, node))
        place = next((n + 1 for n, entry in enumerate(entries) if entry.kind == kind), place)
    return tuple(entries)


def _entry(node: Node, folder: Path) -> BookEntry:
    spellings = {folded(kind): kind for kind in KINDS}
    keys = list(node.value) if isinstance(node.value, dict) else [node.word("a section")]
    kinds = [spellings[folded(key)] for key in keys if folded(key) in spellings]
    if len(kinds) > 1:
        raise node.error(f"this is both '{kinds[0]}' and '{kinds[1]}'. Start each with a dash.")
    if not kinds:
        word = keys[0] if keys else ""
        raise node.error(f"'{shortened(word)}' is no kind of section. {suggestion(word, KINDS)}")
    [kind] = kinds
    fields = node.fields((kind, *KINDS[kind])) if node.is_mapping else {}
    value = fields.pop(kind, None)
    if value and value.is_mapping and "member" not in KINDS[kind]:
        fields |= value.fields(KINDS[kind])
    options = {key: _READERS[key](each) for key, each in fields.items()}
    if kind == "text":
        if not value:
            raise node.error("name the text's file, as in {text: introduction.md}.")
        with at(value):
            return BookEntry(kind, node, prose=read_prose(value, folder))
    if "member" not in KINDS[kind]:
        if value and value.is_text and value.value and not value.boolean():
            raise value.error(f"to leave out the {kind}, remove this line.")
        return BookEntry(kind, node, options=options)
    if not value:
        raise node.error(f"name a puzzle, as in {{{kind}: yasumi-6x10}}.")
    if options.get("true_size") and "per_page" in options:
        raise node.error("choose 'true_size' or 'per_page': each decides the other.")
    return BookEntry(kind, node, value.word("a puzzle's name or file"), options)
