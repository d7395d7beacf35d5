"""The play page, opened from a disk on a phone that has no network."""

import datetime
import functools
import random
import re
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect
from web.pages import on_screen

from tilefolio import products, solver
from tilefolio.catalog.decks import tasks
from tilefolio.catalog.marks import mark_colours
from tilefolio.common.context import Context
from tilefolio.common.errors import InputWarning
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.play.page import play_page
from tilefolio.products.book import book
from tilefolio.products.screen.collection import PlayCollection
from tilefolio.products.screen.kits import kit_of
from tilefolio.products.source import PuzzleSource
from tilefolio.solver.analysis.challenges.decks import make_deck
from tilefolio.solver.analysis.challenges.moves import Laid
from tilefolio.solver.analysis.lookup.finding import find_laid
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.loading import bundled_text

LINK = "https://example.org/p.html"
SEVEN = "board: 5x7\npieces: {set: pentominoes, only: [F, L, P, T, U, V, Y]}"
SQUARES = 'pieces: ["##/##", "###/#..", "##/#.", "#"]'
FREE = "grid: free\nboard: [[0,0],[4,0],[4,2],[0,2]]\npieces:\n" + (
    "- {name: S, corners: [[0,0],[2,0],[2,2],[0,2]]}\n"
    "- {name: H, corners: [[0,0],[2,0],[2,1],[0,1]]}\n"
    "- {name: Q, corners: [[0,0],[1,0],[1,1],[0,1]], copies: 2}"
)
TANGRAM = "grid: free\nboard: [[0,0],[4,0],[0,4]]\npieces: tangram"
BURR = (Path(__file__).parent.parent / "cases/apart/burr-0.yaml").read_text()
KINDS = {
    "square": SEVEN,
    "hex": bundled_text("tetrahexes-4x7"),
    "disc": bundled_text("disc-flower"),
    "tan": bundled_text("tangram-square"),
    "dom": bundled_text("didom-square"),
    "free": bundled_text("t-puzzle"),
    "cube": bundled_text("soma"),
    "marks": "board: 1x2\nborder: a\nmatch: [[b, B]]\npieces:\n"
    "- {shape: '#', edges: a b a a, flip: false}\n- {shape: '#', edges: a a a B, flip: false}",
    "optional": 'board: 3x4\npieces: [{shape: "##", copies: 0-6}, {shape: "##/#.", copies: 0-4}]',
    "spare": 'board: 3x4\nopen: 1\npieces: ["##/##", "###/#..", "##/#."]',
    "open": 'board: ["a b c", "d e f", "g h i"]\nopen: [[a, b, e]]\n'
    'pieces: [{shape: "##", copies: 1}, {shape: "##/#.", copies: 2}]',
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The page of a puzzle's text."""

    @functools.cache
    def make(text, **options):
        (source := tmp_path_factory.mktemp("page") / "mine.yaml").write_text(text, "utf-8")
        return products.make_play(source, source.with_suffix(".html"), **options).files[0]

    return make


@contextmanager
def new_phone(browser):
    """A page, and the list of its errors, breaches of its content policy and requests."""
    faults, size = [], {"width": 375, "height": 667}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True, offline=True) as own:
        page = own.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: faults.append(line.text))
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))
        yield page, faults


@pytest.fixture(scope="module")
def kept_phone(browser, tmp_path_factory):
    (blank := tmp_path_factory.mktemp("blank") / "blank.html").write_text("<!doctype html>")
    with new_phone(browser) as (page, faults):
        yield page, faults, blank.as_uri()


@pytest.fixture
def phone(kept_phone):
    """A page with nothing stored, at which the tests take turns. Any fault fails the test."""
    page, faults, blank = kept_phone
    yield page
    page.goto(blank)
    page.evaluate("localStorage.clear()")  # which Chromium shares among all files
    found, faults[:] = list(faults), []
    assert found == []


@pytest.fixture
def own_phone(browser):
    """For a test that sets the clock, which can't be undone."""
    with new_phone(browser) as (page, faults):
        yield page
    assert faults == []


def visit(page, file, address=""):
    page.goto("about:blank")
    page.goto(file.as_uri() + address)
    expect(page.locator(".game")).to_be_attached()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def headline(page):
    return page.locator(".status .headline")


def finish(page):
    """With hints alone, each of which lays one piece."""
    loose = page.locator(".tile.loose")
    while headline(page).inner_text() != "Solved":
        before = loose.count()
        page.evaluate("document.querySelector('button.hint').click()")
        expect(loose.nth(before).or_(page.get_by_text("Solved")).first).to_be_attached()
        assert loose.count() <= before + 1


@pytest.mark.parametrize("kind", KINDS)
def test_hints_alone_finish_a_puzzle_of_each_kind(phone, made, kind):
    visit(phone, made(KINDS[kind], count=1))
    if kind == "open":
        phone.get_by_role("dialog").get_by_role("link", name="A").tap()
    expect(phone.locator("#progress")).to_have_text(re.compile(r"^0 of \d+ found"))
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
    finish(phone)
    expect(phone.locator(".verdict")).to_contain_text(re.compile(r"You found solution \d+\."))
    phone.reload()
    expect(phone.locator("#progress")).to_have_text(re.compile(r"^1 of \d+ found"))


# Asks the page's own worker, as rounds.js does. Without `stored`, it has to search.
ASK = """async ([positions, stored]) => {
  const text = (id) => document.getElementById(id).textContent;
  const bytes = Uint8Array.from(atob(text("data")), (c) => c.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const page = await new Response(json).json();
  const summed = (rows, last = []) =>
    rows.map((row) => (last = row.map((n, at) => n + (last[at] ?? 0))));
  const puzzle = page.puzzles[page.shelves[0].puzzles[0]];
  const board = page.boards[puzzle.board];
  const pieces = summed(board.moves).map(([glyph]) => page.drawings[board.glyphs[glyph][0]].piece);
  const running = (row, sum = 0) => row.map((n) => (sum += n));
  const covers = summed(page.covers[puzzle.board]).map((row) => running(row));
  const worker = new Worker(URL.createObjectURL(new Blob([text("worker")])));
  worker.postMessage({
    board: { ...board, pieces, covers },
    puzzle: stored ? puzzle : { ...puzzle, complete: false, listed: 0 },
    copies: puzzle.copies,
  });
  const rulings = [];
  for (const laid of positions) {
    worker.postMessage({ question: rulings.length, given: [], laid });
    rulings.push((await new Promise((resolve) => (worker.onmessage = resolve))).data.ruling);
  }
  return rulings;
}"""


def random_positions(puzzle, catalog, rows, count):
    """Parts of solutions in any view, and some with pieces laid anywhere."""
    chance, table = random.Random(1), table_of(puzzle)
    numbers = [rows.index(each) for each in table.laid_in(catalog)]
    for _ in range(count):
        view, solution = chance.choice(catalog.symmetries), chance.choice(list(catalog.solutions))
        size = chance.randint(0, len(solution))
        laid = [numbers[view.placements[each]] for each in chance.sample(solution, size)]
        for row in chance.sample(range(len(rows)), min(len(rows), chance.choice([0, 4, 30]))):
            used = sum(rows[each].piece == rows[row].piece for each in laid)
            free = not any(table.clash(rows[row], rows[each]) for each in laid)
            laid += [row] * (free and used < puzzle.pieces[rows[row].piece].most)
        yield laid


@pytest.mark.parametrize("kind", ["square", "hex", "tan", "cube", "marks", "optional", "spare"])
def test_verdicts_equal_those_of_find(phone, made, kind):
    visit(phone, made(KINDS[kind], count=1))
    catalog = solver.solve(puzzle := solver.parse_puzzle(KINDS[kind], "mine.yaml"))
    rows = [row.laid for row in table_of(puzzle).listing().rows]
    positions = list(random_positions(puzzle, catalog, rows, 30))

    def find(laid):
        worded = [Laid(rows[row], str(index)) for index, row in enumerate(laid)]
        return find_laid(puzzle, catalog, worded, None, True, Context())

    answers = [phone.evaluate(ASK, [positions, stored]) for stored in (True, False)]
    for laid, stored, searched in zip(positions, *answers, strict=True):
        found = find(laid)
        assert stored["ways"] == found.total
        assert stored["whole"] == bool(found.whole and found.total)
        if kind == "cube":  # the page can't tell whether what it finds by itself slides together
            assert searched["locked"] == searched["unknown"] == bool(found.total)
            assert not (searched["ways"] or searched["whole"])
        else:
            assert bool(searched["ways"]) == bool(found.total) and not searched["unknown"]
            assert searched["whole"] == stored["whole"]
        if not found.total:
            assert stored["takeBack"] == list(map(int, found.take_back))
            assert kind == "cube" or searched["takeBack"] == stored["takeBack"]
        elif found.whole:
            assert stored["number"] == found.matches[0].number
        else:
            for ruling in (stored, searched)[: 1 if kind == "cube" else 2]:
                assert ruling["hint"] not in laid and find([*laid, ruling["hint"]]).total
    assert kind == "marks" or {bool(each["ways"]) for each in answers[0]} == {True, False}


# Opens the page on each position as a saved game, and reads what Check says.
PLAY = """async (positions) => {
  const until = async (test) => {
    while (!test()) await new Promise((resolve) => setTimeout(resolve));
  };
  const said = [];
  for (const laid of positions) {
    Storage.prototype.getItem = (key) => (key.includes(" game ") ? JSON.stringify(laid) : null);
    dispatchEvent(new Event("hashchange"));
    const heading = () => document.querySelector(".headline")?.textContent;
    const isOpen = () => document.querySelector(".verdict").textContent.includes("can be finished");
    document.querySelector("button.ask").click();
    await until(() => (heading() && heading() !== "Your move") || isOpen());
    said.push([document.querySelectorAll(".tile.loose").length, heading()]);
  }
  return said;
}"""


def saved(kit, move):
    """A move as the page saves it. On no grid it is a piece that a player has put down there."""
    own = kit.moves[move]
    shape = ["@", own.glyph, *own.at] if kit.border else [move]
    return {"piece": own.piece, "shape": list(map(str, shape)), "way": own.way}


def listed(text):
    catalog = solver.solve(puzzle := solver.parse_puzzle(text, "mine.yaml"))
    known = table_of(puzzle).laid_in(catalog)
    rows = [row.laid for row in table_of(puzzle).listing(known).rows]
    return puzzle, catalog, rows, kit_of(puzzle, known)


@pytest.mark.parametrize("text", [KINDS["dom"], TANGRAM], ids=["dom", "free"])
def test_verdicts_on_polygons_equal_those_of_find(phone, made, text):
    visit(phone, made(text, count=1))
    puzzle, catalog, rows, kit = listed(text)
    positions = [laid for laid in random_positions(puzzle, catalog, rows, 40) if laid]
    said = phone.evaluate(PLAY, [[saved(kit, move) for move in laid] for laid in positions])
    for laid, own in zip(positions, said, strict=True):
        worded = [Laid(rows[row], "") for row in laid]
        found = find_laid(puzzle, catalog, worded, None, True, Context())
        verdict = "Dead end" if not found.total else "Solved" if found.whole else "Still open"
        assert own == [len(laid), verdict]
    assert {verdict for _, verdict in said} == {"Dead end", "Solved", "Still open"}


def test_polygons_clash_just_where_the_table_says(phone, made):
    visit(phone, made(KINDS["dom"], count=1))
    puzzle, _, rows, kit = listed(KINDS["dom"])
    pairs = [random.Random(seed).sample(range(len(rows)), 2) for seed in range(40)]
    pairs = [(a, b) for a, b in pairs if rows[a].piece != rows[b].piece]
    said = phone.evaluate(PLAY, [[saved(kit, move) for move in pair] for pair in pairs])
    clashes = [table_of(puzzle).clash(rows[a], rows[b]) for a, b in pairs]
    assert [count == 1 for count, _ in said] == clashes and len(set(clashes)) == 2


def test_a_locked_assembly_is_not_solved(phone, made):
    visit(phone, made(BURR, count=1))
    _, catalog, rows, kit = listed(BURR)
    moves = [rows.index(each) for each in table_of(solver.parse_puzzle(BURR)).laid_in(catalog)]
    positions = [[saved(kit, moves[n]) for n in each] for each in catalog.solutions]
    apart = [catalog.can_be_built(index) for index in range(len(positions))]
    assert 0 < sum(apart) < len(apart)
    expect(phone.locator("#progress")).to_have_text(f"0 of {sum(apart)} found")
    said = phone.evaluate(PLAY, positions)
    assert [verdict for _, verdict in said] == ["Solved" if x else "Dead end" for x in apart]
    phone.evaluate(PLAY, [positions[apart.index(False)]])
    expect(phone.locator(".verdict")).to_contain_text("won't slide together")


def lay(page, piece, x, y):
    page.get_by_role("button", name=f"Piece {piece},").tap()
    page.touchscreen.tap(*on_screen(page.get_by_role("application"), x, y))


def test_it_tells_no_more_than_was_asked(phone, made):
    visit(phone, made("board: 3x5\npieces: {set: pentominoes, only: [P, U, V]}"))
    box = kit_of(
        solver.parse_puzzle("board: 3x5\npieces: [{shape: '#', copies: 15}]", "a")
    ).scene.box
    lay(phone, "V", box[0] + 2.5, box[1] + 1.5)
    expect(phone.locator(".tile.loose")).to_have_count(1)
    expect(headline(phone)).to_have_text("Your move")
    press(phone, "Check")
    expect(phone.locator(".verdict")).to_contain_text("It can't be finished from here.")
    press(phone, "Hint")
    expect(phone.locator(".verdict")).to_contain_text("Take back V.")
    expect(phone.get_by_role("list", name="On the board")).to_contain_text("V at row 1, column 2")
    press(phone, "Hint")
    expect(phone.locator(".tile.loose")).to_have_count(0)
    press(phone, "Undo move")
    expect(phone.locator(".tile.loose")).to_have_count(1)


def test_pieces_on_no_grid_snap_to_corners_and_edges(phone, made):
    visit(phone, made(FREE))

    def verdict_after(piece, x, y):
        lay(phone, piece, x, y)
        press(phone, "Check")
        expect(headline(phone)).not_to_have_text("Your move")
        return headline(phone).inner_text()

    def corner():
        box = phone.locator(".tile.loose path").last.evaluate(
            """(path) => {
              const { x, y } = path.getBBox();
              const { e, f } = path.parentNode.transform.baseVal[0].matrix;
              return [x + e, y + f];
            }"""
        )
        return [round(value, 4) for value in box]

    assert verdict_after("Q", 0.6, -0.58) == "Still open"
    assert corner() == [0, -1]
    assert verdict_after("Q", 2.0, -1.4) == "Dead end"  # against the top edge, and no corner
    assert corner()[1] == -2 and 1.4 < corner()[0] < 1.6
    phone.reload()
    press(phone, "Hint")
    expect(phone.locator(".verdict")).to_contain_text("Take back Q.")
    press(phone, "Hint")
    finish(phone)


def place_of_last(page):
    return page.locator(".tile.loose").last.evaluate(
        "(tile) => { const { e, f } = tile.transform.baseVal[0].matrix; return [e, f]; }"
    )


def test_snapping_gives_no_solution_away_and_a_rough_place_counts(phone, made):
    squares = "pieces: [{name: Q, corners: [[0,0],[1,0],[1,1],[0,1]], copies: 9}]"
    visit(phone, made(f"grid: free\nboard: [[0,0],[3,0],[3,3],[0,3]]\n{squares}", count=1))
    lay(phone, "Q", 1.6, -1.55)
    assert place_of_last(phone) == pytest.approx([1.1, -2.05], abs=0.02)
    press(phone, "Check")
    expect(headline(phone)).to_have_text("Still open")
    finish(phone)
    expect(phone.locator(".tile.loose")).to_have_count(9)


def test_a_place_that_a_cut_off_search_lacks_is_not_called_wrong(phone, tmp_path):
    dominoes = "pieces: [{name: D, corners: [[0,0],[2,0],[2,1],[0,1]], copies: 8}]"
    text = f"grid: free\nboard: [[0,0],[4,0],[4,4],[0,4]]\n{dominoes}"
    (source := tmp_path / "mine.yaml").write_text(text)
    collection = PlayCollection(Context())
    collection.add_source(PuzzleSource.of(solver.solve(solver.load_puzzle(source), limit=1)))
    page = collection.page("Mine", layout := load_layout())
    (file := tmp_path / "cut.html").write_bytes(play_page(page, "Mine", layout, []))
    visit(phone, file)
    puzzle, catalog, rows, kit = listed(text)
    moves = [rows.index(each) for each in table_of(puzzle).laid_in(catalog)]
    said = phone.evaluate(PLAY, [[saved(kit, moves[n]) for n in x] for x in catalog.solutions])
    assert {verdict for _, verdict in said} == {"Solved", "Can't tell"}


def test_the_keyboard_lays_pieces(phone, made):
    visit(phone, made(FREE))
    for piece, keys in (("S", ["ArrowLeft"] * 3), ("H", ["r"])):
        phone.get_by_role("button", name=f"Piece {piece},").press("Enter")
        for key in (*keys, "Enter"):
            phone.keyboard.press(key)
    lying = phone.get_by_role("list", name="On the board").get_by_role("listitem")
    expect(lying).to_have_text(["S at row 1, column 1", "H at row 1, column 3, Turn"])
    phone.keyboard.press("Control+z")
    expect(lying).to_have_count(1)


def test_a_solid_that_is_locked_is_reported(made):
    rings = 'board: [".../.#./.#./.#.", "###/###/###/.#.", ".../.#./.#./.#."]'
    with pytest.warns(InputWarning, match="no hints"):
        made(f'grid: cube\n{rings}\npieces: {{shape: "###/#.#/###", copies: 2}}')


def test_a_choice_of_marked_pieces_has_the_colours_of_the_printed_deck():
    shapes = {"A": "##/#.", "B": "###/#..", "C": "##/##", "D": "###/.#."}
    pieces = [
        {"name": name, "shape": shape, "marks": shape.replace("#", name.lower())}
        for name, shape in shapes.items()
    ]
    puzzle = solver.parse_puzzle(f"board: 3x5\npieces: {pieces}")
    deck = make_deck(puzzle, kind="silhouettes", count=3, pieces=2)
    colours = mark_colours(deck.marks)
    (collection := PlayCollection(Context())).add_deck(deck)
    page, seen = collection.page("Mine", load_layout()), set()
    for board in page.boards:
        for piece in (each for each in board.pieces if each.name.lower() in colours):
            ground = page.drawings[board.glyphs[piece.glyph][0]].marks[0]
            assert ground.fill == colours[piece.name.lower()]
            seen.add(piece.name)
    assert seen >= {"B", "D"}


def test_a_calendar_opens_on_today(own_phone, made):
    phone = own_phone
    phone.clock.set_fixed_time(datetime.datetime(2031, 3, 9, 12))
    visit(phone, made(bundled_text("calendar-weekdays"), count=1))
    expect(phone.locator("#subtitle")).to_have_text("Mar 9 Sun")
    expect(phone.get_by_role("list", name="On the board")).to_contain_text("Mar, 9 and Sun")
    finish(phone)
    expect(phone.locator("#progress")).to_have_text("1 found")
    press(phone, "Date")
    phone.get_by_label("Date").last.fill("2032-02-29")
    press(phone, "Play this date")
    expect(phone.locator("#subtitle")).to_have_text("Feb 29 Sun")


def addresses_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        pictures = [page.render(scale=200 / 72).to_pil() for page in document]
    found = (code.text for each in pictures for code in zxingcpp.read_barcodes(each))
    return sorted(text.removeprefix(LINK) for text in found)


def test_a_books_codes_open_its_challenges(phone, tmp_path):
    (tmp_path / "seven.yaml").write_text(SEVEN)
    (tmp_path / "two.yaml").write_text(f"boards: {{tall: 3x4, wide: 2x6}}\n{SQUARES}")
    (file := tmp_path / "b.yaml").write_text(
        f"title: Mine\nlink: {LINK}\ntitle_page: false\ncontents: false\nsections:\n"
        "- {challenges: seven.yaml, count: 2, intro: false}\n"
        "- {silhouettes: two.yaml, intro: false}\n- {solutions: two.yaml, pick: wide}"
    )
    addresses = addresses_in(book(file, tmp_path / "b.pdf").files[0])
    made = products.make_play(file, page := tmp_path / "b.html")
    assert "3 puzzles and 4 challenges" in made.report
    assert [each[:3] for each in addresses] == ["#1-", "#2-", "#3-", "#4-"]
    for number, address in enumerate(addresses, 1):
        visit(phone, page, address)
        expect(phone.locator("#subtitle")).to_contain_text(f"Challenge {number}")
        finish(phone)
        expect(phone.get_by_role("button", name="Challenges")).to_contain_text(f"{number}/4")
    visit(phone, page, "#2")
    expect(headline(phone)).to_have_text("Solved")
    visit(phone, page, "#2-zzzzzz")
    expect(phone.get_by_role("alert")).to_contain_text("doesn't have the challenge")


def test_an_address_opens_its_start_on_a_page_with_other_challenges(phone, made, tmp_path):
    page, puzzle = made(SEVEN, count=1), solver.parse_puzzle(SEVEN, "mine.yaml")
    deck = solver.make_challenges(puzzle, 3, seed=7)
    options = {"link": LINK, "layout": "cards", "sections": "none", "hints": False}
    cards = products.make_challenges(deck, tmp_path / "c.pdf", answers=False, **options).files[0]
    for address, [(_, challenge)] in zip(addresses_in(cards), tasks(deck), strict=True):
        visit(phone, page, address)
        letters = sorted(phone.locator(".tile.given").all_text_contents())
        assert letters == sorted(
            deck.glyphs[deck.placements[n].glyph].piece for n in challenge.given
        )
        finish(phone)
        expect(phone.locator(".verdict")).to_contain_text(f"solution {challenge.solution + 1}.")


def test_words_stay_text_and_the_looks_follow_the_options(phone, made, tmp_path):
    odd = "</script><img src=x>&amp;"
    (brand := tmp_path / "brand.yaml").write_text(f"name: '{odd}'\ncolours: ['#004080']")
    (words := tmp_path / "words.yaml").write_text(f"Challenges: '{odd}'")
    text = (
        f"title: '{odd}'\nsource: '{odd}'\nboards: {{'{odd}': 1x3, b: 3x1}}\npieces:\n"
        f"- {{name: '{odd}', shape: '##', colour: '#123456'}}\n- '#'"
    )
    visit(phone, made(text, brand=brand, phrases=words, language="de"))
    phone.get_by_role("dialog").get_by_role("link", name=odd).tap()
    assert phone.title() == phone.locator("h1").first.inner_text() == odd
    assert phone.locator("img").count() == 0
    assert phone.locator("html").get_attribute("lang") == "de"
    expect(phone.locator("footer")).to_have_text(f"{odd} · Quelle: {odd}")
    expect(phone.locator(".ways")).to_contain_text(odd)
    expect(phone.locator("button.hint")).to_have_css("background-color", "rgb(0, 64, 128)")
    expect(phone.locator(".slot path[fill='#123456']")).to_have_count(1)


def test_firefox_plays_it_too(firefox, made):
    from marionette_driver import By, Wait

    firefox.navigate(made(SEVEN, count=1).as_uri())
    wait = Wait(firefox, timeout=60)
    wait.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, "button.hint"))[0].click()
    assert wait.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, ".tile.loose"))
