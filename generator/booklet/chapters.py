"""A booklet's solutions divided into chapters, for the contents and the thumb index."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tilefolio.catalog.model import piece_of
from tilefolio.common.language import tr
from tilefolio.generator.booklet.plan import Batch, PagePlan
from tilefolio.generator.drawing.words import span
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import SolutionGroup


class Chapter(NamedTuple):
    """Solutions that form a group, or that start the same way."""

    title: str
    numbers: str
    pages: range  # from 0
    start: Figure  # the board with what they share
    emblem: Figure  # a small picture of that: their group's emblem or their first piece
    placement: int | None = None  # that first piece


def chapters_of(plan: PagePlan) -> tuple[list[Chapter], list[Chapter]]:
    """The chapters by first piece, and the finer ones by the first placement that differs.

    Both go by group where there are groups, and are empty if the solutions are in no such order.
    """
    catalog = plan.painter.catalog
    if by_group := [_of_group(plan, each, each.group) for each in plan.batches if each.group]:
        return by_group, by_group
    if len(plan.numbers) < 2:
        return [], []
    rows = catalog.solutions.array[np.array(plan.numbers) - 1]
    depth = int((rows != rows[0]).any(axis=0).argmax())
    telling = rows[:, depth].tolist()
    starts = _runs(plan, telling, depth, lambda placement: placement)
    by_piece = _runs(plan, telling, depth, partial(piece_of, catalog))
    return by_piece if by_piece[1:] else starts, starts


def _of_group(plan: PagePlan, batch: Batch, group: SolutionGroup) -> Chapter:
    numbers = span(group.numbers[0], group.numbers[-1])
    pages = plan.pages_of(batch.opening, batch.start + len(group.numbers))
    return Chapter(group.title, numbers, pages, group.emblem, group.emblem.turned(plan.grid.turned))


def _runs(
    plan: PagePlan, telling: Sequence[int], depth: int, key: Callable[[int], Hashable]
) -> list[Chapter]:
    sizes = [len(list(run)) for _, run in itertools.groupby(telling, key)]
    if min(telling) < 0 or len(sizes) != len(set(map(key, telling))):
        return []
    painter, catalog, numbers = plan.painter, plan.painter.catalog, plan.numbers

    def chapter(start: int, stop: int) -> Chapter:
        fills = painter.fills.of_placements(catalog.solutions[numbers[start] - 1][: depth + 1])
        piece = painter.glyph(catalog.placements[telling[start]].glyph).turned(plan.grid.turned)
        # A small piece doesn't swell to the size of a large one.
        spare = min(0, max(piece.box.width, piece.box.height) - 3 * painter.thickness) / 2
        return Chapter(
            tr("Starting with {piece}", piece=tr(piece_of(catalog, telling[start]))),
            span(numbers[start], numbers[stop - 1]),
            plan.pages_of(start, stop),
            painter.arrangement(fills, letters=False),
            piece._replace(box=piece.box.inset(spare)),
            telling[start],
        )

    return [chapter(*ends) for ends in itertools.pairwise(itertools.accumulate(sizes, initial=0))]
