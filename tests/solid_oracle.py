"""A plain search for solids. It knows cells only by their centres in space, and no rotations."""

import itertools
import math

import numpy as np
from oracle import classes, exact_covers


def matchings(points, others):
    """Each way to lay the points on some of the others that keeps every distance."""

    def extend(image):
        if len(image) == len(points):
            yield image
            return
        point = points[len(image)]
        for index, other in enumerate(others):
            pairs = zip(points, image, strict=False)
            if all(abs(math.dist(point, p) - math.dist(other, others[i])) < 1e-3 for p, i in pairs):
                yield from extend((*image, index))

    return extend(())


def hand(points):
    """1 or -1, by the first four points that span a volume, or 0 for a flat shape."""
    for first, *rest in itertools.combinations(np.array(points), 4):
        if abs(volume := np.linalg.det(np.array(rest) - first)) > 1e-3:
            return int(np.sign(volume))
    return 0


def places(shape, board, mirrored=False):
    wanted = -hand(shape) if mirrored else hand(shape)
    images = matchings(shape, board)
    return {frozenset(image) for image in images if hand([board[i] for i in image]) == wanted}


def counts(puzzle):
    """(distinct, total, whether a piece is chiral)."""
    board = [puzzle.grid.position(cell) for cell in sorted(puzzle.board)]
    shapes = [[puzzle.grid.position(cell) for cell in sorted(p.shape)] for p in puzzle.pieces]
    copies = [(piece.fewest, piece.most) for piece in puzzle.pieces]
    owner = {row: index for index, shape in enumerate(shapes) for row in places(shape, board)}
    rows = list(owner)
    found = exact_covers(len(board), rows, list(owner.values()), copies)
    tilings = (frozenset(rows[r] for r in one) for one in found)
    chiral = any(not places(shape, shape, mirrored=True) for shape in shapes)
    return classes(tilings, list(matchings(board, board))), len(found), chiral
