"""Printed parts, and their places on the printer's bed."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from tilefolio.catalog.path import Matrix
from tilefolio.common.context import Context
from tilefolio.generator.drawing.geometry import compose, shift
from tilefolio.generator.model.design import ModelDesign
from tilefolio.generator.model.solids import shadow
from tilefolio.generator.parts.geometry import COARSE, Points, grown
from tilefolio.generator.parts.nesting import extent, nest
from tilefolio.generator.parts.part import Part

PLAIN = "#d9d4c7"  # the colour of whatever isn't a piece
_EFFORT = 0.03  # of a laser's nesting, since an empty corner of the bed wastes nothing
_FINEST = 0.002  # mm. Shorter edges would collapse when a file rounds their ends.


@dataclass(frozen=True, eq=False)
class Body:
    """One thing to print, standing as it is printed, on z = 0."""

    name: str
    solid: Manifold
    colour: str = PLAIN
    copies: int = 1
    overhangs: bool = False  # it needs support

    @functools.cached_property
    def mesh(self) -> tuple[Points, NDArray[np.int64]]:
        """The corners, and each triangle's three, anticlockwise from outside."""
        mesh = self.solid.as_original().simplify(_FINEST).to_mesh64()
        return mesh.vert_properties[:, :3].round(4) + 0.0, mesh.tri_verts.astype(np.int64)


class PlacedBody(NamedTuple):
    body: Body
    matrix: Matrix  # of x and y

    def triangles(self) -> Points:
        corners, triangles = self.body.mesh
        flat = corners[:, :2] @ np.reshape(self.matrix[:4], (2, 2)) + self.matrix[4:]
        placed: Points = np.c_[flat, corners[:, 2]][triangles]
        return placed


Plate = list[PlacedBody]


def plates_of(bodies: Sequence[Body], design: ModelDesign, context: Context) -> list[Plate]:
    """The bodies nested onto plates, one for each run of the printer, centred on the bed."""
    parts = {}
    for body in bodies:
        context.check()
        outline = grown(shadow(body.solid), COARSE).simplify(COARSE)
        parts[Part.of(body.name, outline, copies=body.copies * design.sets)] = body
    plates = []
    for layout in nest(list(parts), design.bed, design.spacing, _EFFORT, context):
        centred = shift(*(np.divide(design.bed, 2) - extent(layout).centre).tolist())
        plates.append([PlacedBody(parts[part], compose(centred, at)) for part, at, _ in layout])
    return plates
