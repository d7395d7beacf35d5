"""Families: puzzles that differ in their board, their open cells or their pieces."""

import itertools
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.yamlnode import folded, matching, shortened
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.areas import areas, left_bare, left_to_lay
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.dates import Date, date_named
from tilefolio.solver.model.puzzle import PieceType, Puzzle

PuzzleT = TypeVar("PuzzleT", bound=Puzzle)


@dataclass(frozen=True)
class Family(ABC):
    """Several puzzles from one file, in order. Each is a *member*."""

    whole: Puzzle  # what the members are made from: the first board, with every piece
    # The keys of the file that make it a family, such as `boards`.
    keys: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False)  # as a puzzle's

    has_own_boards: ClassVar[bool] = False  # False if all members lie on the board of `whole`

    @property
    @abstractmethod
    def kind(self) -> str:
        """What the members differ in: one of the catalog's FAMILIES."""

    @property
    @abstractmethod
    def names(self) -> Sequence[str]: ...

    @abstractmethod
    def __getitem__(self, index: int) -> Puzzle: ...

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.__getitem__, range(len(self.names)))

    @property
    def name(self) -> str:
        return self.whole.name

    @property
    def title(self) -> str:
        return self.whole.title

    @property
    def source(self) -> str:
        return self.whole.source

    @property
    def origin(self) -> str:
        return self.whole.origin

    @property
    def pieces(self) -> tuple[PieceType[Any], ...]:
        return self.whole.pieces

    @cached_property
    def definition(self) -> dict[str, Any]:
        """The file in its clean form, which reads back as this family."""
        return with_keys(self.whole.definition, self.keys)

    @property
    def samples(self) -> Sequence[Puzzle]:
        """Enough members to check the areas of all."""
        return [self[0]]

    def single(self) -> NoReturn:
        """Refuses a job that works on one puzzle, and says how to choose a member."""
        example = "today" if self.kind == "date" else f"'{self.names[0]}'" if self.names else "NAME"
        cause = "is a family, and this works on one of its members."
        raise InputError(f"{cause} Choose one: {option('member', example)}.", self.origin)

    def with_copies(self, copies: Sequence[int]) -> Self:
        """The same family with just so many of each piece."""
        return replace(self, whole=with_copies(self.whole, copies))

    def facts(self, index: int) -> dict[str, Any]:
        """What a catalog says of a member, besides its name, outline and solutions."""
        return {}

    def member(self, name: str) -> Puzzle:
        """The member with this name, in any letter case, or with this number, counted from 1."""
        found = matching(name, self.names, _words)
        return self[found[0] if len(found) == 1 else self._otherwise(name)]

    def _otherwise(self, name: str) -> int:
        if re.fullmatch(r"\d{1,9}", name.strip()) and 1 <= int(name) <= len(self.names):
            return int(name) - 1
        hint = suggestion(name, self.names)
        if not hint.endswith("?") and len(self.names) > 12:
            hint = f"They run from '{self.names[0]}' to '{self.names[-1]}'."
        raise InputError(f"there is no member '{shortened(name)}'. {hint}", self.origin)


Subject = Puzzle | Family  # what a puzzle file describes


def with_keys(definition: Mapping[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """A definition with these keys before its pieces. `boards` takes the place of `board`."""
    items, at = list(definition.items()), list(definition).index("pieces")
    merged = dict([*items[:at], *keys.items(), *items[at:]])
    if "boards" in keys:
        del merged["board"]
    return merged


def _words(name: str) -> list[str]:
    return sorted(map(folded, re.split(r"[\s,]+", name.strip())))


def as_member(puzzle: PuzzleT, name: str, keys: Mapping[str, Any], **fields: Any) -> PuzzleT:
    """The puzzle under a member's name, with these keys in its definition, and these fields."""
    title = f"{puzzle.title}: {name}"
    definition = {"title": title} | {k: v for k, v in puzzle.definition.items() if k != "title"}
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")
    names: dict[str, Any] = {
        "name": f"{puzzle.name}-{stem}".rstrip("-"),
        "title": title,
        "member": name,
    }
    return replace(puzzle, **names | fields, definition=definition | dict(keys))


@dataclass(frozen=True)
class BoardFamily(Family):
    """Several boards for one set of pieces: those of `boards`, or every convex one."""

    members: Sequence[Puzzle]
    has_own_boards = True

    @property
    def kind(self) -> str:
        return "boards" if "boards" in self.keys else "convex"

    def with_copies(self, copies: Sequence[int]) -> Self:
        members = [with_copies(puzzle, copies) for puzzle in self.members]
        return replace(super().with_copies(copies), members=members)

    @cached_property
    def names(self) -> list[str]:
        return [puzzle.member or "" for puzzle in self.members]

    def __getitem__(self, index: int) -> Puzzle:
        return self.members[index]

    @property
    def samples(self) -> Sequence[Puzzle]:
        return self.members[: 1 if self.kind == "convex" else None]


@dataclass(frozen=True)
class OpenFamily(Family):
    """One board, on which each member leaves other cells open: one from each of the `lists`."""

    whole: CellPuzzle
    lists: Sequence[Sequence[Cell]]
    choices: Sequence[tuple[Cell, ...]]  # each member's, in the order of the lists
    dates: Sequence[Date] = ()  # each member's, if it is a calendar

    @property
    def kind(self) -> str:
        return "date" if self.dates else "open"

    def _name(self, cell: Cell) -> str:
        whole = self.whole
        return whole.labels.get(cell) or ",".join(
            map(str, whole.grid.write_cell(cell, whole.board))
        )

    @cached_property
    def names(self) -> list[str]:
        return [" ".join(map(self._name, cells)) for cells in self.choices]

    def __getitem__(self, index: int) -> CellPuzzle:
        whole, cells = self.whole, self.choices[index]
        labels, uses = (
            [whole.labels.get(cell, "") for cell in cells],
            Counter(whole.labels.values()),
        )
        named: Any = labels
        if any(uses[label] != 1 for label in labels):
            named = {"at": [whole.grid.write_cell(cell, whole.board) for cell in cells]}
        changes = {"board": whole.board.difference(cells), "open_cells": tuple(sorted(cells))}
        return as_member(whole, self.names[index], {"open": named}, **changes)

    @cached_property
    def _numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(sorted(self.whole.board))}

    def facts(self, index: int) -> dict[str, Any]:
        cells = sorted(map(self._numbers.__getitem__, self.choices[index]))
        facts: dict[str, Any] = {"open": tuple(cells)}
        if self.dates:
            facts |= {"date": self.dates[index][:2], "weekday": self.dates[index].weekday}
        return facts

    def in_year(self, year: int) -> Self:
        """A calendar with weekdays, with only the members that the year has, if it has any."""
        kept = [n for n, date in enumerate(self.dates) if date.has_its_weekday_in(year)]
        choices, dates = [self.choices[n] for n in kept], [self.dates[n] for n in kept]
        return replace(self, choices=choices, dates=dates) if kept else self

    def _otherwise(self, name: str) -> int:
        if self.dates and (date := date_named(name)):
            date = date if self.dates[0].weekday is not None else date._replace(weekday=None)
            if date in self.dates:
                return self.dates.index(date)
        return super()._otherwise(name)


@dataclass(frozen=True)
class PieceFamily(Family):
    """The choices among optional pieces. Only a search can tell which of them are members."""

    choices: Sequence[tuple[int, ...]] = ()  # the copies of each piece

    @property
    def kind(self) -> str:
        return "pieces"

    @property
    def samples(self) -> Sequence[Puzzle]:
        return [self.whole]

    @cached_property
    def names(self) -> list[str]:
        return [copies_name(self.whole, copies) for copies in self.choices]

    def __getitem__(self, index: int) -> Puzzle:
        return self.choosing(self.choices[index])

    def choosing(self, copies: Sequence[int]) -> Puzzle:
        return as_member(with_copies(self.whole, copies), copies_name(self.whole, copies), {})

    def facts(self, index: int) -> dict[str, Any]:
        return _pieces_used(self.whole, self.choices[index])

    def member(self, name: str) -> Puzzle:
        """The pieces' names or letters, each repeated or with its copies, as in "F L×2"."""
        pieces, copies = self.whole.pieces, Counter[int]()
        known = {piece.letter: n for n, piece in enumerate(pieces)}
        known |= {name: n for n, piece in enumerate(pieces) for name in piece.aliases}
        known |= {piece.name: n for n, piece in enumerate(pieces)}
        known = {key.casefold(): n for key, n in known.items()} | known
        names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        entry, rest = re.compile(rf"[\s,+]*({names})(?:\s*[×*](\d{{1,4}}))?[\s,+]*"), name
        while match := entry.match(rest) or entry.match(rest.casefold()):
            copies[known[match[1]]] += int(match[2] or 1)
            rest = rest[match.end() :]
        if rest or not copies:
            hint = suggestion(rest, [piece.name for piece in pieces])
            raise InputError(f"there is no piece '{shortened(rest)}'. {hint}", self.origin)
        fixed = Counter(one.piece for one in self.whole.fixed)
        for index, piece in enumerate(pieces):
            if not max(piece.fewest, fixed[index]) <= copies[index] <= piece.most:
                cause = f"no member has {copies[index]} of piece '{piece.name}'."
                raise InputError(cause, self.origin)
        return self.choosing([copies[index] for index in range(len(pieces))])


def copies_name(puzzle: Puzzle, copies: Sequence[int]) -> str:
    used = ((piece.name, n) for piece, n in zip(puzzle.pieces, copies, strict=True) if n)
    return " ".join(name + f"×{n}" * (n > 1) for name, n in used)


def _entries_of(puzzle: Puzzle, index: int, copies: int) -> Iterator[dict[str, Any]]:
    """The definition of so many copies of a piece. Its groups are filled first."""
    piece = puzzle.pieces[index]
    own = [entry for entry in puzzle.definition["pieces"] if entry["name"] == piece.name]
    for entry in sorted(own, key=lambda entry: "group" not in entry):
        taken = min(copies, dict(piece.groups).get(entry.get("group"), copies))
        if taken:
            plain = {key: value for key, value in entry.items() if key != "copies"}
            yield plain | ({"copies": taken} if taken > 1 else {})
        copies -= taken


def with_copies(puzzle: PuzzleT, copies: Sequence[int]) -> PuzzleT:
    """The puzzle with just so many of each piece, and without those of which there are none."""
    kept = [index for index, n in enumerate(copies) if n]
    entries = [entry for index in kept for entry in _entries_of(puzzle, index, copies[index])]
    return replace(
        puzzle,
        definition=puzzle.definition | {"pieces": entries},
        pieces=tuple(replace(puzzle.pieces[n], fewest=copies[n], most=copies[n]) for n in kept),
        fixed=tuple(replace(one, piece=kept.index(one.piece)) for one in puzzle.fixed),
    )


@dataclass(frozen=True)
class CrossedFamily(Family):
    """Each member of another family with each choice of its pieces, named as in "cat: F L×2".

    As in a `PieceFamily`, only a search can tell which choices are members.
    """

    boards: Family
    choices: Sequence[tuple[int, tuple[int, ...]]] = ()  # a member of `boards`, and the copies
    has_own_boards = True

    @classmethod
    def of(cls, boards: Family) -> Self:
        return cls(boards.whole, boards, keys=boards.keys, notes=boards.notes)

    @property
    def kind(self) -> str:
        return "boards"

    @property
    def samples(self) -> Sequence[Puzzle]:
        return self.boards.samples

    @cached_property
    def names(self) -> list[str]:
        boards = self.boards.names
        return [f"{boards[n]}: {copies_name(self.whole, copies)}" for n, copies in self.choices]

    def __getitem__(self, index: int) -> Puzzle:
        board, copies = self.choices[index]
        return replace(PieceFamily(self.boards[board]).choosing(copies), member=self.names[index])

    def facts(self, index: int) -> dict[str, Any]:
        return _pieces_used(self.whole, self.choices[index][1])

    def member(self, name: str) -> Puzzle:
        board_name, _, pieces = name.rpartition(":")
        board = self.boards.member(board_name)
        chosen = PieceFamily(board).member(pieces)
        return replace(chosen, member=f"{board.member}: {chosen.member}")


def _pieces_used(puzzle: Puzzle, copies: Sequence[int]) -> dict[str, Any]:
    return {"pieces": {piece.name: n for piece, n in zip(puzzle.pieces, copies, strict=True) if n}}


def _copy_ranges(puzzle: Puzzle) -> list[range]:
    """The copies that a choice may have of each piece, the most first."""
    return [
        range(piece.most, piece.most - (at_most - at_least) - 1, -1)
        for piece, (at_least, at_most) in zip(puzzle.pieces, left_to_lay(puzzle), strict=True)
    ]


def count_piece_choices(puzzle: Puzzle) -> int:
    """How many `piece_choices` there are."""
    board, *sizes = (sum(measures.values()) for measures in areas(puzzle))
    least, most = left_bare(puzzle)
    ways = Counter[Any](range(least, most + 1))  # to make each area
    for size, copies in zip(sizes, _copy_ranges(puzzle), strict=True):
        before, ways = ways, Counter()
        for n, (area, count) in itertools.product(copies, before.items()):
            if area + n * size <= board:
                ways[area + n * size] += count
    return ways[board]


def piece_choices(puzzle: Puzzle, order: Sequence[int] = ()) -> Iterator[tuple[int, ...]]:
    """Each choice of copies that has the board's area. Pieces early in `order` are used first."""
    board, *sizes = (sum(measures.values()) for measures in areas(puzzle))
    order, ranges = order or range(len(sizes)), _copy_ranges(puzzle)
    least, most = left_bare(puzzle)
    # The areas that the pieces from each one on can add up to.
    sums: list[set[Any]] = [set(range(least, most + 1))]
    for piece in reversed(order):
        totals = (n * sizes[piece] + rest for n, rest in itertools.product(ranges[piece], sums[0]))
        sums.insert(0, {total for total in totals if total <= board})

    def extended(chosen: dict[int, int], room: Any) -> Iterator[tuple[int, ...]]:
        if room not in sums[len(chosen)]:
            return
        if len(chosen) == len(order):
            yield tuple(chosen[piece] for piece in range(len(order)))
            return
        piece = order[len(chosen)]
        for n in ranges[piece]:
            if (rest := room - n * sizes[piece]) in sums[len(chosen) + 1]:
                yield from extended(chosen | {piece: n}, rest)

    return extended({}, board)
