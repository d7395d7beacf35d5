"""Writes the reference pages that follow from declarations: `make docs`.

options.md comes from the commands' options, and keys.md from the JSON Schemas of our files.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from tilefolio.cli.dispatch import application

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "reference"
NOTICE = "<!-- Written by `make docs`. Edit the declarations, not this page. -->"
SHARED = 3  # a flag that so many commands have alike is listed once
MOST_CHOICES = 16  # longer lists have a table on another page

Row = tuple[str, ...]
Schema = dict[str, Any]


def _table(heads: Row, rows: Iterable[Row]) -> str:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in (heads, *rows)]
    lines = [f"| {line} |" for line in lines]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def _flags(command: click.Command) -> list[Row]:
    return [
        (f"`{' '.join(filter(None, [_spellings(each), each.metavar]))}`", each.help or "")
        for each in command.params
        if isinstance(each, click.Option)
    ]


def _spellings(option: click.Option) -> str:
    return ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def options_page() -> Iterator[str]:
    commands = dict(sorted(application().commands.items()))
    users: dict[Row, list[str]] = defaultdict(list)
    for name, command in commands.items():
        for row in _flags(command):
            users[row].append(name)
    yield "# Every option"
    yield NOTICE
    yield (
        "This is what `tilefolio COMMAND --help` prints. [Commands](commands.md) has the rules "
        "that they all follow. The flags that several commands share are "
        "[at the end](#shared-flags)."
    )
    for name, command in commands.items():
        arguments = [each.metavar for each in command.params if isinstance(each, click.Argument)]
        yield f"## {name}"
        yield f"    {' '.join(filter(None, ['tilefolio', name, *arguments]))}"
        yield command.help or ""
        if own := [row for row in _flags(command) if len(users[row]) < SHARED]:
            yield _table(("Flag", "Does"), own)
    groups: dict[str, list[Row]] = defaultdict(list)
    for row, names in users.items():
        if len(names) >= SHARED:
            groups[_listed(names)].append(row)
    yield "## Shared flags"
    for names, rows in groups.items():
        yield f"For {names}:"
        yield _table(("Flag", "Does"), rows)


def _resolved(part: Schema, schema: Schema) -> Schema:
    """A part of a schema, together with the definition that it refers to."""
    if "$ref" not in part:
        return part
    return _resolved(schema["definitions"][part["$ref"].rpartition("/")[2]], schema) | part


def _meaning(part: Schema) -> str:
    choices = (
        f"One of {_listed(part['enum'])}." if 0 < len(part.get("enum", ())) <= MOST_CHOICES else ""
    )
    default = (
        f"Default: `{json.dumps(part['default']).strip(chr(34))}`." if "default" in part else ""
    )
    return " ".join(filter(None, [part.get("description", ""), choices, default]))


def _keys(part: Schema, schema: Schema, place: str, seen: set[str]) -> Iterator[Row]:
    """Each key below this part. A definition's keys are listed where it is first used."""
    if part.get("$ref") in seen:
        return
    seen |= {part["$ref"]} if "$ref" in part else set()
    part = _resolved(part, schema)
    for key, value in part.get("properties", {}).items():
        if not key.startswith("$"):
            yield place, f"`{key}`", _meaning(_resolved(value, schema))
            yield from _keys(value, schema, f"`{key}`", seen)
    inner = [*part.get("anyOf", ()), part.get("items"), part.get("additionalProperties")]
    for each in inner:
        if isinstance(each, dict):
            yield from _keys(each, schema, place, seen)


def keys_page() -> Iterator[str]:
    yield "# Every key"
    yield NOTICE
    yield (
        "The keys of [puzzle files](puzzle-files.md) and [book files](books.md), from the JSON "
        "Schemas that editors use too. [Layouts](layouts.md) has the keys of layouts and themes."
    )
    for path in sorted(ROOT.glob("[a-z]*/*.schema.json"), reverse=True):
        schema = json.loads(path.read_text("utf-8"))
        rows = sorted(dict.fromkeys(_keys(schema, schema, "", set())), key=lambda row: row[0])
        yield f"## {schema['title']}"
        yield _table(("Under", "Key", "Means"), rows)


def pages() -> dict[Path, str]:
    parts = {"options.md": options_page(), "keys.md": keys_page()}
    return {FOLDER / name: "\n\n".join(each) + "\n" for name, each in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
