"""The library's files, through the calls that the page makes."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tilefolio import solver

SMALL = "title: Small\nboard: 2x3\npieces: {set: dominoes, copies: 3}\n"


def history(text, name="small"):
    now = {"name": name, "text": text, "draft": None, "newer": "text"}
    return {"now": now, "past": [], "future": []}


def save(app, document, text, writer="one", serial=1):
    start = {key: document[key] for key in ("file", "revision")}
    return app("save", **start, writer=writer, serial=serial, history=history(text))


def texts(app):
    return {path.name: path.read_text() for path in app.folder.glob("*.*") if path.is_file()}


@pytest.fixture
def document(app):
    return app("load", file=app("create", **history(SMALL)))


def test_a_new_puzzle_replaces_none_and_an_unchanged_one_is_found_again(app, document):
    assert app("create", **history(SMALL)) == "small.yaml"
    save(app, document, "edited")
    assert app("create", **history(SMALL)) == "small-2.yaml"
    assert texts(app) == {"small.yaml": "edited", "small-2.yaml": SMALL}
    assert {entry["kind"] for entry in app("entries")} == {"puzzle"}


def test_a_change_that_meets_another_goes_to_a_copy(app, document):
    save(app, document, "second", serial=2)
    save(app, document, "overtaken", serial=1)
    assert save(app, document, "other tab", writer="two")["file"] == "small-2.yaml"
    (app.folder / "small.yaml").write_text("an editor's")
    assert app("load", file="small.yaml")["history"]["past"][-1]["text"] == "second"
    save(app, document, "third", serial=3)
    assert list(dict(sorted(texts(app).items())).values()) == ["other tab", "third", "an editor's"]


def test_two_tabs_games_are_merged(app, document):
    def play(writer, base, value):
        return app("remember", file="small.yaml", name="g", base=base, value=value, writer=writer)

    play("one", {}, {"May 1": [1]})
    assert play("two", {}, {"May 2": [2]}) == {
        "value": {"May 1": [1], "May 2": [2]},
        "replaced": False,
    }
    assert play("one", {"May 1": [1]}, {})["value"] == {"May 2": [2]}
    assert play("one", {}, {"May 2": [3]})["replaced"]


def test_games_and_books_follow_a_rename_a_copy_and_a_deletion(app, document):
    app("remember", file="small.yaml", name="g", base=None, value=7, writer="one")
    app.upload("book.yaml", b"title: A\nsections: [{solutions: small.yaml}, {text: my-small.yaml}]")
    assert app("rename", file="small.yaml", to="cat", title="Cat: #1") == "cat.yaml"
    assert solver.load_puzzle(app.folder / "cat.yaml").title == "Cat: #1"
    assert "{solutions: cat.yaml}, {text: my-small.yaml}" in texts(app)["book.yaml"]
    with pytest.raises(app.Refused, match="already has"):
        app("rename", file="cat.yaml", to="BOOK")
    copy, key = app("duplicate", file="cat.yaml"), app("discard", file="cat.yaml")
    assert app("load", file=app("create", **history("new", "cat")))["state"] == {}
    for file in (copy, app("restore", **key)):
        assert app("load", file=file)["state"] == {"g": 7}
    assert len(texts(app)) == 4


def test_an_added_file_keeps_its_name_and_its_namesake_is_kept(app):
    for words in (b"old", b"new", b"new"):
        app.upload("intro.md", words)
    assert texts(app) == {"intro.md": "new", "intro-old.md": "old"}


def test_no_name_leads_out_of_the_folder(app, document, tmp_path):
    (outside := tmp_path / "outside.yaml").write_text(SMALL)
    (app.folder / "link.yaml").symlink_to(outside)
    relative = f"../{tmp_path.name}/outside.yaml"
    for file in (str(outside), relative, "link.yaml", ".tilefolio", "..", "", "a\0", "a" * 300):
        assert app("load", file=file) is None
        for call in ("duplicate", "discard", "thumbnail", "rename"):
            with pytest.raises(app.Refused, match="has no file"):
                app(call, file=file, to="x")
        saved = save(app, document | {"file": file}, "changed")["file"]
        assert (app.folder / saved).resolve().parent == app.folder
    assert app.http.get("library/link.yaml").status_code == 404
    assert app("rename", file="small.yaml", to="../../up") == "up.yaml"
    with pytest.raises(app.Refused, match="no longer in the trash"):
        app("restore", key="..")
    assert [*tmp_path.iterdir()] == [outside] and outside.read_text() == SMALL


@pytest.mark.parametrize("key", ["at", "cells"])
def test_open_cells_given_by_place_survive_a_change_of_the_board(key, app):
    text = f"board: 2x3\nopen: {{{key}: [[1, 3], [2, 3]]}}\npieces: {{set: dominoes, copies: 2}}"
    draft = app("read", name="a", text=text)["draft"]
    assert draft["open"] == {"kind": key, "shape": ["0,2", "1,2"]}
    draft["boards"][0]["shape"] += ["0,-1"]
    written = app("write", name="a", text=text, draft=draft, changed=["boards"])["text"]
    assert solver.parse_puzzle(written).definition["open"] == {key: [[1, 4], [2, 4]]}


def test_a_family_opens_on_a_member_that_can_be_solved(app):
    text = "pieces: {set: dominoes, copies: 2}\nboards: {tee: '###/.#.', box: 2x2}"
    lines = app.lines("api/family", json={"source": {"name": "a", "text": text}})
    openings = [value["opening"] for kind, value in lines if kind in ("early", "result")]
    assert openings == [None, "box", "box"]


def test_serve_takes_a_folder(tmp_path):
    (tmp_path / "mine.yaml").write_text(SMALL)
    words = [Path(sys.executable).with_name("tilefolio"), "serve", tmp_path, "--port=0"]
    with subprocess.Popen([*words, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            _, [entry] = httpx.post(f"{address}api/entries", trust_env=False, timeout=60).json()
        finally:
            server.terminate()
    assert (entry["file"], entry["title"]) == ("mine.yaml", "Small")
