"""The kernel of a beam search, which finds one solution of a cover with many pieces.

A state is the pattern of each item (see surroundings.py), the copies used of each piece, and a few
facts. A move is packed into one number that sorts the best first: score, parent and row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.search.kernels.bits import Ints, item, put
from tilefolio.solver.search.kernels.native import compiled, inlined
from tilefolio.solver.search.kernels.surroundings import DEAD, Surroundings

# The fields of a state's facts, and of what a row adds to them.
SCORE, HASH, OPEN, IMBALANCE, REACH, SLACK, FIRST, PIECE = range(8)
ROW_BITS, PARENT_BITS = 22, 18
SHIFT = ROW_BITS + PARENT_BITS


class Layer(NamedTuple):
    """The states at one depth, a line each."""

    patterns: NDArray[np.int16]
    used: NDArray[np.int16]
    facts: Ints


class Rules(NamedTuple):
    """The tables that say which moves are allowed, and how they score."""

    rows: Rows  # padded by repeating an item
    steps: Ints  # what each row adds to the facts
    fewest: Ints
    most: Ints
    shortest: Ints  # the fewest items that a copy of each piece covers
    hardness: Ints  # the gain for using a copy of each piece that is still owed
    logs: Ints  # the further gain, by how many copies are owed
    order: Ints  # of the items
    choice: int  # it branches on the hardest of so many first open items
    slope: int  # the penalty for each place by which that is not the first
    balance: int  # the weight of the colours' imbalance


@inlined
def _branch(s: Surroundings, r: Rules, layer: Layer, state: int) -> int:
    """The item to cover next."""
    at, patterns = state * layer.patterns.shape[1], s.ease.shape[1]
    first = layer.facts[state, FIRST]
    while not item(layer.patterns, at + item(r.order, first)) & 1:
        first += 1
    layer.facts[state, FIRST] = first
    least, best, seen = 1 << 30, 0, 0
    for place in range(first, len(r.order)):
        other = item(r.order, place)
        pattern = item(layer.patterns, at + other)
        if pattern & 1:
            ease = item(s.ease, other * patterns + pattern) + seen * r.slope
            if ease < least:
                least, best = ease, other
            seen += 1
            if seen == r.choice:
                break
    return best


@inlined
def _gain(s: Surroundings, r: Rules, layer: Layer, state: int, row: int) -> int:
    """The score that a row adds: its piece's hardness, and the change in the items' ease."""
    at, patterns = state * layer.patterns.shape[1], s.ease.shape[1]
    piece = item(r.steps, 8 * row + PIECE)
    owed = item(r.fewest, piece) - item(layer.used, state * len(r.most) + piece)
    gain = item(r.hardness, piece) + item(r.logs, owed) if owed > 0 else 0
    least = 0
    for k in range(item(s.changes_at, row), item(s.changes_at, row + 1)):
        change = item(s.changes, k)
        other = change >> 16 & 0xFFFF
        pattern = item(layer.patterns, at + other)
        ease = item(s.ease, other * patterns + (pattern & ~change))
        gain += ease - item(s.ease, other * patterns + pattern)
        least = min(least, ease)
    return DEAD << 16 if least == DEAD else gain


@compiled
def expand(
    s: Surroundings,
    r: Rules,
    layer: Layer,
    status: Ints,
    end: int,
    floor: int,
    seen: Ints,
    moves: Ints,
) -> int:
    """List the moves that score `floor` or more, until `moves` is full or state `end` is met.

    `status` is the next state and the number of moves. `seen` is a table of hashes.
    """
    count, length = status[1], r.rows.shape[1]
    facts, steps = layer.facts, r.steps
    state = status[0]
    while state < end:
        at, centre = state * layer.patterns.shape[1], _branch(s, r, layer, state)
        if count + s.rows_at[s.groups_at[centre + 1]] - s.rows_at[s.groups_at[centre]] > len(moves):
            break
        closed = ~item(layer.patterns, at + centre)
        for group in range(item(s.groups_at, centre), item(s.groups_at, centre + 1)):
            if item(s.needs, group) & closed:
                continue
            for k in range(item(s.rows_at, group), item(s.rows_at, group + 1)):
                row = item(s.rows, k)
                piece = item(steps, 8 * row + PIECE)
                used = item(layer.used, state * len(r.most) + piece)
                if used >= item(r.most, piece):
                    continue
                fits = 1
                for j in range(length):
                    fits &= item(layer.patterns, at + item(r.rows, row * length + j))
                if not fits:
                    continue
                f, g = 8 * state, 8 * row
                imbalance = abs(item(facts, f + IMBALANCE) + item(steps, g + IMBALANCE))
                reach = item(facts, f + REACH) + item(steps, g + REACH)
                slack = (
                    item(facts, f + SLACK)
                    + item(steps, g + OPEN)
                    + item(r.shortest, piece) * (used < item(r.fewest, piece))
                )
                if imbalance > reach or slack < 0:
                    continue
                score = item(facts, f + SCORE) - item(facts, SCORE) + _gain(s, r, layer, state, row)
                if score < floor:
                    continue
                score -= r.balance * imbalance * imbalance // (reach + 1)
                digest = item(facts, f + HASH) + item(steps, g + HASH)
                if score >= floor and item(seen, digest & len(seen) - 1) != digest:
                    put(seen, digest & len(seen) - 1, digest)
                    put(moves, count, -score << SHIFT | state << ROW_BITS | row)
                    count += 1
        state += 1
    status[0], status[1] = state, count
    return 0


@compiled
def play(s: Surroundings, r: Rules, layer: Layer, moves: Ints, to: Layer) -> int:
    """Make the state that each move leads to."""
    items, pieces = layer.patterns.shape[1], len(r.most)
    for child in range(len(moves)):
        state, row = (
            moves[child] >> ROW_BITS & (1 << PARENT_BITS) - 1,
            moves[child] & (1 << ROW_BITS) - 1,
        )
        for k in range(items):
            put(to.patterns, child * items + k, item(layer.patterns, state * items + k))
        for k in range(pieces):
            put(to.used, child * pieces + k, item(layer.used, state * pieces + k))
        for k in range(item(s.changes_at, row), item(s.changes_at, row + 1)):
            change = item(s.changes, k)
            at = child * items + (change >> 16 & 0xFFFF)
            put(to.patterns, at, item(to.patterns, at) & ~change)
        for k in range(8):
            put(
                to.facts,
                8 * child + k,
                item(layer.facts, 8 * state + k) + item(r.steps, 8 * row + k),
            )
        piece = r.steps[row, PIECE]
        to.facts[child, SCORE] += _gain(s, r, layer, state, row)
        to.facts[child, SLACK] += r.steps[row, OPEN] + r.shortest[piece] * (
            to.used[child, piece] < r.fewest[piece]
        )
        to.used[child, piece] += 1
    return 0
