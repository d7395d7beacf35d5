"""`convert` writes files that read back as the same puzzle."""

import gzip
import io
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from tilefolio.common.errors import InputError
from tilefolio.common.output import Stream
from tilefolio.solver import convert, count, parse_puzzle
from tilefolio.solver.puzzlefile import bundled_names, read_puzzle
from tilefolio.solver.puzzlefile.definition import geometries

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.yaml"))


def converted(puzzle, kind, **options):
    convert(puzzle, Stream(stream := io.BytesIO(), kind), **options)
    return stream.getvalue()


def assert_clean_yaml_reads_back(puzzle):
    data = converted(puzzle, "yaml")
    assert yaml.safe_load(data) == puzzle.definition
    again = parse_puzzle(data)
    assert again.definition == puzzle.definition
    for one, other in zip(again.samples, puzzle.samples, strict=True):
        assert (one.board, one.pieces, one.fixed) == (other.board, other.pieces, other.fixed)
    assert not again.notes


@pytest.mark.parametrize("name", [*bundled_names(), *CASES], ids=lambda name: Path(name).name)
def test_every_puzzle_as_clean_yaml(name):
    with warnings.catch_warnings(action="ignore"):
        assert_clean_yaml_reads_back(read_puzzle(name))


@pytest.mark.parametrize("grid", geometries())
def test_every_grid_as_clean_yaml(grid):
    title = r'title: "No: \"1\" # ½ 😀 \\"'
    starter = geometries()[grid].starter
    assert_clean_yaml_reads_back(parse_puzzle(f"{title}\ngrid: {grid}\n{starter}"))


@pytest.mark.parametrize(
    "text",
    [
        "title: A <b> & é\nsource: Anon\nboard: .XXXX/XXXXX/XXXXX/XXXXX\npieces: [L, P, U, XXX/.X]",
        "board: 3x4\npieces: {set: trominoes, copies: any, flip: false}",
        "board: 3x3\nopen: 2\npieces: [XXX/X, XX/X]",
        'board: "+##+/####/##++"\npieces: {set: trominoes, copies: 1-2}',
        "grid: cube\nboard: [XXX/XXX, XXX/XX., XX./...]\npieces: [[XX/.X, ../.X], XXX/X, XXX/XX]",
        'grid: cube\nboard: ["###/###", "+##/++#"]\npieces: {set: tetracubes, copies: 0-1}',
    ],
)
def test_burrtools_files_have_the_same_counts(text):
    puzzle = parse_puzzle(text)
    again = parse_puzzle(converted(puzzle, "xmpuzzle"))
    assert count(again) == count(puzzle)
    assert count(puzzle).total
    assert (again.board, again.title, again.source) == (puzzle.board, puzzle.title, puzzle.source)
    assert_clean_yaml_reads_back(again)


def test_the_file_has_what_burrtools_requires():
    puzzle = parse_puzzle("board: XX./XXX\npieces: [{name: dot, shape: X, copies: 1-5}]")
    root = ElementTree.fromstring(gzip.decompress(converted(puzzle, "xmpuzzle")))
    assert [child.tag for child in root] == ["gridType", "colors", "shapes", "problems", "comment"]
    board = root.find("shapes/voxel")
    assert board.attrib == {"x": "3", "y": "2", "z": "1", "name": "Board", "type": "0"}
    assert board.text == "#####_"  # from the bottom row up
    assert root.find("problems/problem/shapes/shape").attrib == {"id": "1", "min": "1", "max": "5"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rest",
    [
        "fixed: aa../..../....",
        "fixed: aa../..../..bb",
        "fixed: aa../bb../....",  # what is left is more symmetric than these
        "fixed: aabb/ccdd/eeff",
        "fixed: ..../.aa./....\nmarks: R.../..../....\n",
    ],
)
def test_fixed_pieces_keep_their_places_in_burrtools(rest):
    marked = "marks" in rest
    pieces = f"[{{shape: '##', copies: {6 - marked}}}{', {shape: XX, marks: R.}' * marked}]"
    puzzle = parse_puzzle(f"board: 3x4\npieces: {pieces}\n{rest}")
    again = parse_puzzle(converted(puzzle, "xmpuzzle"))
    assert count(again) == count(puzzle)
    assert (len(again.board), sum(piece.most for piece in again.pieces)) == (12, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "board: 2x4\npieces: {name: L, shape: XXX/X, flip: no, copies: 2}",
            "'flip: false' for 'L'",
        ),
        ("grid: hex\nboard: 2x2\npieces: dihexes", "not the hex grid"),
        (
            "board: 3x3\nopen: 3\npieces: {set: dominoes, copies: any}",
            "open cells with optional pieces",
        ),
        ("boards: {a: 1x2, b: 2x1}\npieces: dominoes", "member"),
    ],
)
def test_what_burrtools_cannot_express_is_refused(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        convert(parse_puzzle(text), tmp_path / "out.xmpuzzle")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["yaml", "xmpuzzle"])
def test_the_command_writes_a_member(run, tmp_path, kind):
    source, output = tmp_path / "days.yaml", tmp_path / f"day.{kind}"
    source.write_text(
        "board: |\n  a b c\n  d e f\n  g h i\nopen: [[a, e]]\npieces: [1x2, 1x2, 1x2, 1x2]"
    )
    assert run("convert", source, "--member", "e", "-o", output).stdout == f"Wrote {output}\n"
    assert count(read_puzzle(output)).total == 2
    assert "is an input" in run("convert", source, "-o", source).stderr
    assert ".yaml or" in run("convert", source, "-o", tmp_path / "day.def").stderr
