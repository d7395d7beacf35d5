"""The choices that decide the shapes of printed parts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tilefolio.common.errors import InputError, option
from tilefolio.common.output import Target, output_format
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.model.options import ModelOptions
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.options import resolved

FORMATS = ("3mf", "stl")
_LEAST_CHAMFER = 0.02  # mm. Without any, cubes that share only an edge would pinch the surface.


@dataclass(frozen=True, kw_only=True)
class ModelDesign(KitDesign):
    bed: tuple[float, float]
    thickness: float
    chamfer: float
    split: bool | None
    joint_gap: float
    separate: bool | None
    assembled: bool | None
    smallest_type = 3  # a nozzle can't draw finer letters
    qr_module = 1.2  # three lines of a 0.4 mm nozzle
    link_parts = KitDesign.link_parts | {"tray"}  # a printed tray has its base

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.assembled:
            for_printing = (
                "split",
                "separate",
                "parts",
                "sets",
                "labels",
                "spacing",
                "brand",
                "link",
            )
            refuse_unused(self.given, for_printing, f"with {option('assembled')}")
        if not self.split:
            refuse_unused(self.given, ["joint_gap"], f"without {option('split')}")
        if self.separate:
            refuse_unused(self.given, ["sets"], f"with {option('separate')}")

    def chamfer_within(self, *lengths: float) -> float:
        """The chamfer, made smaller where it would take much of one of these lengths."""
        return max(_LEAST_CHAMFER, min(self.chamfer, *(each / 4 for each in lengths)))

    def check_chamfer(self, possible: float) -> None:
        """The default chamfer gives way on small parts, but one that was asked for does not."""
        if "chamfer" in self.given and self.chamfer > possible + 1e-9:
            raise InputError(
                f"{option('chamfer')} would take too much of these parts. The most is "
                f"{math.floor(possible * 100) / 100:g} mm."
            )


def design_for(
    path: Target, preview: Target | None, options: Mapping[str, Any], solid: bool = False
) -> ModelDesign:
    """Check the options and the targets. Call it before long work."""
    output_format(path, FORMATS)
    if preview is not None:
        output_format(preview, ("png",))
    return design_from(options, solid)


def design_from(options: Mapping[str, Any], solid: bool) -> ModelDesign:
    return ModelDesign(**resolved(ModelOptions, options, {"border": 3 if solid else 6}))
