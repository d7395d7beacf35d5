"""The pictures of how a kite joins two grids. They are the same for every form."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tilefolio.catalog.path import IDENTITY, Matrix, Point, apply
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import Rect, scale_of
from tilefolio.generator.drawing.items import Group, Item, Style, circle, line, rectangle
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.typeset.galleries import Panel
from tilefolio.generator.typeset.typesetter import Typesetter

TILT = math.degrees(math.atan2(3, 4))

_WINDOW = Rect(-1.4, -3.4, 5.4, 1.4)
_DOM = ((0, 0), (2, 0), (0, -1))
_SEGMENT = ((0, -1), (2, 0), (3, -2), (1, -3))
_RING = ((0, -1), (2, 0), (4, 1), (5, -1), (3, -2), (1, -3))
_MIRROR: Matrix = (0.6, 0.8, 0.8, -0.6, 0.8, -1.6)  # in the dom's hypotenuse


def grid_lines(box: Rect, style: Style) -> Iterator[Item]:
    """The base grid within a box."""
    for x in range(math.ceil(box.left), math.floor(box.right) + 1):
        yield line([(x, box.top), (x, box.bottom)], style)
    for y in range(math.ceil(box.top), math.floor(box.bottom) + 1):
        yield line([(box.left, y), (box.right, y)], style)


def tilted_style(setter: Typesetter) -> Style:
    """Dashed, so that it differs from the base grid in grey too."""
    colour = mix(setter.theme.accent, WHITE, 0.3)
    return Style(stroke=colour, width=setter.layout.line(0.15), dash=(0.7, 0.6))


def position_marks(edges: Iterable[tuple[Point, Point]], radius: float, style: Style) -> list[Item]:
    return [circle(((x + u) / 2, (y + v) / 2), radius, style) for (x, y), (u, v) in edges]


def jump_panels(setter: Typesetter) -> list[Panel]:
    captions = (
        (tr("A dom"), tr("on the base grid")),
        (tr("A kite"), tr("its other dom is on a grid tilted by {angle}°", angle=round(TILT, 1))),
        (tr("A segment"), tr("its corners are on both grids")),
        (tr("A ring"), tr("round two segments, with six kite positions")),
    )
    return [
        Panel(Figure(_WINDOW, partial(_stage, setter, stage)), *caption)
        for stage, caption in enumerate(captions)
    ]


def _stage(setter: Typesetter, stage: int, matrix: Matrix) -> Group:
    theme, layout = setter.theme, setter.layout
    tint, heavy = mix(theme.accent, WHITE, 0.8), layout.line(0.35)

    def shape(corners: Sequence[Point], fill: str | None, motion: Matrix = IDENTITY) -> Item:
        return line(map(partial(apply, motion), corners), Style(fill, theme.ink, heavy), True)

    region = {2: _SEGMENT, 3: _RING}.get(stage)
    items: list[Item] = [
        rectangle(_WINDOW, Style(theme.wash)),
        *grid_lines(_WINDOW, setter.hairline),
    ]
    if region:
        items.append(shape(region, tint))
    if stage:
        items.append(Group(list(grid_lines(Rect(-8, -8, 8, 8), tilted_style(setter))), _MIRROR))
        items.append(shape(_DOM, mix(theme.accent, WHITE, 0.5), _MIRROR))
    items.append(shape(_DOM, WHITE))
    radius = min(0.13, 1.1 / scale_of(matrix))
    if stage == 0:
        labels = {"1": (-0.3, -0.5), "2": (1.3, 0.35), "√5": (1.45, -0.7)}
        items += [setter.strong.centred(text, point) for text, point in labels.items()]
    elif stage == 2:
        shared = ((2 * i + j, i - 2 * j - 1) for i in range(-2, 4) for j in range(-2, 3))
        items += [circle(point, radius * 0.8, Style(theme.ink)) for point in shared]
    elif stage == 3:
        items.append(line(_RING, Style(stroke=theme.ink, width=2.4 * heavy), closed=True))
        edges = zip(_RING, _RING[1:] + _RING[:1], strict=True)
        items += position_marks(edges, radius, Style(WHITE, theme.ink, heavy))
    frame = _WINDOW.moved(matrix)
    return Group(items, matrix, clip=frame, box=frame)
