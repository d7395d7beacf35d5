"""The page in a real browser, from end to end."""

import datetime
import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import ENDLESS, add_set, download, drop, file_text, go, on_screen, press, stroke

from tilefolio import solver

SMALL = b"title: Small\nboard: 2x3\npieces: {set: dominoes, copies: 3}\n"
TWO_PROBLEMS = b"""<puzzle version="2"><gridType type="0"/><shapes>
<voxel x="2" y="1" z="1" type="0">##</voxel><voxel x="2" y="2" z="1" type="0">####</voxel>
<voxel x="3" y="2" z="1" type="0">##+##+</voxel></shapes><problems>
<problem name="Square"><shapes><shape id="0" count="2"/></shapes><result id="1"/></problem>
<problem name="Roomy"><shapes><shape id="0" count="2"/></shapes><result id="2"/></problem>
</problems></puzzle>"""


def test_a_flat_puzzle_from_drawing_to_booklet(page, run, tmp_path):
    press(page, "Square")
    stroke(page, (0, 0), (4, 0), (4, 1), (0, 1), (0, 2), (4, 2))
    add_set(page, "Pentominoes", "P", "U", "V")
    expect(page.locator(".headline")).to_have_text("1 solution")
    stroke(page, (2, 1))
    expect(page.locator(".answer")).to_contain_text("The areas differ")
    press(page, "Undo")
    page.reload()
    expect(page.locator(".headline")).to_have_text("1 solution")
    (file := tmp_path / "my-puzzle.yaml").write_text(file_text(page).input_value())
    run("booklet", file, "-o", tmp_path / "same.pdf")
    assert download(page, "Booklet", "my-puzzle.pdf") == (tmp_path / "same.pdf").read_bytes()


def test_a_calendar_from_labels_to_booklet(page):
    before = datetime.date.today()
    page.locator(".gallery .card").filter(has_text="366 puzzles").click()
    chosen = page.get_by_label("Date", exact=True).input_value()
    assert chosen in [f"{day:%b} {day.day}" for day in (before, datetime.date.today())]
    press(page, "Label")
    stroke(page, (0, 0))
    page.keyboard.type("January\n")
    expect(page.locator(".answer")).to_contain_text("24,405 solutions for 366 dates")
    assert "January" in file_text(page).input_value()
    go(page, "Browse")
    page.locator(".members label").filter(has_text="Oct 6").click()
    expect(page.locator(".bar h1")).to_have_text("Oct 6: 7 solutions")
    expect(page.locator(".scroller figure")).to_have_count(7)
    assert download(page, "Booklet", "calendar.pdf").startswith(b"%PDF")


def test_a_solid_from_layers_to_model(page):
    press(page, "Cube")
    stroke(page, (0, 0), (1, 0), (1, 1), (0, 1))
    press(page, "Layer above")
    stroke(page, (0, 0), (1, 0), (1, 1), (0, 1))
    expect(page.locator(".answer")).to_contain_text("Add pieces")
    press(page, "Draw one")
    stroke(page, (0, 0), (1, 0))
    page.get_by_label("Copies").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_have_text("2 assemblies")
    assert download(page, "3D model", ".3mf").startswith(b"PK")


def test_drawing_by_touch_and_by_keyboard(page):
    press(page, "Square")
    expect((paper := page.locator("#paper")).locator(".ruling")).to_be_attached()
    page.touchscreen.tap(*on_screen(paper, 0.5, 0.5))
    expect(file_text(page)).to_have_value(re.compile('- "#"'))
    paper.press("Shift+ArrowRight")
    expect(file_text(page)).to_have_value(re.compile("#[^#]*#"))


def test_playing_by_keyboard_and_hints_finds_a_numbered_solution(page):
    drop(page, "small.yaml", b"board: 3x5\npieces: {set: pentominoes, only: [P, U, V]}")
    expect(page.locator(".headline")).to_have_text("1 solution")
    go(page, "Play")
    page.get_by_role("button", name="Piece U").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".tile.loose")).to_have_count(1)
    press(page, "Start again")
    for laid in range(3):
        expect(page.locator(".tile.loose")).to_have_count(laid)
        press(page, "Hint")
    expect(page.locator(".verdict")).to_contain_text("You found solution 1")


def test_a_bad_file_is_explained_and_text_stays_text(page):
    drop(page, "<b>noise.bin", bytes(range(256)))
    expect(page.get_by_role("alert")).to_contain_text("not plain text")
    drop(page, "slip.yaml", b"title: <b>Mine</b>\nboard: 3x20\npieces: pentominos5\n")
    expect(page.locator(".problems")).to_contain_text("Line 3")
    file_text(page).fill("title: <b>Mine</b>\nboard: 3x20\npieces: pentominoes\n")
    expect(page.locator(".headline")).to_have_text("2 solutions")
    expect(page.locator(".puzzle-title")).to_have_text("<b>Mine</b>")


def test_stop_and_a_new_edit_each_cancel_a_search(page, app):
    def wait_for_idle_server():
        deadline = time.monotonic() + 90
        while app.server.jobs.active:
            assert time.monotonic() < deadline
            page.wait_for_timeout(20)

    drop(page, "long.yaml", ENDLESS.encode())
    press(page, "Stop")
    expect(page.locator(".answer")).to_contain_text("The search was stopped")
    wait_for_idle_server()
    press(page, "Count again")
    expect(page.get_by_label("A solution")).to_be_visible()
    file_text(page).fill("board: 3x20\npieces: pentominoes\n")
    expect(page.locator(".headline")).to_have_text("2 solutions")
    wait_for_idle_server()


def downloaded(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_start_renames_duplicates_downloads_and_deletes_with_undo(page, app):
    drop(page, "small.yaml", SMALL)
    expect(page.locator(".headline")).to_have_text("2 solutions")
    go(page, "Start")
    expect(page.locator(".mine .tile")).to_have_count(3)
    press(page, "Rename small.yaml")
    page.get_by_label("Title").fill("Big cat")
    page.keyboard.press("Enter")
    expect(page.locator(".puzzle-title")).to_have_text("Big cat")
    press(page, "Duplicate big-cat.yaml")
    renamed = SMALL.replace(b"Small", b'"Big cat"')
    assert downloaded(page, "Download big-cat-2.yaml") == ("big-cat-2.yaml", renamed)
    press(page, "Delete big-cat.yaml")
    expect(page.locator(".mine article")).to_have_count(1)
    page.get_by_role("alert").get_by_role("button", name="Undo").click()
    expect(page.locator(".mine article")).to_have_count(2)
    expect(page.locator(".puzzle-title")).to_have_text("Big cat")


def test_a_second_tab_follows_the_first_or_else_gets_a_copy(page, context, app):
    drop(page, "small.yaml", SMALL)
    expect(page.locator(".headline")).to_have_text("2 solutions")
    (other := context.new_page()).goto(f"{app.address}#draw")
    other.get_by_label("Title").fill("Second tab")
    expect(page.get_by_label("Title")).to_have_value("Second tab")
    page.route("**/api/load", lambda route: None)  # as in another browser, it hears no news
    other.get_by_label("Title").fill("Theirs")
    expect(other.locator(".headline")).to_have_text("2 solutions")
    page.get_by_label("Title").fill("Ours")
    expect(page.get_by_role("alert")).to_contain_text("your version is now small-2.yaml")
    assert "Theirs" in (app.folder / "small.yaml").read_text()
    assert "Ours" in (app.folder / "small-2.yaml").read_text()


def test_the_work_that_release_1_left_in_the_browser_is_taken_in(page, app):
    stored = json.loads(Path(__file__).with_name("browser-storage-1.0.json").read_text())
    page.evaluate(
        "items => [localStorage, sessionStorage].map(to => Object.assign(to, items))", stored
    )
    page.reload()
    expect(page.locator(".mine strong")).to_have_text(["Trio", "First"])
    go(page, "Play")
    expect(page.locator(".tile.loose")).to_have_count(1)
    assert app("load", file="second.yaml")["state"]["choices"] == {"challenges": {"count": 2}}
    go(page, "Draw")
    press(page, "Undo")
    expect(page.get_by_label("Title")).to_have_value("Second")
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('-1-v'))") == []


def test_with_the_server_stopped_a_download_holds_the_latest_drawing(page, own_app):
    first = page.url
    page.goto(own_app.address)
    drop(page, "small.yaml", SMALL)
    expect(page.locator(".headline")).to_have_text("2 solutions")
    expect(page.locator("#paper .ruling")).to_be_attached()
    own_app.stop()
    stroke(page, (3, 0), (3, 1))
    expect(page.get_by_role("alert")).to_contain_text("Tilefolio has stopped")
    file = downloaded(page, "Download")
    page.goto(first)
    drop(page, *file)
    expect(file_text(page)).to_have_value(re.compile('"####"'))


def test_a_burrtools_problem_is_chosen_and_its_open_cells_are_drawn(page):
    drop(page, "two.xmpuzzle", TWO_PROBLEMS)
    press(page, "Problem 2: Roomy")
    expect(page.get_by_label("Open cells")).to_have_value("cells")
    expect(page.locator(".holes circle")).to_have_count(2)
    press(page, "Open")
    stroke(page, (0, 0))
    expect(file_text(page)).to_have_value(re.compile(r"cells: \[\[1, 1\], \[1, 3\], \[2, 3\]\]"))


def test_unsolvable_dates_are_named_and_shown_on_the_year(page, app):
    text = app.source("calendar")["text"].partition("pieces:")[0]
    text += 'pieces:\n  - {set: pentominoes, only: [L, N, P, U, V, X, Z]}\n  - "###/###"\n'
    members = solver.count(solver.parse_puzzle(text)).members
    none = [each.name for each in members if not each.distinct]
    drop(page, "hard.yaml", text.encode())
    expect(page.locator(".answer")).to_contain_text(f"366 dates. {none[0]}, {none[1]},")
    expect(page.locator(".year .unsolvable title")).to_have_text(none)
    press(page, "Show the year")
    press(page, f"{none[0]}: no solution")
    expect(page.get_by_label("Date", exact=True)).to_have_value(none[0])


def test_boards_are_chosen_by_picture_and_the_choice_is_kept(page):
    drop(page, "a.yaml", b"pieces: {set: dominoes, copies: 2}\nboards: {tee: '###/.#.', box: 2x2}")
    expect(page.locator(".answer")).to_contain_text("tee can't be solved")
    expect(page.locator("#member")).to_have_value("box")
    press(page, "Show every board")
    expect(page.locator(".member:has(svg)")).to_have_text(["box1 solution", "teeno solution"])
    page.locator(".member.unsolvable").click()
    page.reload()
    expect(page.locator("#member")).to_have_value("tee")


def test_a_count_shows_and_stops_on_every_screen(page):
    drop(page, "long.yaml", ENDLESS.encode())
    press(page, "Stop counting")
    for screen in ("Start", "Browse", "Play", "Draw"):
        go(page, screen)
        expect(page.locator("header")).to_contain_text("Count stopped")
    go(page, "Start")
    press(page, "Restart the count")
    expect(page.locator("header")).to_contain_text("Counting")


@pytest.mark.parametrize(("width", "height"), [(360, 720), (683, 650)])
def test_start_and_draw_fit_a_small_window_and_work_by_touch(width, height, page):
    def check_width():
        wide = "[...document.querySelectorAll('main, header, .sides, .bar')]"
        assert page.evaluate(f"{wide}.every(each => each.scrollWidth <= each.clientWidth)")

    page.set_viewport_size({"width": width, "height": height})
    page.get_by_role("button", name="Square", exact=True).tap()
    expect((paper := page.locator("#paper")).locator(".ruling")).to_be_attached()
    for column in range(5):
        page.touchscreen.tap(*on_screen(paper, column + 0.5, 0.5))
    page.get_by_role("button", name="From a set").tap()
    page.get_by_role("button", name="Pentominoes", exact=True).tap()
    expect(slots := page.locator(".offer .slot")).to_have_count(12)
    assert slots.nth(0).bounding_box()["y"] == slots.nth(2).bounding_box()["y"]
    page.get_by_role("button", name="I", exact=True).tap()
    page.get_by_role("button", name="Add 1 piece").tap()
    expect(page.locator("header").get_by_text("1 solution")).to_be_in_viewport(ratio=1)
    check_width()
    go(page, "Start")
    expect(page.locator(".mine .tile")).to_have_count(1)
    check_width()
