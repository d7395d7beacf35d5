"""Shapes on a grid: their orientations, and where they fit."""

import operator
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice, pairwise, repeat
from typing import TYPE_CHECKING

from tilefolio.solver.grids.grid import Cell, Grid, Motion, Shape, minus

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray

# A shape regardless of where it lies: the kind of its first cell, and each cell's offset from it.
Pattern = tuple[int, tuple[Cell, ...]]

_CELLS_AT_ONCE = 1 << 20  # that are looked up together, which bounds the memory


def pattern(grid: Grid, shape: Shape) -> Pattern:
    cells = sorted(shape)
    # Axis by axis, a large piece takes half the time that it does cell by cell.
    axes = [map(operator.sub, axis, repeat(axis[0])) for axis in zip(*cells, strict=True)]
    return grid.kind(cells[0]), tuple(zip(*axes, strict=True))


def moved(motion: Motion, shape: Shape) -> Shape:
    return frozenset(map(motion.move, shape))


def _is_flat(shape: Shape) -> bool:
    """Whether cells in space all lie in one plane."""
    first = min(shape)
    arms = [minus(cell, first) for cell in shape]
    a, b, c = max(arms)
    normals = ((b * z - c * y, c * x - a * z, a * y - b * x) for x, y, z in arms)
    normal = next(filter(any, normals), (0, 0, 0))
    return not any(sum(map(operator.mul, normal, arm)) for arm in arms)


def allowed_motions(grid: Grid, shape: Shape, flip: bool) -> list[Motion]:
    """The motions that a piece of this shape can make."""
    # In space, half a turn takes a flat piece to its mirror image. Among balls that turn may be no
    # motion of the grid, though the reflection is.
    flip = flip if grid.flips else _is_flat(shape)
    return [motion for motion in grid.motions if flip or not motion.mirrored]


def orientations(grid: Grid, shape: Shape, flip: bool) -> dict[Pattern, Shape]:
    """A sample of each orientation, sorted by pattern, so that how it was typed doesn't matter."""
    images = (moved(motion, shape) for motion in allowed_motions(grid, shape, flip))
    found = {pattern(grid, image): image for image in images}
    return {key: found[key] for key in sorted(found)}


def fitting_rows(
    grid: Grid, patterns: Collection[Pattern], cells: Sequence[Cell]
) -> Iterator["NDArray[int32]"]:
    """For each pattern, a row of indices into the sorted `cells` for each place where it fits."""
    import numpy as np

    places = np.array(cells, np.int64)
    flat = [number for _, own in patterns for offset in own for number in offset]
    offsets = np.array(flat, np.int64).reshape(-1, places.shape[1])
    # Coordinates are the digits of one number, with bases so large that no offset makes a carry.
    bases = 4 * np.abs(np.concatenate([places, offsets])).max(axis=0) + 1
    scale = np.cumprod([1, *bases[:0:-1]])[::-1]
    keys, rest, kinds = places @ scale, offsets @ scale, np.array(list(map(grid.kind, cells)))

    def find(wanted: "NDArray[np.int64]") -> tuple["NDArray[np.intp]", "NDArray[np.bool_]"]:
        found = keys[:-1].searchsorted(wanted)
        return found, keys[found] == wanted

    for size, alike in groupby(patterns, lambda each: len(each[1])):
        at_once = max(1, _CELLS_AT_ONCE // (len(cells) * size))
        while firsts := [kind for kind, _ in islice(alike, at_once)]:
            steps, rest = rest[: len(firsts) * size].reshape(-1, size), rest[len(firsts) * size :]
            own, first = np.nonzero(np.equal.outer(firsts, kinds))
            # The last cell is far from the first, so it rules out most of the places that fail.
            _, likely = find(keys[first] + steps[own, -1])
            own, first = own[likely], first[likely]
            found, there = find(keys[first, None] + steps[own])
            fits = there.all(axis=1)
            rows, cuts = found[fits].astype(np.int32), own[fits].searchsorted(range(len(steps) + 1))
            yield from (rows[start:end] for start, end in pairwise(cuts.tolist()))
