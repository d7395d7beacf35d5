import json
import random
import warnings
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from damage import contract_only, mutated, saved

from tilefolio.catalog.encoding import write_catalog
from tilefolio.catalog.format import is_catalog
from tilefolio.catalog.listing import solution_text, write_listing
from tilefolio.catalog.model import Solutions
from tilefolio.catalog.reading import read_catalog
from tilefolio.catalog.selection import selected
from tilefolio.catalog.verification import verify
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.analysis.lookup.finding import find
from tilefolio.solver.puzzlefile import puzzle_from_definition

FORMATS = Path(__file__).parent.parent / "release/files"


@pytest.fixture
def file(solved, tmp_path):
    write_catalog(solved("yasumi-3x20"), tmp_path / "c.json")
    return tmp_path / "c.json"


@pytest.mark.parametrize("name", ["yasumi-4x15", "disc-flower", "didom-square"])
def test_a_catalog_reads_back_and_gives_the_same_bytes(solved, tmp_path, name):
    write_catalog(solved(name), tmp_path / "a.json")
    assert read_catalog(tmp_path / "a.json") == solved(name)
    write_catalog(read_catalog(tmp_path / "a.json"), tmp_path / "b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_the_file_has_the_contracts_keys_and_a_solution_to_a_line(file, solved):
    text = file.read_text("utf-8")
    data = json.loads(text)
    assert (data["format"], data["version"], data["complete"]) == ("tilefolio-catalog", 1, True)
    assert data["counts"] == {"distinct": 2, "total": 8}
    assert data["solutions"] == [list(each) for each in solved("yasumi-3x20").solutions]
    assert f"    {json.dumps(data['solutions'][1], separators=(',', ':'))}" in text.splitlines()
    assert not any(whole in text for whole in (".0,", ".0]"))


@pytest.mark.filterwarnings("ignore:.*taken as incomplete")
def test_many_solutions_of_different_lengths_survive(solved, tmp_path):
    chance = np.random.default_rng(1)
    array = np.sort(chance.integers(0, 50, (80_000, 8), np.int32))
    array[np.arange(8) >= chance.integers(0, 9, (len(array), 1))] = -1
    write_catalog(replace(solved("yasumi-3x20"), solutions=Solutions(array)), tmp_path / "c.json")
    assert (tmp_path / "c.json").stat().st_size > 1 << 20  # more than one batch
    assert np.array_equal(read_catalog(tmp_path / "c.json").solutions.array, array)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text), separators=(",", ":")).encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
        lambda text: json.dumps({**json.loads(text), "notes": {"mine": [1]}}).encode(),
    ],
)
def test_a_catalog_saved_by_another_program_is_the_same(file, resave):
    before = read_catalog(file)
    file.write_bytes(resave(file.read_text("utf-8")))
    assert is_catalog(file)
    assert read_catalog(file) == before


def test_placements_may_be_in_any_order(solved, tmp_path):
    def reverse(data):
        for solution, use in zip(data["solutions"], data["rings"]["solutions"], strict=True):
            solution.reverse()
            use["regions"].reverse()

    catalog = solved("didom-square")
    assert read_catalog(saved(catalog, tmp_path, reverse)) == catalog


@pytest.mark.parametrize("name", ["yasumi-3x20", "disc-flower", "didom-square"])
def test_the_contracts_keys_are_enough(solved, run, tmp_path, name):
    file = saved(solved(name), tmp_path, contract_only)
    assert read_catalog(file).solutions == solved(name).solutions
    assert not verify(file).faults
    write_listing(read_catalog(file), tmp_path / "list.txt")
    assert "Solution 2\n" in (tmp_path / "list.txt").read_text("utf-8")
    assert run("find", file, solution_text(solved(name), 1)).stdout.startswith("Solution 2:")


@pytest.mark.parametrize("name", ["tangram-square", "didom-square", "yasumi-3x20"])
def test_a_catalog_says_if_its_grid_is_loose_even_from_an_older_file(solved, tmp_path, name):
    older = saved(solved(name), tmp_path, lambda data: data["board"].pop("loose", None))
    assert solved(name).board.loose == read_catalog(older).board.loose == (name != "yasumi-3x20")


@pytest.mark.parametrize("name", ["didom-square", "soma"])
def test_selected_solutions_keep_their_rings_and_moves(solved, name):
    whole = solved(name)
    part = selected(whole, [2, 0])
    assert list(part.solutions) == [whole.solutions[2], whole.solutions[0]]
    if whole.rings:
        assert part.rings.solutions == (whole.rings.solutions[2], whole.rings.solutions[0])
    else:
        assert [part.disassembly(n).moves for n in (0, 1)] == [
            whole.disassembly(n).moves for n in (2, 0)
        ]


def test_a_file_cut_off_anywhere_says_so(file):
    data = file.read_bytes()
    for end in [data.index("×".encode()) + 1, *range(1, len(data) - 2, len(data) // 150)]:
        file.write_bytes(data[:end])
        with pytest.raises(InputError, match=r"c\.json, line \d+: the catalog is cut short"):
            read_catalog(file)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1,', '"version": 4, "board": 7,', "version 4.*newer Tilefolio"),
        ('"version": 1,', '"version": "one",', "version: must be from 1 to"),
        ("tilefolio-catalog", "other", "is not a catalog"),
        ('"version": 1,', '"version": 1', "line 4: the JSON is damaged"),
        ('"complete": true,', "", "the key 'complete' is missing"),
        ('"complete": true,', '"complete": true, "complete": false,', "'complete' is given twice"),
        ('"copies": 1', '"copies": "many"', r"pieces\[0\]\.copies: expected a whole number"),
        ('"letter": "I"', '"letter": "F"', r"pieces\[1\]\.letter: repeats pieces\[0\]"),
        ('"glyph": ', '"glyph": 999', r"placements\[0\]\.glyph: there is no glyph 999"),
        ('"path": "M', '"path": "Q', "board.path: is not usable path data"),
        ('Z",\n', '",\n', "board.path: each outline must end with Z"),
        (
            '"solutions": [\n    [',
            '"solutions": [[-1, ',
            r"solutions\[0\]: there is no placement -1",
        ),
        ('"solutions": [', '"solutions": [[], [99999999999], ', r"solutions\[1\]: there is no"),
        (
            '"solutions": [',
            '"solutions": [[], [0, 1.5], ',
            r"solutions\[1\]\[1\]: expected a whole",
        ),
        ('"definition": {', '"definition": {"a": ' + "[" * 9999 + "]" * 9999 + ",", "too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_damage_is_reported_with_its_place(file, old, new, message):
    file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(InputError, match=message):
        read_catalog(file)


def test_a_misspelt_key_is_refused(file):
    file.write_text(
        file.read_text("utf-8").replace('"copies"', '"flips": false, "copies"', 1), "utf-8"
    )
    with pytest.raises(InputError, match=r"pieces\[0\].*Did you mean 'flip'"):
        read_catalog(file)


def test_a_catalog_that_lost_solutions_is_incomplete(solved, tmp_path):
    file = saved(solved("disc-flower"), tmp_path, lambda data: data["solutions"].pop())
    with pytest.warns(InputWarning, match="lists 5 solutions but counts 6"):
        assert not read_catalog(file).complete


@pytest.mark.parametrize("limit", ["SOLUTIONS", "CATALOG_BYTES", "PLACEMENTS"])
def test_limits_are_named(file, monkeypatch, limit):
    monkeypatch.setenv(f"TILEFOLIO_MAX_{limit}", "1")
    with pytest.raises(InputError, match=f"TILEFOLIO_MAX_{limit}"):
        read_catalog(file)


def test_other_files_are_not_catalogs(tmp_path):
    (tmp_path / "p.json").write_text('{"board": "2x2", "pieces": "dominoes"}')
    (tmp_path / "p.yaml").write_text('# "format": "tilefolio-catalog"')
    (tmp_path / "empty").touch()
    for name in "p.json", "p.yaml", "empty", "absent", ".", "x" * 999:
        assert not is_catalog(tmp_path / name)
        with pytest.raises(InputError):
            read_catalog(tmp_path / name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["cells.json", "dom.json", "challenges.json"])
def test_fuzzing_gives_only_results_and_messages(tmp_path, name):
    chance, text, opened = random.Random(name), (FORMATS / name).read_text("utf-8"), 0
    for _ in range(25):
        (tmp_path / name).write_bytes(mutated(text, chance))
        try:
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                catalog = read_catalog(tmp_path / name)
        except InputError as error:
            assert name in str(error)
            continue
        opened += 1
        verify(catalog)
        write_listing(catalog, tmp_path / "list.txt")
    assert 0 < opened < 25


def test_the_listing_of_every_view_has_each_tiling_once(tmp_path):
    write_listing(solve(load_puzzle("yasumi-5x12"), all_views=True), tmp_path / "list.txt")
    heading, *blocks = (tmp_path / "list.txt").read_text("utf-8").split("\n\n")
    assert "1010 distinct, 4040 total" in heading
    grids = {tuple(block.split()[2:]) for block in blocks}
    assert len(grids) == len(blocks) == 4040
    assert all(sorted("".join(grid)) == sorted("FILNPTUVWXYZ" * 5) for grid in grids)
    assert {grid[::-1] for grid in grids} == grids


def test_a_zip_holds_the_listing_and_never_changes(solved, tmp_path):
    for name in "a.zip", "b.ZIP", "c.txt":
        write_listing(solved("disc-flower"), tmp_path / name)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.ZIP").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read("disc-flower.txt") == (tmp_path / "c.txt").read_bytes()
        assert archive.infolist()[0].date_time[0] == 1980


def test_copies_that_touch_are_told_apart():
    pieces = [{"name": "D", "shape": "##", "copies": 2}]
    catalog = solve(puzzle_from_definition({"board": "2x2", "pieces": pieces}), all_views=True)
    assert {solution_text(catalog, n) for n in (0, 1)} == {"D1 D1\nD2 D2", "D1 D2\nD1 D2"}


def test_marks_stay_apart_when_the_letters_run_out():
    sets = ["one-sided-hexominoes", "one-sided-pentominoes"]
    pieces = [{"set": name, "copies": "0-1"} for name in sets]
    catalog = solve(puzzle_from_definition({"board": "4x4", "pieces": pieces}))
    assert max(len(piece.letter) for piece in catalog.pieces) > 1
    for index in range(0, len(catalog.solutions), len(catalog.solutions) // 3):
        assert find(catalog, solution_text(catalog, index)).matches[0].number == index + 1
