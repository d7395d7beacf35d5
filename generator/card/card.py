"""A card with the puzzle's picture on its front, and its rules and a solution on its back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

from tilefolio.catalog.families import spans
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.language import tr, trn
from tilefolio.common.output import Target, output_format
from tilefolio.generator.drawing.naming import member_name, source_line
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import Layout, Running
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.options import IMPOSITION, PageOptions
from tilefolio.generator.typeset.cover import Artwork, cover, cover_figure
from tilefolio.generator.typeset.document import Document, Printed, printing, title_of
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.matter import layers_note
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter
from tilefolio.generator.typeset.words import solution_count, the_task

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
            examples = _examples(catalog, 1 if catalog.family else 3)
            shown = [cover_figure(setter.painter(own), n) for _, own, n in examples]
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


def _examples(catalog: Catalog, count: int) -> Iterator[tuple[str, Catalog, int]]:
    """So many solutions from all through the catalog, each with its member's name and catalog."""
    found = [
        (member_name(member.name), member.catalog or catalog, span[0] if span else 0)
        for member, span in zip(catalog.members, spans(catalog), strict=True)
        if span or member.catalog
    ] or [("", catalog, index) for index in range(len(catalog.solutions))[:5000]]
    step = max(1, len(found) // count)
    yield from found[step // 3 :: step][:count]


def _back(setter: Typesetter, catalog: Catalog) -> list[Leaf]:
    painter, shapes = setter.painter(catalog), catalog.family in ("boards", "convex")
    blocks = [setter.chapter(tr("How to play")), setter.paragraph(the_task(catalog))]
    panels = []
    for name, own, index in _examples(catalog, _MOST_SHAPES if shapes else 2):
        own_painter = setter.painter(own)
        outline = own_painter.in_space({}) if painter.solid else own_painter.start()
        panels.append(Panel(outline if shapes else own_painter.solution(index), note=name))
    if panels:
        heading = (
            tr("Can you make these shapes?") if shapes else tr("To get the pieces back in the box")
        )
        blocks.append(
            setter.paragraph(heading, setter.layout.type(1.08, "bold", setter.theme.accent), True)
        )
        blocks.append(gallery(setter, panels, 3.8 if shapes else 2.6, caption=3))
    notes = [layers_note()] * (painter.solid and not shapes)
    notes += [source_line(catalog)] * bool(catalog.puzzle.source)
    return setter.pour([[*blocks, *(setter.paragraph(note, setter.small) for note in notes)]], "")
