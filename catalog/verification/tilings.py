"""Checks of each solution on its own: that it tiles the board with the right pieces."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.verification.borders import Hashes
from tilefolio.catalog.verification.shapes import Fault, Shapes

_VALUES_AT_ONCE = 1_000_000


def sums(values: Hashes, solutions: NDArray[np.int32]) -> Hashes:
    """The sum of the placements' values in each solution, modulo 2**64."""
    padded = np.append(values, np.uint64(0))
    total = np.zeros(len(solutions), np.uint64)
    for column in solutions.T:
        total += padded[column]
    return total


def tiling_faults(shapes: Shapes) -> Iterator[Fault]:
    catalog = shapes.catalog
    array = catalog.solutions.array
    misfit = _misfits(shapes)
    miscounted = _miscounted(shapes)
    for index in np.flatnonzero(misfit | miscounted).tolist():
        solution = catalog.solutions[index]
        causes = [shapes.misfit(solution)] if misfit[index] else []
        causes += _wrong_copies(shapes, solution)[:3]
        yield Fault(f"solution {index + 1}", "; ".join(causes))
    for fixed in catalog.fixed:
        same = shapes.views[0].images
        present = sums((same == same[fixed]).astype(np.uint64), array)
        for index in np.flatnonzero(present == 0).tolist():
            yield Fault(f"solution {index + 1}", f"lacks the fixed {shapes.named(fixed)}")
    yield from _record_faults(catalog)


def _miscounted(shapes: Shapes) -> NDArray[np.bool_]:
    pieces, array = shapes.catalog.pieces, shapes.catalog.solutions.array
    numbers = {piece.name: number for number, piece in enumerate(pieces)}
    kinds = [numbers[shapes.piece_name(index)] for index in range(len(shapes.prints))]
    kind_of, width = np.array([*kinds, len(pieces)]), len(pieces) + 1  # the last is for padding
    fewest, most = np.array([(piece.fewest, piece.copies) for piece in pieces]).T
    wrong = np.zeros(len(array), bool)
    step = 1 + _VALUES_AT_ONCE // max(width, array.shape[1])
    for start in range(0, len(array), step):
        rows = kind_of[array[start : start + step]]
        slots = rows + width * np.arange(len(rows))[:, None]
        used = np.bincount(slots.ravel(), minlength=width * len(rows)).reshape(-1, width)[:, :-1]
        wrong[start : start + step] = ((used < fewest) | (used > most)).any(axis=1)
    return wrong


def _wrong_copies(shapes: Shapes, solution: tuple[int, ...]) -> list[str]:
    used = Counter(map(shapes.piece_name, solution))
    return [
        f"uses {used[piece.name]} of piece {piece.name}, not "
        + (f"{piece.fewest} to " if piece.fewest != piece.copies else "")
        + str(piece.copies)
        for piece in shapes.catalog.pieces
        if not piece.fewest <= used[piece.name] <= piece.copies
    ]


def _misfits(shapes: Shapes) -> NDArray[np.bool_]:
    """For each solution, whether it fails to cover the board, apart from the spare cells."""
    catalog, array = shapes.catalog, shapes.catalog.solutions.array
    covered = sums(shapes.prints, array)
    if not (spare := catalog.board.spare):
        return np.asarray(covered != shapes.board_print)
    bare = np.zeros(len(array), int)
    for cell in set(spare.cells):
        holds = np.array([cell in each.cells for each in catalog.placements], np.uint64)
        empty = sums(holds, array) == 0
        covered[empty] += shapes.cell_prints[cell]
        bare += empty
    return np.asarray((covered != shapes.board_print) | (bare < spare.fewest) | (bare > spare.most))


def _record_faults(catalog: Catalog) -> Iterator[Fault]:
    """Faults in what the catalog says about its solutions: the key piece and the kites."""
    if catalog.key is not None and not catalog.all_views:
        allowed = {row[0] for row in catalog.key.rows}
        shown = np.array([each.glyph in allowed for each in catalog.placements], np.uint64)
        for index in np.flatnonzero(sums(shown, catalog.solutions.array) == 0).tolist():
            cause = f"is not the view in which piece {catalog.key.piece} shows an allowed glyph"
            yield Fault(f"solution {index + 1}", cause)
    for index, use in enumerate(catalog.rings.solutions if catalog.rings else ()):
        if not set(use.kites) <= set(catalog.solutions[index]):
            yield Fault(f"rings.solutions[{index}]", "lists a kite that its solution lacks")
