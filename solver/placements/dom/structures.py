"""Ring structures: the chains across a form, and the tree of rings in each of its areas."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tilefolio.solver.placements.dom.chains import Division, divisions
from tilefolio.solver.placements.dom.form import Form
from tilefolio.solver.placements.dom.patch import Dom
from tilefolio.solver.placements.dom.rings import (
    NO_DOMINOES,
    UNBALANCED,
    CandidateCounter,
    Ring,
    RingFinder,
    RingTree,
    balanced,
    bare,
)


class Nesting(NamedTuple):
    """A region's place in the tree."""

    region: RingTree
    parent: int | None
    ring: Ring | None  # None for the outermost region, and for those behind chains
    positions: tuple[tuple[Dom, Dom], ...]  # the kite positions on its ring or chains


@dataclass(frozen=True, eq=False)
class RingStructure:
    division: Division
    regions: tuple[RingTree, ...]  # one for each of the division's areas
    fault: str | None = None

    @functools.cached_property
    def nodes(self) -> list[Nesting]:
        """The regions, each parent before its children. The first is on the base grid."""
        nodes = self._behind_chains()
        for index, node in enumerate(nodes):
            nodes += [
                Nesting(inner, index, ring, ring.positions) for ring, inner in node.region.rings
            ]
        return nodes

    @functools.cached_property
    def positions(self) -> list[tuple[Dom, Dom]]:
        return [position for node in self.nodes for position in node.positions]

    @property
    def doms(self) -> list[Dom]:
        """The doms along every border and the form's edge. They determine the structure."""
        return [dom for node in self.nodes for dom in node.region.doms]

    def _behind_chains(self) -> list[Nesting]:
        nodes, waiting = [Nesting(self.regions[0], None, None, ())], list(self.regions[1:])
        positions = list(self.division.positions)
        while waiting:
            placed = {node.region.area.patch: index for index, node in enumerate(nodes)}
            touching = {
                region: [
                    (placed[other.patch], pair)
                    for pair in positions
                    for own, other in (pair, pair[::-1])
                    if own.patch is region.area.patch and other.patch in placed
                ]
                for region in waiting
            }
            # Where a chain runs only along the form's edge, an area touches none that is placed.
            for region in [region for region in waiting if touching[region]] or waiting[:1]:
                parent = min((index for index, _ in touching[region]), default=0)
                nodes.append(Nesting(region, parent, None, tuple(p for _, p in touching[region])))
                waiting.remove(region)
        return nodes


def structures(
    form: Form, most: int, origin: str, explain: bool = False
) -> Iterator[RingStructure]:
    """Every structure with at most `most` kite positions that passes the domino test.

    To `explain` the search, those that were tried and failed come too. One whose rings touch at
    corners may come more than once, as different trees.
    """
    counter = CandidateCounter(origin)
    finder = RingFinder(form, counter)
    for division in divisions(form, most, counter):
        areas, room = division.areas, most - len(division.positions)
        if len(areas) == 1:
            for region in finder.regions(areas[0], room, explain):
                yield RingStructure(division, (region,), region.fault)
            continue
        even = all(map(balanced, areas))
        choices = [list(finder.regions(area, room)) for area in areas] if even else [[]]
        if explain and not all(choices):
            yield RingStructure(
                division, tuple(map(bare, areas)), NO_DOMINOES if even else UNBALANCED
            )
        for regions in itertools.product(*choices):
            counter.count()
            if sum(region.positions for region in regions) <= room:
                yield RingStructure(division, regions)
