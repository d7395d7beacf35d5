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
from tilefolio.solver.grids.grid import Cell, Grid, Motion, Shape, minus, plus
from tilefolio.solver.grids.marks import FaceKey, MarkedShape, moved_marks
from tilefolio.solver.grids.shapes import fitting_rows
from tilefolio.solver.model.areas import left_to_lay
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Copies, mirrorable_copies
from tilefolio.solver.placements.cells.marks import MarkArrays, faces_of, ways_of
from tilefolio.solver.placements.cells.scan import best_sweep, endings, every_scan, good_orders
from tilefolio.solver.placements.cells.symmetry import (
    MotionImages,
    Permutation,
    View,
    board_motions,
)
from tilefolio.solver.placements.cover import Cover, Rows, in_order, padded, stacked

_BIG_SET = 20  # pieces in a solution


@lru_cache(4096)
def _image(grid: Grid, motion: Motion, face: MarkedShape) -> FaceKey:
    return face.moved(motion.move).key(grid)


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
    return replace(cover, rows=rows, pieces=pieces, copies=(*cover.copies, copies))


class TableArrays:
    """The placements of a puzzle.

    Cells are in reading order, glyphs by piece, and placements by first cell and then glyph.
    A glyph is a face, so two placements may differ only in their marks.
    Placements that overlap a fixed piece are left out, so every solution has the fixed ones.
    Too many placements are an error only `for_search`. Otherwise the table then holds just the
    fixed ones, and is not `complete`.
    """

    def __init__(
        self, puzzle: CellPuzzle, for_search: bool = True, most: limits.Limit = limits.PLACEMENTS
    ) -> None:
        self.puzzle = puzzle
        self.cells = sorted(puzzle.board)
        self.glyphs: dict[FaceKey, MarkedShape] = {}
        self.marks = MarkArrays(puzzle, self.cells)
        owners: list[int] = []
        for index in range(len(puzzle.pieces)):
            found = faces_of(puzzle, index)
            self.glyphs.update(found)
            owners += [index] * len(found)
        self.glyph_piece = np.array(owners, np.int32)
        self._glyph_number = {key: index for index, key in enumerate(self.glyphs)}

        self.complete = True
        ways = list(map(self._fixed_rows, puzzle.fixed))
        fixed, free = [row for own in ways for row in own], self._free_rows(for_search, most)
        parts = [part for _, part in fixed + free]
        glyph = np.array([n for n, _ in fixed + free], np.int32).repeat(list(map(len, parts)))
        rows = stacked(parts) if len(glyph) else np.empty((0, 1), np.int32)
        codes = self._code(rows[:, 0], glyph)
        order = np.argsort(codes)
        self.rows: Rows = rows.take(order, axis=0)  # the cells of each placement
        self.glyph = glyph[order]
        self.piece = self.glyph_piece[self.glyph]
        self._codes = codes[order]
        # A fixed piece whose marks are open has a row for each way, and every solution one of them.
        self._given = np.flatnonzero(order < len(fixed))
        settled = [len(own) == 1 for own in ways for _ in own]
        self.fixed = tuple(row for row in self._given.tolist() if settled[order[row]])
        self.copies = tuple((piece.fewest, piece.most) for piece in puzzle.pieces)
        self.spare = self.numbers(sorted(puzzle.spare.cells if puzzle.spare else ()))

    def numbers(self, cells: Iterable[Cell]) -> NDArray[np.int32]:
        return np.array([bisect_left(self.cells, cell) for cell in cells], np.int32)

    def laid(self, row: int) -> Fixed[Shape]:
        cells = [self.cells[cell] for cell in self.rows[row].tolist() if cell >= 0]
        marks = self._faces[self.glyph[row]].marks_at(cells[0])
        return Fixed(int(self.piece[row]), frozenset(cells), marks)

    @cached_property
    def _faces(self) -> list[MarkedShape]:
        return list(self.glyphs.values())

    @cached_property
    def items(self) -> Rows:
        """What each placement covers: its cells, and then the items of its marked edges."""
        if not self.marks.count:
            return self.rows
        owns = [np.flatnonzero(self.glyph == glyph) for glyph in range(len(self.glyphs))]
        edges = stacked(
            [self.marks.items(f, self.rows[own]) for f, own in zip(self._faces, owns, strict=True)]
        )
        return in_order(np.hstack([self.rows, edges[np.argsort(np.concatenate(owns))]]))

    @property
    def cover(self) -> Cover:
        """The puzzle as exact cover. Its rows are the placements, and then holes."""
        edges = self.marks.count
        cover = Cover(len(self.cells) + edges, self.items, self.piece, self.copies, spare=edges)
        spare = self.puzzle.spare
        return with_holes(cover, self.spare, (spare.fewest, spare.most)) if spare else cover

    @cached_property
    def scans(self) -> list[Permutation]:
        """Each cell's place in each sweep that the search could take."""
        return every_scan([self.puzzle.grid.position(cell) for cell in self.cells])

    def sweep_without(self, cells: Iterable[Cell]) -> int:
        """Which of the `scans` the search would take on a board that lacks these cells."""
        gone = np.zeros(len(self.cells) + 1, bool)
        gone[numbers := self.numbers(cells)] = True
        scans = [scan - np.sort(scan[numbers]).searchsorted(scan) for scan in self.scans]
        return best_sweep(scans, self.rows[~gone[self.rows].any(axis=1)])

    @cached_property
    def scan(self) -> Permutation:
        """Each cell's place in the order of the search."""
        scan = self.scans[best_sweep(self.scans, self.rows)].copy()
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
        places = np.concatenate([self.scan, range(len(self.scan), cover.items), [-1]])
        return replace(cover, rows=places.astype(np.int32).take(padded(cover.rows)))

    @cached_property
    def views(self) -> tuple[View, ...]:
        """The board's symmetries that map the pieces, and the fixed ones, to themselves."""
        return tuple(view for view in self._board_views if self._keeps_pieces(view))

    @cached_property
    def partial_views(self) -> tuple[View, ...]:
        """The symmetries under which only some solutions have an image. A missing image is -1."""
        return tuple(view for view in self._board_views if not self._keeps_pieces(view))

    @property
    def mirrorable(self) -> Copies | None:
        """The bounds on the pieces of the solutions that the partial views map to solutions.

        None if there is no such view, or if no one set of bounds says that for all of them.
        """
        views = self.partial_views
        if len(views) != len(self.views) or any((view.pieces < 0).all() for view in views):
            return None
        return mirrorable_copies(self.copies, views[0].pieces.tolist())

    def _keeps_pieces(self, view: View) -> bool:
        return -1 not in view.pieces and tuple(self.copies[n] for n in view.pieces) == self.copies

    @cached_property
    def _board_views(self) -> list[View]:
        """The symmetries of the board and its fixed pieces that may map a solution to another."""
        grid, views = self.puzzle.grid, list[View]()
        products, row_products = MotionImages(grid), MotionImages(grid)
        for motion, matrix, cells in board_motions(grid, self.cells):
            if not np.array_equal(np.sort(cells[self.spare]), self.spare):
                continue
            if not self._keeps_marks(motion, self.cells[cells[0]]):
                continue
            if not views:  # the identity comes first
                sizes = len(self.copies), len(self.glyphs), len(self.rows)
                views.append(View(matrix, cells, *(np.arange(n, dtype=np.int32) for n in sizes)))
                continue
            if (glyphs := products.of(motion)) is None:
                images = (_image(grid, motion, face) for face in self._faces)
                glyphs = np.array([self._glyph_number.get(key, -1) for key in images], np.int32)
                products.add(motion, glyphs)
            if (pieces := self._twins(glyphs)) is None:
                continue
            if (placements := row_products.of(motion)) is None:
                row_products.add(motion, placements := self._images(cells, glyphs))
            if set(placements[self._given].tolist()) == set(self._given.tolist()):
                views.append(View(matrix, cells, pieces, glyphs, placements))
        return views

    def _images(self, cells: Permutation, glyphs: Permutation) -> Permutation:
        """Each placement's image, or -1, given those of the cells and the glyphs."""
        columns = self.rows.T.astype(np.intp, order="C")
        first = np.append(cells, np.int32(len(cells))).take(columns).min(axis=0)
        glyph = glyphs.take(self.glyph)
        codes = np.where(glyph < 0, -1, self._code(first, glyph))
        placements = np.searchsorted(self._codes, codes).astype(np.int32)
        placements[self._codes.take(placements, mode="clip") != codes] = -1
        return placements

    def _keeps_marks(self, motion: Motion, first: Cell) -> bool:
        """Whether the motion that takes the board's first cell to `first` keeps its marks."""
        slide = minus(first, motion.move(self.cells[0]))
        marks = {mark for mark in self.puzzle.marks if mark.cell in self.puzzle.board}
        return moved_marks(marks, lambda cell: plus(motion.move(cell), slide)) == marks

    def _twins(self, glyphs: Permutation) -> Permutation | None:
        """Each piece's image, given those of the glyphs. None if no solution can have an image.

        All are -1 where the image of a piece depends on the face that it shows.
        """
        images, count = np.append(self.glyph_piece, -1)[glyphs], len(self.copies)
        pieces = np.zeros(count, np.int32)
        pieces[self.glyph_piece] = images
        needed = {piece for piece, (fewest, _) in enumerate(self.copies) if fewest}
        if not needed <= set(images.tolist()) & set(self.glyph_piece[images >= 0].tolist()):
            return None
        twins = pieces[pieces >= 0]
        if (pieces[self.glyph_piece] != images).any() or len(set(twins.tolist())) < len(twins):
            return np.full(count, -1, np.int32)
        return pieces if mirrorable_copies(self.copies, pieces.tolist()) else None

    def _code(self, first: NDArray[np.int32], glyph: NDArray[np.int32]) -> NDArray[np.int64]:
        return first.astype(np.int64) * len(self.glyphs) + glyph

    def _fixed_rows(self, fixed: Fixed[Shape]) -> list[tuple[int, Rows]]:
        """The glyph and the one placement of each way that a fixed piece may lie."""
        row, grid = self.numbers(sorted(fixed.shape))[None], self.puzzle.grid
        ways = ways_of(self.puzzle, fixed)
        suiting = [face for face in ways if len(self.marks.suiting(face, row))]
        return [(self._glyph_number[face.key(grid)], row) for face in suiting]

    def _free_rows(self, for_search: bool, most: limits.Limit) -> list[tuple[int, Rows]]:
        """Each glyph of which a copy is left, with its placements on the cells that are left."""
        taken = {cell for fixed in self.puzzle.fixed for cell in fixed.shape}
        free = np.array([cell not in taken for cell in self.cells])
        used = Counter(fixed.piece for fixed in self.puzzle.fixed)
        found, count, room = [], 0, most.most
        patterns = [own for own, _ in self.glyphs]
        for glyph, fitting in enumerate(fitting_rows(self.puzzle.grid, patterns, self.cells)):
            if used[piece := self.glyph_piece[glyph]] < self.puzzle.pieces[piece].most:
                rows = self.marks.suiting(self._faces[glyph], fitting)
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
