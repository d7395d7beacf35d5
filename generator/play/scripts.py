"""The game's modules as single scripts, and the phrases in them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
# Comments that have their lines to themselves, and indents.
_SPARE = re.compile(r"^ *(?:/\*(?s:.*?)\*/ *\n?|//.*\n)|^ +|^\n", re.MULTILINE)
_TEXT = r'\s*"([^"\\]+)"'
_PHRASE = re.compile(rf"\bwords\.tr(?:\({_TEXT}|n\({_TEXT},{_TEXT})")


def _source(file: Path) -> str:
    return _SPARE.sub("", file.read_text(encoding="utf-8"))


@cache
def script(entry: str) -> str:
    """A module with all that it imports, each in a function of its own.

    A file on a disk can't load modules, and neither can a worker that it makes. Only named imports
    and exported declarations are understood.
    """
    names: dict[Path, str] = {}
    parts = ['"use strict";']

    def include(file: Path) -> str:
        if (file := file.resolve()) not in names:
            text = _IMPORT.sub(
                lambda found: f"const {found[1]} = {include(file.parent / found[2])};\n",
                _source(file),
            )
            exports = ", ".join(found[2] for found in _EXPORT.finditer(text))
            names[file], body = f"module{len(names)}", _EXPORT.sub(r"\1", text)
            parts.append(f"const {names[file]} = (() => {{\n{body}return {{{exports}}};\n}})();")
        return names[file]

    include(STATIC / "js" / entry)
    return "\n".join(parts)


def styles(*names: str) -> str:
    return "".join(_source(STATIC / "css" / f"{name}.css") for name in names)


def phrases() -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each phrase with its file: one text, or a singular and a plural."""
    for file in sorted(STATIC.rglob("*.js")):
        for found in _PHRASE.finditer(file.read_text(encoding="utf-8")):
            yield file, tuple(filter(None, found.groups()))
