"""Pictures that lie on surfaces: wood grain, and engravings."""

import functools
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from shapely.geometry.base import BaseGeometry

from tilefolio.generator.parts.geometry import polygons

Values = NDArray[Any]  # of float32, which is twice as quick

_BOARD = 400, 240  # mm along the grain and across it; beyond that it is mirrored
_GRAIN_DOTS = 2, 7  # to the millimetre, likewise


def column(*values: float) -> Values:
    """Three channels or coordinates, to go with rows of spots."""
    return np.array(values, np.float32)[:, None]


def sampled(values: Values, x: Values, y: Values) -> Values:
    """The picture between its pixels. Beyond its edges, they go on."""
    height, width = values.shape
    x, y = x.clip(0, width - 1.001), y.clip(0, height - 1.001)
    left, row, flat = np.floor(x), np.floor(y), values.ravel()
    x, y, at = x - left, y - row, row.astype(np.intp) * width + left.astype(np.intp)
    upper, lower = flat[at], flat[width:][at]
    upper += (flat[1:][at] - upper) * x
    lower += (flat[width + 1 :][at] - lower) * x
    between: Values = upper + (lower - upper) * y
    return between


@functools.cache
def _board() -> Values:
    """Flat-sawn wood: how dark each spot is, about 0 and mostly within 1 of it."""
    random, size = np.random.default_rng(5), tuple(np.multiply(_BOARD, _GRAIN_DOTS).tolist())

    def noise(along: float, across: float) -> Values:
        """Blotches of about this size."""
        shape = round(_BOARD[1] / across) + 2, round(_BOARD[0] / along) + 2
        coarse = Image.fromarray(random.standard_normal(shape, np.float32))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))

    across = np.linspace(0, _BOARD[1], size[1], dtype=np.float32)[:, None]
    years = (across + 9 * noise(190, 42) + 1.3 * noise(70, 9) + 0.22 * noise(9, 0.7)) / 4.2
    season = years - np.floor(years)
    # A ring darkens through its year, and ends abruptly.
    rings = season**3 * np.minimum((1 - season) * 9, 1) * (1.7 + 0.6 * noise(90, 14)) - 0.25
    pores = np.maximum(noise(2.4, 0.24) - 1.25, 0)
    fibres = 0.2 * noise(16, 0.35) + 0.14 * noise(60, 1.8) + 0.22 * noise(170, 22)
    return np.asarray(rings + fibres + 0.75 * pores, np.float32)


def grain(along: Values, across: Values) -> Values:
    x, y = (
        np.abs(at - np.rint(at / (2 * side)) * (2 * side)) * dots
        for at, side, dots in zip((along, across), _BOARD, _GRAIN_DOTS, strict=True)
    )
    return sampled(_board(), x, y)


class Decal(NamedTuple):
    """An engraving as a picture, from 0 to 1."""

    values: Values
    left: float
    top: float
    dots: float  # to the millimetre

    def at(self, x: Values, y: Values) -> Values:
        return sampled(self.values, (x - self.left) * self.dots, (y - self.top) * self.dots)


def decal_of(shape: BaseGeometry, dots: float) -> Decal:
    """It is drawn finer and then reduced, since Pillow's polygons have hard edges."""
    left, top, right, bottom = np.add(shape.bounds, np.multiply((-1, -1, 1, 1), 4 / dots)).tolist()
    size = round((right - left) * dots * 4), round((bottom - top) * dots * 4)
    draw = ImageDraw.Draw(picture := Image.new("L", size))
    # Outer parts first, so that a hole doesn't erase what lies in it.
    for part in sorted(polygons(shape), key=lambda each: -each.envelope.area):
        for index, ring in enumerate(shapely.get_rings(part)):
            points = (shapely.get_coordinates(ring) - (left, top)) * dots * 4 + 2
            draw.polygon(points.ravel().tolist(), 0 if index else 255)
    smooth = picture.reduce(4).filter(ImageFilter.GaussianBlur(0.4))
    return Decal(np.asarray(smooth, np.float32) / 255, left, top, dots)
