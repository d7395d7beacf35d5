"""A file has one reading, or is refused with both. Each key takes effect, or is refused."""

import csv
from pathlib import Path

import pytest

from tilefolio.common.errors import InputError
from tilefolio.solver import count, load_puzzle, parse_puzzle

INPUTS = Path(__file__).parents[1] / "inputs" / "readings"
ROWS = list(csv.reader((INPUTS / "expected.tsv").read_text().splitlines(), "excel-tab"))[1:]
ANY = "pieces: {set: monominoes, copies: 0-9}"
SCREW = '["##/#.", ".#/.."]'
DIAMOND = "[[0.5, -2.5], [2.5, -4.5], [4.5, -2.5], [2.5, -0.5]]"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("name", "total", "ambiguous"), [row[:3] for row in ROWS])
def test_the_samples(name, total, ambiguous):
    try:
        puzzle = load_puzzle(INPUTS / name)
    except InputError as error:
        assert ambiguous == "yes"
        assert ("copies: 0-1" if name == "spare-pieces.txt" else ", or as ") in str(error)
    else:
        assert count(puzzle).total == int(total)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"board: |\n  + - *\n  1 2 3\n{ANY}", "'-' can be read as a gap.* or as a label"),
        (f"board: 1/2 1/3 1/4\n{ANY}", "'1/2' can be read as .* or as one label"),
        (f"board: [[0, 0], [4, 0], [4, 1], [0, 1]]\n{ANY}", "as cells.* or as the corners"),
        (f"boards: {{a: '# +/# #'}}\n{ANY}", r"no cell can be marked \+"),
        (f"board: [[New Year, b], [c, d]]\n{ANY}", "unlike 'New Year'"),
        (f"grid: cube\nboard: 2x2x2\npieces:\n- shape: {SCREW}\n  flip: true", "line 5: .*mirror"),
        ("grid: cube\nboard: 3x3x3\npieces: {set: soma, flip: yes}", "makes 'A' its mirror"),
        ("grid: cube\nboard: 2x2x2\npieces: {shape: '###/#..', flip: no}", "always be turned"),
        ("board: 1x5\npieces: {set: pentominoes, only: I, colours: {F: red}}", "leaves out"),
        ("board: 2x2\npieces:\n- {shape: XX, colour: red}\n- {shape: XX, colour: tan}", "line 4"),
        (
            "grid: tan\nboard: 2x2\npieces:\n- corners: [[0.5, 0.5], [1.5, -0.5], [2.5, 0.5], "
            "[1.5, 1.5]]",
            "line 4: the piece 'A' lies half a unit off",
        ),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_puzzle(text)


@pytest.mark.parametrize(
    "text",
    [
        f"grid: cube\nboard: 2x2x2\npieces: {{shape: {SCREW}, flip: false, copies: 2}}",
        "grid: cube\nboard: 2x2x2\npieces: {shape: '###/#..', flip: true, copies: 2}",
        "grid: tan\nboard: 1x1\npieces: {corners: [[0, 0], [1, 0], [0.5, 0.5]], copies: 4}",
        "grid: tan\nboard: &a [[0, 0], [1, 0], [0.5, 0.5]]\npieces: {corners: *a}",
    ],
)
def test_what_says_the_truth_is_accepted(text):
    assert parse_puzzle(text).pieces


def test_a_board_half_a_unit_off_the_grid_gets_corners_that_work():
    with pytest.raises(InputError, match="line 2: the board lies half a unit off") as caught:
        parse_puzzle(f"grid: tan\nboard: {DIAMOND}\npieces: tangram")
    corners = str(caught.value).rpartition("fit: ")[2].rstrip(".")
    assert count(parse_puzzle(f"grid: tan\nboard: {corners}\npieces: tangram")).total == 8


def test_an_outline_has_y_up():
    puzzle = parse_puzzle(f"board: [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2], [0, 0]]\n{ANY}")
    assert puzzle.definition["board"] == ["#..", "###"]
