"""The placement table of a puzzle on no grid."""

import cmath
import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import format_path
from tilefolio.common.errors import InputError
from tilefolio.solver.grids.free import regions
from tilefolio.solver.grids.free.expressions import parse_number
from tilefolio.solver.grids.free.regions import (
    Region,
    area,
    edges_of,
    faces,
    from_first,
    plus,
    rough,
)
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, Cases
from tilefolio.solver.placements.free import catalog as drawn
from tilefolio.solver.placements.free.cases import FreeCases
from tilefolio.solver.placements.free.poses import Pose, heading_along, poses_of
from tilefolio.solver.placements.table import (
    Listing,
    Orientation,
    PlacementTable,
    Row,
    pieces_placed,
)


@dataclass(frozen=True)
class FreeTable(PlacementTable):
    """A piece may lie anywhere, so the table has only the placements that it is told of."""

    puzzle: FreePuzzle
    placements: tuple[Fixed[Region], ...] = ()

    open_ended, has_one_case = True, False

    def knowing(self, placements: Iterable[Fixed[Region]]) -> Self:
        return replace(self, placements=(*self.placements, *placements))

    def standard(self, shape: Region) -> Region:
        return regions.piece_of(shape[0])

    def has_shape(self, laid: Fixed[Region]) -> bool:
        piece, shape = self.puzzle.pieces[laid.piece], self.standard(laid.shape)
        return len(shape[0]) > 2 and faces(shape, False) <= faces(piece.shape, piece.flip)

    def inside(self, laid: Fixed[Region]) -> bool:
        return regions.is_inside(self.standard(laid.shape), self.puzzle.board)

    def clash(self, one: Fixed[Region], other: Fixed[Region]) -> bool:
        return regions.overlap(self.standard(one.shape), self.standard(other.shape))

    def listing(self, known: Iterable[Fixed[Region]] = ()) -> Listing:
        tried = (
            Fixed(each.piece, (from_first([plus(spot, own) for own in each.shape[0]]),))
            for each, spot in self._in_corners()
        )
        return self._listing([*filter(self.inside, tried), *self.placements, *known], ())

    def sparse_listing(self, known: Iterable[Fixed[Region]]) -> Listing:
        # With only the solutions' angles to choose from, turning a piece would give them away.
        turned = dict.fromkeys(each for each, _ in self._in_corners())
        return self._listing([*self.placements, *known], turned)

    def _listing(self, given: Sequence[Fixed[Region]], turned: Iterable[Fixed[Region]]) -> Listing:
        """`turned` are further orientations of pieces, which get no rows."""
        from tilefolio.solver.placements.overlaps import shared_items

        every = (*given, *self.puzzle.fixed)
        placed = list(dict.fromkeys(Fixed(each.piece, self.standard(each.shape)) for each in every))
        shown = [Fixed(each.piece, drawn.at_origin(each.shape)) for each in placed]
        others = (Fixed(each.piece, _at_origin(each.shape[0])) for each in turned)
        shapes = drawn.orientations(self.puzzle.pieces, [*shown, *others])
        number = {each: index for index, each in enumerate(shapes)}
        covers = shared_items([each.shape[0] for each in placed])
        rows = [
            Row(laid, number[own], drawn.on_page(drawn.top_left(laid.shape[0])), items)
            for laid, own, items in zip(placed, shown, covers, strict=True)
        ]
        fixed = [index for index, laid in enumerate(placed) if laid in self.puzzle.fixed]
        items = max((own[-1] + 1 for own in covers), default=0)
        return Listing(list(_orientations(shapes)), rows, fixed, items)

    def _in_corners(self) -> Iterator[tuple[Fixed[Region], regions.Spot]]:
        """The ways to lay a piece into a corner of the empty board, with a side along its edge.

        Each is the turned piece, from the origin on, and that corner. Floats say that it fits.
        """
        import shapely

        border, poses = regions.open_border(self.puzzle.board, ()), poses_of(self.puzzle.pieces)
        figures = (shapely.Polygon(np.array(loop, float)) for loop in self.puzzle.board)
        room = functools.reduce(operator.xor, figures).buffer(1e-6)
        shapely.prepare(room)
        for (spot, end), (_, angle) in zip(edges_of(border), _angles(border), strict=True):
            if angle < math.pi:
                turned, outlines = _along(tuple(poses), regions.direction(regions.minus(end, spot)))
                fits = shapely.contains(room, shapely.polygons(outlines + np.array(spot, float)))
                yield from ((each, spot) for each in itertools.compress(turned, fits))

    def laid_in(
        self, catalog: Catalog, indices: Iterable[int] | None = None
    ) -> list[Fixed[Region]]:
        found = []
        for piece, placed in pieces_placed(catalog, indices):
            try:
                loop = [(parse_number(x, False), parse_number(y, False)) for x, y in placed.exact]
            except InputError:
                loop = []
            if len(loop) < 3 or not self.has_shape(laid := Fixed(piece, regions.piece_of(loop))):
                cause = "a placement's `exact` corners are not its piece's. Solve the puzzle again."
                raise InputError(cause, self.puzzle.origin)
            found.append(laid)
        return found

    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator[Cases]:
        yield FreeCases(self.puzzle, self.placements)

    def case(self, name: str = "") -> Case:
        return next(self.cases())[0]

    def obstacles(self) -> Iterator[str]:
        board, pieces = self.puzzle.board, self.puzzle.pieces
        for piece in pieces:
            if piece.fewest and _diameter(piece.shape) > _diameter(board) * (1 + 1e-9):
                yield f"piece '{piece.name}' fits nowhere: it is longer than the board."
        sharpest = min(angle for piece in pieces for _, angle in _angles(piece.shape))
        for corner, angle in _angles(regions.open_border(board, ())):
            if angle < sharpest - 1e-9:
                yield f"no piece is sharp enough to fill the corner at {regions.spot_text(corner)}."
        smallest = min(area(piece.shape) for piece in pieces)
        for loop in board:
            if 0 < area((loop,)) < smallest:
                yield f"the part at {regions.spot_text(loop[0])} is smaller than any piece."

    def spot(self, shape: Region) -> regions.Spot:
        return shape[0][0]

    def describe(self) -> Catalog:
        return FreeCases(self.puzzle, ()).catalog([], complete=False)

    def outline(self) -> str:
        return format_path(drawn.contours(self.puzzle.board))


@functools.lru_cache(256)
def _along(
    poses: tuple[Pose, ...], heading: regions.Spot
) -> tuple[list[Fixed[Region]], NDArray[np.float64]]:
    """The poses with their first sides from the origin along the heading, exactly and as floats."""
    loops = [heading_along(pose.loop, heading)[0] for pose in poses]
    most = max(map(len, loops))
    outlines = np.array([loop + loop[-1:] * (most - len(loop)) for loop in loops], float)
    turned = [Fixed(pose.piece, (tuple(loop),)) for pose, loop in zip(poses, loops, strict=True)]
    return turned, outlines


@functools.lru_cache(4096)
def _at_origin(loop: regions.Loop) -> Region:
    return drawn.at_origin(regions.piece_of(loop))


def _diameter(region: Region) -> float:
    spots = [rough(spot) for loop in region for spot in loop]
    return max(abs(one - other) for one in spots for other in spots)


def _angles(loops: Region) -> Iterator[tuple[regions.Spot, float]]:
    for loop in loops:
        for before, spot, after in regions.triples(loop):
            turn = (rough(before) - rough(spot)) / (rough(after) - rough(spot))
            yield spot, cmath.phase(turn) % math.tau


@functools.lru_cache(4096)
def _heading(shape: Region) -> float:
    """The direction of the longest side, which puts a piece's orientations in clockwise order."""
    sides = (rough(end) - rough(start) for start, end in edges_of(shape))
    return -cmath.phase(max(sides, key=lambda side: round(abs(side), 9)))


@functools.lru_cache(4096)
def _flipped(shape: Region) -> Region:
    return drawn.at_origin(regions.RigidMotion(True).region(shape))


def _orientations(shapes: Sequence[Fixed[Region]]) -> Iterator[Orientation]:
    sides = [faces(each.shape, False) for each in shapes]
    order = sorted(range(len(shapes)), key=lambda n: _heading(shapes[n].shape))
    for index, own in enumerate(shapes):
        piece = [n for n in order if shapes[n].piece == own.piece]
        same = [n for n in piece if sides[n] == sides[index]]
        others = [n for n in piece if n not in same]
        back = _flipped(own.shape)
        flip = next((n for n in others if shapes[n].shape == back), others[0] if others else None)
        turn = same[(same.index(index) + 1) % len(same)]
        yield Orientation(own.piece, own.shape, drawn.contours(own.shape), turn, flip)
