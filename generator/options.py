"""The options of everything that is printed. None, like an absent key, leaves the usual value.

A bare length is in millimetres.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Annotated, TypedDict

from tilefolio.common.language import LanguageOptions
from tilefolio.common.options import Option
from tilefolio.generator.layouts.shops import STOCKS

Chosen = str | int | Iterable[int]  # solutions' numbers: one, several, or text such as "1,5-9"
_File = str | PathLike[str] | None
_Length = str | float | None

_LAYOUTS = ("standard", "compact", "large-print", "pocket", "lulu", "kdp")
_THEMES = ("colour", "colour-blind", "mono")
_WAYS = ("portrait", "landscape")
IMPOSITION = ("impose", "signature", "duplex", "sheet", "creep", "two_pass")


class BrandOptions(TypedDict, total=False):
    brand: Annotated[_File, Option("FILE", "A maker's name, logo, colours, address and notices.")]


class LinkOptions(TypedDict, total=False):
    link: Annotated[
        str | None, Option("URL", "Add a QR code that leads to the play page at this address.")
    ]


class PageOptions(LanguageOptions, BrandOptions, total=False):
    """The options of every printed product. Each overrides one value of the layout."""

    layout: Annotated[
        _File, Option("NAME|FILE", f"{', '.join(_LAYOUTS)} or your own.", choices=_LAYOUTS)
    ]
    paper: Annotated[str | None, Option("SIZE", "A3 to A6, Letter, Legal, or a size like 6x9in.")]
    orientation: Annotated[str | None, Option("WAY", "portrait or landscape.", choices=_WAYS)]
    margins: Annotated[_Length, Option("LENGTH", "All four margins.")]
    gutter: Annotated[_Length, Option("LENGTH", "More margin on the side of the binding.")]
    theme: Annotated[
        _File, Option("NAME|FILE", f"{', '.join(_THEMES)} or your own.", choices=_THEMES)
    ]
    mono: Annotated[bool | None, Option("", "Pure greys, light on ink.")]
    letters: Annotated[bool | None, Option("", "Print each piece's letter on it.", negatable=True)]
    colours: Annotated[
        str | Mapping[str, str] | None, Option("LIST", "Your own set's, such as F=red,I=teal.")
    ]
    title: Annotated[str | None, Option("TEXT", "In place of the puzzle's title.")]
    author: Annotated[str | None, Option("TEXT", "For the cover and the PDF's properties.")]
    font: Annotated[_File, Option("FILE", "A TrueType font, for characters that Noto Sans lacks.")]
    text_size: Annotated[_Length, Option("POINTS", "The size of ordinary text.")]
    header: Annotated[str | None, Option("TEXT", "Such as '{title} | {range}', or none.")]
    footer: Annotated[str | None, Option("TEXT", "Such as 'Page {page} of {pages}', or none.")]
    stock: Annotated[
        str | None, Option("PAPER", f"At a print shop: {', '.join(STOCKS)}.", choices=STOCKS)
    ]
    impose: Annotated[
        str | None,
        Option(
            "saddle", "Two pages a side, ordered to fold and staple.", choices=("none", "saddle")
        ),
    ]
    signature: Annotated[int | None, Option("PAGES", "If imposed: pages folded together.")]
    duplex: Annotated[
        str | None,
        Option(
            "EDGE",
            "If imposed, or for cards' backs: the printer's flip, short or long.",
            choices=("short", "long"),
        ),
    ]
    sheet: Annotated[str | None, Option("SIZE", "If imposed: the paper, if pages must shrink.")]
    creep: Annotated[
        _Length, Option("LENGTH", "If imposed: a sheet's thickness, for creep. Default: 0.1 mm.")
    ]
    two_pass: Annotated[
        str | None,
        Option(
            "ORDER",
            "If imposed, for a printer without duplex: all fronts, then the backs in the same "
            "or reversed order.",
            choices=("none", "same", "reversed"),
        ),
    ]


class CardOptions(PageOptions, LinkOptions):
    pass


class FrontOptions(PageOptions, total=False):
    sections: Annotated[
        str | list[str] | None,
        Option(
            "LIST",
            "Any of cover,contents,key,colophon; or all, or none.",
            choices=("cover", "contents", "key", "colophon"),
        ),
    ]


class LocateOptions(FrontOptions, total=False):
    """The options that decide where a booklet prints a solution."""

    per_page: Annotated[str | int | None, Option("N", "Solutions on each page.")]
    figure_size: Annotated[_Length, Option("LENGTH", "The longer side of each solution.")]
    rotate: Annotated[
        bool | None, Option("", "Turn the board if that makes it larger.", negatable=True)
    ]
    thumb_index: Annotated[
        bool | None, Option("", "Tabs for looking a solution up.", negatable=True)
    ]


class BookletOptions(LocateOptions, total=False):
    solutions: Annotated[
        Chosen | None, Option("RANGES", "Only these, under their own numbers: 1,100-250.")
    ]
    year: Annotated[int | None, Option("YEAR", "Set a calendar out in its weeks.", least=1)]


class ChallengePageOptions(FrontOptions, LinkOptions, total=False):
    per_page: Annotated[int | None, Option("N", "Challenges on each page of a book.", least=1)]
    card_size: Annotated[str | None, Option("SIZE", "Print cards of this size, such as 70x120.")]
    unit: Annotated[_Length, Option("LENGTH", "Print at true size, with this unit.")]
    backs: Annotated[
        str | None,
        Option("WHAT", "Print hints or answers on the cards' backs.", choices=("hints", "answers")),
    ]
    name_line: Annotated[bool | None, Option("", "Add a line for the pupil's name to each page.")]
    hints: Annotated[bool | None, Option("", "Print the hints.", True, negatable=True)]
    answers: Annotated[bool | None, Option("", "Print the answers.", True, negatable=True)]
    numbers: Annotated[bool | None, Option("", "Give each answer's number in the booklet.")]


class SheetOptions(PageOptions, total=False):
    solutions: Annotated[
        Chosen | None, Option("RANGES", "Such as 1,5-9. Default: 1, if nothing else is asked.")
    ]
    unit: Annotated[_Length, Option("LENGTH", "The real puzzle's unit, such as 20mm: true size.")]
    blank: Annotated[bool | None, Option("", "Add the empty board.")]
    pieces: Annotated[bool | None, Option("", "Add paper pieces to cut out.")]
    dpi: Annotated[float | None, Option("N", "For PNG: dots per inch.", default=200)]
