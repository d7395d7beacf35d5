"""Which solutions a cover, a title page or a picture may show."""

from tilefolio.catalog.families import Sample, buildable, samples, spans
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
    ways[""] = catalog.counts.distinct
    if catalog.disassemblies:  # an assembly that can't be built is no solution
        among = {each.name: own for each, own in zip(catalog.members, spans(catalog), strict=True)}
        ways = {name: min(ways[name], len([*buildable(catalog, among.get(name))])) for name in ways}
    found = [
        each
        for each in samples(catalog, most, _CANDIDATES)
        if not each.own_board and ways[each.member] > 1
    ]
    return found[:: max(1, len(found) // most)][:most]
