"""The camera: in front of the table, looking down at it through a long lens."""

from typing import NamedTuple, Self

import numpy as np

from tilefolio.generator.parts.geometry import Points

ASPECT = 4 / 3
_DISTANCE = 2.8  # in widths of the scene
_FILL = 0.92  # of the picture's width or height


def view_axes(elevation: float) -> Points:
    """The picture's right, its down and the direction of view, as rows."""
    sin, cos = np.sin(np.radians(elevation)), np.cos(np.radians(elevation))
    return np.array([(1, 0, 0), (0, -sin, -cos), (0, cos, -sin)])


class Camera(NamedTuple):
    eye: Points
    axes: Points
    focus: float  # the focal length, in pixels
    centre: Points  # the pixel that lies straight ahead
    size: tuple[int, int]
    distance: float  # to the middle of the scene

    @classmethod
    def framing(cls, points: Points, width: int, elevation: float) -> Self:
        """The camera that fills a picture with these points."""
        low, high, axes = points.min(axis=0), points.max(axis=0), view_axes(elevation)
        distance = _DISTANCE * float(np.linalg.norm(high - low))
        eye, size = (low + high) / 2 - distance * axes[2], (width, round(width / ASPECT))
        ahead = (points - eye) @ axes.T
        seen = ahead[:, :2] / ahead[:, 2:]
        focus = _FILL * float((size / np.ptp(seen, axis=0)).min())
        middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
        return cls(eye, axes, focus, np.divide(size, 2) - focus * middle, size, distance)

    @property
    def pixel(self) -> float:
        """The millimetres that a pixel spans, in the middle of the scene."""
        return self.distance / self.focus

    def project(self, points: Points) -> Points:
        """Each point's column, row and nearness, which is linear across a triangle's picture."""
        ahead = (points - self.eye) @ self.axes.T
        depth = ahead[..., 2:]
        seen = ahead[..., :2] / depth * self.focus + self.centre
        return np.concatenate([seen, 0.5 * self.distance / depth], axis=-1)

    @property
    def to_ray(self) -> Points:
        """The matrix from a pixel's column, its row and 1 to the direction in which it looks."""
        (x, y), focus = self.centre, self.focus
        matrix: Points = self.axes.T @ np.array([(1, 0, -x), (0, 1, -y), (0, 0, focus)]) / focus
        return matrix
