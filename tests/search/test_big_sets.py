"""The beam search, which finds first solutions, and the two methods for long counts."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from tilefolio.catalog import verify
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.placements.cells import cases as cell_cases
from tilefolio.solver.search import first_solutions as firsts
from tilefolio.solver.search import long_counts as sweeping
from tilefolio.solver.search import planner as tuning
from tilefolio.solver.search.kernels import breadth_first as sweeper
from tilefolio.solver.search.kernels import meet_in_the_middle as meeting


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


@pytest.mark.parametrize(("board", "distinct"), [("3x20", 2), ("2x30", 0)])
def test_only_an_exhaustive_search_says_that_there_are_no_more(board, distinct, monkeypatch):
    monkeypatch.setattr(cell_cases, "is_big_set", lambda puzzle: True)
    monkeypatch.setattr(firsts, "_QUICK_TO_SET_UP", 0)
    monkeypatch.setattr(firsts, "_ROUNDS_ALONE", 3)
    catalog = solve(parse_puzzle(f"board: {board}\npieces: pentominoes"), limit=5)
    assert (len(catalog.solutions), catalog.complete) == (distinct, True)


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
@pytest.mark.parametrize("method", [sweeper.BreadthFirst, meeting.Meeting])
def test_a_long_count_agrees_with_depth_first_search(text, method, monkeypatch):
    puzzle = parse_puzzle(text)
    expected, used, counts = count(puzzle), [], method.counts
    monkeypatch.setattr(tuning, "TRIAL_NODES", 0)
    monkeypatch.setattr(sweeping, "LONG", 0)
    monkeypatch.setattr(sweeping, "_WORTH_SETTING_UP", 0)
    monkeypatch.setattr(sweeper, "_STATE_BYTES", 1 << 18)  # so that buckets overflow
    monkeypatch.setattr(sweeper, "_NODES_AN_EDGE", Fraction(1, 10**6))
    if method is sweeper.BreadthFirst:
        monkeypatch.setattr(sweeper, "can_meet", lambda copies: False)
    monkeypatch.setattr(meeting, "_REPEATS", 1 << 30)
    monkeypatch.setattr(meeting, "_STORED", 135_000)  # so that only some lists are stored
    monkeypatch.setattr(method, "counts", lambda *args: used.append(1) or counts(*args))
    assert count(puzzle, 2) == expected
    exact = all(piece.fewest == piece.most for piece in puzzle.pieces)
    assert used or (method is meeting.Meeting and not exact)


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
