"""Draws a puzzle whose pieces lie on several grids, with the rings between those grids."""

import math
from collections.abc import Iterable, Iterator, Sequence

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.rings import Region, Rings, Structure
from tilefolio.common.language import capitalised, tr, trn
from tilefolio.generator.drawing.colours import WHITE, mix, with_lightness
from tilefolio.generator.drawing.items import Group, Item, Shape, Stamp, Style, circle
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.fills import Palette
from tilefolio.generator.figures.legend import Legend
from tilefolio.generator.figures.painter import (
    Layers,
    Painter,
    SolutionGroup,
    SolutionGroups,
    nothing,
)
from tilefolio.generator.layouts.layout import Layout

_LARGEST_BEAD = 2.2  # mm, in radius
_FINEST_GRID = 1.5  # mm between lines


def _rings_and_chains(structure: Structure) -> tuple[int, int]:
    """How many of its borders are closed, and how many are open."""
    kinds = [region.kind for region in structure.regions]
    return kinds.count("ring"), kinds.count("chain")


def structure_name(structure: Structure) -> str:
    """Its rings by their segments, with those inside others in brackets."""
    text, depth = "", 0
    for part in structure.parts:
        name = "+".join(part.labels) or tr("ring of {size}", size=part.size)
        joint = " (" if part.depth > depth else ")" * (depth - part.depth) + ", " * bool(text)
        text, depth = text + joint + (tr("chain") if part.kind == "chain" else name), part.depth
    text = text + ")" * depth or tr("no ring")
    if structure.variant > 1:
        return f"{text} {tr('no. {number}', number=structure.variant)}"
    return text


def _structure_title(structure: Structure) -> str:
    name, (rings, chains) = structure_name(structure), _rings_and_chains(structure)
    if not name[:1].isdigit():
        return capitalised(name)
    if chains:
        return tr("Ring and chain {name}", name=name) if rings else tr("Chain {name}", name=name)
    return trn("Ring {name}", "Rings {name}", rings, name=name)


def _structure_of(catalog: Catalog, solution: int) -> Structure:
    assert catalog.rings
    return catalog.rings.structures[catalog.rings.solutions[solution].structure]


class RingLegend(Legend):
    def pieces_note(self) -> str:
        return tr(
            "Each is made of doms, parted here by fine lines. A dom is half a domino: "
            "the right triangle with sides 1, 2 and √5."
        )

    def search_note(self) -> str:
        return tr("The search covers the tilings whose regions meet along whole hypotenuses.")

    def solution_note(self, solution: int) -> str:
        counts = _rings_and_chains(_structure_of(self.catalog, solution))
        names = trn("{n} ring", "{n} rings", counts[0]), trn("{n} chain", "{n} chains", counts[1])
        note = ", ".join(name for name, count in zip(names, counts, strict=True) if count)
        return note or tr("no ring")

    def challenge_note(self, solution: int) -> str:
        if not _structure_of(self.catalog, solution).regions[1:]:
            return ""
        return tr(
            "A dashed line marks where the grid jumps: beyond it, the pieces lie on a tilted grid. "
            "Only a kite can lie across that line."
        )

    def printed_view(self) -> str:
        return tr(
            "A solution is printed in the view in which its rings lie as in the diagrams that "
            "follow. If several views do, the first in the catalog’s order stands for them."
        )


class RingPainter(Painter):
    legend_type = RingLegend
    least_thickness = 0.62

    def __init__(self, catalog: Catalog, layout: Layout, palette: Palette | None = None) -> None:
        super().__init__(catalog, layout, palette)
        assert catalog.rings
        self.rings: Rings = catalog.rings

    def _solution_marks(self, index: int) -> Layers:
        use, regions = self.rings.solutions[index], _structure_of(self.catalog, index).regions

        def marks(scale: float) -> Iterable[Item]:
            yield Group(self.borders(regions, scale), self.view(use.view))
            yield from (self.kite_mark(kite, scale) for kite in use.kites)

        return marks

    def challenge_ground(self, solution: int, scale: float, lines: bool, fill: str) -> list[Item]:
        """A dashed line goes round the parts where the board's own grid doesn't hold."""
        items, width = self.ground(scale, lines, fill), self.line_width(scale)
        if regions := _structure_of(self.catalog, solution).regions[1:]:
            dashed = Style(None, self.theme.accent, width * 1.2, (4 * width, 3.5 * width))
            bare = [Stamp(each.path, Style(fill)) for each in regions]
            borders = [Stamp(each.border, dashed) for each in regions]
            items.append(Group([*bare, *borders], self.view(self.rings.solutions[solution].view)))
        return items

    def grouping(self, numbers: Sequence[int]) -> SolutionGroups | None:
        """The solutions grouped by ring structure, or None if none of them has a ring."""
        by_structure: dict[int, list[int]] = {}
        for number in numbers:
            by_structure.setdefault(self.rings.solutions[number - 1].structure, []).append(number)
        ringed = [index for index in by_structure if self.rings.structures[index].regions[1:]]
        if not ringed:
            return None
        return SolutionGroups(
            [self._group(own, index == ringed[0]) for index, own in by_structure.items()],
            tr("Turn or mirror yours until its ring lies as one below does."),
            tr("Find its ring"),
            tr(
                "Trace the border of the pieces that lie askew to the others; it runs through the "
                "kites. Find that ring below and turn to its pages, whose tabs show it too."
            ),
        )

    def _group(self, numbers: Sequence[int], explained: bool) -> SolutionGroup:
        """Its diagram has the kites that all its solutions share."""
        uses = [self.rings.solutions[number - 1] for number in numbers]
        structure, view = self.rings.structures[uses[0].structure], uses[0].view
        kites = [kite for kite in uses[0].kites if all(kite in use.kites for use in uses)]
        about = [] if structure.regions[1:] else [tr("Every piece lies on the base grid.")]
        if explained:
            about += [
                tr("Heavy lines divide the grids, and pieces in deep tones lie on a tilted one."),
                tr("Only kites, marked with a dot, cross from one grid to another."),
            ]
        ways = structure.kite_placings
        if uses[1:] and kites and ways > 1 and len({use.kites for use in uses}) == 1:
            about.append(
                tr(
                    "The kites have {ways} ways to lie here, and these solutions share one.",
                    ways=ways,
                )
            )
        return SolutionGroup(
            numbers,
            _structure_title(structure),
            " ".join(about),
            self.diagram(structure, view, kites),
            self.diagram(structure, view, numbers=False),
        )

    def borders(self, regions: Sequence[Region], scale: float) -> list[Item]:
        """The rings and chains round these regions."""
        heavy = Style(stroke=self.theme.ink, width=self.line_width(scale, 3.2))
        return [Stamp(region.border, heavy) for region in regions if region.border]

    def kite_mark(self, index: int, scale: float) -> Shape:
        """A white bead on the ring."""
        placement, room = self.catalog.placements[index], self.thickness * scale
        [(x, y)] = self._spots(placement.glyph)
        style = Style(WHITE, self.theme.ink, self.line_width(scale, 1.2))
        radius = max(min(0.42 * room, 0.85 * math.sqrt(room), _LARGEST_BEAD), 2.2 * style.width)
        return circle((x + placement.at[0], y + placement.at[1]), radius / scale, style)

    def diagram(
        self,
        structure: Structure,
        view: int = 0,
        kites: Sequence[int] = (),
        numbers: bool = True,
        marks: Layers = nothing,
    ) -> Figure:
        """The form with its tilted regions shaded and ringed, seen in one of the board's views.

        `kites` are placements to draw on it, and `numbers` labels the regions' segments.
        """
        theme, layout, rings = self.theme, self.layout, self.rings
        inside = {number for region in structure.regions for number in region.segments if numbers}
        segments = [each for each in rings.segments if each.number in inside]

        def ground(scale: float) -> Iterator[Item]:
            yield from self.ground(scale, lines=scale > _FINEST_GRID, fill=WHITE)
            for region in (region for region in structure.regions if region.tilt):
                shade = Style(with_lightness(theme.muted, 0.72 if region.tilt % 2 else 0.52))
                yield Group([Stamp(region.path, shade)], self.view(view))

        def over(scale: float) -> Iterator[Item]:
            style = layout.type(min(1.4, 2.3 * scale / layout.text_size), "bold")
            labels = (style.centred(str(each.number), each.centre) for each in segments)
            yield Group([*self.borders(structure.regions, scale), *labels], self.view(view))
            yield from (*(self.kite_mark(kite, scale) for kite in kites), *marks(scale))

        fills = dict.fromkeys(kites, mix(theme.accent, WHITE, 0.8 if theme.mono else 0.55))
        return self.arrangement(fills, letters=False, ground=ground, marks=over)
