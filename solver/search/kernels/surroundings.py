"""How easy each item is to cover, given which of its neighbours are open.

An item's *neighbours* are the items that most often share a row with it, itself first. Its
*pattern* has a bit for each neighbour that is open. So the shape of the board comes from the rows
alone, on any grid.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.search.kernels.bits import Ints, item
from tilefolio.solver.search.kernels.native import compiled

UNIT = 64  # scores are natural logarithms times this
DEAD = -30_000  # the ease of an open item that no row can cover
_NEIGHBOURS = 13  # two rings of cells on the square, hex and triangle grids
_MOST_PATTERNS = 1 << 24


class Surroundings(NamedTuple):
    neighbours: Ints  # of each item, padded with -1
    shared: Ints  # how many rows it shares with each
    ease: NDArray[np.int16]  # by item and pattern: the log of the rows that fit; 0 once covered
    # The rows that cover an item, in groups that need the same neighbours open.
    groups_at: Ints  # by item
    needs: Ints  # by group
    rows_at: Ints  # by group
    rows: NDArray[np.int32]
    # The patterns that a row changes, each as its item << 16 | the bits that it clears.
    changes_at: Ints
    changes: NDArray[np.uint32]


def surroundings_of(rows: Rows, items: int, spare: int) -> Surroundings:
    width = min(_NEIGHBOURS, (_MOST_PATTERNS // items).bit_length() - 1)
    flat = rows.ravel()
    places = np.argsort(flat.astype(np.uint16), kind="stable")[: np.count_nonzero(flat >= 0)]
    owner, covering = flat[places].astype(np.int64), places // rows.shape[1]
    covering_at = np.searchsorted(owner, np.arange(items + 1))
    neighbours, shared = np.full((2, items, width), -1, np.int64)
    needs = np.zeros(len(covering), np.int64)
    _meet(rows, covering_at, covering, np.zeros(items + 1, np.int64), neighbours, shared, needs)

    keys = np.sort((owner << width | needs) << 32 | covering)
    patterns = keys >> 32
    rows_at = np.flatnonzero(np.diff(patterns, prepend=-1, append=-1))
    patterns = patterns[rows_at[:-1]]
    fitting = np.zeros((items, 1 << width), np.int32)
    fitting.ravel()[patterns] = np.diff(rows_at)
    _sum_subsets(fitting)
    most = max(1, int(fitting[:, -1].max()))
    logs = np.append(DEAD, np.rint(UNIT * np.log(np.arange(1, most + 1) / most)))
    ease = logs.astype(np.int16)[fitting]
    ease[:, ::2] = ease[items - spare :] = 0

    watcher, bit = np.nonzero(neighbours >= 0)
    watched = neighbours[watcher, bit]
    watchers = (watcher << 16 | 1 << bit)[np.argsort(watched, kind="stable")]
    watchers_at = np.searchsorted(np.sort(watched), np.arange(items + 1))
    changes_at = np.zeros(len(rows) + 1, np.int64)
    changes = np.empty(np.diff(watchers_at) @ np.diff(covering_at), np.uint32)
    _gather(rows, watchers_at, watchers, np.full(items, -1, np.int64), changes_at, changes)
    return Surroundings(
        neighbours=neighbours,
        shared=shared,
        ease=ease,
        groups_at=np.searchsorted(patterns >> width, np.arange(items + 1)),
        needs=patterns & (1 << width) - 1,
        rows_at=rows_at,
        rows=keys.astype(np.int32),
        changes_at=changes_at,
        changes=changes[: changes_at[-1]],
    )


@compiled
def _meet(
    rows: Rows, at: Ints, covering: Ints, tally: Ints, neighbours: Ints, shared: Ints, needs: Ints
) -> int:
    """Find each item's neighbours, and which of them each row that covers it needs open."""
    for centre in range(len(neighbours)):
        for place in range(at[centre], at[centre + 1]):
            for other in rows[covering[place]]:
                tally[other] += 1
        for k in range(neighbours.shape[1]):
            best = centre
            for other in range(len(neighbours) if k else 0):
                if tally[other] > tally[best]:
                    best = other
            if k and tally[best] <= 0:
                break
            neighbours[centre, k], shared[centre, k] = best, tally[best]
            tally[best] = -(1 << k)
        tally[-1] = 0
        for place in range(at[centre], at[centre + 1]):
            for other in rows[covering[place]]:
                needs[place] |= max(0, -tally[other])
        for other in range(len(tally)):
            tally[other] = 0
    return 0


@compiled
def _sum_subsets(table: NDArray[np.int32]) -> int:
    """Replace each entry of each line by the sum over the subsets of its index's bits."""
    for line in range(len(table)):
        bit = 2  # every row needs bit 0
        while bit < table.shape[1]:
            for low in range(0, table.shape[1], 2 * bit):
                for k in range(low + 1, low + bit, 2):
                    table[line, k + bit] += table[line, k]
            bit *= 2
    return 0


@compiled
def _gather(
    rows: Rows, at: Ints, watchers: Ints, last: Ints, changes_at: Ints, changes: NDArray[np.uint32]
) -> int:
    """List the changes of each row, one for each item that has some of its items as neighbours."""
    count = 0
    for row in range(len(rows)):
        for covered in rows[row]:
            for k in range(at[covered], at[covered + 1] if covered >= 0 else 0):
                change = item(watchers, k)
                if item(last, change >> 16) < changes_at[row]:
                    last[change >> 16], changes[count] = count, 0
                    count += 1
                changes[item(last, change >> 16)] |= change
        changes_at[row + 1] = count
    return 0
