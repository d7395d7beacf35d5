"""The catalog's types. docs/reference/catalog.md describes the file that they mirror.

Lengths are in the grid's unit, with y down. Every field with a default may be absent from a
file; `migrations.py` fills in those that readers rely on.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.disassembly import Disassembly, Slide
from tilefolio.catalog.marks import DrawnMark, MarkKind
from tilefolio.catalog.path import Point, rounded
from tilefolio.catalog.record import Record
from tilefolio.catalog.rings import Rings

_MIRRORS: dict[float, str] = {0: "mirrored top to bottom", 90: "mirrored left to right"}
_TURNS: dict[float, str] = {0: "as printed", 180: "half turn"}
_TURNS |= {90: "quarter turn right", 270: "quarter turn left"}


class PuzzleInfo(Record, frozen=True):
    name: str
    title: str
    definition: dict[str, Any]  # the puzzle file in its clean form
    source: str = ""  # whom to credit


class Cell(Record, frozen=True):
    path: str
    centre: Point
    text: tuple[int, int] | None = None  # row and column in a letter grid, if the grid has one
    choices: int = 0  # how many ways there are to cover it on the empty board
    tied_to: int | None = None  # a cell that every piece covering this one covers too
    coordinates: tuple[int, ...] = ()  # sliding a piece adds the same numbers to those of each cell
    kind: int = 0  # cells of one kind differ only by a slide
    points: tuple[int, ...] = ()  # for a disc, the six cells around it, clockwise from the top
    label: str = ""  # such as "May"


class Spare(Record, frozen=True):
    """The cells that a solution may leave uncovered, and how many of them it does."""

    cells: tuple[int, ...]
    fewest: int
    most: int


class Board(Record, frozen=True):
    """What the pieces cover. A solid is drawn as its layers side by side, the lowest first."""

    path: str
    lines: str = ""  # the grid's lines inside the outline, for a blank board
    cells: tuple[Cell, ...] = ()  # in reading order; none where pieces lie on several grids
    grid: str = ""  # such as "square"
    open: tuple[Cell, ...] = ()  # further cells of the tray, which stay uncovered
    frame: str = ""  # the outline with those open cells, if there are any
    spare: Spare | None = None
    pitch: float = 0  # of a solid: how far to the right each layer is drawn of the one below
    marks: tuple[DrawnMark, ...] = ()  # of its cells, and what its outer edges must show
    loose: bool = False  # real pieces can leave the grid, and only the grid was searched


class Piece(Record, frozen=True):
    name: str
    copies: int  # the most that a solution may use
    min_copies: int | None = None  # the fewest, if that differs
    letter: str = ""  # a label that no other piece has; one character while they last
    flip: bool = True
    colour: str | None = None  # "#rrggbb"
    groups: dict[str, int] | None = None  # its copies in each group that may stay together
    turn: bool = True  # False if it may only slide
    aliases: tuple[str, ...] = ()  # the names that the puzzle file gives its other copies

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def fewest(self) -> int:
        return self.copies if self.min_copies is None else self.min_copies


class Glyph(Record, frozen=True):
    """One piece in one orientation. A piece's first glyph shows it face up."""

    piece: str | None  # None for a grid's plain cell, such as the bare disc
    path: str
    label: Point | None = None  # a spot well inside, for a letter
    lines: str = ""  # inner lines that show what the piece is made of
    mirrored: bool = False  # only a flip gives this orientation
    tilt: int = 0  # not 0 for an orientation that exists only on a tilted grid
    cells: tuple[tuple[int, ...], ...] = ()  # the coordinates of each, less those of the first
    kind: int = 0  # that of its first cell
    anchor: Point = (0, 0)  # the centre of its first cell
    corners: tuple[Point, ...] = ()  # exact, to 12 decimals, where listings give corners
    # Where the rules let it lie on the empty board: each time, the index of its first cell.
    places: tuple[int, ...] | None = None
    marks: tuple[DrawnMark, ...] = ()  # those of its cells, and then those of its edges, clockwise
    back: int | None = None  # of a marked piece: the glyph that a flip from left to right shows


class Placement(Record, frozen=True):
    glyph: int
    at: Point
    cells: tuple[int, ...] = ()  # indices into Board.cells
    exact: tuple[tuple[str, str], ...] = ()  # on no grid: its corners as a puzzle file gives them


class Symmetry(Record, frozen=True):
    """One view of the board."""

    name: str  # in English, such as "half turn"
    matrix: tuple[float, ...]  # by columns, and then a slide: 6 numbers, or in space 12
    placements: tuple[int, ...]  # the image of each placement
    motion: str = ""  # "identity", "turn" or "mirror"
    angle: float = 0  # degrees: of a turn, clockwise; of a mirror line, anticlockwise from level

    @classmethod
    def of(cls, matrix: Sequence[float], placements: Iterable[int]) -> Self:
        if len(matrix) == 12:
            return cls._in_space(tuple(map(rounded, matrix)), tuple(placements))
        a, b, c, d, e, f = map(rounded, matrix)
        angle = rounded(round(math.degrees(math.atan2(b, a)), 1) % 360)
        if a * d < b * c:
            motion, angle = "mirror", rounded(-angle / 2 % 180)
            name = _MIRRORS.get(angle, f"mirrored in a {angle:g}° line")
        else:
            motion, side = "turn" if angle else "identity", "right" if angle < 180 else "left"
            name = _TURNS.get(angle, f"{min(angle, 360 - angle):g}° turn {side}")
        return cls(name, (a, b, c, d, e, f), tuple(placements), motion, angle)

    @classmethod
    def _in_space(cls, matrix: tuple[float, ...], placements: tuple[int, ...]) -> Self:
        """`angle` is that of the turn, which for a mirror image follows the reflection."""
        linear = np.reshape(matrix[:9], (3, 3))
        sign = round(np.linalg.det(linear))
        angle = round(math.degrees(math.acos(np.clip((linear.trace() - sign) / 2, -1, 1))))
        if sign < 0:
            name = f"mirrored and turned by {angle}°" if angle else "mirrored"
            return cls(name, matrix, placements, "mirror", angle)
        name = f"turned by {angle}°" if angle else _TURNS[0]
        return cls(name, matrix, placements, "turn" if angle else "identity", angle)


class KeyPiece(Record, frozen=True):
    """The piece whose orientation picks the printed view of each solution."""

    piece: str
    rows: tuple[tuple[int, ...], ...]  # an allowed glyph's image in each symmetry, itself first


class Counts(Record, frozen=True):
    distinct: int
    total: int


class Challenge(Record, frozen=True):
    given: tuple[int, ...]
    solution: int
    level: int
    hint: int | None = None  # the placement to lay next
    effort: int = 0  # pieces that the model solver lays, wrong tries included
    guesses: int = 0  # moves on the way to the answer that are not forced
    # The copies of each piece to place. If it names them, other pieces' completions don't count.
    pieces: dict[str, int] | None = None
    moves: tuple[Slide, ...] = ()  # of a solid: those that take all but the given pieces out
    kind: str = "starts"  # one of CHALLENGE_KINDS. Only starts are sure to have one completion.
    name: str = ""  # of a silhouette's figure, or of the blocked cells by their labels
    series: int = 0  # from 1: its ladder, or its outline if that has several sets of pieces
    step: int = 0  # from 1: its place in that series
    layers: int = 0  # not 0 if the board is one flat outline, so many layers high


class Solutions:
    """Solutions as one array, so that a million of them take tens of megabytes.

    Each row lists placements in rising order, and is padded at its end with -1.
    """

    def __init__(self, array: NDArray[np.int32]) -> None:
        self.array = array

    @classmethod
    def of(cls, solutions: Iterable[Sequence[int]]) -> Self:
        rows = list(solutions)
        array = np.full((len(rows), max(map(len, rows), default=0)), -1, np.int32)
        for target, row in zip(array, rows, strict=True):
            target[: len(row)] = row
        return cls(array)

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return tuple(placement for placement in self.array[index].tolist() if placement >= 0)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solutions) and list(self) == list(other)


class Member(Record, frozen=True):
    """One puzzle of a family. `families.member_catalogs` gives its own catalog."""

    name: str
    counts: Counts
    complete: bool = True  # its search came to the end, though fewer may be `listed`
    listed: int = 0  # how many of the family's solutions, after the earlier members', are its
    path: str = ""  # the outline of its board, if that is not the family's
    open: tuple[int, ...] = ()  # the cells of the family's board that it leaves uncovered
    date: tuple[int, int] | None = None  # month and day, from 1
    weekday: int | None = None  # Monday is 0
    pieces: dict[str, int] | None = None  # its choice of the optional pieces
    catalog: "Catalog | None" = None  # if it has a board of its own, and a solution


@dataclass(frozen=True)
class Catalog:
    """A puzzle's shapes and solutions. The printed number of `solutions[i]` is i + 1."""

    puzzle: PuzzleInfo
    board: Board
    pieces: tuple[Piece, ...]
    glyphs: tuple[Glyph, ...]
    placements: tuple[Placement, ...]  # those in any view of any solution, and the fixed ones
    solutions: Solutions
    counts: Counts  # of the solutions found, which are all of them only if `complete`
    complete: bool
    all_views: bool = False  # mirrored and turned copies are listed too
    symmetries: tuple[Symmetry, ...] = ()  # the identity first
    key: KeyPiece | None = None
    fixed: tuple[int, ...] = ()  # placements that are part of the puzzle, and of every solution
    rings: Rings | None = None
    challenges: tuple[Challenge, ...] = ()
    family: str = ""  # what its members differ in: one of FAMILIES. `counts` are their sums.
    members: tuple[Member, ...] = ()
    # Symmetries of the board that map a solution to a solution only if the pieces for its image are
    # there, as with optional chiral pieces. A placement whose image isn't listed has -1.
    partial_symmetries: tuple[Symmetry, ...] = ()
    disassemblies: tuple[Disassembly, ...] = ()  # of a solid's solutions that were tested, in order
    # If only the solutions that come apart are listed, the number that each has among all.
    numbers: tuple[int, ...] | None = None
    marks: tuple[MarkKind, ...] = ()  # one for each name that the board or a glyph has

    def number(self, solution: int, first: int = 0) -> int:
        """A solution's usual number. In a family, `first` is where its member's solutions start."""
        return self.numbers[solution] if self.numbers else solution - first + 1

    def can_be_built(self, solution: int) -> bool:
        """False only for an assembly of a solid that was tested, and did not come apart."""
        return (found := self.disassembly(solution)) is None or found.comes_apart

    def disassembly(self, solution: int) -> Disassembly | None:
        """Whether and how this solution comes apart, if that was tested."""
        at = bisect_left(self.disassemblies, solution, key=lambda each: each.solution)
        return next(
            (one for one in self.disassemblies[at : at + 1] if one.solution == solution), None
        )

    @property
    def views(self) -> tuple[Symmetry, ...]:
        """Every view in which a listed solution may be a tiling."""
        return self.symmetries + self.partial_symmetries


def piece_of(catalog: Catalog, placement: int) -> str:
    """The name of the piece that a placement lays."""
    return catalog.glyphs[catalog.placements[placement].glyph].piece or ""


def face_up(catalog: Catalog) -> dict[str, int]:
    """Each piece's first glyph."""
    first = {glyph.piece: index for index, glyph in reversed(list(enumerate(catalog.glyphs)))}
    return {piece.name: first[piece.name] for piece in catalog.pieces}


def judged_by_faces(catalog: Catalog) -> bool:
    """Whether there are marks, or pieces that only slide, so that shapes alone don't decide."""
    return bool(catalog.marks) or not all(piece.turn for piece in catalog.pieces)
