"""Prepares the kernel for free polygons (corners.py), and runs it."""

import cmath
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tilefolio.solver.grids.free.regions import (
    Loop,
    RigidMotion,
    area,
    profile,
    rough,
    span,
    triples,
)
from tilefolio.solver.placements.free.poses import Move, Pose
from tilefolio.solver.search.kernels import corners as kernel
from tilefolio.solver.search.kernels.bits import Ints
from tilefolio.solver.search.kernels.corners import BUCKETS, CLOSE, CornerTables, Floats, Frontier
from tilefolio.solver.search.kernels.sums import Kind, sums_of
from tilefolio.solver.search.kernels.watch import Watch

Path = list[list[int]]  # moves

UNLIMITED = 1 << 60
_SLICE = 50_000  # nodes between looks at the watch
_WORD_BITS = 62
_MOST_REACHES = 2000  # of one piece; with more, the sums of sides are not tested


@dataclass(frozen=True)
class Walked:
    """What a run of the kernel gave."""

    paths: list[Path]
    found: int  # tilings, though of one class it may meet any number of views
    nodes: int
    finished: bool  # False if the budget ran out


class CornerSearch:
    """The search of one region. Several threads may run it at once, each with its own memo."""

    def __init__(
        self,
        poses: Sequence[Pose],
        copies: Sequence[tuple[int, int]],
        border: Sequence[Loop],
        motions: Sequence[RigidMotion],
    ) -> None:
        """`motions` are symmetries of the border that take each piece to itself."""
        size, origin = span(border), border[0][0]
        moved = [[rough((x - origin[0], y - origin[1])) / size for x, y in loop] for loop in border]
        self._sides = np.vstack(list(map(_measured, moved)))
        self._edges = _linked(border)
        shapes = {pose.piece: pose.loop for pose in poses}
        areas = np.array([float(area((shapes[n],))) / size**2 for n in range(len(copies))])
        room = float(area(tuple(border))) / size**2
        self._spare = room - float(areas @ [fewest for fewest, _ in copies])
        self._depth = min(sum(most for _, most in copies), int(room / areas.min() + 1e-6))

        pieces = _pieces(copies)
        self._unused = sum(((1 << bits) - 1) << shift for *_, shift, bits in pieces.tolist())
        tables = [_measured([rough(spot) / size for spot in pose.loop], True) for pose in poses]
        self._order = sorted(range(len(poses)), key=lambda n: tables[n][0, kernel.ANGLE])
        starts = np.cumsum([0, *map(len, tables)])
        own = {pose.piece: table for pose, table in zip(poses, tables, strict=True)}
        reaches = [_reaches(own[n]) for n in range(len(copies))]
        longest = 1.0 if max(map(len, reaches)) < _MOST_REACHES else 0.0
        terms = (
            [own[n][:, kernel.ANGLE] for n in range(len(copies))],
            reaches,
            areas[:, None],
        )
        root, images = _root(border, self._sides, motions)
        self._shapes = CornerTables(
            np.array([(poses[n].piece, len(tables[n]), starts[n]) for n in self._order]),
            np.hstack([np.vstack(tables), _ranks(poses)]),
            pieces,
            areas,
            root,
            images,
            max(map(len, tables)),
            *_tables(terms, pieces, (math.pi, longest, room)),
        )

    def run(
        self,
        memo: Ints,
        watch: Watch,
        start: Sequence[Move] = (),
        enough: int = UNLIMITED,
        budget: int = UNLIMITED,
        deepest: int = UNLIMITED,
        salt: int = 1,
    ) -> Walked:
        """Search below the moves `start`, up to `enough` tilings or a `budget` of nodes.

        With `deepest`, list the paths of that length too. Runs that share a memo need different
        salts.
        """
        w = self._frontier(memo, start, deepest, enough, salt)
        paths, outcome = [], kernel.PAUSED if self._spare > -CLOSE else kernel.FINISHED
        while outcome == kernel.PAUSED and (nodes := int(w.status[kernel.NODES])) < budget:
            watch.check()
            outcome = kernel.advance(self._shapes, w, min(budget, nodes + _SLICE))
            words = iter(w.written[: w.status[kernel.WRITTEN]].tolist())
            for moves in words:
                path = [list(itertools.islice(words, 3)) for _ in range(moves)]
                paths.append([[self._order[pose], *rest] for pose, *rest in path])
            w.status[kernel.WRITTEN] = 0
            watch.done, watch.found = _share_done(w), int(w.status[kernel.FOUND])
        found, nodes = w.status[[kernel.FOUND, kernel.NODES]].tolist()
        return Walked(paths, min(found, enough), nodes, outcome == kernel.FINISHED)

    def _frontier(
        self, memo: Ints, start: Sequence[Move], deepest: int, enough: int, salt: int
    ) -> Frontier:
        s, board, levels = self._shapes, len(self._edges), self._depth + 2
        points = board + levels * s.widest
        room = 3 * points  # a plane graph has fewer edges than that
        forced = [(self._order.index(pose), *rest) for pose, *rest in start]
        w = Frontier(
            status=np.zeros(5, np.int64),
            frames=np.zeros((levels, kernel.FRAME), np.int64),
            used=np.zeros(len(s.pieces), np.int64),
            spare=np.full(levels, self._spare),
            points=np.zeros((points, kernel.POINT)),
            hashes=np.zeros(points, np.int64),
            edges=np.empty(((levels + 1) * room, kernel.EDGE), np.int64),
            sides=np.empty(((levels + 1) * room, kernel.POINT)),
            room=room,
            choices=np.empty((levels + 1, len(s.poses)), np.int64),
            nearby=np.empty(room, np.int64),
            laid=np.empty(s.widest, np.int64),
            leaving=np.empty(points, np.int64),
            memo=memo,
            reported=np.zeros(1 << 13, np.int64),
            written=np.empty(4096 + 8 * levels, np.int64),
            forced=np.array(forced, np.int64).reshape(-1, 3),
            start=len(start),
            deepest=deepest,
            enough=enough,
            salt=salt,
        )
        w.edges[:board], w.sides[:board], w.points[:board] = self._edges, self._sides, self._sides
        w.frames[0, kernel.EDGES], w.frames[0, kernel.UNUSED] = board, self._unused
        return w


def new_memo(bits: int) -> Ints:
    return np.zeros((1 << bits, 2), np.int64)


def _share_done(w: Frontier) -> float:
    done, share = 0.0, 1.0
    for frame in w.frames[: w.status[kernel.DEPTH]].tolist():
        share /= frame[kernel.CHOICES]
        done += share * (frame[kernel.TRIED] - 1)
    return done


def _measured(loop: Sequence[complex], levelled: bool = False) -> Floats:
    """The kernel's numbers for each corner. If `levelled`, the first side starts the x axis."""
    if levelled:
        turn = abs(loop[1] - loop[0]) / (loop[1] - loop[0])
        loop = [(spot - loop[0]) * turn for spot in loop]
    rows = []
    for before, spot, after in triples(loop):
        size, bearing = cmath.polar(after - spot)
        way, angle = (after - spot) / size, cmath.phase((before - spot) / (after - spot))
        rows.append(
            (spot.real, spot.imag, way.real, way.imag, bearing % math.tau, angle % math.tau, size)
        )
    return np.array(rows)


def _linked(border: Sequence[Loop]) -> Ints:
    """The border's edges. Corners at one place share the number of the first."""
    spots = [spot for loop in border for spot in loop]
    first = {spot: index for index, spot in reversed(list(enumerate(spots)))}
    rows: list[tuple[int, ...]] = []
    for loop in border:
        base = len(rows)
        for index, spot in enumerate(loop):
            after, before = (base + (index + step) % len(loop) for step in (1, -1))
            rows.append((first[spot], first[spots[after]], 2 * len(rows), after, before, 0))
    return np.array(rows, np.int64)


def _root(
    border: Sequence[Loop], sides: Floats, motions: Sequence[RigidMotion]
) -> tuple[int, Ints]:
    """The sharpest corner that is alone at its place, and where the symmetries take it."""
    spots = [spot for loop in border for spot in loop]
    images = np.zeros(len(spots), np.int64)
    for root in np.argsort(sides[:, kernel.ANGLE].round(6), kind="stable").tolist():
        if motions[1:] and sides[root, kernel.ANGLE] < math.pi and spots.count(spots[root]) == 1:
            for motion in motions[1:]:
                images[spots.index(motion(spots[root]))] |= 2 if motion.mirrors else 1
            return root, images
    return -1, images


def _ranks(poses: Sequence[Pose]) -> Floats:
    """Numbers for a corner with either of its sides, which are the same for its mirror image."""
    numbers: dict[object, int] = {}
    rows = []
    for piece, loop in poses:
        own = profile(loop)
        for (before, *_), (after, *angle) in itertools.pairwise([own[-1], *own]):
            keys = (piece, after, before, *angle), (piece, before, after, *angle)
            rows.append([numbers.setdefault(key, len(numbers)) for key in keys])
    return np.array(rows, float)


def _pieces(copies: Sequence[tuple[int, int]]) -> Ints:
    """Each piece's copies and its stretch of a word. If bits are short, some get fewer."""
    bits, spare = [0] * len(copies), _WORD_BITS
    for level, index in itertools.product(range(_WORD_BITS), range(len(copies))):
        if spare and level < copies[index][1]:
            bits[index], spare = bits[index] + 1, spare - 1
    shifts = np.cumsum([0, *bits[:-1]])
    return np.column_stack([np.array(copies, np.int64), shifts, bits])


def _reaches(corners: Floats) -> list[float]:
    """How much of a straight edge a piece can line: one side, or several that are in line."""
    lines: list[tuple[Sequence[float], list[float]]] = []
    for x, y, dx, dy, *_, size in corners.tolist():
        line = dx, dy, x * dy - y * dx
        own = next((sums for other, sums in lines if math.dist(line, other) < 10 * CLOSE), None)
        if own is None:
            lines.append((line, [size]))
        elif len(own) < _MOST_REACHES:
            own += [size, *(each + size for each in own)]
            own[:] = {round(each, 13): each for each in own}.values()
    return [size for _, sums in lines for size in sums]


def _tables(
    terms: Iterable[Iterable[Sequence[float] | Floats]], pieces: Ints, bounds: Sequence[float]
) -> tuple[Floats, Ints, Floats, Ints, Ints]:
    """The three tables of sums in one, each ended by an infinite value."""
    limits, buckets, values, starts, ways = [], [], list[Floats](), [], list[Ints]()
    for own, bound in zip(terms, bounds, strict=True):
        kinds = [Kind(list(each), *row[1:]) for each, row in zip(own, pieces.tolist(), strict=True)]
        sums = sums_of(kinds, bound + 4 * CLOSE)
        distinct, firsts = np.unique(np.append(sums.values, np.inf), return_index=True)
        steps = np.arange(BUCKETS) * (sums.bound / BUCKETS) - CLOSE
        limits.append(sums.bound)
        buckets.append(np.searchsorted(distinct, steps) + sum(map(len, values)))
        starts.append(firsts + sum(map(len, ways)))
        values.append(distinct)
        ways.append(sums.ways)
    joined = np.concatenate
    return np.array(limits), np.array(buckets), joined(values), joined(starts), joined(ways)
