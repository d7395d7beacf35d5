"""Turns placements on no grid into an exact cover whose solutions are just the true tilings.

The edges through a corner of any placement cut its surroundings into wedges, and each wedge is an
item. Take the number of pieces over a point, less 1 on the board. Its step across a line can change
only where an edge ends, which is at a corner. If every wedge is covered rightly, it has no step
beside any corner, so none at all, and is 0 everywhere. No crossing of two edges need be worked out.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.grids.free.regions import Spot, cross, direction, minus, rough
from tilefolio.solver.grids.free.surds import Surd

Corners = Sequence[int]  # a loop, as indices into a list of points

_SLACK = 1e-9  # of the size: a point that is farther from a line is not tested exactly
_AT_ONCE = 4_000_000  # pairs of a side and a wedge


def wedge_cover(
    spots: Sequence[Spot], board: Sequence[Corners], shapes: Sequence[Corners]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which items each shape covers, and whether it keeps out of the wedges beside the board.

    `spots` are in reading order. Wedges that the same shapes cover are one item.
    """
    loops = [*board, *shapes]
    pairs = [(a, b) for loop in loops for a, b in zip(loop, [*loop[1:], loop[0]], strict=True)]
    number: dict[tuple[int, int], int] = {}  # of each side, from its first end in reading order
    side_of = np.array([number.setdefault((min(p), max(p)), len(number)) for p in pairs])
    senses = np.array([1 if a < b else -1 for a, b in pairs], np.int8)[:, None]
    firsts = np.cumsum([0, *map(len, loops)])[[0, *range(len(board), len(loops))]]

    line_of, bearings, beside = _lines(spots, list(number))
    points, headings = _wedges(bearings, beside)
    levels = np.cumsum([n > 0 and spots[n][1] != spots[n - 1][1] for n in range(len(spots))])
    top, bottom = (2 * levels[np.array(list(number))].T)[:, :, None]
    depths = 2 * levels[points] + np.where(np.sin(headings) > 0, -1, 1)

    items: dict[bytes, NDArray[np.bool_]] = {}
    inside = np.ones(len(shapes), bool)
    step = max(1, _AT_ONCE // len(pairs))
    for part in (slice(start, start + step) for start in range(0, len(points), step)):
        near = np.sin(headings[part] - bearings[:, None]) > 0
        left = np.where(beside[:, points[part]] == 0, near, beside[:, points[part]] > 0)
        # A loop winds round a point once for each side that runs down to the west of it.
        passes = left[line_of] & (top < depths[part]) & (depths[part] < bottom)
        covered = np.add.reduceat(passes[side_of] * senses, firsts, dtype=np.int8) != 0
        inside &= ~covered[1:, ~covered[0]].any(axis=1)
        for column in np.ascontiguousarray(covered[1:, covered[0]].T):
            items.setdefault(np.packbits(column).tobytes(), column)
    return np.array(list(items.values())).reshape(len(items), len(shapes)).T, inside


def _lines(
    spots: Sequence[Spot], sides: Sequence[tuple[int, int]]
) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.int8]]:
    """Each side's line; each line's bearing; and whether each point is left (1), right or on it."""
    at = np.array([rough(spot) for spot in spots])
    slack = _SLACK * np.abs(at).max()
    through: list[set[int]] = [set() for _ in spots]
    line_of, ways, rows = [], [], list[NDArray[np.int8]]()
    for a, b in sides:
        if not through[a] & through[b]:
            way = direction(minus(spots[b], spots[a]))
            heights = ((at - at[a]) * rough(way).conjugate()).imag
            row, height = np.sign(heights).astype(np.int8), dict[int, Surd]()
            for point in np.flatnonzero(np.abs(heights) <= slack).tolist():
                if point not in (a, b):
                    height[a] = height[a] if height else cross(way, spots[a])
                    row[point] = (cross(way, spots[point]) - height[a]).sign()
                if point in (a, b) or not row[point]:
                    row[point] = 0
                    through[point].add(len(rows))
            ways.append(rough(way))
            rows.append(row)
        line_of.append(min(through[a] & through[b]))
    return np.array(line_of), np.angle(ways), np.array(rows)


def _wedges(
    bearings: NDArray[np.float64], beside: NDArray[np.int8]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each wedge's point, and a bearing into it that is not level."""
    points, lines = np.nonzero(beside.T == 0)
    every = np.arange(beside.shape[1])
    points = np.concatenate([points, every])
    starts = np.concatenate([bearings[lines] % np.pi, np.zeros(len(every))])
    order = np.lexsort([starts, points])
    points, starts = points[order], starts[order]
    ends = np.where(points == np.roll(points, -1), np.roll(starts, -1), np.pi)
    points, middles = points[starts < ends], ((starts + ends) / 2)[starts < ends]
    return np.repeat(points, 2), (middles[:, None] + [0, np.pi]).ravel()
