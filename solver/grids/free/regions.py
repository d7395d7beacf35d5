"""Parts of the plane with straight edges and exact corners, with y up as in a puzzle file."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from tilefolio.solver.grids.free.surds import ONE, ZERO, Surd, sqrt, total

T = TypeVar("T")
Spot = tuple[Surd, Surd]  # a point, or a vector
Edge = tuple[Spot, Spot]  # the inside is on its left
Loop = tuple[Spot, ...]  # anticlockwise round a part, clockwise round a hole
# Loops that neither cross nor touch themselves, each from its first corner in reading order.
# They may touch each other at points. A piece is one loop.
Region = tuple[Loop, ...]
# Of each corner in turn: the square of the side that leaves it, and that side's dot and cross
# product with the side that arrives. No turn or slide changes these.
Profile = tuple[tuple[Surd, Surd, Surd], ...]

EAST: Spot = (ONE, ZERO)
_SLACK = 1e-9  # of the size: floats that differ by more need no exact test


class Tangled(Exception):
    """Raised for edges that bound no region: they cross, or enclose some area twice."""

    def __init__(self, one: Edge, other: Edge) -> None:
        self.edges = one, other


def plus(a: Spot, b: Spot) -> Spot:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Spot, b: Spot) -> Spot:
    return a[0] - b[0], a[1] - b[1]


def turned(vector: Spot, unit: Spot) -> Spot:
    """The vector rotated by the angle between the x axis and the unit vector `unit`."""
    return vector[0] * unit[0] - vector[1] * unit[1], vector[0] * unit[1] + vector[1] * unit[0]


def mirrored(spot: Spot) -> Spot:
    return spot[0], -spot[1]


def dot(a: Spot, b: Spot) -> Surd:
    return a[0] * b[0] + a[1] * b[1]


def cross(a: Spot, b: Spot) -> Surd:
    return a[0] * b[1] - a[1] * b[0]


@functools.lru_cache(4096)
def direction(vector: Spot) -> Spot:
    """The vector of length 1 that points the same way."""
    x, y = vector
    if not x:
        return ZERO, ONE * y.sign()
    slope = y / x  # often rational where x and y are not, which keeps the root simple
    square = slope * slope + 1
    across = sqrt(square) / square * x.sign()
    return across, across * slope


def length(vector: Spot) -> Surd:
    return dot(vector, direction(vector))


def rough(spot: Spot) -> complex:
    return complex(float(spot[0]), float(spot[1]))


def reading(spot: Spot) -> tuple[Surd, Surd]:
    """The key that sorts points from top to bottom, and then from left to right."""
    return -spot[1], spot[0]


def edges_of(loops: Iterable[Sequence[Spot]]) -> list[Edge]:
    return [edge for loop in loops for edge in itertools.pairwise([*loop, loop[0]])]


def triples(loop: Sequence[T]) -> Iterator[tuple[T, T, T]]:
    """Each corner between its neighbours."""
    return zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)


@functools.lru_cache(1024)
def area(region: Region) -> Surd:
    return total(cross(*edge) for edge in edges_of(region)) / 2


def _box(loops: Sequence[Sequence[Spot]]) -> tuple[float, float, float, float]:
    xs, ys = ([float(spot[axis]) for loop in loops for spot in loop] for axis in (0, 1))
    return min(xs), min(ys), max(xs), max(ys)


def span(loops: Sequence[Sequence[Spot]]) -> float:
    """The diagonal of the box round the loops."""
    left, bottom, right, top = _box(loops)
    return math.hypot(right - left, top - bottom)


def from_first(loop: Sequence[Spot]) -> Loop:
    first = min(range(len(loop)), key=lambda index: reading(loop[index]))
    return (*loop[first:], *loop[:first])


def reflected(loop: Loop) -> Loop:
    """The mirror image, with its inside still on the left."""
    return tuple(map(mirrored, reversed(loop)))


@functools.lru_cache(4096)
def profile(loop: Loop) -> Profile:
    sides = [minus(end, start) for start, end in edges_of([loop])]
    return tuple(
        (dot(side, side), dot(before, side), cross(before, side))
        for before, side in itertools.pairwise([sides[-1], *sides])
    )


@functools.lru_cache(4096)
def faces(piece: Region, flip: bool) -> frozenset[Profile]:
    """A key for the piece's shape and, with `flip`, its mirror image's. Motions don't change it."""
    profiles = map(profile, (piece[0], reflected(piece[0]))[: 1 + flip])
    return frozenset(min(own[n:] + own[:n] for n in range(len(own))) for own in profiles)


def _turn(a: Spot, b: Spot, c: Spot, slack: float) -> int:
    """1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if on it."""
    x, y = float(a[0]), float(a[1])
    value = (float(b[0]) - x) * (float(c[1]) - y) - (float(b[1]) - y) * (float(c[0]) - x)
    if abs(value) > slack:
        return 1 if value > 0 else -1
    return 0 if c is a or c is b or c in (a, b) else cross(minus(b, a), minus(c, a)).sign()


def _slack(spots: Iterable[Spot]) -> float:
    return _SLACK * max((abs(rough(spot)) for spot in spots), default=0) ** 2


def _cut(edges: Sequence[Edge]) -> Iterator[tuple[Edge, Edge]]:
    """Split the edges at every corner that lies on one. Gives each part with its whole edge."""
    spots = {start: rough(start) for start, _ in edges}
    slack = _slack(spots)
    for a, b in edges:
        start, way = rough(a), (rough(b) - rough(a)).conjugate()
        low, high = sorted((a, b))
        between = [
            spot
            for spot, at in spots.items()
            if abs(((at - start) * way).imag) <= slack
            and low < spot < high
            and not _turn(a, b, spot, slack)
        ]
        for part in itertools.pairwise([a, *sorted(between, reverse=a > b), b]):
            yield part, (a, b)


def _check_crossings(edges: Iterable[Edge], slack: float) -> None:
    boxes = sorted(((_box([edge]), edge) for edge in edges), key=lambda each: each[0])
    for index, (box, (a, b)) in enumerate(boxes):
        for other, (c, d) in boxes[index + 1 :]:
            if other[0] > box[2]:
                break
            if (
                other[1] <= box[3]
                and box[1] <= other[3]
                and _turn(a, b, c, slack) * _turn(a, b, d, slack) < 0
                and _turn(c, d, a, slack) * _turn(c, d, b, slack) < 0
            ):
                raise Tangled((a, b), (c, d))


def _walks(edges: Sequence[Edge]) -> list[list[Spot]]:
    """Chain the edges into closed loops, which are kept apart where they touch at a point.

    Edges that run against each other cancel. Raises Tangled.
    """
    parts, whole = Counter[Edge](), dict[Edge, Edge]()
    for (a, b), edge in _cut(edges):
        if parts[b, a]:
            parts[b, a] -= 1
        elif parts[a, b]:
            raise Tangled(whole[a, b], edge)
        else:
            parts[a, b], whole[a, b] = 1, edge
    left = list(+parts)
    _check_crossings(dict.fromkeys(map(whole.__getitem__, left)), _slack(a for a, _ in left))
    rays = defaultdict(list)
    for a, b in left:
        way = rough(b) - rough(a)
        rays[a].append((math.atan2(way.imag, way.real), True, (a, b)))
        rays[b].append((math.atan2(-way.imag, -way.real), False, (a, b)))
    after: dict[Edge, Edge] = {}
    for around in rays.values():
        around.sort(key=lambda ray: ray[0])
        for (_, leaves, one), (_, too, other) in itertools.pairwise([around[-1], *around]):
            if leaves == too:
                raise Tangled(whole[one], whole[other])
            if leaves:
                after[other] = one
    walks = []
    for edge in left:
        walk = []
        while edge in after:
            walk.append(edge[0])
            edge = after.pop(edge)
        walks += [walk] if walk else []
    return walks


def _standard(loops: Iterable[Sequence[Spot]]) -> Region:
    """The loops without straight corners, in reading order."""
    found = []
    for loop in loops:
        slack = _slack(loop)
        corners = [b for a, b, c in triples(loop) if _turn(a, b, c, slack)]
        found.append(from_first(corners or loop[:1]))
    return tuple(sorted(found, key=lambda loop: list(map(reading, loop))))


def region_of(edges: Sequence[Edge]) -> Region:
    """The region within these edges, where those that run against each other cancel.

    Raises Tangled.
    """
    return _region_of(tuple(edges))


@functools.lru_cache(1024)
def _region_of(edges: tuple[Edge, ...]) -> Region:
    loops = []
    for walk in _walks(edges):
        path: list[Spot] = []
        for spot in [*walk, walk[0]]:
            if spot in path:
                loops.append(path[path.index(spot) :])
                del path[path.index(spot) :]
            path.append(spot)
    return _standard(loops)


def piece_of(corners: Sequence[Spot]) -> Region:
    """The region within an outline that doesn't cross itself, whichever way round it runs."""
    return _piece_of(tuple(corners))


@functools.lru_cache(8192)
def _piece_of(loop: Loop) -> Region:
    distinct = [spot for before, spot, _ in triples(loop) if spot != before] or loop[:1]
    return _standard([distinct if area((loop,)) >= 0 else distinct[::-1]])


def _windings(loops: Sequence[Loop]) -> Iterator[int]:
    """For each of some loops that don't cross, how often all of them wind round its left side."""
    edges = edges_of(loops)
    slack = _slack(a for a, _ in edges)
    for own in loops:
        a, b = next(edge for edge in edges_of([own]) if edge[0][1] != edge[1][1])
        middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        yield (a[1] > b[1]) + sum(
            (1 if c[1] > d[1] else -1)
            for c, d in edges
            if (c[1] > middle[1]) != (d[1] > middle[1])
            and _turn(c, d, middle, slack) == (1 if c[1] > d[1] else -1)
        )


def is_region(edges: Sequence[Edge]) -> bool:
    """Whether the edges wind round every point once or not at all."""
    return _is_region(tuple(edges))


@functools.lru_cache(1024)
def _is_region(edges: tuple[Edge, ...]) -> bool:
    try:
        return set(_windings(list(map(tuple, _walks(edges))))) <= {1}
    except Tangled:
        return False


def is_inside(piece: Region, board: Region) -> bool:
    own, room, slack = _box(piece), _box(board), _SLACK * span(board)
    if any(max(room[axis] - own[axis], own[axis + 2] - room[axis + 2]) > slack for axis in (0, 1)):
        return False
    return is_region(edges_of([*board, *(loop[::-1] for loop in piece)]))


def overlap(one: Region, other: Region) -> bool:
    return not is_region(edges_of(one + other))


def nested(parts: Sequence[Region]) -> Region:
    """The union of parts that lie apart, in which one that lies within another is a hole.

    Raises Tangled.
    """
    if not parts[1:]:
        return parts[0]
    edges = []
    for part in parts:
        larger = (other for other in parts if area(other) > area(part))
        step = (-1) ** sum(is_inside(part, other) for other in larger)
        edges += edges_of(loop[::step] for loop in part)
    return region_of(edges)


def open_border(board: Region, covered: Iterable[Region]) -> tuple[Loop, ...]:
    """The border of what the pieces leave open, with a corner for each wedge at a point."""
    taken = edges_of(loop[::-1] for piece in covered for loop in piece)
    return _standard(_walks(edges_of(board) + taken)) if taken or board[1:] else board


class RigidMotion(NamedTuple):
    """A reflection in the x axis or none, then a turn about the origin, and then a slide."""

    mirrors: bool = False
    unit: Spot = EAST
    slide: Spot = (ZERO, ZERO)

    def __call__(self, spot: Spot) -> Spot:
        return plus(turned(mirrored(spot) if self.mirrors else spot, self.unit), self.slide)

    def region(self, region: Region) -> Region:
        step = -1 if self.mirrors else 1
        loops = (from_first([self(spot) for spot in loop[::step]]) for loop in region)
        return tuple(sorted(loops, key=lambda loop: list(map(reading, loop))))


@functools.lru_cache(256)
def congruences(one: Region, other: Region) -> tuple[RigidMotion, ...]:
    """The motions that take one region to the other: the turns clockwise, then the mirrors."""
    a, b = one[0][:2]
    corners = [rough(spot) for loop in other for spot in loop]
    slack, found = _SLACK * max(map(abs, corners)), []
    for mirrors, (c, d) in itertools.product((False, True), edges_of(other)):
        start, end = (mirrored(b), mirrored(a)) if mirrors else (a, b)
        turn = (rough(d) - rough(c)) / (rough(end) - rough(start))
        spots = (rough(spot).conjugate() if mirrors else rough(spot) for spot, _ in edges_of(one))
        images = ((spot - rough(start)) * turn + rough(c) for spot in spots)
        if abs(abs(turn) - 1) < 1e-6 and all(
            any(abs(image - corner) < 1e3 * slack for corner in corners) for image in images
        ):
            unit = turned(direction(minus(d, c)), mirrored(direction(minus(end, start))))
            motion = RigidMotion(mirrors, unit, minus(c, turned(start, unit)))
            if motion.region(one) == other:
                found.append((mirrors, -math.atan2(*map(float, unit[::-1])) % math.tau, motion))
    return tuple(motion for *_, motion in sorted(found, key=lambda each: each[:2]))


def spot_text(spot: Spot) -> str:
    return f"({spot[0]}, {spot[1]})"
