"""Comments, margins and layers never change what a file means without a word."""

import time
import warnings

import pytest
from notations.test_inputs import shapes

from tilefolio.common.errors import InputError
from tilefolio.solver.puzzlefile import parse_puzzle


def read(text):
    with warnings.catch_warnings(action="error"):
        return parse_puzzle(text).definition


@pytest.mark.parametrize("comment", ["# A", "#note", "## heading", "#", "# ----", "  # 1", "#####"])
@pytest.mark.parametrize(
    "pieces",
    [
        "{}\n- dominoes",
        "{}\n- name: domino\n  shape: XX",
        "- name: domino\n{}\n  shape: XX",
        "-\n  set: dominoes\n{}\n  copies: 1",
        "{}\n-\n  dominoes",
    ],
)
def test_any_comment_may_stand_among_the_pieces(pieces, comment):
    text = f"pieces:\n{pieces.format(comment)}\nboard: 1x2\n"
    assert read(text) == read("board: 1x2\npieces: dominoes")


@pytest.mark.parametrize("lead", ["board:", "boards:\n  No. 1:", "- shape:", "  F':", "-"])
@pytest.mark.parametrize(
    "picture",
    [
        "\n    -  #\n    -  #\n    - ##",
        "\n    -  X\n    # 1\n    -  X  # 3x4\n    - XX",
        "\n    .#/.#/##",
        " |\n    .#/.#/##",
        " |\n     #\n     #\n    // the foot\n    ##",
        '\n    # A\n    " #/ #/##"',
        " |\n    .  X\n    ## heading\n    .  X\n    X  X",
        " . #/. #/# #  # an ell",
        " 0 #/0 #/# #",
        " .#/-#/##",
    ],
)
def test_a_picture_is_the_same_wherever_it_stands(lead, picture):
    if lead.startswith("board"):
        found = read(f"{lead}{picture}\npieces: dominoes")
        assert (found.get("board") or found["boards"]["No. 1"]) == [".#", ".#", "##"]
    else:
        assert read(f"board: 2x2\npieces:\n{lead}{picture}")["pieces"][0]["shape"] == ".#/.#/##"


def test_a_size_on_its_own_line_may_have_any_comment():
    assert read("board:\n  # 1\n  2x3  # A\npieces: dominoes")["board"] == ["###", "###"]


@pytest.mark.parametrize(
    "pieces",
    [
        " |\n  .#/##\n  ###\n  ##/##",
        "\n  .#/##  ## bent\n  ###\n  ##/##",
        "\n- .#/##\n- 1x3\n- 2x2",
    ],
)
def test_each_line_with_slashes_is_a_piece(pieces):
    assert shapes(f"board: 2x5\npieces:{pieces}") == shapes("board: 2x5\npieces: [XX/X, XXX, 2x2]")


@pytest.mark.parametrize(
    "layers",
    [
        " |\n    ##/#.\n    .#/..",
        " |\n    ##\n    #.\n\n    .#\n    ..",
        "\n    - |\n      11\n      10\n    - |\n      01\n      00",
        "\n    - - ##\n      - #.\n    - - .#\n      - ..",
        " [[11, 10], [01, 00]]",
    ],
)
@pytest.mark.parametrize("lead", ["- shape:", "  screw:"])
def test_every_way_to_type_layers(lead, layers):
    found = read(f"grid: cube\nboard:{layers}\npieces:\n- dicubes")
    assert found["board"] == ["##/#.", ".#/.."]
    found = read(f"grid: cube\nboard: 1x2x2\npieces:\n{lead}{layers}")
    assert found["pieces"][0]["shape"] == ["##/#.", ".#/.."]


@pytest.mark.parametrize(
    "layers",
    [" |\n  aa\n  ab\n\n  cb\n  cb", " |\n  aa/ab\n  cb/cb", "\n- |\n  aa\n  ab\n- cb/cb"],
)
def test_a_solid_solution_in_layers(layers):
    clean = read("grid: cube\npieces: [aa/ab, cb/cb]")
    assert clean["board"] == ["##/##", "##/##"]
    assert read(f"grid: cube\npieces:{layers}") == read(f"grid: cube\nsolution:{layers}") == clean
    with pytest.raises(InputError, match="not read on the ball grid"):
        read(f"grid: ball\npieces:{layers}")


def test_cells_that_may_stay_empty_in_layers():
    drawn = read("grid: cube\nboard: |\n  #+\n  ##\n\n  +#\n  ..\npieces: tricubes")
    assert drawn == read('grid: cube\nboard: ["#+/##", "+#/.."]\npieces: tricubes')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board: |\n  XXX  # A\n  XXX\npieces: dominoes", "line 2: .*needs a word"),
        ("board: |\n  # # #\n  # # #  # 1\npieces: dominoes", "line 3: .*needs a word"),
        ("board: 1x5\npieces: |\n  ##\n\n  ##  # L\n  #", "line 5: '# L' could be a comment"),
        ("XXX\nXXX\n\nXX  # A\nX\n\nXXX\n", "line 4: '# A' could be a comment"),
        ("board: XX/ XXX/ .X\npieces: dominoes", "line 1: the spaces round the slashes"),
        ("grid: hex\nboard: convex\npieces: tetrahexes", "line 2: .*jagged, so no board is convex"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


ANY = "pieces: [{set: dominoes, copies: any}, {set: monominoes, copies: any}]"


def test_a_comment_that_could_be_labels_is_refused_unless_the_areas_tell():
    text = "board: |\n  Mon Tue Wed\n  {}\n{}"
    for row in ("#   Thu", "Thu Fri Sat #   Sun"):
        with pytest.raises(InputError, match=r"line 3: '# ...' can be read as a comment.*as cells"):
            read(text.format(row, ANY))
    for row in ("#   Thu Fri", "Thu Fri Sat    # the second row"):
        assert len(read(text.format(row, ANY))["board"]) == 2
    for cells, rows in ((3, ["Mon Tue Wed"]), (5, ["Mon Tue Wed", "#   Thu ."])):
        pieces = f"pieces: {{set: monominoes, copies: {cells}}}"
        assert read(text.format("# Thu", pieces))["board"] == rows


@pytest.mark.parametrize(
    "board", [" |\n  10  #   Mon\n  11  #   Tue", " [[10, '#', Mon], [11, '#', Tue]]"]
)
def test_labels_that_look_like_rows_of_0_and_1(board):
    assert read(f"board:{board}\n{ANY}")["board"] == ["10  #   Mon", "11  #   Tue"]


def test_a_hash_among_labels_on_the_line_of_the_key():
    assert read("board: a # Mon/b c d\npieces: [2x3]")["board"] == ["a   #   Mon", "b   c   d"]
    assert read(f"board: 2x3 # rows/columns\n{ANY}")["board"] == ["###", "###"]


def test_a_long_run_of_spaces_is_no_effort():
    start = time.process_time()
    with pytest.raises(InputError):
        parse_puzzle(f"board: 2x2\npieces:{' ' * 150_000}?")
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "rows",
    [
        "\n- 1 # 2\n- # Mar #\n- . 3 May",
        "\n  - 1,#,2\n  - #,Mar,#\n  - .,3,May",
        " |\n  1, #, 2\n  #, Mar, #\n  ., 3, May",
        ' "1,#,2/#,Mar,#/.,3,May"',
        "\n  1\t#\t2\n  #\tMar\t#\n  .\t3\tMay",
    ],
)
def test_cells_without_labels_are_no_comments(rows):
    board = read(f"board:{rows}\npieces: dominoes")["board"]
    assert [row.split() for row in board] == [["1", "#", "2"], ["#", "Mar", "#"], [".", "3", "May"]]


def test_wide_columns_tell_a_few_labels_from_a_comment():
    text = "board: |\n{}\n  #   Mon Tue\npieces: dominoes"
    assert read(text.format("  #   #   #"))["board"] == ["#   #   #", "#   Mon Tue"]
    assert read(text.format("  #   Sun #"))["board"] == ["#   Sun #", "#   Mon Tue"]


@pytest.mark.parametrize("row", ["# # Mon", "# Mon #", "# Mon Tue", ". # Mon"])
def test_a_comment_that_would_fill_a_row_of_plain_cells_is_refused(row):
    text = f"board: |\n  # # #\n  {row}\n  # # #\n{ANY}"
    with pytest.raises(InputError, match=r"line 3: '#.*' can be read as a comment"):
        parse_puzzle(text)
    parted = f"board: |\n  #,#,#\n  {','.join(row.split())}\n  #,#,#\npieces: dominoes"
    assert read(parted)["board"][1].split() == row.split()


@pytest.mark.parametrize("place", ["\n- shape:{}", "\n-{}", "\n  L:{}", " [{{shape:{}}}]"])
def test_spaces_that_could_be_gaps_before_a_picture_are_refused(place):
    def shape(typed):
        return read(f"board: 2x2\npieces:{place.format(typed)}")["pieces"][0]["shape"]

    for typed in ("  #/###", "   X/XXX"):
        with pytest.raises(InputError, match=r"the spaces before '.*' can be .* or as gaps"):
            shape(typed)
    assert shape('  " X/XXX"') == shape("  .X/XXX") == ".#./###"
    assert shape(" X/XXX") == shape("  X../XXX") == shape('  "X/XXX"') == "#../###"
    assert shape("  XXX/X") == "###/#.."


@pytest.mark.parametrize("dash", ["", "- "])
def test_comments_among_corners(dash):
    rows = f"  # corners\n  {dash}0 0 # first\n  {dash}6 0\n  {dash}0 3\n"
    assert read(f"grid: dom\nboard:\n{rows}pieces: didoms")["board"] == [[0, 0], [6, 0], [0, 3]]


def test_a_picture_stays_one_though_dominoes_would_fit():
    puzzle = parse_puzzle("board: 1x7\npieces: [{shape: [[1, 0, 1], [1, 1, 1]]}, {shape: 1x5}]")
    assert puzzle.definition["pieces"][0]["shape"] == "#.#/###"
