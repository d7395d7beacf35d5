"""Reading a catalog, whichever program wrote it or saved it last."""

import codecs
import difflib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import MISSING, fields, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.format import FORMAT, VERSION
from tilefolio.catalog.migrations import upgraded
from tilefolio.catalog.model import Catalog, Solutions
from tilefolio.catalog.record import Record
from tilefolio.catalog.validation import validate
from tilefolio.common import limits
from tilefolio.common.errors import InputError, option, warn

T = TypeVar("T")

_BYTES_AT_ONCE = 1 << 20
_BETWEEN_SOLUTIONS = re.compile(rb"\]\s*,")
_AGAIN = "Write it again with `tilefolio solve`."


class _Heading(Record, frozen=True):
    """The keys whose meaning no version changes."""

    format: Any = None
    version: Any = None


# The catalog's own fields, but with `solutions` left as text: a million lists would take 600 MB.
_FIELDS: list[Any] = [
    (field.name, msgspec.Raw if field.type is Solutions else field.type, *default)
    for field in fields(Catalog)
    for default in [() if field.default is MISSING else (field.default,)]
]
_File = msgspec.defstruct("_File", _FIELDS, bases=(Record,))


def read_catalog(path: str | PathLike[str]) -> Catalog:
    """Open a catalog or a challenges file. Raises InputError, with the place, if it is damaged.

    Every index and path in the result is usable. Whether the solutions are right is for `verify`.
    """
    catalog = read_unchecked(path)
    counts, listed = catalog.counts, len(catalog.solutions)
    lists_all = catalog.complete and not catalog.family and catalog.numbers is None
    if lists_all and listed not in (counts.distinct, counts.total):
        warn(
            f"lists {listed:,} solutions but counts {counts.distinct:,}, so it is taken as "
            f"incomplete, and its solutions' numbers may not be the usual ones. {_AGAIN}",
            path,
        )
        return replace(catalog, complete=False)
    return catalog


def read_unchecked(path: str | PathLike[str]) -> Catalog:
    """As `read_catalog`, but leaves counts that disagree with the list for `verify` to report."""
    try:
        data = _as_utf8(_file_bytes(Path(path)))
        _check_heading(_decode(data, _Heading))
        file: Any = _decode(data, _File)
        for place, cause in _misspelt_keys(_without_solutions(data, file), file, ""):
            raise InputError(cause, place=place or None)
        solutions = _solutions(file.solutions, len(file.placements))
        values: dict[str, Any] = msgspec.structs.asdict(file) | {"solutions": solutions}
        catalog = Catalog(**values)
        validate(catalog)
    except InputError as error:
        raise InputError(error.cause, path, error.place) from None
    except RecursionError:
        raise InputError("lists or objects are nested far too deeply for a catalog", path) from None
    return upgraded(_in_rising_order(catalog))


def _file_bytes(path: Path) -> bytes:
    try:
        limits.CATALOG_BYTES.check(path.stat().st_size)
        with path.open("rb") as stream:
            data = stream.read() if path.is_file() else stream.read(limits.CATALOG_BYTES.most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"can't be read: {getattr(error, 'strerror', error)}") from None
    limits.CATALOG_BYTES.check(len(data))
    return data


def _as_utf8(data: bytes) -> bytes:
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise InputError("is a compressed file, not a catalog. Unpack it first.")
    encoding = json.detect_encoding(data)
    if encoding == "utf-8" and data.isascii():
        return data
    # The decoder keeps back a character that is cut short, so that JSON reports the truncation.
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data).encode()
    except UnicodeDecodeError as error:
        raise InputError(
            "is not Unicode text. If it is a catalog, save it as UTF-8.",
            place=data.count(b"\n", 0, error.start) + 1,
        ) from None


def _decode(data: bytes, kind: type[T]) -> T:
    if not re.match(rb"\s*\{", data):
        what = "empty" if not data or data.isspace() else "not a catalog"
        raise InputError(f"is {what}. `tilefolio solve PUZZLE -o FILE.json` writes a catalog.")
    try:
        return msgspec.json.decode(data, type=kind, strict=False, dec_hook=as_solutions)
    except msgspec.ValidationError as error:
        raise _wrong_value(error) from None
    except msgspec.DecodeError as error:
        spot = re.search(r"(?:: )?([^:]*) \(byte (\d+)\)", str(error))
        rest = data[int(spot[2]) :] if spot else b""
        if spot is None or not re.search(rb"[]}]", rest or data[-1:]):
            cause, end = f"the catalog is cut short. {_AGAIN}", len(data.rstrip())
        else:
            cause, end = f"the JSON is damaged here or just before: {spot[1]}", int(spot[2])
        raise InputError(cause, place=data.count(b"\n", 0, end) + 1) from None


def as_solutions(_: object, rows: Any) -> Solutions:
    """msgspec's hook for the solutions of a catalog that lies within other data."""
    lists = msgspec.convert(rows, list[list[Annotated[int, msgspec.Meta(ge=0, lt=1 << 31)]]])
    limits.CELLS.check(max(map(len, lists), default=0))
    return Solutions.of(map(sorted, lists))


def _wrong_value(error: msgspec.ValidationError, within: str = "") -> InputError:
    cause, _, place = str(error).partition(" - at `$")
    cause = re.sub(r"Object missing required field `(.*)`", r"the key '\1' is missing", cause)
    for term, words in {
        "`int`": "a whole number",
        "`float`": "a number",
        "`str`": "text",
        "`bool`": "true or false",
        "`array`": "a list",
        "`object`": "an object",
        "`": "",
    }.items():
        cause = cause.replace(term, words)
    return InputError(cause[0].lower() + cause[1:], place=within + place.strip(".`") or None)


def _check_heading(heading: _Heading) -> None:
    if heading.format != FORMAT:
        raise InputError(f'is not a catalog: it lacks "format": "{FORMAT}"')
    version = heading.version
    if type(version) in (int, float) and version > VERSION:
        raise InputError(
            f"is a catalog of version {version}, and this Tilefolio reads up to {VERSION}. "
            "Install a newer Tilefolio, or solve the puzzle again with this one."
        )
    if not any(version in (known, str(known)) for known in range(1, VERSION + 1)):
        raise InputError(f"must be from 1 to {VERSION}", place="version")


def _without_solutions(data: bytes, file: Any) -> Any:
    """The rest of the file as plain values. Unlike msgspec, this sees repeated and unknown keys."""
    solutions = memoryview(file.solutions)
    for key in re.finditer(rb'"solutions"\s*:\s*', data):
        if data.startswith(solutions, key.end()):
            data = data[: key.end()] + b"[]" + data[key.end() + len(solutions) :]
            break
    return json.loads(data, object_pairs_hook=_each_key_once, parse_int=float)


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {key[:40]!r} is given twice in one object. Remove one.")
    return members


def _misspelt_keys(plain: Any, value: Any, place: str) -> Iterator[tuple[str, str]]:
    """Other programs may add keys, but one that resembles an absent key is probably a slip."""
    if isinstance(value, Record):
        absent = [name for name in value.__struct_fields__ if name not in plain]
        for key, item in plain.items():
            if key in value.__struct_fields__:
                yield from _misspelt_keys(item, getattr(value, key), f"{place}.{key}".lstrip("."))
            elif near := difflib.get_close_matches(key[:40].lower(), absent, 1, 0.8):
                yield place, f"the key {key[:40]!r} is unknown. Did you mean '{near[0]}'?"
    elif isinstance(value, tuple) and value and isinstance(value[0], Record):
        for index, record in enumerate(value):
            yield from _misspelt_keys(plain[index], record, f"{place}[{index}]")


def _solutions(raw: msgspec.Raw, placements: int) -> Solutions:
    text = memoryview(raw)
    if text[0] != ord("["):
        raise InputError("expected a list of solutions", place="solutions")
    limits.SOLUTIONS.check(
        int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("["))) - 1,
        place="solutions",
        advice=f"Solve it with {option('limit', 'N')} for fewer.",
    )
    values, sizes = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    for rows in _batches(text):
        size = np.fromiter(map(len, rows), np.int32, len(rows))
        values.append(_indices(rows, placements, sum(map(len, sizes))))
        sizes.append(size)
    return _padded(np.concatenate(values), np.concatenate(sizes))


def _batches(text: memoryview) -> Iterator[list[list[int]]]:
    start, done = 1, 0
    while start < len(text):
        gap = _BETWEEN_SOLUTIONS.search(text, start + _BYTES_AT_ONCE)
        end = gap.start() + 1 if gap else len(text) - 1
        try:
            batch = b"[" + text[start:end] + b"]"
            rows = msgspec.json.decode(batch, type=list[list[int]], strict=False)
        except msgspec.DecodeError:
            raise _first_wrong_solution(text, done) from None
        yield rows
        start, done = gap.end() if gap else len(text), done + len(rows)


def _first_wrong_solution(text: memoryview, first: int) -> InputError:
    rows = msgspec.json.decode(text, type=list[msgspec.Raw])
    for index in range(first, len(rows)):
        try:
            msgspec.json.decode(rows[index], type=list[int], strict=False)
        except msgspec.ValidationError as error:
            return _wrong_value(error, f"solutions[{index}]")
        except msgspec.DecodeError:
            break
    return InputError("expected lists of whole numbers", place="solutions")


def _indices(rows: list[list[int]], placements: int, first: int) -> NDArray[np.int32]:
    try:
        values = np.fromiter(chain.from_iterable(rows), np.int32)
        if ((values >= 0) & (values < placements)).all():
            return values
    except OverflowError:
        pass
    index, wrong = next(
        (index, value)
        for index, row in enumerate(rows, first)
        for value in row
        if not 0 <= value < placements
    )
    raise InputError(
        f"there is no placement {wrong}: the catalog has {placements}, numbered from 0",
        place=f"solutions[{index}]",
    )


def _padded(values: NDArray[np.int32], sizes: NDArray[np.int32]) -> Solutions:
    width = int(sizes.max(initial=0))
    if width > limits.CELLS.most or width * len(sizes) > max(4 * len(values), 50_000_000):
        raise InputError(
            f"has {width:,} placements, far too many for a solution",
            place=f"solutions[{sizes.argmax()}]",
        )
    array = np.full((len(sizes), width), -1, np.int32)
    array[np.arange(width) < sizes[:, None]] = values
    return Solutions(array)


def _in_rising_order(catalog: Catalog) -> Catalog:
    """Sort each solution, since the format allows any order and `Solutions` promises one."""
    array = catalog.solutions.array.view(np.uint32)  # unsigned, so that the padding sorts last
    if catalog.rings is not None and (array[:, 1:] < array[:, :-1]).any():
        uses = tuple(
            msgspec.structs.replace(
                use,
                regions=tuple(region for _, region in sorted(zip(row, use.regions, strict=True))),
            )
            for row, use in zip(catalog.solutions, catalog.rings.solutions, strict=True)
        )
        catalog = replace(catalog, rings=msgspec.structs.replace(catalog.rings, solutions=uses))
    array.sort(axis=1)
    return catalog
