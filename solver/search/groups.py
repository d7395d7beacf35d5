"""Sorts solutions into groups by the rows that they have, keeping a count and a few of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tilefolio.common.errors import option
from tilefolio.common.limits import SOLUTIONS, Limit
from tilefolio.solver.placements.cover import Rows, in_order, stacked
from tilefolio.solver.placements.images import ordered
from tilefolio.solver.search.classes import Hashes, row_keys

_AT_ONCE = 200_000  # solutions that wait to be sorted out
_HALF = 31  # bits of a total in each of two columns


class Grouped(NamedTuple):
    """Solutions in the order of their keys, and then in the catalog's."""

    rows: Rows
    totals: NDArray[np.int64]  # the size of the group, at its first solution; 0 at the others

    def lines(self) -> Rows:
        """As a job's result: each solution after the two halves of its total."""
        halves = self.totals >> _HALF, self.totals & (1 << _HALF) - 1
        return np.hstack([np.column_stack(halves).astype(np.int32), self.rows])

    @classmethod
    def of_lines(cls, lines: Rows) -> Self:
        high, low = lines[:, :2].astype(np.int64).T
        return cls(lines[:, 2:], high << _HALF | low)


@dataclass(frozen=True, eq=False)
class KeyGrouping:
    """Solutions are in one group if they have the same *key*, the sum of their rows' keys."""

    keys: Hashes  # of each row, and then 0 for the padding
    keep: int  # the most solutions to hold of each group
    origin: str  # the puzzle, for messages
    most_groups: Limit | None = None
    # [symmetry, row]: its image, or -1. If given, groups are also parted by `class_sizes`.
    images: NDArray[np.int32] | None = None

    def keys_of(self, rows: Rows) -> Hashes:
        keys = self._sums(rows)
        return keys if self.images is None else keys + self.class_sizes(rows).astype(np.uint64)

    def _sums(self, rows: Rows) -> Hashes:
        sums: Hashes = self.keys[rows].sum(axis=1, dtype=np.uint64)
        return sums

    def class_sizes(self, rows: Rows) -> NDArray[np.int64]:
        """For each solution, how many different images of it have the same sum of keys."""
        assert self.images is not None
        columns, noise = rows.T.astype(np.intp), row_keys(len(self.keys) - 1)
        sums = (
            [own[image][columns].sum(axis=0, dtype=np.uint64) for own in (self.keys, noise)]
            for image in self.images
        )
        key, identity = next(sums)
        alike, unchanged = np.ones((2, len(rows)), np.int64)
        for other_key, other in sums:
            alike += other_key == key
            unchanged += other == identity
        sizes: NDArray[np.int64] = alike // unchanged
        return sizes

    def gathered(self, parts: Iterable[Grouped]) -> Grouped:
        """All the parts as one. They are merged as they come, to keep the memory within bounds."""
        held: list[Grouped] = []
        for part in parts:
            held.append(part)
            # Merging only once the new parts outweigh the first keeps the work linear.
            if sum(len(each.rows) for each in held[1:]) >= max(_AT_ONCE, len(held[0].rows)):
                held = [self._within_limits(self._merged(held))]
        return self._merged(held)

    def _within_limits(self, merged: Grouped) -> Grouped:
        if self.most_groups:
            self.most_groups.check(len(np.unique(self._sums(merged.rows))), self.origin)
        advice = f"Pass {option('keep', 'N')} for the first N of each member."
        SOLUTIONS.check(len(merged.rows), self.origin, advice=advice)
        return merged

    def _merged(self, parts: Sequence[Grouped]) -> Grouped:
        rows = stacked([part.rows for part in parts])
        _, first, key = np.unique(self.keys_of(rows), return_index=True, return_inverse=True)
        sums = np.zeros(len(first), np.int64)
        np.add.at(sums, key, np.concatenate([sums[:0], *(part.totals for part in parts)]))
        if not self.keep or not len(rows):
            return Grouped(rows[first], sums)
        lines = ordered(np.column_stack([key.astype(np.int32), in_order(rows)]))
        rank = np.arange(len(lines)) - np.searchsorted(lines[:, 0], lines[:, 0])
        lines, rank = lines[rank < self.keep], rank[rank < self.keep]
        return Grouped(lines[:, 1:], np.where(rank, 0, sums[lines[:, 0]]))
