"""A worked example: a person's rule picks each spot, and the catalog picks the piece for it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Point
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.errors import InputError
from tilefolio.generator.guide.areas import area_of, placed_area
from tilefolio.generator.guide.positions import CandidateMove, PartialSolution, move_of
from tilefolio.generator.parts.geometry import polygons

_MOST_TRIED, _MOST_STEPS = 30, 10  # in the search for dead ends
_MOST_REASONED = 50  # steps; later pieces are laid in the catalog's order


class DeadEnd(NamedTuple):
    """A move that fits, but leaves a cell that nothing can cover."""

    move: CandidateMove
    stranded: int


class Step(NamedTuple):
    spot: Point | None  # like `left`, None late in a very long example
    placement: int
    fitting: int | None  # the ways to cover the spot, if the board has cells
    good: int  # those among them that some tiling completes
    left: int | None  # the tilings that agree with all steps so far
    dead_end: DeadEnd | None


class Example(NamedTuple):
    steps: tuple[Step, ...]
    solution: int
    view: int
    ring: tuple[int, ...]  # the placements laid before the first step
    after_ring: int  # the tilings that have them


def worked_example(
    catalog: Catalog,
    tilings: TilingSet,
    position: PartialSolution | None,
    ring: tuple[int, ...] = (),
) -> Example:
    """Fill the board, always at the tightest spot, with the piece that leaves most tilings."""
    steps: list[Step] = []
    laid = {*catalog.fixed, *ring}
    for placement in ring:
        tilings = tilings.having(placement)
    after_ring = len(tilings)
    while unlaid := [p for p in tilings.uses.nonzero()[0].tolist() if p not in laid]:
        if len(steps) == _MOST_REASONED:
            rest = set(tilings.placements(*tilings.first())) - laid
            steps += [Step(None, placement, None, 1, None, None) for placement in sorted(rest)]
            position = None
            break
        fitting, dead_end = None, None
        if position is None:
            spot, good = _corner_choices(catalog, sorted(laid), unlaid)
        else:
            ways = position.ways()
            if not ways:
                raise _unsound()
            cell = min(ways, key=lambda c: (ways[c], -area_of(catalog.board.cells[c].path).area))
            spot = catalog.board.cells[cell].centre
            good = [p for p in unlaid if cell in catalog.placements[p].cells]
            fitting = ways[cell]
            seen = [step.dead_end for step in steps if step.dead_end]
            dead_end = _dead_end(position, cell, seen) if len(steps) < _MOST_STEPS else None
        if not good:
            raise _unsound()
        best = max(good, key=tilings.uses.__getitem__)
        tilings = tilings.having(best)
        steps.append(Step(spot, best, fitting, len(good), len(tilings), dead_end))
        laid.add(best)
        position = position and position.after(move_of(catalog, best))
    if position and position.open_cells:
        raise _unsound()
    return Example(tuple(steps), *tilings.first(), ring, after_ring)


def _unsound() -> InputError:
    return InputError("the catalog's solutions don't tile its board. `tilefolio verify` says why.")


def _dead_end(position: PartialSolution, cell: int, seen: Sequence[DeadEnd]) -> DeadEnd | None:
    """A move that fails at once and unlike those `seen`; on this cell if possible."""
    pieces, cells = {end.move.piece for end in seen}, {end.stranded for end in seen}
    moves = sorted(position.moves, key=lambda move: (move.piece in pieces, cell not in move.cells))
    for move in moves[:_MOST_TRIED]:
        stranded = [c for c, ways in position.after(move).ways().items() if not ways]
        if 0 < len(stranded) < 3 and stranded[0] not in cells:
            return DeadEnd(move, stranded[0])
    return None


def _corner_choices(
    catalog: Catalog, laid: Sequence[int], unlaid: Sequence[int]
) -> tuple[Point, list[int]]:
    """A spot in the sharpest open corner, and the placements that cover it."""
    covered = shapely.union_all([placed_area(catalog, p) for p in laid], grid_size=1e-4)
    free = area_of(catalog.board.path).difference(covered)
    # Shrinking drops the slivers of rounding, and moves each corner inside the piece that fills it.
    free = free.buffer(-0.04, join_style="mitre").simplify(0.01)
    areas = [placed_area(catalog, p) for p in unlaid]
    corners = sorted(corner for part in polygons(free) for corner in _convex_corners(part))
    fallback = areas[0].representative_point()
    for spot in [*(spot for _, spot in corners), (fallback.x, fallback.y)]:
        covers = shapely.contains_xy(areas, *spot)
        if covers.any():
            break
    return spot, [p for p, covered in zip(unlaid, covers, strict=True) if covered]


def _convex_corners(polygon: shapely.Polygon) -> Iterator[tuple[tuple[float, ...], Point]]:
    """Each corner's rank, sharpest first and then in reading order, and a spot just inside it."""
    points = [complex(*point) for point in shapely.orient_polygons(polygon).exterior.coords[:-1]]
    for index, here in enumerate(points):
        back, on = points[index - 1] - here, points[(index + 1) % len(points)] - here
        turn = back / on
        angle = math.atan2(turn.imag, turn.real)
        if angle > 0:
            # Off the bisector, which a line between two pieces often follows.
            spot = here + on / abs(on) * (turn / abs(turn)) ** 0.47 * 0.25
            yield (round(angle, 1), round(here.imag, 1), here.real), (spot.real, spot.imag)
