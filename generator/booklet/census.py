"""The census's atlas: a table of the forms, and one solution of each form that has any."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Unpack

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Point, bounds, polyline, transformed
from tilefolio.common.context import Context
from tilefolio.common.language import figures, tr, trn
from tilefolio.common.output import Target, output_format
from tilefolio.generator.booklet.atlas import outline_figure, shelved
from tilefolio.generator.drawing.geometry import Rect, turn
from tilefolio.generator.drawing.items import contours_of
from tilefolio.generator.drawing.words import percent
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.legend import no_solution
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.options import PageOptions
from tilefolio.generator.typeset.common_pages import key_gallery
from tilefolio.generator.typeset.document import Document, Printed, printing
from tilefolio.generator.typeset.galleries import Panel
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, bar, table
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter


class AtlasForm(NamedTuple):
    number: int
    outline: Sequence[Point]  # its corners, with y down
    catalog: Catalog | None  # with the solution to draw, if the form has one
    decided: bool = True


def write_atlas(
    forms: Iterable[AtlasForm],
    path: Target,
    *,
    scope: str = "",
    context: Context | None = None,
    **options: Unpack[PageOptions],
) -> Printed:
    """`scope` says which tilings the search covers."""
    with printing(context, options):
        output_format(path, ("pdf",))
        return make_atlas(list(forms), load_layout(**options), scope).save(path, context)


def make_atlas(forms: Sequence[AtlasForm], layout: Layout, scope: str = "") -> Document:
    title = tr("The DiDom census") if layout.title is None else layout.title
    notice = "" if all(form.decided for form in forms) else tr("Incomplete")
    by_corners: dict[int, list[AtlasForm]] = {}
    for form in sorted(forms, key=lambda form: (len(form.outline), form.number)):
        by_corners.setdefault(len(form.outline), []).append(form)

    def lay_out(setter: Typesetter) -> list[Leaf]:
        topics = [_summary(setter, title, forms, by_corners, scope)]
        if catalog := next((form.catalog for form in forms if form.catalog), None):
            topics.append(_key(setter, catalog))
        for corners, own in by_corners.items():
            topics += _chapter(setter, corners, own)
        leaves = setter.pour(topics, tr("Atlas"))
        leaves[0].plain = not notice
        return leaves

    return Document(
        [Section(lay_out, notice=notice)], layout, title, tr("An atlas of convex forms")
    )


def _tally(forms: Sequence[AtlasForm]) -> tuple[int, int, int]:
    """How many are solvable, have no solution, and are undecided."""
    solvable = sum(form.catalog is not None for form in forms)
    undecided = sum(form.catalog is None and not form.decided for form in forms)
    return solvable, len(forms) - solvable - undecided, undecided


def _summary(
    setter: Typesetter,
    title: str,
    forms: Sequence[AtlasForm],
    by_corners: dict[int, list[AtlasForm]],
    scope: str,
) -> Topic:
    names = (tr("solvable"), tr("without a solution"), tr("undecided"))[
        : 3 if _tally(forms)[2] else 2
    ]
    facts = [(figures(count), name) for count, name in zip(_tally(forms), names, strict=False)]
    rows: list[list[TableCell]] = []
    for label, own in [*((str(n), own) for n, own in by_corners.items()), (tr("All"), forms)]:
        counts, whole = _tally(own), max(1, len(own))
        numbers = map(figures, (len(own), *counts[: len(names)]))
        rows.append(
            [Label(label), *numbers, percent(counts[0], whole), bar(setter, counts[0] / whole)]
        )
    headings = (tr("Forms"), tr("Solvable"), no_solution(loose=True), tr("Undecided"))[
        : 1 + len(names)
    ]
    columns = [
        Column(tr("Corners"), 0.8, "start"),
        *(Column(name, 1.1, "end") for name in headings),
    ]
    columns += [Column(tr("Share solvable"), 1.1, "end"), Column(weight=1.5)]
    question = tr(
        "Which convex forms can the pieces fill? This atlas shows one solution of each form that "
        "has any, by number of corners. Forms that differ only by a turn or a mirror count once."
    )
    return [
        setter.title(title, tr("An atlas of convex forms")),
        setter.facts([(figures(len(forms)), trn("form", "forms", len(forms))), *facts]),
        setter.passage(tr("The question"), question, scope),
        table(setter, columns, rows, indent=True),
    ]


def _key(setter: Typesetter, catalog: Catalog) -> Topic:
    text = tr(
        "Each solution uses {count} pieces of these kinds. Pale pieces lie on the form’s base "
        "grid, and deeper ones on a tilted grid. A heavy line is the ring or chain between two "
        "grids, and a white bead marks a kite on it.",
        count=sum(piece.copies for piece in catalog.pieces),
    )
    return [
        setter.passage(tr("The pictures"), text),
        key_gallery(setter, setter.painter(catalog), 9, True),
    ]


def _chapter(setter: Typesetter, corners: int, forms: Sequence[AtlasForm]) -> Iterator[Topic]:
    heading = [setter.chapter(tr("Forms with {corners} corners", corners=corners))]
    unsolved = [form for form in forms if form.catalog is None]
    solved = [_solved(setter, form, form.catalog) for form in forms if form.catalog]
    for name, panels in (
        (tr("Solvable"), solved),
        (
            no_solution(loose=True),
            [_outline(setter.layout, form) for form in unsolved if form.decided],
        ),
        (tr("Undecided"), [_outline(setter.layout, form) for form in unsolved if not form.decided]),
    ):
        if not panels:
            continue
        share = trn("{part} of {n} form", "{part} of {n} forms", len(forms), part=len(panels))
        text, units, caption = tr("{forms}, with their numbers.", forms=share), 170, 2.2
        if panels is solved:
            text, units, caption = tr("{forms}, all at one scale.", forms=share), 46, 7.0
        scale = setter.scale_for([Rect(0, 0, 1, 1)], units)
        yield [*heading, setter.passage(name, text), shelved(setter, panels, scale, caption)]
        heading = []


def _lying(outline: Sequence[Point], figure: Figure) -> Figure:
    """The figure turned to be low. It turns by an odd angle only if that saves much height."""
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    angles = [0, 90, *(-math.degrees(math.atan2(v - y, u - x)) for (x, y), (u, v) in edges)]
    boxes = [Rect(*bounds(transformed([polyline(outline)], turn(angle)))) for angle in angles]
    angle, box = min(
        zip(angles, boxes, strict=True),
        key=lambda each: round(each[1].height * (1.5 if each[0] % 90 else 1), 6),
    )
    return figure.moved(turn(angle), box)


def _solved(setter: Typesetter, form: AtlasForm, catalog: Catalog) -> Panel:
    corners = [edge.start for edge in contours_of(catalog.board.path)[0].edges]
    figure = _lying(corners, setter.painter(catalog).solution(0))
    return Panel(
        figure,
        tr("Form {number}", number=str(form.number)),
        setter.painter(catalog).legend.solution_note(0),
    )


def _outline(layout: Layout, form: AtlasForm) -> Panel:
    figure = outline_figure(layout, (polyline(form.outline),))
    return Panel(_lying(form.outline, figure), note=str(form.number))
