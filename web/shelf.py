"""The latest results of Make, in a temporary folder, under random keys."""

import os
import re
import secrets
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cachetools import LRUCache

MOST_RESULTS = 8


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


class _Folders(LRUCache[str, Path]):
    def popitem(self) -> tuple[str, Path]:
        key, folder = super().popitem()
        _remove(folder)
        return key, folder


class Shelf:
    """Each result has a folder, and those that were used longest ago make room for new ones."""

    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="tilefolio-")).resolve()
        self._folders, self._lock = _Folders(MOST_RESULTS), threading.Lock()

    def folder(self, key: str) -> Path | None:
        with self._lock:
            return self._folders.get(key)

    @contextmanager
    def adding(self) -> Iterator[Path]:
        """A new folder, whose name is its key. It is kept only if the block ends well."""
        (folder := self.root / secrets.token_hex(12)).mkdir()
        try:
            yield folder
        except BaseException:
            _remove(folder)
            raise
        with self._lock:
            self._folders[folder.name] = folder

    def without_paths(self, text: str) -> str:
        """A message that names the user's files as the user does."""
        slash = re.escape(os.sep)
        folder = rf"{re.escape(str(self.root))}{slash}\w+{slash}((in|out|view){slash})?"
        return re.sub(folder, "", text)

    def clear(self) -> None:
        _remove(self.root)
