"""The last page of a booklet: the counts, and how they were made."""

from collections.abc import Iterator

from tilefolio.catalog.model import Catalog
from tilefolio.common.language import figures, tr
from tilefolio.generator.typeset.imprint import imprint
from tilefolio.generator.typeset.tables import Column, Label, TableCell, table
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter


def colophon(catalog: Catalog, printed: int, setter: Typesetter) -> list[Leaf]:
    layout, title = setter.layout, tr("About this booklet")
    if catalog.complete:
        names = tr("Distinct solutions"), tr("Tilings, in every view")
        numbering = tr(
            "The search was exhaustive. The order follows from the puzzle alone, so a solution "
            "has the same number in every edition, on any paper."
        )
    else:
        names = tr("Distinct solutions found"), tr("Tilings found, in every view")
        numbering = tr(
            "The list is incomplete: the search was stopped early, and there may be more "
            "solutions. The numbers here need not be those of the complete list."
        )
    rows: list[list[TableCell]] = [
        [names[0], Label(figures(catalog.counts.distinct))],
        [names[1], Label(figures(catalog.counts.total))],
        [tr("Printed here"), Label(figures(printed))],
    ]
    untried = setter.painter(catalog).legend.search_note()
    passages = {
        tr("How they are counted"): " ".join([*_counting_rule(catalog), untried]).strip(),
        tr("How they are numbered"): numbering,
        tr("Source of the puzzle"): tr(catalog.puzzle.source) * (layout.credits is None),
    }
    made = tr("Solved and drawn by Tilefolio.") + f" {tr('Set in Noto Sans.')}" * (not layout.font)
    if layout.brand:
        made = setter.credit(catalog) * (layout.credits is not None)
    blocks = [
        setter.chapter(title),
        table(setter, [Column("", 2, "start"), Column("", 1, "end")], rows, size=1.08),
        *(setter.passage(name, text, keep=False) for name, text in passages.items() if text),
        setter.paragraph(f"\n{made}", layout.type(0.9, "italic", layout.theme.muted)),
        *imprint(setter),
    ]
    return setter.pour([blocks], title)


def _counting_rule(catalog: Catalog) -> Iterator[str]:
    views = len(catalog.symmetries)
    yield tr("A tiling is one way to fill the board as it lies.")
    if any(piece.copies > 1 for piece in catalog.pieces):
        yield tr("Swapping two pieces of one shape makes no new tiling.")
    if catalog.partial_symmetries:
        yield tr("Tilings that are turned or mirrored views of each other count as one solution.")
        yield tr("A mirror image is a tiling only if the pieces to make it are there.")
    elif views == 1:
        yield tr("The puzzle has no symmetry, so every tiling is a distinct solution.")
    else:
        yield tr("Tilings that are turned or mirrored views of each other count as one solution.")
        if views:
            yield tr("This puzzle has {views} such views.", views=views)
        if views and catalog.complete and catalog.counts.total != views * catalog.counts.distinct:
            yield tr(
                "Some solutions are symmetric themselves, and so make fewer tilings than that."
            )
        if catalog.all_views:
            yield tr("Here each tiling has a number of its own.")
