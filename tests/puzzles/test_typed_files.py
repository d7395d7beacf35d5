"""A file gives the same puzzle as its clean form, or a message with the line and the fix."""

import csv
import json
import re
import warnings
from pathlib import Path

import pytest
import yaml

from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver.puzzlefile import parse_puzzle, read_puzzle

INPUTS = Path(__file__).parent.parent / "inputs"
ROWS = [".###", "##.#", "###."]
PIECES = "pieces: trominoes\n"


@pytest.fixture
def read():
    def read_text(text):
        with warnings.catch_warnings(action="error"):
            return parse_puzzle(text, "p.yaml").definition

    return read_text


def block(rows, sign="|", indent="  "):
    return f"board: {sign}\n" + "".join(f"{indent}{row}\n" for row in rows)


def marked(cell, gap, between=""):
    return [between.join(cell if mark == "#" else gap for mark in row) for row in ROWS]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        row[:2]
        for row in csv.reader((INPUTS / "expected.tsv").read_text().splitlines(), "excel-tab")
    ][1:],
)
def test_inputs_get_the_expected_response(run, file, expected):
    result = run("count", INPUTS / file, "--json")
    if expected.startswith("error"):
        assert (result.returncode, result.stdout) == (2, "")
        assert file in result.stderr
        assert expected.removeprefix("error: ") in result.stderr.split(file)[1]
    else:
        assert json.loads(result.stdout)["distinct"] == int(expected.split()[0])


BOARDS = [
    *(
        block(marked(*marks))
        for marks in ("X.", "x-", "10", "o.", "*_", "■□", "# ", "#0", "0.", "A·")
    ),
    *(block(marked("#", ".", between)) for between in (" ", "  ", "\t", ",", ", ", ";")),
    block(marked("#", " ", " ")),
    block(marked("1", "0", " ")),
    block(marked("x", "", "\t")),
    *(block(ROWS, sign) for sign in ("", ">", "|-", "|+", "|2", "| # the tray", "# the tray")),
    *(block(ROWS, "|", indent) for indent in ("", "\t", " " * 8)),
    block(marked("#", " "), ""),
    block(marked("1", "0"), ""),
    block(ROWS, "", ""),
    block(ROWS, "", "- "),
    block(ROWS, "", "  - "),
    block(marked("1", "0"), "", "  - "),
    block(marked("#", ".", " "), "", "  - "),
    block([f'"{row}"' for row in marked("#", " ")], "", "  - "),
    block([f'"{row}"' for row in ROWS]),
    block(['".###"', "##.#  # the hole", "'###.'"], "", "  - "),
    block([f"[{row}]" for row in marked("1", "0", ", ")], "", "  - "),
    block(["", *ROWS, "", ""]),
    block(["......", *(f".{row}." for row in ROWS)]),
    block(["# the top row", *ROWS]) + "# then the pieces\n",
    block(ROWS) + "\n##########\n",
    block(ROWS) + "# Pieces\n# ------\n",
    block(ROWS) + "# ------\n",
    block(marked("#", " "), "&tray |"),
    block(ROWS) + "#pieces: dominoes\n",
    block(ROWS).replace("board:", "BOARD :"),
    "board: .###/##.#/###.\n",
    "board: .###/##.#/###.  # three rows\n",
    'board: " ###/## #/###"\n',
    'board: ".### / ##.# / ###."\n',
    "board: “.###/##.#/###.”\n",
    'board: ".###\\n##.#\\n###.\\n"\n',
    "board: [.###, ##.#, ###.]\n",
    "board: [\n  .###,\n  ##.#,\n  ###.\n]\n",
    f"board: {json.dumps(ROWS)}\n",
    yaml.dump({"board": "\n".join(ROWS) + "\n"}),
    yaml.dump({"board": ROWS}),
]


@pytest.mark.parametrize("text", BOARDS)
def test_every_way_to_type_a_board(read, text):
    assert read(text + PIECES)["board"] == ROWS
    assert read(PIECES + text.rstrip("\n"))["board"] == ROWS


@pytest.mark.parametrize(
    "size", ["2x3", "2 X 3", "2×3", "2*3", "2 by 3", '"2x3"', "\n  2x3", "|\n  2x3"]
)
def test_every_way_to_type_a_size(read, size):
    assert read(f"board: {size}\n{PIECES}")["board"] == ["###", "###"]


@pytest.mark.parametrize(
    "entry",
    [
        "- {name: A, shape: ###/.#.}",
        "- {shape: ###/.#., name: A}",
        "- {Name: A, SHAPE: XXX/.X.}",
        "- {name:A,shape:'###/ #'}",
        "- {name: A, shape: 111/010}",
        "- {name: A, shape: [###, .#.]}",
        "- {name: A, shape: ***/.*.}",
        "- name: A\n  shape: ###/.#.",
        "- name: A\n  shape: # # #/. # .  # a tee",
        "- name: A\n  shape: |\n    ###\n     #",
        "- shape:\n    ###\n    .#.\n  name: A",
        "- shape:\n  - ###\n  - .#.\n  name: A",
        "- name: A\n\tshape: |\n\t\t###\n\t\t.#.",
        "  name: A\n  shape: ###/.#.",
        "- shape: AAA/.A.",
    ],
)
def test_every_way_to_type_a_piece(read, entry):
    clean = [{"name": "A", "shape": "###/.#."}]
    assert read(f"pieces:\n{entry}\nboard: 4x4\n")["pieces"] == clean


@pytest.mark.parametrize(
    ("grid", "typed", "clean"),
    [
        ("Hexagons", " o o/o o o", [".o.o.", "o.o.o"]),
        ("hex", ".#.#./#.#.#", [".o.o.", "o.o.o"]),
        ("hex", ". o . o ./o . o . o", [".o.o.", "o.o.o"]),
        ("hex", " O O O/O . O O", [".o.o.o.", "o...o.o"]),
        ("triangular", " A/AVA", [".^.", "^v^"]),
        ("triangle", ". ▲ ./▲ ▼ ▲", [".^.", "^v^"]),
        ("triangle", "v^v/.v.", ["v^v", ".v."]),
    ],
)
def test_pictures_on_other_grids(read, grid, typed, clean):
    pieces = "diamonds" if grid.startswith("tri") else "dihexes"
    assert read(f"grid: {grid}\n{block(typed.split('/'))}pieces: {pieces}")["board"] == clean


@pytest.mark.parametrize(
    "corners",
    [
        "[[0, 0], [6, 0], [2.4, 4.8], [0, 3]]",
        "[[0, 0], [0, 3], [12/5, 48e-1], [6.0, 0]]",
        "[[0, 0], [3, 0], [6, 0], [2.40, 4.8], [0, 3], [0, 0]]",
        "[(0, 0), (6, 0), (2.4, 4.8), (0, 3)]",
        "(0,0) (6,0) (2.4,4.8) (0,3)",
        "0,0 6,0 2.4,4.8 0,3",
        "\n- [0, 0]\n- [6, 0]\n- [2.4, 4.8]\n- [0, 3]",
        "\n- - 0\n  - 0\n- - 6\n  - 0\n- - 2.4\n  - 4.8\n- - 0\n  - 3",
        "|\n  0 0\n  6 0\n  2.4 4.8\n  0 3",
        "[{x: 0, y: 0}, {x: 6, y: 0}, {x: 2.4, y: 4.8}, {x: 0, y: 3}]",
    ],
)
def test_every_way_to_type_corners(read, corners):
    clean = [[0, 0], [6, 0], [2.4, 4.8], [0, 3]]
    assert read(f"grid: dom\nboard: {corners}\npieces: didoms")["board"] == clean


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_is_read_too(read, indent):
    clean = read(block(ROWS) + PIECES)
    assert read(json.dumps(clean, indent=indent)) == clean


@pytest.mark.parametrize("shape", ["###", "|\n      ###", "\n      ###", "\n    - ###"])
def test_a_picture_ends_before_the_next_piece(read, shape):
    text = f"board: 2x3\npieces:\n  - name: bar\n    shape: {shape}\n  - dominoes\n"
    assert [piece["shape"] for piece in read(text)["pieces"]] == ["###", "##"]


def test_words_in_a_title_are_never_taken_for_a_picture(read):
    for title in ("My board: ##", "The shape: .#., fixed: *"):
        assert read(f'title: "{title}"\nboard: 2x3\n{PIECES}')["title"] == title
    assert read(f"# board: 'old\n# one'\nboard: 1x3\n{PIECES}")["board"] == ["###"]


def test_text_and_bytes_give_the_same_puzzle_as_their_file():
    path = INPUTS / "utf-16.yaml"
    for content in (path.read_bytes(), path.read_bytes().decode("utf-16")):
        assert vars(parse_puzzle(content, str(path))) == vars(read_puzzle(path))


DOM = "grid: dom\npieces: didoms\nboard: "


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (block(["###", "#X#"]) + PIECES, 3, "both '#' and 'X'"),
        (block(["###", "#0.#"]) + PIECES, 3, "both '#' and '0'"),
        (block(["^v^"]) + PIECES, 2, "grid: triangle"),
        (block(["##", "", "##", "", "##"]) + PIECES, 3, "blank line after every row"),
        (block(["###", "", "###"]) + PIECES, 3, "a blank line .* Write dots"),
        ("grid: cube\n" + block(["##  ##", "##  ##"]) + PIECES, 2, "the blank columns"),
        (block(["# # #", " # # #"]) + PIECES, 1, "no two cells"),
        (block(["\t##", "###"]) + PIECES, 2, "tabs"),
        (block(["..."]) + PIECES, 1, "no cells"),
        (block(["###"]) + "####\n" + PIECES, 3, "not indented"),
        ("board: ###\n       ###\n" + PIECES, 1, "line below"),
        ("board: XXX\n       XXX\n" + PIECES, 1, "line below"),
        ('board: "###\n  ###"\n' + PIECES, 1, "span several lines"),
        ('board: "## / ##"\n' + PIECES, 1, "slashes"),
        ("board:\n" + PIECES, 1, "empty"),
        ("board: 3x4x5\n" + PIECES, 1, "such as 6x10"),
        ("board: 60\n" + PIECES, 1, "such as 6x10"),
        ("board: [6, 10]\n" + PIECES, 1, "such as 6x10"),
        ("board: [10, 10]\n" + PIECES, 1, "such as 6x10"),
        ("board: 0x5\n" + PIECES, 1, "no cells"),
        ("baord: 2x3\n" + PIECES, 1, "Did you mean 'board'"),
        ("board: 2x3\nBoard: 3x3\n" + PIECES, 2, "twice"),
        ("grid: triangel\nboard: 2x3\n" + PIECES, 1, "Did you mean 'triangle'"),
        ("board: 6x6\npieces: hexiamonds", 2, "grid: triangle"),
        ("board: 6x6\npieces: [{points: '000001'}]", 2, "grid: disc"),
        ("board: 6x6\npieces: [{corners: [[0, 0]]}]", 2, "one of dom, drafter, free, kite, tan"),
        ("board: 6x6\npieces:\n- {nmae: A, shape: '#'}", 3, "Did you mean 'name'"),
        ("board: 6x6\npieces:\n- {sett: dominoes}", 3, "Did you mean 'set'"),
        ("board: 6x6\npieces:\n- {shape: '#./.#'}", 3, "2 parts"),
        ("grid: hex\n" + block(["o.o.o", "o.o.o", "o.o.o"]) + "pieces: dihexes", 4, "out of step"),
        ("grid: triangle\n" + block(["^v^", "^v"]) + "pieces: diamonds", 4, "out of step"),
        ("grid: triangle\n" + block(["###"]) + "pieces: diamonds", 3, "which way"),
        ("grid: disc\nboard: 1x1\npieces: [{points: 11}]", 3, "six digits"),
        (DOM + "[[0, 0], [4, 2], [4, 0], [0, 2]]", 3, "crosses.*\\(0, 0\\) to \\(4, 2\\)"),
        (DOM + "[[0, 0], [4, 0], [4, 2], [2, 0], [0, 2]]", 3, "touches"),
        (DOM + "[[0, 0], [4, 0], [2, 0], [2, 2]]", 3, "touches"),
        (DOM + "[[0, 0], [4, 0]]", 3, "three corners"),
        (DOM + "[[0, 0], [6, 0], [2,4, 4,8]]", 3, "corner 3"),
        (DOM + "(0, 0) (6, 0) (2,4, 4,8)", 3, "not a corner"),
        (DOM + "0,0 6,0 2,4,4,8", 3, "not a corner"),
        (DOM + "[[0, 0], [6, 0], [1e999, 1/0]]", 3, "numbers"),
    ],
)
def test_what_is_unclear_gets_the_line_the_cause_and_the_fix(read, text, line, words):
    with pytest.raises((InputError, InputWarning)) as caught:
        read(text)
    assert re.search(f"p.yaml, line {line}: .*{words}", str(caught.value))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("board: 999999999999x999999999999\n" + PIECES, "CELLS"),
        (block(["#" * 60] * 60) + PIECES, "CELLS"),
        (block(["#" + "." * 1000 + "#"] + ["#"] * 1000) + PIECES, "PICTURE"),
        ("board: 2x2\npieces: [{shape: '#', copies: 99999999}]", "CELLS"),
        ("board: 2x2\npieces:\n" + "- hexominoes\n" * 20, "PIECES"),
        (
            "board: 2x2\npieces:\n" + "".join(f"- shape: 50x{n}\n" for n in range(45, 50)),
            "PIECE_CELLS",
        ),
        (DOM + str([[n, n * n % 7] for n in range(500)]), "CORNERS"),
        (DOM + "[[0, 0], [50000, 0], [0, 50000]]", "CELLS"),
    ],
    ids=lambda text: text[:20],
)
def test_a_limit_is_named_with_the_way_round_it(read, text, limit):
    with pytest.raises(InputError, match=f"line .*limit.*TILEFOLIO_MAX_{limit}\\."):
        read(text)


def test_a_limit_can_be_raised(read, monkeypatch):
    monkeypatch.setenv("TILEFOLIO_MAX_CELLS", "4000")
    assert len(read("board: 60x60\n" + PIECES)["board"]) == 60
