"""A sheet as DXF R2000 in millimetres: polylines with true arcs, on a layer for each step."""

import functools
import io
import math
import textwrap
from collections.abc import Iterator

import ezdxf
from ezdxf.colors import aci2rgb
from ezdxf.document import Drawing
from ezdxf.filemanagement import new
from ezdxf.units import MM

from tilefolio.catalog.path import Contour
from tilefolio.generator.cut.sheets import CutSheet
from tilefolio.generator.drawing.colours import BLACK, channels
from tilefolio.generator.drawing.fonts import printable

_INK = 7  # black on paper, white on a dark screen


@functools.cache
def _colour_number(colour: str) -> int:
    """R2000 knows only a fixed palette."""
    if colour == BLACK:
        return _INK
    return min(range(1, 256), key=lambda number: math.dist(aci2rgb(number), channels(colour)))


def _vertices(contour: Contour, height: float) -> Iterator[tuple[float, float, float]]:
    """x, y and the bulge of the edge that follows. DXF has y up, and anticlockwise is positive."""
    stops = [(edge.start, edge.arc()[2] if edge.radius else 0) for edge in contour.edges]
    if not contour.closed:
        stops.append((contour.edges[-1].end, 0))
    for (x, y), sweep in stops:
        yield round(x, 4), round(height - y, 4), round(-math.tan(sweep / 4), 7) + 0.0


def _drawing(sheet: CutSheet) -> Drawing:
    drawing, (width, height) = new("R2000", units=MM), sheet.size
    space = drawing.modelspace()
    space.reset_extents((0, 0, 0), (width, height, 0))
    space.reset_limits((0, 0), (width, height))
    drawing.header["$EXTMIN"], drawing.header["$EXTMAX"] = (0, 0, 0), (width, height, 0)
    drawing.set_modelspace_vport(max(width, height), (width / 2, height / 2))
    for step, _, contours in sheet.lines():
        layer, colour = step.value.upper().replace("-", "_"), _colour_number(sheet.colour_of(step))
        if layer not in drawing.layers:
            drawing.layers.add(layer, color=colour, lineweight=0)
        for contour in contours:
            points, style = _vertices(contour, height), {"layer": layer, "color": colour}
            space.add_lwpolyline(points, "xyb", close=contour.closed, dxfattribs=style)
    # ezdxf would add these in the order of a set.
    for name in sorted(drawing.entitydb.dxf_types_in_use()):
        drawing.classes.add_class(name)
    return drawing


def dxf_of(sheet: CutSheet) -> bytes:
    """The sheet as DXF, in ASCII since readers disagree on other encodings."""
    stream = io.StringIO()
    for sentence in sheet.title, *sheet.description:
        lines = textwrap.wrap(printable(sentence).replace("×", "x"), 100)
        stream.writelines(f"999\n{line}\n" for line in lines)
    # Without this option, ezdxf stamps each file with the time and with random identifiers.
    options = ezdxf.options  # type: ignore[attr-defined]
    before = options.write_fixed_meta_data_for_testing
    options.write_fixed_meta_data_for_testing = True
    try:
        _drawing(sheet).write(stream)
    finally:
        options.write_fixed_meta_data_for_testing = before
    return stream.getvalue().encode("ascii", "backslashreplace")
