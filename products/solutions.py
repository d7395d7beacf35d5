"""The catalog of a puzzle's solutions, and its listing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tilefolio import catalog, solver
from tilefolio.common.context import Context
from tilefolio.common.limits import POSITIONS
from tilefolio.common.output import Target, output_format, path_of
from tilefolio.products.overwriting import Results
from tilefolio.products.product import Outcome
from tilefolio.products.source import PuzzleSource

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog


def save_results(
    source: PuzzleSource, output: Target, search: Callable[[], "Catalog"], challenges: bool = False
) -> "Catalog":
    """Search, and write a catalog or a listing, unless that would lose the results in `output`."""
    kind = output_format(output, ("json", "txt", "zip"))
    daily = (source.member or "").casefold() == "today"
    if saved := Results.saved_in(output):
        # What can be told without a search is refused before it.
        info = source.saved.puzzle if source.saved else source.puzzle
        keeps = challenges or bool(source.saved and catalog.posed(source.saved))
        expected = Results(info.title, info.name, info.definition, challenges=keeps)
        saved.check_replacement(expected, output, daily)
    found = search()
    if saved:
        saved.check_replacement(Results.of(found), output, daily)
    (catalog.write_catalog if kind == "json" else catalog.write_listing)(found, output)
    return found


def make_catalog(source: PuzzleSource, output: Target, context: Context, **search: Any) -> Outcome:
    from tilefolio.solver.disassembly.kinds import mechanics_of

    def listed() -> "Catalog":
        found = source.solutions(context, **search)
        return solver.only_apart(found) if search.get("apart") and not found.family else found

    found = save_results(source, output, listed)
    counts, nouns = found.counts, mechanics_of(found).nouns
    words = counts_in_words(counts.distinct, counts.total, found.complete, nouns)
    words += "; only those that come apart are listed" * (found.numbers is not None)
    words += f", of {len(found.members)} members" * bool(found.family)
    words += ", every view listed" * found.all_views
    path = path_of(output)
    return Outcome((path,) if path else (), f"{path or 'Written'}: {words}")


def counts_in_words(distinct: int, total: int, complete: bool, nouns: tuple[str, str]) -> str:
    one, several = nouns
    words = f"{distinct} distinct {one if distinct == 1 else several}, {total} in total"
    return words if complete else f"{words} (incomplete: there may be more)"


def verdicts_in_words(
    distinct: int, apart: int, level: str | None, undecided: int | None = None
) -> str:
    """How many of a solid's assemblies come apart."""
    if apart == 1:
        words = f"{'It' if distinct == 1 else '1'} comes apart, at level {level}."
    elif apart:
        words = f"{'All ' * (apart == distinct)}{apart} come apart; the highest level is {level}."
    elif undecided:
        words = "None is known to come apart."
    else:
        words = f"{'It does not come' if distinct == 1 else 'None comes'} apart by sliding."
    if undecided:
        words += f" Not decided: {undecided}, past the limit {POSITIONS.variable}."
    return words
