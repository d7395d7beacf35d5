"""Solids in perspective: the printed pages' drawing, as path data."""

import functools
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

import numpy as np
from msgspec import Struct

from tilefolio.catalog.path import format_path
from tilefolio.catalog.space import STEPS
from tilefolio.generator.drawing.items import Shape
from tilefolio.generator.drawing.marks import Badge
from tilefolio.generator.figures.isometric import Lump, isometric
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.products.screen.sites import Sites, key_of
from tilefolio.solver.grids.grid import Cell

_SCALE = 4  # mm to the cell, of the printed figure whose line widths these are
_MOST_CELLS = 1000  # a larger solid would hold up each edit


class PaintedPath(Struct):
    path: str
    fill: str | None
    stroke: str | None
    width: float


class SolidPart(Struct):
    cells: Sites
    fill: str
    marks: dict[str, str]  # the colour of each marked cell
    letter: str = ""


class SolidMove(Struct):
    parts: list[int]  # those that slide
    within: list[int]  # those that are still joined, these included
    direction: str  # one step, written as a cell's key
    steps: int  # 0 if they slide right out


class Solid(Struct):
    box: tuple[float, float, float, float]
    marks: list[PaintedPath]  # far to near
    parts: list[SolidPart]  # for a view that can be turned
    steps: tuple[float, float, float]  # how far one column, one row and one layer go
    balls: bool
    moves: Sequence[SolidMove] = ()  # of an assembly: those that take it apart
    verdict: str = ""  # of an assembly, as a sentence
    apart: bool = False


@functools.cache
def usual_layout() -> Layout:
    return load_layout()


def solid_of(
    grid: str, parts: Sequence[tuple[Collection[Cell], str]], badges: Mapping[Cell, Badge] = {}
) -> Solid | None:
    """`parts` are the cells and the colour of each piece, and `badges` the cells' marks.

    A flat grid has no solid.
    """
    if grid not in STEPS or not 0 < sum(len(cells) for cells, _ in parts) <= _MOST_CELLS:
        return None
    return _drawn(
        grid, tuple((tuple(sorted(cells)), fill) for cells, fill in parts), tuple(badges.items())
    )


@functools.lru_cache(maxsize=256)
def _drawn(
    grid: str,
    parts: tuple[tuple[tuple[Cell, ...], str], ...],
    marked: tuple[tuple[Cell, Badge], ...],
) -> Solid:
    badges = dict(marked)
    steps = np.multiply(STEPS[grid], (1, -1, 1))
    lumps = [
        Lump(np.array(cells)[:, ::-1] * steps, fill, "", [*map(badges.get, cells)])
        for cells, fill in parts
    ]
    figure = isometric(lumps, usual_layout(), grid == "ball")
    items = figure.draw((_SCALE, 0, 0, _SCALE, 0, 0)).items
    marks = []
    for style, shapes in groupby((e for e in items if isinstance(e, Shape)), lambda e: e.style):
        path = format_path(contour for shape in shapes for contour in shape.contours)
        marks.append(PaintedPath(path, style.fill, style.stroke, style.width / _SCALE))
    box = figure.box
    own = [
        SolidPart(
            list(map(key_of, cells)),
            fill,
            {key_of(cell): badges[cell].fill for cell in cells if cell in badges},
        )
        for cells, fill in parts
    ]
    across, down, up = STEPS[grid]
    frame = box.left, box.top, box.width, box.height
    return Solid(frame, marks, own, (across, down, up), grid == "ball")
