"""The areas of a puzzle's board and pieces, and their sums."""

from collections import Counter
from collections.abc import Iterable

from tilefolio.solver.grids.free.surds import Real
from tilefolio.solver.model.puzzle import Measures, Puzzle


def areas(puzzle: Puzzle) -> list[Measures]:
    """The area of the board, and then of each piece."""
    return list(map(puzzle.measures, [puzzle.board, *(piece.shape for piece in puzzle.pieces)]))


def copies(puzzle: Puzzle) -> list[tuple[int, int]]:
    return [(piece.fewest, piece.most) for piece in puzzle.pieces]


def left_to_lay(puzzle: Puzzle) -> list[tuple[int, int]]:
    """The fewest and most copies of each piece, besides those that are fixed."""
    fixed = Counter(one.piece for one in puzzle.fixed)
    return [
        (max(0, fewest - fixed[index]), most - fixed[index])
        for index, (fewest, most) in enumerate(copies(puzzle))
    ]


def piece_totals(puzzle: Puzzle) -> dict[str, tuple[Real, Real]]:
    """The least and the most that the pieces cover."""
    board, *sizes = areas(puzzle)
    pairs = list(zip(copies(puzzle), sizes, strict=True))
    return {
        unit: (
            sum(fewest * size[unit] for (fewest, _), size in pairs),
            sum(most * size[unit] for (_, most), size in pairs),
        )
        for unit in board
    }


def amount(number: Real, unit: str) -> str:
    return f"{float(number):.10g} {unit}{'s' * (number != 1)}"


def left_bare(puzzle: Puzzle) -> tuple[int, int]:
    """The fewest and the most cells that a solution leaves uncovered."""
    return (puzzle.spare.fewest, puzzle.spare.most) if puzzle.spare else (0, 0)


def span(least: int, most: int) -> str:
    return f"{least} to " * (least != most) + str(most)


def reachable(target: int, choices: Iterable[tuple[set[int], int, int]]) -> bool:
    """Whether values add up to `target`, given each piece's values and fewest and most copies."""
    sums, within = 1, (2 << target) - 1  # bit n of `sums` is set if n can be reached
    for values, fewest, most in choices:
        for copy in range(most):
            before, sums = sums, sums if copy >= fewest else 0
            for value in values:
                sums |= before << value & within
            if sums == before and copy >= fewest:
                break
    return bool(sums >> target)
