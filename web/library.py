"""The user's library: one folder of ordinary puzzle files, books, fonts and pictures.

Whatever else belongs to a file, such as its undo steps and its games, is in a hidden subfolder.
"""

import hashlib
import itertools
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from tilefolio.common.errors import InputError
from tilefolio.common.output import replacing

TRASH_DAYS = 30
_HIDDEN = ".tilefolio"


def default_folder() -> Path:
    named = os.environ.get("TILEFOLIO_LIBRARY")
    return Path(named or platformdirs.user_data_path("tilefolio", appauthor=False) / "library")


def plain_name(name: str) -> str:
    """A user's name for a file, with nothing in it that a path, a header or a shell reads."""
    last = re.split(r"[/\\]", name)[-1]
    plain = re.sub(r"[^\w .()+,-]", "_", last).encode()[-150:].decode(errors="ignore")
    return plain.lstrip(". -").rstrip(". ") or "puzzle"


def _numbered(name: str) -> Iterator[str]:
    """cat.yaml, cat-2.yaml, cat-3.yaml and so on."""
    path = Path(plain_name(name))
    yield path.name
    yield from (f"{path.stem}-{number}{path.suffix}" for number in itertools.count(2))


class Library:
    """Files are named without a folder. No other name is taken, so none leads out of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.hidden = self.folder / _HIDDEN
        self.key = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:12]
        self._lock = threading.RLock()
        with self.changing():
            self.folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time. A failure of the disk becomes a message."""
        with self._lock:
            try:
                yield
            except OSError as error:
                raise InputError(f"the library can't be changed: {error.strerror}.") from error

    def has(self, name: str) -> bool:
        """Hidden files don't count, and neither do links, which could lead out of the folder."""
        is_plain = name.isprintable() and name == Path(name).name and not name.startswith(".")
        path = self.folder / name
        return is_plain and os.path.isfile(path) and not path.is_symlink()  # noqa: PTH113

    def names(self) -> list[str]:
        with self.changing():
            return sorted(path.name for path in self.folder.iterdir() if self.has(path.name))

    def path(self, name: str) -> Path:
        if not self.has(name):
            raise InputError(f"your library has no file '{name[:60]}'.")
        return self.folder / name

    def work_folder(self, name: str) -> Path:
        """Where a file's undo steps, games and options are."""
        return self.hidden / "work" / self.path(name).name

    def free_name(self, name: str) -> str:
        """A name like this that is not in use, even where the disk ignores letter case."""
        taken = {path.name.casefold() for path in self.folder.iterdir()}
        return next(each for each in _numbered(name) if each.casefold() not in taken)

    def write(self, name: str, content: bytes) -> str:
        """Replace the file of this name, or else make a new one. Returns its name."""
        with self.changing():
            if not self.has(name):
                name = self.free_name(name)
                self._forget_work(name)
            with replacing(self.folder / name) as stream:
                stream.write(content)
            return name

    def twin(self, name: str, content: bytes) -> str | None:
        """The file with this content and this name, with or without a number."""
        wanted = Path(plain_name(name))
        pattern = rf"{re.escape(wanted.stem)}(-\d+)?{re.escape(wanted.suffix)}"
        alike = sorted((each for each in self.names() if re.fullmatch(pattern, each)), key=len)
        return next((each for each in alike if (self.folder / each).read_bytes() == content), None)

    def add(self, name: str, content: bytes) -> str:
        """Keep this content, unless it is here already. No file is replaced."""
        with self.changing():
            return self.twin(name, content) or self.write(self.free_name(name), content)

    def duplicate(self, name: str) -> str:
        with self.changing():
            copy = self.write(self.free_name(name), self.path(name).read_bytes())
            if (work := self.work_folder(name)).exists():
                shutil.copytree(work, self.work_folder(copy))
            return copy

    def rename(self, name: str, wanted: str) -> str:
        with self.changing():
            path, work, new = self.path(name), self.work_folder(name), plain_name(wanted)
            if new.casefold() != name.casefold() or new in set(self.names()) - {name}:
                if self.free_name(new) != new:
                    raise InputError(f"your library already has a file '{new}'.")
                self._forget_work(new)
            path.rename(self.folder / new)
            if work.exists():
                work.rename(self.work_folder(new))
            return new

    def discard(self, name: str) -> str:
        """Move a file to the trash. Returns the key by which to restore it."""
        with self.changing():
            path, work = self.path(name), self.work_folder(name)
            for old in (self.hidden / "trash").glob("*"):
                if old.stat().st_mtime < time.time() - TRASH_DAYS * 86400:
                    shutil.rmtree(old, ignore_errors=True)
            (place := self.hidden / "trash" / secrets.token_hex(6)).mkdir(parents=True)
            path.rename(place / name)
            if work.exists():
                work.rename(place / _HIDDEN)
            return place.name

    def restore(self, key: str) -> str:
        with self.changing():
            for path in (self.hidden / "trash").glob("*/*"):
                if path.parent.name == key and path.name != _HIDDEN:
                    self._forget_work(name := self.free_name(path.name))
                    path.rename(self.folder / name)
                    if (work := path.with_name(_HIDDEN)).exists():
                        work.rename(self.work_folder(name))
                    path.parent.rmdir()
                    return name
            raise InputError("that file is no longer in the trash.")

    def _forget_work(self, name: str) -> None:
        """A file that was deleted outside the app must not pass its games to a namesake."""
        shutil.rmtree(self.hidden / "work" / name, ignore_errors=True)
