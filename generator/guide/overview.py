"""The chapters that present a puzzle: its title page, its pieces and their glyphs."""

import math
from collections.abc import Iterator

from tilefolio.catalog.families import buildable
from tilefolio.catalog.model import Catalog
from tilefolio.common.language import figures, tr, trn
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.words import solution_title
from tilefolio.generator.figures.spoilers import showable
from tilefolio.generator.guide.diagrams import Diagrams
from tilefolio.generator.typeset.common_pages import key_gallery
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, table
from tilefolio.generator.typeset.typesetter import Typesetter

_MOST_IN_A_ROW = 12


def title_page(setter: Typesetter, diagrams: Diagrams, title: str) -> Iterator[Topic]:
    catalog, counts = diagrams.catalog, diagrams.catalog.counts
    board = tr("The board, with its fixed pieces") if catalog.fixed else tr("The board")
    panels = [Panel(diagrams.painter.start(), board)]
    if showable(catalog):
        first = next(buildable(catalog), 0)
        panels.append(Panel(diagrams.painter.showcase(first), solution_title(first + 1)))
    pair = gallery(setter, panels, 2.1)
    # On a page of its own, one large solution makes a better opening than two smaller figures.
    hero = pair if catalog.fixed else gallery(setter, panels[-1:], 1.3)
    most = sum(piece.copies for piece in catalog.pieces)
    facts = [(figures(most), trn("piece", "pieces", most))]
    if any(piece.fewest != piece.copies for piece in catalog.pieces):
        facts = [
            (
                figures(len(catalog.pieces)),
                trn("kind of piece", "kinds of piece", len(catalog.pieces)),
            )
        ]
    if (views := len(catalog.symmetries)) > 1:
        facts.append((figures(views), trn("view", "views", views)))
    if catalog.complete or counts.total:
        more = "" if catalog.complete else "+"
        facts.append(
            (figures(counts.distinct) + more, trn("solution", "solutions", counts.distinct))
        )
        if counts.total != counts.distinct:
            facts.append((figures(counts.total) + more, trn("tiling", "tilings", counts.total)))
    yield [
        setter.title(title, tr("A guide to the puzzle")),
        lambda zoom: hero(zoom) if zoom > 1.05 else pair(zoom),
        setter.facts(facts),
        setter.passage(
            tr("The puzzle"),
            f"{diagrams.painter.legend.task()} {_outcome(catalog)}",
            diagrams.painter.legend.building_note(),
            diagrams.painter.legend.reading_note(),
            setter.credit(catalog),
            keep=False,
        ),
    ]


def _outcome(catalog: Catalog) -> str:
    distinct, total = catalog.counts.distinct, catalog.counts.total
    if not total:
        if catalog.complete and catalog.board.loose:
            return tr("It can’t be done with the pieces on the grid. Only the grid was searched.")
        if catalog.complete:
            return tr("It can’t be done: a complete search finds no solution.")
        return tr("This catalog holds no solutions, and its search is not complete.")
    text = trn("There is {n} way to do it.", "There are {n} ways to do it.", total)
    if not catalog.complete:
        text = trn(
            "There is at least {n} way to do it.",
            "There are at least {n} ways to do it.",
            total,
        )
    if total != distinct:
        text += " " + tr(
            "They are called tilings. Those that are only turned or mirrored copies of each other "
            "count as one solution, which leaves {count}.",
            count=distinct,
        )
    if not catalog.complete:
        text += " " + tr(
            "The list is incomplete, so this guide doesn’t say where pieces usually lie."
        )
    return text


def pieces(setter: Typesetter, diagrams: Diagrams) -> Iterator[Topic]:
    catalog = diagrams.catalog
    text = trn(
        "The set has {n} kind of piece.", "The set has {n} kinds of piece.", len(catalog.pieces)
    )
    text += f" {tr('They are shown face up.')}" * any(not piece.flip for piece in catalog.pieces)
    if any(piece.copies > 1 for piece in catalog.pieces):
        text += " " + tr(
            "Copies of a piece are interchangeable: swapping two makes no new solution."
        )
    note = diagrams.painter.legend.pieces_note()
    yield [
        setter.chapter(tr("The pieces")),
        setter.passage(tr("The set"), text, note),
        key_gallery(setter, diagrams.painter, 5 if note else 7, lines=True),
    ]


def glyph_chart(setter: Typesetter, diagrams: Diagrams) -> Iterator[Topic]:
    if not diagrams.painter.legend.has_few_orientations:
        return
    catalog = diagrams.catalog
    own: dict[str | None, list[int]] = {piece.name: [] for piece in catalog.pieces}
    for index, glyph in enumerate(catalog.glyphs):
        if not glyph.tilt:
            own.setdefault(glyph.piece, []).append(index)
    across = _chart_columns([len(glyphs) for glyphs in own.values()])
    rows: list[list[TableCell]] = []
    for name, glyphs in own.items():
        label: TableCell = (
            Label(tr(name), trn("{n} orientation", "{n} orientations", len(glyphs)))
            if name
            else Label(tr("Plain"))
        )
        for start in range(0, len(glyphs), across):
            shown = glyphs[start : start + across]
            rows.append(
                [label, *(diagrams.painter.glyph(i, fill=_fill(diagrams, i)) for i in shown)]
            )
            label = None
    share = min(0.24, 7.5 * setter.em / setter.width)
    columns = [
        Column(weight=share, anchor="start"),
        *[Column(weight=(1 - share) / across)] * across,
    ]
    count = sum(map(len, own.values()))
    yield [
        setter.chapter(tr("Every orientation")),
        setter.passage(trn("{n} glyph", "{n} glyphs", count), _chart_text(catalog, count)),
        table(setter, columns, rows, 11),
    ]


def _chart_columns(lengths: list[int]) -> int:
    """A long row is folded if few others are as long, so that it doesn't make them all small."""
    most = max(lengths)
    folded = math.ceil(most / 2)
    rare = sum(length > folded for length in lengths) < len(lengths) / 4
    return max(4, min(_MOST_IN_A_ROW, folded if rare and most > 8 else most))


def _fill(diagrams: Diagrams, index: int) -> str:
    glyph = diagrams.catalog.glyphs[index]
    fill = diagrams.painter.fills.of_piece(glyph.piece)
    if diagrams.theme.mono:
        return WHITE if glyph.mirrored or glyph.piece is None else mix(WHITE, "#000000", 0.22)
    return mix(fill, WHITE, 0.68) if glyph.mirrored else fill


def _chart_text(catalog: Catalog, count: int) -> str:
    plain = sum(glyph.piece is None for glyph in catalog.glyphs)
    tilted = len(catalog.glyphs) - count
    sentences = [
        tr(
            "A glyph is one piece in one orientation. The more symmetric a piece is, the fewer "
            "it has."
        ),
        any(glyph.mirrored for glyph in catalog.glyphs)
        * tr("The pale ones need the piece flipped."),
        bool(plain)
        * tr("The pieces have {count}; the last glyph is a plain cell.", count=count - plain),
        bool(tilted)
        * tr(
            "These are on the base grid; solutions use {count} more on tilted grids.", count=tilted
        ),
    ]
    return " ".join(filter(None, sentences))
