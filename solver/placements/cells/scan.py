"""The order in which the search fills a board."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from tilefolio.solver.placements.cells.symmetry import Permutation
from tilefolio.solver.placements.cover import Rows

# The rows of every flat grid run in one of these directions.
_ANGLES = [math.radians(degrees) for degrees in range(0, 180, 30)]
_MOST_ORDERS = 48


def _sweeps(axes: Sequence[np.ndarray]) -> Iterator[Permutation]:
    """A plane is swept line by line, at any of the angles. Space is swept plane by plane."""
    for x, y, *planes in [axes] if len(axes) == 2 else itertools.permutations(axes):
        for sine, cosine in ((math.sin(angle), math.cos(angle)) for angle in _ANGLES):
            # The odd offset keeps rows of cells clear of the rounding's edges.
            lines = [np.floor(axis * 1000 + 0.3183) for axis in (y * cosine + x * sine, *planes)]
            yield np.argsort(np.lexsort((x * cosine - y * sine, *lines))).astype(np.int32)


def _spans(scans: Sequence[Permutation], rows: Rows) -> np.ndarray:
    """[scan, row]: how far apart the scan meets the row's first cell and its last."""
    # With a narrow line of places for each cell, one look-up serves all the scans.
    places = np.array(scans, np.min_scalar_type(len(scans[0]))).T.copy()
    first, *others = np.where(rows < 0, rows[:, :1], rows).T.astype(np.intp, order="C")
    low, high = places.take(first, axis=0), places.take(first, axis=0)
    for cells in others:
        own = places.take(cells, axis=0)
        np.minimum(low, own, out=low)
        np.maximum(high, own, out=high)
    return np.asarray(high - low).T


def every_scan(positions: Sequence[Sequence[float]]) -> list[Permutation]:
    """Each cell's place in each of the sweeps."""
    return list(_sweeps(list(np.array(positions).T)))


def best_sweep(scans: Sequence[Permutation], rows: Rows) -> int:
    """Which of the scans keeps the front between full and empty shortest."""
    spans = _spans(scans, rows)
    # Saved checkpoints rest on the choice by a sample. But a sample can fall in step with the
    # rows and miss a whole orientation, so it is overruled where it is far out.
    sampled, whole = spans[:, :: len(rows) // 300 + 1].sum(axis=1).argmin(), spans.sum(axis=1)
    return int(sampled if whole[sampled] <= 1.2 * whole.min() else whole.argmin())


def good_orders(positions: Sequence[Sequence[float]], rows: Rows) -> list[Permutation]:
    """The sweeps, from every side, whose fronts are nearly as short as the shortest."""
    points = np.array(positions)
    sides = (
        list((points * signs).T) for signs in itertools.product((1, -1), repeat=points.shape[1])
    )
    scans = list({scan.tobytes(): scan for axes in sides for scan in _sweeps(axes)}.values())
    whole = _spans(scans, rows[:: len(rows) // 3000 * 2 + 1]).sum(axis=1)
    best = np.argsort(whole, kind="stable")[:_MOST_ORDERS]
    return [scans[index] for index in best if whole[index] <= 1.15 * whole.min()]


def endings(positions: Sequence[Sequence[float]]) -> list[np.ndarray]:
    """Lists of the cells, which come in the order of a sweep, that end in different places.

    The last pieces of a big set fit best into a round gap, so two of them close in on a point.
    """
    points, swept = np.array(positions), np.arange(len(positions))
    middles = points[-len(points) // 4 :].mean(axis=0), points.mean(axis=0)
    inward = [
        np.argsort(-np.linalg.norm(points - at, axis=1).round(6), kind="stable") for at in middles
    ]
    return [swept, inward[0], swept[::-1].copy(), inward[1]]
