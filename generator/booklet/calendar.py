"""A calendar puzzle's pages: a heat map of the year, and then the months."""

import bisect
import calendar
import datetime
import statistics
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from tilefolio.catalog.families import spans
from tilefolio.catalog.model import Catalog, Member
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import (
    capitalised,
    day_of_year,
    figures,
    month_name,
    tr,
    trn,
    weekday_name,
)
from tilefolio.generator.booklet.month import DayPlace, MonthGrid, month_grid
from tilefolio.generator.drawing.colours import WHITE, lightness, with_lightness
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Group, Item, Style, rectangle
from tilefolio.generator.drawing.words import listed, solutions
from tilefolio.generator.figures.figure import in_row
from tilefolio.generator.figures.spoilers import showable
from tilefolio.generator.typeset.pagination import Block, Landmark, Strip, Topic, filled
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter, fixed

_MONTHS = range(1, 13)
_SHADES = 6


class _Day(NamedTuple):
    member: Member
    solution: int | None


def _days(catalog: Catalog, year: int | None) -> dict[tuple[int, int], _Day]:
    """The members by month and day. With weekdays, the year picks one of a date's seven."""
    days = {}
    for member, span in zip(catalog.members, spans(catalog), strict=True):
        month, day = member.date or (1, 1)
        if year and (
            day > calendar.monthrange(year, month)[1]
            or member.weekday not in (None, calendar.weekday(year, month, day))
        ):
            continue
        days[month, day] = _Day(member, span[0] if span else None)
    return days


def calendar_pages(
    catalog: Catalog, title: str, year: int | None, setter: Typesetter
) -> list[Leaf]:
    if catalog.members[0].weekday is not None:
        year = year or datetime.date.today().year
    if year and year > datetime.MAXYEAR:
        raise InputError(f"{option('year')} must be {datetime.MAXYEAR} or less.")
    if not (days := _days(catalog, year)):
        raise InputError(f"none of these dates is in {year}. Choose another {option('year')}.")
    pages = _CalendarPages(setter, catalog, days, year)
    months = [month for month in _MONTHS if any(date[0] == month for date in days)]
    return [*pages.overview(title), *(leaf for each in months for leaf in pages.month(each))]


class _CalendarPages:
    def __init__(
        self,
        setter: Typesetter,
        catalog: Catalog,
        days: dict[tuple[int, int], _Day],
        year: int | None,
    ) -> None:
        self.setter, self.layout, self.days, self.year = setter, setter.layout, days, year
        self.painter = setter.painter(catalog)
        self.counts = {date: day.member.counts.distinct for date, day in days.items()}
        self.complete = catalog.complete and all(day.member.complete for day in days.values())
        self.solvable = sorted(filter(None, self.counts.values())) or [0]
        accent = setter.theme.accent
        self.ramp = [with_lightness(accent, 0.4 + 0.54 * n / (_SHADES - 1)) for n in range(_SHADES)]

    def _dates_with(self, count: int) -> str:
        return listed([day_of_year(*date) for date, own in self.counts.items() if own == count], 4)

    def overview(self, title: str) -> list[Leaf]:
        setter, catalog = self.setter, self.painter.catalog
        fewest, most, total = self.solvable[0], self.solvable[-1], sum(self.solvable)
        facts = [
            (figures(len(self.days)), trn("date", "dates", len(self.days))),
            (figures(total) + "+" * (not self.complete), trn("solution", "solutions", total)),
        ]
        if not (self.complete and total):
            return self._without_ranking(
                [setter.title(title, self._subtitle()), setter.facts(facts)]
            )
        facts += [
            (figures(fewest), tr("on the hardest day")),
            (figures(most), tr("on the easiest day")),
        ]
        text = tr(
            "Each square gives a date’s solutions. The hardest is {hardest}, in a heavy frame, and "
            "the easiest {easiest}, in a dashed one. A typical day has {typical}.",
            hardest=self._dates_with(fewest),
            easiest=self._dates_with(most),
            typical=solutions(statistics.median_low(self.solvable)),
        )
        text = f"{text} {self._unsolvable()}".strip()
        head, name = [setter.title(title, self._subtitle()), setter.facts(facts)], tr("The year")
        chart = [
            setter.legend(self.ramp, tr("few solutions"), tr("many solutions")),
            self._heat_map(),
        ]
        if source := setter.credit(catalog):
            chart.append(setter.paragraph(source, setter.small))
        leaves = setter.pour(
            [[*head, setter.passage(name, self.painter.legend.task(), text), *chart]], name
        )
        if leaves[1:]:
            task = setter.passage(tr("The puzzle"), self.painter.legend.task(), keep=False)
            first = setter.pour([self._with_boards([*head, task])], name)
            leaves = first + setter.pour([[setter.passage(name, text), *chart]], name)
        leaves[0].plain = True
        leaves[0].landmarks.append(Landmark(tr("The year")))
        return leaves

    def _subtitle(self) -> str:
        if len(self.days) < 365 or any(day.solution is None for day in self.days.values()):
            return tr("A calendar puzzle")
        if self.year:
            return tr("A solution for every day of {year}", year=str(self.year))
        return tr("A solution for every day")

    def _unsolvable(self) -> str:
        """A sentence on the dates that a complete search has shown to have no solution."""
        count = sum(
            day.member.complete and not day.member.counts.total for day in self.days.values()
        )
        return trn("{n} date has no solution.", "{n} dates have no solution.", count) * bool(count)

    def _without_ranking(self, head: Topic) -> list[Leaf]:
        """The title page where the counts can't be compared: they are lower bounds, or all 0."""
        setter, catalog, name = self.setter, self.painter.catalog, tr("The puzzle")
        stopped = tr(
            "The search was stopped early, so the dates can’t be ranked. A count with a plus sign "
            "gives only the solutions found."
        )
        texts = self.painter.legend.task(), stopped * (not self.complete), self._unsolvable()
        passage = setter.passage(name, *texts, setter.credit(catalog), keep=False)
        leaves = setter.pour([self._with_boards([*head, passage])], name)
        leaves[0].plain = self.complete
        leaves[0].landmarks.append(Landmark(name))
        return leaves

    def _with_boards(self, topic: Topic) -> Topic:
        """The rest of a title page shows the empty board beside a solution."""
        setter, painter, space = self.setter, self.painter, 2 * self.setter.em
        *_, page = filled([strip for block in topic for strip in block(1)], setter.height) or [[]]
        height = setter.height - space - sum(strip.before + strip.height for strip in page) - 1
        if height < 4 * setter.em:
            return topic
        solved = [each.solution for each in showable(painter.catalog, 1)]
        boards = in_row([painter.start(), *map(painter.solution, solved)], painter.box.width / 8)

        def draw(left: float, top: float) -> Iterator[Item]:
            yield boards.within(Rect.at(left, top, setter.width, height))

        return [*topic, fixed([Strip(height, draw, space)])]

    def _heat_map(self) -> Block:
        """The months run across an upright page, and down a wide one."""
        setter, upright = self.setter, self.setter.height > self.setter.width
        rows, columns = (32, 13) if upright else (13, 32)

        def draw(height: float, left: float, top: float) -> Iterator[Item]:
            label = (1.8 if upright else 3) * setter.em
            area = Rect.at(left + label, top, setter.width - label, height)
            cells, items, marks = area.cells(rows, columns - 1), list[Item](), list[Item]()

            def cell(month: int, day: int) -> Rect:
                row, column = (day, month) if upright else (month, day)
                own = cells[row * (columns - 1) + max(0, column - 1)]
                return own if column else own._replace(left=left, right=left + label)

            def put(text: str, rect: Rect, colour: str, weight: str = "regular") -> None:
                style = self.layout.type(min(0.88, 0.72 * rect.height / setter.em), weight, colour)
                style = style.shrunk(text, 0.9 * rect.width)
                if style.width(text) < rect.width and style.em < 1.2 * rect.height:
                    items.append(style.centred(text, rect.centre))

            ink = setter.theme.ink
            for month in _MONTHS:
                put(capitalised(month_name(month, "abbreviated")), cell(month, 0), ink, "bold")
            for day in range(1, 32):
                put(str(day), cell(0, day), setter.theme.muted)
            for date, count in self.counts.items():
                rank = bisect.bisect_left(self.solvable, count) * _SHADES // len(self.solvable)
                fill, rect = self.ramp[rank] if count else WHITE, cell(*date)
                items.append(rectangle(rect.inset(0.15), Style(fill)))
                put(
                    figures(count) if count else "–", rect, WHITE if lightness(fill) < 0.56 else ink
                )
                if count and count in (self.solvable[0], self.solvable[-1]):
                    dash = () if count == self.solvable[0] else (0.9, 0.9)
                    marks.append(rectangle(rect.inset(0.2), Style(None, ink, 0.5, dash)))
            yield Group(items + marks)

        def strips(zoom: float) -> list[Strip]:
            height = min(rows * 1.4 * setter.em * zoom, setter.height)
            return [Strip(height, partial(draw, height), 0.6 * setter.em)]

        return strips

    def _area(self, index: int) -> Rect:
        """The area below the heading on a month's page."""
        [heading] = self.setter.chapter("")(1)
        return self.layout.body(index).trimmed(top=heading.height + 0.9 * self.setter.em)

    def _arranged(self, days: int, weeks: int = 0) -> MonthGrid:
        painter = self.painter
        return month_grid(painter.rim, painter.box, self._area(0), self.setter.em, days, weeks)

    @cached_property
    def _grid(self) -> tuple[int, MonthGrid]:
        """The days to a page, and their grid. Small labels spread a month over up to 3 pages."""
        cells, counts = self.painter.catalog.board.cells, (31, 16, 11)
        grids = [(count, self._arranged(count)) for count in counts]
        roomy = (each for each in grids if self.painter.labels.all_fit(cells, each[1].scale))
        return next(roomy, grids[-1])

    def month(self, month: int) -> Iterator[Leaf]:
        name = capitalised(month_name(month)) + f" {self.year}" * bool(self.year)
        section = tr("Beside each day is its number of solutions")
        step, marks = 31 if self.year else self._grid[0], [Landmark(name)]
        for start in range(1, 32, step):
            if any((month, day) in self.days for day in range(start, start + step)):
                yield Leaf(partial(self._draw, month, start, name), section, name, marks)
                marks = []

    def _draw(self, month: int, start: int, name: str, index: int) -> Iterator[Item]:
        """Draw one page of a month, beginning with the day `start`."""
        setter, body = self.setter, self.layout.body(index)
        [heading] = setter.chapter(name)(1)
        yield from heading.draw(body.left, body.top)
        area, first, (count, grid) = self._area(index), 0, self._grid
        if self.year:
            first, count = calendar.monthrange(self.year, month)
            grid = self._arranged(count, max(5, -(-(first + count) // 7)))
        cells = grid.cells(area)
        for weekday, cell in enumerate(cells[:7] if self.year else ()):
            text, small = capitalised(weekday_name(weekday, "abbreviated")), setter.small
            if grid.weekdays == "top":
                yield small.below(text, cell.centre[0], area.top, "middle")
            else:
                y = grid.placed(cell).board.centre[1]
                yield small.fitted(text, area.left, y, cell.left - area.left - 0.3 * setter.em)
        for day, cell in enumerate(cells[first : first + count], start):
            if (month, day) in self.days:
                yield self._day(day, self.days[month, day], grid.placed(cell))

    def _day(self, number: int, day: _Day, place: DayPlace) -> Item:
        painter, small, room = self.painter, self.setter.small, place.date
        bold = self.layout.type(1.2, "bold", self.setter.theme.accent)
        count = figures(day.member.counts.distinct) + "+" * (not day.member.complete)
        if day.solution is None:
            figure = painter.arrangement({}, open_cells=day.member.open)
        else:
            figure = painter.solution(day.solution)
        inside = place.board.top < room.centre[1] and room.right > place.board.left
        baseline = room.top + self.setter.em * (1.08 if inside else 0.95)
        if room.right <= place.board.left:
            date = bold.at(str(number), room.right, baseline, "end")
            ways = small.fitted(count, room.right, baseline + small.leading, room.width, "end")
        else:
            date = bold.at(str(number), room.left, baseline)
            left = date.at[0] + date.width + 0.4 * self.setter.em
            ways = small.fitted(count, left, baseline, room.right - left)
        return Group([date, ways, figure.within(place.board)], box=Rect.around(place))
