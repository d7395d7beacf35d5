"""A quick guess at how many solutions a long search would find."""

import random
from collections.abc import Sequence

from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst

_WIDTH = 32  # branches kept at each depth
_NODES = 400_000
_ENDLESS = 10**100  # a count may be too large for a float


def estimate(searcher: DepthFirst, branches: Sequence[Branch]) -> float:
    """Estimate the solutions as the median of three samples. It errs on the low side."""
    return sorted(_sample(searcher, branches, random.Random(seed)) for seed in range(3))[1]


def _sample(searcher: DepthFirst, branches: Sequence[Branch], rng: random.Random) -> float:
    """Keep a few random branches at each depth, and scale up the counts of the deepest ones."""
    levels: list[tuple[float, list[Branch]]] = []
    weight, level = 1.0, list(branches)
    while level and len(levels) < 60:
        kept = rng.sample(level, min(_WIDTH, len(level)))
        weight *= len(level) / len(kept)
        levels.append((weight, kept))
        level = [child for part in kept for child in searcher.children(part) if child != part]
    guess = 0.0
    for weight, kept in reversed(levels):
        counts, settled = searcher.trial(kept, _NODES)
        guess = weight * min(sum(counts), _ENDLESS)
        if not settled:  # an unfinished count is too low, which is the safe side
            break
    return guess
