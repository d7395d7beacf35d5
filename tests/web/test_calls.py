import math
import runpy
from pathlib import Path
from random import Random

import pytest

from tilefolio import solver
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.puzzlefile import bundled_names
from tilefolio.solver.puzzlefile.definition import KEYS, geometries
from tilefolio.solver.puzzlefile.loading import bundled_text

ROOT = Path(__file__).parent.parent.parent
ROUNDS = 3
# A large set's convex boards take seconds to list, so a small set stands in.
TEXTS = {name: text for name in bundled_names() if "convex" not in (text := bundled_text(name))}
TEXTS["convex"] = "grid: tan\nboard: convex\npieces: tangram"
TEXTS["every key of marks"] = """
board: 2x3
marks: "BW./..G"
edges: b . . . . . . . . .
border: a
match: [[c, C]]
allow: {B: [B, G]}
legend: {a: gold}
pieces:
  - {name: A, shape: "##", marks: BW, edges: b a . c C a, back: {marks: W.}}
  - {name: B, shape: "#/#", edges: a a a . . ., turn: false}
  - {name: C, shape: "#", edges: a a C c, copies: 2, flip: false}
fixed:
  - {piece: C, at: [2, 1], shape: "#", edges: C c a a}
"""
TEXTS["groups"] = """
grid: cube
board: 2x2x2
pieces:
  - {name: A, shape: "##", group: cage}
  - {name: A, shape: "##", copies: 2}
  - {name: B, shape: "#", copies: 2, group: cage}
fixed: [{piece: B, at: [1, 1, 1]}]
"""
TEXTS["beads"] = "board: 3x20\nbeads: true\npieces: {set: pentominoes, turn: false}"


def starter(grid):
    return {"name": "mine", "text": f"grid: {grid}\n{geometries()[grid].starter}"}


def test_the_typescript_types_are_current():
    tool = runpy.run_path(str(ROOT / "tools" / "webtypes.py"))
    assert tool["FILE"].read_text("utf-8") == tool["declarations"](), "run tools/webtypes.py"


@pytest.mark.parametrize("name", TEXTS)
def test_a_drawing_is_written_back_as_the_same_puzzle(name, app):
    text = TEXTS[name]
    draft = app("read", name=name, text=text)["draft"]
    written = app("write", name=name, text="", draft=draft, changed=list(draft))
    assert written["problem"] is None
    before, after = (solver.parse_puzzle(each, name) for each in (text, written["text"]))
    for key in ("board", "pieces", "fixed"):
        assert getattr(after.whole, key) == getattr(before.whole, key)
    assert after.definition == before.definition


def test_a_draft_has_every_key_of_a_file():
    keys = {key for text in TEXTS.values() for key in solver.parse_puzzle(text).definition}
    assert keys | {"labels", "$schema"} >= set(KEYS), "write each new key back in a text above"


def test_an_edit_leaves_the_rest_of_the_file_as_typed(app):
    text = "# Mine\ntitle: Old\nboard: 6x10\n# The usual twelve\npieces: pentominoes  # all\n"
    draft = app("read", name="a", text=text)["draft"] | {"title": "New"}
    written = app("write", name="a", text=text, draft=draft, changed=["title"])
    assert written["text"] == text.replace("Old", "New")


def test_a_mistake_has_its_line(app):
    problem = app("read", name="a", text="board: 6x10\npieces: pentominos5")["problem"]
    assert problem["line"] == 2 and "pentominoes" in problem["message"]


@pytest.mark.parametrize("grid", geometries())
def test_every_grid_can_be_drawn_on_and_played(grid, app):
    source = starter(grid)
    draft = app("read", **source)["draft"]
    for shape, piece in ((draft["boards"][0]["shape"], False), (draft["pieces"][0]["shape"], True)):
        paper = app("paper", grid=grid, shape=shape, piece=piece, aspect=1.4)
        assert set(shape) <= {site["key"] for site in paper["sites"] if not site["rim"]}
    blank = app("blank", grid=grid)
    assert "draw" in app("write", name="a", text="", draft=blank, changed=[])["problem"]["message"]
    assert app("answer", source=source)["distinct"]

    kit, laid = app("kit", source=source), []
    moves = {(move["piece"], *move["shape"]): move for move in kit["moves"]}
    while hint := (verdict := app("judge", source=source, listed=True, given=[], laid=laid))[
        "hint"
    ]:
        laid.append(hint)
    assert verdict["whole"] and verdict["number"]
    covered = [n for each in laid for n in moves[each["piece"], *each["shape"]]["covers"]]
    assert len(covered) == len(set(covered))

    assert app("fixing", draft=draft, board=0)["moves"]
    fixed = app("write", **source, draft=draft | {"fixed": laid[:1]}, changed=["fixed"])
    assert len(solver.parse_puzzle(fixed["text"]).fixed) == 1


def test_a_first_solution_comes_before_the_count(app):
    lines = app.lines("api/answer", json={"source": app.source("yasumi-4x15")})
    early, result = (value for kind, value in lines if kind != "progress")
    assert len(early["tiles"]) == 12
    assert result == {"distinct": 368, "total": 1472, "reason": None, "apart": None, "verdicts": ""}


def test_no_solution_has_its_reason(app):
    source = {"name": "a", "text": "board: 6x9\npieces: pentominoes"}
    assert "the areas differ" in app("answer", source=source)["reason"]


def test_a_filter_and_a_dead_end(app):
    source = app.source("yasumi-3x20")
    asked = {"source": source, "listed": True, "given": []}
    good = app("judge", **asked, laid=[])["hint"]
    listing = app("solutions", source=source, limit=None, laid=[good], start=0, count=10)
    assert (
        listing["total"] == len(listing["solutions"]) == app("judge", **asked, laid=[good])["ways"]
    )
    cross = next(move for move in app("kit", source=source)["moves"] if move["piece"] == 9)
    for listed in (True, False):
        assert app("judge", **asked | {"listed": listed}, laid=[cross])["takeBack"] == [0]
    with pytest.raises(app.Refused, match="overlaps"):
        app("judge", **asked, laid=[good, good])


def test_a_challenge_has_one_way_to_finish(app):
    source = app.source("yasumi-4x15")
    given = app("challenge", source=source, level=2, seed=1)
    assert app("judge", source=source, listed=True, given=given, laid=[])["ways"] == 1


def test_other_files_open_as_puzzle_files(app, run, tmp_path):
    run("solve", "yasumi-3x20", "-o", tmp_path / "a.json")
    run("convert", "yasumi-3x20", "-o", tmp_path / "a.xmpuzzle")
    for file in tmp_path.iterdir():
        opened = app.upload(file.name, file.read_bytes())
        text = (app.folder / opened["entry"]["file"]).read_text()
        assert app("answer", source={"name": "a", "text": text})["total"]
    assert app.upload("theme.yaml", b"ink: red\n")["entry"]["kind"] == "other"
    assert app.upload("book.yaml", b"title: A\nsections: [hints]\n")["entry"]["kind"] == "book"


@pytest.mark.parametrize("grid", geometries())
def test_any_scribble_gets_a_file_or_a_reason(grid, app):
    random, draft = Random(grid), app("blank", grid=grid)
    has_cells = grid in cell_grids()

    def scribble(piece, most):
        sites = app("paper", grid=grid, shape=[], piece=piece, aspect=1)["sites"]
        middle = random.choice(sites)["at"]
        near = sorted(sites, key=lambda site: math.dist(site["at"], middle))[:most]
        return [site["key"] for site in random.sample(near, random.randint(1, len(near)))]

    for _ in range(ROUNDS):
        board = scribble(False, 12)
        labels = {board[0]: random.choice(["a", ".", "b c", "7"])} if has_cells else {}
        draft["boards"] = [{"name": "", "shape": board, "labels": labels}]
        draft["pieces"] = [{"name": "A", "shape": scribble(True, 3), "copies": "any"}]
        written = app("write", name="a", text="", draft=draft, changed=list(draft))
        app("paper", grid=grid, shape=board, piece=False, aspect=1)
        if not written["problem"]:
            again = app("read", name="a", text=written["text"])["draft"]["boards"][0]
            assert list(again["labels"].values()) == list(labels.values())
            assert len(again["shape"]) == len(board) or not has_cells
            for call, more in (("answer", {}), ("kit", {"listed": False})):
                source = {"name": "a", "text": written["text"]}
                kind, value = app.lines(f"api/{call}", json={"source": source, **more})[-1]
                assert kind == "result" or "a bug" not in value["message"]


def test_each_grid_takes_the_size_that_it_suggests(app):
    for grid in app("grids"):
        assert app("sized", grid=grid["name"], size=grid["size"])
    with pytest.raises(app.Refused, match="such as pyramid 5"):
        app("sized", grid="ball", size="big")


def test_a_solid_and_its_pieces_come_in_perspective(app):
    source = app.source("soma")
    [first] = (v for kind, v in app.lines("api/answer", json={"source": source}) if kind == "early")
    assert (
        sum(bool(mark["fill"]) * mark["path"].count("Z") for mark in first["solid"]["marks"]) == 27
    )
    assert all(piece["solid"] for piece in app("kit", source=source)["pieces"])


def test_the_cells_to_leave_open_are_marked(app):
    kit = app("kit", source=app.source("calendar", "Oct 6"))
    assert kit["scene"]["open"].count("Z") == 2


def test_a_warning_is_sent_once(app):
    source = {"name": "a", "text": "board: 2x30\npieces: pentominoes"}
    lines = app.lines("api/make", json={"source": source, "order": {"product": "booklet"}})
    assert [kind for kind, _ in lines].count("warning") == 1


def test_the_gallery_shows_every_bundled_puzzle_and_solves_each_once(app):
    def cards():
        lines = app.lines("api/gallery", json={})
        return [card for kind, sent in lines if kind == "early" for card in sent]

    latest = {card["name"]: card for card in cards()}
    assert sorted(latest) == bundled_names()
    assert list(latest)[:3] == ["yasumi-6x10", "kwazy-quilt", "calendar"]
    assert len(latest["yasumi-6x10"]["figure"]["tiles"]) == 12
    assert cards() == list(latest.values())
