"""Steps 1 and 2 of the method: a puzzle's symmetries, and its structures in their order."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tilefolio.solver.model.dom_puzzle import DomPuzzle
from tilefolio.solver.placements.cases import mirrorable_copies
from tilefolio.solver.placements.dom.form import Form, exact, refusing
from tilefolio.solver.placements.dom.numbering import Key, Numbering
from tilefolio.solver.placements.dom.pieces import mirror_twins, polydoms
from tilefolio.solver.placements.dom.plane import Isometry, Outline, congruences
from tilefolio.solver.placements.dom.structures import RingStructure, structures

TOO_FEW_POSITIONS = "there are too few positions for the kites"
_MOST_EXPLAINED = 5_000  # far more than a catalog lists, even with 8 views of each


class Placed(NamedTuple):
    """A piece on the board."""

    piece: int
    outline: Outline


@dataclass(frozen=True, eq=False)
class Candidate:
    """A structure in the view that stands for its class."""

    name: str
    structure: RingStructure
    stabiliser: tuple[int, ...]  # the symmetries that leave it as it is, the identity first


class Survey:
    """A puzzle's form, pieces and symmetries in exact geometry, and the structures on it.

    It refuses a board or piece that the method doesn't cover.
    """

    def __init__(self, puzzle: DomPuzzle) -> None:
        self.puzzle = puzzle
        self.pieces = polydoms(puzzle)
        with refusing("the board", puzzle.origin):
            self.form = Form(puzzle.board)
        self.fixed = []
        for fixed in puzzle.fixed:
            with refusing(f"the fixed piece '{puzzle.pieces[fixed.piece].name}'", puzzle.origin):
                self.fixed.append(Placed(fixed.piece, exact(fixed.shape, self.form.offset)))
        self.copies = [(piece.fewest, piece.most) for piece in puzzle.pieces]
        self._twins = mirror_twins(puzzle, self.pieces)
        motions, both = self._motions(), mirrorable_copies(self.copies, self._twins)
        self.symmetries = [m for m in motions if not m.mirrored or both == tuple(self.copies)]
        # The mirrors under which only some solutions have an image, and the pieces of those.
        self.partial_symmetries = motions[len(self.symmetries) :] if both else []
        self.mirrorable = both if self.partial_symmetries else None
        self.numbering = Numbering(self.form, self.symmetries)

    def _motions(self) -> list[Isometry]:
        """Those that keep the form and the fixed pieces: the turns clockwise, then the mirrors."""
        fixed = {placed.outline for placed in self.fixed}
        motions = [
            motion
            for motion in congruences(self.form.outline, self.form.outline)
            if set(map(motion.outline, fixed)) == fixed
        ]
        return sorted(motions, key=lambda m: (m.mirrored, -math.atan2(*m.unit[::-1]) % math.tau))

    def image(self, placed: Placed, symmetry: Isometry) -> Placed:
        """Its piece is -1 if the set lacks the mirror image."""
        piece = self._twins[placed.piece] if symmetry.mirrored else placed.piece
        return Placed(piece, symmetry.outline(placed.outline))

    @property
    def kites(self) -> range:
        """How many kite positions a solution may use."""
        jumps = [piece.jumps for piece in self.pieces]
        fewest, most = (
            sum(map(math.prod, zip(jumps, copies, strict=True)))
            for copies in zip(*self.copies, strict=True)
        )
        return range(fewest, most + 1)

    @property
    def most_positions(self) -> int:
        """The most kite positions possible: each takes two border doms off the form's edge."""
        pairs = zip(self.pieces, self.copies, strict=True)
        supply = sum(piece.border_doms * most for piece, (_, most) in pairs)
        return max(0, min(supply, self.form.area) - len(self.form.rim)) // 2

    def candidates(self, explain: bool = False, positions: int | None = None) -> list[Candidate]:
        """The structures worth a search; to `explain` it, then those that a test rejects.

        Those with at most so many kite `positions` are the start of the whole list.
        """
        found: dict[Key, tuple[RingStructure, tuple[int, ...]]] = {}
        for structure in self._structures(explain, positions):
            views = self.numbering.keys(structure)
            key, stabiliser = next(views), [0]
            for view, other in enumerate(views, 1):
                if other < key:
                    break
                stabiliser += [view] * (other == key)
            else:
                if key not in found or (found[key][0].fault and not structure.fault):
                    found[key] = structure, tuple(stabiliser)
        named, uses = [], Counter[str]()
        for key in sorted(found, key=lambda key: (found[key][0].fault is not None, key)):
            name = self.numbering.name(found[key][0])
            uses[name] += 1
            named.append(Candidate(name + f" no. {uses[name]}" * (uses[name] > 1), *found[key]))
        return named

    def _structures(self, explain: bool, positions: int | None) -> Iterator[RingStructure]:
        most = self.most_positions if positions is None else positions
        needed, explained = self.kites.start, 0
        for structure in structures(self.form, most, self.puzzle.origin, explain):
            if not structure.fault and len(structure.positions) >= needed:
                yield structure
            elif explain and explained < _MOST_EXPLAINED:
                explained += 1
                yield dataclasses.replace(structure, fault=structure.fault or TOO_FEW_POSITIONS)
