"""Grids, segments and structures as the catalog records them."""

import math

from tilefolio.catalog import rings
from tilefolio.solver.placements.dom.outlines import (
    edges_path,
    grid_lines,
    matrix_of,
    on_page,
    polygon_path,
)
from tilefolio.solver.placements.dom.plane import Isometry, Point, minus, times, unit_of
from tilefolio.solver.placements.dom.rings import Zone
from tilefolio.solver.placements.dom.structures import Nesting, RingStructure
from tilefolio.solver.placements.dom.survey import Survey

_MOST_PLACINGS = 2**53  # the largest whole number that every reader of JSON keeps


def grids_of(survey: Survey) -> tuple[rings.TiltedGrid, ...]:
    return tuple(
        rings.TiltedGrid(patch.grid.tilt, grid_lines(survey.form, patch))
        for patch, _ in survey.numbering.families
    )


def segments_of(survey: Survey) -> tuple[rings.Segment, ...]:
    return tuple(
        rings.Segment(
            number=survey.numbering.labels[patch, segment.centre][0],
            grid=index,
            path=polygon_path(survey.form, [start for start, _ in segment.edges]),
            centre=on_page(survey.form, (segment.centre[0] // 2, segment.centre[1] // 2)),
        )
        for index, (patch, segments) in enumerate(survey.numbering.families)
        for segment in segments
    )


def kite_placings(survey: Survey, structure: RingStructure) -> int:
    """The ways to choose as many positions as there are kites."""
    positions = len(structure.positions)
    return min(_MOST_PLACINGS, sum(math.comb(positions, kites) for kites in survey.kites))


def regions_of(survey: Survey, structure: RingStructure) -> tuple[rings.Region, ...]:
    return tuple(_region(survey, node) for node in structure.nodes)


def _region(survey: Survey, node: Nesting) -> rings.Region:
    form, area = survey.form, node.region.area
    holes = [(b, a) for ring, _ in node.region.rings for a, b in ring.inside.edges]
    positions = [
        dom.hypotenuse for pair in node.positions for dom in pair if dom.patch is area.patch
    ]
    labels = survey.numbering.numbers(node.ring) if node.ring else []
    return rings.Region(
        path=edges_path(form, [*area.edges, *holes]),
        tilt=area.patch.grid.tilt,
        to_base=matrix_of(form, _to_base(survey, area)),
        parent=node.parent,
        border=edges_path(form, area.edges if node.ring else positions),
        positions=tuple((on_page(form, a), on_page(form, b)) for a, b in positions),
        segments=tuple(number for number, letter in labels if not letter),
    )


def _to_base(survey: Survey, area: Zone) -> Isometry:
    """Turns the area about a point near its middle, and slides it onto the base grid's lines."""
    own, base = area.patch.grid, survey.form.base.grid
    points: list[Point] = [start for start, _ in area.edges] or [own.origin]
    x, y = (sum(values) // len(points) for values in zip(*points, strict=True))
    pivot = own.point(*((half + 1) // 2 for half in own.local((x, y), 2)))
    target = base.point(*((half + 1) // 2 for half in base.local(pivot, 2)))
    unit = unit_of(base.tilt - own.tilt)
    return Isometry(minus(target, times(unit, pivot)), unit)
