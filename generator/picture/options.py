"""The options of `write_picture`. None stands for the default."""

from collections.abc import Iterable
from typing import Annotated, TypedDict

from tilefolio.common.options import Option
from tilefolio.generator.cut.options import BoxOptions
from tilefolio.generator.parts.options import (
    BOX,
    PARTS,
    KitOptions,
    Length,
    LetteringOptions,
    Ranged,
    length,
)

FINISHES = ("wood", "acrylic", "plastic")
# With fewer distinct solutions than this, most of one is too much of a hint: they tend to differ in
# only two or three pieces.
ENOUGH_SOLUTIONS = 10


class ShownKitOptions(KitOptions, LetteringOptions, BoxOptions, total=False):
    """Those that `cut` or `model` takes too. Their defaults are that command's."""

    parts: Annotated[
        str | Iterable[str] | None,
        Option(
            "LIST",
            f"Any of {','.join(PARTS)},{BOX}. Default: all but the lid, or in plastic but the box.",
            choices=(*PARTS, BOX),
        ),
    ]
    thickness: Annotated[Length, length("Default: 3, or 6 in plastic.", None, 0.1, 100)]
    clearance: Annotated[Length, length("Default: 0.15, or 0.3 in plastic.", None, 0, 5)]
    border: Annotated[Length, length("The tray's frame. Default: the kit's.", None, 2, 500)]
    colours: Annotated[
        int | None, Ranged("N", "Deal the pieces out to N woods or colours.", span=(1, 100))
    ]


class SceneOptions(TypedDict, total=False):
    finish: Annotated[
        str | None,
        Option(
            "NAME",
            "wood or acrylic for the laser kit, plastic for the 3D model. Default: wood, and "
            "plastic for balls.",
            choices=FINISHES,
        ),
    ]
    pixels: Annotated[
        int | None, Ranged("N", "The width. The height is 3/4 of it.", 2000, span=(200, 8000))
    ]
    background: Annotated[str | None, Option("COLOUR", "Of the table.", "#ebe7e0")]
    loose: Annotated[
        int | None,
        Ranged("N", "Pieces that lie beside the tray. Default: a third.", span=(0, 1000)),
    ]
    seed: Annotated[
        int | None, Ranged("N", "Another number lays things out anew.", 0, span=(0, 10**9))
    ]


class PictureOptions(SceneOptions, ShownKitOptions, total=False):
    pass
