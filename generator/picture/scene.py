"""The things in a picture. Lengths are millimetres, and z is up from the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from tilefolio.generator.drawing.raster import face_normals, unit
from tilefolio.generator.parts.geometry import Points
from tilefolio.generator.picture.finishes import Finish

_SMOOTH = np.cos(np.radians(9))  # faces that meet at less stand for one curved surface


@dataclass(frozen=True, eq=False)
class Thing:
    """One part. Its solid has its own coordinates, in which its engraved face is up."""

    name: str
    solid: Manifold
    finish: Finish
    engraving: BaseGeometry | None = None  # on that face, with y down
    pose: Points = field(default_factory=lambda: np.eye(4))  # from those to the table's

    def moved(self, matrix: Points) -> "Thing":
        return replace(self, pose=matrix @ self.pose)

    @cached_property
    def corners(self) -> Points:
        """On the table."""
        own = self.solid.to_mesh64().vert_properties[:, :3]
        placed: Points = own @ self.pose[:3, :3].T + self.pose[:3, 3]
        return placed

    def mesh(self, tolerance: float = 0) -> tuple[Points, Points]:
        """Triangles on the table, true to this tolerance, and the normal at each corner."""
        mesh = (
            self.solid.as_original().simplify(tolerance) if tolerance else self.solid
        ).to_mesh64()
        corners = mesh.vert_properties[:, :3] @ self.pose[:3, :3].T + self.pose[:3, 3]
        numbers = mesh.tri_verts.astype(np.int64)
        triangles = corners[numbers]
        faces = np.repeat(face_normals(triangles)[:, None], 3, axis=1)
        mean, least = np.zeros_like(corners), np.ones(len(corners))
        np.add.at(mean, numbers, faces)
        mean = unit(mean)
        np.minimum.at(least, numbers, (mean[numbers] * faces).sum(axis=2))
        return triangles, np.where(least[numbers, None] > _SMOOTH, mean[numbers], faces)


def pose(at: ArrayLike = (0, 0, 0), degrees: float = 0) -> Points:
    """A turn anticlockwise about z, and then a move."""
    matrix, cos, sin = np.eye(4), np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix[:2, :2], matrix[:3, 3] = ((cos, -sin), (sin, cos)), at
    return matrix


def footprint(things: Iterable[Thing]) -> BaseGeometry:
    """The convex area of the table that they stand over."""
    return shapely.LineString(np.vstack([each.corners[:, :2] for each in things])).convex_hull
