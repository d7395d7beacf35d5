"""A part, and its place on a sheet. Lengths are millimetres, with y down."""

import functools
import math
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import Matrix
from tilefolio.generator.parts.geometry import Contours, holes, outlines, polygons

Size = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Part:
    """One thing to cut or print. Its contours include the offset for the kerf."""

    name: str
    shape: BaseGeometry  # the material within those paths
    outlines: Contours
    holes: Contours = ()
    seams: Contours = ()  # cuts between pieces that lie in place
    scores: tuple[Contours, ...] = ()  # a label is one item
    engravings: tuple[Contours, ...] = ()  # filled areas
    back: tuple[Contours, ...] = ()  # areas to mark on the other face, as if seen through it
    copies: int = 1
    flip: bool = False
    plate: bool = False  # a rectangle, such as the base
    colour: str = ""  # of the material, where that matters
    fill: str = "#dcc7a1"  # in a preview

    @classmethod
    def of(cls, name: str, shape: BaseGeometry, **more: Any) -> Self:
        return cls(name, shape, outlines(shape), holes(shape), **more)

    @functools.cached_property
    def solid(self) -> BaseGeometry:
        """One polygon that covers the part, holes and all."""
        first, *others = polygons(self.shape)
        return self.shape.convex_hull if others else Polygon(first.exterior)

    @property
    def curved(self) -> bool:
        """Whether its outline has no straight side of 2 mm or more."""
        return all(edge.radius or math.dist(*edge[:2]) < 2 for edge in self.outlines[0].edges)


class NestedPart(NamedTuple):
    """One copy of a part, and the matrix that places it."""

    part: Part
    matrix: Matrix
    depth: int = 0  # how many openings it lies in
