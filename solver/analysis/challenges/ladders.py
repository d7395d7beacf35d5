"""Ladders: each step adds one piece and one column, and every step can be solved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context, Progress, quietly
from tilefolio.common.errors import InputError
from tilefolio.solver import solving
from tilefolio.solver.analysis.challenges.empty_boards import (
    amended,
    empty_board,
    on_board,
    parse_pieces,
    pool_of,
)
from tilefolio.solver.analysis.challenges.levels import levels_by_effort
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject, with_copies
from tilefolio.solver.placements.tables import on_cells

_USUAL = 3, 8  # pieces in the first step and in the last
_DRAWS = 2000  # random choices of pieces for a first step
_MOST_SEARCHES = 400  # for one ladder
_LISTED = 2  # solutions in the catalog, which is enough to show that there are several

PieceSet = tuple[int, ...]  # the indices of the pieces, in rising order, once for each copy


def check_ladder(puzzle: Subject, pieces: int | str | None) -> range:
    """Raise every error that needs no search. Gives the numbers of pieces in the steps."""
    refusal = "a ladder's boards are rectangles, so it needs the square grid."
    whole = on_cells(puzzle.whole, refusal)
    if not whole.grid.rectangle(1, 1):
        raise InputError(refusal, puzzle.origin)
    most = len(pool_of(whole))
    last = min(_USUAL[1], most)
    sizes = (
        range(min(_USUAL[0], last - 1), last + 1) if pieces is None else parse_pieces(pieces, most)
    )
    if len(sizes) < 2 or not sizes[0]:
        raise InputError("a ladder needs two steps or more, as with 3-8 pieces.", puzzle.origin)
    return sizes


def make_ladders(
    puzzle: Subject,
    count: int,
    exact: bool,
    sizes: range,
    random: Random,
    earlier: Sequence[Catalog],
    context: Context,
) -> list[Catalog]:
    """Up to `count` steps, ladder by ladder. Only an `exact` count cuts the last ladder short."""
    search = _LadderSearch(on_cells(puzzle.whole), earlier, random, quietly(context))
    found: list[Catalog] = []
    for series, ladder in enumerate(search.ladders(sizes), 1):
        if found and not exact and len(found) + len(ladder) > count:
            break
        for step, pieces in enumerate(ladder[: count - len(found)], 1):
            fields = {"kind": "ladder", "series": series, "step": step}
            own = empty_board(search.puzzle(pieces), quietly(context), _LISTED, **fields)
            assert own
            found.append(own)
            context.report(Progress(len(found) / count, len(found)))
        if len(found) == count:
            break
    # A ladder never goes down, so steps of one size are graded together, by their mean effort.
    efforts: dict[int, list[int]] = {}
    for own in sorted(found, key=_size):
        efforts.setdefault(_size(own), []).append(own.challenges[0].effort)
    typical, highest = {}, 0
    for size, each in efforts.items():
        typical[size] = highest = max(highest, sum(each) // len(each))
    level_of = levels_by_effort([typical[_size(own)] for own in found])
    return [amended(own, level=level_of[typical[_size(own)]]) for own in found]


def _size(catalog: Catalog) -> int:
    return len(catalog.solutions[0])


class _LadderSearch:
    """Finds ladders. A column has as many cells as the commonest size of piece."""

    def __init__(
        self, whole: CellPuzzle, earlier: Sequence[Catalog], random: Random, context: Context
    ) -> None:
        self._whole, self._random, self._context = whole, random, context
        self._pool, self._areas = pool_of(whole), [len(piece.shape) for piece in whole.pieces]
        sizes = Counter(self._areas[piece] for piece in self._pool)
        self._height = max(sizes, key=lambda size: (sizes[size], size))
        self._solvable: dict[PieceSet, bool] = {}
        self._searches = 0
        number = {piece.name: index for index, piece in enumerate(whole.pieces)}
        self._used = {
            tuple(sorted(number.get(p.name, -1) for p in own.pieces for _ in range(p.copies)))
            for own in earlier
        }

    def puzzle(self, pieces: PieceSet) -> CellPuzzle:
        width = sum(self._areas[piece] for piece in pieces) // self._height
        cells = self._whole.grid.rectangle(self._height, width)
        copies = [pieces.count(index) for index in range(len(self._areas))]
        return with_copies(on_board(self._whole, cells), copies)

    def ladders(self, sizes: range) -> Iterator[list[PieceSet]]:
        """The longest first. They share no step, but for one that takes every piece."""
        spans = [(low, high) for low in sizes for high in sizes if low < high]
        for low, high in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
            self._searches = 0
            for first in self._first_steps(low, high):
                if ladder := self._climbed(first, high):
                    self._used.update(step for step in ladder if len(step) < len(self._pool))
                    self._searches = 0
                    yield ladder
                if self._searches > _MOST_SEARCHES:
                    break

    def _first_steps(self, size: int, top: int) -> Iterator[PieceSet]:
        """Choices that fill whole columns, and leave enough pieces of a column's size."""
        fitting = sum(self._areas[piece] == self._height for piece in self._pool)
        draws = (tuple(sorted(self._random.sample(self._pool, size))) for _ in range(_DRAWS))
        for pieces in dict.fromkeys(draws):
            areas = [self._areas[piece] for piece in pieces]
            if not sum(areas) % self._height and fitting - areas.count(self._height) >= top - size:
                yield pieces

    def _climbed(self, pieces: PieceSet, top: int) -> list[PieceSet]:
        """The steps from this one up to `top` pieces, or none if there is no way."""
        if pieces in self._used or self._searches > _MOST_SEARCHES or not self._solves(pieces):
            return []
        if len(pieces) == top:
            return [pieces]
        left = [p for p in Counter(self._pool) - Counter(pieces) if self._areas[p] == self._height]
        for piece in self._random.sample(left, len(left)):
            if above := self._climbed(tuple(sorted((*pieces, piece))), top):
                return [pieces, *above]
        return []

    def _solves(self, pieces: PieceSet) -> bool:
        if pieces not in self._solvable:
            self._searches += 1
            tally = solving.count(self.puzzle(pieces), limit=1, context=self._context)
            self._solvable[pieces] = tally.total > 0
        return self._solvable[pieces]
