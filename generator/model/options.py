"""The options of `write_model_fit_test` and `write_model`. None stands for the default."""

from typing import Annotated

from tilefolio.common.options import Option
from tilefolio.generator.parts.options import KitOptions, Length, LetteringOptions, Ranged, length


class PrinterOptions(LetteringOptions, total=False):
    chamfer: Annotated[Length, length("Taken off each edge.", 0.5, 0, 5)]
    bed: Annotated[
        tuple[float, float] | str | None,
        Ranged("WxH", "The printer's bed.", "210x210", span=(10, 100_000)),
    ]
    spacing: Annotated[Length, length("Between parts, and at the bed's edges.", 3, 0.1, 100)]


class ModelOptions(KitOptions, PrinterOptions, total=False):
    thickness: Annotated[Length, length("Of flat pieces.", 6, 1, 100)]
    clearance: Annotated[Length, length("The gap between finished parts.", 0.3, 0, 5)]
    border: Annotated[
        Length, length("The tray's wall. Default: 6, and 3 for solids.", None, 2, 500)
    ]
    split: Annotated[
        bool | None, Option("", "Split pieces that need support into parts that snap together.")
    ]
    joint_gap: Annotated[Length, length("Between a snap pin and its socket.", 0.1, 0, 0.25)]
    separate: Annotated[bool | None, Option("", "Write one file for each shape.")]
    assembled: Annotated[bool | None, Option("", "Instead of parts, the pieces put together.")]
