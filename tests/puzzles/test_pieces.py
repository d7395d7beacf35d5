"""The `pieces` and `fixed` of a puzzle file."""

import json
import random
import warnings

import pytest
from pypdf import PdfReader

from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver import count, solve
from tilefolio.solver.puzzlefile import load_puzzle, puzzle_from_definition, read_puzzle


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "p.yaml").write_text(text, "utf-8")
        puzzle = read_puzzle(tmp_path / "p.yaml")
        with warnings.catch_warnings(action="error"):
            clean = json.loads(json.dumps(puzzle.definition))
            assert puzzle_from_definition(clean, puzzle.name, puzzle.origin) == puzzle
        return puzzle

    return read_text


@pytest.fixture
def pieces(read):
    return lambda text: {piece.name: piece for piece in read(f"board: 6x10\npieces: {text}").pieces}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("3", (3, 3)), ("0-2", (0, 2)), ("1 – 2", (1, 2)), ("Any", (0, 30)), ("2+", (2, 30))],
)
def test_copies(pieces, typed, expected):
    (piece,) = pieces(f"{{set: dominoes, copies: {typed}}}").values()
    assert (piece.fewest, piece.most) == expected


def test_parts_of_a_set(pieces):
    assert list(pieces("{set: Pentominoes, only: [y, X]}")) == ["X", "Y"]
    assert list(pieces("{set: pentominoes, only: L P}")) == ["L", "P"]
    assert list(pieces("{set: tetrominoes, except: [Z, J]}")) == ["I", "O", "T"]
    assert pieces("{set: tetrominoes, only: [T, T]}")["T"].most == 2
    assert list(pieces("[dominoes, {set: trominoes, copies: 0}]")) == ["domino"]


def test_names_that_two_sets_share_get_their_sizes(pieces):
    found = pieces("[pentominoes, {set: tetrominoes, only: [T, O]}, {name: L, shape: '##/#.'}]")
    letters = {name: piece.letter for name, piece in found.items() if name[0] in "LOT"}
    assert letters == {"L": "L", "L5": "l", "O": "O", "T4": "t", "T5": "T"}


def test_every_piece_has_a_letter_of_its_own(pieces):
    letters = [piece.letter for piece in pieces("one-sided-hexominoes, pentominoes").values()]
    assert len(set(letters)) == len(letters) == 72
    assert sum(len(letter) == 1 for letter in letters) == 62
    didoms = {piece.name: piece.letter for piece in load_puzzle("didom-dodecagon").pieces}
    assert all(letter.lower() in name for name, letter in didoms.items())


def test_colours(pieces):
    found = pieces("[{set: trominoes, color: #00f, colours: {L: red}}, dominoes]")
    assert [piece.colour for piece in found.values()] == ["#0000ff", "#ff0000", None]


def test_one_shape_under_two_names_is_one_piece_with_a_warning(pieces):
    with pytest.warns(InputWarning, match="'B' .* and 'A' .* same shape"):
        found = pieces("[{name: B, shape: '##/#.', copies: 0-1}, {name: A, shape: '.#/##'}]")
    assert [(piece.name, piece.fewest, piece.most) for piece in found.values()] == [("A", 1, 2)]


def test_copies_keep_all_their_names(run, tmp_path):
    path, clean, pdf = (tmp_path / name for name in ("p.yaml", "clean.yaml", "p.pdf"))
    path.write_text("board: 2x2\npieces: [{name: Oak, shape: XX}, {name: Elm, shape: X/X}]")
    run("convert", path, "-o", clean)
    shown = run("show", clean)
    assert "Elm / Oak" in shown.stdout and not shown.stderr
    assert run("guide", clean, "-o", pdf, "--colours", "Oak=red").returncode == 0
    assert "Elm / Oak" in "".join(page.extract_text() for page in PdfReader(pdf).pages)


@pytest.mark.filterwarnings("error")
def test_twins_and_repeated_sets_get_no_warning(pieces):
    assert {piece.most for piece in pieces("[tetrominoes, tetrominoes]").values()} == {2}
    assert list(pieces("one-sided-tetrominoes")) == list("IJLOSTZ")
    twins = "[{name: S, shape: .##/##., flip: no}, {name: Z, shape: ##./.##, flip: no}]"
    assert list(pieces(twins)) == ["S", "Z"]


def test_dom_pieces_are_compared_by_outline(read):
    tilted_domino = "{name: tile, corners: [[0, 0], [1.6, 1.2], [1, 2], [-0.6, 0.8]]}"
    with pytest.warns(InputWarning, match="'domino' .* and 'tile'"):
        puzzle = read(f"grid: dom\nboard: 4x7\npieces: [didoms, {tilted_domino}]")
    assert len(puzzle.pieces) == 13


def test_fractions_survive_the_clean_form(read):
    corners = "[[0, 0], [1/3, 0], [0.0000128, 2.4]]"
    puzzle = read(f"grid: dom\nboard: {corners}\npieces: didoms")
    assert puzzle.definition["board"][1:] == [["1/3", 0], ["1/78125", 2.4]]


def test_the_order_of_the_pieces_changes_nothing():
    puzzle = load_puzzle("polyhexes-hexagram")
    shuffled = random.Random(1).sample(puzzle.definition["pieces"], len(puzzle.pieces))
    assert puzzle_from_definition({**puzzle.definition, "pieces": shuffled}).pieces == puzzle.pieces


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[]", "is empty"),
        ("{set: dominoes, copies: 0}", "no piece is left"),
        ("{set: dominoes, copies: 2-1}", "smaller number first"),
        ("{set: dominoes, copies: lots}", "a range"),
        ("{set: dominoes, copies: }", "is empty"),
        ("{set: pentominoes, only: [Q]}", "no piece 'Q'"),
        ("{set: pentominoes, only: []}", "is empty"),
        ("{set: pentominoes, shape: '#'}", "unknown key 'shape'"),
        ("{set: one-sided-pentominoes, flip: true}", "can't flip"),
        ("[tetrominoes, one-sided-tetrominoes]", "same 'flip'"),
        ("[{name: A, shape: '#'}, {name: A, shape: '##'}]", "both named 'A'"),
        ("[{name: A}]", "needs its 'shape'"),
    ],
)
def test_faults_in_the_pieces(pieces, text, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        pieces(text)


SQUARE = "board: 3x4\npieces: {set: tetrominoes, only: [L, O], copies: 0-2}\nfixed: "


@pytest.mark.parametrize(
    "fixed",
    [
        "|\n  ####\n  ##.L\n  #LLL",
        "|\n  ....\n  ...a\n  .aaa",
        "\n  ####\n  ###L\n  #LLL",
        "|\n  # # # #\n  # # # L\n  # L L L",
        "..../...L/.LLL",
        "[{piece: l, at: [2, 4], shape: ..#/###}]",
        "\n- at: [2, 4]\n  shape: |\n      #\n    ###",
    ],
)
def test_ways_to_fix_a_piece(read, fixed):
    clean = [{"piece": "L", "at": [2, 4], "shape": "..#/###"}]
    assert read(SQUARE + fixed).definition["fixed"] == clean


@pytest.mark.parametrize(
    ("fixed", "words"),
    [
        ("OO../OO..", "whole board, 3 rows of 4"),
        ("LL../LL../....", "shape of 'L'"),
        ("OOOO/OOOO/....", "different letters"),
        ("aaaa/..../....", "any piece's shape"),
        ("[{piece: O, at: [3, 4]}]", "sticks out"),
        ("[{piece: O, at: [4, 1]}]", "no cell at"),
        ("[{piece: O, at: [1, 1]}, {piece: L, at: [1, 2]}]", "'O' and 'L' overlap"),
        ("[&o {piece: O, at: [1, 1]}, {piece: O, at: [1, 3]}, *o]", "fixed 3 times"),
        ("[{piece: Q, at: [1, 1]}]", "named 'Q'"),
        ("[{piece: O}]", "needs 'at'"),
    ],
)
def test_faults_in_fixed_pieces(read, fixed, words):
    with pytest.raises(InputError, match=f"line 3: .*{words}"):
        read(SQUARE + fixed)


def test_a_one_sided_piece_is_not_fixed_face_down(read):
    with pytest.raises(InputError, match="lies flipped"):
        read("board: 2x3\npieces: {name: S, shape: .##/##., flip: false}\nfixed: SS./.SS")


def test_fixed_doms_stay_on_the_board_and_apart(read):
    start = "grid: dom\nboard: 2x2\npieces: {set: didoms, copies: 0-2}\nfixed:\n"
    kite = "- corners: [[0, 0], [2, 0], [0.8, 1.6], [0, 1]]\n"
    assert read(start + kite).definition["fixed"][0]["piece"] == "kite"
    with pytest.raises(InputError, match="overlap"):
        read(start + kite + "- corners: [[0, 1], [2, 1], [2, 2], [0, 2]]")
    with pytest.raises(InputError, match="sticks out"):
        read(start + "- corners: [[1, 1], [3, 1], [3, 2], [1, 2]]")


@pytest.mark.parametrize("name", ["y-pentominoes-5x10", "tetrahexes-4x7", "hexiamonds-4x9"])
def test_a_lettered_piece_leaves_the_solutions_that_have_it(name):
    puzzle = load_puzzle(name)
    catalog = solve(puzzle, all_views=True)
    placement = catalog.solutions[0][1]
    covered = {sorted(puzzle.board)[cell] for cell in catalog.placements[placement].cells}
    rows = [list(row) for row in puzzle.definition["board"]]
    for (row, column), cell in puzzle.grid.spots(puzzle.board).items():
        rows[row][column] = "?" if cell in covered else rows[row][column]
    started = puzzle_from_definition({**puzzle.definition, "fixed": list(map("".join, rows))})
    assert puzzle_from_definition(started.definition).fixed == started.fixed
    assert count(started).total == sum(placement in solution for solution in catalog.solutions)


def test_a_disc_is_fixed_by_its_row_and_its_place_in_the_row():
    flower = load_puzzle("disc-flower")
    totals = [
        count(
            puzzle_from_definition(
                {**flower.definition, "fixed": [{"at": [row, place], "points": "111111"}]}
            )
        ).total
        for row, discs in enumerate((2, 3, 2), 1)
        for place in range(1, discs + 1)
    ]
    assert sum(totals) == count(flower).total == 72
