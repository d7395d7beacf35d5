import random

import pytest

from tilefolio.solver import count
from tilefolio.solver.analysis.diagnosis import plain_obstacle, why_unsolvable
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.puzzlefile import bundled_names, load_puzzle, puzzle_from_definition

DOMINOES = {"set": "dominoes", "copies": "any"}
SQUARES = {"set": "ditans", "only": "square", "copies": "any"}
ONE_SIDED_L = {"name": "L", "shape": "#./#./##", "flip": False}


@pytest.mark.parametrize(
    ("definition", "words"),
    [
        ({"board": "8x8", "pieces": "pentominoes"}, "64 cells, and the pieces have 60 cells"),
        ({"board": "2x2", "pieces": [DOMINOES, "trominoes"]}, "have at least 6 cells"),
        (
            {"board": "1x7", "pieces": [DOMINOES, {"shape": "####", "copies": "0-1"}]},
            "adds up to 7",
        ),
        ({"board": "2x30", "pieces": "pentominoes"}, "piece 'F' fits nowhere"),
        ({"board": ".#/.#/##", "pieces": ONE_SIDED_L}, "unless it is flipped"),
        ({"board": "###./...#", "pieces": DOMINOES}, "cover the cell at [2, 4]"),
        (
            {"board": "###.###", "pieces": DOMINOES},
            "cut off, and no choice of the pieces that fit there adds up to its 3",
        ),
        (
            {"board": "#.##/.###/###./##.#", "pieces": ["#", "##", "###/#..", "###/##."]},
            "2 cells, such as the cell at [1, 1] and the cell at [4, 4], can be covered only by",
        ),
        (
            {"grid": "tan", "board": "0,0 4,0 3,1 1,1", "pieces": [SQUARES]},
            "no piece can cover the point (",
        ),
        ({"board": "1x4", "pieces": DOMINOES, "fixed": ".aa."}, "[1, 1] beside the fixed pieces"),
        ({"board": ".###/####/####/###.", "pieces": DOMINOES}, "8 dark and 6 light"),
        ({"board": "4x5", "pieces": "tetrominoes"}, "10 dark and 10 light"),
        (
            {"board": "3x20", "pieces": {"set": "pentominoes", "flip": False}},
            "flipping is off. There are solutions if",
        ),
        (
            {"grid": "disc", "board": "o", "pieces": {"points": "011111"}},
            "6 points, and the pieces have 5 points",
        ),
        (
            {"grid": "dom", "board": "2x2", "pieces": {"set": "didoms", "only": "roof, kite"}},
            "'roof' fits nowhere",
        ),
        (
            {
                "grid": "dom",
                "board": "0,0 4,0 0,2",
                "pieces": {"set": "didoms", "only": "domino", "copies": 2},
            },
            "the corner at (4, 0)",
        ),
    ],
)
def test_a_simple_reason_is_named(definition, words):
    assert words in why_unsolvable(puzzle_from_definition(definition))


def test_flipping_is_not_blamed_when_it_would_not_help():
    pieces = {"set": "pentominoes", "only": "Y", "copies": 5, "flip": False}
    assert why_unsolvable(puzzle_from_definition({"board": "5x5", "pieces": pieces})) is None


def test_no_obstacle_is_seen_in_a_puzzle_that_has_solutions():
    assert [name for name in bundled_names() if plain_obstacle(load_puzzle(name))] == []


@pytest.mark.filterwarnings("ignore:.*no two cells")
@pytest.mark.parametrize("name", ["square", "hex", "triangle"])
def test_an_obstacle_is_a_proof(name):
    grid, rng, verdicts = cell_grids()[name], random.Random(3), set()
    for _ in range(40):
        cells = sorted(grid.parallelogram(3, 3))
        board = frozenset(rng.sample(cells, len(cells) - rng.randint(0, 3)))
        pieces = [
            {"set": family, "copies": rng.choice(["0-1", "any"])}
            for family in rng.sample(list(grid.sets)[1:4], rng.randint(1, 2))
        ]
        definition = {"grid": name, "board": grid.write_board(board), "pieces": pieces}
        puzzle = puzzle_from_definition(definition)
        verdicts.add((bool(plain_obstacle(puzzle)), bool(count(puzzle).total)))
    assert (True, True) not in verdicts
    assert verdicts >= {(True, False), (False, True)}


def test_count_explains_a_zero(run, tmp_path):
    (tmp_path / "p.yaml").write_text("board: 2x30\npieces: pentominoes")
    result = run("count", tmp_path / "p.yaml")
    assert result.returncode == 0
    assert "0 distinct" in result.stdout
    assert "fits nowhere" in result.stderr
