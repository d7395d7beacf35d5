"""The three forms of the challenges' own pages: a book's, true size, and cards."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr, trn
from tilefolio.generator.challenges.exercise import Exercise, level_name
from tilefolio.generator.challenges.panel import ChallengePanels, best_frame, frames
from tilefolio.generator.drawing.geometry import Rect, fit
from tilefolio.generator.drawing.items import Inset, Item, Style, line
from tilefolio.generator.drawing.words import span
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.paper import Size, paper_name
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter

_PANEL_AREA = 750  # square ems that a challenge in a book likes to have
_GAP = 2.6  # ems between panels
_MARK_GAP, _MARK_LENGTH = 1.0, 2.5  # mm
_PRINTABLE = 6.4  # mm from the paper's edge, on a home printer
# Rows, columns, and the pieces' share of a panel. They shrink before the board fails to fit.
_TRUE_SHAPES = (
    (3, 2, 0.4),
    (2, 2, 0.4),
    (3, 1, 0.4),
    (2, 1, 0.3),
    (2, 1, 0.12),
    (1, 1, 0.3),
    (1, 1, 0.1),
)


class ChallengeForm(NamedTuple):
    per_page: int
    turned: bool  # the boards
    leaves: Callable[[Sequence[Exercise]], list[Leaf]]  # for `per_page` challenges
    advice: str = ""  # how to print it


def _headed(leaf: Leaf, own: Sequence[Exercise]) -> Leaf:
    first, last = (level_name(own[end].level) for end in (0, -1))
    leaf.section = first if first == last else tr("{first} to {last}", first=first, last=last)
    numbers = span(own[0].number, own[-1].number)
    leaf.range = trn("Challenge {numbers}", "Challenges {numbers}", len(own), numbers=numbers)
    if own[0].silhouette:
        leaf.range = trn("Silhouette {numbers}", "Silhouettes {numbers}", len(own), numbers=numbers)
    return leaf


def _cells(layout: Layout, area: Rect, shape: tuple[int, int]) -> list[Rect]:
    return area.cells(*shape, _GAP * layout.type().em)


def _size(layout: Layout, area: Rect, shape: tuple[int, int]) -> Size:
    cell = _cells(layout, area, shape)[0]
    return cell.width, cell.height


def _draw(
    panels: ChallengePanels, shape: tuple[int, int], own: Sequence[Exercise], area: Rect
) -> Iterator[Item]:
    for exercise, cell in zip(own, _cells(own[0].painter.layout, area, shape), strict=False):
        yield from panels.draw(exercise, cell)


def _too_small(layout: Layout, what: str, advice: str) -> InputError:
    return InputError(
        f"can't fit {what} on {paper_name(layout.paper)} paper: the board and the pieces would be "
        f"too small to read. {advice}"
    )


def book_pages(
    layout: Layout, exercises: Sequence[Exercise], per_page: int | None
) -> ChallengeForm:
    body = layout.body()
    likes = max(1.0, body.width * body.height / (_PANEL_AREA * layout.type().em ** 2))
    usual = min((1, 2, 4, 6, 12), key=lambda count: abs(math.log(count / likes)))
    for count in [per_page] if per_page else range(min(usual, max(2, len(exercises))), 0, -1):
        shapes = [
            (count // across, across) for across in range(1, count + 1) if count % across == 0
        ]
        shape = max(shapes, key=lambda way: best_frame(exercises, _size(layout, body, way)).worth)
        size = _size(layout, body, shape)
        if (panels := ChallengePanels(exercises, size, best_frame(exercises, size))).legible:
            break
    else:
        advice = "Put fewer on a page, or choose larger paper, smaller margins or smaller text."
        raise _too_small(layout, f"{count} to a page", advice)

    def leaves(own: Sequence[Exercise]) -> list[Leaf]:
        return [_headed(Leaf(lambda index: _draw(panels, shape, own, layout.body(index))), own)]

    return ChallengeForm(count, panels.frame.turned, leaves)


def true_size(setter: Typesetter, exercises: Sequence[Exercise], unit: float) -> ChallengeForm:
    """Pages of boards at true size. A board too large for a page is split into parts."""
    layout, plates = setter.layout, Plates(setter)
    advice = tr(
        "The boards are true to size, so you can lay real pieces on them. Print at 100% or "
        "‘actual size’, and check the ruler at the foot of a page."
    )

    def whole(own: Sequence[Exercise]) -> list[Leaf]:
        return [_headed(plates.leaf(partial(_draw, panels, (rows, columns), own), unit), own)]

    for rows, columns, tray in _TRUE_SHAPES:
        size = _size(layout, plates.area, (rows, columns))
        if fitting := [way for way in frames(exercises, size, tray) if way.scale >= unit]:
            frame = min(fitting, key=lambda way: (way.turned, way.beside))._replace(scale=unit)
            if (panels := ChallengePanels(exercises, size, frame)).legible:
                return ChallengeForm(rows * columns, frame.turned, whole, advice)
    small = book_pages(layout, exercises, 1)

    def in_parts(own: Sequence[Exercise]) -> list[Leaf]:
        [first], ways = (
            small.leaves(own),
            (own[0].start(), own[0].start().turned(own[0].painter.may_turn)),
        )
        figure = min(ways, key=lambda way: math.prod(plates.parts(way, unit)))
        return [first, *plates.in_parts(figure, unit, first.range)]

    advice += " " + tr("Each board comes in parts: print on one side only, and tape them together.")
    return small._replace(leaves=in_parts, advice=advice)


def cards(layout: Layout, exercises: Sequence[Exercise], size: Size, title: str) -> ChallengeForm:
    """Cards that touch, so that one cut parts two. They lie whichever way more of them fit."""
    padding, small = min(size) / 14, layout.type(0.75, colour=layout.theme.muted)
    faces = {
        w: (w[0] - 2 * padding, w[1] - 2 * padding - 1.5 * small.em) for w in (size, size[::-1])
    }
    upright = max(faces, key=lambda way: best_frame(exercises, faces[way]).worth)
    panels = ChallengePanels(exercises, faces[upright], best_frame(exercises, faces[upright]))
    # Cards are cut out, not bound, so their pages need no more margin than the printer does.
    safe = Rect(0, 0, *layout.paper).inset(min(_PRINTABLE, *layout.margins))
    room, card = safe.inset(_MARK_GAP + _MARK_LENGTH), Rect(0, 0, *upright)
    grids = {w: (max(0, int(room.height / w[1])), max(0, int(room.width / w[0]))) for w in faces}
    lying = max((upright, upright[::-1]), key=lambda way: math.prod(grids[way]))
    (most_rows, columns), what = grids[lying], f"cards of {size[0]:g} x {size[1]:g} mm"
    if not most_rows * columns:
        raise InputError(
            f"can't fit {what} and their crop marks on {paper_name(layout.paper)} paper. "
            f"Choose a smaller {option('card_size')} or larger paper."
        )
    if not panels.legible:
        raise _too_small(layout, what, f"Choose a larger {option('card_size')} or smaller text.")

    def draw(own: Sequence[Exercise], index: int) -> Iterator[Item]:
        (x, y), (width, height), rows = safe.centre, lying, math.ceil(len(own) / columns)
        left, top, inside = x - columns * width / 2, y - most_rows * height / 2, card.inset(padding)
        block = Rect.at(left, top, columns * width, rows * height)
        yield from _crop_marks(layout, block, rows, columns)
        foot = small.at(
            small.shortened(title, inside.width), card.centre[0], inside.bottom, "middle"
        )
        for exercise, cell in zip(own, block.cells(rows, columns), strict=False):
            panel = panels.draw(exercise, Rect.at(padding, padding, *panels.size))
            yield Inset([*panel, foot], fit(card, cell, lying != upright, 1))

    return ChallengeForm(
        most_rows * columns,
        panels.frame.turned,
        lambda own: [Leaf(partial(draw, own), plain=True, safe=safe)],
        tr("Print the cards on one side only, at 100% or ‘actual size’, and cut at the marks."),
    )


def _crop_marks(layout: Layout, block: Rect, rows: int, columns: int) -> Iterator[Item]:
    style = Style(stroke=layout.theme.ink, width=layout.line(0.12))
    near, far = block.inset(-_MARK_GAP), block.inset(-_MARK_GAP - _MARK_LENGTH)
    for x in (block.left + block.width * column / columns for column in range(columns + 1)):
        yield line([(x, far.top), (x, near.top)], style)
        yield line([(x, near.bottom), (x, far.bottom)], style)
    for y in (block.top + block.height * row / rows for row in range(rows + 1)):
        yield line([(far.left, y), (near.left, y)], style)
        yield line([(near.right, y), (far.right, y)], style)
