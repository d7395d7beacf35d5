"""What can be made. Each product is a command, and its form is that command's own options."""

import functools
from typing import NamedTuple

from babel import Locale
from msgspec import Struct

from tilefolio.common.language import capitalised
from tilefolio.common.options import Option, declared
from tilefolio.generator.layouts.paper import papers
from tilefolio.generator.options import PageOptions
from tilefolio.products import table
from tilefolio.web.wording import label_of

Value = str | bool | int | float


class Product(NamedTuple):
    title: str
    about: str
    ending: str  # of its file's name
    leading: tuple[str, ...]  # the options to show first
    formats: tuple[str, ...] = ("pdf",)
    single: bool = False  # of a family, it takes one member
    preview: str = ""  # the format of its --preview, if it has one


PRODUCTS = {
    "booklet": Product(
        "Booklet", "Every solution, numbered.", "", ("layout", "paper", "theme", "language")
    ),
    "guide": Product(
        "Guide",
        "The pieces, their symmetry, and how to solve it by hand.",
        "-guide",
        ("paper", "theme", "language"),
        single=True,
    ),
    "sheet": Product(
        "Sheet",
        "Chosen solutions large, a blank board, or paper pieces.",
        "-sheet",
        ("solutions", "unit", "blank", "pieces", "paper"),
        ("pdf", "svg", "png"),
        single=True,
    ),
    "challenges": Product(
        "Challenges",
        "Graded starting positions, each with one way to finish.",
        "-challenges",
        ("count", "levels", "paper", "language"),
        single=True,
    ),
    "card": Product("Card", "The instructions that go in the box.", "-card", ("theme", "language")),
    "book": Product(
        "Book",
        "A whole book. The kdp and lulu layouts add its cover.",
        "-book",
        ("title", "author", "layout", "paper"),
    ),
    "cut": Product(
        "Laser kit",
        "The pieces, a tray and its base.",
        "-kit",
        ("machine", "material", "unit", "kerf"),
        ("svg", "dxf"),
        preview="pdf",
    ),
    "model": Product(
        "3D model",
        "The pieces and a tray or box, for a 3D printer.",
        "",
        ("unit", "clearance", "bed"),
        ("3mf", "stl"),
        preview="png",
    ),
}

# The server chooses where a job runs and what it writes.
_WITHHELD = {"preview", "member", "by_pieces"}
_PAGE_KEYS = ("title", "author", "layout", "paper", "theme", "language", "font", "text_size")
_BOOK_KEYS = {
    "subtitle": Option("TEXT", "Under the title."),
    "publisher": Option("TEXT", "For the copyright page."),
    "copyright": Option("TEXT", "For the copyright page."),
    "isbn": Option("TEXT", "For the copyright page and the cover."),
    "blurb": Option("TEXT", "For the back cover."),
}


class Field(Struct):
    name: str
    label: str
    help: str
    kind: str
    choices: list[tuple[str, str]]
    default: str
    leading: bool


@functools.cache
def options_of(product: str) -> dict[str, Option]:
    """All that a request may set. A book's go into its file, and the others' are flags."""
    if product == "book":
        return {key: declared(PageOptions)[key] for key in _PAGE_KEYS} | _BOOK_KEYS
    found = table.PRODUCTS[product].options
    return {name: option for name, option in found.items() if name not in _WITHHELD}


def _kind(option: Option) -> str:
    if option.kind is bool:
        return "either" if option.negatable else "switch"
    if option.kind is not str:
        return "number"
    return "file" if "FILE" in option.metavar else "choice" if option.choices else "text"


def _choices(name: str, option: Option) -> dict[str, str]:
    """The values to offer, and how each reads."""
    if name == "language":
        return {code: capitalised(Locale(code).display_name or code) for code in option.choices}
    return {each: each for each in (papers() if name in ("paper", "sheet") else option.choices)}


def _help(option: Option) -> str:
    """A menu needs no sentence that lists its choices."""
    return "" if option.choices and option.help.startswith(option.choices[0]) else option.help


def fields_of(product: str) -> list[Field]:
    options, leading = options_of(product), PRODUCTS[product].leading
    return [
        Field(
            name,
            label_of(name),
            _help(option),
            _kind(option),
            list(_choices(name, option).items()),
            "" if option.default is None or option.kind is bool else str(option.default),
            name in leading,
        )
        for name, option in ({name: options[name] for name in leading} | options).items()
    ]
