"""Walking along the edges of a flat grid, clockwise round the cells on the walker's right."""

import functools
from collections.abc import Collection
from typing import NamedTuple

from tilefolio.solver.grids.borders import Side, Vertex, sides
from tilefolio.solver.grids.grid import Cell, Grid, Shape, minus, plus

HalfEdge = tuple[Cell, int]  # a cell, and the index of the corner at which one of its sides starts


class Links(NamedTuple):
    """A half-edge's neighbours and successors. Their cells are offsets from its own cell."""

    step: Vertex  # from its start to its end
    outside: Cell  # the cell on its other side
    turns: tuple[HalfEdge, ...]  # those that go on from its end at a convex corner
    straight: HalfEdge | None


def cross(one: Vertex, other: Vertex) -> int:
    """Positive if `other` points to the right of `one`."""
    return one[1] * other[0] - one[0] * other[1]


def side_of(grid: Grid, edge: HalfEdge) -> Side:
    return list(sides(grid.corners(edge[0])))[edge[1]]


def _step(grid: Grid, edge: HalfEdge) -> Vertex:
    start, end = side_of(grid, edge)
    return end[0] - start[0], end[1] - start[1]


def _twin(grid: Grid, edge: HalfEdge) -> HalfEdge:
    back = side_of(grid, edge)[::-1]
    return next(
        (other, index)
        for other in grid.neighbours(edge[0])
        for index, side in enumerate(sides(grid.corners(other)))
        if side == back
    )


def _links(grid: Grid, edge: HalfEdge) -> Links:
    step, turns, last = _step(grid, edge), list[HalfEdge](), edge
    while True:
        onward = last[0], (last[1] + 1) % len(grid.corners(last[0]))
        relative = minus(onward[0], edge[0]), onward[1]
        if (turn := cross(step, _step(grid, onward))) <= 0:
            outside = minus(_twin(grid, edge)[0], edge[0])
            return Links(step, outside, tuple(turns), None if turn else relative)
        turns.append(relative)
        last = _twin(grid, onward)


@functools.cache
def sample_edges(grid: Grid) -> list[HalfEdge]:
    """One half-edge of each type, where those that differ only by a slide are one type."""
    cells = {grid.kind(cell): cell for cell in grid.sample()}.values()
    return [(cell, index) for cell in cells for index in range(len(grid.corners(cell)))]


@functools.cache
def _all_links(grid: Grid) -> dict[tuple[int, int], Links]:
    return {(grid.kind(edge[0]), edge[1]): _links(grid, edge) for edge in sample_edges(grid)}


def links(grid: Grid, edge: HalfEdge) -> Links:
    return _all_links(grid)[grid.kind(edge[0]), edge[1]]


def followed(edge: HalfEdge, link: HalfEdge) -> HalfEdge:
    return plus(edge[0], link[0]), link[1]


def enclosed(grid: Grid, border: Collection[HalfEdge]) -> Shape:
    """The cells inside a simple closed walk."""
    outside = {plus(edge[0], links(grid, edge).outside) for edge in border}
    found = {cell for cell, _ in border}
    front = found
    while front:
        front = {other for cell in front for other in grid.neighbours(cell)} - found - outside
        found |= front
    return frozenset(found)
