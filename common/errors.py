"""How bad input is reported."""

import re
import warnings
from collections.abc import Callable, Iterable
from os import PathLike

from tilefolio.common import scope

# Unicode reserves these noncharacters for a program's own use, so no user's text is taken for one.
_MENTION = re.compile("\ufdd0(\\w+)\ufdd1(.*?)\ufdd2", re.DOTALL)


def option(name: str, value: object = "") -> str:
    """Mention an option in a message: f"Pass {option('per_page', 4)}."

    Python callers read `per_page=4`, and the command line prints --per-page 4.
    """
    return f"\ufdd0{name}\ufdd1{value}\ufdd2"


def _as_keyword(name: str, value: str) -> str:
    return f"`{name}={value}`" if value else f"`{name}`"


class _Message(Exception):
    """A message about input, with the file and the place that it concerns."""

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, place: int | str | None = None
    ) -> None:
        """`place` is a line number, or words such as "solutions[3]"."""
        self.cause, self.file, self.place = cause, file, place
        super().__init__(self.worded(_as_keyword))

    def worded(self, spell: Callable[[str, str], str]) -> str:
        """The message, with each option that it mentions written as `spell(name, value)`."""
        where = [] if self.file is None else [str(self.file)]
        if self.place is not None:
            where.append(f"line {self.place}" if isinstance(self.place, int) else self.place)
        text = f"{', '.join(where)}: {self.cause}" if where else self.cause
        return _MENTION.sub(lambda mention: spell(mention[1], mention[2]), text)


class InputError(_Message):
    """A fault that the user can mend. Commands print it and exit with status 2."""


class InputWarning(_Message, UserWarning):
    """Input that works, but probably not as its author meant."""


def warn(
    cause: str, file: str | PathLike[str] | None = None, place: int | str | None = None
) -> None:
    """Pass a warning to the job's context or, if that has no handler, to Python's `warnings`."""
    warning = InputWarning(cause, file, place)
    if handler := scope.current().warning:
        handler(warning)
    else:
        warnings.warn(warning, stacklevel=2)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    import difflib

    choices = list(known)
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1)
    if nearest:
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Choose from: {', '.join(choices)}."
