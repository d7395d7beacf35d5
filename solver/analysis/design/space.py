"""What every space of candidates gives the search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tilefolio.solver.analysis.design.members import MemberKey, MemberSearches
from tilefolio.solver.model.family import Subject
from tilefolio.solver.placements.cases import Copies

Candidate = tuple[int, ...]  # of one length throughout a space


class Counted(NamedTuple):
    solutions: int
    exact: bool  # False if there may be more
    locked: bool = False  # there are assemblies, but none was found to come apart


@dataclass(frozen=True)
class Entrant:
    """A candidate, ready for its members to be searched."""

    searches: MemberSearches
    keys: Sequence[MemberKey]
    copies: Copies
    known: dict[MemberKey, Counted] = field(default_factory=dict)  # what searches have shown


class Space(ABC):
    """The candidates of one way to vary a puzzle."""

    subject: Subject
    size: int | None = None  # of the list that `starts` goes through, if there is one
    given: Candidate | None = None  # the puzzle as it is, where candidates are changes to it
    pool: MemberSearches | None = None  # with all the pieces that any candidate has

    @abstractmethod
    def starts(self, first: int, count: int, random: Random) -> list[Candidate]:
        """Candidates to begin with: that part of the list, or else random ones."""

    @abstractmethod
    def steps(self, job: int) -> tuple[int, int]:
        """How many candidates a job begins with, and how many changes of the best it then tries."""

    @abstractmethod
    def changed(self, candidate: Candidate, weak: int, random: Random) -> Candidate:
        """A candidate like this one, in which the member `weak` fails or is the hardest."""

    @abstractmethod
    def entrant(self, candidate: Candidate) -> Entrant: ...

    @abstractmethod
    def puzzle(self, candidate: Candidate) -> Subject: ...

    @abstractmethod
    def pieces(self, candidate: Candidate) -> str:
        """Their names or, if they are new, their shapes."""

    def identity(self, candidate: Candidate) -> str:
        """It is the same for two candidates that are one design."""
        return self.pieces(candidate)

    def change(self, candidate: Candidate) -> str:
        """How it differs from the given puzzle."""
        return ""

    def cost(self, candidate: Candidate) -> int:
        """The size of that change."""
        return 0
