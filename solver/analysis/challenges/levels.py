"""Levels: which are asked for, how many challenges each gets, and which of them really differ."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median, median_low

from tilefolio.catalog.format import LEVELS
from tilefolio.common.errors import InputError, option

_LEAST_STEP = 1.3  # the factor between the median efforts of one level and the next


def parse_levels(text: object) -> tuple[int, ...]:
    """Reads 3, 1-3 or 1,2,5."""
    words = re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", str(text)))
    ranges = [re.fullmatch(r"([1-5])(?:-([1-5]))?", word) for word in words]
    if not ranges or not all(each and each[1] <= (each[2] or each[1]) for each in ranges):
        raise InputError(f"{option('levels')} run from 1 to 5. Write as in 2, 1-3 or 1,5.")
    ends = [(int(each[1]), int(each[2] or each[1])) for each in ranges if each]
    return tuple(level for level in LEVELS if any(low <= level <= high for low, high in ends))


def quotas(count: int, levels: Sequence[int] = LEVELS) -> dict[int, int]:
    """How many challenges each level gets. A short book still runs from easiest to hardest."""
    share, spare = divmod(count, len(levels))
    order = dict.fromkeys((levels[0], levels[-1], levels[len(levels) // 2], *levels))
    favoured = list(order)[:spare]
    return {level: (share + (level in favoured)) * (level in levels) for level in LEVELS}


def levels_by_effort(efforts: Sequence[int], levels: Sequence[int] = LEVELS) -> dict[int, int]:
    """The level of each effort. The levels share the challenges evenly, as far as they can differ.

    Equal efforts have one level. A level that is hardly harder than the one below joins it, and the
    names that are then left over are the highest. A short deck skips a level only where its efforts
    leave room for one.
    """
    shares = list(Counter(quotas(len(efforts), levels)).elements())
    proposed: defaultdict[int, list[int]] = defaultdict(list)
    for effort, level in zip(sorted(efforts), shares, strict=True):
        proposed[effort].append(level)
    bands: defaultdict[int, list[int]] = defaultdict(list)
    for effort, own in proposed.items():
        bands[median_low(own)] += [effort] * len(own)
    names, kept = iter(sorted(set(shares))), dict[int, list[int]]()
    name = next(names, 0)
    for band in bands.values():
        below, earned = max(kept, default=0), name
        if kept:
            steps = math.log(median(band) / max(1, median(kept[below])), _LEAST_STEP)
            earned = max(each for each in levels if each <= min(name, below + max(0, steps)))
        kept.setdefault(earned, []).extend(band)
        if earned != below:
            name = next(names, name)
    return {effort: level for level, band in kept.items() for effort in band}
