import io
import random
import re
import warnings
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from tilefolio.catalog.listing import solution_text
from tilefolio.catalog.model import Solutions
from tilefolio.catalog.notation import notation_of
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.analysis.lookup.arrangement import read_arrangement
from tilefolio.solver.analysis.lookup.finding import find
from tilefolio.solver.puzzlefile import puzzle_from_definition

WHOLE = "IIIIIFFNNN/LLLLFFNNZV/LYYYYFZZZV/UUXYTWZVVV/UXXXTWWPPP/UUXTTTWWPP"
ROWS = WHOLE.split("/")
EMPTY = "/.........."


@pytest.fixture
def yasumi(solved):
    return solved("yasumi-6x10")


def tilings(catalog):
    return {
        frozenset(view.placements[p] for p in solution)
        for solution in catalog.solutions
        for view in catalog.symmetries
    }


@pytest.mark.parametrize(
    "name",
    [
        *("kwazy-quilt", "yasumi-6x10", "didom-dodecagon"),
        *("tetrahexes-4x7", "hexiamonds-4x9", "y-pentominoes-5x10", "calendar-may-1"),
    ],
)
def test_a_solution_has_its_number_in_every_view(solved, name):
    catalog = solved(name)
    notation = notation_of(catalog)
    for index in random.Random(1).sample(range(len(catalog.solutions)), 2):
        for view in catalog.symmetries:
            tiling = sorted(view.placements[p] for p in catalog.solutions[index])
            found = find(catalog, notation.text(tiling))
            assert found.whole
            assert [(each.number, list(each.placements)) for each in found.matches] == [
                (index + 1, tiling)
            ]


@pytest.mark.parametrize("numbers", [True, False])
@pytest.mark.parametrize(
    "name", ["disc-flower", "y-pentominoes-5x10", "didom-square", "yasumi-4x15"]
)
def test_a_partial_arrangement_counts_every_tiling_that_extends_it(solved, name, numbers):
    catalog, chance = solved(name), random.Random(2)
    for size in (1, 3):
        given = chance.sample(catalog.solutions[0], size)
        extending = [tiling for tiling in tilings(catalog) if tiling.issuperset(given)]
        text = notation_of(catalog).text(given)
        found = find(catalog if numbers else load_puzzle(name), text, numbers=numbers)
        assert (found.total, found.complete, found.whole) == (len(extending), True, False)
        assert (found.matches[0].number is not None) == numbers
        with_hint = (
            found.hint.text
            if "disc" not in name and "dom-" not in name
            else f"{text}\n{found.hint.text}"
        )
        assert 0 < find(catalog, with_hint).total <= found.total


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\r\n".join(ROWS).lower() + "\r\n\r\n",
        "\n".join("    " + " ".join(row) for row in ROWS),
        "\n".join(",".join(row) for row in ROWS),
        "\n".join("\t".join(row) for row in ROWS),
        "\n".join("\t" + row for row in ROWS),
        "\n+---+\n".join(f"| {' | '.join(row)} |" for row in ROWS),
        "\n".join(f'  "{row}",' for row in ROWS),
        "# Yasumi 6 × 10\n\nSolution 77\n" + "\n\n".join(ROWS),
        " / ".join(ROWS) + "/",
        ";".join(ROWS),
        "\n \n".join(";".join(row) + ";" for row in ROWS),
        "\\n".join(ROWS),
        "/".join("".join(column) for column in zip(*ROWS, strict=True)),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_grid_is_read_as_people_type_it(yasumi, text):
    assert [match.number for match in find(yasumi, text).matches] == [1]


@pytest.mark.parametrize("blank", ".-_?0#")
def test_any_usual_mark_is_an_empty_cell(yasumi, blank):
    text = f"IIIII...../LLLL....../L.........{EMPTY * 3}"
    assert find(yasumi, text.replace(".", blank)).matches == find(yasumi, text).matches


@pytest.mark.filterwarnings("error")
def test_spaces_and_missing_cells_are_empty(yasumi):
    loose = find(yasumi, "     IIIII\n      LLLL\n         L")
    assert loose.matches == find(yasumi, f".....IIIII/......LLLL/.........L{EMPTY * 3}").matches


def test_holes_may_be_typed_or_left_out(solved):
    catalog = solved("calendar-may-1")
    text = solution_text(catalog, 5)
    filled = "\n".join(row.ljust(7).replace(" ", ".") for row in text.split("\n"))
    for typed in text.replace(" ", ""), filled:
        assert find(catalog, typed).matches[0].number == 6


def test_copies_need_numbers_only_where_they_could_lie_in_two_ways():
    catalog = solve(
        puzzle_from_definition(
            {"board": "2x4", "pieces": [{"name": "D", "shape": "##", "copies": 4}]}
        )
    )
    assert find(catalog, "DDDD/....").total == find(catalog, "D1 D1 D2 D2/. . . .").total == 1
    assert find(catalog, "Dd../Dd..").total == find(catalog, "AB../AB..").total == 2
    with pytest.raises(InputError, match=r"more than one way. Number them: D1, D2"):
        find(catalog, "DD../DD..")


def test_discs_may_be_typed_in_rows_or_without_names(solved):
    catalog = solved("kwazy-quilt")
    entries = sorted(re.findall(r"disc (\d),(\d)  points (\d+)", solution_text(catalog, 99)))
    rows = [" ".join(points for row, _, points in entries if row == n) for n in "123"]
    for text in "/".join(rows), "\n".join(map(" ".join, entries)):
        assert find(catalog, text).matches[0].number == 100
    assert 100 in [each.number for each in find(catalog, f"{rows[0]}/...../. . . .").matches]


def test_corners_may_start_anywhere_and_be_fractions(solved):
    catalog = solved("didom-dodecagon")
    found = find(catalog, "kite (-1,4) (-1.6,3.2) (0,2) (0,4)")
    for text in "KITE: [[0, 4], [0, 2], [-8/5, 16/5], [-1, 4]]", "0 2  0 3  0 4  -1 4  −1.6 3.2":
        assert find(catalog, text).matches == found.matches != ()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("yasumi-6x10", f"IIII......{EMPTY * 5}", "piece I at row 1, column 1 covers 4 cells"),
        (
            "yasumi-6x10",
            f"..LLLLL.../..IIIII...{EMPTY * 4}",
            "piece L at row 1, column 3 has the wrong shape: that is piece I",
        ),
        (
            "yasumi-6x10",
            f"IIIII.....{EMPTY * 4}/IIIII.....",
            "piece I at row 6, column 1 is one too many",
        ),
        ("yasumi-6x10", f"IIIII..Q..{EMPTY * 5}", "row 1: 'Q' is no piece's letter"),
        (
            "yasumi-6x10",
            f".IIIII...{EMPTY * 5}",
            "row 1 has 9 cells, but that row of the board has 10",
        ),
        ("yasumi-6x10", WHOLE.replace("LLLL", "LLL"), "row 2 has 9 cells"),
        ("yasumi-6x10", WHOLE + EMPTY, "there are 7 rows, but the board has 6"),
        ("yasumi-6x10", " \n", "no arrangement"),
        ("yasumi-6x10", "Solution 1\nII\nSolution 2\nII", "one at a time"),
        (
            "kwazy-quilt",
            "L 1,1 111111/K 1,2 110111",
            "piece K on disc 1,2 overlaps piece L on disc 1,1",
        ),
        ("kwazy-quilt", "L disc 1,5 points 111111", "piece L on disc 1,5 is off the board"),
        ("kwazy-quilt", "disc 1,1 points 000000", "the shape on disc 1,1 is that of no piece"),
        ("kwazy-quilt", "L disc 1,1 points 11111", "can't read"),
        (
            "didom-dodecagon",
            "domino (3,3) (5,3) (5,4) (3,4)",
            "piece domino on line 1 leaves the board",
        ),
        (
            "didom-dodecagon",
            "domino 0 0 2 0 2 1 0 1/spire 0 0 2 1 0 2",
            "spire on line 2 overlaps piece domino on line 1",
        ),
        ("didom-dodecagon", "domino (0,0) (2,1) (0,2)", "wrong shape: that is piece spire"),
        ("didom-dodecagon", "dominoe (0,0) (2,0) (2,1) (0,1)", "Did you mean 'domino'"),
    ],
)
def test_a_broken_rule_names_the_piece_and_the_place(solved, name, text, message):
    with pytest.raises(InputError, match=message):
        find(solved(name), text)


def test_a_letter_on_another_pieces_shape_is_refused(yasumi):
    with pytest.raises(InputError, match=r"piece F .* that is piece I"):
        find(yasumi, f"FFFFF.....{EMPTY * 5}")


def test_an_empty_line_that_could_be_a_row_is_refused(yasumi):
    with pytest.raises(InputError, match="piece L at row 3, column 1 has two possible places"):
        find(yasumi, "IIIII.....\n\nLLLL......\nL.........")


def test_a_turned_grid_that_fits_both_ways_is_refused():
    pieces = [{"name": "A", "shape": "#"}, {"name": "B", "shape": "##", "copies": 3}]
    puzzle = puzzle_from_definition({"board": "####/###.", "pieces": pieces})
    with pytest.raises(InputError, match="fit either way"):
        find(puzzle, "../A./../..")


@pytest.mark.filterwarnings("error")
def test_other_letters_are_matched_by_shape(yasumi):
    theirs = WHOLE.translate(str.maketrans("FILNPTUVWXYZ", "ABCDEFGHIJKL"))
    assert find(yasumi, theirs) == find(yasumi, WHOLE)


def test_numbers_for_pieces_that_have_no_names(run):
    folder = Path(__file__).parent.parent / "inputs/notations"
    result = run("find", folder / "find-puzzle.yaml", folder / "find-given.txt")
    assert result.returncode == 0 and re.search(r"[Ss]olution [12]\b", result.stdout)


def test_flipping_and_fixed_pieces_are_respected():
    puzzle = puzzle_from_definition(
        {
            "board": "3x4",
            "pieces": [
                {"name": "L", "shape": "#./#./##", "flip": False, "copies": 2},
                {"name": "I", "shape": "####"},
            ],
            "fixed": "..../..../IIII",
        }
    )
    assert find(puzzle, "..../..../....").total == find(puzzle, "LLL./L.../IIII").total == 1
    with pytest.raises(InputError, match="piece L at row 1, column 1 is flipped"):
        find(puzzle, "L.../LLL./....")
    with pytest.raises(InputError, match="piece L at row 2, column 1 overlaps the fixed piece I"):
        find(puzzle, "..../LLL./L...")


@pytest.mark.parametrize("numbers", [True, False])
def test_a_dead_end_names_the_pieces_to_take_back(yasumi, numbers):
    source = yasumi if numbers else load_puzzle("yasumi-6x10")
    found = find(
        source, "IIIII...../........../........../........X./.......XXX/........X.", numbers=numbers
    )
    assert (found.total, found.take_back) == (0, ("piece X at row 4, column 9",))
    found = find(
        source, ".T......../.T......../TTT......./........X./.......XXX/........X.", numbers=numbers
    )
    assert found.take_back == ("piece T at row 1, column 2", "piece X at row 4, column 9")


@pytest.mark.parametrize("numbers", [True, False])
def test_a_dom_piece_on_no_grid_is_a_dead_end(solved, numbers):
    source = solved("didom-dodecagon") if numbers else load_puzzle("didom-dodecagon")
    found = find(source, "domino (0.5,0) (2.5,0) (2.5,1) (0.5,1)", numbers=numbers)
    assert found.take_back == ("piece domino on line 1",)


def test_an_incomplete_catalog_gives_its_own_numbers_or_a_warning(solved):
    whole = solved("disc-flower")
    part = replace(whole, solutions=Solutions(whole.solutions.array[3:]), complete=False)
    assert find(part, solution_text(whole, 4)).matches[0].number == 2
    with pytest.warns(InputWarning, match=r"lacks this solution.*complete booklet"):
        assert find(part, solution_text(whole, 0)).matches[0].number == 1


def test_a_limit_ends_the_list(yasumi):
    found = find(yasumi, f"IIIII.....{EMPTY * 5}", limit=3)
    assert (len(found.matches), found.complete) == (3, False)


def test_a_puzzle_too_large_to_list_is_searched():
    puzzle = puzzle_from_definition(
        {"board": "2x25", "pieces": [{"name": "D", "shape": "##", "copies": 25}]}
    )
    found = find(puzzle, "/".join(["D" + "." * 24] * 2))
    # The dominoes fill 2 by 24 in a Fibonacci number of ways.
    assert (found.total, len(found.matches), found.matches[0].number) == (75025, 10, None)
    assert find(puzzle, found.text(found.matches[0])).matches[0].number >= 1


@pytest.mark.parametrize(
    "name", ["calendar-may-1", "hexiamonds-4x9", "disc-flower", "didom-square"]
)
def test_mistyped_text_gives_a_result_or_a_message(solved, name):
    catalog, chance, outcomes = solved(name), random.Random(name), set()
    puzzle = load_puzzle(name)
    for _ in range(30):
        text = list(solution_text(catalog, 0))
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randrange(12)] = chance.choice(["", *" \n.,/|#(0-9AL_\t"])
        try:
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                outcomes.add(type(read_arrangement(puzzle, catalog, "".join(text))))
        except InputError as error:
            outcomes.add(type(error))
    assert outcomes == {list, InputError}


def test_the_page_and_position_are_those_of_the_booklet(run, solved, tmp_path):
    options = ("--layout", "pocket", "--sections", "none", "--no-thumb-index", "--mono")
    run("booklet", "yasumi-4x15", "-o", tmp_path / "b.pdf", *options)
    given = tmp_path / "given.txt"
    given.write_text(solution_text(solved("yasumi-4x15"), 199), "utf-16")
    said = run("find", "yasumi-4x15", given, *options).stdout
    page, row, column = map(
        int, re.match(r"Solution 200: page (\d+), row (\d+), column (\d+)", said).groups()
    )
    text = pypdfium2.PdfDocument(tmp_path / "b.pdf")[page - 1].get_textpage().get_text_bounded()
    lines = [line.split() for line in text.splitlines() if re.fullmatch(r"[\d ]+", line)]
    assert lines[row - 1][column - 1] == "200"


def test_the_command_reads_standard_input_and_hints(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"A 1,1 000100\n")))
    result = run("find", "disc-flower", "-")
    assert (result.returncode, result.stderr[:22]) == (2, "error: standard input:")
    result = run("find", "disc-flower", "../.../..", "--hint")
    assert result.stdout.startswith("72 solutions extend this arrangement (6 distinct")
    assert "Hint: lay piece A.\nA  disc 1,1" in result.stdout and "page" not in result.stdout
    assert "can't be read" in run("find", "disc-flower", "absent.txt").stderr


def test_short_rows_that_fit_in_two_places_are_refused():
    pieces = [{"name": "A", "shape": "#", "copies": 3}, {"name": "B", "shape": "##", "copies": 3}]
    puzzle = puzzle_from_definition({"board": "#####/#.###", "pieces": pieces})
    with pytest.raises(InputError, match="fit either way"):
        find(puzzle, "BB\nA.A")
