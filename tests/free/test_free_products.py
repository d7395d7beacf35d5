"""The shared machinery on no grid, and what is said where real pieces could leave a grid."""

import json

import pytest
import yaml

from tilefolio import solver
from tilefolio.catalog import read_catalog
from tilefolio.catalog.verification import verify
from tilefolio.solver import load_puzzle, solve

FIGURES = ("square", "notched", "turned-1", "turned-3")
# Real pieces make it: the square on its side, whose corners are whole only at another scale.
STRIP = {"grid": "tan", "board": "0,0 2,0 2,1 0,1", "pieces": [{"set": "ditans", "only": "medium"}]}


@pytest.fixture
def figures(cases, tmp_path):
    files = {name: cases / "free" / f"tangram-{name}.yaml" for name in FIGURES}
    boards = {name: yaml.safe_load(file.read_text())["board"] for name, file in files.items()}
    path = tmp_path / "figures.yaml"
    path.write_text(yaml.safe_dump({"grid": "free", "pieces": "tangram", "boards": boards}))
    return path


def test_a_family_of_figures_is_counted_printed_and_set_as_silhouettes(figures, run, tmp_path):
    members = json.loads(run("count", figures, "--json").stdout)["members"]
    assert {each["name"]: each["distinct"] for each in members} == dict(
        zip(FIGURES, (1, 21, 2, 4), strict=True)
    )
    for command in ("booklet", "challenges"):
        ran = run(command, figures, "-o", tmp_path / f"{command}.pdf")
        assert (ran.returncode, ran.stderr) == (0, "")
    silhouettes = solver.make_silhouettes(load_puzzle(figures), 4)
    assert not any(verify(each).faults for each in silhouettes)
    assert silhouettes[0].challenges[0].effort < silhouettes[-1].challenges[0].effort


@pytest.mark.parametrize("limit", [None, 10])
def test_each_challenge_has_one_completion(limit, cases, tilings):
    puzzle = load_puzzle(cases / "free" / "tangram-notched.yaml")
    book, every = solver.make_challenges(puzzle, 5, limit=limit), solve(puzzle, all_views=True)
    solutions = [{every.placements[each].exact for each in own} for own in every.solutions]
    for challenge in book.challenges:
        given = {book.placements[each].exact for each in challenge.given}
        assert sum(given <= solution for solution in solutions) == 1


def test_a_listed_solution_is_found_again(cases, run, tmp_path):
    file = cases / "free" / "tangram-turned-3.yaml"
    run("solve", file, "-o", tmp_path / "a.json")
    assert read_catalog(tmp_path / "a.json") == solve(load_puzzle(file))
    run("solve", tmp_path / "a.json", "-o", tmp_path / "a.txt")
    lines = (tmp_path / "a.txt").read_text("utf-8").split("Solution 3\n")[1].splitlines()[:7]
    assert "√2/2" in "".join(lines)
    for source in (file, tmp_path / "a.json"):
        assert run("find", source, "/".join(lines)).stdout.startswith("Solution 3:")


@pytest.mark.parametrize("numbers", [True, False])
def test_a_piece_may_be_typed_with_decimals(numbers):
    puzzle = load_puzzle("t-puzzle")
    right = solver.find(puzzle, "short (1.414,4) (2.414,3) (3,3) (3,4)", numbers=numbers)
    wrong = solver.find(puzzle, "triangle (1,0) (2,0) (2,1)", numbers=numbers)
    assert (right.total, wrong.total, len(wrong.take_back)) == (1, 0, 1)


def said(run, tmp_path, definition, command="count"):
    (path := tmp_path / "a.yaml").write_text(yaml.safe_dump(definition))
    return " ".join(run(command, path).stderr.split())


def test_a_figure_that_real_pieces_make_is_not_called_unsolvable(cases, run, tmp_path):
    text = (cases / "kites" / "drafter-tridrafters-trapezoid.yaml").read_text()
    words = said(run, tmp_path, yaml.safe_load(text))
    assert "no solution on the drafter grid" in words
    assert "real pieces can make it" in words.lower() or "only the grid was searched" in words


@pytest.mark.parametrize("command", ["count", "show"])
def test_a_quick_search_off_the_grid_says_what_it_found(command, run, tmp_path):
    # The middle square of a bar of three can't be half a unit off on the grid, but really can.
    board = "0,0 2,0 2,1 1.5,1 1.5,2 0.5,2 0.5,1 0,1"
    assert "grid: free" in said(run, tmp_path, STRIP | {"board": board}, command)
    diamond = {"board": "1,0 2,1 1,2 0,1", "pieces": [{"set": "monotans", "copies": 4}]}
    assert said(run, tmp_path, STRIP | diamond, command) == ""


def test_where_there_is_truly_none_it_says_so(run, tmp_path):
    squares = {"board": "0,0 4,0 3,1 1,1", "pieces": [{"set": "ditans", "only": "square " * 3}]}
    assert "none off the grid either" in said(run, tmp_path, STRIP | squares)


def test_a_long_search_is_not_tried(run, tmp_path):
    board = [[0, 0], [13, 0], [13, 4], [0, 4]]
    words = said(
        run,
        tmp_path,
        {"grid": "dom", "board": board, "pieces": [{"set": "didoms", "copies": 2}]},
        "show",
    )
    assert words == "" or "only the grid" in words.lower()


@pytest.mark.parametrize("grid", ["tan", "drafter", "dom"])
@pytest.mark.parametrize("x", ["2*sqrt(2)", 2.83])
def test_an_outline_that_leaves_its_grid_is_pointed_to_free(grid, x, run, tmp_path):
    pieces = [{"corners": {"drafter": "0,0 3,0 0,6"}.get(grid, "0,0 2,0 2,1 0,1"), "copies": "any"}]
    definition = {"grid": grid, "board": [[0, 0], [x, 0], [x, x], [0, x]], "pieces": pieces}
    assert "write 'grid: free'" in said(run, tmp_path, definition)
