"""Open chains, which divide a form between the grids of its own edges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilefolio.solver.placements.dom.form import ChainEnd, Form
from tilefolio.solver.placements.dom.patch import Dom, Patch
from tilefolio.solver.placements.dom.plane import SHARED, Edge, Point
from tilefolio.solver.placements.dom.rings import CandidateCounter, Zone


class Link(NamedTuple):
    """One edge of a chain. Where it runs along the form's edge, only one of its doms is real."""

    lower: Dom
    upper: Dom
    real: tuple[Dom, ...]


@dataclass(frozen=True)
class Division:
    """The form cut up by chains: one area for each grid, in one or more parts."""

    areas: tuple[Zone, ...]
    positions: tuple[tuple[Dom, Dom], ...]  # the edges that can hold a kite


def divisions(form: Form, most_positions: int, counter: CandidateCounter) -> Iterator[Division]:
    """Every way to join the corners at which the form's outline changes grids."""
    starts = [end for end in form.ends if end.starts]
    goals = [end for end in form.ends if not end.starts]
    for links in _joined(form, starts, goals, (), most_positions):
        counter.count()
        if division := _division(form, links):
            yield division


def _joined(
    form: Form,
    starts: Sequence[ChainEnd],
    goals: Sequence[ChainEnd],
    links: tuple[Link, ...],
    room: int,
) -> Iterator[tuple[Link, ...]]:
    if not starts:
        yield links
        return
    start = starts[0]
    targets = {goal.corner: goal for goal in goals if goal[1:3] == start[1:3]}
    taken: dict[Patch, int] = {}
    for link in links:
        for dom in link.real:
            taken[dom.patch] = taken.get(dom.patch, 0) | dom.mask
    # Doms along one chain never overlap each other, so only earlier chains are in the way.
    paths: list[tuple[tuple[Point, ...], tuple[Link, ...], int]] = [((start.corner,), links, room)]
    while paths:
        points, so_far, left = paths.pop()
        if points[-1] in targets:
            rest = [goal for goal in goals if goal is not targets[points[-1]]]
            yield from _joined(form, starts[1:], rest, so_far, left)
        for link in _links_from(form, start, points[-1]):
            point, cost = link.lower.hypotenuse[1], len(link.real) - 1
            free = not any(dom.mask & taken.get(dom.patch, 0) for dom in link.real)
            if free and cost <= left and point not in points:
                paths.append(((*points, point), (*so_far, link), left - cost))


def _links_from(form: Form, chain: ChainEnd, point: Point) -> Iterator[Link]:
    x, y = chain.lower.grid.local(point)
    for dx, dy in SHARED[1]:
        end = chain.lower.grid.point(x + dx, y + dy)
        lower, upper = chain.lower.dom(point, end), chain.upper.dom(end, point)
        if (point, end) in form.rim:
            if form.edges[point, end] is chain.upper:
                yield Link(lower, upper, (lower,))
        elif (end, point) in form.rim:
            if form.edges[end, point] is chain.lower:
                yield Link(lower, upper, (upper,))
        elif form.holds(lower) and form.holds(upper):
            yield Link(lower, upper, (lower, upper))


def _division(form: Form, links: Sequence[Link]) -> Division | None:
    """The areas that these chains make, or None if they cross or leave the form."""
    owners = dict(form.edges)
    fixed = [dom for link in links for dom in link.real]
    owners.update((dom.hypotenuse, dom.patch) for dom in fixed)
    edges: dict[Patch, list[Edge]] = {form.base: []}
    for edge, patch in owners.items():
        edges.setdefault(patch, []).append(edge)
    areas = []
    for patch, border in edges.items():
        mask = patch.enclosed(border)
        if mask is None:
            return None
        rim = {edge: dom for edge, dom in form.rim.items() if dom.patch is owners[edge] is patch}
        doms = tuple(dom for dom in fixed if dom.patch is patch)
        areas.append(Zone(patch, mask, tuple(border), doms, rim))
    positions = tuple((link.lower, link.upper) for link in links if len(link.real) == 2)
    return Division(tuple(areas), positions)
