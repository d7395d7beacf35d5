"""A shaded picture of a plate, seen from the front and above."""

import io

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from tilefolio.common.context import Context
from tilefolio.generator.drawing.colours import channels
from tilefolio.generator.drawing.raster import Raster, face_normals
from tilefolio.generator.model.plates import Body, PlacedBody, Plate
from tilefolio.generator.model.solids import prism

_WIDTH, _MARGIN = 2000, 50  # pixels, before the picture is shrunk to smooth its edges
_SHRUNK = 0.7
_BED = "#59616b"
_SWING, _TILT = np.radians(18), np.radians(52)
_RIGHT = np.array([np.cos(_SWING), np.sin(_SWING), 0])
_TO_EYE = np.array([_RIGHT[1] * np.cos(_TILT), -_RIGHT[0] * np.cos(_TILT), np.sin(_TILT)])
_VIEW = np.stack([_RIGHT, np.cross(_RIGHT, _TO_EYE), _TO_EYE], axis=1)  # to right, down, near
_LIGHT = np.array([-0.36, -0.39, 0.85])


def preview_of(plate: Plate, bed: tuple[float, float], context: Context) -> bytes:
    board = Body("bed", prism(shapely.box(0, -bed[1], bed[0], 0), -3, -0.01), _BED)
    placed = [PlacedBody(board, (1, 0, 0, 1, 0, 0)), *plate]
    meshes = [each.triangles() for each in placed]
    triangles = np.concatenate(meshes)
    seen = triangles @ _VIEW
    corner, sides = seen.min(axis=(0, 1)), np.ptp(seen, axis=(0, 1))
    scale = (_WIDTH - 2 * _MARGIN) / sides[:2].max()
    width, height = (sides[:2] * scale + 2 * _MARGIN).astype(int).tolist()
    depth = 1.1 * sides[2]
    raster = Raster((seen - corner) * (scale, scale, 1 / depth) + (_MARGIN, _MARGIN, 0.05))
    context.check()
    own = np.repeat([channels(each.body.colour) for each in placed], list(map(len, meshes)), axis=0)
    shades = own * (0.5 + 0.56 * (face_normals(triangles) @ _LIGHT).clip(-0.2))[:, None]
    colours = np.vstack([shades.clip(0, 255), [255] * 3]).astype(np.uint8)[
        raster.seen((width, height))
    ]
    near = raster.nearness((width, height)) * np.float32(depth * scale / 65536)
    picture = Image.composite(
        Image.new("RGB", (width, height)), Image.fromarray(colours), _dusk(near)
    )
    picture = picture.resize(
        (int(width * _SHRUNK), int(height * _SHRUNK)), Image.Resampling.LANCZOS
    )
    picture.save(stream := io.BytesIO(), "png", compress_level=3)
    return stream.getvalue()


def _dusk(near: NDArray[np.float32]) -> Image.Image:
    """A mask that darkens what lies deeper than its surroundings, such as an engraving."""
    hollow = np.zeros_like(near)
    for reach, axis in ((reach, axis) for reach in (3, 8) for axis in (0, 1)):
        around = (np.roll(near, reach, axis) + np.roll(near, -reach, axis)) / 2
        hollow += (around - near).clip(0, 4) * (near > 0)
    return Image.fromarray((hollow * 7).astype(np.uint8)).filter(ImageFilter.BoxBlur(2))
