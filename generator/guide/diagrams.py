"""The figures that several of a guide's chapters use."""

import math
from collections.abc import Iterable, Sequence

from tilefolio.catalog.model import piece_of
from tilefolio.catalog.path import Point
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import WHITE, mix, with_lightness
from tilefolio.generator.drawing.items import Item, Shape, Stamp, Style, circle, line
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Layers, Painter, nothing
from tilefolio.generator.guide.areas import area_of
from tilefolio.generator.guide.heat import LEVELS, Heat
from tilefolio.generator.typeset.pagination import Block

Rule = tuple[str, str, list[Block]]  # a piece of advice: its heading, its text and its figures


class Diagrams:
    def __init__(self, painter: Painter) -> None:
        self.painter, self.catalog, self.theme = painter, painter.catalog, painter.theme
        self.ramp = [
            with_lightness(self.theme.accent, 0.91 - 0.56 * level / (LEVELS - 1))
            for level in range(LEVELS)
        ]

    def piece_of(self, placement: int) -> str:
        return tr(piece_of(self.catalog, placement))

    def progress(
        self, earlier: Sequence[int], new: Sequence[int], marks: Layers = nothing
    ) -> Figure:
        """New pieces in full colour, among earlier ones that are pale."""
        placed = [self.catalog.placements[index] for index in new]
        return self.trying(earlier, [(each.glyph, each.at) for each in placed], marks)

    def trying(
        self, earlier: Sequence[int], new: Sequence[tuple[int, Point]], marks: Layers
    ) -> Figure:
        """New glyphs among pale pieces. They have heavier lines, to stand out in grey too."""

        def layers(scale: float) -> Iterable[Item]:
            yield from self.pale(earlier, scale)
            for glyph, at in new:
                fill = self.painter.fills.of_piece(self.catalog.glyphs[glyph].piece)
                fill = with_lightness(fill, 0.6) if self.theme.mono else fill
                yield self.painter.stamp(glyph, at, fill, self.painter.line_width(scale, 1.9))

        return self.painter.board(layers, marks)

    def pale(self, placements: Sequence[int], scale: float) -> list[Item]:
        own = self.painter.fills.of_placements(placements)
        fills = {placement: mix(fill, WHITE, 0.68) for placement, fill in own.items()}
        if self.theme.mono:  # its tints would be lost against the empty board
            fills = dict.fromkeys(own, with_lightness(WHITE, 0.88))
        return self.painter.pieces(fills, scale, fade=0.68)

    def heat(self, heat: Heat, marks: Layers = nothing) -> Figure:
        board = self.catalog.board

        def layers(scale: float) -> Iterable[Item]:
            yield Stamp(board.path, Style(WHITE))
            for contours, colour in zip(heat.bands, self.ramp, strict=True):
                if contours:
                    # The stroke closes the seams that viewers leave between neighbouring fills.
                    yield Shape(
                        contours, Style(colour, colour, self.painter.line_width(scale, 0.1))
                    )
            if board.cells and board.lines:
                yield Stamp(
                    board.lines, Style(None, self.theme.rule, self.painter.line_width(scale, 0.3))
                )

        return self.painter.board(layers, marks)

    def dot(self, centre: Point, scale: float) -> Shape:
        radius = min(max(0.2 * self.painter.thickness, 0.85 / scale), 1.6 / scale)
        return circle(
            centre, radius, Style(self.theme.ink, WHITE, self.painter.line_width(scale, 0.8))
        )

    def stranded(self, cell: int, scale: float) -> list[Item]:
        """A cross in the cell or, if it is too small for one, a circle round it."""
        path, (x, y) = self.catalog.board.cells[cell].path, self.catalog.board.cells[cell].centre
        side, ink = math.sqrt(area_of(path).area), self.theme.ink
        arm, style = 0.24 * side, Style(stroke=ink, width=self.painter.line_width(scale, 1.6))
        if side < 0.6 * self.painter.thickness or side * scale < 1.6:
            return [Stamp(path, Style(ink)), circle((x, y), max(1.3 * side, 1.8 / scale), style)]
        return [line([(x - arm, y - rise), (x + arm, y + rise)], style) for rise in (arm, -arm)]
