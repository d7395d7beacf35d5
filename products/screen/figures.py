"""Boards and pieces as path data, in the colours of the printed pages."""

import functools
import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Contour, Point, bounds, flattened, format_path, polyline
from tilefolio.catalog.space import is_solid
from tilefolio.common.language import tr
from tilefolio.generator.drawing.marks import Badge, clear_spot
from tilefolio.generator.figures.fills import Fills
from tilefolio.products.screen.marks import MarkPaint, TileMark
from tilefolio.products.screen.sites import loops_of
from tilefolio.products.screen.solids import Solid, solid_of, usual_layout
from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.grid import Cell, Grid
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Polygon, Puzzle
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.tables import table_of

Box = tuple[float, float, float, float]  # left, top, width, height
_BARE = "#d5d6d6"  # a solid without its pieces


class CellLabel(Struct):
    text: str
    at: Point


class LayerCaption(Struct):
    text: str
    at: Point
    size: float


class Scene(Struct):
    """An empty board."""

    box: Box
    outline: str = ""
    lines: str = ""
    labels: Sequence[CellLabel] = ()
    unit: float = 1  # the room for a letter or a label
    open: str = ""  # the outline of the cells that stay uncovered
    layered: bool = False  # it is a solid's layers, side by side
    captions: Sequence[LayerCaption] = ()  # below those layers
    marks: Sequence[TileMark] = ()


class Tile(Struct):
    """A piece as it is drawn. Its letter stands at each of its spots."""

    path: str
    at: Point
    spots: Sequence[Point]
    letter: str
    fill: str
    marks: Sequence[TileMark] = ()


class DrawnFigure(Struct):
    scene: Scene
    tiles: Sequence[Tile] = ()
    solid: Solid | None = None  # the same in perspective


def usual_colour(index: int) -> str:
    return usual_layout().theme.piece_colour(index)


def colour_of(puzzle: Puzzle, piece: int, chosen: str = "", paint: MarkPaint | None = None) -> str:
    own, paint = puzzle.pieces[piece], paint or MarkPaint.of(puzzle)
    return paint.ground(own.marking.every, chosen or own.colour or usual_colour(piece))


def box_of(contours: Sequence[Contour]) -> Box:
    left, top, right, bottom = bounds(contours)
    return left, top, right - left, bottom - top


@functools.cache
def unit_of(grid: Grid | None) -> float:
    """The side of a square as large as the least piece."""
    if grid is None:
        return 1
    points = flattened(grid.outline(min(grid.units(grid.origin), key=sorted))[0])
    twice = sum(a[0] * b[1] - a[1] * b[0] for a, b in itertools.pairwise(points))
    return math.sqrt(abs(twice) / 2)


def polygon_contours(polygon: Any) -> tuple[Contour, ...]:
    return tuple(polyline((float(x), -float(y)) for x, y in loop) for loop in loops_of(polygon))


@functools.lru_cache(1024)
def _polygon_spot(polygon: Polygon) -> Point:
    """A point well inside."""
    import shapely

    figure = polygons.figure(polygon)
    radius = shapely.maximum_inscribed_circle(figure, 0.01)
    roomy = figure.buffer(-0.8 * radius.length).contains(figure.centroid)
    x, y = (figure.centroid if roomy else radius).coords[0]
    return x, -y


def spots_of(puzzle: Puzzle, shape: Any) -> list[Point]:
    """Where a piece's letter stands. A solid piece is cut into layers, so on each of its cells."""
    if not isinstance(puzzle, CellPuzzle):
        return [_polygon_spot(loops_of(shape)[0])]
    layers = Layers(puzzle.grid, puzzle.tray)
    if puzzle.grid.solid:
        return list(map(layers.centre, sorted(shape)))
    return [layers.label_spot(shape)]


def piece_solid(puzzle: Puzzle, piece: int, fill: str, paint: MarkPaint) -> Solid | None:
    """The piece in perspective, unless it is flat."""
    own = puzzle.pieces[piece]
    return _solid(puzzle, own.shape, fill, paint.badges(own.marking.front))


def board_solid(puzzle: Puzzle, paint: MarkPaint) -> Solid | None:
    """The empty board in perspective, unless it is flat."""
    return _solid(puzzle, puzzle.board, _BARE, paint.badges())


def _solid(puzzle: Puzzle, shape: Any, fill: str, badges: Mapping[Cell, Badge]) -> Solid | None:
    if not (isinstance(puzzle, CellPuzzle) and puzzle.grid.solid):
        return None
    return solid_of(puzzle.grid.name, [(shape, fill)], badges)


def _least_side(puzzle: Puzzle) -> float:
    """The side of a square as large as the least polygon."""
    return math.sqrt(min(polygons.figure(loops_of(each.shape)[0]).area for each in puzzle.pieces))


def _caption_layers(scene: Scene, layers: Layers, cells: Collection[Cell]) -> None:
    left, top, width, height = scene.box
    grid, size = layers.grid, min(layers.pitch / 4.6, max(0.36, width / 30))
    lowest, captions = min(map(grid.layer, cells)), []
    for layer, own in itertools.groupby(sorted(cells), grid.layer):
        start, _, across, _ = box_of(layers.drawn(grid.footprint, list(own)))
        text = tr("Layer {number}", number=layer - lowest + 1)
        captions.append(LayerCaption(text, (start + across / 2, top + height + size), size))
    scene.captions = captions
    half = 1.9 * size  # of a caption, which may be wider than its layer
    start, end = min(left, captions[0].at[0] - half), max(left + width, captions[-1].at[0] + half)
    scene.box = start, top, end - start, height + 1.6 * size


def scene_of(puzzle: Puzzle, bare: bool = False, paint: MarkPaint | None = None) -> Scene:
    """With `bare`, just the outline."""
    if not isinstance(puzzle, CellPuzzle):
        table, outline = table_of(puzzle), polygon_contours(puzzle.board)
        # On no grid, the file's unit says nothing of the pieces' size.
        unit = _least_side(puzzle) if table.open_ended else 1
        return Scene(box_of(outline), table.outline(), unit=unit)
    grid, layers = puzzle.grid, Layers(puzzle.grid, puzzle.tray)
    outline = layers.drawn(grid.footprint, puzzle.tray)
    scene = Scene(box_of(outline), format_path(outline), unit=unit_of(grid), layered=grid.solid)
    if grid.solid and not bare:
        _caption_layers(scene, layers, puzzle.tray)
    if not bare:
        scene.open = format_path(layers.outline(puzzle.open_cells))
        scene.lines = format_path(layers.drawn(grid.inner_lines, puzzle.tray))
        scene.marks = (paint or MarkPaint.of(puzzle)).on_board()
        scene.labels = [
            CellLabel(text, layers.centre(cell)) for cell, text in puzzle.labels.items()
        ]
    return scene


def board_figure(puzzle: Puzzle, bare: bool = False) -> DrawnFigure:
    paint = MarkPaint.of(puzzle)
    return DrawnFigure(scene_of(puzzle, bare, paint), solid=board_solid(puzzle, paint))


def piece_figure(
    grid: Grid | None, shape: Any, fill: str, close: bool = False, badges: Mapping[Cell, Badge] = {}
) -> DrawnFigure:
    """A piece on its own. Unless `close`, a small one gets room round it, and so looks small."""
    unit = unit_of(grid)
    if not shape or (not grid and len(loops_of(shape)[0]) < 3):
        return DrawnFigure(Scene((0, 0, 1, 1)), [Tile("", (0, 0), (), "", fill)])
    contours = Layers(grid, shape).outline(shape) if grid else polygon_contours(shape)
    left, top, width, height = box_of(contours)
    side = max(width, height, (1.1 if close else 1.5 if grid and grid.plain_cell else 3.5) * unit)
    box = (left + (width - side) / 2, top + (height - side) / 2, side, side)
    tile = Tile(format_path(contours), (0, 0), (), "", fill)
    solid = solid_of(grid.name if grid else "", [(shape, fill)], badges)
    return DrawnFigure(Scene(box, unit=unit), [tile], solid)


class TilePainter:
    """Turns a catalog's placements into tiles."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._fills = catalog, Fills(catalog, usual_layout())
        self._paint = MarkPaint(catalog.marks, bool(catalog.board.pitch))
        self._marks = functools.cache(
            lambda glyph: self._paint.drawn(
                catalog.glyphs[glyph].marks, outline=catalog.glyphs[glyph].path
            )
        )
        self._letters = {piece.name: piece.letter for piece in catalog.pieces}

    def solution(self, index: int) -> list[Tile]:
        return self._tiles(self._fills.of_solution(index))

    def solid(self, index: int) -> Solid | None:
        board, placements = self._catalog.board, self._catalog.placements
        parts = [
            ([board.cells[cell].coordinates for cell in placements[each].cells], fill)
            for each, fill in self._fills.of_solution(index).items()
        ]
        badges = {
            board.cells[
                placed.cells[glyph.cells.index(mark.cell)]
            ].coordinates: self._paint.art.badges[mark.name]
            for placed in map(placements.__getitem__, self._catalog.solutions[index])
            for glyph in [self._catalog.glyphs[placed.glyph]]
            for mark in glyph.marks
        }
        return solid_of(board.grid, parts, badges)

    def placements(self, placements: Sequence[int]) -> list[Tile]:
        return self._tiles(self._fills.of_placements(placements))

    def _tiles(self, fills: Mapping[int, str]) -> list[Tile]:
        catalog, tiles = self._catalog, []
        for index, fill in fills.items():
            placement = catalog.placements[index]
            glyph, (left, top) = catalog.glyphs[placement.glyph], placement.at
            spots = [glyph.label] if glyph.label else []
            if catalog.board.pitch:
                centres = (catalog.board.cells[cell].centre for cell in placement.cells)
                spots = [(x - left, y - top) for x, y in centres]
            letter = self._letters.get(glyph.piece or "", "")
            spots = [clear_spot(glyph.marks, spot) for spot in spots]
            ground, marks = self._paint.ground(glyph.marks, fill), self._marks(placement.glyph)
            tiles.append(Tile(glyph.path, placement.at, spots, letter, ground, marks))
        return tiles


def first_figure(puzzle: Puzzle, catalog: Catalog) -> DrawnFigure:
    """The board with the catalog's first solution, if it has one."""
    if not len(catalog.solutions):
        return board_figure(puzzle)
    painter = TilePainter(catalog)
    return DrawnFigure(
        scene_of(puzzle), painter.solution(0), painter.solid(0) if is_solid(catalog) else None
    )
