"""Replays a solid's recorded moves, and looks for a collision."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.disassembly import APART, Disassembly, Slide, level_of, stages_of
from tilefolio.catalog.groups import PieceGroups
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.space import board_points, is_of_balls, is_solid, points_of
from tilefolio.catalog.verification.shapes import Fault

_Points = NDArray[np.float64]


def sliding_faults(catalog: Catalog) -> Iterator[Fault]:
    """Only a search could show that an assembly is locked, or that no way is shorter."""
    if not is_solid(catalog):
        return
    points, groups = board_points(catalog), PieceGroups(catalog)
    for index, found in enumerate(catalog.disassemblies):
        if found.comes_apart and (cause := _fault(catalog, found, catalog.fixed, points, groups)):
            yield Fault(f"disassemblies[{index}]", cause)
    for index, challenge in enumerate(catalog.challenges):
        found = Disassembly(challenge.solution, APART, moves=challenge.moves)
        if found.moves and (cause := _fault(catalog, found, challenge.given, points, groups)):
            yield Fault(f"challenges[{index}]", cause)


def _fault(
    catalog: Catalog, found: Disassembly, given: Sequence[int], points: _Points, groups: PieceGroups
) -> str:
    solution, fixed = catalog.solutions[found.solution], {*catalog.fixed, *given}
    try:
        stages = stages_of(solution, found.moves)
    except ValueError as error:  # reading refuses such a file, but a program may have made this
        return str(error)
    at = {each: points[list(catalog.placements[each].cells)] for each in solution}
    parts = {frozenset(solution)}
    played = ((stage.part, move) for stage in stages for move in stage.moves)
    for number, (part, move) in enumerate(played, 1):
        names = ", ".join(piece_of(catalog, each) for each in move.placements)
        if fixed.intersection(move.placements):
            return f"move {number} slides a piece that must stay in place"
        if not is_of_balls(catalog) and sum(map(abs, move.direction)) != 1:
            return f"move {number} is not along an axis"
        rest, (step,) = part.difference(move.placements), points_of(catalog, [move.direction])
        sides = (np.concatenate([at[each] for each in side]) for side in (move.placements, rest))
        if _collides(*sides, step=step, move=move):
            return f"move {number}, of {names}, runs into another piece"
        at |= {each: at[each] + move.steps * step for each in move.placements}
        if not move.steps:
            parts = parts - {part} | {rest, part - rest}
    if not groups.allow([part for part in parts if len(part) > 1 and part != fixed]):
        return "its moves leave pieces together that are not of one group"
    level = level_of(stages)
    return f"its level is {level}, not {found.level}" * (found.level not in ("", level))


def _collides(moving: _Points, still: _Points, *, step: _Points, move: Slide) -> bool:
    """Whether two cells' centres come nearer than a unit at any time."""
    between = (still[:, None] - moving).reshape(-1, 3)
    nearest = (between @ step / (step @ step)).clip(0, move.steps or None)
    return bool((((between - nearest[:, None] * step) ** 2).sum(axis=1) < 1 - 1e-6).any())
