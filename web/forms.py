"""Make's forms, which are built from the products' own declarations of their options."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from babel import Locale
from msgspec import Struct

from tilefolio.common.errors import InputError, option
from tilefolio.common.language import capitalised
from tilefolio.common.options import Option
from tilefolio.generator.layouts.paper import papers
from tilefolio.products.product import Product
from tilefolio.products.table import PRODUCTS
from tilefolio.web.wording import label_of

Value = str | bool | int | float
Control = Literal["text", "long text", "number", "switch", "either", "menu", "open menu", "list"]

_PAPERS = ("paper", "sheet")  # these options take a paper's name, or any size
_YAML = (".yaml", ".yml")
_SUFFIXES = {
    "font": (".ttf", ".otf"),
    "language": (".po",),
    "cover_picture": (".png", ".jpg", ".jpeg", ".webp"),
}


class FormField(Struct):
    name: str
    label: str
    help: str
    control: Control  # "either" may stay unset; an "open menu" also takes typed text
    choices: list[tuple[str, str]]  # each value, and how it reads
    suffixes: tuple[str, ...]  # of the library's files that are choices too
    default: str
    leading: bool


@functools.cache
def options_of(name: str) -> dict[str, Option]:
    """What a request may set. The server names the files to write, and the page the member."""
    return {
        key: each
        for key, each in PRODUCTS[name].options.items()
        if each.kind is not Path and key != "member"
    }


def _control(name: str, declared: Option) -> Control:
    if declared.kind is bool:
        return "either" if declared.negatable else "switch"
    if declared.kind is not str:
        return "number"
    if name in _PAPERS:
        return "open menu"
    if declared.metavar == "MARKDOWN":
        return "long text"
    if declared.choices and declared.metavar == "LIST":
        return "list"
    return "menu" if declared.choices or "FILE" in declared.metavar else "text"


def _choices(name: str, declared: Option) -> dict[str, str]:
    if name == "language":
        return {code: capitalised(Locale(code).display_name or code) for code in declared.choices}
    return {each: each for each in (papers() if name in _PAPERS else declared.choices)}


def _help(name: str, declared: Option) -> str:
    """A menu needs no sentence that lists its choices."""
    lists = declared.choices and declared.help.removeprefix("Any of ").startswith(
        declared.choices[0]
    )
    return "" if lists or name == "paper" else declared.help


def _text(name: str, declared: Option, value: object) -> str:
    """A default as a field shows it."""
    if value is None or (declared.kind is bool and not declared.negatable):
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return f"{value:g}" + " mm" * (declared.metavar == "LENGTH")
    return _choices(name, declared).get(str(value), str(value))


def form_fields(options: Mapping[str, Option], leading: Iterable[str]) -> list[FormField]:
    """The leading ones come first."""
    first = {name: options[name] for name in leading if name in options}
    return [
        FormField(
            name,
            label_of(name),
            _help(name, each),
            _control(name, each),
            list(_choices(name, each).items()),
            _SUFFIXES.get(name, _YAML) if "FILE" in each.metavar else (),
            _text(name, each, "en" if name == "language" else each.default),
            name in first,
        )
        for name, each in (first | dict(options)).items()
    ]


def in_force(
    product: Product, declared: Mapping[str, Option], given: Mapping[str, Any]
) -> dict[str, str]:
    """The defaults that depend on other options, such as the kerf of a material."""
    found = product.settings(given)
    return {name: _text(name, declared[name], found[name]) for name in found if name in declared}


def _typed(name: str, declared: Option, value: Value) -> Value:
    if declared.kind is bool:
        if not isinstance(value, bool):
            raise InputError(f"{option(name)} must be yes or no.")
        return value
    if declared.kind is str:
        return str(value)
    try:
        number: int | float = declared.kind(str(value))
    except ValueError:
        kind = "a whole number" if declared.kind is int else "a number"
        raise InputError(f"{option(name)} must be {kind}, not '{str(value)[:40]}'.") from None
    if declared.least is not None and not number >= declared.least:
        raise InputError(f"{option(name)} must be at least {declared.least}.")
    return number


def typed_values(declared: Mapping[str, Option], given: Mapping[str, Value]) -> dict[str, Value]:
    """A form's values, each of the type that its option declares."""
    if unknown := given.keys() - declared.keys():
        raise InputError(f"this product has no option '{min(unknown)[:40]}'.")
    return {name: _typed(name, declared[name], value) for name, value in given.items()}
