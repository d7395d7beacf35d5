"""How much reasoning a position takes, measured on a model of a careful person.

The model looks for the cell, or the piece still to place, that has the fewest moves that fit. If
there is one move, it is forced. If there are several, the model tries each, and follows it until
some cell or piece has no move left. The effort is the number of pieces laid in all.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cover import Cover, padded

# Where more lines of play than this are open at one depth, a sample of them stands for all.
WIDEST = 250


class Effort(NamedTuple):
    laid: int  # pieces laid, wrong tries included
    guesses: int  # moves on the way to the answer that are not forced
    first: int  # the answer's row at the first place looked at


class _State(NamedTuple):
    """Sets of rows are the bits of an integer."""

    fitting: int
    needs: dict[int, int]  # the rows that meet each need: an open item, or the last copy of a piece
    left: tuple[tuple[int, int], ...]  # the fewest and the most of each piece still to lay


def _row_sets(keys: NDArray[np.int32], count: int) -> list[int]:
    """For each key, the lines of `keys` that hold it."""
    rows, columns = np.nonzero(keys >= 0)
    table = np.zeros((count, len(keys) // 8 + 1), np.uint8)
    np.bitwise_or.at(table, (keys[rows, columns], rows >> 3), (1 << (rows & 7)).astype(np.uint8))
    return [int.from_bytes(line.tobytes(), "little") for line in table]


def _members(rows: int) -> Iterator[int]:
    while rows:
        row = rows.bit_length() - 1
        yield row
        rows ^= 1 << row


class Reasoner:
    """The model, on a cover that holds every move a person could try."""

    def __init__(self, cover: Cover) -> None:
        self._cover = cover
        self._rows = padded(cover.rows)
        self._pieces = np.array(cover.pieces, np.int32)
        self._covering = _row_sets(self._rows, cover.items)
        self._using = _row_sets(self._pieces[:, None], len(cover.copies))
        self._known: dict[int, tuple[list[int], int, int, int]] = {}

    def effort(
        self,
        given: Iterable[int],
        answer: Collection[int],
        copies: Sequence[tuple[int, int]] = (),
        ways: int = 1,
        or_more: bool = False,
    ) -> Effort:
        """`answer` holds the rows of the solution, and `given` some but not all of them.

        `copies` replaces the cover's own. The pieces laid are divided by the number of completions,
        which is `ways` or, with `or_more`, what the lines of play show if that is more.
        """
        left = tuple(copies or self._cover.copies)
        needs = dict(enumerate(self._covering[: self._cover.items - self._cover.spare]))
        needs |= {~n: self._using[n] for n, each in enumerate(left) if each == (1, 1)}
        fitting = sum(rows for rows, (_, most) in zip(self._using, left, strict=True) if most)
        start = _State(fitting, needs, left)
        for row in given:
            start = self._after(start, row)
        right = sum(1 << row for row in answer)
        state, steps = start, []
        while state.needs:
            moves = self._scarcest(state)
            steps.append(((moves & right).bit_length() - 1, moves.bit_count()))
            state = self._after(state, steps[-1][0])
        guesses = sum(choices > 1 for _, choices in steps)
        laid, met = self._explored(start) if guesses else (0, 1)
        return Effort(max(len(steps), laid // max(ways, met * or_more)), guesses, steps[0][0])

    def _explored(self, start: _State) -> tuple[int, int]:
        """The pieces laid, and the completions met, in following every line of play."""
        states, weight, laid, ways = [start], 1.0, 0.0, 0.0
        sampler = Random(0)
        while states:
            tries = [(each, row) for each in states for row in _members(self._scarcest(each))]
            laid += weight * len(tries)
            if len(tries) > WIDEST:
                stride = len(tries) / WIDEST
                tries = [tries[int((n + sampler.random()) * stride)] for n in range(WIDEST)]
                weight *= stride
            states = [self._after(*each) for each in tries]
            ways += weight * sum(not each.needs for each in states)
        return round(laid), round(ways)

    def _scarcest(self, state: _State) -> int:
        """The moves for the need that has the fewest."""
        moves = list(takewhile(bool, map(state.fitting.__and__, state.needs.values())))
        if len(moves) < len(state.needs):  # a dead end, as most states are
            return 0
        return min(moves, key=int.bit_count, default=0)

    def _after(self, state: _State, row: int) -> _State:
        items, compatible, piece, uses = self._known.get(row) or self._learn(row)
        fitting, needs, left = (
            state.fitting & compatible,
            state.needs.copy(),
            [*state.left],
        )
        for item in items:
            needs.pop(item, None)
        left[piece] = left[piece][0] - uses, left[piece][1] - uses
        if left[piece][1] <= 0:
            fitting &= ~self._using[piece]
            needs.pop(~piece, None)
        elif left[piece] == (1, 1):
            needs[~piece] = self._using[piece]
        return _State(fitting, needs, tuple(left))

    def _learn(self, row: int) -> tuple[list[int], int, int, int]:
        items = [item for item in self._rows[row].tolist() if item >= 0]
        clashing = 0
        for item in items:
            clashing |= self._covering[item]
        uses = 1 if self._cover.uses is None else int(self._cover.uses[row])
        compatible = clashing ^ ((1 << len(self._rows)) - 1)
        self._known[row] = items, compatible, int(self._pieces[row]), uses
        return self._known[row]
