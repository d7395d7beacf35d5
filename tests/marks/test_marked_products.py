"""What is built on the table has marks too: verify, look-up, families, pages, kits and models."""

import itertools
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
import shapely
from msgspec import structs

from tilefolio.catalog import verify
from tilefolio.catalog.marks import MarkKind, mark_colours
from tilefolio.catalog.model import Solutions
from tilefolio.catalog.notation import notation_of
from tilefolio.common.errors import InputError
from tilefolio.generator import write_cut, write_sheet
from tilefolio.generator.cut.settings import settings_from
from tilefolio.generator.drawing.symbols import half_symbol, whole_symbol
from tilefolio.generator.guide.positions import move_of, opening
from tilefolio.generator.model.design import design_from
from tilefolio.generator.model.pieces import flat_pieces, solid_pieces
from tilefolio.generator.parts.geometry import area_of, scaled
from tilefolio.generator.parts.marks import as_made
from tilefolio.products.screen.kits import LaidPiece, kit_of
from tilefolio.solver import (
    count,
    describe,
    find,
    load_puzzle,
    make_challenges,
    parse_puzzle,
    solve,
)
from tilefolio.solver.placements.tables import table_of
from tilefolio.web.rules import checked_moves

TWO_SIDED = """
board: 2x3
marks: BWB/WBW
pieces:
  - {name: A, shape: "##/#.", marks: "BW/W.", back: {marks: "RW/.R"}}
  - {name: B, shape: ".#/##", marks: ".B/BW"}
allow: {R: [B]}
"""
CALENDAR = """
board: [a b c, d e f]
open: [[a, b, c, d]]
match: [[h, t]]
pieces:
  - {shape: "##", edges: h x t x x h}
  - {shape: "#", edges: t x h x, copies: 3}
"""


@pytest.fixture(scope="module")
def nine():
    return solve(load_puzzle("nine-cards"))


def test_verify_finds_a_turned_card(nine):
    first, *rest = nine.solutions[0]
    placed = nine.placements[first]
    turned = structs.replace(placed, glyph=placed.glyph ^ 1)
    wrong = replace(
        nine,
        placements=(*nine.placements, turned),
        solutions=Solutions.of([[*rest, len(nine.placements)]]),
        symmetries=(),
        key=None,
    )
    assert any("meets an edge" in fault.cause for fault in verify(wrong).faults)


def test_verify_finds_wrong_marks():
    catalog = solve(parse_puzzle(TWO_SIDED))
    assert verify(catalog)
    swap = {"B": "W", "W": "B"}
    marks = tuple(structs.replace(m, name=swap[m.name]) for m in catalog.board.marks)
    wrong = replace(catalog, board=structs.replace(catalog.board, marks=marks))
    assert any("lays the mark" in fault.cause for fault in verify(wrong).faults)
    glyphs = (*catalog.glyphs[:-1], structs.replace(catalog.glyphs[-1], marks=()))
    assert any("other marks" in f.cause for f in verify(replace(catalog, glyphs=glyphs)).faults)


@pytest.mark.parametrize("numbers", [True, False])
def test_find_reads_a_listing_and_takes_every_way_for_letters_alone(nine, numbers):
    text = notation_of(nine).text(nine.solutions[0])
    rows = text.splitlines()[:3]
    for given in text, "/".join(rows), f"{rows[0][0]}../.../...":
        assert find(load_puzzle("nine-cards"), given, numbers=numbers).total == 1
    with pytest.raises(InputError, match="can't show"):
        find(nine, text.replace("shows edges", "shows edges a", 1))


def test_the_listing_and_the_guide_agree_with_clash(nine):
    table = table_of(puzzle := load_puzzle("nine-cards"))
    rows = table.listing().rows[::5]
    for one, other in itertools.combinations(rows, 2):
        assert table.clash(one.laid, other.laid) == bool({*one.covers} & {*other.covers})
    first = nine.solutions[0][0]
    [laid] = table.laid_in(nine, [first])
    fitting = (r.laid for r in table.listing().rows if r.laid.piece != laid.piece)
    left = opening(nine).after(move_of(nine, first)).moves
    assert len(left) == sum(not table.clash(laid, other) for other in fitting)
    moves = kit_of(puzzle).moves[:20]
    played = [checked_moves(puzzle, [LaidPiece(m.piece, m.shape, m.way)])[0] for m in moves]
    assert played == [row.laid for row in table.listing().rows[:20]]


def test_challenges_have_one_completion():
    book = make_challenges(
        parse_puzzle("board: 2x3\npieces: {set: macmahon-squares, only: [B, D, E, H, J, L]}"), 3
    )
    assert len(book.challenges) == 3
    assert verify(book).faults == ()


def test_a_family_counts_as_its_members_do():
    family = parse_puzzle(CALENDAR)
    catalog = solve(family)
    assert [each.counts.total for each in catalog.members] == [count(one).total for one in family]
    assert catalog.counts.total
    assert verify(catalog).faults == ()


def test_no_two_symbols_are_alike():
    halves = [half_symbol(n, top) for n in range(32) for top in (True, False)]
    assert len({*halves, *map(whole_symbol, range(64))}) == 128


@pytest.mark.parametrize("name", ["nine-cards", "macmahon-squares", "macmahon-triangles"])
def test_only_matching_tabs_fit(name):
    catalog = describe(puzzle := load_puzzle(name))
    made, table = as_made(catalog, settings_from({"marks": "tabs"})), table_of(puzzle)
    cells, grid = sorted(puzzle.board), puzzle.grid
    here = max(cells, key=lambda cell: sum(n in puzzle.board for n in grid.neighbours(cell)))
    there, listing = next(n for n in grid.neighbours(here) if n in puzzle.board), table.listing()

    def shapes(cell):
        for glyph, own in zip(catalog.glyphs, made.glyphs, strict=True):
            if cells.index(cell) in glyph.places:
                yield (
                    area_of(scaled(own.path, 1, np.subtract(grid.centre(cell), glyph.anchor))),
                    glyph,
                )

    def facing(glyph, cell, other):
        def away(mark):
            middle = np.mean(mark.side, axis=0) - glyph.anchor + grid.centre(cell)
            return np.linalg.norm(middle - grid.centre(other))

        return min(glyph.marks, key=away).name

    seam = shapely.LineString([grid.centre(here), grid.centre(there)]).centroid.buffer(0.2)
    sides = [
        {facing(glyph, cell, other): shape for shape, glyph in shapes(cell)}
        for cell, other in ((here, there), (there, here))
    ]
    assert listing.rows
    for (one, this), (other, that) in itertools.product(*(side.items() for side in sides)):
        snug = (this & that).area < 1e-5 and (seam - this - that).area < 1e-5
        assert snug == puzzle.rules.meet(one, other)


def test_backs_are_printed_in_register(tmp_path):
    write_sheet(
        describe(parse_puzzle(TWO_SIDED)), tmp_path / "a.pdf", blank=True, pieces=True, unit=30
    )
    _, blank, front, back = pypdfium2.PdfDocument(tmp_path / "a.pdf")

    def inked(page):
        rows = np.array(page.render(1).to_pil().convert("L"))
        return rows[len(rows) // 8 : -len(rows) // 5] < 252

    assert not inked(blank).any()
    # Piece B's back would show nothing new, so only A's is printed.
    assert inked(back).sum() > 0.45 * inked(front).sum()
    assert (inked(back)[:, ::-1] & ~inked(front)).sum() < 0.02 * inked(back).sum()


def test_a_kit_with_backs_has_two_plies(tmp_path):
    catalog = solve(parse_puzzle(TWO_SIDED))
    write_cut(catalog, tmp_path / "a.svg", parts="pieces", quick=True)
    assert (tmp_path / "a.svg").read_text().count(" back") >= 2
    with pytest.raises(InputError, match="these pieces need two"):
        write_cut(catalog, tmp_path / "b.svg", economy=True)
    with pytest.raises(InputError, match="no edge has a mark"):
        write_cut(catalog, tmp_path / "b.svg", marks="tabs")


def test_models_have_marks_on_every_face_that_shows():
    design = design_from({}, False)
    two_sided, one_sided = flat_pieces(describe(parse_puzzle(TWO_SIDED)), 20, design, 0.4)

    def islands(body, height):
        return len(body.solid.slice(height).decompose())

    top = design.thickness - 0.2
    assert [islands(body, z) for body in (two_sided, one_sided) for z in (top, 0.2)] == [4, 4, 4, 1]
    text = "grid: cube\nboard: 1x1x2\npieces: [{shape: '##', marks: %s}]"
    plain, marked = (
        next(solid_pieces(describe(parse_puzzle(text % marks)), 20, design, 0.4)).solid
        for marks in ("'##'", "'B#'")
    )
    assert len((plain - marked).decompose()) == 5


RED, GREEN, BLUE, YELLOW = "#d55e00", "#009e73", "#0072b2", "#f0e442"


@pytest.mark.parametrize(
    "expected",
    [
        {"blue": BLUE, "green": GREEN, "Red": RED, "YELLOW": YELLOW},
        {"b": BLUE, "g": GREEN, "r": RED, "y": YELLOW},
        {"blue-head": BLUE, "redTail": RED, "green2": GREEN, "dark_red": "#8b0000"},
        {"a": BLUE, "yellow": YELLOW, "teal": "#008080"},  # a named colour is not dealt out again
        {"red-green": YELLOW, "redé": BLUE, "tired": RED},  # no one colour, so dealt in order
    ],
)
def test_a_mark_that_is_named_for_a_colour_has_that_colour(expected):
    assert mark_colours([MarkKind(name, meets=(name,)) for name in expected]) == expected


def test_the_legend_outranks_a_marks_name():
    assert mark_colours([MarkKind("red", colour="#123456")]) == {"red": "#123456"}
