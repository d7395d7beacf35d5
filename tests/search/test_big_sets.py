"""The beam search, which finds first solutions, and the two methods for long counts."""

import random
from dataclasses import replace

import pytest

from tilefolio.catalog import verify
from tilefolio.common.context import Context
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.enumerator import catalogued, counted
from tilefolio.solver.search.first_solutions import first_of
from tilefolio.solver.search.kernels.breadth_first import BreadthFirst, remainder
from tilefolio.solver.search.kernels.depth_first import Branch
from tilefolio.solver.search.kernels.front_graph import MOST_EDGES
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.tuning import Tuning


@pytest.mark.parametrize(
    "name", ["heptiamonds-7x12", "pentahexes-triangle", "hexominoes-square-15x15-hole"]
)
def test_a_first_solution_is_sound_and_the_same_on_any_threads(name, cases):
    puzzle = load_puzzle(cases / "first" / f"{name}.yaml")
    one, two = (solve(puzzle, jobs, limit=1) for jobs in (1, 2))
    assert list(one.solutions) == list(two.solutions)
    assert (len(one.solutions), one.complete, verify(one).faults) == (1, False, verify(two).faults)
    assert not verify(one).faults


@pytest.mark.parametrize("seed", range(3))
def test_a_first_solution_is_found_in_any_order_of_the_pieces(seed, cases):
    puzzle = load_puzzle(cases / "first" / "tenyo-600.yaml")
    pieces = tuple(random.Random(seed).sample(puzzle.pieces, len(puzzle.pieces)))
    catalog = solve(replace(puzzle, pieces=pieces), limit=1)
    assert len(catalog.solutions) == 1 and not verify(catalog).faults


@pytest.mark.parametrize("name", ["tenyo-600", "pentahexes-triangle", "heptiamonds-7x12"])
def test_a_beam_with_measured_hardness_finds_a_sound_solution(name, cases):
    puzzle = load_puzzle(cases / "first" / f"{name}.yaml")
    beam = Tuning(quick_rows=0, beam_rounds=1000)
    measured = catalogued(puzzle, Context(), 1, tuning=beam._replace(beam_work=0))
    assert len(measured.solutions) == 1 and not verify(measured).faults
    assert measured.placements != catalogued(puzzle, Context(), 1, tuning=beam).placements


@pytest.mark.parametrize(("board", "distinct"), [("3x20", 2), ("2x30", 0)])
def test_only_an_exhaustive_search_says_that_there_are_no_more(board, distinct):
    case = table_of(parse_puzzle(f"board: {board}\npieces: pentominoes")).case()
    result, complete = first_of(case, 0, 5, Watch(), Tuning(quick_rows=0, beam_rounds=3))
    assert (len(result.solutions), complete) == (distinct, True)


@pytest.mark.parametrize(
    "text",
    [
        "board: 4x15\npieces: pentominoes",
        "board: 5x7\npieces: {set: pentominoes, copies: 0-1}",
        "board: 5x8\npieces: {set: one-sided-tetrominoes, copies: 1-2}",
        "board: 6x6\npieces: [{set: tetrominoes, copies: 0-3}, {set: trominoes, copies: 2}]",
        "board: 5x8\npieces: [{set: one-sided-tetrominoes}, {set: trominoes, copies: 2}]",
        "grid: hex\nboard: 4x7\npieces: tetrahexes",
        "grid: cube\nboard: 3x3x3\npieces: soma",
    ],
)
def test_a_long_count_agrees_with_depth_first_search(text):
    puzzle = parse_puzzle(text)
    expected = counted(puzzle, Context())
    long = Tuning(trial_nodes=0, parts=10, long_nodes=0, part_nodes=0, nodes_an_edge=1e-6)
    assert counted(puzzle, Context(2), tuning=long) == expected

    # With so little memory, buckets overflow, and only some lists of hands are stored.
    kernel = BreadthFirst(remainder(table_of(puzzle).case().cover, Branch()))
    assert sum(kernel.counts(Watch(), 1, memory=1 << 18)) == expected[0].total
    if all(piece.fewest == piece.most for piece in puzzle.pieces):
        meeting = kernel.meeting(MOST_EDGES, Watch())
        assert sum(meeting.counts(Watch(), stored=135_000)) == expected[0].total


@pytest.mark.parametrize(
    "text",
    [
        "board: 4x15\npieces: pentominoes",
        "board: 4x5\npieces: {set: pentominoes, copies: 0-1}",
        "board: 4x8\npieces: [{set: tetrominoes}, {set: trominoes, copies: 2}]",
        "grid: hex\nboard: 4x7\npieces: tetrahexes",
        "grid: cube\nboard: 3x3x3\npieces: soma",
    ],
)
def test_a_listing_by_sweep_is_the_same_catalog(text):
    puzzle = parse_puzzle(text)
    long = Tuning(trial_nodes=1, parts=10, long_nodes=0, part_nodes=0, nodes_a_solution=0)
    swept, expected = catalogued(puzzle, Context(2), tuning=long), catalogued(puzzle, Context())
    assert swept.counts == expected.counts and expected.counts.total
    assert swept.solutions.array.tolist() == expected.solutions.array.tolist()


def test_a_published_long_count(cases):
    tally = count(load_puzzle(cases / "long/one-sided-pentominoes-5x18.yaml"), 2)
    assert (tally.distinct, tally.total) == (686628, 2746512)


def test_a_rare_piece_is_laid_where_it_fits():
    rows = ["#" * 15] * 15
    rows[7] = "#######.#######"
    ring = "{name: ring, shape: '###/#.#/###'}"
    fill = "{set: pentominoes, copies: 3}, {set: tetrominoes, copies: 1-3}"
    catalog = solve(parse_puzzle(f"board: '{'/'.join(rows)}'\npieces: [{ring}, {fill}]"), limit=1)
    assert len(catalog.solutions) == 1 and not verify(catalog).faults
