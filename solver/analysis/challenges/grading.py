"""Choosing givens for each level. docs/reference/challenges.md explains the levels."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from tilefolio.catalog.format import LEVELS
from tilefolio.catalog.model import Catalog, Challenge, piece_of
from tilefolio.common.context import Context
from tilefolio.solver.analysis.challenges.effort import Reasoner
from tilefolio.solver.analysis.challenges.judges import CoverJudge, ListJudge, SolverJudge
from tilefolio.solver.analysis.challenges.levels import levels_by_effort, quotas
from tilefolio.solver.analysis.challenges.moves import Moves
from tilefolio.solver.analysis.challenges.sampling import clustered
from tilefolio.solver.disassembly.kinds import mechanics_of
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of

_TRIES = 5
_GAUGES = 4
_NEAR = 1.4  # an effort within this factor of the one wanted is good enough
_FEW_PIECES = 6  # up to which the choice of optional pieces alone sets the level


def ranked(challenges: Sequence[Challenge], count: int) -> list[Challenge]:
    """Pick `count` challenges, spread from easiest to hardest."""
    order = sorted(challenges, key=lambda challenge: challenge.effort)
    step = (len(order) - 1) / max(1, count - 1)
    return [order[round(n * step)] for n in range(count)]


def _levelled(book: Sequence[Challenge], levels: Sequence[int]) -> list[Challenge]:
    """The challenges in order, with the levels that their efforts bear out."""
    level_of = levels_by_effort([each.effort for each in book], levels)
    order = sorted(book, key=lambda each: (each.effort, each.level))
    return [replace(each, level=level_of[each.effort]) for each in order]


class Grader:
    """Sets challenges, each on a solution of its own."""

    def __init__(self, puzzle: Puzzle, catalog: Catalog, random: Random, context: Context) -> None:
        self._catalog, self._random, self._context = catalog, random, context
        self._moves = Moves(puzzle, catalog)
        self.builder = mechanics_of(catalog).builder(catalog, context)
        self._judge: ListJudge | CoverJudge | SolverJudge
        if catalog.complete:
            self._judge = ListJudge(catalog)
        elif not table_of(puzzle).has_one_case:  # a second completion may lie in another case
            self._judge = SolverJudge(catalog, puzzle, context)
        else:
            self._judge = CoverJudge(catalog, self._moves)
        pieces = catalog.pieces
        self._optional = len(pieces) > 1 and any(piece.fewest < piece.copies for piece in pieces)
        self._reasoner = cache(lambda case: Reasoner(case.cover))

    def _loose(self, solution: int) -> list[int]:
        return [p for p in self._catalog.solutions[solution] if p not in self._catalog.fixed]

    def choose(self, solutions: Iterable[int], needed: int) -> list[int]:
        """Up to `needed` usable solutions. For the hardest challenges `book` takes the first."""
        return self.builder.choose(filter(self.can_use, solutions), needed, self._fewest_given)

    def _fewest_given(self, solution: int) -> int:
        """The size of the smallest start that two random tries find."""
        return min(len(start) for _ in range(2) for start in self._thinned(solution))

    def can_use(self, solution: int) -> bool:
        """False if each piece, taken out alone, could be laid again in another way.

        A solid must also have a start whose pieces can stay in place.
        """
        return self.builder.comes_apart(solution) and self._any_start(solution) is not None

    def _any_start(self, solution: int) -> frozenset[int] | None:
        whole, loose = frozenset(self._catalog.solutions[solution]), self._loose(solution)
        starts = self.builder.likely_starts(whole, loose)
        return next((given for given in starts if self._is_start(solution, given)), None)

    def _is_start(self, solution: int, given: frozenset[int]) -> bool:
        return self.builder.allows(solution, given) and self._judge.unique(solution, given)

    def book(self, solutions: Sequence[int], count: int, levels: Sequence[int]) -> list[Challenge]:
        """A challenge on each of `count` usable solutions. With more, the hardest can be harder."""
        wanted, pool = quotas(count, levels), list(solutions)
        pieces = len(self._loose(solutions[0]))
        if self._optional and pieces <= _FEW_PIECES:
            return _levelled(ranked(list(map(self._hardest, pool)), count), levels)
        # The hardest set the scale for every level, even where none of them is wanted.
        sample = wanted[5] or (_GAUGES if any(wanted[level] for level in (2, 3, 4)) else 0)
        hardest = sorted(map(self._hardest, pool[: 2 * sample]), key=lambda each: -each.effort)
        book = hardest[: wanted[5]]
        top = ceiling = hardest[:sample][-1].effort if hardest else math.inf
        taken = {challenge.solution for challenge in book}
        pool = [solution for solution in pool if solution not in taken]
        few = 4 if pieces >= 16 else min(3, math.ceil(pieces / 2))
        for level in (4, 3, 2, 1):
            # Each level asks for the same multiple of the effort of the one below.
            target = few * (top / few) ** ((level - 1) / 4)
            chosen = [self._near(pool.pop(), level, target, ceiling) for _ in range(wanted[level])]
            ceiling = min((challenge.effort for challenge in chosen), default=ceiling)
            book += chosen
        return _levelled(book, levels)

    def challenge(
        self,
        solution: int,
        given: Collection[int],
        level: int,
        ways: int = 1,
        or_more: bool = False,
    ) -> Challenge:
        """`ways` is the number of its completions, by which the effort is divided."""
        self._context.check()
        catalog, reasoner = self._catalog, self._reasoner(self._moves.case(solution))
        answer = {self._moves.row(solution, each): each for each in catalog.solutions[solution]}
        holes = self._moves.holes(solution)
        rows = sorted(row for row, placement in answer.items() if placement in given)
        laid, guesses, first = reasoner.effort(
            rows, [*answer, *holes], self._moves.copies(solution), ways, or_more
        )
        left = Counter(sorted(piece_of(catalog, p) for p in answer.values() if p not in given))
        named = dict(left) if self._optional else None
        hint = answer.get(first, min(set(answer.values()).difference(given), default=None))
        moves = self.builder.moves(solution, frozenset(given)) or ()
        if moves and hint is not None and not self.builder.allows(solution, {*given, hint}):
            later = (each for move in reversed(moves) for each in move.placements)
            hint = next((p for p in later if self.builder.allows(solution, {*given, p})), hint)
        return Challenge(tuple(sorted(given)), solution, level, hint, laid, guesses, named, moves)

    def _thinned(self, solution: int) -> Iterator[frozenset[int]]:
        """Take pieces out round a growing gap, and yield each set of givens that stays unique."""
        given, loose = frozenset(self._catalog.solutions[solution]), self._loose(solution)
        waiting = clustered(loose, self._moves.spot, self._random)
        rim = {each: self._moves.rim(self._moves.shape(each)) for each in loose}
        gap: frozenset[object] = frozenset()
        allows, yielded = self.builder.allows, False
        while waiting:
            free = [each for each in waiting if allows(solution, given - {each})] or waiting
            # Holes apart from each other would each give their piece away.
            placement = next((each for each in free if gap & rim[each]), free[0])
            waiting.remove(placement)
            self._context.check()
            if self._judge.unique(solution, given - {placement}):
                given, gap = given - {placement}, gap | rim[placement]
                if allows(solution, given):
                    yielded = True
                    yield given
        if not yielded and (start := self._any_start(solution)) is not None:
            yield start

    def _hardest(self, solution: int) -> Challenge:
        *_, given = self._thinned(solution)
        if isinstance(self._judge, ListJudge):
            fixed, loose = self._catalog.fixed, self._loose(solution)
            self._random.shuffle(loose)
            fewer = self._judge.smallest(solution, loose, len(given) - len(fixed))
            if fewer is not None and self.builder.allows(solution, {*fewer, *fixed}):
                given = frozenset([*fewer, *fixed])
        return self.challenge(solution, given, LEVELS[-1])

    def _near(self, solution: int, level: int, target: float, ceiling: float) -> Challenge:
        """The challenge nearest the target among those easier than all of the next level's."""

        size = len(self._catalog.solutions[solution])

        def miss(challenge: Challenge) -> tuple[float, ...]:
            effort = challenge.effort
            return (
                effort if effort > ceiling else 0,
                len(challenge.given) == size - 1,  # its hint would be its answer
                effort == ceiling,
                level == 1 and challenge.guesses > 0,
                abs(math.log(effort / target)),
            )

        tried: list[Challenge] = []
        for _ in range(_TRIES if level > 1 else 4 * _TRIES):
            for given in self._thinned(solution):
                tried.append(self.challenge(solution, given, level))
                if tried[-1].effort >= max(target, 2):
                    break
            if min(map(miss, tried)) <= (0, 0, 0, 0, math.log(_NEAR)):
                break
        return min(tried, key=miss)
