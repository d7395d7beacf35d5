"""Chooses a sheet's drawings, their scale and the way up of its paper."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Unpack

from tilefolio.catalog.families import buildable, require_single
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.common.limits import PAGES
from tilefolio.common.options import with_defaults
from tilefolio.common.output import Target
from tilefolio.generator.drawing.export import picture_format
from tilefolio.generator.drawing.words import solution_title
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.kinds import painter_for
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.layoutfile import load_layout, read_option, read_unit
from tilefolio.generator.layouts.ranges import chosen_numbers, parse_ranges
from tilefolio.generator.options import IMPOSITION, Chosen, SheetOptions
from tilefolio.generator.sheet.pieces import loose_glyphs, paper_pieces
from tilefolio.generator.typeset.common_pages import instructions_for, key_gallery
from tilefolio.generator.typeset.document import Document, Printed, notice_of, printing, title_of
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter


class SheetParts(NamedTuple):
    """The drawings that a sheet is asked for, and their unit."""

    solutions: Chosen | None
    unit: float | None
    blank: bool
    pieces: bool


def write_sheet(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[SheetOptions],
) -> Printed:
    """Draw solutions large, as PDF, SVG or PNG.

    `solutions` are printed numbers: one, a list, or text such as "1,5-9". `blank` adds the empty
    board and `pieces` adds paper pieces; with none of the three, the sheet shows solution 1
    or, of a solid, the first that comes apart.
    `unit` is the real puzzle's unit, which gives pages at true size.
    """
    with printing(context, options):
        parts, layouts, dpi = read_options(path, options)
        if options.get("solutions") is None and parts.solutions:
            first = next(buildable(catalog), 0)
            parts = parts._replace(solutions=first + 1)
        return make_sheet(catalog, parts, layouts).save(path, context, dpi)


def check_sheet(path: Target, **options: Unpack[SheetOptions]) -> bool:
    """Raise every error that needs no catalog, and tell whether the sheet needs solutions."""
    parts = read_options(path, options)[0]
    return parts.solutions is not None and bool(parse_ranges(parts.solutions))


def read_options(path: Target, options: SheetOptions) -> tuple[SheetParts, list[Layout], float]:
    """The parts, the layouts to choose from, and the dots per inch."""
    kind = picture_format(path)
    refuse_unused(options, (*IMPOSITION, "stock"), "on a sheet")
    page: dict[str, Any] = {**options, **with_defaults(SheetOptions, options)}
    solutions, unit, blank, pieces, dpi = map(page.pop, (*SheetParts._fields, "dpi"))
    read_option("dpi", dpi, lambda node: node.number(10, 1200))
    if kind != "png":
        refuse_unused(options, ["dpi"], f"on {kind.upper()}, which has no pixels")
    if solutions is None and not (blank or pieces):
        solutions = 1
    # A sheet is no book: nothing is bound or folded, and no printer wants a least length.
    page = {key: value for key, value in page.items() if key not in IMPOSITION}
    layout = replace(load_layout(**page), mirror=False, impose="none", shop=None)
    if kind != "pdf" and "{author}" not in " ".join(layout.header + layout.footer).lower():
        refuse_unused(options, ["author"], f"on {kind.upper()}, unless a header or footer names it")
    layouts = [replace(layout, min_pages=1, page_multiple=1)]
    if not (page["orientation"] or page["layout"]):
        layouts.append(replace(layouts[0], paper=layout.paper[::-1]))
    unit = read_option("unit", unit, read_unit)
    return SheetParts(solutions, unit, bool(blank), bool(pieces)), layouts, dpi


def make_sheet(catalog: Catalog, parts: SheetParts, layouts: Sequence[Layout]) -> Document:
    if parts.solutions is not None and not len(catalog.solutions):
        raise InputError(
            f"{catalog.puzzle.name} has no solution to draw. {option('blank')} and "
            f"{option('pieces')} draw the board and the pieces without one."
        )
    if (chosen := parts.solutions) is not None:
        require_single(catalog)
    numbers = [] if chosen is None else chosen_numbers(chosen, len(catalog.solutions))
    notice = notice_of(catalog) if numbers else ""
    painter = painter_for(catalog, layouts[0])
    if parts.pieces and not painter.has_paper_pieces:
        raise InputError(f"{option('pieces')} are of paper, so they can't be solid. Make a model.")
    if painter.has_steps and not (parts.unit or parts.blank):
        PAGES.check(len(numbers), advice=f"Choose fewer {option('solutions')}.")
        section = Section(partial(_built_up, catalog, numbers), notice=notice)
        return Document([section], layouts[0], title_of(catalog, layouts[0]), tr("Sheet"))
    ways = [(layout, False) for layout in layouts]
    if len(layouts) == 1 and painter.may_turn:
        ways.append((layouts[0], True))

    def drawings(setter: Typesetter, turned: bool) -> Drawings:
        return Drawings(setter, catalog, parts, numbers, turned)

    layout, turned = min(ways, key=lambda way: drawings(Typesetter(way[0]), way[1]).rank())
    section = Section(lambda setter: drawings(setter, turned).leaves(), notice=notice)
    return Document([section], layout, title_of(catalog, layout), tr("Sheet"))


def _built_up(catalog: Catalog, numbers: Sequence[int], setter: Typesetter) -> list[Leaf]:
    """A leaflet for each solution: whole, then its pieces, and then step by step."""
    painter, leaves = setter.painter(catalog), []
    for number in numbers:
        whole = Panel(painter.showcase(number - 1), note=painter.legend.reading_note())
        opening = [
            setter.chapter(solution_title(catalog.number(number - 1))),
            gallery(setter, [whole], 1.6),
            key_gallery(setter, painter, 8, solution=number - 1),
        ]
        topic = [*opening, *instructions_for(setter, painter, number - 1)]
        leaves += setter.pour([topic], solution_title(catalog.number(number - 1)))
    return leaves


class Drawings:
    """The boards and pieces of a sheet, at the scale that suits one layout."""

    def __init__(
        self,
        setter: Typesetter,
        catalog: Catalog,
        parts: SheetParts,
        numbers: Sequence[int] = (),
        turned: bool = False,
    ) -> None:
        self.painter, self.parts, self.numbers = setter.painter(catalog), parts, numbers
        self.turned, self.style = turned, setter.layout.type(1.3, "bold")
        measured = bool(parts.unit or parts.blank or parts.pieces)
        self.plates = Plates(setter, measured)
        self.board = self._panel(self.painter.start(), tr("The board"))
        self.glyphs = loose_glyphs(self.painter, self.plates, parts.unit) if parts.pieces else []
        if not (numbers or parts.blank or self.glyphs):
            raise InputError("there is nothing to cut out, since every piece is fixed.")
        self.pieces = [Panel(self.painter.glyph(glyph)) for glyph in self.glyphs]
        self.scale = parts.unit or min(map(self.plates.largest_scale, [self.board, *self.pieces]))
        if measured and not parts.unit and self.scale > 1:
            self.scale = math.floor(self.scale * 2) / 2  # a unit that one can note down and type

    def _panel(self, figure: Figure, title: str) -> Panel:
        return Panel(figure.turned(self.turned), title, key=title, style=self.style)

    def _title(self, number: int) -> str:
        catalog = self.painter.catalog
        title = solution_title(catalog.number(number - 1))
        if catalog.can_be_built(number - 1):
            return title
        return f"{title}: {self.painter.legend.solution_note(number - 1)}"

    def _board_pages(self) -> int:
        """The pages of boards, counted from one page so that too many are refused early."""
        box, area = self.board.figure.box, self.plates.area
        sample = 1 + int(area.width * area.height / (box.width * box.height * self.scale**2))
        leaves = self.plates.leaves([self.board] * min(sample, 2000), self.scale, "")
        per_page = len(leaves[0].keys) or sample / len(leaves)
        return math.ceil((len(self.numbers) + self.parts.blank) / per_page)

    def rank(self) -> tuple[float, int, int]:
        """A sort key for layouts: largest scale, then fewest seams, then fewest pages."""
        boards = [self.board] * bool(self.numbers or self.parts.blank)
        parts = sum(
            math.prod(self.plates.parts(p.figure, self.scale)) for p in boards + self.pieces
        )
        pieces = self.plates.leaves(self.pieces, self.scale, "")
        return -round(self.scale, 3), parts, self._board_pages() + len(pieces)

    def leaves(self) -> list[Leaf]:
        advice = f"Choose fewer {option('solutions')}, or a smaller {option('unit')}."
        PAGES.check(self._board_pages(), advice=advice)
        solved = [self._panel(self.painter.solution(n - 1), self._title(n)) for n in self.numbers]
        return [
            *self.plates.leaves(solved, self.scale, tr("Solutions")),
            *self.plates.leaves([self.board] * self.parts.blank, self.scale, tr("The board")),
            *paper_pieces(self.painter, self.plates, self.glyphs, self.scale),
        ]
