"""Tests a candidate against the goal, and gives up as soon as it is worse than another."""

import itertools
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import msgspec

from tilefolio.catalog.disassembly import LOCKED, Disassembly, level_order
from tilefolio.solver.analysis.design.space import Candidate, Counted, Entrant, Space
from tilefolio.solver.analysis.design.variants import member_names
from tilefolio.solver.disassembly.kinds import mechanics_of
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED
from tilefolio.solver.search.kernels.watch import Watch

PANEL = 32  # members, which stand for all where testing all would take too long
_NEAR = 4  # failures in the panel, up to which a miss is tested on every member
_MOST_SURPLUS = 64  # solutions. With more, a member is no further from having just one.
_RANKING_SOLUTIONS = 30_000  # that are counted in all members together, to find the hardest
_MOST_RANKED = 1000  # members. With more, one solution of each must do.
_MEASURED_SOLUTIONS = 20_000  # that are counted in the panel, for a measure
_EFFORT_PANEL = 8


@dataclass(frozen=True)
class Aim:
    goal: str
    apart: bool  # only the assemblies that come apart count as solutions

    @property
    def is_yes_or_no(self) -> bool:
        """Whether a candidate that meets it needs no improving."""
        return self.goal in ("solvable", "unique")


class Score(msgspec.Struct, frozen=True):
    """How well a candidate meets the goal. A checkpoint stores these fields."""

    candidate: Candidate
    distance: int = 0  # from the goal
    rough: bool = False  # just the panel was tested
    failures: tuple[tuple[int, Counted], ...] = ()  # by member
    hardest: int = 0
    fewest: Counted = Counted(0, True)
    measure: int | None = None
    rank: tuple[int, ...] = ()  # the least is the best


MET = Score(())  # as a bar, it lets through just those that meet the goal


class Referee:
    """A score depends on the candidate and the bar alone, so threads may share what is learnt.

    The members in `skipped` are not tested.
    """

    def __init__(self, space: Space, aim: Aim, skipped: Collection[int] = ()) -> None:
        self._space, self._aim, self._mechanics = space, aim, mechanics_of(space.subject)
        members = sorted(set(range(len(member_names(space.subject)))).difference(skipped))
        # Neighbours tend to fail together, so a shuffled order meets a failure sooner.
        self._order = Random(0).sample(members, len(members))
        self.panel = self._order[:PANEL]

    def score(self, candidate: Candidate, bar: Score | None, watch: Watch) -> Score | None:
        """None if it is further from the goal than `bar`."""
        entrant, allowed = self._space.entrant(candidate), bar.distance if bar else sys.maxsize
        if len(self._order) > PANEL and (bar is None or bar.rough):
            if (failures := self._failures(entrant, self.panel, allowed, watch)) is None:
                return None
            if len(failures) > _NEAR:
                return self._miss(candidate, failures, rough=True)
            allowed = sys.maxsize
        if (failures := self._failures(entrant, self._order, allowed, watch)) is None:
            return None
        return self._miss(candidate, failures) if failures else self._met(candidate, entrant, watch)

    def _distance(self, found: Counted) -> int:
        if self._aim.goal != "unique":
            return not found.solutions
        if not found.solutions:
            return _MOST_SURPLUS.bit_length()
        return max((found.solutions - 1).bit_length(), not found.exact)

    def _failures(
        self, entrant: Entrant, members: Sequence[int], allowed: int, watch: Watch
    ) -> dict[int, Counted] | None:
        failures, unique = {}, self._aim.goal == "unique"
        for member in members:
            most = min(_MOST_SURPLUS, (1 << min(allowed, 30)) + 1) if unique else 1
            found = self._found(entrant, member, most, watch)
            if not self._aim.apart and not self._distance(found):
                built = self._mechanics.any_apart(self._assemblies(entrant, member, watch))
                found = found if built else Counted(0, True, locked=True)
            if distance := self._distance(found):
                failures[member], allowed = found, allowed - distance
                if allowed < 0:
                    break
        if failures:
            # The members that fail one candidate are the likeliest to fail the next.
            self._order = [*failures, *(each for each in self._order if each not in failures)]
        return failures if allowed >= 0 else None

    def _assemblies(self, entrant: Entrant, member: int, watch: Watch) -> Iterator[Disassembly]:
        search = entrant.searches.distinct(entrant.keys[member])
        yield from itertools.islice(search.disassemblies(entrant.copies, watch), TESTED_UNASKED)

    def _found(self, entrant: Entrant, member: int, most: int, watch: Watch) -> Counted:
        """The member's solutions, counted up to `most`."""
        known = entrant.known.get(key := entrant.keys[member])
        if known is None or not (known.exact or known.solutions >= most):
            known = entrant.known[key] = self._searched(entrant, member, most, watch)
        return known if known.solutions < most else Counted(most, False)

    def _searched(self, entrant: Entrant, member: int, most: int, watch: Watch) -> Counted:
        if not self._aim.apart:
            searches, key = entrant.searches, entrant.keys[member]
            search = searches.plain(key) if most == 1 else searches.distinct(key)
            return Counted(count := search.count(entrant.copies, most, watch), count < most)
        apart = locked = tested = 0
        for each in self._assemblies(entrant, member, watch):
            apart, locked = apart + each.comes_apart, locked + (each.verdict == LOCKED)
            if apart >= most:
                return Counted(most, False)
            tested += 1
        return Counted(apart, apart + locked == tested < TESTED_UNASKED, tested > 0 == apart)

    def _miss(self, candidate: Candidate, failed: dict[int, Counted], rough: bool = False) -> Score:
        distance, cost = sum(map(self._distance, failed.values())), self._space.cost(candidate)
        failures = tuple(sorted(failed.items()))
        rank = int(rough), distance, cost, sum(each.solutions for each in failed.values())
        return Score(candidate, distance, rough, failures, rank=rank)

    def _met(self, candidate: Candidate, entrant: Entrant, watch: Watch) -> Score:
        goal, cost = self._aim.goal, self._space.cost(candidate)
        hardest, fewest = self._hardest(entrant, watch)
        measure = self._measure(entrant, watch)
        if measure is None:
            merits = (cost, -fewest.solutions) if self._aim.is_yes_or_no else (-fewest.solutions, 0)
        else:
            merits = measure if goal == "fewest" else -measure, fewest.solutions
        rank = (0, 0, *merits, cost)
        return Score(candidate, hardest=hardest, fewest=fewest, measure=measure, rank=rank)

    def _hardest(self, entrant: Entrant, watch: Watch) -> tuple[int, Counted]:
        """The member with the fewest solutions. No other is counted further than that."""
        members, goal = self._order, self._aim.goal
        if goal == "unique":
            return min(members), Counted(1, True)
        if len(members) == 1:
            most = {"solvable": 2, "most": sys.maxsize}.get(goal, _MEASURED_SOLUTIONS)
            return members[0], self._found(entrant, members[0], most, watch)
        if goal != "most" and len(members) > _MOST_RANKED:
            return min(members), Counted(1, False)
        limit = sys.maxsize if goal == "most" else _RANKING_SOLUTIONS // len(members)
        most = min(limit, 64)
        while True:
            least = Counted(most, False), min(members)
            for member in members:
                found = self._found(entrant, member, min(most, least[0].solutions + 1), watch)
                least = min(least, (found, member))
            if least[0].solutions < most or most == limit:
                return least[1], least[0]
            most = min(limit, 16 * most)

    def _measure(self, entrant: Entrant, watch: Watch) -> int | None:
        goal, panel = self._aim.goal, self.panel
        most = _MEASURED_SOLUTIONS // len(panel)
        if goal == "fewest":
            return sum(self._found(entrant, member, most, watch).solutions for member in panel)
        if goal == "effort":
            # The effort is divided by the number of solutions.
            efforts = [
                entrant.searches.distinct(entrant.keys[member]).effort(entrant.copies, watch)
                // self._found(entrant, member, most, watch).solutions
                for member in panel[:_EFFORT_PANEL]
            ]
            return sum(efforts) // len(efforts)
        if goal == "level":
            # Only the first figure of a level is the same in every view of an assembly.
            return min(
                max(level_order(each.level or "0") for each in self._assemblies(entrant, n, watch))
                for n in self._order
            )[0]
        return None
