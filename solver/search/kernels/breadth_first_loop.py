"""The breadth-first kernel, which counts solutions a batch of states at a time.

A state is its first open item, a *window* with a bit for each of the next 63 items that is
covered, and a word of counters for the pieces. States wait in a bucket for their first open item,
each with the number of ways to reach it. Equal states are merged. No loop branches on a state, so
the processor never mispredicts, which is where a depth-first search spends most of its time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.search.kernels.bits import (
    BLOCK,
    KEY_BYTES,
    LANES,
    Bytes,
    Ints,
    block_both,
    block_lookup,
    block_without,
    item,
    lowest_bit,
    matches_none,
    put,
    shifted,
    word,
)
from tilefolio.solver.search.kernels.native import compiled, inlined

WINDOW, PIECES, WAYS, STATE = range(4)  # the fields of a state, and their number
CHUNK = 128  # states that are expanded together
GROUP = 8 * BLOCK  # rows that one look-up tests
MIXER = 0x2545F4914F6CDD1D
_MOST_WAYS = 1 << 61
_MERGES_A_STATE = 3  # expanding a state costs about as much as merging so many
_MERGES_SKIPPED = 15  # after one that didn't pay


class RowTable(NamedTuple):
    """The rows of a cover, in the order of their first items."""

    starts: Ints  # for each item, the first row that starts there
    window: Ints  # the items that a row covers after its first
    step: Ints  # what it adds to the counters
    guard: Ints  # the number of the counters' bit that says that its piece is used up
    due: Ints  # for each item, the guard bits of the pieces that can't be left until then
    pockets: NDArray[np.int32]  # for each row, windows in which it seals an item off


class Buckets(NamedTuple):
    """One sweep in progress."""

    states: Ints  # the same room for each item, and for the solutions
    ends: Ints  # the word after each bucket's last state
    begun: Ints  # 1 for a bucket that is merged and partly expanded
    expanded: Ints  # the states of each bucket so far
    skips: Ints  # how many more times each bucket goes unmerged
    full: int  # a bucket of this many words is expanded before any earlier one
    seen: NDArray[np.int32]  # a hash table of states
    table: Bytes  # by group of rows, byte of a state and its value: the rows that fit
    fitting: Bytes  # for each state of a chunk
    queue: Ints


@inlined
def _tabulate(m: RowTable, table: Bytes, first: int) -> None:
    """Make the table for the rows that start at one item."""
    begin, end, page = m.starts[first], m.starts[first + 1], 256 * BLOCK
    for group in range(0, end - begin, GROUP):
        base = group // GROUP * KEY_BYTES * page
        for at in range(base, base + KEY_BYTES * page, page):
            for k in range(BLOCK):
                put(table, at + k, (1 << max(0, min(8, end - begin - group - 8 * k))) - 1)
            for bit in range(8):
                block_without(table, at + (BLOCK << bit), at, table, len(table) - BLOCK)
        for k in range(min(GROUP, end - begin - group)):
            bits, bit = item(m.window, begin + group + k), 64 + item(m.guard, begin + group + k)
            while True:
                at = base + (bit >> 3) * page + (BLOCK << (bit & 7)) + (k >> 3)
                put(table, at, item(table, at) & ~(1 << (k & 7)))
                if not bits:
                    break
                bit, bits = lowest_bit(bits), bits & bits - 1
        for at in range(base, base + KEY_BYTES * page, page):
            for value in range(3, 256):
                low = value & -value
                block_both(table, at + value * BLOCK, at + low * BLOCK, at + (value - low) * BLOCK)


@inlined
def _merge(b: Buckets, begin: int, end: int) -> int:
    """Merge the equal states that a hash table finds, adding their weights. Returns the new end."""
    states, seen, to = b.states, b.seen, begin
    drop = 64 - lowest_bit(len(seen))
    for at in range(begin, end, STATE):
        window, pieces, ways = item(states, at), item(states, at + PIECES), item(states, at + WAYS)
        slot = shifted((window * MIXER + pieces) * MIXER, drop)
        # An entry may be left from any earlier batch, so it is checked against the state itself.
        other = min(begin + item(seen, slot), to)
        put(states, to, window)
        put(states, to + PIECES, pieces)
        put(states, to + WAYS, 0)
        differs = item(states, other) ^ window | item(states, other + PIECES) ^ pieces
        other = to if differs | item(states, other + WAYS) & _MOST_WAYS else other
        put(states, other + WAYS, item(states, other + WAYS) + ways)
        put(seen, slot, other - begin)
        to += STATE * (other == to)
    return to


@inlined
def _merge_paid(b: Buckets, first: int, size: int, removed: int) -> bool:
    """Whether the states that a merge removed would have led to more work than it took.

    In a chunky solid few states are equal, and the late ones have few descendants.
    """
    later = 0
    for bucket in range(first, len(b.expanded)):
        later += item(b.expanded, bucket)
    own = item(b.expanded, first)
    return not own or _MERGES_A_STATE * removed * (later / own) >= size


@inlined
def _expand(m: RowTable, b: Buckets, first: int, begin: int, end: int) -> int:
    """Put the children of a chunk of states in their buckets. Returns the rows tried."""
    states, ends, queue, fitting = b.states, b.ends, b.queue, b.fitting
    due, tried, count = item(m.due, first), 0, (end - begin) // STATE
    for rows in range(item(m.starts, first), item(m.starts, first + 1), 64):
        group, part = divmod((rows - item(m.starts, first)) >> 3, BLOCK)
        if not part:
            table = group * KEY_BYTES * 256 * BLOCK
            for k in range(count):
                at = begin + STATE * k
                block_lookup(
                    fitting, k * BLOCK, b.table, table, item(states, at), item(states, at + PIECES)
                )
        waiting = 0
        for k in range(count):
            bits, at = word(fitting, k * BLOCK + part), begin + STATE * k
            put(queue, waiting, bits)
            put(queue, waiting + 1, at)
            waiting += 2 * ((bits != 0) & (due & ~item(states, at + PIECES) == 0))
        # Each round takes one row from every state that has any left.
        while waiting:
            left = 0
            for k in range(0, waiting, 2):
                bits, at = item(queue, k), item(queue, k + 1)
                row = rows + lowest_bit(bits)
                bits &= bits - 1
                put(queue, left, bits)
                put(queue, left + 1, at)
                left += 2 * (bits != 0)
                window = item(states, at) | item(m.window, row)
                skipped = lowest_bit(~window) + 1
                to = item(ends, first + skipped)
                put(
                    ends,
                    first + skipped,
                    to + STATE * matches_none(window, m.pockets, 2 * LANES * row),
                )
                put(states, to + WAYS, item(states, at + WAYS))
                put(states, to + PIECES, item(states, at + PIECES) + item(m.step, row))
                put(states, to, shifted(window >> 1, skipped - 1))
            tried += waiting >> 1
            waiting = left
    return tried


@inlined
def _thin(states: Ints, begin: int, end: int, kept: int) -> int:
    """Resample the states, keeping their total weight. Returns the new end."""
    total = 0
    for at in range(begin, end, STATE):
        total += item(states, at + WAYS)
    share, to = total // kept + 1, begin
    owed = shifted(total * MIXER, 1) % share
    for at in range(begin, end, STATE):
        owed += item(states, at + WAYS)
        if owed >= share:
            put(states, to, item(states, at))
            put(states, to + PIECES, item(states, at + PIECES))
            put(states, to + WAYS, owed - owed % share)
            owed, to = owed % share, to + STATE
    return to


@compiled
def sweep(m: RowTable, b: Buckets, budget: int, kept: int) -> int:
    """Expand states until about `budget` rows are tried, or the solutions' bucket is full.

    Returns the work done, which is 0 at the end. If `kept` isn't 0, each bucket is thinned to so
    many states, and the result is an estimate of the whole search's work.
    """
    items, room = b.states.shape[0] - 1, b.states.shape[1]
    work, tabulated = 0, -1
    while work < budget and b.ends[items] - items * room < b.full:
        # The last bucket that is full or partly expanded, or else the first that holds anything.
        first = -1
        for bucket in range(items - 1, -1, -1):
            size = item(b.ends, bucket) - bucket * room
            if size:
                first = bucket
                if size >= b.full or item(b.begun, bucket):
                    break
        if first < 0:
            break
        begin, end = first * room, b.ends[first]
        if kept:
            end = _thin(b.states, begin, end, kept)
        elif b.skips[first] and not b.begun[first]:
            b.skips[first] -= 1
        elif not b.begun[first]:
            size = end - begin
            b.ends[first] = end = _merge(b, begin, end)
            if not _merge_paid(b, first, size, size - (end - begin)):
                b.skips[first] = _MERGES_SKIPPED
            if size >= b.full and 4 * (end - begin) < 3 * b.full:
                continue  # it has room again, and may merge with more
        if first != tabulated:
            tabulated = first
            _tabulate(m, b.table, first)
        crowded = False
        while end > begin and not crowded:
            start = max(begin, end - STATE * CHUNK)
            done = _expand(m, b, first, start, end) + (end - start) // STATE
            if kept:
                ways = 0
                for at in range(start, end, STATE):
                    ways += item(b.states, at + WAYS)
                done = ways
            b.expanded[first] += (end - start) // STATE
            work, end = work + done, start
            for bucket in range(first + 1, min(first + 64, items) + 1):
                crowded |= item(b.ends, bucket) - bucket * room >= b.full
        b.ends[first], b.begun[first] = end, end > begin
    return work
