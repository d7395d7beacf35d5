"""Play and Browse, in a browser."""

import itertools
import re
import time
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect
from web.pages import ENDLESS, drop, go, on_screen, press

from tilefolio import solver
from tilefolio.catalog.tilings import TilingSet
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.solver.placements.tables import table_of

SMALL = b"board: 3x5\npieces: {set: pentominoes, only: [P, U, V]}"
BARS = b"board: 2x4\npieces: [{name: I, shape: '##', copies: 4}]"
TWO_BOARDS = b"boards: {wide: 3x5, tall: 5x3}\npieces: {set: pentominoes, only: [P, U, V]}"
TWELVE = b"board: 3x20\npieces: pentominoes"
HAS_RED = """(canvas) => canvas.width && canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data
    .some((red, at, all) => at % 4 === 0 && red > all[at + 2] + 80)"""


def play(page, content, screen="Play"):
    drop(page, "mine.yaml", content)
    expect(page.get_by_role("textbox", name="Puzzle file")).to_have_value(content.decode())
    go(page, screen)
    expect(page.locator(".game, .scroller")).to_be_visible()


def laid(page):
    return page.locator(".tile.loose")


def slot(page, name):
    return page.get_by_role("button", name=f"Piece {name},")


def spot(page, x, y):
    return on_screen(page.get_by_role("application"), x, y)


class Held:
    """The requests of one call, kept from the server until they are let through."""

    def __init__(self, page, call):
        self.page, self.routes, self.open = page, [], False
        page.route(f"**/api/{call}", lambda route: self._arrive(route))

    def _arrive(self, route):
        if self.open:
            route.continue_()
        else:
            self.routes.append(route)

    def release(self):
        while not self.routes:
            self.page.wait_for_timeout(10)
        self.open = True
        for route in self.routes:
            route.continue_()


def fail_once(page, call):
    page.route(f"**/api/{call}", lambda route: route.fulfill(status=503, body="Busy."), times=1)


def test_a_game_is_kept_for_each_member_and_puzzle(page, context):
    play(page, TWO_BOARDS)
    press(page, "Hint")
    expect(laid(page)).to_have_count(1)
    press(page, "Next board")
    expect(laid(page)).to_have_count(0)
    for count in (1, 2):
        press(page, "Hint")
        expect(laid(page)).to_have_count(count)
    context.clock.set_fixed_time(time.time() + 2 * 86400)
    page.reload()
    expect(laid(page)).to_have_count(2)
    go(page, "Start")
    drop(page, "other.yaml", BARS)
    expect(page.locator(".puzzle-title")).to_have_text("other")
    go(page, "Start")
    drop(page, "mine.yaml", TWO_BOARDS)
    expect(page.locator(".puzzle-title")).to_have_text("mine")
    go(page, "Play")
    expect(laid(page)).to_have_count(2)
    press(page, "Start again")
    press(page, "Undo move")
    expect(laid(page)).to_have_count(2)
    press(page, "Previous board")
    expect(laid(page)).to_have_count(1)


def test_a_hint_takes_the_piece_out_of_the_hand(page):
    play(page, SMALL)
    for count in (1, 2, 3):
        page.locator(".slot:not(.used)").first.click()
        press(page, "Hint")
        expect(laid(page)).to_have_count(count)
        expect(page.locator(".slot[aria-pressed=true]")).to_have_count(0)
    expect(page.locator(".verdict")).to_contain_text("You found solution 1")


def test_a_late_answer_leaves_the_board_alone(page):
    play(page, BARS)
    expect(page.locator(".verdict .headline")).to_be_visible()
    verdicts, challenge = Held(page, "judge"), Held(page, "challenge")
    press(page, "Starter")
    slot(page, "I").click()
    page.mouse.click(*spot(page, 1, 0.5))
    press(page, "Hint")
    slot(page, "I").click()
    verdicts.release()
    challenge.release()
    expect(page.locator(".verdict")).to_contain_text("Still open")
    expect(page.locator(".news")).to_contain_text("Your challenge is ready")
    expect(laid(page)).to_have_count(1)
    expect(slot(page, "I")).to_have_attribute("aria-pressed", "true")
    press(page, "Begin it")
    expect(page.locator(".tile.given").first).to_be_visible()


def test_a_challenge_outlasts_the_end_of_the_count(page):
    count = Held(page, "answer")
    play(page, SMALL)
    challenge = Held(page, "challenge")
    press(page, "Starter")
    count.release()
    expect(page.locator("header")).to_contain_text("1 solution")
    challenge.release()
    expect(page.get_by_role("button", name="Starter")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".verdict")).to_contain_text("in 1 way")


def test_a_failure_freezes_neither_play_nor_browse(page):
    play(page, SMALL)
    fail_once(page, "challenge")
    press(page, "Easy")
    expect(page.locator(".news")).to_contain_text("Busy")
    press(page, "Hint")
    expect(laid(page)).to_have_count(1)
    asked = []

    def fail_the_first_figures(route):
        asked.append(route.request.post_data_json["count"] > 0)
        route.fulfill(status=503, body="Busy.") if asked == [False, True] else route.continue_()

    expect(page.locator("header")).to_contain_text("1 solution")
    page.route("**/api/solutions", fail_the_first_figures)
    go(page, "Browse")
    press(page, "Try again")
    expect(page.locator(".scroller figure")).to_have_count(1)


def test_stop_leaves_the_server_idle(page, app):
    play(page, ENDLESS.encode())
    press(page, "Expert")
    page.locator(".news").get_by_role("button", name="Stop").click()
    deadline = time.monotonic() + 60
    while app.server.jobs.active:
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)
    expect(slot(page, "F")).to_be_visible()


def test_laying_by_touch_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 720})
    play(page, BARS)
    expect(page.locator(".next-step")).to_contain_text("Drag a piece onto the board")
    slot(page, "I").tap()
    page.get_by_role("button", name="Turn").tap()
    page.touchscreen.tap(*spot(page, 0.5, 0.5))
    expect(laid(page)).to_have_count(1)
    box, (x, y) = slot(page, "I").bounding_box(), spot(page, 3.5, 1.4)
    start = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    screen = page.context.new_cdp_session(page)
    path = [("Start", start), ("Move", (start[0], start[1] - 40)), ("Move", (x, y)), ("End", None)]
    for kind, point in path:
        points = [{"x": point[0], "y": point[1]}] if point else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(laid(page)).to_have_count(2)
    expect(page.locator(".verdict")).to_contain_text("in 2 ways")


COVERED = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const {x, y, width, height} = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((each) => each.ariaLabel ?? each.textContent)"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("main, .game, aside")]
    .some((each) => each.scrollWidth > each.clientWidth)"""


@pytest.mark.parametrize(
    ("screen", "needed"),
    [
        ("Play", ".tray button, .hint, .cloth, .grades button"),
        ("Browse", ".bar h1, .scroller figure:first-child"),
        ("Make", ".products button, .bar .primary"),
    ],
)
def test_every_window_shows_what_is_needed(screen, needed, page):
    play(page, TWELVE)
    go(page, screen)
    expect(page.locator(needed.split(", ")[-1]).first).to_be_visible()
    for width, height in ((360, 720), (683, 650), (960, 700), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        assert (page.evaluate(COVERED, needed), page.evaluate(TOO_WIDE)) == ([], False), width


OFFLINE_GAME = """async (kit) => {
    const {game} = await import("./js/game/game.js");
    const {NEW_GAME} = await import("./js/game/match.js");
    const {Signal} = await import("./js/signals.js");
    const {Words} = await import("./js/table/words.js");
    const verdict = {whole: false, ways: 12345, exact: true, hint: kit.moves[0], takeBack: []};
    const words = new Words("de", {
        Hint: "Tipp",
        "It can be finished in {n} way.": {one: "Ein Weg.", other: "{n} Wege."},
    });
    window.store = new Signal(NEW_GAME);
    const given = {kit, judge: {verdict: async () => verdict}, store, words};
    document.body.replaceChildren(game(given, new AbortController().signal));
}"""


def test_the_game_needs_only_what_it_is_given(context, app):
    kit = app("kit", source={"name": "a", "text": SMALL.decode()})
    page, asked = context.new_page(), []
    page.route(app.address, lambda route: route.fulfill(content_type="text/html", body="<body>"))
    page.goto(app.address)
    page.on("request", lambda request: asked.append(request.url))
    page.evaluate(OFFLINE_GAME, kit)
    expect(page.locator(".verdict")).to_contain_text("12.345 Wege.")
    page.get_by_role("button", name="Tipp").dispatch_event("click")
    assert len(page.evaluate("store.value.laid")) == 1
    assert not [url for url in asked if "api" in url.removeprefix(app.address) or "saved" in url]


def test_blockers_and_ladders_are_played_on_boards_of_their_own(page):
    play(page, b"board: 4x4\nopen: 4\npieces: [dominoes, trominoes, {set: tetrominoes, only: [T]}]")
    kind = page.get_by_label("Kind of challenge")
    expect(kind).to_have_value("blockers")
    press(page, "Expert")
    expect(page.get_by_role("button", name="Expert")).to_have_attribute("aria-pressed", "true")
    for count in range(1, 5):
        expect(page.locator(".verdict")).to_contain_text("can be finished")
        press(page, "Hint")
        expect(laid(page)).to_have_count(count)
    expect(page.locator(".verdict")).to_contain_text("Solved")
    kind.select_option("starts")
    expect(laid(page)).to_have_count(0)
    kind.select_option("blockers")
    expect(laid(page)).to_have_count(4)

    go(page, "Start")
    play(page, TWELVE)
    kind.select_option("ladder")
    pieces = page.get_by_role("button", name=re.compile("^Piece .,"))
    for level, count in ("Starter", 3), ("Easy", 4), ("Empty board", 12):
        press(page, level)
        expect(pieces).to_have_count(count)


@pytest.mark.parametrize("listed", [True, False])
def test_only_assemblies_that_come_apart_count(app, listed):
    text = (Path(__file__).parent.parent / "cases/apart/burr-0.yaml").read_text()
    catalog = solver.solve(puzzle := solver.parse_puzzle(text))
    every = table_of(puzzle).laid_in(catalog)

    def judged(placements):
        laid = [msgspec.to_builtins(LaidPiece.of(puzzle, every[each])) for each in placements]
        return app("judge", source={"name": "a", "text": text}, listed=listed, given=[], laid=laid)

    good, bad = (
        next(catalog.solutions[x.solution] for x in catalog.disassemblies if x.comes_apart == apart)
        for apart in (True, False)
    )
    assert judged(good)["whole"] and judged(good[:-1])["hint"]
    for placements in (bad, bad[:-1]):
        verdict = judged(placements)
        assert verdict["locked"] and not (verdict["whole"] or verdict["ways"] or verdict["unknown"])
    if listed:
        tilings = TilingSet.of(catalog)
        assert judged([])["ways"] == len(tilings.buildable()) < len(tilings)
        assert judged(bad[: min(judged(bad)["takeBack"])])["ways"]


def test_a_solids_marks_show_in_its_view(page):
    page.emulate_media(reduced_motion="reduce")
    play(page, b"grid: cube\nboard: 1x1x2\npieces: [{shape: '##', marks: R., colour: '#888888'}]")
    press(page, "Hint")
    page.wait_for_function(HAS_RED, arg=page.locator(".game canvas").element_handle())


def test_the_header_has_room_for_the_puzzles_name(page):
    play(page, b"title: Three Pentominoes\n" + SMALL)
    title = page.locator(".puzzle-title")
    for screen, width in itertools.product(("Play", "Draw"), (360, 660, 683, 860, 1000, 1200)):
        go(page, screen)
        page.set_viewport_size({"width": width, "height": 650})
        assert title.evaluate("(own) => own.scrollWidth <= own.clientWidth"), (screen, width)


def test_a_piece_on_no_grid_snaps_where_no_move_is_listed(page):
    play(
        page,
        b"grid: free\nboard: [[0,0],[3,0],[3,1],[0,1]]\n"
        b"pieces: [{name: Q, corners: [[0,0],[1,0],[1,1],[0,1]], copies: 3}]",
    )
    for x, verdict in ((0.55, "It can be finished"), (2.0, "Take back Q.")):
        slot(page, "Q").click()
        page.mouse.click(*spot(page, x, -0.45))
        expect(page.locator(".verdict")).to_contain_text(verdict)
    expect(laid(page)).to_have_count(2)
