"""The base class of the grids whose shapes are typed as the corners of their outlines."""

import cmath
import contextlib
import functools
import itertools
import math
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from tilefolio.catalog.path import Contour
from tilefolio.common.errors import InputError
from tilefolio.common.limits import CELLS, CORNERS
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import borders, polygons
from tilefolio.solver.grids.borders import Vertex
from tilefolio.solver.grids.corners import (
    ANY_OUTLINE,
    corner_text,
    read_corner,
    read_polygon,
    write_polygon,
)
from tilefolio.solver.grids.grid import Cell, Grid, Shape, minus, plus
from tilefolio.solver.grids.halfedges import HalfEdge, cross, enclosed, links, side_of
from tilefolio.solver.grids.picture import size_of
from tilefolio.solver.grids.polygons import Corner, Polygon
from tilefolio.solver.grids.shapes import orientations

_ROUNDING = 0.03  # in the catalog's unit: how far a corner such as 2.83 may be from its true place
_CELLS_HELD = 8192


class OffGrid(InputError):
    """An outline that leaves its grid. `advice(cells)` may say how a board would fit it."""

    advice: Callable[[int | None], str]


class CornerGrid(Grid):
    """A flat grid of congruent cells, given by one of them.

    A cell is the sum of its corners, so motions act on cells as they do on corners. A subclass
    defines the lattice of slides, in which `period` steps down or across is always a slide.
    """

    mirror = staticmethod(lambda cell: (cell[0], -cell[1]))
    piece_key = "corners"
    typed_in_place = True
    cell_name: str
    tile: Sequence[Vertex]  # one cell
    unit: str  # the outline of one unit of the sets, as it is typed
    period: int
    side: int  # of the square or triangle that repeats, as it is typed
    slides: Sequence[Vertex] = ((0, 0),)  # those within one period
    other_angle: int  # in degrees: a turn that takes some of the grid's lines to others
    rule: str  # a sentence on where corners and edges lie

    @abstractmethod
    def vertex(self, corner: Corner) -> Corner:
        """A point as it is typed, in the coordinates of `corners`."""

    @abstractmethod
    def corner(self, vertex: Sequence[int | Fraction]) -> Corner:
        """The reverse of `vertex`."""

    def __init__(self) -> None:
        self.origin = _total(self.tile)
        self._cell_area = abs(polygons.area(tuple(map(self.corner, self.tile))))
        self._modulus = len(self.tile) * self.period
        # A family's boards lie on much the same cells.
        for name in ("corners", "neighbours", "position"):
            setattr(self, name, functools.lru_cache(_CELLS_HELD)(getattr(self, name)))

    @functools.cached_property
    def _cells(self) -> dict[Cell, tuple[int, tuple[Cell, ...]]]:
        """The kind and the corners (scaled offsets) of each cell in one period of the grid."""
        kinds: dict[tuple[Cell, ...], int] = {}
        cells, tiles = {}, list[list[Cell]]([[*self.tile]])
        for tile in tiles:
            if (place := self._place(_total(tile))) not in cells:
                offsets = tuple(minus(self._scaled(at), _total(tile)) for at in _clockwise(tile))
                cells[place] = kinds.setdefault(offsets, len(kinds)), offsets
                tiles += [list(map(move, tile)) for move in (*self.turns, self.mirror)]
                tiles += [[plus(vertex, slide) for vertex in tile] for slide in self.slides]
        return cells

    @functools.cached_property
    def _leaving(self) -> dict[Vertex, list[HalfEdge]]:
        """The half-edges that leave each vertex in one period of the grid. Cells are offsets."""
        leaving: dict[Vertex, list[HalfEdge]] = {}
        for cell in self._cells:
            for index, (y, x) in enumerate(self.corners(cell)):
                edge = minus(cell, self._scaled((y, x))), index
                leaving.setdefault((y % self.period, x % self.period), []).append(edge)
        return leaving

    @functools.cached_property
    def _beside(self) -> dict[Cell, list[Cell]]:
        """The offsets to the neighbours of each cell in one period of the grid."""
        return {
            cell: [
                minus(edge[0], cell)
                for start, end in borders.sides(self.corners(cell))
                for edge in self._edges_from(end)
                if side_of(self, edge)[1] == start
            ]
            for cell in self._cells
        }

    def _scaled(self, vertex: Cell) -> Cell:
        return vertex[0] * len(self.tile), vertex[1] * len(self.tile)

    def _place(self, cell: Cell) -> Cell:
        return cell[0] % self._modulus, cell[1] % self._modulus

    def _edges_from(self, vertex: Vertex) -> list[HalfEdge]:
        edges = self._leaving.get((vertex[0] % self.period, vertex[1] % self.period), [])
        return [(plus(offset, self._scaled(vertex)), index) for offset, index in edges]

    def kind(self, cell: Cell) -> int:
        return self._cells[cell[0] % self._modulus, cell[1] % self._modulus][0]

    def neighbours(self, cell: Cell) -> Iterable[Cell]:
        return tuple((cell[0] + y, cell[1] + x) for y, x in self._beside[self._place(cell)])

    def corners(self, cell: Cell) -> Sequence[Vertex]:
        count, offsets = len(self.tile), self._cells[self._place(cell)][1]
        return tuple(((cell[0] + y) // count, (cell[1] + x) // count) for y, x in offsets)

    def sample(self) -> list[Cell]:
        return sorted(self._cells)

    @functools.cached_property
    def _units(self) -> list[Shape]:
        unit = self.read_piece(node_of(self.unit, self.name))
        return list(orientations(self, unit, True).values())

    def units(self, cell: Cell) -> Iterable[Shape]:
        return [
            frozenset(plus(other, minus(cell, own)) for other in unit)
            for unit in self._units
            for own in unit
            if self.kind(own) == self.kind(cell)
        ]

    def _degrees(self, cells: Shape) -> set[int]:
        """How many cells meet at each corner of the outline, which gives that vertex's type."""
        loops = borders.loops(map(self.corners, cells))
        return {len(self._edges_from(at)) for loop in loops for at in borders.true_corners(loop)}

    def has_unit_corners(self, cells: Shape) -> bool:
        """Whether the outline has corners only at vertices where a unit, such as a tan, has one."""
        return self._degrees(cells) <= self._degrees(self._units[0])

    def aligned(self, cells: Shape) -> Shape | None:
        """The outline slid until `has_unit_corners` holds. None if it does already, or can't."""
        if self.has_unit_corners(cells):
            return None
        for slide in sorted(self._leaving):
            x, y = self.corner(slide)
            outlines = [
                write_polygon(tuple((u + x, v + y) for u, v in polygon))
                for polygon in self._polygons(cells)
            ]
            with contextlib.suppress(InputError):
                if self.has_unit_corners(shape := self.read_board(node_of(outlines, self.name))):
                    return self.near_origin(shape)
        return None

    def inner_lines(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        """None are drawn: the cells are a means of the search, which players never see."""
        return ()

    def measures(self, cells: Collection[Cell]) -> dict[str, int]:
        return {self.cell_name: len(cells)}

    def near_origin(self, cells: Shape) -> Shape:
        # The least coordinates are those of a vertex at an end of its row.
        rows = itertools.groupby(sorted(set().union(*map(self.corners, cells))), lambda at: at[0])
        ends = ((own[0], own[-1]) for _, row in rows for own in [list(row)])
        corners = [self.corner(vertex) for pair in ends for vertex in pair]
        x, y = (Fraction(min(axis) // self.side * self.side) for axis in zip(*corners, strict=True))
        slide = self._scaled(tuple(map(int, self.vertex((x, y)))))
        return frozenset(minus(cell, slide) for cell in cells)

    def _walk(self, polygon: Polygon) -> Iterator[HalfEdge]:
        """The half-edges round an anticlockwise polygon. Raises OffGrid where there is none."""
        vertices = []
        for corner in polygon:
            y, x = self.vertex(corner)
            if y % 1 or x % 1 or not self._edges_from((int(y), int(x))):
                raise OffGrid(f"the corner {corner_text(corner)} is not on the {self.name} grid.")
            vertices.append((int(y), int(x)))
        for start, end in borders.sides(vertices[::-1]):
            at, heading = start, (end[0] - start[0], end[1] - start[1])
            while at != end:
                for edge in self._edges_from(at):
                    down, across = step = links(self, edge).step
                    if not cross(step, heading) and down * heading[0] + across * heading[1] > 0:
                        break
                else:
                    one, other = (corner_text(self.corner(vertex)) for vertex in (end, start))
                    raise OffGrid(f"the edge from {one} to {other} leaves the {self.name} grid.")
                yield edge
                at = at[0] + down, at[1] + across

    def _outlines(self, node: Node) -> list[Polygon]:
        if size := size_of(node):
            zero, (height, width) = Fraction(0), (Fraction(count * self.side) for count in size)
            return [((zero, zero), (width, zero), (width, height), (zero, height))]
        items = node.items() if node.is_list else []
        several = items and all(
            item.is_list and item.items() and not item.items()[0].is_text for item in items
        )
        area = self._cell_area
        outlines = [read_polygon(item, area) for item in (items if several else [node])]
        CORNERS.check(sum(map(len, outlines)), node.file, node.line)
        # Holes may take away as much as half of this.
        CELLS.check(int(sum(map(polygons.area, outlines)) / area / 2), node.file, node.line)
        return outlines

    def read_board(self, node: Node) -> Shape:
        """The cells inside the outlines. An outline within another is a hole."""
        outlines = self._outlines(node)
        try:
            areas = [enclosed(self, list(self._walk(polygon))) for polygon in outlines]
        except OffGrid as fault:
            error = OffGrid(f"{fault.cause} {self.rule} {ANY_OUTLINE}", node.file, node.line)
            error.advice = functools.partial(self._refit, outlines)
            raise error from None
        for (first, one), (second, other) in itertools.combinations(enumerate(areas, 1), 2):
            if one & other and not (one < other or other < one):
                raise node.error(
                    f"outlines {first} and {second} overlap. They must lie apart or, for a hole, "
                    "one within the other."
                )
        return functools.reduce(frozenset.symmetric_difference, areas)

    def _polygons(self, cells: Shape) -> list[Polygon]:
        """The outlines, anticlockwise from their least corners, and those of holes clockwise."""
        found = []
        for loop in borders.loops(map(self.corners, cells)):
            corners = [self.corner(vertex) for vertex in reversed(borders.true_corners(loop))]
            first = corners.index(min(corners))
            found.append((*corners[first:], *corners[:first]))
        return found

    def write_board(self, cells: Shape) -> Any:
        outlines = list(map(write_polygon, self._polygons(cells)))
        return outlines if outlines[1:] else outlines[0]

    def read_cell(self, node: Node, board: Shape) -> Cell:
        """A cell is named by any point inside it."""
        point = read_corner(node)
        y, x = self.vertex(point)
        for cell in board:
            sides = borders.sides(self.corners(cell))
            if all((d - b) * (y - a) > (c - a) * (x - b) for (a, b), (c, d) in sides):
                return cell
        raise node.error(
            f"{corner_text(point)} is inside no cell: it is off the board or on an edge."
        )

    def write_cell(self, cell: Cell, board: Shape) -> list[Any]:
        x, y = self.corner([Fraction(number, len(self.tile)) for number in cell])
        return write_polygon(((round(x, 2), round(y, 2)),))[0]

    def refit_advice(self, board: Shape, cells: int) -> str:
        return self._refit(self._polygons(board), cells)

    def _refit(self, outlines: Sequence[Polygon], cells: int | None) -> str:
        """Advice with the outline's corners after scaling, turning or moving it onto the grid."""
        if outlines[1:]:
            return ""
        down, across = (complex(*self.point(axis)) for axis in ((1, 0), (0, 1)))
        typed = [float(y) * down + float(x) * across for y, x in map(self.vertex, outlines[0])]
        now = polygons.area(outlines[0]) / self._cell_area
        scale = math.sqrt(cells / now) if cells else 1
        for angle, start in itertools.product((0, self.other_angle), sorted(self._leaving)):
            factor = cmath.rect(scale, math.radians(angle))
            moved = [(point - typed[0]) * factor + complex(*self.point(start)) for point in typed]
            near = [(round(at.imag / down.imag), round(at.real / across.real)) for at in moved]
            if any(
                abs(complex(*self.point(v)) - at) > _ROUNDING
                for v, at in zip(near, moved, strict=True)
            ):
                continue
            try:
                shape = self.read_board(
                    node_of(write_polygon(tuple(map(self.corner, near))), self.name)
                )
            except InputError:
                continue
            shape = self.aligned(shape) or shape
            if len(shape) == (cells or len(shape)):
                changes = [f"scaled by {scale:.3g}"] * (abs(scale - 1) > 0.01) + [
                    f"turned by {angle}°"
                ] * bool(angle)
                corners = self.write_board(self.near_origin(shape))
                return (
                    f"{(' and '.join(changes) or 'moved').capitalize()}, it would fit: {corners}."
                )
        return ""


def _total(corners: Sequence[Cell]) -> Cell:
    return tuple(map(sum, zip(*corners, strict=True)))


def _clockwise(corners: list[Any]) -> list[Any]:
    """The same corners, clockwise from the first in reading order."""
    ordered = corners if sum(cross(*side) for side in borders.sides(corners)) > 0 else corners[::-1]
    first = ordered.index(min(ordered))
    return ordered[first:] + ordered[:first]
