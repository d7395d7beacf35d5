"""Writing all of a model's plates, or none, and what to say about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tilefolio.common.context import Context
from tilefolio.common.output import Target, output_format
from tilefolio.generator.drawing.geometry import shift
from tilefolio.generator.model.design import FORMATS, ModelDesign
from tilefolio.generator.model.formats import stl_of, threemf_of
from tilefolio.generator.model.plates import Body, PlacedBody, Plate, plates_of
from tilefolio.generator.parts.batches import write_batches


@dataclass(frozen=True)
class PlateReport:
    path: Path | None  # a stream has none
    parts: tuple[str, ...]  # a name for each copy
    volume: float  # in cubic millimetres

    def __str__(self) -> str:
        parts = ", ".join(self.parts) if len(self.parts) < 4 else f"{len(self.parts)} parts"
        return f"{self.path or 'Plate'}: {parts}; {self.volume / 1000:.0f} cm³"


@dataclass(frozen=True)
class ModelReport:
    """Printing it gives what the command prints."""

    description: tuple[str, ...]
    plates: tuple[PlateReport, ...]
    files: tuple[Path, ...]  # previews included
    unit: float | None = None  # None for the fit test

    def __str__(self) -> str:
        own = {plate.path for plate in self.plates}
        previews = (f"{path}: preview" for path in self.files if path not in own)
        return "\n".join([*self.description, *map(str, self.plates), *previews])


def _report(plate: Plate, path: Path | None) -> PlateReport:
    bodies = [body for body, _ in plate]
    volume = sum(body.solid.volume() for body in bodies)
    return PlateReport(path, tuple(body.name for body in bodies), volume)


def _plates(bodies: Sequence[Body], design: ModelDesign, context: Context) -> list[Plate]:
    if design.assembled:
        boxes = np.array([body.solid.bounding_box() for body in bodies])
        middle = (boxes[:, :2].min(axis=0) + boxes[:, 3:5].max(axis=0)) / 2
        centred = shift(*(np.divide(design.bed, 2) - middle).tolist())
        return [[PlacedBody(body, centred) for body in bodies]]
    if not design.separate:
        return plates_of(bodies, design, context)
    named = (f"{body.name}{f' × {body.copies}' * (body.copies > 1)}" for body in bodies)
    alone = (replace(body, name=name, copies=1) for body, name in zip(bodies, named, strict=True))
    return [plates_of([body], design, context)[0] for body in alone]


def save_bodies(
    bodies: Sequence[Body],
    design: ModelDesign,
    words: Sequence[str],
    targets: tuple[Target, Target | None],
    context: Context,
) -> ModelReport:
    """`words` are the title and the description, and `targets` the path and the preview."""
    (title, *description), (path, preview) = words, targets
    plates, models = _plates(bodies, design, context), []
    for plate in plates:
        context.check()
        is_stl = output_format(path, FORMATS) == "stl"
        models.append(stl_of(plate) if is_stl else threemf_of(plate, title, " ".join(description)))
    outputs = [(path, models)]
    if preview is not None:
        from tilefolio.generator.model.preview import preview_of

        outputs.append((preview, [preview_of(plate, design.bed, context) for plate in plates]))
    files = write_batches(*outputs)
    homes: Sequence[Path | None] = files[0] or [None]
    reports = tuple(map(_report, plates, homes))
    return ModelReport(tuple(description), reports, tuple(each for own in files for each in own))
