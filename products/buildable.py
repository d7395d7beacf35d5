"""Keeps products from offering an assembly of a solid that can't be built."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from tilefolio import solver
from tilefolio.common.context import Cancelled, Context, Progress
from tilefolio.common.errors import InputError, option, warn
from tilefolio.common.limits import POSITIONS
from tilefolio.common.options import Option
from tilefolio.products.source import PuzzleSource

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog
    from tilefolio.catalog.disassembly import Disassembly
    from tilefolio.solver.model.puzzle import Puzzle

_SHORT_SEARCHES = (1, 30, 1000)  # assemblies, each tried if the one before found none to build
_SHORT_SECONDS = 20
_OVERRIDE = f"If its pieces must be turned to go in, pass {option('allow_locked')}."


class LockedOptions(TypedDict, total=False):
    allow_locked: Annotated[
        bool, Option("", "Go on even if a solid doesn't come apart by sliding: it may need turns.")
    ]


def allows_locked(options: Mapping[str, Any]) -> bool:
    return bool(options.get("allow_locked"))


def _refusal(
    found: Sequence["Disassembly"], every: bool, name: str, overridable: bool = True
) -> InputError:
    """`every` tells whether these are all the assemblies that there are."""
    if undecided := sum(each.verdict == "undecided" for each in found):
        cause = (
            f"no assembly is known to come apart, and {undecided} of {len(found)} are not decided. "
            f"For a longer search, raise the environment variable {POSITIONS.variable}."
        )
    elif len(found) == 1:
        cause = f"its {'only' if every else 'first'} assembly does not come apart by sliding."
    else:
        cause = (
            f"none of its {'first ' * (not every)}{len(found)} assemblies comes apart by sliding."
        )
    return InputError(f"{cause} {_OVERRIDE}" if overridable else cause, name)


def require_buildable(catalog: "Catalog", name: str, overridable: bool = True) -> None:
    """Raise if assemblies were tested, and none of them comes apart."""
    parts = [catalog, *(member.catalog for member in catalog.members if member.catalog)]
    found = [each for part in parts for each in part.disassemblies]
    if found and not any(each.comes_apart for each in found):
        every = catalog.complete and len(found) >= catalog.counts.distinct
        raise _refusal(found, every, name, overridable)


def buildable_numbers(
    catalog: "Catalog", numbers: Iterable[int], name: str, quiet: bool
) -> list[int]:
    """Of the solutions with these numbers, those that can be built. There must be one."""
    asked = list(numbers)
    if not (locked := [n for n in asked if not catalog.can_be_built(n - 1)]):
        return asked
    require_buildable(catalog, name)
    if kept := [n for n in asked if catalog.can_be_built(n - 1)]:
        if not quiet:
            warn(f"left out {len(locked)} of these assemblies: sliding can't build them.", name)
        return kept
    found = catalog.disassembly(locked[0] - 1)
    good = [str(each.solution + 1) for each in catalog.disassemblies if each.comes_apart]
    raise InputError(
        f"assembly {locked[0]} {found.words if found else ''}. These come apart: "
        f"{', '.join(good[:10])}{', ...' * bool(good[10:])}." + f" {_OVERRIDE}" * (not quiet),
        name,
    )


def _short_search(puzzle: "Puzzle", limit: int, context: Context) -> "Catalog | None":
    """The first assemblies, or None if time runs out."""
    end = time.monotonic() + _SHORT_SECONDS

    def watch(progress: Progress) -> None:
        context.report(progress)
        if time.monotonic() > end:
            raise Cancelled

    try:
        short = Context(context.jobs, progress=watch, warning=context.warning)
        return solver.solve(puzzle, limit=limit, apart=False, context=short)
    except Cancelled:
        context.check()
        return None


def check_kit(source: PuzzleSource, context: Context, in_box: bool = False) -> None:
    """Before a solid's parts are made, a short search must find an assembly that comes apart.

    With `in_box`, the box that a block of cubes gets is in the way.
    """
    from tilefolio.solver.disassembly.kinds import mechanics_of

    if not mechanics_of(source.puzzle).any_apart(_short_trials(source, context, in_box)):
        cause = "a short search found no assembly, so it is not known whether one comes apart."
        warn(cause, source.name)


def _short_trials(source: PuzzleSource, context: Context, in_box: bool) -> Iterator["Disassembly"]:
    """Takes more and more assemblies apart, and refuses the kit when it runs out of them.

    It yields nothing if no assembly is found in time.
    """
    from tilefolio.catalog.space import fills_a_box
    from tilefolio.solver.disassembly.disassembler import Disassembler

    found: list[Disassembly] = []
    for limit in _SHORT_SEARCHES:
        if (catalog := _short_search(source.puzzle.whole, limit, context)) is None:
            break
        if not len(catalog.solutions):
            raise InputError(
                f"it has no assembly. To make its parts anyway, pass {option('allow_locked')}.",
                source.name,
            )
        boxed = in_box and fills_a_box(catalog)
        disassembler, found = Disassembler(catalog, context), []
        for solution in range(len(catalog.solutions)):
            found.append(disassembler.disassembly(solution, in_holder=boxed))
            yield found[-1]
        if catalog.complete:
            raise _refusal(found, True, source.name)
    if found:
        raise _refusal(found, False, source.name)


def first_to_build(source: PuzzleSource, context: Context) -> "Catalog":
    """A few solutions, of which one can be built if a short search finds such a one."""
    from tilefolio.catalog.families import buildable

    for limit in _SHORT_SEARCHES:
        catalog = solver.solve(source.puzzle.single(), limit=limit, context=context)
        if catalog.complete or next(buildable(catalog), None) is not None:
            break
    return catalog
