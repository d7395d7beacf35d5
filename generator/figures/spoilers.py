"""Which solutions a cover, a title page or a picture may show."""

from tilefolio.catalog.families import Sample, samples
from tilefolio.catalog.model import Catalog

_CANDIDATES = 400


def showable(catalog: Catalog, most: int = 4) -> list[Sample]:
    """A few solutions that give nothing away, from all through the list.

    None is a puzzle's or a member's only solution, or divides a shape that the player is asked to
    make. A catalog with challenges has none: show a challenge's start instead.
    """
    if catalog.challenges:
        return []
    ways = {member.name: member.counts.distinct for member in catalog.members}
    found = [
        each
        for each in samples(catalog, most, _CANDIDATES)
        if not each.own_board and ways.get(each.member, catalog.counts.distinct) > 1
    ]
    return found[:: max(1, len(found) // most)][:most]
