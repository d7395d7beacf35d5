"""By default, no product offers an assembly that can't be built."""

import json
import re
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from sliding_oracle import pieces_of, replayed

from tilefolio import products
from tilefolio.catalog import read_catalog, verify
from tilefolio.common.errors import InputError
from tilefolio.solver import find, load_puzzle, make_challenges

CASES = Path(__file__).parent.parent / "cases/apart"
CAGED = CASES / "caged.yaml"


def text_of(path):
    pages = pypdfium2.PdfDocument(path)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.fixture(scope="module")
def burr(solved):
    catalog = solved(str(CASES / "burr-0.yaml"))
    return catalog, next(each for each in catalog.disassemblies if each.comes_apart)


def test_count_speaks_of_assemblies(run, tmp_path):
    assert run("count", CAGED).stdout.splitlines() == [
        "Caged: 1 distinct assembly, 3 in total",
        "It does not come apart by sliding.",
    ]
    stated = json.loads(run("count", CAGED, "--apart", "--json").stdout)
    assert stated == {"distinct": 1, "total": 3, "complete": True, "apart": 0, "level": None}
    many = tmp_path / "many.yaml"
    many.write_text("grid: cube\nboard: 2x3x4\npieces: {set: dicubes, copies: any}")
    assert "apart" in json.loads(run("count", many, "--json").stdout)
    many.write_text("grid: cube\nboard: 2x4x4\npieces: {set: dicubes, copies: any}")
    assert "not tested" in run("count", many).stdout
    stated = json.loads(run("count", many, "--apart", "--json").stdout)
    assert stated["apart"] == stated["distinct"] > 1000


def test_choices_of_pieces_are_kept_if_they_can_be_built(run, tmp_path):
    path = tmp_path / "choice.yaml"
    path.write_text(
        CAGED.read_text().replace('"]}', '"], copies: 0-1}').replace('."}', '.", copies: 0-1}')
        + '  - {name: slab, shape: "###/###/###", copies: 0-3}\n'
    )
    stated = json.loads(run("count", path, "--by-pieces", "--apart", "--json").stdout)
    assert (stated["distinct"], stated["apart"], len(stated["members"])) == (2, 1, 1)
    run("solve", path, "--by-pieces", "--apart", "-o", kept := tmp_path / "kept.json")
    assert [member.pieces for member in read_catalog(kept).members] == [{"slab": 3}]
    assert verify(kept)


def test_apart_keeps_the_usual_numbers(burr, run, tmp_path):
    number, source = burr[1].solution + 1, CASES / "burr-0.yaml"
    for name in ("kept.txt", "kept.json"):
        assert run("solve", source, "--apart", "-o", tmp_path / name).returncode == 0
    assert re.findall(r"Solution (\d+)", (tmp_path / "kept.txt").read_text()) == [str(number)]
    kept = read_catalog(tmp_path / "kept.json")
    assert (kept.numbers, kept.counts, bool(verify(kept))) == ((number,), burr[0].counts, True)
    products.make_booklet(tmp_path / "kept.json", booklet := tmp_path / "b.pdf", apart=True)
    assert f"{number} · level 5" in text_of(booklet) and "sliding" not in text_of(booklet)


def test_a_booklet_marks_the_assemblies_that_are_locked(burr, tmp_path):
    products.make_booklet(burr[0], path := tmp_path / "b.pdf")
    marked = re.findall(r"(\d+) · does not come apart by sliding", text_of(path))
    assert {*map(int, marked)} == {*range(1, 11)} - {burr[1].solution + 1}


def test_a_sheet_shows_every_move_of_an_assembly_that_comes_apart(burr, tmp_path):
    catalog, found = burr
    products.make_sheet(catalog, path := tmp_path / "s.pdf")
    assert f"Solution {found.solution + 1}" in text_of(path)
    shown = re.findall(r": (?:up|down|left|right|back|forward) (\d)", text_of(path))
    assert len(shown) == len(found.moves)
    for steps, move in zip(shown, reversed(found.moves), strict=True):
        assert move.steps in (0, int(steps))
    with pytest.raises(InputError, match=f"These come apart: {found.solution + 1}"):
        products.make_sheet(catalog, path, solutions=1)
    products.make_sheet(catalog, path, solutions=1, allow_locked=True)
    assert "No steps are shown: does not come apart" in text_of(path)


def test_a_card_has_its_instructions_inside(burr, tmp_path):
    made = products.make_card(burr[0], path := tmp_path / "c.pdf")
    assert made.pages % 4 == 0
    outside, inside = (page.extract_text() for page in pypdf.PdfReader(path).pages[:2])
    assert "1 solution" in outside and "Add " not in outside and "Step by step" in inside


@pytest.mark.parametrize("words", ["model m.stl", "cut k.svg", "sheet s.pdf", "card c.pdf"])
def test_nothing_is_made_of_a_locked_puzzle_unless_asked(words, run, tmp_path):
    command, name = words.split()
    asked = [command, CAGED, "-o", tmp_path / name, *["--thickness", "6"] * (command == "cut")]
    refused = run(*asked)
    assert "does not come apart by sliding" in refused.stderr and "--allow-locked" in refused.stderr
    assert not list(tmp_path.iterdir())
    assert run(*asked, "--allow-locked").returncode == 0 and list(tmp_path.iterdir())


def test_a_hint_leads_to_an_assembly_that_comes_apart(burr):
    catalog, found = burr
    views = (view.placements for view in catalog.views)
    good = {view[each] for view in views for each in catalog.solutions[found.solution]}
    assert find(catalog, None).hint.placement in good
    assert find(load_puzzle(CAGED), None).hint is None


@pytest.mark.parametrize("name, count", [("soma", 10), ("burr", 1)])
def test_the_given_pieces_of_a_challenge_stay_in_place(name, count, solved):
    book = make_challenges(solved(name), count)
    assert verify(book)
    for challenge in book.challenges:
        pieces = pieces_of(book, challenge.solution)
        parts = replayed(pieces, challenge.moves)
        assert len(parts) == len(pieces) - max(1, len(challenge.given)) + 1
        assert not any({*move.placements} & {*challenge.given} for move in challenge.moves)
        if name == "soma":  # in its box, and with no given piece in mid-air
            assert {move.direction for move in challenge.moves} == {(1, 0, 0)}
            given = set().union(*map(pieces.get, challenge.given))
            for own in map(pieces.get, challenge.given):
                assert any(not z or (z - 1, y, x) in given - own for z, y, x in own)


def test_no_two_letters_of_a_solid_differ_only_by_case():
    letters = [piece.letter for piece in load_puzzle("bedlam").pieces]
    assert len({letter.casefold() for letter in letters}) == len(letters)
