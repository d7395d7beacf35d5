"""Varied solutions of a puzzle that has too many to list."""

from collections.abc import Callable, Sequence
from functools import cache
from math import dist
from random import Random

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.solver.analysis.challenges.moves import Moves
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import CaseResult
from tilefolio.solver.placements.cover import in_order, padded
from tilefolio.solver.placements.images import every_image, least_images
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.kernels.depth_first import DepthFirst
from tilefolio.solver.search.mirror_images import without_mirror_images

_LIFTED = 9  # pieces that one step lays afresh


def clustered(
    moves: Sequence[int], spot: Callable[[int], Sequence[float]], random: Random
) -> list[int]:
    """The moves in order of their rough distance from a random one."""
    centre = spot(random.choice(moves))
    return sorted(moves, key=lambda move: dist(spot(move), centre) * random.uniform(1, 1.5))


def varied(puzzle: Puzzle, first: Catalog, size: int, random: Random, context: Context) -> Catalog:
    """Sample up to `size` solutions by a random walk, since a search's first ones begin alike."""
    moves = Moves(puzzle, first)
    starts = random.sample(range(len(first.solutions)), min(size, len(first.solutions)))
    spare = [[moves.row(n, each) for each in first.solutions[n]] + moves.holes(n) for n in starts]
    case, solution, walk = moves.case(0), spare[0], []
    searcher, spot = DepthFirst(case.cover), cache(lambda row: min(case.laid(row).shape))
    fixed = [moves.row(0, each) for each in first.fixed]
    for sample in range(size):
        # The start is as orderly as a solution can be, and takes longest to forget.
        for _ in range(len(solution) * (4 if sample else 40)):
            context.check()
            kept = sorted({*clustered(solution, spot, random)[_LIFTED:], *fixed})
            found = random.choice(searcher.find(kept, limit=32).tolist())
            solution = [row for row in found if row >= 0]
        walk.append(solution)
    least = least_images(in_order(padded(walk + spare)), case.symmetries)
    rows = padded(list(dict.fromkeys(map(tuple, least.tolist())))[:size])
    identity = np.arange(len(case.cover.pieces), dtype=np.int32)
    result = CaseResult(0, None, rows, len(every_image(rows, [identity, *case.symmetries])))
    return without_mirror_images(next(table_of(puzzle).cases()).catalog([result], complete=False))
