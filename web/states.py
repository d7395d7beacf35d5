"""What the screens keep in the library: named JSON values, for one puzzle or for all."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tilefolio.common.output import replacing
from tilefolio.web.library import Library

_ABSENT = object()


class StateChange(Struct):
    file: str | None  # the puzzle that it belongs to, or none if it is for all
    name: str
    base: Any  # the value that the tab started from
    value: Any
    writer: str  # tells the tabs apart


class MergedState(Struct):
    value: Any
    replaced: bool  # another tab had changed the same thing


class _Stored(Struct):
    value: Any
    writer: str
    sent: Any  # that writer's value before it was merged


def _path(library: Library, file: str | None) -> Path:
    return (library.work_folder(file) if file else library.hidden) / "state.json"


def _read(path: Path) -> dict[str, _Stored]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, _Stored])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def read_state(library: Library, file: str | None) -> dict[str, Any]:
    return {name: each.value for name, each in _read(_path(library, file)).items()}


def _merged(base: Any, ours: Any, theirs: Any) -> MergedState:
    """Objects are merged key by key. Where both sides changed the same thing, ours wins."""
    if ours == base:
        return MergedState(theirs, False)
    if theirs in (base, ours, _ABSENT):
        return MergedState(ours, False)
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return MergedState(ours, True)
    sides = (base if isinstance(base, dict) else {}, ours, theirs)
    parts = {key: _merged(*(side.get(key, _ABSENT) for side in sides)) for key in theirs | ours}
    value = {key: part.value for key, part in parts.items() if part.value is not _ABSENT}
    return MergedState(value, any(part.replaced for part in parts.values()))


def change_state(library: Library, change: StateChange) -> MergedState:
    with library.changing():
        stored = _read(path := _path(library, change.file))
        before, merged = stored.get(change.name), MergedState(change.value, False)
        if before:
            # A tab that was closed while it waited for an answer has an outdated base.
            is_own = before.writer == change.writer and change.base != before.value
            merged = _merged(before.sent if is_own else change.base, change.value, before.value)
        stored[change.name] = _Stored(merged.value, change.writer, change.value)
        with replacing(path) as stream:
            stream.write(msgspec.json.encode(stored))
        return merged
