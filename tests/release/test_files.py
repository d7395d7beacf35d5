"""Files as releases wrote and read them. Every later one must open them: never remake them."""

import json
import re
from pathlib import Path

import pypdf
import pytest

from tilefolio.catalog import posed, read_catalog, verify, write_catalog, write_listing
from tilefolio.cli import book
from tilefolio.common import Context
from tilefolio.generator import write_cut, write_sheet
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.solver import census, find, load_puzzle, only_apart, solve

HERE = Path(__file__).parent / "files"
WHOLE = ["cells", "hex", "triangle", "dom", "free", "all-views", "challenges", "dom-challenges"]

pytestmark = pytest.mark.filterwarnings("error")


def cut_down(now, then):
    """The JSON value `now`, without the keys that later releases have added to `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_down(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_down, now, then))
    return now


def assert_holds(written, released):
    then = json.loads(released.read_bytes())
    assert cut_down(json.loads(written.read_bytes()), then) == then


@pytest.mark.parametrize("name", [*WHOLE, "incomplete"])
def test_a_catalog_opens_whole(name, tmp_path, run):
    file = HERE / f"{name}.json"
    catalog = read_catalog(file)
    assert not verify(catalog).faults
    write_catalog(catalog, tmp_path / "again.json")
    assert_holds(tmp_path / "again.json", file)
    for command in ("challenges",) if catalog.challenges else ("booklet", "guide"):
        assert run(command, file, "-o", tmp_path / "book.pdf").returncode == 0
    assert run("cut", file, "--parts", "base", "-o", tmp_path / "kit.svg").returncode == 0


@pytest.mark.parametrize(
    ("source", "name"), [("puzzle.yaml", "cells"), *((f"{name}.json", name) for name in WHOLE)]
)
def test_a_puzzle_keeps_its_solutions_and_their_numbers(source, name, tmp_path):
    then = read_catalog(HERE / f"{name}.json")
    now = solve(load_puzzle(HERE / source), all_views=then.all_views)
    assert (now.pieces, now.counts) == (then.pieces, then.counts)
    assert (now.puzzle.title, now.puzzle.source) == (then.puzzle.title, then.puzzle.source)
    write_listing(now, tmp_path / "now.txt")
    write_listing(then, tmp_path / "then.txt")
    assert (tmp_path / "now.txt").read_bytes() == (tmp_path / "then.txt").read_bytes()


@pytest.mark.parametrize("name", ["cells", "hex", "triangle", "challenges", "dom-challenges"])
def test_a_solution_is_found_in_a_catalog(name, run):
    file = HERE / f"{name}.json"
    typed = run("show", file, "--solution", 1).stdout.rpartition("\n\n")[2]
    assert [match.number for match in find(read_catalog(file), typed).matches] == [1]


def test_the_census_is_written_as_before(tmp_path):
    census(corners=4, start=16, limit=8).write(tmp_path / "census.json")
    now, then = (json.loads((folder / "census.json").read_bytes()) for folder in (tmp_path, HERE))
    for form in (*now["forms"], *then["forms"]):
        if form["solvable"]:  # any solution will do
            form["solution"] = sorted((p["piece"], sorted(p)) for p in form["solution"])
    assert cut_down(now, then) == then


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (
            "machine",
            "Sample laser|Score green before|Kerf 0.3 mm|clearance 0.1 mm|feature 0.8 mm|"
            'spacing 4 mm|"410mm"|"290mm"|stroke="#ff00ff"|stroke="#00ff00"|stroke-width="0.05"',
        ),
        (
            "material",
            "Sample felt|Air it before|Kerf 0.4 mm|clearance 0.25 mm|feature 1.2 mm|"
            'spacing 3 mm|"380mm"|"280mm"',
        ),
    ],
)
def test_a_machine_and_a_material_open_whole(kind, expected, tmp_path):
    options = {kind: HERE / f"{kind}.yaml", "unit": 20, "parts": "tray,base"}
    write_cut(read_catalog(HERE / "cells.json"), tmp_path / "kit.svg", **options)
    text = (tmp_path / "kit.svg").read_text(encoding="utf-8")
    assert [each for each in expected.split("|") if each not in text] == []


def test_a_theme_opens_whole(tmp_path):
    theme = load_layout(theme=HERE / "theme.yaml").theme
    colours = (theme.ink, theme.muted, theme.rule, theme.wash, theme.accent)
    assert colours == ("#102030", "#405060", "#a0b0c0", "#f0f0e0", "#205080")
    assert (theme.recolour, theme.mono) == (True, False)
    write_sheet(
        read_catalog(HERE / "all-views.json"), tmp_path / "a.svg", theme=HERE / "theme.yaml"
    )
    drawn = set(re.findall("#[0-9a-f]{6}", (tmp_path / "a.svg").read_text(encoding="utf-8")))
    assert drawn >= {"#ffd700", "#ff6347", "#87ceeb", "#102030"}


def test_a_layout_opens_whole():
    layout = load_layout(layout=HERE / "layout.yaml")
    lengths = (*layout.paper, *layout.margins, layout.gutter, layout.spacing, layout.min_line)
    assert lengths == pytest.approx((228.6, 152.4, 12, 12.7, 14, 10, 4, 5, 0.5 * 25.4 / 72))
    assert (layout.text_size, layout.min_text) == pytest.approx((10, 6))
    assert (layout.density.per_page, layout.min_pages, layout.page_multiple) == (4, 8, 4)
    assert (layout.mirror, layout.rotate, layout.letters, layout.bookmarks) == (
        False,
        False,
        True,
        False,
    )
    assert layout.header == ("{title}", "{section}", "{range}")
    assert layout.footer == ("", "", "Page {page} of {pages}")
    assert layout.sections == ("cover", "contents", "key", "solutions", "colophon")
    assert layout.theme == load_layout(theme="colour-blind").theme


@pytest.mark.parametrize("file", sorted(HERE.glob("catalog-*/*.json")), ids=lambda file: file.stem)
def test_a_catalog_of_a_later_version_opens_whole(file, tmp_path, run):
    assert f"catalog-{json.loads(file.read_bytes())['version']}" == file.parent.name
    then = read_catalog(file)
    assert not verify(then).faults
    write_catalog(then, tmp_path / "again.json")
    assert_holds(tmp_path / "again.json", file)
    command = "challenges" if posed(then) else "booklet"
    assert run(command, file, "-o", tmp_path / "book.pdf").returncode == 0


@pytest.mark.parametrize("file", sorted(HERE.glob("catalog-*/*.json")), ids=lambda file: file.stem)
def test_a_catalog_of_a_later_version_keeps_its_numbers(file, tmp_path):
    then = read_catalog(file)
    if any(member.catalog and member.catalog.challenges for member in then.members):
        then = then.members[0].catalog  # a puzzle by itself, which lists all of its solutions
        write_catalog(then, file := tmp_path / "first.json")
    now = solve(load_puzzle(file, by_pieces=then.family == "pieces"))
    write_listing(now if then.numbers is None else only_apart(now), tmp_path / "now.txt")
    write_listing(then, tmp_path / "then.txt")
    assert (tmp_path / "now.txt").read_bytes() == (tmp_path / "then.txt").read_bytes()


def test_a_book_and_a_translation_open_whole(tmp_path):
    context = Context(warning=print)  # of phrases left in English, and of pages for notes
    made = book(HERE / "book.yaml", tmp_path / "b.pdf", cover=tmp_path / "c.pdf", context=context)
    pages = (page for file in made.files for page in pypdf.PdfReader(file).pages)
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    own = re.findall(r"Sample \w+", (HERE / "book.yaml").read_text("utf-8"))
    assert [each for each in (*own, "978-3-16-148410-0", "Indice") if each not in text] == []
