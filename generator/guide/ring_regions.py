"""The chapter that takes one solution apart into its kites and regions."""

from collections.abc import Sequence
from functools import partial

from tilefolio.catalog.path import Matrix, bounds, transformed
from tilefolio.catalog.rings import Region
from tilefolio.common.language import tr
from tilefolio.generator.drawing.colours import WHITE
from tilefolio.generator.drawing.geometry import Rect, inverse, scale_of
from tilefolio.generator.drawing.items import Group, Item, Stamp, Style, contours_of, rectangle
from tilefolio.generator.drawing.words import solution_title
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.rings import RingPainter
from tilefolio.generator.guide.kite_figures import grid_lines
from tilefolio.generator.guide.ring_names import short_name, tilt_name
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.typesetter import Typesetter

_MOST_REGIONS = 6  # in the solution that is taken apart, if there is such a solution


def taken_apart(setter: Typesetter, painter: RingPainter) -> Topic:
    rings = painter.rings

    def interest(index: int) -> tuple[bool, bool, int, bool]:
        use = rings.solutions[index]
        regions = len(rings.structures[use.structure].regions)
        return regions > 1, bool(use.kites), min(regions, 2 * _MOST_REGIONS - regions), not use.view

    index = max(range(len(rings.solutions)), key=interest)
    use = rings.solutions[index]
    structure, placements = rings.structures[use.structure], painter.catalog.solutions[index]
    back = inverse(painter.view(use.view))
    fills = painter.fills.of_solution(index)

    def pieces(which: Sequence[int], scale: float) -> Item:
        return Group(painter.pieces({p: fills[p] for p in which}, scale), back)

    def on_board(which: Sequence[int]) -> Figure:
        return painter.board(
            lambda scale: [pieces(which, scale)], partial(painter.borders, structure.regions)
        )

    def alone(region: Region, which: Sequence[int]) -> Figure:
        box = Rect(*bounds(transformed(contours_of(region.path), region.to_base))).inset(-0.5)

        def draw(matrix: Matrix) -> Group:
            scale = scale_of(matrix)
            outline = Style(stroke=painter.theme.ink, width=painter.line_width(scale, 1.5))
            shapes = [
                Stamp(region.path, Style(WHITE)),
                pieces(which, scale),
                Stamp(region.path, outline),
            ]
            ground = [rectangle(box, Style(painter.theme.wash)), *grid_lines(box, setter.hairline)]
            return Group([*ground, Group(shapes, region.to_base)], matrix, box=box.moved(matrix))

        return Figure(box, draw)

    plain = painter.arrangement(painter.fills.of_placements(placements)).moved(back, painter.box)
    kites = [p for p in placements if p in use.kites]
    others = [p for p in placements if p not in use.kites]
    steps = [
        Panel(plain, solution_title(index + 1), tr("structure: {name}", name=short_name(structure)))
    ]
    if kites:
        steps.append(Panel(on_board(kites), tr("The kites"), tr("only they cross a ring")))
        steps.append(Panel(on_board(others), tr("Kites lifted out"), tr("the regions come apart")))
    for place, region in enumerate(structure.regions):
        if region.path:
            own = [p for p, at in zip(placements, use.regions, strict=True) if at == place]
            title = tr("The outer region") if region.parent is None else tr("An inner region")
            note = (
                tr("turned by {tilt} onto the base grid", tilt=tilt_name(-region.tilt))
                if region.tilt
                else tr("square to the base grid")
            )
            figure = alone(region, [p for p in own if p not in use.kites])
            steps.append(Panel(figure, title, note))
    whole = painter.solution(index).moved(back, painter.box)
    steps.append(
        Panel(whole, tr("Put back"), tr("regions turned back, and the kites between them"))
    )
    text = tr(
        "Without its kites, each region lies on one grid. Turned onto the base grid, the regions "
        "are ordinary boards that share one set of pieces, and an ordinary search can fill them. "
        "White gaps are the kites’ halves."
    )
    turned = tr("The solution is shown in the view of its structure.") * bool(use.view)
    panels = [step._replace(title=f"{n}. {step.title}") for n, step in enumerate(steps, 1)]
    return [
        setter.chapter(tr("A solution taken apart")),
        setter.passage(tr("Region by region"), text, turned),
        gallery(setter, panels, 3, caption=9),
    ]
