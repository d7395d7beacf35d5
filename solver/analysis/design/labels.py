"""The places of a board's labels."""

from collections.abc import Mapping
from random import Random

from tilefolio.solver.analysis.design.members import MemberKey, MemberSearches
from tilefolio.solver.analysis.design.space import Candidate, Counted, Entrant, Space
from tilefolio.solver.analysis.design.variants import cell_name, with_board
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.areas import copies
from tilefolio.solver.model.family import OpenFamily, Subject, copies_name

_LONGEST_JOB = 8192  # swaps
_HOMING = 0.2  # the share of swaps that put a label back, in case its move is no longer needed
_MOST_NAMED = 8  # labels that move


class LabelSpace(Space):
    """A candidate says, for each cell that is not under a fixed piece, where its label goes."""

    subject: OpenFamily
    given: Candidate

    def __init__(self, family: OpenFamily, searches: MemberSearches | None = None) -> None:
        self.subject, self._searches = family, searches or MemberSearches(family)
        whole = family.whole
        self.cells = sorted(whole.board.difference(*(one.shape for one in whole.fixed)))
        self.given = tuple(range(len(self.cells)))
        self._known: dict[MemberKey, Counted] = {}  # most members are the same after a swap

    def places(self, candidate: Candidate) -> Mapping[Cell, Cell]:
        return dict(zip(self.cells, map(self.cells.__getitem__, candidate), strict=True))

    def swapped(self, candidate: Candidate, one: Cell, other: Cell) -> Candidate:
        """The candidate with these two cells' labels swapped."""
        a, b = self.cells.index(one), self.cells.index(other)
        return tuple(b if place == a else a if place == b else place for place in candidate)

    def starts(self, first: int, count: int, random: Random) -> list[Candidate]:
        return [self.given]

    def steps(self, job: int) -> tuple[int, int]:
        return 1, min(256 << min(job // 2, 10), _LONGEST_JOB)

    def changed(self, candidate: Candidate, weak: int, random: Random) -> Candidate:
        moved = [self.cells[n] for n, place in enumerate(candidate) if place != n]
        if moved and random.random() < _HOMING:
            cell = random.choice(moved)
            return self.swapped(candidate, self.places(candidate)[cell], cell)
        culprit = self.places(candidate)[random.choice(self.subject.choices[weak])]
        return self.swapped(candidate, culprit, random.choice(self.cells))

    def entrant(self, candidate: Candidate) -> Entrant:
        place = self.places(candidate).__getitem__
        keys = [tuple(sorted(map(place, cells))) for cells in self.subject.choices]
        return Entrant(self._searches, keys, tuple(copies(self.subject.whole)), self._known)

    def puzzle(self, candidate: Candidate) -> Subject:
        whole, places = self.subject.whole, self.places(candidate)
        labels = {places.get(cell, cell): label for cell, label in whole.labels.items()}
        return with_board(self.subject, whole.board, labels)

    def pieces(self, candidate: Candidate) -> str:
        return copies_name(self.subject.whole, [piece.most for piece in self.subject.pieces])

    def _moves(self, candidate: Candidate) -> dict[Cell, Cell]:
        places = self.places(candidate).items()
        return {cell: to for cell, to in places if cell != to and cell in self.subject.whole.labels}

    def change(self, candidate: Candidate) -> str:
        whole, moves, steps = self.subject.whole, self._moves(candidate), []
        if len(moves) > _MOST_NAMED:
            return f"move {len(moves)} labels"
        for cell, to in moves.items():
            own, other = cell_name(whole, cell), cell_name(whole, to)
            if moves.get(to) != cell:
                steps.append(f"move {own} to {f'where {other} was' if to in moves else other}")
            elif cell < to:
                steps.append(f"swap {own} and {other}")
        return ", ".join(steps)

    def identity(self, candidate: Candidate) -> str:
        return repr(self._moves(candidate))

    def cost(self, candidate: Candidate) -> int:
        return len(self._moves(candidate))
