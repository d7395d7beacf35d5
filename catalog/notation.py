"""Arrangements as text: a letter for each cell or, where that can't show them, a line a piece."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import cachetools

from tilefolio.catalog.marks import DrawnMark
from tilefolio.catalog.model import Catalog, Piece, piece_of
from tilefolio.catalog.moves import corners_at
from tilefolio.catalog.path import Point
from tilefolio.catalog.space import is_solid

EMPTY = "."


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def letter_of(piece: Piece) -> str:
    return one_line(piece.letter or piece.name).replace(" ", "_")


def point_text(point: Point) -> str:
    """A point as a puzzle file writes it, with y up."""
    x, y = (f"{round(n, 12) + 0:.12f}".rstrip("0").rstrip(".") for n in (point[0], -point[1]))
    return f"({x},{y})"


def marks_text(marks: Iterable[DrawnMark]) -> str:
    """The marks of a piece's cells in reading order, and then those of its edges, clockwise."""
    sorts = groupby(marks, lambda mark: "edges" if mark.side else "marks")
    return ", ".join(" ".join([key, *(mark.name for mark in own)]) for key, own in sorts)


def _unclear_glyphs(catalog: Catalog) -> set[int]:
    """Those that differ from another of their piece only in their marks."""
    keys = [(glyph.piece, glyph.kind, glyph.cells) for glyph in catalog.glyphs]
    uses = Counter(keys if catalog.marks else ())
    return {index for index, key in enumerate(keys) if uses[key] > 1}


class Letters:
    """A letter grid. Copies of a piece are numbered, so that two that touch can be told apart."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        spots = [cell.text or (0, 0) for cell in catalog.board.cells + catalog.board.open]
        top, left = map(min, zip(*spots, strict=True))
        # Those of the open cells come last.
        self.spots = [(row - top, column - left) for row, column in spots]
        # Cells in staggered rows lie in every second column.
        staggered = len({(row + column) % 2 for row, column in self.spots}) == 1
        self.step = 2 if staggered and not is_solid(catalog) else 1
        self._pieces = {piece.name: piece for piece in catalog.pieces}
        self._letters = {piece.name: letter_of(piece) for piece in catalog.pieces}
        self._joint = "" if all(map(str.isalpha, self._letters.values())) else "_"
        self._width = max(len(self.mark(piece, piece.copies)) for piece in catalog.pieces)
        self._template, self._unclear = self._lay_out(), _unclear_glyphs(catalog)

    def mark(self, piece: Piece, copy: int) -> str:
        letter = self._letters[piece.name]
        return f"{letter}{self._joint}{copy}" if piece.copies > 1 else letter

    def _lay_out(self) -> str:
        """A format string with a field for each cell."""
        pitch = 1 if self._width == 1 else math.ceil((self._width + 1) / self.step)
        lines = [""] * (max(self.spots)[0] + 1)
        written = [0] * len(lines)
        for (row, column), cell in sorted((spot, cell) for cell, spot in enumerate(self.spots)):
            lines[row] += " " * (column * pitch - written[row]) + f"{{{cell}:{self._width}}}"
            written[row] = column * pitch + self._width
        return "\n".join(lines)

    def text(self, placements: Sequence[int]) -> str:
        marks = [EMPTY] * len(self.spots)
        copies: Counter[str] = Counter()
        ways = []
        for placement in map(self.catalog.placements.__getitem__, placements):
            piece = self._pieces[self.catalog.glyphs[placement.glyph].piece or ""]
            copies[piece.name] += 1
            mark = self.mark(piece, copies[piece.name])
            for cell in placement.cells:
                marks[cell] = mark
            if placement.glyph in self._unclear:
                shown = marks_text(self.catalog.glyphs[placement.glyph].marks)
                ways.append(f"{mark} shows {shown or 'nothing'}")
        return "\n".join([*map(str.rstrip, self._template.format(*marks).split("\n")), *ways])

    def legend(self) -> list[str]:
        lines = ["Each cell shows the letter of the piece on it."]
        if is_solid(self.catalog):
            lines.append("The layers stand side by side, seen from above, the lowest on the left.")
        if any(piece.copies > 1 for piece in self.catalog.pieces):
            lines.append("A number after the letter tells the copies of a piece apart.")
        if self._unclear:
            lines.append("Lines below say which marks a piece shows: those of its cells in reading")
            lines.append("order, and those of its edges clockwise from its top left corner.")
        pairs = [
            f"{letter} = {one_line(name)}"
            for name, letter in self._letters.items()
            if letter != name
        ]
        return lines + textwrap.wrap(", ".join(pairs), 96)


class Lines:
    """A line for each piece, which gives its corners."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._width = max(len(one_line(piece.name)) for piece in catalog.pieces)
        self._lines: dict[int, str] = {}
        self._unclear = _unclear_glyphs(catalog)
        self._letters = {piece.name: letter_of(piece) for piece in catalog.pieces}

    def text(self, placements: Sequence[int]) -> str:
        return "\n".join(map(self._line, placements))

    @cachetools.cachedmethod(lambda self: self._lines, key=lambda _, index: index)
    def _line(self, index: int) -> str:
        line = f"{one_line(piece_of(self.catalog, index)):{self._width}}  {self._place(index)}"
        glyph = self.catalog.placements[index].glyph
        if glyph not in self._unclear:
            return line
        shown = marks_text(self.catalog.glyphs[glyph].marks) or "nothing"
        return f"{line}\n{self._letters[piece_of(self.catalog, index)]} shows {shown}"

    def _place(self, index: int) -> str:
        if exact := self.catalog.placements[index].exact:
            return re.sub(r"\*?sqrt\((\d+)\)", r"√\1", " ".join(f"({x},{y})" for x, y in exact))
        return " ".join(map(point_text, corners_at(self.catalog, index)))

    def legend(self) -> list[str]:
        return ["Each line gives a piece and its corners (x,y), with y up."]


class Discs(Lines):
    """A line for each piece, which gives its disc and its points."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        cells = catalog.board.cells
        discs = [index for index, cell in enumerate(cells) if cell.points]
        self.rows = [list(row) for _, row in groupby(discs, lambda n: cells[n].coordinates[0])]
        self.names = {
            disc: f"disc {row},{place}"
            for row, members in enumerate(self.rows, 1)
            for place, disc in enumerate(members, 1)
        }

    def _place(self, index: int) -> str:
        cells = self.catalog.placements[index].cells
        [disc] = self.names.keys() & cells
        points = "".join("01"[gap in cells] for gap in self.catalog.board.cells[disc].points)
        return f"{self.names[disc]}  points {points}"

    def legend(self) -> list[str]:
        return [
            "Each line gives a piece, its disc (row from the top, place from the left) and its",
            "points as it lies there: 1 for a point and 0 for none, clockwise from the top.",
        ]


def notation_of(catalog: Catalog) -> Letters | Lines:
    cells = catalog.board.cells
    if cells and all(cell.text is not None for cell in cells):
        return Letters(catalog)
    discs = {index for index, cell in enumerate(cells) if cell.points}
    if discs and all(len(discs.intersection(each.cells)) == 1 for each in catalog.placements):
        return Discs(catalog)
    return Lines(catalog)
