"""Packing shapes into a bin by dropping them onto its skyline, with a beam search for the order.

The bin is cut into narrow columns. A shape is known by its lowest and highest point in each column,
rounded outward, so shapes that are apart here are apart in truth. All of a shape's landings on all
the beam's skylines then come from a few array operations. Heights are small integers, which keeps
those operations fast.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Heights = NDArray[np.int16]
Integers = NDArray[np.int64]

TALLEST = 10_000  # steps in a bin's height; sums of three still fit in 16 bits
KINDS_AT_ONCE = 14  # how many of the largest kinds that are left compete for the next place
_NOWHERE = 2**30

# Weights found by trial on the pentominoes, Kwazy Quilt and the didoms.
_CREDIT = 1.5  # for a shape's hollows, so that the awkward ones aren't left to the end
_LEVEL = 0.1  # against towers
_TRIES = 30  # landings that get a close look, for each that is kept


class Spans(NamedTuple):
    """The two sides of a shape, or of a bin, column by column."""

    bottom: Heights
    top: Heights


class PosedShape(NamedTuple):
    """One shape in all its poses. Rows are poses, and the narrower ones are padded."""

    bottom: Heights
    top: Heights
    width: Integers
    height: Integers
    area: int
    worth: int  # the room that it is expected to take

    @classmethod
    def of(cls, poses: Sequence[Spans], area: float = 0, hull: float = 0) -> Self:
        width = np.array([len(pose.bottom) for pose in poses])
        bottoms = np.full((len(poses), width.max()), TALLEST + 1, np.int16)
        tops = -bottoms
        for row, (bottom, top) in enumerate(poses):
            bottoms[row, : len(bottom)], tops[row, : len(top)] = bottom, top
        height = tops.max(axis=1).astype(np.int64)
        worth = area + _CREDIT * (hull - area)
        return cls(bottoms, tops, width, height, math.ceil(area), math.ceil(worth))


class Drop(NamedTuple):
    kind: int
    pose: int
    x: int
    y: int


class Packing(NamedTuple):
    drops: tuple[Drop, ...]
    width: int
    height: int


class _Beam(NamedTuple):
    """Partial packings, one to a row."""

    sky: Heights
    left: Integers  # how many of each kind are still to place
    score: Integers  # the room that the finished packing is expected to take
    drops: list[tuple[Drop, ...]]


def _highest(lines: Heights, shapes: Heights) -> Heights:
    """result[shape, line, x] is the most by which the line from x on rises above the shape."""
    size, width = lines.size, shapes.shape[1]
    # End to end, the lines make one long row, which is what NumPy is fast on.
    row = np.concatenate([lines.ravel(), np.full(width, -TALLEST, np.int16)])
    most = np.full((len(shapes), size), -2 * TALLEST, np.int16)
    rise = np.empty_like(most)
    for column in range(width):
        np.subtract(row[column : column + size], shapes[:, column, None], out=rise)
        np.maximum(most, rise, out=most)
    return most.reshape(len(shapes), *lines.shape)


def _headroom(kind: PosedShape, ceiling: Heights) -> Heights:
    """The highest that each pose may land at each x; below zero where it overhangs the side."""
    if ceiling.min() == ceiling.max():
        room = np.tile((ceiling[0] - kind.height).astype(np.int16)[:, None], len(ceiling))
    else:
        room = -_highest(-ceiling[None], -kind.top)[:, 0]
    room[np.arange(len(ceiling)) > len(ceiling) - kind.width[:, None]] = -1
    return room


def _landings(kind: PosedShape, sky: Heights, headroom: Heights) -> Integers:
    """The best landing of each pose on each skyline, as five rows: skyline, pose, x, y, cost.

    The cost is the room wasted under the shape, with a charge for landing high.
    """
    y, columns = _highest(sky, kind.bottom).clip(0), sky.shape[1]
    sums = np.zeros((len(sky), columns + kind.bottom.shape[1]), np.int32)
    np.cumsum(sky, axis=1, out=sums[:, 1 : columns + 1])
    charge = round(kind.width.mean())
    cost = y * (kind.width + charge).astype(np.int32)[:, None, None]
    for pose, width in enumerate(kind.width):
        cost[pose] -= sums[:, width : width + columns] - sums[:, :columns]
    np.putmask(cost, y > headroom[:, None], _NOWHERE)
    x = cost.argmin(axis=2)
    least = np.take_along_axis(cost, x[..., None], 2)[..., 0]
    poses, rows = np.nonzero(least < _NOWHERE)
    x = x[poses, rows]
    own = kind.top.clip(0).sum(axis=1) + charge * kind.height // 2 - kind.worth
    return np.stack([rows, poses, x, y[poses, rows, x], least[poses, rows] + own[poses]])


def _ball(area: int, aspect: float) -> PosedShape:
    """A disc of about this area."""
    radius = min(math.sqrt(area / aspect / math.pi), TALLEST / aspect / 2)
    half = aspect * np.sqrt(radius**2 - np.arange(-int(radius), int(radius) + 1) ** 2)
    bottom, top = (half.max() - half).astype(np.int16), (half.max() + half).astype(np.int16)
    return PosedShape.of([Spans(bottom, top)])


class _Search:
    def __init__(self, kinds: Sequence[PosedShape], ceiling: Heights, aspect: float) -> None:
        self.kinds, self.ceiling = kinds, ceiling
        self.headrooms = [_headroom(kind, ceiling) for kind in kinds]
        self.worths = np.array([kind.worth for kind in kinds])
        self.stature = int(np.median([kind.height.mean() for kind in kinds]))
        self.ball = _ball(kinds[-1].area, aspect)
        self.ball_headroom = _headroom(self.ball, ceiling)

    def spent(self, sky: Heights) -> Integers:
        """Each skyline's used or wasted area: what a ball rolled along its top can't reach."""
        y = _highest(sky, self.ball.bottom)[0].clip(0)
        np.putmask(y, y > self.ball_headroom, TALLEST)
        touched = -_highest(-y[:, ::-1], self.ball.bottom)[0, :, ::-1]
        lost: Integers = np.minimum(touched, self.ceiling).sum(axis=1, dtype=np.int64)
        squares: Integers = np.einsum("ij,ij->i", sky, sky, dtype=np.int64)
        return lost + (squares * (_LEVEL / 2 / self.stature)).astype(np.int64)

    def moves(self, beam: _Beam) -> Integers:
        """The next moves: a row with each one's kind of shape, then the rows of `_landings`."""
        found = [np.empty((6, 0), np.int64)]
        least_area = 0
        for index in np.flatnonzero(beam.left.any(axis=0)).tolist():
            kind = self.kinds[index]
            # Small shapes wait, or they would take the room that a large one needs.
            if kind.area < least_area or len(found) > KINDS_AT_ONCE:
                break
            having = np.flatnonzero(beam.left[:, index])
            rows, *rest = _landings(kind, beam.sky[having], self.headrooms[index])
            if len(rows):
                found.append(np.stack([np.full_like(rows, index), having[rows], *rest]))
                least_area = least_area or kind.area // 3
        return np.hstack(found)

    def advanced(self, beam: _Beam, breadth: int) -> _Beam | None:
        """The most promising packings that have one shape more."""
        moves = self.moves(beam)
        if not moves.size:
            return None
        order = (moves[5] + beam.score[moves[1]]).argsort(kind="stable")
        chosen, rows, poses, x, y, _ = moves[:, order[: _TRIES * breadth]]
        sky, left = beam.sky[rows], beam.left[rows]
        left[np.arange(len(rows)), chosen] -= 1
        for index in np.unique(chosen):
            of_kind = np.flatnonzero(chosen == index)
            top = self.kinds[index].top[poses[of_kind]]
            row, column = np.nonzero(top >= 0)
            sky[of_kind[row], x[of_kind[row]] + column] = top[row, column] + y[of_kind[row]]
        score = self.spent(sky) + left @ self.worths
        keep = self.varied(score.argsort(kind="stable"), sky, left, breadth)
        drops = np.stack([chosen, poses, x, y], axis=1)[keep].tolist()
        paths = [(*beam.drops[row], Drop(*at)) for row, at in zip(rows[keep], drops, strict=True)]
        return _Beam(sky[keep], left[keep], score[keep], paths)

    def varied(self, order: Integers, sky: Heights, left: Integers, breadth: int) -> list[int]:
        """The first rows in this order that are not much like an earlier one."""
        kept: dict[bytes, int] = {}
        rough = sky[:, ::8] // max(1, self.stature // 12)
        for row in order.tolist():
            kept.setdefault(left[row].tobytes() + rough[row].tobytes(), row)
            if len(kept) == breadth:
                break
        return list(kept.values())


def pack(
    kinds: Sequence[PosedShape],
    counts: Sequence[int],
    room: Spans,
    aspect: float,
    breadth: int,
    check: Callable[[], None],
) -> Packing:
    """As much as fits in the room, as low as it will go.

    The kinds come largest first. A column is as wide as `aspect` steps are high.
    `check` is called for each shape, and may raise to cancel.
    """
    search = _Search(kinds, room.top, aspect)
    start = _Beam(room.bottom[None], np.array([counts]), np.zeros(1, np.int64), [()])
    beam: _Beam | None = start
    drops: tuple[Drop, ...] = ()
    least, height = search.worths @ counts, 0
    while beam:
        check()
        unplaced, heights = beam.left @ search.worths, beam.sky.max(axis=1)
        row = np.lexsort((heights, unplaced))[0]
        if unplaced[row] < least:
            drops, least, height = beam.drops[row], unplaced[row], int(heights[row])
        beam = search.advanced(beam, breadth)
    width = max((drop.x + int(kinds[drop.kind].width[drop.pose]) for drop in drops), default=0)
    return Packing(drops, width, height)
