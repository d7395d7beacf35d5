"""What a user does on the page, for the browser tests."""

from pathlib import Path

from playwright.sync_api import expect

ENDLESS = "board: 12x15\npieces: {set: pentominoes, copies: 3}\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen).click()


def drop(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator(".drop input[type=file]").set_input_files(file)


def file_text(page):
    return page.get_by_label("Puzzle file")


def on_screen(svg, x, y):
    script = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = svg.evaluate(script, [x, y])
    return point["x"], point["y"]


def stroke(page, *cells):
    """Drag the mouse through cells of a square grid, given by column and row."""
    paper = page.locator("#paper")
    expect(paper.locator(".ruling")).to_be_attached()
    points = [on_screen(paper, x + 0.5, y + 0.5) for x, y in cells]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def add_set(page, name, *pieces):
    press(page, "From a set")
    press(page, name)
    for piece in pieces:
        page.get_by_role("dialog").get_by_role("button", name=piece, exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Add").click()


def download(page, product, ending):
    go(page, "Make")
    press(page, product)
    with page.expect_download() as started:
        page.locator(f".preview .bar a[download$='{ending}']").click()
    page.wait_for_function("() => document.querySelector('.pages img')?.naturalWidth > 0")
    return Path(started.value.path()).read_bytes()
