"""The calls that list, open, save, rename and delete the library's files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from tilefolio import solver
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.textfile import read_text
from tilefolio.products.screen.figures import DrawnFigure, board_figure, first_figure
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.web import documents, states
from tilefolio.web.documents import DocumentChange, EditHistory, PuzzleDocument, SavedDocument
from tilefolio.web.jobs import CallJob
from tilefolio.web.library import Library
from tilefolio.web.sources import parsed
from tilefolio.web.states import MergedState, StateChange
from tilefolio.web.uploads import TITLE, LibraryEntry, entry_of

_MOST_CELLS_SOLVED = 130  # a larger board's picture shows no solution, which could take long


class Session(Struct):
    key: str  # tells one library from another
    folder: str
    state: dict[str, Any]
    first: str | None  # the file that the command line named


class InLibrary(Struct):
    file: str


class Renaming(InLibrary):
    to: str
    title: str | None = None


class Discarded(Struct):
    key: str


def session(job: CallJob) -> Session:
    library = job.library
    return Session(library.key, str(library.folder), states.read_state(library, None), job.first)


def entries(job: CallJob) -> list[LibraryEntry]:
    """The files that Tilefolio can use, with the latest first."""
    with job.library.changing():
        found = [entry for name in job.library.names() if (entry := entry_of(job.library, name))]
    return sorted(found, key=lambda entry: -entry.changed)


def thumbnail(job: CallJob, request: InLibrary) -> DrawnFigure | None:
    """Sends the empty board ahead of a solution. A file with a mistake has no picture."""
    path = job.library.path(request.file)
    with (
        suppress(InputError),
        Context(warning=lambda _: None, cancelled=job.context.cancelled) as c,
    ):
        puzzle = parsed(path.stem, read_text(path))[0].samples[0]
        job.early(board := board_figure(puzzle))
        if len(puzzle.board) > _MOST_CELLS_SOLVED or plain_obstacle(puzzle):
            return board
        return first_figure(puzzle, solver.solve(puzzle, limit=1, context=c))
    return None


def load(job: CallJob, request: InLibrary) -> PuzzleDocument | None:
    with job.library.changing():
        is_there = job.library.has(request.file)
        return documents.read_document(job.library, request.file) if is_there else None


def create(job: CallJob, request: EditHistory) -> str:
    return documents.add_document(job.library, request)


def save(job: CallJob, request: DocumentChange) -> SavedDocument:
    return documents.save_document(job.library, request)


def remember(job: CallJob, request: StateChange) -> MergedState:
    return states.change_state(job.library, request)


def duplicate(job: CallJob, request: InLibrary) -> str:
    return job.library.duplicate(request.file)


def discard(job: CallJob, request: InLibrary) -> Discarded:
    return Discarded(job.library.discard(request.file))


def restore(job: CallJob, request: Discarded) -> str:
    return job.library.restore(request.key)


def _retitled(text: str, title: str) -> str:
    line = yaml_text({"title": title}) if title else ""
    if TITLE.search(text):
        return TITLE.sub(lambda _: line, text, 1)
    if not (key := re.search(r"^\w+\s*:", text, re.MULTILINE)):
        raise InputError("this file's notation has no place for a title.")
    return text[: key.start()] + line + text[key.start() :]


def _follow_in_books(library: Library, old: str, new: str) -> None:
    """A book names its files, and must still find them."""
    mention = re.compile(rf"(?<![\w./-]){re.escape(old)}(?![\w.-])")
    for name in library.names():
        entry = entry_of(library, name)
        if entry and entry.kind == "book" and mention.search(text := read_text(library.path(name))):
            library.write(name, mention.sub(lambda _: new, text).encode())


def rename(job: CallJob, request: Renaming) -> str:
    """The file keeps its ending."""
    library, ending = job.library, Path(request.file).suffix
    with library.changing():
        entry, text = entry_of(library, request.file), None
        if entry and entry.kind in ("puzzle", "book") and request.title not in (None, entry.title):
            text = _retitled(read_text(library.path(request.file)), request.title or "")
        file = library.rename(request.file, request.to.removesuffix(ending) + ending)
        if text is not None and entry and entry.kind == "puzzle":
            documents.replace_text(library, file, text)
        elif text is not None:
            library.write(file, text.encode())
        if file != request.file:
            _follow_in_books(library, request.file, file)
        return file
