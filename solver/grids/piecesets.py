"""The piece sets that a puzzle file can name. Those made of cells are grown, not typed in."""

import functools
from typing import Generic, NamedTuple, TypeVar

from tilefolio.common.yamlfile import node_of
from tilefolio.solver.grids.corners import read_polygon
from tilefolio.solver.grids.free.regions import Region
from tilefolio.solver.grids.grid import Grid, PieceSet, Shape
from tilefolio.solver.grids.marks import UNMARKED, Marking
from tilefolio.solver.grids.polygons import Polygon, outlines
from tilefolio.solver.grids.shapes import Pattern, orientations, pattern

ShapeT = TypeVar("ShapeT", Shape, Polygon, Region)

ONE_SIDED = "one-sided-"

# Every way to join two doms, after Livio Zucca's polydoms and www.logelium.de. y is up.
_DIDOMS = {
    "axe": "0,2 1,0 1,1 3,1 1,2",
    "bolt": "0,1 2,0 2,1 3,1 1,2 1,1",
    "dart": "0,0 1,2 2,2 0,3",
    "domino": "0,0 2,0 2,1 0,1",
    "flag": "0,2 1,0 3,0 1,1 1,2",
    "hook": "0,2 1,2 1,0 2,2 0,3",
    "kite": "0,0 2,0 0.8,1.6 0,1",
    "plank": "0,1 2,0 4,0 2,1",
    "roof": "0,0 4,0 2,1",
    "slant": "0,1 2,0 2,1 0,2",
    "spire": "0,0 2,1 0,2",
    "wing": "0,0 2,1 3,1 1,2 1,1 0,1",
    "zigzag": "0,1 1,1 3,0 3,1 2,1 0,2",
}


class NamedShape(NamedTuple, Generic[ShapeT]):
    names: tuple[str, ...]  # its name, then others that it answers to
    shape: ShapeT
    marking: Marking = UNMARKED


@functools.cache
def _grown(grid: Grid, size: int) -> list[Shape]:
    """One of each shape of that many units, regardless of turns and flips, in a fixed order."""
    found: dict[Pattern, Shape] = {}
    seen: set[Pattern] = set()
    for smaller in _grown(grid, size - 1) if size > 1 else [Shape()]:
        beside = {other for cell in smaller for other in grid.neighbours(cell)} - smaller
        for unit in {unit for cell in beside or [grid.origin] for unit in grid.units(cell)}:
            if smaller.isdisjoint(unit) and pattern(grid, smaller | unit) not in seen:
                images = orientations(grid, smaller | unit, True)
                seen.update(images)
                found[min(images)] = images[min(images)]
    return [found[least] for least in sorted(found)]


def _as_typed(grid: Grid, typed: object) -> Shape:
    return grid.read_piece(node_of(typed, grid.name))


def _members(grid: Grid, whole: PieceSet, flip: bool) -> list[NamedShape[Shape]]:
    named = {name: _as_typed(grid, picture) for name, picture in whole.names.items()}
    least = {name: min(orientations(grid, shape, flip)) for name, shape in named.items()}

    def member(shape: Shape, otherwise: str) -> NamedShape[Shape]:
        own = min(orientations(grid, shape, flip)) if named else None
        if names := tuple(name for name in named if least[name] == own):
            return NamedShape(names, named[names[0]])
        return NamedShape((otherwise,), grid.near_origin(shape))

    if flip and whole.size is None:
        return [NamedShape((name,), named[name]) for name in sorted([*named, *whole.twice])]
    if flip and whole.size:
        shapes = list(filter(whole.rule, _grown(grid, whole.size)))
        digits = len(str(len(shapes)))
        return [member(shape, f"{whole.size}-{n:0{digits}}") for n, shape in enumerate(shapes, 1)]
    members = []
    for free in _members(grid, whole, True):
        members.append(member(free.shape, free.names[0]))
        front = orientations(grid, free.shape, False)
        both = orientations(grid, free.shape, True)
        if backs := [shape for key, shape in both.items() if key not in front]:
            members.append(member(backs[0], f"{free.names[0]}'"))
    return members


@functools.cache
def polyforms(grid: Grid, name: str) -> tuple[NamedShape[Shape], ...]:
    """A set's pieces. In its one-sided form, the mirror image of F is a piece named F'."""
    whole = grid.sets[name.removeprefix(ONE_SIDED)]
    if flat := whole.grid:
        return tuple(
            NamedShape(member.names, _as_typed(grid, flat.write_piece(member.shape)))
            for member in polyforms(flat, name)
        )
    return tuple(_members(grid, whole, flip=not name.startswith(ONE_SIDED)))


@functools.cache
def didoms(one_sided: bool = False) -> tuple[NamedShape[Polygon], ...]:
    members = []
    for name, text in _DIDOMS.items():
        polygon = read_polygon(node_of(text, name))
        members.append(NamedShape((name,), polygon))
        if one_sided and len(outlines(polygon, flip=True)) > 1:
            right = max(x for x, _ in polygon)
            members.append(
                NamedShape((f"{name}'",), tuple((right - x, y) for x, y in polygon[::-1]))
            )
    return tuple(members)
