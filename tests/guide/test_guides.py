"""Guides and the atlas as pages: what they say, and that it fits."""

import dataclasses
import re
from pathlib import Path

import pypdfium2
import pytest
from msgspec import structs
from samples import sample

from tilefolio.catalog.model import Solutions
from tilefolio.catalog.path import parse_path
from tilefolio.common.errors import InputError
from tilefolio.generator import write_guide
from tilefolio.generator.booklet.census import AtlasForm, make_atlas, write_atlas
from tilefolio.generator.drawing.check import extent_of, faults
from tilefolio.generator.drawing.items import Group, Stamp, texts
from tilefolio.generator.guide.guide import make_guide
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.solver import describe, load_puzzle, solve
from tilefolio.solver.puzzlefile import bundled_names

OTHER_LAYOUTS = [
    {"layout": "pocket", "mono": True},
    {"layout": "large-print"},
    {"layout": "kdp"},
    {"layout": "lulu", "theme": "colour-blind"},
    {"layout": "compact"},
    {"paper": "A6", "letters": True},
    {"paper": "A3"},
    {"paper": "A5", "orientation": "landscape"},
    {"paper": "Letter"},
]


def words(book):
    """All the text, once it is known to fit."""
    assert not [fault for page in book.pages() for fault in faults(page)]
    found = " ".join(text.text for leaf in book.leaves for text in texts(leaf.draw(0)))
    return found.replace("\N{NO-BREAK SPACE}", " ")


def guide(catalog, **options):
    return words(make_guide(catalog, load_layout(**options)))


def read(path):
    pages = pypdfium2.PdfDocument(path)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.mark.parametrize(("index", "name"), list(enumerate(bundled_names())))
def test_every_bundled_puzzle_fits(index, name):
    catalog = sample(name)
    text = guide(catalog, **OTHER_LAYOUTS[index % len(OTHER_LAYOUTS)])
    assert "The result is solution" in text


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "kwazy-quilt",
            ["64 glyphs", "4 × 1797 = 7188", "12 orientations fall into rows of 4", "16 cells"],
        ),
        (
            "yasumi-6x10",
            ["63 glyphs", "all 9356 tilings", "a multiple of 5 cells", "1 orientation "],
        ),
        (
            "didom-dodecagon",
            [
                "10 segments. There are 2 tilted grids",
                "1+3 tilt −λ, 5 kite positions 10 ways to set kites 2 solutions, 1 inner part",
                "3+6 tilt −λ, 6 kite positions 15 ways to set kites 96 solutions, 1 inner part",
                "odd number of segments",
                "Kites lifted out",
                "turned by +λ onto the base grid",
            ],
        ),
    ],
)
def test_the_founding_guides_give_the_known_figures_on_full_pages(solved, name, phrases):
    book = make_guide(solved(name), load_layout())
    text = words(book)
    assert [phrase for phrase in phrases if phrase not in text] == []
    height = book.layout.body().height
    assert min(extent_of(leaf.draw(0)).height for leaf in book.leaves) > 0.75 * height


def test_the_chart_draws_every_glyph_once(solved):
    catalog = solved("kwazy-quilt")
    [page] = [
        leaf
        for leaf in make_guide(catalog, load_layout()).leaves
        if leaf.range == "Every orientation"
    ]
    drawn = [item.items[0] for item in page.draw(0) if isinstance(item, Group)]
    assert [each.path for each in drawn if isinstance(each, Stamp)] == [
        g.path for g in catalog.glyphs
    ]


@pytest.mark.parametrize("name", ["dom-crossing-chains", "dom-chain", "dom-two-rings"])
def test_chains_and_several_rings_are_taken_apart(solved, cases, name):
    catalog = solved(cases / f"{name}.yaml")
    text = guide(catalog)
    assert "An inner region" in text
    examined = f"{'more than ' * catalog.rings.abridged}{len(catalog.rings.structures)}"
    assert f"The search examined {examined}." in text


def test_a_long_list_of_structures_says_that_it_is_cut_short(solved):
    catalog = solved("didom-dodecagon")
    rejected = next(each for each in catalog.rings.structures if each.rejected)
    rings = structs.replace(catalog.rings, structures=catalog.rings.structures + (rejected,) * 100)
    assert "These are the first 100;" in guide(dataclasses.replace(catalog, rings=rings))


def test_a_puzzle_without_symmetry(solved):
    text = guide(solved("calendar-may-1"))
    assert "no duplicates to avoid" in text and "mirrored" not in text


def test_one_piece_in_many_copies_has_a_least_view_and_maps_by_orientation(made):
    text = guide(made(board="4x4", pieces=[{"name": "D", "shape": "##", "copies": 8}]))
    assert "the least view stands for each solution" in text
    assert "there are 36 tilings, fewer than 8 × 9" in text
    assert len(re.findall(r"D peak \d+%", text)) == 2  # a map for lying, and one for standing


def test_a_puzzle_without_solutions(made):
    text = guide(made(board="4x5", pieces="tetrominoes"))
    assert "It can’t be done" in text and "Heat maps" not in text and "duplicates" not in text


@pytest.mark.parametrize("name", ["yasumi-3x20", "didom-square"])
def test_a_catalog_that_was_never_searched_claims_nothing(name):
    text = guide(describe(load_puzzle(name)))
    assert "its search is not complete" in text and "can’t be done" not in text


def test_an_incomplete_catalog_says_so_on_every_page(made):
    book = make_guide(made(board="6x10", pieces="pentominoes", limit=5), load_layout())
    text = words(book)
    assert "at least 20 ways" in text and "A worked example" in text
    for claim in "Heat maps", "can work", "leaves 1", "the most tilings", "Places in", "= 20":
        assert claim not in text
    assert all(any("Incomplete" in t.text for t in texts(page.items)) for page in book.pages())


def test_a_ring_search_that_was_cut_off_gives_no_verdicts():
    text = guide(solve(load_puzzle("didom-dodecagon"), limit=1))
    assert "at least 1 solution" in text
    assert not any(claim in text for claim in ("in vain", "examined 1", "Up to symmetry"))


def test_a_catalog_of_all_views_counts_each_tiling_once(made):
    text = guide(made(board="3x20", pieces="pentominoes", all_views=True))
    assert "all 8 tilings" in text and "lists every view" in text


def test_fixed_pieces_are_not_laid_again(made):
    fixed = [{"piece": "I", "at": [1, 1], "shape": "#####"}]
    text = guide(made(board="4x15", pieces="pentominoes", fixed=fixed))
    assert "with its fixed pieces" in text and "Move 11" in text and "Move 12" not in text


def test_hundreds_of_glyphs_run_over_pages(made):
    assert "216 glyphs" in guide(made(board="3x6", pieces=[{"set": "hexominoes", "copies": "0-1"}]))


@pytest.mark.parametrize("name", ["disc-flower", "yasumi-3x20", "didom-square"])
def test_a_catalog_with_only_the_required_keys(solved, bare, name):
    text = guide(bare(solved(name)))
    assert "the solutions as listed" in text and "The result is solution" in text


def test_paper_that_is_too_small_is_named(solved):
    with pytest.raises(InputError, match="too small for these pages"):
        make_guide(solved("disc-flower"), load_layout(paper="100x75", text_size=14))


def test_the_command_writes_the_title_as_typed_and_the_same_bytes(run, solved, tmp_path):
    title = "R&D <b>x<y Ж ř"
    result = run("guide", "disc-flower", "-o", tmp_path / "a.pdf", "--title", title)
    assert (result.returncode, result.stderr) == (0, "")
    write_guide(solved("disc-flower"), tmp_path / "b.pdf", title=title)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert read(tmp_path / "a.pdf").startswith(title)
    marks = [mark.get_title() for mark in pypdfium2.PdfDocument(tmp_path / "a.pdf").get_toc()]
    assert marks[:3] == ["The pieces", "Every orientation", "Symmetry"]


@pytest.fixture
def forms(solved, cases):
    def form(number, name):
        catalog = solved(name)
        corners = [edge.start for edge in parse_path(catalog.board.path)[0].edges]
        first = Solutions.of([catalog.solutions[0]])
        return AtlasForm(number, corners, dataclasses.replace(catalog, solutions=first))

    return [
        form(40, "didom-dodecagon"),
        form(3, cases / "dom-crossing-chains.yaml"),
        AtlasForm(1, [(0, 0), (1, 0), (1, 52), (0, 52)], None),
        AtlasForm(2, [(0, 0), (26, 0), (26, 2), (0, 2)], None, decided=False),
    ]


def test_the_atlas_tallies_the_forms_and_names_their_rings(forms, tmp_path):
    write_atlas(forms, tmp_path / "atlas.pdf", scope="Only some tilings count.")
    text = read(tmp_path / "atlas.pdf")
    for phrase in ("4 3 1 1 1 33%", "12 1 1 0 0 100%", "All 4 2 1 1 50%", "Form 40 1 ring"):
        assert phrase in text
    assert "Only some tilings count." in text and "Incomplete" in text


@pytest.mark.parametrize("options", OTHER_LAYOUTS[:6])
def test_the_atlas_fits(forms, options):
    assert "Form 3" in words(make_atlas(forms * 9, load_layout(**options)))


def test_a_catalog_whose_solution_lacks_a_piece_gets_a_message(solved):
    catalog = solved("disc-flower")
    short = Solutions.of([catalog.solutions[0][1:]])
    with pytest.raises(InputError, match="don't tile its board"):
        make_guide(dataclasses.replace(catalog, solutions=short), load_layout())


def test_the_manuals_example_runs_and_the_gallery_has_its_pictures(tmp_path, monkeypatch):
    docs = Path(__file__).parents[2] / "docs"
    monkeypatch.chdir(tmp_path)
    exec(
        re.search(
            r"```python\n(.*?)```",
            (docs / "reference/guides-and-sheets.md").read_text("utf-8"),
            re.S,
        )[1]
    )
    assert {path.name for path in tmp_path.iterdir()} == {"guide.pdf", "sheet.svg"}
    shown = set(re.findall(r"images/([\w-]+\.png)", (docs / "gallery.md").read_text("utf-8")))
    pictures = {path.name for path in (docs / "images").glob("*.png")}
    assert shown == pictures - {"hero.png", "web.png"}


def test_a_very_long_example_still_fills_the_board(made):
    catalog = made(board="2x60", pieces=[{"name": "D", "shape": "##", "copies": 60}], limit=3)
    assert "to 60 And so on" in guide(catalog)
