"""Imposed sheets, printed and folded in the mind."""

import re

import pypdf
import pypdfium2
import pytest

from tilefolio.generator import write_booklet


def halves(side):
    """For the left and the right half: the folio, and whether it is upright."""
    found, text = [None, None], side.get_textpage()
    for match in re.finditer(r"page (\d+)", text.get_text_range()):
        start, end = text.get_charbox(match.start())[0], text.get_charbox(match.end() - 1)[0]
        found[start > side.get_width() / 2] = (int(match[1]), start < end)
    return found


def folded(sides, spun):
    """The pages of one signature, in the order that a reader meets them."""
    first_half, second_half = [], []
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        if spun:  # this flip brings the back up with its head at the foot
            back = [half and (half[0], not half[1]) for half in reversed(back)]
        first_half += [front[1], back[0]]
        second_half = [back[1], front[0], *second_half]
    return first_half + second_half


def imposed(catalog, path, **options):
    printed = write_booklet(catalog, path, impose="saddle", footer="page {page}", **options)
    return printed, list(map(halves, pypdfium2.PdfDocument(path)))


def in_order(count):
    return [(number, True) for number in range(1, count + 1)] + [None] * (-count % 4)


def test_thirty_kwazy_pages_make_sixteen_sides_that_fold_into_order(solved, tmp_path):
    printed, sides = imposed(solved("kwazy-quilt"), tmp_path / "book.pdf")
    assert len(sides) == 16
    assert folded(sides, spun=False) == in_order(30)
    assert "8 sheets of A3" in printed.instructions and "SHORT edge" in printed.instructions
    root = pypdf.PdfReader(tmp_path / "book.pdf").trailer["/Root"]
    assert root["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipShortEdge"


@pytest.mark.parametrize(
    ("options", "spun", "words"),
    [
        ({"paper": "A5", "duplex": "long"}, True, "A4 paper, on both sides, flipping on the LONG"),
        ({"sheet": "A4"}, False, "reduced to 71%"),
        ({"paper": "50x150"}, True, "SHORT"),  # the two pages make an upright sheet
        ({"paper": "50x150", "duplex": "long-edge"}, False, "LONG"),
    ],
)
def test_either_flip_and_any_sheet(solved, tmp_path, options, spun, words):
    printed, sides = imposed(
        solved("yasumi-4x15"), tmp_path / "book.pdf", solutions="1-7", per_page=1, **options
    )
    assert folded(sides, spun) == in_order(7)
    assert words in printed.instructions


@pytest.mark.parametrize(
    ("signature", "sheets", "words"),
    [(None, [6, 6, 6], "3 of 6 sheets"), (32, [8, 8, 2], "2 of 8 sheets, then 1 of 2")],
)
def test_a_thick_book_is_split_into_signatures(solved, tmp_path, signature, sheets, words):
    options = {"solutions": "1-70", "per_page": 1, "signature": signature}
    printed, sides = imposed(solved("yasumi-4x15"), tmp_path / "book.pdf", **options)
    pages = []
    for count in sheets:
        pages += folded(sides[: 2 * count], spun=False)
        sides = sides[2 * count :]
    assert pages == in_order(70) and not sides
    assert words in printed.instructions


@pytest.mark.parametrize(("order", "step"), [("same", 1), ("reversed", -1)])
def test_two_passes_print_all_fronts_and_then_all_backs(solved, tmp_path, order, step):
    options = {"solutions": "1-11", "per_page": 1, "two_pass": order}
    printed, sides = imposed(solved("yasumi-4x15"), tmp_path / "book.pdf", **options)
    sheets = zip(sides[:3], sides[3:][::step], strict=True)
    assert folded([side for sheet in sheets for side in sheet], spun=False) == in_order(11)
    assert "pages 1–3" in printed.instructions and "pages 4–6" in printed.instructions
    root = pypdf.PdfReader(tmp_path / "book.pdf").trailer["/Root"]
    assert "/Duplex" not in root["/ViewerPreferences"]


@pytest.mark.parametrize(("creep", "thickness"), [(None, 0.1), ("0.5mm", 0.5), (0, 0)])
def test_each_sheets_pages_lie_one_thickness_nearer_the_fold(solved, tmp_path, creep, thickness):
    options = {"solutions": "1-12", "per_page": 1, "creep": creep}
    imposed(solved("yasumi-4x15"), tmp_path / "book.pdf", **options)
    spans = []
    for side in list(pypdfium2.PdfDocument(tmp_path / "book.pdf"))[::2]:
        text = side.get_textpage()
        heads = [each.start() for each in re.finditer("Yasumi", text.get_text_range())]
        spans.append((text.get_charbox(heads[1])[0] - text.get_charbox(heads[0])[0]) * 25.4 / 72)
    assert [spans[0] - each for each in spans] == pytest.approx(
        [0, 2 * thickness, 4 * thickness], abs=0.01
    )
