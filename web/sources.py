"""The puzzle that a request is about. The page sends its text each time, so none can go stale."""

import threading

from cachetools import LRUCache, cached
from msgspec import Struct

from tilefolio import solver
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.families import selected
from tilefolio.web.library import plain_name

MOST_LISTED = 120_000


@cached(LRUCache(16), condition=threading.Condition())
def parsed(name: str, text: str) -> tuple[Subject, list[InputWarning]]:
    warnings: list[InputWarning] = []
    with Context(warning=warnings.append):
        return solver.parse_puzzle(text, f"{plain_name(name)}.yaml"), warnings


class Source(Struct, frozen=True):
    name: str
    text: str
    member: str = ""

    def puzzle(self) -> Subject:
        return selected(parsed(self.name, self.text)[0], self.member or None, by_pieces=False)

    def single(self) -> Puzzle:
        return self.puzzle().single()

    def catalog(self, context: Context, limit: int | None = None) -> Catalog:
        """Every solution under its printed number, or the first few that are found."""
        return _catalog(self, limit and min(limit, MOST_LISTED), context)


@cached(LRUCache(4), key=lambda source, limit, context: (source, limit), lock=threading.Lock())
def _catalog(source: Source, limit: int | None, context: Context) -> Catalog:
    too_many = InputError(f"there are more than {MOST_LISTED:,} solutions to list.")
    most = None if limit else MOST_LISTED
    return solver.solve(source.single(), limit=limit, context=context, most=most, too_many=too_many)
