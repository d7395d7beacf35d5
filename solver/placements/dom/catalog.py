"""The catalog of a dom puzzle, in the order that docs/internals/kite-rings.md gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog import model, rings
from tilefolio.catalog.migrations import with_keys
from tilefolio.solver.placements.cases import Permutation
from tilefolio.solver.placements.cover import Rows, stacked
from tilefolio.solver.placements.dom import diagrams
from tilefolio.solver.placements.dom.glyphs import at_origin, exact_point, glyphs_of, top_left
from tilefolio.solver.placements.dom.outlines import grid_lines, matrix_of, polygon_path
from tilefolio.solver.placements.dom.plane import reading
from tilefolio.solver.placements.dom.structure_cover import StructureCover
from tilefolio.solver.placements.dom.survey import Candidate, Placed, Survey
from tilefolio.solver.placements.images import image, least_images, ordered
from tilefolio.solver.placements.records import piece_records, puzzle_info

_MOST_FAILURES = 100  # structures without solutions that a catalog lists, of either kind


@dataclass(frozen=True)
class StructureResult:
    candidate: Candidate
    fault: str | None  # why it needed no search
    problem: StructureCover | None = None  # only if there are solutions
    solutions: Rows = field(default_factory=lambda: stacked([]))  # one from each class
    total: int = 0

    @property
    def placed(self) -> dict[int, Placed]:
        """The problem's rows that its solutions use."""
        rows = np.unique(self.solutions[self.solutions >= 0]).tolist()
        return {row: self.problem.placed(row) for row in rows} if self.problem else {}


def counts_of(outcomes: Sequence[StructureResult]) -> model.Counts:
    distinct = sum(len(outcome.solutions) for outcome in outcomes)
    return model.Counts(distinct, sum(outcome.total for outcome in outcomes))


def catalog_of(
    survey: Survey, outcomes: Sequence[StructureResult], complete: bool, all_views: bool = False
) -> model.Catalog:
    form, listed = survey.form, _listed(outcomes)
    number = _placements(survey, outcomes, complete)
    views = [
        np.array([number[survey.image(placed, symmetry)] for placed in number], np.int32)
        for symmetry in survey.symmetries
    ]
    glyphs = glyphs_of(survey, number)
    glyph_number = {shape: index for index, shape in enumerate(glyphs)}
    groups = [_Group(survey, outcome, number, views) for outcome in listed]
    shown = views if all_views else views[:1]
    lines = [group.solutions(index, shown) for index, group in enumerate(groups)]
    matrices = [matrix_of(form, symmetry) for symmetry in survey.symmetries]
    return model.Catalog(
        puzzle=puzzle_info(survey.puzzle),
        board=model.Board(
            polygon_path(form, form.outline),
            grid_lines(form, form.base),
            grid="dom",
            loose=survey.puzzle.has_loose_grid,
        ),
        pieces=piece_records(survey.puzzle),
        glyphs=tuple(glyphs.values()),
        placements=tuple(
            model.Placement(
                glyph_number[at_origin(placed)], exact_point(top_left(placed.outline), form.offset)
            )
            for placed in number
        ),
        solutions=model.Solutions(stacked([rows for rows, _ in lines])),
        counts=counts_of(outcomes),
        complete=complete,
        all_views=all_views,
        symmetries=tuple(
            model.Symmetry.of(matrix, view.tolist())
            for matrix, view in zip(matrices, views, strict=True)
        ),
        partial_symmetries=tuple(
            model.Symmetry.of(
                matrix_of(form, mirror),
                (number.get(survey.image(placed, mirror), -1) for placed in number),
            )
            for mirror in survey.partial_symmetries
        ),
        fixed=tuple(sorted(number[placed] for placed in survey.fixed)),
        rings=rings.Rings(
            grids=diagrams.grids_of(survey),
            segments=diagrams.segments_of(survey),
            structures=tuple(group.record for group in groups),
            solutions=tuple(use for _, uses in lines for use in uses),
            abridged=len(listed) < len(outcomes),
        ),
    )


def _listed(outcomes: Sequence[StructureResult]) -> list[StructureResult]:
    """The structures to list: all with solutions, and the first few without."""
    searched = [outcome for outcome in outcomes if not outcome.fault]
    empty = [outcome.candidate for outcome in searched if not outcome.total]
    dropped = set(empty[_MOST_FAILURES:])
    rejected = [outcome for outcome in outcomes if outcome.fault]
    rejected.sort(key=lambda outcome: len(outcome.candidate.structure.positions))
    kept = [outcome for outcome in searched if outcome.candidate not in dropped]
    return kept + rejected[:_MOST_FAILURES]


def _placements(
    survey: Survey, outcomes: Sequence[StructureResult], complete: bool
) -> dict[Placed, int]:
    used = {*survey.fixed, *(placed for outcome in outcomes for placed in outcome.placed.values())}
    # In a complete list, every mirror image that can be made is a view of a listed solution.
    views = survey.symmetries + ([] if complete else survey.partial_symmetries)
    images = (survey.image(placed, symmetry) for placed in used for symmetry in views)
    closed = {placed for placed in images if placed.piece >= 0}
    order = sorted(closed, key=lambda placed: list(map(reading, placed.outline)))
    return {placed: index for index, placed in enumerate(order)}


class _Group:
    """One structure's solutions, in the catalog's placements."""

    def __init__(
        self,
        survey: Survey,
        outcome: StructureResult,
        number: dict[Placed, int],
        views: list[Permutation],
    ) -> None:
        candidate, problem = outcome.candidate, outcome.problem
        stabiliser = [views[view] for view in candidate.stabiliser[1:]]
        self._regions: dict[int, list[int]] = {}
        self._rows = outcome.solutions
        if problem:
            numbers = np.full(len(problem.pieces) + 1, -1, np.int32)
            for row, placed in outcome.placed.items():
                numbers[row] = number[placed]
            rows = least_images(numbers[outcome.solutions], stabiliser)
            self._rows = rows[:, (rows >= 0).any(axis=0)]
            placements = list(number)
            for used in np.unique(self._rows[self._rows >= 0]).tolist():
                self._regions[used] = problem.regions(problem.row_of(placements[used]))
        inner: NDArray[np.bool_] = np.isin(
            self._rows, [used for used, regions in self._regions.items() if regions[-1]]
        )
        parts = least_images(np.where(inner, self._rows, np.int32(-1)), stabiliser)
        record = rings.Structure(
            name=candidate.name,
            regions=diagrams.regions_of(survey, candidate.structure),
            kite_placings=diagrams.kite_placings(survey, candidate.structure),
            distinct=len(self._rows),
            total=outcome.total,
            rejected=outcome.fault,
            inner_parts=len(np.unique(parts, axis=0)) if inner.any() else 0,
        )
        self.record = with_keys(record)

    def solutions(
        self, structure: int, views: Sequence[Permutation]
    ) -> tuple[Rows, list[rings.RingUse]]:
        """Each solution in each of the views, once, in the catalog's order."""
        marked = [
            np.insert(image(self._rows, view), self._rows.shape[1], index, axis=1)
            for index, view in enumerate(views)
        ]
        lines = ordered(stacked(marked))
        fresh = np.ones(len(lines), bool)
        fresh[1:] = (lines[1:, :-1] != lines[:-1, :-1]).any(axis=1)
        regions = [{int(view[p]): own for p, own in self._regions.items()} for view in views]
        uses, shared = [], dict[rings.RingUse, rings.RingUse]()  # most are alike: keep them once
        for line in lines[fresh]:
            *placements, view = (number for number in line.tolist() if number >= 0)
            kites = tuple(p for p in placements if len(regions[view][p]) > 1)
            where = tuple(regions[view][p][-1] for p in placements)
            use = rings.RingUse(structure, kites, where, view)
            uses.append(shared.setdefault(use, use))
        return lines[fresh, :-1], uses
