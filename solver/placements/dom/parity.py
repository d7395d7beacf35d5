"""Every parity argument by colouring, tried at once.

Suppose that some items and some pieces can be painted so that each row has an even number of
painted ones, while a solution needs an odd number. Then there is no solution. Such a painting
exists exactly if the exact-cover equations have no solution modulo 2, which elimination shows.
It settles about half of the convex forms that pass the domino test, and spares their long searches.
"""

import numpy as np

from tilefolio.solver.placements.cover import Cover, padded

_MOST_ROWS = 20_000  # beyond which elimination takes seconds


def parity_holds(cover: Cover) -> bool:
    """False if a colouring rules out every solution. Solutions must cover the spare items too."""
    rows = padded(cover.rows)
    if len(rows) > _MOST_ROWS:
        return True
    # A column for each piece, then for each item, and a last one that takes the padding.
    pieces = len(cover.copies)
    matrix = np.zeros((len(rows), pieces + cover.items + 1), np.uint8)
    matrix[np.arange(len(rows))[:, None], np.where(rows < 0, -1, rows + pieces)] = 1
    matrix[np.arange(len(rows)), cover.pieces] = 1
    lines = [int.from_bytes(line, "little") for line in np.packbits(matrix[:, :-1], 1, "little")]
    lines += [1 << piece for piece, (fewest, most) in enumerate(cover.copies) if fewest < most]
    basis: dict[int, int] = {}
    for line in lines:
        if rest := _reduced(line, basis):
            basis[rest.bit_length()] = rest
    odd = sum(most % 2 << piece for piece, (_, most) in enumerate(cover.copies))
    return not _reduced((1 << cover.items) - 1 << pieces | odd, basis)


def _reduced(line: int, basis: dict[int, int]) -> int:
    while pivot := basis.get(line.bit_length()):
        line ^= pivot
    return line
