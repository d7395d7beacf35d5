"""Sheets of cards with crop marks, and the backs of those sheets."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.generator.challenges.exercise import Exercise
from tilefolio.generator.challenges.forms import ChallengeDesign, ChallengeForm, at_unit, too_small
from tilefolio.generator.challenges.panel import ChallengePanels, best_frame
from tilefolio.generator.drawing.geometry import Rect, compose, shift, turn
from tilefolio.generator.drawing.items import Inset, Item, Style, line
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.paper import Size, paper_name
from tilefolio.generator.typeset.typesetter import Leaf

_MARK_GAP, _MARK_LENGTH = 1.0, 2.5  # mm
_PRINTABLE = 6.4  # mm from the paper's edge, on a home printer
_MOST_PADDING = 7  # mm
_TRUE_TRAY = 0.35  # the pieces' room at true size, as a share of the board's area
_GROWTH = 1.03  # from one size of card that is tried to the next


class _Cards:
    """Cards that touch, so that one cut parts two. They lie whichever way more of them fit."""

    def __init__(
        self, layout: Layout, exercises: Sequence[Exercise], design: ChallengeDesign, title: str
    ) -> None:
        self._layout, self._exercises, self._design = layout, exercises, design
        self._title = " · ".join(filter(None, [title, layout.brand.name if layout.brand else ""]))
        self._small = layout.type(0.75, colour=layout.theme.muted)
        size = design.card_size
        assert size
        upright, panels = self._upright(size)
        while not panels and design.unit and design.cards_grow and max(size) < max(layout.paper):
            size = math.ceil(size[0] * _GROWTH), math.ceil(size[1] * _GROWTH)
            upright, panels = self._upright(size)
        # Cards are cut out, not bound, so their pages need no more margin than the printer does.
        self._safe = Rect(0, 0, *layout.paper).inset(min(_PRINTABLE, *layout.margins))
        room, what = self._safe.inset(_MARK_GAP + _MARK_LENGTH), f"{size[0]:g} x {size[1]:g} mm"
        grids = {
            way: (max(0, int(room.height / way[1])), max(0, int(room.width / way[0])))
            for way in (upright, upright[::-1])
        }
        self._lying = max(grids, key=lambda way: math.prod(grids[way]))
        (self._rows, self._columns), self._card = grids[self._lying], Rect(0, 0, *upright)
        self.per_page = self._rows * self._columns
        if not self.per_page:
            smaller = option("unit" if design.unit and design.cards_grow else "card_size")
            raise InputError(
                f"can't fit cards of {what} and their crop marks on {paper_name(layout.paper)} "
                f"paper. Choose a smaller {smaller} or larger paper."
            )
        if not panels and design.unit:
            raise InputError(
                f"at true size the boards don't fit cards of {what}. Choose a larger "
                f"{option('card_size')}, or {option('layout', 'cards')} for a size that fits."
            )
        if not panels:
            advice = f"Choose a larger {option('card_size')} or smaller text."
            raise too_small(layout, f"cards of {what}", advice)
        self.panels, self._inside = panels, self._card.inset(_padding(size))

    def _upright(self, size: Size) -> tuple[Size, ChallengePanels | None]:
        """The way to hold a card, and its panels if they fit."""
        exercises, unit, edge = self._exercises, self._design.unit, 2 * _padding(size)
        faces = {w: (w[0] - edge, w[1] - edge - 2 * self._small.em) for w in (size, size[::-1])}
        # Cards are held upright unless the board gains by turning them.
        upright = max(
            faces,
            key=lambda way: best_frame(exercises, faces[way]).worth * (1.08 if way == size else 1),
        )
        face = faces[upright]
        if unit:
            return upright, at_unit(exercises, face, unit, _TRUE_TRAY, refers=False)
        panels = ChallengePanels(exercises, face, best_frame(exercises, face), refers=False)
        return upright, panels if panels.legible else None

    def leaves(self, own: Sequence[Exercise]) -> list[Leaf]:
        front = Leaf(partial(self._sheet, own, False), plain=True, safe=self._safe)
        if not self._design.backs:
            return [front]
        front.recto = True
        return [front, Leaf(partial(self._sheet, own, True), plain=True, safe=self._safe)]

    def _sheet(self, own: Sequence[Exercise], behind: bool, index: int) -> Iterator[Item]:
        """The block of cards is centred, so that a sheet turned over has it in the same place."""
        (x, y), (width, height) = self._safe.centre, self._lying
        rows, columns = math.ceil(len(own) / self._columns), self._columns
        left, top = x - columns * width / 2, y - self._rows * height / 2
        block = Rect.at(left, top, columns * width, rows * height)
        cells, angle = block.cells(rows, columns), 90 * (self._lying != self._card[2:])
        if behind:
            sideways = (self._design.duplex == "long") == (y >= x)  # like the page of a book
            mirror = (-1, 0, 0, 1, 2 * x, 0) if sideways else (1, 0, 0, -1, 0, 2 * y)
            block, cells = block.moved(mirror), [cell.moved(mirror) for cell in cells]
            angle = -angle if sideways else 180 - angle
        yield from _crop_marks(self._layout, block, rows, columns)
        middle = self._card.centre
        centred = compose(turn(angle), shift(-middle[0], -middle[1]))
        face: Callable[[Exercise], Iterable[Item]] = self._back if behind else self._front
        for exercise, cell in zip(own, cells, strict=False):
            yield Inset([*face(exercise)], compose(shift(*cell.centre), centred))

    def _front(self, exercise: Exercise) -> Iterator[Item]:
        inside, small = self._inside, self._small
        yield from self.panels.draw(exercise, Rect.at(inside.left, inside.top, *self.panels.size))
        room = inside.width - min(small.width(self._title), 0.45 * inside.width) - small.em
        pages = next((each for each in exercise.references() if small.width(each) < room), "")
        if pages:
            yield small.at(pages, inside.right, inside.bottom, "end")
            width = inside.width - small.width(pages) - small.em
            yield small.at(small.shortened(self._title, width), inside.left, inside.bottom)
        else:
            yield self._foot()

    def _foot(self) -> Item:
        inside, small = self._inside, self._small
        text = small.shortened(self._title, inside.width)
        return small.at(text, inside.centre[0], inside.bottom, "middle")

    def _back(self, exercise: Exercise) -> Iterator[Item]:
        """Nothing comes near the edge, in case the printer is a little out of register."""
        layout, inside, hints = self._layout, self._inside, self._design.backs == "hints"
        large, em = layout.type(1.6, "bold"), layout.type().em
        baseline, word = inside.top + large.ascent, tr("Hint") if hints else tr("Answer")
        yield large.at(str(exercise.number), inside.left, baseline)
        small = layout.type(0.85, colour=layout.theme.muted)
        yield small.fitted(word, inside.right, baseline, inside.width / 2, "end")
        y = baseline + 0.6 * em
        yield line(
            [(inside.left, y), (inside.right, y)], Style(None, layout.theme.ink, layout.line(0.2))
        )
        yield self._foot()
        room = inside._replace(top=y + em, bottom=inside.bottom - 1.6 * em)
        turned = self.panels.frame.turned
        figures = [(own.hint() if hints else own.answer()).turned(turned) for own in exercise.sets]
        if len(figures) == 1 and exercise.painter.has_steps and not hints:
            figures.insert(0, exercise.painter.cover_figure(exercise.challenge.solution))
        letters = [own.letter for own in exercise.sets] if exercise.letter else [""] * len(figures)
        yield from self._gallery(figures, letters, room)

    def _gallery(self, figures: list[Figure], letters: list[str], room: Rect) -> Iterator[Item]:
        """The figures at one scale, in the rows and columns that make them largest."""
        style, count = self._layout.type(1, "bold"), len(figures)
        width = max(each.box.width for each in figures)
        height = max(each.box.height for each in figures)

        def cells(columns: int) -> list[Rect]:
            parts = room.cells(math.ceil(count / columns), columns, 0.8 * style.em)
            return [cell.trimmed(left=1.1 * style.em * any(letters)) for cell in parts]

        def scale(columns: int) -> float:
            return min(cells(columns)[0].width / width, cells(columns)[0].height / height)

        columns = max(range(1, count + 1), key=scale)
        for figure, letter, cell in zip(figures, letters, cells(columns), strict=False):
            yield figure.within(cell, scale(columns))
            if letter:
                left = cell.centre[0] - width * scale(columns) / 2 - 1.1 * style.em
                yield style.centred(letter, (left, cell.centre[1]), "start")


def _padding(size: Size) -> float:
    return min(min(size) / 14, _MOST_PADDING)


def cards(
    layout: Layout, exercises: Sequence[Exercise], design: ChallengeDesign, title: str
) -> ChallengeForm:
    sheets = _Cards(layout, exercises, design, title)
    advice = tr("Print the cards on one side only, at 100% or ‘actual size’, and cut at the marks.")
    if design.backs:
        flips = {
            "long": tr("Print on both sides, flipping on the long edge."),
            "short": tr("Print on both sides, flipping on the short edge."),
        }
        cutting = tr("Print at 100% or ‘actual size’, and cut at the marks on the fronts.")
        advice = f"{flips[design.duplex]} {cutting}"
    return ChallengeForm(sheets.per_page, sheets.panels.frame.turned, sheets.leaves, advice)


def _crop_marks(layout: Layout, block: Rect, rows: int, columns: int) -> Iterator[Item]:
    style = Style(stroke=layout.theme.ink, width=layout.line(0.12))
    near, far = block.inset(-_MARK_GAP), block.inset(-_MARK_GAP - _MARK_LENGTH)
    for x in (block.left + block.width * column / columns for column in range(columns + 1)):
        yield line([(x, far.top), (x, near.top)], style)
        yield line([(x, near.bottom), (x, far.bottom)], style)
    for y in (block.top + block.height * row / rows for row in range(rows + 1)):
        yield line([(far.left, y), (near.left, y)], style)
        yield line([(near.right, y), (far.right, y)], style)
