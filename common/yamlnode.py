"""A value in a YAML file, which knows where it stands and can be read as the type it should be."""

import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TypeVar

from tilefolio.common.colours import parse_colour
from tilefolio.common.errors import InputError, suggestion, warn
from tilefolio.common.lengths import parse_length, parse_size

T = TypeVar("T")

_TRUTHS = dict.fromkeys(("true", "yes", "on", "y", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "n", "0"), False)
_SPELLINGS = {"color": "colour", "center": "centre", "gray": "grey"}


@functools.lru_cache(4096)
def folded(word: str) -> str:
    """A word regardless of letter case, of American spelling and of what joins its parts."""
    word = re.sub(r"[\s_\-‐-―]+", "", unicodedata.normalize("NFKC", word).casefold())
    for american, british in _SPELLINGS.items():
        word = word.replace(american, british)
    return word


def matching(typed: str, names: Iterable[str], *looser: Callable[[str], object]) -> list[int]:
    """The indices of the names that are the typed one: exactly, or else once they are folded."""
    names = list(names)
    spellings: list[Callable[[str], object]] = [str, folded, *looser]
    for spelling in spellings:
        wanted = spelling(typed)
        if found := [n for n, name in enumerate(names) if spelling(name) == wanted]:
            return found
    return []


def shortened(text: str) -> str:
    """Text fit to be quoted in a message."""
    text = " ".join(text.split())
    return text if len(text) <= 60 else f"{text[:57]}..."


@dataclass(frozen=True)
class Node:
    """Text, a list or a mapping. Every method raises an InputError that names the place."""

    value: "str | list[Node] | dict[str, Node] | None"  # None for YAML's null
    file: str
    line: int | str | None  # words, for data that came without lines
    key: str = ""  # the nearest key above it, as typed
    comment: str = ""  # what YAML cut off after it, if that may be part of it, such as " #5"
    drawn: bool = False  # a list that was typed as the lines of one picture

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.line)

    def warn(self, cause: str) -> None:
        warn(cause, self.file, self.line)

    def expected(self, what: str) -> InputError:
        """The error for a value that is not `what`."""
        subject = f"'{shortened(self.key)}'" if self.key else "the file"
        if not self.value and self.comment:
            return self.error(
                f"{subject} has no value, because # starts a comment. "
                f'Put it in quotes: "{shortened(self.comment)}".'
            )
        if not self.value:
            return self.error(f"{subject} is empty, but must be {what}.")
        if isinstance(self.value, str):
            return self.error(f"{subject} must be {what}, not '{shortened(self.value)}'.")
        found = "a list" if self.is_list else "keys with values"
        return self.error(f"{subject} must be {what}, not {found}.")

    def word(self, what: str = "a word") -> str:
        """Text that is not empty, without spaces round it."""
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.expected(what)
        return self.value.strip()

    def text(self) -> str:
        """Free text, such as a title. It may be empty. A number, as in Puzzle #3, is no comment."""
        number = re.match(r" *# ?\d.*?(?= +# |$)", self.comment)
        if not isinstance(self.value, str) or (self.comment and not self.value and not number):
            raise self.expected("text (in quotes, if it begins with a bracket)")
        if not number and re.match(" #", self.comment):
            raise self.error(
                f"'{shortened(self.comment)}' can be a comment or part of '{self.key}'. For a "
                "comment, write a space after the #. For text, put all of it in quotes."
            )
        text = (self.value + number[0]).lstrip() if number else self.value
        return unicodedata.normalize("NFC", text)

    def parsed(self, parse: Callable[[str], T], what: str) -> T:
        """The result of `parse`, whose InputError is given this value's place."""
        word = self.word(what)
        try:
            return parse(word)
        except InputError as error:
            raise self.error(f"{self.key}: {error.cause}") from None

    def integer(self, least: int = 0, most: int = 10**9) -> int:
        what = f"a whole number from {least:,} to {most:,}"
        match = re.fullmatch(r"([-+]?\d{1,18})(?:\.0{1,2})?", self.word(what))
        if not match or not least <= int(match[1]) <= most:
            raise self.expected(what)
        return int(match[1])

    def number(self, least: float = 0, most: float = 1e9) -> float:
        what = f"a number from {least:g} to {most:g}"
        word = re.sub(r"^([-+]?\d+),(?!\d{3}$)(\d+)$", r"\1.\2", self.word(what))
        try:
            number = float(word)
        except ValueError:
            raise self.expected(what) from None
        if not least <= number <= most:
            raise self.expected(what)
        return number

    def boolean(self) -> bool:
        truth = _TRUTHS.get(self.word("true or false").casefold())
        if truth is None:
            raise self.expected("true or false")
        return truth

    def length(self, unit: str = "mm") -> float:
        """In millimetres. A bare number is in `unit`."""
        return self.parsed(lambda word: parse_length(word, unit), "a length such as 20mm")

    def size(self) -> tuple[float, float]:
        """Width and height in millimetres."""
        return self.parsed(parse_size, "a size such as 300x200")

    def colour(self) -> str:
        """As "#rrggbb"."""
        return self.parsed(parse_colour, 'a colour such as red or "#ff0000"')

    def choice(self, options: Collection[str]) -> str:
        """The option that is named, as spelt in `options`."""
        word = self.word(f"one of {', '.join(options)}")
        if word in options:
            return word
        for option in options:
            if folded(option) == folded(word):
                return option
        raise self.error(f"{self.key}: '{shortened(word)}' is unknown. {suggestion(word, options)}")

    def items(self) -> "list[Node]":
        """A list's items. A single value stands for a list of one."""
        if isinstance(self.value, list):
            return self.value
        if not self.value:
            raise self.expected("a list")
        return [self]

    def entries(self) -> "dict[str, Node]":
        """A mapping whose keys are free, as they were typed. Null values are left out."""
        if not isinstance(self.value, dict):
            raise self.expected("keys with values, each written as 'key: value'")
        return {key: node for key, node in self.value.items() if node.value is not None}

    def fields(self, known: Collection[str], required: Iterable[str] = ()) -> "dict[str, Node]":
        """A mapping whose keys must be among `known`, by their spelling there."""
        spelling = {folded(key): key for key in known}
        found: dict[str, Node] = {}
        for typed, node in self.entries().items():
            key = spelling.get(folded(typed))
            if key is None:
                raise node.error(f"unknown key '{shortened(typed)}'. {suggestion(typed, known)}")
            if key in found:
                raise node.error(f"'{key}' is given twice. Remove one of them.")
            found[key] = node
        if missing := [f"'{key}'" for key in required if key not in found]:
            verb = "are" if missing[1:] else "is"
            raise self.error(f"{' and '.join(missing)} {verb} missing.")
        return found
