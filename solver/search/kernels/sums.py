"""The sums that pieces' angles, sides or areas can make, and which pieces each one takes.

A set of pieces is one word. Each kind has a stretch of it, in which n copies are n low 1 bits. So
a sum can be made if one of its *ways* has no bit that the unused pieces lack.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilefolio.solver.search.kernels.bits import Ints
from tilefolio.solver.search.kernels.corners import CLOSE, Floats

_MOST_WAYS = 48  # of one sum; more are replaced by what they have in common
_MOST_SUMS = 30_000  # the larger ones are left out, and then pass every test


class Sums(NamedTuple):
    bound: float  # it lists every sum below this
    values: Floats  # rising, once for each way
    ways: Ints


class Kind(NamedTuple):
    """What one kind of piece adds."""

    terms: Sequence[float]  # a copy adds one of these, or nothing
    copies: int
    shift: int
    bits: int


def sums_of(kinds: Sequence[Kind], bound: float) -> Sums:
    values, ways = np.zeros(1), np.zeros(1, np.int64)
    for kind in kinds:
        parts, own = [(values, ways)], np.zeros(1)
        for copies in range(1, kind.copies + 1):
            own = np.sort(np.add.outer(own, kind.terms), axis=None)
            own = own[_firsts(own) & (own < bound)]
            if len(own) * len(values) > 20 * _MOST_SUMS:
                bound = float(own[max(1, 20 * _MOST_SUMS // len(values)) - 1])
                own = own[own < bound]
            if not len(own):
                break
            taken = ((1 << min(copies, kind.bits)) - 1) << kind.shift
            parts.append((np.add.outer(own, values).ravel(), np.tile(ways | taken, len(own))))
        values, ways = (np.concatenate(column) for column in zip(*parts, strict=True))
        values, ways = _merged(values[values < bound], ways[values < bound])
        if len(values) > _MOST_SUMS:
            bound = float(values[_MOST_SUMS]) - 2 * CLOSE
            values, ways = values[values < bound], ways[values < bound]
    return Sums(bound - 2 * CLOSE, values, ways)


def _firsts(values: Floats) -> np.ndarray:
    """Which of the rising values differ from the one before by more than rounding."""
    firsts = np.ones(len(values), bool)
    firsts[1:] = values[1:] - values[:-1] > CLOSE / 1000
    return firsts


def _merged(values: Floats, ways: Ints) -> tuple[Floats, Ints]:
    """In rising order, with equal sums made the same, and no way twice."""
    order = np.argsort(values, kind="stable")
    firsts = _firsts(values[order])
    sums, groups, ways = values[order][firsts], np.cumsum(firsts) - 1, ways[order]
    ways = ways[np.lexsort([ways, groups])]
    kept = firsts.copy()
    kept[1:] |= ways[1:] != ways[:-1]
    groups, ways, firsts = groups[kept], ways[kept], firsts[kept]
    if (crowded := (np.bincount(groups) > _MOST_WAYS)[groups]).any():
        common = np.bitwise_and.reduceat(ways, np.flatnonzero(firsts))[groups]
        kept = firsts | ~crowded
        groups, ways = groups[kept], np.where(crowded, common, ways)[kept]
    return sums[groups], ways
