"""Proofs that a puzzle on a grid of cells has no solution, which take no search."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.grids.marks import FaceKey, MarkedShape, faces
from tilefolio.solver.grids.shapes import fitting_rows
from tilefolio.solver.model.areas import amount, left_to_lay, reachable
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.placements.cells.colourings import chessboard, stripes
from tilefolio.solver.placements.cells.mark_sums import mark_sums
from tilefolio.solver.placements.cells.marks import MarkArrays, faces_of

Places = NDArray[np.int32]  # the cells of each placement of one piece, by their numbers


def _regions(count: int, places: Sequence[Places]) -> list[NDArray[np.intp]]:
    """The cells in the smallest groups that no placement reaches out of, in reading order."""
    first, before = np.arange(count), np.full(count, -1)
    while not np.array_equal(first, before):
        before = first.copy()
        for rows in places:
            np.minimum.at(first, first[rows].ravel(), first[rows].min(axis=1).repeat(rows.shape[1]))
        while not np.array_equal(first, first[first]):
            first = first[first]
    return [np.flatnonzero(first == cell) for cell in np.unique(first)]


class _Prover:
    def __init__(self, puzzle: CellPuzzle) -> None:
        self.puzzle, self.grid, self.left = puzzle, puzzle.grid, left_to_lay(puzzle)
        self.cells = sorted(puzzle.board.difference(*(one.shape for one in puzzle.fixed)))
        spare = puzzle.spare.cells if puzzle.spare else ()
        self.spare = np.array([cell in spare for cell in self.cells], bool)
        self.beside = " beside the fixed pieces" if puzzle.fixed else ""
        self.places: list[Places] = []
        self.marks = MarkArrays(puzzle, self.cells)

    def where(self, cell: Cell) -> str:
        """The cell as a puzzle file would name it."""
        if self.grid.typed_in_place:
            x, y = self.grid.write_cell(cell, self.puzzle.tray)
            return f"the point ({x}, {y})"
        addresses = {at: spot for spot, at in self.grid.addresses(self.puzzle.tray).items()}
        near = cell if cell in addresses else min(addresses.keys() & self.grid.neighbours(cell))
        thing = "the cell" if cell in addresses else "a gap beside the cell"
        return f"{thing} at {[number + 1 for number in addresses[near]]}"

    def fits(self, every: Mapping[FaceKey, MarkedShape], marks: bool = True) -> Places:
        found = fitting_rows(self.grid, [own for own, _ in every], self.cells) if self.cells else ()
        pairs = zip(every.values(), found, strict=False)
        rows = [self.marks.suiting(face, own) if marks else own for face, own in pairs]
        size = len(next(iter(every.values())).shape)
        return np.concatenate([np.empty((0, size), np.int32), *rows])

    def hindrance(self, index: int) -> str:
        """What keeps a piece that fits nowhere from fitting, if it is not its shape."""
        piece = self.puzzle.pieces[index]
        if len(self.fits(faces_of(self.puzzle, index), marks=False)):
            return " with its marks"
        if not len(self.fits(faces(self.grid, piece.shape, True, True, piece.marking))):
            return ""
        if not piece.turn:
            return ", unless it is turned or flipped, and it may only slide"
        return ", unless it is flipped, and flipping is off"

    def proofs(self) -> Iterator[str]:
        for index, (fewest, most) in enumerate(self.left):
            self.places.append(self.fits(faces_of(self.puzzle, index))[: None if most else 0])
            if fewest and not len(self.places[-1]):
                name, unless = self.puzzle.pieces[index].name, self.hindrance(index)
                yield f"piece '{name}' fits nowhere on the board{self.beside}{unless}."
            if sum(map(len, self.places)) > PLACEMENTS.most:
                return
        yield from mark_sums(self.puzzle)
        bare = ~self.spare
        for rows in self.places:
            bare[rows] = False
        if bare.any():
            yield f"no piece can cover {self.where(self.cells[bare.argmax()])}{self.beside}."
        if self.cells:
            yield from self.shortages()
            yield from self.regions()
            yield from self.colourings()

    def shortages(self) -> Iterator[str]:
        """A piece has too few copies for the cells that no other piece reaches."""
        reached = np.zeros((len(self.places), len(self.cells)), bool)
        for own, rows in zip(reached, self.places, strict=True):
            own[rows] = True
        needy = (reached.sum(axis=0) == 1) & ~self.spare
        for piece, own, rows, (_, most) in zip(
            self.puzzle.pieces, reached & needy, self.places, self.left, strict=True
        ):
            if own.any() and (covered := most * int(own[rows].sum(axis=1).max())) < own.sum():
                first, *_, last = np.flatnonzero(own)
                yield (
                    f"{own.sum()} cells, such as {self.where(self.cells[first])} and "
                    f"{self.where(self.cells[last])}, can be covered only by piece '{piece.name}', "
                    f"and there are copies of it for at most {covered} of them."
                )

    def regions(self) -> Iterator[str]:
        parts = {(min(part), len(part)) for part in self.grid.parts(frozenset(self.cells))}
        regions = _regions(len(self.cells), self.places)
        for region in regions if regions[1:] else ():
            inside = np.isin(np.arange(len(self.cells)), region)
            choices = [
                ({rows.shape[1]}, fewest * bool(own.all()), most * bool(own.any()))
                for rows, (fewest, most) in zip(self.places, self.left, strict=True)
                for own in [inside[rows[:, 0]]]
            ]
            choices.append(({1}, 0, int(self.spare[region].sum())))
            if reachable(len(region), choices):
                continue
            first = self.cells[region[0]]
            cut_off = (first, len(region)) in parts
            apart = "is cut off" if cut_off else "shares no placement with the rest"
            forced = reachable(len(region), [(sizes, 0, most) for sizes, _, most in choices])
            yield (
                f"the part of the board with {self.where(first)} {apart}{self.beside}, and no "
                f"choice of the pieces that fit there adds up to its {amount(len(region), 'cell')}"
                f"{' and includes those that fit nowhere else' * forced}."
            )

    def can_cover(self, marked: NDArray[np.bool_]) -> bool:
        """Whether the pieces can lie on just as many marked cells as there are."""
        choices = [
            (set(np.flatnonzero(np.bincount(marked[rows].sum(axis=1))).tolist()), fewest, most)
            for rows, (fewest, most) in zip(self.places, self.left, strict=True)
        ]
        return reachable(int(marked.sum()), [*choices, ({1}, 0, int(self.spare[marked].sum()))])

    def colourings(self) -> Iterator[str]:
        dark = chessboard(self.grid, self.cells)
        if dark is not None and not (self.can_cover(dark) and self.can_cover(~dark)):
            yield (
                f"coloured like a chessboard, the board has {dark.sum()} dark and {(~dark).sum()} "
                "light cells to fill, and however the pieces lie, they cover other numbers."
            )
        longest = max(len(piece.shape) for piece in self.puzzle.pieces)
        for words, marked in stripes(self.grid, self.cells, longest):
            if not self.can_cover(marked):
                yield (
                    f"colour {words}, starting with {self.where(self.cells[marked.argmax()])}. "
                    f"The board then has {amount(int(marked.sum()), 'coloured cell')} to fill, "
                    "and however the pieces lie, they cover another number."
                )


def obstacles(puzzle: CellPuzzle) -> Iterator[str]:
    """Each proof as a sentence in lower case, the simplest first."""
    return _Prover(puzzle).proofs()
