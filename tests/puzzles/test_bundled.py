"""The bundled puzzles, the starter files, the schema, and the commands list, show and new."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from tilefolio.catalog.encoding import write_catalog
from tilefolio.common.errors import InputError
from tilefolio.solver import count, describe
from tilefolio.solver.puzzlefile import bundled_names, load_puzzle
from tilefolio.solver.puzzlefile.definition import KEYS, geometries
from tilefolio.solver.puzzlefile.loading import BUNDLED
from tilefolio.solver.puzzlefile.starter import SCHEMA

TESTS = Path(__file__).parent.parent
VALIDATOR = jsonschema.Draft7Validator(json.loads(SCHEMA.read_text()))
SAMPLE_MEMBERS = {"calendar-weekdays": "Jan 1 Sun", "pentadudes": "15"}


def documented():
    """The tables of docs/reference/puzzles.md: each puzzle's description and its two counts."""
    lines = (TESTS.parent / "docs/reference/puzzles.md").read_text("utf-8").splitlines()
    rows = [[cell.strip(" `") for cell in line.split("|")] for line in lines if line[:3] == "| `"]
    return {row[1]: row[3:6] for row in rows}


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_puzzle_has_a_source_and_its_documented_counts(name):
    puzzle = load_puzzle(name)
    assert puzzle.source
    description, *counts = documented()[name]
    if "†" not in description:
        tally = count(puzzle)
        assert [str(tally.distinct), str(tally.total)] == counts
    else:
        assert count(load_puzzle(name, member=SAMPLE_MEMBERS.get(name)), limit=1).distinct == 1


def test_bundled_names_are_found_in_any_spelling():
    assert load_puzzle("DiDom_Dodecagon").name == "didom-dodecagon"
    assert load_puzzle("Yasumi 6×10").name == "yasumi-6x10"
    with pytest.raises(InputError, match="Did you mean 'kwazy-quilt'"):
        load_puzzle("crazy-quilt")


def test_a_file_comes_before_a_bundled_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kwazy-quilt").mkdir()
    for name in ("disc-flower", "mine.yaml"):
        Path(name).write_text("board: 1x2\npieces: dominoes")
    assert len(load_puzzle("kwazy-quilt").pieces) == 12
    assert len(load_puzzle("disc-flower").pieces) == 1
    with pytest.raises(InputError, match=r"Did you mean 'mine\.yaml'"):
        load_puzzle("mine")
    with pytest.raises(InputError, match="is a folder"):
        load_puzzle(tmp_path)


@pytest.mark.parametrize("name", ["kwazy-quilt", "tetrahexes-4x7", "didom-square"])
def test_a_catalog_yields_its_puzzle(tmp_path, name):
    puzzle = load_puzzle(name)
    write_catalog(describe(puzzle), tmp_path / "other.json")
    again = load_puzzle(tmp_path / "other.json")
    assert vars(again) == vars(puzzle) | {"origin": again.origin}


def test_the_schema_accepts_every_example_and_its_clean_form():
    VALIDATOR.check_schema(VALIDATOR.schema)
    for path in [*BUNDLED.glob("*.yaml"), *(TESTS / "cases").glob("*.yaml")]:
        VALIDATOR.validate(yaml.safe_load(path.read_bytes()))
        VALIDATOR.validate(load_puzzle(path).definition)


@pytest.mark.parametrize(
    "change",
    [{"bord": "1x1"}, {"pieces": "pentominos"}, {"pieces": [{"points": 11}]}, {"pieces": [{}]}],
)
def test_the_schema_refuses_slips(change):
    assert not VALIDATOR.is_valid({"board": "1x2", "pieces": "dominoes"} | change)


def test_the_schema_knows_every_key_grid_and_set():
    schema = VALIDATOR.schema
    sets = {name for geometry in geometries().values() for name in geometry.sets}
    assert set(schema["properties"]) == set(KEYS)
    assert set(schema["properties"]["grid"]["enum"]) == set(geometries())
    sets |= {f"one-sided-{name}" for name in sets}
    sets |= {name for geometry in geometries().values() for name in geometry.marked_sets}
    assert set(schema["definitions"]["setName"]["enum"]) == sets


@pytest.mark.parametrize("grid", geometries())
def test_a_starter_file_has_solutions_and_can_be_shown(run, tmp_path, grid):
    path = tmp_path / "mine.yaml"
    assert run("new", path, "--grid", grid).returncode == 0
    VALIDATOR.validate(yaml.safe_load(path.read_text()))
    for words, expected in [((), f"Grid:       {grid}"), (("--solution", 1), "solution 1 of")]:
        shown = run("show", path, *words)
        assert (shown.returncode, shown.stderr) == (0, "")
        assert expected in shown.stdout
        assert max(map(len, shown.stdout.splitlines())) <= 100


def test_new_never_overwrites(run, tmp_path):
    for name in ("mine.yaml", SCHEMA.name):
        (tmp_path / name).write_text("precious")
    assert run("new", tmp_path / "mine.yaml").returncode == 2
    assert run("new", tmp_path / "other.yaml", "--schema").returncode == 0
    assert "Did you mean 'hex'" in run("new", tmp_path / "third.yaml", "--grid", "hx").stderr
    kept = [path.name for path in tmp_path.iterdir() if path.read_text() == "precious"]
    assert len(kept) == 2 and not (tmp_path / "third.yaml").exists()


def test_new_can_put_the_schema_beside_the_file(run, tmp_path):
    run("new", tmp_path / "mine.yaml", "--schema")
    first_line = (tmp_path / "mine.yaml").read_text().splitlines()[0]
    assert (tmp_path / first_line.split("=")[1]).read_text() == SCHEMA.read_text()


def test_list_names_every_bundled_puzzle(run):
    assert [line.split()[0] for line in run("list").stdout.splitlines()[1:]] == bundled_names()
    listed = {entry["name"]: entry for entry in json.loads(run("list", "--json").stdout)}
    assert (listed["kwazy-quilt"]["grid"], listed["kwazy-quilt"]["pieces"]) == ("disc", 13)


def test_show_draws_a_puzzle_whose_areas_differ(run):
    shown = run("show", TESTS / "inputs/wrong-area.yaml")
    assert shown.returncode == 0
    assert "8 ########" in shown.stdout and "Symmetries: 8" in shown.stdout
    assert "64 cells, and the pieces have 60" in shown.stderr


def test_show_draws_outlines_without_unicode_too(tmp_path):
    from tilefolio.cli import show

    (tmp_path / "p.yaml").write_text("board: 1x2\npieces: {set: dominoes, flip: no}\nfixed: DD")
    drawing = show(tmp_path / "p.yaml", solution=1, width=20, ascii_only=True).splitlines()[2:]
    assert drawing == [
        "+---------------+",
        "|               |",
        "|       D       |",
        "|               |",
        "+---------------+",
        "",
        "DD",
    ]
    assert all(words in show(tmp_path / "p.yaml") for words in ("none may flip", "Fixed"))


def test_show_says_which_numbers_there_are(run):
    result = run("show", "yasumi-3x20", "--solution", 3)
    assert result.returncode == 2 and "1 to 2" in result.stderr
