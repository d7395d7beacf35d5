"""Placement tables that are ready to search. An open-ended one is first given its placements."""

from typing import Any

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.solver.placements.table import PlacementTable
from tilefolio.solver.placements.tables import table_of


def searched_table(puzzle: Any, context: Context, limit: int | None = None) -> PlacementTable:
    """A table that has every solution, or more than `limit` distinct ones."""
    if not (table := table_of(puzzle)).open_ended:
        return table
    from tilefolio.solver.search.discovery import discovered

    return table.knowing(discovered(puzzle, context, limit))


def tried_table(puzzle: Any, catalog: Catalog) -> PlacementTable:
    """A table that has the catalog's solutions, and the wrong moves that a person might try."""
    if not (table := table_of(puzzle)).open_ended:
        return table
    from tilefolio.solver.search.discovery import tried

    return table.knowing([*table.laid_in(catalog), *tried(puzzle)])
