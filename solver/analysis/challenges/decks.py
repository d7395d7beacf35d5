"""Challenges of every kind, behind one function."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Unpack

from tilefolio.catalog.decks import Posed, deck_of, posed
from tilefolio.catalog.format import CHALLENGE_KINDS, LEVELS
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.limits import CHALLENGES
from tilefolio.solver.analysis.challenges.blockers import check_blockers, make_blockers
from tilefolio.solver.analysis.challenges.challenges import USUAL_COUNT, make_challenges
from tilefolio.solver.analysis.challenges.fingerprint import UsedSolutions, board_fingerprint
from tilefolio.solver.analysis.challenges.ladders import check_ladder, make_ladders
from tilefolio.solver.analysis.challenges.levels import parse_levels
from tilefolio.solver.analysis.challenges.silhouettes import (
    check_silhouettes,
    in_layers,
    make_silhouettes,
)
from tilefolio.solver.analysis.challenges.source import puzzle_of
from tilefolio.solver.model.family import Family, OpenFamily, Subject
from tilefolio.solver.options import DeckOptions
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.solving import describe

# The options that only some kinds take.
_TAKEN = {
    "starts": ("levels", "limit"),
    "blockers": ("levels",),
    "silhouettes": ("levels", "pieces", "sets", "layers"),
    "ladder": ("pieces",),
}


def usual_kind(puzzle: Subject) -> str:
    """The kind that suits the puzzle."""
    if isinstance(puzzle, Family):
        return "blockers" if isinstance(puzzle, OpenFamily) else "silhouettes"
    return "blockers" if puzzle.spare and puzzle.spare.fewest else "starts"


def check_deck(puzzle: Subject, options: Mapping[str, Any]) -> str:
    """Raise every error that needs no search. Gives the kind."""
    kind = str(options.get("kind") or usual_kind(puzzle)).strip().lower()
    if kind not in CHALLENGE_KINDS:
        hint = suggestion(kind, CHALLENGE_KINDS)
        raise InputError(f"{option('kind')}: '{kind[:40]}' is no kind of challenge. {hint}")
    for name in dict.fromkeys(name for names in _TAKEN.values() for name in names):
        if options.get(name) is not None and name not in _TAKEN[kind]:
            takers = " or ".join(each for each in _TAKEN if name in _TAKEN[each])
            raise InputError(
                f"{option(name)} has no effect on {kind}. It goes with {option('kind')} {takers}."
            )
    if (count := options.get("count")) is not None and count < 1:
        raise InputError(f"the count must be 1 or more, not {count}")
    CHALLENGES.check(count or 0)
    if options.get("levels") is not None:
        parse_levels(options["levels"])
    if kind == "starts":
        puzzle.single()
    elif kind == "blockers":
        check_blockers(puzzle)
    elif kind == "ladder":
        check_ladder(puzzle, options.get("pieces"))
    else:
        check_silhouettes(puzzle, *map(options.get, ("pieces", "sets", "layers")))
    return kind


def unused(deck: Catalog, exclude: Sequence[Catalog]) -> list[Posed]:
    """The deck's challenges, without those that these catalogs have in any view."""
    earlier, every = _own_catalogs(exclude), posed(deck)
    if not earlier:
        return every
    if not deck.family:
        used = UsedSolutions(puzzle_of(deck), earlier)
        return [each for each in every if not used.has(deck, each.challenge.solution)]

    def key(own: Catalog) -> Hashable:
        pieces = own.pieces if own.challenges[0].kind == "ladder" else ()
        return board_fingerprint(puzzle_of(own)), *((each.name, each.copies) for each in pieces)

    seen = set(map(key, earlier))
    return [each for each in every if key(each.catalog) not in seen]


def _own_catalogs(decks: Iterable[Catalog]) -> list[Catalog]:
    """The catalogs that hold the challenges of these decks, each once."""
    return list({id(each.catalog): each.catalog for each in posed(*decks)}.values())


def make_deck(
    puzzle: Subject | Catalog,
    jobs: int = 1,
    *,
    exclude: Iterable[Catalog] = (),
    context: Context | None = None,
    **options: Unpack[DeckOptions],
) -> Catalog:
    """A catalog of challenges of one `kind`: by default, of the one that suits the puzzle.

    `catalog.posed` lists them. None repeats a challenge of the catalogs to `exclude`.
    """
    if isinstance(puzzle, Catalog) and puzzle.family:
        puzzle = puzzle_from_definition(
            puzzle.puzzle.definition, puzzle.puzzle.name, puzzle.puzzle.name
        )
    subject = puzzle_of(puzzle) if isinstance(puzzle, Catalog) else puzzle
    kind, catalogs = check_deck(subject, options), _own_catalogs(exclude)
    given: dict[str, Any] = {k: v for k, v in options.items() if v is not None and k != "kind"}
    with context or Context(jobs) as context:
        if kind == "starts":
            return make_challenges(puzzle, exclude=catalogs, context=context, **given)
        if kind == "silhouettes":
            found = make_silhouettes(subject, exclude=catalogs, context=context, **given)
            return deck_of(describe(in_layers(subject, given.get("layers"))), found)
        count, random = given.get("count"), Random(str(given.get("seed", 1)))
        wanted = count or USUAL_COUNT
        same = [own for own in catalogs if own.challenges[0].kind == kind]
        if kind == "ladder":
            sizes = check_ladder(subject, given.get("pieces"))
            found = make_ladders(subject, wanted, bool(count), sizes, random, same, context)
            cause = "each step needs its own choice of pieces that fills a rectangle"
        else:
            levels = parse_levels(given["levels"]) if "levels" in given else LEVELS
            seen = {board_fingerprint(puzzle_of(own)) for own in same}
            found = make_blockers(subject, wanted, levels, random, seen, context)
            cause = "each needs its own choice of blocked cells that can be solved"
    if len(found) < (count or 1):
        advice = f" Pass {option('count', len(found))} or fewer." * bool(found)
        supply = f"can supply {len(found)} challenge{'s' * (len(found) != 1)}, not {wanted}"
        raise InputError(f"{supply}: {cause}.{advice}", subject.origin)
    return deck_of(describe(subject), found)
