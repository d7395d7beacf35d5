"""A product's messages as Make shows them: at a field of the form, and without paths."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from tilefolio.common.errors import InputError, InputWarning, option
from tilefolio.web.bookfiles import SECTION_KINDS, ComposedBook, FormSection
from tilefolio.web.forms import Value

# How a book file's messages mention a key: 'count', or 'limit: 1'.
_KEY = re.compile(r"'([a-z_]+)(?:: ([^']*))?'")


def without_folders(text: str, folders: Collection[Path]) -> str:
    for folder in folders:
        text = text.replace(f"{folder}{os.sep}", "")
    return text


@dataclass
class FormBlame:
    """What is needed to trace a message back to the form. It is filled in as the job goes on."""

    declared: Collection[str]  # the form's options
    given: Mapping[str, Value]
    sections: list[FormSection]
    folders: Collection[Path]  # whose paths the user doesn't know
    unnamed: Collection[str]  # files that the user didn't write, or knows to be meant
    book: ComposedBook | None = None
    book_file: Path | None = None

    def traced(self, fault: InputError | InputWarning) -> tuple[InputError, list[str]]:
        """The message reworded, and its fields: options' names, or such as "2" and "2-count"."""
        cause, file, place = without_folders(fault.cause, self.folders), fault.file, fault.place
        for name in self.unnamed:
            cause = re.sub(rf"^{re.escape(name)}(, line \d+)?: ", "", cause)
        if self.book and file and Path(file) == self.book_file:
            return self._in_book(cause, self.book.field_at(place if isinstance(place, int) else 0))
        name = Path(file).name if file else ""
        fields = [each for each in _mentioned(cause) if each in self.declared]
        fields += [
            key
            for key, value in self.given.items()
            if isinstance(value, str) and (value == name or f"'{value}'" in cause)
        ]
        fields.sort(key=lambda each: each not in self.given)
        if not name or name in self.unnamed:
            return InputError(cause), list(dict.fromkeys(fields))
        return InputError(cause, name, place), list(dict.fromkeys(fields))

    def _in_book(self, cause: str, field: str) -> tuple[InputError, list[str]]:
        kind = str(self.sections[int(field)]["kind"]) if field.isdecimal() else ""
        keys = SECTION_KINDS[kind] if kind else self.declared
        cause = _KEY.sub(
            lambda key: option(key[1], key[2] or "") if key[1] in keys else key[0], cause
        )
        named = [each for each in _mentioned(cause) if each in keys]
        if not kind:
            return InputError(cause), list(dict.fromkeys(filter(None, [field, *named])))
        named.sort(key=lambda key: key not in self.sections[int(field)])
        message = f"section {int(field) + 1} ({kind}): {cause}"
        return InputError(message), [*(f"{field}-{key}" for key in named), field]


def _mentioned(cause: str) -> list[str]:
    """The options that a message mentions."""
    names: list[str] = []

    def note(name: str, _: str) -> str:
        names.append(name)
        return ""

    InputError(cause).worded(note)
    return names
