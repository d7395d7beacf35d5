"""Tells other programs' files by their content. Their readers are loaded only if one is met."""

import re

GZIP = b"\x1f\x8b"


def _start(data: bytes, length: int) -> bytes:
    """The first characters as ASCII, in any of Unicode's encodings."""
    return data[:length].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def is_svg(data: bytes) -> bool:
    start = _start(data, 4000)
    return start.startswith(b"<") and re.search(rb"<(svg:)?svg[\s>]", start) is not None


def is_xml(data: bytes) -> bool:
    return data.startswith(GZIP) or _start(data, 200).startswith((b"<?xml", b"<puzzle", b"<!"))


def is_polycube(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*D[ \t]*:[ \t]*(?:[xyz]Dim *=|oneSide)", text))
