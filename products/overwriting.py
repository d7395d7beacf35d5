"""Which files a product or a command may replace: our own, if nothing of value is lost."""

import json
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tilefolio import catalog
from tilefolio.catalog.format import is_catalog
from tilefolio.common.errors import InputError
from tilefolio.common.output import Target, left_alone, path_of
from tilefolio.common.tags import tag_of

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog

_HEAD = 1 << 16  # bytes
_CENSUS = re.compile(rb'"format"\s*:\s*"tilefolio-census"')
_LISTING = re.compile(rb"(?:\xef\xbb\xbf)?# (.*?)\r?\n# Solutions: \d+ distinct")
# How the files of releases without tags begin. An editor that saves one begins it otherwise.
_XML = rb'<\?xml version="1.0" encoding="utf-8"\?>\n'
_UNTAGGED = {
    "svg": _XML + rb'(<svg xmlns=[^>]*mm" viewBox[^>]*>\n <title>.*</title>\n <desc>'
    rb'|<svg baseProfile="full"[^>]*mm" xmlns=.*<g stroke-linecap="round" stroke-linejoin="round")',
    "dxf": rb"(999\n.*\n)+  0\nSECTION\n(?s:.*)\nCREATED_BY_EZDXF\n",
    "stl": rb"Tilefolio, in millimetres {55}",
    "3mf": rb'<\?xml[^>]*>\n<model [^>]*>.*<metadata name="Application">Tilefolio</metadata>',
}


def refuse_to_replace(output: Path, inputs: Iterable[object] = (), same: bytes = b"") -> None:
    """Raise if `output` is one of the inputs, or a file that isn't as Tilefolio wrote it.

    An empty file may be replaced, and so may one whose contents are `same`.
    """
    # Unlike Path's methods, these accept text that is too long for a file's name.
    if not os.path.isfile(output):  # noqa: PTH113
        return
    if any(os.path.exists(str(each)) and output.samefile(str(each)) for each in inputs):  # noqa: PTH110
        raise InputError("is an input of this command. Write to another file.", output)
    size = output.stat().st_size
    if size and not ((size == len(same) and output.read_bytes() == same) or _is_ours(output)):
        raise left_alone(output, "exists, and is not as Tilefolio wrote it")


def _is_ours(path: Path) -> bool:
    kind = path.suffix.lower().removeprefix(".")
    if kind == "json":
        return is_catalog(path) or bool(_CENSUS.search(_head(path)))
    if kind in ("txt", "zip"):
        return bool(_LISTING.match(_head(path)))
    data = path.read_bytes()
    if kind == "pdf":  # a viewer that adds notes appends to the file, or becomes its producer
        ours = b"/Creator (Tilefolio)" in data and b"% ReportLab generated" in data[-1024:]
        return ours and data.count(b"\n%%EOF") == 1
    if tag := tag_of(data, kind):
        return tag.intact
    if kind == "png":
        return _is_untagged_preview(path, data)
    if kind == "3mf":
        data = _zipped_head(path, "3D/3dmodel.model", 3)
    return kind in _UNTAGGED and bool(re.match(_UNTAGGED[kind], data))


def _is_untagged_preview(path: Path, data: bytes) -> bool:
    """Before tags, a model's preview was a PNG without metadata, written with the model."""
    model = path.with_suffix(".3mf")
    return (
        data[37:41] == b"IDAT"  # the first chunk after the header
        and model.is_file()
        and abs(model.stat().st_mtime - path.stat().st_mtime) < 2
        and not tag_of(model.read_bytes(), "3mf")
        and _is_ours(model)
    )


def _head(path: Path) -> bytes:
    if path.suffix.lower() == ".zip":
        return _zipped_head(path, None, 1)
    with path.open("rb") as stream:
        return stream.read(_HEAD)


def _zipped_head(path: Path, member: str | None, members: int) -> bytes:
    """The start of a member, or of the first, if the archive has just so many."""
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            if len(names := archive.namelist()) != members:
                return b""
            with archive.open(member or names[0]) as stream:
                return stream.read(_HEAD)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return b""


class Results(NamedTuple):
    """What a catalog, listing or census holds, as far as that decides which may replace which."""

    title: str
    name: str | None = None  # a listing doesn't tell
    definition: Mapping[str, Any] | None = None
    complete: bool = True
    challenges: bool = False
    listed: int | None = None  # solutions of a family, where `keep` and `having` leave some out
    all_views: bool = False

    @staticmethod
    def of(found: "Catalog") -> "Results":
        info, own = found.puzzle, [each.catalog for each in found.members if each.catalog]
        listed = sum(len(each.solutions) for each in (found, *own)) if found.family else None
        return Results(
            info.title,
            info.name,
            info.definition,
            found.complete,
            bool(catalog.posed(found)),
            listed,
            found.all_views,
        )

    @staticmethod
    def of_census(complete: bool) -> "Results":
        return Results("the census", "", {}, complete)

    @staticmethod
    def saved_in(target: Target) -> "Results | None":
        """None if there is no such file, or if it is damaged and so worth nothing."""
        if not (path := path_of(target)) or not os.path.isfile(path):  # noqa: PTH113
            return None
        if heading := _LISTING.match(head := _head(path)):
            title = heading[1].decode(errors="replace")
            return Results(title, complete=b"\n# Incomplete: " not in head)
        try:
            if _CENSUS.search(head):
                return Results.of_census(bool(json.loads(path.read_bytes()).get("complete")))
            return Results.of(catalog.read_catalog(path))
        except (InputError, ValueError):
            return None

    def _is_of_the_same_puzzle(self, new: "Results") -> bool:
        """A puzzle file that has been edited keeps its name, and one that was renamed its rules."""
        if self.name is None:
            return self.title.split() == new.title.split()
        return self.name == new.name or self.definition == new.definition

    def check_replacement(self, new: "Results", target: Target, daily: bool = False) -> None:
        """Raise if `new` would lose these. `daily` is a member that changes from day to day."""
        same_family = daily and self.title.rpartition(": ")[0] == new.title.rpartition(": ")[0]
        if not (same_family or self._is_of_the_same_puzzle(new)):
            cause = f"holds the results of another puzzle, {self.title}"
        elif self.challenges and not new.challenges:
            cause = "holds challenges, which this would lose"
        elif self.complete and not new.complete:
            cause = "holds complete results, and these are cut off"
        elif (
            (self.definition, self.all_views) == (new.definition, new.all_views)
            and self.complete
            and new.listed is not None
            and new.listed < (self.listed or 0)
        ):
            cause = f"lists {self.listed} solutions, and this would list only {new.listed}"
        else:
            return
        raise left_alone(Path(str(path_of(target))), cause)
