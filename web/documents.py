"""A document is a puzzle file of the library with its drawing and its undo steps.

The file is the authority. The drawing beside it counts only while the file is as it was saved.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from tilefolio.common.errors import InputError
from tilefolio.common.output import replacing
from tilefolio.common.textfile import read_text
from tilefolio.web.drafts import PuzzleDraft
from tilefolio.web.drafttext import updated_text
from tilefolio.web.library import Library
from tilefolio.web.states import read_state

_HISTORY = "history.json"


class Version(Struct):
    """A puzzle at one moment, as text and as a drawing. Either may be ahead of the other."""

    name: str
    text: str
    draft: PuzzleDraft | None
    newer: Literal["text"] | list[str]  # the text, or the keys of the draft that the text lacks


class EditHistory(Struct):
    now: Version
    past: list[Version]
    future: list[Version]


class PuzzleDocument(Struct):
    file: str
    revision: str  # changes whenever the document does
    history: EditHistory
    state: dict[str, Any]


class DocumentChange(Struct):
    file: str
    revision: str  # the one that the tab started from
    writer: str  # tells the tabs apart
    serial: int  # counts that tab's changes
    history: EditHistory


class SavedDocument(Struct):
    file: str  # another, if the file had been changed elsewhere
    revision: str


class _Stored(Struct):
    digest: str  # of the file as it was saved
    writer: str
    serial: int
    history: EditHistory


def typed_version(name: str, text: str) -> Version:
    return Version(name, text, None, "text")


def current_text(version: Version) -> str:
    """The text with everything that was drawn, if that can be written."""
    if version.draft and version.newer and version.newer != "text":
        with suppress(InputError):
            return updated_text(version.name, version.text, version.draft, version.newer)
    return version.text


def is_document(library: Library, file: str) -> bool:
    """Whether the app has saved this file as a puzzle, whatever it holds by now."""
    return (library.work_folder(file) / _HISTORY).exists()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _stored(library: Library, file: str) -> _Stored | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        content = (library.work_folder(file) / _HISTORY).read_bytes()
        return msgspec.json.decode(content, type=_Stored)
    return None


def _revision(digest: str, stored: _Stored | None) -> str:
    return f"{digest}-{stored.writer}-{stored.serial}" if stored else digest


def _write(library: Library, file: str, history: EditHistory, writer: str, serial: int) -> str:
    """The undo steps are written first, so a failure in between loses neither version."""
    content = current_text(history.now).encode()
    stored = _Stored(_digest(content), writer, serial, history)
    with replacing(library.work_folder(file) / _HISTORY) as stream:
        stream.write(msgspec.json.encode(stored))
    if library.path(file).read_bytes() != content:
        library.write(file, content)
    return _revision(stored.digest, stored)


def read_document(library: Library, file: str) -> PuzzleDocument:
    with library.changing():
        path, stored = library.path(file), _stored(library, file)
        digest = _digest(path.read_bytes())
        if stored and stored.digest == digest:
            history = stored.history
            history.now.name = path.stem
        else:  # changed by another program, which is one more step to undo
            past = [*stored.history.past, stored.history.now] if stored else []
            history = EditHistory(typed_version(path.stem, read_text(path)), past, [])
        return PuzzleDocument(file, _revision(digest, stored), history, read_state(library, file))


def add_document(library: Library, history: EditHistory) -> str:
    """The name of a new file, or of the one that already holds just this puzzle."""
    name, content = f"{history.now.name}.yaml", current_text(history.now).encode()
    with library.changing():
        if not history.past and (twin := library.twin(name, content)):
            return twin
        _write(library, file := library.write(library.free_name(name), content), history, "", 0)
        return file


def replace_text(library: Library, file: str, text: str) -> None:
    """Change a document from outside its tabs, as one more step to undo."""
    with library.changing():
        history = read_document(library, file).history
        now = typed_version(Path(file).stem, text)
        _write(library, file, EditHistory(now, [*history.past, history.now], []), "", 0)


def save_document(library: Library, change: DocumentChange) -> SavedDocument:
    """Never overwrites what the tab has not seen: the change then goes to a copy."""
    with library.changing():
        if not library.has(file := change.file):  # deleted or renamed elsewhere
            file = library.write(library.free_name(f"{Path(file).stem}.yaml"), b"")
        else:
            digest, stored = _digest(library.path(file).read_bytes()), _stored(library, file)
            revision = _revision(digest, stored)
            if stored and (stored.digest, stored.writer) == (digest, change.writer):
                if change.serial <= stored.serial:  # sent twice, or overtaken
                    return SavedDocument(file, revision)
            elif revision != change.revision:
                file = library.duplicate(file)
        now = structs.replace(change.history.now, name=Path(file).stem)
        history = structs.replace(change.history, now=now)
        return SavedDocument(file, _write(library, file, history, change.writer, change.serial))
