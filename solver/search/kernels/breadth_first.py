"""Drives the breadth-first kernel, which counts. One pass through the items is a *sweep*."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tilefolio.solver.placements.cover import Cover, Rows, in_order, padded
from tilefolio.solver.search.kernels import breadth_first_loop as loop
from tilefolio.solver.search.kernels.bits import BLOCK, KEY_BYTES, LANES
from tilefolio.solver.search.kernels.depth_first import Branch
from tilefolio.solver.search.kernels.depth_first_tables import byte_array
from tilefolio.solver.search.kernels.front_graph import MOST_EDGES, graph_of, without_dead_ends
from tilefolio.solver.search.kernels.meet_in_the_middle import Meeting
from tilefolio.solver.search.kernels.pockets import pocket_tests, pockets_of
from tilefolio.solver.search.kernels.watch import Watch

_WINDOW, _COUNTER_BITS = 63, 32
_MOST_AT_AN_ITEM = 1024  # rows, which decide the room that a bucket needs
_STATE_BYTES = 3 << 26  # in all the buckets of one sweep
# Where the window spans most of the sweep, as in a chunky solid, few states merge, so it pays to
# keep them in the processor's cache.
_CHUNKY_BYTES = 3 << 22
_ROUGH_SAMPLE = 24  # states that an estimate keeps at each item
# How far along the sweep the items lie whose rows a listing notes.
_TRACED = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)
_SLICE = 4_000_000  # rows tried, in about a fiftieth of a second


class Remainder(NamedTuple):
    """What a branch leaves of a cover, with its open items numbered in the order of a sweep."""

    items: int
    rows: Rows  # sorted by their first items
    pieces: np.ndarray
    copies: np.ndarray  # the fewest and the most of each piece still to lay
    numbers: np.ndarray  # of the rows in the cover


def can_sweep(cover: Cover) -> bool:
    bits = sum((most - 1).bit_length() + 1 for _, most in cover.copies)
    return cover.uses is None and not cover.spare and bits <= _COUNTER_BITS


def remainder(cover: Cover, branch: Branch, order: np.ndarray | None = None) -> Remainder | None:
    """What the branch leaves, in this order of items. None if a row won't fit the window."""
    rows, pieces, laid = padded(cover.rows), np.asarray(cover.pieces), list(branch.rows)
    place = np.arange(cover.items) if order is None else order
    taken = np.zeros(cover.items + 1, bool)
    taken[rows[laid]], taken[-1] = True, False
    copies = (
        np.array(cover.copies) - np.bincount(pieces[laid], minlength=len(cover.copies))[:, None]
    )
    live = ~taken[rows].any(axis=1) & (copies[pieces, 1] > 0)
    live[list(branch.banned)] = False
    free = np.flatnonzero(~taken[:-1])
    number = np.full(cover.items + 1, -1, np.int32)
    number[free[np.argsort(place[free])]] = np.arange(len(free))
    kept = in_order(number[rows[live]])
    by_first = np.argsort(kept[:, 0], kind="stable")
    if not len(kept) or (kept.max(axis=1) - kept[:, 0]).max() > _WINDOW:
        return None
    if np.bincount(kept[:, 0]).max() > _MOST_AT_AN_ITEM:
        return None
    numbers = np.flatnonzero(live)[by_first]
    return Remainder(len(free), kept[by_first], pieces[numbers], copies.clip(0), numbers)


class BreadthFirst:
    """Counts the solutions of one remainder."""

    def __init__(self, left: Remainder) -> None:
        self._left, rows, (fewest, most) = left, left.rows, left.copies.T
        # A piece's counter starts so that its top bit, the guard, is set once none is left.
        widths = np.array([int(n - 1).bit_length() + 1 if n else 0 for n in most])
        self._shifts, self._widths = widths.cumsum() - widths, widths
        guards = self._shifts + widths - 1
        self._first = np.where(most, (1 << (widths - 1).clip(0)) - most, 0)
        last = np.full(len(most), -1)
        np.maximum.at(last, left.pieces, rows[:, 0])
        late = (np.arange(left.items)[:, None] > last) & (fewest == most) & (most > 0)
        ahead = rows[:, 1:].astype(np.int64) - rows[:, :1] - 1
        self._moves = loop.RowTable(
            starts=np.searchsorted(rows[:, 0], np.arange(left.items + 1)),
            window=np.where(rows[:, 1:] >= 0, 1 << ahead.clip(0), 0).sum(axis=1),
            step=1 << self._shifts[left.pieces],
            guard=guards[left.pieces],
            due=late @ (1 << guards.clip(0)),
            pockets=np.tile(np.repeat(np.array([0, 1], np.int32), LANES), (len(rows), 1, 1)),
        )

    def _buckets(self, states: int) -> loop.Buckets:
        """Empty buckets that each hold `states` states, with the first state in place."""
        items, widest = self._left.items, int(np.diff(self._moves.starts).max())
        room = loop.STATE * (states + min(states, loop.CHUNK) * widest + 1)
        buckets = loop.Buckets(
            states=np.empty((items + 1, room), np.int64),
            ends=np.arange(items + 1) * room,
            begun=np.zeros(items + 1, np.int64),
            expanded=np.zeros(items + 1, np.int64),
            skips=np.zeros(items + 1, np.int64),
            full=loop.STATE * states,
            seen=np.zeros(1 << states.bit_length(), np.int32),
            table=byte_array((-(-widest // loop.GROUP) * KEY_BYTES * 256 + 1) * BLOCK),
            fitting=byte_array(loop.CHUNK * BLOCK),
            queue=np.empty(2 * loop.CHUNK + 2, np.int64),
        )
        buckets.states[0, : loop.STATE] = 0, (self._first << self._shifts).sum(), 1
        buckets.ends[0] = loop.STATE
        return buckets

    def estimate(self, sample: int = _ROUGH_SAMPLE) -> int:
        """Estimate the nodes of the search tree from a sample of it."""
        return loop.sweep(self._moves, self._buckets(64 * sample), 1 << 61, sample)

    @cached_property
    def _pocketed(self) -> loop.RowTable:
        """The rows, with the tests that drop a state in which an item is sealed off."""
        rows, moves = self._left.rows, self._moves
        pockets = pockets_of(rows, self._left.items)
        return moves._replace(pockets=pocket_tests(pockets, rows, moves.starts, moves.window))

    def meeting(self, most: int, watch: Watch) -> Meeting | None:
        """The count that meets in the middle, if its graph takes at most so many edges."""
        graph = graph_of(self._pocketed, self._left.pieces.astype(np.int64), most, watch)
        return Meeting(without_dead_ends(graph), self._left.copies[:, 0]) if graph else None

    def rough_edges(self, watch: Watch) -> int:
        """The graph's edges with a quarter of the pieces, which is enough to compare orders."""
        left, most = self._left, MOST_EDGES // 10
        kept = np.isin(left.pieces, np.unique(left.pieces)[::4])
        few = BreadthFirst(left._replace(rows=left.rows[kept], pieces=left.pieces[kept]))
        graph = graph_of(few._moves, left.pieces[kept].astype(np.int64), most, watch)
        return len(graph.sources) if graph else most

    def counts(self, watch: Watch, nodes: int, memory: int = _STATE_BYTES) -> Iterator[int]:
        """The solutions counted in each slice of the search, which has about so many `nodes`."""
        for done in self._solved(self._pocketed, watch, nodes, memory):
            yield sum(done[:, loop.WAYS].tolist())

    def openings(self, watch: Watch, nodes: int) -> Iterator[tuple[int, ...]]:
        """The sets of the cover's rows with which solutions cover a few early items.

        Every solution has just one of them. A state notes these rows in the bits that its counters
        leave free, so only states with the same opening merge.
        """
        left, step, shift = self._left, self._moves.step.copy(), int(self._widths.sum())
        fields = []
        for share in _TRACED:
            rows = np.flatnonzero((left.rows == int(share * left.items)).any(axis=1))
            if shift + (width := len(rows).bit_length()) < 64:
                step[rows] += np.arange(len(rows)) << shift
                fields.append((shift, (1 << width) - 1, left.numbers[rows].tolist()))
                shift += width
        seen = set[tuple[int, ...]]()
        for done in self._solved(self._pocketed._replace(step=step), watch, nodes, _STATE_BYTES):
            for word in np.unique(done[:, loop.PIECES]).tolist():
                opening = tuple(sorted({rows[word >> at & mask] for at, mask, rows in fields}))
                if opening not in seen:
                    seen.add(opening)
                    yield opening

    def _solved(
        self, moves: loop.RowTable, watch: Watch, nodes: int, memory: int
    ) -> Iterator[np.ndarray]:
        """The states that are solutions, from each slice of the sweep."""
        left = self._left
        if 2 * int(moves.window.max()).bit_length() > left.items:
            memory = min(memory, _CHUNKY_BYTES)
        buckets = self._buckets(min(1 << 21, memory // (8 * loop.STATE * left.items)))
        begin, work, share = left.items * buckets.states.shape[1], 1, 0.0
        while work:
            watch.check()
            work = loop.sweep(moves, buckets, _SLICE, 0)
            share += work / max(1, nodes)
            watch.done = max(watch.done, min(share, 0.95))
            done = buckets.states[-1, : buckets.ends[-1] - begin].reshape(-1, loop.STATE)
            used = (
                done[:, loop.PIECES, None] >> self._shifts & (1 << self._widths) - 1
            ) - self._first
            yield done[(used >= left.copies[:, 0]).all(axis=1)]
            buckets.ends[-1] = begin
