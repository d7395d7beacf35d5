"""A draft is a puzzle as the page draws it. It may be unfinished, and lie anywhere on the grid."""

import itertools
import re
from collections import Counter
from typing import Any, Literal, cast

from msgspec import Struct

from tilefolio.common.yamlfile import node_of
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.products.screen.sites import Sites, board_sites, key_of, sites_of
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import PieceType, Puzzle
from tilefolio.solver.puzzlefile.definition import geometry_of
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.solver.puzzlefile.topics import headings_of
from tilefolio.web.draftmarks import DraftLook, NamedSites, named_sites


class DraftBoard(Struct):
    name: str
    shape: Sites
    labels: dict[str, str]
    headings: dict[str, list[str]] = {}  # its own words under `topics` and `difficulty`
    marks: NamedSites = {}  # without those that `border` gives
    laid: list[LaidPiece] = []  # on no grid, the pieces that were pushed together to make it


class DraftPiece(Struct):
    name: str
    shape: Sites
    copies: str = "1"
    flip: bool = True
    colour: str | None = None
    origin: tuple[str, str] | None = None  # the set that it is from, and its name there
    turn: bool = True
    group: str = ""
    marks: NamedSites = {}
    back: NamedSites | None = None  # as seen through the piece; null if they are the front's
    aliases: list[str] = []


class OpenCells(Struct):
    """Open cells that are given by their places."""

    kind: Literal["at", "cells"]  # all of these stay open, or any of them may
    shape: Sites


Open = None | Literal["date"] | int | list[list[str]] | OpenCells


class PuzzleDraft(Struct):
    title: str
    source: str
    grid: str
    boards: list[DraftBoard]
    pieces: list[DraftPiece]
    fixed: list[LaidPiece]
    open: Open
    convex: bool = False  # every convex board is tried, and the drawn ones are set aside
    border: str = ""
    match: list[tuple[str, str]] = []
    allow: dict[str, list[str]] = {}
    legend: dict[str, DraftLook] = {}
    beads: bool = False


def _board(puzzle: Puzzle, name: str) -> DraftBoard:
    if not isinstance(puzzle, CellPuzzle):
        return DraftBoard(name, sites_of(puzzle.board), {})
    labels = {key_of(cell): text for cell, text in puzzle.labels.items()}
    border = puzzle.definition.get("border")
    single = frozenset(mark for mark in puzzle.marks if not (mark.on_edge and mark.name == border))
    sites = board_sites(geometry_of(puzzle), puzzle.tray)
    return DraftBoard(name, sites, labels, marks=named_sites(single))


def _origin(piece: PieceType[Any], geometry: Geometry[Any], text: str) -> tuple[str, str] | None:
    """Only the sets that the file names are tried, since growing a large one takes time."""
    faces = geometry.marked_faces(piece.shape, piece.flip, piece.turn, piece.marking)
    for name in (name for name in (*geometry.sets, *geometry.marked_sets) if name in text):
        for member in geometry.members(name):
            named = re.fullmatch(rf"{re.escape(member.names[0])}\d*", piece.name)
            if named and faces == geometry.marked_faces(
                member.shape, piece.flip, piece.turn, member.marking
            ):
                return name, member.names[0]
    return None


def _pieces(puzzle: Puzzle, entries: list[dict[str, Any]], text: str) -> list[DraftPiece]:
    """One for each entry of the clean file, in which a piece has one for each of its groups."""
    by_name, pieces = {piece.name: piece for piece in puzzle.pieces}, []
    uses = Counter(typed["name"] for typed in entries)
    for typed in entries:
        piece = by_name[typed["name"]]
        front, back = piece.marking
        is_plain = uses[piece.name] == 1 and not piece.aliases
        pieces.append(
            DraftPiece(
                piece.name,
                sites_of(piece.shape),
                str(typed.get("copies", 1)),
                piece.flip,
                piece.colour,
                _origin(piece, geometry_of(puzzle), text) if is_plain else None,
                piece.turn,
                typed.get("group", ""),
                named_sites(front),
                None if back is None else named_sites(back),
                [*piece.aliases],
            )
        )
    return pieces


def _open(typed: Any, puzzle: Puzzle) -> Open:
    if isinstance(typed, dict) and isinstance(puzzle, CellPuzzle):
        [(kind, addresses)] = typed.items()
        cells = (puzzle.grid.read_cell(node_of(each, kind), puzzle.tray) for each in addresses)
        return OpenCells(kind, sites_of(frozenset(cells)))
    if isinstance(typed, list):
        return [group if isinstance(group, list) else [group] for group in typed]
    return cast(Open, typed)


def draft_of(subject: Subject, text: str) -> PuzzleDraft:
    puzzle, definition = subject.whole, subject.definition
    geometry, boards = geometry_of(puzzle), [_board(puzzle, "")]
    if isinstance(subject, Family) and subject.has_own_boards:
        drawn = subject if subject.kind == "boards" else ()
        boards = [_board(member, member.member or "") for member in drawn]
        for board, (key, lists) in itertools.product(boards, headings_of(subject).items()):
            board.headings[key] = [word for word, names in lists.items() if board.name in names]
    pieces = _pieces(puzzle, definition["pieces"], text)
    fixed = [LaidPiece.of(puzzle, each) for each in puzzle.fixed]
    for laid in fixed:
        laid.piece = [piece.name for piece in pieces].index(puzzle.pieces[laid.piece].name)
    return PuzzleDraft(
        definition.get("title", ""),
        puzzle.source,
        geometry.name,
        boards,
        pieces,
        fixed,
        _open(definition.get("open"), puzzle),
        convex=not boards,
        border=definition.get("border", ""),
        match=list(map(tuple, definition.get("match", ()))),
        allow=definition.get("allow", {}),
        legend={name: DraftLook(**look) for name, look in definition.get("legend", {}).items()},
        beads=definition.get("beads", False),
    )
