"""Tells solutions that are views of each other from those that are not."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cases import Permutation
from tilefolio.solver.placements.cover import Rows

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
    """The number of tilings in each solution's class, in a puzzle with `views` symmetries."""
    sizes: NDArray[np.int32] = views // (hashes == hashes[0]).sum(axis=0, dtype=np.int32)
    return sizes


def first_of_class(hashes: Hashes, seen: set[int]) -> NDArray[np.bool_]:
    """Flags the solutions whose class is not yet in `seen`, and adds those classes to it."""
    fresh = np.zeros(hashes.shape[1], bool)
    for index, least in enumerate(hashes.min(axis=0).tolist()):
        fresh[index] = least not in seen
        seen.add(least)
    return fresh
