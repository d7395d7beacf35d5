"""Triangles to pixels, with hidden surfaces removed."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

_INDEX_BITS = 22  # so there may be four million triangles
_DEPTH_BITS = 38
_BATCH = 1 << 18  # pixels at a time, so that they stay in the processor's cache


def unit(vectors: ArrayLike) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)
    return scaled


def face_normals(triangles: Floats) -> Floats:
    return unit(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))


def _spread(first: NDArray[np.int64], counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """The ranges first[i] to first[i] + counts[i], joined into one array."""
    numbers: NDArray[np.int64] = np.repeat(first - counts.cumsum() + counts, counts)
    numbers += np.arange(len(numbers))
    return numbers


class Raster:
    """Triangles as (triangle, corner, x y nearness), with nearness from 0 to 1.

    A pixel's x and y are whole numbers. Triangles that turn their backs, by running clockwise
    when y is down, are left out.
    """

    def __init__(self, triangles: Floats) -> None:
        x, y, near = np.moveaxis(triangles, (0, 1, 2), (2, 1, 0))
        area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])
        self._index = kept = np.flatnonzero(area < -1e-7)
        x, y, near, area = x[:, kept], y[:, kept], near[:, kept], area[kept]
        (dx1, dx2), (dy1, dy2), (dn1, dn2) = x[1:] - x[0], y[1:] - y[0], near[1:] - near[0]
        across, down = (dn1 * dy2 - dn2 * dy1) / area, (dn2 * dx1 - dn1 * dx2) / area
        order = y.argsort(axis=0)
        (x0, x1, x2), (y0, y1, y2) = (np.take_along_axis(each, order, 0) for each in (x, y))
        slopes = [
            run / np.maximum(rise, 1e-12)
            for run, rise in ((x2 - x0, y2 - y0), (x1 - x0, y1 - y0), (x2 - x1, y2 - y1))
        ]
        origin = near[0] - across * x[0] - down * y[0]
        self._top, self._bottom = y0, y2
        self._planes = np.array([x0, y0, x1, y1, *slopes, origin, across, down])

    def _drawn(self, size: tuple[int, int], corner: tuple[float, float]) -> NDArray[np.int64]:
        """Each pixel's nearness and triangle in one number, so that one maximum finds both."""
        (width, height), (left, top) = size, corner
        first, last = (np.ceil(y - top).clip(0, height) for y in (self._top, self._bottom))
        rows = (last - first).astype(np.int64)
        crossing = np.flatnonzero(rows)
        rows = rows[crossing]
        row = _spread(first[crossing].astype(np.int64), rows)
        x0, y0, x1, y1, long, upper, lower, origin, across, down = np.repeat(
            self._planes[:, crossing], rows, axis=1
        )
        y = row + top
        one, other = x0 + (y - y0) * long, x1 + (y - y1) * np.where(y < y1, upper, lower)
        start = np.ceil(np.minimum(one, other) - left).clip(0, width)
        counts = (np.ceil(np.maximum(one, other) - left).clip(0, width) - start).astype(np.int64)
        scale = float(1 << _DEPTH_BITS)
        near = (origin + across * (start + left) + down * y).clip(0, 1)
        keys = ((near * scale).astype(np.int64) + 1 << _INDEX_BITS) + np.repeat(
            self._index[crossing] + 1, rows
        )
        steps = (across.clip(-1, 1) * scale).astype(np.int64) << _INDEX_BITS
        starts, pixels = row * width + start.astype(np.int64), np.zeros(width * height, np.int64)
        keys -= steps * starts  # may wrap round, and wraps back when the pixel's steps are added
        ends = np.searchsorted(counts.cumsum(), np.arange(_BATCH, counts.sum(), _BATCH)).tolist()
        for runs in map(slice, [0, *ends], [*ends, None]):
            at = _spread(starts[runs], counts[runs])
            own = np.repeat(steps[runs], counts[runs])
            own *= at
            own += np.repeat(keys[runs], counts[runs])
            np.maximum.at(pixels, at, own)
        return pixels.reshape(height, width)

    def seen(
        self, size: tuple[int, int], corner: tuple[float, float] = (0, 0)
    ) -> NDArray[np.int32]:
        """The index of the nearest triangle at each pixel from this corner on, or -1."""
        return (self._drawn(size, corner) & (1 << _INDEX_BITS) - 1).astype(np.int32) - 1

    def nearness(
        self, size: tuple[int, int], corner: tuple[float, float] = (0, 0)
    ) -> NDArray[np.uint16]:
        """The depth buffer: each pixel's nearness in 65,536ths, or 0 where it has no triangle."""
        return (self._drawn(size, corner) >> _INDEX_BITS + _DEPTH_BITS - 16).astype(np.uint16)
