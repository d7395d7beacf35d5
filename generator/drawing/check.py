"""Finding what overflows or overlaps on a page. Lines count as having no width."""

import itertools
from collections.abc import Iterable

from tilefolio.catalog.path import IDENTITY, Matrix, apply, bounds, transformed
from tilefolio.generator.drawing.geometry import POINT, Rect, compose, shift, turn
from tilefolio.generator.drawing.items import (
    Group,
    Image,
    Inset,
    Item,
    Page,
    Stamp,
    Text,
    contours_of,
)
from tilefolio.generator.drawing.text import ASCENT, DESCENT

_SLACK = 0.02


def extent(item: Item, matrix: Matrix = IDENTITY) -> Rect | None:
    """The rectangle round what the item draws, if it draws anything."""
    if isinstance(item, Text):
        return _text_extent(item, matrix) if item.text.strip() else None
    if isinstance(item, Image):
        return item.rect.moved(matrix)
    if isinstance(item, Inset):
        inside = extent_of(item.items)
        return inside and inside.moved(compose(matrix, item.matrix))
    if isinstance(item, Group):
        return _group_extent(item, matrix)
    if isinstance(item, Stamp):
        contours, matrix = contours_of(item.path), compose(matrix, shift(*item.at))
    else:
        contours = item.contours
    if not contours:
        return None
    return Rect(*bounds(contours if matrix is IDENTITY else transformed(contours, matrix)))


def extent_of(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Rect | None:
    boxes = [box for item in items if (box := extent(item, matrix))]
    return Rect.around(boxes) if boxes else None


def _text_extent(text: Text, matrix: Matrix) -> Rect:
    em, (x, y) = text.size * POINT, apply(matrix, text.at)
    box = Rect.at(text.start, text.drop - ASCENT * em, text.width, (ASCENT + DESCENT) * em)
    left, top, right, bottom = box.moved(turn(text.angle)) if text.angle else box
    return Rect(left + x, top + y, right + x, bottom + y)


def _group_extent(group: Group, matrix: Matrix) -> Rect | None:
    if group.box:
        box: Rect | None = group.box if matrix is IDENTITY else group.box.moved(matrix)
    else:
        box = extent_of(group.items, compose(matrix, group.matrix))
    if box and group.clip:
        box = box.common(group.clip.moved(matrix))
        return box if min(box.width, box.height) >= 0 else None
    return box


def _named(item: Item, box: Rect) -> str:
    what = f"the text '{item.text[:40]}'" if isinstance(item, Text) else "the figure"
    return f"{what} at ({box.left:.0f}, {box.top:.0f}) mm"


def overflows(page: Page, limits: Rect) -> list[str]:
    """A sentence for each item that reaches beyond `limits`."""
    found = []
    for item in page.items:
        if box := extent(item):
            both = Rect.around((box, limits))
            excess = max(abs(outer - inner) for outer, inner in zip(both, limits, strict=True))
            if excess > _SLACK:
                found.append(f"{_named(item, box)} sticks out by {excess:.1f} mm")
    return found


def overlaps(page: Page) -> list[str]:
    """A sentence for each two of the page's own texts, images, groups and insets that overlap.

    Loose shapes are rules and backgrounds, and what is meant to overlap goes into one group.
    """
    solid = (item for item in page.items if isinstance(item, (Text, Image, Group, Inset)))
    boxes = sorted(((box, item) for item in solid if (box := extent(item))), key=lambda b: b[0].top)
    found = []
    for index, (box, item) in enumerate(boxes):
        for other_box, other in itertools.islice(boxes, index + 1, None):
            if other_box.top >= box.bottom:
                break
            shared = box.common(other_box)
            if min(shared.width, shared.height) > _SLACK:
                found.append(f"{_named(item, box)} overlaps {_named(other, other_box)}")
    return found


def faults(page: Page) -> list[str]:
    """Everything that lies outside the margins or overlaps. A good page has none."""
    return overflows(page, page.safe) + overlaps(page)
