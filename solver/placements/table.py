"""The placement table: the one statement of where a puzzle's pieces may lie.

A *placement* is a piece as it lies on the board, given as a `Fixed`. `tables.table_of` gives the
table of any puzzle. Making one costs nothing: each part is worked out when it is asked for.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

from tilefolio.catalog.model import Catalog, Placement
from tilefolio.catalog.path import Contour, Point
from tilefolio.solver.grids.marks import NO_MARKS, Marks
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.cases import Case, Cases


class Orientation(NamedTuple):
    """A piece turned or flipped one way, wherever it lies."""

    piece: int
    shape: Any  # its cells or its corners, at some place
    outline: tuple[Contour, ...]  # of `shape`, on the page
    turn: int  # the orientation that the next turn gives
    flip: int | None  # the one that a flip gives; in space, a turn about another axis
    marks: Marks = NO_MARKS  # on the cells of `shape`


class Row(NamedTuple):
    """One placement, with how it is drawn and what it covers."""

    laid: Fixed[Any]
    orientation: int
    at: Point  # how far the orientation's outline is moved
    covers: Sequence[int]  # items; two placements clash exactly if they share one


@dataclass(frozen=True)
class Listing:
    """The places where pieces may lie on the empty board, whether or not in a solution."""

    orientations: Sequence[Orientation]  # piece by piece, each first as the file gives it
    rows: Sequence[Row]
    fixed: Sequence[int]  # the rows of the puzzle's fixed pieces
    items: int  # on a grid of cells, the first are the board's cells in reading order


class PlacementTable(ABC):
    """A puzzle's rules. There is one subclass for each source of placements."""

    puzzle: Puzzle
    caveat: ClassVar[str | None] = None  # what "no solution" leaves open, as a sentence
    # True if a piece may lie in endlessly many places, so that a search must discover them.
    open_ended: ClassVar[bool] = False
    has_one_case: ClassVar[bool] = True  # False if the solutions are divided among several

    # For judging placements that someone has made.

    @abstractmethod
    def standard(self, shape: Any) -> Any:
        """Cells or corners in the one form that is equal for equal shapes at the same place."""

    @abstractmethod
    def has_shape(self, laid: Fixed[Any]) -> bool:
        """Whether the shape is its piece's, in an orientation that the piece may take."""

    def ways(self, laid: Fixed[Any]) -> list[Fixed[Any]]:
        """The placements that it stands for: several if its marks are open, none if it can't be."""
        return [replace(laid, marks=NO_MARKS)] if self.has_shape(laid) else []

    def breach(self, *laid: Fixed[Any]) -> str | None:
        """If only marks forbid a placement, or two together, the words that say so."""
        return None

    @abstractmethod
    def inside(self, laid: Fixed[Any]) -> bool:
        """Whether the board allows the piece there."""

    @abstractmethod
    def clash(self, one: Fixed[Any], other: Fixed[Any]) -> bool:
        """Whether two placements can't lie together. The answer is exact."""

    @abstractmethod
    def listing(self, known: Iterable[Fixed[Any]] = ()) -> Listing:
        """Every placement. Where there are too many to list, as between grids, the `known` ones
        stand for those: pass the placements of some solutions.
        """

    def sparse_listing(self, known: Iterable[Fixed[Any]]) -> Listing:
        """As `listing`, but an open-ended table adds no wrong placements for a player to try."""
        return self.listing(known)

    @abstractmethod
    def laid_in(self, catalog: Catalog, indices: Iterable[int] | None = None) -> list[Fixed[Any]]:
        """These placements of a catalog of the puzzle, in standard form; by default, all."""

    # For the search.

    def knowing(self, placements: Iterable[Fixed[Any]]) -> Self:
        """An open-ended table has only the placements that it is given here. Others have all."""
        return self

    @abstractmethod
    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator[Cases]:
        """All the exact-cover cases, in order, in one batch or several.

        A search for `limit` solutions takes only the batches that it needs. With `explain`,
        a catalog also says which cases were ruled out without a search.
        """

    @abstractmethod
    def case(self, name: str = "") -> Case:
        """The case with this name. Raises KeyError if there is none."""

    def case_of(self, catalog: Catalog, solution: int) -> tuple[str, int]:
        """The name of a listed solution's case, and the symmetry that carries the case onto it."""
        return "", 0

    @abstractmethod
    def obstacles(self) -> Iterator[str]:
        """Proofs that there is no solution, as far as they can be seen without a search."""

    # For drawing.

    def spot(self, shape: Any) -> Sequence[Any]:
        """Coordinates that say roughly where a shape lies."""
        first: Sequence[Any] = min(shape)
        return first

    @abstractmethod
    def describe(self) -> Catalog:
        """The catalog of the board and the pieces alone."""

    @abstractmethod
    def outline(self) -> str:
        """The board's border, as path data."""


def pieces_placed(
    catalog: Catalog, indices: Iterable[int] | None = None
) -> Iterator[tuple[int, Placement]]:
    """These placements of a catalog, each with the number of its piece; by default, all."""
    numbers: dict[str | None, int] = {each.name: n for n, each in enumerate(catalog.pieces)}
    for index in range(len(catalog.placements)) if indices is None else indices:
        placed = catalog.placements[index]
        yield numbers[catalog.glyphs[placed.glyph].piece], placed
