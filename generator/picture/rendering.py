"""From things to pixels.

Each pixel is sampled at several spots to find what it shows, and then coloured once for each
surface that it shows. The picture is made in bands, which threads share.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilefolio.common.context import Context
from tilefolio.generator.drawing.raster import Raster, face_normals
from tilefolio.generator.picture.camera import Camera
from tilefolio.generator.picture.finishes import GAMMA, Spots, linear
from tilefolio.generator.picture.lighting import Lighting, Mapper, reflection
from tilefolio.generator.picture.scene import Thing
from tilefolio.generator.picture.textures import Values, column, decal_of

# In a pixel, no two on one row or column, so that edges of any slope get every level.
_SAMPLES = (np.array([(2, 3), (0, 1), (1, 5), (3, 0), (4, 4), (5, 2)]) - 2.5) / 6
_BAND = 1 << 17  # pixels
_MOST_TEXELS = 1000  # across the scene, in a shadow map
_FINEST_TEXEL = 0.35  # mm; shadows are softer than that
_EDGE, _FACE, _ENGRAVED = range(3)
Integers = NDArray[np.int32]


class _Surfaces:
    """The scene's triangles, and what colouring a spot needs to know of each."""

    def __init__(self, things: Sequence[Thing], camera: Camera) -> None:
        meshes = [thing.mesh() for thing in things]
        triangles, corners = map(np.concatenate, zip(*meshes, strict=True))
        owners = np.repeat(np.arange(len(things)), [len(mesh) for mesh, _ in meshes])
        normals = face_normals(triangles)
        self.raster = Raster(camera.project(triangles))
        reach = ((triangles[:, 0] - camera.eye) * normals).sum(axis=1)
        self.planes = np.c_[normals, reach].T.astype(np.float32)

        # On a curved surface, the normal is that at the first corner plus a linear map of the way.
        self.curved = (corners != normals[:, None]).any(axis=(1, 2))
        sides = np.linalg.pinv(triangles[self.curved, 1:] - triangles[self.curved, :1])
        self.bends = np.zeros((len(triangles), 4, 3), np.float32)
        self.bends[self.curved, :3] = sides @ (corners[self.curved, 1:] - corners[self.curved, :1])
        self.bends[:, 3] = corners[:, 0] - np.einsum(
            "ti,tij->tj", triangles[:, 0], self.bends[:, :3]
        )

        ups = np.array([thing.pose[:3, 2] for thing in things])[owners]
        level = (normals * ups).sum(axis=1)
        sides = np.select([level > 0.999, level < -0.999], [_ENGRAVED, _FACE], _EDGE)
        self.patches = (3 * owners + sides).astype(np.int32)
        # Triangles of one part that face much the same way, at one height if level, look alike.
        heights = np.where(sides == _EDGE, 0, (10 * reach).round())
        keys = (self.patches * 1e3 + (1.4 * normals).round() @ (25, 5, 1)) * 1e6 + heights
        self.looks = np.r_[np.unique(keys, return_inverse=True)[1], -1].astype(np.int32)


class _Renderer:
    def __init__(self, things: Sequence[Thing], camera: Camera, table: str, mapper: Mapper) -> None:
        self.things, self.camera, self.table = things, camera, linear(table)
        self.surfaces = _Surfaces(things, camera)
        span = np.ptp(np.vstack([thing.corners for thing in things]), axis=0).max()
        texel = float(max(2 * camera.pixel, span / _MOST_TEXELS, _FINEST_TEXEL))
        coarse = np.concatenate([thing.mesh(texel / 2)[0] for thing in things])
        self.lighting = Lighting(coarse, texel, mapper)
        self.decals = [
            decal_of(thing.engraving, 1.2 / camera.pixel) if thing.engraving else None
            for thing in things
        ]

    def _rays(self, x: Values, y: Values) -> Values:
        across, down, ahead = self.camera.to_ray.astype(np.float32).T[..., None]
        rays: Values = across * x + down * y + ahead
        return rays

    def _table(self, x: Values, y: Values) -> Values:
        rays, (left, front, height) = self._rays(x, y), self.camera.eye.tolist()
        reach = -height / rays[2]
        light = self.lighting.on_table(left + reach * rays[0], front + reach * rays[1])
        # Where little light falls, little is thrown back either; and that is tinted by the parts.
        light *= 0.5 + 0.5 * light
        lit: Values = self.table * light * (1 + column(0.09, 0, -0.09) * (1 - light))
        return lit

    def _parts(self, triangles: Integers, x: Values, y: Values) -> Values:
        """The colours of these triangles at these spots. They come sorted by patch."""
        surfaces, rays = self.surfaces, self._rays(x, y)
        planes = surfaces.planes.take(triangles, axis=1)
        normals = planes[:3]
        reach = planes[3] / np.minimum((normals * rays).sum(axis=0), -1e-6)
        points = rays * reach + self.camera.eye.astype(np.float32)[:, None]
        if len(curved := np.flatnonzero(surfaces.curved[triangles])):
            bends = surfaces.bends[triangles[curved]]
            bent = np.einsum("it,tij->jt", points[:, curved], bends[:, :3]) + bends[:, 3].T
            normals[:, curved] = bent / np.linalg.norm(bent, axis=0)
        colours, gloss = np.empty_like(points), np.empty_like(reach)
        patches = surfaces.patches[triangles]
        for start, end in pairwise([0, *(np.flatnonzero(np.diff(patches)) + 1), len(patches)]):
            index, side = divmod(int(patches[start]), 3)
            thing = self.things[index]
            back = np.linalg.inv(thing.pose).astype(np.float32)
            own = np.einsum("ij,jk", back[:3, :3], points[:, start:end]) + back[:3, 3:]
            decal = self.decals[index] if side == _ENGRAVED else None
            paint = thing.finish.edge if side == _EDGE else thing.finish.face
            colours[:, start:end] = paint(Spots(own[0], own[1], own[2], decal, index))
            gloss[start:end] = thing.finish.gloss
        light = self.lighting.on(points, normals)
        rays /= np.sqrt((rays * rays).sum(axis=0))
        facing = -(rays * normals).sum(axis=0)
        fresnel = 0.04 + 0.5 * np.square(np.square(1 - facing))
        sheen = gloss * fresnel * reflection(rays + 2 * facing * normals) * light * light
        # Light in a hollow has been off the part before, which deepens its colour.
        hue = colours / np.maximum(colours.max(axis=0), 1e-4)
        lit: Values = colours * light * (1 + (hue - 1) * 0.5 * (1 - light).clip(0)) + sheen
        return lit

    def band(self, top: int, height: int) -> NDArray[np.uint8]:
        width, surfaces = self.camera.size[0], self.surfaces
        seen = np.array(
            [surfaces.raster.seen((width, height), (x, top + y)).ravel() for x, y in _SAMPLES]
        )
        looks = surfaces.looks[seen]
        # The first sample stands for its pixel. A later one counts if it shows something new.
        mixed = np.flatnonzero((looks != looks[0]).any(axis=0))
        same = looks[:, None, mixed] == looks[None, :, mixed]
        sample, which = np.nonzero(same.argmax(axis=0) == np.arange(len(_SAMPLES))[:, None])
        shares = same.mean(axis=0, dtype=np.float32)[sample, which]
        count = width * height
        pixels = np.r_[np.arange(count), mixed[which]]
        triangles = np.r_[seen[0], seen[sample, mixed[which]]]
        offsets = _SAMPLES.astype(np.float32)[np.r_[np.zeros(count, int), sample]]
        row = pixels // width
        x = (pixels - row * width).astype(np.float32) + offsets[:, 0]
        y = (row + top).astype(np.float32) + offsets[:, 1]

        colours = self._table(x, y)
        if len(parts := np.flatnonzero(triangles >= 0)):
            parts = parts[
                surfaces.patches[triangles[parts]].astype(np.int16).argsort(kind="stable")
            ]
            colours[:, parts] = self._parts(triangles[parts], x[parts], y[parts])
        colours *= _falloff(x / width, y / self.camera.size[1])
        colours = colours.clip(0, 1) ** np.float32(1 / GAMMA)
        for channel in colours:
            channel[mixed] = np.bincount(which, channel[count:] * shares, len(mixed))
        # Without a little noise, the table's slow gradients would show their steps.
        dither = np.random.default_rng(top).random(count, np.float32)
        levels: NDArray[np.uint8] = (colours[:, :count] * 254.99 + dither).astype(np.uint8)
        return levels.T.reshape(height, width, 3)


def _falloff(x: Values, y: Values) -> Values:
    """The lamp's pool of light, at these shares of the picture's width and height."""
    pool: Values = 1.05 - 0.3 * np.square(x - 0.3) - 0.2 * np.square(y - 0.55)
    return pool


def render(
    things: Sequence[Thing], width: int, elevation: float, table: str, context: Context
) -> Image.Image:
    """The things on a table of this colour, seen from so many degrees above it."""
    camera = Camera.framing(np.vstack([thing.corners for thing in things]), width, elevation)
    rows, height = max(1, _BAND // width), camera.size[1]
    with ThreadPoolExecutor(context.jobs) as pool:
        renderer = _Renderer(things, camera, table, pool.map)

        def band(top: int) -> NDArray[np.uint8]:
            context.check()
            return renderer.band(top, min(rows, height - top))

        return Image.fromarray(np.vstack(list(pool.map(band, range(0, height, rows)))))
