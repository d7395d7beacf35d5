"""Drives the depth-first kernel, coming back to Python often enough to be stopped."""

import hashlib
import threading
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tilefolio.solver.placements.cover import Cover, Rows, stacked
from tilefolio.solver.search.kernels import depth_first_loop as loop
from tilefolio.solver.search.kernels.bits import BLOCK, Ints
from tilefolio.solver.search.kernels.depth_first_tables import byte_array, sharpen, tables_of
from tilefolio.solver.search.kernels.watch import Watch

Copies = Sequence[tuple[int, int]]

ALWAYS = 1 << 30
FIRST_MEMO_BYTES = 1 << 20  # fits the processor's cache
_NO_LISTING = np.empty((0, 0), np.int32)
_NO_MEMO = np.zeros((1, 2), np.int64)
_SLICE_SECONDS = 0.05
_MOST_LISTED = 8192
_CAREFUL_COST = 20  # a node that looks for the scarcest item, in nodes that take the first
_SHARPENED_AT_ONCE = 256


class Branch(NamedTuple):
    """A part of the search tree."""

    rows: tuple[int, ...] = ()  # chosen beforehand
    banned: tuple[int, ...] = ()
    copies: tuple[tuple[int, int], ...] | None = None  # replaces the cover's, within its maxima


def _noise(seed: object, words: int) -> Ints:
    return np.frombuffer(hashlib.shake_128(repr(seed).encode()).digest(8 * words), np.int64)


class DepthFirst:
    """Searches one cover any number of times, from any number of threads.

    Down to depth `careful` it branches on the item with the fewest rows, and below that on the
    first open item, which is many times quicker for each node. `reach` is how far `sharpen`
    looks, in items, and 0 skips it. The memo grows up to `memo_bytes`, a power of two.
    """

    def __init__(
        self, cover: Cover, careful: int = ALWAYS, reach: int = 0, memo_bytes: int = 0
    ) -> None:
        self.cover, self.careful = cover, careful
        self.nodes = 0  # visited so far; only roughly, if threads share the searcher
        self._tables, order = tables_of(cover)
        t = self._tables
        # The rows in the order in which they are tried, and each one's turn. -1 maps to -1.
        self.order = np.append(order[:-1], -1).astype(np.int32)
        self.turn = np.append(np.argsort(order[:-1]), -1).astype(np.int32)
        bits = np.zeros(8 * (t.size + BLOCK), np.uint8)
        bits[: len(order)] = bits[8 * t.open_at :][: t.items] = 1
        self._live = np.packbits(bits, bitorder="little")
        self._scale = int(t.uses.max())
        self._shortest = np.full(t.pieces, t.items * self._scale, np.int64)
        np.minimum.at(self._shortest, t.piece, t.length * self._scale // t.uses)
        self._depth = t.items // int(t.length[:-1].min(initial=t.items)) + 1
        noise = _noise("keys", 2 * (len(t.ends) + 1)).reshape(-1, 2).copy()
        noise[-1] = 0  # for padding
        self._item_keys = noise.take(t.row_items.T, axis=0).sum(axis=0)
        self._piece_keys = noise.take(t.items + t.piece, axis=0) * t.uses[:, None]
        self._roots: dict[object, tuple[np.ndarray, ...]] = {}
        self._memo_bytes, self._growing = memo_bytes, threading.Lock()
        self._memo = np.zeros((max(1, min(memo_bytes, FIRST_MEMO_BYTES) // 16), 2), np.int64)
        self.sharpen(reach)

    def sharpen(self, reach: int, watch: Watch | None = None) -> int:
        """Strike out impossible rows and pairs of rows, and return how many. It can be repeated."""
        if not reach or not self._tables.row_masks:
            return 0
        self._roots.clear()
        scratch, finds = byte_array(self._tables.size), 0
        for first in range(0, len(self.turn), _SHARPENED_AT_ONCE):
            if watch:
                watch.check()
            last = min(len(self.turn), first + _SHARPENED_AT_ONCE)
            finds += sharpen(self._tables, self._live, scratch, reach, first, last)
        return finds

    def find(
        self,
        start: Sequence[int] = (),
        copies: Copies | None = None,
        limit: int | None = None,
        watch: Watch | None = None,
    ) -> Rows:
        """The solutions that contain the rows `start`, in the order found."""
        parts: list[Rows] = []
        for part in self.batches(_branch(start, copies), watch, limit or 64):
            parts.append(part)
            if limit is not None and sum(map(len, parts)) >= limit:
                break
        return stacked(parts)[:limit]

    def count(
        self, start: Sequence[int] = (), copies: Copies | None = None, watch: Watch | None = None
    ) -> int:
        return sum(self.counts(_branch(start, copies), watch))

    def trial(self, branches: Sequence[Branch], cost: int) -> tuple[tuple[int, ...], bool]:
        """Count each branch within a budget of `cost` nodes. Also says whether all finished."""
        last_node = self.nodes + cost // (_CAREFUL_COST if self.careful else 1)
        counts = tuple(sum(self.counts(branch, None, last_node)) for branch in branches)
        return counts, self.nodes < last_node

    def counts(
        self, branch: Branch, watch: Watch | None = None, last_node: int | None = None
    ) -> Iterator[int]:
        """The solutions counted in each slice of the search."""
        before = 0
        for found in self._slices(self._walk(branch), _NO_LISTING, watch, last_node):
            yield found - before
            before = found

    def batches(
        self,
        branch: Branch,
        watch: Watch | None = None,
        size: int = _MOST_LISTED,
        paced: bool = True,
    ) -> Iterator[Rows]:
        """The solutions found in each slice of the search, at most `size` at a time.

        Slices are `paced` by the clock, or else all have the same few nodes.
        """
        return self._listed(self._walk(branch), min(size, _MOST_LISTED), watch, paced)

    def children(self, branch: Branch) -> list[Branch]:
        """The branch split at its next choice. A finished solution gives just itself."""
        walk = self._walk(branch, len(branch.rows) + 2)
        return [
            Branch(tuple(row for row in rows if row >= 0), branch.banned, branch.copies)
            for part in self._listed(walk, 64, None)
            for rows in part.tolist()
        ]

    def _listed(
        self, walk: loop.Walk, size: int, watch: Watch | None, paced: bool = True
    ) -> Iterator[Rows]:
        listing = np.empty((size, max(self._depth, len(walk.forced))), np.int32)
        for _ in self._slices(walk, listing, watch, None, paced):
            rows = listing[: walk.status[loop.LISTED]]
            yield self.order[np.delete(rows, len(walk.forced) - 1, axis=1)]

    def _slices(
        self,
        walk: loop.Walk,
        listing: Rows,
        watch: Watch | None,
        last_node: int | None = None,
        paced: bool = True,
    ) -> Iterator[int]:
        """Advance the walk a slice at a time, and give its count so far after each."""
        t, found, high = self._tables, 0, np.zeros((self._depth + 4, 0), np.int64)
        tally = np.zeros(t.items + t.span + BLOCK, np.uint8) if self.careful else None
        budget, over = 2_000 if self.careful else 100_000, walk.frames[loop.SLACK] < 0
        while not over:
            if watch:
                watch.check()
            if last_node is not None and (budget := min(budget, last_node - self.nodes)) <= 0:
                return
            # A walk that stops at some depth counts branches, which must stay out of the memo.
            memo = self._grown_memo(found) if walk.deepest < 0 else _NO_MEMO
            if more := memo.shape[1] - 2 - high.shape[1]:
                high = np.pad(high, [(0, 0), (0, more)])
            began, before = time.perf_counter(), int(walk.status[loop.NODES])
            over = loop.advance(t, walk, memo, high if high.size else None, tally, listing, budget)
            nodes = int(walk.status[loop.NODES]) - before
            self.nodes += nodes
            if paced and nodes >= budget and time.perf_counter() - began < _SLICE_SECONDS / 2:
                budget *= 2
            digits = [int(walk.status[loop.FOUND]), *high[0].tolist()]
            yield (found := sum(d << k * loop.DIGIT_BITS for k, d in enumerate(digits)))

    def _grown_memo(self, found: int) -> Ints:
        """The memo, with more entries as the search goes on, and more digits as `found` needs."""
        with self._growing:
            memo = self._memo
            room = 2 * memo.nbytes <= self._memo_bytes
            # Doubled or halved, the memo keeps its entries where their hashes look for them.
            if found.bit_length() >= (memo.shape[1] - 1) * loop.DIGIT_BITS:
                kept = memo if room else memo[: max(2, len(memo) // 2)]
                self._memo = np.pad(kept, [(0, 0), (0, memo.shape[1])])
            elif room and self.nodes > 32 * len(memo):
                self._memo = np.tile(memo, (2, 1))
            return self._memo

    def _root(self, branch: Branch) -> tuple[np.ndarray, ...]:
        """The parts of a walk that don't depend on its starting rows."""
        t, key = self._tables, (branch.banned, branch.copies)
        if (root := self._roots.get(key)) is not None:
            return root
        fewest, most = np.array([*(branch.copies or self.cover.copies), (1, 1)], np.int64).T.copy()
        if any(now > was for now, (_, was) in zip(most, self.cover.copies, strict=False)):
            raise ValueError("a branch can't allow more copies than its cover")
        live = np.unpackbits(self._live, bitorder="little")
        live[self.turn[list(branch.banned)]] = 0
        live[: len(t.piece)] &= t.uses <= most[t.piece]
        # States that differ only in the use of a piece that can't run out have the same solutions.
        counted = (fewest > 0) | ((most + 1) * self._shortest < t.items * self._scale)
        keys = self._item_keys + self._piece_keys * counted[t.piece, None]
        frame = np.zeros(loop.FRAME, np.int64)
        frame[loop.SLACK] = t.items * self._scale - fewest @ self._shortest
        frame[[loop.SLOT, loop.CHECK]] = _noise(key, 2)
        root = np.packbits(live, bitorder="little"), frame, fewest, most, keys.ravel()
        if len(self._roots) >= 256:
            self._roots = {}
        self._roots[key] = root
        return root

    def _walk(self, branch: Branch, deepest: int = -1) -> loop.Walk:
        t = self._tables
        live, frame, fewest, most, keys = self._root(branch)
        forced = np.append(self.turn[list(branch.rows)], len(t.piece) - 1).astype(np.int64)
        states = byte_array((self._depth + 2) * t.size)
        states[: len(live)] = live
        frames = np.zeros((self._depth + 2) * loop.FRAME, np.int64)
        frames[: loop.FRAME] = frame
        frames[loop.EFFORT :: loop.FRAME] = 20 * loop.WORTH_REMEMBERING
        at, bit = divmod(int(forced[0]), 8)
        frames[loop.AT], frames[loop.CANDIDATES] = at, live[at] & 1 << bit
        return loop.Walk(
            states=states,
            frames=frames,
            status=np.zeros(4, np.int64),
            used=np.zeros(t.pieces, np.int64),
            fewest=fewest,
            most=most,
            shortest=self._shortest,
            scale=self._scale,
            keys=keys,
            forced=forced,
            careful=self.careful,
            deepest=deepest,
        )


def _branch(start: Sequence[int], copies: Copies | None) -> Branch:
    return Branch(tuple(map(int, start)), (), None if copies is None else tuple(copies))
