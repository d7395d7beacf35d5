"""Web addresses, and their QR codes as outlines."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

from tilefolio.catalog.path import Contour, Point, polyline, transformed
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import LINK_LENGTH

QUIET = 4  # modules that must stay blank on each side of a code
# Dark modules shrink by so much, so that those that meet at a corner are separate outlines.
_APART = 0.01


def checked_link(link: object) -> str:
    """The address of a hosted play page, without spaces round it."""
    text = str(link).strip()
    LINK_LENGTH.check(len(text))
    try:
        parts = urlsplit(text)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web:
        example = "such as https://example.org/puzzle.html"
        cause = f"must be an http or https address, {example}, not {text[:60]!r}."
    elif not text.isprintable() or re.search(r'[\s<>"\\]', text):
        cause = "has a character that no address has. Write a space as %20."
    elif "@" in parts.netloc:
        cause = "has a user's name or password, which would be printed for all to read."
    else:
        return text
    raise InputError(f"{option('link')} {cause}")


def in_lines(address: str, wrap: Callable[[str], list[str]]) -> list[str]:
    """The address as `wrap` breaks it, where possible after a slash or before the #."""
    return [line.replace(" ", "") for line in wrap(re.sub(r"(?<=[^/]/)(?!/)|(?=#)", " ", address))]


@lru_cache(256)
def _code(address: str) -> tuple[int, tuple[Contour, ...]]:
    import segno
    import shapely

    # The least error correction gives the largest modules. Segno raises it where that is free.
    rows = segno.make_qr(address, error="L", encoding="utf-8").matrix
    squares = [
        shapely.box(x, y, x + 1, y + 1)
        for y, row in enumerate(rows)
        for x, dark in enumerate(row)
        if dark
    ]
    area = shapely.union_all(squares).buffer(-_APART, join_style="mitre").simplify(_APART / 10)
    rings = shapely.get_rings(shapely.get_parts(area))
    return len(rows), tuple(polyline((x, y) for x, y in ring.coords[:-1]) for ring in rings)


def modules_across(address: str) -> int:
    return _code(address)[0]


def qr_code(address: str, module: float, corner: Point) -> tuple[Contour, ...]:
    """To fill by the even-odd rule. `corner` is its top left, inside the quiet zone."""
    return transformed(_code(address)[1], (module, 0, 0, module, *corner))
