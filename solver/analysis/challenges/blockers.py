"""Blockers: some cells are blocked, and all of the pieces are left to place."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from random import Random

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context, Progress, quietly
from tilefolio.common.errors import InputError, option
from tilefolio.solver.analysis.challenges.empty_boards import (
    amended,
    effort_of,
    empty_board,
)
from tilefolio.solver.analysis.challenges.fingerprint import board_fingerprint
from tilefolio.solver.analysis.challenges.levels import levels_by_effort, quotas
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.family import Family, OpenFamily, Subject
from tilefolio.solver.model.puzzle import SpareCells
from tilefolio.solver.placements.tables import on_cells, table_of
from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst

_CANDIDATES = 20  # for each challenge, so that the easiest and the hardest stand out
_FEWEST_CANDIDATES = 1000
_MOST_CHOICES = 20_000  # of cells to block, up to which all are known and none is tried twice
_TIMED = 32  # solutions, by the search for which a candidate is ranked
_MOST_NODES = 60_000  # in that search
_ALL_NODES = 1_500_000  # after which a few candidates for each challenge must do
_LISTED = 2  # solutions in the catalog, which is enough to show that there are several

Blocked = tuple[Cell, ...]


def check_blockers(puzzle: Subject) -> None:
    if not isinstance(puzzle, OpenFamily) and (isinstance(puzzle, Family) or not _spare(puzzle)):
        cause = "blockers need one board with cells to leave open, as with 'open: 7' or dice"
        advice = f"Leave out {option('member')}, or the kind." if puzzle.whole.member else ""
        raise InputError(
            f"{cause} such as 'open: [[A1, B2], [C3, D4]]'. {advice}".strip(), puzzle.origin
        )


def _spare(puzzle: Subject) -> bool:
    return bool(puzzle.whole.spare and puzzle.whole.spare.most)


def make_blockers(
    puzzle: Subject,
    count: int,
    levels: Sequence[int],
    random: Random,
    seen: set[Hashable],
    context: Context,
) -> list[Catalog]:
    """Up to `count` challenges, the easiest first. None has a board `seen` in any view."""
    whole = on_cells(puzzle.whole)
    gauge = _Gauge(puzzle, random, context)
    costs = dict(islice(gauge.solvable(count), max(_FEWEST_CANDIDATES, _CANDIDATES * count)))
    waiting, quiet, found = list(costs), quietly(context), list[Catalog]()
    low, high = min(costs.values(), default=1), max(costs.values(), default=1)
    labelled = isinstance(puzzle, OpenFamily)
    for level, quota in reversed(quotas(count, levels).items()):
        # Each level asks for the same multiple of the search of the one below.
        target, wanted = low * (high / low) ** ((level - 1) / 4), len(found) + quota
        waiting.sort(key=lambda cells: -abs(math.log(costs[cells] / target)))
        while waiting and len(found) < wanted:
            own = OpenFamily(replace(whole, spare=None), (), [waiting.pop()])[0]
            if (key := board_fingerprint(own)) not in seen:
                seen.add(key)
                name = own.member if labelled else ""
                if catalog := empty_board(own, quiet, _LISTED, kind="blockers", name=name):
                    found.append(catalog)
                    context.report(Progress(len(found) / count, len(found)))
    found.sort(key=effort_of)
    level_of = levels_by_effort(list(map(effort_of, found)), levels)
    return [amended(each, level=level_of[effort_of(each)]) for each in found]


class _Gauge:
    """Tries choices of blocked cells on one cover, in which each cell has a row that blocks it."""

    def __init__(self, puzzle: Subject, random: Random, context: Context) -> None:
        self._puzzle, self._random, self._context = puzzle, random, context
        whole = puzzle.whole
        if isinstance(puzzle, OpenFamily):
            cells, size = frozenset().union(*puzzle.lists), len(puzzle.lists)
            whole = replace(whole, spare=SpareCells(cells, size, size))
        assert whole.spare
        self._spare, case = whole.spare, table_of(whole).case()
        self._searcher, hole = DepthFirst(case.cover), len(case.cover.copies) - 1
        holes = (row for row, piece in enumerate(case.cover.pieces) if piece == hole)
        self._rows: dict[Cell, int] = {min(case.laid(row).shape): row for row in holes}

    def solvable(self, count: int) -> Iterator[tuple[Blocked, float]]:
        """Choices in random order, each with the nodes that the search takes for a solution."""
        tried, found = set[Blocked](), 0
        for cells in self._choices():
            if cells not in tried:
                tried.add(cells)
                if cost := self._cost(cells):
                    found += 1
                    yield cells, cost
            if self._searcher.nodes > _ALL_NODES and found >= 3 * count:
                return
            if len(tried) > 2000 + 50 * found:
                break
        # Where a random choice is seldom solvable, the solutions show which are.
        if found < 3 * count and not isinstance(self._puzzle, OpenFamily):
            cell_of = {row: cell for cell, row in self._rows.items()}
            for rows in self._searcher.find(limit=_MOST_CHOICES).tolist():
                cells = tuple(sorted(cell_of[row] for row in rows if row in cell_of))
                if cells and cells not in tried:
                    tried.add(cells)
                    yield cells, self._cost(cells) or _MOST_NODES

    def _choices(self) -> Iterator[Blocked]:
        random, cells = self._random, sorted(self._spare.cells)
        sizes = range(max(1, self._spare.fewest), self._spare.most + 1)
        if isinstance(self._puzzle, OpenFamily):
            every = list(self._puzzle.choices)
        elif sum(math.comb(len(cells), size) for size in sizes) <= _MOST_CHOICES:
            every = [choice for size in sizes for choice in combinations(cells, size)]
        else:
            for _ in range(1000 * _MOST_CHOICES):
                yield tuple(sorted(random.sample(cells, random.choice(sizes))))
            return
        yield from random.sample(every, len(every))

    def _cost(self, cells: Blocked) -> float:
        """0 if no solution was found."""
        self._context.check()
        searcher, found = self._searcher, 0
        copies = (*searcher.cover.copies[:-1], (len(cells), len(cells)))
        branch, start = (
            Branch(tuple(map(self._rows.__getitem__, cells)), (), copies),
            searcher.nodes,
        )
        for batch in searcher.batches(branch, size=_TIMED, paced=False):
            found += len(batch)
            if found >= _TIMED or searcher.nodes - start > _MOST_NODES:
                break
        return found and (1 + searcher.nodes - start) / found
