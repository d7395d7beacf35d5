"""Marks as a draft holds them: a name for the key of a cell, or for that of one of its sides."""

from typing import Any

from msgspec import Struct

from tilefolio.common.errors import InputError
from tilefolio.common.limits import MARKS
from tilefolio.products.screen.sites import grid_of, key_of, site_of
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.grids.marks import EDGE_GRIDS, NO_MARKS, Mark, Marks
from tilefolio.solver.puzzlefile.geometry import Geometry

NamedSites = dict[str, str]
_BEYOND = "|"  # between a cell's key and that of the neighbour across the side


class DraftLook(Struct):
    """What the legend says of one mark."""

    colour: str | None = None
    picture: str = ""


def mark_key(cell: Cell, beyond: Cell) -> str:
    return _BEYOND.join(map(key_of, dict.fromkeys((cell, beyond))))


def named_sites(marks: Marks) -> NamedSites:
    return {mark_key(cell, beyond): name for cell, beyond, name in sorted(marks)}


def marks_on(geometry: Geometry[Any], shape: Any, named: NamedSites) -> Marks:
    """Those of the marks that lie on the shape's cells, or on its outline."""
    if not (grid := grid_of(geometry)):
        return NO_MARKS
    MARKS.check(len(set(named.values())))
    marks = set()
    for key, name in named.items():
        first, _, second = key.partition(_BEYOND)
        cell, beyond = site_of(geometry, first), site_of(geometry, second or first)
        if second and not (grid.name in EDGE_GRIDS and beyond in grid.neighbours(cell)):
            raise InputError(f"'{key[:40]}' is no edge that can have a mark.")
        if not second and len(name) > 1:
            raise InputError(f"the mark of a cell is one character, unlike '{name[:40]}'.")
        if name and cell in shape and not (second and beyond in shape):
            marks.add(Mark(cell, beyond, name))
    return frozenset(marks)
