"""A calendar's month pages, read back."""

import calendar

import pypdfium2
import pytest

from tilefolio.generator import write_booklet
from tilefolio.solver import load_puzzle, solve


@pytest.fixture(scope="module")
def catalog():
    return solve(load_puzzle("calendar"), keep=1)


def words_by_page(path):
    return [page.get_textpage().get_text_range().split() for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_each_day_stands_in_line_with_its_weekday_with_its_count(orientation, catalog, tmp_path):
    write_booklet(catalog, tmp_path / "year.pdf", year=2027, orientation=orientation)
    counts = {member.date: member.counts.distinct for member in catalog.members}
    page = pypdfium2.PdfDocument(tmp_path / "year.pdf")[8].get_textpage()
    text = page.get_text_range()
    assert "August 2027" in text

    axis = orientation == "portrait"  # on an upright page, the weeks run down

    def place(at):
        return page.get_charbox(at)[axis]

    starts = map(text.index, ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"))
    names = [(place(at) + page.get_charbox(at + 2)[axis + 2]) / 2 for at in starts]
    flat, offsets = text.replace("\r\n", "  "), []
    for day in range(10, 32):
        [at] = (n for gap in (1, 2) if (n := flat.find(f" {day}{' ' * gap}{counts[8, day]} ")) > 0)
        offsets.append(place(at + 1) - names[calendar.weekday(2027, 8, day)])
    assert max(offsets) - min(offsets) < 3
    assert abs(offsets[0]) < abs(names[1] - names[0]) / 2


def test_a_month_fills_its_page_with_legible_boards(catalog, tmp_path):
    for year in None, 2027:
        write_booklet(catalog, tmp_path / f"{year}.pdf", year=year)
        page = pypdfium2.PdfDocument(tmp_path / f"{year}.pdf")[1]
        assert (page.render(0.5, grayscale=True).to_numpy() < 245).mean() > 0.42


def test_on_small_paper_the_title_page_is_full_and_labels_are_whole(catalog, tmp_path):
    write_booklet(catalog, tmp_path / "small.pdf", paper="A5", orientation="landscape")
    first, _, *months = words_by_page(tmp_path / "small.pdf")
    assert {"Jan", "Dec", "31"} <= {*first}  # on the board, since the heat map is overleaf
    assert [sum(page.count(name) for page in months) for name in ("Mar", "Apr")] == [31, 30]


def test_a_label_that_cannot_fit_is_left_out_and_not_cut_short(catalog, tmp_path):
    write_booklet(catalog, tmp_path / "weeks.pdf", paper="A5", year=2027)
    april = words_by_page(tmp_path / "weeks.pdf")[5]
    assert "April" in april and not {"A", "Ap"} & {*april}
