"""Writing a puzzle as a clean puzzle file, or as BurrTools'."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from tilefolio.common.output import Target, output_format, replacing
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.foreign.xmpuzzle import xmpuzzle_of
from tilefolio.solver.puzzlefile.loading import read_puzzle

_WIDTH = 100


def _flow(value: Any) -> str:
    """A value on one line. Text is quoted unless every reader of YAML takes it for text."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_flow(key)}: {_flow(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_flow, value))}]"
    special = ("true", "false", "yes", "no", "on", "off", "y", "n", "null")
    if isinstance(value, str) and value.isascii() and value.isalpha():
        return value if value.lower() not in special else f'"{value}"'
    return json.dumps(value, ensure_ascii=False)


def _lines(key: str, value: Any, margin: str) -> Iterator[str]:
    start = f"{margin}{_flow(key)}:"
    if isinstance(value, dict) and value:
        yield start
        for inner, item in value.items():
            yield from _lines(inner, item, margin + "  ")
    elif isinstance(value, list) and value and all(isinstance(item, str | dict) for item in value):
        yield start
        yield from (f"{margin}  - {_flow(item)}" for item in value)
    elif isinstance(value, list) and len(start + _flow(value)) >= _WIDTH:
        line = f"{start} [{_flow(value[0])}"
        for item in map(_flow, value[1:]):
            if len(line + item) + 3 > _WIDTH:
                yield f"{line},"
                line = f"{margin}  {item}"
            else:
                line += f", {item}"
        yield f"{line}]"
    else:
        yield f"{start} {_flow(value)}"


def yaml_text(definition: Mapping[str, Any]) -> str:
    lines = (line for key, value in definition.items() for line in _lines(key, value, ""))
    return "".join(f"{line}\n" for line in lines)


def _yaml_of(puzzle: Subject) -> bytes:
    return yaml_text(puzzle.definition).encode()


_WRITERS = {"yaml": _yaml_of, "yml": _yaml_of, "xmpuzzle": xmpuzzle_of}


def convert(
    puzzle: Subject | str | os.PathLike[str], output: Target, *, member: str | None = None
) -> None:
    """Write a puzzle as clean YAML or as BurrTools' .xmpuzzle, whichever the output is named.

    `member` picks one puzzle of a family, or one problem of another program's file.
    Raises InputError if BurrTools' file can't say what the puzzle says.
    """
    write = _WRITERS[output_format(output, _WRITERS)]
    data = write(read_puzzle(puzzle, member) if isinstance(puzzle, str | os.PathLike) else puzzle)
    with replacing(output) as stream:
        stream.write(data)
