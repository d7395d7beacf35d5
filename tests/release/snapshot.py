"""What a release promises, as data: its Python interface, its commands and its solution numbers.

Run with a release's own Python, this prints the JSON that the tests hold later versions to.
"""

import hashlib
import inspect
import json
import tempfile
import typing
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from tilefolio.catalog import write_listing
from tilefolio.solver import list_puzzles, load_puzzle, solve

HERE = Path(__file__).parent
PACKAGES = ("catalog", "cli", "common", "generator", "products", "solver")
RAISED = ("common.Cancelled", "common.InputWarning")  # programs catch these, and never make one
UNDOCUMENTED = ("used", "cancelled", "_depth")  # a Context's own state


def parameters(function):
    """Each parameter's place among the positional ones, and its default."""
    found = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name in UNDOCUMENTED:
            continue
        if each.kind is each.VAR_KEYWORD:
            (options,) = typing.get_args(typing.get_type_hints(function)[each.name])
            found |= {name: [None, "None"] for name in options.__annotations__}
        else:
            default = "required" if each.default is each.empty else repr(each.default)
            default = "a function" if inspect.isfunction(each.default) else default
            found[each.name] = [None if each.kind is each.KEYWORD_ONLY else place, default]
    return found


def public(name):
    package, _, name = name.partition(".")
    return getattr(import_module(f"tilefolio.{package}"), name)


def public_names():
    present = (package for package in PACKAGES if find_spec(f"tilefolio.{package}"))
    modules = {package: import_module(f"tilefolio.{package}") for package in present}
    return [f"{package}.{name}" for package, module in modules.items() for name in module.__all__]


def application():
    if hasattr(main := import_module("tilefolio.cli.main"), "application"):  # release 1.0
        return import_module("typer.main").get_command(main.application())
    return import_module("tilefolio.cli.dispatch").application()


def commands():
    """What each command's flags and arguments take, and whether they are required."""
    found = {}
    for name, command in application().commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        found[name] = {
            f"argument {place}": ["value", each.required] for place, each in enumerate(arguments, 1)
        } | {
            flag: ["switch" if each.is_flag else "value", each.required]
            for each in command.params
            if each not in arguments
            for flag in (*each.opts, *each.secondary_opts)
        }
    return found


def numbering(source, all_views=False):
    """The counts, and a digest of the listing, which has every solution under its number."""
    path = HERE.parent / source
    catalog = solve(load_puzzle(path if path.suffix else source), all_views=all_views)
    with tempfile.TemporaryDirectory() as folder:
        write_listing(catalog, listing := Path(folder, "listing.txt"))
        digest = hashlib.sha256(listing.read_bytes()).hexdigest()[:16]
    return [catalog.counts.distinct, catalog.counts.total, digest]


def _lines(value, depth):
    """JSON with a line for each entry at that depth."""
    if not depth or not value:
        return json.dumps(value)
    entries = (f"{json.dumps(key)}: {_lines(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(entries) + "\n}"


if __name__ == "__main__":
    samples = [f"release/files/{path.name}" for path in sorted(HERE.glob("files/new-*.yaml"))]
    cases = [f"cases/dom-{name}.yaml" for name in ("square", "two-rings", "chain", "nested-rings")]
    sources = [puzzle.name for puzzle in list_puzzles()] + samples + cases
    viewed = ["yasumi-4x15", "tetrahexes-4x7", "hexiamonds-6x6", "disc-flower", "didom-square"]
    promises = {
        "python": {name: parameters(public(name)) for name in public_names() if name not in RAISED},
        "commands": commands(),
        "numbers": {source: numbering(source) for source in sources},
        "numbers with all views": {source: numbering(source, True) for source in viewed},
    }
    print(_lines(promises, 2))
