"""Bill Cutler's search for the fewest slides after which bodies of cubes fall in two.

A position gives each body's offset from where it started, with body 0 held still. For each axis,
`gaps` says how far each body can slide before it meets each other one. A set of bodies can slide
by d if it holds every body that is nearer than d to one of its own, so the sets follow from a
transitive closure. Only slides forwards are tried: to slide a set back is to slide the rest on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .bits import Bytes, Ints, lowest_bit
from .native import compiled, inlined

MOST_BODIES = 62  # a set of them is one word
LOCKED, FULL = -1, -2
_FREE = 1 << 20  # the gap between bodies that never meet
_MIX = 0x2545F4914F6CDD1D


class SlidingBodies(NamedTuple):
    cubes: Ints  # (cube, axis): each body's cubes in turn. `lay_out` moves its box to the origin.
    starts: Ints  # where each body's cubes start, and then their number
    corners: Ints  # (body, axis): the low corner of its box
    sizes: Ints  # (body, axis): the sides of its box
    tables: Ints  # (i, j) for i < j: where the pair's table starts in `hits`
    hits: Bytes  # for each offset of i's box from j's, 1 if they overlap. It starts as zeros.


class SlidingState(NamedTuple):
    positions: NDArray[np.int16]  # (position, 3 * body + axis), in the order found
    parents: NDArray[np.int32]
    slots: NDArray[np.int32]  # a hash table of positions, counted from 1. Its size is a power of 2.
    gaps: Ints  # (axis, i, j)
    pushes: Ints  # (axis, i): the bodies that must go along with i
    stack: Ints  # (depth, 2): the bodies that are chosen to slide, and those chosen to stay


@compiled
def lay_out(cubes: Ints, starts: Ints, corners: Ints, sizes: Ints, tables: Ints) -> int:
    """Fill the last three, as SlidingBodies has them, and give the bytes that `hits` needs."""
    total = 0
    for j in range(len(sizes)):
        for axis in range(3):
            low = high = cubes[starts[j], axis]
            for cube in range(starts[j], starts[j + 1]):
                low, high = min(low, cubes[cube, axis]), max(high, cubes[cube, axis])
            for cube in range(starts[j], starts[j + 1]):
                cubes[cube, axis] -= low
            corners[j, axis], sizes[j, axis] = low, high - low + 1
        for i in range(j):
            tables[i, j], size = total, 1
            for axis in range(3):
                size *= sizes[i, axis] + sizes[j, axis] - 1
            total += size
    return total


@inlined
def _mark_hits(bodies: SlidingBodies) -> None:
    cubes, starts, sizes = bodies.cubes, bodies.starts, bodies.sizes
    for j in range(len(sizes)):
        for i in range(j):
            rows, columns = sizes[i, 1] + sizes[j, 1] - 1, sizes[i, 2] + sizes[j, 2] - 1
            middle = ((sizes[i, 0] - 1) * rows + sizes[i, 1] - 1) * columns + sizes[i, 2] - 1
            first, last = starts[j], starts[j + 1]
            for own in range(starts[i], starts[i + 1]):
                index = bodies.tables[i, j] + middle
                index -= (cubes[own, 0] * rows + cubes[own, 1]) * columns + cubes[own, 2]
                for other in range(first, last):
                    step = (cubes[other, 0] * rows + cubes[other, 1]) * columns + cubes[other, 2]
                    bodies.hits[index + step] = 1


@inlined
def _measure(bodies: SlidingBodies, state: SlidingState, position: int) -> None:
    """Fill `gaps`, which are those of the position before, for the pairs that lie differently."""
    sizes, corners, at, gaps = bodies.sizes, bodies.corners, state.positions, state.gaps
    before = max(position - 1, 0)
    for j in range(len(sizes)):
        for i in range(j):
            z = at[position, 3 * i] - at[position, 3 * j]
            y = at[position, 3 * i + 1] - at[position, 3 * j + 1]
            x = at[position, 3 * i + 2] - at[position, 3 * j + 2]
            moved = z ^ at[before, 3 * i] - at[before, 3 * j]
            moved |= y ^ at[before, 3 * i + 1] - at[before, 3 * j + 1]
            moved |= x ^ at[before, 3 * i + 2] - at[before, 3 * j + 2]
            if position and not moved:
                continue
            # From here on, these are the pair's place in its table.
            z += corners[i, 0] - corners[j, 0] + sizes[i, 0] - 1
            y += corners[i, 1] - corners[j, 1] + sizes[i, 1] - 1
            x += corners[i, 2] - corners[j, 2] + sizes[i, 2] - 1
            layers = sizes[i, 0] + sizes[j, 0] - 1
            rows, columns = sizes[i, 1] + sizes[j, 1] - 1, sizes[i, 2] + sizes[j, 2] - 1
            in_z, in_y, in_x = 0 <= z < layers, 0 <= y < rows, 0 <= x < columns
            index = bodies.tables[i, j] + (z * rows + y) * columns + x
            gaps[0, i, j], gaps[0, j, i] = _gaps_along(
                bodies.hits, index, rows * columns, z, layers * (in_y & in_x)
            )
            gaps[1, i, j], gaps[1, j, i] = _gaps_along(
                bodies.hits, index, columns, y, rows * (in_z & in_x)
            )
            gaps[2, i, j], gaps[2, j, i] = _gaps_along(
                bodies.hits, index, 1, x, columns * (in_z & in_y)
            )


@inlined
def _gaps_along(hits: Bytes, index: int, stride: int, here: int, length: int) -> tuple[int, int]:
    """The free steps ahead and behind on a line of a table. `index` is that of step `here`."""
    ahead, behind = _FREE, _FREE
    for step in range(max(here + 1, 0), length):
        if hits[index + (step - here) * stride]:
            ahead = step - here - 1
            break
    for step in range(min(here, length) - 1, -1, -1):
        if hits[index + (step - here) * stride]:
            behind = here - step - 1
            break
    return ahead, behind


@inlined
def _close(state: SlidingState, axis: int, distance: int) -> bool:
    """Fill `pushes` for a slide by this distance. False if each body would take all the others."""
    pushes, count = state.pushes, state.pushes.shape[1]
    for i in range(count):
        near = 1 << i
        for j in range(count):
            near |= (state.gaps[axis, i, j] < distance) << j
        pushes[axis, i] = near
    for j in range(count):
        for i in range(count):
            pushes[axis, i] |= pushes[axis, j] & -(pushes[axis, i] >> j & 1)
    common = -1
    for i in range(count):
        common &= pushes[axis, i]
    return bool(common != (1 << count) - 1)


@inlined
def _is_new(state: SlidingState, position: int) -> bool:
    """Enter the position in the hash table, unless an equal one is there."""
    at, slots, key = state.positions, state.slots, 0
    for k in range(at.shape[1]):
        key = (key + at[position, k]) * _MIX
    slot = key >> 32 & len(slots) - 1
    while slots[slot]:
        differ = 0
        for k in range(at.shape[1]):
            differ |= at[position, k] ^ at[slots[slot] - 1, k]
        if not differ:
            return False
        slot = slot + 1 & len(slots) - 1
    slots[slot] = position + 1
    return True


@compiled
def first_split(bodies: SlidingBodies, state: SlidingState, tries: int) -> int:
    """The nearest position in which some bodies can leave, which `pushes` then shows.

    LOCKED if there is none. FULL if `positions` or the number of slides to try ran out first.
    """
    at, stack, pushes = state.positions, state.stack, state.pushes
    count = len(bodies.sizes)
    everything, head, found = (1 << count) - 1, 0, 0
    found += _is_new(state, 0)
    _mark_hits(bodies)
    while head < found:
        _measure(bodies, state, head)
        movable, splits = 0, False
        for axis in range(3):
            if _close(state, axis, 1):  # mostly, nothing can move along this axis
                movable |= 1 << axis
                splits |= _close(state, axis, _FREE)
        if splits:
            return head
        for axis in range(3):
            distance = 1
            while movable >> axis & 1 and _close(state, axis, distance):
                stack[0, 0], stack[0, 1], depth = 0, 0, 1
                while depth:
                    depth -= 1
                    sliding, staying = stack[depth, 0], stack[depth, 1]
                    if sliding | staying != everything:
                        body = lowest_bit(~(sliding | staying))
                        pushing = 0
                        for i in range(count):
                            pushing |= (pushes[axis, i] >> body & 1) << i
                        stack[depth, 0] = sliding | pushes[axis, body]
                        stack[depth + 1, 0], stack[depth + 1, 1] = sliding, staying | pushing
                        depth += 2
                    elif sliding and staying:
                        tries -= 1
                        if tries < 0 or found == len(at):
                            return FULL
                        for k in range(3 * count):
                            at[found, k] = at[head, k]
                        for i in range(count):
                            at[found, 3 * i + axis] += distance * ((sliding >> i & 1) - sliding % 2)
                        state.parents[found] = head
                        found += _is_new(state, found)
                distance += 1
        head += 1
    return LOCKED
