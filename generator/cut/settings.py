"""The settings of a cut: its options, merged with a machine's file and a material's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from tilefolio.common.errors import InputError, option
from tilefolio.common.options import declared
from tilefolio.common.yamlfile import Node
from tilefolio.generator.cut.options import BoxOptions, CutOptions
from tilefolio.generator.layouts.bundled import read_named
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.options import BOX, checked, length, resolved

CUT_FORMATS = ("svg", "dxf")
_FILLS = ("#000000", "#00ff00", "#ff00ff", "#00ffff", "#ffff00")


def _formats(node: Node) -> tuple[str, ...]:
    if not node.items():
        raise node.expected("svg, dxf or both")
    return tuple(each.choice(CUT_FORMATS) for each in node.items())


_MATERIAL: dict[str, Callable[[Node], Any]] = {
    **dict.fromkeys(("kerf", "clearance", "min_feature", "spacing", "thickness"), Node.length),
    "joint_grip": Node.length,
    "bed": Node.size,
}
_MACHINE: dict[str, Callable[[Node], Any]] = {
    **_MATERIAL,
    **dict.fromkeys(("cut_colour", "score_colour", "inner_colour", "hole_colour"), Node.colour),
    "engrave_colour": Node.colour,
    "stroke": Node.length,
    "formats": _formats,
}


@dataclass(frozen=True, kw_only=True)
class Settings(KitDesign):
    """A kit's design, and how a laser is to cut it."""

    solution: int | None
    economy: bool
    quick: bool | None
    thickness: float
    joint_grip: float
    insert_size: tuple[float, float]
    insert_depth: float
    machine: str | None  # its title
    material: str | None
    notes: tuple[str, ...]
    raster_note: str = ""  # how the machine's software engraves an SVG's filled labels
    formats: tuple[str, ...] = CUT_FORMATS  # those that the machine's software imports
    file_format: str = "svg"  # that of the file being written
    stroke: float = 0.025
    score_colour: str = "#0000ff"
    cut_colour: str = "#ff0000"
    inner_colour: str | None = None  # None stands for the cut colour
    hole_colour: str | None = None
    engrave_colour: str | None = None

    @property
    def fill_colour(self) -> str:
        """The colour of engravings. Software that sorts by colour alone would cut them if a
        line had the same.
        """
        lines = (self.score_colour, self.cut_colour, self.inner_colour, self.hole_colour)
        return next(each for each in (self.engrave_colour, *_FILLS) if each and each not in lines)


def _read_profile(kind: str, name: str | PathLike[str], preset: dict[str, Any]) -> None:
    """Add the settings in a "machine" or "material" file to `preset`."""
    readers, file = _MACHINE if kind == "machine" else _MATERIAL, read_named(kind, name)
    fields = file.fields(("title", "note", *["raster_note"] * (kind == "machine"), *readers))
    words = {key: " ".join(fields.pop(key).text().split()) for key in {*fields} - {*readers}}
    if not fields:
        raise file.error(f"this {kind} sets nothing. Give any of: {', '.join(readers)}.")
    preset[kind] = words.get("title", Path(name).stem)
    preset["notes"] += (words["note"],) if words.get("note") else ()
    preset |= {key: words[key] for key in words.keys() & {"raster_note"}}
    ranges = declared(CutOptions) | {"stroke": length("", None, 0.001, 1)}
    for key, node in fields.items():
        value = readers[key](node)
        try:
            preset[key] = checked(ranges[key], value) if key in ranges else value
        except InputError as error:
            raise node.error(f"'{node.key}' {error.cause}") from None


def settings_from(options: Mapping[str, Any]) -> Settings:
    """Options win over the material, and the material over the machine."""
    given = {key: value for key, value in options.items() if value is not None}
    preset: dict[str, Any] = {"notes": ()}
    for kind in "machine", "material":
        if kind in given:
            _read_profile(kind, given.pop(kind), preset)
    settings = Settings(**resolved(CutOptions, given, preset))
    economy, parts = option("economy"), option("parts")
    if settings.score_colour in (settings.cut_colour, settings.inner_colour, settings.hole_colour):
        raise InputError(
            f"cuts and scores are both {settings.score_colour}, so the laser couldn't tell them "
            "apart. Change a colour in the machine's profile."
        )
    if settings.engrave_colour not in (None, settings.fill_colour):
        raise InputError(
            f"engravings and lines are both {settings.engrave_colour}, so the laser couldn't tell "
            "them apart. Change a colour in the machine's profile."
        )
    if BOX not in settings.parts:
        refuse_unused(given, ("joint_grip", *declared(BoxOptions)), "without the box")
    if not settings.insert_depth:
        refuse_unused(given, ["insert_size"], f"with {option('insert_depth', '0')}")
    if settings.colours:
        refuse_unused(given, ["by_colour"], f"once {option('colours')} deals the pieces out")
    if not settings.economy:
        if settings.solution and "base" not in settings.parts:
            raise InputError(f"{option('solution')} is scored on the base. Add base to {parts}.")
        return settings
    if settings.by_colour or settings.colours:
        raise InputError(f"{economy} cuts all the pieces from one sheet, so they have one colour.")
    if "pieces" not in settings.parts:
        raise InputError(f"{economy} is a way to cut the pieces. Add pieces to {parts}.")
    refuse_unused(
        given,
        ("clearance", "slack", "min_feature"),
        f"with {economy}, where the beam alone makes every gap and point",
    )
    return replace(settings, clearance=settings.kerf, slack=0)
