"""Takes an assembly apart: split it in two, and then treat each half alike.

Any split will do. The moves that take the whole apart take any of its parts apart too, and can be
undone, so a part that is locked shows that the whole is.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from tilefolio.catalog.disassembly import (
    APART,
    LOCKED,
    UNDECIDED,
    Disassembly,
    Slide,
    Stage,
    level_of,
)
from tilefolio.catalog.groups import PieceGroups
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import UP, fills_a_box, slides_of
from tilefolio.common.context import Context
from tilefolio.common.limits import POSITIONS
from tilefolio.solver.disassembly.positions import Undecided, shortest_split
from tilefolio.solver.disassembly.straight import StraightSplits
from tilefolio.solver.search.kernels.bits import Ints

_FIRST_ROOM = 32_000  # positions. Most searches need fewer, and the others start again with more.
_PAIR_ROOM = 2000
_GROWTH = 16


class _Part(NamedTuple):
    """Pieces that are still joined."""

    loose: tuple[int, ...]  # placements, the highest first
    held: tuple[int, ...] | None  # those that stay in place as one body; None if there is no such
    in_holder: bool  # the box or the table belongs to that body
    offsets: dict[int, Ints]  # of those that have moved

    @property
    def placements(self) -> tuple[int, ...]:
        return (*(self.held or ()), *self.loose)


class Disassembler:
    """Analyses the assemblies of one solid's catalog."""

    def __init__(
        self, catalog: Catalog, context: Context | None = None, most: int | None = None
    ) -> None:
        """`most` is the limit on positions. With 0, only splits of a single move are tried."""
        self.catalog, self.context = catalog, context or Context()
        self._straight, self._groups = StraightSplits(catalog), PieceGroups(catalog)
        self._most = POSITIONS.most if most is None else most
        self._bodies: dict[int, Ints] = {}

    def disassembly(
        self, solution: int, given: Iterable[int] = (), in_holder: bool = False
    ) -> Disassembly:
        """The verdict, level and moves of `catalog.solutions[solution]`.

        The fixed pieces and those `given` stay in place, as one body. With `in_holder`, so does
        the open box that a block of cubes fills, or the table under any other figure.
        """
        self.context.check()
        held = tuple({*self.catalog.fixed, *given})
        loose = sorted(set(self.catalog.solutions[solution]) - set(held), key=self._straight.cover)
        parts = [_Part(tuple(loose[::-1]), held if held or in_holder else None, in_holder, {})]
        stages, kept, undecided = [], [], False
        while parts:
            part = parts.pop()
            if len(part.loose) + (part.held is not None) < 2:
                continue
            if part.held != () and self._groups.is_one(part.placements):
                kept.append(part.placements)
                continue
            try:
                moves = self._split(part)
            except Undecided:
                undecided = True
                continue
            if moves:
                stages.append(Stage(frozenset(part.placements), moves))
                parts += _halves(part, moves)
            else:
                kept.append(part.placements)
                if not self._groups.allow(kept):
                    return Disassembly(solution, LOCKED)
        if undecided:
            return Disassembly(solution, UNDECIDED)
        if not self._groups.allow(kept):
            return Disassembly(solution, LOCKED)
        every = tuple(move for stage in stages for move in stage.moves)
        return Disassembly(solution, APART, level_of(stages), every)

    def _split(self, part: _Part) -> tuple[Slide, ...]:
        """The fewest moves that split the part, or none if it is locked."""
        if not part.offsets:
            sweeps = self._straight.sweeps
            if part.in_holder:
                sweeps = [each for each in sweeps if self._leaves_holder(each.direction)]
            if way := self._straight.split(part.loose, part.held, sweeps):
                return (Slide(tuple(sorted(way[0])), way[1]),)
        return self._searched(part) if slides_of(self.catalog).partway else ()

    def _leaves_holder(self, direction: Sequence[int]) -> bool:
        return direction == UP if self._boxed else direction[0] >= 0

    def _searched(self, part: _Part) -> tuple[Slide, ...]:
        if self._most <= 0:
            raise Undecided
        members: list[tuple[int, ...]] = [(placement,) for placement in part.loose]
        bodies = [self._body(each) + part.offsets.get(each, 0) for each in part.loose]
        if holding := part.held is not None:
            members.insert(0, part.held or ())
            held = [*map(self._body, part.held or ()), *([self._holder] if part.in_holder else ())]
            bodies.insert(0, np.concatenate(held))
        room = min(_FIRST_ROOM, self._most)
        while True:
            try:
                pushes = shortest_split(bodies, holding, room)
                break
            except Undecided:
                if room == min(_FIRST_ROOM, self._most) and self._has_locked_pair(members, bodies):
                    return ()
                if room >= self._most:
                    raise
            self.context.check()
            room = min(room * _GROWTH, self._most)
        return tuple(
            Slide(tuple(sorted(members[body][0] for body in moved)), direction, steps)
            for moved, direction, steps in pushes or ()
        )

    def _has_locked_pair(self, members: Sequence[Sequence[int]], bodies: Sequence[Ints]) -> bool:
        """Pieces that rattle in a cage have very many positions, but any one shows the lock."""
        for i, j in combinations(range(len(bodies)), 2):
            self.context.check()
            try:
                free = shortest_split([bodies[i], bodies[j]], False, min(_PAIR_ROOM, self._most))
            except Undecided:
                continue
            if not free and not self._groups.allow([[*members[i], *members[j]]]):
                return True
        return False

    @cached_property
    def _cells(self) -> Ints:
        return np.array([cell.coordinates for cell in self.catalog.board.cells], np.int64)

    def _body(self, placement: int) -> Ints:
        if placement not in self._bodies:
            self._bodies[placement] = self._cells[list(self.catalog.placements[placement].cells)]
        return self._bodies[placement]

    @cached_property
    def _boxed(self) -> bool:
        return fills_a_box(self.catalog)

    @cached_property
    def _holder(self) -> Ints:
        """A floor that is one cube wider than the board all round, and for a box its walls."""
        low, high = self._cells.min(axis=0) - 1, self._cells.max(axis=0) + 1
        layers = range(low[0], high[0] if self._boxed else low[0] + 1)
        around = product(layers, range(low[1], high[1] + 1), range(low[2], high[2] + 1))
        cubes = np.array(list(around), np.int64)
        shell: Ints = cubes[((cubes == low) | (cubes == high)).any(axis=1)]
        return shell


def _halves(part: _Part, moves: Sequence[Slide]) -> tuple[_Part, _Part]:
    """The part that the moves take out, and then the rest."""
    offsets, gone = part.offsets, moves[-1].placements
    for move in moves[:-1]:
        shift = np.multiply(move.direction, move.steps, dtype=np.int64)
        offsets = offsets | {each: offsets.get(each, 0) + shift for each in move.placements}
    rest = tuple(each for each in part.loose if each not in gone)
    removed = tuple(each for each in part.loose if each in gone)
    return _Part(removed, None, False, offsets), _Part(rest, part.held, part.in_holder, offsets)
