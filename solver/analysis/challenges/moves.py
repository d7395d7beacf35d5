"""Pieces as they lie on the board, in a form that typed text, catalogs and searches all share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.path import Point
from tilefolio.common.errors import InputError
from tilefolio.solver.grids import polygons
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.cases import Case
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.geometry import Geometry

# A piece and its cells, or its corners as `standard` orders them. Equal moves look the same.
Move = Fixed[Any]


class Laid(NamedTuple):
    """A move that someone made, with words that point to it."""

    move: Move
    words: str


def geometry_of(puzzle: Puzzle) -> Geometry[Any]:
    return geometries()[puzzle.definition["grid"]]


def standard(corners: Iterable[polygons.Corner]) -> polygons.Polygon:
    """The true corners, anticlockwise from the least."""
    polygon = polygons.true_corners(list(corners))
    if polygons.area(polygon) < 0:
        polygon = polygon[::-1]
    first = polygon.index(min(polygon)) if polygon else 0
    return polygon[first:] + polygon[:first]


def moves_of(puzzle: Puzzle, catalog: Catalog, indices: Iterable[int] | None = None) -> list[Move]:
    """The moves that these placements of the catalog make; by default, all of them."""
    numbers: dict[str | None, int] = {each.name: n for n, each in enumerate(catalog.pieces)}
    cells, moves = sorted(puzzle.board), list[Move]()
    for each in catalog.placements if indices is None else (catalog.placements[n] for n in indices):
        glyph = catalog.glyphs[each.glyph]
        shape: Any = frozenset(cells[cell] for cell in each.cells)
        if not shape:
            across, up = _exact(each.at)
            shape = tuple((x + across, y + up) for x, y in _polygon(glyph.corners))
        moves.append(Fixed(numbers[glyph.piece], shape))
    return moves


def _exact(point: Point) -> polygons.Corner:
    return Fraction(str(point[0])), -Fraction(str(point[1]))


@lru_cache(maxsize=4096)
def _polygon(corners: tuple[Point, ...]) -> polygons.Polygon:
    return standard(map(_exact, corners))


def copies_in(catalog: Catalog, solution: int) -> tuple[tuple[int, int], ...]:
    """The solution's copies of each piece, as both the fewest and the most."""
    used = Counter(piece_of(catalog, placement) for placement in catalog.solutions[solution])
    return tuple((used[piece.name],) * 2 for piece in catalog.pieces)


class Moves:
    """The moves that a person could try on the way to each of a catalog's solutions.

    They are the rows of the solution's case: on the dom grid, those on the rings that it shows.
    """

    def __init__(self, puzzle: Puzzle, catalog: Catalog) -> None:
        self._puzzle, self._catalog = puzzle, catalog
        self._cases: dict[str, tuple[Case, dict[frozenset[Any], list[int]]]] = {}
        self.shape = cache(lambda placement: moves_of(puzzle, catalog, [placement])[0].shape)
        self.rim = cache(geometry_of(puzzle).rim)

    def _indexed(self, solution: int) -> tuple[Case, dict[frozenset[Any], list[int]]]:
        rings = self._catalog.rings
        name = rings.structures[rings.solutions[solution].structure].name if rings else ""
        if name not in self._cases:
            case, rows = self._cases[name] = table_of(self._puzzle).case(name), defaultdict(list)
            for row in range(len(case.cover.pieces)):
                rows[frozenset(case.laid(row).shape)].append(row)
        return self._cases[name]

    def case(self, solution: int) -> Case:
        return self._indexed(solution)[0]

    def holes(self, solution: int) -> list[int]:
        """The rows that leave open the cells that the solution doesn't cover."""
        if not self._puzzle.spare:
            return []
        bare = self._puzzle.spare.cells.difference(
            *map(self.shape, self._catalog.solutions[solution])
        )
        return [self._indexed(solution)[1][frozenset({cell})][-1] for cell in sorted(bare)]

    def copies(self, solution: int) -> tuple[tuple[int, int], ...]:
        """The solution's copies of each of its case's pieces, the last of which may be holes."""
        holes = len(self.holes(solution))
        return copies_in(self._catalog, solution) + ((holes, holes),) * bool(self._puzzle.spare)

    def row(self, solution: int, placement: int) -> int:
        """The row of the solution's case that makes one of its placements."""
        if rings := self._catalog.rings:  # the case shows one view of its rings
            view = self._catalog.symmetries[rings.solutions[solution].view]
            placement = view.placements.index(placement)
        shape = self.shape(placement)
        with suppress(KeyError, StopIteration):
            case, rows = self._indexed(solution)
            alike = rows[frozenset(shape)]  # two polygons may join the same corners differently
            return next(row for row in alike if self.rim(case.laid(row).shape) == self.rim(shape))
        cause = f"solution {solution + 1} doesn't lie on the rings recorded for it"
        raise InputError(f"{cause}. Solve the puzzle again.", self._puzzle.origin)
