"""The engraving on a lid. Every lid, cut or printed, is laid out here."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.common.errors import InputError, option
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.parts import lettering
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours


class LidArtwork(NamedTuple):
    """Closed outlines. A laser may score the title, but has to fill the rest."""

    title: tuple[Contours, ...]
    filled: tuple[Contours, ...] = ()

    @property
    def marks(self) -> tuple[Contours, ...]:
        return self.title + self.filled


def title_in(
    room: BaseGeometry, title: str, em: float, design: KitDesign, where: str
) -> tuple[Contours, ...]:
    """The title at this size or less. `where` names the part, for the error."""
    if fitted := lettering.fitted(design.lettering_font, title, room, em):
        return (fitted,)
    if lettering.one_line(title):
        raise InputError(
            f"the title doesn't fit on the {where}. Give a shorter {option('title')}, or an "
            "empty one for none."
        )
    return ()


def lid_artwork(room: Rect, title: str, em: float, design: KitDesign) -> LidArtwork:
    """All that a lid shows, within `room`. `em` is the largest size for the title."""
    return LidArtwork(title_in(shapely.box(*room), title, em, design, "lid"))
