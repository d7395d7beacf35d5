"""Placements spelt out from what a catalog records. The solver's table decides which there are."""

from collections.abc import Iterator
from operator import add

from tilefolio.catalog.model import Catalog, Placement
from tilefolio.catalog.path import Point


def all_placements(catalog: Catalog) -> Iterator[Placement]:
    """The placements that the glyphs' `places` stand for, whether or not a solution has them."""
    cells = catalog.board.cells
    number = {cell.coordinates: index for index, cell in enumerate(cells)}
    for index, glyph in enumerate(catalog.glyphs):
        for first in map(cells.__getitem__, glyph.places or ()):
            covered = [number.get(tuple(map(add, first.coordinates, to)), -1) for to in glyph.cells]
            at = first.centre[0] - glyph.anchor[0], first.centre[1] - glyph.anchor[1]
            if covered and -1 not in covered:  # a member shares its family's, open cells and all
                yield Placement(index, at, tuple(covered))


def corners_at(catalog: Catalog, placement: int) -> list[Point]:
    """The exact corners of a placed piece, where its glyph has them."""
    placed = catalog.placements[placement]
    return [(x + placed.at[0], y + placed.at[1]) for x, y in catalog.glyphs[placed.glyph].corners]


MarkedEdge = tuple[int, int, str]  # the middle of a side on the board, rounded, and a mark


def marked_edges(
    catalog: Catalog, placed: Placement
) -> tuple[frozenset[MarkedEdge], frozenset[MarkedEdge]]:
    """The marks that a placement's edges show, and those that a neighbour may not show there."""
    shown, meets = set(), {kind.name: kind.meets for kind in catalog.marks if kind.meets}
    for mark in catalog.glyphs[placed.glyph].marks:
        if mark.side:
            # The odd offset keeps the sides of every grid clear of the rounding's edges.
            x, y = (
                round(8 * (a + b + 2 * at) + 0.18)
                for a, b, at in zip(*mark.side, placed.at, strict=True)
            )
            shown.add((x, y, mark.name))
    barred = ((x, y, name) for x, y, own in shown for name in meets if name not in meets[own])
    return frozenset(shown), frozenset(barred)
