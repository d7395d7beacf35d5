"""The labels of a board's cells, and the cells that stay open."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tilefolio.catalog.model import Catalog, Cell
from tilefolio.generator.drawing.colours import WHITE
from tilefolio.generator.drawing.geometry import POINT
from tilefolio.generator.drawing.items import Item, Stamp, Style
from tilefolio.generator.drawing.naming import label_texts
from tilefolio.generator.figures.outlines import thickness
from tilefolio.generator.layouts.layout import Layout

_SHORTEST = 3  # letters of a shortened word, as in "Sep"


def has_labels(catalog: Catalog) -> bool:
    return any(cell.label for cell in catalog.board.cells + catalog.board.open)


class CellLabels:
    def __init__(self, catalog: Catalog, layout: Layout) -> None:
        self._layout, self.any = layout, has_labels(catalog)
        self._texts = label_texts(catalog)
        self._label = functools.cache(self._new_label)

    def plain(self, cells: Iterable[Cell], scale: float) -> Iterator[Item]:
        for cell in cells:
            yield from self._label(cell, scale, "regular", self._layout.theme.muted)

    def open(self, cells: Iterable[Cell], scale: float, width: float) -> Iterator[Item]:
        """Draw the cells that stay open: white and outlined, with a bold label."""
        theme = self._layout.theme
        for cell in cells:
            yield Stamp(cell.path, Style(WHITE, theme.outline, width))
            yield from self._label(cell, scale, "bold", theme.ink)

    def all_fit(self, cells: Iterable[Cell], scale: float) -> bool:
        return all(list(self.plain([cell], scale)) for cell in cells if cell.label)

    def _new_label(self, cell: Cell, scale: float, weight: str, colour: str) -> list[Item]:
        """Draw a cell's label. A long word is abbreviated, and left out if it still doesn't fit."""
        if not (text := self._texts[cell.label]):
            return []
        room, layout = 2 * thickness([cell.path]) * scale, self._layout
        share = (0.5 if text.isdecimal() else 0.38) * (1.3 if weight == "bold" else 1)
        size = min(share * room / POINT, 2.4 * layout.text_size)
        style = replace(layout.type(1, weight, colour), size=max(size, layout.min_text))
        style = style.shrunk(text, 0.84 * room)
        while style.width(text) > 0.98 * room and not text.isdecimal():
            if len(text) <= _SHORTEST:
                return self._label(cell, scale, "regular", colour) if weight == "bold" else []
            text = text[:-1]
        return [style.centred(text, cell.centre)] if style.em < 1.1 * room else []
