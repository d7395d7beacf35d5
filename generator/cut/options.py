"""The options of `write_fit_test` and `write_cut`. None stands for the default."""

from os import PathLike
from typing import Annotated

from tilefolio.common.options import Option
from tilefolio.generator.parts.options import KitOptions, Length, LetteringOptions, Ranged, length


def _profile(*names: str) -> Option:
    return Option("NAME|FILE", f"{', '.join(names)}, or a YAML file.", choices=names)


class MachineOptions(LetteringOptions, total=False):
    machine: Annotated[
        str | PathLike[str] | None,
        _profile("lightburn", "glowforge", "k40", "epilog", "ponoko", "service"),
    ]
    material: Annotated[
        str | PathLike[str] | None,
        _profile("acrylic-3mm", "plywood-3mm", "mdf-3mm", "card-1mm"),
    ]
    kerf: Annotated[Length, length("The whole width that the beam removes.", 0.2, 0, 5)]
    bed: Annotated[
        tuple[float, float] | str | None,
        Ranged("WxH", "The sheet, such as 300x200. Default: one for all.", span=(10, 100_000)),
    ]
    spacing: Annotated[Length, length("Between parts, and at the edges.", 2, 0.1, 100)]


class CutOptions(KitOptions, MachineOptions, total=False):
    thickness: Annotated[Length, length("Of the material, for layers of cubes.", 3, 0.1, 100)]
    solution: Annotated[int | None, Ranged("N", "Score this one on the base.", span=(1, 10**12))]
    economy: Annotated[bool | None, Option("", "Cut the pieces in their frame, each edge once.")]
    quick: Annotated[bool | None, Option("", "Nest roughly: faster, but uses more material.")]
    by_colour: Annotated[bool | None, Option("", "A sheet for each of the puzzle's colours.")]
    colours: Annotated[int | None, Ranged("N", "Deal the pieces out to N colours.", span=(1, 100))]
