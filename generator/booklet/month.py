"""How a month's boards share a page, so that they come out largest."""

from collections.abc import Iterator
from typing import NamedTuple

from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.figures.outlines import empty_corner

# In ems.
_GAP, _BESIDE, _WEEKDAY_ROW, _WEEKDAY_COLUMN = 0.9, 2.6, 1.8, 3.0
_DATE_SIZE = 4.0, 1.35  # of a date with its count, on one line
_LOWEST = 1.12  # of a corner that can hold them


class DayPlace(NamedTuple):
    board: Rect
    date: Rect  # above the board, beside it, or in a corner that the board leaves empty


class MonthGrid(NamedTuple):
    """Rows and columns of days. `weekdays` are named along the "top" or down the "side"."""

    rows: int
    columns: int
    weekdays: str
    scale: float
    place: DayPlace  # with the board's corner at the origin
    em: float

    def cells(self, area: Rect) -> list[Rect]:
        """In the order of the days. Rows keep together, rather than spread over a tall page."""
        area = _days_area(area, self.weekdays, self.em)
        height = Rect.around(self.place).height + 2.5 * _GAP * self.em
        area = area._replace(bottom=min(area.bottom, area.top + self.rows * height))
        cells = area.cells(self.rows, self.columns, _GAP * self.em)
        return sorted(cells) if self.weekdays == "side" else cells

    def placed(self, cell: Rect) -> DayPlace:
        own = Rect.around(self.place)
        x, y = cell.centre[0] - own.centre[0], cell.top - own.top
        return DayPlace(*(each.trimmed(x, y, -x, -y) for each in self.place))


def _days_area(area: Rect, weekdays: str, em: float) -> Rect:
    return area.trimmed(
        _WEEKDAY_COLUMN * em * (weekdays == "side"), _WEEKDAY_ROW * em * (weekdays == "top")
    )


def _places(rim: str, box: Rect, cell: Rect, em: float) -> Iterator[tuple[float, DayPlace]]:
    """Each way to put a board and its date in a cell, with the board's scale."""
    width, height = (side * em for side in _DATE_SIZE)

    def board(left: float, top: float) -> tuple[float, Rect]:
        scale = max(1e-6, min((cell.width - left) / box.width, (cell.height - top) / box.height))
        return scale, Rect(0, 0, box.width * scale, box.height * scale)

    scale, own = board(0, 0)
    if corner := empty_corner(rim, width / scale, _LOWEST * em / scale):
        left, top = (corner.left - box.left) * scale, (corner.top - box.top) * scale
        yield scale, DayPlace(own, Rect.at(left, top, width, _LOWEST * em))
    scale, own = board(0, height)
    yield scale, DayPlace(own, Rect(0, -height, own.right, 0))
    scale, own = board(_BESIDE * em, 0)
    yield scale, DayPlace(own, Rect(-_BESIDE * em, 0, -0.4 * em, 2 * height))


def month_grid(rim: str, box: Rect, area: Rect, em: float, days: int, weeks: int = 0) -> MonthGrid:
    """For so many days in reading order or, if `weeks` are given, for those by their weekdays."""
    shapes = [(-(-days // columns), columns, "") for columns in range(1, days + 1)]
    grids = [
        MonthGrid(rows, columns, weekdays, scale, place, em)
        for rows, columns, weekdays in (
            [(weeks, 7, "top"), (7, weeks, "side")] if weeks else shapes
        )
        for cell in _days_area(area, weekdays, em).cells(rows, columns, _GAP * em)[:1]
        for scale, place in _places(rim, box, cell, em)
    ]
    # Weeks usually run across, so the other way has to earn its place.
    return max(grids, key=lambda grid: grid.scale * (0.92 if grid.weekdays == "side" else 1))
