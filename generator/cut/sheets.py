"""Sheets of material with parts nested on them, and the order in which a laser works on them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from tilefolio.catalog.path import transformed
from tilefolio.common.context import Context
from tilefolio.common.language import tr
from tilefolio.generator.cut.settings import Settings
from tilefolio.generator.parts.geometry import Contours
from tilefolio.generator.parts.nesting import TooLargeError, extent, nest
from tilefolio.generator.parts.part import NestedPart, Part, Size


class Operation(Enum):
    """The laser's steps in order. A part may shift once it is free, so its outline comes last."""

    ENGRAVE = "engrave"  # filled areas
    SCORE = "score"
    INNER = "cut-inner"  # parts that lie in another's opening
    HOLES = "cut-holes"
    OUTLINES = "cut-outlines"


class Toolpath(NamedTuple):
    """One path in a cut file."""

    step: Operation
    name: str
    contours: Contours


@dataclass(frozen=True)
class CutSheet:
    """The contents of one cut file."""

    size: Size
    placed: tuple[NestedPart, ...]
    colour: str  # of the material
    settings: Settings
    title: str
    description: tuple[str, ...]

    def colour_of(self, step: Operation) -> str:
        own = {
            Operation.ENGRAVE: self.settings.fill_colour,
            Operation.SCORE: self.settings.score_colour,
            Operation.INNER: self.settings.inner_colour,
            Operation.HOLES: self.settings.hole_colour,
        }
        return own.get(step) or self.settings.cut_colour

    def lines(self) -> list[Toolpath]:
        """Every path on the sheet, in the order of work."""
        deepest_first = sorted(self.placed, key=lambda each: -each.depth)
        found = [line for each in deepest_first for line in _lines(each)]
        return [line for step in Operation for line in found if line.step is step]


def _lines(placed: NestedPart) -> Iterator[Toolpath]:
    part, matrix, depth = placed
    for step, marks in (Operation.ENGRAVE, part.engravings), (Operation.SCORE, part.scores):
        yield from (Toolpath(step, part.name, transformed(mark, matrix)) for mark in marks)
    cuts = (
        (Operation.INNER, part.seams),
        (Operation.HOLES, part.holes),
        (Operation.OUTLINES, part.outlines),
    )
    for step, contours in cuts:
        for contour in transformed(contours, matrix):
            yield Toolpath(Operation.INNER if depth else step, part.name, (contour,))


def _machine_sentences(settings: Settings, engraved: bool) -> Iterator[str]:
    cuts = filter(None, (settings.inner_colour, settings.hole_colour, settings.cut_colour))
    yield tr(
        "Cuts are {cuts} and scores {scores}; work in the file's order: scores, holes, outlines.",
        cuts=", ".join(cuts),
        scores=settings.score_colour,
    )
    as_outlines = settings.file_format == "dxf"
    if engraved and as_outlines:
        yield tr(
            "The engraving is closed outlines on the layer ENGRAVE: fill or trace them first, and "
            "don’t cut them."
        )
    elif engraved:
        yield tr(
            "The engraving is the areas filled {colour}: engrave them first.",
            colour=settings.fill_colour,
        )
    if settings.machine:
        yield tr("Machine: {name}.", name=tr(settings.machine))
    if settings.material:
        yield tr("Material: {name}.", name=tr(settings.material))
    if engraved and not as_outlines and settings.raster_note:
        yield tr(settings.raster_note)
    yield from map(tr, settings.notes)


def sheets_of(
    parts: Sequence[Part],
    settings: Settings,
    words: Sequence[str],
    advice: str,
    context: Context | None,
) -> list[CutSheet]:
    """`words` are the title and the description. `advice` is for a part larger than the bed."""
    bed, spacing, layouts = settings.bed, settings.spacing, []
    for colour in dict.fromkeys(part.colour for part in parts):
        own = [part for part in parts if part.colour == colour]
        try:
            layouts += nest(
                own, bed, spacing, 0 if settings.quick else len(own) / len(parts), context
            )
        except TooLargeError as error:
            raise error.refusal(settings, advice) from None
    engraved = any(part.engravings for part in parts)
    sheets, description = [], (*words[1:], *_machine_sentences(settings, engraved))
    for number, layout in enumerate(layouts, 1):
        width, height = (math.ceil(round(side + spacing, 3)) for side in extent(layout)[2:])
        title = words[0]
        if layouts[1:]:
            title = tr(
                "{title}, sheet {number} of {count}", title=title, number=number, count=len(layouts)
            )
        title += f" ({colour})" if (colour := layout[0].part.colour) else ""
        size = bed or (width, height)
        sheets.append(CutSheet(size, tuple(layout), colour, settings, title, description))
    return sheets
