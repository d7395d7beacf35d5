"""Boards and pieces that are made of a grid's cells."""

import contextlib
import functools
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tilefolio.common.errors import InputError
from tilefolio.common.limits import CELLS
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.convex import convex_boards
from tilefolio.solver.grids.cornergrid import OffGrid
from tilefolio.solver.grids.grid import Cell, Grid, Labels, Shape, minus, plus
from tilefolio.solver.grids.labels import checked_label
from tilefolio.solver.grids.marked_sets import MARKED_SETS, marked_set
from tilefolio.solver.grids.marks import Marking, faces
from tilefolio.solver.grids.picture import GAPS, Picture, Spot, corner
from tilefolio.solver.grids.picturegrid import PictureGrid
from tilefolio.solver.grids.piecesets import NamedShape, polyforms
from tilefolio.solver.grids.shapes import orientations
from tilefolio.solver.puzzlefile.geometry import FixedEntry, Geometry
from tilefolio.solver.puzzlefile.marks import read_marking, write_marking


def _extent(spots: Collection[Spot]) -> Spot:
    return tuple(max(axis) - min(axis) + 1 for axis in zip(*spots, strict=True))


def _origin(picture: Picture, spots: Collection[Spot]) -> Spot:
    """Where the board lies in a picture of it, whose free cells may be drawn as gaps."""
    for _ in range(2):
        for drawn in (picture.marks(), picture.characters):
            if _extent(drawn) == _extent(spots):
                return corner(drawn)
        picture.close_up()
    rows, columns = _extent(spots)
    raise picture.node.error(
        f"'fixed' must draw the whole board, {rows} rows of {columns} characters, "
        "with a letter on each cell of a fixed piece."
    )


class CellGeometry(Geometry[Shape]):
    def __init__(self, grid: Grid) -> None:
        self.grid, self.name, self.starter = grid, grid.name, grid.starter
        self.piece_key, self.sets, self.flips = grid.piece_key, list(grid.sets), grid.flips
        self.oblique = grid.oblique
        self.place_keys = () if grid.typed_in_place else ("at",)
        self.write_board, self.write_piece = grid.write_board, grid.write_piece
        self.read_cell, self.write_cell = grid.read_cell, grid.write_cell
        self.read_board = lambda node: self.read_labelled(node, None, None)[0]
        self.members, self.marked_sets = self._members, list(MARKED_SETS.get(grid.name, ()))
        self.faces = functools.lru_cache(1024)(lambda *of: frozenset(orientations(grid, *of)))
        self.area = len
        self.parts, self.convex_boards = grid.parts, partial(convex_boards, grid)
        self.rim = lambda shape: frozenset(
            frozenset((cell, other)) for cell in shape for other in {*grid.neighbours(cell)} - shape
        )

    def _members(self, name: str) -> Sequence[NamedShape[Shape]]:
        if name not in self.marked_sets:
            return polyforms(self.grid, name)
        found = marked_set(self.grid, name).items()
        return [NamedShape((letter,), own.shape, Marking(own.marks)) for letter, own in found]

    def read_marking(self, fields: Mapping[str, Node], shape: Shape, owner: str) -> Marking:
        return read_marking(self.grid, fields, shape, owner)

    def write_marking(self, shape: Shape, marking: Marking) -> dict[str, Any]:
        return write_marking(self.grid, shape, marking)

    def marked_faces(
        self, shape: Shape, flip: bool, turn: bool, marking: Marking
    ) -> frozenset[Hashable]:
        return frozenset(faces(self.grid, shape, flip, turn, marking))

    def read_labelled(
        self, node: Node, labels: Node | None, area: int | None
    ) -> tuple[Shape, Labels]:
        numbers = [str(item.value) for item in node.items()] if node.is_list else []
        if len(numbers) in (2, 2 + self.grid.solid) and all(
            n.isdecimal() and len(n) < 3 for n in numbers
        ):
            example = "3x4x5" if self.grid.solid else "rows x columns, such as 6x10"
            raise node.error(f"write the board's size as {example}.")
        try:
            board, typed = self.grid.read_labelled(node)
        except OffGrid as error:
            raise node.error(f"{error.cause} {error.advice(area)}".rstrip()) from None
        CELLS.check(len(board), node.file, node.line)
        if len(board) > 2 and len(self.grid.parts(board)) == len(board):
            node.warn(f"no two cells of the board touch. Is it meant for the {self.name} grid?")
        named = dict(typed)
        for word, item in labels.entries().items() if labels else ():
            for address in item.items() if item.items() and item.items()[0].is_list else [item]:
                if (cell := self.read_cell(address, board)) in named:
                    raise address.error(f"this cell already has the label '{named[cell]}'.")
                named[cell] = checked_label(item, word)
        return board, dict(sorted(named.items()))

    def write_labelled(self, board: Shape, labels: Labels) -> dict[str, Any]:
        if not labels:
            return super().write_labelled(board, labels)
        picture = self.grid.write_labelled(board, labels)
        # Not every label can stand in a picture: one may have a space, or look like a gap or a +.
        words = {*labels.values()}
        if words != {"+"} and words.isdisjoint(GAPS) and "/" not in "".join(words):
            with contextlib.suppress(InputError):
                if self.grid.read_labelled(node_of(picture, self.name)) == (board, labels):
                    return {"board": picture}
        cells: dict[str, list[Any]] = {}
        for cell, label in sorted(labels.items()):
            cells.setdefault(label, []).append(self.write_cell(cell, board))
        listed = {label: found if found[1:] else found[0] for label, found in cells.items()}
        return {"board": self.write_board(board), "labels": listed}

    def read_piece(self, node: Node) -> Shape:
        shape = self.grid.read_piece(node)
        CELLS.check(len(shape), node.file, node.line)
        if (count := len(self.grid.parts(shape))) > 1:
            joints = "faces" if self.grid.solid else "edges"
            raise node.error(
                f"on the {self.name} grid this piece, {self.write_piece(shape)!s:.60}, falls into "
                f"{count} parts. Cells must join by their {joints}. Check the gaps, and 'grid'."
            )
        return shape

    def _anchor(self, shape: Shape) -> Cell:
        """The cell that `at` places: the shape's first that has an address."""
        return min(self.grid.addresses(shape).values())

    def read_fixed(
        self, node: Node, fields: dict[str, Node], board: Shape, shape: Shape | None
    ) -> Shape:
        if self.grid.typed_in_place:
            return super().read_fixed(node, fields, board, shape)
        shape = self.read_piece(fields[self.piece_key]) if self.piece_key in fields else shape
        if "at" not in fields or not shape:
            raise node.error(f"a fixed piece needs 'at', and 'piece' or '{self.piece_key}'.")
        target, anchor = self.read_cell(fields["at"], board), self._anchor(shape)
        if self.grid.kind(anchor) != self.grid.kind(target):
            own, there = (self.write_piece(frozenset({cell})) for cell in (anchor, target))
            row, column = self.write_cell(target, board)
            raise fields["at"].error(
                f"the piece starts with '{own}', but row {row}, column {column} of the board is "
                f"'{there}'."
            )
        return frozenset(plus(cell, minus(target, anchor)) for cell in shape)

    def write_fixed(self, shape: Shape, board: Shape) -> dict[str, Any]:
        typed = super().write_fixed(shape, board)
        if self.grid.typed_in_place:
            return typed
        return {"at": self.write_cell(self._anchor(shape), board), **typed}

    def read_fixed_picture(self, node: Node, board: Shape) -> Iterator[FixedEntry[Shape]]:
        if not isinstance(self.grid, PictureGrid) or not self.grid.text_position(min(board)):
            yield from super().read_fixed_picture(node, board)
            return
        picture, spots = Picture(node, sized=True), self.grid.spots(board)
        top, left = _origin(picture, spots)
        lettered: dict[str, dict[Cell, Node]] = {}
        for (row, column), mark in picture.marks().items():
            line, cell = picture.row((row, column)), spots.get((row - top, column - left))
            if cell is None:
                raise line.error(
                    f"'{mark}' in row {row - top + 1}, column {column - left + 1} is off the board."
                )
            if mark not in ("#", self.grid.mark(cell)):
                lettered.setdefault(mark, {})[cell] = line
        for mark, lines in lettered.items():
            for part in self.grid.parts(frozenset(lines)):
                yield FixedEntry(part, lines[min(part)], mark)
