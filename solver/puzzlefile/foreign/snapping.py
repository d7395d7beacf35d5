"""Gives drawn pieces exact corners, such that they still fit each other exactly."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tilefolio.solver.grids.free import regions
from tilefolio.solver.grids.free.regions import Region, Spot, cross, dot, minus, plus
from tilefolio.solver.grids.free.surds import ONE, Surd, surd
from tilefolio.solver.puzzlefile import decimals

Outlines = Sequence[Sequence[complex]]  # with y up; corners that meet are equal

_PRECISIONS = (1e-3, 1e-2, 0.1, 0.5)  # of the distance at which lines meet
_MOST_PARTS = 24  # into which a unit may divide the longest side
_MOST_CHANCE = 0.05  # that a coordinate matches by accident
_LARGEST = 100  # units across


class Snapped(NamedTuple):
    board: Region
    pieces: list[Region]
    unit: float  # in the drawing's own
    simple: bool  # every coordinate was matched to a simple number


def snapped(outlines: Outlines, near: float) -> Snapped | None:
    """None if the pieces overlap or leave slivers, however their corners are read."""
    sides = [pair for own in outlines for pair in itertools.pairwise([*own, own[0]])]
    level = [(a, b) for a, b in sides if min(abs((b - a).real), abs((b - a).imag)) < near / 10]
    start, end = max(level or sides, key=lambda side: abs(side[1] - side[0]))
    turn = 1 if level else abs(end - start) / (end - start)
    turned = {point: point * turn for point, _ in sides}
    low = complex(min(at.real for at in turned.values()), min(at.imag for at in turned.values()))
    moved = {point: at - low for point, at in turned.items()}
    lines = _lines(sides, near)
    lengths = [abs(end - start) / parts for parts in range(1, _MOST_PARTS + 1)]
    lengths += sorted({round(abs(b - a), 6) for a, b in sides})
    for unit, exact, simple in itertools.chain(
        _simple_forms(moved, lengths, near), [_as_drawn(moved, lines, near)]
    ):
        if all(
            not cross(minus(exact[b], exact[a]), minus(exact[c], exact[a]))
            for a, b, *rest in lines
            for c in rest
        ):
            pieces = [regions.piece_of([exact[point] for point in own]) for own in outlines]
            edges = regions.edges_of(piece[0] for piece in pieces)
            if all(map(regions.area, pieces)) and regions.is_region(edges):
                return Snapped(regions.region_of(edges), pieces, unit, simple)
    return None


def _lines(sides: Sequence[tuple[complex, complex]], near: float) -> list[list[complex]]:
    """The sets of three or more corners that must stay in line, each with its two ends first."""
    corners = {a for a, _ in sides}
    found: list[set[complex]] = []
    for a, b in sides:
        shares = {point: (point - a) / (b - a) for point in corners}
        on = {
            point
            for point, share in shares.items()
            if 0 < share.real < 1 and abs(share.imag * (b - a)) <= near
        } | {a, b}
        joined = [line for line in found if len(line & on) > 1]
        found = [line for line in found if line not in joined] + [on.union(*joined)]
    lines = []
    for line in (sorted(own, key=lambda at: (at.real, at.imag)) for own in found if len(own) > 2):
        ends = max(itertools.combinations(line, 2), key=lambda pair: abs(pair[1] - pair[0]))
        lines.append([*ends, *(point for point in line if point not in ends)])
    return lines


def _simple_forms(
    moved: Mapping[complex, complex], lengths: Sequence[float], near: float
) -> Iterator[tuple[float, dict[complex, Spot], bool]]:
    """Units in which every coordinate matches a simple number, the likeliest first."""
    values = sorted({value for at in moved.values() for value in (at.real, at.imag)})
    roots = [(ONE,), *((ONE, root) for root in decimals.COMMON_UNITS[1:])]
    found = []
    for unit, units in itertools.product(lengths, roots):
        offers = (_best(each / unit, near / unit, units) for each in values)
        matches = [each for each in itertools.takewhile(bool, offers) if each]
        if len(matches) == len(values):
            exact = {value: own.value for value, own in zip(values, matches, strict=True)}
            found.append((round(sum(math.log(each.chance) for each in matches), 6), unit, exact))
    for _, unit, exact in sorted(found, key=lambda each: each[:2])[:3]:
        scale = _to_whole_numbers(list(exact.values()))
        spots = {key: (exact[at.real] * scale, exact[at.imag] * scale) for key, at in moved.items()}
        yield unit / scale, spots, True


def _best(value: float, near: float, units: decimals.Units) -> decimals.Recognised | None:
    offers = (decimals.match(value, precision * near, units) for precision in _PRECISIONS)
    return min((each for each in offers if each and each.chance < _MOST_CHANCE), default=None)


def _to_whole_numbers(values: Sequence[Surd]) -> Fraction:
    """The factor that makes the numbers' terms whole and coprime, unless they would grow large."""
    divisor = math.lcm(*(value.divisor for value in values))
    common = math.gcd(*(n for value in values for n in (value * divisor).terms.values()))
    scale = Fraction(divisor, common)
    return scale if max(values) * scale <= _LARGEST else Fraction(1)


def _as_drawn(
    moved: Mapping[complex, complex], lines: Sequence[Sequence[complex]], near: float
) -> tuple[float, dict[complex, Spot], bool]:
    """Rounded corners, of which one that lies on another's side is put exactly there."""
    unit = 10.0 ** math.floor(math.log10(near * 300))
    levels: list[float] = []

    def rounded(value: float) -> Surd:
        """Values that are nearly equal become equal, so that level sides stay level."""
        levels.append(next((each for each in levels if abs(each - value) < near / 10), value))
        return surd(Fraction(round(levels[-1] / unit * 10_000), 10_000))

    exact: dict[complex, Spot] = {}

    def settled(point: complex) -> list[tuple[Spot, Spot]]:
        """The lines through a corner that are fixed already, each as a point and a vector."""
        known = ([exact[each] for each in line if each in exact] for line in lines if point in line)
        return [(own[0], minus(own[1], own[0])) for own in known if own[1:]]

    def urgency(point: complex) -> tuple[int, int]:
        return len(settled(point)), -sum(point in line[2:] for line in lines)

    while waiting := [point for point in moved if point not in exact]:
        point = max(waiting, key=urgency)
        spot, through = (rounded(moved[point].real), rounded(moved[point].imag)), settled(point)
        if through:
            (start, way), share = through[0], None
            if through[1:] and (slant := cross(way, through[1][1])):
                share = cross(minus(through[1][0], start), through[1][1]) / slant
            share = dot(minus(spot, start), way) / dot(way, way) if share is None else share
            spot = plus(start, (way[0] * share, way[1] * share))
        exact[point] = spot
    return unit, exact, False
