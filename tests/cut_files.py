"""Reads cut files back as a laser's software would, and assembles what they leave on the bed.

It shares no code with the writer: SVG goes through svgelements, and DXF is read tag by tag.
"""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
import svgelements
from shapely import LineString, Polygon, affinity

from tilefolio import generator


class CutFile(NamedTuple):
    size: tuple[float, float]
    strokes: list[tuple[str, LineString]]  # ("cut", "score" or "engrave", the line), in order

    def lines(self, kind):
        return [line for each, line in self.strokes if each == kind]


def _subpaths(path):
    points = []
    for segment in path.segments():
        if isinstance(segment, svgelements.Move):
            points.append([tuple(segment.end)])
        elif isinstance(segment, svgelements.Arc):
            steps = math.ceil(abs(segment.sweep) * math.sqrt(segment.rx / 0.008)) + 1
            points[-1] += [*segment.npoint(np.linspace(0, 1, steps + 1))[1:-1], tuple(segment.end)]
        else:
            points[-1].append(tuple(segment.end))
    return [np.array(each, float) for each in points]


def read_svg(path, score="#0000ff"):
    # At 25.4 pixels to the inch, a pixel is a millimetre.
    svg = svgelements.SVG.parse(str(path), ppi=25.4)
    kinds = {score: "score", None: "engrave"}  # an engraved area has no stroke
    strokes = [
        (kinds.get(element.stroke.hexrgb, "cut"), LineString(points))
        for element in svg.elements()
        if isinstance(element, svgelements.Shape)
        for points in _subpaths(element)
    ]
    return CutFile((svg.width, svg.height), strokes)


def dxf_tags(path):
    rows = path.read_text("cp1252").splitlines()
    return [(int(code), value) for code, value in zip(rows[::2], rows[1::2], strict=True)]


def _polyline(tags):
    corners = []
    for code, value in tags:
        if code == 10:
            corners.append([complex(float(value)), 0.0])
        elif code == 20:
            corners[-1][0] += 1j * float(value)
        elif code == 42:
            corners[-1][1] = float(value)
    points = [corners[0][0]]
    for (start, bulge), (end, _) in pairwise(corners + corners[: int(dict(tags).get(70, 0)) & 1]):
        if bulge:
            sweep = 4 * math.atan(bulge)
            centre = start + (end - start) / (1 - cmath.exp(1j * sweep))
            steps = math.ceil(abs(sweep) * math.sqrt(abs(start - centre) / 0.008)) + 1
            points += list(
                centre + (start - centre) * np.exp(1j * sweep * np.arange(1, steps) / steps)
            )
        points.append(end)
    return np.array(points)


def read_dxf(path):
    tags = dxf_tags(path)
    assert tags[tags.index((9, "$INSUNITS")) + 1] == (70, "4")
    assert tags[-1] == (0, "EOF")
    at = tags.index((9, "$EXTMAX"))
    width, height = float(tags[at + 1][1]), float(tags[at + 2][1])
    body = tags[tags.index((2, "ENTITIES")) + 1 :]
    body = body[: body.index((0, "ENDSEC")) + 1]
    strokes = []
    for start, end in pairwise(index for index, (code, _) in enumerate(body) if code == 0):
        assert body[start] == (0, "LWPOLYLINE")
        points = _polyline(body[start:end])
        kind = {"SCORE": "score", "ENGRAVE": "engrave"}.get(dict(body[start:end])[8], "cut")
        strokes.append((kind, LineString(np.c_[points.real, height - points.imag])))
    return CutFile((width, height), strokes)


def read(path):
    return read_dxf(path) if path.suffix == ".dxf" else read_svg(path)


def parts_of(file):
    """The material inside closed cuts, by the even-odd rule."""
    cuts = file.lines("cut")
    assert all(line.is_closed and line.is_simple for line in cuts)
    rings = [Polygon(line) for line in cuts]
    around = [
        [other for other in rings if other is not ring and other.contains(ring)] for ring in rings
    ]
    return [
        Polygon(
            ring.exterior,
            [
                hole.exterior
                for hole, its in zip(rings, around, strict=True)
                if len(its) == len(outer) + 1 and ring.contains(hole)
            ],
        )
        for ring, outer in zip(rings, around, strict=True)
        if len(outer) % 2 == 0
    ]


def burnt(part, kerf):
    return part.buffer(-kerf / 2, quad_segs=16)


def shape_of(data, unit, at=(0, 0)):
    """A catalog's path, in millimetres."""
    path = svgelements.Path(data) * svgelements.Matrix(unit, 0, 0, unit, at[0] * unit, at[1] * unit)
    shape = Polygon()
    for points in _subpaths(abs(path)):
        shape ^= shapely.make_valid(Polygon(points.round(4)), method="structure")
    return shape


def _moments(shape):
    """Of orders 2 to 6, about the centroid. A turn by t multiplies that of order k by e^ikt."""
    total, orders = 0, np.arange(2, 7)[:, None]
    for ring in shapely.get_rings(shapely.orient_polygons(shape.segmentize(0.5))):
        z = (shapely.get_coordinates(ring) - shape.centroid.coords[0]) @ (1, 1j)
        cross = (z[:-1].conj() * z[1:]).imag
        total += (cross * ((z[:-1] + z[1:]) / 2) ** orders).sum(axis=1)
    return total / shape.area ** (1 + orders[:, 0] / 2)


def laid_on(target, part, may_flip):
    """The part moved, as by hand, to where it covers the target. None if it is another shape."""
    if (
        abs(part.area - target.area) > 0.03 * target.length
        or abs(part.length / target.length - 1) > 0.02
    ):
        return None
    wanted = _moments(target)
    order = 2 + int(abs(wanted).argmax())
    (x, y), (to_x, to_y) = part.centroid.coords[0], target.centroid.coords[0]
    for mirror in (1, -1) if may_flip else (1,):
        face = affinity.affine_transform(part, (mirror, 0, 0, 1, -x * mirror, -y))
        own = _moments(face)
        for step in range(order):
            angle = (cmath.phase(wanted[order - 2] / own[order - 2]) + math.tau * step) / order
            if abs(own * np.exp(1j * angle * np.arange(2, 7)) - wanted).max() > 0.02:
                continue
            cos, sin = math.cos(angle), math.sin(angle)
            laid = affinity.affine_transform(face, (cos, -sin, sin, cos, to_x, to_y))
            if (laid ^ target).area < 0.03 * target.length:
                return laid
    return None


class Kit:
    """The finished parts of a cut, and the means to lay them in the tray."""

    def __init__(self, catalog, files, unit, kerf, clearance, min_feature=1.0):
        self.catalog, self.unit = catalog, unit
        self.clearance, self.tip = clearance, max(min_feature, kerf) / 2
        self.parts = [burnt(part, kerf) for path in files for part in parts_of(read(path))]
        self.board = shape_of(catalog.board.frame or catalog.board.path, unit)

    def _likeness(self, nominal):
        """Only for telling parts apart and lining them up."""
        return nominal.buffer(-self.clearance / 2 - self.tip).buffer(self.tip)

    def _take(self, loose, target, may_flip):
        for part in loose:
            if laid := laid_on(target, part, may_flip):
                loose.remove(part)
                return laid
        raise AssertionError(f"no part is left that has the shape {target.wkt[:200]}")

    def tray(self):
        """The frame and the islands, where they are glued."""
        frame = max((part for part in self.parts if part.interiors), key=lambda p: p.envelope.area)
        x, y = np.subtract(
            self.board.envelope.centroid.coords[0], frame.envelope.centroid.coords[0]
        )
        turned = [affinity.rotate(affinity.translate(frame, x, y), 90 * n) for n in range(4)]
        outside = self._likeness(self.board.envelope.buffer(20) - self.board)
        islands = sorted(shapely.get_parts(outside), key=lambda part: part.envelope.area)[:-1]
        loose = list(self.parts)
        return [
            min(turned, key=lambda each: (each & self.board).area),
            *(self._take(loose, island, False) for island in islands),
        ]

    def nominal(self, placement):
        glyph = self.catalog.glyphs[placement.glyph]
        return shape_of(glyph.path, self.unit, placement.at)

    def pieces(self, placements):
        """A different part for each placement."""
        flips = {piece.name: piece.flip for piece in self.catalog.pieces}
        loose = list(self.parts)
        return [
            self._take(
                loose,
                self._likeness(self.nominal(each)),
                flips[self.catalog.glyphs[each.glyph].piece],
            )
            for each in placements
        ]

    def gaps(self, placements, laid):
        """The width of the gap at many points along the seams, away from corners and points."""
        corners, samples = [], []
        for each in placements:
            path = svgelements.Path(self.catalog.glyphs[each.glyph].path)
            corners += [np.add(tuple(segment.end), each.at) * self.unit for segment in path]
            samples.append(
                shapely.line_interpolate_point(
                    self.nominal(each).boundary, np.arange(37) / 37, normalized=True
                )
            )
        points = np.concatenate(samples)
        points = points[shapely.distance(points, shapely.MultiPoint(corners)) > 0.22 * self.unit]
        for each in placements if self.catalog.board.grid == "free" else ():
            # A tip is blunted where it would be under 1 mm wide, which for a needle is far back.
            ring = np.array(self.nominal(each).boundary.coords[:-1]) @ [1, 1j]
            angles = np.abs(np.angle((np.roll(ring, 1) - ring) / (np.roll(ring, -1) - ring)))
            for tip, angle in zip(ring, angles, strict=True):
                blunted = 1.5 / (2 * np.tan(angle / 2))
                points = points[
                    shapely.distance(points, shapely.Point(tip.real, tip.imag)) > blunted
                ]
        for cell in self.catalog.board.open:  # where a piece has no neighbour
            points = points[
                shapely.distance(points, shape_of(cell.path, self.unit)) > 0.22 * self.unit
            ]
        distances = shapely.distance(points[:, None], np.array(laid)[None])
        return np.sort(distances, axis=1)[:, :2].sum(axis=1)


def overlap(shapes):
    return sum(shape.area for shape in shapes) - shapely.union_all(shapes).area


def doubled(lines):
    """The length that is gone over twice, to within a hundredth of a millimetre."""
    width = 0.02
    strokes = shapely.union_all([line.buffer(width / 2, quad_segs=1) for line in lines])
    return sum(line.length for line in lines) - strokes.area / width


def write_cut(catalog, path, **options):
    """Most tests need parts that lie apart, not parts that lie close."""
    return generator.write_cut(catalog, path, **{"quick": True, **options})
