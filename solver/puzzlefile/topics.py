"""The keys `topics` and `difficulty`, which sort a family's boards, and picking boards by them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.yamlnode import Node, folded, matching, shortened
from tilefolio.solver.model.family import BoardFamily, Subject

KEYS = ("topics", "difficulty")

Headings = dict[str, list[str]]  # the boards under each word, such as "animals" or "easy"


def read_headings(fields: Mapping[str, Node], boards: Sequence[str]) -> dict[str, Headings]:
    """Those of KEYS that the file has, in the clean form."""
    found: dict[str, Headings] = {}
    taken = {folded(name) for name in boards}
    for key in (key for key in KEYS if key in fields):
        if not (fields[key].is_mapping and (entries := fields[key].entries())):
            raise fields[key].expected("boards by a word, such as {animals: [cat, swan]}")
        found[key] = {}
        for typed, listed in entries.items():
            word = " ".join(typed.split())
            if "," in word or folded(word) in taken:
                cause = "has a comma" if "," in word else "is already a board, topic or difficulty"
                raise listed.error(f"'{shortened(word)}' {cause}. Choose another word.")
            taken.add(folded(word))
            found[key][word] = [*dict.fromkeys(_board(item, boards) for item in listed.items())]
    return found


def _board(node: Node, boards: Sequence[str]) -> str:
    typed = " ".join(node.word("a board's name").split())
    if len(found := matching(typed, boards)) == 1:
        return boards[found[0]]
    hint = shortened(suggestion(typed, boards))
    raise node.error(f"there is no board '{shortened(typed)}'. {hint}")


def headings_of(subject: Subject) -> dict[str, Headings]:
    """A family's topics and difficulties. Most have neither."""
    return {key: subject.definition[key] for key in KEYS if key in subject.definition}


def picked(subject: Subject, words: str | None) -> Subject:
    """The family of the boards that these topics, difficulties and names pick.

    A board must have one of the topics or names, if any are given, and one of the difficulties.
    """
    if words is None:
        return subject
    if not isinstance(subject, BoardFamily) or subject.kind != "boards":
        cause = (
            f"{option('pick')} chooses among a file's 'boards', so not with a member or by pieces."
        )
        if "boards" not in subject.definition and not subject.whole.member:
            cause = f"{option('pick')} chooses among 'boards', and this file has none."
        raise InputError(cause, subject.origin)
    headings = headings_of(subject)
    levels = headings.get("difficulty", {})
    subjects = headings.get("topics", {}) | {name: [name] for name in subject.names}
    asked = [_word(word, [*levels, *subjects], subject) for word in words.split(",")]
    kept = set(subject.names)
    for known in (subjects, levels):
        if own := [word for word in asked if word in known]:
            kept &= {name for word in own for name in known[word]}
    if not kept:
        raise InputError(f"no board is {' and '.join(asked)}. Pick more widely.", subject.origin)
    return _narrowed(subject, kept)


def _word(typed: str, known: Sequence[str], family: BoardFamily) -> str:
    typed = " ".join(typed.split())
    if len(found := {known[n] for n in matching(typed, known)}) == 1:
        return found.pop()
    hint = suggestion(typed, known)
    if not hint.endswith("?"):
        words = [word for each in headings_of(family).values() for word in each]
        hint = f"Give {', '.join([*words, 'or '] if words else [])}the names of boards."
    raise InputError(f"there is no '{shortened(typed)}' to pick. {hint}", family.origin)


def _narrowed(family: BoardFamily, kept: set[str]) -> BoardFamily:
    members = [puzzle for puzzle in family.members if puzzle.member in kept]
    boards = {name: board for name, board in family.keys["boards"].items() if name in kept}
    keys: dict[str, object] = {}
    for key, headings in headings_of(family).items():
        left = {word: [name for name in own if name in kept] for word, own in headings.items()}
        if left := {word: own for word, own in left.items() if own}:
            keys[key] = left
    # As if the file had only these boards: `whole` is the first, under the family's own name.
    whole = family.whole
    first = {key: value for key, value in members[0].definition.items() if key != "title"}
    definition = {key: first.get(key, value) for key, value in whole.definition.items()} | first
    whole = replace(
        members[0], name=whole.name, title=whole.title, member=None, definition=definition
    )
    return replace(family, whole=whole, members=members, keys=keys | {"boards": boards})
