"""Proofs of "no solution" from the numbers of each mark."""

from collections.abc import Callable, Iterator

from tilefolio.solver.grids.marks import Mark, outer_sides
from tilefolio.solver.model.areas import amount, left_bare, reachable
from tilefolio.solver.model.cell_puzzle import CellPuzzle

Choices = list[tuple[set[int], int, int]]  # each piece's values, and its fewest and most copies


def _choices(puzzle: CellPuzzle, value: Callable[[Mark], int], base: int = 0) -> Choices:
    """The sum over the marks of either side of each piece, and `base` for each of its cells."""
    return [
        (
            {sum(map(value, own)) + base * len(piece.shape) for own in sides},
            piece.fewest,
            piece.most,
        )
        for piece in puzzle.pieces
        for sides in [[side for side in piece.marking if side is not None]]
    ]


def _least(choices: Choices) -> int:
    return sum(
        min(values) * (most if min(values) < 0 else fewest) for values, fewest, most in choices
    )


def _most(choices: Choices) -> int:
    return -_least([({-n for n in values}, fewest, most) for values, fewest, most in choices])


def _cells(puzzle: CellPuzzle, name: str) -> Iterator[str]:
    rules = puzzle.rules
    grounds = [m.name for m in puzzle.marks if not m.on_edge and m.cell in puzzle.board]
    room = len(puzzle.board) - sum(not rules.lies_on(name, ground) for ground in grounds)
    shown = _least(_choices(puzzle, lambda mark: not mark.on_edge and mark.name == name))
    if shown > room:
        yield (
            f"the pieces have {amount(shown, 'cell')} marked '{name}', but the board has only "
            f"{room} on which those may lie."
        )
    barred = _choices(puzzle, lambda m: -(not m.on_edge and not rules.lies_on(m.name, name)), 1)
    if _most(barred) + left_bare(puzzle)[1] < grounds.count(name):
        yield (
            f"the board has {amount(grounds.count(name), 'cell')} marked '{name}', but the pieces "
            f"have only {_most(barred)} that may lie on those."
        )


def _edges(puzzle: CellPuzzle, name: str) -> Iterator[str]:
    def shown(own: str) -> Choices:
        return _choices(puzzle, lambda mark: mark.on_edge and mark.name == own)

    grid, rules, partners = puzzle.grid, puzzle.rules, puzzle.rules.partners(name)
    border = [m.name for m in puzzle.marks if m.on_edge and m.cell in puzzle.board]
    asked = border.count(name)
    if puzzle.spare:
        return
    if _most(shown(name)) < asked:
        yield (
            f"the border must show '{name}' on {amount(asked, 'edge')}, but the pieces have it "
            f"on only {_most(shown(name))}."
        )
    # An unmarked edge meets any, so the sums below hold only where there is none.
    if (
        partners[1:]
        or rules.partners(partners[0])[1:]
        or any(
            sum(mark.on_edge for mark in side) < len(outer_sides(grid, piece.shape))
            for piece in puzzle.pieces
            for side in piece.marking
            if side is not None
        )
    ):
        return
    [other], free = partners, len(outer_sides(grid, puzzle.board)) - len(border)
    if other == name:
        inner = range(asked, _most(shown(name)) + 1, 2)
        if not free and not any(reachable(total, shown(name)) for total in inner):
            yield (
                f"the border takes {asked} of the edges marked '{name}', and the rest must meet "
                "in pairs, but the pieces leave an odd number of them."
            )
        return
    signs = {name: 1, other: -1}
    excess = _least(_choices(puzzle, lambda mark: mark.on_edge * signs.get(mark.name, 0)))
    if excess > (room := asked - border.count(other) + free):
        yield (
            f"each inner edge marked '{name}' must meet one marked '{other}', but the pieces' "
            f"'{name}' less their '{other}' come to {excess}, and the border can take only {room}."
        )


def mark_sums(puzzle: CellPuzzle) -> Iterator[str]:
    """A sentence for each mark whose numbers can't add up."""
    every = puzzle.marks.union(*(piece.marking.every for piece in puzzle.pieces))
    for name, on_edge in sorted({(mark.name, mark.on_edge) for mark in every}):
        yield from (_edges if on_edge else _cells)(puzzle, name)
