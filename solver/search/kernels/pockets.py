"""Finds the windows in which a row seals an item off, so that a sweep can drop them at once."""

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.search.kernels.bits import LANES, Ints, item, lowest_bit
from tilefolio.solver.search.kernels.native import compiled
from tilefolio.solver.search.kernels.surroundings import DEAD, UNIT, surroundings_of

_REACH = 32  # the bits of a window that are tested


def pockets_of(rows: Rows, items: int) -> Ints:
    """Lines of an item, and then a least set of items that no row can cover it without.

    The sets are padded with -1.
    """
    around = surroundings_of(rows, items, 0)
    dead = np.ascontiguousarray(around.ease[:, 1::2] == DEAD)
    centre, pattern = np.nonzero(dead)
    bits = 1 << np.arange(around.neighbours.shape[1] - 1)
    walls = pattern[:, None] & bits == 0
    least = ~(walls & dead[centre[:, None], pattern[:, None] | bits]).any(axis=1)
    centre, walls = centre[least], walls[least]
    return np.column_stack([centre, np.where(walls, around.neighbours[centre, 1:], -1)])


def pocket_tests(pockets: Ints, rows: Rows, starts: Ints, windows: Ints) -> NDArray[np.int32]:
    """For each row, the masks and values of the pockets that it is likeliest to close."""
    items = len(starts) - 1
    # The chance that an item is covered is taken as the share of its rows that start earlier.
    earlier = np.zeros((items + 1, items + _REACH + 2), np.int64)
    np.add.at(earlier, (rows[:, :1] + 1, rows), 1)
    earlier = earlier.cumsum(axis=0)
    first = np.arange(items)[:, None]
    ahead = first + 1 + np.arange(_REACH)
    chance = (earlier[first, ahead] + 0.1) / (earlier[-1, ahead] + 0.2)
    costs = np.rint(-UNIT * np.log(np.stack([chance, 1 - chance], axis=1))).astype(np.int64)
    tests = np.zeros((len(rows), 2, LANES), np.int32)
    tests[:, 1] = 1  # never matches
    _choose(pockets, starts, windows, costs, np.empty((2, len(pockets), 3), np.int64), tests)
    return tests


@compiled
def _choose(
    pockets: Ints, starts: Ints, windows: Ints, costs: Ints, lists: Ints, tests: NDArray[np.int32]
) -> int:
    near, own = lists[0], lists[1]
    for first in range(len(starts) - 1):
        count = 0
        for pocket in pockets:
            walls, centre = 0, pocket[0] - first - 1
            if 0 <= centre < _REACH:
                for wall in pocket[1:]:
                    if wall >= first:
                        walls |= 1 << min(wall - first, _REACH + 1)
                if walls >> _REACH + 1 == 0:
                    near[count, 0], near[count, 1] = centre, walls
                    count += 1
        for row in range(starts[first], starts[first + 1]):
            window, found = windows[row], 0
            for k in range(count):
                centre, walls = item(near, 3 * k), item(near, 3 * k + 1)
                if walls & (window << 1 | 1) and not window >> centre & 1:
                    bits = walls = walls >> 1 & ~window
                    cost = costs[first, 1, centre]
                    while bits:
                        cost += item(costs, 2 * _REACH * first + lowest_bit(bits))
                        bits &= bits - 1
                    own[found, 0], own[found, 1], own[found, 2] = walls | 1 << centre, walls, cost
                    found += 1
            for lane in range(LANES):
                best, least = -1, 1 << 30
                for k in range(found):
                    if item(own, 3 * k + 2) < least:
                        best, least = k, item(own, 3 * k + 2)
                if best < 0:
                    break
                mask, walls = own[best, 0], own[best, 1]
                tests[row, 0, lane], tests[row, 1, lane] = mask, walls
                for k in range(found):  # drop the tests that this one includes
                    if item(own, 3 * k) & mask == mask and item(own, 3 * k + 1) & mask == walls:
                        own[k, 2] = 1 << 30
    return 0
