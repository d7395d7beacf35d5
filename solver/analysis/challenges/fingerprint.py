"""Recognising a challenge that was posed before, however its board is turned or mirrored."""

import bisect
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import corners_of
from tilefolio.catalog.space import board_points, is_solid

_CLOSE = 1e-6  # as a share. Two that differ by less count as one, which at worst skips a new one.


def _spread(points: ArrayLike) -> float:
    """A number that only the distances between the points decide."""
    spots = np.array(points, float)
    return float((np.linalg.norm(spots[:, None] - spots, axis=2) ** 1.37).sum())


def _cells(catalog: Catalog) -> np.ndarray:
    if is_solid(catalog):
        return board_points(catalog)
    return np.array([cell.centre for cell in catalog.board.cells] or corners_of(catalog.board.path))


def board_mark(catalog: Catalog) -> float:
    return _spread(_cells(catalog))


def solution_mark(catalog: Catalog, solution: int) -> float:
    cells = _cells(catalog)
    middles = [
        cells[list(each.cells)].mean(axis=0)
        if each.cells
        else np.mean(corners_of(catalog.glyphs[each.glyph].path), axis=0) + each.at
        for each in map(catalog.placements.__getitem__, catalog.solutions[solution])
    ]
    return _spread([*middles, cells.mean(axis=0)])


class Marks:
    """A set of numbers that rounding errors don't tell apart."""

    def __init__(self, marks: Iterable[float]) -> None:
        self._marks = sorted(marks)

    def __contains__(self, mark: float) -> bool:
        nearest = bisect.bisect(self._marks, mark * (1 - _CLOSE))
        return nearest < len(self._marks) and self._marks[nearest] <= mark * (1 + _CLOSE)

    def add(self, mark: float) -> None:
        bisect.insort(self._marks, mark)
