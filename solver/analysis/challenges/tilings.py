"""The tilings of the fixed board that a catalog stands for: each solution in each view, once."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog, piece_of


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class TilingIndex:
    """A set of tilings is the bits of an integer, in the order of solutions and then views."""

    def __init__(self, catalog: Catalog) -> None:
        views = catalog.symmetries[: 1 if catalog.all_views else None]
        self.catalog, self._images = catalog, np.array([[*view.placements, -1] for view in views])
        # Sums of random numbers tell sets of placements, and of pieces, apart.
        self._noise = np.random.default_rng(0).integers(1 << 63, size=len(catalog.placements) + 1)
        prints = self._sums(self._noise)
        # A symmetric solution gives the same tiling in several views.
        fresh = [(prints[:, :n] != prints[:, [n]]).all(axis=1) for n in range(len(views))]
        self._all = _bits(np.transpose(fresh))
        every = np.arange(len(self._noise))
        self.holding = cache(lambda placement: _bits(self._sums(every == placement)))
        self._sets = cache(self._piece_sets)

    def _sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each solution and view, the sum of its placements' values."""
        array = self.catalog.solutions.array
        return np.stack([values[view][array].sum(1, values.dtype) for view in self._images], 1)

    def _piece_sets(self) -> NDArray[Any]:
        pieces = [piece_of(self.catalog, each) for each in range(len(self.catalog.placements))]
        noise = dict(zip(pieces, self._noise, strict=False))
        return self._sums(np.array([*map(noise.__getitem__, pieces), 0]))

    def extending(self, given: Iterable[int]) -> int:
        tilings = self._all
        for placement in given:
            tilings &= self.holding(placement)
        return tilings

    def rivals(self, solution: int) -> int:
        """The other tilings that use the same pieces."""
        same = _bits(self._sets() == self._sets()[solution, 0])
        return (self._all & same) ^ (1 << solution * len(self._images))

    def listed(self, tilings: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """The solution, the view and the placements of each."""
        octets = np.frombuffer(tilings.to_bytes(tilings.bit_length() // 8 + 1, "little"), np.uint8)
        for bit in np.flatnonzero(np.unpackbits(octets, bitorder="little")).tolist():
            solution, view = divmod(bit, len(self._images))
            images = self.catalog.symmetries[view].placements
            yield solution, view, tuple(sorted(images[p] for p in self.catalog.solutions[solution]))
