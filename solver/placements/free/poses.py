"""The ways to lay a piece into a corner, and the exact placements that a search's moves make."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from tilefolio.solver.grids.free.regions import (
    Loop,
    Region,
    Spot,
    direction,
    edges_of,
    from_first,
    minus,
    mirrored,
    plus,
    profile,
    reflected,
    turned,
)
from tilefolio.solver.model.puzzle import Fixed, PieceType

Move = Sequence[int]  # a pose, a point and a heading, as search/kernels/corners.py numbers them


class Pose(NamedTuple):
    """One face of a piece, from one of its corners on."""

    piece: int
    loop: Loop  # wherever it lies


def poses_of(pieces: Sequence[PieceType[Region]]) -> list[Pose]:
    """Each piece's poses, without those that its own symmetry repeats."""
    return [
        Pose(index, loop)
        for index, piece in enumerate(pieces)
        for loop in _starts(piece.shape[0], piece.flip)
    ]


@functools.lru_cache(1024)
def _starts(shape: Loop, flip: bool) -> list[Loop]:
    found = {}
    for loop in (shape, reflected(shape))[: 1 + flip]:
        own = profile(loop)
        for first in range(len(loop)):
            found[own[first:] + own[:first]] = loop[first:] + loop[:first]
    return list(found.values())


@functools.lru_cache(8192)
def heading_along(loop: Loop, heading: Spot) -> tuple[list[Spot], list[Spot]]:
    """The loop turned so that its first side has this heading.

    Returns its corners from the first, and the heading of each side and then of its reverse.
    """
    sides = [direction(minus(end, start)) for start, end in edges_of([loop])]
    turn = turned(heading, mirrored(sides[0]))
    headings = [turned(side, turn) for side in sides]
    corners = [turned(minus(spot, loop[0]), turn) for spot in loop]
    return corners, [way for x, y in headings for way in ((x, y), (-x, -y))]


class Replay:
    """Makes a search's moves again in exact numbers, and collects the placements."""

    def __init__(self, poses: Sequence[Pose], border: Sequence[Loop]) -> None:
        self.placements: dict[Fixed[Region], None] = {}
        self._poses, self._widest = poses, max(len(pose.loop) for pose in poses)
        self._spots: list[Spot] = []
        self._numbers: dict[Spot, int] = {}
        self._made: dict[tuple[int, int, int], tuple[list[int], list[int]]] = {}
        ways = [direction(minus(end, start)) for start, end in edges_of(border)]
        self._points = [self._number(spot) for loop in border for spot in loop]
        self._headings = [self._number(way) for x, y in ways for way in ((x, y), (-x, -y))]

    def _number(self, spot: Spot) -> int:
        """Equal points get one number, so that a move that recurs is worked out once."""
        if (number := self._numbers.setdefault(spot, len(self._spots))) == len(self._spots):
            self._spots.append(spot)
        return number

    def follow(self, path: Sequence[Move]) -> None:
        points, headings = self._points.copy(), self._headings.copy()
        for pose, point, heading in path:
            move = pose, points[point], headings[heading]
            if move not in self._made:
                self._made[move] = self._make(*move)
            points += self._made[move][0]
            headings += self._made[move][1]

    def _make(self, pose: int, point: int, heading: int) -> tuple[list[int], list[int]]:
        piece, loop = self._poses[pose]
        corners, ways = heading_along(loop, self._spots[heading])
        points = [self._number(plus(self._spots[point], corner)) for corner in corners]
        self.placements[Fixed(piece, (from_first([self._spots[n] for n in points]),))] = None
        padding = [-1] * (self._widest - len(loop))
        return points + padding, [*map(self._number, ways), *padding, *padding]
