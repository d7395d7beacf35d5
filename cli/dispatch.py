"""Makes a command of each product and each file in commands/, runs one, and reports errors."""

import inspect
import io
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, get_type_hints, is_typeddict

import click

from tilefolio.cli.progress import running, say
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.common.options import Option, as_flag, declared, flags_of
from tilefolio.products.source import PuzzleSource
from tilefolio.solver.options import MemberOptions, RunOptions

if TYPE_CHECKING:
    from tilefolio.products.product import Product

_OWN = sorted(file.stem for file in Path(__file__).with_name("commands").glob("[a-z]*.py"))
_HELP = ["-h", "--help"]
# Commands that other folders declare. Reading them from entry points would slow --help by a sixth.
_ELSEWHERE = {"serve": "tilefolio.web.command"}


def _flag(name: str, option: Option, required: bool = False) -> click.Option:
    flags = [f"{flag}/--no-{flag[2:]}" if option.negatable else flag for flag in flags_of(name)]
    settings: dict[str, Any] = {"is_flag": True, "default": None}
    if option.kind is not bool:
        kind = option.kind if option.least is None else click.IntRange(option.least)
        settings = {"type": kind, "metavar": option.metavar, "required": required}
    default = "" if option.default is None or option.kind is bool else f"Default: {option.default}."
    return click.Option([*flags, name], help=f"{option.help} {default}".strip(), **settings)


def _module(name: str) -> ModuleType:
    return import_module(_ELSEWHERE.get(name, f"tilefolio.cli.commands.{name}"))


def _command(name: str) -> click.Command:
    module = _module(name)
    function, without = module.command, getattr(module, "WITHOUT", ())
    own = declared(function)
    hints = get_type_hints(function)
    groups = {key: declared(hint) for key, hint in hints.items() if is_typeddict(hint)}
    picking = declared(MemberOptions) if hints.get("puzzle") is PuzzleSource else {}
    parameters: list[click.Parameter] = []
    arguments, outputs = [], []
    for key, each in inspect.signature(function).parameters.items():
        required = each.default is each.empty
        if key in groups:
            parameters += [
                _flag(*option) for option in groups[key].items() if option[0] not in without
            ]
        elif each.kind is each.KEYWORD_ONLY:
            parameters.append(_flag(key, own[key], required))
            outputs += [key] * (own[key].kind is Path)
        else:
            shown = own[key].metavar if required else f"[{own[key].metavar}]"
            parameters.append(click.Argument([key], required, type=own[key].kind, metavar=shown))
            arguments.append(f"{own[key].metavar}: {own[key].help}")

    parameters += [_flag(*option) for option in picking.items()]

    def call(**values: Any) -> None:
        given = {key: value for key, value in values.items() if value is not None}
        for output in given.keys() & outputs:
            from tilefolio.products.overwriting import refuse_to_replace

            refuse_to_replace(given[output], [given[key] for key in given.keys() - outputs])
        for key, group in groups.items():
            given[key] = {option: given.pop(option) for option in group if option in given}
        if picking:
            picked = {option: given.pop(option) for option in picking if option in given}
            given["puzzle"] = PuzzleSource(given.get("puzzle", ""), **picked)
        function(**given)

    return _documented(name, call, parameters, function, arguments)


def _product_command(product: "Product") -> click.Command:
    source, run_options = product.source, declared(RunOptions)
    output = inspect.signature(product.make).parameters["output"]
    needs_source = "fit_test" not in product.options
    shown = source.metavar if needs_source else f"[{source.metavar}]"
    parameters = [
        click.Argument(["source"], needs_source, metavar=shown),
        _flag("output", replace(product.output, kind=Path), output.default is output.empty),
        *(_flag(*option) for option in (product.options | run_options).items()),
    ]

    def call(source: str | None, output: Path | None, **values: Any) -> None:
        where = {key: values.pop(key) for key in run_options}
        given = {key: value for key, value in values.items() if value is not None}
        with running(source or product.title, **where) as context:
            outcome = product.make(source, output, context=context, **given)
        say(outcome)

    arguments = [f"{source.metavar}: {source.help}"]
    return _documented(product.name, call, parameters, product.make, arguments)


def _documented(
    name: str,
    call: Callable[..., None] | None,
    parameters: list[click.Parameter],
    function: object,
    arguments: list[str],
) -> click.Command:
    """A command whose help is the function's docstring, and a line on each argument."""
    text = "\n\n".join([inspect.getdoc(function) or "", *arguments])
    summary = text.partition("\n")[0]
    return click.Command(name, callback=call, params=parameters, help=text, short_help=summary)


def _commands(first_word: str) -> list[click.Command]:
    own = [*_OWN, *_ELSEWHERE]
    if first_word in own:
        return [_command(first_word)]
    from tilefolio.products.table import PRODUCTS

    if first_word in PRODUCTS:
        return [_product_command(PRODUCTS[first_word])]
    if first_word in _HELP:  # it lists only their summaries, so their flags are not built
        functions = {name: _module(name).command for name in own}
        functions |= {name: product.make for name, product in PRODUCTS.items()}
        return [_documented(name, None, [], each, []) for name, each in functions.items()]
    return [*map(_command, own), *map(_product_command, PRODUCTS.values())]


def application(first_word: str = "") -> click.Group:
    """The commands: only the one that `first_word` names, if any, since each takes time to load."""
    group = click.Group(
        commands=_commands(first_word),
        help="Find every solution of a tiling puzzle, and make books and puzzle kits of them.",
        context_settings={"help_option_names": _HELP, "max_content_width": 100},
    )
    return click.version_option(package_name="tilefolio", message="%(prog)s %(version)s")(group)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    text = message.worded(as_flag) if isinstance(message, InputWarning) else message
    say(f"warning: {text}", sys.stderr)


def run() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a title must not crash an ASCII terminal
            stream.reconfigure(errors="replace")
    try:
        with warnings.catch_warnings(action="default", category=InputWarning):
            warnings.showwarning = _show_warning
            app = application("".join(sys.argv[1:2]))
            return app.main(prog_name="tilefolio", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    except InputError as error:
        fault = error
    except OSError as error:
        fault = InputError(error.strerror or str(error), error.filename)
    except MemoryError:
        fault = InputError("out of memory. Pass --limit, or try a smaller puzzle.")
    say(f"error: {fault.worded(as_flag)}", sys.stderr)
    return 2
