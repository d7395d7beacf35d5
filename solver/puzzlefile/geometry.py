"""What the reader of puzzle files needs to know about shapes, whether cells or polygons."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.corners import read_polygon
from tilefolio.solver.grids.free.surds import Real
from tilefolio.solver.grids.grid import Labels
from tilefolio.solver.grids.marks import UNMARKED, Marking, Marks
from tilefolio.solver.grids.piecesets import NamedShape, ShapeT
from tilefolio.solver.model.puzzle import PieceType


class FixedEntry(NamedTuple, Generic[ShapeT]):
    """A shape that the file's `fixed` lays on the board."""

    shape: ShapeT
    node: Node
    label: str  # the name or letter of its piece, or any other character
    marks: Marks | None = None  # those that it shows, if the entry says


class Geometry(Generic[ShapeT]):
    """The shapes of one grid. By default a fixed piece is typed like a piece, where it lies."""

    name: str
    piece_key: str
    place_keys: Sequence[str] = ()  # the keys that say where a fixed piece lies, besides its shape
    sets: Sequence[str]  # without their one-sided forms
    flips = True  # False in space, where a set has no one-sided form
    oblique = False  # True if typed corners are on axes that are not at right angles
    marked_sets: Sequence[str] = ()  # sets whose pieces have marks; they have no other forms
    starter: str
    read_board: Callable[[Node], ShapeT]
    write_board: Callable[[ShapeT], Any]
    read_piece: Callable[[Node], ShapeT]
    write_piece: Callable[[ShapeT], Any]
    members: Callable[[str], Sequence[NamedShape[ShapeT]]]  # the pieces of a set
    area: Callable[[ShapeT], Real]
    convex_boards: Callable[[Any], Sequence[ShapeT]]  # of an area, in the order of their numbers
    # Keys for a shape's orientations, with flips or without. Congruent shapes share a key.
    faces: Callable[[ShapeT, bool], frozenset[Hashable]]
    parts: Callable[[ShapeT], list[ShapeT]]  # the connected parts
    rim: Callable[[ShapeT], frozenset[Hashable]]  # the units of its border, which neighbours share

    def read_marking(self, fields: Mapping[str, Node], shape: ShapeT, owner: str) -> Marking:
        """The marks that an entry's keys give to the shape of `owner`."""
        for key in sorted(fields.keys() & {"marks", "edges", "back", "border"}):
            raise fields[key].error(f"the {self.name} grid has no cells, so it has no '{key}'.")
        if "turn" in fields and not fields["turn"].boolean():
            raise fields["turn"].error(f"on the {self.name} grid, pieces always may turn.")
        return UNMARKED

    def write_marking(self, shape: ShapeT, marking: Marking) -> dict[str, Any]:
        return {}

    def marked_faces(
        self, shape: ShapeT, flip: bool, turn: bool, marking: Marking
    ) -> frozenset[Hashable]:
        """As `faces`, but pieces share a key only if their marks agree too."""
        return self.faces(shape, flip)

    def kept_from_flipping(self, pieces: Sequence[PieceType[Any]]) -> list[str]:
        """The names of the pieces that only `flip: false` keeps from flipping."""
        return [piece.name for piece in pieces if self.flips and piece.turn and not piece.flip]

    def for_file(self) -> Self:
        """The geometry to read one file with, if it keeps what it learns from the file."""
        return self

    def take_pieces(self, pieces: Sequence[tuple[ShapeT, int, Node]]) -> None:
        """Learn each piece's shape, fewest copies and place in the file, before any board."""

    def notes(self) -> tuple[str, ...]:
        """How the shapes so far were understood, where that is not just as they were typed."""
        return ()

    def size(self, shape: ShapeT) -> int:
        """How much a piece counts towards the limit on cells."""
        return max(len(shape), math.ceil(self.area(shape)))

    def read_labelled(
        self, node: Node, labels: Node | None, area: int | None
    ) -> tuple[ShapeT, Labels]:
        """A board, and the labels in it and under the key `labels`. `area` is the pieces'."""
        if labels:
            raise labels.error(f"the {self.name} grid has no cells to label.")
        return self.read_board(node), {}

    def write_labelled(self, board: ShapeT, labels: Labels) -> dict[str, Any]:
        """The keys of a file that give this board and its labels."""
        return {"board": self.write_board(board)}

    def read_fixed(
        self, node: Node, fields: dict[str, Node], board: ShapeT, shape: ShapeT | None
    ) -> ShapeT:
        """Where an entry of the `fixed` list lies. `shape` is that of the piece that it names."""
        if self.piece_key not in fields:
            raise node.error(f"a fixed piece needs its '{self.piece_key}' on the board.")
        return self.read_piece(fields[self.piece_key])

    def read_laid(self, node: Node, pieces: Sequence[ShapeT]) -> Any:
        """The corners of one of the pieces as it lies, which is how listings give it."""
        return read_polygon(node)

    def write_fixed(self, shape: ShapeT, board: ShapeT) -> dict[str, Any]:
        return {self.piece_key: self.write_piece(shape)}

    def read_fixed_picture(self, node: Node, board: ShapeT) -> Iterator[FixedEntry[ShapeT]]:
        keys = ", ".join(f"{key}: ..." for key in ("piece", *self.place_keys, self.piece_key))
        raise node.error(f"on the {self.name} grid, 'fixed' is a list of {{{keys}}}.")
