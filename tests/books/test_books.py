"""Whole books, covers and cards, read back from their PDFs."""

import re

import numpy as np
import pypdf
import pypdfium2
import pytest
from samples import sample

from tilefolio.cli import book
from tilefolio.generator import write_card

MM = 72 / 25.4  # points
MIXED = """
title: A mixed bag
paper: A4
unit: 14mm
sections:
  - text: "# Foreword\\n\\nSome *words*."
  - {challenges: yasumi-5x12, title: Strips, count: 7, levels: 1-2, per_page: 2}
  - {challenges: yasumi-5x12, title: Full size, count: 2, levels: 1, true_size: true}
  - {silhouettes: tangram, title: Figures, count: 3}
  - hints
  - answers
  - {cut-outs: yasumi-5x12, title: Scissors}
"""
PAPERBACK = """
title: Thick or thin
author: A. Setter
layout: {shop}
paper: 6x9in
cover: {{paper: {stock}}}
sections:
  - {{solutions: yasumi-3x20}}
"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    (folder / "book.yaml").write_text(MIXED, "utf-8")
    book(folder / "book.yaml", folder / "book.pdf", jobs=1)
    return folder / "book.pdf"


def test_challenges_hints_and_answers_point_at_each_other(mixed, pages_of):
    pages, numbers = pages_of(mixed), []
    for folio, text in pages.items():
        for number, hint, answer in re.findall(r"(\d+) Hint p\. (\d+) · Answer p\. (\d+)", text):
            numbers.append(int(number))
            for page, heading in (hint, "Hints"), (answer, "Answers"):
                assert heading in pages[page]
                assert re.search(rf"\b{number} p\. {folio}\b", pages[page]), (number, heading)
    assert numbers == list(range(1, 13))


def test_the_contents_give_each_sections_first_page(mixed, pages_of):
    pages = pages_of(mixed)
    [contents] = (text for text in pages.values() if "Contents" in text)
    starts = {
        "Foreword": "Some words",
        "Strips": "Set up the board",
        "Full size": "The boards are true to size",
        "Figures": "Make each shape",
        "Hints": "Each adds one piece",
        "Answers": "The given pieces are pale",
        "Scissors": "To cut out",
    }
    for title, words in starts.items():
        first = next(folio for folio, text in pages.items() if words in text)
        assert re.search(rf"{title} (\d+)", contents)[1] == first
    body = [folio for folio in pages if folio.isdecimal()]
    assert body == [str(number + 1) for number in range(len(body))]


def sizes(page):
    """Of everything drawn on the page, in millimetres with its line's width: shorter side first."""
    boxes = np.array([each.get_bounds() for each in page.get_objects(max_depth=1)])
    return np.sort(boxes[:, 2:] - boxes[:, :2]) / MM


def test_true_size_boards_and_cut_outs_share_the_unit_and_have_blank_backs(mixed, pages_of):
    texts, document = list(pages_of(mixed).values()), pypdfium2.PdfDocument(mixed)
    measured = [index for index, text in enumerate(texts) if "Unit 14 mm" in text]
    cut_outs = [index for index in measured if "To cut out" in texts[index]]

    def count(indices, *cells):
        found = np.vstack([sizes(document[index]) for index in indices])
        return (abs(found - np.multiply(cells, 14) - 0.7) < 0.8).all(axis=1).sum()

    assert count(set(measured) - set(cut_outs), 5, 12) >= 2
    assert count(cut_outs, 5, 12) >= 1
    assert (count(cut_outs, 1, 5), count(cut_outs, 2, 4), count(cut_outs, 3, 3)) == (1, 3, 6)
    for index in measured:
        assert any(side < 1 and abs(length - 100) < 0.5 for side, length in sizes(document[index]))
    for index in cut_outs:
        assert index % 2 == 0 and not list(document[index + 1].get_objects())


@pytest.mark.filterwarnings("ignore:.*binds no fewer")
@pytest.mark.parametrize(
    ("shop", "stock", "texts", "spine"),
    [
        ("kdp", "white", 0, lambda pages: pages * 0.002252),
        ("kdp", "white", 80, lambda pages: pages * 0.002252),
        ("kdp", "cream", 90, lambda pages: pages * 0.0025),
        ("lulu", "white", 0, lambda pages: pages / 444 + 0.06),
    ],
)
def test_the_spine_follows_the_pages_and_the_paper(shop, stock, texts, spine, pages_of, tmp_path):
    text = PAPERBACK.format(shop=shop, stock=stock) + "  - {text: A page of words.}\n" * texts
    (tmp_path / "book.yaml").write_text(text, "utf-8")
    book(tmp_path / "book.yaml", tmp_path / "book.pdf", cover=tmp_path / "cover.pdf", jobs=1)
    pages, [cover] = (pypdf.PdfReader(tmp_path / f).pages for f in ("book.pdf", "cover.pdf"))
    assert len(pages) % 2 == 0 and len(pages) >= max(24, texts)
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(432, 648)}
    inches = cover.mediabox.width / 72, cover.mediabox.height / 72
    assert inches == pytest.approx((12.25 + spine(len(pages)), 9.25), abs=0.0005)
    # The spine has text only where that can be 7 pt or more.
    assert pages_of(tmp_path / "cover.pdf")["1"].count("A. Setter") == 1 + (stock == "cream")
    assert min(words[1] for words, name in cover.get_contents().operations if name == b"Tf") >= 7
    (width, height), gap = {"kdp": ((2, 1.2), 0.25), "lulu": ((3.625, 1.25), 0.375)}[shop]
    pixels = np.array(pypdfium2.PdfDocument(tmp_path / "cover.pdf")[0].render().to_pil())
    right, bottom = (6.125 - gap) * 72, (9.125 - gap) * 72
    rows = slice(round(bottom - 72 * height) + 2, round(bottom) - 2)
    assert (pixels[rows, round(right - 72 * width) + 2 : round(right) - 2] == 255).all()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{chalenges: soma}", "challenges"),
        ("{challenges: yasumi-6x1}", "yasumi-6x10"),
        ("{cut-outs: soma}", "can't be cut out of paper"),
        ("answers", "no challenges or silhouettes before this"),
    ],
)
def test_a_mistake_is_reported_at_its_line_and_nothing_is_written(line, message, run, tmp_path):
    (file := tmp_path / "book.yaml").write_text(
        f"title: Slips\nsections:\n  - {{solutions: bedlam}}\n  - {line}\n", "utf-8"
    )
    result = run("book", file, "-o", tmp_path / "book.pdf")
    assert result.returncode and "book.yaml, line 4" in result.stderr and message in result.stderr
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("name", ["yasumi-3x20", "didom-square"])
def test_a_card_is_two_sides_of_a6(name, pages_of, tmp_path):
    write_card(sample(name), tmp_path / "card.pdf")
    front, back = pages_of(tmp_path / "card.pdf").values()
    assert sample(name).puzzle.title in front and "To get the pieces back in the box" in back
    for page in pypdfium2.PdfDocument(tmp_path / "card.pdf"):
        assert np.divide(page.get_size(), MM) == pytest.approx((105, 148), abs=0.1)


@pytest.mark.parametrize(("notices", "has_pieces"), [(1, True), (14, False)])
def test_the_pieces_never_push_a_card_onto_a_third_side(notices, has_pieces, pages_of, tmp_path):
    (brand := tmp_path / "brand.yaml").write_text(
        f"name: Maker\nnotices: {['Small parts.'] * notices}"
    )
    write_card(sample("chequerboard"), tmp_path / "card.pdf", brand=brand, link="https://a.example")
    _, back = pages_of(tmp_path / "card.pdf").values()
    assert ("The pieces" in back) == has_pieces


@pytest.mark.parametrize("name", ["soma", "kanoodle-pyramid"])
def test_a_solid_has_a_card_that_folds_to_a6(name, pages_of, tmp_path):
    write_card(sample(name), tmp_path / "card.pdf")
    outside, inside, *_ = pages_of(tmp_path / "card.pdf").values()
    assert sample(name).puzzle.title in outside and "Step by step" in inside
    for page in pypdfium2.PdfDocument(tmp_path / "card.pdf"):
        assert np.divide(page.get_size(), MM) == pytest.approx((210, 148), abs=0.1)


@pytest.mark.parametrize(
    ("command", "text", "meant"),
    [
        ("book", "board: 1x2\npieces: dominoes", "`tilefolio booklet`"),
        ("booklet", "title: T\nauthor: A\nsections: [{solutions: soma}]", "`tilefolio book`"),
    ],
)
def test_book_and_booklet_point_to_each_other(run, tmp_path, command, text, meant):
    (file := tmp_path / "a.yaml").write_text(text, "utf-8")
    result = run(command, file, "-o", tmp_path / "a.pdf")
    assert result.returncode == 2 and meant in result.stderr


def test_a_thin_paperback_is_told_which_key_fills_it(run, tmp_path):
    (tmp_path / "book.yaml").write_text(PAPERBACK.format(shop="lulu", stock="white"), "utf-8")
    result = run("book", tmp_path / "book.yaml", "-o", tmp_path / "book.pdf")
    assert "no fewer than 32 pages" in result.stderr and "a section's 'per_page'" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("unit: 20mm", "'unit' has no effect"),
        ("per_page: 4", "'per_page' has no effect"),
        ("title_page: false", "the sections list it"),
        ("cover: {paper: cream}", "without a print shop"),
    ],
)
def test_a_key_without_effect_is_refused(line, message, run, tmp_path):
    text = f"title: T\n{line}\nsections: [title-page, {{text: Some words.}}]"
    (tmp_path / "book.yaml").write_text(text, "utf-8")
    result = run("book", tmp_path / "book.yaml", "-o", tmp_path / "book.pdf")
    assert result.returncode == 2 and "line 2" in result.stderr and message in result.stderr
