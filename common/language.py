"""Every printed or engraved word, number and date, in the language of the job.

    with speaking(language, phrases):
        tr("Solution {number}", number=12)
        trn("{n} piece", "{n} pieces", len(pieces))

The English phrase is the key of the gettext catalogs in languages/. Write it as one literal and as
a whole sentence, since other languages order and inflect their words differently. Messages about
bad input stay in English. The language belongs to the thread, so never cache a translated text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from tilefolio.common import scope
from tilefolio.common.locales import LANGUAGES, PLACEHOLDER, Language
from tilefolio.common.options import Option

if TYPE_CHECKING:
    from tilefolio.common.yamlnode import Node


LanguageName = str | PathLike[str] | None
Phrases = Mapping[str, str] | str | PathLike[str] | None
_Width = Literal["wide", "abbreviated", "narrow"]


class LanguageOptions(TypedDict, total=False):
    language: Annotated[
        LanguageName,
        Option("CODE|FILE", f"{', '.join(LANGUAGES)} or your own .po file.", choices=LANGUAGES),
    ]
    phrases: Annotated[Phrases, Option("FILE", "YAML that maps printed phrases to your own.")]


def _language() -> Language:
    return scope.current().language


@contextmanager
def speaking(language: LanguageName = None, phrases: "Phrases | Node" = None) -> Iterator[None]:
    """Use a language inside the block. With neither argument, that of the block around it."""
    chosen = _language()
    if language or phrases:
        from tilefolio.common.translations import load_language, with_phrases

        if language:
            chosen = replace(load_language(language), overrides=chosen.overrides)
        if phrases:
            chosen = with_phrases(chosen, phrases)
    with scope.changed(language=chosen):
        yield


def language_code() -> str:
    """The language in use, as a PDF's /Lang wants it."""
    return _language().code


def mark(phrase: str) -> str:
    """Put a phrase into the catalogs, untranslated: for a constant that `tr` gets later."""
    return phrase


def tr(phrase: str, /, **values: object) -> str:
    """The phrase translated, with its {placeholders} filled. Numbers are written by `figures`.

    A placeholder without a value stays, and text that no catalog has is returned as it is.
    """
    return _filled(phrase, _language().translations.get(phrase, (phrase,))[0], values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits the number, which fills the placeholder {n}."""
    language = _language()
    text = english = singular if n == 1 else plural
    if forms := language.translations.get(singular):
        from tilefolio.common.translations import plural_form

        text = forms[min(plural_form(language.plural_rule)(n), len(forms) - 1)]
    return _filled(english, text, {"n": n, **values})


def _filled(english: str, text: str, values: Mapping[str, object]) -> str:
    def value(placeholder: re.Match[str]) -> str:
        found = values.get(placeholder[1], placeholder[0])
        return found if isinstance(found, str) else figures(found)  # type: ignore[arg-type]

    overrides = _language().overrides
    text = overrides.get(text, overrides.get(english, text))
    return PLACEHOLDER.sub(value, text) if values else text


def figures(number: float, decimals: int = 3) -> str:
    """A number with up to so many decimals. Digits are grouped only from five on, as in 1797."""
    if number == int(number) and 0 <= number < 10_000:
        return str(int(number))
    from babel.numbers import format_decimal

    pattern = "#,##0" + "." * bool(decimals) + "#" * decimals
    return format_decimal(number, pattern, _language().locale, True, abs(number) >= 10_000)


def percent(share: float, decimals: int = 0) -> str:
    """A share from 0 to 1, as in 12% or 12 %."""
    from babel.numbers import format_percent

    share = round(share, decimals + 2)
    return format_percent(share, locale=_language().locale, decimal_quantization=False)


def listed(items: Iterable[str], joint: Literal["standard", "or"] = "standard") -> str:
    """As in "F, L and N", or with "or"."""
    from babel.lists import format_list

    locale = _language().locale
    return format_list(list(items), joint, "en_GB" if locale == "en" else locale)


def month_name(month: int, width: _Width = "wide") -> str:
    """January is 1. Some languages write it in lower case: see `capitalised`."""
    from babel.dates import get_month_names

    return str(get_month_names(width, "stand-alone", _language().locale)[month])


def weekday_name(weekday: int, width: _Width = "wide") -> str:
    """Monday is 0."""
    from babel.dates import get_day_names

    return str(get_day_names(width, "stand-alone", _language().locale)[weekday])


def day_of_year(month: int, day: int) -> str:
    """As in "May 1" or "1. Mai"."""
    from datetime import datetime

    from babel.dates import format_skeleton

    return format_skeleton("MMMMd", datetime(2000, month, day), locale=_language().locale)


def capitalised(text: str) -> str:
    """For a heading, or the start of a sentence."""
    return text[:1].upper() + text[1:]
