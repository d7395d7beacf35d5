"""One small cut that measures the kerf, and shows how each clearance and each joint feels."""

from typing import Unpack

import shapely

from tilefolio.catalog.path import polyline
from tilefolio.common.context import Context
from tilefolio.common.errors import option
from tilefolio.common.language import figures, speaking, tr
from tilefolio.common.options import declared
from tilefolio.common.output import Target
from tilefolio.generator.cut.box import cut_path
from tilefolio.generator.cut.files import save_sheets, settings_for
from tilefolio.generator.cut.options import MachineOptions
from tilefolio.generator.cut.report import CutReport
from tilefolio.generator.cut.settings import Settings
from tilefolio.generator.cut.sheets import sheets_of
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Style, rectangle
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.geometry import Contours, area_of, grown, outlines
from tilefolio.generator.parts.lettering import label
from tilefolio.generator.parts.part import Part

CLEARANCES = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
_PLATE = Rect(0, 0, 100, 56)
_STRIPS, _ROW = 10, Rect.at(6, 16, 60, 12)
_KEY = Rect.at(78, 9, 8, 22)
_SLOT_DEPTH, _SLOT_PITCH = 11, 13.5
JOINT_GRIPS = (0, 0.05, 0.1, 0.15, 0.2, 0.25)
_FINGER, _NOTCH_PITCH = 8, 16


def _gauge(settings: Settings) -> Part:
    """The strips' cuts lie on their nominal lines; all else has the kerf applied."""
    slots, scores = [], _captions(settings)
    for index, clearance in enumerate(CLEARANCES):
        x = _PLATE.centre[0] + (index - len(CLEARANCES) // 2) * _SLOT_PITCH
        half, top = _KEY.width / 2 + clearance, _PLATE.bottom - _SLOT_DEPTH
        slots.append(shapely.box(x - half, top, x + half, _PLATE.bottom + 1))
        scores.append(label(settings.lettering_font, figures(clearance), (x, top - 1.6), 3.6))
    plate = area_of(rectangle(_PLATE, Style(), 2).contours) - shapely.union_all(slots)
    shape = grown(plate, settings.kerf / 2)
    row = polyline(_ROW.corners)
    between = tuple(
        polyline([(strip.left, strip.top), (strip.left, strip.bottom)], closed=False)
        for strip in _ROW.cells(1, _STRIPS)[1:]
    )
    # The key lies in a window of its own, whose cut is that of the key.
    key = rectangle(_KEY.inset(-settings.kerf / 2), Style(), 1).contours
    return Part("fit test", shape, outlines(shape), (row, *key), between, tuple(scores), plate=True)


def _joint(settings: Settings) -> list[Part]:
    """A comb of notches and one finger, each as deep as the sheet is thick, as on a box."""
    ply, font, middle = settings.thickness, settings.lettering_font, _PLATE.centre[0]
    heading = tr("joint grip, for a sheet of {thickness} mm", thickness=ply)
    notches, scores = [], [label(font, heading, (middle, ply + 11), 3.6, 90)]
    for index, grip in enumerate(JOINT_GRIPS):
        x, half = middle + (index - (len(JOINT_GRIPS) - 1) / 2) * _NOTCH_PITCH, (_FINGER - grip) / 2
        notches.append(shapely.box(x - half, -1, x + half, ply))
        scores.append(label(font, figures(grip), (x, ply + 5), 3.6))
    comb = shapely.box(0, 0, _PLATE.width, ply + 14) - shapely.union_all(notches)
    finger = shapely.box(-_FINGER / 2, 0, _FINGER / 2, ply) | shapely.box(-8, ply, 8, ply + 14)
    name = label(font, tr("finger"), (0, ply + 8), 3.6, 13)
    return [
        Part.of("joint comb", cut_path(comb, settings.kerf), scores=tuple(scores), plate=True),
        Part.of("joint finger", cut_path(finger, settings.kerf), scores=(name,), plate=True),
    ]


def _captions(settings: Settings) -> list[Contours]:
    middle, font = _ROW.centre[0], settings.lettering_font
    kerf = tr("kerf = ({width} − all strips) ÷ {count}", width=_ROW.width, count=_STRIPS)
    clearance = tr("clearance = slot + kerf − {kerf}", kerf=settings.kerf)
    return [
        label(font, tr("Fit test, {width} mm wide", width=_PLATE.width), (middle, 7.5), 4.6, 66),
        label(font, kerf, (middle, _ROW.top - 2), 3.6, 66),
        label(font, tr("key"), (_KEY.centre[0], _KEY.top - 2.2), 3.6, 22),
        label(font, clearance, (_PLATE.centre[0], 37), 3.6, 90),
    ]


def write_fit_test(
    path: Target,
    *,
    preview: Target | None = None,
    context: Context | None = None,
    **options: Unpack[MachineOptions],
) -> CutReport:
    """Write the fit test as .svg or .dxf, or a picture of it as .png or .pdf."""
    with context or Context(), speaking(options.get("language"), options.get("phrases")):
        settings = settings_for(path, preview, options)
        refuse_unused(options, sorted(options.keys() - declared(MachineOptions)), "on the fit test")
        words = [
            tr("Fit test"),
            tr("The plate should come out {a} x {b} mm.", a=_PLATE.width, b=_PLATE.height),
            tr(
                "Push the {count} strips together and measure across them: "
                "kerf = ({width} - that) / {count}.",
                count=_STRIPS,
                width=_ROW.width,
            ),
            tr(
                "Slide the key into the slots and pick the one that feels right: "
                "clearance = its number + your kerf - {kerf}.",
                kerf=settings.kerf,
            ),
            tr(
                "For a box, set the finger in the comb’s notches at a right angle, and pick one "
                "that holds it: joint grip = its number - 2 x (your kerf - {kerf}). If the finger "
                "doesn’t end flush, the sheet isn’t {thickness} mm thick.",
                kerf=settings.kerf,
                thickness=settings.thickness,
            ),
            tr(
                "A kerf of {kerf} mm is already applied, except to the strips: "
                "turn the laser software's own kerf offset off.",
                kerf=settings.kerf,
            ),
        ]
        advice = f"Choose a larger {option('bed')}."
        sheets = sheets_of([_gauge(settings), *_joint(settings)], settings, words, advice, context)
        return save_sheets(sheets, path, preview)
