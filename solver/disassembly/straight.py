"""Splits that take one straight slide. They serve cubes and balls, and any number of pieces."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np

from tilefolio.catalog.disassembly import Vector
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points, points_of, slides_of


class Sweep(dict[int, int]):
    """For each placement, the board's cells that it would hit on its way out in one direction."""

    def __init__(self, catalog: Catalog, direction: Vector) -> None:
        self.catalog, self.direction = catalog, direction
        self._cells: list[int] = []

    def __missing__(self, placement: int) -> int:
        self._cells = self._cells or self._of_cells()
        own = self.catalog.placements[placement].cells
        self[placement] = reduce(or_, map(self._cells.__getitem__, own))
        return self[placement]

    def _of_cells(self) -> list[int]:
        points, (heading,) = board_points(self.catalog), points_of(self.catalog, [self.direction])
        heading /= np.linalg.norm(heading)
        along = points @ heading
        across = points - np.outer(along, heading)
        squares = (across**2).sum(axis=1)
        aside = squares[:, None] + squares - 2 * across @ across.T
        # Cells whose tracks are a whole unit apart only brush each other.
        hit = (along > along[:, None] + 1e-6) & (aside < 1 - 1e-6)
        return [int.from_bytes(row, "little") for row in np.packbits(hit, 1, bitorder="little")]


class StraightSplits:
    """Finds pieces that can leave at once, while all lie where the assembly has them."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        directions = slides_of(catalog).directions
        self.sweeps = [Sweep(catalog, direction) for direction in directions]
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
