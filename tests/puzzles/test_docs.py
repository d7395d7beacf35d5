"""The pages on puzzle files are run: a YAML block is the file that its first line names."""

import doctest
import json
import re
import runpy
import shlex
from pathlib import Path

import jsonschema
import pytest
import yaml

from tilefolio.cli.dispatch import application
from tilefolio.generator.book.bookfile import BOOK_KEYS, KINDS
from tilefolio.generator.book.starter import BOOKS
from tilefolio.generator.book.starter import SCHEMA as BOOK_SCHEMA
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.starter import SCHEMA

ROOT = Path(__file__).parents[2]

GUIDES = sorted(f"guides/{path.name}" for path in (ROOT / "docs/guides").glob("*.md"))


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def schema_for(content):
    if "sections" in content:
        return BOOK_SCHEMA
    return SCHEMA if "pieces" in content else BOOKS / "brand.schema.json"


def validator(schema):
    return jsonschema.Draft7Validator(json.loads(schema.read_text("utf-8")))


@pytest.mark.parametrize(
    "name",
    [
        *(name for name in GUIDES if "```console" in page(name)),
        "reference/puzzle-files.md",
        "reference/limits.md",
        "reference/families.md",
        "reference/design.md",
        "reference/solids.md",
        "reference/marks.md",
        "reference/books.md",
    ],
)
def test_examples_print_what_the_page_says(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    commands = 0
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.M | re.S):
        if kind == "yaml":
            Path(block.split()[1]).write_text(block, "utf-8")
            if name != "reference/puzzle-files.md":  # which shows looser notations too
                content = yaml.safe_load(block)
                validator(schema_for(content)).validate(content)
        for command, expected in re.findall(r"^\$ tilefolio (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            words = shlex.split(command)
            result = run(*words)
            printed = result.stdout + result.stderr
            assert result.returncode == 0, printed
            assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                printed
            )
            assert "-o" not in words or Path(words[words.index("-o") + 1]).stat().st_size
            commands += 1
    assert commands


def test_the_guides_are_short_and_each_shows_its_result():
    assert sum(len(page(name).split()) for name in GUIDES) < 7000
    assert all("](../images/" in page(name) for name in GUIDES)


def test_every_link_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
    broken, reached = [], {ROOT / "README.md"}
    for path in pages:
        prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.M | re.S)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / file).resolve() if file else path
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {file}#{anchor}")
    assert not broken
    assert set(pages) <= reached


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_limit_is_listed_with_its_default():
    sources = [path for folder in ROOT.glob("[a-z]*/") for path in folder.rglob("*.py")]
    code = "".join(path.read_text("utf-8") for path in sources)
    limits = {name: int(most) for name, most in re.findall(r'Limit\(\s*"(\w+)",\s*([\d_]+)', code)}
    listed = re.findall(r"^\| `TILEFOLIO_MAX_(\w+)` \| ([\d,]+)", page("reference/limits.md"), re.M)
    assert {name: int(most.replace(",", "")) for name, most in listed} == limits


def test_every_set_is_listed_with_its_size_and_names():
    text = page("reference/puzzle-files.md")
    for geometry in geometries().values():
        for name in geometry.sets:
            members = geometry.members(name)
            row = re.search(rf"`{name}` {len(members)}\b.*", text)[0]
            named = [member.names[0] for member in members if member.names[0].isalpha()]
            assert set(named or [members[-1].names[0]]) <= set(re.findall(r"[\w-]+", row))


def test_the_generated_pages_are_current():
    """If this fails, run `make docs`."""
    for path, text in runpy.run_path(ROOT / "tools/reference.py")["pages"]().items():
        assert path.read_text("utf-8") == text


@pytest.mark.parametrize("command", application().commands)
def test_every_flag_is_in_the_manual(run, command):
    known = set(re.findall(r"--[\w-]+", page("reference/options.md")))
    flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(command, "--help").stdout, re.M)
    assert flags and set(flags) <= known


def test_the_schemas_accept_the_example_books_and_brand():
    examples = list(BOOKS.glob("*.yaml"))
    assert examples
    for path in examples:
        judge = validator(schema_for(content := yaml.safe_load(path.read_bytes())))
        judge.check_schema(judge.schema)
        judge.validate(content)


def test_the_book_schema_and_the_page_know_every_key():
    schema, text = validator(BOOK_SCHEMA).schema, page("reference/books.md")
    assert set(schema["properties"]) == set(BOOK_KEYS)
    bare, *mappings = schema["properties"]["sections"]["items"]["anyOf"]
    listed = {kind: set() for kind in bare["enum"]}
    listed |= {
        kind: set(each["properties"]) - {kind} for each in mappings for kind in each["required"]
    }
    assert listed == {kind: set(keys) for kind, keys in KINDS.items()}
    for kind, keys in KINDS.items():
        assert all(f"`{word}`" in text for word in (kind, *keys))


@pytest.mark.parametrize(
    "section", ["hint", {"challenges": "soma", "cuont": 3}, {"guide": "soma", "text": "a.md"}]
)
def test_the_book_schema_refuses_slips(section):
    assert not validator(BOOK_SCHEMA).is_valid({"title": "Mine", "sections": [section]})


def test_new_can_put_the_book_schema_beside_the_file(run, tmp_path):
    assert run("new", tmp_path / "mine.yaml", "--book", "--schema").returncode == 0
    assert (tmp_path / BOOK_SCHEMA.name).read_bytes() == BOOK_SCHEMA.read_bytes()
