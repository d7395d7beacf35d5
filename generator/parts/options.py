"""The options that shape a kit, however it is made, and the checking of their values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Annotated, Any

from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.language import LanguageOptions
from tilefolio.common.lengths import parse_length, parse_size
from tilefolio.common.options import Option, declared
from tilefolio.generator.options import BrandOptions, LinkOptions

Length = float | str | None  # millimetres, or text such as "0.5in"
PARTS = ("pieces", "tray", "base", "lid")
BOX = "box"  # a part that "all" leaves out
MARK_STYLES = ("symbols", "tabs")


@dataclass(frozen=True)
class Ranged(Option):
    """A length, a size or a count, with the least and the most that it may be."""

    span: tuple[float, float] = (0, 0)


def length(text: str, default: float | None, least: float, most: float) -> Ranged:
    return Ranged("LENGTH", text, default, span=(least, most))


class LetteringOptions(LanguageOptions, total=False):
    font: Annotated[
        str | PathLike[str] | None,
        Option("FILE", "A TrueType font, for characters that Noto Sans lacks."),
    ]


class KitOptions(BrandOptions, LinkOptions, total=False):
    parts: Annotated[
        str | Iterable[str] | None,
        Option(
            "LIST", f"Any of {','.join(PARTS)},{BOX}.", "pieces,tray,base", choices=(*PARTS, BOX)
        ),
    ]
    unit: Annotated[
        Length, length("The grid's unit, such as 20mm. Default: by the puzzle.", None, 0.1, 1000)
    ]
    width: Annotated[Length, length("The tray's width, instead of the unit.", None, 1, 10_000)]
    clearance: Annotated[Length, length("The gap between finished parts.", 0.15, 0, 5)]
    slack: Annotated[Length, length("More gap along the tray's edge.", 0, 0, 20)]
    min_feature: Annotated[Length, length("Thinner points are blunted.", 1, 0, 20)]
    border: Annotated[Length, length("The width of the tray's frame.", 12, 2, 500)]
    notches: Annotated[int | None, Ranged("N", "Finger notches, up to 4.", 0, span=(0, 4))]
    title: Annotated[str | None, Option("TEXT", "On the base and lid. Default: the puzzle's.")]
    labels: Annotated[
        bool | None,
        Option("", "Put its letter on each piece. Default: one-sided pieces only.", negatable=True),
    ]
    marks: Annotated[
        str | None,
        Option(
            "STYLE",
            "How edges show their marks: symbols, or tabs and sockets that only fit if they match.",
            MARK_STYLES[0],
            choices=MARK_STYLES,
        ),
    ]
    sets: Annotated[int | None, Ranged("N", "Make this many kits at once.", 1, span=(1, 1000))]


def part_words(value: str | Iterable[str]) -> list[str]:
    """The parts as they were named, with "all" not yet expanded."""
    text = value if isinstance(value, str) else " ".join(value)
    return text.casefold().replace(",", " ").split()


def _part_names(value: str | Iterable[str]) -> tuple[str, ...]:
    words = part_words(value)
    for word in words or [""]:
        if word not in (*PARTS, BOX, "all"):
            raise InputError(f"there is no part '{word[:40]}'. {suggestion(word, (*PARTS, BOX))}")
    usual = tuple(part for part in PARTS if part in words or "all" in words)
    return usual + (BOX,) * (BOX in words)


def checked(declaration: Option, value: Any) -> Any:
    """The value, with its lengths in millimetres, if it is one that the option allows."""
    if not isinstance(declaration, Ranged):
        return _part_names(value) if declaration.metavar == "LIST" else value
    (least, most), is_size = declaration.span, declaration.metavar == "WxH"
    if declaration.kind is int and not (isinstance(value, int) and least <= value <= most):
        raise InputError(f"must be a whole number from {least} to {most:,}, not {value}.")
    if isinstance(value, str):
        value = parse_size(value) if is_size else parse_length(value)
    for side in value if is_size else [value]:
        if not least <= side <= most:
            raise InputError(f"must be from {least:g} to {most:,} mm, not {side:g} mm.")
    return value


def resolved(options: type, given: Mapping[str, Any], preset: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's checked value: the one given, or else the preset's, or else the default."""
    declarations, values = declared(options), dict(preset)
    if unknown := sorted(given.keys() - declarations.keys()):
        raise TypeError(f"unexpected option '{unknown[0]}'")
    for key, each in declarations.items():
        if key in LanguageOptions.__optional_keys__:  # those go to `speaking`
            continue
        value = preset.get(key, each.default) if given.get(key) is None else given[key]
        try:
            values[key] = None if value is None else checked(each, value)
        except InputError as error:
            raise InputError(f"{option(key)}: {error.cause}") from None
    values["given"] = {key: value for key, value in given.items() if value is not None}
    return values
