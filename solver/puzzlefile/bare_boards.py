"""A board that has no pieces yet: typed in a file, or fitted to an outline.

A piece of one cell, in any number, stands in for them.
"""

import math
import re
from typing import Any

import numpy as np

from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import CELLS
from tilefolio.common.yamlfile import node_of
from tilefolio.solver.grids.grid import Cell, Grid, Shape
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.families import build_puzzle
from tilefolio.solver.puzzlefile.loading import parse_puzzle

_KEY = r"""(?im)^[ \t]*["']?(?:{})["']? *:"""
_NO_PIECES = re.compile(r"(?m)^pieces:[ \t]*(?:\[ *\][ \t]*$|\s*\Z)")
_SCALES = np.linspace(0.85, 1.15, 31)  # that are tried, of the one that gives just the area


def is_bare(text: str) -> bool:
    """Whether it is a file with a board and no pieces, or nothing but a picture of one shape."""
    if re.search(_KEY.format("boards?"), text):
        return not re.search(_KEY.format("pieces?"), _NO_PIECES.sub("", text))
    return bool(text.strip()) and not re.search(r"[:<{=]|\n\s*\n", text.strip())


def parse_board(text: str, file_name: str, member: str | None = None) -> Subject:
    """The puzzle in a file's text, which may lack its pieces."""
    if is_bare(text):
        if not re.search(_KEY.format("boards?"), text):
            text = "board: |2\n" + "".join(f"  {line}\n" for line in text.strip("\n").split("\n"))
        text = _NO_PIECES.sub("", text).rstrip()
        text = f"{text}\npieces: [{{shape: '{_cell_mark(text)}', copies: any}}]\n"
    return parse_puzzle(text, file_name, member=member)


def _cell_mark(text: str) -> str:
    return "^" if re.search(_KEY.format("grid") + r"\s*.?triang", text) else "#"


def _cells_round(grid: Grid, reach: float) -> list[Cell]:
    found, seen = [grid.origin], {grid.origin}
    for cell in found:
        for other in sorted(set(grid.neighbours(cell)) - seen):
            seen.add(other)
            found += [other] * (max(map(abs, grid.centre(other))) <= reach)
        CELLS.check(len(found) // 50, advice="The picture is too thin for a board.")
    return found


def _fitted(area: Any, grid: Grid, count: int) -> Shape:
    """The joined cells that match the area best, of those that number about `count`."""
    import shapely

    corners = [grid.point(vertex) for vertex in grid.corners(grid.origin)]
    unit = math.sqrt(area.area / count / shapely.Polygon(corners).area)
    left, top, right, bottom = area.bounds
    cells = _cells_round(grid, 0.6 * max(right - left, bottom - top) / unit + 2)
    centres = np.array(list(map(grid.centre, cells)))[:, None]
    rims = np.array([list(map(grid.point, grid.corners(cell))) for cell in cells]) - centres
    halves = (rims + np.roll(rims, 1, axis=1)) / 2
    samples = centres + np.concatenate([rims[:, :1] * 0, rims * 0.4, rims * 0.8, halves * 0.7], 1)
    # A symmetric picture gives a symmetric board if its middle lies on one of these.
    middles = centres[0] + np.concatenate([rims[0, :1] * 0, rims[0], halves[0]])
    shapely.prepare(area)
    fits = []
    for scale in _SCALES:
        for middle in middles:
            x, y = np.moveaxis((samples - middle) * unit * scale, -1, 0)
            inside = shapely.contains_xy(area, x + (left + right) / 2, y + (top + bottom) / 2)
            shares = inside.mean(axis=1)
            taken = frozenset(cells[n] for n in np.flatnonzero(shares > 0.5))
            board = max(grid.parts(taken), key=len, default=taken)
            wrong = np.minimum(shares, 1 - shares).sum() + 2 * (len(taken) - len(board))
            fits.append((round(wrong + abs(len(board) - count), 6), sorted(board)))
    return frozenset(min(fits)[1])


def board_in_outline(area: Any, grid: Grid, count: int, name: str, origin: str) -> Subject:
    """A board of about `count` cells in the shape of a Shapely area, whose y is down."""
    import shapely

    CELLS.check(count, origin)
    filled = shapely.union_all([shapely.Polygon(each.exterior) for each in shapely.get_parts(area)])
    # A line drawing means what its lines enclose.
    board = _fitted(filled if area.area < filled.area / 3 else area, grid, count)
    if len(board) < 0.75 * count:
        raise InputError(
            f"at this size its outline falls apart, and the largest part has {len(board)} cells. "
            f"Use a picture of one solid shape, or more {option('cells')}.",
            origin,
        )
    cell = {"shape": grid.write_piece(frozenset({min(board)})), "copies": "any"}
    keys = {"grid": grid.name, "board": grid.write_board(board), "pieces": [cell]}
    return build_puzzle(node_of(keys, origin), name)
