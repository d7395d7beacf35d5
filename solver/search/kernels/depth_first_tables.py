"""A cover as the bit sets that the kernel reads.

A *state* is one bit for each row that is still possible, then one for each item still open.
Rows are sorted by their first item, so the rows that can fill the first open item lie side by
side, and all before them are dead.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cover import Cover, Rows, in_order, padded, stacked
from tilefolio.solver.search.kernels.bits import (
    BLOCK,
    Bytes,
    Ints,
    block_merge,
    block_within,
    block_without,
    lowest_bit,
    word,
)
from tilefolio.solver.search.kernels.native import compiled, inlined

# A mask for each row takes rows² bits. Past this many, a row's items are struck out one by one.
MOST_ROWS_WITH_MASKS = 24_000


class Tables(NamedTuple):
    items: int
    pieces: int
    size: int  # bytes in a state
    open_at: int  # the byte of a state at which the items start
    row_masks: int  # the byte of `masks` at which the rows' masks start; 0 if there are none
    masks: Bytes  # what covering each item, using up each piece and choosing each row strikes out
    row_items: Rows  # as columns, which are the items, then the pieces, then the spare items
    piece: Ints
    single: Ints  # 1 for a piece that its rows' own masks strike out
    uses: Ints
    length: Ints  # how many items each row covers
    clashes: Ints  # the same with its spare items
    starts: Ints  # for each item, the byte that holds the first row to start there
    begins: Ints  # for each item and piece, the byte that holds its first row
    ends: Ints  # ... and the byte after its last
    span: int  # bytes of `marks` for each row
    marks: Bytes  # a 1 for each item of a row, counted from `mark_at`
    mark_at: Ints


def _blocks(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


def byte_array(size: int) -> Bytes:
    """Zeros that start on a cache line and end in a spare block."""
    raw = np.zeros(size + BLOCK + 64, np.uint8)
    skip = -raw.ctypes.data % 64
    return raw[skip : skip + size + BLOCK]


def tables_of(cover: Cover) -> tuple[Tables, NDArray[np.intp]]:
    """The tables, and the cover's number for each of their rows.

    One more row, the *root*, covers an item and uses a piece of its own. Every walk chooses it
    after its starting rows, so the first real choice is made like any other.
    """
    root = cover.items - cover.spare
    items, most = root + 1, np.array([*(most for _, most in cover.copies), 1], np.int64)
    rows = stacked([padded(cover.rows), np.array([[root]], np.int32)])
    rows[:-1][rows[:-1] >= root] += 1 + len(most)
    rows = in_order(rows)
    order = np.argsort(rows[:, 0], kind="stable")
    rows = rows[order]
    count, columns = len(rows), items + len(most) + cover.spare
    length = (rows.view(np.uint32) < items).sum(axis=1, dtype=np.int64)
    open_at = -(-count // 64) * 8 + 8  # a word read at the last row must not reach the items
    size = _blocks(open_at + -(-items // 64) * 8)
    has_masks = count <= MOST_ROWS_WITH_MASKS
    mark_at = rows[:, 0].astype(np.int64) // BLOCK * BLOCK
    span = _blocks(int((rows[np.arange(count), length - 1] - mark_at).max(initial=0)) + 1)
    uses = np.ones(count, np.int64) if cover.uses is None else np.array([*cover.uses, 1], np.int64)
    tables = Tables(
        items=items,
        pieces=len(most),
        size=size,
        open_at=open_at,
        row_masks=columns * size * has_masks,
        masks=byte_array((columns + count * has_masks) * size),
        row_items=rows,
        piece=np.append(np.asarray(cover.pieces, np.int64), len(cover.copies))[order],
        single=((most == 1) & has_masks).astype(np.int64),
        uses=uses[order],
        length=length,
        clashes=(rows >= 0).sum(axis=1, dtype=np.int64),
        starts=np.searchsorted(rows[:, 0], np.arange(items)).astype(np.int64) // 8,
        begins=np.zeros(columns, np.int64),
        ends=np.zeros(columns, np.int64),
        span=span,
        marks=byte_array(count * span),
        mark_at=mark_at,
    )
    _fill(tables)
    return tables, order


@inlined
def _set(bits: Bytes, at: int, bit: int) -> None:
    bits[at + (bit >> 3)] |= 1 << (bit & 7)


@compiled
def _fill(t: Tables) -> int:
    masks, size = t.masks, t.size
    for column in range(t.items):
        _set(masks, column * size + t.open_at, column)
    for row in range(len(t.piece)):
        for k in range(t.clashes[row] + 1):
            column = t.row_items[row, k] if k < t.clashes[row] else t.items + t.piece[row]
            if k < t.length[row]:
                t.marks[row * t.span + column - t.mark_at[row]] = 1
            _set(masks, column * size, row)
            if not t.ends[column]:
                t.begins[column] = row >> 3
            t.ends[column] = (row >> 3) + 1
    for row in range(len(t.piece) if t.row_masks else 0):
        for k in range(t.clashes[row] + t.single[t.piece[row]]):
            column = t.row_items[row, k] if k < t.clashes[row] else t.items + t.piece[row]
            for at in range(0, size, BLOCK):
                block_merge(masks, t.row_masks + row * size + at, masks, column * size + at)
    return 0


@compiled
def sharpen(t: Tables, live: Bytes, doomed: Bytes, reach: int, begin: int, end: int) -> int:
    """Strike out rows, and pairs of rows, that leave some item impossible to cover.

    Once a row is chosen, a nearby item has a few candidates left. With none, the row is dead. A
    second row that clashes with all of them can't be in a solution with the first, and joins its
    mask. So the kernel avoids sealed pockets at no cost, and without knowing any geometry.
    This looks at the rows from `begin` to `end`, and at items within `reach` of theirs. `doomed`
    is scratch. Returns the number of finds.
    """
    masks, size, finds = t.masks, t.size, 0
    for row in range(begin, end):
        own = t.row_masks + row * size
        first, last = t.row_items[row, 0], t.row_items[row, t.length[row] - 1]
        for near in range(max(0, first - reach), min(t.items, last + reach + 1)):
            if not word(live, row >> 3) >> (row & 7) & 1:
                break
            if word(masks, own + t.open_at + (near >> 3)) >> (near & 7) & 1:
                continue
            # Rows that only clash by using the same piece lie anywhere, and are seldom doomed.
            low = t.begins[max(0, near - reach)] // BLOCK * BLOCK
            high = min(t.open_at, t.starts[min(t.items - 1, near + reach)] + 8)
            for at in range(low, high, BLOCK):
                block_merge(doomed, at, live, at)
                block_without(doomed, at, at, masks, own + at)
                block_without(doomed, at, at, masks, near * size + at)
            candidates, left = 0, 1
            # The first and the last candidates have least in common, so take them in turn.
            front, back = t.begins[near], t.ends[near]
            while left and front < back:
                if candidates & 1:
                    back -= 8
                    at = max(back, front)
                else:
                    at = front
                    front += 8
                bits = word(live, at) & word(masks, near * size + at) & ~word(masks, own + at)
                while bits and left:
                    other = t.row_masks + (at * 8 + lowest_bit(bits)) * size
                    bits &= bits - 1
                    candidates += 1
                    left = 0
                    for block in range(low, high, BLOCK):
                        left |= block_within(doomed, block, masks, other + block)
            if not candidates:
                live[row >> 3] &= 255 ^ 1 << (row & 7)
                finds += 1
            for at in range(low, high if left and candidates else low, 8):
                bits = word(doomed, at) & word(live, at)
                while bits:
                    other = at * 8 + lowest_bit(bits)
                    bits &= bits - 1
                    if other < len(t.piece):
                        _set(masks, own, other)
                        _set(masks, t.row_masks + other * size, row)
                        finds += 1
    return finds
