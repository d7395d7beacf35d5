"""Numbers and phrases that every kind of page prints alike."""

from collections.abc import Sequence

from tilefolio.common import language
from tilefolio.common.language import tr, trn


def percent(part: int, whole: int) -> str:
    """The share as a percentage, which is never rounded to 0% or to 100%."""
    share = round(100 * part / whole)
    if 0 < part < whole and share == 0:
        return tr("under {share}", share=language.percent(0.01))
    if part < whole and share == 100:
        return tr("over {share}", share=language.percent(0.99))
    return language.percent(share / 100)


def span(first: int | str, last: int | str) -> str:
    return str(first) if first == last else f"{first}–{last}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """Names in a sentence, translated. Beyond `most`, the last are counted as others."""
    names = list(map(tr, names))
    if len(names) > most:
        names = [*names[: most - 1], trn("{n} other", "{n} others", len(names) - most + 1)]
    return language.listed(names)


def solutions(count: int) -> str:
    return trn("{n} solution", "{n} solutions", count)


def solution_count(count: int, complete: bool) -> str:
    """A number of solutions in words, as a lower bound unless the search was `complete`."""
    return solutions(count) if complete else tr("at least {solutions}", solutions=solutions(count))


def tilings(count: int) -> str:
    return trn("{n} tiling", "{n} tilings", count)


def solution_title(number: int) -> str:
    return tr("Solution {number}", number=str(number))
