"""Options that Make sets by itself where a product's defaults would give no result.

They yield to the user's own, and the command that the page shows has them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tilefolio.common.errors import option
from tilefolio.solver.analysis.challenges.decks import usual_kind
from tilefolio.solver.model.family import Subject
from tilefolio.solver.placements.tables import table_of
from tilefolio.web.forms import Value


class Preset(NamedTuple):
    options: Mapping[str, Value]
    reason: str = ""


NO_PRESET = Preset({})
BIG_SET = Preset(
    {"limit": 6, "levels": "1", "count": 6},
    "this set is too large to search through, so only the first solutions found are used. "
    f"{option('limit')} sets how many.",
)
TOO_MANY = Preset(
    {"limit": 600},
    "there are too many solutions to print, so only the first ones found are used. "
    f"{option('limit')} sets how many.",
)


def takes_limit(subject: Subject, kind: Value | None) -> bool:
    """Of the kinds of challenge, only starts are made from the puzzle's own solutions."""
    return (kind or usual_kind(subject)) == "starts"


def first_preset(subject: Subject) -> Preset:
    """A set that needs beam search for its first solutions would never get to its last."""
    first = next(table_of(subject.samples[0]).cases(limit=1), None)
    return BIG_SET if first and first.by_beam else NO_PRESET
