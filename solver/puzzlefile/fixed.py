"""Pieces that lie on the board beforehand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from tilefolio.common.errors import suggestion
from tilefolio.common.limits import PIECES
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.grids.marks import NO_MARKS, UNMARKED, MarkedShape
from tilefolio.solver.grids.piecesets import ShapeT
from tilefolio.solver.model.puzzle import Fixed, PieceType, Puzzle
from tilefolio.solver.placements.table import PlacementTable
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.geometry import FixedEntry, Geometry
from tilefolio.solver.puzzlefile.marks import MARK_KEYS


@dataclass
class FixedReader(Generic[ShapeT]):
    """Reads a file's `fixed`, and checks it against the board and the pieces."""

    geometry: Geometry[ShapeT]
    board: ShapeT
    pieces: Sequence[PieceType[ShapeT]]
    names: Sequence[Sequence[str]]  # every name that each piece answers to

    def _answering_to(self, label: str) -> list[int]:
        return [
            index
            for index, names in enumerate(self.names)
            if label in names or label == self.pieces[index].letter
        ]

    def _named(self, node: Node) -> PieceType[ShapeT]:
        word = " ".join(node.text().split())
        found = (
            [piece for piece in self.pieces if piece.name == word]
            or [self.pieces[index] for index in self._answering_to(word)]
            or [piece for piece in self.pieces if piece.name.casefold() == word.casefold()]
        )
        if len(found) != 1:
            hint = suggestion(word, [piece.name for piece in found or self.pieces])
            raise node.error(f"no one piece is named '{shortened(word)}'. {hint}")
        return found[0]

    def _laid(self, node: Node) -> Iterator[FixedEntry[ShapeT]]:
        if not any(item.is_mapping for item in node.items()):
            yield from self.geometry.read_fixed_picture(node, self.board)
            return
        for item in node.items():
            fields = item.fields(
                ("piece", *self.geometry.place_keys, self.geometry.piece_key, *MARK_KEYS)
            )
            piece = self._named(fields["piece"]) if "piece" in fields else None
            shape = self.geometry.read_fixed(
                item, fields, self.board, piece.shape if piece else None
            )
            marks = None
            if fields.keys() & MARK_KEYS:
                marks = self.geometry.read_marking(fields, shape, "the fixed piece").front
            elif piece and piece.marking != UNMARKED and self.geometry.piece_key not in fields:
                cells: Any = piece.shape, shape  # only shapes of cells have marks
                marks = MarkedShape(cells[0], piece.marking.front).marks_at(min(cells[1]))
            yield FixedEntry(shape, item, piece.name if piece else "", marks)

    def _placed(self, laid: FixedEntry[ShapeT], table: PlacementTable) -> Fixed[ShapeT]:
        """The one placement that the entry can mean."""
        index = self._piece(laid)
        if (
            all(piece.turn and piece.marking == UNMARKED for piece in self.pieces)
            and not laid.marks
        ):
            return Fixed(index, laid.shape)
        candidates = self._answering_to(laid.label) or range(len(self.pieces))
        ways = [way for n in candidates for way in table.ways(Fixed(n, laid.shape, laid.marks))]
        if not ways:
            piece = self.pieces[index]
            cause = "can't show these marks" if piece.turn or laid.marks else "has 'turn: false'"
            raise laid.node.error(f"'{piece.name}' can't lie like this: it {cause}.")
        fitting = [way for way in ways if table.inside(way)] or ways[:1]
        # A blank side has no marks to type, so an entry that gives none means it.
        first, *others = [way for way in fitting if way.marks == NO_MARKS] or fitting
        if others:
            raise laid.node.error(
                f"the fixed piece '{self.pieces[first.piece].name}' can lie on these cells in "
                f"{len(fitting)} ways. List it with 'piece', 'at', 'shape' and the 'marks' or "
                "'edges' that it shows."
            )
        return first

    def _piece(self, laid: FixedEntry[ShapeT]) -> int:
        """The number of the piece with that shape. It must agree with the entry's label."""
        named = self._answering_to(laid.label)
        candidates = named or range(len(self.pieces))
        for flip in (False, True):
            faces = self.geometry.faces(laid.shape, flip)
            for index in candidates:
                piece = self.pieces[index]
                if faces & self.geometry.faces(piece.shape, piece.flip or not piece.turn):
                    if flip:
                        cause = f"'{piece.name}' lies flipped here, but it has 'flip: false'."
                        raise laid.node.error(cause)
                    return index
        meant = f"the shape of '{self.pieces[named[0]].name}'" if named else "any piece's shape"
        drawn = shortened(str(self.geometry.write_piece(laid.shape)))
        hint = " Give pieces that touch different letters." if laid.node.is_text else ""
        raise laid.node.error(f"the fixed piece {drawn} does not have {meant}.{hint}")

    def read(self, node: Node | None, empty: Puzzle) -> tuple[Fixed[ShapeT], ...]:
        """The fixed pieces. `empty` is the puzzle without them, whose table judges each."""
        if node is None or node.value == []:
            return ()
        table = table_of(empty)
        fixed: list[Fixed[ShapeT]] = []
        uses: Counter[int] = Counter()
        for laid in self._laid(node):
            PIECES.check(len(fixed) + 1, node.file, node.line)
            placed = self._placed(laid, table)
            piece = self.pieces[index := placed.piece]
            uses[index] += 1
            if uses[index] > piece.most:
                raise laid.node.error(
                    f"'{piece.name}' is fixed {uses[index]} times, but the puzzle has only "
                    f"{piece.most}. Each fixed piece uses up one of the copies."
                )
            if not table.inside(placed):
                cause = table.breach(placed) or "sticks out of the board"
                raise laid.node.error(f"the fixed piece '{piece.name}' {cause}.")
            for other in fixed:
                if table.clash(placed, other):
                    names = f"'{self.pieces[other.piece].name}' and '{piece.name}'"
                    cause = (
                        "meet with edges that don't match"
                        if table.breach(placed, other)
                        else "overlap"
                    )
                    raise laid.node.error(f"the fixed pieces {names} {cause}.")
            fixed.append(placed)
        return tuple(sorted(fixed, key=lambda one: (one.piece, sorted(one.shape))))
