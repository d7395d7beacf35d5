"""Programs and scripts written for a release keep working. Later versions may only add."""

import json
from pathlib import Path

import pytest
from release import snapshot

from tilefolio import catalog, cli, common, generator, solver

# By release: 1.0, and a later one that is known by its commit.
PROMISED = {
    file.stem: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*.json")
}
# Keywords that had no effect and are now refused. CHANGELOG.md has the upgrade step.
WITHDRAWN = {"generator.write_model_fit_test": {"thickness"}}


def promised(*keys):
    """Each entry under these keys, in every release."""
    return [
        pytest.param(key, name, then, id=f"{release}-{key}-{name}")
        for release, promises in sorted(PROMISED.items())
        for key in keys
        for name, then in promises.get(key, {}).items()
    ]


@pytest.fixture(scope="module")
def commands():
    return snapshot.commands()


@pytest.mark.parametrize(("key", "name", "then"), promised("python"))
def test_a_function_keeps_its_parameters(key, name, then):
    assert name in snapshot.public_names()
    now = snapshot.parameters(snapshot.public(name))
    for parameter in then.keys() - WITHDRAWN.get(name, set()):
        place, default = then[parameter]
        assert place in (None, now[parameter][0]), parameter
        # None stands for the default, and what was required may become optional.
        assert default == "required" or now[parameter][1] in (default, "None"), parameter
    added = now.keys() - then.keys()
    assert [parameter for parameter in added if now[parameter][1] == "required"] == []


@pytest.mark.parametrize(("key", "name", "then"), promised("commands"))
def test_a_command_keeps_its_flags(key, name, then, commands):
    now = commands[name]
    assert {flag: now[flag][0] for flag in then} == {flag: then[flag][0] for flag in then}
    assert {flag for flag in now if now[flag][1]} <= {flag for flag in then if then[flag][1]}


@pytest.mark.parametrize(("key", "source", "then"), promised("numbers", "numbers with all views"))
def test_solutions_keep_their_numbers(key, source, then):
    assert snapshot.numbering(source, key != "numbers") == then


def test_the_solvers_results_keep_their_attributes(tmp_path):
    listed = next(each for each in solver.list_puzzles() if each.name == "yasumi-3x20")
    assert (listed.grid, listed.pieces) == ("square", 12)
    assert listed.title and listed.source
    assert solver.new_puzzle(tmp_path / "a.yaml", grid="hex") == [tmp_path / "a.yaml"]
    puzzle = solver.load_puzzle(name_or_path="yasumi-3x20")
    tally = solver.count(puzzle, 2, limit=None, scheduler=None, checkpoints=tmp_path)
    assert (tally.distinct, tally.total, tally.complete) == (2, 8, True)
    assert len(solver.describe(puzzle).solutions) == 0
    solved = solver.solve(puzzle, 2)
    verdict = catalog.verify(solved)
    assert verdict and not verdict.faults
    assert len(solver.make_challenges(solved, 1, 1, 1).challenges) == 1
    found = solver.find(puzzle, "/".join(["UU" + "." * 18, "U" + "." * 19, "UU" + "." * 18]), 1)
    assert (found.total, found.complete, tuple(found.take_back)) == (4, True, ())
    assert {match.number for match in found.matches} == {1, 2}
    assert found.hint.piece == "X"
    census = solver.census(1, corners=4, limit=2)
    assert (len(census.forms), census.by_corners()) == (2, {4: (2, 0)})


def test_the_generators_results_keep_their_attributes(solved, tmp_path):
    two, path = solved("yasumi-3x20"), tmp_path / "a.pdf"
    for write, source in (
        (generator.write_booklet, two),
        (generator.write_guide, two),
        (generator.write_sheet, two),
        (generator.write_challenges, solver.make_challenges(two, 1)),
    ):
        printed = write(source, path, paper="letter", mono=True)
        assert list(printed.files) == [path]
        assert printed.pages >= 1
    place = generator.locate(two, 2, per_page=1)
    assert (place.page, place.row, place.column) == (2, 1, 1)
    kit = tmp_path / "a.svg"
    assert list(generator.write_cut(two, kit, parts="tray", unit="15mm").files) == [kit]
    assert list(generator.write_fit_test(kit, kerf=0.1).files) == [kit]
    assert "solution 2 of 2" in cli.show("yasumi-3x20", solution=2, jobs=1)


def test_errors_and_warnings_keep_their_classes():
    with pytest.raises(common.InputError, match="nothing"):
        solver.load_puzzle("nothing")
    with pytest.warns(common.InputWarning, match="same shape"):
        solver.parse_puzzle('board: 2x2\npieces: [{name: A, shape: "##"}, {name: B, shape: "#/#"}]')
    assert issubclass(common.InputWarning, UserWarning)
