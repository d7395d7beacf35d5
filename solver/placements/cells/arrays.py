"""The placements on a board of cells as arrays for the search, in their canonical order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from tilefolio.common import limits
from tilefolio.common.errors import option
from tilefolio.solver.grids.grid import Cell, Grid, Motion, Shape
from tilefolio.solver.grids.shapes import Pattern, fitting_rows, moved, orientations, pattern
from tilefolio.solver.model.areas import left_to_lay
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.placements.cases import Copies, mirrorable_copies
from tilefolio.solver.placements.cells.scan import endings, good_orders, scan_order
from tilefolio.solver.placements.cells.symmetry import Permutation, View, board_motions
from tilefolio.solver.placements.cover import Cover, Rows, in_order, padded, stacked

_BIG_SET = 20  # pieces in a solution

# The members of a family each have a table, of the same pieces.
_orientations = lru_cache(256)(orientations)


@lru_cache(4096)
def _image(grid: Grid, motion: Motion, shape: Shape) -> Pattern:
    return pattern(grid, moved(motion, shape))


def is_big_set(puzzle: CellPuzzle) -> bool:
    """Whether the pieces to lay are so many and so varied that depth-first search may fail."""
    left = [
        (most, len(piece.shape))
        for (_, most), piece in zip(left_to_lay(puzzle), puzzle.pieces, strict=True)
        if most
    ]
    room = len(puzzle.board) - sum(len(one.shape) for one in puzzle.fixed)
    return len(left) > 6 and room * sum(n for n, _ in left) >= _BIG_SET * sum(
        n * size for n, size in left
    )


def with_holes(cover: Cover, cells: NDArray[np.int32], copies: tuple[int, int]) -> Cover:
    """The cover with one more piece, a hole, which has a row for each of these cells."""
    pieces = np.append(cover.pieces, [len(cover.copies)] * len(cells)).astype(np.int32)
    rows = stacked([padded(cover.rows), cells[:, None]])
    return Cover(cover.items, rows, pieces, (*cover.copies, copies))


class TableArrays:
    """The placements of a puzzle.

    Cells are in reading order, glyphs by piece, and placements by first cell and then glyph.
    Placements that clash with a fixed piece are left out, so every solution has the fixed ones.
    Too many placements are an error only `for_search`. Otherwise the table then holds just the
    fixed ones, and is not `complete`.
    """

    def __init__(
        self, puzzle: CellPuzzle, for_search: bool = True, most: limits.Limit = limits.PLACEMENTS
    ) -> None:
        self.puzzle = puzzle
        self.cells = sorted(puzzle.board)
        self.glyphs: dict[Pattern, Shape] = {}
        owners: list[int] = []
        for index, piece in enumerate(puzzle.pieces):
            found = _orientations(puzzle.grid, piece.shape, piece.flip)
            self.glyphs.update(found)
            owners += [index] * len(found)
        self.glyph_piece = np.array(owners, np.int32)
        self._glyph_number = {key: index for index, key in enumerate(self.glyphs)}

        self.complete = True
        fixed, free = self._fixed_rows(), self._free_rows(for_search, most)
        parts = [part for _, part in fixed + free]
        glyph = np.array([n for n, _ in fixed + free], np.int32).repeat(list(map(len, parts)))
        rows = stacked(parts) if len(glyph) else np.empty((0, 1), np.int32)
        codes = self._code(rows[:, 0], glyph)
        order = np.argsort(codes)
        self.rows: Rows = rows.take(order, axis=0)  # the cells of each placement
        self.glyph = glyph[order]
        self.piece = self.glyph_piece[self.glyph]
        self._codes = codes[order]
        self.fixed = tuple(np.flatnonzero(order < len(fixed)).tolist())
        self.copies = tuple((piece.fewest, piece.most) for piece in puzzle.pieces)
        self.spare = self.numbers(sorted(puzzle.spare.cells if puzzle.spare else ()))

    def numbers(self, cells: Iterable[Cell]) -> NDArray[np.int32]:
        return np.array([bisect_left(self.cells, cell) for cell in cells], np.int32)

    @property
    def cover(self) -> Cover:
        """The puzzle as exact cover: items are cells, and rows are placements, and then holes."""
        cover = Cover(len(self.cells), self.rows, self.piece, self.copies)
        spare = self.puzzle.spare
        return with_holes(cover, self.spare, (spare.fewest, spare.most)) if spare else cover

    @cached_property
    def scan(self) -> Permutation:
        """Each cell's place in the order of the search."""
        scan = scan_order([self.puzzle.grid.position(cell) for cell in self.cells], self.rows)
        if self.puzzle.spare and self.puzzle.spare.most * 2 > len(self.spare):
            # Where a hole is likely, trying it first would settle nothing.
            scan[self.spare] += len(scan)
            return np.argsort(np.argsort(scan)).astype(np.int32)
        return scan

    @property
    def scanned_cover(self) -> Cover:
        return self.scanned(self.cover)

    def other_scans(self) -> list[Permutation]:
        """Good orders for the items of the scanned cover."""
        positions = [self.puzzle.grid.position(cell) for cell in self.cells]
        return [order[np.argsort(self.scan)] for order in good_orders(positions, self.rows)]

    def endings(self) -> list[NDArray[np.int64]]:
        return endings([self.puzzle.grid.position(self.cells[n]) for n in np.argsort(self.scan)])

    def scanned(self, cover: Cover) -> Cover:
        """A cover of these cells, with its items in the order of the search."""
        return replace(cover, rows=np.append(self.scan, np.int32(-1)).take(padded(cover.rows)))

    @cached_property
    def views(self) -> tuple[View, ...]:
        """The board's symmetries that map the pieces, and the fixed ones, to themselves."""
        return tuple(view for view in self._board_views if self._keeps_pieces(view))

    @cached_property
    def partial_views(self) -> tuple[View, ...]:
        """The mirrors under which only some solutions have an image. A missing image is -1."""
        return tuple(view for view in self._board_views if not self._keeps_pieces(view))

    @property
    def mirrorable(self) -> Copies | None:
        """The bounds on the pieces of the solutions that the partial views map to solutions."""
        views = self.partial_views
        return mirrorable_copies(self.copies, views[0].pieces.tolist()) if views else None

    def _keeps_pieces(self, view: View) -> bool:
        return -1 not in view.pieces and tuple(self.copies[n] for n in view.pieces) == self.copies

    @cached_property
    def _board_views(self) -> list[View]:
        """The symmetries of the board and its fixed pieces that may map a solution to another."""
        grid, views = self.puzzle.grid, list[View]()
        columns = self.rows.T.astype(np.intp, order="C")
        for motion, matrix, cells in board_motions(grid, self.cells):
            if set(cells[self.spare]) != set(self.spare):
                continue
            if not views:  # the identity comes first
                sizes = len(self.copies), len(self.glyphs), len(self.rows)
                views.append(View(matrix, cells, *(np.arange(n, dtype=np.int32) for n in sizes)))
                continue
            images = (_image(grid, motion, shape) for shape in self.glyphs.values())
            glyphs = np.array([self._glyph_number.get(key, -1) for key in images], np.int32)
            pieces = np.zeros(len(self.copies), np.int32)
            pieces[self.glyph_piece] = np.append(self.glyph_piece, -1)[glyphs]
            if mirrorable_copies(self.copies, pieces.tolist()) is None:
                continue
            first = np.append(cells, np.int32(len(cells))).take(columns).min(axis=0)
            glyph = glyphs.take(self.glyph)
            codes = np.where(glyph < 0, -1, self._code(first, glyph))
            if set(codes[list(self.fixed)]) == set(self._codes[list(self.fixed)]):
                placements = np.searchsorted(self._codes, codes).astype(np.int32)
                placements[self._codes.take(placements, mode="clip") != codes] = -1
                views.append(View(matrix, cells, pieces, glyphs, placements))
        return views

    def _code(self, first: NDArray[np.int32], glyph: NDArray[np.int32]) -> NDArray[np.int64]:
        return first.astype(np.int64) * len(self.glyphs) + glyph

    def _fixed_rows(self) -> list[tuple[int, Rows]]:
        """The glyph and the one placement of each fixed piece."""
        shapes = [fixed.shape for fixed in self.puzzle.fixed]
        glyphs = [self._glyph_number[pattern(self.puzzle.grid, shape)] for shape in shapes]
        rows = [self.numbers(sorted(shape))[None] for shape in shapes]
        return list(zip(glyphs, rows, strict=True))

    def _free_rows(self, for_search: bool, most: limits.Limit) -> list[tuple[int, Rows]]:
        """Each glyph of which a copy is left, with its placements on the cells that are left."""
        taken = {cell for fixed in self.puzzle.fixed for cell in fixed.shape}
        free = np.array([cell not in taken for cell in self.cells])
        used = Counter(fixed.piece for fixed in self.puzzle.fixed)
        found, count, room = [], 0, most.most
        for glyph, rows in enumerate(fitting_rows(self.puzzle.grid, self.glyphs, self.cells)):
            if used[piece := self.glyph_piece[glyph]] < self.puzzle.pieces[piece].most:
                found.append((glyph, rows[free[rows].all(axis=1)] if taken else rows))
                count += len(found[-1][1])
            if count > room:
                if not for_search:
                    self.complete = False
                    return []
                advice = "Use a smaller board or fewer kinds of piece."
                if most is limits.PLACEMENTS and is_big_set(self.puzzle):
                    advice = f"{option('limit', 1)} looks for one solution, and can take more."
                raise most.refusal(count, self.puzzle.origin, advice=advice)
        return found


def without_holes(table: TableArrays, solutions: Rows) -> Rows:
    """Solutions of a cover with holes, as sorted lines of the table's placements."""
    lines = in_order(np.where(solutions < len(table.rows), solutions, np.int32(-1)))
    return lines[:, : (lines >= 0).any(axis=0).sum()]
