"""The chapter on a board's views, and on how one of them comes to stand for a solution."""

import itertools
from collections.abc import Iterator, Sequence

from tilefolio.catalog.model import Catalog, KeyPiece
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.language import capitalised, tr, trn
from tilefolio.generator.drawing.words import tilings
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.guide.diagrams import Diagrams
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Block, Topic
from tilefolio.generator.typeset.tables import Column, table
from tilefolio.generator.typeset.typesetter import Typesetter

_MOST_TRIED = 2000  # solutions, in the search for one that isn't symmetric
_MOST_NAMED = 4  # views, in a table's headings


def symmetry(setter: Typesetter, diagrams: Diagrams, every: TilingSet) -> Iterator[Topic]:
    catalog = diagrams.catalog
    if len(catalog.symmetries) == 1 and catalog.partial_symmetries:
        passage = setter.passage(tr("Mirror images"), _partial_text(catalog), keep=False)
        yield [setter.chapter(tr("Symmetry")), passage]
    elif len(catalog.symmetries) == 1:
        text = tr(
            "No turn or mirror image of this puzzle is the same puzzle again. "
            "So each tiling is a solution of its own, and there are no duplicates to avoid."
        )
        yield [setter.chapter(tr("Symmetry")), setter.passage(tr("One view"), text, keep=False)]
    if len(catalog.symmetries) < 2:
        return
    shown = _typical(catalog)
    heading = tr("{count} views", count=len(catalog.symmetries))
    opening: list[Block] = [
        setter.chapter(tr("Symmetry")),
        setter.passage(heading, *_views_text(catalog, every, shown), keep=shown is not None),
    ]
    if shown is not None:
        views = [diagrams.painter.seen_in(shown, view) for view in range(len(catalog.symmetries))]
        opening.append(_views_gallery(setter, catalog, views))
    if shown is None:
        yield opening
    elif catalog.key and len(catalog.symmetries) <= 12:
        yield from (opening, _key_piece(setter, diagrams, catalog.key))
    elif diagrams.painter.has_reading_order and _can_compare(catalog, shown):
        yield from (opening, _least_view(setter, diagrams, shown))
    else:
        rule = diagrams.painter.legend.printed_view()
        yield [*opening, setter.passage(tr("Avoiding duplicates"), rule, keep=False)]


def _can_compare(catalog: Catalog, index: int) -> bool:
    """Whether this solution can show, cell by cell, why its first view is the least."""
    views = _views_of(catalog, index)
    return bool(catalog.board.cells and catalog.board.lines) and views[0] == min(views) < max(views)


def _views_of(catalog: Catalog, index: int) -> list[tuple[int, ...]]:
    solution = catalog.solutions[index]
    return [tuple(sorted(view.placements[p] for p in solution)) for view in catalog.symmetries]


def _typical(catalog: Catalog) -> int | None:
    """The first solution that is in its printed view and differs from all its other views."""
    allowed = {row[0] for row in catalog.key.rows} if catalog.key else set()
    for index, solution in enumerate(itertools.islice(catalog.solutions, _MOST_TRIED)):
        printed = not allowed or any(catalog.placements[p].glyph in allowed for p in solution)
        if printed and len(set(_views_of(catalog, index))) == len(catalog.symmetries):
            return index
    return 0 if len(catalog.solutions) else None


def _views_text(catalog: Catalog, every: TilingSet, shown: int | None) -> Iterator[str]:
    views, distinct, total = len(catalog.symmetries), catalog.counts.distinct, catalog.counts.total
    text = tr(
        "The puzzle looks the same in {views} views, so turning or mirroring a tiling in any of "
        "these ways gives a tiling again.",
        views=views,
    )
    if shown is not None:
        text += " " + tr("Here is solution {number} in all of them.", number=str(shown + 1))
    yield text
    numbers = {"views": views, "distinct": distinct, "total": total}
    if catalog.partial_symmetries:
        yield _partial_text(catalog)
    elif not catalog.complete:
        return
    elif total == views * distinct:
        yield tr(
            "No solution listed is symmetric itself, so there are {views} × {distinct} = {total} "
            "tilings.",
            **numbers,
        ) * bool(total)
    elif distinct == 1:
        yield tr("It is symmetric, so its views come to only {tilings}.", tilings=tilings(total))
    else:
        symmetric = int(every.symmetric().sum())
        some = trn(
            "{n} solution is symmetric, with views that coincide.",
            "{n} solutions are symmetric, with views that coincide.",
            symmetric,
        )
        some = some if symmetric else tr("Some solutions are symmetric, with views that coincide.")
        yield f"{some} " + tr(
            "So there are {total} tilings, fewer than {views} × {distinct}.", **numbers
        )


def _partial_text(catalog: Catalog) -> str:
    text = tr(
        "The mirror image of a tiling is a tiling too if the pieces to make it are there, and then "
        "the two count as one solution."
    )
    total = tr("In all, the solutions come to {tilings}.", tilings=tilings(catalog.counts.total))
    return f"{text} {total}" if catalog.complete else text


def _views_gallery(setter: Typesetter, catalog: Catalog, views: Sequence[Figure]) -> Block:
    panels = [
        Panel(
            figure,
            tr("View {number}", number=index),
            setter.painter(catalog).legend.view_name(view),
        )
        for index, (figure, view) in enumerate(zip(views, catalog.symmetries, strict=True), 1)
    ]
    return gallery(setter, panels, 4.2 if len(panels) <= 16 else 8.5, caption=6)


def _key_piece(setter: Typesetter, diagrams: Diagrams, key: KeyPiece) -> Topic:
    catalog, views, rows = diagrams.catalog, len(diagrams.catalog.symmetries), len(key.rows)
    columns = [
        Column(
            capitalised(diagrams.painter.legend.view_name(view))
            if views <= _MOST_NAMED
            else tr("View {number}", number=index)
        )
        for index, view in enumerate(catalog.symmetries, 1)
    ]
    columns[0] = Column(tr("Allowed"), marked=True)
    listing = tr(
        "To look a tiling up, turn or mirror it until this piece shows an allowed orientation."
    )
    if catalog.all_views:
        listing = tr(
            "This catalog lists every view, but the usual list keeps only those that show an "
            "allowed orientation."
        )
    text = tr(
        "The piece {piece} looks different in each of the {views} views. Its {count} orientations "
        "fall into rows of {views}, and a change of view moves it along its row. So if only the "
        "first column is allowed, every solution turns up exactly once, and there are no "
        "duplicates to remove.",
        piece=tr(key.piece),
        views=views,
        count=rows * views,
    )
    glyphs = [[diagrams.painter.glyph(glyph) for glyph in row] for row in key.rows]
    return [
        setter.passage(tr("Avoiding duplicates"), text, listing),
        table(setter, columns, glyphs, 8, indent=views <= _MOST_NAMED),
    ]


def _least_view(setter: Typesetter, diagrams: Diagrams, index: int) -> Topic:
    catalog = diagrams.catalog
    views = _views_of(catalog, index)
    rule = tr(
        "No single piece tells all the views apart, so the least view stands for each solution. "
        "Go through the cells in reading order, and compare the views at the first cell where "
        "they differ. The view whose glyph there comes earlier in the chart wins."
    )
    # As far as it takes to leave one view ahead of all that differ from it.
    depth = 1 + max(next((n for n, p in enumerate(v) if p != views[0][n]), 0) for v in views)
    compared = [diagrams.progress(view[depth:], view[:depth]) for view in views]
    pieces = trn(
        "For solution {number}, the first piece decides: view 1.",
        "For solution {number}, the first {n} pieces decide: view 1.",
        depth,
        number=str(index + 1),
    )
    return [
        setter.passage(tr("Avoiding duplicates"), rule, pieces),
        _views_gallery(setter, catalog, compared),
    ]
