"""From the entries as typed to pieces: one for each shape, each with its own name and letter."""

import itertools
import math
import string
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from tilefolio.common.limits import PIECE_CELLS, PIECES
from tilefolio.solver.grids.marks import UNMARKED
from tilefolio.solver.grids.piecesets import ShapeT
from tilefolio.solver.model.puzzle import PieceType
from tilefolio.solver.puzzlefile.entries import PieceEntry
from tilefolio.solver.puzzlefile.geometry import Geometry

_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits


def _name(entry: PieceEntry[ShapeT]) -> str:
    return entry.names[0] if entry.names else ""


def _called(entry: PieceEntry[ShapeT]) -> str:
    name = f"'{entry.names[0]}'" if entry.names else "the piece"
    return f"{name} (line {entry.node.line})" if isinstance(entry.node.line, int) else name


def _what(entry: PieceEntry[ShapeT]) -> str:
    return "shape" if entry.marking == UNMARKED else "shape and marks"


def _rivalry(one: PieceEntry[ShapeT], other: PieceEntry[ShapeT]) -> str:
    """Why two pieces that share only some of their faces are refused."""
    both = f"{_called(one)} and {_called(other)}"
    if one.flip and other.flip:
        return (
            f"{both} look the same on one side but not on the other, so a solution could not "
            "tell them apart. Give them the same 'back', or a mark that differs."
        )
    key = "flip" if one.turn == other.turn else "turn"
    return (
        f"{both} have the same {_what(one)}, but only one of them may {key}, so a solution could "
        f"not tell them apart. Give both the same '{key}'."
    )


def _merged(first: PieceEntry[ShapeT], second: PieceEntry[ShapeT]) -> PieceEntry[ShapeT]:
    # The lesser name stays, so that the order of the entries changes nothing.
    kept: PieceEntry[ShapeT]
    other: PieceEntry[ShapeT]
    kept, other = sorted((first, second), key=lambda entry: (not entry.names, entry.names[:1]))
    both = f"{_called(first)} and {_called(second)} have the same {_what(first)}"
    if second.names and first.names and second.names[0] not in (first.names[0], *first.aliases):
        second.node.warn(
            f"{both}, so they are copies of one piece, which has both names. If that is no slip, "
            "list it once, with 'copies' and 'aliases'."
        )
    aliases = {*kept.aliases, *other.names[:1], *other.aliases}.difference(kept.names[:1])
    grouped = first.groups or second.groups
    return replace(
        kept,
        names=tuple(dict.fromkeys(kept.names + other.names)),
        fewest=first.fewest + second.fewest,
        most=first.most + second.most,
        flip=first.flip or second.flip,
        turn=first.turn or second.turn,
        colour=kept.colour or other.colour,
        aliases=tuple(sorted(aliases)),
        groups=tuple(sorted(first.by_group() + second.by_group())) if grouped else (),
    )


def _by_shape(
    entries: Iterable[PieceEntry[ShapeT]], geometry: Geometry[ShapeT]
) -> list[PieceEntry[ShapeT]]:
    kinds: dict[frozenset[Hashable], PieceEntry[ShapeT]] = {}
    owners: dict[Hashable, frozenset[Hashable]] = {}
    cells = 0
    for count, entry in enumerate(entries, 1):
        cells += geometry.size(entry.shape)
        PIECES.check(count, entry.node.file, entry.node.line, "List equal pieces with 'copies'.")
        PIECE_CELLS.check(cells, entry.node.file, entry.node.line)
        if not entry.most:
            continue
        faces = entry.faces(geometry)
        if faces in kinds:
            kinds[faces] = _merged(kinds[faces], entry)
        elif rivals := [owners[face] for face in faces if face in owners]:
            rival = next(other for key, other in kinds.items() if key in rivals)
            raise entry.node.error(_rivalry(rival, entry))
        else:
            kinds[faces] = entry
            owners.update(dict.fromkeys(faces, faces))
    return list(kinds.values())


def _with_names(
    entries: list[PieceEntry[ShapeT]], geometry: Geometry[ShapeT]
) -> list[PieceEntry[ShapeT]]:
    """A set's piece whose name is taken gets its size too (T4, T5); one without gets a letter."""
    uses = Counter(map(_name, entries))
    spare = (letter for letter in _any_letters() if letter not in uses)
    named: dict[str, PieceEntry[ShapeT]] = {}
    entry: PieceEntry[ShapeT]
    for entry in entries:
        name = _name(entry) or next(spare)
        if entry.from_set and uses[name] > 1:
            stem = name.rstrip("'")
            name = f"{stem}{geometry.area(entry.shape)}{name[len(stem) :]}"
        if name in named:
            differ = "shapes" if entry.marking == UNMARKED else "shapes or marks"
            raise entry.node.error(
                f"two pieces of different {differ} are both named '{name}': this one and "
                f"{_called(named[name])}. Rename one of them."
            )
        named[name] = replace(entry, names=(name, *entry.names))
    return [named[name] for name in sorted(named)]


def _any_letters() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(_LETTERS, repeat=length))


def _wishes(name: str, cases: bool) -> list[str]:
    """The letters that would call the name to mind, best first."""
    wishes = [letter.upper() for letter in name if letter.isalpha()]
    wishes += [letter.lower() for letter in wishes[:1] if cases]
    return [wish for wish in wishes if _fits_a_column(wish)]


def _fits_a_column(text: str) -> bool:
    return len(text) == 1 and text.isalnum() and unicodedata.east_asian_width(text) not in "WF"


def letters_for(names: Sequence[str], cases: bool = True) -> dict[str, str]:
    """A different letter for each name. Those that come first choose first.

    Without `cases`, n is not given beside N: instructions are read aloud, and engraved small.
    """
    letters = {name: name for name in names if _fits_a_column(name)}
    if not cases and len(letters) < len(names):  # among letters, a digit would pass for a length
        letters = {name: name for name in letters if not name.isdigit()}
    taken = set(letters)
    wishes = {name: _wishes(name, cases) for name in names if name not in letters}
    if not cases:  # names such as S1 to S6 get A to F, since no letter calls one of them to mind
        shared = Counter(tuple(wished) for wished in wishes.values())
        wishes = {name: wished for name, wished in wishes.items() if shared[tuple(wished)] < 3}
    for rank in range(max(map(len, wishes.values()), default=0)):
        for name, wished in wishes.items():
            if name not in letters and wished[rank:] and wished[rank] not in taken:
                letters[name] = wished[rank]
                taken.add(wished[rank])
    spare = (letter for letter in _any_letters() if letter not in taken)
    return {name: letters.get(name) or next(spare) for name in names}


def distinct_entries(
    entries: Iterable[PieceEntry[ShapeT]], geometry: Geometry[ShapeT]
) -> list[PieceEntry[ShapeT]]:
    """One entry for each shape, sorted by name."""
    return _with_names(_by_shape(entries, geometry), geometry)


def pieces_of(
    entries: Sequence[PieceEntry[ShapeT]], geometry: Geometry[ShapeT], board: ShapeT
) -> tuple[PieceType[ShapeT], ...]:
    largest_first = sorted(entries, key=lambda entry: -geometry.area(entry.shape))
    letters = letters_for([entry.names[0] for entry in largest_first], geometry.flips)
    pieces = []
    for entry in entries:
        name, most = entry.names[0], entry.most
        if math.isinf(most):
            most = max(1, entry.fewest, geometry.area(board) // geometry.area(entry.shape))
        grouped = Counter[str]()
        for group, _, copies in entry.groups:
            grouped[group] += int(min(copies, most))
        pieces.append(
            PieceType(
                name,
                letters[name],
                entry.shape,
                entry.fewest,
                int(most),
                entry.flip,
                entry.colour,
                tuple(each for each in grouped.items() if each[0]),
                entry.turn,
                entry.marking,
                entry.aliases,
            )
        )
    return tuple(pieces)
