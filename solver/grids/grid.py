"""The base class of every grid of cells."""

import functools
import math
import operator
import pkgutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tilefolio.catalog.path import Contour, Point, polyline
from tilefolio.common.errors import InputError
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import borders
from tilefolio.solver.grids.borders import Vertex

Cell = tuple[int, ...]  # as many whole numbers as the grid needs; sorted cells are in reading order
Shape = frozenset[Cell]
Labels = Mapping[Cell, str]  # the cells that have one; several may have the same
CellMap = Callable[[Cell], Cell]


class Motion(NamedTuple):
    """A turn or reflection that maps the grid onto itself."""

    move: CellMap
    mirrored: bool


@dataclass(frozen=True)
class PieceSet:
    """All the pieces made of `size` units that `rule` allows. Without a size, the named ones."""

    size: int | None
    names: Mapping[str, Any] = field(default_factory=dict)  # each with its shape, as it is typed
    rule: Callable[[Shape], bool] | None = None
    twice: Collection[str] = ()  # the names of which the set has two copies
    grid: "Grid | None" = None  # the flat grid on which a solid grid's set is grown


def plus(cell: Cell, offset: Cell) -> Cell:
    return tuple(map(operator.add, cell, offset))


def minus(cell: Cell, other: Cell) -> Cell:
    return tuple(map(operator.sub, cell, other))


def from_zero(cells: Iterable[Cell]) -> dict[Cell, Cell]:
    """The cells in reading order, keyed by their coordinates counted from the least of each."""
    ordered = sorted(cells)
    least = tuple(map(min, zip(*ordered, strict=True)))
    return {minus(cell, least): cell for cell in ordered}


# A file may list hundreds of cells of one board, each by its address.
_addresses = functools.lru_cache(8)(from_zero)


class Grid(ABC):
    """The geometry of a grid's cells, and the way that a puzzle file types them.

    Adding the difference of two cells of one `kind` to every cell slides the grid onto itself.
    """

    name: str
    origin: Cell = (0, 0)  # any one cell
    turns: Sequence[CellMap]  # enough to generate every turn; they and `mirror` fix one point
    mirror: CellMap | None = None  # any one reflection, as a staticmethod
    solid = False  # True in space. Drawing methods then take one layer, and show it from above.
    straight = True  # False if the cells' edges are curved
    loose = False  # True if real pieces can leave the grid, so that a search of it can miss ways
    sets: Mapping[str, PieceSet] = {}
    plain_cell: Shape | None = None  # a shape that the glyph chart shows besides the pieces
    piece_key = "shape"  # the key that gives a piece's cells in a puzzle file
    typed_in_place = False  # True if a typed shape says where it lies, as corners do
    oblique = False  # True if typed corners are on axes that are not at right angles
    starter: str  # the board and pieces of a new puzzle file, with comments

    # For making new shapes.
    layer_grid: "Grid | None" = None  # the flat grid whose outlines stack into shapes of this one
    has_plain_cells = False  # True if all cells are alike, and any joined ones can be a piece
    most_hung = 4  # cells of a sturdy piece that a single joint may carry
    most_glued = 7  # pieces in a new silhouette, unless more are asked for
    small_set = 7  # of up to so many pieces, a new silhouette usually has all

    def __reduce__(self) -> tuple[Any, ...]:
        """A grid is pickled as its module's GRID, so that every copy shares one set of caches."""
        return pkgutil.resolve_name, (f"{type(self).__module__}:GRID",)

    @property
    def flips(self) -> bool:
        """Whether a piece can be turned into its mirror image, which in space it can't."""
        return not self.solid

    @property
    def motions(self) -> tuple[Motion, ...]:
        """The identity, then the other turns, then the reflections."""
        return _motions(self)

    def sample(self) -> list[Cell]:
        """The cells round the origin. There are enough of them to tell any two motions apart."""
        cells = {self.origin}
        for _ in range(3):
            cells = cells.union(*map(self.neighbours, cells))
        return sorted(cells)

    def units(self, cell: Cell) -> Iterable[Shape]:
        """The units that contain the cell. Sets are grown from units, by default single cells."""
        return [frozenset({cell})]

    def kind(self, cell: Cell) -> int:
        """Cells of one kind differ by a slide; an upward and a downward triangle do not."""
        return 0

    def layer(self, cell: Cell) -> int:
        """The height of a cell in space, counted upwards."""
        return cell[0] if self.solid else 0

    @abstractmethod
    def neighbours(self, cell: Cell) -> Iterable[Cell]:
        """The cells that share an edge with this one, or in space a face."""

    @abstractmethod
    def corners(self, cell: Cell) -> Sequence[Vertex]:
        """The cell's corners, clockwise, in whole numbers that `point` understands."""

    @abstractmethod
    def point(self, vertex: Vertex) -> Point:
        """Where a corner lies, in the catalog's unit. It must keep straight lines straight."""

    def centre(self, cell: Cell) -> Point:
        return _mean([self.point(vertex) for vertex in self.corners(cell)])

    def position(self, cell: Cell) -> tuple[float, ...]:
        """Where the cell's centre lies. A solid grid returns three coordinates."""
        return self.centre(cell)

    def outline(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        """The border of the cells as simple closed contours, holes included."""
        loops = borders.loops(map(self.corners, cells))
        return tuple(polyline(map(self.point, borders.true_corners(loop))) for loop in loops)

    def footprint(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        """The border of a board made of these cells."""
        return self.outline(cells)

    def inner_lines(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        """The edges between the cells, each once."""
        lines = borders.joined(borders.shared_sides(map(self.corners, cells)))
        return tuple(polyline(map(self.point, line), closed=False) for line in lines)

    def label_spot(self, cells: Collection[Cell]) -> Point:
        """A point well inside the cells, near their middle."""
        spots = [self.centre(cell) for cell in sorted(cells)]
        middle = _mean(spots)
        for side in borders.shared_sides(map(self.corners, cells)):
            ends = [self.point(vertex) for vertex in side]
            spots += [_mean(ends), *ends]
        edges = [edge for contour in self.outline(cells) for edge in contour.edges]
        near = sorted(dict.fromkeys(spots), key=lambda spot: round(math.dist(spot, middle), 6))
        return max(
            near[:24],
            key=lambda spot: round(min(_distance(spot, e.start, e.end) for e in edges), 6),
        )

    def parts(self, cells: Shape) -> list[Shape]:
        """The cells in connected groups, in reading order."""
        left, found = set(cells), []
        for first in sorted(cells):
            if first in left:
                left.remove(first)
                part = [first]
                for cell in part:
                    joined = left.intersection(self.neighbours(cell))
                    left -= joined
                    part += joined
                found.append(frozenset(part))
        return found

    def has_one_outline(self, cells: Collection[Cell]) -> bool:
        """Whether the border is a single contour. A solid's holes and hollows don't count."""
        return len(self.outline(cells)) == 1

    def has_hole_or_pinch(self, cells: Shape) -> bool:
        """A plain outline has as many corners as sides, and by Euler's formula encloses no hole."""
        loops = [list(self.corners(cell)) for cell in cells]
        sides = Counter(frozenset((own[n - 1], own[n])) for own in loops for n in range(len(own)))
        outer = [side for side, shared in sides.items() if shared == 1]
        corners = {corner for own in loops for corner in own}
        pinched = len(outer) != len(frozenset().union(*outer))
        return pinched or len(corners) + len(cells) != len(sides) + 1

    def rectangle(self, rows: int, columns: int) -> Shape:
        """So many rows and columns of cells, or no cells if this grid has no true rectangles."""
        return frozenset()

    def stacked(self, layers: int) -> str | None:
        """The name of the grid on which these pieces can fill an outline so many layers high."""
        return self.name if layers == 1 else None

    def measures(self, cells: Collection[Cell]) -> dict[str, int]:
        """The area, as a count for each sort of cell that motions keep apart."""
        return {"cell": len(cells)}

    def text_position(self, cell: Cell) -> tuple[int, int] | None:
        """The cell's row and column, if a solution can be written as a letter for each cell."""
        return None

    def addresses(self, board: Shape) -> dict[Cell, Cell]:
        """The cells by the numbers that `at` and messages give them, but counted from 0."""
        return _addresses(frozenset(board))

    def spots(self, board: Shape) -> dict[Cell, Cell]:
        """The cells that a picture of the board shows, by row and column from 0."""
        return {}

    def read_cell(self, node: Node, board: Shape) -> Cell:
        """The cell of the board that an address names."""
        addresses = self.addresses(board)
        axes = ("layer", "row", "column")[-len(next(iter(addresses))) :]
        if len(node.items()) != len(axes):
            raise node.expected(f"[{', '.join(axes)}], each counted from 1")
        numbers = [number.integer(1) for number in node.items()]
        cell = addresses.get(tuple(number - 1 for number in numbers))
        if cell is None:
            raise node.error(f"the board has no cell at {numbers}.")
        return cell

    def write_cell(self, cell: Cell, board: Shape) -> list[Any]:
        """The address of a cell that has one."""
        address = next(key for key, other in self.addresses(board).items() if other == cell)
        return [number + 1 for number in address]

    def near_origin(self, cells: Shape) -> Shape:
        """The cells slid to where a file would give them."""
        return self.read_board(node_of(self.write_board(cells), self.name))

    def convex_boards(self, cells: int) -> list[Shape] | None:
        """The convex boards of so many cells, or None to leave the search to `convex.py`."""
        if not self.straight:
            raise InputError(f"the {self.name} grid has no straight edges, so no board is convex.")
        return None

    def refit_advice(self, board: Shape, cells: int) -> str:
        """A sentence on how to scale the board so that it has so many cells, if it can be."""
        return ""

    def picture(self, cells: Shape) -> list[str]:
        """The cells as rows of characters, or no rows if this grid has no pictures."""
        return []

    @abstractmethod
    def read_board(self, node: Node) -> Shape: ...

    @abstractmethod
    def write_board(self, cells: Shape) -> Any:
        """Plain data that `read_board` reads back."""

    def read_labelled(self, node: Node) -> tuple[Shape, Labels]:
        """A board, and the labels that are typed in it."""
        return self.read_board(node), {}

    def write_labelled(self, cells: Shape, named: Labels) -> Any:
        """A board with its labels typed in it, as far as the grid can."""
        return self.write_board(cells)

    def read_piece(self, node: Node) -> Shape:
        return self.read_board(node)

    def write_piece(self, cells: Shape) -> Any:
        return self.write_board(cells)


def _then(first: CellMap, second: CellMap) -> CellMap:
    # The cache makes a long chain of turns as quick as a single one.
    return functools.lru_cache(4096)(lambda cell: second(first(cell)))


@functools.cache
def _motions(grid: Grid) -> tuple[Motion, ...]:
    """The order is part of the catalog format, which numbers the symmetries by it."""
    sample = tuple(grid.sample())
    moves: list[CellMap] = [tuple]
    seen = {sample}
    for move in moves:
        for turned in (_then(move, turn) for turn in grid.turns):
            if (image := tuple(map(turned, sample))) not in seen:
                seen.add(image)
                moves.append(turned)
    mirrored = [Motion(_then(grid.mirror, move), True) for move in moves if grid.mirror]
    return (*(Motion(move, False) for move in moves), *mirrored)


def _mean(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def _distance(spot: Point, start: Point, end: Point) -> float:
    """From a point to a line segment."""
    offset, side = complex(*spot) - complex(*start), complex(*end) - complex(*start)
    return abs(offset - side * min(1.0, max(0.0, (offset / side).real)))
