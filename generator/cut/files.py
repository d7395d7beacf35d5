"""Writing all of a cut's sheets, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilefolio.common.errors import InputError
from tilefolio.common.output import Target, output_format, path_of
from tilefolio.generator.cut.preview import previews_of
from tilefolio.generator.cut.report import CutReport, SheetReport
from tilefolio.generator.cut.settings import CUT_FORMATS, Settings, settings_from
from tilefolio.generator.cut.sheets import CutSheet
from tilefolio.generator.cut.svg import svg_of
from tilefolio.generator.drawing.export import picture_format
from tilefolio.generator.parts.batches import write_batches

_PREVIEWS = ("pdf", "png")
_FORMATS = CUT_FORMATS + _PREVIEWS


def settings_for(path: Target, preview: Target | None, options: Mapping[str, Any]) -> Settings:
    """Check the options and the targets. Call it before long work."""
    kind, settings = picture_format(path, _FORMATS), settings_from(options)
    if preview is not None:
        picture_format(preview, _PREVIEWS)
    if kind not in settings.formats + _PREVIEWS:
        cause = f"{settings.machine} doesn't import {kind.upper()}"
        raise InputError(f"{cause}. Write an .{settings.formats[0]} file.", path_of(path))
    return replace(settings, file_format=kind)


def _contents(kind: str, sheets: Sequence[CutSheet]) -> list[bytes]:
    if kind == "dxf":
        from tilefolio.generator.cut.dxf import dxf_of

        return list(map(dxf_of, sheets))
    return list(map(svg_of, sheets)) if kind == "svg" else previews_of(sheets, kind)


def save_sheets(sheets: Sequence[CutSheet], path: Target, preview: Target | None) -> CutReport:
    """Several sheets are F-1, F-2 and so on, or the pages of a PDF."""
    targets = {path: _FORMATS} | ({} if preview is None else {preview: _PREVIEWS})
    files = write_batches(
        *((each, _contents(output_format(each, kinds), sheets)) for each, kinds in targets.items())
    )
    homes = files[0] if files[0][1:] else [path_of(path)] * len(sheets)
    reports = tuple(map(SheetReport.of, sheets, homes))
    return CutReport(sheets[0].description, reports, tuple(each for own in files for each in own))
