"""Random small solids, judged by a plain search."""

import random
from dataclasses import replace

import pytest
import solid_oracle

from tilefolio.catalog import read_catalog, verify, write_catalog
from tilefolio.common.context import Context
from tilefolio.solver import count, parse_puzzle, solve
from tilefolio.solver.grids.shapes import orientations
from tilefolio.solver.model.puzzle import PieceType
from tilefolio.solver.search.enumerator import catalogued, counted
from tilefolio.solver.search.tuning import Tuning

BOARDS = {
    "cube": ["2x2x2", "2x2x3", "['###/###', '##./##.']", "['###/###/###', '.../.#./...']"],
    "ball": ["pyramid 3", "['###/###', '##']"],
}
ANY_PIECE = {"cube": "soma", "ball": "kanoodle"}


def random_solid(grid, rng):
    puzzle = parse_puzzle(
        f"grid: {grid}\nboard: {rng.choice(BOARDS[grid])}\n"
        f"pieces: {{set: {ANY_PIECE[grid]}, copies: any}}"
    )
    left, kinds, flip = set(puzzle.board), {}, puzzle.pieces[0].flip
    while left:
        part = [rng.choice(sorted(left))]
        for _ in range(rng.randint(2, 4)):
            if near := sorted(set(puzzle.grid.neighbours(part[-1])) & left - set(part)):
                part.append(rng.choice(near))
        left -= set(part)
        kinds.setdefault(min(orientations(puzzle.grid, frozenset(part), flip)), []).append(part)
    pieces = []
    for letter, parts in zip("ABCDEFGHIJKL", kinds.values(), strict=False):
        n = len(parts)
        bounds = rng.choice([(n, n), (n, n), (0, n + 1), (n, n + 1)])
        pieces.append(PieceType(letter, letter, frozenset(parts[0]), *bounds, flip))
    return replace(puzzle, pieces=tuple(pieces))


@pytest.mark.parametrize("grid", BOARDS)
def test_counts_agree_with_the_plain_search(grid):
    with_chiral = 0
    for seed in range(16):
        puzzle = random_solid(grid, random.Random(seed))
        distinct, total, chiral = solid_oracle.counts(puzzle)
        tally, catalog = count(puzzle), solve(puzzle)
        assert (tally.distinct, tally.total) == (distinct, total), seed
        assert (len(catalog.solutions), catalog.counts.total) == (distinct, total), seed
        assert not verify(catalog).faults, seed
        with_chiral += chiral
    assert with_chiral


def test_a_solid_catalog_reads_back(solved, tmp_path):
    write_catalog(solved("soma"), tmp_path / "soma.json")
    again = read_catalog(tmp_path / "soma.json")
    assert list(again.solutions) == list(solved("soma").solutions)
    assert not verify(again).faults


def test_a_piece_that_is_flat_in_a_slanted_plane_can_be_turned_over():
    bend = "{name: V, shape: ['##', '.#'], copies: 1}"
    puzzle = parse_puzzle(f"grid: ball\nboard: pyramid 3\npieces: [{bend}]\nopen: 11")
    assert count(puzzle).total == 40


def test_equal_pieces_in_a_cube_are_counted_from_its_centre():
    puzzle = parse_puzzle("grid: cube\nboard: 3x3x3\npieces: {shape: '##/#.', copies: 9}")
    long = Tuning(trial_nodes=0, parts=60)
    tally, catalog = (
        counted(puzzle, Context(), tuning=long)[0],
        catalogued(puzzle, Context(), tuning=long),
    )
    assert (tally.distinct, tally.total) == solid_oracle.counts(puzzle)[:2]
    assert len(catalog.solutions) == tally.distinct and not verify(catalog).faults
