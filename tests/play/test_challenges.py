import itertools
from dataclasses import replace

import msgspec
import pytest
from completions import completions

from tilefolio.catalog.encoding import write_catalog
from tilefolio.catalog.model import Challenge, Solutions, piece_of
from tilefolio.catalog.reading import read_catalog
from tilefolio.catalog.verification import verify
from tilefolio.common.context import Cancelled, Context
from tilefolio.common.errors import InputError
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.analysis.challenges.challenges import make_challenges
from tilefolio.solver.analysis.challenges.effort import Reasoner
from tilefolio.solver.analysis.challenges.fingerprint import UsedSolutions
from tilefolio.solver.placements.cover import Cover
from tilefolio.solver.puzzlefile import puzzle_from_definition

SMALL = {
    "square, with symmetric solutions": {
        "board": "4x5",
        "pieces": [{"set": "tetrominoes", "copies": "0-3"}],
    },
    "square, one-sided and fixed": {
        "board": "4x6",
        "pieces": [{"set": "one-sided-tetrominoes", "copies": "0-2"}],
        "fixed": [{"piece": "O", "at": [1, 1]}],
    },
    "hex": {"grid": "hex", "board": "3x5", "pieces": [{"set": "trihexes", "copies": "any"}]},
    "triangle": {
        "grid": "triangle",
        "board": "3x4",
        "pieces": [{"set": "tetriamonds", "copies": "any"}],
    },
}


@pytest.mark.parametrize("limit", [None, 1], ids=["listed", "by search"])
@pytest.mark.parametrize("name", SMALL)
def test_each_challenge_has_one_completion(name, limit):
    puzzle = puzzle_from_definition(SMALL[name])
    book = make_challenges(puzzle, 5, limit=limit)
    assert book.complete == (limit is None)
    # These puzzles are too small for five levels. Each one that they have is harder than the last.
    assert (book.challenges[0].level, len(book.challenges)) == (1, 5)
    for one, other in itertools.pairwise(book.challenges):
        assert other.level == one.level or (other.level - one.level, other.effort > one.effort) == (
            1,
            True,
        )
    assert not verify(book).faults
    for challenge in book.challenges:
        assert set(book.fixed) <= set(challenge.given) < set(book.solutions[challenge.solution])
        assert challenge.hint in set(book.solutions[challenge.solution]) - set(challenge.given)
        assert completions(puzzle, book, challenge.given, challenge.pieces) == 1


@pytest.mark.parametrize(
    ("name", "count", "hardest"),
    [
        ("disc-flower", 6, 5),
        ("kwazy-quilt", 5, 5),
        ("yasumi-6x10", 5, 2),
        ("didom-dodecagon", 5, 2),
    ],
)
def test_bundled_puzzles_have_unique_challenges(solved, name, count, hardest):
    book = make_challenges(solved(name), count)
    for challenge in book.challenges:
        if challenge.level <= hardest:
            assert completions(load_puzzle(name), book, challenge.given) == 1


def test_dom_challenges_are_unique_with_no_grid_assumed(solved, cases):
    puzzle = load_puzzle(cases / "dom-chain.yaml")
    book = make_challenges(puzzle, 4)
    assert completions(puzzle, book, ()) == book.counts.total
    assert [completions(puzzle, book, each.given) for each in book.challenges] == [1] * 4


def test_a_dom_puzzle_that_is_not_listed(cases):
    puzzle = load_puzzle(cases / "dom-chain.yaml")
    book = make_challenges(puzzle, 2, limit=1)
    assert not book.complete
    assert [completions(puzzle, book, each.given) for each in book.challenges] == [1, 1]


@pytest.mark.parametrize("name", ["kwazy-quilt", "yasumi-6x10"])
def test_effort_rises_from_level_to_level(solved, name):
    book = make_challenges(solved(name), 40)
    levels = [[each for each in book.challenges if each.level == n] for n in range(1, 6)]
    assert list(map(len, levels)) == [8] * 5
    for easier, harder in itertools.pairwise(levels):
        assert max(each.effort for each in easier) < min(each.effort for each in harder)
    assert all(each.guesses == 0 and each.effort <= 4 for each in levels[0])
    assert not verify(book).faults


def test_the_hardest_have_the_fewest_givens_possible(solved):
    book = make_challenges(solved("kwazy-quilt"), 10)
    tilings = [
        {view.placements[p] for p in each} for each in book.solutions for view in book.symmetries
    ]
    for challenge in book.challenges[-2:]:
        solution = set(book.solutions[challenge.solution])
        shared = {frozenset(tiling & solution) for tiling in tilings if tiling != solution}
        for fewer in itertools.combinations(solution, len(challenge.given) - 1):
            assert any(rival.issuperset(fewer) for rival in shared)


def test_effort_counts_wrong_tries():
    # Every cell has two moves. Row 0 looks fine but leaves cell 2 no move; rows 1 and 2 finish.
    rows = [(0, 1), (0, 2), (1, 3), (1, 2), (0, 3)]
    reasoner = Reasoner(Cover(4, rows, [0, 0, 0, 1, 1], [(0, 2), (0, 1)]))
    assert reasoner.effort([1], {1, 2}) == (1, 0, 2)
    # Cell 2 is looked at first: row 1 and then 2, or row 3 and then nothing.
    assert reasoner.effort([], {1, 2}) == (3, 1, 1)


def test_the_seed_alone_decides_the_book(solved):
    catalog = solved("yasumi-4x15")
    book = make_challenges(catalog, 5, 7)
    assert make_challenges(load_puzzle("yasumi-4x15"), 5, 7, jobs=2) == book
    assert make_challenges(catalog, 5, -7).challenges != book.challenges


def test_a_shortage_says_how_many_there_are(solved):
    with pytest.raises(InputError, match="can supply 2 challenges, not 3"):
        make_challenges(solved("yasumi-3x20"), 3)
    assert len(make_challenges(solved("yasumi-3x20")).challenges) == 2


def test_naming_the_pieces_makes_every_solution_usable():
    pieces = [{"set": "monominoes", "copies": "any"}, {"set": "dominoes", "copies": "any"}]
    puzzle = puzzle_from_definition({"board": "2x2", "pieces": pieces})
    assert len(make_challenges(puzzle, 3).challenges) == 3


@pytest.mark.parametrize(
    ("board", "pieces"),
    [("5x3", "pentominoes"), ("5x4", "pentominoes"), ("5x3", "one-sided-pentominoes")],
)
def test_with_optional_pieces_a_challenge_names_them_and_gives_little(board, pieces, tmp_path):
    puzzle = puzzle_from_definition({"board": board, "pieces": [{"set": pieces, "copies": "0-1"}]})
    book = make_challenges(puzzle, 5)
    for each in book.challenges:
        assert len(book.solutions[each.solution]) - len(each.given) >= 2
        assert completions(puzzle, book, each.given, each.pieces) == 1
        for lifted in each.given:
            more = {**each.pieces, piece_of(book, lifted): 1}
            assert completions(puzzle, book, set(each.given) - {lifted}, more) > 1
    efforts = [each.effort for each in book.challenges]
    assert efforts == sorted(efforts) and efforts[0] < efforts[-1]
    write_catalog(book, tmp_path / "c.json")
    assert '"version": 2' in (tmp_path / "c.json").read_text("utf-8")
    assert not verify(tmp_path / "c.json").faults
    wrong = msgspec.structs.replace(book.challenges[0], pieces={})
    assert "names other pieces" in str(verify(replace(book, challenges=(wrong,))).faults)


def test_optional_doms_are_named_whether_listed_or_not():
    pieces = [{"set": "didoms", "copies": "0-1"}]
    puzzle = puzzle_from_definition({"grid": "dom", "board": "3x4", "pieces": pieces})
    for limit in None, 1:
        book = make_challenges(puzzle, 1, limit=limit)
        [each] = book.challenges
        assert book.complete == (limit is None)
        assert completions(puzzle, book, each.given, each.pieces) == 1


def test_making_challenges_can_be_cancelled(solved):
    context = Context()
    context.cancel()
    with pytest.raises(Cancelled):
        make_challenges(solved("disc-flower"), context=context)


@pytest.mark.filterwarnings("ignore:the catalog is incomplete")
def test_catalogs_that_lack_solutions_or_list_every_view_are_solved_again(solved):
    book = make_challenges(solved("disc-flower"))
    every_view = solve(load_puzzle("disc-flower"), all_views=True)
    for catalog in every_view, replace(solved("disc-flower"), complete=False):
        assert make_challenges(catalog) == book


def test_a_hint_is_not_the_whole_answer_where_that_can_be_helped():
    puzzle = puzzle_from_definition({"board": "4x6", "pieces": [{"shape": "##/#.", "copies": 8}]})
    assert max(len(each.given) for each in make_challenges(puzzle).challenges) == 6


def test_a_damaged_catalog_is_not_trusted(solved):
    catalog = solved("disc-flower")
    rows = list(catalog.solutions)
    with pytest.raises(InputError, match="solution 6: is the same as solution 1"):
        make_challenges(replace(catalog, solutions=Solutions.of([*rows[:5], rows[0]])))


def test_the_command_writes_a_file_that_verifies_and_prints(run, tmp_path):
    file = tmp_path / "c.json"
    assert run("challenges", "disc-flower", "--count", 5, "--seed", 3, "-o", file).returncode == 0
    assert len(read_catalog(file).challenges) == 5
    assert "Challenges: 5" in run("verify", file).stdout
    assert "5 challenges" in run("challenges", file, "-o", tmp_path / "a.pdf").stdout
    run("challenges", "disc-flower", "--count", 5, "--seed", 3, "-o", tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--count", 7], "can supply 6"),
        (["--unit", 20, "--per-page", 2], "choose one"),
        (["--layout", "cards", "--impose", "saddle"], "not folded"),
        (["--unit", "big"], "not a length"),
        (["--card-size", "400x400"], "can't fit cards"),
        (["--per-page", 60, "--paper", "a6"], "can't fit 60"),
    ],
)
def test_bad_options_leave_no_file(run, tmp_path, words, message):
    result = run("challenges", "disc-flower", "-o", tmp_path / "c.pdf", *words)
    assert (result.returncode, message in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_volume_two_is_offered_every_solution_that_volume_one_left(solved):
    catalog = solved("yasumi-4x15")
    one = replace(catalog, challenges=tuple(Challenge((), n, 1) for n in range(200)))
    with pytest.raises(InputError, match="can supply 168 challenges, not 200"):
        make_challenges(catalog, 200, exclude=[one])
    two = make_challenges(catalog, 5, exclude=[one])
    assert all(challenge.solution >= 200 for challenge in two.challenges)


@pytest.mark.parametrize(
    ("first", "turned"),
    [
        ({"board": "3x4", "pieces": [{"set": "trominoes", "copies": "any"}]}, "4x3"),
        (
            {"grid": "cube", "board": "2x2x3", "pieces": [{"shape": "##", "copies": 6}]},
            "3x2x2",
        ),
        (
            {
                "grid": "dom",
                "board": [[0, 0], [3, 0], [3, 2], [0, 2]],
                "pieces": [{"corners": [[0, 0], [2, 0], [0, 1]], "copies": 6}],
            },
            [[1, 1], [3, 1], [3, 4], [1, 4]],
        ),
    ],
    ids=["square", "cube", "dom"],
)
def test_a_used_solution_is_recognised_on_a_turned_board(first, turned):
    catalog, puzzle = solve(puzzle_from_definition(first)), first | {"board": turned}
    other = solve(puzzle := puzzle_from_definition(puzzle))
    matches = []
    for number in range(len(catalog.solutions)):
        used = UsedSolutions(puzzle, [replace(catalog, challenges=(Challenge((), number, 1),))])
        matches += [n for n in range(len(other.solutions)) if used.has(other, n)]
    assert sorted(matches) == list(range(len(other.solutions)))
    assert len(matches) > 3
