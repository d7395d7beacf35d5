"""The shared machinery on no grid, and what is said where real pieces could leave a grid."""

import json

import pytest
import yaml
from pypdfium2 import PdfDocument

from tilefolio import solver
from tilefolio.catalog import read_catalog
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.placements.free.off_grid import off_grid
from tilefolio.solver.search.discovery import soon_solved

FIGURES = ("square", "notched", "turned-1", "turned-3")
DIAMONDS = {"grid": "tan", "pieces": [{"corners": "1,0 2,1 1,2 0,1", "copies": 2}]}
STEP = "0,1 1,0 2,1 2.5,0.5 3.5,1.5 2.5,2.5 1.5,1.5 1,2"  # one diamond is slid by half its side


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
    (book := tmp_path / "book.yaml").write_text("title: A\nsections: [{silhouettes: figures.yaml}]")
    for command, source in (("booklet", figures), ("book", book)):
        ran = run(command, source, "-o", tmp_path / f"{command}.pdf")
        assert (ran.returncode, ran.stderr) == (0, "")
    silhouettes = solver.make_silhouettes(load_puzzle(figures), 4)
    assert {each.counts.distinct for each in silhouettes} == {1, 21, 2, 4}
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


@pytest.mark.parametrize("command", ["count", "show"])
def test_a_figure_that_real_pieces_make_is_not_called_unsolvable(command, run, tmp_path):
    words = said(run, tmp_path, DIAMONDS | {"board": STEP}, command)
    assert "there is no solution on the tan grid: " in words
    assert "pieces can make it by leaving the grid, and then it has 1 distinct solution." in words


def test_the_trapezoid_has_its_two_solutions_off_the_drafter_grid(cases, run):
    words = run("count", cases / "kites" / "drafter-tridrafters-trapezoid.yaml").stderr
    assert "2 distinct solutions" in " ".join(words.split())


def test_a_family_names_the_members_that_leave_the_grid(run, tmp_path):
    boards = {"step": STEP, "bar": "1,0 3,2 2,3 0,1", "tray": "0,0 2,0 2,2 0,2"}
    assert "real pieces can make step by" in said(run, tmp_path, DIAMONDS | {"boards": boards})
    run("booklet", tmp_path / "a.yaml", "-o", tmp_path / "a.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in PdfDocument(tmp_path / "a.pdf"))
    assert text.count("No solution") == text.count("No solution on the grid") > 0


def test_where_there_is_truly_none_it_says_so(run, tmp_path):
    assert "none off the grid either" in said(run, tmp_path, DIAMONDS | {"board": "2x2"})


def test_with_too_many_pieces_to_try_it_says_that_only_the_grid_was_searched(run, tmp_path):
    definition = DIAMONDS | {"board": "20x20", "pieces": [DIAMONDS["pieces"][0] | {"copies": 200}]}
    assert "only the grid was searched" in said(run, tmp_path, definition).lower()


def test_a_short_search_that_does_not_end_gives_no_verdict():
    assert soon_solved(off_grid(load_puzzle("didom-dodecagon")), 1000) is None


@pytest.mark.parametrize("grid", ["tan", "drafter", "dom"])
@pytest.mark.parametrize("x", ["2*sqrt(2)", 2.83])
def test_an_outline_that_leaves_its_grid_is_pointed_to_free(grid, x, run, tmp_path):
    pieces = [{"corners": {"drafter": "0,0 3,0 0,6"}.get(grid, "0,0 2,0 2,1 0,1"), "copies": "any"}]
    definition = {"grid": grid, "board": [[0, 0], [x, 0], [x, x], [0, x]], "pieces": pieces}
    assert "write 'grid: free'" in said(run, tmp_path, definition)
