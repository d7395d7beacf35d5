"""What the checks need to know of a catalog's geometry, whether it is flat or solid."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.verification.borders import Hashes


class Fault(NamedTuple):
    """Something untrue in a catalog. `place` is such as "solution 12" or "glyphs[3]"."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Mapped(NamedTuple):
    """A symmetry, and the first placement that each placement's image coincides with, or -1."""

    motion: Any  # it has a `name`, and may be `mirrored`
    images: NDArray[np.intp]


class Shapes(ABC):
    """A catalog's regions as fingerprints. That of a union is the sum of its parts', mod 2**64."""

    board_print: np.uint64
    prints: Hashes  # of the placements
    cell_prints: Hashes
    signatures: list[tuple[int, int]]  # of each glyph and its mirror image, however they are turned

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.spare_cells = list(catalog.board.spare.cells if catalog.board.spare else ())
        self.first_glyph: dict[str | None, int] = {}
        for index, glyph in enumerate(catalog.glyphs):
            self.first_glyph.setdefault(glyph.piece, index)

    @property
    @abstractmethod
    def views(self) -> list[Mapped]:
        """The board's symmetries that keep the fixed pieces, the identity first."""

    @property
    @abstractmethod
    def twins(self) -> dict[str, str | None]:
        """The piece that each piece becomes in a mirror, if the set has it."""

    def twins_by_shape(self, two_sided: Container[str] = ()) -> dict[str, str | None]:
        sides = {p.name: self.signatures[self.first_glyph[p.name]] for p in self.catalog.pieces}
        named = {own: name for name, own in sides.items()}
        return {
            name: name if name in two_sided or face == back else named.get((back, face))
            for name, (face, back) in sides.items()
        }

    @cached_property
    def full_views(self) -> list[Mapped]:
        """The views that keep the piece set, and so map every solution to a solution."""
        bounds: dict[str | None, tuple[int, int]] = {None: (0, 0)}
        bounds |= {piece.name: (piece.fewest, piece.copies) for piece in self.catalog.pieces}
        mirrors = all(bounds[name] == bounds[twin] for name, twin in self.twins.items())
        return [view for view in self.views if mirrors or not view.motion.mirrored]

    def true_symmetries(self) -> dict[str, list[Mapped]]:
        """What the catalog's two lists of symmetries should hold, by their keys."""
        whole = len(self.full_views) == len(self.views)
        partial = [] if whole else [view for view in self.views if view.motion.mirrored]
        return {"symmetries": self.full_views, "partial_symmetries": partial}

    def mirrorable(self) -> NDArray[np.bool_]:
        """For each solution, whether the pieces to make its mirror image are there."""
        catalog, array = self.catalog, self.catalog.solutions.array
        possible = np.ones(len(array), bool)
        if len(self.full_views) == len(self.views):
            return possible
        becomes = [self.twins[self.piece_name(n)] for n in range(len(catalog.placements))]
        bounds = [(None, 0, 0), *((p.name, p.fewest, p.copies) for p in catalog.pieces)]
        for name, fewest, most in bounds:
            used = np.array([*(twin == name for twin in becomes), False])[array].sum(axis=1)
            possible &= (fewest <= used) & (used <= most)
        return possible

    def may_be_left_out(self, view: Mapped) -> bool:
        """Whether a catalog need not record this symmetry."""
        return False

    def undone(self, view: Mapped) -> tuple[NDArray[np.bool_], Hashes]:
        """Under the reverse of a view: whether each solution's image can be made, and a number
        for the piece that each placement becomes.
        """
        possible = self.mirrorable() | (not view.motion.mirrored)
        return possible, self.piece_prints(view.motion.mirrored)

    def view_counts(self) -> NDArray[np.intp]:
        """For each solution, the number of views in which it can be made."""
        return np.where(self.mirrorable(), len(self.views), len(self.full_views))

    @abstractmethod
    def faults(self) -> Iterator[Fault]:
        """The faults of the glyphs, cells, placements and symmetries."""

    @abstractmethod
    def misfit(self, solution: Sequence[int]) -> str:
        """Where a solution fails to fill the board. The fingerprints have shown that it does."""

    def keeping_fixed(self, views: list[Mapped]) -> list[Mapped]:
        fixed = list(self.catalog.fixed)
        return [view for view in views if set(view.images[fixed]) == set(views[0].images[fixed])]

    def piece_name(self, placement: int) -> str:
        return piece_of(self.catalog, placement)

    def named(self, placement: int) -> str:
        return f"piece {self.piece_name(placement)} (placements[{placement}])"

    def piece_prints(self, mirrored: bool) -> Hashes:
        """A number for each placement's piece, or for the piece that is its mirror image."""
        least: dict[str | None, int] = {}
        for glyph, sides in zip(self.catalog.glyphs, self.signatures, strict=True):
            least[glyph.piece] = min(sides[mirrored], least.get(glyph.piece, sides[mirrored]))
        return np.array([least[self.piece_name(n)] for n in range(len(self.prints))], np.uint64)
