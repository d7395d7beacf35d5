"""A puzzle or a family with other pieces, labels or cells, and the words for its parts."""

from collections.abc import Mapping, Sequence
from typing import Any

from tilefolio.common.yamlfile import node_of
from tilefolio.solver.grids.grid import Cell, Labels, Shape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import CrossedFamily, Family, PieceFamily, Subject
from tilefolio.solver.placements.tables import on_cells
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.puzzlefile.families import build_puzzle


def designed_from(subject: Subject) -> Subject:
    """The puzzle or family without its choices of pieces, since a design makes its own."""
    if isinstance(subject, PieceFamily):
        return subject.whole
    return subject.boards if isinstance(subject, CrossedFamily) else subject


def whole_of(subject: Subject) -> CellPuzzle:
    return on_cells(subject.whole, "design needs a grid of cells.")


def member_of(subject: Subject, index: int) -> CellPuzzle:
    return whole_of(subject[index] if isinstance(subject, Family) else subject)


def member_names(subject: Subject) -> Sequence[str]:
    return subject.names if isinstance(subject, Family) else [subject.member or subject.name]


def largest_member(subject: Subject) -> CellPuzzle:
    return max(map(whole_of, subject.samples), key=lambda member: len(member.board))


def has_mixed_areas(subject: Subject) -> bool:
    return len({len(member.board) for member in subject.samples}) > 1


def cell_name(puzzle: CellPuzzle, cell: Cell) -> str:
    return puzzle.labels.get(cell) or f"the cell at {puzzle.grid.write_cell(cell, puzzle.tray)}"


def rewritten(subject: Subject, keys: Mapping[str, Any]) -> Subject:
    """The puzzle of the same file with these keys."""
    return build_puzzle(node_of(subject.definition | dict(keys), subject.origin), subject.name)


def with_board(subject: Subject, cells: Shape, labels: Labels) -> Subject:
    """The puzzle of a file that has one board, with this one in its place."""
    keys = CellGeometry(whole_of(subject).grid).write_labelled(cells, labels)
    kept = {key: value for key, value in subject.definition.items() if key != "labels"}
    return build_puzzle(node_of(kept | keys, subject.origin), subject.name)
