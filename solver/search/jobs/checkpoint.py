"""Finished jobs on disk, so that a search resumes. See docs/reference/long-searches.md."""

import json
import os
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np

from tilefolio.common.context import Context
from tilefolio.common.errors import warn
from tilefolio.solver.search.jobs.work import Result, Work

SIGNATURE = "tilefolio-checkpoint"
_VERSION = 2
SPLIT = -1  # the job number of the first record, whose facts are the split
_FRAME = struct.Struct("<QI")  # a record's length and its CRC-32
QUIET_SECONDS = 2.0  # a search that ends sooner leaves nothing on disk
_FLUSH_SECONDS = 0.5


def saved_split(work: Work, context: Context) -> Any:
    """The split that this work's checkpoint records, as JSON data, or None."""
    if context.checkpoints is None:
        return None
    first = next(records_in(context.checkpoints, _VERSION, work.fingerprint), None)
    return first[2].facts if first else None


class Checkpoint:
    """An append-only file of records. One that a kill or a full disk cut short is dropped."""

    def __init__(self, work: Work, context: Context) -> None:
        self.saved: dict[int, int] = {}  # where the record of each earlier run's job starts
        self.found = 0
        self._work = work
        self._unsaved: list[tuple[int, Result]] = []
        self._due = time.monotonic() + QUIET_SECONDS
        self._length = 0  # of the file's sound part
        self._path: Path | None = None
        self._writing = context.checkpoints is not None
        if context.checkpoints is not None:
            self._path = path_of(context.checkpoints, work.fingerprint)
            context.used.append(self._path)
            for end, job, result in records_in(context.checkpoints, _VERSION, work.fingerprint):
                if job != SPLIT and job not in self.saved:
                    self.saved[job] = self._length
                    self.found += result.found
                self._length = end

    def load(self, job: int) -> Result:
        assert self._path is not None
        with self._path.open("rb") as stream:
            stream.seek(self.saved[job])
            record = _read(stream)
        if record is None or record[0] != job:
            raise OSError(f"{self._path} changed during the search")
        return record[1]

    def add(self, job: int, result: Result) -> None:
        if self._writing:
            self._unsaved.append((job, result))

    def flush_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self._flush()

    def close(self) -> None:
        if self._length or time.monotonic() >= self._due:
            self._flush()

    def _flush(self) -> None:
        if self._path is None or not self._unsaved:
            return
        data = b"".join(_record(job, result) for job, result in self._unsaved)
        self._unsaved.clear()
        if not self._length:
            work = self._work
            header = f"{SIGNATURE} {_VERSION} {work.fingerprint} {len(work.split)}\n".encode()
            data = header + _record(SPLIT, Result(0, facts=msgspec.to_builtins(work.split))) + data
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as stream:
                stream.truncate(self._length)
                self._length += stream.write(data)
        except OSError as error:
            self._writing = False
            warn(
                f"can't be written: {error.strerror}. The search goes on, but if it is stopped "
                "it will resume from an earlier point.",
                self._path,
            )
        self._due = time.monotonic() + _FLUSH_SECONDS


def path_of(folder: str | os.PathLike[str], fingerprint: str) -> Path:
    return Path(folder) / f"{fingerprint[:32]}.checkpoint"


def records_in(
    folder: str | os.PathLike[str], version: int, fingerprint: str
) -> Iterator[tuple[int, int, Result]]:
    """Where each sound record ends, its job and its result. Another search's file has none."""
    with suppress(OSError), path_of(folder, fingerprint).open("rb") as stream:
        if stream.readline(200).startswith(f"{SIGNATURE} {version} {fingerprint} ".encode()):
            while record := _read(stream):
                yield stream.tell(), *record


def _record(job: int, result: Result) -> bytes:
    head = {"job": job, "found": result.found, "shape": result.rows.shape, "facts": result.facts}
    body = zlib.compress(json.dumps(head).encode() + b"\n" + result.rows.astype("<i4").tobytes(), 1)
    return _FRAME.pack(len(body), zlib.crc32(body)) + body


def _read(stream: BinaryIO) -> tuple[int, Result] | None:
    frame = stream.read(_FRAME.size)
    if len(frame) < _FRAME.size:
        return None
    length, check = _FRAME.unpack(frame)
    if not 0 < length <= os.fstat(stream.fileno()).st_size:
        return None
    body = stream.read(length)
    if zlib.crc32(body) != check:
        return None
    line, _, data = zlib.decompress(body).partition(b"\n")
    head = json.loads(line)
    rows = np.frombuffer(data, "<i4").astype(np.int32).reshape(head["shape"])
    return head["job"], Result(head["found"], rows, head["facts"])
