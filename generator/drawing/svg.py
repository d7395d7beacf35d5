"""Replaying a page as SVG, and as PNG by way of that. The only module here that uses svgwrite."""

import base64
import functools
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import svgwrite

from tilefolio.catalog.path import IDENTITY, Matrix, format_path, rounded
from tilefolio.common.errors import InputError
from tilefolio.generator.drawing.colours import WHITE
from tilefolio.generator.drawing.fonts import Face, printable, shaped
from tilefolio.generator.drawing.geometry import POINT, compose, inverse, scale_of, shift, turn
from tilefolio.generator.drawing.items import (
    Group,
    Image,
    Inset,
    Item,
    Page,
    Shape,
    Stamp,
    Style,
    Text,
)

_LONGEST_SIDE, _MOST_PIXELS = 32_000, 200_000_000  # cairo's own limit, and 800 MB
_COMMANDS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}


@functools.cache
def _letter(face: Face, glyph: int) -> str:
    """Path data in the font's units, with y up."""
    return "".join(
        _COMMANDS[command] + " ".join(f"{x:g} {y:g}" for x, y in points)
        for command, points in face.outline(glyph)
    )


def _transform(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{round(value, 9) + 0:.7g}' for value in matrix)})"


def _paint(style: Style, scale: float) -> dict[str, Any]:
    paint: dict[str, Any] = {"fill": style.fill or "none", "fill_rule": "evenodd"}
    if style.stroke:
        paint |= {"stroke": style.stroke, "stroke_width": rounded(style.width / scale)}
        if style.dash:
            paint["stroke_dasharray"] = " ".join(str(rounded(each / scale)) for each in style.dash)
    return paint


class _SvgPainter:
    """Builds a drawing. `frame` is the linear part of the groups' matrices round an item."""

    def __init__(self, drawing: Any) -> None:
        self.drawing = drawing
        self.names: dict[str, str] = {}
        self.clips = 0

    def group(self, items: Iterable[Item], frame: Matrix = IDENTITY, **attributes: str) -> Any:
        group = self.drawing.g(**attributes)
        for item in items:
            if isinstance(item, Stamp):
                if item.path:
                    at = tuple(map(rounded, item.at))
                    group.add(self._use(item.path, at, **_paint(item.style, scale_of(frame))))
            elif isinstance(item, Shape):
                if item.contours:
                    data = format_path(item.contours)
                    group.add(self.drawing.path(data, **_paint(item.style, scale_of(frame))))
            elif isinstance(item, Text):
                group.add(self._text(item, frame))
            elif isinstance(item, Image):
                group.add(self._image(item))
            else:
                group.add(self._nested(item, frame))
        return group

    def _use(self, data: str, at: tuple[float, ...], **attributes: Any) -> Any:
        if data not in self.names:
            self.names[data] = f"g{len(self.names)}"
            self.drawing.defs.add(self.drawing.path(data, id=self.names[data]))
        return self.drawing.use(f"#{self.names[data]}", at, **attributes)

    def _image(self, image: Image) -> Any:
        kind, box = "png" if image.data.startswith(b"\x89PNG") else "jpeg", image.rect
        address = f"data:image/{kind};base64,{base64.b64encode(image.data).decode()}"
        size = rounded(box.width), rounded(box.height)
        return self.drawing.image(address, box[:2], size, preserveAspectRatio="none")

    def _nested(self, item: Group | Inset, frame: Matrix) -> Any:
        if isinstance(item, Group):
            frame = compose(frame, (*item.matrix[:4], 0, 0))
        group = self.group(item.items, frame, transform=_transform(item.matrix))
        if isinstance(item, Inset) or item.clip is None:
            return group
        self.clips += 1
        left, top, width, height = map(rounded, (*item.clip[:2], item.clip.width, item.clip.height))
        clip = self.drawing.defs.add(self.drawing.clipPath(id=f"clip{self.clips}"))
        clip.add(self.drawing.rect((left, top), (width, height)))
        outer = self.drawing.g(clip_path=f"url(#clip{self.clips})")
        outer.add(group)
        return outer

    def _text(self, text: Text, frame: Matrix) -> Any:
        """Text as outlines, so that it looks the same whatever fonts are installed."""
        upright = compose(shift(*text.at), compose(inverse(frame), turn(text.angle)))
        group = self.drawing.g(fill=text.colour, transform=_transform(upright))
        group.update({"role": "img", "aria-label": printable(text.text)})
        em, start = text.size * POINT, text.start
        for face, _, glyphs, _ in shaped(text.font, text.text):
            for glyph, x, y in glyphs:
                if data := _letter(face, glyph):
                    matrix = (em / face.em, 0, 0, -em / face.em, start + x * em, text.drop - y * em)
                    group.add(self._use(data, (0, 0), transform=_transform(matrix)))
        return group


def svg_of(page: Page, title: str = "") -> bytes:
    width, height = map(rounded, page.size)
    drawing = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    if title:
        drawing.set_desc(title=printable(title))
    drawing.add(drawing.rect((0, 0), (width, height), fill=WHITE))
    drawing.add(
        _SvgPainter(drawing).group(page.items, stroke_linejoin="round", stroke_linecap="round")
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


def require_cairo() -> ModuleType:
    """CairoSVG, or a message that says how to get the library it needs."""
    try:
        import cairosvg
    except (ImportError, OSError) as error:
        raise InputError(
            "PNG needs the cairo library, which was not found. Install it with "
            "`sudo apt install libcairo2` (Debian, Ubuntu), `brew install cairo` (macOS) or "
            "`conda install -c conda-forge cairo` (Windows), or write a .pdf or .svg instead."
        ) from error
    module: ModuleType = cairosvg
    return module


def png_of(page: Page, dpi: float = 200) -> bytes:
    width, height = (max(1, round(side / 25.4 * dpi)) for side in page.size)
    if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
        raise InputError(
            f"a PNG of {width:,} x {height:,} pixels is too large. "
            "Choose a lower resolution, or write a .pdf or .svg."
        )
    return bytes(require_cairo().svg2png(svg_of(page), output_width=width, output_height=height))
