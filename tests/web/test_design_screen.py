"""Design, in a browser."""

from playwright.sync_api import expect
from web.pages import drop, file_text, go, press, stroke

CORNER = b"""board: ["a b c d", "e f g h", "i j k l"]
open: [[b, d], [e, i]]
pieces: [{set: trominoes, copies: 0-2}, {set: tetrominoes, copies: 0-1}]
"""
ARROW = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<polygon points="4.5,0 9,5 7,5 7,9 2,9 2,5 0,5"/></svg>"""


def cards(page):
    return page.locator(".findings .card")


def test_a_ruled_out_member_is_explained_and_its_remedy_opens(page):
    drop(page, "corner.yaml", CORNER)
    expect(page.locator(".puzzle-title")).to_have_text("corner")
    go(page, "Design")
    press(page, "Find puzzles")
    expect(page.locator(".findings")).to_contain_text("b e walls in a")
    cards(page).first.click()
    expect(page.locator(".puzzle-title")).to_have_text("corner-design")
    go(page, "Design")
    expect(page.locator(".findings")).to_contain_text("Changes that help")
    press(page, "Find puzzles")
    expect(page.locator(".findings h1")).to_contain_text("every member")


def test_a_picture_is_cut_into_a_puzzle_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 720})
    go(page, "Design")
    press(page, "Find puzzles")
    expect(page.locator(".findings")).to_contain_text("Open a puzzle first")
    page.get_by_label("What may change").select_option("cut")
    file = {"name": "arrow.svg", "mimeType": "image/svg+xml", "buffer": ARROW}
    page.locator("aside input[type=file]").set_input_files(file)
    page.get_by_label("Cells").fill("20")
    page.get_by_label("Pieces to cut").fill("4")
    press(page, "Find puzzles")
    expect(page.locator(".meter")).to_be_hidden()
    expect(cards(page).first.locator(".tile")).to_have_count(4)
    assert page.evaluate("document.querySelector('main').scrollWidth") <= 360
    cards(page).first.click()
    expect(page.locator(".count-status")).to_have_text("1 solution")


def test_a_drawn_board_needs_no_pieces(page):
    press(page, "Square")
    stroke(page, (1, 1), (2, 1), (3, 1), (4, 1), (4, 2), (3, 2), (2, 2), (1, 2))
    go(page, "Design")
    page.get_by_label("What may change").select_option("cut")
    page.get_by_label("Pieces to cut").fill("2")
    press(page, "Find puzzles")
    cards(page).first.click()
    expect(page.locator(".count-status")).to_have_text("1 solution")
    assert "name: B" in file_text(page).input_value()
