"""Each option is declared once, as a key of a TypedDict beside the code that uses it:

    class SheetOptions(TypedDict, total=False):
        dpi: Annotated[int | None, Option("N", "For PNG: dots per inch.", default=200)]

The library takes `**options: Unpack[SheetOptions]`, and front ends read `declared(SheetOptions)`.
A module of declarations imports no heavy package, and neither does its package's __init__.py.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints


@dataclass(frozen=True)
class Option:
    """What a front end needs to offer an option."""

    metavar: str  # what the value is, such as LENGTH; empty for a switch
    help: str  # front ends add the default to it
    default: Any = None
    least: int | None = None  # of a whole number
    choices: tuple[str, ...] = ()  # values to offer; the library checks what it is given
    negatable: bool = False  # a switch for which "off" differs from "not given"
    kind: type = str  # bool, int, float, Path or str. `declared` takes it from a plain annotation


def declared(options: object) -> dict[str, Option]:
    """The options among a TypedDict's keys or a function's parameters, by name."""
    found = {}
    for name, hint in get_type_hints(options, include_extras=True).items():
        if get_origin(hint) is Annotated:
            accepted, declaration = get_args(hint)
            kinds = set(get_args(accepted) or [accepted]) - {NoneType}
            kind = kinds.pop() if kinds in ({bool}, {int}, {float}, {Path}) else declaration.kind
            found[name] = replace(declaration, kind=kind)
    return found


def with_defaults(options: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """The value of every option: the given one, or its default if that is absent or None."""
    return {
        name: each.default if given.get(name) is None else given[name]
        for name, each in declared(options).items()
    }


# The flags that don't follow from their option's name.
_FLAGS = {
    "all_views": ["--all"],
    "as_json": ["--json"],
    "jobs": ["--jobs", "-j"],
    "output": ["--output", "-o"],
}


def flags_of(name: str) -> list[str]:
    """An option's flags on the command line."""
    return _FLAGS.get(name, [f"--{name.replace('_', '-')}"])


def as_flag(name: str, value: str = "") -> str:
    """An option as a message should mention it."""
    flag = flags_of(name)[0].replace("--", "--no-" if value == "False" else "--")
    return flag if value in ("", "True", "False") else f"{flag} {value}"
