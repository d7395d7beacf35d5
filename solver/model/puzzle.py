"""A puzzle as data: a board, pieces and rules. It doesn't search, diagnose or draw."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from tilefolio.solver.grids.free.regions import Region
from tilefolio.solver.grids.free.surds import Real
from tilefolio.solver.grids.grid import Shape
from tilefolio.solver.grids.marks import NO_MARKS, UNMARKED, Marking, Marks

# Corners in order round the outline, with y up as in the puzzle file.
Polygon = tuple[tuple[Fraction, Fraction], ...]
Measures = Mapping[str, Real]  # an area, in every unit that the grid counts in

ShapeT = TypeVar("ShapeT", Shape, Polygon, Region)


@dataclass(frozen=True)
class PieceType(Generic[ShapeT]):
    """All the interchangeable copies of one shape with its marks. No two types share a face."""

    name: str
    letter: str
    shape: ShapeT
    fewest: int
    most: int  # for `copies: any`, as many as the board's area holds
    flip: bool = True
    colour: str | None = None
    groups: tuple[tuple[str, int], ...] = ()  # each group that may stay together, and its copies
    turn: bool = True  # False if it may only slide; it then doesn't flip either
    marking: Marking = UNMARKED
    aliases: tuple[str, ...] = ()  # the names that the file gives its other copies


@dataclass(frozen=True)
class Fixed(Generic[ShapeT]):
    """A copy of a piece as it lies on the board: a placement."""

    piece: int
    shape: ShapeT  # where it lies, in the board's coordinates
    # The marks that it shows there. None leaves open which way it lies on those cells.
    marks: Marks | None = NO_MARKS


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
    # How the file was understood, where it is not in the clean form.
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    # The gaps in the board's picture. They are counted only if the areas differ.
    gaps: int = field(default=0, kw_only=True, compare=False)

    @abstractmethod
    def measures(self, shape: Any) -> Measures:
        """The area of the board or of a piece."""

    @property
    def has_loose_grid(self) -> bool:
        """Whether real pieces can leave the grid, so that "no solution" is said only of it."""
        return False

    # A family has these three too, so that most callers need not ask which they were given.

    @property
    def whole(self) -> Self:
        return self

    @property
    def samples(self) -> Sequence[Self]:
        return [self]

    def single(self) -> Self:
        return self
