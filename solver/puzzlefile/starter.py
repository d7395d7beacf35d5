"""Starter files, and the list of bundled puzzles."""

import math
import os
import textwrap
from pathlib import Path
from typing import NamedTuple

from tilefolio.common.errors import InputError
from tilefolio.common.output import output_format, replacing
from tilefolio.common.yamlnode import Node
from tilefolio.solver.puzzlefile.definition import DEFAULT_GRID, Draft, geometries, geometry_named
from tilefolio.solver.puzzlefile.loading import BUNDLED, bundled_names, bundled_puzzle, bundled_text
from tilefolio.solver.puzzlefile.reading import clean_root

SCHEMA = BUNDLED / "puzzle.schema.json"

_STARTER = """\
# A Tilefolio puzzle. Change it to yours, then run `tilefolio show` on this file to check that it
# was understood, and `tilefolio count`, `booklet` or `cut`.
title: My puzzle
grid: {grid}  # one of {grids}

{starter}
# Every entry under `pieces` can also have:
#   copies: 2      a number, a range such as 0-2, or any
#   flip: false    if it may be turned, but not turned over
#   colour: teal   a name, or hex digits such as "#008080"
"""


class BundledPuzzle(NamedTuple):
    name: str
    title: str
    grid: str
    pieces: int
    source: str


def _listed(name: str) -> BundledPuzzle:
    """A family's boards can take seconds to make, and matter here only if copies are `any`."""
    draft = Draft(clean_root(bundled_text(name), name), name)
    pieces = sum(entry.most for entry in draft.entries)
    if math.isinf(pieces):
        pieces = sum(piece.most for piece in bundled_puzzle(name).pieces)
    title, source = draft.texts.get("title") or name, draft.texts.get("source", "")
    return BundledPuzzle(name, title, draft.geometry.name, int(pieces), source)


def list_puzzles() -> list[BundledPuzzle]:
    """The bundled puzzles, by name."""
    return list(map(_listed, bundled_names()))


def new_puzzle(
    path: str | os.PathLike[str], *, grid: str = DEFAULT_GRID, schema: bool = False
) -> list[Path]:
    """Write a commented puzzle file that has solutions, and never overwrite one.

    With `schema`, the JSON Schema is put beside it for editors. Returns the files written.
    """
    try:
        geometry = geometry_named(Node(grid, "", None, "grid"))
    except InputError as error:
        raise InputError(error.cause) from None
    output_format(path, ("yaml", "yml"))
    if os.path.lexists(path):
        raise InputError("exists already, and was left as it is. Choose another name.", path)
    text = _STARTER.format(
        grid=geometry.name, grids=", ".join(geometries()), starter=geometry.starter
    )
    if geometry.sets:
        sets = textwrap.fill(
            ", ".join(geometry.sets), 100, initial_indent="#   ", subsequent_indent="#   "
        )
        text += f"# The piece sets{', each also as one-sided-NAME' * geometry.flips}:\n{sets}\n"
    files = {Path(path): text}
    if schema:
        files[Path(path)] = f"# yaml-language-server: $schema={SCHEMA.name}\n{text}"
        if not os.path.lexists(beside := Path(path).with_name(SCHEMA.name)):
            files[beside] = SCHEMA.read_text("utf-8")
    for target, content in files.items():
        with replacing(target) as stream:
            stream.write(content.encode())
    return list(files)
