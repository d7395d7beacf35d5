"""The page in a real browser, from end to end."""

import datetime
import re
import time

from playwright.sync_api import expect
from web.pages import ENDLESS, add_set, download, drop, file_text, go, on_screen, press, stroke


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
    expect(page.locator(".headline")).to_have_text("2 solutions")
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
