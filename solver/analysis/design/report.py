"""The outcome of `design` in words, for the command and the web app."""

from collections.abc import Sequence

from tilefolio.solver.analysis.design.referee import PANEL
from tilefolio.solver.analysis.design.results import Design, Designs, Failure, Remedy
from tilefolio.solver.analysis.design.variants import designed_from, member_names
from tilefolio.solver.model.family import Family, Subject

_NAMED = 6  # members in a list
_REASONS = 8
_MEMBERS = {"date": "date", "boards": "board", "convex": "board"}
_CANDIDATES = {"pieces": "set", "swap": "swap", "labels": "arrangement", "cut": "cut"}
_RANKINGS = {
    "fewest": "the fewest solutions",
    "most": "the most solutions",
    "effort": "the most effort",
    "level": "the highest level",
}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)
    return ", ".join(names[:_NAMED]) + more


def _solutions(count: int, exact: bool) -> str:
    return _counted(count, "solution") if exact else f"{count:,} or more solutions"


def _trouble(failure: Failure) -> str:
    if failure.locked:
        return "no assembly that is known to come apart"
    return _solutions(failure.solutions, failure.exact) if failure.solutions else "no solution"


class DesignReport:
    """Sentences about the designs that were found for a puzzle."""

    def __init__(self, subject: Subject, designs: Designs) -> None:
        subject = designed_from(subject)
        self._designs, self._members = designs, len(member_names(subject))
        self._noun = _MEMBERS.get(subject.kind, "member") if isinstance(subject, Family) else ""

    def _meeting(self, count: int) -> str:
        """What so many that meet the goal do."""
        has, solves = ("has", "solves") if count == 1 else ("have", "solve")
        if self._designs.goal == "unique":
            return f"{has} exactly one solution" + f" for every {self._noun}" * bool(self._noun)
        return f"{solves} every {self._noun}" if self._noun else f"{has} a solution"

    @property
    def headline(self) -> str:
        designs, kind = self._designs, _CANDIDATES[self._designs.vary]
        if (hopeless := sum(len(each.members) for each in designs.hopeless)) and not designs.tried:
            which = f"{hopeless:,} of the {_counted(self._members, self._noun)}"
            who = "Nothing in the pool" if designs.vary == "pieces" else "No swap of a piece"
            return f"{who} can solve {which if self._noun else 'this board'}."
        if designs.given and not (designs.tried or designs.given.failures):
            return f"As it is, the puzzle {self._meeting(1)}."
        every = (
            "a sample of " if not designs.complete else "all the " if designs.tried > 2 else "the "
        )
        tried = f"Of {every}{_counted(designs.tried, kind)}"
        if designs.best and designs.goal in _RANKINGS:
            return f"{tried}, the first here has {_RANKINGS[designs.goal]}."
        count = len(designs.best)
        return f"{tried}, {f'{count:,}' if count else 'none'} {self._meeting(count or 1)}."

    @property
    def given(self) -> str:
        """What the puzzle fails on as it is, if that was tested."""
        if not ((given := self._designs.given) and given.failures):
            return ""
        return f"As it is, the puzzle {'has ' * (not self._noun)}{self._failings(given)}."

    @property
    def hopeless(self) -> list[str]:
        """The first few reasons, each with the members that it rules out."""
        groups, lines = self._designs.hopeless, []
        for reason, members in groups[:_REASONS]:
            which = f" ({_counted(len(members), self._noun)}: {_some(members)})"
            lines.append(reason + which * bool(self._noun))
        if rest := [name for group in groups[_REASONS:] for name in group.members]:
            lines.append(f"for other reasons, {_some(rest)}")
        return lines

    def remedy(self, remedy: Remedy) -> str:
        """What is left after the change."""
        if remedy.left:
            return f"{_counted(remedy.left, self._noun)} would still be ruled out"
        return f"no {self._noun} is then ruled out" if self._noun else "it is then not ruled out"

    def title(self, design: Design) -> str:
        if self._designs.vary in ("swap", "labels"):
            return design.change or "as it is"
        return design.pieces

    def merits(self, design: Design) -> str:
        """How well it meets the goal, or what it fails on."""
        if design.failures:
            return self._failings(design)
        count, goal = _solutions(design.fewest, design.exact), self._designs.goal
        if self._noun and goal != "unique":
            count = f"the hardest is {design.hardest}, with {design.fewest:,}"
            least = f"at least {_counted(design.fewest, 'solution')} for every {self._noun}"
            count = count if design.exact else least
        elif self._noun:
            count = f"1 solution for each {self._noun}"
        if goal == "fewest" and self._noun:
            where = f"a sample of {PANEL}" if self._members > PANEL else "all"
            return f"{design.measure:,} solutions counted in {where}; {count}"
        return f"{goal} {design.measure:,}; {count}" if goal in ("effort", "level") else count

    def _failings(self, design: Design) -> str:
        failures = design.failures
        if not self._noun:
            return _trouble(failures[0])
        plain = not any(each.solutions or each.locked for each in failures)
        names = [each.member + f" ({_trouble(each)})" * (not plain) for each in failures]
        among = f"a sample of {design.sample}" if design.sample else f"{self._members:,}"
        words = f"fails on {len(failures):,} of {among} {self._noun}s"
        given = self._designs.given
        if given and design.change and (mended := len(given.failures) - len(failures)) > 0:
            words += f", which is {mended:,} fewer"
        return f"{words}: {_some(names)}"
