"""The options of `write_fit_test` and `write_cut`. None stands for the default."""

from os import PathLike
from typing import Annotated, TypedDict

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
    thickness: Annotated[
        Length, length("Of the sheet as measured, for a box and for layers of cubes.", 3, 0.1, 100)
    ]


class BoxOptions(TypedDict, total=False):
    insert_size: Annotated[
        tuple[float, float] | str | None,
        Ranged("WxH", "The largest card that the box must hold.", "105x148", span=(10, 1000)),
    ]
    insert_depth: Annotated[
        Length, length("Room in the box for the card and a deck; 0 for none.", 12, 0, 200)
    ]


class CutOptions(KitOptions, MachineOptions, BoxOptions, total=False):
    joint_grip: Annotated[
        Length, length("How much wider the box's fingers are than their notches.", 0, 0, 0.5)
    ]
    solution: Annotated[int | None, Ranged("N", "Score this one on the base.", span=(1, 10**12))]
    economy: Annotated[bool | None, Option("", "Cut the pieces in their frame, each edge once.")]
    quick: Annotated[bool | None, Option("", "Nest roughly: faster, but uses more material.")]
    by_colour: Annotated[bool | None, Option("", "A sheet for each of the puzzle's colours.")]
    colours: Annotated[int | None, Ranged("N", "Deal the pieces out to N colours.", span=(1, 100))]
