"""The graph of a sweep's fronts, as if there were any number of each piece.

A *front* is a first open item and the window after it (see breadth_first_loop.py). Each row that
fits there is an edge to a later front. The paths from the first front to the last are the ways to
cover the items. There are far fewer fronts than states, since a front ignores the pieces used.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.search.kernels.bits import (
    LANES,
    Ints,
    item,
    lowest_bit,
    matches_none,
    put,
    shifted,
)
from tilefolio.solver.search.kernels.breadth_first_loop import MIXER, RowTable
from tilefolio.solver.search.kernels.native import compiled
from tilefolio.solver.search.kernels.watch import Watch

Indices = NDArray[np.int32]

MOST_EDGES = 20_000_000  # of 16 bytes each
_PIECE_BITS = 5
_MOST_PATHS = 1 << 50  # where their count stops


class Fronts(NamedTuple):
    """The fronts and edges that lie on some path. Every edge leads to a higher number."""

    sources: Indices  # of the edges, ascending
    targets: Indices
    pieces: NDArray[np.int8]
    before: Ints  # for each front, the paths from the first one
    after: Ints  # and those to the last one


class _Edges(NamedTuple):
    windows: Ints  # of their targets
    sources: Indices
    # At first, the edge before with the same target item, or -1. Later, the target's number.
    links: Indices
    latest: Ints  # for each item, the last edge that leads there
    sizes: Ints  # and the number of those


class Graph(NamedTuple):
    """Every edge that can be reached, dead ends included."""

    sources: Indices  # each shifted left, with its piece in the low bits
    targets: Indices
    fronts: int
    covers: bool  # whether the last front is the one at which every item is covered


def graph_of(moves: RowTable, pieces: Ints, most: int, watch: Watch) -> Graph | None:
    """The graph of fronts, or None as soon as it looks like having more than `most` edges."""
    items, widest = len(moves.starts) - 1, int(np.diff(moves.starts).max())
    edges = _Edges(
        np.empty(most, np.int64),
        np.empty(most, np.int32),
        np.empty(most, np.int32),
        np.full(items + 1, -1, np.int64),
        np.zeros(items + 1, np.int64),
    )
    # Edge 0 only leads to the first front.
    edges.windows[0], edges.links[0], edges.latest[0], edges.sizes[0] = 0, -1, 0, 1
    reach, fitting = int(moves.window.max()).bit_length(), np.empty(widest + 1, np.int64)
    fronts, count = 0, 1
    for first in range(items + 1):
        watch.check()
        size = int(edges.sizes[first])
        # The fronts thin out once the window reaches the end, but never before the middle.
        if count + size * (items - first - min(reach, items // 2)) // 2 > most:
            return None
        windows, seen = np.empty(size, np.int64), np.zeros(2 << size.bit_length(), np.int32)
        found = _number(edges, first, fronts, windows, seen)
        if first < items:
            count = _leave(moves, pieces, edges, first, fronts, windows[:found], count, fitting)
        if count < 0:
            return None
        fronts += found
    return Graph(edges.sources[1:count], edges.links[1:count], fronts, found > 0)


def without_dead_ends(graph: Graph) -> Fronts:
    """The part of the graph that lies on some whole path. This overwrites the graph's edges."""
    sources, targets, fronts, covers = graph
    before, after = np.zeros((2, fronts), np.int64)
    before[0], after[-1] = 1, covers
    kept = _count_paths(sources, targets, before, after)
    live = after > 0
    number = np.cumsum(live, dtype=np.int32) - 1
    sources, own = np.divmod(sources[:kept], np.int32(1 << _PIECE_BITS))
    ends = number[sources], number[targets[:kept]]
    return Fronts(*ends, own.astype(np.int8), before[live], after[live])


@compiled
def _number(e: _Edges, first: int, base: int, windows: Ints, seen: Indices) -> int:
    """Number the different fronts at one item from `base` on, and list their windows."""
    edge, count, drop = e.latest[first], 0, 64 - lowest_bit(len(seen))
    while edge >= 0:
        window = item(e.windows, edge)
        slot = shifted(window * MIXER, drop)
        while item(seen, slot) and item(windows, item(seen, slot) - 1) != window:
            slot = slot + 1 & len(seen) - 1
        if not item(seen, slot):
            put(windows, count, window)
            count += 1
            put(seen, slot, count)
        earlier = item(e.links, edge)
        put(e.links, edge, base + item(seen, slot) - 1)
        edge = earlier
    return count


@compiled
def _leave(
    m: RowTable,
    pieces: Ints,
    e: _Edges,
    first: int,
    base: int,
    windows: Ints,
    count: int,
    fitting: Ints,
) -> int:
    """Add the edges from the fronts at one item. Returns their new count, or -1 if too many."""
    begin, end = m.starts[first], m.starts[first + 1]
    for front in range(len(windows)):
        own, fits = item(windows, front), 0
        for row in range(begin, end):
            put(fitting, fits, row)
            fits += own & item(m.window, row) == 0
        if count + fits > len(e.links):
            return -1
        for k in range(fits):
            row = item(fitting, k)
            window = own | item(m.window, row)
            if matches_none(window, m.pockets, 2 * LANES * row):
                skipped = lowest_bit(~window) + 1
                target = first + skipped
                put(e.windows, count, shifted(window >> 1, skipped - 1))
                put(e.sources, count, base + front << _PIECE_BITS | item(pieces, row))
                put(e.links, count, item(e.latest, target))
                put(e.latest, target, count)
                put(e.sizes, target, item(e.sizes, target) + 1)
                count += 1
    return count


@compiled
def _count_paths(sources: Indices, targets: Indices, before: Ints, after: Ints) -> int:
    """Count each front's paths, and drop the edges to dead ends. Returns how many are kept."""
    for edge in range(len(sources) - 1, -1, -1):
        source = item(sources, edge) >> _PIECE_BITS
        put(after, source, min(_MOST_PATHS, item(after, source) + item(after, item(targets, edge))))
    kept = 0
    for edge in range(len(sources)):
        source, target = item(sources, edge), item(targets, edge)
        if item(after, target):
            paths = item(before, target) + item(before, source >> _PIECE_BITS)
            put(before, target, min(_MOST_PATHS, paths))
            put(sources, kept, source)
            put(targets, kept, target)
            kept += 1
    return kept
