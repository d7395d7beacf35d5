"""The numbers of segments, and the names and order of structures."""

import functools
import math
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilefolio.solver.placements.dom.form import Form
from tilefolio.solver.placements.dom.patch import Dom, Patch
from tilefolio.solver.placements.dom.plane import Edge, Isometry, Point, reading
from tilefolio.solver.placements.dom.rings import Ring, RingTree, SegmentSquare, segments_in
from tilefolio.solver.placements.dom.structures import RingStructure

_Rank = tuple[float, Point, Point, Point]
Key = tuple[int, tuple[_Rank, ...], tuple[_Rank, ...]]


class GridClass(NamedTuple):
    """A neighbour of the base grid, which stands for all its mirrored and turned copies."""

    patch: Patch
    segments: list[SegmentSquare]  # in reading order


class Numbering:
    def __init__(self, form: Form, symmetries: Sequence[Isometry]) -> None:
        self._symmetries = symmetries
        self._base = form.base
        self.families: list[GridClass] = []
        self.labels: dict[tuple[Patch, Point], tuple[int, str]] = {}  # by grid and centre
        self._family_of: dict[Edge, int] = {}
        self._ranks = functools.cache(self._ranks_of)
        found = segments_in(form, form.base, form.mask(form.base))
        grids = [
            GridClass(patch, sorted(segments, key=lambda segment: reading(segment.centre)))
            for patch, segments in found.items()
        ]
        grids.sort(key=_family_order)
        by_edge = {
            edge: (patch, segment.centre)
            for patch, segments in grids
            for segment in segments
            for edge in segment.edges
        }
        for family in grids:
            if (family.patch, family.segments[0].centre) not in self.labels:
                self._number(family, by_edge)

    def _number(self, family: GridClass, by_edge: dict[Edge, tuple[Patch, Point]]) -> None:
        first = 1 + sum(len(earlier.segments) for earlier in self.families)
        letters: dict[Patch, str] = {family.patch: ""}
        for symmetry in self._symmetries:
            for number, segment in enumerate(family.segments, first):
                a, b = symmetry.each(segment.edges[0])
                if image := by_edge.get((b, a) if symmetry.mirrored else (a, b)):
                    letter = letters.setdefault(image[0], string.ascii_lowercase[len(letters)])
                    self.labels.setdefault(image, (number, letter))
        for segment in family.segments:
            for a, b in segment.edges:
                self._family_of[a, b] = self._family_of[b, a] = len(self.families)
        self.families.append(family)

    def _ranks_of(self, dom: Dom) -> list[_Rank]:
        """Where the dom's image under each symmetry comes among all doms."""
        ranks = []
        for symmetry in self._symmetries:
            a, b = sorted(symmetry.each(dom.hypotenuse), key=reading)
            family = self._family_of.get((a, b), math.inf)
            ranks.append((family, reading(a), reading(b), reading(symmetry(dom.corner))))
        return ranks

    def keys(self, structure: RingStructure) -> Iterator[Key]:
        """A sort key for each view of the structure. Equal keys mean equal structures."""
        inner = [self._ranks(dom) for pair in structure.positions for dom in pair]
        every = [self._ranks(dom) for dom in structure.doms]
        for view in range(len(self._symmetries)):
            yield (
                len(inner),
                tuple(sorted(ranks[view] for ranks in inner)),
                tuple(sorted(ranks[view] for ranks in every)),
            )

    def numbers(self, ring: Ring) -> list[tuple[int, str]]:
        """Each segment's number, and the letter of its grid. Empty for a ring on other grids."""
        labels = [self.labels.get((ring.inside.patch, centre)) for centre in ring.segments]
        return sorted(label for label in labels if label) if all(labels) else []

    def name(self, structure: RingStructure) -> str:
        """A name such as "3+6", or "1+3, 5b+6b" for two rings. Inner rings are in brackets."""
        names = ["chain"] if structure.division.positions else []
        for region in structure.regions:
            names += self._ring_names(region)
        return ", ".join(names) or "no ring"

    def _ring_names(self, region: RingTree) -> list[str]:
        named = []
        for ring, inner in region.rings:
            numbers = self.numbers(ring) if region.area.patch is self._base else []
            name = "+".join(f"{number}{letter}" for number, letter in numbers)
            name = name or f"ring of {len(ring.segments)}"
            if inner.rings:
                name += f" ({', '.join(self._ring_names(inner))})"
            named.append(([label[::-1] for label in numbers], name))
        return [name for _, name in sorted(named)]


def _family_order(family: GridClass) -> tuple[int, list[Point], int]:
    centres = [reading(segment.centre) for segment in family.segments]
    return -len(centres), centres, family.patch.grid.tilt
