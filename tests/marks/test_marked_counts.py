"""Counts of puzzles with marks, judged by known figures and by a plain search."""

import csv
import random
from pathlib import Path

import marked_oracle
import pytest

from tilefolio.catalog import verify, write_catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.grids.marks import EDGE_GRIDS, Mark, MarkedShape, Marking
from tilefolio.solver.model.family import PieceFamily
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.marks import write_marking, write_marks

pytestmark = pytest.mark.filterwarnings("ignore::tilefolio.common.errors.InputWarning")

CASES = Path(__file__).parent / "cases"
EXPECTED = list(csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
BOARDS = {
    "square": ["2x3", "3x3", "2x2", "2x4"],
    "hex": [".o.o./o.o.o/.o.o.", "2x3", "2x2"],
    "triangle": ["^v^/v^v", "..^../.^v^./^v^v^", "2x2"],
    "cube": ["2x2x2", "1x2x3"],
    "ball": ["pyramid 2", "2x3"],
    "disc": ["o.o", ".o./o.o"],
    "tan": ["1x1"],
    "kite": ["1x1"],
    "drafter": ["1x1"],
}


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_known_counts(row):
    found = count(load_puzzle(CASES / row["file"]))
    assert found.total == int(row["total"])
    assert row["distinct"] in ("-", str(found.distinct))


def cut_up(grid, board, chance):
    """Random connected parts. A part of the disc grid is one disc with some of its gaps."""
    if grid.name == "disc":
        parts = {cell: {cell} for cell in sorted(board) if not grid.kind(cell)}
        for gap in sorted(board - parts.keys()):
            parts[chance.choice([cell for cell in grid.neighbours(gap) if cell in parts])].add(gap)
        return list(map(frozenset, parts.values()))
    left, parts = set(board), []
    while left:
        part = {min(left)}
        for _ in range(chance.randint(len(board) > 6, max(2, len(board) // 3))):
            beside = sorted({n for cell in part for n in grid.neighbours(cell)} & left - part)
            part.update(chance.sample(beside, len(beside) > 0))
        left -= part
        parts.append(frozenset(part))
    return parts


def random_definition(name, chance):
    """A marked board, cut into pieces. Some then get other backs, copies, or rules."""
    geometry = geometries()[name]
    grid = geometry.grid
    typed = {"grid": name, "board": chance.choice(BOARDS[name])}
    board = puzzle_from_definition(typed | {"pieces": [one_cell(grid)]}).board
    edged = name in EDGE_GRIDS and chance.random() < 0.7
    names = chance.choice(["B", "BW", "BW.", "."] if edged else ["B", "BW", "BW."])
    cells = [cell for cell in sorted(board) if name != "disc" or not grid.kind(cell)]
    ground = {Mark(cell, cell, own) for cell in cells if (own := chance.choice(names)) != "."}
    marks, partner = set(ground), chance.choice([{}, {"b": "c", "c": "b"}]) if edged else {}
    letters, border = chance.choice(["ab", "abc", "abc", "abc."]), chance.choice(["a", "a", ""])
    for cell in cells * edged:
        for other in grid.neighbours(cell):
            own = border if other not in board and border else chance.choice(letters)
            if own != "." and (other not in board or cell < other):
                marks |= {Mark(cell, other, own), Mark(other, cell, partner.get(own, own))}
    rim = {m for m in marks if m.on_edge and m.cell in board and m.beyond not in board}
    shown = chance.choice([ground, set()]) | set(
        chance.sample(sorted(rim), bool(rim) and not border)
    )
    typed |= write_marks(grid, MarkedShape(board, frozenset(shown)))
    typed |= {"border": border} if edged and border else {}
    typed |= {"match": [["b", "c"]]} if partner else {}
    typed |= chance.choice([{}, {}, {"allow": {"B": ["B", "W"]}}])
    rule, copies = chance.choice(["", "", "flip", "turn", "back"]), chance.choice([1, 1, "0-2"])
    pieces = []
    for part in cut_up(grid, board, chance):
        front = frozenset(
            m for m in marks if m.cell in part and (m.beyond not in part or not m.on_edge)
        )
        back = None
        if rule == "back" and grid.flips:
            others = (
                {m._replace(name=n) for n in ("abc" if m.on_edge else "BW")} for m in sorted(front)
            )
            back = frozenset(chance.choice(sorted(each)) for each in others)
        piece = {geometry.piece_key: grid.write_piece(part), "copies": copies}
        piece |= write_marking(grid, part, Marking(front, back))
        pieces.append(
            piece | ({rule: False} if rule == "turn" or (rule == "flip" and grid.flips) else {})
        )
    if copies != 1 and name in (*EDGE_GRIDS, "cube") and chance.random() < 0.3:
        typed["open"] = 1
    return typed | {"pieces": pieces}


def one_cell(grid):
    return {grid.piece_key: grid.write_piece(frozenset({grid.origin}))}


def random_puzzle(name, seed):
    chance = random.Random(f"{name} {seed}")
    while True:
        typed = random_definition(name, chance)
        try:
            with Context(warning=lambda _: None):
                puzzle = puzzle_from_definition(typed)
        except InputError as error:
            if "could not tell them apart" not in error.cause:
                raise
            continue
        if count(puzzle, limit=40).complete:
            return puzzle


def with_a_fixed_piece(puzzle):
    catalog, geometry = solve(puzzle, limit=1), geometries()[puzzle.grid.name]
    fixed = [
        {"piece": puzzle.pieces[one.piece].name}
        | geometry.write_fixed(one.shape, puzzle.board)
        | write_marks(puzzle.grid, MarkedShape(one.shape, one.marks))
        for solution in catalog.solutions
        for one in table_of(puzzle).laid_in(catalog, solution[-1:])
    ]
    return puzzle_from_definition(puzzle.definition | {"fixed": fixed})


def check_against_the_plain_search(name, seed, folder):
    puzzle = random_puzzle(name, seed)
    check(with_a_fixed_piece(puzzle) if seed % 4 == 3 else puzzle, folder)


def check(puzzle, folder):
    assert puzzle_from_definition(puzzle.definition, origin=puzzle.origin) == puzzle
    expected, tally, catalog = marked_oracle.counts(puzzle), count(puzzle), solve(puzzle)
    assert (tally.distinct, tally.total) == expected, puzzle.definition
    assert (len(catalog.solutions), catalog.counts.total) == expected
    assert not (tally.total and plain_obstacle(puzzle))
    if any(piece.fewest < piece.most for piece in puzzle.pieces):
        members = count(family := PieceFamily(puzzle), apart=False).members
        assert sum(member.total for member in members) == tally.total
        for member in members:
            assert count(family.member(member.name), apart=False).members == (member,)
    write_catalog(catalog, folder / "catalog.json")
    assert verify(folder / "catalog.json").faults == ()


@pytest.mark.parametrize("name", BOARDS)
def test_random_puzzles_agree_with_the_plain_search(name, tmp_path):
    for seed in range(8) if name == "square" else range(1, 4) if name in EDGE_GRIDS else (2, 3):
        check_against_the_plain_search(name, seed, tmp_path)


@pytest.mark.parametrize(
    "pieces",
    [
        # The backs are their own mirror images, and the fronts are not.
        "{shape: '#', edges: a a b c, back: {edges: a a a a}, copies: 2}, "
        "{shape: '##', edges: aaaaab}",
        "{shape: '##', turn: no, copies: 0-2}, {shape: '#/#', turn: no, copies: 0-1}, "
        "{shape: '#', copies: 0-2}",
        "{shape: '##/#.', turn: no, copies: 0-1}, {shape: '##/.#', turn: no, copies: 0-1}, "
        "{shape: '.#/##', turn: no, copies: 0-1}, {shape: '#', copies: 1-4}",
    ],
)
def test_symmetries_that_hold_for_some_solutions_only(pieces, tmp_path):
    puzzle = parse_puzzle(f"board: 2x2\npieces: [{pieces}]")
    assert next(table_of(puzzle).cases()).most_repeats > 1
    check(puzzle, tmp_path)
