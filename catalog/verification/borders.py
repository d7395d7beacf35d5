"""Regions as directed borders, and fingerprints that add up as the regions do.

Direct every edge so that its region lies on the same side. Regions then tile a board, with no gap
and no overlap, exactly if their borders add up to the board's: inner edges cancel in pairs.

An edge from P to Q counts as h(Q) - h(P), where h hashes the point together with the line or
circle that carries the edge. Along one carrier these terms telescope, so edges need no cutting
where they meet part way. Only a whole circle would vanish, so an arc adds one more term each time
it passes a fixed bearing. The sum, modulo 2**64, is the region's fingerprint.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import Edge, flattened, parse_path

Hashes = NDArray[np.uint64]
Points = NDArray[np.complex128]

TOLERANCE = 4e-4  # points this close are the same, which allows for paths with four decimals
_LOOSE = 10 * TOLERANCE  # for directions and centres, which magnify the error of a point
_BEARING = np.exp(1j)  # angles are measured from here, where no grid has an edge or a corner
_ARC_ERROR = 1e-4
_ASIDE = 1e-3

EDGE = np.dtype([("start", complex), ("end", complex), ("centre", complex), ("sweep", float)])
Border = NDArray[np.void]  # of EDGE; a line has no sweep


class Congruence(NamedTuple):
    """A point z goes to turn * z + shift, after mirroring in the x axis if `mirrored`."""

    turn: complex = 1
    shift: complex = 0
    mirrored: bool = False

    @classmethod
    def of(cls, matrix: Sequence[float]) -> Self:
        a, b, c, d, e, f = matrix
        return cls(complex(a, b), complex(e, f), a * d < b * c)

    def move(self, border: Border) -> Border:
        image = border.copy()
        for field in ("start", "end", "centre"):
            points = border[field]
            image[field] = self.turn * (points.conj() if self.mirrored else points) + self.shift
        if self.mirrored:  # which put the region on the other side of each edge
            image["start"], image["end"] = image["end"].copy(), image["start"].copy()
        return image

    def then_undo(self, other: "Congruence") -> "Congruence":
        turn, shift = self.turn / other.turn, (self.shift - other.shift) / other.turn
        if other.mirrored:
            return Congruence(turn.conjugate(), shift.conjugate(), not self.mirrored)
        return Congruence(turn, shift, self.mirrored)

    def resembles(self, other: "Congruence") -> bool:
        return self.mirrored == other.mirrored and abs(self.turn - other.turn) < _LOOSE

    @property
    def name(self) -> str:
        degrees = round(math.degrees(np.angle(self.turn))) % 360
        return "mirror image" if self.mirrored else f"turn by {degrees}°"


class Borders(NamedTuple):
    """Many borders in one array."""

    edges: Border
    sizes: NDArray[np.intp]

    @classmethod
    def of(cls, borders: Sequence[Border]) -> Self:
        sizes = np.array([len(border) for border in borders], np.intp)
        return cls(np.frombuffer(b"".join(each.tobytes() for each in borders), EDGE), sizes)

    def moved(self, motion: Congruence) -> "Borders":
        return Borders(motion.move(self.edges), self.sizes)

    def placed(self, which: Sequence[int], at: Sequence[complex]) -> "Borders":
        """Copies of these borders, each moved by its own offset."""
        chosen = np.array(which, np.intp)
        sizes = self.sizes[chosen]
        jumps = np.cumsum(self.sizes)[chosen] - np.cumsum(sizes)
        edges = self.edges[np.arange(sizes.sum()) + np.repeat(jumps, sizes)]
        for field in ("start", "end", "centre"):
            edges[field] += np.repeat(np.array(at, complex), sizes)
        return Borders(edges, sizes)


def region(path: str) -> BaseGeometry:
    """What the path fills by the even-odd rule, with arcs as short chords."""
    filled: BaseGeometry = shapely.Polygon()
    for contour in parse_path(path):
        if len(points := flattened(contour, _ARC_ERROR)) > 3:
            filled ^= shapely.make_valid(shapely.Polygon(points)).buffer(0)
    return filled


def border_of(path: str) -> Border | None:
    """The path's directed edges, or None if it crosses itself part way along an edge."""
    edges = np.array([_row(edge) for each in parse_path(path) for edge in each.edges], EDGE)
    start, end, centre, sweep = (edges[field] for field in ("start", "end", "centre", "sweep"))
    # Not the middle of the edge, where another corner is likely to touch it.
    radial = (start - centre) * np.exp(0.43j * sweep)
    spot = np.where(sweep, centre + radial, start + 0.43 * (end - start))
    heading = np.where(sweep, 1j * radial * sweep, end - start)
    aside = _ASIDE * 1j * heading / abs(heading)
    filled = region(path)
    shapely.prepare(filled)
    right, left = (
        shapely.contains_xy(filled, z.real, z.imag) for z in (spot + aside, spot - aside)
    )
    backwards = edges[left & ~right]
    backwards["start"], backwards["end"] = backwards["end"].copy(), backwards["start"].copy()
    backwards["sweep"] *= -1
    border: Border = np.concatenate([edges[right & ~left], backwards])
    ends = mixed(_point_ids(np.concatenate([border["start"], border["end"]]), TOLERANCE))
    closed = ends[: len(border)].sum() == ends[len(border) :].sum()
    true = abs(_area(border) - filled.area) <= _ARC_ERROR * filled.length
    return border if len(border) and closed and true else None


def _row(edge: Edge) -> tuple[complex, complex, complex, float]:
    start, end = complex(*edge.start), complex(*edge.end)
    if not edge.radius:
        return start, end, 0, 0
    centre, _, sweep = edge.arc()
    if edge.radius - abs(end - start) / 2 < TOLERANCE / 2:
        # Rounding a half circle's ends moves its centre by the square root of the error.
        return start, end, (start + end) / 2, math.copysign(math.pi, sweep)
    return start, end, complex(*centre), sweep


def _area(border: Border) -> float:
    start, sweep = border["start"], border["sweep"]
    bulges = abs(start - border["centre"]) ** 2 * (sweep - np.sin(sweep))
    return float(((start.conj() * border["end"]).imag + bulges).sum() / 2)


def mixed(values: Hashes) -> Hashes:
    """The values scrambled, so that sums of them don't collide: the last step of SplitMix64."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


def _ids(values: NDArray[np.float64], tolerance: float) -> Hashes:
    """A number for each value, the same for close ones. Rounding would part two near a half."""
    order = values.argsort()
    ordered, ids = values[order], np.ones(len(values), np.uint64)
    ids[order[1:]] += (ordered[1:] - ordered[:-1] > tolerance).cumsum(dtype=np.uint64)
    return ids


def _point_ids(points: Points, tolerance: float) -> Hashes:
    return _ids(points.real, tolerance) << np.uint64(32) | _ids(points.imag, tolerance)


def _terms(edges: Border) -> tuple[Hashes, Hashes, Hashes]:
    """For each edge, the hashes of its start and of its end, and its term for whole circles."""
    start, end, centre, sweep = (edges[field] for field in ("start", "end", "centre", "sweep"))
    direction = _ids(np.angle((end - start) / _BEARING) % np.pi, _LOOSE)
    carrier = mixed(np.where(sweep, _point_ids(centre, _LOOSE), direction))
    points = _point_ids(np.concatenate([start, end]), TOLERANCE).reshape(2, -1)
    first, last = mixed(carrier ^ points)
    passes = (np.angle((start - centre) / _BEARING) % math.tau + sweep) // math.tau
    circle = mixed(carrier + _ids(np.where(sweep, abs(start - centre), 0), _LOOSE))
    return first, last, passes.astype(np.int64).view(np.uint64) * circle


def fingerprints(*groups: Borders) -> list[Hashes]:
    """Each border's fingerprint, group by group. Only those of one call can be compared."""
    first, last, circles = _terms(np.concatenate([group.edges for group in groups]))
    prints = run_sums(last - first + circles, np.concatenate([group.sizes for group in groups]))
    return np.split(prints, np.cumsum([len(group.sizes) for group in groups[:-1]]).astype(int))


def run_sums(values: Hashes, sizes: NDArray[np.intp]) -> Hashes:
    """The sum of each run of values, modulo 2**64."""
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(values)])
    ends = np.cumsum(sizes)
    sums: Hashes = running[ends] - running[ends - sizes]
    return sums


def _poses(border: Border) -> tuple[list[Congruence], list[Congruence]]:
    """Motions, without and with a flip, that put congruent regions in the same few positions.

    Each puts the middle of the true corners and arc centres at the origin, and one of the
    farthest of them on the x axis.
    """
    first, last, _ = _terms(border)
    corners = border["start"][~np.isin(first, last)]
    centres = border["centre"][border["sweep"] != 0]
    marks = np.concatenate([_distinct(corners, TOLERANCE), _distinct(centres, _LOOSE)])
    middle = complex(marks.mean())
    reach = abs(marks - middle)
    farthest = marks[reach > reach.max() - _LOOSE] - middle
    turns = (abs(farthest) / farthest).tolist() if reach.max() > _LOOSE else [1]  # a plain disc
    return (
        [Congruence(turn, -turn * middle) for turn in turns],
        [Congruence(turn.conjugate(), (-turn * middle).conjugate(), True) for turn in turns],
    )


def _distinct(points: Points, tolerance: float) -> Points:
    return points[np.unique(_point_ids(points, tolerance), return_index=True)[1]]


def signatures(borders: Sequence[Border]) -> list[tuple[int, int]]:
    """For each region and its mirror image, a fingerprint that turns and slides don't change."""
    posed = [
        Borders.of([pose.move(border) for pose in side])
        for border in borders
        for side in _poses(border)
    ]
    least = [int(prints.min()) for prints in fingerprints(*posed)]
    return list(zip(least[::2], least[1::2], strict=True))


def symmetries(border: Border) -> list[Congruence]:
    """The motions that map the region onto itself, the identity first."""
    standard = [pose for side in _poses(border) for pose in side]
    [prints] = fingerprints(Borders.of([pose.move(border) for pose in standard]))
    found: list[Congruence] = []
    for index in np.flatnonzero(prints == prints[0]):
        motion = standard[0].then_undo(standard[index])
        if not any(map(motion.resembles, found)):
            found.append(motion)
    return found
