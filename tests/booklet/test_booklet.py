"""Booklets, read back with other libraries."""

import io
import itertools
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pypdf
import pypdfium2
import pytest
import shapely
import svgelements
from samples import sample

from tilefolio.catalog.model import Board, Catalog, Glyph, Piece, Placement
from tilefolio.common.context import Cancelled, Context
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.generator import locate, write_booklet
from tilefolio.generator.booklet.booklet import make_booklet
from tilefolio.generator.booklet.plan import PagePlan
from tilefolio.generator.drawing.check import faults
from tilefolio.generator.drawing.items import Stamp, texts
from tilefolio.generator.figures.kinds import painter_for
from tilefolio.generator.layouts.bundled import bundled
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.puzzlefile import bundled_names, puzzle_from_definition

WHOLE_BOOK = {"sections": "all", "thumb_index": True}


@pytest.fixture
def written(tmp_path):
    def write(catalog, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.pdf"
        write_booklet(catalog, path, **options)
        return path

    return write


def page_texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def numbers_on(text):
    """The captions, which stand on lines of their own, before the footer is set."""
    return [
        int(word)
        for line in text.splitlines()
        if re.fullmatch(r"[\d ]+", line)
        for word in line.split()
    ]


def shape_of(path, at=(0, 0)):
    shape = shapely.Polygon()
    for part in svgelements.Path(path).as_subpaths():
        edges = [edge for edge in part if not isinstance(edge, svgelements.Move)]
        ring = [np.add(tuple(edge.point(step / 8)), at) for edge in edges for step in range(8)]
        shape = shape.symmetric_difference(shapely.Polygon(ring).buffer(0))
    return shape


def seen(catalog, path, numbers):
    """For each solution on a page without furniture: its pieces, with their shapes and colours.

    The figures are found in the picture itself, as the largest blots in each band of ink.
    """
    pixels = np.array(pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil().convert("RGB"))
    dark = (pixels < 250).any(axis=2)

    def stretches(inked):
        edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2)
        return [(start, stop) for start, stop in edges if stop - start > 50]

    boxes = [
        (*across, *down)
        for down in stretches(dark.any(axis=1))
        for across in stretches(dark[slice(*down)].any(axis=0))
    ]
    x0, y0, x1, y1 = shape_of(catalog.board.path).bounds
    for number, (left, right, top, bottom) in zip(numbers, boxes, strict=True):
        pieces = []
        for placement in (catalog.placements[index] for index in catalog.solutions[number - 1]):
            glyph = catalog.glyphs[placement.glyph]
            shape = shape_of(glyph.path, placement.at)
            core = shape.buffer(-0.5 * shapely.maximum_inscribed_circle(shape).length)
            colours = {
                tuple(
                    pixels[
                        int(top + (y - y0) / (y1 - y0) * (bottom - top)),
                        int(left + (x - x0) / (x1 - x0) * (right - left)),
                    ].tolist()
                )
                for x, y in shapely.get_coordinates(core)
            }
            pieces.append((glyph.piece, shape, colours))
        yield pieces


BARE = {"header": "none", "footer": "none", "rotate": False}


@pytest.mark.parametrize("name", ["kwazy-quilt", "yasumi-4x15", "hexiamonds-6x6", "calendar-may-1"])
def test_the_pieces_drawn_are_those_of_the_catalog(solved, written, name):
    catalog, numbers = solved(name), [1, 20, len(solved(name).solutions)]
    colours = {
        piece.name: (40 + 13 * n, 230 - 11 * n, 160) for n, piece in enumerate(catalog.pieces)
    }
    pieces = [
        Piece(p.name, p.copies, colour="#" + bytes(colours[p.name]).hex()) for p in catalog.pieces
    ]
    path = written(
        replace(catalog, pieces=tuple(pieces)), solutions=",".join(map(str, numbers)), **BARE
    )
    for solution in seen(catalog, path, numbers):
        for piece, _, found in solution:
            assert found == {colours[piece]}


@pytest.mark.parametrize(
    ("name", "theme"),
    [("y-pentominoes-5x10", "colour"), ("yasumi-4x15", "mono"), ("kwazy-quilt", "colour-blind")],
)
def test_neighbours_differ_in_fill(solved, written, name, theme):
    for solution in seen(
        solved(name), written(solved(name), solutions="1-3", theme=theme, **BARE), [1, 2, 3]
    ):
        for (_, one, its), (_, other, others) in itertools.combinations(solution, 2):
            if one.buffer(0.01).intersection(other).area > 0.004:
                assert len(its) == 1 and its != others


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_kwazy_quilt_takes_thirty_pages_of_sixty(solved, written, paper):
    catalog = solved("kwazy-quilt")
    renamed = replace(catalog, puzzle=type(catalog.puzzle)("other", "Other", {}))
    pages = page_texts(written(renamed, paper=paper))
    assert len(pages) == 30
    for index, text in enumerate(pages):
        first, last = 60 * index + 1, min(60 * index + 60, 1797)
        assert numbers_on(text) == list(range(first, last + 1))
        assert f"Solutions {first}–{last}" in text and "Other" in text


@pytest.mark.parametrize("name", bundled_names())
def test_every_puzzle_fits_every_layout_and_theme(name):
    catalog = sample(name)
    count = len(catalog.solutions)
    for layout, theme in itertools.product(bundled("layout"), bundled("theme")):
        # Themes share their geometry, so one of them draws a full page and every section.
        whole = theme == "colour"
        options = load_layout(layout=layout, theme=theme, **(WHOLE_BOOK if whole else {}))
        chosen = f"1-{min(count, options.density.per_page if whole else 2)},{count}"
        pages = make_booklet(catalog, options, chosen).pages()
        assert not [fault for page in pages for fault in faults(page)], (layout, theme)


def test_a_no_break_space_is_found_as_a_space(solved, written):
    path = written(solved("yasumi-3x20"), title="Volume\xa02")
    assert "Volume 2" in pypdf.PdfReader(path).pages[0].extract_text()


def test_a_pdf_is_sound_with_embedded_fonts_and_one_form_for_each_glyph(solved, written):
    catalog = solved("kwazy-quilt")
    path = written(catalog, author="Puzzle club", **WHOLE_BOOK)
    reader = pypdf.PdfReader(path, strict=True)
    resources = [page["/Resources"] for page in reader.pages]
    fonts = [font.get_object() for each in resources for font in each["/Font"].values()]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    forms = {name for each in resources for name in each.get("/XObject", ())}
    assert 20 < len(forms) <= len(catalog.glyphs) + 3  # the board's fill, lines and rim
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"
    assert (reader.metadata.title, reader.metadata.author) == ("Kwazy Quilt", "Puzzle club")
    assert reader.page_labels[:6] == ["i", "ii", "iii", "iv", "1", "2"]
    assert path.read_bytes() == written(catalog, author="Puzzle club", **WHOLE_BOOK).read_bytes()
    if shutil.which("qpdf"):
        assert subprocess.run(["qpdf", "--check", path], capture_output=True).returncode == 0


def test_bookmarks_contents_and_index_lead_to_the_right_pages(solved, written):
    path = written(solved("yasumi-4x15"), layout="pocket")
    reader, pages = pypdf.PdfReader(path), page_texts(path)
    by_label = dict(zip(reader.page_labels, pages, strict=True))

    def flat(entry):
        return (
            [mark for each in entry for mark in flat(each)] if isinstance(entry, list) else [entry]
        )

    marks = flat(reader.outline)
    assert marks[0].title == "Cover" and len(marks) > 10
    for mark in (mark for mark in marks[1:] if not mark.title.startswith("Starting")):
        assert mark.title in pages[reader.get_destination_page_number(mark)]

    contents = next(text for text in pages if "Contents" in text)
    for title in ("The pieces", "Looking a solution up", "About this booklet"):
        assert title in by_label[re.search(rf"{title}\s+(\w+)", contents)[1]]
    chapters = re.findall(r"Starting with \w (\d+)\S* (\d+)", contents)
    index = " ".join(text for text in pages if "p. " in text)
    starts = [(first, page) for page, first in re.findall(r"p\. (\d+)\S*\s+(\d+)", index)]
    assert 3 < len(chapters) < len(starts)
    for first, page in chapters + starts:
        assert int(first) in numbers_on(by_label[page])
    assert re.search(r"Distinct solutions 368\s+Tilings, in every view 1472", pages[-1])


@pytest.mark.parametrize("name", ["yasumi-4x15", "didom-dodecagon"])
@pytest.mark.parametrize("options", [{}, {"layout": "pocket"}, {"per_page": 7}])
def test_locate_agrees_with_the_page(solved, name, options):
    catalog, found = solved(name), {}
    book = make_booklet(catalog, load_layout(**options))
    for leaf, page in zip(book.leaves, book.pages(), strict=True):
        captions = [text for text in page.items if getattr(text, "anchor", "") == "middle"]
        if leaf.range:
            columns = sorted({text.at[0] for text in captions})
            for text in captions:
                found[int(text.text)] = (int(page.label), text.at[1], columns.index(text.at[0]) + 1)
    assert sorted(found) == list(range(1, len(catalog.solutions) + 1))
    rows = sorted({y for _, y, _ in found.values()})
    for number in (1, 2, 3, 29, 64, len(found)):
        page, y, column = found[number]
        assert locate(catalog, number, **options) == (page, rows.index(y) + 1, column)


def test_each_ring_opens_its_own_group(solved, written):
    catalog = solved("didom-dodecagon")
    text = "\n".join(page_texts(written(catalog)))
    groups = re.findall(r"Ring (\S+)\s+(\d+)\ssolutions: (\d+)–(\d+)", text)
    assert sorted((name, int(count)) for name, count, _, _ in groups) == [("1+3", 2), ("3+6", 96)]
    for name, _, first, last in groups:
        uses = catalog.rings.solutions[int(first) - 1 : int(last)]
        assert {catalog.rings.structures[use.structure].name for use in uses} == {name}


@pytest.mark.parametrize("theme", bundled("theme"))
def test_tilted_regions_are_darker_in_grey(solved, written, theme):
    catalog = solved("didom-dodecagon")
    path = written(catalog, solutions="50", theme=theme, per_page=1, **BARE)
    alone = pypdf.PdfWriter(path)
    alone.remove_page(0)  # the ring's diagram
    alone.write(path)
    [pieces] = seen(catalog, path, [50])
    use, greys = catalog.rings.solutions[49], {True: [], False: []}
    for (_, _, colours), region, placement in zip(
        pieces, use.regions, catalog.solutions[49], strict=True
    ):
        if placement not in use.kites:
            greys[region > 0].append(np.median(np.dot(list(colours), (0.299, 0.587, 0.114))))
    assert max(greys[True]) + 35 < min(greys[False])


def test_solutions_are_spread_rather_than_leave_a_page_nearly_empty(solved, written):
    for count, most in ((2, 2), (57, 57), (65, 36), (368, 56)):
        pages = page_texts(written(solved("yasumi-4x15"), solutions=f"1-{count}"))
        assert len(pages) == -(-count // 60) and len(numbers_on(pages[0])) <= most


def test_a_range_keeps_its_numbers(solved, written):
    pages = page_texts(written(solved("yasumi-4x15"), solutions="100-250"))
    assert [number for text in pages for number in numbers_on(text)] == list(range(100, 251))


def test_titles_print_as_typed(solved, written):
    title = "R&D <b>x<y Ж ř {page} \\(1)"
    path = written(solved("yasumi-3x20"), title=title, sections="cover")
    cover, _, page = page_texts(path)
    assert title in " ".join(cover.split()) and title in page
    assert pypdf.PdfReader(path).metadata.title == title


def test_mono_uses_only_grey_whatever_the_pieces_say(solved, written):
    catalog = solved("yasumi-3x20")
    red = tuple(Piece(piece.name, 1, colour="#ff0000") for piece in catalog.pieces)
    path = written(replace(catalog, pieces=red, complete=False), mono=True, **WHOLE_BOOK)
    operators = {
        name for page in pypdf.PdfReader(path).pages for _, name in page.get_contents().operations
    }
    assert b"g" in operators and not operators & {b"rg", b"RG", b"k", b"K"}


@pytest.mark.parametrize("options", [{}, {"header": "none", "footer": "none"}, WHOLE_BOOK])
def test_an_incomplete_catalog_says_so_on_every_page(written, options):
    catalog = solve(load_puzzle("yasumi-4x15"), limit=70)
    pages = make_booklet(catalog, load_layout(**options)).pages()
    assert not any(map(faults, pages))
    printed = [" ".join(text.text for text in texts(page.items)) for page in pages if page.items]
    assert len(printed) > 1 and all("incomplete" in words.lower() for words in printed)


def test_a_catalog_with_only_the_required_keys_prints(solved):
    full = solved("kwazy-quilt")
    bare = Catalog(
        full.puzzle,
        Board(full.board.path),
        tuple(Piece(piece.name, piece.copies) for piece in full.pieces),
        tuple(Glyph(glyph.piece, glyph.path) for glyph in full.glyphs),
        tuple(Placement(placement.glyph, placement.at) for placement in full.placements),
        full.solutions,
        full.counts,
        True,
    )
    book = make_booklet(bare, load_layout(letters=True, mono=True, **WHOLE_BOOK), "900-903")
    assert not any(map(faults, book.pages()))
    leaf = next(leaf for leaf in book.leaves if leaf.range)
    assert len(list(texts(leaf.draw(0)))) == 4 * (1 + 13)


def test_hundreds_of_pieces_fit():
    pieces = [
        {"set": name, "copies": "any"}
        for name in ("monominoes", "dominoes", "pentominoes", "hexominoes")
    ]
    catalog = solve(puzzle_from_definition({"board": "1x3", "pieces": pieces}))
    many = tuple(Piece(f"piece {n}", 1, 0) for n in range(300))
    glyphs = tuple(
        Glyph(piece.name, catalog.glyphs[n % len(catalog.glyphs)].path)
        for n, piece in enumerate(many)
    )
    catalog = replace(catalog, pieces=catalog.pieces + many, glyphs=catalog.glyphs + glyphs)
    pages = make_booklet(catalog, load_layout(layout="pocket")).pages()
    assert not any(map(faults, pages))
    assert {piece.name for piece in many} <= {
        text.text for page in pages for text in texts(page.items)
    }


def test_no_solution_is_an_answer(written):
    puzzle = puzzle_from_definition({"board": "2x2", "pieces": [{"name": "I", "shape": "####"}]})
    assert "No solution" in page_texts(written(solve(puzzle)))[0]
    assert not any(map(faults, make_booklet(solve(puzzle), load_layout(**WHOLE_BOOK)).pages()))


def test_the_kdp_layout_keeps_the_printers_rules(solved, written):
    with pytest.warns(InputWarning, match="KDP binds no fewer than 24 pages"):
        path = written(solved("yasumi-3x20"), layout="kdp", letters=True)
    reader = pypdf.PdfReader(path)
    assert len(reader.pages) == 24 and not reader.outline
    assert sum(not text.strip() for text in page_texts(path)) <= 2
    operations = [each for page in reader.pages for each in page.get_contents().operations]
    assert min(values[1] for values, name in operations if name == b"Tf") >= 7
    scales, widths = [1], []
    for values, name in operations:
        if name in (b"q", b"Q"):
            scales = [*scales, scales[-1]] if name == b"q" else scales[:-1]
        elif name == b"cm":
            scales[-1] = np.hypot(*map(float, values[:2])) * (scales[-1] if scales[1:] else 1)
        elif name == b"w":
            widths.append(values[0] * scales[-1])
    assert min(widths) == pytest.approx(0.75, abs=0.002)


@pytest.mark.parametrize(
    ("count", "pages", "inches"), [(1, 32, 0.82), (160, 166, 1), (400, 406, 1.125)]
)
def test_lulu_gets_its_least_pages_and_a_gutter_for_the_thickness(solved, count, pages, inches):
    book = make_booklet(solved("kwazy-quilt"), load_layout("lulu", per_page=1), f"1-{count}")
    assert len(book.leaves) == pages
    assert book.layout.safe(0).left == pytest.approx(25.4 * inches)


def test_a_book_too_thick_for_the_shop_is_refused(solved, written):
    with pytest.raises(InputError, match="KDP would reject 606 pages: it binds at most 590"):
        written(solved("kwazy-quilt"), layout="kdp", per_page=1, solutions="1-600")


def test_no_sections_means_only_the_solutions(solved):
    book = make_booklet(solved("yasumi-4x15"), load_layout("pocket", sections="none"))
    assert all(leaf.range.startswith("Solutions") for leaf in book.leaves)


@pytest.mark.parametrize("theme", bundled("theme"))
def test_every_piece_has_the_themes_outline(solved, theme):
    def strokes(items):
        for item in items:
            if isinstance(item, Stamp) and item.style.fill and item.style.stroke:
                yield item.style.stroke
            yield from strokes(getattr(item, "items", ()))

    catalog, layout = solved("didom-dodecagon"), load_layout(theme=theme, **WHOLE_BOOK)
    dark = (Piece(piece.name, piece.copies, colour="#101040") for piece in catalog.pieces)
    pages = make_booklet(replace(catalog, pieces=tuple(dark)), layout, "1-9").pages()
    assert {colour for page in pages for colour in strokes(page.items)} == {layout.theme.ink}


def test_a_stream_gets_the_same_bytes_and_a_cancelled_job_writes_nothing(solved, written, tmp_path):
    catalog, stream, context = solved("yasumi-3x20"), io.BytesIO(), Context()
    assert write_booklet(catalog, stream).files == ()
    assert stream.getvalue() == written(catalog).read_bytes()
    context.cancel()
    with pytest.raises(Cancelled):
        write_booklet(catalog, tmp_path / "late.pdf", context=context)
    assert not (tmp_path / "late.pdf").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"per_page": 5000}, "5000 figures and their captions don't fit the 181 x"),
        ({"figure_size": "30cm"}, "a figure of 300 x 45 mm and its number don't fit"),
    ],
)
def test_an_impossible_layout_says_what_does_not_fit(solved, written, options, message):
    with pytest.raises(InputError, match=message):
        written(solved("yasumi-3x20"), **options)


def test_the_command(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = "booklet", "yasumi-3x20", "--all", "--per-page", 2, "--paper", "A5"
    ran = run(*words, "--title", "中")
    assert ran.returncode == 2 and "U+4E2D" in ran.stderr and "--font" in ran.stderr
    ran = run(*words)
    assert (ran.returncode, ran.stdout) == (0, "yasumi-3x20.pdf: 4 pages\n")
    assert pypdfium2.PdfDocument("yasumi-3x20.pdf")[0].get_width() == pytest.approx(419.5, abs=0.1)


def test_too_many_pages_are_refused_with_the_ways_round(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEFOLIO_MAX_PAGES", "3")
    words = ("booklet", "yasumi-4x15", "-o", tmp_path / "book.pdf")
    ran = run(*words)
    assert ran.returncode == 2 and not list(tmp_path.iterdir())
    assert all(
        way in ran.stderr
        for way in ("too many pages", "--limit", "--solutions", "TILEFOLIO_MAX_PAGES")
    )
    assert (
        run(*words, "--limit", 180).returncode
        == run(*words, "--solutions", "200-368").returncode
        == 0
    )


@pytest.mark.parametrize(("name", "pages", "width"), [("kwazy-quilt", 30, 27.5), ("soma", 4, 40)])
def test_sixty_diagrams_take_the_room_that_a_page_has(solved, name, pages, width):
    catalog = solved(name)
    plan = PagePlan(painter_for(catalog, load_layout()), range(1, len(catalog.solutions) + 1))
    assert (plan.grid.count, plan.pages) == (60, pages)
    assert plan.grid.scale * plan.grid.box.width > width
