"""What Make's calls offer, and how they answer."""

import io
import os
import re

import pypdfium2
import pytest
import yaml

from tilefolio.generator.book.bookfile import FRONT, KINDS
from tilefolio.products.table import PRODUCTS
from tilefolio.solver.model.family import Family
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_puzzle

SMALL = {"name": "mine", "text": "board: 4x5\npieces: {set: pentominoes, copies: 0-1}\n"}
BACK = [{"kind": "hints"}, {"kind": "answers"}]
# Every product of every bundled puzzle takes many minutes, so the suite takes some.
QUICK = {
    "tangram-square": PRODUCTS,
    **dict.fromkeys(("hats", "yasumi-3x20", "disc-flower", "didom-square"), ("booklet", "book")),
    "tangram": ("booklet", "guide", "sheet", "challenges", "card", "book"),
}
OPENINGS = (
    dict.fromkeys(bundled_names(), PRODUCTS) if os.environ.get("TILEFOLIO_TEST_ALL") else QUICK
)

OUTPUTS = ("preview", "diagram")  # further files, which the app names itself


def answer(app, source, product, **order):
    """The last of each kind of line."""
    request = {"source": source, "order": {"product": product, **order}}
    return dict(app.lines("api/make", json=request))


def book_file(app, made):
    return yaml.safe_load(app.fetch(next(x for x in made["inputs"] if "-book" in x["name"])))


@pytest.mark.parametrize(
    ("name", "product"), [(name, each) for name, own in OPENINGS.items() for each in own]
)
def test_every_product_opens_on_a_result_or_a_plain_reason(name, product, app):
    member, posed = "", "challenges"
    if isinstance(bundled_puzzle(name), Family):
        member, posed = app("family", source=app.source(name))["opening"], "silhouettes"
    lines = answer(app, app.source(name, member), product, sections=[{"kind": posed}, *BACK])
    if name in QUICK or "result" in lines:
        assert lines["result"]["downloads"]
        assert bool(lines["result"]["pages"]) == (product != "play")  # which has none to picture
    else:
        assert not re.search(r"bug|line \d|\.yaml|/|--", lines["error"]["message"])


def test_the_forms_have_every_option_and_every_key_of_a_section(app):
    offers = app("products")
    fields = {each["name"]: {x["name"]: x for x in each["fields"]} for each in offers["products"]}
    for name in PRODUCTS.keys() - {"book"}:
        assert PRODUCTS[name].options.keys() - fields[name].keys() <= {"member", *OUTPUTS}
    assert fields["booklet"]["impose"]["control"] == "menu"
    keys = {each["kind"]: {x["name"] for x in each["fields"]} for each in offers["sections"]}
    keys["challenges"] ^= {"challenge", "kind"}  # the form's name for it, and the file's
    assert keys == {kind: set(own) for kind, own in KINDS.items() if kind not in FRONT}


@pytest.mark.parametrize(
    ("product", "order", "field", "words"),
    [
        ("cut", {"options": {"kerf": "9"}}, "kerf", "from 0 to 5 mm"),
        ("booklet", {"options": {"paper": "1x1"}}, "paper", "no usable paper"),
        ("booklet", {"options": {"limit": "few"}}, "limit", "whole number"),
        ("booklet", {"options": {"font": "gone.ttf"}}, "font", "gone.ttf"),
        ("sheet", {"options": {"solutions": "9999"}}, "solutions", "9999"),
        ("challenges", {"options": {"count": "900"}}, "count", "900"),
        ("book", {"options": {"isbn": "12"}, "sections": [{"kind": "guide"}]}, "isbn", "13 digits"),
        ("book", {"sections": [{"kind": "text"}, {"kind": "solutions", "year": 1}]}, "1-year", "2"),
        ("book", {"sections": [{"kind": "challenges", "count": "x"}]}, "0-count", "section 1"),
        ("book", {"sections": [{"kind": "cut-outs", "puzzle": "soma"}]}, "0", "solid"),
    ],
)
def test_an_error_names_its_field_and_no_file(product, order, field, words, app):
    lines = answer(app, SMALL, product, **order)
    message = lines["error"]["message"]
    assert lines["early"]["blamed"][0] == field and words in message
    assert not re.search(r"line \d|\.yaml|/", message)


def test_too_many_solutions_give_the_first_ones(app):
    dominoes = {"name": "a", "text": "board: 8x8\npieces: [{shape: '##', copies: 32}]"}
    lines = answer(app, dominoes, "booklet", options={"per_page": "1"})
    assert "too many solutions" in lines["warning"]["message"]
    assert f"--limit {lines['early']['defaults']['limit']}" in lines["result"]["command"]


def test_a_books_title_follows_its_language(app):
    order = {"options": {"language": "de"}, "sections": [{"kind": "text", "text": "Hallo"}]}
    made = app.make(app.source("soma"), "book", **order)
    with pypdfium2.PdfDocument(io.BytesIO(app.fetch(made["downloads"][0]))) as pdf:
        assert pdf.get_metadata_value("Title") == "Soma-Würfel"


def test_cut_outs_fit_the_silhouettes(app):
    sections = [{"kind": "hints"}, {"kind": "silhouettes", "count": "1"}, {"kind": "cut-outs"}]
    made = app.make(app.source("yasumi-3x20"), "book", sections=sections)
    assert book_file(app, made)["sections"] == [
        {"silhouettes": "yasumi-3x20", "count": 1, "true_size": True},
        {"cut-outs": "yasumi-3x20"},
    ]


def test_a_composed_book_replaces_no_file_that_the_user_wrote(app):
    def compose(text):
        app.make(SMALL, "book", sections=[{"kind": "text", "text": text}], keep=True)

    compose("First")
    compose("Second")
    (file := app.folder / "mine-book.yaml").write_text(edited := file.read_text() + "author: Me\n")
    compose("Third")
    compose("Fourth")
    texts = {each.name: each.read_text() for each in app.folder.glob("*.yaml")}
    assert texts.keys() == {"mine-book.yaml", "mine-book-2.yaml"}
    assert texts["mine-book.yaml"] == edited and "Second" in edited
    assert "Fourth" in texts["mine-book-2.yaml"]
