"""Plain searches for the ways to finish a challenge. They share nothing with the solver's."""

from collections import Counter
from dataclasses import replace

import numpy as np
import oracle
import shapely

from tilefolio.catalog.path import parse_path
from tilefolio.solver.model.cell_puzzle import CellPuzzle


def completions(puzzle, catalog, given, pieces=None):
    """How many tilings of the fixed board contain these placements, and otherwise `pieces`."""
    laid = [catalog.placements[index] for index in given]
    used = Counter(catalog.glyphs[each.glyph].piece for each in laid)
    left = [
        replace(piece, fewest=max(0, piece.fewest - n), most=piece.most - n)
        for piece in puzzle.pieces
        if (n := used[piece.name]) < piece.most
    ]
    if pieces is not None:
        left = [replace(p, fewest=n, most=n) for p in left if (n := pieces.get(p.name))]
    if isinstance(puzzle, CellPuzzle):
        cells = sorted(puzzle.board)
        board = puzzle.board - {cells[cell] for each in laid for cell in each.cells}
        return oracle.counts(replace(puzzle, board=board, pieces=tuple(left), fixed=()))[1]
    gap = shapely.Polygon([(float(x), float(y)) for x, y in puzzle.board])
    for each in laid:
        [outline] = parse_path(catalog.glyphs[each.glyph].path)
        corners = np.array([edge.start for edge in outline.edges]) + each.at
        gap = _without(gap, shapely.Polygon(corners * (1, -1)))
    poses = [_poses(piece) for piece in left]
    return _fillings(gap, poses, [(piece.fewest, piece.most) for piece in left])


def _without(gap, shape):
    """Corners are rounded to a fine grid, so that edges which should meet leave no slivers."""
    parts = shapely.get_parts(shapely.difference(gap, shape, grid_size=1e-6))
    return shapely.multipolygons(parts[shapely.area(parts) > 1e-3])


def _poses(piece):
    """The piece with each corner at 0 in turn, and the side after that corner along the x axis."""
    corners = np.array([complex(x, y) for x, y in piece.shape])
    found = {}
    for face in (corners, corners[::-1].conj())[: 1 + piece.flip]:
        for start in range(len(face)):
            pose = np.roll(face, -start) - face[start]
            pose *= abs(pose[1]) / pose[1]
            found[tuple(pose.round(6))] = pose
    return np.array(list(found.values()))


def _fillings(gap, poses, copies):
    """Fills the sharpest corner in every way. It assumes no grid."""
    if gap is None or gap.is_empty:
        return all(fewest <= 0 for fewest, _ in copies)
    corners = []
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(gap))):
        points = shapely.get_coordinates(ring)[:-1] @ (1, 1j)
        ahead, behind = np.roll(points, -1) - points, np.roll(points, 1) - points
        corners += zip(np.angle(behind / ahead) % (2 * np.pi), points, ahead, strict=True)
    _, corner, side = min(corners, key=lambda each: each[0])
    room, total = gap.buffer(1e-4), 0
    shapely.prepare(room)
    for piece, (fewest, most) in enumerate(copies):
        if most:
            laid = corner + poses[piece] * side / abs(side)
            shapes = shapely.polygons(np.stack([laid.real, laid.imag], axis=-1))
            rest = [*copies[:piece], (fewest - 1, most - 1), *copies[piece + 1 :]]
            for shape in shapes[shapely.contains(room, shapes)]:
                total += _fillings(_without(gap, shape), poses, rest)
    return total
