"""Pages of paper pieces whose backs have marks, to be printed on both sides."""

from collections.abc import Iterator, Sequence
from functools import partial

from tilefolio.catalog.backs import needs_back, through
from tilefolio.catalog.path import Matrix
from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import Rect, compose, fit
from tilefolio.generator.drawing.items import Item
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf

Pageful = Sequence[tuple[int, Matrix]]  # glyphs, each with its place in the catalog's units


def common_width(plates: Plates) -> float:
    """The width of the widest centred strip that is within the margins of both sides of a sheet."""
    middle, bodies = plates.layout.paper[0] / 2, list(map(plates.layout.body, (0, 1)))
    return 2 * min(min(middle - body.left, body.right - middle) for body in bodies)


def both_sides(
    painter: Painter, plates: Plates, placed: Pageful, front: Figure, scale: float
) -> list[Leaf]:
    """A page of fronts, and behind it the backs, mirrored about the middle of the paper."""
    catalog, (width, height) = painter.catalog, plates.layout.paper
    place = fit(front.box, Rect(0, plates.area.top, width, plates.area.bottom), scale=scale)
    behind = compose((-1, 0, 0, 1, width, 0), place)

    def backs(area: Rect) -> Iterator[Item]:
        for glyph, at in placed:
            if (back := catalog.glyphs[glyph].back) is not None and needs_back(catalog, glyph):
                matrix = compose(behind, compose(at, through(catalog, glyph)))
                yield painter.glyph(back).draw(matrix)

    remark = (
        tr("Print on both sides, flipping on the long edge. Cut along the front’s outlines.")
        if height >= width
        else tr("Print on both sides, flipping on the short edge. Cut along the front’s outlines.")
    )
    leaf = partial(plates.leaf, scale=scale, remark=remark)
    leaves = leaf(lambda area: [front.draw(place)]), leaf(backs)
    leaves[0].range, leaves[0].recto, leaves[1].range = tr("Pieces"), True, tr("Backs")
    return list(leaves)
