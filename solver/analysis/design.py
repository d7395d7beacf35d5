"""Searching a pool of pieces for the sets that solve every member of a family."""

import itertools
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tilefolio.common.context import Cancelled, Context, Progress
from tilefolio.common.errors import InputError, option
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import (
    Family,
    OpenFamily,
    Subject,
    copies_name,
    piece_choices,
)
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.running import TICK, reporting
from tilefolio.solver.search.kernels.depth_first import DepthFirst
from tilefolio.solver.search.kernels.watch import Watch

_MOST_SHUFFLED = 50_000  # sets. From a pool that gives more, they are drawn at random.


class Design(NamedTuple):
    """A set of pieces that solves every member."""

    pieces: str
    hardest: str  # the member with the fewest tilings
    fewest: int
    puzzle: Family  # with just these pieces


@dataclass(frozen=True)
class Designs:
    best: tuple[Design, ...]  # those whose hardest member has the most tilings come first
    tried: int
    complete: bool  # every set of the pool was tried


class _Designer:
    """Tries sets from any number of threads."""

    def __init__(self, family: Family, seed: int) -> None:
        self.family = family
        # Each member is a searcher, and the rows that it starts from.
        self.members: list[tuple[DepthFirst, list[int]]]
        if isinstance(family, OpenFamily):
            cases = SharedCases(family.whole, family.lists, 0)
            shared = DepthFirst(cases.cover, careful=0)
            self.members = [(shared, cases.hole_rows(cells)) for cells in family.choices]
        else:
            covers = (table_of(member).case().cover for member in family)
            self.members = [(DepthFirst(cover, careful=0), []) for cover in covers]
        self.order = list(range(len(self.members)))  # the likeliest to fail first
        sets = list(itertools.islice(piece_choices(family[0]), _MOST_SHUFFLED + 1))
        self.count = len(sets) if len(sets) <= _MOST_SHUFFLED else None
        random = Random(seed)
        self.sets = (
            iter(random.sample(sets, len(sets))) if self.count is not None else self._drawn(random)
        )
        self.found: list[Design] = []
        self.tried, self.lock = 0, threading.Lock()

    def _drawn(self, random: Random) -> Iterator[tuple[int, ...]]:
        member, seen = self.family[0], set()
        pieces = range(len(member.pieces))
        while True:
            copies = next(piece_choices(member, random.sample(pieces, len(pieces))))
            yield from [copies] * (copies not in seen) or [()]
            seen.add(copies)

    def work(self, watch: Watch) -> None:
        with suppress(Cancelled):
            while True:
                watch.check()
                with self.lock:
                    copies = next(self.sets, None)
                if copies is None:
                    return
                if copies:
                    self._try(copies, watch)
                    with self.lock:
                        self.tried += 1

    def _try(self, copies: tuple[int, ...], watch: Watch) -> None:
        def allowed(searcher: DepthFirst) -> list[tuple[int, int]]:
            return [*((n, n) for n in copies), *searcher.cover.copies[len(copies) :]]

        for index in self.order:
            searcher, start = self.members[index]
            if not len(searcher.find(start, allowed(searcher), 1, watch)):
                self.order = [index, *(other for other in self.order if other != index)]
                return
        counts = [
            searcher.count(start, allowed(searcher), watch) for searcher, start in self.members
        ]
        hardest = self.family.names[counts.index(min(counts))]
        chosen = self.family.with_copies(copies)
        self.found.append(
            Design(copies_name(self.family.whole, copies), hardest, min(counts), chosen)
        )


def design(
    puzzle: Subject,
    jobs: int = 1,
    *,
    seconds: float = 60,
    seed: int = 1,
    context: Context | None = None,
) -> Designs:
    """Try sets of a family's optional pieces for so many seconds, or until none is left."""
    if not (isinstance(puzzle, Family) and puzzle.names and isinstance(puzzle.whole, CellPuzzle)):
        cause = "design needs a family on a grid of cells, such as one with 'open: date'."
        raise InputError(cause, puzzle.origin)
    if all(piece.fewest == piece.most for piece in puzzle.pieces):
        cause = "there is no pool to choose from. Make pieces optional, as with 'copies: 0-1'."
        raise InputError(cause, puzzle.origin)
    if len({len(member.board) for member in puzzle.samples}) > 1:
        raise InputError("no one set can fill boards of different areas.", puzzle.origin)
    if not seconds > 0:
        raise InputError(f"{option('seconds')} must be more than 0.")
    with context or Context(jobs) as context, ThreadPoolExecutor(context.jobs) as threads:
        began, watch = time.monotonic(), Watch()
        designer = reporting(lambda: _Designer(puzzle, seed), context)
        running = [threads.submit(designer.work, watch) for _ in range(context.jobs)]
        try:
            while wait(running, TICK).not_done and (spent := time.monotonic() - began) < seconds:
                done = max(spent / seconds, designer.tried / (designer.count or float("inf")))
                context.report(Progress(done, len(designer.found)))
        finally:
            watch.stop.set()
    for thread in running:
        thread.result()
    best = sorted(designer.found, key=lambda each: (-each.fewest, each.pieces))
    return Designs(tuple(best), designer.tried, designer.tried == designer.count)
