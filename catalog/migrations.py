"""Fills in the keys that an older catalog, or another program's, lacks.

This is the only code that works out cells, moves or corners from drawn paths.
"""

import math
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import add

import numpy as np
from msgspec.structs import replace as changed

from tilefolio.catalog.model import Board, Catalog, Cell, Glyph, Placement, Symmetry
from tilefolio.catalog.notation import Lines, notation_of
from tilefolio.catalog.path import Point, corners_of, parse_path
from tilefolio.catalog.rings import REASONS, Structure, name_keys

_AROUND_A_DISC = ((-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1))
_LOOSE_GRIDS = ("tan", "drafter", "dom")  # those of the releases before `board.loose`
_MOST_FITS_TRIED = 20_000_000


def upgraded(catalog: Catalog) -> Catalog:
    """The catalog with every key that readers rely on. It must have passed `validate`."""
    board = catalog.board
    if not board.grid and (board.cells or catalog.rings):
        board = changed(board, grid=str(catalog.puzzle.definition.get("grid", "square")))
    if board.grid in _LOOSE_GRIDS:
        board = changed(board, loose=True)
    if not all(cell.coordinates for cell in board.cells):
        board = changed(board, cells=_with_coordinates(board.cells))
        catalog = replace(catalog, glyphs=_with_cells(catalog, board))
    if all(glyph.places is None for glyph in catalog.glyphs):
        catalog = replace(catalog, glyphs=_with_places(catalog.glyphs, board))
    members = tuple(
        changed(member, catalog=upgraded(member.catalog)) if member.catalog else member
        for member in catalog.members
    )
    symmetries = tuple(
        each if each.motion else changed(Symmetry.of(each.matrix, each.placements), name=each.name)
        for each in catalog.symmetries
    )
    catalog = replace(catalog, board=board, symmetries=symmetries, members=members)
    if type(notation_of(catalog)) is Lines:
        glyphs = (changed(g, corners=g.corners or corners_of(g.path)) for g in catalog.glyphs)
        catalog = replace(catalog, glyphs=tuple(glyphs))
    if catalog.rings:
        structures = tuple(map(with_keys, catalog.rings.structures))
        catalog = replace(catalog, rings=changed(catalog.rings, structures=structures))
    return catalog


def _whole_numbers(values: list[float]) -> list[int]:
    """The values counted from the least, in the longest step that reaches them all."""
    distinct = sorted(set(values))
    gaps, step = [after - before for before, after in pairwise(distinct)], 0.0
    for gap in gaps:  # Euclid's algorithm, allowing for rounded paths
        while gap > 0.01:
            step, gap = gap, abs(math.remainder(step, gap))
    steps = accumulate((round(gap / (step or 1)) for gap in gaps), initial=0)
    return list(map(dict(zip(distinct, steps, strict=True)).__getitem__, values))


def _with_coordinates(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    down, across = (_whole_numbers([cell.centre[axis] for cell in cells]) for axis in (1, 0))
    number = {spot: index for index, spot in enumerate(zip(down, across, strict=True))}
    kinds: dict[frozenset[Point], int] = {}
    found = []
    for cell, row, column in zip(cells, down, across, strict=True):
        (x, y), edges = cell.centre, parse_path(cell.path)[0].edges
        shape = frozenset((round(u - x, 2), round(v - y, 2)) for (u, v), *_ in edges)
        around = [number.get((row + dy, column + dx), -1) for dy, dx in _AROUND_A_DISC]
        circle = all(abs(math.dist(edge.start, (x, y)) - edge.radius) < 0.01 for edge in edges)
        points = tuple(around) if circle and -1 not in around else ()
        kind = kinds.setdefault(shape, len(kinds))
        found.append(changed(cell, coordinates=(row, column), kind=kind, points=points))
    return tuple(found)


def _with_cells(catalog: Catalog, board: Board) -> tuple[Glyph, ...]:
    """Each glyph with its cells, read off any one place where it lies on the board."""
    places = {placement.glyph: placement for placement in catalog.placements}
    unused = [n for n, glyph in enumerate(catalog.glyphs) if glyph.piece and n not in places]
    if unused and len(unused) * len(board.cells) ** 2 <= _MOST_FITS_TRIED:
        places |= _first_fits(catalog, unused)
    glyphs = list(catalog.glyphs)
    for index, at, covered in ((p.glyph, p.at, sorted(p.cells)) for p in places.values()):
        first = board.cells[covered[0]]
        offsets = np.subtract([board.cells[n].coordinates for n in covered], first.coordinates)
        anchor = round(first.centre[0] - at[0], 6), round(first.centre[1] - at[1], 6)
        cells = tuple(map(tuple, offsets.tolist()))
        glyphs[index] = changed(glyphs[index], cells=cells, kind=first.kind, anchor=anchor)
    return tuple(glyphs)


def _with_places(glyphs: tuple[Glyph, ...], board: Board) -> tuple[Glyph, ...]:
    """Before catalogs recorded places, a glyph could lie wherever the board had its cells."""

    there = {cell.coordinates for cell in board.cells}

    def places(glyph: Glyph) -> tuple[int, ...]:
        return tuple(
            index
            for index, cell in enumerate(board.cells)
            if cell.kind == glyph.kind
            and all(tuple(map(add, cell.coordinates, to)) in there for to in glyph.cells)
        )

    return tuple(
        changed(glyph, places=places(glyph)) if glyph.piece and glyph.cells else glyph
        for glyph in glyphs
    )


def _first_fits(catalog: Catalog, glyphs: list[int]) -> dict[int, Placement]:
    """For each glyph, a place where it covers whole cells and has its corners on theirs."""
    import shapely

    from tilefolio.catalog.verification.borders import region

    def spot(x: float, y: float) -> tuple[int, int]:
        # Nearly equal points share a spot. The offset keeps round numbers from its borders.
        return round(x * 200 + 0.137), round(y * 200 + 0.137)

    cells, found = catalog.board.cells, {}
    corners = {spot(*point): point for cell in cells for point in corners_of(cell.path)}
    centres = np.array([cell.centre for cell in cells], float)
    sizes = np.array([region(cell.path).area for cell in cells])
    for index in glyphs:
        area = region(catalog.glyphs[index].path)
        (first_x, first_y), *others = corners_of(catalog.glyphs[index].path)
        for u, v in ((x - first_x, y - first_y) for x, y in corners.values()):
            if all(spot(x + u, y + v) in corners for x, y in others):
                covered = np.flatnonzero(shapely.contains_xy(area, centres - (u, v)))
                if len(covered) and abs(sizes[covered].sum() - area.area) < sizes.min() / 2:
                    found[index] = Placement(index, (u, v), tuple(covered.tolist()))
                    break
    return found


def with_keys(structure: Structure) -> Structure:
    """The structure with keys beside its English name and reason."""
    regions = tuple(
        changed(region, kind="ring" if region.border.rstrip()[-1] in "Zz" else "chain")
        if region.border.strip() and not region.kind
        else region
        for region in structure.regions
    )
    reason = next((key for key, words in REASONS.items() if words == structure.rejected), None)
    keys = {} if structure.parts else name_keys(structure.name)
    return changed(structure, regions=regions, reason=structure.reason or reason, **keys)
