"""A flat catalog's outlines as geometry, and the symmetries that follow from it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.verification.borders import (
    Border,
    Borders,
    Congruence,
    border_of,
    fingerprints,
    region,
    run_sums,
    signatures,
    symmetries,
)
from tilefolio.catalog.verification.shapes import Fault, Mapped, Shapes

_SLIVER = 1e-3  # thinner than this, a gap or an overlap may come from drawing arcs as chords


class CrossedOutline(Exception):
    """An outline that bounds no clear region, so that nothing else can be checked."""

    def __init__(self, place: str) -> None:
        self.fault = Fault(place, "the outline crosses itself or encloses nothing")


# The members of a family share their glyphs and cells.
_known_border = lru_cache(maxsize=4096)(border_of)


@lru_cache(maxsize=2)
def _signatures(paths: tuple[str, ...]) -> list[tuple[int, int]]:
    return signatures([_border(path, f"glyphs[{index}]") for index, path in enumerate(paths)])


def _border(path: str, place: str) -> Border:
    border = _known_border(path)
    if border is None:
        raise CrossedOutline(place)
    return border


class FlatShapes(Shapes):
    """Judges by the drawn outlines alone."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self.board = _border(catalog.board.path, "board.path")
        glyphs = [_border(each.path, f"glyphs[{i}]") for i, each in enumerate(catalog.glyphs)]
        self.signatures = _signatures(tuple(glyph.path for glyph in catalog.glyphs))
        self.placed = Borders.of(glyphs).placed(
            [placement.glyph for placement in catalog.placements],
            [complex(*placement.at) for placement in catalog.placements],
        )
        cells = [
            _border(cell.path, f"board.cells[{index}]")
            for index, cell in enumerate(catalog.board.cells)
        ]
        self.cells = Borders.of(cells)
        [self.board_print], self.prints, self.cell_prints = fingerprints(
            Borders.of([self.board]), self.placed, self.cells
        )

    def images(self, motion: Congruence) -> NDArray[np.intp]:
        here, there = fingerprints(self.placed, self.placed.moved(motion))
        known, first = np.unique(here, return_index=True)
        nearest = np.searchsorted(known, there).clip(max=len(known) - 1)
        return np.where(known[nearest] == there, first[nearest], -1)

    @cached_property
    def views(self) -> list[Mapped]:
        views = [
            Mapped(motion, self.images(motion))
            for motion in symmetries(self.board)
            if self._keeps_cells(motion)
        ]
        return self.keeping_fixed(views)

    def _keeps_cells(self, motion: Congruence) -> bool:
        """Whether a symmetry of the outline also maps cells to cells, and spare ones to spare."""
        here, there = fingerprints(self.cells, self.cells.moved(motion))
        spare = self.spare_cells
        return set(here) == set(there) and set(here[spare]) == set(there[spare])

    @cached_property
    def twins(self) -> dict[str, str | None]:
        faces: dict[str | None, set[tuple[int, int]]] = {}
        for glyph, signature in zip(self.catalog.glyphs, self.signatures, strict=True):
            faces.setdefault(glyph.piece, set()).add(signature)
        # A catalog with no symmetries may not record `flip` either, so its glyphs alone decide.
        return self.twins_by_shape(
            {
                piece.name
                for piece in self.catalog.pieces
                if len(faces[piece.name]) > 1 or (piece.flip and self.catalog.symmetries)
            }
        )

    def faults(self) -> Iterator[Fault]:
        yield from self._glyph_faults()
        yield from self._cell_faults()
        for key, true in self.true_symmetries().items():
            yield from self._symmetry_faults(key, true)

    def _glyph_faults(self) -> Iterator[Fault]:
        flips = {piece.name: piece.flip for piece in self.catalog.pieces}
        for index, glyph in enumerate(self.catalog.glyphs):
            first = self.first_glyph[glyph.piece]
            shown, (face, back) = self.signatures[index][0], self.signatures[first]
            if glyph.piece is None or shown == face:
                continue
            if shown != back:
                cause = f"is not the shape of piece {glyph.piece} that glyphs[{first}] shows"
                yield Fault(f"glyphs[{index}]", cause)
            elif not flips[glyph.piece]:
                yield Fault(f"glyphs[{index}]", f"flips piece {glyph.piece}, which may not flip")

    def _cell_faults(self) -> Iterator[Fault]:
        if not self.catalog.board.cells:
            return
        if self.cell_prints.sum() != self.board_print:
            yield Fault("board.cells", "the cells don't make up the board")
            return
        lists = [placement.cells for placement in self.catalog.placements]
        sums = run_sums(
            self.cell_prints[[cell for cells in lists for cell in cells]],
            np.array([len(cells) for cells in lists], np.intp),
        )
        for index in np.flatnonzero(sums != self.prints):
            yield Fault(f"placements[{index}]", "its glyph doesn't lie on the cells that it lists")

    def _symmetry_faults(self, key: str, true: Sequence[Mapped]) -> Iterator[Fault]:
        recorded = getattr(self.catalog, key)
        board, same = Borders.of([self.board]), np.append(self.views[0].images, -1)
        motions = [Congruence.of(symmetry.matrix) for symmetry in recorded]
        for index, (symmetry, motion) in enumerate(zip(recorded, motions, strict=True)):
            place = f"{key}[{index}]"
            view = next((view for view in true if motion.resembles(view.motion)), None)
            [before], [after] = fingerprints(board, board.moved(motion))
            if view is None or before != after:
                yield Fault(place, "is not a symmetry of the board and its pieces")
            elif index == 0 and key == "symmetries" and view is not true[0]:
                yield Fault(place, "must be the identity")
            elif any(map(motion.resembles, motions[:index])):
                yield Fault(place, "repeats an earlier symmetry")
            elif (wrong := np.flatnonzero(same[list(symmetry.placements)] != view.images)).size:
                yield Fault(place, f"gives the wrong image for placements[{wrong[0]}]")
        for view in true if recorded else ():
            if not any(map(view.motion.resembles, motions)) and not self.may_be_left_out(view):
                yield Fault(key, f"one of the board's is missing: a {view.motion.name}")

    def misfit(self, solution: Sequence[int]) -> str:
        catalog = self.catalog
        board = region(catalog.board.path)
        placed = [catalog.placements[index] for index in solution]
        parts = [translate(region(catalog.glyphs[each.glyph].path), *each.at) for each in placed]
        names = list(map(self.named, solution))
        for name, part in zip(names, parts, strict=True):
            if spot := _spot(part.difference(board)):
                return f"{name} leaves the board at {spot}"
        for one, other in combinations(range(len(parts)), 2):
            if parts[one].intersects(parts[other]) and (spot := _spot(parts[one] & parts[other])):
                return f"{names[one]} overlaps {names[other]} at {spot}"
        if spot := _spot(board.difference(shapely.union_all(parts))):
            return f"leaves the board uncovered at {spot}"
        return "its pieces' edges don't quite meet"


def _spot(area: BaseGeometry) -> str | None:
    core = area.buffer(-_SLIVER / 2)
    if core.is_empty:
        return None
    point = core.representative_point()
    return f"({round(point.x, 2):g}, {round(point.y, 2):g})"
