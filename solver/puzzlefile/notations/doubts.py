"""The places where a file that is not in the clean form has two readings.

A notation never guesses. It asks `Interpretation.takes_other`, and the file is read both ways.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from tilefolio.common.yamlnode import Node


class Doubt(NamedTuple):
    """Part of a file that has two readings, in the words of the message that refuses it."""

    node: Node
    subject: str
    usual: str  # the first reading, such as "a comment"
    other: str
    fix: str  # the edit that settles it, as a sentence
    fallback: bool = False  # True if the other reading is tried only when the first doesn't fit


@dataclass
class Interpretation:
    """One pass over a file. It takes the first reading, except for the doubts in `otherwise`."""

    otherwise: frozenset[str] = frozenset()
    doubts: dict[str, Doubt] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def takes_other(self, name: str, doubt: Doubt) -> bool:
        """Whether to take the other reading. All the doubts of one name get the same answer."""
        if name in self.otherwise and name not in self.doubts and not doubt.fallback:
            self.note(f"{doubt.subject} as {doubt.other}")
        self.doubts.setdefault(name, doubt)
        return name in self.otherwise

    def note(self, words: str) -> None:
        """Record how something was understood."""
        if words not in self.notes:
            self.notes.append(words)
