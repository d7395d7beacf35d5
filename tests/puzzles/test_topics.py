"""Topics and difficulties of boards, picking by them, and the bundled library of figures."""

import pytest

from tilefolio.catalog import verify, write_catalog
from tilefolio.common import InputError
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.web.drafts import draft_of
from tilefolio.web.drafttext import updated_text

FILE = """\
pieces: {set: dominoes, copies: 2}
topics: {Thin: [row, column], fat: [block], bent: [Hook, step]}
difficulty: {easy: [row, block], hard: [column, hook, step]}
boards: {row: 1x4, column: 4x1, block: 2x2, hook: "###/#..", step: "##./.##"}
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "shapes.yaml").write_text(FILE)
    return path


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("thin", "row column"),
        ("fat, THIN", "row column block"),
        ("hard", "column hook step"),
        ("thin,fat,easy", "row block"),
        ("step,fat", "block step"),
    ],
)
def test_picking_keeps_one_of_the_topics_and_one_of_the_difficulties(file, words, names):
    assert [each.name for each in count(load_puzzle(file, pick=words)).members] == names.split()


def test_the_catalog_of_picked_boards_reads_back_as_just_those(file, tmp_path):
    write_catalog(solve(load_puzzle(file, pick="bent, fat")), path := tmp_path / "picked.json")
    assert verify(path)
    assert load_puzzle(path).names == ["block", "hook", "step"]
    assert load_puzzle(path, pick="hard").names == ["hook", "step"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pick": "fatt"}, "Did you mean 'fat'"),
        ({"pick": "zebra"}, "Give Thin, fat, bent, easy, hard, or the names of boards"),
        ({"pick": "bent,easy"}, "no board is bent and easy"),
        ({"pick": "thin", "member": "row"}, "not with a member"),
    ],
)
def test_a_pick_that_finds_nothing_says_why(file, options, cause):
    with pytest.raises(InputError, match=cause):
        load_puzzle(file, **options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILE.replace("[block]", "[blok]"), "line 2: there is no board 'blok'. Did you mean"),
        (FILE.replace("easy", "fat"), "line 3: 'fat' is already"),
        ("board: 1x2\npieces: dominoes\ntopics: {a: [b]}", "line 3: 'topics' sorts 'boards'"),
    ],
)
def test_a_slip_in_the_lists_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzle(text)


def test_a_board_that_is_renamed_or_removed_in_a_drawing_takes_its_topics_along():
    draft = draft_of(parse_puzzle(FILE), FILE)
    draft.boards[0].name = "line"
    del draft.boards[2]
    definition = parse_puzzle(updated_text("shapes", FILE, draft, ["boards"])).definition
    assert definition["topics"] == {"Thin": ["line", "column"], "bent": ["hook", "step"]}
    assert definition["difficulty"]["easy"] == ["line"]


@pytest.mark.parametrize(("name", "least"), [("tangram-figures", 80), ("pentomino-figures", 30)])
def test_each_figure_of_the_library_has_a_topic_a_difficulty_and_a_solution(name, least):
    family = load_puzzle(name)
    assert len(family.names) >= least
    for key in ("topics", "difficulty"):
        listed = [name for names in family.definition[key].values() for name in names]
        assert sorted(listed) == sorted(family.names)
    assert all(member.total for member in count(family, limit=1).members)
