"""Reading puzzles on no grid: numbers, decimals, outlines and SVG."""

import decimal
import math
import random
import re

import pytest
import yaml

from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.grids.free.expressions import parse_number
from tilefolio.solver.grids.free.surds import sqrt, surd
from tilefolio.solver.puzzlefile import puzzle_from_definition


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2√3", "sqrt(12)"),
        ("1-0.5*sqrt(2)", "1 − √2/2"),
        ("12/5", "2.4"),
        ("1/(1+√2)", "√2-1"),
        ("sqrt(3+2√2)", "1+√2"),
        ("sqrt(4+2√2) × sqrt(4-2√2)", "2√2"),
        ("sqrt(10+2√5)/sqrt(10-2√5)", "(1+√5)/2"),
        ("sqrt(1000003*1000033*1000037)*sqrt(1000003)", "1000003sqrt(1000033*1000037)"),
    ],
)
def test_equal_numbers_are_equal_however_they_are_written(one, other):
    one, other = parse_number(one), parse_number(other)
    assert one == other and hash(one) == hash(other)
    assert parse_number(str(one)) == other
    assert one < other + parse_number("1e-19") * parse_number("1e-10")


def test_arithmetic_agrees_with_long_decimals():
    rng, exact = random.Random(1), decimal.Context(60)

    def number(depth):
        if not depth:
            return surd(whole := rng.randint(1, 12)), decimal.Decimal(whole)
        (a, x), (b, y) = number(depth - 1), number(depth - 1)
        if (sign := rng.choice("+-*/√√")) == "√":
            return sqrt(abs(a)), exact.sqrt(abs(x)) if a else decimal.Decimal(0)
        if sign == "/" and b:
            return a / b, exact.divide(x, y)
        if sign == "*":
            return a * b, exact.multiply(x, y)
        return (a + b, exact.add(x, y)) if sign == "+" else (a - b, exact.subtract(x, y))

    with decimal.localcontext(exact):
        for _ in range(150):
            value, long = number(3)
            assert abs(math.floor(value * 10**20) - long * 10**20) < 1.01


@pytest.mark.parametrize("places", [2, 3, 5, 15])
@pytest.mark.parametrize("name", ["square", "turned-1", "turned-2", "turned-3"])
def test_decimals_are_matched_to_the_pieces_lengths(name, places, cases, free):
    exact = load_puzzle(cases / "free" / f"tangram-{name}.yaml")
    rounded = free([[round(float(each), places) for each in at] for at in exact.board[0]])
    assert rounded.board == exact.board
    assert puzzle_from_definition(rounded.definition).board == exact.board


def test_show_says_how_decimals_were_read(run, tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("grid: free\npieces: tangram\nboard: (0,0) (2.82843,0) (2.82843,2.83) (0,2.83)")
    assert "2.82843 as 2*sqrt(2), 2.83 as 2*sqrt(2)" in run("show", path).stdout


def test_a_part_may_be_slid_by_any_amount(free):
    head = [[0.3137, 1], [1.72791, 1], [1.02081, 1.70711]]
    pieces = [{"set": "monotans", "copies": 1}, {"set": "dominoes"}]
    assert count(free([[[0, 0], [2, 0], [2, 1], [0, 1]], head], pieces)).total == 1


def test_decimals_in_pieces_are_matched_too(free):
    triangle = {"corners": [[0, 0], [1, 0], [0.5, 0.866]], "copies": 4}
    assert count(free([[0, 0], [2, 0], [1, 1.732]], [triangle])).total == 1


def test_pieces_that_are_pushed_together_are_one_board(free, cases):
    catalog = solve(whole := load_puzzle(cases / "free" / "tangram-turned-2.yaml"))
    outlines = [list(map(list, catalog.placements[each].exact)) for each in catalog.solutions[0]]
    assert free(outlines).board == whole.board


@pytest.mark.parametrize(
    ("name", "pieces"), [("hexiamonds", 12), ("tetrahexes", 7), ("tridrafters", 14), ("didoms", 13)]
)
def test_any_flat_set_may_be_used(name, pieces, free):
    assert len(free("2x2", name).pieces) == pieces


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("[[0, 0], [4, 2], [4, 0], [0, 2]]", r"line 3: the outline crosses itself: the side from"),
        ("[[0, 0], [4, 0], [4, 4], [0, 4]]", "the areas differ: the board has 16 square units"),
        ("\n- [0, 0]\n- [pi, 0]\n- [0, 4]", "line 5: corner 2: 'pi' is no number"),
        ("[[0, 0], [__import__('os'), 0], [0, 4]]", "line 3: corner 2: .* is no number"),
        ("[[0, 0], [sqrt(-2), 0], [0, 4]]", "root of a negative number"),
        ("[[0, 0], [1/(2-2), 0], [0, 4]]", "divides by zero"),
        ("[[0, 0], [1/2√2, 0], [0, 4]]", "two ways"),
        ("[[0, 0], [2*, 0], [0, 4]]", "ends too soon"),
        ("[[0, 0], [1,5, 0], [0, 4]]", r"corner 2 is '1, 5, 0', but must be \[x, y\]"),
        ("[[0, 0], [1, 1], [2, 2]]", "at least three corners"),
        ("[[[0,0],[2,0],[2,2],[0,2]], [[1,1],[3,1],[3,3],[1,3]]]", "two outlines overlap"),
        ("[[[0,0],[2,0],[2,2],[0,2]], [[0,0],[2,0],[2,2],[0,2]]]", "two outlines overlap"),
        ("[[0, 0], [√2+√3+√5+√7, 0], [0, √11+√13+√17]]", "too many different square roots"),
        (f"[[0, 0], [{'(' * 50}1{')' * 50}, 0], [0, 4]]", "too many levels"),
        (str([[n, n * n % 7] for n in range(401)]), "too many corners"),
        ("convex", "convex boards can't be listed"),
        ("2x4\nopen: 1", "no cells to leave open"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_board_gets_a_message_with_its_place(board, words, tmp_path):
    (path := tmp_path / "bad.yaml").write_text(f"grid: free\npieces: tangram\nboard: {board}\n")
    with pytest.raises(InputError, match=f"bad.yaml.*{words}"):
        load_puzzle(path)


@pytest.mark.parametrize(
    ("pieces", "words"),
    [({"set": "monotans", "copies": 101}, "too many pieces"), ("heptominoes", "hole|too many")],
)
def test_pieces_past_the_limits_are_refused(pieces, words, free):
    with pytest.raises(InputError, match=words):
        free("2x2", [pieces])


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="300mm" height="300mm" viewBox="0 0 300 300">\n{body}\n</svg>'  # noqa: E501


def drawn(name, scale, places):
    """The pieces of a bundled puzzle's first solution, as rounded points in millimetres."""
    catalog = solve(load_puzzle(name), limit=1)
    return [
        [[round(20 + scale * float(parse_number(each)), places) for each in at] for at in corners]
        for corners in (catalog.placements[each].exact for each in catalog.solutions[0])
    ]


def polygons(pieces, more=""):
    return "\n".join(
        f'<polygon points="{" ".join(f"{x},{y}" for x, y in piece)}" {more}/>' for piece in pieces
    )


FRAME = '<rect x="5" y="5" width="200" height="200" fill="none" stroke="red"/>'


def test_an_svg_of_filled_pieces_is_a_puzzle_file(tmp_path, run):
    (path := tmp_path / "a.svg").write_text(svg(FRAME + polygons(drawn("stomachion", 100 / 12, 2))))
    assert "536 distinct solutions, 4288 in total" in run("count", path).stdout
    assert "14 pieces, with 8.33" in run("show", path).stdout


@pytest.mark.parametrize("turn", [0, 30])
def test_an_svg_of_single_cuts_is_too(turn):
    cuts = "M0 0H100V100H0Z M0 0L100 100 M100 0L25 75 M0 50L50 100 M25 25V75"
    cuts += " M50 100C60 90 65 85 75 75"
    body = f'<g transform="translate(90 20) rotate({turn})"><path d="{cuts}" fill="none"/></g>'
    puzzle = parse_puzzle(svg(body + "<text>Tangram</text>"), "a.svg")
    assert sorted(piece.most for piece in puzzle.pieces) == [1, 1, 1, 2, 2]
    assert count(puzzle).total == 8


def test_rounded_roots_in_an_svg_become_exact():
    puzzle = parse_puzzle(svg(polygons(drawn("t-puzzle", 31.7, 3), 'fill="none"')), "a.svg")
    assert count(puzzle).total == 2
    assert "sqrt(2)" in yaml.safe_dump(puzzle.definition)


def test_arbitrary_cuts_keep_the_solution_that_is_drawn():
    cuts = "M0 0H97.31V61.77H0Z M13.47 0L71.03 61.77 M0 41.9L39.372 27.797 M53.762 43.239L97.31 9.4"
    with pytest.warns(InputWarning, match="taken as drawn"):
        puzzle = parse_puzzle(svg(f'<path d="{cuts}" fill="none"/>'), "a.svg")
    assert (len(puzzle.pieces), count(puzzle).total) == (4, 4)
    assert puzzle_from_definition(puzzle.definition).pieces == puzzle.pieces


def test_ids_and_fills_name_and_colour_the_pieces_and_a_gap_is_a_hole():
    boxes = {"top": (0, 0, 30, 10), "left": (0, 10, 10, 20), "right": (20, 10, 10, 10)}
    boxes["rect7"] = (10, 20, 20, 10)
    body = "".join(
        f'<rect id="{name}" x="{x}" y="{y}" width="{w}" height="{h}" fill="#{w}{h}00"/>'
        for name, (x, y, w, h) in boxes.items()
    )
    puzzle = parse_puzzle(svg(body), "a.svg")
    assert [(each.name, each.colour) for each in puzzle.pieces] == [
        *(("left", None), ("right", "#101000"), ("top", "#301000"))
    ]
    assert len(puzzle.board) == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f'{FRAME}\n<path d="M5 5Q100 10 205 205"/>', "line 3: this <path> has a curve, 5.0 mm"),
        (f'{FRAME}\n\n<circle cx="50" cy="50" r="9"/>', "line 4: this <circle> has a curve"),
        (f'{FRAME}\n<path d="M5 5L50 60"/>', "line 3: a line ends 50.0 mm from the left"),
        (polygons([[(0, 0), (9, 0), (0, 9)], [(20, 0), (29, 0), (20, 9)]]), "no two pieces"),
        (polygons([[(0, 0), (9, 0), (0, 9)], [(2, 2), (19, 2), (2, 19)]]), "line 2: .* overlaps"),
        ("<text>A</text>", "has no lines"),
        ('<g id="a"><use href="#a"/></g>', "too many values"),
        ("<path", "line 3: this is not well-formed"),
    ],
    ids=lambda value: re.sub(r"\W", "", value)[-20:],
)
def test_a_bad_svg_gets_a_message_with_its_place(body, words):
    with pytest.raises(InputError, match=f"a.svg.*{words}"):
        parse_puzzle(svg(body), "a.svg")


def test_a_board_that_holds_too_many_pieces_is_refused_at_once(free):
    with pytest.raises(InputError, match="too many pieces on no grid"):
        count(free("40x40", [{"set": "dominoes", "copies": "any"}]))
