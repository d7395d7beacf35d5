"""A card with the puzzle's picture on its front, and its rules and a solution on its back."""

from dataclasses import replace
from typing import Any, Unpack

from tilefolio.catalog.families import samples
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.language import tr, trn
from tilefolio.common.output import Target, output_format
from tilefolio.generator.drawing.naming import member_name, source_line
from tilefolio.generator.drawing.words import solution_count
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import Layout, Running
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.options import IMPOSITION, PageOptions
from tilefolio.generator.typeset.cover import Artwork, cover
from tilefolio.generator.typeset.document import Document, Printed, printing, title_of
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter

_USUAL = {"paper": "A6", "margins": "8mm", "gutter": "0", "text_size": "8.5pt"}
_MOST_SHAPES = 6


def write_card(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[PageOptions],
) -> Printed:
    """Write the card as a PDF of two sides, on A6 unless the options say otherwise."""
    with printing(context, options):
        layout = card_layout(path, **options)
        title, pieces = title_of(catalog, layout), sum(piece.copies for piece in catalog.pieces)
        subtitle = trn("{n} piece", "{n} pieces", pieces)
        if catalog.counts.total:
            subtitle += f" · {solution_count(catalog.counts.distinct, catalog.complete)}"

        def artwork(setter: Typesetter) -> Artwork:
            examples = samples(catalog, solutions=3, members=1)
            shown = [setter.painter(own).cover_figure(n) for _, own, n, _ in examples]
            return setter.painter(catalog), shown or [setter.painter(catalog).start()]

        front = cover(title, subtitle, artwork)._replace(front=False)
        back = Section(lambda setter: _back(setter, catalog))
        return Document([front, back], layout, title, tr("Instructions")).save(path, context)


def card_layout(path: Target, **options: Any) -> Layout:
    """Raises every error that needs no catalog."""
    output_format(path, ("pdf",))
    given = {key: value for key, value in options.items() if value is not None}
    refuse_unused(given, (*IMPOSITION, "header", "footer", "stock"), "on a card")
    layout = load_layout(**(given if "layout" in given else _USUAL | given))
    bare = {"header": Running(), "footer": Running(), "mirror": False, "impose": "none"}
    return replace(layout, **bare, shop=None, min_pages=1, page_multiple=1)  # type: ignore[arg-type]


def _back(setter: Typesetter, catalog: Catalog) -> list[Leaf]:
    """The rules, with shapes to make if there are several boards, or else two solutions."""
    legend, examples = setter.painter(catalog).legend, samples(catalog, 2, _MOST_SHAPES)
    shapes = any(each.own_board for each in examples)
    blocks = [setter.chapter(tr("How to play")), setter.paragraph(legend.task())]
    panels = []
    for name, own, index, _ in examples if shapes else samples(catalog, 2, 2):
        painter = setter.painter(own)
        figure = painter.whole_shape() or painter.start() if shapes else painter.solution(index)
        panels.append(Panel(figure, note=member_name(name) if name else ""))
    if panels:
        heading = (
            tr("Can you make these shapes?") if shapes else tr("To get the pieces back in the box")
        )
        blocks.append(
            setter.paragraph(heading, setter.layout.type(1.08, "bold", setter.theme.accent), True)
        )
        blocks.append(gallery(setter, panels, 3.8 if shapes else 2.6, caption=3))
    notes = filter(None, ["" if shapes else legend.reading_note(), source_line(catalog)])
    return setter.pour([[*blocks, *(setter.paragraph(note, setter.small) for note in notes)]], "")
