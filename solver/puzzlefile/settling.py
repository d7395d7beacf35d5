"""Choosing among a file's readings.

A reading fits if it gives a puzzle whose areas agree. If two fit and differ, the file is refused.
"""

import itertools
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.balance import areas_differ, no_choice_adds_up
from tilefolio.solver.puzzlefile.families import build_puzzle
from tilefolio.solver.puzzlefile.notations.doubts import Doubt, Interpretation

Rewrite = Callable[[Interpretation], Node]  # gives a file's clean form

_MOST_DOUBTS = 5  # each doubles the readings


class _Reading(NamedTuple):
    otherwise: frozenset[str]
    puzzle: Subject


def _fitting(rewrite: Rewrite, doubts: dict[str, Doubt]) -> Iterator[_Reading]:
    """The readings that fit, the usual ones first. Doubts that they meet join `doubts`."""
    queue = [frozenset[str]()]
    for otherwise in queue:
        reading = Interpretation(otherwise)
        try:
            with Context(warning=lambda _: None):
                puzzle = build_puzzle(rewrite(reading), "")
        except InputError:
            puzzle = None
        for name, doubt in reading.doubts.items():
            doubts.setdefault(name, doubt)
            if otherwise | {name} not in queue:
                queue.append(otherwise | {name})
        if len(doubts) > _MOST_DOUBTS:
            raise _refusal(min(doubts.values(), key=lambda doubt: doubt.fallback))
        if puzzle and not areas_differ(puzzle):
            fallback = any(doubts[name].fallback for name in otherwise)
            if not (fallback and isinstance(puzzle, Puzzle) and no_choice_adds_up(puzzle)):
                yield _Reading(otherwise, puzzle)


def _outcomes(one: Subject, other: Subject) -> Iterator[str]:
    """For each of two puzzles, the first part of its clean form that is not as in the other."""
    definitions = one.definition, other.definition
    keys = itertools.chain(*definitions)
    key = next(key for key in keys if definitions[0].get(key) != definitions[1].get(key))
    values: list[Any] = [definition.get(key) for definition in definitions]
    for own, rival in zip(values, values[::-1], strict=True):
        if key == "pieces":
            own = [piece.get("shape", piece["name"]) for piece in own if piece not in rival]
        yield f", which gives {key}: {shortened(json.dumps(own, ensure_ascii=False))}"


def _refusal(doubt: Doubt, usual: str = "", other: str = "") -> InputError:
    return doubt.node.error(
        f"{doubt.subject} can be read as {doubt.usual}{usual}, or as {doubt.other}{other}. "
        f"{doubt.fix}"
    )


def settled(rewrite: Rewrite) -> tuple[Node, list[str]]:
    """The clean form of the one reading that fits, and notes on how it was understood.

    If none fits it is that of the usual reading, whose fault the caller then reports.
    """
    reading = Interpretation()
    try:
        root = rewrite(reading)
        if not reading.doubts:
            return root, reading.notes
    except InputError:
        if not reading.doubts:
            raise
    doubts: dict[str, Doubt] = {}
    found = list(_fitting(rewrite, doubts))
    fallbacks = {name for name, doubt in doubts.items() if doubt.fallback}
    found.sort(key=lambda one: len(one.otherwise & fallbacks))
    for first, rival in itertools.product(found[:1], found[1:]):
        differences = first.otherwise ^ rival.otherwise
        if not differences & fallbacks and first.puzzle.definition != rival.puzzle.definition:
            name = min(differences)
            pair = sorted((first, rival), key=lambda one: name in one.otherwise)
            raise _refusal(doubts[name], *_outcomes(*(one.puzzle for one in pair)))
    reading = Interpretation(found[0].otherwise if found else frozenset())
    return rewrite(reading), reading.notes
