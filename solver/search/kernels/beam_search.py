"""Drives the beam search, in rounds that learn which pieces are hard to place.

Depth-first search fails on big sets because it spends the easy pieces first. A beam keeps the
states whose open items are easiest to cover and whose hard pieces are gone. Nothing depends on the
clock, so a round always gives the same result.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from tilefolio.solver.placements.cover import Cover, Rows, padded
from tilefolio.solver.search.kernels import beam_loop as loop
from tilefolio.solver.search.kernels.beam_loop import HASH, IMBALANCE, OPEN, PIECE, REACH, SLACK
from tilefolio.solver.search.kernels.bits import Ints
from tilefolio.solver.search.kernels.surroundings import UNIT, surroundings_of
from tilefolio.solver.search.kernels.watch import Watch

_FIRST_WIDTH, _GROWTH = 40, 1.13  # of the beam, from round to round
_BALANCES = (64, 0, 64)  # taken in turn, as the orders are, since no one suits every board
_CHOICE, _SLOPE = 12, 4
_LOOK_BACK = 3  # layers before the end, at which the pieces still owed count as hard
_RARE = 0.01  # a piece with less than this share of the usual placements is laid first
_LAST, _FLARE = 16, 40  # for so many last pieces, the beam is so many times as wide
_PASSES, _STEP = 8, 0.7  # of measuring the hardness, and the share of its error that each corrects
_EMPHASIS = 2  # hard pieces must go early, and not just as fast as the others
_UNLIMITED = 30_000  # copies
_LAYER_BYTES = 1 << 28
_LOWEST = -(1 << 22)  # of a move's score, less the best state's


def can_beam(cover: Cover) -> bool:
    return cover.uses is None and not cover.spare and 0 < len(cover.pieces) < 1 << loop.ROW_BITS


class BeamSearch:
    """Searches one cover, from one thread. Each of the `orders` lists the items."""

    def __init__(self, cover: Cover, orders: Sequence[Ints]) -> None:
        rows, pieces = padded(cover.rows), np.asarray(cover.pieces, np.int64)
        self._cover, self._orders, self._around = (
            cover,
            orders,
            surroundings_of(rows, cover.items, 0),
        )
        fewest, most = np.array(cover.copies, np.int64).T.copy()
        lengths, shortest = (rows >= 0).sum(axis=1), np.full(len(most), cover.items)
        np.minimum.at(shortest, pieces, lengths)
        colours = np.append(_colours(self._around.neighbours, self._around.shared), 0)
        steps = np.zeros((len(rows), 8), np.int64)
        noise = np.random.default_rng(0).integers(1 << 62, size=cover.items + len(most) + 1)
        noise[-1] = 0
        steps[:, HASH] = noise[rows].sum(axis=1) + noise[cover.items + pieces]
        steps[:, OPEN], steps[:, IMBALANCE] = -lengths, -colours[rows].sum(axis=1)
        reach = np.zeros(len(most), np.int64)
        np.maximum.at(reach, pieces, np.abs(steps[:, IMBALANCE]))
        steps[:, REACH], steps[:, PIECE] = -reach[pieces], pieces
        self._facts = np.zeros((1, 8), np.int64)
        self._facts[0, [OPEN, IMBALANCE, REACH]] = cover.items, colours.sum(), reach @ most
        self._facts[0, SLACK] = cover.items - fewest @ shortest
        # A piece with few placements is hard to start with.
        places = np.bincount(pieces, minlength=len(most)).clip(1)
        self._hardness = np.log(places.max() / places)
        rare = np.flatnonzero((places < _RARE * np.median(places)) & (fewest > 0))
        self._rare = [np.flatnonzero(pieces == piece) for piece in rare]
        self._last = _LAST * lengths.mean()  # in open items
        self._rules = loop.Rules(
            rows=np.where(rows < 0, rows[:, :1], rows),
            steps=steps,
            fewest=fewest,
            most=most,
            shortest=shortest,
            hardness=np.zeros(len(most), np.int64),
            logs=np.rint(UNIT * np.log(np.arange(most.max() + 1).clip(1))).astype(np.int64),
            order=np.arange(cover.items),
            choice=_CHOICE,
            slope=_SLOPE,
            balance=0,
        )
        self._work = 0  # in states, times the rows at an item
        self._widest = min(
            1 << loop.PARENT_BITS, _LAYER_BYTES // (2 * cover.items + 2 * len(most) + 64)
        )

    def rounds(self, watch: Watch, measure_after: int) -> Iterator[Rows]:
        """The solutions of each round, which are none at first. The beam widens, up to a limit.

        After so much work without success, the pieces' hardness is measured and the beam narrows.
        """
        width, measured = float(_FIRST_WIDTH), False
        for number in itertools.count():
            if self._work >= measure_after and not measured:
                self._hardness = _EMPHASIS * self._measured_hardness(watch)
                width, measured = 2 * _FIRST_WIDTH, True
            rules = self._rules._replace(
                hardness=_in_units(self._hardness),
                order=self._orders[number % len(self._orders)],
                balance=_BALANCES[number % len(_BALANCES)],
            )
            found = self._round(rules, int(width), number, watch)
            measured = measured or bool(len(found))  # a beam that succeeds is left as it is
            yield found
            width = min(width * _GROWTH, self._widest)

    def _measured_hardness(self, watch: Watch) -> np.ndarray:
        """The bonus that each piece needs to get its share of the moves, if copies are unlimited.

        It is the logarithm of how much more seldom than others the piece fits well.
        """
        fewest, hardness = self._rules.fewest, np.zeros(len(self._hardness))
        rules = self._rules._replace(
            fewest=_UNLIMITED * (fewest > 0),
            most=np.full(len(fewest), _UNLIMITED),
            logs=np.zeros(_UNLIMITED + 1, np.int64),
            order=self._orders[0],
        )
        for _ in range(_PASSES if fewest.any() else 0):
            rules, layer = rules._replace(hardness=_in_units(hardness)), self._empty_board()
            layer.facts[0, [REACH, SLACK]] = 1 << 30  # these bounds assume the real copies
            uses = np.ones(len(fewest))
            while len(layer.facts) and layer.facts[:, OPEN].all():
                moves = self._best_moves(rules, layer, _FIRST_WIDTH, watch)
                layer = self._played(rules, layer, moves)
                pieces = rules.steps[moves & (1 << loop.ROW_BITS) - 1, PIECE]
                uses += np.bincount(pieces, minlength=len(uses))
            owed = fewest > 0
            shares = uses[owed] / fewest[owed] * fewest.sum() / uses[owed].sum()
            hardness[owed] -= _STEP * np.log(0.9 * shares + 0.1)  # a piece may never be used
        hardness -= hardness.min()
        return hardness

    def _empty_board(self) -> loop.Layer:
        neighbours = self._around.neighbours
        patterns = ((neighbours >= 0) << np.arange(neighbours.shape[1])).sum(axis=1)
        used = np.zeros((1, len(self._hardness)), np.int16)
        return loop.Layer(patterns[None].astype(np.int16), used, self._facts.copy())

    def _played(self, rules: loop.Rules, layer: loop.Layer, moves: Ints) -> loop.Layer:
        after = loop.Layer._make(
            np.empty((len(moves), each.shape[1]), each.dtype) for each in layer
        )
        loop.play(self._around, rules, layer, moves, after)
        self._work += len(moves) * len(self._around.rows) // self._cover.items
        return after

    def _round(self, rules: loop.Rules, width: int, number: int, watch: Watch) -> Rows:
        layer = self._empty_board()
        history: list[Ints] = []
        solutions, recent = list[list[int]](), deque[np.ndarray](maxlen=_LOOK_BACK)
        while len(layer.facts):
            watch.check()
            if len(history) < len(self._rare):
                # The sweep might pass the few places of a rare piece. Each round tries another.
                rows = self._rare[len(history)]
                rows = rows[(layer.patterns[0, rules.rows[rows]] & 1).all(axis=1)]
                moves = np.random.default_rng(number).permutation(rows)[:1]
            else:
                flare = _FLARE if layer.facts[0, OPEN] < self._last else 1
                moves = self._best_moves(rules, layer, min(width * flare, self._widest), watch)
            after = self._played(rules, layer, moves)
            done = after.facts[:, OPEN] == 0
            solutions += [
                _path([*history, moves], int(state))
                for state in np.flatnonzero(done & (after.used >= rules.fewest).all(axis=1))
            ]
            history.append(moves[~done])
            layer = loop.Layer(*(part[~done] for part in after)) if done.any() else after
            if len(layer.facts) >= min(width, 8):
                recent.append((rules.fewest - layer.used).clip(0).mean(axis=0))
            watch.done = 1 - int(layer.facts[:1, OPEN].sum()) / self._cover.items
        if recent:
            self._hardness += np.minimum(recent[0], 1)
        return padded(solutions)

    def _best_moves(self, rules: loop.Rules, layer: loop.Layer, width: int, watch: Watch) -> Ints:
        """The `width` best moves. States come best first, so early moves soon set a floor."""
        around, status, floor = self._around, np.zeros(2, np.int64), _LOWEST
        most = int(np.diff(around.rows_at[around.groups_at]).max())
        moves = np.empty(2 * width + most, np.int64)
        seen = np.zeros(1 << (8 * width + most).bit_length(), np.int64)
        while status[0] < len(layer.facts):
            watch.check()
            loop.expand(
                around,
                rules,
                layer,
                status,
                min(len(layer.facts), int(status[0]) + 2000),
                floor,
                seen,
                moves,
            )
            if status[1] > width:
                moves[: status[1]].partition(width - 1)
                status[1], floor = width, -(int(moves[width - 1]) >> loop.SHIFT)
        return np.sort(moves[: status[1]])


def _in_units(logarithms: np.ndarray) -> Ints:
    return np.asarray(np.rint(UNIT * logarithms), np.int64)


def _path(history: list[Ints], state: int) -> list[int]:
    """The rows that led to a state of the last layer."""
    rows = []
    for moves in reversed(history):
        state, row = divmod(int(moves[state]) & (1 << loop.SHIFT) - 1, 1 << loop.ROW_BITS)
        rows.append(row)
    return sorted(rows)


def _colours(neighbours: Ints, shared: Ints) -> Ints:
    """+1 or -1 for each item, unlike those that share most rows with it, as on a chessboard.

    Any colouring gives a true bound, so it need not be perfect.
    """
    colours = np.zeros(len(neighbours), np.int64)
    # By the share of the rarer item's rows that both lie in, the strongest first.
    shares = shared / np.minimum(shared[:, :1], shared[neighbours, 0]).clip(1)
    links = [
        [
            (-share, item, other)
            for share, other in zip(own[1:], others[1:], strict=True)
            if other >= 0
        ]
        for item, (own, others) in enumerate(zip(shares.tolist(), neighbours.tolist(), strict=True))
    ]
    for root in range(len(colours)):
        heap = [(0.0, root, root)]
        while heap:
            _, parent, child = heapq.heappop(heap)
            if not colours[child]:
                colours[child] = -colours[parent] or 1
                for link in links[child]:
                    heapq.heappush(heap, link)
    return colours
