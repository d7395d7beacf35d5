"""Finding the YAML files of layouts, themes and profiles, by bundled name or by path."""

from functools import cache
from importlib import resources
from os import PathLike, fspath
from os.path import exists
from pathlib import Path

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError, suggestion
from tilefolio.common.yamlfile import Node, read_yaml
from tilefolio.common.yamlnode import folded, shortened

FOLDER = Path(str(resources.files("tilefolio.layouts")))
PAPERS = FOLDER / "papers.yaml"


_read_bundled = cache(read_yaml)


@cache
def bundled(kind: str) -> dict[str, Path]:
    """The files of a kind, such as "layout" or "theme", by name."""
    folder = FOLDER if kind == "layout" else FOLDER / f"{kind}s"
    return {path.stem: path for path in sorted(folder.glob("*.yaml")) if path != PAPERS}


def read_named(kind: str, name: str | PathLike[str], beside: Path = Path()) -> Node:
    """A bundled name wins over a file of that name. Paths count from the folder `beside`."""
    text, known = fspath(name), bundled(kind)
    for each, path in known.items():
        if folded(each) == folded(text):
            return _read_bundled(path)
    path = named_file(text, beside)
    if path.suffix or (text and exists(path)):  # noqa: PTH110 (never raises)
        return read_yaml(path)
    raise InputError(f"there is no {kind} or file '{shortened(text)}'. {suggestion(text, known)}")
