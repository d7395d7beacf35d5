"""The keys that make a file a family, or leave cells open: `boards`, `board: convex` and `open`."""

import itertools
import math
import re
from dataclasses import replace
from typing import Any

from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.limits import MEMBERS
from tilefolio.common.yamlnode import Node, folded, matching, shortened
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.grids.picture import one_line
from tilefolio.solver.model.areas import piece_totals
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.dates import calendar_of
from tilefolio.solver.model.family import (
    BoardFamily,
    CrossedFamily,
    Family,
    OpenFamily,
    PieceFamily,
    Subject,
    as_member,
    with_keys,
)
from tilefolio.solver.model.puzzle import Puzzle, SpareCells
from tilefolio.solver.puzzlefile.definition import Draft
from tilefolio.solver.puzzlefile.topics import KEYS as HEADING_KEYS
from tilefolio.solver.puzzlefile.topics import read_headings

_OPEN = "date, a number of cells, or lists of labels such as [[May, Oct], [1]]"


def build_puzzle(root: Node, name: str) -> Subject:
    """The puzzle, or the family, that a file in the clean form describes."""
    return build_drafted(Draft(root, name))


def build_drafted(draft: Draft) -> Subject:
    fields = draft.fields
    if "boards" in fields:
        return _boards(draft, fields["boards"])
    for key in fields.keys() & HEADING_KEYS:
        raise fields[key].error(f"'{key}' sorts 'boards', and this file has none.")
    if folded(one_line(fields["board"])) == "convex":
        return _convex(draft, fields["board"])
    return _opened(draft.puzzle(*draft.board(fields["board"])), fields.get("open"))


def _boards(draft: Draft, node: Node) -> Subject:
    if "labels" in draft.fields:
        raise draft.fields["labels"].error("with 'boards', type the labels in each picture.")
    for key in sorted(draft.fields.keys() & {"marks", "edges"}):
        raise draft.fields[key].error(f"'{key}' needs one board. With 'boards', use 'border'.")
    if not (entries := node.entries()):
        raise node.expected("boards by name, such as {cat: ..., swan: ...}")
    MEMBERS.check(len(entries), node.file, node.line)
    puzzles: dict[str, Puzzle] = {}
    for typed, board in entries.items():
        if not (name := " ".join(typed.split())) or name in puzzles:
            raise board.error(f"each board needs a name of its own, unlike '{shortened(typed)}'.")
        puzzle = _opened(draft.puzzle(*draft.board(board)), draft.fields.get("open"))
        if isinstance(puzzle, Family) or puzzle.member:
            raise draft.fields["open"].error("with 'boards', 'open' can only be a number of cells.")
        puzzles[name] = puzzle
    members = [as_member(puzzle, name, {}) for name, puzzle in puzzles.items()]
    boards = {name: puzzle.definition["board"] for name, puzzle in puzzles.items()}
    whole = next(iter(puzzles.values()))
    return BoardFamily(
        whole, members, keys=read_headings(draft.fields, [*boards]) | {"boards": boards}
    )


def _convex(draft: Draft, node: Node) -> Subject:
    for key in draft.fields.keys() & {"open", "labels", "fixed", "marks", "edges"}:
        raise draft.fields[key].error(f"'{key}' needs one board, and 'convex' stands for many.")
    if draft.area is None:
        raise node.error("convex boards have the pieces' area, so 'copies' must be single numbers.")
    try:
        boards = draft.geometry.convex_boards(draft.area)
    except InputError as error:
        raise node.error(error.cause) from None
    if not boards:
        raise node.error("no convex board on this grid has the pieces' area.")
    puzzles = [draft.puzzle(board, {}) for board in boards]
    members = [as_member(puzzle, str(number), {}) for number, puzzle in enumerate(puzzles, 1)]
    return BoardFamily(puzzles[0], members, keys={"board": "convex"})


def _opened(puzzle: Puzzle, node: Node | None) -> Subject:
    if node is None:
        return puzzle
    if not isinstance(puzzle, CellPuzzle):
        raise node.error(f"the {puzzle.definition['grid']} grid has no cells to leave open.")
    if not node.value:
        raise node.expected(_OPEN)
    word = node.word(_OPEN) if node.is_text else ""
    if node.is_mapping:
        fields = node.fields(("cells", "at"))
        if len(fields) != 1:
            raise node.error("give either the 'cells' that may stay open, or those 'at' which.")
        [(key, listed)] = fields.items()
        cells = [puzzle.grid.read_cell(item, puzzle.board) for item in listed.items()]
        if key == "cells":
            return _with_spare(puzzle, node, frozenset(cells), None)
        return _open_family(puzzle, node, [[cell] for cell in cells])
    if re.fullmatch(r"\d+(\.0)?", word):
        count = node.integer(0, len(puzzle.board) - 1)
        return _with_spare(puzzle, node, puzzle.board, count) if count else puzzle
    if not puzzle.labels:
        raise node.error("the board has no labels. Type a word or a number for each of its cells.")
    if folded(word) in ("date", "dates") and word not in puzzle.labels.values():
        try:
            lists, dates = calendar_of(puzzle.labels)
        except InputError as error:
            raise node.error(f"open: date: {error.cause}") from None
        return _checked(OpenFamily(puzzle, lists, [*dates.values()], [*dates]), node, "date")
    lists = [[_labelled(puzzle, label) for label in item.items()] for item in node.items()]
    return _open_family(puzzle, node, lists)


def _labelled(puzzle: CellPuzzle, node: Node) -> Cell:
    word = " ".join(node.word("a label").split())
    found = matching(word, puzzle.labels.values())
    if found[1:]:
        raise node.error(f"the label '{word}' is on {len(found)} cells, so it names no one.")
    if found:
        return [*puzzle.labels][found[0]]
    hint = suggestion(word, dict.fromkeys(puzzle.labels.values()))
    raise node.error(f"the board has no label '{shortened(word)}'. {shortened(hint)}")


def _open_family(puzzle: CellPuzzle, node: Node, lists: list[list[Cell]]) -> Subject:
    lists = [[*dict.fromkeys(cells)] for cells in lists]  # a die may show a label twice
    MEMBERS.check(math.prod(map(len, lists)), node.file, node.line)
    choices: dict[frozenset[Cell], tuple[Cell, ...]] = {}
    for choice in itertools.product(*lists):
        if len(set(choice)) == len(choice):
            choices.setdefault(frozenset(choice), choice)
    if not (choices and lists) or len(lists) >= len(puzzle.board):
        raise node.error("name different cells to leave open, and fewer than the board has.")
    typed = [[puzzle.labels.get(cell) for cell in cells] for cells in lists]
    return _checked(OpenFamily(puzzle, lists, [*choices.values()]), node, typed)


def _checked(family: OpenFamily, node: Node, typed: Any) -> Subject:
    """A family of one is that member, under the file's own name and title."""
    whole = family.whole
    for one in whole.fixed:
        if covered := one.shape.intersection(itertools.chain(*family.lists)):
            where = whole.labels.get(min(covered), "a cell")
            raise node.error(f"a fixed piece covers {where}, which is to stay open.")
    MEMBERS.check(len(family.choices), node.file, node.line)
    if len(family.choices) > 1:
        return replace(family, keys={"open": typed})
    member = family[0]
    definition = with_keys(whole.definition, {"open": member.definition["open"]})
    return replace(member, name=whole.name, title=whole.title, definition=definition)


def _with_spare(
    puzzle: CellPuzzle, node: Node, cells: frozenset[Cell], count: int | None
) -> Puzzle:
    """Any `count` of the cells stay uncovered, or without a count as many as the pieces leave."""
    (least, most), *others = piece_totals(puzzle).values()
    if others:
        raise node.error("this grid has cells of several sizes. Name the open ones by labels.")
    addresses = [puzzle.grid.write_cell(cell, puzzle.board) for cell in sorted(cells)]
    typed = {"cells": addresses} if count is None else count
    cells = cells.difference(*(one.shape for one in puzzle.fixed))
    bare = [min(len(cells), max(0, len(puzzle.board) - int(area))) for area in (most, least)]
    spare = SpareCells(cells, *(bare if count is None else [count, count]))
    return replace(puzzle, spare=spare, definition=puzzle.definition | {"open": typed})


def selected(subject: Subject, member: str | None, by_pieces: bool) -> Subject:
    """The family of its choices of pieces, if asked for, and then one of its members."""
    if by_pieces and not isinstance(subject, PieceFamily | CrossedFamily):
        # A name without a choice of pieces after a colon picks the board whose pieces vary.
        if (
            isinstance(subject, Family)
            and member
            and (":" not in member or member in subject.names)
        ):
            subject, member = subject.member(member), None
        subject = _by_pieces(subject)
    if member is None:
        return subject
    if isinstance(subject, Family):
        return replace(subject.member(member), notes=subject.notes)
    if subject.member and folded(subject.member) == folded(member):
        return subject
    cause = f"is a single puzzle, so it has no member '{shortened(member)}'."
    raise InputError(cause, subject.origin)


def _by_pieces(subject: Subject) -> Family:
    if all(piece.fewest == piece.most for piece in subject.pieces):
        cause = f"{option('by_pieces')} needs optional pieces, such as 'copies: 0-1'."
        raise InputError(cause, subject.origin)
    if not isinstance(subject.whole, CellPuzzle):
        raise InputError(f"{option('by_pieces')} needs a grid of cells.", subject.origin)
    if isinstance(subject, Family):
        return CrossedFamily.of(subject)
    return PieceFamily(subject, notes=subject.notes)
