"""The chapter on solving by hand: rules that the catalog bears out."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.language import figures, tr, trn
from tilefolio.generator.drawing.colours import WHITE, lightness
from tilefolio.generator.drawing.geometry import POINT
from tilefolio.generator.drawing.items import Item, Stamp, Style, line
from tilefolio.generator.drawing.words import listed, percent, tilings
from tilefolio.generator.guide.areas import area_of
from tilefolio.generator.guide.diagrams import Diagrams, Rule
from tilefolio.generator.guide.example import Example, worked_example
from tilefolio.generator.guide.heat import cell_heat, levels_of
from tilefolio.generator.guide.piece_usage import PieceUsage
from tilefolio.generator.guide.positions import PartialSolution, opening, tied_cells
from tilefolio.generator.guide.rings import ring_opening
from tilefolio.generator.guide.walkthrough import walkthrough
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, bar, table
from tilefolio.generator.typeset.typesetter import Typesetter

_OPENINGS = _DEAD_ENDS = 4
_MOST_IN_TABLE = 40


def advice(
    setter: Typesetter, diagrams: Diagrams, every: TilingSet, usages: list[PieceUsage]
) -> Iterator[Topic]:
    catalog, start = diagrams.catalog, opening(diagrams.catalog)
    # The first solutions that a search meets are no fair sample, so they support no statistics.
    exact = catalog.complete and len(every) == catalog.counts.total
    first_rule, first_pieces = ring_opening(setter, diagrams) if catalog.complete else (None, ())
    example = worked_example(catalog, every.buildable(), start, first_pieces)
    rules = _Rules(setter, diagrams, every, usages, start, example)
    found = [
        first_rule,
        rules.forced(),
        rules.tightest(),
        rules.awkward() if catalog.complete else None,
        rules.openings() if exact and not first_rule else None,
        rules.dead_ends(),
    ]
    given = [rule for rule in found if rule]
    # A rule without figures joins the next rule's section or, after the last figures, that one.
    last = max((index for index, rule in enumerate(given) if rule[2]), default=-1)
    section = [setter.chapter(tr("Solving by hand"))]
    for index, (heading, text, shown) in enumerate(given):
        section += [setter.passage(f"{index + 1}. {heading}", text, keep=index <= last), *shown]
        if shown and index < last:
            yield section
            section = []
    yield section
    yield walkthrough(setter, diagrams, example, exact)


@dataclass(frozen=True)
class _Rules:
    """Each method gives a heading, a text and figures, or None if it has nothing true to say."""

    setter: Typesetter
    diagrams: Diagrams
    every: TilingSet
    usages: list[PieceUsage]
    start: PartialSolution | None
    example: Example

    def forced(self) -> Rule | None:
        ties = tied_cells(self.diagrams.catalog)
        if not ties:
            return None
        text = trn("{n} cell is forced.", "{n} cells are forced.", len(ties)) + " "
        text += tr(
            "Such a cell can be covered only together with the one that its line leads to. "
            "Whatever piece lies there must reach into the shaded cell as well."
        )
        if self.start:
            kinds = {
                host: {move.piece for move in self.start.covering(host)} for host in ties.values()
            }
            fewest = min(kinds.values(), key=len)
            if excluded := [usage.piece for usage in self.usages if usage.piece not in fewest]:
                text += " " + tr(
                    "Where it is tightest, that rules out {names}.", names=listed(excluded)
                )
        return tr("Settle what is forced"), text, []

    def _ties(self) -> Panel:
        catalog, ties = self.diagrams.catalog, tied_cells(self.diagrams.catalog)
        cells, theme = catalog.board.cells, self.diagrams.theme

        def shading(scale: float) -> Iterator[Item]:
            yield from self.diagrams.pale(catalog.fixed, scale)
            yield from (Stamp(cells[cell].path, Style(self.diagrams.ramp[3])) for cell in ties)

        def links(scale: float) -> Iterator[Item]:
            style = Style(stroke=theme.ink, width=self.diagrams.painter.line_width(scale))
            for cell, host in ties.items():
                yield line([cells[cell].centre, cells[host].centre], style)
                yield self.diagrams.dot(cells[host].centre, scale)

        figure = self.diagrams.painter.board(shading, links)
        return Panel(figure, tr("Forced cells"), tr("shaded, each with its line"))

    def tightest(self) -> Rule:
        panels = [self._ties()] if tied_cells(self.diagrams.catalog) else []
        if self.start is None:
            text = tr(
                "Always fill the sharpest corner that is still open. Few pieces fit there, so a "
                "wrong choice shows soon."
            )
        else:
            ways = self.start.ways()
            text = tr(
                "Always cover the cell that the fewest pieces fit, so that a wrong choice shows "
                "soon."
            )
            text += " " + trn(
                "At the start the tightest cell can be covered in {n} way.",
                "At the start the tightest cell can be covered in {n} ways.",
                min(ways.values()),
            )
            panels.append(self._ways(self.start))
        shown = [gallery(self.setter, panels, 2.7)] if panels else []
        return tr("Work on the tightest spot"), text, shown

    def _ways(self, start: PartialSolution) -> Panel:
        diagrams, ways = self.diagrams, start.ways()
        cells, layout = diagrams.catalog.board.cells, self.setter.layout
        counts = np.array([ways.get(cell, 0) for cell in range(len(cells))])
        levels = levels_of(counts)
        sides = [math.sqrt(area_of(cell.path).area) for cell in cells]

        def numbers(scale: float) -> Iterator[Item]:
            yield from diagrams.pale(diagrams.catalog.fixed, scale)
            size = min(1.2 * layout.text_size, 0.33 * max(sides) * scale / POINT)
            style = replace(layout.type(), size=size)
            for cell, count in ways.items():
                fits = style.width(str(count)) < 0.85 * sides[cell] * scale
                if size >= layout.min_text and fits and sides[cell] > max(sides) / 2:
                    dark = lightness(diagrams.ramp[levels[cell]]) < 0.55 and count
                    colour = WHITE if dark else diagrams.theme.ink
                    yield replace(style, colour=colour).centred(str(count), cells[cell].centre)

        figure = diagrams.heat(cell_heat(diagrams.catalog, counts), numbers)
        return Panel(figure, tr("Ways to cover each cell"), tr("start where it is palest"))

    def awkward(self) -> Rule | None:
        ranked = sorted(self.usages, key=lambda usage: len(usage.uses))
        fewest, most = ranked[0], ranked[-1]
        if len(most.uses) < 1.25 * len(fewest.uses):
            return None
        text = trn(
            "The solutions listed have only {n} place for {awkward}, but {most} for {easy}.",
            "The solutions listed have only {n} places for {awkward}, but {most} for {easy}.",
            len(fewest.uses),
            awkward=tr(fewest.piece),
            most=len(most.uses),
            easy=tr(most.piece),
        )
        text += " " + tr(
            "Use the pieces at the top of this table early, and save those at the bottom for the "
            "last gaps."
        )
        has_edge = self.diagrams.painter.has_edge
        text += self._edges() * has_edge
        fitting = Counter(move.piece for move in self.start.moves) if self.start else None
        if len(ranked) > _MOST_IN_TABLE:
            ranked[_MOST_IN_TABLE // 2 : -_MOST_IN_TABLE // 2] = []
            text += " " + tr("It leaves out the pieces in between.")
        rows: list[list[TableCell]] = [
            [
                self.diagrams.painter.piece(usage.piece),
                Label(tr(usage.piece)),
                *([figures(fitting[usage.piece])] if fitting else []),
                figures(len(usage.uses)),
                bar(self.setter, len(usage.uses) / len(most.uses)),
                *[percent(usage.at_edge, usage.all_uses)] * has_edge,
            ]
            for usage in ranked
        ]
        columns = [
            Column(weight=1.1),
            Column(tr("Piece"), 1.1, "start"),
            *([Column(tr("Places that fit"), 1, "end")] if fitting else []),
            Column(tr("Places in solutions"), 1.25, "end"),
            Column(weight=2),
            *[Column(tr("Lies along the edge"), 1.25, "end")] * has_edge,
        ]
        return tr("Lay awkward pieces early"), text, [table(self.setter, columns, rows, 25, True)]

    def _edges(self) -> str:
        """Advice on which pieces belong at the edge, if they differ enough in that."""
        shares = {usage.piece: usage.at_edge / usage.all_uses for usage in self.usages}
        if min(shares.values()) > 0.7:
            return ""
        outer = [piece for piece, share in shares.items() if share >= 0.95]
        inner = [piece for piece, share in shares.items() if share <= 0.25]
        text = " " + tr("Keep {names} to the edge.", names=listed(outer, 9)) if outer else ""
        return text + (
            " " + tr("Try {names} away from the edge.", names=listed(inner, 9)) if inner else ""
        )

    def openings(self) -> Rule | None:
        catalog, uses, total = self.diagrams.catalog, self.every.uses, len(self.every)
        placements = sorted((p for h in self.usages for p in h.uses), key=lambda p: (-uses[p], p))
        chosen: list[int] = []
        for placement in placements:
            images = {view.placements[placement] for view in catalog.symmetries}
            if len(chosen) < _OPENINGS and images.isdisjoint(chosen):
                chosen.append(placement)
        if total < 2 or len(chosen) < 2:
            return None
        text = tr("These first moves leave the most tilings within reach.")
        if catalog.symmetries[1:]:
            text += " " + tr("So do their turned and mirrored copies.")
        if certain := sum(uses[p] == total for p in placements):
            text += " " + trn(
                "{n} placement is in every tiling listed.",
                "{n} placements are in every tiling listed.",
                certain,
            )
        panels = [
            Panel(
                self.diagrams.progress(catalog.fixed, [p]),
                self.diagrams.piece_of(p),
                f"{tilings(int(uses[p]))}, {percent(int(uses[p]), total)}",
            )
            for p in chosen
        ]
        return tr("Open well"), text, [gallery(self.setter, panels, 4.2)]

    def dead_ends(self) -> Rule | None:
        if self.start is None:
            return None
        laid, panels = list(self.diagrams.catalog.fixed), []
        for index, step in enumerate(self.example.steps, 1):
            if end := step.dead_end:
                note = tr("in place of move {number}", number=index)
                cross = partial(self.diagrams.stranded, end.stranded)
                figure = self.diagrams.trying(laid[:], [(end.move.glyph, end.move.at)], cross)
                panels.append(Panel(figure, tr(end.move.piece), note))
            laid.append(step.placement)
        size = math.gcd(*(len(move.cells) for move in self.start.moves))
        sentences = [
            tr(
                "After each move, look at what it leaves, and take it back if that can’t be filled."
            ),
            (size > 1)
            * tr("Any area that it closes off must have a multiple of {size} cells.", size=size),
            bool(panels)
            * tr("These changes to the worked example fit, but strand the marked cell."),
        ]
        panels = panels[:: max(1, len(panels) // _DEAD_ENDS)][: _DEAD_ENDS if panels[3:] else 2]
        shown = [gallery(self.setter, panels, 4.2)] if panels else []
        return tr("See dead ends early"), " ".join(filter(None, sentences)), shown
