"""What `design` gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from tilefolio.solver.model.family import Subject


class Failure(NamedTuple):
    """A member that misses the goal."""

    member: str
    solutions: int  # distinct ones
    exact: bool  # False if there may be more
    locked: bool  # it has assemblies, but none was found to come apart


@dataclass(frozen=True)
class Design:
    """A puzzle that meets the goal or, if it has `failures`, misses it."""

    pieces: str
    puzzle: Subject
    change: str = ""  # how it differs from the puzzle that was given, as in "L for Y"
    hardest: str = ""  # the member with the fewest distinct solutions
    fewest: int = 0
    exact: bool = True  # False if counting stopped at `fewest`
    measure: int | None = None  # what the goals fewest, effort and level rank it by
    failures: tuple[Failure, ...] = ()
    sample: int | None = None  # if only so many of the members were tested


class Hopeless(NamedTuple):
    """Members that no choice of pieces can solve, for one reason."""

    reason: str
    members: tuple[str, ...]


class Remedy(NamedTuple):
    """A small change of the labels or the board, which leaves fewer members hopeless."""

    change: str
    left: int
    puzzle: Subject


@dataclass(frozen=True)
class Designs:
    """The outcome of a search."""

    goal: str
    vary: str
    best: tuple[Design, ...] = ()  # those that meet the goal, the best first
    tried: int = 0
    complete: bool = False  # every candidate was tried, or none can meet the goal
    misses: tuple[Design, ...] = ()  # the nearest, if none meets the goal
    given: Design | None = None  # the puzzle as it is, if labels or one piece may change
    hopeless: tuple[Hopeless, ...] = ()
    remedies: tuple[Remedy, ...] = ()
