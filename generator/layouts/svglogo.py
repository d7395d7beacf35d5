"""Reading an SVG file as areas of flat colour. No other file is opened, and no script is kept."""

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, tostring

import numpy as np
import shapely
import svgelements
from defusedxml import DefusedXmlException, ElementTree
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tilefolio.common.errors import InputError
from tilefolio.common.limits import LOGO_ELEMENTS, LOGO_LENGTH, LOGO_NUMBERS, NESTING
from tilefolio.common.yamlnode import shortened
from tilefolio.generator.drawing.colours import WHITE, mix

_SIDE = 1000  # the drawing is scaled to this, so that tolerances suit any file
_AS_PNG = "Save the logo as PNG"
_REFUSED = {
    "text": "has text, whose font may be missing here. Convert the text to paths.",
    "flowRoot": "has text, whose font may be missing here. Convert the text to paths.",
    "image": f"has a picture inside it. {_AS_PNG}.",
    "foreignObject": f"has HTML inside it. {_AS_PNG}.",
}
_CAPS, _JOINS = {"round": "round", "square": "square"}, {"round": "round", "bevel": "bevel"}

Points = NDArray[np.float64]


class ColourPatch(NamedTuple):
    """An area of one colour. Later ones lie over earlier ones."""

    area: BaseGeometry
    colour: str


def svg_patches(data: bytes, path: Path) -> list[ColourPatch]:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        cause = "declares XML entities, which can refer to other files. Save it as plain SVG."
        raise InputError(cause, path) from None
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"is no SVG file, or a damaged one: {error}.", path) from None
    if _tag(root) != "svg":
        raise InputError("is XML, but no SVG drawing.", path)
    if b"<?xml-stylesheet" in data:
        raise _outside("a style sheet", path)
    _check(root, path)
    _expand_symbols(root)
    try:
        return _Reader(root, path).patches
    except InputError:
        raise
    except Exception as error:  # svgelements lets whatever a damaged value causes escape
        raise InputError("is a damaged SVG file: a shape in it can't be read.", path) from error


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _outside(name: str, path: Path) -> InputError:
    return InputError(f"refers to another file, {name}. A logo must be one whole file.", path)


def _check(root: Element, path: Path) -> None:
    """Refuse other files, and whatever is too large once each `use` is expanded."""
    by_id = {f"#{each.get('id')}": each for each in root.iter()}
    waiting, elements, numbers = [(root, 0)], 0, 0
    while waiting:
        element, depth = waiting.pop()
        tag, elements = _tag(element), elements + 1
        outline = element.get("d", "") + element.get("points", "")
        numbers += len(re.findall(r"\d*\.\d+|\d+", outline))
        NESTING.check(depth // 2, path)  # a group and its `use` are one level
        LOGO_ELEMENTS.check(elements, path, advice=f"{_AS_PNG}.")
        LOGO_NUMBERS.check(numbers, path, advice=f"{_AS_PNG}.")
        links = [text.strip() for key, text in element.items() if key.endswith("href")]
        links *= tag != "a"
        styles = " ".join([*element.attrib.values(), (element.text or "") * (tag == "style")])
        named = re.findall(r"""(?i)(?:url\(|@import\s*(?:url\()?)\s*['"]?([^'")\s]+)""", styles)
        for link in links + named:
            if not link.startswith(("#", "data:")):
                raise _outside(f"'{shortened(link)}'", path)
        used = [by_id[link] for link in links if link in by_id and tag == "use"]
        waiting += [(each, depth + 1) for each in (*element, *used) if _tag(each) != "metadata"]
    for element in root.iter():
        tag = _tag(element)
        # Editors leave empty text boxes behind.
        if tag in _REFUSED and (tag == "image" or "".join(element.itertext()).strip()):
            raise InputError(_REFUSED[tag], path)


def _expand_symbols(root: Element) -> None:
    """svgelements would draw symbols, masks and markers where they stand, and scale no symbol."""
    symbols = {f"#{each.get('id')}": each for each in root.iter() if _tag(each) == "symbol"}
    for use in [each for each in root.iter() if _tag(each) == "use"]:
        for key in [key for key in use.attrib if key.endswith("href")]:
            if (symbol := symbols.get(use.attrib[key])) is not None:
                place = {x: use.attrib.pop(x) for x in ("x", "y", "width", "height") if use.get(x)}
                inner = Element("svg", {**symbol.attrib, **place, "id": ""})
                if not symbol.get("viewBox"):
                    shift = f"translate({place.get('x', 0)} {place.get('y', 0)})"
                    inner = Element("g", {**symbol.attrib, "transform": shift, "id": ""})
                inner.extend(symbol)
                use.tag = "g"
                use.append(inner)
    for element in root.iter():
        if _tag(element) in ("symbol", "mask", "marker"):
            element.tag = "defs"


def _share(value: str) -> float:
    return min(1, max(0, float(value.removesuffix("%")) / (100 if "%" in value else 1)))


class _Reader:
    def __init__(self, root: Element, path: Path) -> None:
        self.path, self.patches, self.length = path, list[ColourPatch](), 0.0
        self.transforms = {each.get("id"): each.get("transform", "") for each in root.iter()}
        if view := root.get("viewBox"):
            sides = [float(each) for each in re.split(r"[\s,]+", view.strip())[2:]]
            for key, side in zip(("width", "height"), sides, strict=True):
                root.set(key, f"{side * _SIDE / max(sides):f}")
        self.svg = svgelements.SVG.parse(io.BytesIO(tostring(root)), reify=False, on_error="raise")
        frame = (0, 0, self.svg.width, self.svg.height) if view else self.svg.bbox(with_stroke=True)
        if frame:
            self.size = math.dist(frame[:2], frame[2:])
            self._paint(self.svg, shapely.box(*frame), 1)

    def _paint(self, element: Any, clip: BaseGeometry, opacity: float) -> None:
        values, own = element.values, element.values.get("attributes", {})
        if values.get("visibility") in ("hidden", "collapse") and not isinstance(element, list):
            return
        self._check_effects(element)
        opacity *= _share(own.get("opacity", "1"))
        if name := re.search(r"#([^'\")]+)", own.get("clip-path", "")):
            clip = clip & self._clip(self.svg.get_element_by_id(name[1]), element)
        if isinstance(element, svgelements.Shape):
            for area, colour in self._areas(element):
                self._add(area & clip, colour.hexrgb, opacity * colour.opacity)
        elif isinstance(element, svgelements.Group | svgelements.Use):
            for child in element:
                self._paint(child, clip, opacity)

    def _check_effects(self, element: Any) -> None:
        keys = {"mask": "a mask", "filter": "a filter"}
        if isinstance(element, svgelements.Shape):
            keys |= dict.fromkeys(("fill", "stroke"), "a gradient or a pattern")
            keys |= {f"marker{end}": "arrowheads" for end in ("", "-start", "-mid", "-end")}
            if element.stroke.value is not None:
                keys["stroke-dasharray"] = "dashed lines"
        for key, what in keys.items():
            if re.match(r"url|[.\d]*[1-9]", str(element.values.get(key, ""))):
                raise InputError(f"has {what}. {_AS_PNG}, or draw it in flat colours.", self.path)

    def _clip(self, shapes: Any, element: Any) -> BaseGeometry:
        """A clip path's coordinates are those of the element that uses it."""
        own = svgelements.Matrix(self.transforms[shapes.id])
        parts = (each.select() if isinstance(each, svgelements.Use) else [each] for each in shapes)
        matrix = ~svgelements.Matrix(shapes.values.get("transform", "")) * own * element.transform
        return shapely.union_all(
            [
                _filled(self._lines(shape * matrix), shape.values.get("clip-rule"))
                for part in parts
                for shape in part
                if isinstance(shape, svgelements.Shape)
            ]
        )

    def _areas(self, shape: Any) -> Iterator[tuple[BaseGeometry, Any]]:
        lines, values = self._lines(shape), shape.values
        if shape.fill.value is not None:
            yield _filled(lines, values.get("fill-rule")), shape.fill
        if shape.stroke.value is not None and shape.implicit_stroke_width:
            style: dict[str, Any] = {
                "cap_style": _CAPS.get(values.get("stroke-linecap"), "flat"),
                "join_style": _JOINS.get(values.get("stroke-linejoin"), "mitre"),
                "mitre_limit": float(values.get("stroke-miterlimit", 4)),
            }
            # The pen is stretched along with the shape.
            matrix = shape.transform
            linear = np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]])
            paths = shapely.MultiLineString([line @ np.linalg.inv(linear) for line in lines])
            stroke = paths.buffer(shape.stroke_width / 2, **style)
            yield shapely.transform(stroke, lambda points: points @ linear), shape.stroke

    def _lines(self, shape: Any) -> list[Points]:
        """Each subpath as points. A curve gets more of them the longer it is."""
        lines: list[list[Any]] = []
        for segment in abs(svgelements.Path(shape)):
            if isinstance(segment, svgelements.Move):
                lines.append([tuple(segment.end)])
            elif isinstance(segment, svgelements.Linear):
                lines[-1].append(tuple(segment.end))
            else:
                rough = np.array(segment.npoint(np.linspace(0, 1, 5)))
                length = np.hypot(*np.diff(rough, axis=0).T).sum()
                steps = min(64, 2 + int(48 * math.sqrt(length / self.size)))
                lines[-1] += np.array(segment.npoint(np.linspace(0, 1, steps + 1)[1:])).tolist()
        found = [np.array(line, float) for line in lines if line[1:]]
        # Outlines can't cross very often without being long.
        self.length += sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in found)
        LOGO_LENGTH.check(int(self.length / self.size), self.path, advice=f"{_AS_PNG}.")
        return found

    def _add(self, area: BaseGeometry, colour: str, opacity: float) -> None:
        """What shows through a translucent area is mixed into patches of its own."""
        under = [ColourPatch(area, WHITE), *(self.patches if opacity < 1 else ())]
        for patch in under if opacity else ():
            if (common := (patch.area & area).buffer(0)).area:
                self.patches.append(ColourPatch(common, mix(patch.colour, colour, opacity)))
        LOGO_ELEMENTS.check(len(self.patches) // 2, self.path, advice=f"{_AS_PNG}.")


def _filled(lines: list[Points], rule: str | None) -> BaseGeometry:
    """The faces between the lines that the fill rule counts as inside."""
    rings = [np.vstack([line, line[:1]]) for line in lines]
    noded = shapely.union_all([shapely.LineString(ring) for ring in rings])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    if not len(faces):
        return shapely.Polygon()
    # A face's winding number is the signed count of the sides that cross a ray from inside it.
    sides = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    spots = shapely.get_coordinates(shapely.point_on_surface(faces))
    ends = np.column_stack([np.full(len(spots), noded.bounds[2] + 1), spots[:, 1]])
    rays = np.asarray(shapely.linestrings(np.stack([spots, ends], axis=1)))
    face, side = shapely.STRtree(np.asarray(shapely.linestrings(sides))).query(rays, "intersects")
    below = (sides[side, :, 1] > spots[face, 1:]).astype(int)
    winding = np.bincount(face, below[:, 1] - below[:, 0], len(faces))
    return shapely.union_all(faces[(winding % 2 if rule == "evenodd" else winding) != 0])
