"""Partly filled boards, and the moves that fit them, whether or not they lead to a solution."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

from tilefolio.catalog.model import Catalog, Cell, Placement
from tilefolio.catalog.moves import MarkedEdge, all_placements, marked_edges
from tilefolio.catalog.path import Point

_MOST_WORK = 20_000_000  # cells of all moves, times cells of the board: the search for a dead end


class CandidateMove(NamedTuple):
    glyph: int
    at: Point
    piece: str
    cells: frozenset[int]
    edges: frozenset[MarkedEdge]
    barred: frozenset[MarkedEdge]  # what its neighbours may not show


@dataclass(frozen=True)
class PartialSolution:
    """A partly filled board, and every move that still fits."""

    open_cells: frozenset[int]
    moves: tuple[CandidateMove, ...]
    in_hand: Counter[str]

    def after(self, move: CandidateMove) -> Self:
        in_hand = self.in_hand - Counter([move.piece])
        moves = tuple(
            other
            for other in self.moves
            if in_hand[other.piece]
            and other.cells.isdisjoint(move.cells)
            and other.edges.isdisjoint(move.barred)
        )
        return replace(self, open_cells=self.open_cells - move.cells, moves=moves, in_hand=in_hand)

    def ways(self) -> dict[int, int]:
        """For each open cell, in reading order, how many moves cover it."""
        ways = Counter(chain.from_iterable(move.cells for move in self.moves))
        return {cell: ways[cell] for cell in sorted(self.open_cells)}

    def covering(self, cell: int) -> list[CandidateMove]:
        return [move for move in self.moves if cell in move.cells]


def _move(catalog: Catalog, placed: Placement) -> CandidateMove:
    piece = catalog.glyphs[placed.glyph].piece or ""
    return CandidateMove(
        placed.glyph, placed.at, piece, frozenset(placed.cells), *marked_edges(catalog, placed)
    )


def move_of(catalog: Catalog, placement: int) -> CandidateMove:
    return _move(catalog, catalog.placements[placement])


def _cells_to_reason_on(catalog: Catalog) -> tuple[Cell, ...]:
    """The board's cells, or none if players don't see them or need not cover them all."""
    board = catalog.board
    return board.cells if board.lines and not board.spare else ()


def opening(catalog: Catalog) -> PartialSolution | None:
    """The position at the start. None if `_cells_to_reason_on` are none, or moves too many."""
    cells = _cells_to_reason_on(catalog)
    if not 0 < sum(cell.choices for cell in cells) * len(cells) <= _MOST_WORK:
        return None
    if not all(catalog.glyphs[placement.glyph].cells for placement in catalog.placements):
        return None
    in_hand = Counter({piece.name: piece.copies for piece in catalog.pieces})
    moves = tuple(move for move in all_moves(catalog) if in_hand[move.piece])
    position = PartialSolution(frozenset(range(len(cells))), moves, in_hand)
    for placement in catalog.fixed:
        position = position.after(move_of(catalog, placement))
    ties = tied_cells(catalog)
    return replace(
        position,
        moves=tuple(
            move
            for move in position.moves
            if all(cell in move.cells for cell, host in ties.items() if host in move.cells)
        ),
    )


def tied_cells(catalog: Catalog) -> dict[int, int]:
    """Each free cell that can only be covered together with another, and that other."""
    taken = {cell for placement in catalog.fixed for cell in catalog.placements[placement].cells}
    return {
        index: cell.tied_to
        for index, cell in enumerate(_cells_to_reason_on(catalog))
        if cell.tied_to is not None and index not in taken
    }


def all_moves(catalog: Catalog) -> Iterator[CandidateMove]:
    return (_move(catalog, placed) for placed in all_placements(catalog))
