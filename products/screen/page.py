"""What a play page holds. generator/play/packing.py says how the lists of numbers are packed."""

from collections.abc import Sequence

from msgspec import Struct

from tilefolio.catalog.path import Point
from tilefolio.products.screen.figures import Box, Scene
from tilefolio.products.screen.kits import KitPiece
from tilefolio.products.screen.marks import TileMark
from tilefolio.products.screen.solids import Solid

Copies = Sequence[Sequence[int]]  # the fewest and the most of each piece


class PlayDrawing(Struct):
    """What boards share of a KitGlyph."""

    piece: int
    path: str
    spots: Sequence[Point]
    box: Box
    marks: Sequence[TileMark]
    corners: Sequence[Point]


class PlayBoard(Struct, rename="camel"):
    """A packed kit, with the rules that a search needs, and its puzzles' solutions."""

    scene: Scene
    perspective: Solid | None
    pieces: list[KitPiece]
    glyphs: Sequence[Sequence[int]]  # each one's drawing, turn, and flip or -1
    moves: Sequence[Sequence[int]]  # row differences of glyph, index in xs and index in ys
    xs: Sequence[float]
    ys: Sequence[float]
    fixed: Sequence[int]
    loose: bool
    border: Sequence[Sequence[Point]]
    solid: bool
    cells: int  # the items that must be covered; 0 if the moves are too few for a search
    spare: Sequence[int]  # the cells that may stay uncovered
    holes: Sequence[int]  # the fewest and the most that do
    cell_paths: Sequence[str]  # if its puzzles leave cells open
    solutions: Sequence[int]  # solution codes
    digest: str  # of the moves


class PlayView(Struct):
    """A symmetry. Both lists are differences."""

    images: Sequence[int]  # of each move
    without: Sequence[int]  # the solutions of which it gives no further tiling


class PlayPuzzle(Struct):
    """A single puzzle, or a member of a family."""

    code: str
    title: str
    name: str  # of a member
    board: int
    copies: Copies
    open: Sequence[int] = ()  # cells of the board
    date: Sequence[int] = ()  # month, day, and perhaps the weekday from Monday as 0
    first: int = 0  # its first among the board's solutions
    listed: int = 0
    complete: bool = False  # those are all, in the order of their numbers
    views: Sequence[PlayView] = ()
    locked: Sequence[int] = ()  # differences; the assemblies that don't come apart
    undecided: Sequence[int] = ()  # the same, of those whose test reached its limit


class PlayChallenge(Struct):
    label: str
    code: str
    kind: str
    level: int
    name: str
    puzzle: int
    given: Sequence[int]
    copies: Copies


class PlayShelf(Struct):
    """The puzzles of one file."""

    title: str
    puzzles: Sequence[int]
    headings: dict[str, list[int]]  # its topics and difficulties


class PlayPage(Struct):
    title: str
    locale: str
    translations: dict[str, str | dict[str, str]]
    drawings: list[PlayDrawing]
    boards: list[PlayBoard]
    # Apart from the boards, since alike lists compress best together.
    covers: list[list[list[int]]]  # the items of each board's moves; see `BoardPacker.covers`
    puzzles: list[PlayPuzzle]
    shelves: list[PlayShelf]
    challenges: list[PlayChallenge]
