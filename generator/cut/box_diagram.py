"""The page that shows how a box goes together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
import shapely

from tilefolio.catalog.path import polyline
from tilefolio.common.language import language_code, mark, tr
from tilefolio.generator.cut.box import BoxPanel, SlidingBox
from tilefolio.generator.drawing.colours import BLACK, mix
from tilefolio.generator.drawing.export import rendered
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.geometry import Rect, fit
from tilefolio.generator.drawing.items import Item, Metadata, Page, Shape, Style, circle
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.parts.geometry import Points

_PAGE = Rect(0, 0, 210, 279)  # what A4 and Letter have in common
_DPI = 150
_INK, _OLD, _NEW = "#3a3026", "#f3eee4", "#f0c987"
_TO_EYE = np.array([0.52, -0.66, 0.54])
_RIGHT = np.array([0.66, 0.52, 0]) / np.hypot(0.66, 0.52)
_VIEW = np.stack([_RIGHT, np.cross(_RIGHT, _TO_EYE)], axis=1)  # to right and down

# Each step's new panels, and what to do with them.
_STEPS = (
    (
        ("floor", "high end", "low end", "side"),
        mark(
            "Try the joints dry. Then glue the two ends and the two sides round the floor, with "
            "the engraving outside. Each side has a longer joint, for the high end."
        ),
    ),
    (("liner",), mark("Glue a liner inside each side, standing on the floor.")),
    (
        ("rail",),
        mark(
            "Glue a rail inside each side, flush with the rim and against the high end. Keep glue "
            "out of the groove below it."
        ),
    ),
    (("lid",), mark("When the glue is dry, slide the lid in over the low end.")),
)


def _pulled_out(box: SlidingBox, panel: BoxPanel) -> Points:
    """How far from its place a panel is drawn, in the step that adds it."""
    length, width, height = box.outside
    if panel.name == "lid":
        return np.array([0.62 * length, 0, 0])
    if panel.name in ("liner", "rail"):
        return np.array([0, 0, height + 0.1 * width - panel.corner[2]])
    return np.multiply(panel.axes[2], 0 if panel.name == "floor" else 0.15 * width + 0.7 * height)


def _faces(panel: BoxPanel, ply: float) -> Iterator[tuple[list[Points], float]]:
    """The rings of each face that the viewer sees, back to front, and how dark it is."""
    outline = shapely.orient_polygons(panel.shape.simplify(0.05))
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(outline)]
    edges = []
    for ring in rings:
        for side in map(np.array, pairwise(ring)):
            near, far = panel.in_space(side, ply), panel.in_space(side, 0)
            if np.cross(near[1] - near[0], near[0] - far[0]) @ _TO_EYE < 0:
                edges.append(np.vstack([near, far[::-1]]))
    yield from (([edge], 0.3) for edge in sorted(edges, key=lambda e: e.mean(axis=0) @ _TO_EYE))
    depth = ply if panel.axes[2] @ _TO_EYE > 0 else 0
    yield [panel.in_space(ring, depth) for ring in rings], 0 if panel.axes[2][2] else 0.07


def _glued(box: SlidingBox, panel: BoxPanel) -> BoxPanel:
    """The panel without its fingers, which no order of drawing would interlock."""
    ply, outline = box.settings.thickness, Rect(*panel.shape.bounds)
    insets = {"floor": (ply, ply), "high end": (ply, 0), "low end": (ply, 0)}
    return panel._replace(shape=shapely.box(*outline.inset(*insets.get(panel.name, (0, 0)))))


def _back_to_front(box: SlidingBox, panel: BoxPanel) -> int:
    """An order in which no panel covers one that is in front of it."""
    far = panel.corner[1] > box.outside[1] / 2
    order = ["floor", "side", "high end", "liner", "rail", "low end", "lid"]
    if far or panel.name not in ("side", "liner", "rail"):
        return 2 * order.index(panel.name)
    return {"liner": 9, "rail": 13, "side": 14}[panel.name]


def _view(
    box: SlidingBox, moves: Mapping[int, Points], new: Sequence[str], room: Rect
) -> list[Item]:
    """The panels with these indices, each moved from its place."""
    faces = [
        ([(ring + moves[index]) @ _VIEW for ring in rings], panel.name in new, shade)
        for index, panel in sorted(enumerate(box.panels), key=lambda p: _back_to_front(box, p[1]))
        if index in moves
        for rings, shade in _faces(
            panel if panel.name in new else _glued(box, panel), box.settings.thickness
        )
    ]
    points = np.vstack([ring for rings, _, _ in faces for ring in rings])
    scale, _, _, _, x, y = fit(Rect(*points.min(axis=0), *points.max(axis=0)), room)
    return [
        Shape(
            tuple(polyline(map(tuple, (ring * scale + (x, y)).tolist())) for ring in rings),
            Style(mix(_NEW if is_new else _OLD, BLACK, shade), _INK, 0.15),
        )
        for rings, is_new, shade in faces
    ]


def diagram_of(box: SlidingBox, kind: str) -> list[bytes]:
    """The page, as a PDF or a PNG."""
    own, safe = box.settings.lettering_font.own, _PAGE.inset(15)
    heading, body = Type(Font("bold", own), 18, _INK), Type(Font("regular", own), 9.5, _INK)
    title = tr("How the box goes together")
    page = Page((_PAGE.width, _PAGE.height), safe)
    page.add(heading.fitted(title, safe.left, safe.top + 5, safe.width))
    page.add(*body.paragraph(" ".join(box.sentences()), safe.left, safe.top + 10, safe.width))
    moves: dict[int, Points] = {}
    rooms = [safe.trimmed(top=24, bottom=82), *safe.trimmed(top=174).cells(1, 3, 6)]
    for number, ((names, text), room) in enumerate(zip(_STEPS, rooms, strict=True), 1):
        moves = dict.fromkeys(moves, np.zeros(3))
        moves |= {n: _pulled_out(box, p) for n, p in enumerate(box.panels) if p.name in names}
        at, words = (room.left + 3, room.top + 2), 14 if number == 1 else 24
        page.add(
            circle(at, 3, Style(_INK)), Type(heading.font, 10, "#ffffff").centred(str(number), at)
        )
        page.add(*body.paragraph(tr(text), room.left + 8, room.top, room.width - 8))
        page.add(*_view(box, moves, names, room.trimmed(top=words)))
    return rendered([page], kind, Metadata(title, language=language_code()), _DPI)
