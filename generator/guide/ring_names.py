"""The names of ring structures and of tilts."""

import re
from itertools import groupby

from tilefolio.catalog.rings import Structure
from tilefolio.common.language import capitalised
from tilefolio.generator.figures.rings import structure_name


def short_name(structure: Structure) -> str:
    """The structure's name, with each run of five or more segments shortened to its ends."""

    def shortened(match: re.Match[str]) -> str:
        numbers = enumerate(map(int, match[0].split("+")))
        runs = [[n for _, n in run] for _, run in groupby(numbers, lambda each: each[1] - each[0])]
        return "+".join(f"{r[0]}+…+{r[-1]}" if r[4:] else "+".join(map(str, r)) for r in runs)

    return capitalised(re.sub(r"\d{1,9}(?:\+\d{1,9})+\b", shortened, structure_name(structure)))


def tilt_name(tilt: int) -> str:
    return f"{'+' if tilt > 0 else '−'}{abs(tilt) if abs(tilt) > 1 else ''}λ" if tilt else "0"
