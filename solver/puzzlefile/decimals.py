"""Matches rounded numbers, such as 1.41421, to the exact ones that they stand for.

Simple numbers are tried first. The *chance* of a match is that of a random number matching as
well as that or better, so a small chance shows that the match is meant.
"""

import functools
import itertools
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.grids.free.surds import ONE, ZERO, Surd, sqrt, surd

Units = tuple[Surd, ...]  # a match is a sum of two of these, each times a simple fraction

COMMON_UNITS: Units = (ONE, sqrt(2), sqrt(3), sqrt(5))
_DIVISORS = {1: 1, 2: 2, 4: 5, 3: 9, 8: 16, 6: 18, 5: 20, 10: 40, 12: 40}  # with how rare each is
_MOST_TIMES = 24
_MOST_UNITS = 8


class Recognised(NamedTuple):
    chance: float
    value: Surd


def units_of(numbers: Iterable[Surd]) -> Units:
    """For 1 and for each root, the greatest multiple of it that measures those in the numbers."""
    shares: dict[Surd, Fraction] = {}
    for number in numbers:
        for root, factor in number.terms.items():
            unit, own = Surd({root: 1}), Fraction(factor, number.divisor)
            old = shares.get(unit, own)
            whole = math.gcd(old.numerator * own.denominator, own.numerator * old.denominator)
            shares[unit] = Fraction(whole, old.denominator * own.denominator)
    shares.setdefault(ONE, Fraction(1))
    return tuple(unit * shares[unit] for unit in sorted(shares)[:_MOST_UNITS])


@functools.lru_cache(64)
def _forms(units: Units) -> tuple[list[tuple[int, int, int]], NDArray[np.float64]]:
    """The forms (a × first unit + times × unit) / divisor, with a free, from the simplest on.

    Returns each one's unit, times and divisor; and rows of their steps, offsets and densities.
    """
    times = [n for n in range(-_MOST_TIMES, _MOST_TIMES + 1) if n]
    terms = [(0, 0), *itertools.product(range(1, len(units)), times)]
    forms = [(unit, n, divisor) for divisor in _DIVISORS for unit, n in terms]
    forms.sort(key=lambda form: _DIVISORS[form[2]] * (abs(form[1]) + 1))
    unit, factor, divisor = np.array(forms).T
    sizes = np.array(list(map(float, units)))
    steps = sizes[0] / divisor
    return forms, np.array([steps, sizes[unit] * factor / divisor, np.cumsum(1 / steps)])


def match(value: float, tolerance: float, units: Units) -> Recognised | None:
    """The simplest number within the tolerance."""
    forms, (steps, offsets, densities) = _forms(units)
    counts = np.round((value - offsets) / steps)
    near = np.abs(value - offsets - counts * steps) <= tolerance
    if not near.any():
        return None
    unit, times, divisor = forms[best := int(near.argmax())]
    exact = (units[0] * int(counts[best]) + units[unit] * times) / divisor
    return Recognised(2 * tolerance * float(densities[best]), exact)


def match_root(value: float, tolerance: float) -> Recognised | None:
    """A multiple of √2, √3 or √5 within the tolerance, such as √3/2 for 0.866."""
    for divisor, unit in itertools.product((1, 2, 4), COMMON_UNITS[1:]):
        times = round(value * divisor / float(unit))
        if times and abs(times * float(unit) / divisor - value) <= tolerance:
            return Recognised(3.5 * tolerance * (2 * divisor - 1), unit * times / divisor)
    return None


def matched_axis(
    numbers: Sequence[tuple[Surd, float]], units: Units, most_chance: float
) -> list[Surd]:
    """The coordinates along one axis, each given with its tolerance, made exact.

    One that matches nothing stays as it is, and later ones may match by their distance from it.
    That keeps the shape of a part that was slid by an odd amount.
    """
    origins, found = [(ZERO, 0.0)], {}
    for number, tolerance in numbers:
        if (number, tolerance) in found or not tolerance:
            continue
        offers = [
            (own.chance, index, origin + own.value)
            for index, (origin, error) in enumerate(origins[:_MOST_UNITS])
            if (own := match(float(number) - float(origin), tolerance + error, units))
            and own.chance <= most_chance
        ]
        found[number, tolerance] = min(offers)[2] if offers else number
        origins += [] if offers else [(number, tolerance)]
    return [found.get(pair, surd(pair[0])) for pair in numbers]
