"""Splits that take one straight slide. They serve cubes and balls, and any number of pieces."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.disassembly import Vector
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points, points_of, slides_of


class Sweep(dict[int, int]):
    """For each placement, the board's cells that it would hit on its way out in one direction."""

    def __init__(self, catalog: Catalog, points: NDArray[np.float64], direction: Vector) -> None:
        """`points` are the centres of the board's cells."""
        self.catalog, self._points, self.direction = catalog, points, direction

    def __missing__(self, placement: int) -> int:
        own = self.catalog.placements[placement].cells
        self[placement] = reduce(or_, map(self._of_cells.__getitem__, own))
        return self[placement]

    @cached_property
    def _of_cells(self) -> list[int]:
        """A cell hits those that are both ahead of it and beside its track."""
        (heading,) = points_of(self.catalog, [self.direction])
        heading /= np.linalg.norm(heading)
        along = self._points @ heading
        across = self._points - np.outer(along, heading)
        _, first, level = np.unique(along.round(6), return_index=True, return_inverse=True)
        ahead = _bit_sets(along > along[first, None] + 1e-6)
        tracks: dict[tuple[float, ...], int] = {}
        track = [tracks.setdefault(tuple(own), len(tracks)) for own in across.round(9).tolist()]
        places = np.array(list(tracks))
        aside = ((places[:, None] - places) ** 2).sum(axis=2)
        # Cells whose tracks are a whole unit apart only brush each other.
        beside = _bit_sets((aside < 1 - 1e-6)[:, track])
        return [ahead[n] & beside[k] for n, k in zip(level.tolist(), track, strict=True)]


def _bit_sets(flags: NDArray[np.bool_]) -> list[int]:
    rows = np.packbits(np.ascontiguousarray(flags), 1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


class StraightSplits:
    """Finds pieces that can leave at once, while all lie where the assembly has them."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        points, directions = board_points(catalog), slides_of(catalog).directions
        self.sweeps = [Sweep(catalog, points, direction) for direction in directions]
        self._covers: dict[int, int] = {}

    def cover(self, placement: int) -> int:
        """Its cells as a bit set. They are numbered by layers, so the higher, the greater."""
        if placement not in self._covers:
            cells = self.catalog.placements[placement].cells
            self._covers[placement] = sum(1 << cell for cell in cells)
        return self._covers[placement]

    def split(
        self, loose: Sequence[int], held: Sequence[int] | None, sweeps: Sequence[Sweep]
    ) -> tuple[tuple[int, ...], Vector] | None:
        """The fewest of the loose pieces that can leave, and their way. Earlier ones are preferred.

        `held` is None if nothing is held, not even a box.
        """
        covers = list(map(self.cover, loose))
        still = sum(map(self.cover, held or ()))
        filled = still + sum(covers)
        for sweep in sweeps:
            for placement, cover in zip(loose, covers, strict=True):
                if not sweep[placement] & (filled ^ cover):
                    return (placement,), sweep.direction
        ways: list[tuple[tuple[int, ...], Vector]] = []
        blocked = set()
        for sweep in sweeps:
            if held is None and sweep.direction in blocked:
                continue
            groups = _groups(loose, covers, sweep, still)
            own = [group for group in groups if held is not None or len(group) < len(loose)]
            ways += [(group, sweep.direction) for group in own]
            if not own:  # If some could leave the opposite way, the rest could leave this way.
                blocked.add(tuple(-step for step in sweep.direction))
        return min(ways, key=lambda way: len(way[0]), default=None)


def _groups(
    loose: Sequence[int], covers: Sequence[int], sweep: Sweep, still: int
) -> Iterator[tuple[int, ...]]:
    """Each piece with those that it would push along, unless they would hit the `still` cells."""
    pushes = [
        sum([1 << k for k, cover in enumerate(covers) if swept & cover]) | 1 << own
        for own, swept in enumerate(map(sweep.__getitem__, loose))
    ]
    for k in range(len(loose)):
        pushes = [each | pushes[k] if each >> k & 1 else each for each in pushes]
    for members in dict.fromkeys(pushes):
        group = tuple(placement for k, placement in enumerate(loose) if members >> k & 1)
        if not any(sweep[placement] & still for placement in group):
            yield group
