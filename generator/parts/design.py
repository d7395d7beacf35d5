"""The choices that decide the shapes of a kit's parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import CUT_PARTS
from tilefolio.generator.drawing.fonts import Font, read_face
from tilefolio.generator.drawing.qr import checked_link
from tilefolio.generator.layouts.brand import Brand, read_brand
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.options import BOX


@dataclass(frozen=True, kw_only=True)
class KitDesign:
    """Lengths are in millimetres. With a kerf of 0, the outlines are those of finished parts."""

    parts: tuple[str, ...]
    unit: float | None
    width: float | None
    clearance: float
    slack: float
    min_feature: float
    border: float
    notches: int
    title: str | None
    brand: str | PathLike[str] | None
    link: str | None
    labels: bool | None  # None labels the pieces that may not flip
    sets: int
    bed: tuple[float, float] | None
    spacing: float
    font: str | PathLike[str] | None
    given: Mapping[str, Any] = field(compare=False)  # the options that were not left to default
    marks: str = "symbols"
    kerf: float = 0
    by_colour: bool = False
    colours: int | None = None
    smallest_type: ClassVar[float] = 2.2  # the size of engraved small print, in mm to the em
    qr_module: ClassVar[float] = 0.8  # mm; coarser than a beam and than wood's grain
    link_parts: ClassVar[set[str]] = {"base", "lid", BOX}  # those that can bear a QR code

    def __post_init__(self) -> None:
        if self.unit and self.width:
            raise InputError(
                f"{option('unit')} and {option('width')} both set the size. Give one of them."
            )
        if "pieces" not in self.parts:
            refuse_unused(self.given, ("labels", "by_colour", "colours"), "without the pieces")
        if self.notches and {*self.parts} <= {"pieces", "lid"}:
            refuse_unused(self.given, ["notches"], "without the tray")
        if not {"tray", "lid", BOX} & {*self.parts}:
            refuse_unused(self.given, ["brand"], "without a tray, a lid or a box")
        if self.link is not None:
            object.__setattr__(self, "link", checked_link(self.link))
        if not self.link_parts & {*self.parts}:
            refuse_unused(self.given, ["link"], "without a base, a lid or a box")
        self.lettering_font, self.maker  # noqa: B018 (a bad file fails now, not after a search)
        if self.bed and min(self.bed) < 2 * self.spacing + 1:
            raise InputError(f"{option('spacing')} at the bed's edges leaves no room on it.")
        least = self.clearance / 2 + self.slack + max(2 * self.tip + 0.5, 1.5)
        if self.border < least:
            raise InputError(
                f"{option('border')}: the frame would break. Make it {least:g} mm or more."
            )

    def check_count(self, parts: int) -> None:
        """Raise if all the sets together, with this many parts each, pass the limit on parts."""
        fewer = f"Make fewer {option('sets')}, or lower the puzzle's copies."
        CUT_PARTS.check(parts * self.sets, advice=fewer)

    @cached_property
    def lettering_font(self) -> Font:
        own = read_face(named_file(str(self.font), Path())) if self.font else None
        return Font("bold", own)

    @cached_property
    def maker(self) -> Brand | None:
        return read_brand(self.brand) if self.brand else None

    @property
    def tip(self) -> float:
        """The radius of a blunted point. A beam leaves its own radius in an inside corner."""
        return max(self.min_feature, self.kerf) / 2
