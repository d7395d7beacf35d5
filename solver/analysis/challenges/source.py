"""Where `find` and `challenges` get their solutions: from a list if they can, or by search."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tilefolio.catalog.families import require_single
from tilefolio.catalog.matching import same_geometry
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import warn
from tilefolio.solver.analysis.challenges.moves import Move
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.solving import describe


def most_listed(puzzle: Puzzle) -> int:
    """With more distinct solutions than this, the puzzle counts as too large to list."""
    # On a board of many cells each solution takes far longer to find.
    return 500 if len(puzzle.board) > 100 else 20_000


def puzzle_and_catalog(source: Subject | Catalog) -> tuple[Puzzle, Catalog | None]:
    """The puzzle, and the catalog too if it has all that is needed here. It may be incomplete."""
    if not isinstance(source, Catalog):
        return source.single(), None
    puzzle = puzzle_of(source)
    if source.numbers is not None:  # it leaves assemblies out
        return puzzle, None
    if same_geometry(source, describe(puzzle)):
        return puzzle, source
    warn_of_search("the catalog lacks some of Tilefolio's own keys, or doesn't fit its definition")
    return puzzle, None


def puzzle_of(catalog: Catalog) -> Puzzle:
    """The puzzle that a catalog records."""
    require_single(catalog)
    info = catalog.puzzle
    # Its file's warnings were given when that was read. A choice of its pieces would add others.
    with Context(warning=lambda _: None):
        read = puzzle_from_definition(info.definition, info.name, f"the catalog of {info.name}")
    return read.single()


def warn_of_search(cause: str) -> None:
    warn(f"{cause}, so the puzzle is solved again. Any numbers are those of its complete booklet.")


def with_laid(puzzle: Puzzle, moves: Iterable[Move]) -> Puzzle:
    """The puzzle with these pieces fixed too. Its solutions, in all views, extend them."""
    changes: dict[str, Any] = {"fixed": (*puzzle.fixed, *moves)}
    return replace(puzzle, **changes)
