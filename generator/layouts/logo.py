"""A maker's logo, from an SVG or a PNG file: for pages, for the web, and as an area to engrave."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import PIL.Image
import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.path import Contour, format_path, polyline
from tilefolio.common.errors import InputError
from tilefolio.common.limits import LOGO_BYTES
from tilefolio.common.textfile import read_start
from tilefolio.generator.drawing.bitmaps import encoded, opaque, read_bitmap
from tilefolio.generator.drawing.colours import WHITE, contrast, grey, legible, lightness
from tilefolio.generator.drawing.geometry import Rect, fit
from tilefolio.generator.drawing.items import Group, Image, Item, Shape, Style, rectangle
from tilefolio.generator.layouts.svglogo import ColourPatch, svg_patches

_PALEST = 0.85  # what is lighter than this counts as paper, and is not engraved
_PRINTED, _TRACED = 1600, 700  # pixels along a bitmap's longer side


class Logo(ABC):
    """Its coordinates have y down, and `box` is tight round what it draws."""

    box: Rect

    @property
    @abstractmethod
    def area(self) -> BaseGeometry:
        """The logo in one ink, as it is engraved: all but its white. It lies within `box`."""

    @abstractmethod
    def data_uri(self) -> str:
        """For an HTML `img`. It is written afresh, so nothing but the picture gets through."""

    @abstractmethod
    def _colours(self) -> Sequence[tuple[str, float]]:
        """Each colour that shows, with its area."""

    @abstractmethod
    def _items(self, ground: str, mono: bool) -> list[Item]: ...

    def within(self, rect: Rect, ground: str = WHITE, mono: bool = False) -> Group:
        """As large as fits. Where the ground would swallow it, a logo of one colour takes another,
        and any other logo stands on a white plate.
        """
        colours, matrix = self._colours(), fit(self.box, rect)
        inks = [each for each in colours if lightness(each[0]) < _PALEST] or colours
        faint = (each for each in inks if contrast(each[0], ground) < 2)
        lost = sum(n for ink, n in faint if contrast(ink, WHITE) > 1.3 * contrast(ink, ground))
        items, box = self._items(ground, mono), self.box.moved(matrix)
        if len(colours) == 1 and (lost or contrast(colours[0][0], ground) < 1.3):
            ink = legible(grey(colours[0][0]), ground, 12)
            items = [Shape(_contours(self.area), Style(ink))]
        elif lost > 0.1 * sum(share for _, share in inks):
            pad = 0.12 * min(box.width, box.height)
            inner = Group(self._items(WHITE, mono), fit(self.box, box.inset(pad)))
            return Group([rectangle(box, Style(WHITE), pad), inner], box=box)
        return Group(items, matrix, box=box)


def _contours(area: BaseGeometry) -> tuple[Contour, ...]:
    rings = shapely.get_rings(shapely.get_parts(area))
    return tuple(polyline([(x, y) for x, y in ring.coords[:-1]], True) for ring in rings)


class _VectorLogo(Logo):
    def __init__(self, patches: Sequence[ColourPatch]) -> None:
        self.patches, self.box = patches, Rect.around(each.area.bounds for each in patches)

    @cached_property
    def area(self) -> BaseGeometry:
        ink: BaseGeometry = shapely.Polygon()
        for area, colour in self.patches:
            ink = ink | area if lightness(colour) < _PALEST else ink - area
        return ink.buffer(0) or shapely.union_all([each.area for each in self.patches])

    def data_uri(self) -> str:
        view = f"{self.box.left:g} {self.box.top:g} {self.box.width:g} {self.box.height:g}"
        paths = "".join(
            f'<path fill="{colour}" d="{format_path(_contours(area))}"/>'
            for area, colour in self.patches
        )
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill-rule="evenodd">'
        return _uri("svg+xml", f"{svg}{paths}</svg>".encode())

    def _colours(self) -> Sequence[tuple[str, float]]:
        areas: dict[str, float] = {}
        for area, colour in self.patches:
            areas[colour] = areas.get(colour, 0) + area.area
        return list(areas.items())

    def _items(self, ground: str, mono: bool) -> list[Item]:
        return [
            Shape(_contours(area), Style(grey(colour) if mono else colour))
            for area, colour in self.patches
        ]


class _BitmapLogo(Logo):
    def __init__(self, picture: PIL.Image.Image) -> None:
        picture.thumbnail((_PRINTED, _PRINTED))
        self.picture, self.box = picture, Rect(0, 0, *picture.size)

    @cached_property
    def area(self) -> BaseGeometry:
        zoom = _TRACED / max(self.picture.size)
        width, height = (max(1, round(side * zoom)) for side in self.picture.size)
        pixels = self.picture.resize((width, height), PIL.Image.Resampling.BICUBIC)
        solid = np.asarray(pixels.getchannel("A")) > 127
        dark = solid & (np.asarray(pixels.convert("L")) < 255 * _PALEST)
        steps = np.diff(dark if dark.any() else solid, prepend=0, append=0, axis=1)
        (rows, starts), (_, ends) = np.nonzero(steps > 0), np.nonzero(steps < 0)
        runs = shapely.union_all(shapely.box(starts, rows, ends, rows + 1))
        sizes = self.box.width / width, self.box.height / height
        return shapely.transform(runs.simplify(1), lambda points: points * sizes)

    def data_uri(self) -> str:
        (small := self.picture.copy()).thumbnail((_TRACED, _TRACED))
        small.info.clear()
        return _uri("png", encoded(small))

    def _colours(self) -> Sequence[tuple[str, float]]:
        pixels = np.asarray(self.picture)[::4, ::4].reshape(-1, 4)
        rough = pixels[pixels[:, 3] > 127, :3] // 17 * 17
        colours, counts = np.unique(rough, axis=0, return_counts=True)
        return [(f"#{bytes(c).hex()}", int(n)) for c, n in zip(colours, counts, strict=True)]

    def _items(self, ground: str, mono: bool) -> list[Item]:
        flat = opaque(self.picture, ground)
        return [Image(encoded(flat.convert("L") if mono else flat), self.box)]


def _uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def read_logo(path: Path) -> Logo:
    data = read_start(path, LOGO_BYTES.most + 1)
    LOGO_BYTES.check(len(data), path)
    if path.suffix.lower() == ".svg":
        if patches := svg_patches(data, path):
            return _VectorLogo(patches)
    elif path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".webp"):
        raise InputError("a logo must be an SVG or a PNG file.", path)
    elif box := (picture := read_bitmap(path)).getchannel("A").point(lambda a: a // 128).getbbox():
        return _BitmapLogo(picture.crop(box))
    raise InputError("shows nothing, so it can't be a logo.", path)
