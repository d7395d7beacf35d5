"""A puzzle as it was understood, and what every kind of puzzle can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tilefolio.solver.grids.grid import Shape

if TYPE_CHECKING:
    from tilefolio.catalog.model import Catalog
    from tilefolio.catalog.path import Contour
    from tilefolio.solver.model.family import Family
    from tilefolio.solver.placements.cases import Case, Cases

# Corners in order round the outline, with y up as in the puzzle file.
Polygon = tuple[tuple[Fraction, Fraction], ...]
Measures = Mapping[str, int | Fraction]  # an area, in every unit that the grid counts in

ShapeT = TypeVar("ShapeT", Shape, Polygon)


@dataclass(frozen=True)
class PieceType(Generic[ShapeT]):
    """All the interchangeable copies of one shape. No two types share an orientation."""

    name: str
    letter: str
    shape: ShapeT
    fewest: int
    most: int  # for `copies: any`, as many as the board's area holds
    flip: bool = True
    colour: str | None = None


@dataclass(frozen=True)
class Fixed(Generic[ShapeT]):
    """A copy of a piece that lies on the board."""

    piece: int
    shape: ShapeT  # where it lies, in the board's coordinates


@dataclass(frozen=True)
class SpareCells:
    """The cells that a solution may leave uncovered, and how many of them it does."""

    cells: Shape
    fewest: int
    most: int


@dataclass(frozen=True)
class Puzzle(ABC):
    """A board and the pieces to fill it with. Subclasses say what their shapes are made of."""

    name: str
    title: str
    source: str
    origin: str  # the file or bundled name, for messages
    definition: dict[str, Any]  # the file in its clean form, which reads back as this puzzle
    board: Any
    pieces: tuple[PieceType[Any], ...]  # sorted by name, so a file's order changes no numbering
    fixed: tuple[Fixed[Any], ...]
    spare: SpareCells | None = field(default=None, kw_only=True)
    member: str | None = field(default=None, kw_only=True)  # its name in its family
    # If it stands for a whole family. The other fields then hold what the members are made from.
    family: "Family | None" = field(default=None, kw_only=True, compare=False)
    # How the file was understood, where it is not in the clean form.
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    # The gaps in the board's picture. They are counted only if the areas differ.
    gaps: int = field(default=0, kw_only=True, compare=False)

    caveat: ClassVar[str | None] = None  # what "no solution" leaves open, as a sentence

    @abstractmethod
    def measures(self, shape: Any) -> Measures:
        """The area of the board or of a piece."""

    @abstractmethod
    def obstacles(self) -> Iterator[str]:
        """Proofs that there is no solution, as far as they can be seen without a search."""

    @abstractmethod
    def describe(self) -> "Catalog":
        """The catalog of the board and the pieces alone."""

    @abstractmethod
    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator["Cases"]:
        """All the cases, in order, in one batch or several.

        A search for `limit` solutions takes only the batches that it needs. With `explain`,
        a catalog also says which cases were ruled out without a search.
        """

    @abstractmethod
    def case(self, name: str) -> "Case":
        """The case with this name. Raises KeyError if there is none."""

    @abstractmethod
    def outline(self) -> str:
        """The board's border, as path data."""

    def refit_advice(self, area: int) -> str:
        """A sentence on how to scale or turn the board to that area, if it can be."""
        return ""

    @property
    def has_rulers(self) -> bool:
        """Whether a cell's [row, column] is its place in `board_picture`."""
        return False

    def board_picture(self) -> list[str]:
        """The board as rows of characters, or no rows if its grid has no pictures."""
        return []

    def piece_picture(self, index: int) -> list[str]:
        """A piece as it is typed, or no rows if it is typed as corners."""
        return []

    @abstractmethod
    def piece_outline(self, index: int) -> tuple["Contour", ...]:
        """A piece's outline on the page, or nothing if its picture shows its shape."""
