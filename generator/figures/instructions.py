"""The pictures that show a solid being built: its recorded moves, backwards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tilefolio.catalog.disassembly import Slide, Stage, stages_of
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points, is_of_balls, points_of
from tilefolio.generator.figures.isometric import Points, in_sight

_MOST_ALONE = 12  # slides. With more, they share pictures.
_RUN = 3  # slides in a shared picture
_FARTHEST = 5  # units from its place, for a piece that is about to go in
_ENOUGH = 0.4  # of the best view of a piece. The side changes only if less is seen.


class BuildingMove(NamedTuple):
    number: int
    placements: tuple[int, ...]
    step: Points  # one step, as the picture is turned
    steps: int
    joins: bool  # the pieces come from outside


class BuildingScene(NamedTuple):
    """One picture: the pieces as they lie before its moves, turned so that these can be seen."""

    points: Mapping[int, Points]
    moves: Sequence[BuildingMove]
    side: int  # quarter turns, from the front by way of the right
    apart: bool  # its pieces are put together on their own, and join the others later


def turned(points: Points, side: int) -> Points:
    for _ in range(side):
        points = points[..., [1, 0, 2]] * (1, -1, 1)
    return points


def scenes_of(catalog: Catalog, solution: int, moves: Sequence[Slide]) -> list[BuildingScene]:
    """`moves` take the solution apart."""
    placements, board = catalog.solutions[solution], board_points(catalog)
    stages, balls = stages_of(placements, moves), is_of_balls(catalog)
    at = {each: board[list(catalog.placements[each].cells)] for each in placements}
    before: dict[frozenset[int], list[dict[int, Points]]] = {}  # the part before each of its moves
    for stage in stages:
        for move in stage.moves:
            before.setdefault(stage.part, []).append({each: at[each] for each in stage.part})
            at = at | _slid(at, move, move.steps * _step(catalog, move))
    run = 1 if sum(bool(move.steps) for move in moves) <= _MOST_ALONE else _RUN
    scenes, number, side = [], 0, 0
    for stage, apart in _in_building_order(frozenset(placements), {s.part: s for s in stages}):
        *slides, last = stage.moves
        states = before[stage.part]
        clear = _steps_to_clear(states[-1], last, _step(catalog, last))
        outside = states[-1] | _slid(states[-1], last, clear * _step(catalog, last))
        runs = [(outside, [last])]
        runs += [
            (states[n], slides[max(0, n - run) : n][::-1]) for n in range(len(slides), 0, -run)
        ]
        for points, own in runs:
            side = _best_side(points, own, side, balls)
            shown = [
                BuildingMove(
                    number := number + 1,
                    move.placements,
                    -turned(_step(catalog, move), side),
                    move.steps or clear,
                    not move.steps,
                )
                for move in own
            ]
            scenes.append(
                BuildingScene({p: turned(points[p], side) for p in points}, shown, side, apart)
            )
    return scenes


def _step(catalog: Catalog, move: Slide) -> Points:
    step: Points = points_of(catalog, [move.direction])[0]
    return step


def _slid(points: Mapping[int, Points], move: Slide, shift: Points) -> dict[int, Points]:
    return {each: points[each] + shift for each in move.placements}


def _in_building_order(
    whole: frozenset[int], stages: Mapping[frozenset[int], Stage]
) -> Iterator[tuple[Stage, bool]]:
    """The main part first, then the part that joins it, and then the joining."""
    trunk = []
    while stage := stages.get(whole):
        trunk.append(stage)
        whole = whole.difference(stage.moves[-1].placements)
    for stage in reversed(trunk):
        branch = _in_building_order(frozenset(stage.moves[-1].placements), stages)
        yield from ((own, True) for own, _ in branch)
        yield stage, False


def _steps_to_clear(points: Mapping[int, Points], move: Slide, step: Points) -> int:
    """How many steps out to draw the moving pieces, so that a gap shows. There is a maximum."""
    length = float(np.linalg.norm(step))
    along = {each: own @ step / length for each, own in points.items()}
    tail = min(along.pop(each).min() for each in move.placements)
    depth = max(own.max() for own in along.values()) - tail
    return max(1, round(float(np.clip(depth + 2, 2, _FARTHEST)) / length))


def _best_side(points: Mapping[int, Points], moves: Sequence[Slide], last: int, balls: bool) -> int:
    """The side to view the moves from. It prefers the front, and then the last picture's side."""
    every = np.concatenate(list(points.values()))
    movers = [np.concatenate([points[each] for each in move.placements]) for move in moves]
    seen = np.array(
        [
            [len(in_sight(turned(own, side), turned(every, side), balls)) for own in movers]
            for side in range(4)
        ]
    )
    shares = (seen / seen.max(axis=0).clip(1)).min(axis=1)
    usual = (last, 0) if moves[0].steps else (0, last)
    return next((side for side in usual if shares[side] >= _ENOUGH), int(shares.argmax()))
