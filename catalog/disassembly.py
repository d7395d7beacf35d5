"""How an assembly of a solid comes apart: its verdict, its level and its moves."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tilefolio.catalog.record import Record

Vector = tuple[int, int, int]  # layers, rows and columns, as in a cell's coordinates
APART: Literal["apart"] = "apart"
LOCKED: Literal["locked"] = "locked"
UNDECIDED: Literal["undecided"] = "undecided"


class Slide(Record, frozen=True):
    """One move: pieces slide together, past those that they are still joined to."""

    placements: tuple[int, ...]
    direction: Vector  # one step
    steps: int = 0  # 0 if they slide right out, which splits their part in two


class Disassembly(Record, frozen=True):
    """What sliding does to one assembly. Turns are not tried."""

    solution: int
    verdict: Literal["apart", "locked", "undecided"]
    level: str = ""  # in BurrTools' notation, if it comes apart
    moves: tuple[Slide, ...] = ()  # after a split, those of the rest come before the removed part's

    @property
    def comes_apart(self) -> bool:
        return self.verdict == APART

    @property
    def words(self) -> str:
        """The verdict in English, to follow "this assembly"."""
        if self.comes_apart:
            return f"comes apart, at level {self.level}"
        if self.verdict == LOCKED:
            return "does not come apart by sliding"
        return "is not decided: the search for its moves reached its limit"


class Stage(NamedTuple):
    """The moves that split one part in two. Only the last of them slides right out."""

    part: frozenset[int]  # placements
    moves: tuple[Slide, ...]


def stages_of(placements: Iterable[int], moves: Iterable[Slide]) -> list[Stage]:
    """Raises ValueError if the moves don't make up whole stages."""
    parts, stages = [frozenset(placements)], []
    run: list[Slide] = []
    for number, move in enumerate(moves, 1):
        run.append(move)
        part = next((each for each in parts if each > set(run[0].placements)), frozenset())
        if not (move.placements and part > set(move.placements)):
            raise ValueError(
                f"move {number} must slide some pieces of the part that is being split"
            )
        if not move.steps:
            stages.append(Stage(part, tuple(run)))
            parts.remove(part)
            parts += frozenset(move.placements), part.difference(move.placements)
            run = []
    if run:
        raise ValueError("the last move takes nothing out")
    return stages


def level_of(stages: Sequence[Stage]) -> str:
    """The moves of each stage, as in 5.2. Parts that need only single moves are left out."""
    long = [stage.part for stage in stages if stage.moves[1:]]
    later = [stage for stage in stages[1:] if any(part <= stage.part for part in long)]
    return ".".join(str(len(stage.moves)) for stage in [*stages[:1], *later]) or "0"


def level_order(level: str | None) -> tuple[int, ...]:
    """A key that sorts levels from the lowest. No level at all comes first."""
    return tuple(map(int, level.split("."))) if level else ()


def highest_level(found: Iterable[Disassembly]) -> str | None:
    return max((each.level for each in found if each.comes_apart), key=level_order, default=None)
