"""The exact-cover problem."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int32]  # a list of numbers to a line, padded at its end with -1


@dataclass(frozen=True)
class Cover:
    """Choose rows so that each item is covered once, and each piece is used as often as allowed.

    The search is quickest when the items of a row have numbers close together.
    """

    items: int
    rows: Sequence[Sequence[int]] | Rows  # the items that each row covers, at least one
    pieces: Sequence[int] | NDArray[np.int32]  # the piece that each row uses
    copies: Sequence[tuple[int, int]]  # the fewest and the most of each piece
    uses: Sequence[int] | None = None  # how many copies each row takes, if not one
    spare: int = 0  # so many of the last items may stay uncovered; a row needs one of the others


def padded(rows: Sequence[Sequence[int]] | Rows) -> Rows:
    if isinstance(rows, np.ndarray):
        return rows
    width = max(map(len, rows), default=1)
    lines = [(*row, *(-1,) * (width - len(row))) for row in rows]
    return np.array(lines, np.int32).reshape(len(rows), width)


def in_order(rows: Rows) -> Rows:
    """Each line sorted, with its padding still at the end."""
    return np.sort(rows.view(np.uint32), axis=1).view(np.int32)


def stacked(parts: Sequence[Rows]) -> Rows:
    """The lines of all parts, padded to one width."""
    width = max((part.shape[1] for part in parts if len(part)), default=0)
    whole = np.full((sum(map(len, parts)), width), -1, np.int32)
    line = 0
    for part in parts:
        whole[line : line + len(part), : part.shape[1]] = part[:, :width]
        line += len(part)
    return whole
