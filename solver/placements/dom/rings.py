"""Closed rings: the segments that fit an area, the rings round them, and the rings inside those."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tilefolio.common import limits
from tilefolio.solver.placements.dom.dominoes import domino_tiling
from tilefolio.solver.placements.dom.form import Form
from tilefolio.solver.placements.dom.patch import Dom, Patch, bits_of, union
from tilefolio.solver.placements.dom.plane import SHARED, Edge, Point, edges_of, plus

ODD_RING = "the ring goes round an odd number of segments"
UNEVEN_RING = "the ring's segments can't be paired off"
UNBALANCED = "the cells left free are not half black and half white"
NO_ROOM = "it cuts off a corner that no piece can fill"
NO_DOMINOES = "the cells left free have no domino tiling"
_LARGEST_EXPLAINED = 6  # segments in a ring that is listed although it can't be paired off


class CandidateCounter:
    """Counts the candidates examined, and stops at the limit."""

    def __init__(self, origin: str) -> None:
        self._origin, self._examined, self._most = origin, 0, limits.STRUCTURES.most

    def count(self) -> None:
        self._examined += 1
        if self._examined > self._most:
            advice = "Their number grows steeply with the board's area."
            limits.STRUCTURES.check(self._examined, self._origin, advice=advice)


@dataclass(frozen=True, eq=False)
class Zone:
    """A part of the form on one grid, before any ring is cut out of it."""

    patch: Patch
    mask: int
    edges: tuple[Edge, ...]  # with the area on their left
    fixed: tuple[Dom, ...]  # along the rings and chains that bound it
    rim: Mapping[Edge, Dom] = field(default_factory=dict)  # on the form's edge; rings may take them


@dataclass(frozen=True, eq=False)
class Ring:
    inside: Zone
    segments: tuple[Point, ...]  # twice their centres
    hole: int  # what it takes from the area round it
    positions: tuple[tuple[Dom, Dom], ...]  # the outer and inner dom of each edge off the rim
    footprint: int  # the hole and the outer doms


@dataclass(frozen=True, eq=False)
class RingTree:
    """An area less its rings, with the regions inside those."""

    area: Zone
    rings: tuple[tuple[Ring, "RingTree"], ...] = ()
    doms: tuple[Dom, ...] = ()  # along all its borders
    dominoes: Mapping[int, int] = field(default_factory=dict)  # one tiling of its free cells
    positions: int = 0  # on all the rings inside it, at any depth
    fault: str | None = None


class SegmentSquare(NamedTuple):
    place: Point  # column and line among its grid's segments
    centre: Point  # doubled
    mask: int
    edges: tuple[Edge, ...]  # anticlockwise


def segments_in(form: Form, patch: Patch, mask: int) -> dict[Patch, list[SegmentSquare]]:
    """The segments within `mask`, by the neighbouring grid that shares them."""
    found: dict[Patch, list[SegmentSquare]] = {}
    whole = mask
    for shift in (4, 2, 1):
        whole &= whole >> shift
    for way, steps in SHARED.items():
        # Each segment is a pinwheel of four doms round one whole cell.
        first = (-1, 0) if way == 1 else (0, -1)
        corners = list(itertools.accumulate(steps[:3], plus, initial=first))
        pattern, pattern_cell = 0, 0
        for bit in bits_of(whole & patch.cells):
            x, y = patch.position(bit // 8)
            if pattern and (pattern << bit - pattern_cell) & ~mask:
                continue
            points = [patch.grid.point(x + dx, y + dy) for dx, dy in corners]
            edges = tuple(edges_of(points))
            if not pattern:
                pattern, pattern_cell = 255 << bit | union(patch.dom(*e) for e in edges), bit
                if pattern & ~mask:
                    continue
            place = (2 * x - way * y) // 5, (way * x + 2 * y) // 5
            segment = SegmentSquare(
                place, plus(points[0], points[2]), pattern << bit - pattern_cell, edges
            )
            found.setdefault(form.patch(points[0], patch.grid.tilt + way), []).append(segment)
    return found


class RingFinder:
    """Grows rings from neighbouring segments, and combines only those that can be filled."""

    def __init__(self, form: Form, counter: CandidateCounter) -> None:
        self._form, self._counter = form, counter

    def regions(self, area: Zone, room: int, explain: bool = False) -> Iterator[RingTree]:
        """Every way to put rings in the area with at most `room` kite positions in all.

        Those that fail a test are left out, unless they are wanted to `explain` the search.
        """
        if not balanced(area):
            if explain:
                yield bare(area, UNBALANCED)
            return
        sound: list[tuple[Ring, list[RingTree]]] = []
        for ring, fault in self._rings(area, room, explain):
            insides = [] if fault else list(self.regions(ring.inside, room - len(ring.positions)))
            if insides:
                sound.append((ring, insides))
            elif explain:
                rings = ((ring, bare(ring.inside)),)
                doms = _border_doms(area, [ring])
                yield RingTree(area, rings, doms, {}, len(ring.positions), fault or NO_DOMINOES)
        for chosen in self._apart(sound, room):
            yield from self._filled(area, chosen, room, explain)

    def _apart(
        self, rings: Sequence[tuple[Ring, list[RingTree]]], room: int
    ) -> Iterator[tuple[tuple[Ring, list[RingTree]], ...]]:
        """Every set of rings that keep clear of each other."""
        self._counter.count()
        yield ()
        for index, first in enumerate(rings):
            footprint, left = first[0].footprint, room - len(first[0].positions)
            clear = [
                other
                for other in rings[index + 1 :]
                if not other[0].footprint & footprint and len(other[0].positions) <= left
            ]
            for others in self._apart(clear, left):
                yield (first, *others)

    def _filled(
        self, area: Zone, chosen: Sequence[tuple[Ring, list[RingTree]]], room: int, explain: bool
    ) -> Iterator[RingTree]:
        rings = [ring for ring, _ in chosen]
        doms = _border_doms(area, rings)
        free = area.mask - sum(ring.hole for ring in rings)
        fault, dominoes = None, None
        for dom in doms:
            if dom.mask & ~free:
                fault = NO_ROOM
                break
            free ^= dom.mask
        else:
            dominoes = domino_tiling(area.patch, free & area.patch.cells)
            fault = NO_DOMINOES if dominoes is None else None
        if fault and not explain:
            return
        own = sum(len(ring.positions) for ring in rings)
        for insides in itertools.product(*(inner[: 1 if fault else None] for _, inner in chosen)):
            self._counter.count()
            positions = own + sum(inside.positions for inside in insides)
            if positions <= room:
                pairs = tuple(zip(rings, insides, strict=True))
                yield RingTree(area, pairs, doms, dominoes or {}, positions, fault)

    def _rings(self, area: Zone, room: int, explain: bool) -> Iterator[tuple[Ring, str | None]]:
        """Every ring that fits the area, with what is wrong with it."""
        open_mask = area.mask & ~union(area.fixed)
        clear = open_mask & ~union(area.rim.values())
        # A ring is at least as long as the box round it, and only edges on the rim come free.
        longest = room + len(area.rim)
        if longest < 4:
            return
        # All groups are counted before any is looked into, so that a limit is met early.
        groups = [
            (inner, segments, group)
            for inner, segments in segments_in(self._form, area.patch, open_mask).items()
            for group in self._connected(segments, longest)
        ]
        for inner, segments, group in groups:
            members = [segments[number] for number in bits_of(group)]
            fault = pairing_fault(members)
            if fault and not (explain and len(members) <= _LARGEST_EXPLAINED):
                continue
            ring = _ring(area, inner, members)
            if ring and len(ring.positions) <= room:
                own = union(area.rim[edge] for edge in ring.inside.edges if edge in area.rim)
                yield ring, fault or (NO_ROOM if ring.footprint & ~own & ~clear else None)

    def _connected(self, segments: Sequence[SegmentSquare], longest: int) -> Iterator[int]:
        """Each set of segments that hang together by their edges, once (Redelmeier's method)."""
        bit = {segment.place: 1 << number for number, segment in enumerate(segments)}
        near = [
            sum(bit.get(place, 0) for place in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
            for x, y in bit
        ]
        growing = [
            (0, first, 2 * first - 1, frozenset[int](), frozenset[int]()) for first in bit.values()
        ]
        while growing:
            group, untried, seen, columns, lines = growing.pop()
            for number in bits_of(untried):
                untried ^= 1 << number
                x, y = segments[number].place
                larger, xs, ys = group | 1 << number, columns | {x}, lines | {y}
                if 2 * (len(xs) + len(ys)) <= longest:
                    self._counter.count()
                    yield larger
                    fresh = near[number] & ~seen
                    growing.append((larger, untried | fresh, seen | fresh, xs, ys))


def pairing_fault(group: Sequence[SegmentSquare]) -> str | None:
    """The cells at the segments' centres alternate in colour, and all else in a ring is even."""
    if len(group) % 2:
        return ODD_RING
    return UNEVEN_RING if 2 * sum(sum(s.place) % 2 for s in group) != len(group) else None


def bare(area: Zone, fault: str | None = None) -> RingTree:
    """An area without rings, to show why a structure fails."""
    return RingTree(area, doms=_border_doms(area, ()), fault=fault)


def balanced(area: Zone) -> bool:
    """Whether as many black cells as white are free. No ring that can be filled changes that."""
    doms = (*area.fixed, *area.rim.values())
    return area.patch.imbalance(area.mask) == sum(area.patch.imbalance(dom.mask) for dom in doms)


def _ring(area: Zone, inner: Patch, group: Sequence[SegmentSquare]) -> Ring | None:
    """The ring round these segments, or None if they enclose a hole."""
    edges = {edge for segment in group for edge in segment.edges}
    border = [(a, b) for a, b in edges if (b, a) not in edges]
    following = dict(border)
    points = [min(following)]
    while len(points) <= len(border) and following[points[-1]] != points[0]:
        points.append(following[points[-1]])
    if not len(points) == len(following) == len(border):
        return None
    loop = tuple(edges_of(points))
    mask = 0
    for segment in group:
        x, y = inner.grid.local((segment.centre[0] // 2, segment.centre[1] // 2))
        mask |= 255 << 8 * inner.cell(x, y) | union(inner.dom(*edge) for edge in segment.edges)
    inside = Zone(inner, mask, loop, tuple(inner.dom(*edge) for edge in loop))
    positions = tuple(
        (area.patch.dom(b, a), inner.dom(a, b)) for a, b in loop if (a, b) not in area.rim
    )
    hole = sum(segment.mask for segment in group)
    footprint = hole | union(outer for outer, _ in positions)
    return Ring(inside, tuple(segment.centre for segment in group), hole, positions, footprint)


def _border_doms(area: Zone, rings: Sequence[Ring]) -> tuple[Dom, ...]:
    rim = dict(area.rim)
    for ring in rings:
        for edge in ring.inside.edges:
            rim.pop(edge, None)
    outer = (dom for ring in rings for dom, _ in ring.positions)
    return (*area.fixed, *rim.values(), *outer)
