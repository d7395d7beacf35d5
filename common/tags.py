"""A comment in each file that we write, by which a later run knows that it may replace the file.

The tag gives the file's place in its set, and a digest of the rest. So it tells a file of ours
from one that has been edited since, and sheet 1 of `F.svg` from a file that was named `F-1.svg`.
"""

import re
import zlib
from typing import NamedTuple

_TAG = re.compile(rb"Tilefolio file (\d{1,9}) of (\d{1,9}), ([0-9a-f]{16})")
_BLANK = b"0" * 16
_PNG_END = 12  # bytes of the closing chunk
_STL_HEADER = 80


class FileTag(NamedTuple):
    number: int
    files: int  # in its set
    intact: bool


def _digest(data: bytes, kind: str) -> bytes:
    import hashlib

    if kind == "png":  # the tag's own checksum depends on the digest
        data = data[: -_PNG_END - 4]
    elif kind in ("svg", "html", "dxf", "yaml", "yml"):  # version control may change the line ends
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()[:16].encode()


def _with_comment(data: bytes, kind: str, text: bytes) -> bytes | None:
    if kind in ("svg", "html"):
        return data + b"<!-- %b -->\n" % text
    if kind in ("yaml", "yml"):
        return b"# %b\n" % text + data
    if kind == "dxf":
        return data.replace(b"  0\nSECTION\n", b"999\n%b\n  0\nSECTION\n" % text, 1)
    if kind == "stl":
        return (text + b", in millimetres").ljust(_STL_HEADER) + data[_STL_HEADER:]
    if kind == "3mf":  # a zip file ends with the length of its comment
        return data[:-2] + len(text).to_bytes(2, "little") + text
    if kind == "png":
        chunk = b"tEXtComment\0" + text
        whole = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        return data[:-_PNG_END] + whole + data[-_PNG_END:]
    return None


def tagged(data: bytes, kind: str, number: int = 1, files: int = 1) -> bytes:
    """The contents with their tag, if files of this kind, such as "svg", get one."""
    place = b"Tilefolio file %d of %d, " % (number, files)
    if (blank := _with_comment(data, kind, place + _BLANK)) is None:
        return data
    return _with_comment(data, kind, place + _digest(blank, kind)) or data


def tag_of(data: bytes, kind: str) -> FileTag | None:
    if not (found := _TAG.search(data)):
        return None
    blank = data[: found.start(3)] + _BLANK + data[found.end(3) :]
    return FileTag(int(found[1]), int(found[2]), _digest(blank, kind) == found[3])
