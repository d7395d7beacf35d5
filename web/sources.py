"""The puzzle that a request is about. The page sends its text each time, so none can go stale."""

from msgspec import Struct

from tilefolio import solver
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.families import selected
from tilefolio.web.kept import Kept
from tilefolio.web.shelf import plain_name

MOST_LISTED = 120_000
_PARSED = Kept[tuple[Subject, list[InputWarning]]](8)
_CATALOGS = Kept[Catalog](4)


def parsed(name: str, text: str) -> tuple[Subject, list[InputWarning]]:
    def parse() -> tuple[Subject, list[InputWarning]]:
        warnings: list[InputWarning] = []
        with Context(warning=warnings.append):
            return solver.parse_puzzle(text, f"{plain_name(name)}.yaml"), warnings

    return _PARSED.of((name, text), parse)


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
        limit = limit and min(limit, MOST_LISTED)
        too_many = InputError(f"there are more than {MOST_LISTED:,} solutions to list.")
        return _CATALOGS.of(
            (self, limit),
            lambda: solver.solve(
                self.single(),
                limit=limit,
                context=context,
                most=None if limit else MOST_LISTED,
                too_many=too_many,
            ),
        )
