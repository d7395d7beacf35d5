"""Writing all of a cut's sheets, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilefolio.common.errors import InputError
from tilefolio.common.output import Target, output_format, path_of
from tilefolio.generator.cut.box import SlidingBox
from tilefolio.generator.cut.box_diagram import diagram_of
from tilefolio.generator.cut.preview import previews_of
from tilefolio.generator.cut.report import CutReport, SheetReport
from tilefolio.generator.cut.settings import CUT_FORMATS, Settings, settings_from
from tilefolio.generator.cut.sheets import CutSheet
from tilefolio.generator.cut.svg import svg_of
from tilefolio.generator.drawing.export import picture_format
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.batches import write_batches
from tilefolio.generator.parts.options import BOX

_PREVIEWS = ("pdf", "png")
_FORMATS = CUT_FORMATS + _PREVIEWS


def settings_for(
    path: Target, preview: Target | None, options: Mapping[str, Any], diagram: Target | None = None
) -> Settings:
    """Check the options and the targets. Call it before long work."""
    kind, settings = picture_format(path, _FORMATS), settings_from(options)
    if preview is not None:
        picture_format(preview, _PREVIEWS)
    if diagram is not None:
        picture_format(diagram, _PREVIEWS)
        if BOX not in settings.parts:
            refuse_unused({"diagram": diagram}, ["diagram"], "without the box")
    if kind not in settings.formats + _PREVIEWS:
        cause = f"{settings.machine} doesn't import {kind.upper()}"
        raise InputError(f"{cause}. Write an .{settings.formats[0]} file.", path_of(path))
    return replace(settings, file_format=kind)


def _contents(kind: str, sheets: Sequence[CutSheet]) -> list[bytes]:
    if kind == "dxf":
        from tilefolio.generator.cut.dxf import dxf_of

        return list(map(dxf_of, sheets))
    return list(map(svg_of, sheets)) if kind == "svg" else previews_of(sheets, kind)


def save_sheets(
    sheets: Sequence[CutSheet],
    path: Target,
    preview: Target | None,
    diagram: tuple[Target, SlidingBox] | None = None,
) -> CutReport:
    """Several sheets are F-1, F-2 and so on, or the pages of a PDF."""
    targets = {path: _FORMATS} | ({} if preview is None else {preview: _PREVIEWS})
    outputs = [(to, _contents(output_format(to, kinds), sheets)) for to, kinds in targets.items()]
    if diagram:
        target, box = diagram
        outputs.append((target, diagram_of(box, output_format(target, _PREVIEWS))))
    files = write_batches(*outputs)
    homes = files[0] if files[0][1:] else [path_of(path)] * len(sheets)
    reports = tuple(map(SheetReport.of, sheets, homes))
    written = tuple(each for own in files for each in own)
    return CutReport(
        sheets[0].description, reports, written, diagram=diagram and path_of(diagram[0])
    )
