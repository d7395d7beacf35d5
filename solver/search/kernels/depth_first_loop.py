"""The compiled part of the depth-first kernel: a search over bit sets that can pause anywhere."""

from typing import NamedTuple

from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.search.kernels.bits import (
    BLOCK,
    Bytes,
    Ints,
    bit_count,
    block_without,
    item,
    lowest_bit,
    put,
    tally_add,
    tally_least,
    tally_reset,
    word,
)
from tilefolio.solver.search.kernels.depth_first_tables import Tables
from tilefolio.solver.search.kernels.native import compiled, inlined

# The fields of a frame, one for each depth of the search.
COLUMN = 0  # the item or piece being branched on
AT = 1  # the byte of the state at which CANDIDATES starts
CANDIDATES = 2  # rows still to try, as bits
FIRST = 3  # the first open item
ROW = 4  # the row being tried
SLACK = 5  # open items beyond those that the pieces still owed will cover, times `scale`
SLOT = 6  # two independent hashes of the covered items and the used pieces
CHECK = 7
FOUND_BEFORE = 8
NODES_BEFORE = 9
EFFORT = 10  # sixteen times the running mean of the nodes below this depth
FRAME = 12

# The fields of Walk.status.
DEPTH, FOUND, NODES, LISTED = range(4)

# A look-up in the memo misses the processor's cache, which costs as much as several nodes.
WORTH_REMEMBERING = 12
# A count is a number in this base. Its lowest digit is kept apart, since it is seldom more.
DIGIT_BITS = 61
BASE = 1 << DIGIT_BITS
_MIXER = 0x2545F4914F6CDD1D


class Walk(NamedTuple):
    """One search in progress."""

    states: Bytes  # one for each depth
    frames: Ints
    status: Ints
    used: Ints  # copies of each piece
    fewest: Ints
    most: Ints
    shortest: Ints  # the fewest items that a copy of each piece covers, times `scale`
    scale: int  # keeps `shortest` above 0 where a row has more copies than items
    keys: Ints  # what each row adds to SLOT and CHECK
    forced: Ints  # the rows to start with
    careful: int  # branch on the column with the fewest rows down to this depth, then on the first
    deepest: int  # a walk that reaches this depth counts as a solution


@inlined
def _scarcest(t: Tables, w: Walk, tally: Bytes, state: int, first: int) -> int:
    """The item, or the last owed copy of a piece, that has the fewest rows; -1 at a dead end."""
    states, marks, span = w.states, t.marks, t.span
    low = first & -BLOCK
    for at in range(low, t.items, BLOCK):
        tally_reset(tally, at, word(states, state + t.open_at + (at >> 3)))
    for at in range(item(t.starts, first) & ~7, t.open_at, 8):
        bits = word(states, state + at)
        while bits:
            row = at * 8 + lowest_bit(bits)
            bits &= bits - 1
            to = item(t.mark_at, row)
            for block in range(0, span, BLOCK):
                tally_add(tally, to + block, marks, row * span + block)
    least, best = 255, first
    for at in range(low, t.items, BLOCK):
        rows = tally_least(tally, at)
        if rows < least:
            least, best = rows, at
    if least == 0:
        return -1
    while tally[best] != least:
        best += 1
    for piece in range(t.pieces):
        owed = item(w.fewest, piece) - item(w.used, piece)
        if owed > 0:
            column, rows = t.items + piece, 0
            enough = least if item(w.most, piece) - item(w.used, piece) == 1 else 1
            at = item(t.starts, first) & ~7
            while rows < enough and at < t.open_at:
                rows += bit_count(word(states, state + at) & word(t.masks, column * t.size + at))
                at += 8
            if rows == 0:
                return -1
            if rows < enough:
                least, best = rows, column
    return best


@inlined
def _digest(digits: Ints) -> int:
    """A hash of a count's higher digits, which leading zeros don't change."""
    digest = 0
    for k in range(len(digits) - 1, -1, -1):
        digest = (digest + digits[k]) * _MIXER
    return digest


@inlined
def _add(to: Ints, these: Ints, those: Ints, sign: int, carry: int) -> None:
    """to = these + sign * those + carry"""
    for k in range(len(to)):
        carry += these[k] + sign * those[k]
        to[k], carry = carry & BASE - 1, carry >> DIGIT_BITS


@compiled
def advance(
    t: Tables,
    w: Walk,
    memo: Ints,
    high: Ints | None,
    tally: Bytes | None,
    listing: Rows,
    budget: int,
) -> bool:
    """Search on for `budget` nodes, or until `listing` is full. Returns whether the walk is over.

    With an empty `listing`, solutions are only counted. `memo` maps states to their numbers of
    solutions. Threads share it without locks: an entry is (hash ^ count, digits of count), so one
    that is half written fails its check. The walk also pauses when its count needs more digits.

    `high` has the higher digits of FOUND, of a memo entry, and of each depth's FOUND_BEFORE.
    `tally` is scratch for a careful walk. Where either is None, the code that uses it is left out,
    so the rest runs and compiles faster.
    """
    masks, size, open_at, row_masks = t.masks, t.size, t.open_at, t.row_masks
    states, frames, used = w.states, w.frames, w.used
    starts, ends, items = t.starts, t.ends, t.items
    slots = len(memo) - 1
    depth, found, nodes, listed = w.status[DEPTH], w.status[FOUND], w.status[NODES], 0
    pause = nodes + budget
    frame, state = depth * FRAME, depth * size
    column, at, bits = frames[frame + COLUMN], frames[frame + AT], frames[frame + CANDIDATES]
    while True:
        if bits == 0:
            at += 8
            if at < item(ends, column) and depth >= len(w.forced):
                bits = word(states, state + at) & word(masks, column * size + at)
                continue
            if depth <= len(w.forced):
                depth = -1
                break
            effort = nodes - item(frames, frame + NODES_BEFORE)
            mean = item(frames, frame + EFFORT)
            put(frames, frame + EFFORT, mean + min(effort, 256) - (mean >> 4))
            below = found - item(frames, frame + FOUND_BEFORE)
            if slots > 0 and effort >= WORTH_REMEMBERING:
                slot, check = item(frames, frame + SLOT) & slots, item(frames, frame + CHECK)
                if high is not None:
                    _add(high[1], high[0], high[depth + 2], -1, below >> DIGIT_BITS)
                    below, check = below & BASE - 1, check ^ _digest(high[1])
                    for k in range(high.shape[1]):
                        memo[slot, k + 2] = high[1, k]
                memo[slot, 0], memo[slot, 1] = check ^ below, below
            depth, frame, state = depth - 1, frame - FRAME, state - size
            column, at = item(frames, frame + COLUMN), item(frames, frame + AT)
            bits = item(frames, frame + CANDIDATES)
            row = item(frames, frame + ROW)
            piece = item(t.piece, row)
            put(used, piece, item(used, piece) - item(t.uses, row))
            continue
        if nodes >= pause:
            break
        row = at * 8 + lowest_bit(bits)
        bits &= bits - 1
        nodes += 1

        # Most nodes are dead ends. Find that out from a few words, before making the new state.
        first, mask = item(frames, frame + FIRST), row_masks + row * size
        if row_masks:
            first &= ~63
            where = open_at + (first >> 3)
            left = word(states, state + where) & ~word(masks, mask + where)
            if left:
                first += lowest_bit(left)
                where = item(starts, first)
                rows = word(states, state + where) & ~word(masks, mask + where)
                if rows & word(masks, first * size + where) == 0 and where + 8 >= item(ends, first):
                    continue

        piece, uses = item(t.piece, row), item(t.uses, row)
        spare = item(w.most, piece) - item(used, piece) - uses
        owed = min(uses, max(0, item(w.fewest, piece) - item(used, piece)))
        slack = item(frames, frame + SLACK) - item(t.length, row) * w.scale
        slack += owed * item(w.shortest, piece)
        if spare < 0 or slack < 0:
            continue

        slot = item(frames, frame + SLOT) + item(w.keys, 2 * row)
        check = item(frames, frame + CHECK) + item(w.keys, 2 * row + 1)
        if (
            slots > 0
            and item(frames, frame + FRAME + EFFORT) >= 16 * WORTH_REMEMBERING
            and depth >= len(w.forced)
        ):
            below, digest = memo[slot & slots, 1], 0
            if high is not None:
                for k in range(high.shape[1]):
                    high[1, k] = memo[slot & slots, k + 2]
                digest = _digest(high[1])
            known = memo[slot & slots, 0] ^ below ^ digest == check
            if known and (below | digest == 0 or len(listing) == 0):
                found += below
                if high is not None:
                    _add(high[0], high[0], high[1], 1, found >> DIGIT_BITS)
                    found &= BASE - 1
                    if high[0, -1] >= BASE // 2:
                        break
                elif found >= BASE // 2:
                    break
                continue

        child = state + size
        low = item(starts, item(frames, frame + FIRST)) & -BLOCK
        if row_masks:
            for block in range(low, size, BLOCK):
                block_without(states, child + block, state + block, masks, mask + block)
        else:
            for k in range(item(t.clashes, row)):
                mask, source = t.row_items[row, k] * size, child if k else state
                for block in range(low, size, BLOCK):
                    block_without(states, child + block, source + block, masks, mask + block)
        if spare == 0 and not item(t.single, piece):
            mask = (items + piece) * size
            for block in range(low, size, BLOCK):
                block_without(states, child + block, child + block, masks, mask + block)
        first &= ~63
        while first < items and word(states, child + open_at + (first >> 3)) == 0:
            first += 64
        put(frames, frame + ROW, row)

        if first >= items or depth + 1 == w.deepest:
            found += 1
            if len(listing):
                for k in range(listing.shape[1]):
                    listing[listed, k] = frames[k * FRAME + ROW] if k <= depth else -1
                listed += 1
                if listed == len(listing):
                    break
            continue

        first += lowest_bit(word(states, child + open_at + (first >> 3)))
        put(used, piece, item(used, piece) + uses)
        branch = first
        if tally is not None and len(w.forced) <= depth + 1 < w.careful:
            branch = _scarcest(t, w, tally, child, first)
            if branch < 0:
                used[piece] -= uses
                continue
        put(frames, frame + COLUMN, column)
        put(frames, frame + AT, at)
        put(frames, frame + CANDIDATES, bits)
        depth, frame, state = depth + 1, frame + FRAME, child
        put(frames, frame + FIRST, first)
        put(frames, frame + SLACK, slack)
        put(frames, frame + SLOT, slot)
        put(frames, frame + CHECK, check)
        put(frames, frame + FOUND_BEFORE, found)
        put(frames, frame + NODES_BEFORE, nodes)
        if high is not None:
            for k in range(high.shape[1]):
                high[depth + 2, k] = high[0, k]
        column, at = branch, max(item(starts, first), item(t.begins, branch))
        bits = word(states, state + at) & word(masks, column * size + at)
        if depth < len(w.forced):
            row = w.forced[depth]
            at = row >> 3
            bits = word(states, state + at) & 1 << (row & 7) if at >= starts[first] else 0

    if depth >= 0:
        frames[frame + COLUMN], frames[frame + AT], frames[frame + CANDIDATES] = column, at, bits
    w.status[DEPTH], w.status[FOUND], w.status[NODES], w.status[LISTED] = (
        depth,
        found,
        nodes,
        listed,
    )
    return bool(depth < 0)
