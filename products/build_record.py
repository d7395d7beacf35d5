"""What `build` has written, so that it can skip a file that would come out the same."""

import datetime
import hashlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tilefolio.common.context import cache_folder
from tilefolio.common.errors import InputError
from tilefolio.common.output import replacing

_ROOT = Path(__file__).parent.parent
_FOLDERS = ["books", "catalog", "common", "generator", "layouts", "products", "puzzles", "solver"]
_NO_INPUTS = ("TILEFOLIO_CHECKPOINTS", "TILEFOLIO_PROGRESS")


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _inputs() -> Iterator[object]:
    """All that the set is made from: our code and data, other packages, and the limits."""
    yield sys.version, datetime.date.today().year  # the calendar is this year's
    for folder in _FOLDERS:
        for path in sorted((_ROOT / folder).rglob("*")):
            if path.parent.name != "__pycache__" and path.is_file():
                yield path.relative_to(_ROOT).as_posix(), _digest(path)
    yield sorted(each.name for folder in sys.path for each in Path(folder).glob("*.dist-info"))
    for name, value in sorted(os.environ.items()):
        if name.startswith("TILEFOLIO_") and name not in _NO_INPUTS:
            yield name, value


class BuildRecord:
    """The digests of the files that each step makes from the present inputs.

    A step makes the same bytes in any folder, so one record in the user's cache serves them all.
    If it can't be read or written, the steps are simply run again.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._inputs = hashlib.sha256(repr(list(_inputs())).encode()).hexdigest()
        self._steps: dict[str, list[tuple[str, str, str]]] = {}
        with suppress(OSError, RuntimeError, ValueError, LookupError, TypeError):
            self._steps = dict(json.loads(self._path().read_bytes())[self._inputs])

    @staticmethod
    def _path() -> Path:
        return cache_folder() / "build.json"

    def unchanged(self, step: str) -> list[tuple[Path, str]]:
        """The step's files with their notes, if all are there as it would write them."""
        with suppress(OSError, ValueError, TypeError):
            files = self._steps.get(step, ())
            if all(_digest(self._folder / name) == digest for name, _, digest in files):
                return [(self._folder / name, note) for name, note, _ in files]
        return []

    def add(self, step: str, files: Sequence[tuple[Path, str]]) -> None:
        with suppress(OSError, RuntimeError, InputError):
            self._steps[step] = [
                (path.relative_to(self._folder).as_posix(), note, _digest(path))
                for path, note in files
            ]
            with replacing(self._path()) as stream:
                stream.write(json.dumps({self._inputs: self._steps}).encode())
