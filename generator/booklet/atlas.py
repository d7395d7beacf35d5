"""A family as an atlas: each member with its count and a solution."""

from collections.abc import Iterator, Sequence
from functools import partial

from tilefolio.catalog.families import spans
from tilefolio.catalog.model import Catalog, Member
from tilefolio.catalog.path import Contour, bounds
from tilefolio.common.language import figures, tr, trn
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Group, Shape, Style, contours_of
from tilefolio.generator.drawing.words import listed, solution_count
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.legend import no_solution
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.common_pages import key_gallery
from tilefolio.generator.typeset.galleries import Panel, shelves
from tilefolio.generator.typeset.pagination import Block, Landmark, Topic
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter, fixed

MOST_SHOWN = 120  # solutions. An atlas of a family with no more shows them all.


def outline_figure(layout: Layout, contours: tuple[Contour, ...]) -> Figure:
    shape = Shape(contours, Style(layout.theme.wash, layout.theme.muted, layout.line(0.15)))
    return Figure(Rect(*bounds(contours)), partial(Group, [shape]))


def shelved(setter: Typesetter, panels: Sequence[Panel], scale: float, caption: float) -> Block:
    """Rows of figures at this scale, or smaller if one would not fit the page."""
    boxes = [panel.figure.box for panel in panels]
    limits = (min(setter.width / box.width, setter.height / 2 / box.height) for box in boxes)
    return fixed(shelves(setter, panels, min(scale, *limits), caption))


def _scale(setter: Typesetter, panels: Sequence[Panel], across: float) -> float:
    boxes = sorted((panel.figure.box for panel in panels), key=lambda box: box.width * box.height)
    return setter.scale_for([boxes[len(boxes) // 2]], across)


def atlas_pages(
    catalog: Catalog,
    title: str,
    subtitle: str,
    own_boards: bool,
    keep: int | None,
    setter: Typesetter,
) -> list[Leaf]:
    members, painter = catalog.members, setter.painter(catalog)
    solvable = sum(member.counts.total > 0 for member in members)
    distinct = catalog.counts.distinct
    undecided = [member for member in members if not (member.counts.total or member.complete)]
    facts = [
        (figures(len(members)), trn("puzzle", "puzzles", len(members))),
        (figures(solvable) + "+" * bool(undecided), tr("solvable")),
        (figures(distinct) + "+" * (not catalog.complete), trn("solution", "solutions", distinct)),
    ]
    counting = tr("Solutions that differ only by a turn or a mirror count once.")
    task = " ".join([painter.legend.task(), counting, painter.legend.reading_note()]).strip()
    topics: list[Topic] = [
        [
            setter.title(title, subtitle),
            setter.facts(facts),
            setter.passage(tr("The puzzle"), task, setter.credit(catalog)),
            key_gallery(setter, painter, 8),
        ]
    ]
    if panels := list(
        _solved(setter, catalog, keep or (MOST_SHOWN if distinct <= MOST_SHOWN else 1))
    ):
        across = (
            3.6 if len(panels) <= 20 else 4.6 if len(panels) <= MOST_SHOWN else 7
        ) - painter.showcase_extra
        boards = shelved(setter, panels, _scale(setter, panels, across), 6.5)
        topics.append([setter.chapter(tr("Solutions")), boards])
    unlisted = [each for each in members if each.counts.total and not (each.listed or each.catalog)]
    unsolvable = [member for member in members if member.complete and not member.counts.total]
    for heading, own in (
        (tr("Solvable, but no solution is listed"), unlisted),
        (no_solution(catalog.board.loose), unsolvable),
        (tr("Undecided"), undecided),
    ):
        if own:
            topics.append([setter.chapter(heading), _without_figures(setter, own, own_boards)])
    leaves = setter.pour(topics, tr("Atlas"))
    leaves[0].plain = catalog.complete
    leaves[0].landmarks.insert(0, Landmark(title, listed=False))
    return leaves


def _solved(setter: Typesetter, catalog: Catalog, keep: int) -> Iterator[Panel]:
    for member, span in zip(catalog.members, spans(catalog), strict=True):
        own, count = member.catalog or catalog, member.counts.distinct
        every = range(len(own.solutions)) if member.catalog else span
        shown = sorted(sorted(every, key=own.can_be_built, reverse=True)[:keep])
        for index in shown:
            number = own.number(index, every.start)
            painter = setter.painter(own)
            note = solution_count(count, member.complete)
            if shown[1:]:
                among = figures(member.counts.total if own.all_views else count)
                among += "+" * (not member.complete)
                note = tr("{number} of {count}", number=number, count=among)
            if own.disassemblies and (verdict := painter.legend.solution_note(index)):
                note += f"\n{verdict}"
            figure = painter.showcase(index)
            yield Panel(figure, tr(member.name), note)


def _without_figures(setter: Typesetter, members: Sequence[Member], own_boards: bool) -> Block:
    """Members with no solution to show: their outlines if those differ, or else their names."""
    if not own_boards:
        return setter.paragraph(listed([member.name for member in members], len(members)))
    panels = [
        Panel(outline_figure(setter.layout, contours_of(member.path)), note=tr(member.name))
        for member in members
    ]
    return shelved(setter, panels, _scale(setter, panels, 7 if len(panels) < 30 else 13), 2.2)
