"""The paper to draw on: enough of a grid to hold a shape, with room to grow."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from tilefolio.catalog.path import Point, format_path, polyline, rounded
from tilefolio.common.errors import InputError
from tilefolio.products.screen.figures import Box, box_of, polygon_contours, unit_of
from tilefolio.products.screen.sites import NEXT_OUTLINE, is_drawn, key_of, loops_of, with_attached
from tilefolio.solver.grids.grid import Cell, Grid, Shape

_MOST_SITES = 40_000
_LEAST_LAYERS = 3
_TOO_LARGE = "this shape is too large to draw. Edit it in the file."


class Site(Struct):
    key: str
    at: Point
    path: str = ""  # empty for a corner
    whole: str = ""  # with the cells that come with it, such as the gaps round a disc
    layer: int = 0
    rim: bool = False  # drawing here calls for larger paper


class GridPaper(Struct):
    box: Box
    unit: float
    sites: Sequence[Site]
    corners: Sequence[Point]  # where an outline may turn
    layers: Sequence[int] = (0,)
    polygons: bool = False  # its sites are corners, and a shape is a polygon
    lines: str = ""


class PaperView(NamedTuple):
    piece: bool  # pieces start on smaller paper than boards
    aspect: float
    margin: float  # empty cells on each side of the shape; below 1, the paper has no least size
    box: Box | None  # the part of the grid to show, if that is settled


def _window(drawn: Box | None, unit: float, view: PaperView) -> Box:
    if view.box:
        return view.box
    aspect, room = view.aspect, 2 * view.margin * unit
    least = (1 if view.margin < 1 else 2 if view.piece else 5) * unit + room
    left, top, width, height = drawn or (0, 0, least - room, least - room)
    tall = max(least, height + room, max(least, width + room) / aspect)
    wide = tall * aspect
    return left + (width - wide) / 2, top + (height - tall) / 2, wide, tall


def _depth(box: Box, point: Point) -> float:
    """How far inside the box the point is."""
    (left, top, width, height), (x, y) = box, point
    return min(x - left, y - top, left + width - x, top + height - y)


def _cells_in(grid: Grid, box: Box, layers: range, start: Cell, unit: float) -> Iterator[Cell]:
    reached, seen = [start], {start}
    for cell in reached:
        yield cell
        if len(reached) > _MOST_SITES:
            raise InputError(_TOO_LARGE)
        for other in grid.neighbours(cell):
            if other not in seen:
                seen.add(other)
                if grid.layer(other) in layers and _depth(box, grid.centre(other)) > -unit:
                    reached.append(other)


def _site(grid: Grid, cell: Cell, whole: Shape, rim: bool) -> Site:
    x, y = grid.centre(cell)
    path = format_path(grid.outline([cell]))
    attached = format_path(grid.outline(whole)) if len(whole) > 1 else ""
    return Site(key_of(cell), (rounded(x), rounded(y)), path, attached, grid.layer(cell), rim)


def _plain_cell_paper(grid: Grid, plain: Shape, aspect: float) -> GridPaper:
    """A piece is the plain cell and some of the cells round it."""
    cells = with_attached(grid, plain)
    left, top, width, height = box_of(grid.outline(cells))
    side = 1.6 * max(width, height) / min(aspect, 1)
    box = (left + (width - side * aspect) / 2, top + (height - side) / 2, side * aspect, side)
    sites = [_site(grid, cell, frozenset(), False) for cell in sorted(cells)]
    return GridPaper(box, unit_of(grid), sites, ())


def cell_paper(grid: Grid, shape: Shape, view: PaperView) -> GridPaper:
    if view.piece and grid.plain_cell:
        return _plain_cell_paper(grid, grid.plain_cell, view.aspect)
    unit = max(unit_of(grid), *box_of(grid.outline([grid.origin]))[2:])
    spots = [grid.point(corner) for cell in shape for corner in grid.corners(cell)]
    box = _window(box_of([polyline(spots)]) if spots else None, unit, view)
    heights = sorted(map(grid.layer, shape or [grid.origin]))
    layers = range(1)
    if grid.solid:
        layers = range(heights[0], max(heights[-1] + 2, heights[0] + _LEAST_LAYERS))
    cells = sorted(_cells_in(grid, box, layers, min(shape, default=grid.origin), unit))
    sites = [
        _site(
            grid,
            cell,
            with_attached(grid, frozenset({cell})),
            _depth(box, grid.centre(cell)) < unit,
        )
        for cell in cells
        if is_drawn(grid, cell)
    ]
    corners = sorted({grid.point(corner) for cell in cells for corner in grid.corners(cell)})
    return GridPaper(box, unit, sites, corners, list(layers))


def polygon_paper(shape: Any, view: PaperView) -> GridPaper:
    """The whole-numbered points, and any others that the shape has."""
    own = [corner for loop in loops_of(shape) for corner in loop]
    drawn = box_of(polygon_contours(shape)) if len(own) > 2 else None
    box = left, top, width, height = _window(drawn, 1, view)
    if width * height > _MOST_SITES:
        raise InputError(_TOO_LARGE)
    xs = range(math.floor(left), math.ceil(left + width) + 1)
    ys = range(math.floor(top), math.ceil(top + height) + 1)
    corners = sorted([*((x, -y) for x in xs for y in ys), *own])
    points = {key_of(corner): (float(corner[0]), -float(corner[1])) for corner in corners}
    sites = [Site(each, at, rim=_depth(box, at) < 1) for each, at in points.items()]
    if len(loops_of(shape)) > 1:
        sites.append(Site(NEXT_OUTLINE, sites[0].at))
    lines = [polyline([(x, ys[0]), (x, ys[-1])], closed=False) for x in xs]
    lines += [polyline([(xs[0], y), (xs[-1], y)], closed=False) for y in ys]
    return GridPaper(box, 1, sites, list(points.values()), polygons=True, lines=format_path(lines))
