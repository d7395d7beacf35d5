"""One challenge in a rectangle: a heading, the board, and the pieces still to place."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tilefolio.catalog.format import LEVELS
from tilefolio.generator.challenges.exercise import PIP_STEP, Exercise, level_name, pips
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item, Style, line
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.paper import Size
from tilefolio.generator.typeset.links import LinkTag

# In ems.
_HEADING, _CAPTION, _GAP, _PIECE_GAP, _SET_LETTER = 2.9, 1.9, 1.0, 0.9, 1.3

# The pieces' room beside or under the board, as a share of the board's area, and the least depth.
_TRAY_SHARE, _LEAST_TRAY = 0.52, 0.2
_LARGEST_PIECES = 0.6  # times their size on the board
_LARGEST_OUTLINE = 1.8  # times the scale at which all of a deck's silhouettes fit
_SPARE = 0.5  # mm between the pieces and a QR code's quiet zone
_TURNED = 0.75  # a turned board has to earn its place


class PanelFrame(NamedTuple):
    """How the board and the pieces share a panel."""

    scale: float
    turned: bool
    beside: bool  # the pieces are to the right of the board, not under it
    true_size: bool = False

    @property
    def worth(self) -> float:
        return self.scale * (_TURNED if self.turned else 1) * (0.97 if self.beside else 1)


def frames(
    exercises: Sequence[Exercise], size: Size, tray: float = _TRAY_SHARE
) -> Iterator[PanelFrame]:
    """Each way to arrange a panel, with the largest board that leaves the pieces their room."""
    layout = exercises[0].painter.layout
    em = layout.type().em
    room = size[0], size[1] - _top(exercises) * em - _foot(exercises, size[0])
    tray *= 1 + 0.45 * (len(exercises[0].sets) - 1)
    for turned in (False, True) if exercises[0].may_turn else (False,):
        board = _board_size(exercises, turned)
        for beside in (False, True):
            (across, along), (wide, deep) = (each[:: -1 if beside else 1] for each in (room, board))
            along -= _GAP * em
            if min(across, along) > 0:
                # The board's depth, and that of the tray, add up to `along`.
                spread = tray * wide * deep / across
                filling = 2 * along / (deep + math.sqrt(deep**2 + 4 * spread * along))
                least = along * (1 - _LEAST_TRAY * tray / _TRAY_SHARE) / deep
                yield PanelFrame(min(across / wide, filling, least), turned, beside)


def _top(exercises: Sequence[Exercise]) -> float:
    """The ems above the board."""
    return _HEADING + _CAPTION * any(each.caption for each in exercises)


def _foot(exercises: Sequence[Exercise], width: float) -> float:
    """The millimetres at the foot for a QR code."""
    longest = max((each.address for each in exercises), key=len)
    return LinkTag(exercises[0].painter.layout, longest, width).height + _SPARE if longest else 0


def _board_size(exercises: Sequence[Exercise], turned: bool) -> Size:
    boxes = {each.box for each in exercises}
    width, height = max(box.width for box in boxes), max(box.height for box in boxes)
    if exercises[0].start().in_layers:  # so that no layer seems to belong to the next challenge
        width *= 1.1
    return (height, width) if turned else (width, height)


def best_frame(exercises: Sequence[Exercise], size: Size) -> PanelFrame:
    return max(frames(exercises, size), key=lambda f: f.worth, default=PanelFrame(0, False, False))


class _Entry(NamedTuple):
    figure: Figure
    box: Rect
    copies: str  # such as "×2"
    label: float  # the width of that


class ChallengePanels:
    """Panels of one size. The pieces are drawn at one scale throughout each level."""

    def __init__(
        self, exercises: Sequence[Exercise], size: Size, frame: PanelFrame, refers: bool = True
    ) -> None:
        """`refers` puts the pages of the hint and the answer in the heading."""
        painter, self.size, self.frame = exercises[0].painter, size, frame
        self._top, self._refers = _top(exercises), refers
        self._foot = _foot(exercises, size[0])
        self._centred, self._sets = exercises[0].silhouette, len(exercises[0].sets)
        self._layout, self._em = painter.layout, painter.layout.type().em
        self._board = _board_size(exercises, frame.turned)
        self._gap = _PIECE_GAP * self._em + frame.scale * painter.thickness / 8
        self._count = painter.layout.type(0.85)
        _, tray = self._parts(Rect.at(0, 0, *size))
        self._scales = dict.fromkeys(LEVELS, _LARGEST_PIECES * frame.scale)
        band = self._bands(tray, self._sets)[0]
        for each in (own for exercise in exercises for own in exercise.sets):
            scales = (self._scale(rows, band) for rows in _shelvings(self._entries(each)))
            self._scales[each.level] = min(self._scales[each.level], max(scales, default=math.inf))
        # The smallest pieces are still about a millimetre thick, and the heading has room.
        self.legible = (
            min(self._scales.values()) * painter.thickness >= 0.8 and size[0] > 8 * self._em
        )

    def draw(self, exercise: Exercise, rect: Rect) -> Iterator[Item]:
        board, tray = self._parts(rect)
        yield from self._heading(exercise, rect, board)
        if exercise.address:
            tag = LinkTag(self._layout, exercise.address, rect.width)
            yield from tag.draw(rect.left, rect.bottom - tag.height)
        if self._centred and not self.frame.true_size:
            # No piece is laid on it, so it may be dark, and a figure as large as its shape allows.
            figure = exercise.shadow().turned(self.frame.turned)
            room, most = (
                board.inset(0.4 * self._em),
                _LARGEST_OUTLINE if exercise.challenge.name else 1,
            )
            fitting = min(room.width / figure.box.width, room.height / figure.box.height)
            yield figure.within(room, min(fitting, most * self.frame.scale))
        else:
            yield exercise.start().turned(self.frame.turned).within(board, self.frame.scale)
        bands = self._bands(tray, max(self._sets, len(exercise.sets)))
        for own, band in zip(exercise.sets, bands, strict=False):
            if own.letter:
                yield from self._set_letter(own.letter, band)
            yield from self._tray(own, band, band if own.letter else board)

    def _bands(self, tray: Rect, count: int) -> list[Rect]:
        """The room for each set of pieces, beside its letter."""
        if count == 1:
            return [tray]
        columns = 2 if count > 3 and tray.width > tray.height else 1
        cells = tray.cells(math.ceil(count / columns), columns, 0.7 * self._em)
        return [cell.trimmed(left=_SET_LETTER * self._em) for cell in cells]

    def _set_letter(self, letter: str, band: Rect) -> Iterator[Item]:
        layout, left = self._layout, band.left - _SET_LETTER * self._em
        yield layout.type(1, "bold").centred(letter, (left, band.centre[1]), "start")
        y, hairline = band.top - 0.35 * self._em, Style(None, layout.theme.rule, layout.line(0.15))
        yield line([(left, y), (band.right, y)], hairline)

    def _heading(self, exercise: Exercise, rect: Rect, board: Rect) -> Iterator[Item]:
        layout, em = self._layout, self._em
        large, small = layout.type(1.6, "bold"), layout.type(0.85, colour=layout.theme.muted)
        baseline = rect.top + large.ascent
        yield (number := large.at(str(exercise.number), rect.left, baseline))
        yield pips(layout, exercise.level, (rect.right, baseline - 0.3 * em))
        start = rect.left + number.width + 0.7 * em
        end, name = rect.right - (len(LEVELS) * PIP_STEP + 0.4) * em, level_name(exercise.level)
        if start < end:
            yield (named := small.fitted(name, end, baseline, end - start, "end"))
            end -= named.width + 0.8 * em
        references = exercise.references() * self._refers
        for text in [each for each in references if start + small.width(each) < end][:1]:
            yield small.at(text, start, baseline)
        y = baseline + 0.6 * em
        yield line(
            [(rect.left, y), (rect.right, y)], Style(None, layout.theme.ink, layout.line(0.2))
        )
        if exercise.caption:
            size = min(1.7, max(1.2 if exercise.silhouette else 1.05, min(self.size) / em / 24))
            style = layout.type(size, "bold", layout.theme.accent)
            y += 0.85 * em + style.ascent
            yield style.fitted(exercise.caption, board.centre[0], y, board.width, "middle")

    def _parts(self, rect: Rect) -> tuple[Rect, Rect]:
        """The room for the board, and the room for the pieces."""
        room, gap = (
            rect.trimmed(top=self._top * self._em, bottom=self._foot),
            max(_GAP * self._em, self._gap),
        )
        board = Rect.at(room.left, room.top, *(side * self.frame.scale for side in self._board))
        if self._centred and self.frame.beside:
            board = board._replace(bottom=room.bottom)
        elif self._centred:  # the outline gets the room that the pieces can do without
            spare = room.height - gap - board.height
            tray = max(_LEAST_TRAY * room.height, 0.7 * board.width * board.height / room.width)
            board = board._replace(bottom=board.bottom + max(0, spare - tray * self._sets))
        if self.frame.beside:
            return board, room.trimmed(left=board.width + gap)
        return board._replace(right=room.right), room.trimmed(gap, board.height + gap, gap)

    def _entries(self, exercise: Exercise) -> list[_Entry]:
        entries = []
        for name, copies in exercise.to_place.items():
            figure = exercise.painter.piece(name, letter=exercise.painter.letters)
            text = f" ×{copies}" * (copies > 1)
            entries.append(_Entry(figure, figure.box, text.strip(), self._count.width(text)))
        return entries

    def _scale(self, rows: Sequence[Sequence[_Entry]], tray: Rect) -> float:
        """The largest at which these rows fit."""
        gap = self._gap
        heights = [max(entry.box.height for entry in row) for row in rows]
        across = (
            (tray.width - gap * (len(row) - 1) - sum(entry.label for entry in row))
            / sum(entry.box.width for entry in row)
            for row in rows
        )
        return min((tray.height - gap * (len(rows) - 1)) / sum(heights), *across)

    def _tray(self, exercise: Exercise, tray: Rect, board: Rect) -> Iterator[Item]:
        scale, gap = self._scales[exercise.level], self._gap
        # As few rows as fit under the board, or as few columns as fit beside it.
        shelvings = list(_shelvings(self._entries(exercise)))[:: -1 if self.frame.beside else 1]
        rows = next((rows for rows in shelvings if self._scale(rows, tray) > scale - 1e-6), [])
        heights = [scale * max(entry.box.height for entry in row) for row in rows]
        depth = board.height if self.frame.beside else tray.height
        spare = max(0, depth - sum(heights) - gap * (len(rows) - 1))
        air = min(spare / (len(rows) + 1), gap + scale / 2)
        y = tray.top + ((spare - air * (len(rows) - 1)) / 2 if self.frame.beside else air)
        for row, height in zip(rows, heights, strict=True):
            yield from self._row(row, Rect.at(tray.left, y, tray.width, height), scale)
            y += height + gap + air

    def _row(self, row: Sequence[_Entry], band: Rect, scale: float) -> Iterator[Item]:
        widths = sum(scale * entry.box.width + entry.label for entry in row)
        gap = min((band.width - widths) / max(1, len(row) - 1), 1.3 * self._gap + scale / 2)
        x = band.centre[0] - (widths + gap * (len(row) - 1)) / 2
        for entry in row:
            place = Rect.at(x, band.top, scale * entry.box.width, band.height)
            yield entry.figure.within(place, scale)
            x = place.right + entry.label
            if entry.copies:
                yield self._count.centred(entry.copies, (x, band.centre[1]), "end")
            x += gap


def _shelvings(entries: Sequence[_Entry]) -> Iterator[list[Sequence[_Entry]]]:
    """The entries in one row, in two, and so on. No row has two more than another."""
    for count in sorted(
        {math.ceil(len(entries) / across) for across in range(1, len(entries) + 1)}
    ):
        share, spare = divmod(len(entries), count)
        cuts = [share * row + min(row, spare) for row in range(count + 1)]
        yield [entries[start:end] for start, end in pairwise(cuts)]
