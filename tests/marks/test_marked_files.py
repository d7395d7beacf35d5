"""Marks as people type them, their slips, and the reasons for no solution."""

import pytest
from PIL import Image

from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver import convert, count, load_puzzle, parse_puzzle
from tilefolio.solver.analysis.diagnosis import why_unsolvable
from tilefolio.solver.grids import hex, square, triangle
from tilefolio.solver.grids.marks import outer_sides
from tilefolio.solver.puzzlefile import puzzle_from_definition

CHEQUERED = (
    'board: 2x3\nmarks: {}\npieces:\n- name: A\n  shape: "##/#."\n  copies: 2\n  marks: {}\n'
)


def cards(*edges, board="1x2", more=""):
    pieces = (f'- {{name: P{n}, shape: "#", edges: {own}}}' for n, own in enumerate(edges, 1))
    return "\n".join([f"board: {board}", "pieces:", *pieces, more])


@pytest.mark.parametrize(
    ("board", "piece"),
    [
        ("B#B/WBW", ".W/W."),
        ("|\n  B#B\n  WBW", "|\n    #W\n    W"),
        ("\n  B # B\n  W B W", "\n    #W\n    W."),
        ("[B.B, WBW]", '".W./W.."'),
        ("B.B/WBW  # a comment", ".W/W"),
    ],
)
def test_ways_to_type_a_picture_of_marks(board, piece):
    clean = parse_puzzle(CHEQUERED.format('"B#B/WBW"', '"#W/W."'))
    assert parse_puzzle(CHEQUERED.format(board, piece)) == clean


@pytest.mark.parametrize("edges", ["abab", "[a, b, a, b]", '"a, b, a, b"'])
def test_ways_to_type_edges(edges):
    assert parse_puzzle(cards(edges, "a a a b")) == parse_puzzle(cards("a b a b", "a a a b"))


def test_edges_start_at_the_leftmost_of_the_highest_corners():
    def steps(grid, cells):
        return [(to[0] - at[0], to[1] - at[1]) for at, to in outer_sides(grid, frozenset(cells))]

    up, right, down, left = (-1, 0), (0, 1), (1, 0), (0, -1)
    ell = [(0, 1), (1, 0), (1, 1)]
    assert steps(square.GRID, ell) == [up, right, right, down, down, left, up, left]
    assert steps(triangle.GRID, [(0, 0)]) == [right, down, left]
    assert steps(hex.GRID, [(0, 0)])[:2] == [(-1, 1), (0, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cards("a a a a", "a a a"), "line 4: piece 'P2' has 4 edges, but 'edges' gives 3"),
        (cards("a a a a", "a a a b", more="edges: a a"), "line 5: the board has 6 edges"),
        (CHEQUERED.format("BWB/WBW", "BW/WB"), "line 7: the 'marks' of piece 'A' don't fit"),
        (CHEQUERED.format("BWB/WBW", "BWB"), "line 7: the 'marks' of piece 'A' don't fit"),
        (CHEQUERED.format("BWB/WB", "BW/W."), "line 2: the 'marks' of the board don't fit"),
        (
            CHEQUERED.format("BWB/WBW", "Bw/W."),
            "line 4: nothing can meet the mark 'w' of piece 'A'",
        ),
        (
            cards("a a a b", "a a a c", more="border: a\nmatch: [[b, B]]"),
            "line 3: nothing can meet the edge 'b' of piece 'P1': no other piece has 'B'",
        ),
        (cards("a a a b", "a a b b", more="border: A"), "line 5: the border must show 'A'"),
        (cards("a a a a", more="match: [[a, b, c]]"), "line 4: 'match' lists pairs"),
        (cards("a a a a", more="legend: {a: none.png}"), "line 4: the picture 'none.png'"),
        (cards("a a a a", more="grid: cube"), "line 3: edges can have marks only on squares"),
        (cards("a a a a, flip: no, back: {}"), "line 3: .*'back' would never show"),
        (cards("a a a a, turn: no, flip: yes"), "line 3: 'turn: false' lets a piece only slide"),
        (cards("a a a a", "a a a a, back: {edges: bbbb}"), "line 4: .*look the same on one side"),
        ("grid: dom\nboard: 2x2\npieces: {set: didoms, turn: no}", "line 3: .*always may turn"),
        (
            "grid: free\nboard: 2x2\npieces: tangram\nborder: a",
            "line 4: the free grid has no cells",
        ),
        (
            cards("a b a b", "a b b b", more="fixed: [{piece: P1, at: [1, 1], shape: '#'}]"),
            "line 5: the fixed piece 'P1' can lie on these cells in 2 ways",
        ),
        (
            cards(
                "a b a b",
                "a a b b",
                more="fixed: [{piece: P1, at: [1, 1]}, {piece: P2, at: [1, 2], edges: b b a a}]",
            ),
            "line 5: the fixed pieces 'P1' and 'P2' meet with edges that don't match",
        ),
    ],
)
def test_slips_are_refused_with_their_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_puzzle(text)


def test_a_mark_that_can_only_lie_outside_is_a_warning():
    with pytest.warns(InputWarning, match="line 4: nothing can meet the edge 'z' of piece 'P2'"):
        assert count(parse_puzzle(cards("a a a a", "a a a z"))).total == 6


def test_single_outer_edges():
    assert count(parse_puzzle(cards("a a a b", "b b b a", more="edges: b . . . . ."))).total == 6


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CHEQUERED.format("BWB/WBW", "BW/W."), "3 cells marked 'B', but the pieces have only 2"),
        (cards("a a a b", "a a a a", "a a b b", board="1x3", more="border: a"), "piece 'P3' fits"),
        (
            cards("a a a b", "a a a a, copies: 2", "a a b b", board="2x2", more="border: a"),
            "an odd number",
        ),
        (
            cards(
                "a a b b",
                "a a b B",
                "a a a b",
                "a a a B",
                board="2x2",
                more="border: a\nmatch: [b, B]",
            ),
            "each inner edge marked 'b' must meet one marked 'B'",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::tilefolio.common.errors.InputWarning")
def test_no_solution_names_the_mark(text, reason):
    puzzle = parse_puzzle(text)
    assert not count(puzzle).total
    assert reason in why_unsolvable(puzzle)


def test_a_picture_travels_in_the_definition(tmp_path):
    Image.new("RGB", (900, 1200), "red").save(tmp_path / "cat.png")
    text = cards("a a a h", "a a a t", more="match: [[h, t]]\nlegend: {h: cat.png, a: navy}")
    (tmp_path / "cats.yaml").write_text(text)
    puzzle = load_puzzle(tmp_path / "cats.yaml")
    (tmp_path / "cat.png").unlink()
    assert puzzle_from_definition(puzzle.definition).rules == puzzle.rules
    assert puzzle.rules.legend["a"].colour == "#000080"


def test_only_a_file_names_a_picture_and_only_in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (9, 9)).save("private.png")
    with pytest.raises(InputError, match="only a puzzle file on disk"):
        parse_puzzle(cards("a a a a", more="legend: {a: private.png}"))
    (tmp_path / "inner").mkdir()
    for name in tmp_path / "private.png", "../private.png":
        (tmp_path / "inner/p.yaml").write_text(cards("a a a a", more=f"legend: {{a: {name}}}"))
        with pytest.raises(InputError, match="must lie in the puzzle file's folder"):
            load_puzzle("inner/p.yaml")


def test_colours_go_to_burrtools_and_back(tmp_path):
    text = CHEQUERED.format("BWB/WGW", "BW/W.") + "allow: {W: [W, B], B: [B, G, W]}"
    convert(puzzle := parse_puzzle(text), tmp_path / "a.xmpuzzle")
    again = count(load_puzzle(tmp_path / "a.xmpuzzle"))
    assert (again.distinct, again.total) == (count(puzzle).distinct, count(puzzle).total)
    with pytest.raises(InputError, match="BurrTools has no marks on edges"):
        convert(load_puzzle("nine-cards"), tmp_path / "b.xmpuzzle")
