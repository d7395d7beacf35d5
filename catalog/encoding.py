"""Writing a catalog: the same bytes every time, with a record or a solution to a line."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tilefolio.catalog.format import FORMAT
from tilefolio.catalog.model import Catalog, Solutions, judged_by_faces
from tilefolio.catalog.space import is_solid
from tilefolio.common.output import Target, replacing

_PLACEMENTS_AT_ONCE = 200_000
_KEYS = """puzzle counts complete all_views family marks board pieces glyphs placements fixed
    symmetries partial_symmetries key rings challenges members disassemblies"""
_ALWAYS = ("complete", "placements")


def write_catalog(catalog: Catalog, path: Target) -> None:
    """Save the catalog as JSON. If that fails, a file already at `path` is left as it was."""
    with replacing(path) as stream:
        stream.writelines(_object(_document(catalog), b""))
        stream.write(b"\n")


def _version(catalog: Catalog) -> int:
    """The lowest version whose readers would not misread the catalog."""
    own = (_version(member.catalog) for member in catalog.members if member.catalog)
    if (
        judged_by_faces(catalog)
        or catalog.partial_symmetries
        or catalog.numbers is not None
        or any(each.kind != "starts" for each in catalog.challenges)
        or 3 in own
    ):
        return 3
    named = any(each.pieces is not None for each in catalog.challenges)
    return 2 if named or catalog.family or catalog.board.spare or is_solid(catalog) else 1


def _document(catalog: Catalog) -> dict[str, Any]:
    """The file's keys in order: what a reader wants to see first, and then the long lists."""
    present = {"format": FORMAT, "version": _version(catalog)} | {
        key: value for key in _KEYS.split() if (value := getattr(catalog, key)) or key in _ALWAYS
    }
    if catalog.numbers is not None:
        present["numbers"] = catalog.numbers
    return {**_plain(msgspec.to_builtins(present, enc_hook=list)), "solutions": catalog.solutions}


def _plain(value: Any) -> Any:
    """The value with its whole numbers as integers, so that 3 and 3.0 give the same bytes."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _line(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _object(members: dict[str, Any], indent: bytes) -> Iterator[bytes]:
    inner = indent + b"  "
    for index, (key, value) in enumerate(members.items()):
        yield (b",\n" if index else b"{\n") + inner + _line(key) + b": "
        if isinstance(value, Solutions):
            yield from _list(_solution_lines(value, inner + b"  "), inner)
        elif _is_table(value):
            yield from _list(map(_line, value), inner)
        elif isinstance(value, dict) and any(map(_is_table, value.values())):
            yield from _object(value, inner)
        else:
            yield _line(value)
    yield b"\n" + indent + b"}"


def _list(lines: Iterable[bytes], indent: bytes) -> Iterator[bytes]:
    before = b"["
    for line in lines:
        yield before + b"\n  " + indent + line
        before = b","
    yield b"[]" if before == b"[" else b"\n" + indent + b"]"


def _solution_lines(solutions: Solutions, indent: bytes) -> Iterator[bytes]:
    """Many lines at a time: one by one is slow, and all at once fills the memory."""
    step = 1 + _PLACEMENTS_AT_ONCE // (1 + solutions.array.shape[1])
    for start in range(0, len(solutions), step):
        text = msgspec.json.encode(solutions.array[start : start + step].tolist())[1:-1]
        yield text.replace(b",-1", b"").replace(b"-1", b"").replace(b"],", b"],\n" + indent)
