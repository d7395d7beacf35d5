"""Make, in a browser."""

import zipfile

from playwright.sync_api import expect
from web.pages import drop, go, press

SMALL = b"board: 4x5\npieces: {set: pentominoes, copies: 0-1}\n"
TWO_BOARDS = b"boards: {wide: 3x5, tall: 5x3}\npieces: {set: pentominoes, only: [P, U, V]}"


def make(page, product, content=SMALL, name="mine"):
    go(page, "Start")
    drop(page, f"{name}.yaml", content)
    expect(page.locator(".puzzle-title")).to_have_text(name)
    go(page, "Make")
    press(page, product)


def command(page):
    return page.locator(".command code")


def more(page):
    if not page.get_by_role("button", name="Reset all options").is_visible():
        page.get_by_text("More options").click()


def test_typed_text_stays_with_its_puzzle(page):
    make(page, "Sheet")
    page.get_by_label("Paper", exact=False).first.select_option("A5")
    page.locator("#option-solutions").press_sequentially("2")
    page.reload()
    expect(page.locator("#option-solutions")).to_have_value("2")
    more(page)
    page.locator("#option-title").press_sequentially("Ours")
    press(page, "Card")
    expect(command(page)).to_contain_text("tilefolio card")
    make(page, "Sheet", SMALL + b"# another\n", "next")
    expect(command(page)).to_have_text("tilefolio sheet next.yaml --paper A5 -o next-sheet.pdf")
    make(page, "Sheet")
    expect(command(page)).to_contain_text("--solutions 2 --paper A5 --title Ours")


def test_composing_a_book(page, app):
    make(page, "Book", TWO_BOARDS)
    kinds = page.locator(".sections .tight select")
    expect(kinds.first).to_have_value("silhouettes")
    press(page, "Add a section")
    expect(kinds).to_have_count(4)
    expect(page.locator(".bar .primary")).to_be_visible()
    page.get_by_label("Text, in Markdown").press_sequentially("Hi")
    page.get_by_role("button", name="Remove section").nth(1).click()
    expect(kinds).to_have_count(3)
    press(page, "Undo")
    page.reload()
    expect(page.get_by_label("Text, in Markdown")).to_have_value("Hi")
    expect(page.locator(".bar .primary")).to_be_visible()
    assert "Hi" in (app.folder / "mine-book.yaml").read_text()
    page.locator("#option-0-count").fill("99")
    expect(page.locator(".sheets")).to_contain_text("Section 1 (silhouettes): can supply")
    press(page, "Show the field")
    expect(page.locator("#option-0-count")).to_be_focused()


def test_an_error_points_at_its_field_and_goes_with_its_file(page):
    make(page, "Laser kit")
    kerf = page.locator("#option-kerf")
    expect(kerf).to_have_attribute("placeholder", "0.2 mm")
    more(page)
    for name, content in (("thin.yaml", b"kerf: 0.11mm\n"), ("bad.yaml", b"kerf: wide\n")):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("aside input[type=file]").set_input_files(file)
        expect(page.get_by_role("button", name=f"Remove {name}")).to_be_visible()
    page.locator("#option-material").select_option("thin.yaml")
    expect(kerf).to_have_attribute("placeholder", "0.11 mm")
    page.locator("#option-material").select_option("bad.yaml")
    expect(page.locator("#option-material")).to_have_attribute("aria-invalid", "true")
    press(page, "Remove bad.yaml")
    expect(command(page)).to_have_text("tilefolio cut mine.yaml -o mine-kit.svg")
    expect(page.locator(".faulty")).to_have_count(0)


def test_downloads_and_previews_say_how_they_stand(page):
    waiting = []
    page.route("**/made/**/0", lambda route: waiting.append(route))
    make(page, "Sheet")
    expect(page.locator(".pages")).to_contain_text("Loading page 1")
    page.unroute("**/made/**/0")
    page.locator("#option-solutions").fill("1-2")
    page.locator("#format").select_option("svg")
    archive = page.locator(".bar a[download='mine-sheet.zip']")
    page.route("**/*.zip", lambda route: route.abort(), times=1)
    archive.click()
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    with page.expect_download() as started:
        archive.click()
    assert zipfile.ZipFile(started.value.path()).namelist() == [f"mine-sheet-{n}.svg" for n in "12"]
    expect(page.locator(".pages .loading")).to_have_count(0)


def test_a_product_for_one_member_says_so(page):
    make(page, "Booklet", TWO_BOARDS)
    expect(page.locator("aside")).to_contain_text("An overview of the family")
    expect(command(page)).to_have_text("tilefolio booklet mine.yaml -o mine.pdf")
    press(page, "Guide")
    expect(page.get_by_label("One member only")).to_have_count(0)
    press(page, "Next board")
    expect(command(page)).to_contain_text("--member tall")


def test_typing_goes_on_when_the_members_arrive(page):
    waiting = []
    page.route("**/api/family", lambda route: waiting.append(route))
    make(page, "Book", TWO_BOARDS)
    page.locator(".sections summary").first.click()
    page.locator("#option-0-title").press_sequentially("Ca")
    waiting[-1].continue_()
    expect(page.locator("#option-0-member")).to_be_visible()
    page.keyboard.type("ts")
    expect(page.locator("#option-0-title")).to_have_value("Cats")
