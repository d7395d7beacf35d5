"""The words that come with a puzzle, in the language of the job."""

import re

from tilefolio.catalog.model import Catalog
from tilefolio.common.language import (
    capitalised,
    day_of_year,
    language_code,
    month_name,
    tr,
    weekday_name,
)

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def label_texts(catalog: Catalog) -> dict[str, str]:
    """What each cell's label prints as. Only a calendar typed wholly in English is translated."""
    typed = {cell.label: cell.label for cell in catalog.board.cells + catalog.board.open}
    words = {label for label in typed if label and not label.isdecimal()}
    if language_code().startswith("en") or not {*_MONTHS} <= words <= {*_MONTHS, *_WEEKDAYS}:
        return typed
    names = {name: month_name(n, "abbreviated") for n, name in enumerate(_MONTHS, 1)}
    names |= {name: weekday_name(n, "abbreviated") for n, name in enumerate(_WEEKDAYS)}
    return typed | {word: capitalised(names[word].rstrip(".")) for word in words}


def member_name(name: str) -> str:
    """A date such as "Jan 1 Fri" follows the language's own order."""
    date = re.fullmatch(rf"({'|'.join(_MONTHS)}) (\d\d?)(?: ({'|'.join(_WEEKDAYS)}))?", name)
    if not date or language_code().startswith("en"):
        return tr(name)
    try:
        day = day_of_year(_MONTHS.index(date[1]) + 1, int(date[2]))
    except ValueError:  # such as Feb 30
        return name
    return f"{weekday_name(_WEEKDAYS.index(date[3]))}, {day}" if date[3] else day


def puzzle_title(catalog: Catalog) -> str:
    """A bundled puzzle's is translated, as is the name of a member after it.

    A choice of pieces is named by their codes, which mean nothing to a reader, so it is left out.
    """
    title, *members = (catalog.puzzle.title or catalog.puzzle.name).split(": ")
    used = (piece for piece in catalog.pieces if piece.copies)
    choice = " ".join(each.name + f"×{each.copies}" * (each.copies > 1) for each in used)
    return ": ".join([tr(title), *(member_name(each) for each in members if each != choice)])


def source_line(catalog: Catalog) -> str:
    """The line that credits the puzzle's source, if it has one."""
    return catalog.puzzle.source and tr("Source: {source}", source=tr(catalog.puzzle.source))
