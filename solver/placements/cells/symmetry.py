"""The symmetries of a puzzle, derived from its board and its pieces."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.grids.grid import Cell, Grid, Motion, minus, plus

Permutation = NDArray[np.int32]
# A matrix by columns, and then a slide. In the plane these are the six numbers of an SVG matrix.
Affine = tuple[float, ...]


class View(NamedTuple):
    """A symmetry of the puzzle, as the image of each of its parts."""

    matrix: Affine
    cells: Permutation
    pieces: Permutation
    glyphs: Permutation
    placements: Permutation


@functools.cache
def _matrices(grid: Grid) -> NDArray[np.float64]:
    """For each motion, the matrix, by columns, that does to directions what it does to cells."""
    cells, position = grid.sample(), functools.cache(grid.position)
    points = np.array([[position(motion.move(cell)) for cell in cells] for motion in grid.motions])
    arms = points - points[:, :1]  # the first motion is the identity
    columns = np.linalg.lstsq(arms[0], np.hstack(list(arms)))[0]
    # Adding 0.0 turns -0.0 into 0.0.
    return np.asarray(np.round(np.hsplit(columns, len(arms)), 12) + 0.0)


def linear_part(grid: Grid, motion: Motion) -> tuple[float, ...]:
    """The motion's matrix, by columns."""
    return tuple(_matrices(grid)[grid.motions.index(motion)].ravel().tolist())


@functools.cache
def _waves(grid: Grid) -> NDArray[np.float64]:
    """A column for each motion: what it makes of a direction that no motion keeps."""
    every = _matrices(grid)
    return np.asarray((every @ np.sqrt([2, 3, 5][: every.shape[1]])).T)


def possible_motions(
    grid: Grid, points: NDArray[np.float64], holes: NDArray[np.int32] | None = None
) -> NDArray[np.bool_]:
    """For each motion and board, False if the motion is sure to be no symmetry of that board.

    A board is the cells at `points`, less one line of `holes`. The test sums a plane wave over the
    cells, measured from their centre. A symmetry keeps that sum.
    """
    holes = np.empty((1, 0), np.int32) if holes is None else holes
    rounding = len(points) * (1e-6 + 1e-13 * np.abs(points).max())
    points, waves = points - points[0], _waves(grid)
    middles = (points.sum(axis=0) - points[holes].sum(axis=1)) / (len(points) - holes.shape[1])
    terms = np.exp(1j * (points @ waves)).T
    sums = np.array([own.sum() - own[holes].sum(axis=1) for own in terms])
    sums *= np.exp(-1j * (middles @ waves)).T
    return np.asarray(abs(sums - sums[0]) < rounding)


def board_motions(
    grid: Grid, cells: Sequence[Cell]
) -> Iterator[tuple[Motion, Affine, Permutation]]:
    """Each motion that, with a slide, maps the sorted `cells` onto themselves."""
    number, products = {cell: index for index, cell in enumerate(cells)}, MotionImages(grid)
    points = np.array(list(map(grid.position, cells)))
    for motion in itertools.compress(grid.motions, possible_motions(grid, points)[:, 0]):
        if (order := products.of(motion)) is None:
            images = list(map(motion.move, cells))
            slide = minus(cells[0], least := min(images))
            if grid.kind(least) != grid.kind(cells[0]) or plus(max(images), slide) != cells[-1]:
                continue
            order = np.array([number.get(plus(image, slide), -1) for image in images], np.int32)
            products.add(motion, order)
        if -1 not in order:
            linear = linear_part(grid, motion)
            start, end = points[0], points[order[0]]
            shift = end - start @ np.reshape(linear, (len(start), -1))
            yield motion, (*linear, *shift.tolist()), order


@functools.cache
def _followed_by(grid: Grid, first: Motion, second: Motion) -> Motion:
    every = _matrices(grid)
    one, other = (every[grid.motions.index(motion)] for motion in (first, second))
    return grid.motions[int(np.abs(every - one @ other).sum(axis=(1, 2)).argmin())]


class MotionImages:
    """How motions permute cells, glyphs or rows. Turning shapes is slow, so most are products."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._given: dict[Motion, Permutation] = {}
        self._known: dict[Motion, Permutation] = {}

    def of(self, motion: Motion) -> Permutation | None:
        return self._known.get(motion)

    def add(self, motion: Motion, permutation: Permutation) -> None:
        """Record a motion and its products. A missing image, as of a chiral piece, is -1."""
        self._known[motion] = permutation
        if (permutation >= 0).all():
            self._given[motion] = np.append(permutation, np.int32(-1))
        # Two mirrors that each lack some images may together lack none, so a product's second
        # factor is always one that has every image.
        waiting = list(self._known)
        for first in waiting:  # it grows
            for second, images in self._given.items():
                if (both := _followed_by(self._grid, first, second)) not in self._known:
                    self._known[both] = images[self._known[first]]
                    waiting.append(both)
