"""Choosing the rows, columns and turn that make a page's figures largest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from tilefolio.common.errors import InputError
from tilefolio.common.lengths import mm
from tilefolio.generator.drawing.geometry import Rect, turn

# A turned figure or an unfinished last row has to earn its place by this much in size.
_TURNED, _RAGGED = 0.95, 0.94
_SMALLEST = 5  # mm, along a figure's longer side
_AIR = 0.17  # between columns, in figure widths, to match the gap that numbers make between rows
_LEAST_AIR = 0.1  # once the rows and columns are chosen


@dataclass(frozen=True)
class FigureGrid:
    """Equal figures in an area, each over a caption. `holding` and `at` arrange them."""

    box: Rect  # the figure as it lies, in its own coordinates
    area: Rect
    gap: float
    caption: float  # its height
    least_width: float = 0  # of a caption
    rotate: bool = True
    rows: int = 0
    columns: int = 0
    count: int = 0  # the last row may be short
    scale: float = 0
    turned: bool = False

    def _ways(self) -> Iterator[Self]:
        yield self
        if self.rotate:
            yield replace(self, box=self.box.moved(turn(90)), turned=True)

    def holding(self, count: int) -> Self:
        """Of the grids that hold `count` figures, the one in which they are largest."""
        best, best_worth, area, gap = None, 0.0, self.area, self.gap
        for way in self._ways():
            width, height = way.box.width, way.box.height
            apart = _AIR * math.sqrt(max(1, height / width))
            for columns in range(1, count + 1):
                rows, across = math.ceil(count / columns), (area.width + gap) / columns - gap
                if across < self.least_width:
                    break
                across = min(across, area.width / (columns + (columns - 1) * apart))
                down = (area.height + gap) / rows - gap - self.caption
                scale = min(across / width, down / height)
                worth = scale * (_TURNED if way.turned else 1) * (_RAGGED if count % columns else 1)
                if worth > best_worth + 1e-9 and scale * max(width, height) >= _SMALLEST:
                    best_worth = worth
                    best = replace(way, rows=rows, columns=columns, count=count, scale=scale)
        if best is None:
            raise InputError(
                f"{count} figure{'s' * (count > 1)} and their captions don't fit the "
                f"{mm(area.width, area.height, decimals=0)} within the margins, even at "
                f"{_SMALLEST} mm each. Put fewer on a page, or choose larger paper, smaller "
                "margins or smaller text."
            )
        return best

    def at(self, scale: float) -> "FigureGrid":
        """The grid that holds the most figures at this scale, which may be none."""

        def fullest(way: "FigureGrid") -> "FigureGrid":
            width = max(way.box.width * scale, self.least_width) + self.gap
            height = way.box.height * scale + self.caption + self.gap
            rows = max(0, int((self.area.height + self.gap + 1e-6) / height))
            columns = max(0, int((self.area.width + self.gap + 1e-6) / width))
            return replace(way, rows=rows, columns=columns, count=rows * columns, scale=scale)

        return max(map(fullest, self._ways()), key=lambda grid: grid.count)

    def enlarged(self, in_layers: bool) -> "FigureGrid":
        """The same rows and columns, with the figures grown into the air between them.

        A caption keeps two rows apart by itself. Figures `in_layers` have gaps of their own, so
        their columns stay further apart.
        """
        area, rows, columns = self.area, self.rows, self.columns
        air = (_AIR if in_layers else _LEAST_AIR) * math.sqrt(
            max(1, self.box.height / self.box.width)
        )
        across = (area.width + self.gap) / columns - self.gap
        across = min(across, area.width / (columns + (columns - 1) * air))
        gap = max(self.gap - self.caption, self.gap / 3)
        down = (area.height + gap) / rows - gap - self.caption
        return replace(self, scale=min(across / self.box.width, down / self.box.height))

    def slots(self, area: Rect) -> list[Rect]:
        """The figures, in reading order. Spare room goes between them, and then round them."""
        width, height = (
            max(self.box.width * self.scale, self.least_width),
            self.box.height * self.scale,
        )
        left, across = self._spread(area.width, self.columns, width)
        top, down = self._spread(area.height, self.rows, height + self.caption)
        left, top = area.left + left, area.top + min(top, self.gap)
        places = (divmod(index, self.columns) for index in range(self.count))
        return [Rect.at(left + x * across, top + y * down, width, height) for y, x in places]

    def _spread(self, room: float, count: int, size: float) -> tuple[float, float]:
        """The offset of the first of `count` things, and the step to the next."""
        spare = room - count * size
        widest = max(4 * self.gap, spare / count)
        gap = min(spare / (count - 1), widest) if count > 1 else 0
        return (spare - gap * (count - 1)) / 2, size + gap
