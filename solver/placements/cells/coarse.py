"""A coarser puzzle, in which the edges' marks that the border doesn't ask for are all alike.

The border's marks are scarce, so they leave few patterns: MacMahon's squares have 20 classes.
A search that settles the pattern first is a hundred times quicker than one that doesn't.
"""

from dataclasses import replace

from tilefolio.solver.grids.grid import Shape
from tilefolio.solver.grids.marks import FaceKey, Marking, Marks, faces
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed, PieceType

_OTHER = " "  # no file can give a mark this name


class Coarsening:
    """Every solution of the puzzle becomes one of `puzzle` when its marks are `renamed`."""

    def __init__(self, fine: CellPuzzle) -> None:
        self._fine, rules = fine, fine.rules
        self._kept = {mark.name for mark in fine.marks if mark.on_edge}
        while more := {other for own in self._kept for other in rules.partners(own)} - self._kept:
            self._kept |= more

    def renamed(self, marks: Marks) -> Marks:
        return frozenset(
            mark._replace(name=_OTHER) if mark.on_edge and mark.name not in self._kept else mark
            for mark in marks
        )

    def puzzle(self) -> CellPuzzle | None:
        """None if it would be no simpler, or if two of its pieces would share only some faces."""
        fine = self._fine
        shown = {mark.name for own in fine.pieces for mark in own.marking.every if mark.on_edge}
        if not self._kept or len(shown - self._kept) < 2:
            return None
        kinds: dict[frozenset[FaceKey], PieceType[Shape]] = {}
        keys = []
        for piece in fine.pieces:
            front, back = piece.marking
            marking = Marking(self.renamed(front), back and self.renamed(back))
            key = frozenset(faces(fine.grid, piece.shape, piece.flip, piece.turn, marking))
            keys.append(key)
            fewest, most = (kinds[key].fewest, kinds[key].most) if key in kinds else (0, 0)
            kinds[key] = replace(
                piece, marking=marking, fewest=piece.fewest + fewest, most=piece.most + most
            )
        if sum(map(len, kinds)) > len(frozenset().union(*kinds)):
            return None
        fixed = tuple(
            Fixed([*kinds].index(keys[one.piece]), one.shape, one.marks and self.renamed(one.marks))
            for one in fine.fixed
        )
        return replace(fine, pieces=tuple(kinds.values()), fixed=fixed)
