"""Makes the page's numbers small and repetitive, so that they compress well.

static/js/page/unpacking.js undoes each of these.
"""

import base64
import gzip
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat

import msgspec


def differences(numbers: Iterable[int]) -> list[int]:
    return [this - last for last, this in pairwise([0, *numbers])]


def row_differences(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    """Each row less the one before it. The slides of a piece give much the same rows."""
    return [
        [this - that for this, that in zip(row, chain(last, repeat(0)), strict=False)]
        for last, row in pairwise([(), *rows])
    ]


def solution_codes(solutions: Iterable[Sequence[int]]) -> list[int]:
    """Each move by its rank among the latest that followed the move before it.

    Few moves fit beside a given one, and neighbours in the list begin alike, so ranks are small.
    A move that is new after that one is written as -2 - move. The move -1 ends a solution.
    """
    followers: defaultdict[int, list[int]] = defaultdict(list)
    codes, last = [], -1
    for move in (move for solution in solutions for move in (*solution, -1)):
        latest = followers[last]
        if move in latest:
            codes.append(latest.index(move))
            del latest[codes[-1]]
        else:
            codes.append(-2 - move)
        latest.insert(0, move)
        last = move
    return codes


def packed(data: object) -> str:
    """JSON, as gzip in base 64. Whatever text it holds, this has no markup."""
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), mtime=0)).decode()
