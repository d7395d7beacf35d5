"""The placement table of a puzzle on the dom grid."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilefolio.catalog.model import Catalog
from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.placements.cases import Case, Cases
from tilefolio.solver.placements.dom.cases import batches
from tilefolio.solver.placements.dom.catalog import catalog_of
from tilefolio.solver.placements.dom.survey import Survey
from tilefolio.solver.placements.polygons import PolygonTable


@dataclass(frozen=True)
class DomTable(PolygonTable):
    """The search has one case for each structure of kite rings."""

    puzzle: DomPuzzle

    has_one_case = False
    caveat = "on the dom grid, that means none whose regions meet along whole hypotenuses."

    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator[Cases]:
        yield from batches(self.puzzle, limit, explain)

    def case(self, name: str = "") -> Case:
        for cases in batches(self.puzzle, 1, False):
            for number in cases.numbers:
                if cases.candidates[number].name == name:
                    return cases[number]
        raise KeyError(name)

    def case_of(self, catalog: Catalog, solution: int) -> tuple[str, int]:
        assert catalog.rings
        use = catalog.rings.solutions[solution]
        return catalog.rings.structures[use.structure].name, use.view

    def describe(self) -> Catalog:
        return catalog_of(Survey(self.puzzle), [], complete=False)
