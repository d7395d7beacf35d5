"""Whatever the page makes, the command that it shows makes too, byte for byte."""

import io
import shlex
from pathlib import Path

import PIL.Image
import pytest

from tilefolio.generator.book.starter import BOOKS
from tilefolio.products.table import PRODUCTS

SMALL = {"name": "my puzzle", "text": "board: 4x5\npieces: {set: pentominoes, copies: 0-1}\n"}
SECTIONS = [
    {"kind": "text", "puzzle": "", "count": "", "text": "Welcome."},
    {"kind": "challenges", "puzzle": "", "count": "2", "text": ""},
    {"kind": "answers", "puzzle": "", "count": "", "text": ""},
]
ORDERS = [
    ("booklet", SMALL, {"options": {"paper": "A5", "letters": False, "title": "-x 'y'"}}),
    ("booklet", ("calendar", "May 1"), {"whole": False}),
    ("guide", ("yasumi-3x20",), {"options": {"language": "de"}}),
    ("sheet", ("soma",), {"format": "svg"}),
    ("sheet", SMALL, {"format": "png", "options": {"blank": True, "dpi": 50}}),
    ("challenges", SMALL, {"options": {"count": 3}}),
    ("card", SMALL, {}),
    ("book", SMALL, {"sections": SECTIONS, "options": {"layout": "kdp", "blurb": "Fun"}}),
    ("cut", ("yasumi-3x20",), {"format": "dxf", "options": {"unit": "10mm"}}),
    ("cut", SMALL, {"options": {"fit_test": True}}),
    ("model", ("soma",), {}),
    ("picture", ("soma",), {"options": {"pixels": 200, "finish": "acrylic", "title": "S"}}),
    ("play", SMALL, {"options": {"count": 2}}),
]


def test_every_product_is_tried():
    assert {product for product, *_ in ORDERS} == set(PRODUCTS)


@pytest.mark.parametrize(("product", "source", "order"), ORDERS)
def test_a_download_equals_the_commands_file(
    product, source, order, app, run, tmp_path, monkeypatch
):
    made = app.make(source if isinstance(source, dict) else app.source(*source), product, **order)
    monkeypatch.chdir(tmp_path)
    for each in made["inputs"]:
        Path(each["name"]).write_bytes(app.fetch(each))
    ran = run(*shlex.split(made["command"])[1:])
    assert (ran.returncode, ran.stdout.strip()) == (0, made["summary"].strip())
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        each["name"]: app.fetch(each) for each in made["downloads"] + made["inputs"]
    }
    if product != "play":  # a web page has no picture
        assert app.fetch(made["pages"][0]).startswith(b"\x89PNG")


def test_a_book_file_finds_the_files_that_came_with_it(app):
    contents = {
        "own.yaml": b"title: Mine\nsections: [{text: words.md}, {solutions: small.yaml}]\n",
        "words.md": b"# Hello\n",
        "small.yaml": SMALL["text"].encode(),
    }
    for name, content in (contents | {"unused.md": b"Not named"}).items():
        (app.folder / name).write_bytes(content)
    made = app.make(None, "book", book="own.yaml")
    assert made["command"] == "tilefolio book own.yaml -o own.pdf"
    assert {each["name"] for each in made["inputs"]} == set(contents)


def test_a_brand_and_its_logo_can_be_added_and_used(app):
    PIL.Image.new("RGB", (900, 900), "#ff00ff").save(picture := io.BytesIO(), "PNG")
    files = {each.name: each.read_bytes() for each in BOOKS.glob("example-*")}
    for name, content in (files | {"front.png": picture.getvalue()}).items():
        assert app.upload(name, content)["entry"]["kind"] == "other"
    brand = {"brand": "example-brand.yaml"}
    assert {x["name"] for x in app.make(SMALL, "card", options=brand)["inputs"]} > set(files)
    cover = {"cover_design": "classic", "cover_colours": "navy, gold", "cover_picture": "front.png"}
    options = {"series": "Small", "volume": "2", **cover, **brand}
    made = app.make(SMALL, "book", sections=SECTIONS, options=options)
    first = PIL.Image.open(io.BytesIO(app.fetch(made["pages"][0]))).convert("RGB")
    commonest = sorted(first.getcolors(1 << 24), reverse=True)[:3]
    assert {colour for _, colour in commonest} == {(0, 0, 128), (255, 0, 255), (255, 255, 255)}
