"""Which marks go together, and how the file wants them drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Look(NamedTuple):
    """What a file's `legend` says of one mark."""

    colour: str | None = None
    picture: str = ""  # a PNG or JPEG as a data URL


@dataclass(frozen=True)
class MarkRules:
    """An empty name stands for no mark."""

    match: tuple[tuple[str, str], ...] = ()  # marks of edges that meet each other
    allow: dict[str, tuple[str, ...]] = field(default_factory=dict)  # see `lies_on`
    legend: dict[str, Look] = field(default_factory=dict)

    def partners(self, name: str) -> tuple[str, ...]:
        """The marks that an edge with this one may meet."""
        pairs = (pair for one in self.match for pair in (one, one[::-1]))
        return tuple(dict.fromkeys(other for own, other in pairs if own == name)) or (name,)

    def meet(self, one: str, other: str) -> bool:
        """Whether two edges may touch. One without a mark meets any."""
        return not (one and other) or other in self.partners(one)

    def grounds(self, name: str) -> tuple[str, ...]:
        """The board's marks on which a piece's cell with this one may lie."""
        return self.allow.get(name, (name,))

    def lies_on(self, own: str, ground: str) -> bool:
        """Whether a piece's cell may lie on a cell of the board."""
        return not (own and ground) or ground in self.grounds(own)
