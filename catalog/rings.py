"""The records of the kite-ring method: grids, segments, and structures of rings."""

import re
from typing import Any

from tilefolio.catalog.path import Matrix, Point
from tilefolio.catalog.record import Record
from tilefolio.common.language import mark

# Why a structure needs no search: each `reason`, and the English that `rejected` gives for it.
REASONS = {
    "odd-ring": mark("the ring goes round an odd number of segments"),
    "uneven-ring": mark("the ring's segments can't be paired off"),
    "unbalanced": mark("the cells left free are not half black and half white"),
    "no-room": mark("it cuts off a corner that no piece can fill"),
    "no-dominoes": mark("the cells left free have no domino tiling"),
    "too-few-positions": mark("there are too few positions for the kites"),
    "piece-fits-nowhere": mark("one of the pieces fits nowhere"),
    "parity": mark("a colouring shows that the pieces have the wrong parity"),
    "fixed-piece": mark("a fixed piece doesn't lie on its grids"),
}


class TiltedGrid(Record, frozen=True):
    tilt: int  # in multiples of λ = atan(3/4), anticlockwise on the page
    lines: str  # the grid's lines within the form


class Segment(Record, frozen=True):
    """A square of area 5 whose corners lie on both the base grid and a tilted one."""

    number: int
    grid: int  # index into Rings.grids
    path: str
    centre: Point


class Region(Record, frozen=True):
    """A part of the form that lies on one grid."""

    path: str  # without the regions inside it; may have several parts, or none
    tilt: int
    to_base: Matrix  # turns the region onto the base grid
    parent: int | None = None  # index of the region it lies in; None for the outermost
    border: str = ""  # the ring (closed) or chain (open) against its parent
    positions: tuple[tuple[Point, Point], ...] = ()  # the border's edges that can hold a kite
    segments: tuple[int, ...] = ()  # the numbers of the segments that it consists of
    kind: str = ""  # of its border: "ring" or "chain"


class NamePart(Record, frozen=True):
    """One ring in a structure's name, or all its chains."""

    kind: str  # "ring" or "chain"
    labels: tuple[str, ...] = ()  # of the ring's segments, such as "5b", if they have any
    size: int = 0  # how many segments the ring has
    depth: int = 0  # how many rings it lies inside


class Structure(Record, frozen=True):
    """A tree of rings, examined once for all its mirrored and turned copies."""

    name: str  # such as "3+6"
    regions: tuple[Region, ...]  # a parent comes before its children
    kite_placings: int
    distinct: int
    total: int
    rejected: str | None = None  # why it needed no search, in English
    inner_parts: int = 0  # different fillings of the rings, kites included, among its solutions
    reason: str | None = None  # `rejected` as a key of REASONS
    parts: tuple[NamePart, ...] = ()  # `name` as keys and numbers; none for "no ring"
    variant: int = 1  # counts the structures that have the same parts


def name_keys(name: str) -> dict[str, Any]:
    """The `parts` and `variant` that a name such as "chain, 3+6 (ring of 4) no. 2" stands for."""
    parts, depth, variant = [], 0, 1
    for word in re.findall(r"chain|[()]|(?:ring of|no\.) \d{1,9}|\d[\w+]*", name):
        if word in "()":
            depth += 1 if word == "(" else -1
        elif word.startswith("no."):
            variant = int(word.split()[-1])
        elif word == "chain":
            parts.append(NamePart("chain"))
        else:
            labels = tuple(word.split("+")) if word[0].isdigit() else ()
            parts.append(NamePart("ring", labels, len(labels) or int(word.split()[-1]), depth))
    return {"parts": tuple(parts), "variant": variant}


class RingUse(Record, frozen=True):
    """How one solution lies on its structure."""

    structure: int
    kites: tuple[int, ...]  # the placements that cross a ring
    regions: tuple[int, ...]  # the region of each placement of the solution; a kite has the inner
    view: int = 0  # the symmetry that carries the structure onto this solution


class Rings(Record, frozen=True):
    grids: tuple[TiltedGrid, ...]
    segments: tuple[Segment, ...]
    structures: tuple[Structure, ...]
    solutions: tuple[RingUse, ...]  # one for each of the catalog's solutions
    abridged: bool = False  # more structures without solutions were examined than are listed
