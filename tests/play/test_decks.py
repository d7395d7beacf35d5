"""Blockers, silhouettes and ladders: their claims, judged by the plain search, and their pages."""

import functools
import itertools
import json
from collections import Counter
from pathlib import Path

import oracle
import pypdf
import pytest

from tilefolio import products
from tilefolio.catalog import posed, read_catalog, verify, write_catalog
from tilefolio.catalog.decks import tasks
from tilefolio.catalog.path import apply
from tilefolio.common.errors import InputError
from tilefolio.generator.challenges.challenges import make_challenge_book, read_design
from tilefolio.generator.drawing.check import faults
from tilefolio.generator.drawing.items import Group, Inset, Stamp, texts
from tilefolio.solver import count, load_puzzle, make_silhouettes, parse_puzzle
from tilefolio.solver.analysis.challenges.decks import make_deck, usual_kind
from tilefolio.solver.analysis.challenges.levels import levels_by_effort
from tilefolio.solver.analysis.challenges.source import puzzle_of

CASES = Path(__file__).parent.parent / "cases" / "decks"
PIECES = "pieces: [dominoes, trominoes, {set: tetrominoes, only: [T]}]"
OPEN = f"board: 4x4\nopen: 4\n{PIECES}"
DICE = f"""
board: ["a b c d", "e f g h", "i j k l", "m n o p"]
open: [[a, b, f], [c, d, g], [i, j, m], [k, l, p]]
{PIECES}
"""
FIVES = "board: 3x20\npieces: pentominoes"
DECKS = {
    "blockers": (OPEN, {"count": 6}),
    "dice": (DICE, {"count": 5}),
    "ladder": (FIVES, {"kind": "ladder", "pieces": "3-5", "count": 6}),
    "silhouettes": (FIVES, {"kind": "silhouettes", "pieces": "2-4", "count": 5}),
    "sets": (FIVES, {"kind": "silhouettes", "pieces": 3, "sets": 2, "count": 3}),
    "layers": (FIVES, {"kind": "silhouettes", "pieces": 4, "layers": 2, "count": 2}),
}


@functools.cache
def deck(name):
    text, options = DECKS[name]
    return make_deck(parse_puzzle(text), **options)


def pages_of(catalog, **options):
    return make_challenge_book(catalog, *read_design(sections="none", **options)).pages()


def words(items):
    return [text.text for text in texts(items)]


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_is_saved_verified_and_printed_again(name, tmp_path):
    write_catalog(deck(name), file := tmp_path / "deck.json")
    assert not verify(file).faults
    assert len(tasks(read_catalog(file))) == DECKS[name][1]["count"]
    products.make_challenges(file, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == file.read_bytes()


@pytest.mark.parametrize("name", [name for name in DECKS if name != "layers"])
def test_the_plain_search_solves_every_challenge(name):
    for own, challenge in posed(deck(name)):
        distinct, total = oracle.counts(puzzle_of(own))
        assert total and not challenge.given
        assert not own.complete or (own.counts.distinct, own.counts.total) == (distinct, total)
        assert distinct == 1 or name != "silhouettes"


def test_the_kind_suits_the_puzzle():
    kinds = [usual_kind(parse_puzzle(text)) for text in (OPEN, DICE, FIVES)]
    assert kinds == ["blockers", "blockers", "starts"]
    assert usual_kind(load_puzzle("tangram")) == "silhouettes"


@pytest.mark.parametrize("name", ["blockers", "dice"])
def test_blockers_leave_every_piece_to_place(name):
    boards = set()
    for own, challenge in posed(deck(name)):
        assert (len(own.board.open), len(own.solutions[challenge.solution])) == (4, 4)
        boards.add(puzzle_of(own).board)
        if name == "dice":
            assert parse_puzzle(DICE).member(challenge.name).board == puzzle_of(own).board
    assert len(boards) == DECKS[name][1]["count"]


def test_a_second_volume_has_other_blockers():
    again = make_deck(parse_puzzle(OPEN), count=6, exclude=[deck("blockers")])
    assert len({own.board.path for own, _ in posed(again, deck("blockers"))}) == 12


def test_each_step_of_a_ladder_adds_a_piece_and_a_column():
    every = posed(deck("ladder"))
    assert [(each.series, each.step) for _, each in every] == [
        *itertools.product((1, 2), (1, 2, 3))
    ]
    for (below, _), (own, challenge) in itertools.pairwise(every):
        board = set(itertools.product(range(5), range(2 + challenge.step)))
        assert puzzle_of(own).board == board
        if challenge.step > 1:
            assert {p.name for p in below.pieces} < {p.name for p in own.pieces}
    assert len({own.pieces for own, _ in every}) == 6


def test_an_outline_has_several_sets_of_pieces():
    for one, other in tasks(deck("sets")):
        assert one.catalog.board.path == other.catalog.board.path
        assert one.catalog.pieces != other.catalog.pieces


def test_flat_pieces_are_built_two_layers_high():
    for own, challenge in posed(deck("layers")):
        heights = Counter(cell[1:] for cell in puzzle_of(own).board)
        assert (len(heights), set(heights.values())) == (10, {2})
        assert own.counts.distinct == 1 and challenge.moves


@pytest.mark.parametrize(
    ("name", "damage", "fault"),
    [
        ("ladder", lambda own: own[1]["challenges"][0].update(step=3), "one column wider"),
        ("ladder", lambda own: own[4]["challenges"][0].update(series=1, step=4), "one piece"),
        ("sets", lambda own: own[2]["challenges"][0].update(series=1), "another outline"),
        (
            "blockers",
            lambda own: own[0]["challenges"][0].update(given=own[0]["solutions"][0][:1]),
            "gives pieces",
        ),
        (
            "silhouettes",
            lambda own: [x["challenges"][0].update(kind="blockers") for x in own],
            "no blocked",
        ),
        ("layers", lambda own: own[0]["challenges"][0].update(layers=1), "1 layers high"),
    ],
)
def test_verify_finds_a_false_claim(name, damage, fault, tmp_path):
    write_catalog(deck(name), file := tmp_path / "deck.json")
    data = json.loads(file.read_text())
    own = [member["catalog"] for member in data["members"]]
    damage(own)
    if "piece" in fault:
        own[3]["challenges"][0].update(series=1, step=3)
    file.write_text(json.dumps(data))
    assert any(fault in each.cause for each in verify(file).faults)


@pytest.mark.parametrize(
    ("efforts", "levels"),
    [
        ([3, 8, 20, 60, 400], [1, 2, 3, 4, 5]),
        ([1, 1, 1, 1, 9], [1, 1, 1, 1, 2]),
        ([10, 11, 12, 30, 31], [1, 1, 1, 2, 2]),
        ([7] * 5, [1] * 5),
        ([3, 900], [1, 5]),
        ([3, 4], [1, 2]),
    ],
)
def test_levels_that_do_not_differ_are_one(efforts, levels):
    assert list(map(levels_by_effort(efforts).get, efforts)) == levels


def test_figures_have_their_names_and_their_files_difficulty():
    family = load_puzzle("pentomino-figures")
    figures = make_deck(family, count=3, levels="2,4")
    for _, challenge in posed(figures):
        word = {2: "easy", 4: "hard"}[challenge.level]
        assert challenge.name in family.definition["difficulty"][word]
        assert challenge.name.lower() in map(str.lower, words(pages_of(figures)[0].items))


def test_silhouettes_that_cannot_be_supplied_are_refused():
    dominoes = parse_puzzle("board: 4x4\npieces: [{shape: '##', copies: 8}]")
    with pytest.raises(InputError, match="can supply 0 silhouettes"):
        make_silhouettes(dominoes, 50, pieces=8)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (FIVES, {"kind": "blockers"}, "cells to leave open"),
        (FIVES, {"kind": "ladders"}, "ladder"),
        (FIVES, {"pieces": 3}, "no effect on starts"),
        (FIVES, {"kind": "ladder", "pieces": 3}, "two steps"),
        (FIVES, {"kind": "ladder", "pieces": "1-2"}, "can supply 0"),
        (FIVES, {"kind": "silhouettes", "layers": 3}, "1 or 2"),
        (FIVES, {"kind": "silhouettes", "sets": 2, "pieces": 12}, "just one set"),
        (DICE, {"count": 80}, "can supply"),
        (DICE, {"kind": "starts"}, "member"),
    ],
)
def test_what_cannot_be_made_is_refused(text, options, message):
    with pytest.raises(InputError, match=message):
        make_deck(parse_puzzle(text), **options)


def test_throws_are_checked_one_by_one_as_the_plain_search_does():
    family = parse_puzzle(DICE)
    true = {name: oracle.counts(own)[0] for name, own in zip(family.names, family, strict=True)}
    assert {each.name: each.distinct for each in count(family, limit=1000).members} == true
    unsolvable = [name for name in true if not true[name]]
    assert unsolvable and [each.name for each in count(family, having=0).members] == unsolvable


def test_a_game_of_62208_throws_is_within_the_limits():
    assert len(load_puzzle(CASES / "dice.yaml").names) == 62208


@pytest.mark.parametrize("name", DECKS)
@pytest.mark.parametrize(
    "options",
    [
        {"mono": True, "name_line": True},
        {"layout": "cards", "backs": "answers"},
        {"layout": "cards", "unit": "12mm", "backs": "hints"},
        {"unit": "18mm"},
    ],
)
def test_pages_stay_within_their_margins_and_nothing_collides(name, options):
    for page in pages_of(deck(name), **options):
        assert not faults(page)


def test_a_card_names_its_blocked_cells_by_row_and_column():
    card = next(
        each
        for each in pages_of(deck("blockers"), layout="cards")[0].items
        if isinstance(each, Inset)
    )
    cells = puzzle_of(posed(deck("blockers"))[0].catalog).open_cells
    assert "  ".join(f"{'ABCD'[row]}{column + 1}" for row, column in cells) in words(card.items)
    assert set("ABCD1234") <= set(words(card.items))


@pytest.mark.parametrize("size", ["63x88", "100x60"])
@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_each_back_lies_behind_its_front(size, edge, orientation):
    options = {"card_size": size, "backs": "hints", "duplex": edge, "orientation": orientation}
    front, back, *_ = pages_of(deck("dice"), **options)
    width, height = front.size

    def through_the_paper(x, y):
        is_upright_edge = (edge == "long") == (height > width)
        return (width - x, y) if is_upright_edge else (x, height - y)

    cards = [[each for each in page.items if isinstance(each, Inset)] for page in (front, back)]
    assert len(cards[0]) == 5
    for face, behind in zip(*cards, strict=True):
        assert words(face.items)[0] == words(behind.items)[0] and "Hint" in words(behind.items)
        # Turned over like a page, a card has its top left corner behind the front's top right.
        seen = through_the_paper(*apply(behind.matrix, (0, 0)))
        corners = [apply(face.matrix, (int(side), 0)) for side in size.split("x")]
        assert any(seen == pytest.approx(corner) for corner in corners)


def test_backs_start_on_a_new_sheet_and_tell_the_printer_how_to_flip(tmp_path):
    options = {"layout": "cards", "backs": "answers", "sections": "key"}
    products.make_challenges(deck("ladder"), tmp_path / "cards.pdf", **options)
    reader = pypdf.PdfReader(tmp_path / "cards.pdf")
    assert "step 1" in reader.pages[2].extract_text() and "Answer" in reader.pages[3].extract_text()
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipLongEdge"


def test_beads_are_round_and_in_their_owners_colours():
    def stamps(items):
        for item in items:
            if isinstance(item, Group | Inset):
                yield from stamps(item.items)
            elif isinstance(item, Stamp):
                yield item

    beads = make_deck(parse_puzzle(f"beads: true\n{OPEN}"), count=1)
    for catalog, is_round in (beads, True), (deck("blockers"), False):
        page = pages_of(catalog, colours="T=#123456")[0]
        own = [each.path for each in stamps(page.items) if each.style.fill == "#123456"]
        assert own and any("A" in path for path in own) == is_round


def test_a_book_has_every_kind_and_a_line_for_the_name(tmp_path, run):
    (tmp_path / "open.yaml").write_text(OPEN)
    (tmp_path / "book.yaml").write_text(
        "title: Mixed\nname_line: true\nsections:\n- {challenges: open.yaml, count: 2}\n"
        "- {challenges: yasumi-3x20, kind: ladder, count: 2}\n"
        "- {silhouettes: yasumi-3x20, sets: 2, count: 1}\n- answers"
    )
    assert run("book", tmp_path / "book.yaml", "-o", tmp_path / "book.pdf").returncode == 0
    pages = [page.extract_text() for page in pypdf.PdfReader(tmp_path / "book.pdf").pages]
    assert sum("Name" in text for text in pages) == 3
    assert any("Ladder A, step 2" in text for text in pages) and any("5b" in text for text in pages)
