"""Counting and solving every member of a family, and the catalog of them all."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from tilefolio.catalog.model import Catalog, Counts, Member
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import MEMBERS, SOLUTIONS
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import (
    CrossedFamily,
    Family,
    OpenFamily,
    PieceFamily,
    count_piece_choices,
    piece_choices,
)
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.cases import FEW
from tilefolio.solver.placements.cells.arrays import TableArrays, is_big_set, without_holes
from tilefolio.solver.placements.cells.catalog import catalog_of
from tilefolio.solver.placements.cells.mark_records import marks_laid
from tilefolio.solver.placements.cells.symmetry import possible_motions
from tilefolio.solver.placements.cover import Rows, in_order, padded, stacked
from tilefolio.solver.placements.records import puzzle_info
from tilefolio.solver.placements.tables import on_cells, table_of
from tilefolio.solver.search.enumerator import grouped
from tilefolio.solver.search.families.members import Solving, catalog_in, search_each
from tilefolio.solver.search.families.one_by_one import tilings_of_each
from tilefolio.solver.search.families.pool import solutions_of_each
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.migrations import began_unclassed
from tilefolio.solver.search.symmetry import FEW_COPIES

_MOST_IN_ONE_SEARCH = 5_000  # members. More have too many solutions between them to meet each.
_SPARSE = 5  # with more choices of open cells than this for each member, sharing is wasteful

# The copies of each piece in some choices, with each choice's counts if they are known.
ChoiceCounts = dict[tuple[int, ...], Counts | None]


@dataclass(frozen=True)
class Finding:
    """What was found of one member. Its solutions are `rows` of the shared table, or a catalog."""

    index: int
    counts: Counts
    complete: bool = True
    rows: Rows | None = None
    catalog: Catalog | None = None


def count_bounds(having: int | str | None) -> tuple[int, float]:
    """The fewest and the most distinct solutions that 1, 2-5 or 10+ allows."""
    if having is None:
        return 0, float("inf")
    match = re.fullmatch(r"(\d{1,30})\s*(?:(\+|-)|[-–]\s*(\d{1,30}))?", str(having).strip())
    if not match or int(match[1]) > int(match[3] or match[1]):
        raise InputError(f"{option('having')} takes a number of solutions: 1, 2-5 or 10+.")
    return int(match[1]), float("inf") if match[2] else int(match[3] or match[1])


def count_filter(having: int | str | None) -> Callable[[Finding], bool]:
    least, most = count_bounds(having)
    return lambda finding: least <= finding.counts.distinct <= most


def survey(
    family: Family, task: Solving, context: Context, having: int | str | None = None
) -> tuple[Family, list[Finding]]:
    """Each member's result. A family of pieces comes back with the members that were found.

    Those choices of pieces that have more solutions than `having` allows may be left out.
    """
    most = count_bounds(having)[1]
    most = most if task.limit is None or task.limit > most else float("inf")
    found: dict[int, Finding] = {}
    # Sharing means meeting every solution. With many equal pieces there are too many for that.
    varied = all(piece.most <= FEW_COPIES for piece in family.whole.pieces)
    known: list[Counts | None] = []
    if isinstance(family, PieceFamily):
        likely = _likely_choices(family.whole, varied, most, context)
        family, known = replace(family, choices=list(likely)), list(likely.values())
    elif isinstance(family, CrossedFamily):
        choices: list[tuple[int, tuple[int, ...]]] = []
        for index, board in enumerate(family.boards):
            likely = _likely_choices(board, varied, most, context)
            choices += [(index, copies) for copies in likely]
            known += likely.values()
            MEMBERS.check(len(choices), family.origin)
        family = replace(family, choices=choices)
    elif isinstance(family, OpenFamily) and _suits_one_by_one(family, task, varied):
        found = _one_by_one(family, task, context)
    elif isinstance(family, OpenFamily) and varied and task.limit is None:
        found = _shared(family, task.keep, context)
    for index, own in enumerate(() if task.keep else known):
        if own and own.distinct <= (task.limit or own.distinct):
            found[index] = Finding(index, own)
    rest = [index for index in range(len(family.names)) if index not in found]
    results = search_each([family[index] for index in rest], task, context)
    for index, result in zip(rest, results, strict=True):
        counts, complete = Counts(*result.facts["counts"]), result.facts["complete"]
        found[index] = Finding(index, counts, complete, catalog=catalog_in(result))
    only_solved = isinstance(family, PieceFamily | CrossedFamily)
    kept = (each for each in found.values() if each.counts.total or not only_solved)
    return family, sorted(kept, key=lambda each: each.index)


def _likely_choices(puzzle: Puzzle, varied: bool, most: float, context: Context) -> ChoiceCounts:
    """Choices of pieces that include every choice with from 1 to `most` distinct solutions."""
    puzzle = on_cells(puzzle)
    few_wanted = most < FEW and not is_big_set(puzzle)
    if (varied and not few_wanted) or count_piece_choices(puzzle) > MEMBERS.most:
        found = _counted_choices(puzzle, context)
        kept = (copies for copies, own in found.items() if not own or own.distinct <= most)
        return {copies: found[copies] for copies in sorted(kept, reverse=True)}
    every = list(piece_choices(puzzle))
    if few_wanted:
        # A search of each choice can stop early and use the board's symmetry, unlike a shared one.
        counts = solutions_of_each(puzzle, every, int(most) + 1, context)
        every = list(compress(every, (0 < count <= most for count in counts)))
    return dict.fromkeys(sorted(every, reverse=True))


def _counted_choices(puzzle: CellPuzzle, context: Context) -> ChoiceCounts:
    """Each choice of pieces that has solutions, from one search with all the pieces."""
    classed = not began_unclassed(puzzle, context)
    cases = SharedCases(puzzle, (), 0, classed=classed)
    groups, table = grouped(cases, cases.grouping, context).values(), cases.table
    samples = stacked([rows for _, rows in groups])
    sizes = cases.grouping.class_sizes(samples).tolist() if classed else [1] * len(samples)
    distinct, totals = Counter[tuple[int, ...]](), Counter[tuple[int, ...]]()
    for (total, _), rows, size in zip(groups, without_holes(table, samples), sizes, strict=True):
        copies = tuple(
            np.bincount(table.piece[rows[rows >= 0]], minlength=len(table.copies)).tolist()
        )
        distinct[copies] += total // size
        totals[copies] += total
    MEMBERS.check(len(totals), puzzle.origin)
    return {own: Counts(distinct[own], totals[own]) if classed else None for own in totals}


def _suits_one_by_one(family: OpenFamily, task: Solving, varied: bool) -> bool:
    if is_big_set(family.whole):
        return False
    if task.limit:
        return task.limit <= FEW
    sparse = varied and len(family.choices) * _SPARSE < math.prod(map(len, family.lists))
    return sparse if task.keep else len(family.choices) > _MOST_IN_ONE_SEARCH


def _one_by_one(family: OpenFamily, task: Solving, context: Context) -> dict[int, Finding]:
    """Solve the members without symmetry. Each of their tilings is distinct."""
    cases = SharedCases(family.whole, family.lists, task.keep)
    # Which solutions come first depends on the sweep, so each member gets that of its own board.
    by_sweep: dict[int | None, list[int]] = {}
    for index in np.flatnonzero(~_maybe_symmetric(family, cases.table)).tolist():
        cells = family.choices[index]
        sweep = cases.table.sweep_without(cells) if task.keep else None
        by_sweep.setdefault(sweep, []).append(index)
    # A catalog says which members have no more solutions than it lists.
    sought = task.limit and task.limit + bool(task.keep)
    found = {}
    for sweep, indices in by_sweep.items():
        own = cases if sweep is None else SharedCases(family.whole, family.lists, task.keep, sweep)
        results = tilings_of_each(own, [family.choices[n] for n in indices], sought, context)
        for index, (total, rows) in zip(indices, results, strict=True):
            shown = min(total, task.limit or total)
            kept = without_holes(cases.table, rows) if task.keep else None
            found[index] = Finding(index, Counts(shown, shown), total != sought, kept)
    return found


def _shared(family: OpenFamily, keep: int, context: Context) -> dict[int, Finding]:
    """Solve the members without symmetry in one search. Each of their tilings is distinct."""
    cases = SharedCases(family.whole, family.lists, keep)
    by_key, nothing = grouped(cases, cases.grouping, context), (0, stacked([]))
    keys = cases.grouping.keys_of(padded(list(map(cases.hole_rows, family.choices)))).tolist()
    found = {}
    for index in np.flatnonzero(~_maybe_symmetric(family, cases.table)).tolist():
        total, rows = by_key.get(keys[index], nothing)
        kept = without_holes(cases.table, rows) if keep else None
        found[index] = Finding(index, Counts(total, total), rows=kept)
    return found


def _maybe_symmetric(family: OpenFamily, table: TableArrays) -> np.ndarray:
    """For each member, False if its board is sure to have no symmetry."""
    grid = family.whole.grid
    points = np.array([grid.position(cell) for cell in table.cells])
    holes = np.array([table.numbers(cells) for cells in family.choices])
    return np.asarray(possible_motions(grid, points, holes)[1:].any(axis=0))


def sums_of(findings: Sequence[Finding]) -> Counts:
    counts = [each.counts for each in findings]
    return Counts(sum(each.distinct for each in counts), sum(each.total for each in counts))


def _family_catalog(family: Family, findings: Sequence[Finding], all_views: bool) -> Catalog:
    counts, complete = sums_of(findings), all(each.complete for each in findings)
    if not family.has_own_boards:
        table = TableArrays(on_cells(family.whole))
        parts = _in_table(table, findings)
        findings = [replace(each, catalog=None) for each in findings]
        SOLUTIONS.check(sum(map(len, parts)), family.origin, advice=f"Pass {option('keep', 'N')}.")
        catalog = catalog_of(table, stacked(parts), counts, complete)
    else:
        parts, catalog = [stacked([])] * len(findings), table_of(family.whole).describe()
    members = tuple(
        Member(
            name=family.names[each.index],
            counts=each.counts,
            complete=each.complete,
            listed=len(rows),
            catalog=each.catalog,
            path="" if family.kind == "pieces" else table_of(family[each.index]).outline(),
            **family.facts(each.index),
        )
        for each, rows in zip(findings, parts, strict=True)
    )
    return replace(
        catalog,
        puzzle=puzzle_info(family),
        counts=counts,
        complete=complete,
        all_views=all_views,
        key=None,
        partial_symmetries=(),
        family=family.kind,
        members=members,
    )


def surveyed_catalog(
    family: Family, task: Solving, context: Context, having: int | str | None = None
) -> Catalog:
    """The catalog of the members that have as many solutions as `having` asks for."""
    wanted = count_filter(having)
    family, findings = survey(family, task, context, having)
    return _family_catalog(family, list(filter(wanted, findings)), task.all_views)


def _in_table(table: TableArrays, findings: Sequence[Finding]) -> list[Rows]:
    """Each member's solutions as rows of the whole board's table."""
    numbers = {table.laid(row): row for row in range(len(table.rows))}
    pieces = {piece.name: index for index, piece in enumerate(table.puzzle.pieces)}

    def translated(own: Catalog) -> Rows:
        cells, rows = [cell.coordinates for cell in own.board.cells], []
        for each in own.placements:
            glyph, shape = own.glyphs[each.glyph], frozenset(cells[n] for n in each.cells)
            marks = marks_laid(table.puzzle.grid, glyph, min(shape))
            rows.append(numbers[Fixed(pieces[glyph.piece or ""], shape, marks)])
        return in_order(np.array([*rows, -1], np.int32)[own.solutions.array])

    return [
        translated(each.catalog)
        if each.catalog
        else stacked([])
        if each.rows is None
        else each.rows
        for each in findings
    ]
