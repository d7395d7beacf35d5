"""Checks the pieces that the page has laid, before they reach a search."""

from collections.abc import Sequence

from tilefolio.common.errors import InputError
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.products.screen.sites import shape_of
from tilefolio.solver.analysis.challenges.moves import Laid as Worded
from tilefolio.solver.analysis.challenges.moves import Move
from tilefolio.solver.analysis.lookup.arrangement import check_rules
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.definition import geometry_of


def checked_moves(puzzle: Puzzle, laid: Sequence[LaidPiece]) -> list[Move]:
    table, geometry, moves = table_of(puzzle), geometry_of(puzzle), list[Move]()
    if len(laid) > sum(piece.most for piece in puzzle.pieces):
        raise InputError("more pieces are laid than the puzzle has.")
    for each in laid:
        if not (0 <= each.piece < len(puzzle.pieces) and each.shape):
            raise InputError("the puzzle has no such piece.")
        ways = table.ways(Fixed(each.piece, table.standard(shape_of(geometry, each.shape)), None))
        if not 0 <= each.way < len(ways):
            raise InputError(f"this is not the shape of piece {puzzle.pieces[each.piece].name}.")
        moves.append(ways[each.way])
    every = (*puzzle.fixed, *moves)
    check_rules(puzzle, [Worded(move, f"piece {puzzle.pieces[move.piece].name}") for move in every])
    return moves
