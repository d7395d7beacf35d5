"""Checking a catalog by geometry alone. Nothing here is shared with the search."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike

from tilefolio.catalog.families import member_catalogs
from tilefolio.catalog.model import Catalog, judged_by_faces
from tilefolio.catalog.reading import read_unchecked
from tilefolio.catalog.space import is_solid
from tilefolio.catalog.verification.classes import Orbits
from tilefolio.catalog.verification.decks import deck_faults
from tilefolio.catalog.verification.faces import FlatFaces, SolidFaces
from tilefolio.catalog.verification.flat import CrossedOutline, FlatShapes
from tilefolio.catalog.verification.shapes import Fault, Shapes
from tilefolio.catalog.verification.sliding import sliding_faults
from tilefolio.catalog.verification.solid import SolidShapes
from tilefolio.catalog.verification.tilings import tiling_faults

__all__ = ["Fault", "Verdict", "verify"]

MOST_FAULTS = 20


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. It is true if the catalog is sound."""

    catalog: Catalog
    faults: tuple[Fault, ...]  # the first few
    more: bool = False  # there are further faults

    def __bool__(self) -> bool:
        return not self.faults


def verify(catalog: Catalog | str | PathLike[str]) -> Verdict:
    """Check a catalog, or its file, from the outlines of its board and pieces.

    Every solution must tile the board with the right pieces, no two may be the same, and the
    counts, symmetries and challenges must agree. A solid's moves are replayed. Only a search can
    show that no solution is missing.
    """
    if not isinstance(catalog, Catalog):
        catalog = read_unchecked(catalog)
    faults = tuple(islice(chain(_faults(catalog), deck_faults(catalog)), MOST_FAULTS + 1))
    return Verdict(catalog, faults[:MOST_FAULTS], len(faults) > MOST_FAULTS)


def _faults(catalog: Catalog) -> Iterator[Fault]:
    if catalog.family:
        yield from _family_faults(catalog)
        return
    try:
        kinds = (FlatFaces, SolidFaces) if judged_by_faces(catalog) else (FlatShapes, SolidShapes)
        shapes: Shapes = kinds[is_solid(catalog)](catalog)
    except CrossedOutline as error:
        yield error.fault
        return
    yield from shapes.faults()
    yield from tiling_faults(shapes)
    classes = Orbits(shapes)
    yield from classes.repeats()
    yield from classes.count_faults()
    yield from classes.challenge_faults()
    yield from sliding_faults(catalog)


def _family_faults(catalog: Catalog) -> Iterator[Fault]:
    members = catalog.members
    for key in ("distinct", "total"):
        stated, true = getattr(catalog.counts, key), sum(getattr(m.counts, key) for m in members)
        if stated != true:
            yield Fault(f"counts.{key}", f"is {stated}, but the members have {true}")
    for member in members:
        if member.counts.total and not (member.listed or member.catalog):
            yield Fault(f"member {member.name}", "counts solutions, but lists none")
    for member, own in member_catalogs(catalog):
        most = member.counts.total if catalog.all_views else member.counts.distinct
        if len(own.solutions) > most or (own.complete and own.counts != member.counts):
            yield Fault(f"member {member.name}", f"counts {most}, but lists {len(own.solutions)}")
        for place, cause in _faults(own):
            yield Fault(f"member {member.name}, {place}", cause)
