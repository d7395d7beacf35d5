"""The chapter on where pieces lie: a heat map for each, and how often it lies along the edge."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import WHITE
from tilefolio.generator.drawing.words import percent
from tilefolio.generator.guide.areas import area_of, placed_area
from tilefolio.generator.guide.diagrams import Diagrams
from tilefolio.generator.guide.heat import heat_map
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.typesetter import Typesetter


class PieceUsage(NamedTuple):
    piece: str
    uses: dict[int, int]  # for each of its placements, the tilings that have it
    at_edge: int  # the uses in which it lies along the board's edge

    @property
    def all_uses(self) -> int:
        return sum(self.uses.values())


def piece_usages(catalog: Catalog, every: TilingSet) -> list[PieceUsage]:
    """Where each piece that the player has to place lies, over all the tilings."""
    uses: dict[str | None, dict[int, int]] = {piece.name: {} for piece in catalog.pieces}
    for index, (placed, count) in enumerate(zip(catalog.placements, every.uses, strict=True)):
        if count and index not in catalog.fixed:
            uses[catalog.glyphs[placed.glyph].piece][index] = int(count)
    rim = area_of(catalog.board.path).boundary.buffer(0.01, quad_segs=1)
    found = []
    for piece in catalog.pieces:
        if own := uses[piece.name]:
            outlines = shapely.boundary([placed_area(catalog, index) for index in own])
            along = shapely.length(shapely.intersection(outlines, rim)) > 0.4
            found.append(PieceUsage(piece.name, own, int(np.array([*own.values()])[along].sum())))
    return found


def heat_maps(
    setter: Typesetter, diagrams: Diagrams, every: TilingSet, found: list[PieceUsage]
) -> Iterator[Topic]:
    catalog = diagrams.catalog
    subjects = [(usage.piece, diagrams.painter.piece(usage.piece), usage.uses) for usage in found]
    # A piece that is alone covers everything every time, but its orientations don't.
    if len(found) == 1:
        uses: dict[int, dict[int, int]] = {}
        for placement, count in found[0].uses.items():
            uses.setdefault(catalog.placements[placement].glyph, {})[placement] = count
        subjects = [
            (found[0].piece, diagrams.painter.glyph(glyph), uses[glyph]) for glyph in sorted(uses)
        ]
    panels = []
    for name, icon, counts in subjects:
        heat = heat_map(catalog, counts)
        peak = tr("peak {share}", share=percent(heat.peak, len(every)))
        panels.append(Panel(diagrams.heat(heat), tr(name), peak, icon))
    text = tr("Each map counts all {count} tilings.", count=len(every))
    if len(every) != catalog.counts.total:
        text = tr("Each map counts the solutions as listed, leaving out their other views.")
    text += " " + tr(
        "The darker a spot, the more of them cover it with the piece shown. Every map has its own "
        "scale: the darkest shade is its peak, given below it as a share of the tilings."
    )
    if len(every) == 1:
        text = tr("With only one tiling to count, each map simply shows where that piece lies.")
    yield [
        setter.chapter(tr("Where the pieces lie")),
        setter.passage(tr("Heat maps"), text),
        setter.legend([WHITE, *diagrams.ramp], tr("never"), tr("peak")),
        gallery(setter, panels, 4.2),
    ]
