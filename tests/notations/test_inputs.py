"""Files in other notations give the puzzle that was meant, or a message with its line."""

import gzip
import json
import warnings
from pathlib import Path

import pytest

from tilefolio.common.errors import InputError
from tilefolio.solver.puzzlefile.loading import parse_puzzle

INPUTS = Path(__file__).parents[1] / "inputs" / "notations"
ROWS = [line.split("\t") for line in (INPUTS / "expected.tsv").read_text().splitlines()[1:]]


@pytest.mark.parametrize(("name", "expected"), ROWS)
def test_the_samples(run, name, expected):
    result = run("count", INPUTS / name, "--json", "-j", 1)
    if "error: " in expected:
        assert result.returncode == 2
        assert expected.partition("error: ")[2] in result.stderr.rpartition(name)[2]
    else:
        assert json.loads(result.stdout)["distinct"] == int(expected)
        assert not result.stderr
    assert "grid: dom" not in result.stderr


def shapes(text):
    """The board, and how often each piece occurs in each orientation."""
    puzzle = parse_puzzle(text)
    pieces = []
    for piece in puzzle.pieces:
        moves = (motion.move for motion in puzzle.grid.motions if piece.flip or not motion.mirrored)
        faces = [sorted(map(move, piece.shape)) for move in moves]
        slid = [[tuple(map(int.__sub__, cell, face[0])) for cell in face] for face in faces]
        pieces.append((min(slid), piece.fewest, piece.most))
    return puzzle.board, sorted(pieces)


THREE = 'board: 3x4\npieces: [{shape: "###/##."}, {shape: "###/#.."}, {shape: "##/#."}]'
SQUARE_AND_ELLS = 'board: 4x5\npieces: [{shape: "##/##"}, {shape: "###/#..", copies: 4}]'


@pytest.mark.parametrize(
    "pieces",
    [
        "\n  boot: ###/##.\n  hook: ###/#..  # the long one\n  nook: .#/##",
        "\n  boot: |\n     ##\n    ###\n  hook: |\n      #\n    ###\n  nook: >\n    ##\n    #",
        "\n  boot:\n    ###\n    ##\n  # a note\n  hook:\n    ###\n    #\n  nook:\n    ##\n    #",
        "\n  boot:\n  - ###\n  - ##.\n  hook:\n    - ###\n    - ..#\n  nook: ['##', '#']",
        "\n- boot: XXX/XX\n- hook: {shape: XXX/X, colour: red}\n- XX/X",
        "\n  - |\n     ##\n    ###\n  - ###/#..\n  - - '##'\n    - '#'",
        " [[[1.0, 1.0, 1.0], [1.0, 1.0, 0.0]], [[1.0, 1.0, 1.0], [1.0, 0.0, 0.0]], XX/X]",
        " [[111, 110], [111, 100], [11, 10]]",
        " [[[2,2,2],[2,2,0]], [[3,3,3],[3,0,0]], [[7,7],[7,0]]]",
        " |\n   ##    #  ##\n  ###  ###  #",
        " |\n  # # #   # # #    # #\n  # #     #        #",
        " |\n  ###.###\n  ##..#..\n\n  # the small one\n  ##\n  #",
        "\n###\n##\n\n###\n#\n\n##\n#\ntitle: flush",
        " |\n  Boot:\n  XXX\n  XX\n\n  Hook:\n  XXX\n  X\n\n  Nook:\n  XX\n  X",
        " |\n  111\n  110\n\n  111\n  100\n\n  11\n  10",
        " |\n  PPPLL\n  PPvL\n   vvL",
        " aaabb/aacb/.ccb",
        " [aaabb, aacb., .ccb.]",
        " [[1,1,1,2,2], [1,1,3,2,0], [0,3,3,2,0]]",
        " |\n  9 9 9 10 10\n  9 9 11 10 .\n  . 11 11 10 .",
        " |\n  a\ta\ta\tb\tb\n  a\ta\tc\tb\n  \tc\tc\tb",
        " |\n  🟥🟥🟥⬜⬜\n  🟥🟥❤️⬜⬛\n  ⬛❤️❤️⬜⬛",
        " |\n  👍🏽👍🏽👍🏽  🇩🇪🇩🇪🇩🇪  👍👍\n  👍🏽👍🏽    🇩🇪      👍",
        " [[[0,0],[0,1],[0,2],[1,0],[1,1]], [[5,5],[5,4],[5,3],[4,5]], [[0,0],[0,1],[-1,0]]]",
        "\n- (0,0) (0,1) (0,2) (1,0) (1,1)\n- [(0,0), (0,1), (0,2), (1,0)]\n- 2,2 2,3 3,2",
        "\n- P\n- [{x: 0, y: 0}, {x: 1, y: 0}, {x: 2, y: 0}, {x: 0, y: 1}]\n"
        "- cells: [[0,0,0], [0,1,0], [1,0,0]]",
    ],
)
def test_one_puzzle_in_many_notations(pieces):
    with warnings.catch_warnings(action="error"):
        assert shapes(f"board: 3x4\npieces:{pieces}\n") == shapes(THREE)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("solution: |\n  aaab\n  aabb\n  cccc", "board: 3x4\npieces: aaab/aabb/cccc"),
        ("board: |\n  aaab\n  aabb\n  cccc", "board: 3x4\npieces: aaab/aabb/cccc"),
        ("board: &s |\n  aab\n  abb\npieces: *s", "board: 2x3\npieces: aab/abb"),
        ("board: aab/abb\npieces: aab/abb", "board: 2x3\npieces: [{shape: XX/X, copies: 2}]"),
        ("board: [PPPUU, PPVVV, UUUUV]\npieces: PUV", "board: 3x5\npieces: [P, U, V]"),
        ("A A A B\nA A B B\nC C C C\n", "board: 3x4\npieces: aaab/aabb/cccc"),
        ("My puzzle\n\nboot\n###\n##\n\ntray\n####\n####\n####\n\n###  ##\n#    #\n", THREE),
        ("Board:\nXXXX\nXXXX\nXXXX\n\nPieces:\nXXX\nXX\n\nXXX\nX\n\nXX\nX\n", THREE),
        ("##.##\n##.##\n\nXX\nXX\n\nXX\nXX\n", "board: XX.XX/XX.XX\npieces: [2x2, 2x2]"),
        ("board: 4x4\npieces: [L, l, T, T]", "board: 4x4\npieces: [XXX/X, XXX/X, XXX/.X, XXX/.X]"),
        ("board: 4x5\npieces: {L: 2, P: 2}", "board: 4x5\npieces: L L, PP"),
        ("board: 2x2\npieces: [XXX, X]", "board: 2x2\npieces: [1x3, 1x1]"),
        ("board: [[0,0],[0,1],[0,2],[1,2]]\npieces: 1x2", "board: XXX/..X\npieces: dominoes"),
        # The areas decide between coordinates and a picture, or else the other pieces do.
        ("board: 1x2\npieces: [[[1,1],[1,0]]]", "board: 1x2\npieces: dominoes"),
        ("board: XX/X.\npieces: [[[1,1],[1,0]]]", "board: XX/X.\npieces: [XX/X.]"),
        (
            "board: 4x5\npieces: [[[0,0],[1,0],[1,1],[0,1]], "
            "{shape: [[0,0],[1,0],[2,0],[0,1]], copies: 4}]",
            SQUARE_AND_ELLS,
        ),
        (
            "board: 4x5\npieces: [{cells: [[0,0],[1,0],[1,1],[0,1]]}, {shape: XXX/X, copies: 4}]",
            SQUARE_AND_ELLS,
        ),
        (
            "grid: hex\npieces: |\n  a a b\n   a b b",
            "grid: hex\nboard: o.o.o/.o.o.o\npieces: {set: trihexes, only: A, copies: 2}",
        ),
        (
            "grid: triangle\nboard: 1x2\npieces: |\n  ^v^  v",
            "grid: triangle\nboard: 1x2\npieces: [triamonds, moniamonds]",
        ),
        ("grid: disc\nboard: o\npieces: {star: 111111}", "grid: disc\nboard: o\npieces: [111111]"),
    ],
)
def test_notations_agree(text, clean):
    with warnings.catch_warnings(action="error"):
        assert shapes(text) == shapes(clean)


def test_names_are_kept():
    assert [piece.name for piece in parse_puzzle("pieces: aaab/aabb/1111").pieces] == [*"1ab"]
    assert [piece.name for piece in parse_puzzle("##\n##\n\ndot\n#\n\nell\n##\n#").pieces] == [
        "dot",
        "ell",
    ]


def test_a_picture_that_could_be_coordinates_is_refused_with_both_readings():
    with pytest.raises(InputError, match=r'line 2: .*"##/#."\], or as the coord.*"##"\].*.cells.'):
        shapes("board: 2x3\npieces: {shape: [[1,1],[1,0]], copies: any}")


def test_a_zero_that_could_be_a_gap_is_refused():
    with pytest.raises(InputError, match=r"'0' can be read as a piece.* or as a gap"):
        parse_puzzle("solution: 0011/0221")
    assert len(parse_puzzle("board: 1x5\npieces: 0011/0221").pieces) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "board: 2x2\npieces:\n- shape: [[0,0],[1,0],[1,1],[0,1]]",
            "line 3: .*coordinates.*'cells'",
        ),
        ("board: 2x2\npieces:\n- 1x1\n- [[0,0],[0,2],[0,2],[0,3]]", r"line 4: .*\[0, 2\].* twice"),
        ("board: 2x2\npieces:\n- 1x1\n- [[0,0],[2,1],[0,3]]", "line 4: .*falls into 3 parts"),
        (
            "board: 2x2\npieces:\n- [[0,0,0],[0,0,1],[0,1,1],[1,1,1],[2,1,1]]",
            "line 3: .*grid: cube",
        ),
        ("board: 2x2\npieces:\n- cells: [[0,0],[0,99999999]]", "line 3: too many places"),
        ("board: 2x2\npieces:\n- cells: nine", "line 3: 'cells' must be a list of cells"),
        ("grid: hex\nboard: 2x2\npieces:\n- cells: [[0,0],[0,1]]", "line 4: .*the hex grid"),
        ("board: 2x2\npieces:\n  a: XX\n  b: X.X", "line 4: .*falls into 2 parts"),
        ("board: 2x2\npieces:\n  a: XX\n  b: XY/XX", "line 4: 'b' must be a picture"),
        ("board: 2x2\npieces:\n  a: |\n    XX\n    XY", "line 5: .*both 'X' and 'Y'"),
        ("board: 2x2\npieces: |\n  ##\n\n  ###\t#", "line 3: tabs or commas"),
        ("board: 2x2\npieces: '##/#. #/#'", "line 2: these spaces could be gaps"),
        ("board: 2x2\npieces: |\n  ##\n\n  #\n\n\n\n  #", "line 4: .*blank line after every row"),
        ("board: 2x2\npieces:\n- F\n- J", "line 4: this set has no piece 'J'"),
        ("board: 2x2\npieces: XX\nsolution: ab", "line 3: give the pieces once"),
        ("board: 2x2\npieces: [pentominos, tetrominos]", "Did you mean 'pentominoes'"),
        ("pieces: |\n  aa  bb", "'board' is missing"),
        ("Dear Ann,\nhere is the puzzle.\n", "not a puzzle file"),
    ],
)
def test_messages_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_puzzle(text)


def test_show_says_how_the_file_was_read(run):
    assert (
        "Read:       plain shapes, with the largest (line 1)"
        in run("show", INPUTS / "plain.txt").stdout
    )
    assert "coordinates" in run("show", INPUTS / "coords.yaml").stdout
    assert "Read:" not in run("show", "yasumi-3x20").stdout


def test_the_content_tells_the_format():
    zipped = (INPUTS / "flat.xmpuzzle").read_bytes()
    assert (
        shapes(zipped)
        == shapes(gzip.decompress(zipped))
        == shapes(gzip.decompress(zipped).decode())
    )
