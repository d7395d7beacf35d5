"""Draws the boards, pieces and solutions of a flat puzzle. Other kinds of puzzle subclass it."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from tilefolio.catalog.backs import has_own_back
from tilefolio.catalog.disassembly import Slide
from tilefolio.catalog.model import Catalog, Piece, face_up, piece_of
from tilefolio.catalog.path import IDENTITY, Matrix, Point, transformed
from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import POINT, Rect, scale_of, shift
from tilefolio.generator.drawing.items import (
    Group,
    Item,
    Shape,
    Stamp,
    Style,
    circle,
    rectangle,
)
from tilefolio.generator.drawing.marks import MarkArt, beside_label, clear_spot
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.fills import Fills, Palette
from tilefolio.generator.figures.labels import CellLabels, has_labels
from tilefolio.generator.figures.legend import Legend
from tilefolio.generator.figures.outlines import box_of, holes, label_spot, thickness
from tilefolio.generator.layouts.layout import Layout

_LARGEST_LETTER = 20  # points

Layers = Callable[[float], Iterable[Item]]  # what lies on a board, given millimetres per unit


def nothing(scale: float) -> Iterable[Item]:
    return ()


class SolutionGroup(NamedTuple):
    """Solutions that a booklet prints together, after a panel that shows what they share."""

    numbers: Sequence[int]
    title: str
    about: str
    diagram: Figure  # for the panel
    emblem: Figure  # a plainer one, for the contents and the thumb index


class SolutionGroups(NamedTuple):
    """A booklet's groups, and how its thumb index tells the reader to find one."""

    groups: Sequence[SolutionGroup]
    holding: str  # which way to hold a solution
    heading: str
    finding: str


class BuildingStep(NamedTuple):
    """One picture of the instructions for a solid."""

    figure: Figure
    title: str  # the numbers of its moves
    note: str


class Painter:
    """Makes every figure of one catalog. `scale` is always in millimetres per catalog unit."""

    _letter_room = 1.2  # the width that a letter may take, in thicknesses of a piece
    legend_type = Legend
    usually_lettered = False  # if the layout doesn't say
    may_rotate = True  # a figure may be given a quarter turn
    has_steps = False  # a solution needs `building_steps` to be followed
    has_paper_pieces = True
    has_reading_order = True  # the figure shows the cells in one run, to be read like text
    has_edge = True  # the figure's outline is the board's own edge
    least_thickness = 0.55  # of a typical piece that is still legible, in ems
    small_across = 7.0  # hints or answers on a line of an A4 page
    showcase_extra = 0  # by how many fewer of its `showcase` figures go on a line

    def __init__(self, catalog: Catalog, layout: Layout, palette: Palette | None = None) -> None:
        self.catalog, self.layout, self.theme = catalog, layout, layout.theme
        self.legend = self.legend_type(catalog)
        self.letters = self.usually_lettered if layout.letters is None else layout.letters
        self.may_turn = layout.rotate and self.may_rotate and not has_labels(catalog)
        self.rim = catalog.board.frame or catalog.board.path
        self.box = box_of(self.rim)
        self.fills = Fills(catalog, layout, palette)
        self.labels = CellLabels(catalog, layout)
        self.art = MarkArt(catalog.marks, layout.theme.mono, solid=bool(catalog.board.pitch))
        # The typical width of the pieces, by which lines and letters go.
        paths = [catalog.glyphs[index].path for index in face_up(catalog).values()]
        self.thickness = thickness(paths)
        # Among pale greys, a hole left white would pass for one more piece.
        gaps = holes(self.rim) if layout.theme.mono else ""
        self._holes = [Stamp(gaps, Style(layout.theme.muted))] if gaps else []
        self._letters = {piece.name: piece.letter or piece.name for piece in catalog.pieces}
        # A booklet draws the same few thousand things again and again.
        self.stamp = functools.cache(self._new_stamp)
        self._marked = functools.cache(self._new_marked)
        self._letter = functools.cache(self._new_letter)
        self._spots = functools.cache(self._find_spots)

    @functools.cached_property
    def face_up(self) -> dict[str | None, list[int]]:
        """Each piece's glyphs that need no flip or tilt, the flattest first."""
        found: dict[str | None, list[int]] = {}
        for index, glyph in enumerate(self.catalog.glyphs):
            if glyph.piece not in found or not (glyph.mirrored or glyph.tilt):
                found.setdefault(glyph.piece, []).append(index)
        for glyphs in found.values():
            glyphs.sort(key=self._tallness)
        return found

    def _tallness(self, index: int) -> tuple[float, ...]:
        return (round(self.glyph(index).box.height, 3),)

    def line_width(self, scale: float, weight: float = 1) -> float:
        """`weight` times the width of a piece's outline, which grows more slowly than a figure."""
        usual = self.layout.line(min(0.7, 0.135 * math.sqrt(self.thickness * scale)))
        return self.layout.line(round(usual * weight, 3))

    def board(
        self, layers: Layers = nothing, marks: Layers = nothing, ground: Layers | None = None
    ) -> Figure:
        """The board, with `layers` inside its rim and `marks` over it."""

        def draw(matrix: Matrix) -> Group:
            scale = scale_of(matrix)
            items = [*self._backdrop(scale), *(ground or self.ground)(scale), *layers(scale)]
            items += self.labels.open(self.catalog.board.open, scale, self.line_width(scale))
            items += [Stamp(self.rim, self._rim_style(scale)), *marks(scale)]
            return Group(items, matrix, box=self.box.moved(matrix))

        return Figure(self.box, draw)

    def _backdrop(self, scale: float) -> list[Item]:
        return []

    def _rim_style(self, scale: float) -> Style:
        return Style(stroke=self.theme.ink, width=self.line_width(scale, 1.4))

    def challenge_ground(self, solution: int, scale: float, lines: bool, fill: str) -> list[Item]:
        """The empty board of a challenge that has this answer."""
        return self.ground(scale, lines, fill)

    def ground(self, scale: float, lines: bool = True, fill: str | None = None) -> list[Item]:
        """The empty board, without its rim."""
        board = self.catalog.board
        faint = Style(stroke=self.theme.rule, width=self.line_width(scale, 0.5))
        blank = Stamp(board.path, Style(fill or self.theme.wash))
        labelled = {cell.coordinates for cell in board.cells if cell.label}
        shown = [beside_label(mark) if mark.cell in labelled else mark for mark in board.marks]
        marks = self.art.on_board(shown, faint.width)
        return [blank, *marks, *([Stamp(board.lines, faint)] if lines and board.lines else [])]

    def pieces(
        self, fills: Mapping[int, str], scale: float, weight: float = 1, fade: float = 0
    ) -> list[Item]:
        """Some placements, each with its fill. `fade` is the share of white in their marks."""
        width, placements = self.line_width(scale, weight), self.catalog.placements
        return [
            self.stamp(placements[p].glyph, placements[p].at, fills[p], width, fade) for p in fills
        ]

    def arrangement(
        self,
        fills: Mapping[int, str],
        *,
        letters: bool = True,
        ground: Layers | None = None,
        marks: Layers = nothing,
        open_cells: Sequence[int] = (),
    ) -> Figure:
        """Some placements on the board, with their letters if the layout asks for them.

        `open_cells` are drawn as meant to stay uncovered. Other bare cells show their labels.
        """

        def layers(scale: float) -> Iterator[Item]:
            yield from self._holes
            if open_cells or self.labels.any:
                bare, cells = self.bare_cells(fills), self.catalog.board.cells
                yield from self.labels.plain([cells[n] for n in bare if n not in open_cells], scale)
                left = [cells[index] for index in open_cells]
                yield from self.labels.open(left, scale, self.line_width(scale))
            yield from self.pieces(fills, scale)

        def over(scale: float) -> Iterator[Item]:
            if letters and self.letters:
                for (index, fill), text in zip(fills.items(), self.letters_of(fills), strict=True):
                    yield from self._letter(index, text, fill, scale)
            yield from marks(scale)

        return self.board(layers, over, ground)

    def bare_cells(self, placements: Iterable[int]) -> list[int]:
        covered = {cell for index in placements for cell in self.catalog.placements[index].cells}
        return [cell for cell in range(len(self.catalog.board.cells)) if cell not in covered]

    def letters_of(self, placements: Iterable[int]) -> Iterator[str]:
        return (self._letters[piece_of(self.catalog, index)] for index in placements)

    def start(self) -> Figure:
        """The board with only the pieces that the puzzle fixes."""
        return self.arrangement(self.fills.of_placements(self.catalog.fixed))

    def solution(self, index: int, *, letters: bool = True) -> Figure:
        """The solution with this index, from 0."""
        fills, marks = self.fills.of_solution(index), self._solution_marks(index)
        gaps = self.catalog.board.spare or self.catalog.family
        bare = self.bare_cells(fills) if gaps else ()
        return self.arrangement(
            fills, letters=letters, ground=nothing, marks=marks, open_cells=bare
        )

    def _solution_marks(self, index: int) -> Layers:
        return nothing

    def cover_figure(self, solution: int) -> Figure:
        return self.solution(solution, letters=False)

    def showcase(self, solution: int) -> Figure:
        """The fullest picture of a solution, for a page that shows few."""
        return self.solution(solution)

    def whole_shape(self) -> Figure | None:
        """A picture of the shape to make, if the empty board doesn't show it well."""
        return None

    def building_steps(self, solution: int, moves: Sequence[Slide]) -> list[BuildingStep]:
        """The solution being put together. `moves` are those that take it apart."""
        return []

    def piece_title(self, piece: Piece) -> str:
        """What the key calls a piece."""
        return " / ".join(map(tr, piece.names))

    def grouping(self, numbers: Sequence[int]) -> SolutionGroups | None:
        """How the solutions with these numbers fall into groups, if they do."""
        return None

    def seen_in(self, solution: int, view: int) -> Figure:
        """A solution in one of the board's views."""
        catalog = self.catalog
        images = {p: catalog.symmetries[view].placements[p] for p in catalog.solutions[solution]}
        # A mirror swaps one-sided twins, and so their colours.
        if any(piece_of(catalog, p) != piece_of(catalog, image) for p, image in images.items()):
            return self.arrangement(self.fills.of_placements(sorted(images.values())))
        return self.solution(solution).moved(self.view(view), self.box)

    def outlines(self, solution: int, style: Style) -> list[Item]:
        """A solution's pieces in one style, as a pattern within `box`."""
        placed = map(self.catalog.placements.__getitem__, self.catalog.solutions[solution])
        return [Stamp(self.catalog.glyphs[each.glyph].path, style, each.at) for each in placed]

    def window_on(self, placements: Iterable[int]) -> Rect:
        """The part of the board round these placements, or all of it if that is little more."""
        placed = map(self.catalog.placements.__getitem__, placements)
        boxes = (self.glyph(each.glyph).box.moved(shift(*each.at)) for each in placed)
        near, whole = Rect.around(boxes).inset(-1.8 * self.thickness).common(self.box), self.box
        return near if near.width * near.height < 0.6 * whole.width * whole.height else whole

    def view(self, index: int) -> Matrix:
        """The motion of one of the board's symmetries."""
        return cast(Matrix, self.catalog.symmetries[index].matrix) if index else IDENTITY

    def glyph(
        self, index: int, *, fill: str | None = None, lines: bool = False, letter: bool = False
    ) -> Figure:
        """One glyph alone. `lines` shows what it is made of."""
        glyph = self.catalog.glyphs[index]
        colour = fill or self.fills.of_piece(glyph.piece)
        mark = self._letters.get(glyph.piece or "", "") * letter

        def draw(matrix: Matrix) -> Group:
            scale = scale_of(matrix)
            items: list[Item] = [self.stamp(index, (0, 0), colour, self.line_width(scale))]
            if lines and glyph.lines and not glyph.marks:
                faint = Style(stroke=self.theme.on(colour), width=self.line_width(scale, 0.35))
                items.append(Stamp(glyph.lines, faint))
            return Group([*items, *self._letters_at(index, (0, 0), mark, colour, scale)], matrix)

        return Figure(box_of(glyph.path), draw)

    def piece(self, name: str, *, lines: bool = False, letter: bool = False) -> Figure:
        """A piece lying flat and face up, which says nothing about any solution."""
        return self.glyph(self.face_up[name][0], lines=lines, letter=letter)

    def has_room_for_letters(self, scale: float) -> bool:
        return self.thickness * scale >= 0.79 * self.layout.min_text * POINT

    def _letters_at(self, glyph: int, at: Point, text: str, fill: str, scale: float) -> list[Item]:
        """A piece's letter at each of its spots, or nothing if it would be too small to print."""
        marked = bool(self.catalog.glyphs[glyph].marks)
        room = self.thickness * scale * (0.5 if marked else 1)
        size = min(0.88 * room / POINT, max(_LARGEST_LETTER, self.layout.min_text))
        if not text or not self.has_room_for_letters(scale):
            return []
        style = self.layout.type(colour=self.theme.on(fill))
        style = replace(style, size=max(size, style.smallest)).shrunk(
            text, self._letter_room * room
        )
        if style.width(text) > 1.6 * room:
            return []
        clear = (clear_spot(self.catalog.glyphs[glyph].marks, each) for each in self._spots(glyph))
        spots = [(x + at[0], y + at[1]) for x, y in clear]
        # Among marks, a letter stands on a dot of its piece's colour.
        radius = 0.62 * max(style.em, style.width(text)) / scale
        dot = Style(fill, self.theme.outline, self.line_width(scale, 0.5))
        dots = [circle(spot, radius, dot) for spot in spots if marked]
        return [*dots, *(style.centred(text, spot) for spot in spots)]

    def _find_spots(self, index: int) -> list[Point]:
        glyph = self.catalog.glyphs[index]
        return [glyph.label or label_spot(glyph.path)]

    def _new_stamp(self, glyph: int, at: Point, fill: str, width: float, fade: float = 0) -> Item:
        own = self.catalog.glyphs[glyph]
        if own.marks:
            return Group(self._marked(glyph, fill, width, fade), shift(*at))
        return Stamp(own.path, Style(fill, self.theme.outline, width), at)

    def _new_marked(self, glyph: int, fill: str, width: float, fade: float) -> list[Item]:
        """Marks hide a piece's own colour, so its outline is heavier."""
        own = self.catalog.glyphs[glyph]
        return [
            Stamp(own.path, Style(self.art.ground((mark.name for mark in own.marks), fill))),
            *self.art.items(
                own.marks, self.layout.line(round(0.6 * width, 3)), fade, outline=own.path
            ),
            Stamp(own.path, Style(None, self.theme.outline, round(1.5 * width, 3))),
        ]

    def swatch(self, name: str) -> Figure:
        """A mark alone, in a square of one unit."""
        badge, box = self.art.badges[name], Rect(0, 0, 1, 1)
        symbol = transformed(badge.symbol, (0.25, 0, 0, 0.25, 0.5, 0.5))
        items: list[Item] = [
            rectangle(box, Style(badge.fill), 0.15),
            Shape(symbol, Style(badge.ink)),
        ]
        return Figure(box, lambda matrix: Group(items, matrix))

    def back_of(self, name: str) -> Figure | None:
        """The piece as `piece` shows it, turned over, if its back has marks of its own."""
        back = self.catalog.glyphs[front := self.face_up[name][0]].back
        return self.glyph(back) if back is not None and has_own_back(self.catalog, front) else None

    def _new_letter(self, index: int, text: str, fill: str, scale: float) -> list[Item]:
        placement = self.catalog.placements[index]
        return self._letters_at(placement.glyph, placement.at, text, fill, scale)
