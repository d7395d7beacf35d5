"""The library's messages and options, as the page words them."""

from msgspec import Struct

from tilefolio.common.errors import InputError, InputWarning

_LABELS = {
    "dpi": "DPI",
    "isbn": "ISBN",
    "vary": "What may change",
    "cut": "Pieces to cut",
    "top": "Designs",
}


class Problem(Struct):
    message: str
    line: int | None = None


def label_of(option: str) -> str:
    return _LABELS.get(option, option.replace("_", " ").capitalize())


def _mention(option: str, value: str) -> str:
    shown = {"True": "", "False": "no"}.get(value, value)
    label = "One member only" if option == "member" else label_of(option)
    return f"“{label}{f': {shown}' * bool(shown)}”"


def problem_of(fault: InputError | InputWarning, in_editor: bool = False) -> Problem:
    """Beside the file's own text, its name and the line are left out of the words."""
    line = fault.place if isinstance(fault.place, int) else None
    return Problem((InputError(fault.cause) if in_editor else fault).worded(_mention), line)
