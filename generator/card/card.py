"""A card with the puzzle's picture on its front, and its rules on its back.

A solid's card is folded, and has the instructions inside.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from tilefolio.catalog.families import Sample, samples
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.language import tr, trn
from tilefolio.common.output import Target, output_format
from tilefolio.generator.drawing.naming import member_name
from tilefolio.generator.drawing.qr import checked_link
from tilefolio.generator.drawing.words import solution_count
from tilefolio.generator.figures.kinds import painter_for
from tilefolio.generator.figures.spoilers import showable
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import Layout, Running
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.options import IMPOSITION, CardOptions
from tilefolio.generator.typeset.common_pages import instructions_for, key_gallery
from tilefolio.generator.typeset.cover import first_page, puzzle_artwork
from tilefolio.generator.typeset.cover_design import FrontCover
from tilefolio.generator.typeset.document import Document, Printed, printing, title_of
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.imprint import imprint
from tilefolio.generator.typeset.links import LinkTag
from tilefolio.generator.typeset.pagination import Block, Strip
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter, fixed

_USUAL = {"paper": "A6", "margins": "8mm", "gutter": "0", "text_size": "8.5pt"}
_MOST_SHAPES = 6
_MODULE = 0.5  # mm, of the QR code


def write_card(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[CardOptions],
) -> Printed:
    """Write the card as a PDF of two sides, on A6 unless the options say otherwise.

    A solid's card has two such pages on each side, to be folded.
    """
    with printing(context, options):
        layout = card_layout(path, **options)
        title, pieces = title_of(catalog, layout), sum(piece.copies for piece in catalog.pieces)
        subtitle = trn("{n} piece", "{n} pieces", pieces)
        locked = sum(not each.comes_apart for each in catalog.disassemblies)
        if count := catalog.counts.distinct - locked * (not catalog.all_views):
            subtitle += f" · {solution_count(count, catalog.complete)}"
        examples = samples(catalog, solutions=3, members=1)
        front = first_page(FrontCover(title, subtitle), partial(puzzle_artwork, catalog))
        sections = [front._replace(front=False), Section(lambda setter: _back(setter, catalog))]
        if examples and not examples[0].own_board and painter_for(catalog, layout).has_steps:
            layout = replace(layout, impose="saddle")
            sections[1:] = [Section(lambda setter: _folded(setter, catalog, examples))]
        return Document(sections, layout, title, tr("Instructions")).save(path, context)


def card_layout(path: Target, **options: Any) -> Layout:
    """Raises every error that needs no catalog."""
    output_format(path, ("pdf",))
    given = {key: value for key, value in options.items() if value is not None}
    refuse_unused(given, (*IMPOSITION, "header", "footer", "stock"), "on a card")
    link = checked_link(given.pop("link")) if "link" in given else ""
    layout = load_layout(**(given if "layout" in given else _USUAL | given))
    bare = {"header": Running(), "footer": Running(), "mirror": False, "impose": "none"}
    layout = replace(layout, link=link)
    return replace(layout, **bare, shop=None, min_pages=1, page_multiple=1)  # type: ignore[arg-type]


def _link(setter: Typesetter) -> list[Block]:
    if not setter.layout.link:
        return []
    tag = LinkTag(setter.layout, setter.layout.link, setter.width, _MODULE)
    return [fixed([Strip(tag.height, tag.draw)])]


def _folded(setter: Typesetter, catalog: Catalog, examples: Sequence[Sample]) -> list[Leaf]:
    """The shortest instructions of some examples, and on the back the rules and the pieces."""
    painter = setter.painter(catalog)
    solution = min(
        (each.solution for each in examples),
        key=lambda n: len(found.moves) if (found := catalog.disassembly(n)) else 0,
    )
    opening = [
        setter.chapter(tr("One solution")),
        gallery(setter, [Panel(painter.solution(solution), note=painter.legend.reading_note())], 2),
    ]
    inside = setter.pour([[*opening, *instructions_for(setter, painter, solution)]], "")
    rules = [
        setter.chapter(tr("How to play")),
        setter.paragraph(f"{painter.legend.task()} {tr('A solution is inside.')}"),
        key_gallery(setter, painter, 5),
        *(setter.paragraph(note, setter.small) for note in [setter.credit(catalog)] if note),
        *_link(setter),
        *imprint(setter),
    ]
    back = setter.pour([rules], "")
    spare = -(1 + len(inside) + len(back)) % 4
    return [*inside, *(Leaf(lambda _: [], plain=True) for _ in range(spare)), *back]


def _back(setter: Typesetter, catalog: Catalog) -> list[Leaf]:
    """The rules, with shapes to make if there are several boards, or else two solutions.

    If a solution would give the puzzle away, the pieces take its place, where they fit.
    """
    whole, examples = setter.painter(catalog), samples(catalog, 2, _MOST_SHAPES)
    shapes = any(each.own_board for each in examples)
    panels = []
    # The front has the first of the solutions that may be shown.
    for name, own, index, _ in examples if shapes else showable(catalog)[-2:]:
        painter = setter.painter(own)
        figure = painter.whole_shape() or painter.start() if shapes else painter.solution(index)
        panels.append(Panel(figure, note=member_name(name) if name else ""))

    def side(heading: str, *pictures: Block, note: str = "") -> list[Leaf]:
        blocks = [setter.chapter(tr("How to play")), setter.paragraph(whole.legend.task())]
        if pictures:
            style = setter.layout.type(1.08, "bold", setter.theme.accent)
            blocks += [setter.paragraph(heading, style, True), *pictures]
        notes = filter(None, [note, setter.credit(catalog)])
        blocks += [setter.paragraph(each, setter.small) for each in notes]
        return setter.pour([[*blocks, *_link(setter), *imprint(setter)]], "")

    if shapes:
        return side(tr("Can you make these shapes?"), gallery(setter, panels, 3.8, caption=3))
    if panels:
        solutions, note = gallery(setter, panels, 2.6, caption=3), whole.legend.reading_note()
        return side(tr("To get the pieces back in the box"), solutions, note=note)
    keys = (side(tr("The pieces"), key_gallery(setter, whole, across)) for across in (5, 8, 12))
    return next((leaves for leaves in keys if len(leaves) == 1), None) or side("")
