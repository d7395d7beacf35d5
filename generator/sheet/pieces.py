"""Paper pieces to cut out with scissors."""

import math
from collections import Counter
from collections.abc import Sequence

from tilefolio.catalog.backs import needs_back
from tilefolio.catalog.model import piece_of
from tilefolio.catalog.path import Matrix, bounds, transformed
from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import Rect, compose
from tilefolio.generator.drawing.items import Group, contours_of
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.parts.geometry import area_of, scaled
from tilefolio.generator.parts.nesting import TooLargeError, nest
from tilefolio.generator.parts.part import Part
from tilefolio.generator.sheet.backs import Pageful, both_sides, common_width
from tilefolio.generator.typeset.galleries import Panel
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf

_SPACING = 4  # mm, room for the scissors
_EFFORT = 0.05  # of a laser's nesting, since paper is cheap
_MOST_NESTED = 200


def loose_glyphs(painter: Painter, plates: Plates, unit: float | None) -> list[int]:
    """A glyph for each copy that isn't fixed: face up, and in the turn that suits the page."""
    fixed = Counter(piece_of(painter.catalog, p) for p in painter.catalog.fixed)

    def awkwardness(index: int) -> tuple[int, float]:
        figure = painter.glyph(index)
        return math.prod(plates.parts(figure, unit or 0)), round(
            figure.box.width * figure.box.height, 3
        )

    glyphs = []
    for piece in painter.catalog.pieces:
        best = min(painter.face_up[piece.name], key=awkwardness)
        glyphs += [best] * (piece.copies - fixed[piece.name])
    return sorted(glyphs, key=lambda index: -painter.glyph(index).box.height)


def paper_pieces(
    painter: Painter, plates: Plates, glyphs: Sequence[int], scale: float
) -> list[Leaf]:
    """The pieces in rows, or nested if that saves paper. Marked backs are printed behind them."""
    figures = {glyph: painter.glyph(glyph, letter=painter.letters) for glyph in glyphs}

    def leaves(drawings: Sequence[Figure]) -> list[Leaf]:
        remark = tr("Cut along the middle of each outline.")
        return plates.leaves([Panel(each) for each in drawings], scale, tr("Pieces"), remark)

    def pageful(placed: Pageful) -> Figure:
        paths = painter.catalog.glyphs
        box = Rect.around(bounds(transformed(contours_of(paths[g].path), at)) for g, at in placed)
        return Figure(box, lambda to: Group([figures[g].draw(compose(to, at)) for g, at in placed]))

    def in_units(matrix: Matrix) -> Matrix:
        return (*matrix[:4], matrix[4] / scale, matrix[5] / scale)

    def nested(width: float) -> list[Pageful]:
        """The pieces nested onto pages of this width, or no pages if one is too large."""
        parts = {}
        for glyph, copies in Counter(glyphs).items():
            outlines = scaled(painter.catalog.glyphs[glyph].path, scale)
            parts[Part(str(glyph), area_of(outlines, 0.05), outlines, copies=copies)] = glyph
        try:
            sheets = nest(list(parts), (width, plates.area.height), _SPACING, _EFFORT)
        except TooLargeError:
            return []
        return [[(parts[p.part], in_units(p.matrix)) for p in sheet] for sheet in sheets]

    apart = leaves([figures[glyph] for glyph in glyphs])
    if two_sided := [glyph for glyph in glyphs if needs_back(painter.catalog, glyph)]:
        pages = nested(common_width(plates))
        sides = [
            leaf for own in pages for leaf in both_sides(painter, plates, own, pageful(own), scale)
        ]
        if sides:
            sides[0].landmarks.append(Landmark(tr("Pieces"), listed=False))
            return sides
        backs = (painter.glyph(painter.catalog.glyphs[glyph].back or 0) for glyph in two_sided)
        remark = tr("Glue each back behind its piece.")
        return apart + plates.leaves(list(map(Panel, backs)), scale, tr("Backs"), remark)
    if len(apart) < 2 or len(glyphs) > _MOST_NESTED or not (pages := nested(plates.area.width)):
        return apart
    return min(apart, leaves(list(map(pageful, pages))), key=len)
