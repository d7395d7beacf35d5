"""The calls of the first screen."""

import functools

from msgspec import Struct

from tilefolio import solver
from tilefolio.catalog.path import format_path
from tilefolio.products.screen.figures import DrawnFigure, board_figure
from tilefolio.products.screen.sites import example_size, geometry_called, grid_of
from tilefolio.solver.grids.marks import EDGE_GRIDS
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.loading import bundled_file
from tilefolio.web.drafts import DraftBoard, PuzzleDraft
from tilefolio.web.jobs import CallJob


class GridInfo(Struct):
    name: str
    sets: list[str]
    solid: bool
    cells: bool  # false if its shapes are polygons
    edges: bool  # its cells' sides can have marks
    size: str  # an example of a board's
    figure: DrawnFigure


class Named(Struct):
    name: str


class OnGrid(Struct):
    grid: str


@functools.cache
def _grid_info(name: str) -> GridInfo:
    """The picture is the board of the grid's starter file, with all its cells."""
    geometry = geometries()[name]
    puzzle, grid = solver.parse_puzzle(f"grid: {name}\n{geometry.starter}").whole, grid_of(geometry)
    scene = (figure := board_figure(puzzle)).scene
    if grid and not scene.lines:
        scene.lines = format_path(edge for cell in puzzle.board for edge in grid.outline([cell]))
    scene.lines = scene.lines or solver.describe(puzzle).board.lines
    sets, edges = [*geometry.sets, *geometry.marked_sets], name in EDGE_GRIDS
    return GridInfo(
        name, sets, not geometry.flips, bool(grid), edges, example_size(geometry), figure
    )


def grids(job: CallJob) -> list[GridInfo]:
    return list(map(_grid_info, geometries()))


def bundled(job: CallJob, request: Named) -> str:
    return bundled_file(request.name).read_text("utf-8")


def blank(job: CallJob, request: OnGrid) -> PuzzleDraft:
    grid = geometry_called(request.grid).name
    return PuzzleDraft("My puzzle", "", grid, [DraftBoard("", [], {})], [], [], None)
