"""Which view of a solution is printed, and in what order. See docs/reference/numbering.md."""

from typing import NamedTuple

import numpy as np

from tilefolio.solver.placements.cells.arrays import TableArrays
from tilefolio.solver.placements.cover import Rows, in_order
from tilefolio.solver.placements.images import every_image, image, least_images, ordered

_AT_ONCE = 20_000  # solutions to turn, since that takes several copies of them


class KeyGlyphs(NamedTuple):
    """A single piece that no symmetry leaves in the same orientation."""

    piece: int
    allowed: tuple[int, ...]  # the first glyph of each set that the symmetries mix


def key_of(table: TableArrays) -> KeyGlyphs | None:
    images = np.array([view.glyphs for view in table.views])
    for piece, copies in enumerate(table.copies if len(images) > 1 else ()):
        if copies == (1, 1) and all(view.pieces[piece] == piece for view in table.views):
            glyphs = np.flatnonzero(table.glyph_piece == piece)
            if (images[1:, glyphs] != glyphs).all():
                return KeyGlyphs(piece, tuple(sorted(set(images[:, glyphs].min(axis=0).tolist()))))
    return None


def printed_views(table: TableArrays, solutions: Rows) -> Rows:
    """Each solution in the view that stands for its class."""
    symmetries = [view.placements for view in table.views[1:]]
    if (key := key_of(table)) is None:
        return least_images(solutions, symmetries)
    best, allowed = in_order(solutions), np.append(np.isin(table.glyph, key.allowed), False)
    for symmetry in symmetries:
        better = allowed[np.append(symmetry, -1)][solutions].any(axis=1)
        best[better] = image(solutions[better], symmetry)
    return best


def every_view(table: TableArrays, solutions: Rows) -> Rows:
    """All the tilings in the solutions' classes, each once."""
    return every_image(solutions, [view.placements for view in table.views])


def numbered(table: TableArrays, solutions: Rows, all_views: bool) -> Rows:
    """The lines of the catalog, in its order. `solutions` is overwritten."""
    if all_views:
        return every_view(table, solutions)
    for first in range(0, len(solutions), _AT_ONCE):
        part = solutions[first : first + _AT_ONCE]
        part[:] = printed_views(table, part)
    return ordered(solutions)
