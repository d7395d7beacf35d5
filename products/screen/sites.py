"""Shapes as the page holds them: lists of keys, which name cells, or corners in their order."""

import functools
import itertools
import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tilefolio.common.errors import InputError, suggestion
from tilefolio.common.limits import CELLS, CORNERS
from tilefolio.common.yamlfile import node_of
from tilefolio.solver.grids.free.expressions import parse_number
from tilefolio.solver.grids.free.regions import Region
from tilefolio.solver.grids.grid import Grid, Shape
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.freegeometry import FreeGeometry
from tilefolio.solver.puzzlefile.geometry import Geometry

Sites = list[str]
NEXT_OUTLINE = ""  # the key between two outlines of a shape on no grid
_WHOLE = re.compile(r"-?\d{1,6}")
_FRACTION = re.compile(r"-?\d{1,25}(/[1-9]\d{0,18})?")


def geometry_called(name: str) -> Geometry[Any]:
    if name not in geometries():
        raise InputError(f"there is no such grid. {suggestion(name, geometries())}")
    return geometries()[name]


def grid_of(geometry: Geometry[Any]) -> Grid | None:
    """None if its shapes are polygons."""
    return geometry.grid if isinstance(geometry, CellGeometry) else None


def key_of(site: tuple[Any, ...]) -> str:
    return ",".join(map(str, site))


# Not for corners, since equal numbers may be written in different ways.
_cell_key = functools.lru_cache(1 << 14)(key_of)


def loops_of(polygon: Any) -> Any:
    """The outlines of a shape without cells. One on a grid has just one, and is given as that."""
    return polygon if polygon and isinstance(polygon[0][0], tuple) else (polygon,)


def sites_of(shape: Any) -> Sites:
    if isinstance(shape, frozenset):
        return list(map(_cell_key, sorted(shape)))
    return [key for loop in loops_of(shape) for key in (NEXT_OUTLINE, *map(key_of, loop))][1:]


def _free_shape(sites: Sites) -> Region:
    loops = [list(keys) for drawn, keys in itertools.groupby(sites, bool) if drawn]
    if odd := [key for key in sites if key and key.count(",") != 1]:
        raise InputError(f"'{odd[0][:40]}' is not a corner.")
    pairs = [[key.split(",") for key in loop] for loop in loops]
    return tuple(tuple((parse_number(x), parse_number(y)) for x, y in loop) for loop in pairs)


def site_of(geometry: Geometry[Any], key: str) -> tuple[Any, ...]:
    grid, words = grid_of(geometry), key.split(",")
    size, form = (len(grid.origin), _WHOLE) if grid else (2, _FRACTION)
    if len(words) == size and all(map(form.fullmatch, words)):
        site: tuple[Any, ...] = tuple(map(int if grid else Fraction, words))
        try:
            if grid:
                grid.kind(site)
            return site
        except KeyError:
            pass
    raise InputError(f"'{key[:40]}' is not on the {geometry.name} grid.")


def shape_of(geometry: Geometry[Any], sites: Sites) -> Any:
    (CELLS if grid_of(geometry) else CORNERS).check(len(sites))
    if isinstance(geometry, FreeGeometry):
        return _free_shape(sites)
    found = tuple(site_of(geometry, key) for key in sites)
    # A picture of cells that lie far apart would be mostly gaps, and could fill the memory.
    if any(max(axis) - min(axis) > 2 * CELLS.most for axis in zip(*found, strict=True)):
        raise InputError("this drawing is too wide.")
    return frozenset(found) if grid_of(geometry) else found


def with_attached(grid: Grid, cells: Shape) -> Shape:
    """A board's drawn cells and those that come with them, such as the gaps round a disc."""
    return cells.union(*map(grid.neighbours, cells)) if grid.plain_cell else cells


def is_drawn(grid: Grid, cell: tuple[int, ...]) -> bool:
    """Whether a board's cell is one that the user draws."""
    return not grid.plain_cell or grid.kind(cell) in map(grid.kind, grid.plain_cell)


def board_of(geometry: Geometry[Any], sites: Sites) -> Any:
    shape, grid = shape_of(geometry, sites), grid_of(geometry)
    return with_attached(grid, shape) if grid else shape


def board_sites(geometry: Geometry[Any], board: Any) -> Sites:
    grid = grid_of(geometry)
    return sites_of(frozenset(cell for cell in board if is_drawn(grid, cell)) if grid else board)


def example_size(geometry: Geometry[Any]) -> str:
    for size in ("3x4x5", "pyramid 5") * (not geometry.flips):
        with suppress(InputError):
            geometry.read_board(node_of(size, "Size"))
            return size
    return "6x10"
