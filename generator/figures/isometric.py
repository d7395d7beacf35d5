"""Solids seen from above and to one side, shaded, as cubes or as beads."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.path import Contour, Matrix, Point, polyline, transformed
from tilefolio.generator.drawing.colours import BLACK, WHITE, mix
from tilefolio.generator.drawing.geometry import Rect, scale_of
from tilefolio.generator.drawing.items import Group, Item, Shape, Style, circle, line
from tilefolio.generator.drawing.marks import Badge
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.layout import Layout

Points = NDArray[np.float64]

# Not quite the true isometric view, in which a cube hides the one diagonally behind it exactly.
_AZIMUTH, _ELEVATION = math.radians(33), math.radians(29)
_RIGHT = np.array([math.cos(_AZIMUTH), math.sin(_AZIMUTH), 0])
_NEARER = np.array([_RIGHT[1], -_RIGHT[0], math.tan(_ELEVATION)]) * math.cos(_ELEVATION)
_PAGE = np.stack([_RIGHT, np.cross(_RIGHT, _NEARER)], axis=1)
# The three faces in view: each one's normal, its two axes, and how its colour is tinted.
_FACES = (
    ((0, 0, 1), (1, 0, 0), (0, 1, 0), (WHITE, 0.3)),
    ((0, -1, 0), (1, 0, 0), (0, 0, 1), (BLACK, 0.0)),
    ((1, 0, 0), (0, 1, 0), (0, 0, 1), (BLACK, 0.2)),
)
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Lump(NamedTuple):
    """One piece, or a whole shape."""

    points: Points  # the centres of its cells
    fill: str
    letter: str = ""
    badges: Sequence[Badge | None] = ()  # of its cells' marks, if it has any


def box_around(points: Points, balls: bool) -> Rect:
    flat, reach = points @ _PAGE, 0.5 if balls else np.abs(_PAGE).sum(axis=0) / 2
    return Rect(*(flat.min(axis=0) - reach).tolist(), *(flat.max(axis=0) + reach).tolist())


def isometric(
    lumps: Sequence[Lump],
    layout: Layout,
    balls: bool,
    box: Rect | None = None,
    keep_clear: Points | None = None,
) -> Figure:
    """`box` is the extent to keep, if more than the lumps take. No letter goes on `keep_clear`."""
    box = box or box_around(np.concatenate([lump.points for lump in lumps]), balls)

    def draw(matrix: Matrix) -> Group:
        scale = scale_of(matrix)
        outline = Style(None, layout.theme.outline, layout.line(min(0.5, 0.1 * math.sqrt(scale))))
        items = _beads(lumps, outline, scale) if balls else _cubes(lumps, outline)
        letters = _letters(lumps, layout, scale, balls, keep_clear)
        return Group([*items, *letters], matrix, box=box.moved(matrix))

    return Figure(box, draw)


def on_page(point: Points) -> Point:
    x, y = (point @ _PAGE).tolist()
    return x, y


_Cube = tuple[int, ...]


def _next_to(cube: _Cube, step: Sequence[int]) -> _Cube:
    return cube[0] + step[0], cube[1] + step[1], cube[2] + step[2]


class _Face(NamedTuple):
    """One of a cube's `_FACES`, on the page."""

    corners: list[Point]
    area: tuple[Contour]
    sides: list[tuple[tuple[Contour], _Cube, _Cube]]  # each with the cube beside it, and its cover


@functools.lru_cache(maxsize=1 << 14)
def _face(cube: _Cube, index: int) -> _Face:
    normal, across, along, _ = _FACES[index]
    steps = [np.multiply(across, a) + np.multiply(along, b) for a, b in _CORNERS]
    corners = [on_page(cube + (normal + step) / 2) for step in steps]
    sides = []
    for n in range(4):
        beside = _next_to(cube, ((steps[n - 1] + steps[n]) // 2).tolist())
        side = polyline([corners[n - 1], corners[n]], closed=False)
        sides.append(((side,), beside, _next_to(beside, normal)))
    return _Face(corners, (polyline(corners),), sides)


def _on_face(badge: Badge, corners: Sequence[Point], tint: tuple[str, float]) -> Iterator[Item]:
    """A mark as a patch in the middle of a face."""
    middle, first, second, last = np.mean(corners, axis=0), *np.array(corners)[[0, 1, 3]]
    patch = [_point(middle + 0.68 * (np.array(corner) - middle)) for corner in corners]
    yield line(patch, Style(mix(badge.fill, *tint)), True)
    matrix = (*_point(0.17 * (second - first)), *_point(0.17 * (first - last)), *_point(middle))
    yield Shape(transformed(badge.symbol, matrix), Style(mix(badge.ink, *tint)))


def _point(array: Points) -> Point:
    return float(array[0]), float(array[1])


def _cubes(lumps: Sequence[Lump], outline: Style) -> Iterator[Item]:
    """Far to near, with an outline wherever a piece's face ends."""
    owners = {
        tuple(cube): lump for lump in lumps for cube in lump.points.round().astype(int).tolist()
    }
    badges = {
        tuple(cube): badge
        for lump in lumps
        for cube, badge in zip(lump.points.round().astype(int).tolist(), lump.badges, strict=False)
    }
    x, y, z = _NEARER.tolist()
    for cube in sorted(owners, key=lambda at: at[0] * x + at[1] * y + at[2] * z):
        lump, edges = owners[cube], []
        for index, (normal, _, _, tint) in enumerate(_FACES):
            if _next_to(cube, normal) in owners:
                continue
            face, fill = _face(cube, index), mix(lump.fill, *tint)
            yield Shape(face.area, Style(fill, mix(fill, BLACK, 0.18), outline.width / 2))
            if badge := badges.get(cube):
                yield from _on_face(badge, face.corners, tint)
            for side, beside, cover in face.sides:
                if owners.get(beside) is not lump or cover in owners:
                    edges.append(Shape(side, outline))
        yield from edges


def _beads(lumps: Sequence[Lump], outline: Style, scale: float) -> Iterator[Item]:
    """Far to near. Each bead has a collar towards every bead of its piece that lies behind it."""
    beads = [
        (at, lump, badge) for lump in lumps for at, badge in zip_longest(lump.points, lump.badges)
    ]
    for point, lump, badge in sorted(beads, key=lambda bead: bead[0] @ _NEARER):
        x, y = centre = on_page(point)
        touching = np.abs(np.linalg.norm(lump.points - point, axis=1) - 1) < 0.01
        for other in lump.points[touching & ((lump.points - point) @ _NEARER <= 0)]:
            ends = [on_page(point + (other - point) * 0.62), centre]
            yield line(ends, outline._replace(width=0.36 * scale + 2 * outline.width))
            yield line(ends, Style(None, mix(lump.fill, BLACK, 0.18), 0.36 * scale))
        yield circle(centre, 0.46, outline._replace(fill=mix(lump.fill, BLACK, 0.12)))
        yield circle((x - 0.04, y - 0.045), 0.38, Style(lump.fill))
        yield circle((x - 0.16, y - 0.19), 0.1, Style(mix(lump.fill, WHITE, 0.6)))
        if badge:
            yield circle(centre, 0.28, Style(badge.fill))
            yield Shape(transformed(badge.symbol, (0.15, 0, 0, 0.15, x, y)), Style(badge.ink))


def in_sight(cells: Points, every: Points, balls: bool, room: float = 0) -> Points:
    """The middles of these cells' faces that none of `every` hides, with `room` to spare."""
    offsets = np.array([_NEARER] if balls else [face[0] for face in _FACES]) / 2
    spots = (cells[:, None] + offsets).reshape(-1, 3)
    # The line of sight starts a little way out, to be clear of the spot's own surface.
    ahead = every - (spots + (0.02 + 3 * room) * _NEARER)[:, None]
    if balls:
        along = (ahead @ _NEARER).clip(0)
        hidden = np.linalg.norm(ahead - along[..., None] * _NEARER, axis=2) < 0.5 + room
    else:
        middle, half = ahead / _NEARER, (0.5 + room) / np.abs(_NEARER)
        hidden = (middle - half).max(axis=2).clip(0) < (middle + half).min(axis=2)
    seen: Points = spots[~hidden.any(axis=1)]
    return seen


def _letters(
    lumps: Sequence[Lump], layout: Layout, scale: float, balls: bool, keep_clear: Points | None
) -> Iterator[Item]:
    """Each lump's letter, on the nearest of its spots that nothing hides."""
    style = layout.type(0.5 * scale / layout.type().em)
    every = np.concatenate([each.points for each in lumps])
    for lump in lumps if style.em < 0.95 * scale else ():
        if lump.letter and len(spots := in_sight(lump.points, every, balls, 0.1)):
            worth = spots @ _NEARER
            if keep_clear is not None:
                apart = np.linalg.norm((spots[:, None] - keep_clear) @ _PAGE, axis=2)
                worth += 20 * apart.min(axis=1).clip(max=1.5)
            lettering = replace(style, colour=layout.theme.on(lump.fill))
            yield lettering.centred(lump.letter, on_page(spots[worth.argmax()]))
