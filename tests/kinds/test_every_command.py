"""Every kind of puzzle in every command: it works, or is refused for the reason in the table."""

import json
import re
import shlex
from pathlib import Path

import pypdf
import pytest

from tilefolio.catalog import read_catalog
from tilefolio.solver import describe
from tilefolio.solver.analysis.challenges.source import puzzle_of

PUZZLES = Path(__file__).parent / "puzzles"
KINDS = sorted(file.stem for file in PUZZLES.glob("*.yaml"))
FAMILIES = "boards calendar free-boards"
SOLIDS = "balls cubes locked marked-solid"
POLYGONS = "dom free free-boards"

LOCKED = "its only assembly does not come apart by sliding"
NO_START = "the only one has no way to be built by sliding"

# Each command, with the kinds that it refuses and their reasons. ONE is a family's first member.
COMMANDS = {
    "count ALL": {},
    "solve ONE -o out.txt": {},
    "show ALL": {},
    "show ALL --solution 1": {FAMILIES: "is a family, and this works on one of its members"},
    "convert ONE -o out.xmpuzzle": {
        f"balls disc {POLYGONS}": "only squares and cubes are written for BurrTools",
        "edge-marks": "BurrTools has no marks on edges",
    },
    "booklet ALL -o out.pdf": {},
    "guide ONE -o out.pdf": {},
    "card ALL -o out.pdf": {"locked": LOCKED},
    "sheet ONE -o out.svg": {"locked": LOCKED},
    "sheet ONE --pieces -o out.pdf": {SOLIDS: "are of paper, so they can't be solid"},
    "challenges ALL --count 1 -o out.pdf": {"locked": NO_START},
    "challenges ONE --kind silhouettes --pieces 2 --count 1 -o out.json": {
        f"disc {POLYGONS}": "new shapes can't be made on the",
    },
    "challenges ALL --kind ladder --count 1 -o out.json": {
        f"disc {POLYGONS} {SOLIDS}": "it needs the square grid",
        "boards calendar": "each step needs its own choice of pieces that fills a rectangle",
    },
    "play ONE -o out.html": {},
    "book book.yaml -o out.pdf": {},
    "design ONE --steps 1 --top 1": {POLYGONS: "design needs a grid of cells"},
    "cut ALL --bed 900x900 -o out.svg": {
        "balls": "balls can't be cut from a sheet",
        "locked": LOCKED,
    },
    "model ONE --parts pieces,tray -o out.3mf": {"locked": LOCKED},
    "picture ONE --parts pieces,tray --pixels 200 -o out.png": {},
}
WARNINGS = ("--member picks another", "no assembly is known to come apart, so there are no hints")
TRIED_BELOW = {"find", "verify"}
TAKE_NO_PUZZLE = {"build", "census", "list", "new", "serve"}  # `serve` has tests/web/


def one(kind):
    return [PUZZLES / f"{kind}.yaml", *["--member", "1"] * (kind in FAMILIES.split())]


def test_the_table_has_every_command(run):
    listed = re.findall(r"(?m)^  ([a-z]+) ", run("--help").stdout)
    tried = {line.split()[0] for line in COMMANDS}
    assert tried | TRIED_BELOW | TAKE_NO_PUZZLE == set(listed)
    named = {kind for refusals in COMMANDS.values() for each in refusals for kind in each.split()}
    assert named <= set(KINDS)


@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_command_works_or_says_why_not(kind, line, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = PUZZLES / f"{kind}.yaml"
    book = {"title": "Kinds", "sections": [{"solutions": str(file)}]}
    Path("book.yaml").write_text(json.dumps(book), "utf-8")
    meanings = {"ALL": [file], "ONE": one(kind)}
    words = [each for word in shlex.split(line) for each in meanings.get(word, [word])]
    done = run(*words)
    output = Path(words[-1]) if "-o" in words else None

    if reasons := [reason for kinds, reason in COMMANDS[line].items() if kind in kinds.split()]:
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert reasons[0] in done.stderr
        assert [each.name for each in tmp_path.iterdir()] == ["book.yaml"]
        return
    assert done.returncode == 0, done.stderr
    assert done.stdout
    assert all(any(each in said for each in WARNINGS) for said in done.stderr.splitlines())
    if output:
        written = list(tmp_path.glob(f"out*{output.suffix}"))
        assert written
        assert all(each.stat().st_size for each in written)
        if output.suffix == ".pdf":
            assert pypdf.PdfReader(output).pages
        if output.suffix == ".json":
            assert run("verify", output).returncode == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_its_clean_form_and_its_catalog_agree(kind, run, tmp_path):
    file, clean, catalog = PUZZLES / f"{kind}.yaml", tmp_path / "a.yaml", tmp_path / "a.json"
    run("convert", file, "-o", clean)
    run("solve", clean, "-o", catalog, *["--keep", 1] * (kind in FAMILIES.split()))
    assert run("verify", catalog).returncode == 0
    counted = json.loads(run("count", file, "--json").stdout)
    listed = read_catalog(catalog).counts
    assert (counted["distinct"], counted["total"]) == (listed.distinct, listed.total) != (0, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_find_reads_what_solve_lists(kind, run, tmp_path):
    run("solve", *one(kind), "-o", tmp_path / "all.txt")
    listing = (tmp_path / "all.txt").read_text("utf-8")
    number, _, last = listing.rpartition("\nSolution ")[2].partition("\n")
    (tmp_path / "last.txt").write_text(last, "utf-8")
    found = run("find", *one(kind), tmp_path / "last.txt")
    assert found.returncode == 0, found.stderr
    assert f"solution {number.split()[0]}" in found.stdout.lower()


def test_a_guide_says_that_a_locked_solid_cannot_be_built(run, tmp_path):
    def text(kind):
        run("guide", *one(kind), "-o", tmp_path / f"{kind}.pdf")
        return " ".join(pypdf.PdfReader(tmp_path / f"{kind}.pdf").pages[0].extract_text().split())

    assert "built by sliding: 0 of 1" in text("locked")
    assert "sliding" not in text("cubes")


@pytest.mark.parametrize("kind", ["cell-marks", "edge-marks", "marked-solid"])
def test_a_new_outline_for_marked_pieces_shows_a_pattern(kind, run, tmp_path):
    """Without one, a two-coloured domino or a square tile would fit in several ways."""
    deck = tmp_path / "deck.json"
    run("challenges", *one(kind), "--kind", "silhouettes", "--count", 1, "-o", deck)
    [own] = [member.catalog for member in read_catalog(deck).members]
    assert len(own.board.marks) >= len(own.board.cells)
    assert own.counts.distinct == 1
    assert run("verify", deck).returncode == 0


def test_marked_squares_are_not_stacked_as_plain_cubes(run, tmp_path):
    asked = ["--kind", "silhouettes", "--layers", 2, "-o", tmp_path / "deck.pdf"]
    assert "loses their marks" in run("challenges", *one("cell-marks"), *asked).stderr


def test_a_few_marked_pieces_look_as_they_do_in_the_whole_set(run, tmp_path):
    run("challenges", "nine-cards", "--kind", "ladder", "--count", 1, "-o", tmp_path / "deck.json")
    deck = read_catalog(tmp_path / "deck.json")
    [own] = [member.catalog for member in deck.members]
    shown = {mark.name for glyph in own.glyphs for mark in glyph.marks}
    assert shown < {kind.name for kind in deck.marks}
    assert own.marks == deck.marks
    assert describe(puzzle_of(own)).marks == deck.marks  # as the play page finds them


def test_the_rules_of_a_deck_are_those_of_its_own_boards(run, tmp_path):
    def rules(kind):
        file = tmp_path / f"{kind}.pdf"
        run("challenges", *one("edge-marks"), "--kind", kind, "--count", 1, "-o", file)
        return " ".join(pypdf.PdfReader(file).pages[1].extract_text().split())

    assert "Outer edges must show" in rules("silhouettes")
    assert "Outer edges must show" not in rules("ladder")


@pytest.mark.parametrize("kind", ["cells", "edge-marks"])
def test_a_saved_deck_of_new_boards_can_be_played(kind, run, tmp_path):
    deck = tmp_path / "deck.json"
    run("challenges", *one(kind), "--kind", "ladder", "--count", 2, "-o", deck)
    played = run("play", deck, "-o", tmp_path / "page.html")
    assert "2 challenges" in played.stdout
    assert not played.stderr
