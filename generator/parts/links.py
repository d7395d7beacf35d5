"""An engraved QR code, with its address."""

import math
import textwrap
from collections.abc import Iterator
from functools import partial

from tilefolio.catalog.path import bounds, transformed
from tilefolio.common.errors import InputError, option
from tilefolio.generator.drawing.geometry import Rect, shift
from tilefolio.generator.drawing.qr import QUIET, in_lines, modules_across, qr_code
from tilefolio.generator.parts import lettering
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours, traced

_MOST_LINES = 8


def quiet_zone(design: KitDesign) -> float:
    return QUIET * design.qr_module


def link_marks(design: KitDesign) -> Iterator[Contours]:
    """The ways to arrange them, the best first: the address under the code, or beside it."""
    assert design.link
    link, quiet = design.link, quiet_zone(design)
    side = modules_across(link) * design.qr_module
    code = qr_code(link, design.qr_module, (0, 0))
    for count in range(1, _MOST_LINES + 1):
        lines = in_lines(link, partial(textwrap.wrap, width=math.ceil(1.25 * len(link) / count)))
        text = traced(lettering.centred_lines(design.lettering_font, lines, design.smallest_type))
        box = Rect(*bounds(text))
        below = shift(side / 2 - box.centre[0], side + quiet - box.top)
        beside = shift(side + quiet - box.left, side / 2 - box.centre[1])
        yield from (code + transformed(text, place) for place in (below, beside))


def no_room(design: KitDesign, where: str, other: str = "") -> InputError:
    """`other` takes the place of the usual advice."""
    side = (modules_across(design.link or "") + 2 * QUIET) * design.qr_module
    cause = f"the {where} has no room for the address and its QR code of {side:.0f} mm."
    advice = f"Choose a larger {option('unit')} or a shorter {option('link')}."
    return InputError(f"{cause} {other or advice}")
