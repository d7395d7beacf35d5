"""The months, days and weekdays among a board's labels, in any language that Babel knows."""

import datetime
import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from tilefolio.common.errors import InputError
from tilefolio.common.yamlnode import shortened
from tilefolio.solver.grids.grid import Cell, Labels

_NAMES = """January February March April May June July August September October November December
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday"""
_ENGLISH = _NAMES.split()
_MONTHS, _WEEKDAYS = range(12), range(12, 19)  # a label's meaning is an index into _ENGLISH
_LIKELIEST = ("de", "fr", "es", "it", "nl", "pt", "sv", "pl", "ru", "zh", "ja")
_LEAP_YEAR = 2000

Names = list[set[str]]  # for each meaning, how one language writes it


class Date(NamedTuple):
    month: int  # these two from 1
    day: int
    weekday: int | None = None  # Monday is 0

    def has_its_weekday_in(self, year: int) -> bool:
        with suppress(ValueError, OverflowError):  # no such day, or no such year
            return self.weekday == datetime.date(year, self.month, self.day).weekday()
        return False


def _plain(word: str) -> str:
    """The word without case, accents, spaces and full stops."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in " .,-")


def _languages() -> Iterator[Names]:
    """Each language's names. English comes first, without Babel, which is slow to load."""
    yield [{_plain(name)} for name in _ENGLISH]
    from babel import Locale, localedata

    codes = sorted(localedata.locale_identifiers(), key=lambda code: ("_" in code, code))
    for code in dict.fromkeys([*_LIKELIEST, *codes]):
        locale, names = Locale.parse(code), [set[str]() for _ in _ENGLISH]
        for table, offset in (locale.months, -1), (locale.days, 12):
            for context in ("format", "stand-alone"):
                for width in ("wide", "abbreviated", "short"):
                    for number, name in table[context].get(width, {}).items():
                        names[number + offset].add(_plain(name))
        yield names


def _meanings(label: str, names: Names) -> set[int]:
    """What the label may stand for: the whole of a name, else its start, else its letters."""
    word = _plain(label)
    letters = re.compile(".*?".join(map(re.escape, word)))
    for fits in (lambda name: name.startswith(word), letters.match if word[1:] else None):
        if fits and (found := {n for n, own in enumerate(names) if word and any(map(fits, own))}):
            return found
    return set()


def _settled(words: Mapping[Cell, str], names: Names) -> dict[Cell, set[int]]:
    """Each label's meanings, without those that another label must have.

    Where that is not enough, as for Mar, both March and Tuesday in Spanish, the order decides.
    """
    meanings = {cell: own for cell, word in words.items() if (own := _meanings(word, names))}
    cells, before = sorted(meanings), None
    while before != (before := sum(map(len, meanings.values()))):
        sure = {min(own) for own in meanings.values() if len(own) == 1}
        for index, cell in enumerate(cells):
            if len(own := meanings[cell]) > 1:
                beside = {
                    min(meanings[cells[index + step]]) - step
                    for step in (-1, 1)
                    if 0 <= index + step < len(cells) and len(meanings[cells[index + step]]) == 1
                }
                own = own - sure or own
                meanings[cell] = own & beside if len(own) > 1 and len(own & beside) == 1 else own
                sure |= meanings[cell] if len(meanings[cell]) == 1 else set()
    return meanings


def _fault(words: Mapping[Cell, str], meanings: Mapping[Cell, set[int]]) -> str | None:
    owners: dict[int, Cell] = {}
    for cell, own in meanings.items():
        if len(own) > 1:
            either = " or ".join(_ENGLISH[n] for n in sorted(own))
            return f"the label '{words[cell]}' could be {either}"
        if (first := owners.setdefault(min(own), cell)) != cell:
            both = f"the labels '{words[first]}' and '{words[cell]}'"
            return f"{both} both stand for {_ENGLISH[min(own)]}"
    wanted = [*_MONTHS, *(_WEEKDAYS if owners.keys() & {*_WEEKDAYS} else ())]
    if missing := [_ENGLISH[n] for n in wanted if n not in owners]:
        if len(missing) > 9:
            return "the labels don't name the twelve months in any language that is known"
        unknown = [f"'{word}'" for cell, word in words.items() if cell not in meanings]
        hint = f", and {', '.join(unknown[:3])} is not understood" if unknown else ""
        return f"no label stands for {', '.join(missing)}{hint}"
    return None


def _named_cells(words: Mapping[Cell, str]) -> dict[int, Cell]:
    """The cell of each month and weekday, in the first language that explains the most labels."""
    tried: list[tuple[int, bool, int, str | None, dict[Cell, set[int]]]] = []
    for names in _languages():
        meanings = _settled(words, names)
        fault = _fault(words, meanings)
        understood = len({min(own) for own in meanings.values() if len(own) == 1})
        tried.append((-understood, fault is not None, len(tried), fault, meanings))
        # Twelve months beside seven labels that are not understood may be another language's.
        if not fault and len(words) - understood < len(_WEEKDAYS):
            break
    *_, fault, meanings = min(tried) if fault or len(words) - understood >= 7 else tried[-1]
    if fault:
        raise InputError(f"{fault}.")
    return {min(own): cell for cell, own in meanings.items()}


def calendar_of(labels: Labels) -> tuple[list[list[Cell]], dict[Date, tuple[Cell, ...]]]:
    """The months, the days and any weekdays, and the cells that each real date leaves open."""
    days: dict[int, Cell] = {}
    words = {}
    for cell, label in sorted(labels.items()):
        if not (number := re.fullmatch(r"(\d{1,2})(?:\.|st|nd|rd|th|日)?", label, re.IGNORECASE)):
            words[cell] = label
        elif days.setdefault(int(number[1]), cell) != cell:
            raise InputError(f"the day '{label}' is on the board twice.")
    if missing := [str(day) for day in range(1, 32) if day not in days]:
        raise InputError(f"no label stands for day {shortened(', '.join(missing))}.")
    named = _named_cells(words)
    weekdays = sorted((cell, n - 12) for n, cell in named.items() if n in _WEEKDAYS)
    thirds: dict[int | None, tuple[Cell, ...]] = {weekday: (cell,) for cell, weekday in weekdays}
    dates = {
        Date(month + 1, day, weekday): (named[month], days[day], *third)
        for month in _MONTHS
        for day in range(1, monthrange(_LEAP_YEAR, month + 1)[1] + 1)
        for weekday, third in (thirds or {None: ()}).items()
    }
    lists = [[named[month] for month in _MONTHS], [days[day] for day in range(1, 32)]]
    return lists + [[cell for cell, _ in weekdays]] * bool(weekdays), dates


def date_named(name: str) -> Date | None:
    """Reads today, 2027-05-01, or an English month and day with or without a weekday."""
    shifts = {"yesterday": -1, "today": 0, "tomorrow": 1}
    with suppress(ValueError):
        if (word := name.strip().casefold()) in shifts:
            date = datetime.date.today() + datetime.timedelta(shifts[word])
        else:
            date = datetime.date.fromisoformat(word)
        return Date(date.month, date.day, date.weekday())
    english = next(_languages())
    numbers = re.findall(r"\d{1,9}", name)
    words = re.findall(r"(?<!\d)[^\W\d]{3,}", name)
    found = sorted(meaning for word in words for meaning in _meanings(word, english))
    if len(numbers) != 1 or len(found) != len(words) or not 1 <= len(found) <= 2:
        return None
    return Date(found[0] + 1, int(numbers[0]), found[1] - 12 if found[1:] else None)
