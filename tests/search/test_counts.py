"""Published counts, and the canonical form of a catalog."""

import csv
import hashlib
from pathlib import Path

import pytest

from tilefolio.catalog import verify, write_catalog
from tilefolio.common import InputError
from tilefolio.common.context import Context
from tilefolio.solver import count, load_puzzle, solve
from tilefolio.solver.search.enumerator import catalogued
from tilefolio.solver.search.tuning import Tuning

CASES = Path(__file__).parent.parent / "cases"
# Kite rings have tests of their own, and the others are counted in the benchmarks.
ELSEWHERE = ("dom-", "bedlam", "pentominoes-3x4x5", "y-pentacubes", "tan-tetrapentatans")
EXPECTED = {
    folder + row["file"]: (int(row["distinct"]), int(row["total"]))
    for folder in ("", "kites/", "solids/")
    for row in csv.DictReader(
        (CASES / folder / "expected.tsv").read_text().splitlines(), delimiter="\t"
    )
    if not row["file"].startswith(ELSEWHERE)
}
FOUNDING = {
    "kwazy-quilt": (1797, 7188),
    "yasumi-6x10": (2339, 9356),
    "yasumi-5x12": (1010, 4040),
    "yasumi-4x15": (368, 1472),
    "yasumi-3x20": (2, 8),
}


def puzzle_of(tmp_path, text):
    (tmp_path / "puzzle.yaml").write_text(text)
    return load_puzzle(tmp_path / "puzzle.yaml")


@pytest.mark.parametrize("file", EXPECTED)
def test_each_case_has_its_published_count(file):
    puzzle = load_puzzle(CASES / file)
    tally = count(puzzle, jobs=2)
    assert (tally.distinct, tally.total, tally.complete) == (*EXPECTED[file], True)
    if tally.distinct < 3000:  # counting uses Burnside's lemma, and listing does not
        catalog = solve(puzzle, jobs=2)
        assert (len(catalog.solutions), catalog.counts.total) == EXPECTED[file]
        assert not verify(catalog).faults


@pytest.mark.parametrize("length", [101, 102, 110, 300, 1000])
def test_counts_are_exact_at_any_size(length, tmp_path):
    fibonacci = [1, 1]
    while len(fibonacci) <= length:
        fibonacci.append(sum(fibonacci[-2:]))
    half = length // 2
    palindromes = fibonacci[half] + (0 if length % 2 else fibonacci[half - 1])
    puzzle = puzzle_of(tmp_path, f"board: 2x{length}\npieces: {{set: dominoes, copies: any}}")
    tally = count(puzzle, jobs=2)
    assert (tally.distinct, tally.total) == ((fibonacci[-1] + palindromes) // 2, fibonacci[-1])


@pytest.mark.parametrize("name", FOUNDING)
def test_founding_puzzles(name, solved):
    catalog = solved(name)
    assert (len(catalog.solutions), catalog.counts.total) == FOUNDING[name]
    assert len(set(solve(load_puzzle(name), all_views=True).solutions)) == FOUNDING[name][1]
    assert len(catalog.glyphs) == (64 if name == "kwazy-quilt" else 63)


def test_the_chiral_kwazy_piece_shows_three_of_its_twelve_orientations(solved):
    catalog = solved("kwazy-quilt")
    owners = [glyph.piece for glyph in catalog.glyphs]
    (chiral,) = {piece for piece in owners if owners.count(piece) == 12}
    shown = {catalog.placements[p].glyph for solution in catalog.solutions for p in solution}
    assert {glyph for glyph in shown if owners[glyph] == chiral} == {
        row[0] for row in catalog.key.rows
    }
    assert [len(row) for row in catalog.key.rows] == [4, 4, 4]
    assert sum(cell.tied_to is not None for cell in catalog.board.cells) == 16


def drawn(catalog):
    return [
        [(catalog.glyphs[p.glyph].path, p.at) for p in map(catalog.placements.__getitem__, row)]
        for row in catalog.solutions
    ]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("kwazy-quilt", "785e15ec4e5ec318"),
        ("yasumi-6x10", "5aa1ed19654949db"),
        ("didom-dodecagon", "cb249aba2356ec0c"),
    ],
)
def test_solutions_keep_their_numbers_from_release_to_release(name, digest, solved):
    assert hashlib.sha256(repr(drawn(solved(name))).encode()).hexdigest()[:16] == digest


def test_numbers_do_not_depend_on_how_the_pieces_were_typed(tmp_path):
    one = "[{name: L, shape: '###/#..', copies: any}, {name: T, shape: '###/.#.', copies: any}]"
    other = "[{name: T, shape: '#./##/#.', copies: any}, {name: L, shape: '.#/.#/##', copies: any}]"
    first = solve(puzzle_of(tmp_path, f"board: 4x6\npieces: {one}"))
    second = solve(puzzle_of(tmp_path, f"board: 4x6\npieces: {other}"))
    assert drawn(first) == drawn(second) != []


@pytest.mark.parametrize("limit", [None, 500])
def test_threads_change_no_byte(limit, tmp_path):
    puzzle = load_puzzle("yasumi-5x12")
    for jobs in (1, 3):
        catalog = catalogued(puzzle, Context(jobs), limit, tuning=Tuning(trial_nodes=1000))
        write_catalog(catalog, tmp_path / f"{jobs}.json")
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "3.json").read_bytes()


@pytest.mark.parametrize(("limit", "complete"), [(1, False), (2, True), (3, True)])
def test_a_limit_is_incomplete_only_if_there_are_more(limit, complete):
    puzzle, found = load_puzzle("yasumi-3x20"), min(limit, 2)
    tally, catalog = count(puzzle, limit=limit), solve(puzzle, limit=limit)
    assert (tally.distinct, tally.total, tally.complete) == (found, 4 * found, complete)
    assert (len(catalog.solutions), catalog.complete) == (found, complete)


@pytest.mark.parametrize(
    "text",
    [
        "board: 10x12\npieces: [{set: pentominoes, copies: 2}]",
        "pieces: hexominoes\nboard: '"
        + "/".join("#####.....#####" if 6 <= row <= 8 else "#" * 15 for row in range(15))
        + "'",
    ],
    ids=["no single piece", "hexominoes"],
)
def test_a_few_solutions_of_an_endless_puzzle(text, tmp_path):
    catalog = solve(puzzle_of(tmp_path, text), limit=3)
    assert (len(catalog.solutions), catalog.complete) == (3, False)
    assert not verify(catalog).faults


def test_an_endless_puzzle_is_refused_without_a_search(tmp_path):
    puzzle = puzzle_of(tmp_path, "board: 10x12\npieces: [{set: pentominoes, copies: 2}]")
    with pytest.raises(InputError, match="limit=N"):
        solve(puzzle)


def test_too_many_solutions_are_counted_but_not_listed(tmp_path):
    puzzle = puzzle_of(tmp_path, "board: 12x12\npieces: [{name: D, shape: '##', copies: any}]")
    assert count(puzzle).total == 53060477521960000  # OEIS A004003
    with pytest.raises(InputError, match=r"limit is 2,000,000.*limit=N"):
        solve(puzzle)
