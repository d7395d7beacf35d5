"""Counts by meeting in the middle, where a search would try each start with every ending.

Each path in the graph of fronts crosses its middle at one front. The ways from there back to the
first front are tallied by the pieces that they use. Each way on to the last front then looks up how
many of those use just the other pieces.

A *hand* is the pieces of part of a path, as one number: a counter for each piece, and above those
the hand's place in the tally. So hands add up.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.search.kernels.bits import Ints, item, put
from tilefolio.solver.search.kernels.front_graph import Fronts, Indices
from tilefolio.solver.search.kernels.native import compiled, inlined
from tilefolio.solver.search.kernels.watch import Watch

_MOST_HANDS = 1 << 20  # different ones
_STORED = 1 << 23  # hands that are kept for the fronts that have fewest paths
_BATCH = 1 << 16  # no stored list is longer
_MOST_PATHS = 1 << 31  # from one front of the middle, whose work can't be interrupted
_REPEATS = 16  # with more paths than this for each hand, a sweep does better, as it merges them
_SLICE = 10_000_000  # hands, in about a fiftieth of a second


class _Halves(NamedTuple):
    """The graph with its edges turned away from the middle, towards the nearer end."""

    edges_at: Indices  # by front
    targets: Indices
    pieces: NDArray[np.int8]
    hands: Ints  # of each piece alone
    spans: Indices  # for each front, where its hands lie in `stored`, or -1 twice
    stored: Ints
    empty: int  # the counters start so that a guard bit is set once a piece is used too often
    guards: int
    shift: int  # of a hand's place in the tally


def can_meet(copies: Ints) -> bool:
    """Whether each piece's fewest and most are equal, and the hands are few enough to tally."""
    fewest, most = copies.T.tolist()
    hands = math.prod(n + 1 for n in most)
    bits = sum(n.bit_length() + 1 for n in most if n) + hands.bit_length()
    return fewest == most and hands <= _MOST_HANDS and bits <= 62


class Meeting:
    """Counts the paths that use each piece exactly so many times."""

    def __init__(self, fronts: Fronts, copies: Ints) -> None:
        sources, targets, _, before, after = self._fronts = fronts
        self._copies, self._hands = copies, math.prod((copies + 1).tolist())
        self._late = late = before >= after  # true of every front that follows such a one
        late[:1] = False
        self._middle = np.unique(targets[late[targets] & ~late[sources]])
        paths = np.maximum(before, after)[self._middle]
        self.pays = paths.max(initial=0) < _MOST_PATHS and (
            after[self._middle].sum() <= _REPEATS * self._hands * len(paths)
        )

    def _halves(self, room: int) -> _Halves:
        """Split the graph. A middle front gets a second, higher number for its edges back."""
        (sources, targets, pieces, _, _), late, copies = self._fronts, self._late, self._copies
        widths = np.array([int(n).bit_length() + 1 if n else 0 for n in copies])
        shifts, shift = widths.cumsum() - widths, int(widths.sum())
        guards = np.where(copies, 1 << (widths - 1).clip(0), 0)
        steps = (1 << shifts) + (np.cumprod(copies + 1) // (copies + 1) << shift)
        back = np.arange(len(late), dtype=np.int32)
        back[self._middle] = len(late) + np.arange(len(self._middle))
        onward = late[sources]
        owners = np.where(onward, sources, back[targets])
        order = np.argsort(owners, kind="stable")
        count = len(late) + len(self._middle)
        spans, stored = np.full((count, 2), -1, np.int32), np.empty(room + 1, np.int64)
        spans[[0, len(late) - 1]], stored[0] = (0, 1), 0
        return _Halves(
            edges_at=np.append(0, np.bincount(owners, minlength=count).cumsum()).astype(np.int32),
            targets=np.where(onward, targets, sources)[order],
            pieces=pieces[order],
            hands=steps,
            spans=spans,
            stored=stored,
            empty=int(((guards - 1 - copies).clip(0) << shifts).sum()),
            guards=int((guards << shifts).sum()),
            shift=shift,
        )

    def counts(self, watch: Watch, stored: int = _STORED) -> Iterator[int]:
        """The solutions counted in each slice of the work, with room for so many `stored` hands."""
        if not len(self._middle):
            return
        halves, (*_, before, after) = self._halves(stored), self._fronts
        depth, widest = int(self._copies.sum()), int(np.diff(halves.edges_at).max())
        stack = np.empty(2 * (depth + 1) * widest + 3, np.int64)
        # Only a list that is read more than once is worth storing.
        shared = np.flatnonzero(np.bincount(halves.targets)[:-1] > 1)
        shared = shared[np.argsort(np.minimum(before, after)[shared], kind="stable")]
        _store(halves, shared, stack)
        batches, tally = np.empty((2, 2 * _BATCH + 1), np.int64), np.zeros(self._hands, np.int32)
        progress, begun = np.zeros(1, np.int64), watch.done
        while progress[0] < len(self._middle):
            watch.check()
            yield _meet(halves, self._middle, progress, stack, batches[0], batches[1], tally)
            watch.done = begun + (1 - begun) * int(progress[0]) / len(self._middle)


@inlined
def _begin(h: _Halves, stack: Ints, front: int) -> None:
    """Start a walk at a front. The stack is its top, and then pairs of a front and a hand."""
    stack[0], stack[1], stack[2] = 3, front, h.empty


@inlined
def _gather(h: _Halves, stack: Ints, out: Ints, at: int) -> int:
    """List the hands of the stack's paths, until it is empty or a batch is full. Returns the end.

    It writes up to two batches and one more word.
    """
    top, full = stack[0], at + _BATCH
    while top > 1 and at <= full:
        top -= 2
        front, hand = item(stack, top), item(stack, top + 1)
        if item(h.spans, 2 * front) >= 0:
            for k in range(item(h.spans, 2 * front), item(h.spans, 2 * front + 1)):
                both = hand + item(h.stored, k)
                put(out, at, both - h.empty)
                at += both & h.guards == 0
            continue
        for edge in range(item(h.edges_at, front), item(h.edges_at, front + 1)):
            both = hand + item(h.hands, item(h.pieces, edge))
            put(stack, top, item(h.targets, edge))
            put(stack, top + 1, both)
            top += 2 * (both & h.guards == 0)
    stack[0] = top
    return at


@compiled
def _store(h: _Halves, fronts: Ints, stack: Ints) -> int:
    """Store the hands of each front in turn, until a list is too long or the room runs out."""
    at = 1
    for front in fronts:
        if at + 2 * _BATCH >= len(h.stored):
            break
        _begin(h, stack, front)
        end = _gather(h, stack, h.stored, at)
        if end - at > _BATCH:
            break
        h.spans[front, 0], h.spans[front, 1], at = at, end, end
    return 0


@compiled
def _meet(
    h: _Halves,
    middle: Indices,
    progress: Ints,
    stack: Ints,
    early: Ints,
    late: Ints,
    tally: Indices,
) -> int:
    """The solutions through the next few fronts of the middle, from number `progress[0]` on."""
    total = work = 0
    while progress[0] < len(middle) and work < _SLICE:
        _begin(h, stack, len(h.spans) - len(middle) + progress[0])
        tallied = end = 0
        while stack[0] > 1:
            end = _gather(h, stack, early, 0)
            for k in range(end):
                place = item(early, k) >> h.shift
                put(tally, place, item(tally, place) + 1)
            tallied += end
        _begin(h, stack, middle[progress[0]])
        while tallied and stack[0] > 1:
            found = _gather(h, stack, late, 0)
            for k in range(found):
                total += item(tally, len(tally) - 1 - (item(late, k) >> h.shift))
            work += found
        if tallied == end:
            for k in range(end):
                put(tally, item(early, k) >> h.shift, 0)
        else:
            for k in range(len(tally)):
                put(tally, k, 0)
        progress[0] += 1
        work += tallied + 100
    return total
