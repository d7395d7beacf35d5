"""Marks, solids and free figures in a real browser."""

from playwright.sync_api import expect
from web.pages import drop, file_text, go, on_screen, press, stroke

from tilefolio import solver

DOMINOES = b'board: 2x2\npieces:\n  - {name: A, shape: "##"}\n  - {name: B, shape: "##", marks: GG}'
# A cube in a cage, which has no other way to lie.
CAGED = b"""grid: cube
board: 3x3x3
pieces:
  - {name: cage, shape: ["###/###/###", "###/#.#/###", "###/###/###"]}
  - {name: core, shape: "#"}
"""
TRIANGLES = b"""grid: free
board: [[0, 0], [2, 0], [0, 2]]
pieces: [{name: A, corners: [[0, 0], [2, 0], [1, 1]], copies: 2}]
"""


def puzzle_of(page):
    return solver.parse_puzzle(file_text(page).input_value())


def pixels(view):
    expect(view).to_have_attribute("aria-busy", "false")
    return view.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def changes(view, action):
    before = pixels(view)
    action()
    script = "([canvas, before]) => canvas.toDataURL() !== before"
    view.page.wait_for_function(script, arg=[view.locator("canvas").element_handle(), before])


def drag(page, start, end):
    """With a finger, which Playwright by itself can only tap with."""
    session = page.context.new_cdp_session(page)
    for kind, *points in ("touchStart", start), ("touchMove", end), ("touchEnd",):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_cells_and_edges_are_marked_by_painting(page):
    drop(page, "two.yaml", DOMINOES)
    expect(page.locator(".answer")).to_contain_text("4 with turned")
    press(page, "Mark")
    press(page, "Mark R")
    stroke(page, (0, 0))
    expect(page.locator(".answer")).to_contain_text("2 with turned")
    expect(page.locator("#paper .mark").first).to_be_attached()

    page.locator("#piece-0").click()
    press(page, "Edges")
    press(page, "Mark Y")
    stroke(page, (0, -0.35))
    expect(page.locator("#border")).to_be_visible()
    expect(page.locator("#piece-0 .mark").first).to_be_attached()
    puzzle = puzzle_of(page)
    assert puzzle.definition["marks"] == "R#/##"
    assert [each.get("edges") or each["marks"] for each in puzzle.definition["pieces"]] == [
        "Y . . . . .",
        "GG",
    ]


def test_a_solid_is_turned_pulled_apart_and_stepped_through(page):
    page.emulate_media(reduced_motion="reduce")
    drop(page, "caged.yaml", CAGED)
    expect(page.locator(".answer")).to_contain_text("It does not come apart by sliding")
    expect(page.locator(".answer .caption")).to_have_text(["Layer 1", "Layer 2", "Layer 3"])
    view = page.locator(".answer .turnable")
    box = view.bounding_box()
    changes(
        view, lambda: drag(page, (box["x"] + 50, box["y"] + 50), (box["x"] + 90, box["y"] + 60))
    )
    go(page, "Browse")
    expect(page.locator(".scroller figcaption")).to_have_text("1 · does not come apart by sliding")
    go(page, "Play")
    for piece in range(2):
        page.locator(".tray .slot").nth(piece).press("Enter")
        page.keyboard.press("Enter")
    expect(page.locator(".tile.loose")).to_have_count(2)
    expect(page.locator(".verdict")).to_contain_text("won't slide together")
    expect(page.locator(".verdict .headline")).to_have_text("No solution")

    go(page, "Draw")
    file_text(page).fill('grid: cube\nboard: 1x2x2\npieces: [{shape: "##/#."}, {shape: "#"}]')
    expect(page.locator(".answer")).to_contain_text("It comes apart, at level 1")
    go(page, "Browse")
    press(page, "Assembly 1")
    view = page.locator("dialog .turnable")
    changes(view, lambda: press(page, "Next move"))
    expect(page.locator("dialog .move")).to_contain_text("Move 1 of 1")
    changes(view, lambda: page.get_by_label("Pull apart").fill("1"))
    press(page, "Close")

    go(page, "Play")
    for _ in range(2):
        expect(page.locator(".status .headline")).to_be_visible()
        changes(page.locator(".game .turnable"), lambda: press(page, "Hint"))
    press(page, "Take it apart")
    expect(page.locator("dialog")).to_contain_text("This assembly comes apart")


def test_a_figure_is_made_by_pushing_the_pieces_together(page):
    drop(page, "figure.yaml", TRIANGLES)
    expect(page.locator(".headline")).to_have_text("1 solution")
    sheet = page.locator("#pushed")
    expect(sheet).to_have_attribute("aria-busy", "false")
    # The left triangle goes away, turns, and comes back to touch the other at a corner.
    drag(page, on_screen(sheet, 1 / 3, -1), on_screen(sheet, -2 / 3, -1))
    expect(file_text(page)).not_to_have_value(TRIANGLES.decode())
    assert len(puzzle_of(page).board) == 2
    press(page, "Turn by 45°")
    drag(page, on_screen(sheet, -2 / 3, -1), on_screen(sheet, 1, 0.55))
    page.wait_for_function("() => /sqrt.*sqrt/s.test(document.querySelector('textarea').value)")
    expect(sheet).to_have_attribute("aria-busy", "false")
    page.reload()
    expect(page.locator(".headline")).to_have_text("1 solution")
    assert puzzle_of(page).definition["board"] == [
        [[1, 1], [0, 0], [2, 0]],
        [[2, 0], ["2-sqrt(2)", "-sqrt(2)"], [2, "-sqrt(2)"]],
    ]
