"""The engraving on a lid. Every lid, cut or printed, is laid out here, in centred rows."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import bounds, transformed
from tilefolio.common.errors import InputError, option
from tilefolio.generator.drawing.geometry import Rect, fit, shift
from tilefolio.generator.parts import lettering
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours, moved, traced
from tilefolio.generator.parts.links import link_marks, no_room, quiet_zone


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


def side_by_side(shapes: Sequence[BaseGeometry], gap: float) -> BaseGeometry:
    """In a row, with their middles level."""
    left, row = 0.0, []
    for shape in shapes:
        box = Rect(*shape.bounds)
        row.append(moved(shape, shift(left - box.left, -box.centre[1])))
        left += box.width + gap
    return shapely.union_all(row)


def sized(shape: BaseGeometry, width: float, height: float) -> BaseGeometry:
    """The shape scaled to fit this width and height."""
    return moved(shape, fit(Rect(*shape.bounds), Rect(0, 0, width, height))).simplify(0.01)


def _height(rows: Sequence[Contours], gap: float) -> float:
    """The rows' total height, with one gap for each."""
    return sum(Rect(*bounds(row)).height + gap for row in rows)


def _brand_rows(room: Rect, gap: float, design: KitDesign) -> list[Contours]:
    """The maker's name, address and notices, on at most half the lid."""
    if not (brand := design.maker):
        return []
    small = max(design.smallest_type, min(room.width, room.height) / 32)
    texts = {
        "name": (brand.name, 1.7 * small),
        "notices": (" ".join(brand.notices), small),
        "address": (brand.contact, small),
    }
    rows: dict[str, Contours] = {}
    for what, (text, em) in texts.items():
        if text:
            row = traced(lettering.paragraph(design.lettering_font, text, em, room.width))
            if not row or _height([*rows.values(), row], gap) >= room.height / 2:
                raise InputError(
                    f"the lid has no room for the brand's {what}. Choose a larger size, or a "
                    "brand file with less text."
                )
            rows[what] = row
    return [rows[what] for what in ("name", "address", "notices") if what in rows]


def _link_rows(room: Rect, design: KitDesign) -> list[Contours]:
    """The QR code with its address, on a third of the lid if that can be done."""
    if not design.link:
        return []
    sizes = ((Rect(*bounds(mark)), mark) for mark in link_marks(design))
    most = room.height - quiet_zone(design)
    fitting = [(box, mark) for box, mark in sizes if box.width <= room.width and box.height < most]
    if not fitting:
        raise no_room(design, "lid")
    return [min(fitting, key=lambda each: max(round(each[0].height), room.height / 3))[1]]


def lid_artwork(
    room: Rect, title: str, em: float, design: KitDesign, ornament: BaseGeometry | None = None
) -> LidArtwork:
    """All that a lid shows, within `room`. `em` is the largest size for the title.

    Above the title is the brand's logo or, failing that, the ornament.
    """
    # The QR code is at the foot, and the other rows share what it leaves.
    links = [
        transformed(mark, shift(room.centre[0] - box.centre[0], room.bottom - box.bottom))
        for mark in _link_rows(room, design)
        for box in [Rect(*bounds(mark))]
    ]
    room = room.trimmed(bottom=_height(links, quiet_zone(design)))
    gap = room.height / 22
    emblem = design.maker.logo.area if design.maker and design.maker.logo else ornament
    above = [traced(sized(emblem, 0.75 * room.width, 0.2 * room.height))] if emblem else []
    below = _brand_rows(room, gap, design)
    left = room.trimmed(bottom=_height(above + below, gap) + gap * bool(above + below))
    titles = title_in(shapely.box(*left), title, em, design, "lid")
    # The title has half a gap more on each side.
    rows = [(row, gap * (1 + (row in titles))) for row in (*above, *titles, *below)]
    top = room.centre[1] - sum(_height([row], air) for row, air in rows) / 2
    placed = {}
    for row, air in rows:
        box = Rect(*bounds(row))
        placed[row] = transformed(
            row, shift(room.centre[0] - box.centre[0], top + air / 2 - box.top)
        )
        top += box.height + air
    return LidArtwork(tuple(map(placed.pop, titles)), (*placed.values(), *links))
