"""A puzzle on the dom grid as cases: one for each ring structure."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.model.puzzle import Fixed, Polygon
from tilefolio.solver.placements.cases import FEW, Case, CaseResult, Cases
from tilefolio.solver.placements.dom.catalog import StructureResult, catalog_of
from tilefolio.solver.placements.dom.structure_cover import StructureCover
from tilefolio.solver.placements.dom.survey import Survey

METHOD = 1  # raise it whenever structures or rows are numbered anew, to void old checkpoints
_SMALL_AREA = 64  # up to which listing every structure takes a fraction of a second


def batches(puzzle: DomPuzzle, limit: int | None, explain: bool) -> Iterator["DomCases"]:
    """The cases in batches, those with short rings first if only a few solutions are wanted.

    A large form has too many structures to list them all.
    """
    survey = Survey(puzzle)
    bound, first = survey.kites.start, 0
    few = limit is not None and limit <= FEW
    while few and survey.form.area > _SMALL_AREA and bound < survey.most_positions:
        yield (cases := DomCases(survey, first, bound, explain))
        bound, first = bound + max(2, bound // 4), cases.numbers.stop
    yield DomCases(survey, first, None, explain)


class DomCases(Cases):
    """The structures from number `first` on that have at most so many kite `positions`."""

    def __init__(
        self, survey: Survey, first: int = 0, positions: int | None = None, explain: bool = False
    ) -> None:
        self.survey, self.positions = survey, positions
        self.candidates = survey.candidates(explain, positions)
        self.numbers = range(first, sum(not each.structure.fault for each in self.candidates))
        self.views, self.mirrorable = len(survey.symmetries), survey.mirrorable
        self.problem = functools.lru_cache(32)(
            lambda number: StructureCover(survey, self.candidates[number].structure)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.survey.puzzle, self.numbers.start, self.positions)

    @property
    def identity(self) -> bytes:
        puzzle = self.survey.puzzle
        pieces = [(each.shape, each.fewest, each.most, each.flip) for each in puzzle.pieces]
        fixed = [(each.piece, each.shape) for each in puzzle.fixed]
        batch = self.numbers.start, self.positions
        return repr(("dom", METHOD, puzzle.board, pieces, fixed, batch)).encode()

    def __getitem__(self, number: int) -> Case:
        survey, candidate, problem = self.survey, self.candidates[number], self.problem(number)
        symmetries = []
        if len(candidate.stabiliser) > 1 and not problem.fault:
            rows = {problem.placed(row): row for row in range(len(problem.pieces))}
            for view in candidate.stabiliser[1:]:
                images = [rows.get(survey.image(own, survey.symmetries[view]), -1) for own in rows]
                symmetries.append(np.array(images, np.int32))

        def laid(row: int) -> Fixed[Polygon]:
            piece, outline = problem.placed(row)
            return Fixed(piece, tuple(map(survey.form.in_file, outline)))

        weight, fixed = self.views // len(candidate.stabiliser), tuple(problem.start)
        return Case(
            candidate.name,
            problem.cover,
            laid,
            symmetries,
            fixed,
            weight,
            problem.fault,
            irregular=True,
        )

    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        outcomes = [
            StructureResult(
                self.candidates[own.number], own.fault, problem, own.solutions, own.total
            )
            for own in results
            for problem in [self.problem(own.number) if own.total else None]
        ]
        rejected = self.candidates[self.numbers.stop :]
        outcomes += [
            StructureResult(candidate, candidate.structure.fault) for candidate in rejected
        ]
        return catalog_of(self.survey, outcomes, complete, all_views)


def _rebuilt(puzzle: DomPuzzle, first: int, positions: int | None) -> DomCases:
    return DomCases(Survey(puzzle), first, positions)
