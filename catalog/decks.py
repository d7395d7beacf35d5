"""Decks: catalogs of challenges, of any kind.

Starts all lie on the catalog's own board. A challenge of another kind is a puzzle by itself, so its
deck is a family's catalog, with one member for each challenge.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tilefolio.catalog.model import Catalog, Challenge, Counts, Member


class Posed(NamedTuple):
    """A challenge, and the catalog that holds its board, its pieces and its answer."""

    catalog: Catalog
    challenge: Challenge


def posed(*decks: Catalog) -> list[Posed]:
    """The challenges of these catalogs, in order."""
    return [
        Posed(own, challenge)
        for deck in decks
        for own in (deck, *(member.catalog for member in deck.members if member.catalog))
        for challenge in own.challenges
    ]


def deck_of(whole: Catalog, puzzles: Sequence[Catalog]) -> Catalog:
    """The deck of these catalogs, each with one challenge. `whole` shows all of the pieces."""
    counts = [each.counts for each in puzzles]
    # A mark's look depends on which others there are, so a choice of pieces keeps the whole set's.
    known = {kind.name for kind in whole.marks}
    puzzles = [
        replace(own, marks=(*whole.marks, *(kind for kind in own.marks if kind.name not in known)))
        for own in puzzles
    ]
    return replace(
        whole,
        counts=Counts(sum(each.distinct for each in counts), sum(each.total for each in counts)),
        complete=all(each.complete for each in puzzles),
        key=None,
        partial_symmetries=(),
        family="boards",
        members=tuple(
            Member(str(number), own.counts, own.complete, path=own.board.path, catalog=own)
            for number, own in enumerate(puzzles, 1)
        ),
    )


def with_only(deck: Catalog, kept: Sequence[Posed]) -> Catalog:
    """The deck with just these of its challenges."""
    if deck.family:
        return deck_of(deck, [each.catalog for each in kept])
    return replace(deck, challenges=tuple(each.challenge for each in kept))


def tasks(deck: Catalog) -> list[list[Posed]]:
    """The challenges as they are numbered in print: an outline's sets of pieces go together."""
    found: list[list[Posed]] = []
    for own in posed(deck):
        kind, series = own.challenge.kind, own.challenge.series
        if found and series and kind == "silhouettes" and found[-1][0].challenge.series == series:
            found[-1].append(own)
        else:
            found.append([own])
    return found
