"""The fewest slides after which bodies of cubes fall in two, by a search over their positions."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from tilefolio.catalog.disassembly import Vector
from tilefolio.catalog.space import CUBE_DIRECTIONS
from tilefolio.solver.search.kernels import sliding_loop
from tilefolio.solver.search.kernels.bits import Ints

_TRIES = 50  # slides to try, for each position that may be kept
_MOST_TABLE_BYTES = 1 << 28


class Push(NamedTuple):
    bodies: list[int]
    direction: Vector
    steps: int  # 0 for right out


class Undecided(Exception):
    """The search reached a limit."""


def shortest_split(bodies: Sequence[Ints], holding: bool, most: int) -> list[Push] | None:
    """The moves to the first split, or None if there is none. At most `most` positions are kept.

    Each move slides the lighter side or, if `holding`, the side without the first body.
    """
    count = len(bodies)
    if count > sliding_loop.MOST_BODIES:
        raise Undecided
    packed = _packed(bodies)
    state = sliding_loop.SlidingState(
        np.empty((most + 1, 3 * count), np.int16),
        np.empty(most + 1, np.int32),
        np.zeros(2 << most.bit_length(), np.int32),
        np.zeros((3, count, count), np.int64),
        np.zeros((3, count), np.int64),
        np.zeros((count + 2, 2), np.int64),
    )
    state.positions[0] = 0
    end = sliding_loop.first_split(packed, state, _TRIES * most)
    if end == sliding_loop.FULL:
        raise Undecided
    if end == sliding_loop.LOCKED:
        return None
    path = [end]
    while path[0]:
        path.insert(0, int(state.parents[path[0]]))
    weights = np.diff(packed.starts)
    weights[0] += holding * weights.sum()
    positions = state.positions[path].reshape(-1, count, 3).astype(np.int64)
    pushes = _between(positions, weights)
    return [*pushes, _way_out(state.pushes.tolist(), weights.tolist(), holding)]


def _packed(bodies: Sequence[Ints]) -> sliding_loop.SlidingBodies:
    count, starts = len(bodies), np.array([0, *accumulate(map(len, bodies))], np.int64)
    corners, sizes = np.zeros((2, count, 3), np.int64)
    arrays = np.concatenate(bodies), starts, corners, sizes, np.zeros((count, count), np.int64)
    if (total := sliding_loop.lay_out(*arrays)) > _MOST_TABLE_BYTES:
        raise Undecided
    return sliding_loop.SlidingBodies(*arrays, np.zeros(total, np.uint8))


def _between(positions: Ints, weights: Ints) -> list[Push]:
    """The move from each position to the next."""
    pushes, own = [], weights.tolist()
    for shifts in np.diff(positions, axis=0).tolist():
        moved = [body for body, shift in enumerate(shifts) if any(shift)]
        z, y, x = shifts[moved[0]]
        if 2 * sum(own[body] for body in moved) > sum(own):
            moved, z, y, x = [body for body in range(len(own)) if body not in moved], -z, -y, -x
        steps = abs(z + y + x)
        pushes.append(Push(moved, (z // steps, y // steps, x // steps), steps))
    return pushes


def _way_out(pushes: list[list[int]], weights: list[int], holding: bool) -> Push:
    """The lightest set of bodies that can leave."""
    ways, bodies = [], range(len(weights))
    for direction in CUBE_DIRECTIONS:
        along = pushes[[*map(abs, direction)].index(1)]
        if min(along) == (1 << len(weights)) - 1:
            continue
        for i in bodies:
            if sum(direction) > 0:
                group = [j for j in bodies if along[i] >> j & 1]
            else:
                group = [j for j in bodies if along[j] >> i & 1]
            if len(group) < len(weights) and not (holding and 0 in group):
                ways.append(Push(group, direction, 0))
    return min(ways, key=lambda way: sum(weights[i] for i in way.bodies))
