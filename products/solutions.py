"""The catalog of a puzzle's solutions, and its listing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tilefolio import catalog
from tilefolio.common.context import Context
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
        keeps = challenges or bool(source.saved and source.saved.challenges)
        expected = Results(info.title, info.name, info.definition, challenges=keeps)
        saved.check_replacement(expected, output, daily)
    found = search()
    if saved:
        saved.check_replacement(Results.of(found), output, daily)
    (catalog.write_catalog if kind == "json" else catalog.write_listing)(found, output)
    return found


def make_catalog(source: PuzzleSource, output: Target, context: Context, **search: Any) -> Outcome:
    found = save_results(source, output, lambda: source.solutions(context, **search))
    words = counts_in_words(found.counts.distinct, found.counts.total, found.complete)
    words += f", of {len(found.members)} members" * bool(found.family)
    words += ", every view listed" * found.all_views
    path = path_of(output)
    return Outcome((path,) if path else (), f"{path or 'Written'}: {words}")


def counts_in_words(distinct: int, total: int, complete: bool) -> str:
    words = f"{distinct} distinct solution{'' if distinct == 1 else 's'}, {total} in total"
    return words if complete else f"{words} (incomplete: there may be more)"
