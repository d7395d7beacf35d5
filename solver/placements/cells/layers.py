"""How cells lie on the page. A solid is shown as its layers side by side, the lowest first."""

import functools
from collections.abc import Callable, Collection, Iterator
from itertools import groupby

from tilefolio.catalog.path import Contour, Point, bounds, transformed
from tilefolio.solver.grids.grid import Cell, Grid, Shape

_GAP = 0.5  # between layers, in the grid's unit


class Layers:
    """Draws cells on the page, layer by layer. A flat grid has one layer.

    The layers are evenly spaced, so that a piece looks the same wherever it lies.
    """

    def __init__(self, grid: Grid, board: Shape) -> None:
        self.grid, self.pitch = grid, 0.0
        self._lowest = min(map(grid.layer, board))
        self._texts: dict[Cell, tuple[int, int]] = {}
        if grid.solid:
            boxes = [bounds(grid.footprint(own)) for _, own in self._layers(board)]
            self.pitch = max(box[2] for box in boxes) - min(box[0] for box in boxes) + _GAP
            addresses = grid.addresses(board)
            step = max(column for *_, column in addresses) + 2
            self._texts = {cell: (y, z * step + x) for (z, y, x), cell in addresses.items()}

    def _layers(self, cells: Collection[Cell]) -> Iterator[tuple[int, list[Cell]]]:
        layers = groupby(sorted(cells), self.grid.layer)
        return ((layer - self._lowest, list(own)) for layer, own in layers)

    def drawn(
        self, draw: Callable[[Collection[Cell]], tuple[Contour, ...]], cells: Collection[Cell]
    ) -> tuple[Contour, ...]:
        """What one of the grid's methods draws of each layer."""
        return tuple(
            contour
            for layer, own in self._layers(cells)
            for contour in _drawn(draw, tuple(own), layer * self.pitch)
        )

    def outline(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        return self.drawn(self.grid.outline, cells)

    def centre(self, cell: Cell) -> Point:
        x, y = self.grid.centre(cell)
        return x + (self.grid.layer(cell) - self._lowest) * self.pitch, y

    def label_spot(self, cells: Collection[Cell]) -> Point:
        layer, own = max(self._layers(cells), key=lambda each: len(each[1]))
        x, y = _label_spot(self.grid, tuple(own))
        return x + layer * self.pitch, y

    def text_position(self, cell: Cell) -> tuple[int, int] | None:
        return self._texts.get(cell) or self.grid.text_position(cell)


# The members of a family, and a deck's challenges, draw the same cells and pieces many times.


@functools.lru_cache(4096)
def _drawn(
    draw: Callable[[Collection[Cell]], tuple[Contour, ...]], cells: tuple[Cell, ...], shift: float
) -> tuple[Contour, ...]:
    return transformed(draw(cells), (1, 0, 0, 1, shift, 0))


@functools.lru_cache(4096)
def _label_spot(grid: Grid, cells: tuple[Cell, ...]) -> Point:
    return grid.label_spot(cells)
