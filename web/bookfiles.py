"""The book file for a book that is composed in Make's form."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from tilefolio.common.errors import InputError
from tilefolio.common.options import Option, declared
from tilefolio.generator.book.bookfile import BOOK_KEYS, FRONT, KINDS, POSED
from tilefolio.generator.layouts.brand import DESIGNS
from tilefolio.generator.options import PageOptions
from tilefolio.solver.options import DeckOptions, PickOptions
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.web.forms import Value
from tilefolio.web.library import Library

FormSection = dict[str, Value]  # its "kind", its "puzzle" or "text", and its keys in a book file


def _either(text: str, default: bool | None = None) -> Option:
    return Option("", text, default, negatable=True, kind=bool)


def _number(text: str, default: int | None = None) -> Option:
    return Option("N", text, default, kind=int)


BOOK_LEADING = ("title", "author", "layout", "paper", "language")
BOOK_OPTIONS = {
    "subtitle": Option("TEXT", "Under the title."),
    "series": Option("TEXT", "For the cover and the title page."),
    "volume": Option("TEXT", "Its number in the series."),
    "publisher": Option("TEXT", "For the copyright page."),
    "copyright": Option("TEXT", "For the copyright page."),
    "isbn": Option("TEXT", "For the copyright page and the cover."),
    "credits": Option("TEXT", "A credit line, or none. Default: the puzzles' sources."),
    "cover_design": Option("NAME", "", choices=DESIGNS),
    "cover_colours": Option("TEXT", "Main, accent and paper, such as navy, gold."),
    "cover_picture": Option("FILE", "Your own, in place of the puzzle."),
    "blurb": Option("MARKDOWN", "For the back cover, in Markdown."),
    "unit": Option("LENGTH", "Of pages at true size. Default: a size at which they all fit."),
    "name_line": Option("", "Add a line for the pupil's name to each page of tasks.", kind=bool),
    "link": Option("URL", "Of the book's play page. Each challenge gets a QR code."),
    "title_page": _either("", True),
    "contents": _either("", True),
} | {name: each for name, each in declared(PageOptions).items() if name in BOOK_KEYS}
SECTION_LEADING = ("member", "challenge", "count")
_SECTION_OPTIONS = {
    "title": Option("TEXT", "In place of the puzzle's title."),
    "member": Option("NAME", ""),
    "by_pieces": Option("", "Make a family of the choices of optional pieces.", kind=bool),
    "count": _number(""),
    "seed": _number("Another seed, other challenges.", 1),
    "levels": Option("RANGE", "Only these, such as 1-3.", "1-5"),
    **{key: declared(DeckOptions)[key] for key in ("kind", "pieces", "sets", "layers")},
    **declared(PickOptions),
    "per_page": _number("How many on each page."),
    "true_size": _either("Print boards on which the cut-outs fit. Default: if there are any."),
    "intro": _either("An opening page, with the rules and the pieces.", True),
    "only": Option("RANGES", "Only these solutions, such as 1,100-250."),
    "limit": _number("Stop after this many solutions."),
    "keep": _number("Of a family: only the first solutions of each member."),
    "year": _number("Set a calendar out in its weeks."),
    "board": _either("Add the board."),
    "numbers": _either("Give each answer's number among the solutions."),
}
FIELD_NAMES = {"kind": "challenge"}  # in a form, `kind` is that of the section itself
# Each kind of section that the form offers, with its keys. The book adds its front pages itself.
SECTION_KINDS = {
    kind: {FIELD_NAMES.get(key, key): _SECTION_OPTIONS.get(key, Option("TEXT", "")) for key in keys}
    for kind, keys in KINDS.items()
    if kind not in FRONT
}
ONE_MEMBER_KINDS = ("guide",)
_COVER = ("cover_", "blurb")  # how the options begin that go under `cover`
_BACK = ("hints", "answers")


@dataclass(frozen=True)
class ComposedBook:
    """A book file's text, and which field of the form each line came from."""

    text: str
    fields: Sequence[str]  # an option's name, or a section's index; one for each line

    def field_at(self, line: int) -> str:
        return self.fields[line - 1] if 0 < line <= len(self.fields) else ""


def _entry(section: FormSection, puzzle: str, member: str, whole: bool) -> Any:
    kind = str(section.get("kind"))
    if (keys := SECTION_KINDS.get(kind)) is None:
        raise InputError("there is no such kind of section.")
    if kind == "text":  # a line break tells the text from a file's name
        lines = str(section.get("text", "")).strip()
        return lines and {kind: lines if "\n" in lines else f"{lines}\n\n[//]: #"}
    typed = {key: section.get(FIELD_NAMES.get(key, key), "") for key in KINDS[kind]}
    given = {key: _plain(value) for key, value in typed.items() if value != ""}
    if "member" not in keys:
        return {kind: given} if given else kind
    if member and not section.get("puzzle") and (not whole or kind in ONE_MEMBER_KINDS):
        given = {"member": member} | given
    return {kind: section.get("puzzle") or puzzle} | given


def _plain(value: Value) -> Value:
    """A typed number needs no quotes."""
    is_number = isinstance(value, str) and value.isascii() and value.isdecimal()
    return int(value) if is_number and str(value)[0] != "0" and len(str(value)) < 19 else value


def _entries(
    sections: Sequence[FormSection], puzzle: str, member: str, whole: bool
) -> dict[int, Any]:
    """By index. A section with nothing to print yet, such as an empty text, is left out."""
    entries, waiting = {}, set[str]()
    cut_out = {each.get("puzzle", "") for each in sections if each.get("kind") == "cut-outs"}
    for index, section in enumerate(sections):
        entry, kind = _entry(section, puzzle, member, whole), str(section["kind"])
        if kind in POSED and section.get("puzzle", "") in cut_out and "per_page" not in entry:
            entry.setdefault("true_size", True)
        if entry and (kind not in _BACK or kind in waiting):
            entries[index] = entry
        waiting = {*_BACK} if kind in POSED else waiting - {kind}
    return entries


def with_preset(section: FormSection, preset: Mapping[str, Value]) -> FormSection:
    """A section that searches the open puzzle's solutions gets the keys that it lacks."""
    keys = SECTION_KINDS.get(str(section.get("kind")), {})
    if section.get("puzzle") or "limit" not in keys or section.get("limit"):
        return section
    return section | {key: preset[key] for key in preset if key in keys and not section.get(key)}


def composed_book(
    options: Mapping[str, Value],
    sections: Sequence[FormSection],
    puzzle: str,
    member: str,
    whole: bool,
) -> ComposedBook:
    """`puzzle` is the name or the file of the one that is open."""
    if not (entries := _entries(sections, puzzle, member, whole)):
        raise InputError("the book is still empty. Add a section.")
    cover = {name: name.removeprefix("cover_") for name in options if name.startswith(_COVER)}
    parts = [(name, yaml_text({name: options[name]})) for name in options if name not in cover]
    parts += [("", "cover:\n")] * bool(cover)
    parts += [(name, indent(yaml_text({key: options[name]}), "  ")) for name, key in cover.items()]
    parts.append(("", "sections:\n"))
    for index, entry in entries.items():
        parts.append((str(index), yaml_text({"sections": [entry]}).removeprefix("sections:\n")))
    fields = [name for name, text in parts for _ in range(text.count("\n"))]
    return ComposedBook("".join(text for _, text in parts), fields)


def _signed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:8]
    return f"# The web app's Make updates this file, until you edit it ({digest}).\n{text}"


def keep_book(library: Library, name: str, book: ComposedBook) -> None:
    """Save the book in the library. It replaces only what this function wrote."""
    with library.changing():
        stem, names = name.removesuffix(".yaml"), library.names()
        for each in (each for each in names if each == name or each.startswith(f"{stem}-")):
            text = library.path(each).read_text("utf-8", "replace")
            is_numbered = each == name or each[len(stem) + 1 : -len(".yaml")].isdecimal()
            if is_numbered and text == _signed(text.partition("\n")[2]):
                library.write(each, _signed(book.text).encode())
                return
        library.add(name, _signed(book.text).encode())
