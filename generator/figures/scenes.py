"""Draws one picture of a solid's instructions, with its arrows and its words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from tilefolio.catalog.path import Matrix
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import BLACK, WHITE, mix
from tilefolio.generator.drawing.geometry import Rect, scale_of
from tilefolio.generator.drawing.items import Group, Item, Style, circle, line
from tilefolio.generator.drawing.marks import Badge
from tilefolio.generator.drawing.words import span
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.instructions import BuildingMove, BuildingScene
from tilefolio.generator.figures.isometric import Lump, Points, in_sight, isometric, on_page
from tilefolio.generator.figures.painter import BuildingStep
from tilefolio.generator.layouts.layout import Layout

_SHORTEST, _LONGEST = 1.5, 5  # units of an arrow


def step_of(
    scene: BuildingScene,
    fills: Mapping[int, str],
    letters: Mapping[int, str],
    badges: Mapping[int, Sequence[Badge | None]],
    layout: Layout,
    balls: bool,
) -> BuildingStep:
    """The pieces that move are in full colour and show their marks, among pale ones."""
    moving = {each for move in scene.moves for each in move.placements}
    first = len(scene.points) == 2 or (
        scene.moves[0].joins and len(scene.points) <= len(moving) + 1
    )
    lumps = [
        Lump(points, mix(fills[each], BLACK, 0.3 * layout.theme.mono), letters[each], badges[each])
        if each in moving
        else Lump(points, mix(fills[each], WHITE, 0.75), letters[each] * first)
        for each, points in scene.points.items()
    ]
    arrows = _arrows(scene, balls)
    solid = isometric(lumps, layout, balls, keep_clear=np.array([tail for tail, _ in arrows]))
    ends = [(*point, *point) for arrow in arrows for point in map(on_page, arrow)]
    box = Rect.around([solid.box, Rect.around(ends).inset(-0.3)])

    def draw(matrix: Matrix) -> Group:
        marks = Group(list(_drawn(scene.moves, arrows, layout, scale_of(matrix))), matrix)
        return Group([solid.draw(matrix), marks], box=box.moved(matrix))

    numbers = span(scene.moves[0].number, scene.moves[-1].number)
    return BuildingStep(Figure(box, draw), numbers, "\n".join(_words(scene, letters)))


def _arrows(scene: BuildingScene, balls: bool) -> list[tuple[Points, Points]]:
    """An arrow for each move, from a visible face of a moving piece, far from the others."""
    every, arrows = np.concatenate(list(scene.points.values())), []
    taken: list[Points] = []
    middle = np.array(on_page(every.mean(axis=0)))
    for move in scene.moves:
        own = np.concatenate([scene.points[each] for each in move.placements])
        spots = in_sight(own, every, balls)
        spots = spots if len(spots) else own
        size = np.linalg.norm(move.step)
        reach = move.step / size * np.clip(move.steps * size, _SHORTEST, _LONGEST)
        tracks = np.array([[on_page(spot + t * reach) for t in (0, 0.5, 1)] for spot in spots])
        if move.joins:  # from the leading end, and near the middle of the piece
            lead = spots @ reach / np.linalg.norm(reach)
            worth = lead - 0.3 * np.linalg.norm(spots - own.mean(axis=0), axis=1)
        else:  # out in the open
            worth = 0.25 * np.linalg.norm(tracks[:, 1] - middle, axis=1)
        for track in taken:
            nearest = np.linalg.norm(tracks[:, :, None] - track, axis=3).min(axis=(1, 2))
            worth = worth + 3 * nearest.clip(max=1.3)
        best = int(worth.argmax())
        arrows.append((spots[best], spots[best] + reach))
        taken.append(tracks[best])
    return arrows


def _drawn(
    moves: Sequence[BuildingMove],
    arrows: Sequence[tuple[Points, Points]],
    layout: Layout,
    scale: float,
) -> Iterator[Item]:
    """Draw the arrows, dark with a white edge to show on any piece. Several are numbered."""
    ink, style = layout.theme.ink, replace(layout.type(0.7, "bold"), colour=WHITE)
    half = float(np.clip(0.07 * scale, 0.28, 0.5)) / scale
    for move, arrow in zip(moves, arrows, strict=True):
        tail, tip = (complex(*on_page(end)) for end in arrow)
        way = (tip - tail) / abs(tip - tail)
        radius = 0.62 * max(style.em, style.width(str(move.number)) + 0.2 * style.em) / scale
        tip = tail + way * max(abs(tip - tail), (radius if moves[1:] else 0) + 9 * half)
        neck, across = tip - 6 * half * way, half * way * 1j
        side = [tail + across, neck + across, neck + 3 * across]
        other = [neck - 3 * across, neck - across, tail - across]
        corners = [(z.real, z.imag) for z in (*side, tip, *other)]
        yield line(corners, Style(WHITE, WHITE, 0.6), closed=True)
        yield line(corners, Style(ink), closed=True)
        if moves[1:]:
            yield circle((tail.real, tail.imag), radius, Style(ink, WHITE, 0.25))
            yield style.centred(str(move.number), (tail.real, tail.imag))
        else:
            yield circle((tail.real, tail.imag), 1.9 * half, Style(ink))


def _way(step: Points) -> str:
    """A direction in words, as seen in the picture, whose left face is the front."""
    names = (tr("left"), tr("right")), (tr("forward"), tr("back")), (tr("down"), tr("up"))
    axes = [axis for axis in (2, 1, 0) if abs(step[axis]) > 1e-6]
    return ", ".join(names[axis][int(step[axis] > 0)] for axis in axes)


def _words(scene: BuildingScene, letters: Mapping[int, str]) -> Iterator[str]:
    for move in scene.moves:
        names, way = " ".join(sorted(letters[each] for each in move.placements)), _way(move.step)
        if move.joins:
            words = tr("Add {pieces}: {way} {steps}", pieces=names, way=way, steps=move.steps)
        else:
            words = tr("{pieces}: {way} {steps}", pieces=names, way=way, steps=move.steps)
        yield f"{move.number}. {words}" if scene.moves[1:] else words
    if scene.apart:
        yield tr("Build this separately")
    if scene.side:
        yield (tr("Seen from the right"), tr("Seen from behind"), tr("Seen from the left"))[
            scene.side - 1
        ]
