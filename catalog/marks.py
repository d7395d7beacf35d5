"""The records of marks: colours on cells, and edges that must match."""

import base64
import io
import itertools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilefolio.catalog.path import Point
from tilefolio.catalog.record import Record
from tilefolio.common.colours import named_colour
from tilefolio.common.limits import IMAGE_PIXELS

if TYPE_CHECKING:
    import PIL.Image

JPEG_URL = "data:image/jpeg;base64,"

# Okabe and Ito's colours, which people with colour blindness tell apart.
_COLOURS = ("#f0e442", "#0072b2", "#d55e00", "#009e73", "#56b4e9", "#cc79a7", "#e69f00", "#999999")
# A cell's mark that is the initial of a colour gets that colour. Beside W, B is black.
_INITIALS = {"W": "#f7f3e8", "K": "#565c66", "R": "#d55e00", "G": "#009e73", "B": "#0072b2"}
_INITIALS |= {"Y": "#f0e442", "O": "#e69f00", "P": "#cc79a7"}
# The commonest colours' names get the same shades as their initials.
_NAMES = {"white": "W", "black": "K", "red": "R", "green": "G", "blue": "B", "yellow": "Y"}
_NAMES |= {"orange": "O"}


class DrawnMark(Record, frozen=True):
    """A mark on one cell of the board or of a glyph, or on one of that cell's sides."""

    name: str
    cell: tuple[int, ...]  # as `Cell.coordinates` or `Glyph.cells` gives it
    centre: Point  # of the cell
    path: str = ""  # the cell's outline, for a mark on the cell
    side: tuple[Point, Point] | None = None  # for a mark on a side, its ends, clockwise


class MarkKind(Record, frozen=True):
    """What the rules and the legend say of all marks with one name."""

    name: str
    meets: tuple[str, ...] = ()  # the marks that an edge with it may touch
    lies_on: tuple[str, ...] = ()  # the board's marks on which a piece's cell with it may lie
    colour: str | None = None  # "#rrggbb"
    picture: str = ""  # a JPEG as a data URL; of a pair, this mark has the top half


def picture_of(url: str) -> "PIL.Image.Image | None":
    """The picture in a data URL, or None if it holds none that can be used."""
    import PIL.Image

    try:
        data = io.BytesIO(base64.b64decode(url.removeprefix(JPEG_URL), validate=True))
        with PIL.Image.open(data, formats=["JPEG"]) as image:
            usable = url.startswith(JPEG_URL) and image.width * image.height <= IMAGE_PIXELS.most
            return image.convert("RGB") if usable else None
    except (OSError, ValueError, PIL.Image.DecompressionBombError):
        return None


def other_half(kinds: Sequence[MarkKind], kind: MarkKind) -> MarkKind | None:
    """The mark that makes a pair with this one, if each of them meets only the other."""
    others = (each for each in kinds if each is not kind and each.meets == (kind.name,))
    return next((each for each in others if kind.meets == (each.name,)), None)


def _colour_in(name: str) -> str | None:
    """The colour that a mark's name gives, as `red`, `dark-red` and `redHead` do."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    for parts in ["".join(words)], words:
        found = {
            _INITIALS[_NAMES[each]] if each in _NAMES else named_colour(each) for each in parts
        }
        if colours := found - {None}:
            return colours.pop() if len(colours) == 1 else None
    return None


def mark_colours(kinds: Sequence[MarkKind]) -> dict[str, str]:
    """Each mark's colour, in their order. The two halves of a pair share one."""
    names = {kind.name for kind in kinds}
    capitals = {name.upper() for name in names}
    initials = _INITIALS | ({"B": _INITIALS["K"]} if capitals & {"W", "K"} == {"W"} else {})
    if len(capitals) == len(names):  # else case alone tells two marks apart
        initials |= {letter.lower(): colour for letter, colour in initials.items()}
    # Letters such as R and G on cells are initials, unless another of those marks is none.
    on_cells = {kind.name for kind in kinds if not kind.meets} or names
    paired = any(other_half(kinds, kind) for kind in kinds if kind.name in on_cells)
    named = (
        {name: initials[name] for name in on_cells}
        if on_cells <= initials.keys() and not paired
        else {}
    )
    found = {
        kind.name: kind.colour or named.get(kind.name) or _colour_in(kind.name) or ""
        for kind in kinds
    }
    free = itertools.cycle([each for each in _COLOURS if each not in found.values()] or _COLOURS)
    for kind in kinds:
        half = other_half(kinds, kind)
        found[kind.name] = found[kind.name] or (half and found[half.name]) or next(free)
    return found
