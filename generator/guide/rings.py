"""The kite-ring pages: segments, ring structures, and one solution taken apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.rings import REASONS, Rings, Structure
from tilefolio.common.language import tr, trn
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import POINT
from tilefolio.generator.drawing.items import Item, Stamp, Style, circle
from tilefolio.generator.drawing.words import listed, percent, solution_count
from tilefolio.generator.figures.rings import RingPainter
from tilefolio.generator.guide.diagrams import Diagrams, Rule
from tilefolio.generator.guide.kite_figures import TILT, jump_panels, position_marks, tilted_style
from tilefolio.generator.guide.ring_names import short_name, tilt_name
from tilefolio.generator.guide.ring_regions import taken_apart
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.typesetter import Typesetter

_COMMONEST = 4  # inner parts that are shown
MOST_STRUCTURES = 100  # that are drawn with any one outcome


def ring_pages(setter: Typesetter, diagrams: Diagrams) -> Iterator[Topic]:
    """Nothing, for a puzzle that lies on one grid."""
    if not isinstance(painter := diagrams.painter, RingPainter):
        return
    rings = painter.rings
    yield [
        setter.chapter(tr("Kite rings")),
        setter.passage(
            tr("The grid jumps"),
            tr(
                "Mirror a dom in its long side and you have a kite. Its halves lie on two square "
                "grids, tilted against each other by λ = atan(3/4), about {angle}°. The grids "
                "share the corners of squares of area 5, called segments.",
                angle=round(TILT, 1),
            ),
            tr(
                "So part of a solution can lie on a tilted grid. That region is made of segments, "
                "and its border is a ring, or an open chain where the form’s edge cuts it off. "
                "Each edge of a ring is a kite position. Only kites cross a ring, and they all "
                "point the same way round it."
            ),
        ),
        gallery(setter, jump_panels(setter), 2.6, caption=9),
    ]
    if rings.segments:
        yield _segments(setter, diagrams, rings)
    if rings.structures:
        yield from _structures(setter, painter)
    if any(len(rings.structures[use.structure].regions) > 1 for use in rings.solutions):
        yield taken_apart(setter, painter)


def _segments(setter: Typesetter, diagrams: Diagrams, rings: Rings) -> Topic:
    theme, layout = setter.theme, setter.layout

    def layers(grid: int, scale: float) -> Iterator[Item]:
        own = [segment for segment in rings.segments if segment.grid == grid]
        yield from (Stamp(segment.path, Style(mix(theme.accent, WHITE, 0.84))) for segment in own)
        yield Stamp(diagrams.catalog.board.lines, setter.hairline)
        yield Stamp(rings.grids[grid].lines, tilted_style(setter))
        outline = Style(stroke=theme.ink, width=diagrams.painter.line_width(scale))
        yield from (Stamp(segment.path, outline) for segment in own)
        style = replace(setter.strong, size=min(1.5 * layout.text_size, 0.75 * scale / POINT))
        for segment in own if style.size >= layout.min_text else ():
            yield circle(segment.centre, 0.85 * style.em / scale, Style(WHITE))
            yield style.centred(str(segment.number), segment.centre)

    panels = []
    for index, grid in enumerate(rings.grids):
        if own := [segment.number for segment in rings.segments if segment.grid == index]:
            title = trn(
                "Segment {first}",
                "Segments {first} to {last}",
                len(own),
                first=own[0],
                last=own[-1],
            )
            note = tr("on a grid tilted by {tilt}", tilt=tilt_name(grid.tilt))
            panels.append(Panel(diagrams.painter.board(partial(layers, index)), title, note))
    sentences = [
        trn("The form holds {n} segment.", "The form holds {n} segments.", len(rings.segments)),
        trn("There is {n} tilted grid.", "There are {n} tilted grids.", len(panels)),
        tr(
            "The base grid is drawn solid and the tilted one dashed; a positive tilt is "
            "anticlockwise."
        ),
    ]
    if len(diagrams.catalog.symmetries) > 1:
        sentences.append(tr("Grids that are only turned or mirrored copies of these are left out."))
    text = " ".join(sentences)
    across = 2.2 if len(panels) < 3 else 3.2
    return [setter.passage(tr("The segments"), text), gallery(setter, panels, across, caption=9)]


def _structure_panel(painter: RingPainter, structure: Structure) -> Panel:
    regions, complete = structure.regions, painter.catalog.complete
    positions = [edge for region in regions for edge in region.positions]

    def marks(scale: float) -> list[Item]:
        style = Style(WHITE, painter.theme.ink, painter.line_width(scale))
        return position_marks(positions, max(0.16, 0.5 / scale), style)

    lines = []
    if tilts := sorted({region.tilt for region in regions if region.tilt or region.border}):
        names = listed([*map(tilt_name, tilts)])
        lines.append(trn("tilt {tilts}", "tilts {tilts}", len(tilts), tilts=names))
        lines.append(trn("{n} kite position", "{n} kite positions", len(positions)))
        if complete and not structure.rejected and structure.kite_placings:
            ways = trn("{n} way to set kites", "{n} ways to set kites", structure.kite_placings)
            lines[:] = [", ".join(lines), ways]
    if structure.distinct:
        parts = trn("{n} inner part", "{n} inner parts", structure.inner_parts)
        lines.append(
            solution_count(structure.distinct, complete)
            + f", {parts}" * bool(complete and structure.inner_parts)
        )
    diagram = painter.diagram(structure, marks=marks)
    return Panel(diagram, short_name(structure), "\n".join(lines))


def _structures(setter: Typesetter, painter: RingPainter) -> Iterator[Topic]:
    """The ring structures by outcome: solvable, unsolved, and each reason for rejection."""
    rings, complete = painter.rings, painter.catalog.complete
    outcomes: dict[tuple[bool, str], list[Structure]] = {}
    for structure in sorted(rings.structures, key=lambda s: (not s.distinct, bool(s.rejected))):
        outcome = (
            bool(structure.distinct),
            REASONS.get(structure.reason or "", structure.rejected or ""),
        )
        outcomes.setdefault(outcome, []).append(structure)
    text = tr(
        "A structure is one choice of rings, which may lie side by side or inside each other. "
        "Turned and mirrored copies count as one."
    )
    examined = tr("The search examined {count}.", count=len(rings.structures))
    if rings.abridged:
        examined = tr(
            "The search examined more than {count}. The catalog lists only the first of those "
            "without solutions.",
            count=len(rings.structures),
        )
    if not complete:
        examined = tr("The search was stopped early, so there may be more than these.")
    legend = tr(
        "Tilted regions are shaded, and small circles mark the kite positions. An inner part is "
        "one filling of the rings, kites included."
    )
    opening = [
        setter.chapter(tr("Ring structures")),
        setter.passage(tr("What was examined"), f"{text} {examined}", legend),
    ]
    for (solvable, reason), structures in outcomes.items():
        count = len(structures)
        if solvable:
            found = solution_count(sum(structure.distinct for structure in structures), complete)
            heading, text = (
                tr("Solvable"),
                trn(
                    "{n} structure, with {solutions}.",
                    "{n} structures, with {solutions} in all.",
                    count,
                    solutions=found,
                ),
            )
        elif reason:
            heading, text = (
                tr("Rejected"),
                trn(
                    "This one fails: {reason}.",
                    "Each of these {n} fails: {reason}.",
                    count,
                    reason=tr(reason),
                ),
            )
        elif not complete:
            heading, text = tr("Undecided"), tr("No solution was found before the search stopped.")
        else:
            heading, text = (
                tr("Searched in vain"),
                trn(
                    "The search of {n} structure found no solution.",
                    "The search of {n} structures found no solution.",
                    count,
                ),
            )
        if count > MOST_STRUCTURES:
            text += " " + tr(
                "These are the first {count}; the catalog has the rest.", count=MOST_STRUCTURES
            )
        panels = [_structure_panel(painter, each) for each in structures[:MOST_STRUCTURES]]
        across = 6.5 if reason else 2.8 if solvable and count < 5 else 4.2
        shown = gallery(setter, panels, across, caption=6.5 if reason else 11)
        yield [*opening, setter.passage(heading, text), shown]
        opening = []


def inner_parts(catalog: Catalog) -> list[tuple[int, tuple[int, ...], int]]:
    """The structure, placements and solutions of each filling of the rings, commonest first.

    Only fillings of at most half the pieces count, and only if most solutions have one: otherwise
    they are no help to a person.
    """
    rings = catalog.rings
    parts: Counter[tuple[int, tuple[int, ...]]] = Counter()
    for use, solution in zip(rings.solutions, catalog.solutions, strict=True) if rings else ():
        inner = (p for p, region in zip(solution, use.regions, strict=True) if region)
        views = [tuple(p for p in inner if p not in catalog.fixed)]
        views += [
            tuple(sorted(view.placements[p] for p in views[0])) for view in catalog.symmetries
        ]
        if 0 < 2 * len(views[0]) <= len(solution) - len(catalog.fixed):
            # Parts that differ only by a view count as one, under the first to be seen.
            known = (view for view in views if (use.structure, view) in parts)
            parts[use.structure, next(known, views[0])] += 1
    if 2 * parts.total() < len(catalog.solutions):
        return []
    return [(*part, count) for part, count in parts.most_common()]


def ring_opening(setter: Typesetter, diagrams: Diagrams) -> tuple[Rule | None, tuple[int, ...]]:
    """The advice to fill a ring first, if it is sound, and the placements to start with."""
    catalog = diagrams.catalog
    if not catalog.rings or not (parts := inner_parts(catalog)):
        return None, ()
    ringed, listing = sum(count for *_, count in parts), len(catalog.solutions)
    sentences = [
        tr("Every solution listed has a small tilted part, which is hard to come upon by chance."),
        tr("Lay it first, kites included."),
        trn("Up to symmetry there is {n}.", "Up to symmetry there are {n}.", len(parts)),
        *[tr("These are the commonest.")] * (len(parts) > _COMMONEST),
    ]
    if ringed < listing:
        sentences[0] = tr(
            "Of the solutions listed, {share} have a small tilted part, which is hard to come "
            "upon by chance.",
            share=percent(ringed, listing),
        )
    text = " ".join(sentences)
    panels = [
        Panel(
            diagrams.progress(catalog.fixed, placements),
            short_name(catalog.rings.structures[structure]),
            trn("in {n} solution", "in {n} solutions", count),
        )
        for structure, placements, count in parts[:_COMMONEST]
    ]
    return (tr("Start inside the ring"), text, [gallery(setter, panels, 3.9)]), parts[0][1]
