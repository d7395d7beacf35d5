"""What is printed of a search that was cut off, or of a list that was trimmed, is true."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from msgspec.structs import replace as changed

from tilefolio import generator
from tilefolio.catalog import write_listing
from tilefolio.catalog.model import Counts, Solutions
from tilefolio.solver import load_puzzle, solve


def printed(write, catalog, **options):
    write(catalog, stream := io.BytesIO(), **options)
    pages = pypdfium2.PdfDocument(stream.getvalue())
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


@pytest.fixture(scope="module")
def figures():
    return solve(load_puzzle("soma-figures"), limit=2)


def test_a_calendar_that_was_cut_off_ranks_no_days():
    catalog = solve(load_puzzle("calendar"), limit=1)
    text = printed(generator.write_booklet, catalog)
    assert "366+ solutions" in text and "can’t be ranked" in text and "1 1+" in text
    assert not any(words in text for words in ("easiest", "hardest", "typical", "few solutions"))
    bare = tuple(changed(member, listed=0) for member in catalog.members)
    text = printed(
        generator.write_booklet, replace(catalog, members=bare, solutions=Solutions.of([]))
    )
    assert "A solution for every day" not in text and "no solution" not in text


def test_an_atlas_gives_lower_bounds_and_calls_nothing_unsolvable_that_is_open(figures):
    first, second, *rest = figures.members
    members = (
        changed(first, counts=Counts(0, 0), complete=False, catalog=None),
        changed(second, catalog=None),
        *(member for member in rest if member.counts.total),
    )
    text = printed(generator.write_booklet, replace(figures, members=members))
    assert "1 of 2+" in text and "No solution" not in text
    assert f"Undecided {first.name}" in text and f"no solution is listed {second.name}" in text
    assert "at least 2 solutions" in printed(generator.write_booklet, figures, keep=1)


def test_a_card_and_a_listing_give_lower_bounds(figures, tmp_path):
    assert f"at least {figures.counts.distinct} solutions" in printed(generator.write_card, figures)
    write_listing(figures, tmp_path / "list.txt")
    text = (tmp_path / "list.txt").read_text("utf-8")
    for member in figures.members:
        assert (f"Member {member.name}: at least" in text) == (not member.complete)
