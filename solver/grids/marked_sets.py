"""Piece sets with marked edges: every way to colour the sides of one cell."""

import itertools
import string

from tilefolio.solver.grids.grid import Grid
from tilefolio.solver.grids.marks import Mark, MarkedShape, outer_sides

# By grid, each set's name and its marks. Both are from MacMahon's New Mathematical Pastimes (1921).
MARKED_SETS = {"square": {"macmahon-squares": "abc"}, "triangle": {"macmahon-triangles": "abcd"}}


def marked_set(grid: Grid, name: str) -> dict[str, MarkedShape]:
    """The pieces by their letters. Mirror images are different pieces, so none may flip."""
    shape = frozenset({grid.origin})
    sides = outer_sides(grid, shape)
    every = itertools.product(MARKED_SETS[grid.name][name], repeat=len(sides))
    least = sorted({min(own[n:] + own[:n] for n in range(len(own))) for own in every})
    return {
        letter: MarkedShape(
            shape, frozenset(Mark(*at, n) for at, n in zip(sides, own, strict=True))
        )
        for letter, own in zip(string.ascii_uppercase, least, strict=False)
    }
