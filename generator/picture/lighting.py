"""A studio's light: a large lamp on the left, and the room's glow from all round.

Both are sets of directions, each with a shadow map. A map holds, for each spot of the table, the
height of the highest surface on the way from there to the light. So a level face has one height all
over, and can't shadow itself by rounding.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from tilefolio.generator.drawing.raster import Raster, unit
from tilefolio.generator.parts.geometry import Points
from tilefolio.generator.picture.textures import Values, column, sampled

Mapper = Callable[[Callable[[int], Any], Iterable[int]], Iterator[Any]]

_LAMP = unit([-0.7, -0.12, 0.7])
_LAMP_RADIUS, _LAMP_RAYS, _LAMP_SHARE = 0.3, 20, 0.48
_ROOM_RAYS = 28
_BOUNCE = 0.14  # the share of the light that has been off a wall or a part, and reaches everywhere
_BLURS = (20, 8, 3, 0.8)  # texels
_LEVELS = 65000  # of height, in a map
_BATCH = (
    1024  # spots at a time. With more, BLAS would start threads, which cost more than they save
)


def _disc(count: int, radius: float) -> Points:
    """Points spread evenly, as a sunflower's seeds are."""
    turns, reach = np.arange(count) * 2.399963, np.sqrt((np.arange(count) + 0.5) / count) * radius
    return np.column_stack([reach * np.cos(turns), reach * np.sin(turns)])


def _rays() -> tuple[Points, Points]:
    """Directions towards the light, and strengths with which they light the table to 1."""
    side = unit(np.cross(_LAMP, (0, 0, 1)))
    lamp = unit(_LAMP + _disc(_LAMP_RAYS, _LAMP_RADIUS) @ [side, np.cross(side, _LAMP)])
    level = _disc(_ROOM_RAYS, 0.93)
    room = np.c_[level, np.sqrt(1 - (level**2).sum(axis=1))]
    strengths = np.r_[
        np.full(_LAMP_RAYS, _LAMP_SHARE / lamp[:, 2].sum()),
        (1 - _LAMP_SHARE) / _ROOM_RAYS / room[:, 2],
    ]
    return np.vstack([lamp, room]), strengths


class Lighting:
    """The light among these triangles, with shadows as fine as `texel` millimetres."""

    def __init__(self, triangles: Points, texel: float, mapper: Mapper) -> None:
        rays, strengths = _rays()
        slopes, corners = rays[:, :2] / rays[:, 2:], triangles.reshape(-1, 3)
        low, high = corners.min(axis=0), corners.max(axis=0)
        top, count = high[2] + 0.1, len(rays)
        # Each map is offset by another part of a texel, so that their steps don't coincide.
        firsts = np.floor((low[:2] - top * slopes.clip(0)) / texel) - 4
        sizes = (np.ceil((high[:2] - top * slopes.clip(None, 0)) / texel) + 4 - firsts).astype(int)
        origins = firsts + np.random.default_rng(1).random((count, 2)) - 0.5
        # Rows of matrices that take x, y, z and 1 to a map's column and its row.
        self._columns = np.c_[np.tile((1, 0), (count, 1)), -slopes[:, 0], -origins[:, 0] * texel]
        self._rows = np.c_[np.tile((0, 1), (count, 1)), -slopes[:, 1], -origins[:, 1] * texel]
        self._columns, self._rows = self._columns / texel, self._rows / texel
        ends = np.r_[0, sizes.prod(axis=1).cumsum()]
        self._maps = np.empty(ends[-1], np.uint16)
        mirrored = np.ascontiguousarray(triangles[:, ::-1].T)  # since a map's y is up

        def draw(ray: int) -> NDArray[np.bool_]:
            x, y, z = mirrored
            at = [(x, y)[n] - z * slopes[ray, n] for n in (0, 1)]
            seen = [at[n] / texel - origins[ray, n] for n in (0, 1)]
            flat = np.array([*seen, z * (_LEVELS / 65536 / top)]).T
            heights = Raster(flat).nearness(tuple(sizes[ray]))
            self._maps[ends[ray] : ends[ray + 1]] = heights.ravel()
            return heights > 0

        self._corner = firsts.min(axis=0)
        shade = np.zeros(
            ((firsts + sizes).max(axis=0) - self._corner).astype(int)[::-1], np.float32
        )
        for ray, blocked in enumerate(mapper(draw, range(count))):
            (x, y), (width, height) = (firsts[ray] - self._corner).astype(int), sizes[ray]
            share = np.float32(strengths[ray] * rays[ray, 2])
            shade[y : y + height, x : x + width] += blocked * share
        self._shade, self._corner = _without_bands(np.pad(shade, 50)), self._corner - 50
        self._texel, self._scale = texel, _LEVELS / top
        self._strengths = (rays * strengths[:, None]).astype(np.float32)
        self._sizes, self._starts = sizes.astype(np.int32), ends[:-1, None].astype(np.int32)

    def on_table(self, x: Values, y: Values) -> Values:
        """The light at these spots, where 1 is that of the open table."""
        left, top = self._corner.tolist()
        return 1 - (1 - _BOUNCE) * sampled(
            self._shade, x / self._texel - left, y / self._texel - top
        )

    def on(self, points: Values, normals: Values) -> Values:
        """The same for spots on the parts. Both arguments are rows of x, y and z."""
        count = points.shape[1]
        # Off a wall by more than a texel, so that it doesn't shadow itself.
        lifted = np.ones((4, count), np.float32)
        lifted[:3] = points + normals * column(1.1, 1.1, 0.2) * self._texel
        lifted[2] += np.hypot(*normals[:2]) * np.float32(0.7 * self._texel)
        heights = (lifted[2] * self._scale).clip(0, 65535).astype(np.uint16)
        half = np.array([0, 0, 0, 0.5])
        to_column, to_row = ((m + half).astype(np.float32) for m in (self._columns, self._rows))
        light = np.empty(count, np.float32)
        for start in range(0, count, _BATCH):
            some = slice(start, start + _BATCH)
            at = (to_row @ lifted[:, some]).astype(np.int32)
            at *= self._sizes[:, :1]
            at += (to_column @ lifted[:, some]).astype(np.int32)
            at += self._starts
            falling = np.maximum(self._strengths @ normals[:, some], 0)
            falling *= self._maps.take(at, mode="clip") <= heights[some]
            light[some] = falling.sum(axis=0)
        # The table throws light back at whatever doesn't face up.
        fill: Values = 0.36 * (1 - normals[2]) * (0.3 + light)
        return _BOUNCE + (1 - _BOUNCE) * light + fill


def _without_bands(shade: Values) -> Values:
    """Each ray's shadow has a faint edge of its own. They are blurred away, the more widely the
    farther they are from where a thing touches the table.
    """
    rough, touching = (Image.fromarray((255 * x).astype(np.uint8)) for x in (shade, shade > 0.9))

    def blurred(picture: Image.Image, radius: float) -> Values:
        return np.asarray(picture.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255

    smooth = wider = blurred(rough, _BLURS[0])
    for radius, finer in pairwise(_BLURS):
        detail = (narrower := blurred(rough, finer)) - wider
        near = (5 * blurred(touching, 0.8 * radius)).clip(0, 1)
        strong = detail**2 / (detail**2 + 0.05**2)
        smooth, wider = smooth + detail * np.maximum(near, strong), narrower
    return smooth


def _along(direction: Points, vectors: Values) -> Values:
    products: Values = np.einsum("i,ij", direction.astype(np.float32), vectors)
    return products


def reflection(towards: Values) -> Values:
    """How bright the studio is in these directions, as a glossy surface shows it."""
    lamp = (_along(_LAMP, towards) - 0.88) / 0.07
    # A second, dim softbox is behind the table, where level faces mirror it.
    behind = (_along(unit([-0.42, 0.62, 0.66]), towards) - 0.885) / 0.07
    bright: Values = 0.3 + 11 * lamp.clip(0, 1) ** 2 + 2 * behind.clip(0, 1) ** 2
    return bright
