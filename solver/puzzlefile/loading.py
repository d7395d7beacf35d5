"""From a name or a path to a puzzle."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tilefolio import puzzles
from tilefolio.catalog.format import is_catalog
from tilefolio.common import scope
from tilefolio.common.errors import InputError, suggestion
from tilefolio.common.limits import FILE_BYTES, XML_BYTES
from tilefolio.common.textfile import read_start
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import folded
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.balance import areas_differ
from tilefolio.solver.puzzlefile.families import build_puzzle, selected
from tilefolio.solver.puzzlefile.reading import puzzle_of_content, puzzle_of_node
from tilefolio.solver.puzzlefile.topics import picked

BUNDLED = Path(puzzles.__file__).parent


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def _bundled_name(typed: str) -> str:
    names = bundled_names()
    for name in names:
        if folded(name) == folded(typed.replace("×", "x")):
            return name
    if os.path.isdir(typed):  # noqa: PTH112 (Path.is_dir raises on some names)
        raise InputError("is a folder, not a puzzle file.", typed)
    # Windows hides extensions, and Notepad adds its own.
    stems = typed, os.path.splitext(typed)[0]  # noqa: PTH122
    files = [stem + ending for stem in stems for ending in (".yaml", ".yml", ".json", ".txt")]
    hint = suggestion(typed, list(filter(os.path.isfile, files))[:1] or names)
    if not hint.endswith("?"):
        hint = "`tilefolio list` shows the bundled puzzles."
    raise InputError(f"no such file or bundled puzzle. {hint}", typed or "''")


def bundled_file(typed: str) -> Path:
    """The file of the bundled puzzle with this name. No other file is looked for."""
    names = {folded(name): name for name in bundled_names()}
    if (name := names.get(folded(typed.replace("×", "x")))) is None:
        hint = suggestion(typed, names.values())
        hint = hint if hint.endswith("?") else "`tilefolio list` shows the bundled puzzles."
        raise InputError(f"there is no file or bundled puzzle '{typed[:60]}'. {hint}")
    return BUNDLED / f"{name}.yaml"


def parse_puzzle(
    content: str | bytes,
    file_name: str = "puzzle.yaml",
    *,
    member: str | None = None,
    by_pieces: bool = False,
) -> Subject:
    """The puzzle in a puzzle file's text or bytes. The areas may differ.

    Messages mention `file_name`, and its stem is the puzzle's name. No file is opened.
    """
    # A file's name need not be valid Unicode, but a catalog's text must be.
    name = re.sub("[\x00-\x1f\ud800-\udfff]", "_", Path(file_name).stem)
    return puzzle_of_content(content, name, file_name, member, by_pieces)


def bundled_text(name: str) -> str:
    return (BUNDLED / f"{name}.yaml").read_text("utf-8")


def bundled_puzzle(name: str) -> Subject:
    return parse_puzzle(bundled_text(name), name)


def read_puzzle(
    name_or_path: str | os.PathLike[str], member: str | None = None, by_pieces: bool = False
) -> Subject:
    """As `load_puzzle`, but the areas may differ."""
    typed = os.fspath(name_or_path)
    if not os.path.exists(typed) or os.path.isdir(typed):  # noqa: PTH110, PTH112
        return selected(bundled_puzzle(_bundled_name(typed)), member, by_pieces)
    if is_catalog(typed):
        from tilefolio.catalog.reading import read_catalog

        info = (catalog := read_catalog(typed)).puzzle
        definition = {"title": info.title, **info.definition}
        puzzle = build_puzzle(node_of(definition, typed, "puzzle.definition"), info.name)
        chooses = catalog.family == "pieces" or any(each.pieces for each in catalog.members)
        return selected(puzzle, member, by_pieces or chooses)
    content = read_start(Path(typed), max(FILE_BYTES.most, XML_BYTES.most) + 1)
    with scope.changed(beside=Path(typed).parent):
        return parse_puzzle(content, typed, member=member, by_pieces=by_pieces)


def load_puzzle(
    name_or_path: str | os.PathLike[str],
    *,
    member: str | None = None,
    by_pieces: bool = False,
    pick: str | None = None,
) -> Subject:
    """Read a bundled puzzle, a puzzle file, or the puzzle of a catalog file.

    `member` picks one puzzle of a family. `by_pieces` makes a family of the choices of pieces.
    `pick` keeps the boards of some topics, difficulties or names, such as "animals, easy".
    Raises InputError if the file is unclear, or if the pieces can't add up to the board's area.
    """
    puzzle = read_puzzle(name_or_path, None if member is None else str(member), by_pieces)
    puzzle = picked(puzzle, pick)
    if cause := areas_differ(puzzle):
        raise InputError(f"{cause} `tilefolio show` draws them as they were read.", puzzle.origin)
    return puzzle


def puzzle_from_definition(
    definition: Mapping[str, Any], name: str = "puzzle", origin: str | None = None
) -> Subject:
    """The puzzle that a file with this content describes. The areas may differ."""
    return puzzle_of_node(node_of(dict(definition), origin or name), name)
