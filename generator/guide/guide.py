"""Puts a guide's chapters together."""

from typing import Unpack

from tilefolio.catalog.families import require_single
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.context import Context
from tilefolio.common.language import tr
from tilefolio.common.output import Target, output_format
from tilefolio.generator.guide.advice import advice
from tilefolio.generator.guide.diagrams import Diagrams
from tilefolio.generator.guide.overview import glyph_chart, pieces, title_page
from tilefolio.generator.guide.piece_usage import heat_maps, piece_usages
from tilefolio.generator.guide.rings import ring_pages
from tilefolio.generator.guide.symmetry import symmetry
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.options import PageOptions
from tilefolio.generator.typeset.document import Document, Printed, notice_of, printing, title_of
from tilefolio.generator.typeset.imprint import imprint
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter


def write_guide(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[PageOptions],
) -> Printed:
    """Explain a puzzle: its pieces, glyphs, symmetry and rings, and how to solve it by hand."""
    with printing(context, options):
        output_format(path, ("pdf",))
        return make_guide(catalog, load_layout(**options)).save(path, context)


def make_guide(catalog: Catalog, layout: Layout) -> Document:
    title = title_of(catalog, layout)
    return Document([guide_section(catalog, title)], layout, title, tr("A guide to the puzzle"))


def guide_section(catalog: Catalog, title: str) -> Section:
    require_single(catalog)

    def lay_out(setter: Typesetter) -> list[Leaf]:
        diagrams, tilings = Diagrams(setter.painter(catalog)), TilingSet.of(catalog)
        topics = [
            *title_page(setter, diagrams, title),
            *pieces(setter, diagrams),
            *glyph_chart(setter, diagrams),
            *symmetry(setter, diagrams, tilings),
            *ring_pages(setter, diagrams),
        ]
        if found := piece_usages(catalog, tilings):
            if catalog.complete:
                topics += heat_maps(setter, diagrams, tilings, found)
            topics += advice(setter, diagrams, tilings, found)
        topics[-1] = [*topics[-1], *imprint(setter)]
        leaves = setter.pour(topics, tr("Guide"))
        leaves[0].plain = catalog.complete
        return leaves

    return Section(lay_out, notice=notice_of(catalog))
