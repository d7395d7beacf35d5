"""Every tiling that a catalog stands for, without storing the mirrored and turned copies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog, piece_of

_BATCH = 20_000  # solutions whose placements are gathered at once


def view_images(catalog: Catalog) -> NDArray[np.int32]:
    """[view, placement]: its image, or -1. A last column of -1 keeps padding as it is."""
    views = [view.placements for view in catalog.views] or [tuple(range(len(catalog.placements)))]
    return np.array([(*view, -1) for view in views], np.int32)


def view_hashes(catalog: Catalog, images: NDArray[np.int32]) -> NDArray[np.uint64]:
    """[view, solution]: a hash of the tiling, which is 0 if the pieces to make it aren't there."""
    keys = _random_keys(len(catalog.placements))
    hashes = np.array([_sums(keys[image], catalog) for image in images])
    for view in range(max(1, len(catalog.symmetries)), len(images)):
        hashes[view, ~_can_be_made(catalog, images[view])] = 0
    return hashes


def _random_keys(count: int) -> NDArray[np.uint64]:
    """Numbers whose sums tell sets apart, and then 0 for padding."""
    keys = np.random.default_rng(0).integers(1 << 64, size=count + 1, dtype=np.uint64)
    keys[-1] = 0
    return keys


def _sums(values: NDArray[Any], catalog: Catalog) -> NDArray[Any]:
    """For each solution, the sum of its placements' values. For flags, whether any is set."""
    array = catalog.solutions.array
    batches = np.array_split(array, 1 + len(array) // _BATCH)
    return np.concatenate([values[batch].sum(axis=1, dtype=values.dtype) for batch in batches])


def _piece_numbers(catalog: Catalog) -> NDArray[np.intp]:
    """Each placement's piece, and then -1 for padding."""
    numbers = {piece.name: number for number, piece in enumerate(catalog.pieces)}
    return np.array([*(numbers[piece_of(catalog, n)] for n in range(len(catalog.placements))), -1])


def _can_be_made(catalog: Catalog, image: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each solution, whether the puzzle has the pieces for its image."""
    possible: NDArray[np.bool_] = ~_sums(np.append(image[:-1] < 0, False), catalog)
    pieces = _piece_numbers(catalog)[image]
    for number, piece in enumerate(catalog.pieces):
        used = _sums((pieces == number).astype(np.int32), catalog)
        possible &= (piece.fewest <= used) & (used <= piece.copies)
    return possible


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags.T, axis=None, bitorder="little").tobytes(), "little")


@dataclass(frozen=True)
class TilingSet:
    """A set of tilings, each of them one view of a listed solution.

    `having` gives a subset as another TilingSet. For the many quick questions of a look-up or a
    challenge, a subset is the bits of an integer, in the order of solutions and then views.
    """

    catalog: Catalog
    images: NDArray[np.int32]  # from `view_images`
    members: NDArray[np.bool_]  # [view, solution]
    _holding: dict[int, int] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, catalog: Catalog) -> Self:
        """All views of all solutions. Views of a symmetric solution that coincide count once."""
        images = view_images(catalog)[: 1 if catalog.all_views else None]
        hashes = view_hashes(catalog, images)
        members = hashes != 0
        members[0] = True
        for view in range(1, len(images)):
            members[view] &= (hashes[:view] != hashes[view]).all(axis=0)
        return cls(catalog, images, members)

    def __len__(self) -> int:
        return int(self.members.sum())

    @cached_property
    def uses(self) -> NDArray[np.int64]:
        """For each placement, the number of tilings that have it."""
        uses, solutions = np.zeros(self.images.shape[1], np.int64), self.catalog.solutions.array
        for image, members in zip(self.images, self.members, strict=True):
            rows = np.flatnonzero(members)
            for batch in np.array_split(rows, 1 + len(rows) // _BATCH):
                listed = np.bincount(solutions[batch].ravel() + 1, minlength=len(uses))
                np.add.at(uses, image[:-1], listed[1:])
        return uses[:-1]

    def having(self, placement: int) -> Self:
        """The tilings that have this placement."""
        members, solutions = self.members.copy(), self.catalog.solutions.array
        for image, row in zip(self.images, members, strict=True):
            rows = np.flatnonzero(row)
            own, row[:] = solutions.take(rows, axis=0), False
            for source in np.flatnonzero(image == placement).tolist():
                row[rows[np.flatnonzero(own == source) // own.shape[1]]] = True
        return replace(self, members=members)

    def buildable(self) -> Self:
        """Without the assemblies of a solid that don't come apart, unless none does."""
        members = self.members.copy()
        members[:, [one.solution for one in self.catalog.disassemblies if not one.comes_apart]] = 0
        return replace(self, members=members) if members.any() else self

    def first(self) -> tuple[int, int]:
        """The index of the first solution that has a view in the set, and that view."""
        solution = int(self.members.any(axis=0).argmax())
        return solution, int(self.members[:, solution].argmax())

    def placements(self, solution: int, view: int) -> list[int]:
        image = self.images[view][self.catalog.solutions.array[solution]]
        return [placement for placement in image.tolist() if placement >= 0]

    def symmetric(self) -> NDArray[np.bool_]:
        """For each solution, whether two of its views under the full symmetries coincide."""
        return np.asarray(~self.members[: len(self.catalog.symmetries)].all(axis=0))

    @cached_property
    def _all(self) -> int:
        return _bits(self.members)

    def holding(self, placement: int) -> int:
        """As bits, the tilings that have this placement."""
        if placement not in self._holding:
            self._holding[placement] = _bits(self.having(placement).members)
        return self._holding[placement]

    def extending(self, given: Iterable[int]) -> int:
        """As bits, the tilings that have all these placements."""
        tilings = self._all
        for placement in given:
            tilings &= self.holding(placement)
        return tilings

    @cached_property
    def _piece_sets(self) -> NDArray[np.uint64]:
        """[view, solution]: a hash of the pieces that the tiling uses."""
        keys = _random_keys(len(self.catalog.pieces))[_piece_numbers(self.catalog)]
        return np.array([_sums(keys[image], self.catalog) for image in self.images])

    def rivals(self, solution: int) -> int:
        """As bits, the other tilings that use the same pieces as this solution."""
        same = _bits(self._piece_sets == self._piece_sets[0, solution])
        return self._all & same & ~(1 << solution * len(self.images))

    def listed(self, tilings: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """The solution, the view and the placements of each tiling among these bits."""
        octets = np.frombuffer(tilings.to_bytes(tilings.bit_length() // 8 + 1, "little"), np.uint8)
        for bit in np.flatnonzero(np.unpackbits(octets, bitorder="little")).tolist():
            solution, view = divmod(bit, len(self.images))
            yield solution, view, tuple(sorted(self.placements(solution, view)))
