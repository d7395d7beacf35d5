"""Reading a text file, whichever editor or system saved it."""

import locale
import math
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path

from tilefolio.common.errors import InputError
from tilefolio.common.limits import FILE_BYTES

# The likeliest first. UTF-16 and UTF-32 are known by their byte-order marks.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Windows' others for Latin letters. Words in other alphabets read differently in these too.
_OTHER_CODE_PAGES = ["cp1250", "cp1254", "cp1257"]
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]|\x1a\\s*\\Z")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def decoded(data: bytes, file: str | PathLike[str]) -> str:
    """The text, with plain spaces and line ends."""
    with suppress(UnicodeDecodeError):  # nearly every file, which then needs no detection
        return plain_text(data.decode(), file)
    from charset_normalizer import from_bytes

    # A picture is noise by the library's measure of prose, so that measure must not decide.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise InputError("this is not plain text. Save it as plain text in UTF-8.", file)
    reading = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
    text = plain_text(str(reading), file)
    if reading.encoding == "cp1252" != locale.getencoding():
        _refuse_if_ambiguous(data, file)
    return text


def _refuse_if_ambiguous(data: bytes, file: str | PathLike[str]) -> None:
    """A file doesn't say which code page it is in, so it must read the same in each."""
    for page in _OTHER_CODE_PAGES:
        for word in re.finditer(rb"\w{0,20}[\x80-\xff][\w\x80-\xff]{0,20}", data):
            western, other = word[0].decode("cp1252"), word[0].decode(page, "replace")
            if western != other and "\ufffd" not in other:
                raise InputError(
                    f"this is not UTF-8, so it could say '{western}' or '{other}'. "
                    "Save it as plain text in UTF-8.",
                    file,
                    len(data[: word.end()].splitlines()),
                )


def plain_text(text: str, file: str | PathLike[str]) -> str:
    """The text with plain spaces and line ends. Raises InputError if it is not plain text."""
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    if text.startswith("{\\rtf"):
        raise InputError("this is rich text (RTF). Save it as plain text.", file)
    if control := CONTROL.search(text):
        raise InputError(
            f"this is not plain text: it holds the character U+{ord(control[0]):04X}. "
            "Save it as plain text in UTF-8.",
            file,
            text.count("\n", 0, control.start()) + 1,
        )
    return text


def read_start(path: str | PathLike[str], size: int) -> bytes:
    """The first `size` bytes of a file."""
    try:
        with Path(path).open("rb") as stream:
            return stream.read(size)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"can't be read: {cause}", path) from None


def read_text(path: str | PathLike[str]) -> str:
    data = read_start(path, FILE_BYTES.most + 1)
    FILE_BYTES.check(len(data), path)
    return decoded(data, path)
