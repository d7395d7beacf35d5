"""The calls for playing blockers, silhouettes and ladders, each of which is a puzzle by itself."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from tilefolio.catalog.decks import Posed, posed
from tilefolio.catalog.format import CHALLENGE_KINDS
from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.challenges.decks import check_deck, make_deck, usual_kind
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.web.jobs import CallJob
from tilefolio.web.sources import Source

_SAMPLE = 5  # silhouettes, of which one is taken for each level


class KindsRequest(Struct):
    source: Source


class DealRequest(Struct):
    source: Source
    kind: str
    level: Annotated[int, Meta(ge=1, le=5)]  # of a ladder, the step
    seed: int


class Deal(Struct):
    text: str  # a puzzle file
    name: str  # of its figure or its throw, if it has one
    seed: int


def _subject(source: Source, kind: str) -> Subject:
    """Starts are the open member's. The other kinds are the whole family's."""
    return source.puzzle() if kind == "starts" else Source(source.name, source.text).puzzle()


def kinds(job: CallJob, request: KindsRequest) -> list[str]:
    """The kinds of challenge that the puzzle allows, the usual one first."""
    found = [usual_kind(request.source.puzzle())]
    for kind in CHALLENGE_KINDS:
        with suppress(InputError):
            found.append(check_deck(_subject(request.source, kind), {"kind": kind}))
    return list(dict.fromkeys(found))


def deal(job: CallJob, request: DealRequest) -> Deal:
    kind, level, seed = request.kind, request.level, request.seed
    subject, context = _subject(request.source, kind), job.context

    def made(count: int | None, levels: str | None = None) -> list[Posed]:
        return posed(
            make_deck(subject, kind=kind, count=count, levels=levels, seed=seed, context=context)
        )

    if kind == "ladder":
        own = made(level)[-1]
        if own.challenge.step != level:
            raise InputError(f"these pieces make no ladder of {level} steps.")
    elif kind == "silhouettes":
        try:
            every = made(_SAMPLE)
        except InputError:
            every = made(None)  # as many as there are
        own = every[(level - 1) * len(every) // _SAMPLE]
    else:
        [own] = made(1, str(level))
    return Deal(yaml_text(own.catalog.puzzle.definition), own.challenge.name, seed)
