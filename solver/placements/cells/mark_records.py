"""Marks as a catalog records them, and back."""

import math
from collections.abc import Iterable

from tilefolio.catalog.marks import DrawnMark, MarkKind
from tilefolio.catalog.model import Glyph
from tilefolio.catalog.path import Point, format_path, rounded, transformed
from tilefolio.solver.grids.grid import Cell, Grid, minus, plus
from tilefolio.solver.grids.marks import Mark, MarkedShape, Marks, outer_sides, side_between
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.marks import Look, MarkRules
from tilefolio.solver.placements.cells.layers import Layers


def mark_records(
    layers: Layers, face: MarkedShape, first: Cell | None = None, corner: Point = (0, 0)
) -> tuple[DrawnMark, ...]:
    """Cells are counted from `first`, and points from `corner`."""
    grid, (left, top) = layers.grid, corner

    def point(at: Point) -> Point:
        return rounded(at[0] - left), rounded(at[1] - top)

    def record(mark: Mark) -> DrawnMark:
        cell, centre = minus(mark.cell, first) if first else mark.cell, layers.centre(mark.cell)
        if mark.on_edge:
            start, end = map(point, map(grid.point, side_between(grid, mark.cell, mark.beyond)))
            return DrawnMark(mark.name, cell, point(centre), side=(start, end))
        outline = transformed(layers.outline([mark.cell]), (1, 0, 0, 1, -left, -top))
        return DrawnMark(mark.name, cell, point(centre), format_path(outline))

    sides = {mark[:2]: mark for mark in face.marks if mark.on_edge}
    ordered = sorted(mark for mark in face.marks if not mark.on_edge)
    ordered += [sides[at] for at in outer_sides(grid, face.shape) if at in sides] if sides else []
    return tuple(map(record, ordered))


def mark_kinds(puzzle: CellPuzzle) -> tuple[MarkKind, ...]:
    return kinds_of(puzzle.marks.union(*(own.marking.every for own in puzzle.pieces)), puzzle.rules)


def kinds_of(every: Iterable[Mark], rules: MarkRules) -> tuple[MarkKind, ...]:
    uses = {(mark.name, mark.on_edge) for mark in every}
    if any(on_edge for _, on_edge in uses):
        # A choice of pieces may lack one mark of a pair, yet the other is still half a figure.
        uses |= {(name, True) for pair in rules.match for name in pair}
    return tuple(
        MarkKind(
            name,
            rules.partners(name) if (name, True) in uses else (),
            rules.grounds(name) if (name, False) in uses else (),
            *rules.legend.get(name, Look()),
        )
        for name in sorted({name for name, _ in uses})
    )


def marks_laid(grid: Grid, glyph: Glyph, first: Cell) -> Marks:
    """The marks of a glyph whose first cell lies there."""

    def laid(mark: DrawnMark) -> Mark:
        cell = plus(first, mark.cell)
        if not mark.side:
            return Mark(cell, cell, mark.name)
        # The neighbour's centre is the cell's, reflected in the middle of the side.
        axes = zip(grid.centre(cell), mark.centre, *mark.side, strict=True)
        across = [at + start + end - 2 * centre for at, centre, start, end in axes]
        beyond = min(grid.neighbours(cell), key=lambda other: math.dist(grid.centre(other), across))
        return Mark(cell, beyond, mark.name)

    return frozenset(map(laid, glyph.marks))
