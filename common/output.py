"""Writing to a path or a stream, so that a failure leaves neither half a file nor half a set."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from tilefolio.common.errors import InputError
from tilefolio.common.tags import tag_of, tagged

_STARTS = {
    b"<?xml": "svg",
    b"<!doctype html": "html",
    b"\x89PNG": "png",
    b"999\n": "dxf",
    b"PK\3\4": "3mf",
    b"Tilefolio": "stl",
}


@dataclass(frozen=True)
class Stream:
    """A binary stream, and the format to write to it, such as "svg"."""

    file: BinaryIO
    format: str


Target = str | os.PathLike[str] | BinaryIO | Stream


def path_of(target: Target) -> Path | None:
    """The target's path, to name in a message. A stream has none."""
    return Path(target) if isinstance(target, str | os.PathLike) else None


def left_alone(path: Path, cause: str) -> InputError:
    """The refusal to replace a file."""
    return InputError(f"{cause}, so it was left as it is. Choose another name, or delete it.", path)


class _Replacements:
    """Temporary files that take their targets' places together, if the block ends without error."""

    def __init__(self) -> None:
        self._moves: list[tuple[Path, Path]] = []  # each temporary file, and its target

    def __enter__(self) -> Self:
        return self

    @contextmanager
    def open(self, path: Target) -> Iterator[BinaryIO]:
        if not isinstance(path, str | os.PathLike):
            yield path.file if isinstance(path, Stream) else path
            return
        target = Path(os.path.realpath(path))
        if any(target == other for _, other in self._moves):
            raise InputError("would be written twice. Give each output a name of its own.", path)
        temporary = target.with_name(f".tilefolio-{os.urandom(6).hex()}.tmp")
        self._moves.append((temporary, target))
        with _writing(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb") as stream:
                yield stream

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            if error is None:
                self._commit()
        finally:
            for temporary, _target in self._moves:
                for leftover in (temporary, temporary.with_suffix(".old")):
                    with suppress(OSError):
                        leftover.unlink()

    def _commit(self) -> None:
        """Old files are set aside until the last rename, so that a failure can put them back."""
        try:
            for temporary, target in self._moves:
                with _writing(target):
                    if target.is_file() and temporary != self._moves[-1][0]:
                        target.replace(temporary.with_suffix(".old"))
                    temporary.replace(target)
        except BaseException:
            if self._moves[-1][0].exists():
                self._roll_back()
            raise

    def _roll_back(self) -> None:
        moves, self._moves = self._moves, []  # an old file that can't be put back is not deleted
        for temporary, target in moves:
            with suppress(OSError):
                if (old := temporary.with_suffix(".old")).exists():
                    old.replace(target)
                elif not temporary.exists():
                    target.unlink()
                temporary.unlink()


@contextmanager
def _writing(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"can't be written: {error.strerror or error}", path) from error


@contextmanager
def replacing(path: Target) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` only if the block ends without an error.

    A caller's own stream is passed through, and left open.
    """
    with _Replacements() as replacements, replacements.open(path) as stream:
        yield stream


def write_files(*outputs: tuple[Target, Sequence[bytes]]) -> list[list[Path]]:
    """Write each target's contents, all or none, and return each target's files.

    Several contents for F.svg become F-1.svg, F-2.svg and so on. Nobody typed those names, so they
    replace only the files of an earlier such set. A stream takes only one.
    """
    files = [_numbered(target, len(contents)) for target, contents in outputs]
    with _Replacements() as replacements:
        for targets, (_, contents) in zip(files, outputs, strict=True):
            for number, (target, data) in enumerate(zip(targets, contents, strict=True), 1):
                kind = _kind_of(data)
                if path := path_of(target):
                    _check_writable(path)
                    if len(targets) > 1:
                        _check_earlier_set(path, kind, number)
                with replacements.open(target) as stream:
                    stream.write(tagged(data, kind, number, len(targets)))
    return [[path for path in map(path_of, targets) if path] for targets in files]


def _kind_of(data: bytes) -> str:
    """Which of the formats that get a tag this is. A bare stream has no name to tell by."""
    return next((kind for start, kind in _STARTS.items() if data.startswith(start)), "")


def _check_earlier_set(path: Path, kind: str, number: int) -> None:
    with _writing(path):
        if not path.is_file() or not (data := path.read_bytes()):
            return
    tag = tag_of(data, kind)
    if not (tag and tag.intact and tag.files > 1 and tag.number == number):
        raise left_alone(
            path, f"exists, and is not file {number} of an earlier run as it was written"
        )


def _numbered(target: Target, count: int) -> Sequence[Target]:
    if count == 1:
        return [target]
    if (path := path_of(target)) is None:
        raise InputError(f"this makes {count} files, and a stream holds one. Write to a path.")
    return [path.with_stem(f"{path.stem}-{number}") for number in range(1, count + 1)]


def output_format(path: Target, formats: Collection[str]) -> str:
    """The format to write. Call it before long work, so that a slip costs none.

    An extension picks it, or a `Stream` names it. A stream without either gets the first format.
    """
    if not isinstance(path, str | os.PathLike):
        named = Path(str(getattr(path, "name", ""))).suffix.lower().removeprefix(".")
        if not isinstance(path, Stream):
            return named if named in formats else next(iter(formats))
        if path.format.lower() not in formats:
            raise InputError(f"the format must be {' or '.join(formats)}, not '{path.format}'")
        return path.format.lower()
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in formats:
        endings = " or ".join(f".{name}" for name in formats)
        raise InputError(f"the name must end in {endings}, which picks the format", path)
    _check_writable(Path(path))
    return extension


def _check_writable(path: Path) -> None:
    try:
        if path.is_dir():
            raise InputError("is a folder, not a file", path)
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    except OSError as error:
        raise InputError(f"can't be written: {error.strerror}", path) from error
    if not folder.is_dir():
        raise InputError(f"can't be written: {folder} is not a folder", path)
    if path.exists() and not os.access(path, os.W_OK):
        raise left_alone(path, "is read-only")
    if not os.access(folder, os.W_OK):
        raise InputError(f"can't be written: no permission to write in {folder}", path)
