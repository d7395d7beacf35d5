"""The images of solutions under symmetries, and the order of solutions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.cases import Permutation
from tilefolio.solver.placements.cover import Rows, in_order, stacked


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
