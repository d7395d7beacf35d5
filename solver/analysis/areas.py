"""Comparing the area of a board with that of its pieces."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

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


def piece_totals(puzzle: Puzzle) -> dict[str, tuple[int | Fraction, int | Fraction]]:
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


def amount(number: int | Fraction, unit: str) -> str:
    return f"{float(number):.10g} {unit}{'s' * (number != 1)}"


def _likely_slip(puzzle: Puzzle, least: int | Fraction, most: int | Fraction) -> str:
    if puzzle.gaps and least <= puzzle.gaps <= most:
        return (
            f" The board's picture has {amount(puzzle.gaps, 'gap')}, just what the pieces cover, "
            "so it may be drawn inverted. Write '#' where pieces go, and '.' for walls."
        )
    (unit, board), *others = areas(puzzle)[0].items()
    if others or not isinstance(board, int):
        return ""
    if least == most and (advice := puzzle.refit_advice(int(most))):
        return f" {advice}"
    if (spare := board - most) <= 0:
        return ""
    if "open" in puzzle.definition:
        return f" With this 'open', {amount(spare, f'more {unit}')} would stay uncovered."
    dates = " For a calendar, write 'open: date'." * (spare in (2, 3) and board > 42)
    return f" If any {amount(spare, unit)} may stay uncovered, write 'open: {spare}'.{dates}"


def _bare(puzzle: Puzzle) -> tuple[int, int]:
    """The fewest and the most cells that a solution leaves uncovered."""
    return (puzzle.spare.fewest, puzzle.spare.most) if puzzle.spare else (0, 0)


def areas_differ(puzzle: Puzzle) -> str | None:
    """A sentence with both areas, if the pieces are too few or too many for the board."""
    if puzzle.family:
        return next(filter(None, map(areas_differ, puzzle.family.samples)), None)
    board, (fewest_bare, most_bare) = areas(puzzle)[0], _bare(puzzle)
    for unit, (least, most) in piece_totals(puzzle).items():
        if not least + fewest_bare <= board[unit] <= most + most_bare:
            too_many = least + fewest_bare > board[unit]
            bound, covered = ("at least ", least) if too_many else ("at most ", most)
            which = f"the board of '{puzzle.member}'" if puzzle.member else "the board"
            bare = f", of which {span(fewest_bare, most_bare)} may stay open" * bool(most_bare)
            return (
                f"the areas differ: {which} has {amount(board[unit], unit)}{bare}, "
                f"and the pieces have {bound * (least != most)}{amount(covered, unit)}."
                f"{_likely_slip(puzzle, least, most)}"
            )
    return None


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


def no_choice_adds_up(puzzle: Puzzle) -> str | None:
    board, *sizes = areas(puzzle)
    for unit, room in board.items():
        if all(size[unit].denominator == 1 for size in sizes):
            pairs = zip(sizes, copies(puzzle), strict=True)
            choices = [({int(size[unit])}, fewest, most) for size, (fewest, most) in pairs]
            if room.denominator > 1 or not reachable(int(room), [*choices, ({1}, *_bare(puzzle))]):
                return f"the areas differ: no choice of pieces adds up to {amount(room, unit)}."
    return None
