"""Solids from flat shapes, cubes and balls, in millimetres.

Flat shapes come as on a page, with y down. Solids have y away from the viewer and z up, so that
they look the same from above.
"""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, Mesh64, OpType, triangulate
from shapely.geometry.base import BaseGeometry

from tilefolio.generator.parts.geometry import Contours, Points, area_of, grown, moved, polygons

ENGRAVING = 0.6  # mm deep: three usual layers
NECK = 0.28  # a neck's radius, in ball diameters. From 0.35, necks of two pieces could meet.
_SAG = 0.01  # mm between an arc and its chords
_SEGMENTS = 48  # round a ball
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


def _rings(shape: BaseGeometry) -> list[Points]:
    """Outlines anticlockwise and holes clockwise, seen from above."""
    upright = shapely.orient_polygons(moved(shape.simplify(_SAG), (1, 0, 0, -1, 0, 0)))
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons(upright))]


def fused(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def prism(shape: BaseGeometry, bottom: float, top: float) -> Manifold:
    return CrossSection(_rings(shape)).extrude(top - bottom).translate((0, 0, bottom))


def engraving(marks: Iterable[Contours], level: float, depth: float = ENGRAVING) -> Manifold:
    """The solid to subtract from a face at this height, to engrave the marks in it."""
    shape = shapely.union_all([area_of(mark, _SAG) for mark in marks])
    return prism(shape, level - depth, level + depth) if shape else Manifold()


def slab(shape: BaseGeometry, height: float, chamfer: float) -> Manifold:
    """A prism from z = 0, with its top and bottom edges chamfered at 45°.

    A chamfer is the band between the outline and the outline moved in, which is triangulated flat
    and then given its heights. That works on any outline, however its corners merge on the way in.
    """
    outer, inner = _rings(shape), _rings(grown(shape, -chamfer))
    edge, face = np.concatenate(outer), np.concatenate(inner)
    count, half = len(edge), len(edge) + len(face)
    ends = np.cumsum([len(ring) for ring in outer + inner])[:-1]
    numbers = np.split(np.arange(half), ends)
    backward = np.concatenate(numbers[: len(outer)] + [n[::-1] for n in numbers[len(outer) :]])
    band = backward[triangulate([*outer, *(ring[::-1] for ring in inner)])]
    top = np.vstack([band, triangulate(inner) + count])
    here = np.arange(count)
    following = np.concatenate([np.roll(each, -1) for each in numbers[: len(outer)]])
    walls = np.c_[here + half, following + half, following, here + half, following, here]
    drops = np.r_[np.full(count, chamfer), np.zeros(len(face))]
    flat = np.vstack([edge, face])
    corners = np.vstack([np.c_[flat, height - drops], np.c_[flat, drops]])
    triangles = np.vstack([top, top[:, ::-1] + half, walls.reshape(-1, 3)])
    return Manifold(Mesh64(corners, np.ascontiguousarray(triangles, np.uint64)))


def cubes(centres: Points, unit: float, clearance: float, chamfer: float) -> Manifold:
    """Chamfered cubes, joined wherever they meet. A shallow groove shows each joint."""
    half = (unit - clearance) / 2
    faces = [_CORNERS * (half - chamfer * (1 - axis)) for axis in np.eye(3)]
    cube = Manifold.hull_points(np.vstack(faces))
    cells = {tuple(cell) for cell in np.rint(centres - centres[0]).astype(int).tolist()}
    solids = [cube.translate(np.multiply(cell, unit)) for cell in sorted(cells)]
    # One joint fills each block of two, four or eight cubes.
    for cell, reach in itertools.product(sorted(cells), itertools.product((0, 1), repeat=3)):
        block = itertools.product(*({at, at + step} for at, step in zip(cell, reach, strict=True)))
        if any(reach) and cells.issuperset(block):
            joint = Manifold.cube(np.multiply(reach, unit) + 2 * half - 1.5 * chamfer, center=True)
            solids.append(joint.translate((cell + np.divide(reach, 2)) * unit))
    return fused(solids).translate(centres[0] * unit)


def balls(centres: Points, unit: float, clearance: float) -> Manifold:
    """Balls with a neck between each two that touch. A negative clearance makes their mould."""
    ball = Manifold.sphere((unit - clearance) / 2, _SEGMENTS)
    neck = Manifold.cylinder(unit, NECK * unit - clearance / 2, -1, _SEGMENTS // 2)
    solids = [ball.translate(centre * unit) for centre in centres]
    for start, end in itertools.combinations(centres, 2):
        if np.linalg.norm(step := end - start) < 1.01:
            tilt, swing = np.arccos(step[2] / np.linalg.norm(step)), np.arctan2(step[1], step[0])
            solids.append(neck.rotate(np.degrees((0, tilt, swing))).translate(start * unit))
    return fused(solids)


def shadow(solid: Manifold) -> BaseGeometry:
    """The solid's footprint on the bed, holes included."""
    rings: Sequence[Points] = solid.project().to_polygons()
    return shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in rings if len(ring) > 2])
