"""An SVG of pieces that lie in their frame, as a puzzle on no grid."""

import functools
import io
import re
from collections.abc import Iterator
from typing import Any

from tilefolio.common.errors import InputError
from tilefolio.common.limits import SVG_LINES, YAML_VALUES
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node
from tilefolio.solver.puzzlefile.foreign.xmlfile import XmlElement, read_xml
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation

_SKIPPED = ("metadata", "text", "image", "clipPath", "mask", "marker", "pattern", "foreignObject")
_DOCTYPE = re.compile(rb"<!DOCTYPE[^>\[]*>")
_MADE_UP_ID = re.compile(
    r"(path|polygon|polyline|rect|line|use|svg_?|XMLID_)[-\d_]*", re.IGNORECASE
)
_MM = 25.4 / 96  # to a pixel


def read_svg(data: bytes, file: str, reading: Interpretation) -> Node:
    """The clean form of the puzzle. Every line in the drawing is a cut."""
    from tilefolio.solver.puzzlefile.foreign.dissection import Stroke, dissection

    blanked = _DOCTYPE.sub(lambda found: b"\n" * found[0].count(b"\n"), data, count=1)
    root = read_xml(blanked, file, _SKIPPED).children[0]
    _check_uses(root)
    strokes = [Stroke(*each) for each in _strokes(root, file)]
    definition, note = dissection(strokes, file)
    reading.note(note)
    titles = [root.words("".join(each.texts)) for each in root.all("title")]
    return node_of({"title": titles[0]} | definition if any(titles) else definition, file)


def _descendants(element: XmlElement) -> Iterator[XmlElement]:
    yield element
    for child in element.children:
        yield from _descendants(child)


def _check_uses(root: XmlElement) -> None:
    """A <use> copies an element, and copies of copies could fill the memory."""
    named = {f"#{each.attributes.get('id')}": each for each in _descendants(root)}
    waiting, count = [root], 0
    while waiting:
        element, count = waiting.pop(), count + 1
        YAML_VALUES.check(count, element.node.file, element.node.line)
        link = element.attributes.get("xlink:href") or element.attributes.get("href")
        waiting += [*element.children, *([named[link]] if link in named else [])]


def _markup(element: XmlElement) -> str:
    """The element again, with its line as an attribute and without editors' own additions."""
    from xml.sax.saxutils import escape, quoteattr  # it loads urllib, which is slow

    if ":" in (tag := element.tag.removeprefix("svg:")):
        return ""
    given = {key.removeprefix("xlink:"): value for key, value in element.attributes.items()}
    kept = {key: value for key, value in given.items() if ":" not in key and key != "xmlns"}
    kept["data-line"] = str(element.node.line)
    attributes = "".join(f" {key}={quoteattr(value)}" for key, value in kept.items())
    inside = escape("".join(element.texts)) + "".join(map(_markup, element.children))
    return f"<{tag}{attributes}>{inside}</{tag}>"


def _strokes(root: XmlElement, file: str) -> Iterator[tuple[list[complex], int, str, str | None]]:
    """Each run of straight lines, in millimetres, with its line in the file, name and fill."""
    import svgelements as svg

    try:
        drawing = svg.SVG.parse(io.StringIO(_markup(root)), on_error="raise")
        shapes = [each for each in drawing.elements() if isinstance(each, svg.Shape)]
        paths = [(each, list(abs(svg.Path(each)).as_subpaths())) for each in shapes]
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError, RecursionError):
        cause = "this SVG has a number, a length or a path that can't be read. Save it again."
        raise InputError(cause, file) from None
    count = 0
    for shape, subpaths in paths:
        if shape.values.get("visibility") in ("hidden", "collapse"):
            continue
        line, label = int(shape.values["data-line"]), str(shape.id or "")
        name = "" if _MADE_UP_ID.fullmatch(label) or subpaths[1:] else label[:40]
        fill = shape.fill.hexrgb if shape.fill and shape.fill.value is not None else None
        fault = functools.partial(InputError, file=file, place=line)
        for subpath in subpaths:
            points: list[complex] = []
            for segment in (each for each in subpath if not isinstance(each, svg.Move)):
                if segment.start is None or segment.end is None:
                    raise fault(f"this <{shape.values['tag']}> doesn't start with a move.")
                points += [_point(segment.start)] * (not points) + [_point(segment.end)]
                if not all(abs(each) < 1e7 for each in points[-2:]):
                    raise fault("a point lies too far away.")
                if not _is_straight(segment):
                    x, y = points[-2].real, points[-2].imag
                    raise fault(
                        f"this <{shape.values['tag']}> has a curve, {x:.1f} mm from the left and "
                        f"{y:.1f} mm from the top. Every edge must be straight. Remove rounded "
                        "corners, holes and engraving, or hide their layer."
                    )
            SVG_LINES.check(count := count + len(points), file, line)
            if points:
                yield points, line, name, fill


def _point(point: Any) -> complex:
    return complex(point.x, point.y) * _MM


def _is_straight(segment: Any) -> bool:
    """Editors often write a straight line as a curve whose handles lie along it."""
    start, chord = _point(segment.start), _point(segment.end) - _point(segment.start)
    offsets = [_point(segment.point(share)) - start for share in (0.25, 0.5, 0.75)]
    if not chord:
        return max(map(abs, offsets)) < 1e-6
    return all(abs((offset / chord).imag) < 5e-4 for offset in offsets)
