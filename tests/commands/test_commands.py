import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tilefolio.cli.dispatch import application

COMMANDS = sorted(application().commands)
ROOT = Path(__file__).parent.parent.parent


def test_version(run):
    assert re.fullmatch(r"tilefolio \d+\.\d+\.\d+\n", run("--version").stdout)


def test_help_lists_every_command_and_loads_nothing_heavy():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    code += "from tilefolio.cli.main import main; main()"
    ran = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True)
    assert re.findall(r"^  (\w+)  ", ran.stdout, re.MULTILINE) == list(COMMANDS)
    assert not {"numba", "numpy", "reportlab", "shapely", "cairosvg"} & set(ran.stderr.split())


def test_count_as_json(run):
    ran = run("count", "yasumi-4x15", "--json")
    assert ran.stdout == '{"distinct": 368, "total": 1472, "complete": true}\n'
    assert (ran.returncode, ran.stderr) == (0, "")


def test_no_solution_is_an_answer(run, cases):
    ran = run("count", cases / "hexiamonds-3x12.yaml", "--json")
    assert (ran.returncode, json.loads(ran.stdout)["total"]) == (0, 0)


def test_a_catalog_stands_for_its_puzzle(run, tmp_path):
    first, views, one = (tmp_path / f"{name}.json" for name in ("first", "views", "one"))
    run("solve", "yasumi-3x20", "-o", first)
    run("solve", first, "--all", "-o", views)
    run("solve", first, "--limit", 1, "-o", one)
    sizes = [len(json.loads(path.read_text())["solutions"]) for path in (first, views, one)]
    assert sizes == [2, 8, 1]
    assert "2 distinct solutions, 8 in total" in run("count", one).stdout
    assert "incomplete" in run("solve", one, "-o", tmp_path / "copy.json").stdout
    assert "incomplete" not in run("solve", one, "--limit", 5, "-o", first).stdout


@pytest.mark.parametrize("words", ["cut -o kit.svg --parts tray", "booklet -o none.pdf"])
def test_an_impossible_puzzle_gets_one_warning(words, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("thin.yaml").write_text("board: 2x30\npieces: pentominoes")
    assert run(*words.split(), "thin.yaml").stderr.count("fits nowhere") == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("count nothing.yaml", "nothing.yaml"),
        ("count yasumi-3x20 --jobs 0", "--jobs"),
        ("count yasumi-3x20 --limit x", "--limit"),
        ("solve yasumi-3x20 -o out.pdf", ".json"),
        ("solve yasumi-3x20 -o taken/out.json", "not a folder"),
        ("solve taken -o out.json", "taken"),
        ("build taken", "not a folder"),
        ("cuont", "cuont"),
        ("count", "Missing argument 'PUZZLE'"),
        ("solve yasumi-3x20", "Missing option '--output'"),
        ("cut --fit-test -o fit.svg --by-colour", "Leave out --by-colour."),
    ],
)
def test_bad_input_gets_a_message_and_leaves_no_file(words, cause, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("taken").write_text("a: [")
    ran = run(*words.split())
    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_the_docs_list_every_command_and_public_name():
    commands = (ROOT / "docs" / "reference/commands.md").read_text()
    assert [name for name in COMMANDS if f"`{name}" not in commands] == []
    manual = (ROOT / "docs" / "reference/python.md").read_text()
    for package in ("catalog", "cli", "common", "generator", "products", "solver"):
        module = import_module(f"tilefolio.{package}")
        for name in module.__all__:
            assert callable(getattr(module, name))
            assert f"`{package}.{name}" in manual


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.S
    )
    exec("".join(examples), {})
    assert capsys.readouterr().out == "368 1472\n"
    assert {path.suffix for path in tmp_path.glob("*.*")} == {".json", ".pdf", ".svg"}
