"""Marks on parts: as symbols to engrave, or as tabs and sockets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.backs import has_own_back, needs_back, through
from tilefolio.catalog.marks import DrawnMark, other_half
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Matrix, Point, format_path, polyline, transformed
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.generator.drawing.marks import MarkArt
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours, area_of, moved, polygons, scaled, traced
from tilefolio.generator.parts.options import MARK_STYLES

_CELL_SYMBOL, _EDGE_SYMBOL = 1.6, 1.2  # times their size in print, where they have a colour too
# Tabs run from wide and shallow to narrow and deep, so that none goes into another's socket.
# These are shares of half a side, and of the way from the side to its cell's centre.
_WIDTHS, _DEPTHS = (0.64, 0.32), (0.14, 0.42)
_LEAST_STEP = 0.4  # mm by which two tabs differ, beyond the clearance


def symbols(
    catalog: Catalog,
    marks: Iterable[DrawnMark],
    unit: float,
    at: Point = (0, 0),
    within: BaseGeometry | None = None,
) -> tuple[Contours, ...]:
    """Each mark's symbol in millimetres, cut off where it would leave the shape `within`."""
    art, matrix, found = MarkArt(catalog.marks), (unit, 0, 0, unit, at[0] * unit, at[1] * unit), []
    for mark in marks:
        own = transformed(art.symbol(mark, _EDGE_SYMBOL if mark.side else _CELL_SYMBOL), matrix)
        found.append(own if within is None else traced(area_of(own) & within))
    return tuple(filter(None, found))


def back_symbols(
    catalog: Catalog, glyph: int, unit: float, within: BaseGeometry
) -> tuple[Contours, ...]:
    """The symbols for a piece's back, as if seen through it. None if a flip shows nothing new."""
    back = catalog.glyphs[glyph].back
    if back is None or not needs_back(catalog, glyph):
        return ()
    *linear, x, y = through(catalog, glyph)
    matrix = cast(Matrix, (*linear, x * unit, y * unit))
    drawn = symbols(catalog, catalog.glyphs[back].marks, unit, within=moved(within, matrix))
    return tuple(transformed(each, matrix) for each in drawn)


def cell_symbols(catalog: Catalog, glyph: int, radius: float) -> dict[int, BaseGeometry]:
    """The symbol of each marked cell of a glyph, by the cell's index, round the origin."""
    own, badges = catalog.glyphs[glyph], MarkArt(catalog.marks).badges
    return {
        own.cells.index(mark.cell): area_of(
            transformed(badges[mark.name].symbol, (radius, 0, 0, radius, 0, 0))
        )
        for mark in own.marks
    }


def _refusal(cause: str) -> InputError:
    return InputError(f"{option('marks', 'tabs')} can't be cut, since {cause}. Leave it out.")


def _sizes(catalog: Catalog) -> dict[str, tuple[float, float, int]]:
    """Each edge mark's width and depth, and 1 for a tab, -1 for a socket or 0 for one of each.

    The mark that the whole border shows stays straight, if it meets itself.
    """
    kinds = [kind for kind in catalog.marks if kind.meets]
    border = [mark for mark in catalog.board.marks if mark.side]
    rim = area_of(scaled(catalog.board.frame or catalog.board.path, 1)).length
    whole = len({mark.name for mark in border}) == 1 and _length(border) > rim - 1e-3
    shapes: list[tuple[str, ...]] = []
    for kind in kinds:
        if half := other_half(kinds, kind):
            shapes += [(kind.name, half.name)] * (kind.name < half.name)
        elif kind.meets != (kind.name,):
            raise _refusal(f"the mark '{kind.name}' has no one partner")
        elif not (whole and kind.name == border[0].name):
            shapes.append((kind.name,))
    count = max(2, len(shapes))
    sizes = zip(shapes, np.linspace(*_WIDTHS, count), np.linspace(*_DEPTHS, count), strict=False)
    return {
        name: (width, depth, sign)
        for names, width, depth in sizes
        for name, sign in zip(names, (1, -1) if names[1:] else (0,), strict=True)
    }


def _length(marks: Iterable[DrawnMark]) -> float:
    return sum(float(np.hypot(*np.subtract(*mark.side))) for mark in marks if mark.side)


def _block(mark: DrawnMark, across: Sequence[float], outward: Sequence[float]) -> BaseGeometry:
    """A rectangle on a side, in shares of half its length and of its cell's depth."""
    start, end = np.array(mark.side)
    middle = (start + end) / 2
    corners = [(end - middle) * x + (middle - mark.centre) * y for x in across for y in outward]
    return shapely.MultiPoint(middle + corners).convex_hull


def _profiled(
    shape: BaseGeometry, marks: Iterable[DrawnMark], sizes: dict[str, tuple[float, float, int]]
) -> str:
    for mark in (mark for mark in marks if mark.side and mark.name in sizes):
        width, depth, sign = sizes[mark.name]
        if sign >= 0:
            shape |= _block(mark, (-width, width * sign), (-0.01, depth))
        if sign <= 0:
            shape -= _block(mark, (width * sign, width), (-depth, 0.01 * abs(sign) + 1e-4))
    return format_path(
        polyline(ring.coords[:-1]) for ring in shapely.get_rings(polygons(shape.simplify(1e-3)))
    )


def _check_pieces(catalog: Catalog, sizes: dict[str, tuple[float, float, int]]) -> None:
    for index, glyph in enumerate(catalog.glyphs):
        if _length(glyph.marks) < area_of(scaled(glyph.path, 1)).length - 1e-3:
            raise _refusal(f"piece '{glyph.piece}' has an unmarked edge, which meets any")
        if needs_back(catalog, index):
            if has_own_back(catalog, index):
                raise _refusal(f"piece '{glyph.piece}' has other marks on its back")
            for mark in (each for each in glyph.marks if sizes.get(each.name, (0, 0, 1))[2] == 0):
                raise _refusal(
                    f"piece '{glyph.piece}' may flip, and flipped, the tab of its mark "
                    f"'{mark.name}' would no longer fit another '{mark.name}'"
                )


def _opening(path: str, marks: Sequence[DrawnMark], reach: float) -> BaseGeometry:
    """The board, with room for any tab along the edges that may show any mark."""
    board, sides = area_of(scaled(path, 1)), [mark for mark in marks if mark.side]
    if _length(sides) > board.length - 1e-3:
        return board
    walls = shapely.union_all([_block(mark, (-1, 1), (0, 1)) for mark in sides])
    return board | (board.buffer(reach, join_style="mitre") - walls)


def as_made(catalog: Catalog, design: KitDesign) -> Catalog:
    """The catalog to make parts from. With tabs, the marks of edges become part of each outline."""
    if not catalog.marks:
        refuse_unused(design.given, ["marks"], "on a puzzle without marks")
    if design.marks not in MARK_STYLES:
        hint = suggestion(design.marks, MARK_STYLES)
        raise InputError(f"{option('marks')}: '{design.marks[:40]}' is unknown. {hint}")
    if design.marks != "tabs":
        return catalog
    sides = [mark for glyph in catalog.glyphs for mark in glyph.marks if mark.side]
    if not any(kind.meets for kind in catalog.marks):
        raise _refusal("no edge has a mark")
    if not sides:  # it has its tabs already
        return catalog
    _check_pieces(catalog, sizes := _sizes(catalog))

    def on_cells(marks: Iterable[DrawnMark]) -> tuple[DrawnMark, ...]:
        return tuple(mark for mark in marks if not mark.side)

    glyphs = tuple(
        structs.replace(
            glyph,
            path=_profiled(area_of(scaled(glyph.path, 1)), glyph.marks, sizes),
            marks=on_cells(glyph.marks),
        )
        for glyph in catalog.glyphs
    )
    board, deepest = catalog.board, max((depth for _, depth, _ in sizes.values()), default=0)
    reach = deepest * _depth(sides[0])
    outline = _profiled(_opening(board.frame or board.path, board.marks, reach), board.marks, sizes)
    frame = outline if board.frame else ""
    board = structs.replace(board, path=outline, frame=frame, marks=on_cells(board.marks))
    return replace(catalog, glyphs=glyphs, board=board)


def _depth(mark: DrawnMark) -> float:
    return float(np.hypot(*(np.mean(np.array(mark.side), axis=0) - mark.centre)))


def least_unit_for_tabs(catalog: Catalog, design: KitDesign) -> float:
    """Below this unit, a tab could go into another's socket."""
    if design.marks != "tabs":
        return 0
    mark = next(mark for glyph in catalog.glyphs for mark in glyph.marks if mark.side)
    steps = max(1, len({size[:2] for size in _sizes(catalog).values()}) - 1)
    step = min(np.ptp(_WIDTHS) * _length([mark]) / 2, np.ptp(_DEPTHS) * _depth(mark)) / steps
    return float(np.ceil((design.clearance + _LEAST_STEP) / step))
