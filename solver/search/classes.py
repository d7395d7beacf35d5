"""Tells solutions that are views of each other from those that are not."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cases import Permutation
from tilefolio.solver.placements.cover import Rows, in_order, stacked

Hashes = NDArray[np.uint64]


def row_keys(rows: int) -> Hashes:
    """A random number for each row, and 0 for the padding. Checkpoints rely on these values."""
    return np.frombuffer(hashlib.shake_128(b"rows").digest(8 * rows) + bytes(8), "<u8")


class ViewHasher:
    """Hashes a solution, and each of its images, as the sum of its rows' keys."""

    def __init__(self, rows: int, symmetries: Sequence[Permutation]) -> None:
        keys = row_keys(rows)
        self._keys = [keys, *(keys[np.append(symmetry, -1)] for symmetry in symmetries)]

    def __call__(self, solutions: Rows) -> Hashes:
        """A line for each view, the solutions' own first, and a column for each solution."""
        columns = solutions.T.astype(np.intp)
        return np.array([keys[columns].sum(axis=0, dtype=np.uint64) for keys in self._keys])


def class_sizes(hashes: Hashes, views: int) -> NDArray[np.int32]:
    """The tilings in each solution's class, in a puzzle with so many symmetries."""
    sizes: NDArray[np.int32] = views // (hashes == hashes[0]).sum(axis=0, dtype=np.int32)
    return sizes


def first_of_class(hashes: Hashes, seen: set[int]) -> NDArray[np.bool_]:
    """Marks the solutions whose class is not yet in `seen`, and adds those classes to it."""
    fresh = np.zeros(hashes.shape[1], bool)
    for index, least in enumerate(hashes.min(axis=0).tolist()):
        fresh[index] = least not in seen
        seen.add(least)
    return fresh


def image(solutions: Rows, symmetry: Permutation) -> Rows:
    return in_order(np.append(symmetry, np.int32(-1))[solutions])


def before(these: Rows, those: Rows) -> NDArray[np.bool_]:
    """Whether each line of `these` comes before its line of `those`."""
    difference = these - those
    first = np.take_along_axis(difference, (difference != 0).argmax(axis=1)[:, None], 1)
    return first[:, 0] < 0


def least_images(solutions: Rows, symmetries: Sequence[Permutation]) -> Rows:
    """Each solution, or the image of it that comes first."""
    least = in_order(solutions)
    for symmetry in symmetries if solutions.size else ():
        other = image(solutions, symmetry)
        better = before(other, least)
        least[better] = other[better]
    return least


def every_image(solutions: Rows, symmetries: Sequence[Permutation]) -> Rows:
    """The images under `symmetries`, in order, and each once."""
    views = ordered(stacked([image(solutions, symmetry) for symmetry in symmetries]))
    fresh = np.ones(len(views), bool)
    fresh[1:] = (views[1:] != views[:-1]).any(axis=1)
    return views[fresh]


def ordered(solutions: Rows) -> Rows:
    if not solutions.size:
        return solutions
    # Big-endian lines compare as strings do, which takes one sort and not one for each column.
    as_text = f"S{4 * solutions.shape[1]}"
    return solutions[np.argsort(np.ascontiguousarray(solutions, ">u4").view(as_text).ravel())]
