"""Makes the page's numbers small and repetitive, so that they compress well.

static/js/page/unpacking.js undoes each of these but `in_runs`.
"""

import base64
import gzip
import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat

import msgspec

_LEVEL = 8  # of gzip; 9 takes twice as long, and saves 1%


def differences(numbers: Iterable[int]) -> list[int]:
    own = list(numbers)
    return list(map(operator.sub, own, [0, *own]))


def row_differences(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    """Each row less the one before it. The slides of a piece give much the same rows."""
    return [
        list(map(operator.sub, row, chain(last, repeat(0)))) for last, row in pairwise([(), *rows])
    ]


def in_runs(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """The rows with their items renumbered, so that items which occur together are consecutive."""
    rows_with = defaultdict(list)
    for index, row in enumerate(rows):
        for item in row:
            rows_with[item].append(index)
    renumbered: list[list[int]] = [[] for _ in rows]
    for number, indices in enumerate(sorted(rows_with.values())):
        for index in indices:
            renumbered[index].append(number)
    return renumbered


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
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), _LEVEL, mtime=0)).decode()
