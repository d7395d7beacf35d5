"""Pages of challenges, as in a book or at true size. Cards, the third form, are in cards.py."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilefolio.common.errors import InputError
from tilefolio.common.language import tr, trn
from tilefolio.generator.challenges.exercise import Exercise
from tilefolio.generator.challenges.panel import ChallengePanels, best_frame, frames
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item, Style, line
from tilefolio.generator.drawing.words import span
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.paper import Size, paper_name
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter

_PANEL_AREA = 750  # square ems that a challenge in a book likes to have
_GAP = 2.6  # ems between panels
_NAME_LINE = 3.2  # ems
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


class ChallengeDesign(NamedTuple):
    """Book pages, unless a card's size, a unit for true size, or both are given."""

    per_page: int | None = None
    card_size: Size | None = None
    unit: float | None = None
    backs: str = ""  # what the cards have on their backs: "hints" or "answers"
    duplex: str = "long"  # the edge on which the printer then flips the sheet
    name_line: bool = False  # each page has a line for the pupil's name
    cards_grow: bool = False  # until boards at true size fit them


class ChallengeForm(NamedTuple):
    per_page: int
    turned: bool  # the boards
    leaves: Callable[[Sequence[Exercise]], list[Leaf]]  # for `per_page` challenges
    advice: str = ""  # how to print it


def _headed(leaf: Leaf, own: Sequence[Exercise]) -> Leaf:
    first, last = (own[end].part for end in (0, -1))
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


def below_name(layout: Layout, area: Rect, name_line: bool) -> Rect:
    """What a line for the pupil's name leaves of the area."""
    return area.trimmed(top=_NAME_LINE * layout.type().em * name_line)


def _draw(
    panels: ChallengePanels,
    shape: tuple[int, int],
    name_line: bool,
    own: Sequence[Exercise],
    area: Rect,
) -> Iterator[Item]:
    layout = own[0].painter.layout
    if name_line:
        style = layout.type(1.05, colour=layout.theme.muted)
        y, rule = area.top + 1.4 * style.em, Style(None, layout.theme.muted, layout.line(0.15))
        yield (word := style.fitted(tr("Name"), area.left, y, area.width / 2))
        start, end = area.left + word.width + 0.5 * style.em, min(area.right, area.left + 120)
        yield line([(start, y), (end, y)], rule)
    cells = _cells(layout, below_name(layout, area, name_line), shape)
    for exercise, cell in zip(own, cells, strict=False):
        yield from panels.draw(exercise, cell)


def too_small(layout: Layout, what: str, advice: str) -> InputError:
    return InputError(
        f"can't fit {what} on {paper_name(layout.paper)} paper: the board and the pieces would be "
        f"too small to read. {advice}"
    )


def _worth(exercises: Sequence[Exercise], size: Size) -> float:
    """A caption, a board and its pieces drift apart in a long, narrow panel."""
    shape = (min(size) / max(size)) ** 0.4 if exercises[0].kind != "starts" and min(size) > 0 else 1
    return float(best_frame(exercises, size).worth * shape)


def book_pages(
    layout: Layout, exercises: Sequence[Exercise], per_page: int | None, name_line: bool
) -> ChallengeForm:
    body = below_name(layout, layout.body(), name_line)
    likes = max(1.0, body.width * body.height / (_PANEL_AREA * layout.type().em ** 2))
    usual = min((1, 2, 4, 6, 12), key=lambda count: abs(math.log(count / likes)))
    for count in [per_page] if per_page else range(min(usual, max(2, len(exercises))), 0, -1):
        shapes = [
            (count // across, across) for across in range(1, count + 1) if count % across == 0
        ]
        shape = max(shapes, key=lambda way: _worth(exercises, _size(layout, body, way)))
        size = _size(layout, body, shape)
        if (panels := ChallengePanels(exercises, size, best_frame(exercises, size))).legible:
            break
    else:
        advice = "Put fewer on a page, or choose larger paper, smaller margins or smaller text."
        raise too_small(layout, f"{count} to a page", advice)

    def leaves(own: Sequence[Exercise]) -> list[Leaf]:
        return [
            _headed(
                Leaf(lambda index: _draw(panels, shape, name_line, own, layout.body(index))), own
            )
        ]

    return ChallengeForm(count, panels.frame.turned, leaves)


def true_size(
    setter: Typesetter, exercises: Sequence[Exercise], unit: float, name_line: bool
) -> ChallengeForm:
    """Pages of boards at true size. A board too large for a page is split into parts."""
    layout, plates = setter.layout, Plates(setter)
    area = below_name(layout, plates.area, name_line)
    advice = tr(
        "The boards are true to size, so you can lay real pieces on them. Print at 100% or "
        "‘actual size’, and check the ruler at the foot of a page."
    )

    def whole(together: Sequence[Exercise], most: int) -> ChallengeForm | None:
        """The form with the most boards on a page, up to `most`, if even one fits."""
        for rows, columns, tray in (way for way in _TRUE_SHAPES if way[0] * way[1] <= most):
            size = _size(layout, area, (rows, columns))
            if panels := at_unit(together, size, unit, tray):
                draw = partial(_draw, panels, (rows, columns), name_line)
                return ChallengeForm(
                    rows * columns,
                    panels.frame.turned,
                    partial(_plate, plates, unit, draw),
                    advice,
                )
        return None

    if form := whole(exercises, 6):
        return form
    # Boards of different shapes may each fit a page, though no one frame suits them all.
    alone = {each.number: whole([each], 1) for each in exercises} if _differ(exercises) else {}
    small = book_pages(layout, exercises, 1, name_line)

    def leaves(own: Sequence[Exercise]) -> list[Leaf]:
        if fitting := alone.get(own[0].number):
            return fitting.leaves(own)
        [first], start = small.leaves(own), own[0].start()
        ways = start, start.turned(own[0].painter.may_turn)
        figure = min(ways, key=lambda way: math.prod(plates.parts(way, unit)))
        return [first, *plates.in_parts(figure, unit, first.range)]

    if not any(alone.values()):
        parts = tr("Each board comes in parts: print on one side only, and tape them together.")
    else:
        parts = tr("Large boards come in parts: print on one side only, and tape them together.")
    parts *= not (alone and all(alone.values()))
    return small._replace(leaves=leaves, advice=f"{advice} {parts}".strip())


def _differ(exercises: Sequence[Exercise]) -> bool:
    return len({each.box for each in exercises}) > 1


def _plate(
    plates: Plates,
    unit: float,
    draw: Callable[[Sequence[Exercise], Rect], Iterator[Item]],
    own: Sequence[Exercise],
) -> list[Leaf]:
    return [_headed(plates.leaf(partial(draw, own), unit), own)]


def at_unit(
    exercises: Sequence[Exercise], size: Size, unit: float, tray: float, refers: bool = True
) -> ChallengePanels | None:
    """Panels of this size with their boards at true size, if they fit."""
    fitting = [way for way in frames(exercises, size, tray) if way.scale >= unit]
    if not fitting:
        return None
    frame = min(fitting, key=lambda way: (way.turned, way.beside))
    panels = ChallengePanels(exercises, size, frame._replace(scale=unit, true_size=True), refers)
    return panels if panels.legible else None
