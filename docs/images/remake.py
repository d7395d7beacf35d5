"""Remakes the gallery's pictures and the README's from real output.

Run it from the project's folder, with the development packages installed:

    .venv/bin/python docs/images/remake.py [NAME...]

Names, such as `calendar-year`, `hero` or `web`, limit it to those pictures. `web` and `play` need
Chromium.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageFilter, ImageOps
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
TILEFOLIO = str(Path(sys.executable).with_name("tilefolio"))
SIDE, HERO_SIDE = 900, 640  # pixels along a page's longer side
BACKGROUND, SHADOW = "#efece5", "#5a5346"


class Picture(NamedTuple):
    command: str  # without its output file
    text: str = ""  # the picture is of the first page that has these words


COVER = "booklet kwazy-quilt --sections all --thumb-index"
SHEET = "sheet didom-dodecagon --solutions 7 --pieces --blank"
CALENDAR = "booklet calendar --year 2027"
BOOK = "book books/knobelbuch.yaml"
PICTURES = {
    "booklet": Picture("booklet kwazy-quilt"),
    "booklet-rings": Picture("booklet didom-dodecagon"),
    "booklet-index": Picture("booklet yasumi-6x10 --thumb-index", "1204"),
    "cover": Picture(COVER),
    "contents": Picture(COVER, "Contents"),
    "key": Picture("booklet kwazy-quilt --sections key"),
    "guide-title": Picture("guide kwazy-quilt"),
    "guide-glyphs": Picture("guide kwazy-quilt", "64 glyphs"),
    "guide-symmetry": Picture("guide kwazy-quilt", "Avoiding duplicates"),
    "guide-heat": Picture("guide yasumi-6x10", "Heat maps"),
    "guide-advice": Picture("guide kwazy-quilt", "Settle what is forced"),
    "guide-example": Picture("guide yasumi-6x10", "Move by move"),
    "rings-segments": Picture("guide didom-dodecagon", "The segments"),
    "rings-structures": Picture("guide didom-dodecagon", "What was examined"),
    "rings-apart": Picture("guide didom-dodecagon", "Kites lifted out"),
    "sheet": Picture(SHEET),
    "sheet-pieces": Picture(SHEET, "Cut along"),
    "sheet-part": Picture("sheet yasumi-6x10 --solutions 1204 --unit 35mm"),
    "challenges": Picture("challenges yasumi-6x10 --count 30 --seed 1", "Challenges 13"),
    "atlas": Picture("census --corners 4", "Form 20"),
    "cut": Picture("cut kwazy-quilt --unit 25mm"),
    "calendar-year": Picture(CALENDAR),
    "calendar-month": Picture(CALENDAR, "May 2027"),
    "calendar-cut": Picture("cut calendar --bed 310x220"),
    "tangram": Picture("booklet tangram", "cottage"),
    "solid-booklet": Picture("booklet soma-figures", "bathtub"),
    "solid-guide": Picture("guide soma"),
    "figures": Picture("booklet tangram-figures --pick people,animals --keep 1", "horse"),
    "marks": Picture("booklet macmahon-squares --limit 24 --per-page 24"),
    "leaflet": Picture("sheet burr-level-5"),
    "deck": Picture(
        "challenges tangram-figures --pick animals --count 9 --layout cards --sections none"
    ),
    "book-title": Picture(BOOK),
    "book-silhouettes": Picture(BOOK, "Umrisse 1"),
    "book-calendar": Picture(BOOK, "Aufgaben 13"),
}
IN_GREY = (
    *("cover", "booklet", "booklet-rings", "guide-heat", "guide-example", "rings-apart"),
    *("sheet", "challenges", "atlas"),
)
VIEWS = Picture("guide didom-dodecagon", "in all of them")
PRODUCT = "picture calendar --brand books/example-brand.yaml --seed 1"
HEART = """\
title: Heart
board: .###..###./##########/##########/.########./..######../...####.../....##....
"""
IN_HERO = (PICTURES["cover"], PICTURES["booklet-index"], VIEWS, PICTURES["cut"])


def page_of(picture: Picture, folder: Path, side: int = SIDE) -> Image.Image:
    pdf = folder / f"{re.sub('[ /]', '_', picture.command)}.pdf"
    if not pdf.exists():
        subprocess.run([TILEFOLIO, *picture.command.split(), "-o", pdf], check=True)
    page = next(
        page
        for page in pypdfium2.PdfDocument(pdf)
        if picture.text in " ".join(page.get_textpage().get_text_range().split())
    )
    # Drawn large and then reduced, or hairlines would come out a whole pixel wide.
    image: Image.Image = page.render(scale=3 * side / max(page.get_size())).to_pil()
    return image.convert("RGB").reduce(3)


def save(image: Image.Image, name: str, colours: int) -> None:
    few = image.quantize(colours, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(HERE / f"{name}.png", optimize=True)


def hero(pages: list[Image.Image]) -> Image.Image:
    """The pages side by side on a table."""
    gap = pages[0].width // 14
    size = sum(page.width + gap for page in pages) + 2 * gap, pages[0].height + 3 * gap
    table = Image.new("RGB", size, BACKGROUND)
    left = top = gap * 3 // 2
    for page in pages:
        shadow = Image.new("L", size)
        shadow.paste(90, (left, top + gap // 6, left + page.width, top + page.height + gap // 6))
        table.paste(SHADOW, mask=shadow.filter(ImageFilter.GaussianBlur(gap / 5)))
        table.paste(page, (left, top))
        left += page.width + gap
    return table


def screenshot(path: Path) -> Image.Image:
    """The web app's Draw screen, with the calendar."""
    words = [TILEFOLIO, "serve", "calendar", "--port=0", "--no-browser"]
    own = os.environ | {"TILEFOLIO_LIBRARY": str(path.with_name("library"))}
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=own) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 800})
                page.goto(server.stdout.readline().strip() if server.stdout else "")
                page.locator("#member").select_option("May 1")
                page.get_by_text("366 dates").wait_for()
                page.locator(".headline").first.wait_for()
                page.screenshot(path=path)
        finally:
            server.terminate()
    return ImageOps.expand(Image.open(path).convert("RGB"), 1, "#b0b0b0")


def designed(folder: Path) -> Image.Image:
    (folder / "heart.yaml").write_text(HEART)
    words = "design heart.yaml --cut 9 --top 1 --steps 100000 -o gift.yaml"
    subprocess.run([TILEFOLIO, *words.split()], cwd=folder, check=True)
    return page_of(Picture(f"sheet {folder / 'gift.yaml'} --paper A5"), folder)


def phone(folder: Path) -> Image.Image:
    """A calendar's play page, after three hints."""
    file, path = folder / "play.html", folder / "play.png"
    subprocess.run([TILEFOLIO, "play", "calendar", "-o", file], check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 800}, has_touch=True)
        page.clock.set_fixed_time("2027-05-01T12:00")
        page.goto(file.as_uri())
        for _ in range(3):
            page.get_by_role("button", name="Hint").click()
            page.wait_for_timeout(1000)
        page.screenshot(path=path)
    return Image.open(path).convert("RGB")


def main() -> None:
    grey = {f"{name}-grey": PICTURES[name] for name in IN_GREY}
    grey = {name: each._replace(command=f"{each.command} --mono") for name, each in grey.items()}
    pictures = PICTURES | grey
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or [*pictures, "designed", "play", "hero", "product", "web"]:
            if name == "hero":
                pages = [page_of(picture, Path(folder), HERO_SIDE) for picture in IN_HERO]
                hero(pages).save(HERE / "hero.png", optimize=True)
            elif name == "product":
                photo = Path(folder, "product.png")
                subprocess.run([TILEFOLIO, *PRODUCT.split(), "-o", photo], check=True)
                # Grain and soft shadows make a PNG ten times as large.
                Image.open(photo).save(HERE / "product.jpg", quality=86, optimize=True)
            elif name in ("designed", "play"):
                image = (designed if name == "designed" else phone)(Path(folder))
                save(ImageOps.expand(image, 1, "#b0b0b0"), name, 256)
            elif name == "web":
                screenshot(Path(folder, "web.png")).save(HERE / "web.png", optimize=True)
            else:
                framed = ImageOps.expand(page_of(pictures[name], Path(folder)), 1, "#b0b0b0")
                save(framed, name, 64 if name in grey else 256)


if __name__ == "__main__":
    main()
