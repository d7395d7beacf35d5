"""A solid catalog's cells as points in space, and the symmetries that follow from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_of_balls
from tilefolio.catalog.verification.borders import mixed, run_sums
from tilefolio.catalog.verification.shapes import Fault, Mapped, Shapes

Whole = NDArray[np.int64]


class Rotation(NamedTuple):
    """A symmetry of the cube, which is one of both solid grids."""

    matrix: Whole
    mirrored: bool

    @property
    def name(self) -> str:
        return "mirror image" if self.mirrored else "turn"


ROTATIONS = [
    Rotation(matrix, bool(np.linalg.det(matrix) < 0))
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3))
    for matrix in [np.eye(3, dtype=np.int64)[list(axes)] * signs]
]


def _normal(points: Whole) -> bytes:
    """A key for a set of points that sliding doesn't change."""
    ordered = points[np.lexsort(points.T)]
    return bytes((ordered - ordered[0]).tobytes())


class SolidShapes(Shapes):
    """Judges by the cells' coordinates alone. The drawn layers play no part."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self.points = self._along_axes([cell.coordinates for cell in catalog.board.cells])
        self.glyphs = [self._along_axes(glyph.cells) for glyph in catalog.glyphs]
        self.cell_prints = mixed(np.arange(len(self.points), dtype=np.uint64))
        self.board_print = self.cell_prints.sum()
        lists = [placement.cells for placement in catalog.placements]
        self._cells = np.array([cell for cells in lists for cell in cells], np.intp)
        self._sizes = np.array([len(cells) for cells in lists], np.intp)
        self.prints = run_sums(self.cell_prints[self._cells], self._sizes)
        known: dict[bytes, tuple[int, int]] = {}
        numbers: dict[bytes, int] = {}
        for points in self.glyphs:
            if _normal(points) not in known:
                faces = [(each.mirrored, _normal(points @ each.matrix)) for each in ROTATIONS]
                if np.linalg.matrix_rank(points - points[0]) < 3:  # flat, so it can be turned over
                    faces = [(side, key) for _, key in faces for side in (False, True)]
                least = (min(key for own, key in faces if own == side) for side in (False, True))
                face, back = (numbers.setdefault(key, len(numbers) + 1) for key in least)
                known |= {key: (face, back) for mirrored, key in faces if not mirrored}
        self.signatures = [known[_normal(points)] for points in self.glyphs]

    def _along_axes(self, coordinates: Sequence[tuple[int, ...]]) -> Whole:
        """Whole numbers along the cubic axes. For balls, two of them are a layer's diagonals."""
        layer, row, column = np.array(coordinates, np.int64).T
        if is_of_balls(self.catalog):
            return np.stack([2 * layer, row + column, row - column], axis=1)
        return np.stack([layer, row, column], axis=1)

    @cached_property
    def views(self) -> list[Mapped]:
        known, first = np.unique(self.prints, return_index=True)
        views = []
        for motion in ROTATIONS:
            moved = self.points @ motion.matrix
            if _normal(moved) == _normal(self.points):
                cells = np.empty(len(moved), np.intp)
                cells[np.lexsort(moved.T)] = np.lexsort(self.points.T)
                if set(cells[self.spare_cells]) == set(self.spare_cells):
                    there = run_sums(self.cell_prints[cells[self._cells]], self._sizes)
                    nearest = np.searchsorted(known, there).clip(max=len(known) - 1)
                    images = np.where(known[nearest] == there, first[nearest], -1)
                    views.append(Mapped(motion, images))
        return self.keeping_fixed(views)

    @cached_property
    def twins(self) -> dict[str, str | None]:
        return self.twins_by_shape()

    def faults(self) -> Iterator[Fault]:
        catalog = self.catalog
        if len(np.unique(self.points, axis=0)) < len(self.points):
            yield Fault("board.cells", "two cells have the same coordinates")
        for index, glyph in enumerate(catalog.glyphs):
            first = self.first_glyph[glyph.piece]
            if self.signatures[index] != self.signatures[first]:
                cause = f"is not piece {glyph.piece}, as glyphs[{first}] shows it, in any turn"
                yield Fault(f"glyphs[{index}]", cause)
        shapes = list(map(_normal, self.glyphs))
        for index, placement in enumerate(catalog.placements):
            if _normal(self.points[list(placement.cells)]) != shapes[placement.glyph]:
                yield Fault(f"placements[{index}]", "its cells don't have the shape of its glyph")
        same = np.append(self.views[0].images, -1)
        for key, views in self.true_symmetries().items():
            true = Counter(view.images.tobytes() for view in views)
            recorded = Counter(
                same[list(one.placements)].tobytes() for one in getattr(catalog, key)
            )
            needed = Counter(v.images.tobytes() for v in views if not self.may_be_left_out(v))
            if recorded and not needed <= recorded <= true:
                yield Fault(key, f"are not the {len(views)} of the board and its pieces")

    def misfit(self, solution: Sequence[int]) -> str:
        owners: dict[int, int] = {}
        cells = self.catalog.board.cells
        for placement in solution:
            for cell in self.catalog.placements[placement].cells:
                if cell in owners:
                    one, other = self.named(owners[cell]), self.named(placement)
                    return f"{one} overlaps {other} at {list(cells[cell].coordinates)}"
                owners[cell] = placement
        bare = set(range(len(cells))) - owners.keys()
        if not bare:
            return "leaves too few cells open"
        cell = min(bare.difference(self.spare_cells) or bare)
        return f"leaves the board uncovered at {list(cells[cell].coordinates)}"
