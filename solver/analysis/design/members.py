"""The searches of each member of a puzzle, which all the candidates share."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tilefolio.catalog.disassembly import Disassembly
from tilefolio.catalog.model import Catalog, Counts, Solutions
from tilefolio.common.context import Context
from tilefolio.solver.analysis.challenges.effort import Reasoner
from tilefolio.solver.analysis.design.variants import member_names, member_of, whole_of
from tilefolio.solver.disassembly.disassembler import Disassembler
from tilefolio.solver.grids.grid import Cell, Grid, Shape
from tilefolio.solver.model.family import OpenFamily, Subject
from tilefolio.solver.placements.cases import Copies
from tilefolio.solver.placements.cells.arrays import without_holes
from tilefolio.solver.placements.cells.catalog import catalog_of
from tilefolio.solver.placements.cells.symmetry import board_motions
from tilefolio.solver.search.families.pool import PoolTable, SetSearch
from tilefolio.solver.search.kernels.watch import Watch

# A member's open cells, or if members have boards of their own, its index alone.
MemberKey = tuple[Cell, ...] | int


class _MemberTable(PoolTable):
    @functools.cached_property
    def reasoner(self) -> Reasoner:
        return Reasoner(self.cover)

    @functools.cached_property
    def catalog(self) -> Catalog:
        """It has every placement, under its number in the table."""
        every = np.arange(len(self.arrays.rows), dtype=np.int32)[:, None]
        return catalog_of(self.arrays, every, Counts(0, 0), False)


class MemberSearch(SetSearch):
    """One member on its table, and what its solutions are like."""

    table: _MemberTable

    def disassemblies(self, copies: Copies, watch: Watch) -> Iterator[Disassembly]:
        """How each distinct assembly of a solid comes apart."""
        table = self.table
        for batch in self.classes(copies, 16, watch):
            solutions = Solutions(without_holes(table.arrays, batch))
            catalog = replace(table.catalog, solutions=solutions)
            disassembler = Disassembler(catalog, Context(cancelled=watch.stop))
            yield from map(disassembler.disassembly, range(len(batch)))

    def effort(self, copies: Copies, watch: Watch) -> int:
        """The pieces that the model of a careful person lays, wrong tries included."""
        table, every = self.table, self.branch(copies).copies or ()
        answer = {row for row in next(self.classes(copies, 1, watch))[0].tolist() if row >= 0}
        given = {*self.holes, *table.arrays.fixed}
        return table.reasoner.effort(sorted(given), answer, every).laid if answer - given else 0


@functools.lru_cache(1 << 15)
def _is_symmetric(grid: Grid, tray: Shape, holes: frozenset[Cell]) -> bool:
    motions = board_motions(grid, sorted(tray - holes))
    return len(list(itertools.islice(motions, 2))) > 1


class MemberSearches:
    """The members of a family, or a single puzzle. `reused` says that many sets will be tried."""

    def __init__(self, subject: Subject, reused: bool = True) -> None:
        self.subject, self._reused = subject, reused
        self.keys: Sequence[MemberKey] = range(len(member_names(subject)))
        if isinstance(subject, OpenFamily):
            self.keys = subject.choices
        self.distinct = functools.cache(self._distinct)
        self._shared = functools.cache(lambda holes: _MemberTable(whole_of(subject), holes))

    def plain(self, key: MemberKey) -> MemberSearch:
        """A search that is quick to set up, but may take two views of a solution for two."""
        if isinstance(key, int):
            return self.distinct(key)
        return MemberSearch(self._shared(len(key)), key)

    def _distinct(self, key: MemberKey) -> MemberSearch:
        if isinstance(key, int):
            return MemberSearch(_MemberTable(member_of(self.subject, key), reused=self._reused))
        whole = whole_of(self.subject)
        if not _is_symmetric(whole.grid, whole.board, frozenset(key)):
            return self.plain(key)
        member = replace(whole, board=whole.board.difference(key), open_cells=tuple(sorted(key)))
        return MemberSearch(_MemberTable(member, reused=False))
