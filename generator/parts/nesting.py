"""Nesting: parts go first into each other's openings, and then onto as little stock as possible.

The effort is counted in array elements and never in seconds, so a layout is the same on every run.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import Matrix
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.lengths import mm
from tilefolio.generator.drawing.geometry import Rect, compose, shift, turn
from tilefolio.generator.parts import columns, skyline
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import COARSE, grown, moved, polygons
from tilefolio.generator.parts.part import NestedPart, Part, Size
from tilefolio.generator.parts.skyline import TALLEST, Packing, PosedShape, Spans
from tilefolio.generator.parts.squeezing import squeezed

_EFFORT = 11e9
_FIXED_EFFORT = 6  # a search costs as much as this many skylines in its beam, before it has any
_SCORING_EFFORT = 6000  # for each column of a skyline, each time that a part is placed
_SQUEEZE_EFFORT = 1e8  # for each part
_BROADEST = 100
_COLUMNS, _ROUGH_COLUMNS = 40, 16  # across a typical part
_MOST_COLUMNS = 3000
_MIRROR: Matrix = (-1, 0, 0, 1, 0, 0)
# Widths to try, as multiples of the side of a square that has the parts' area.
_WIDTHS = (1.2, 0.95, 1.42, 0.8, 1.08, 1.3, 0.87, 1.56, 0.7, 1.02)

Nest = list[NestedPart]
Wanted = Counter[Part]


class TooLargeError(Exception):
    def __init__(self, part: Part) -> None:
        self.part = part

    def refusal(self, design: KitDesign, advice: str) -> InputError:
        box, bed = Rect(*self.part.shape.bounds), design.bed or ()
        return InputError(
            f"the {self.part.name} is {mm(box.width, box.height, decimals=1)}, too large for a "
            f"bed of {mm(*bed)} with a margin of {mm(design.spacing)}. {advice}"
        )


class _Job(NamedTuple):
    spacing: float
    check: Callable[[], None]  # raises if the job is cancelled
    columns: int


def _turns(part: Part) -> list[Matrix]:
    """The angles to try: those that square up the part's longest sides, or else every 15°."""
    sides: defaultdict[float, float] = defaultdict(float)
    for (x0, y0), (x1, y1), radius, _, _ in part.outlines[0].edges:
        if not radius and (side := math.hypot(x1 - x0, y1 - y0)) > 2:
            angle = round(math.degrees(math.atan2(y0 - y1, x1 - x0)), 3) % 90
            sides[next((a for a in sides if abs(abs(a - angle) - 45) > 44.5), angle)] += side
    angles = sorted(sides, key=lambda angle: -round(sides[angle]))[:3] or range(0, 90, 15)
    turns = [turn(angle + quarter) for quarter in (0, 90, 180, 270) for angle in angles]
    return turns + [compose(_MIRROR, each) for each in turns if part.flip]


class _Bin:
    """A rectangle of stock, divided into columns and steps, with each part's outline in those."""

    def __init__(self, box: Rect, wanted: Wanted, job: _Job, upright: bool = False) -> None:
        self.box, self.job, self.upright = box, job, upright
        typical = np.median([part.shape.envelope.area for part in wanted.elements()]) ** 0.5
        count = math.ceil(box.width * job.columns / (typical + job.spacing))
        self.columns = min(count, _MOST_COLUMNS)
        self.column, self.step = box.width / self.columns, box.height / TALLEST
        self.kinds: dict[Part, PosedShape] = {}
        self.poses: dict[Part, list[Matrix]] = {}
        for part in sorted(wanted, key=lambda part: -round(part.solid.area)):
            self._add(part)

    def _add(self, part: Part) -> None:
        """Record the part's poses, grown by half the spacing. A part that can't fit is left out."""
        self.job.check()
        body = grown(part.solid, self.job.spacing / 2 + COARSE).simplify(COARSE * 0.8)
        turns = [turn(0)] if part.plate and self.upright else _turns(part)
        poses = self._poses(body, turns)
        if not poses and not part.plate:  # a long piece may still lie along a diagonal
            poses = self._poses(body, [turn(angle) for angle in range(180)])[:8]
        if poses:
            cell = self.column * self.step
            profiles = [profile for _, profile in poses]
            self.kinds[part] = PosedShape.of(
                profiles, body.area / cell, body.convex_hull.area / cell
            )
            self.poses[part] = [matrix for matrix, _ in poses]

    def _poses(self, body: BaseGeometry, turns: list[Matrix]) -> list[tuple[Matrix, Spans]]:
        """The turns that fit and that look different, each slid into the corner."""
        ring = shapely.get_coordinates(polygons(body)[0].exterior)
        poses: list[tuple[Matrix, Spans]] = []
        seen: defaultdict[int, list[Spans]] = defaultdict(list)
        for matrix in turns:
            points = ring @ np.reshape(matrix[:4], (2, 2))
            corner = points.min(axis=0)
            points = (points - corner) / (self.column, self.step)
            if (points.max(axis=0) > (self.columns, TALLEST)).any():
                continue
            profile = columns.around(points)
            alike = seen[len(profile.top)]
            if all(np.abs(np.subtract(each, profile)).mean() * self.step > 0.1 for each in alike):
                alike.append(profile)
                poses.append((compose(shift(*(-corner).tolist()), matrix), profile))
        return poses

    def _those(self, wanted: Wanted) -> list[Part]:
        return [part for part in self.kinds if wanted[part]]

    def skylines(self, wanted: Wanted, width: float, effort: float) -> int:
        """The beam width that this budget allows, summed over all the searches."""
        sizes = [self.kinds[part].bottom.size for part in self._those(wanted)][
            : skyline.KINDS_AT_ONCE
        ]
        return int(effort / max(1, wanted.total() * width * (sum(sizes) + _SCORING_EFFORT)))

    def pack(self, wanted: Wanted, room: Spans, breadth: int) -> Packing:
        parts = self._those(wanted)
        if not parts:
            return Packing((), 0, 0)
        kinds, counts = [self.kinds[part] for part in parts], [wanted[part] for part in parts]
        breadth = max(1, min(breadth, _BROADEST))
        return skyline.pack(kinds, counts, room, self.column / self.step, breadth, self.job.check)

    def layout(self, wanted: Wanted, packing: Packing) -> Nest:
        parts, layout = self._those(wanted), []
        for kind, pose, x, y in packing.drops:
            drop = shift(self.box.left + x * self.column, self.box.top + y * self.step)
            layout.append(NestedPart(parts[kind], compose(drop, self.poses[parts[kind]][pose])))
        return layout

    def room_in(self, region: BaseGeometry) -> Spans:
        scale: Matrix = (1 / self.column, 0, 0, 1 / self.step, 0, 0)
        return columns.within(moved(region, compose(scale, shift(-self.box.left, -self.box.top))))

    def _widths(self, wanted: Wanted, area: int, count: int) -> list[int]:
        """The strip widths to try: snug ones for large parts, then some that give a near square."""
        kinds = [self.kinds[part] for part in self._those(wanted)]
        large = [width for kind in kinds if kind.area > area / 6 for width in kind.width[:2]]
        beside = max((kind.width.min() for kind in kinds if kind.area <= area / 6), default=0)
        snug = dict.fromkeys(
            n * width + gap for width in large for n in (1, 2) for gap in (0, beside)
        )
        side = math.sqrt(area * self.step / self.column)
        least = max(1.15 * area / TALLEST, *(kind.width.min() for kind in kinds))
        tries = [*snug, *(side * each for each in _WIDTHS)]
        widths = dict.fromkeys(int(min(max(width, least), self.columns)) for width in tries)
        return list(widths)[: max(1, count, min(len(snug), 2 * count + 2))]

    def whole_layouts(self, wanted: Wanted, effort: float) -> list[Nest]:
        """Layouts that hold all the wanted parts, one for each good strip width, smallest first."""
        area = sum(self.kinds[part].area for part in wanted.elements())
        if area > 0.97 * self.columns * TALLEST:
            return []
        skylines = self.skylines(wanted, math.sqrt(area * self.step / self.column), effort)
        widths = self._widths(wanted, area, round(math.sqrt(skylines / _FIXED_EFFORT)))
        found, room = [], self.columns * TALLEST
        for width in widths:
            strip = _strip(width, min(TALLEST, room // width))
            packing = self.pack(wanted, strip, skylines // len(widths) - _FIXED_EFFORT)
            if len(packing.drops) == wanted.total():
                found.append(self.layout(wanted, packing))
                room = min(room, round(1.05 * packing.width * packing.height))
        return sorted(found, key=_stock_used)


def _stock_used(layout: Nest) -> int:
    """The rectangle from the sheet's corner to the farthest parts."""
    box = extent(layout)
    return round(box.right * box.bottom)


def _strip(width: int, height: int) -> Spans:
    return Spans(np.zeros(width, np.int16), np.full(width, height, np.int16))


def _filled(region: BaseGeometry, wanted: Wanted, job: _Job, effort: float) -> Nest:
    stock = _Bin(Rect(*region.bounds), wanted, job)
    layout: Nest = []
    # One search uses one stretch of each column, so an island leaves room for another.
    while wanted and not region.is_empty:
        breadth = stock.skylines(wanted, stock.columns, effort)
        packing = stock.pack(wanted, stock.room_in(region), breadth)
        if not (found := stock.layout(wanted, packing)):
            break
        layout += found
        wanted = wanted - Counter(each.part for each in found)
        taken = shapely.union_all([moved(part.solid, matrix) for part, matrix, _ in found])
        region = region.difference(grown(taken.simplify(COARSE), job.spacing / 2 + 2 * COARSE))
        effort /= 10
    return layout


def _guests(host: Part, wanted: Wanted, job: _Job, effort: float) -> Nest:
    """A nest of smaller parts inside the holes of the `host` part."""
    region = grown(host.solid.difference(host.shape), -job.spacing / 2 - COARSE)
    small = Counter({part: n for part, n in wanted.items() if part.solid.area < region.area})
    if not small:
        return []
    # Dropping along the longer side leaves less waste at the far end.
    box = Rect(*region.bounds)
    angle = 90 if box.width > box.height + 1 else 0
    layout = _filled(moved(region, turn(angle)), small, job, effort)
    return [NestedPart(part, compose(turn(-angle), matrix)) for part, matrix, _ in layout]


def _box(wanted: Wanted, bed: Size | None, spacing: float) -> Rect:
    """The bed within its margins, or no more of it than the parts could need."""
    boxes = [Rect(*part.shape.bounds).inset(-spacing) for part in wanted.elements()]
    area = sum(box.width * box.height for box in boxes)
    longest = max(math.hypot(box.width, box.height) for box in boxes)
    width, height = (side - spacing for side in bed or (math.inf, math.inf))
    width = min(width, max(1.8 * area**0.5, longest + 2.5 * area / height))
    height = min(height, longest + max(3 * area**0.5, 2.5 * area / width))
    return Rect.at(spacing / 2, spacing / 2, width, height)


def _sheets(wanted: Wanted, bed: Size | None, job: _Job, effort: float) -> Iterator[Nest]:
    stock = _Bin(_box(wanted, bed, job.spacing), wanted, job, upright=bed is None)
    if too_large := [part for part in wanted if part not in stock.kinds]:
        raise TooLargeError(max(too_large, key=lambda part: round(part.solid.area)))
    breadth = stock.skylines(wanted, stock.columns, effort / 2)
    while wanted:
        if layouts := stock.whole_layouts(wanted, effort / 2):
            limit = stock.box.inset(-job.spacing / 2)[2:]
            count = round(effort / 2 / _SQUEEZE_EFFORT / wanted.total())
            closer = (squeezed(each, limit, job.spacing, job.check) for each in layouts[:count])
            layout = min([layouts[0], *filter(None, closer)], key=_stock_used)
        else:
            packing = stock.pack(wanted, _strip(stock.columns, TALLEST), breadth)
            layout = stock.layout(wanted, packing)
        wanted = wanted - Counter(each.part for each in layout)
        yield layout


def nest(
    parts: Sequence[Part],
    bed: Size | None,
    spacing: float,
    share: float = 1,
    context: Context | None = None,
) -> list[Nest]:
    """The layout of each sheet; without a bed there is one. Raises TooLargeError.

    Parts keep `spacing` from each other and from the edges. `share` is of the usual effort, and
    0 gives one rough pass.
    """
    job = _Job(spacing, (context or Context()).check, _COLUMNS if share else _ROUGH_COLUMNS)
    wanted = Counter({part: part.copies for part in parts})
    areas = {part: part.solid.area * part.copies for part in parts}
    # Where plates take most of the sheet, little is won by packing the pieces closer.
    loose = sum(area for part, area in areas.items() if not part.plate) / sum(areas.values())
    effort = _EFFORT * share * max(loose**2, 0.1)
    hosts = [part for part in parts if part.holes for _ in range(part.copies)]
    fillings: defaultdict[Part, list[Nest]] = defaultdict(list)
    for host in sorted(hosts, key=lambda part: -round(part.solid.area)):
        if not fillings[host] or fillings[host][-1]:
            guests = _guests(host, wanted, job, effort / len(hosts))
            fillings[host].append(guests)
            wanted -= Counter(each.part for each in guests)

    def with_guests(placed: NestedPart) -> Iterator[NestedPart]:
        yield placed
        if fillings[placed.part]:
            for part, matrix, _ in fillings[placed.part].pop(0):
                yield from with_guests(
                    NestedPart(part, compose(placed.matrix, matrix), placed.depth + 1)
                )

    sheets = _sheets(wanted, bed, job, effort)
    return [[each for placed in layout for each in with_guests(placed)] for layout in sheets]


def extent(layout: Sequence[NestedPart]) -> Rect:
    return Rect.around(moved(part.shape, matrix).bounds for part, matrix, _ in layout)
