"""A catalog to print or cut for each bundled puzzle, without a long search."""

import functools

from tilefolio.solver import load_puzzle, solve

# Of a family, one member that has a solution.
_MEMBERS = {
    "calendar": "Feb 29",
    "calendar-weekdays": "Dec 25 Fri",
    "pentadudes": "15",
    "pentomino-figures": "rabbit",
    "soma-figures": "bathtub",
    "tangram": "candle",
    "tangram-figures": "runner",
}
_LONG = (
    "bedlam",
    "burr-notchable",
    "calendar-weekdays",
    "kanoodle",
    "macmahon-triangles",
    "pentadudes",
    "tenyo-600",
    "yasumi-2x",
    "yasumi-3x4",
)


def one_puzzle(name):
    return load_puzzle(name, member=_MEMBERS.get(name))


@functools.cache
def sample(name):
    """Every solution or, where that takes long, the first two."""
    return solve(one_puzzle(name), limit=2 if name.startswith(_LONG) else None)
