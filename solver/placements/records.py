"""What a catalog says of a puzzle and its pieces, whichever the source of placements."""

from tilefolio.catalog import model
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle


def puzzle_info(puzzle: Subject) -> model.PuzzleInfo:
    return model.PuzzleInfo(puzzle.name, puzzle.title, puzzle.definition, puzzle.source)


def piece_records(puzzle: Puzzle) -> tuple[model.Piece, ...]:
    return tuple(
        model.Piece(
            name=piece.name,
            copies=piece.most,
            min_copies=None if piece.fewest == piece.most else piece.fewest,
            letter=piece.letter,
            flip=piece.flip,
            turn=piece.turn,
            colour=piece.colour,
            groups=dict(piece.groups) or None,
            aliases=piece.aliases,
        )
        for piece in puzzle.pieces
    )
