"""Files that the user brings to the library, and what kind of file each one is."""

import io
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tilefolio import solver
from tilefolio.catalog.format import is_catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, warn
from tilefolio.common.output import Stream
from tilefolio.common.textfile import read_text
from tilefolio.common.yamlfile import parse_yaml
from tilefolio.solver.puzzlefile import read_puzzle
from tilefolio.solver.puzzlefile.foreign.cubes import SeveralProblems
from tilefolio.solver.puzzlefile.loading import bundled_text
from tilefolio.web.documents import EditHistory, add_document, is_document, typed_version
from tilefolio.web.library import Library, plain_name

Kind = Literal["puzzle", "book", "foreign", "other"]
TITLE = re.compile(r"^title[ \t]*:.*\n?(?:[ \t]+\S.*\n?)*", re.MULTILINE | re.IGNORECASE)
_YAML = (".yaml", ".yml")
_FOREIGN = (".xmpuzzle", ".xml", ".json", ".txt")
_NO_PUZZLES = (
    *(".ttf", ".otf", ".po", ".md", ".markdown"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
)


class LibraryEntry(Struct):
    """A file of the library. A foreign one may hold a puzzle in another format."""

    file: str
    kind: Kind
    title: str
    changed: float  # in seconds since 1970


class Opened(Struct):
    entry: LibraryEntry | None
    problems: list[str]  # the file has several, so send it again with the number of one


def _yaml(path: Path) -> str:
    return read_text(path) if path.suffix.lower() in _YAML and not is_catalog(path) else ""


def _kind(text: str) -> Kind:
    """By the top keys of a YAML file, even if it has mistakes."""
    keys = {key.lower() for key in re.findall(r"^(\w+)\s*:", text, re.MULTILINE)}
    if "sections" in keys:
        return "book"
    if keys & {"board", "boards", "pieces"}:
        return "puzzle"
    return "other" if keys else "foreign"


def entry_of(library: Library, file: str) -> LibraryEntry | None:
    """None for a file of no use to Tilefolio."""
    path, text, title = library.path(file), "", ""
    if path.suffix.lower() not in (*_YAML, *_FOREIGN, *_NO_PUZZLES):
        return None
    with suppress(InputError), Context(warning=lambda _: None):
        if line := TITLE.search(text := _yaml(path)):
            [node] = parse_yaml(line[0], file).entries().values()
            title = " ".join(str(node.value).split()) if node.is_text else ""
    kind = "other" if path.suffix.lower() in _NO_PUZZLES else _kind(text)
    if is_document(library, file):
        kind = "puzzle"
    return LibraryEntry(file, kind, title, path.stat().st_mtime)


def _editable(name_or_path: str, problem: str | None) -> tuple[str, str]:
    """A puzzle's name and text. Our own files stay as typed, and others are converted."""
    is_file, path = os.path.isfile(name_or_path), Path(name_or_path)  # noqa: PTH113 (never raises)
    if is_file and _kind(text := _yaml(path)) == "puzzle":
        return path.stem, text
    puzzle = read_puzzle(name_or_path, problem)
    if not is_file:
        return puzzle.name, bundled_text(puzzle.name)
    solver.convert(puzzle, Stream(clean := io.BytesIO(), "yaml"))
    return f"{path.stem}-{problem}" if problem else path.stem, clean.getvalue().decode()


def add_puzzle(library: Library, name_or_path: str, problem: str | None = None) -> str:
    """Copy a bundled puzzle or a file into the library, unless it is there. Returns its name."""
    path = Path(name_or_path)
    is_here = path.name in library.names() and path.parent.resolve() == library.folder
    if is_here and (entry := entry_of(library, path.name)) and entry.kind == "puzzle":
        return path.name
    version = typed_version(*_editable(name_or_path, problem))
    return add_document(library, EditHistory(version, [], []))


def _add_other(library: Library, name: str, content: bytes) -> str:
    """Books and options name this file, so it takes the name, and a namesake gets another."""
    with library.changing():
        if name in library.names():
            if library.path(name).read_bytes() == content:
                return name
            library.rename(name, library.free_name(f"{Path(name).stem}-old{Path(name).suffix}"))
        return library.write(name, content)


def uploaded(library: Library, name: str, content: bytes, problem: str, as_is: bool) -> Opened:
    """With `as_is`, even a puzzle keeps its name and format, for a book that names it."""
    with tempfile.TemporaryDirectory(prefix="tilefolio-") as folder:
        (path := Path(folder, plain_name(name))).write_bytes(content)
        try:
            may_be_puzzle = path.suffix.lower() not in {*_NO_PUZZLES} - {".svg"} and not as_is
            if may_be_puzzle and (kind := _kind(_yaml(path))) != "book":
                try:
                    file = add_puzzle(library, str(path), problem or None)
                    return Opened(entry_of(library, file), [])
                except InputError as error:
                    if path.suffix.lower() == ".svg":
                        warn(f"kept as a picture, and no puzzle: {error.cause}", name, error.place)
                    elif kind != "other":  # which may be a layout, a theme or a machine
                        raise
        except SeveralProblems as error:
            return Opened(None, list(error.names))
        except InputError as error:
            raise InputError(error.cause, path.name, error.place) from None
    if path.suffix.lower() not in (*_YAML, *_FOREIGN, *_NO_PUZZLES):
        raise InputError("Tilefolio has no use for this kind of file.", path.name)
    return Opened(entry_of(library, _add_other(library, path.name, content)), [])
