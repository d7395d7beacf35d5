"""Where each solution goes, worked out without drawing anything.

Places for figures are counted from 0, through all the pages.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tilefolio.common.errors import InputError
from tilefolio.generator.booklet.grid import FigureGrid
from tilefolio.generator.drawing.geometry import POINT, Rect
from tilefolio.generator.figures.painter import Painter, SolutionGroup
from tilefolio.generator.layouts.layout import Layout

TAB_WIDTH, TAB_GAP = 2.8, 1.0  # in ems
CAPTION = 1.45  # the room for a number, in its own ems
_SHORT = 3  # pages


class PagePosition(NamedTuple):
    """Where a solution is printed, counting from 1. `page` is the number that the page bears."""

    page: int
    row: int
    column: int


class Batch(NamedTuple):
    """Solutions that follow on from each other."""

    numbers: Sequence[int]
    start: int  # the place of the first
    group: SolutionGroup | None
    opening: int  # the first place in the row that shows what the group shares


def figure_area(layout: Layout, index: int = 0) -> Rect:
    """The body of a page, less the column of tabs."""
    tabs = (TAB_WIDTH + TAB_GAP) * layout.type().em * layout.thumb_index
    body = layout.body(index)
    return body.trimmed(right=tabs) if layout.binds_left(index) else body.trimmed(left=tabs)


class PagePlan:
    """The grid of every page, and the solutions' places in it."""

    grid: FigureGrid
    end: int  # the place after the last solution
    pages: int

    def __init__(self, painter: Painter, numbers: Sequence[int]) -> None:
        self.painter, self.layout, self.numbers = painter, painter.layout, numbers
        self.grouping = painter.grouping(numbers)
        self.full_page = self._full_page()
        self._fill(self.full_page)
        ends_well = self.end > (self.pages - 2 / 3) * self.grid.count
        if not self.layout.density.exact and not (self.pages > _SHORT and ends_well):
            self._spread_evenly()
        if not self.layout.density.figure_size:
            self.grid = self.grid.enlarged(painter.board().in_layers)

    def position(self, number: int) -> PagePosition:
        batch = next(batch for batch in self.batches if number in batch.numbers)
        page, slot = divmod(batch.start + batch.numbers.index(number), self.grid.count)
        row, column = divmod(slot, self.grid.columns)
        return PagePosition(page + 1, row + 1, column + 1)

    def pages_of(self, start: int, stop: int) -> range:
        """The pages, from 0, that hold these places."""
        return range(start // self.grid.count, (stop - 1) // self.grid.count + 1)

    def _empty(self, scale: float = 0) -> FigureGrid:
        """A grid with no rows or columns yet. Its captions and gaps grow a little with `scale`."""
        layout, box = self.layout, self.painter.box
        side = scale * math.sqrt(box.width * box.height) / layout.type().em
        growth = min(2, max(1, round(0.36 * math.sqrt(side), 1)))
        caption, area = layout.type(0.8 * growth), figure_area(layout)
        widest = caption.width("0" * len(str(len(self.painter.catalog.solutions))))
        gap = layout.spacing * growth
        return FigureGrid(box, area, gap, CAPTION * caption.em, widest, self.painter.may_turn)

    def _holding(self, count: int) -> FigureGrid:
        return self._empty(self._empty().holding(count).scale).holding(count)

    def _full_page(self) -> FigureGrid:
        """The grid of a booklet with many solutions."""
        density, box = self.layout.density, self.painter.box
        if density.figure_size:
            scale = density.figure_size / max(box.width, box.height)
            if (grid := self._empty(scale).at(scale)).count:
                return grid
            raise InputError(
                f"a figure of {box.width * scale:.0f} x {box.height * scale:.0f} mm and its number "
                f"don't fit the {grid.area.width:.0f} x {grid.area.height:.0f} mm within the "
                "margins. Choose a smaller figure size or larger paper."
            )
        if density.exact:
            return self._holding(density.per_page)
        grids = map(self._holding, range(self._most_legible(), 0, -1))
        return next(grid for grid in grids if grid.count % grid.columns == 0)

    def _most_legible(self) -> int:
        layout, painter = self.layout, self.painter
        ems = painter.least_thickness
        least = max(ems * layout.type().size, 0.82 * layout.min_text * painter.letters) * POINT
        scale = max(least / painter.thickness, 8 / max(painter.box.width, painter.box.height))
        return max(1, min(layout.density.per_page, self._empty(scale).at(scale).count))

    def _spread_evenly(self) -> None:
        """Larger figures on as many pages, rather than a last page that is nearly empty."""
        for pages in sorted({1, max(1, self.pages)}):
            least = max(1, math.ceil(len(self.numbers) / pages))
            for count in range(least, self._most_legible() + 1):
                self._fill(self._holding(count))
                if self.pages <= pages and (pages == 1 or count % self.grid.columns == 0):
                    return
        self._fill(self.full_page)

    def _fill(self, grid: FigureGrid) -> None:
        def row_after(place: int) -> int:
            page, slot = divmod(place, grid.count)
            return page * grid.count + min(grid.count, (slot // grid.columns + 1) * grid.columns)

        self.batches, place = list[Batch](), 0
        for group in self.grouping.groups if self.grouping else [None]:
            numbers, opening = group.numbers if group else self.numbers, place
            if group:
                opening = row_after(place - 1) if place else 0
                if grid.rows > 1 and row_after(opening) % grid.count == 0:  # not alone at the foot
                    opening = row_after(opening)
                place = row_after(opening)
            self.batches.append(Batch(numbers, place, group, opening))
            place += len(numbers)
        self.grid, self.end, self.pages = grid, place, math.ceil(place / grid.count)
