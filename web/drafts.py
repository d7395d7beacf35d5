"""A draft is a puzzle as the page draws it. It may be unfinished, and lie anywhere on the grid."""

import re
from typing import Any, Literal

from msgspec import Struct

from tilefolio.solver.analysis.challenges.moves import Move, geometry_of, standard
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import PieceType, Puzzle
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.web.sites import Sites, board_sites, key_of, sites_of


class DraftBoard(Struct):
    name: str
    shape: Sites
    labels: dict[str, str]


class DraftPiece(Struct):
    name: str
    shape: Sites
    copies: str = "1"
    flip: bool = True
    colour: str | None = None
    origin: tuple[str, str] | None = None  # the set that it is from, and its name there


class Laid(Struct):
    piece: int
    shape: Sites

    @classmethod
    def of(cls, move: Move) -> "Laid":
        shape = move.shape if isinstance(move.shape, frozenset) else standard(move.shape)
        return cls(move.piece, sites_of(shape))


Open = None | Literal["date"] | int | list[list[str]]


class Draft(Struct):
    title: str
    source: str
    grid: str
    boards: list[DraftBoard]  # none stands for every convex board
    pieces: list[DraftPiece]
    fixed: list[Laid]
    open: Open


def _board(puzzle: Puzzle, name: str) -> DraftBoard:
    if not isinstance(puzzle, CellPuzzle):
        return DraftBoard(name, sites_of(puzzle.board), {})
    labels = {key_of(cell): text for cell, text in puzzle.labels.items()}
    return DraftBoard(name, board_sites(geometry_of(puzzle), puzzle.tray), labels)


def _origin(piece: PieceType[Any], geometry: Geometry[Any], text: str) -> tuple[str, str] | None:
    """Only the sets that the file names are tried, since growing a large one takes time."""
    faces = geometry.faces(piece.shape, piece.flip)
    for name in (name for name in geometry.sets if name in text):
        for member in geometry.members(name):
            named = re.fullmatch(rf"{re.escape(member.names[0])}\d*", piece.name)
            if named and geometry.faces(member.shape, piece.flip) == faces:
                return name, member.names[0]
    return None


def _open(typed: Any) -> Open:
    """Cells that are given by their addresses can't be drawn, and stay in the text alone."""
    if isinstance(typed, list):
        return [group if isinstance(group, list) else [group] for group in typed]
    return None if isinstance(typed, dict) else typed


def draft_of(subject: Subject, text: str) -> Draft:
    puzzle, definition = subject.whole, subject.definition
    geometry, boards = geometry_of(puzzle), [_board(puzzle, "")]
    if isinstance(subject, Family) and subject.has_own_boards:
        drawn = subject if subject.kind == "boards" else ()
        boards = [_board(member, member.member or "") for member in drawn]
    pieces = [
        DraftPiece(
            piece.name,
            sites_of(piece.shape),
            str(typed.get("copies", 1)),
            piece.flip,
            piece.colour,
            _origin(piece, geometry, text),
        )
        for piece, typed in zip(puzzle.pieces, definition["pieces"], strict=True)
    ]
    return Draft(
        definition.get("title", ""),
        puzzle.source,
        geometry.name,
        boards,
        pieces,
        list(map(Laid.of, puzzle.fixed)),
        _open(definition.get("open")),
    )
