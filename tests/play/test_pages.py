import functools
import itertools
import math
import shutil
import subprocess

import pypdfium2
import pytest

from tilefolio.common.errors import InputError
from tilefolio.generator import write_challenges
from tilefolio.generator.challenges.challenges import make_challenge_book, read_design
from tilefolio.generator.drawing.check import faults
from tilefolio.generator.drawing.items import Group, Inset, Shape, Stamp, texts
from tilefolio.solver.analysis.challenges.challenges import make_challenges

PUZZLES = ["kwazy-quilt", "yasumi-6x10", "didom-dodecagon", "yasumi-3x20", "tetrahexes-4x7"]
DESIGNS = [
    {},
    {"paper": "letter", "orientation": "landscape", "mono": True, "letters": True},
    {"paper": "a6"},
    {"per_page": 12, "theme": "colour-blind"},
    *({"layout": name} for name in ("compact", "large-print", "pocket", "lulu", "kdp")),
    {"layout": "cards"},
    {"paper": "8.5x11in", "card_size": "70x120"},
    {"layout": "true-size"},
    {"unit": "1.5in", "paper": "a5"},
]


@pytest.fixture(scope="module")
def challenges(solved):
    @functools.cache
    def made(name):
        return make_challenges(solved(name), min(7, solved(name).counts.distinct))

    return made


def pages_of(catalog, **options):
    return make_challenge_book(catalog, *read_design(**options)).pages()


def numbered(pages):
    return [page for page in pages if page.label.isdigit()]


def boards(catalog, page):
    """Each figure of the board on the page, with its placements as (path, at)."""
    return [
        (item, {(s.path, s.at) for s in item.items if isinstance(s, Stamp) and all(s.style[:2])})
        for item in page.items
        if isinstance(item, Group) and getattr(item.items[0], "path", "") == catalog.board.path
    ]


# Each design with one or two of the puzzles.
@pytest.mark.parametrize(
    ("name", "options"), list(itertools.product(PUZZLES, DESIGNS))[::3], ids=str
)
def test_nothing_overlaps_or_leaves_the_margins(challenges, name, options):
    for page in pages_of(challenges(name), **options):
        assert not faults(page)
        for card in (item for item in page.items if isinstance(item, Inset)):
            assert not faults(type(page)(page.size, page.safe._make((0, 0, 120, 120)), card.items))


@pytest.mark.parametrize("name", PUZZLES[:3])
def test_starts_hints_and_answers_show_the_right_pieces(challenges, name):
    catalog = challenges(name)
    pages = numbered(pages_of(catalog))
    drawn = [placed for page in pages for _, placed in boards(catalog, page)]

    def outlines(indices):
        placements = [catalog.placements[index] for index in indices]
        return {(catalog.glyphs[each.glyph].path, each.at) for each in placements}

    assert drawn == [
        *(outlines(each.given) for each in catalog.challenges),
        *(outlines([*each.given, each.hint]) for each in catalog.challenges),
        *(outlines(catalog.solutions[each.solution]) for each in catalog.challenges),
    ]


def test_the_pieces_still_to_place_are_all_shown(challenges):
    catalog = challenges("didom-dodecagon")
    piece_of = {glyph.path: glyph.piece for glyph in catalog.glyphs}
    pages = numbered(pages_of(catalog, per_page=1))
    for challenge, page in zip(catalog.challenges, pages, strict=False):
        missing = set(catalog.solutions[challenge.solution]) - set(challenge.given)
        names = [catalog.glyphs[catalog.placements[p].glyph].piece for p in missing]
        groups = [item.items[0] for item in page.items if isinstance(item, Group)]
        shown = [piece_of[each.path] for each in groups if getattr(each, "path", "") in piece_of]
        assert shown == sorted(set(names))
        assert [text.text for text in texts(page.items)].count("×2") == len(names) - len(shown)


@pytest.mark.parametrize("name", PUZZLES[:3])
def test_true_size_is_true(challenges, name):
    catalog = challenges(name)
    page = numbered(pages_of(catalog, unit="2cm"))[0]
    assert {round(math.hypot(*board.matrix[:2]), 9) for board, _ in boards(catalog, page)} == {20}
    assert any("ruler must be 100 mm" in text.text for text in texts(page.items))


def test_crop_marks_are_a_card_apart(challenges):
    page = numbered(pages_of(challenges("yasumi-6x10"), layout="cards"))[0]
    marks = [item.contours[0].edges[0] for item in page.items if isinstance(item, Shape)]
    across = sorted({mark.start[0] for mark in marks if mark.start[0] == mark.end[0]})
    down = sorted({mark.start[1] for mark in marks if mark.start[1] == mark.end[1]})
    assert [x - across[0] for x in across] == pytest.approx([0, 63, 126, 189])
    assert [y - down[0] for y in down] == pytest.approx([0, 88, 176, 264])


@pytest.mark.parametrize("options", [{}, {"layout": "cards"}, {"unit": 40}])
def test_the_contents_give_the_right_pages(challenges, options):
    pages = pages_of(challenges("yasumi-6x10"), **options)
    words = [text.text for page in pages[1:3] for text in texts(page.items)]
    starts = {mark.title: page.label for page in pages for mark in page.bookmarks}
    for title in "Starter", "Medium", "Expert", "Hints", "Answers":
        assert words[words.index(title) + (1 if title[-1] == "s" else 3)] == starts[title]


@pytest.mark.parametrize("options", [{}, {"layout": "lulu"}, {"paper": "6x9in"}, {"paper": "a6"}])
def test_the_piece_key_is_there_on_any_paper(challenges, options):
    catalog = challenges("didom-dodecagon")
    front = [page for page in pages_of(catalog, **options) if not page.label.isdigit()]
    words = {text.text for page in front for text in texts(page.items)}
    assert words >= {piece.name for piece in catalog.pieces}


def test_a_layout_without_sections_gives_no_front_matter(challenges, tmp_path):
    (tmp_path / "bare.yaml").write_text("sections: none")
    assert pages_of(challenges("yasumi-6x10"), layout=tmp_path / "bare.yaml")[0].label == "1"


def test_the_pdf_is_sound_and_keeps_its_title(challenges, tmp_path):
    file, title = tmp_path / "c.pdf", "R&D <b>x<y Ж ř"
    printed = write_challenges(challenges("kwazy-quilt"), file, title=title, impose="saddle")
    document = pypdfium2.PdfDocument(file)
    assert len(document) == 2 * math.ceil(printed.pages / 4)
    assert title in document[1].get_textpage().get_text_bounded()
    if shutil.which("qpdf"):
        subprocess.run(["qpdf", "--check", file], check=True, capture_output=True)


def test_a_catalog_without_challenges_is_refused(solved, tmp_path):
    with pytest.raises(InputError, match="no challenges"):
        write_challenges(solved("disc-flower"), tmp_path / "c.pdf")
