"""The picture of a finished puzzle, for a shop's page."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_of_balls, is_solid
from tilefolio.common.colours import parse_colour
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.language import speaking
from tilefolio.common.options import declared
from tilefolio.common.output import Target, output_format, write_files
from tilefolio.generator.figures.spoilers import showable
from tilefolio.generator.parts.options import resolved
from tilefolio.generator.picture.arrangement import arranged
from tilefolio.generator.picture.kits import FinishedCut, FinishedKit, FinishedModel
from tilefolio.generator.picture.options import (
    ENOUGH_SOLUTIONS,
    FINISHES,
    PictureOptions,
    SceneOptions,
    ShownKitOptions,
)
from tilefolio.generator.picture.rendering import render

_FLAT_VIEW, _SOLID_VIEW = 50, 34  # degrees above the table
_CANDIDATES = 50


@dataclass(frozen=True)
class PictureReport:
    """Printing it gives what the command prints."""

    files: tuple[Path, ...]  # a stream has none
    size: tuple[int, int]
    finish: str
    solved: bool  # the tray holds a solution, or most of one

    def __str__(self) -> str:
        name = self.files[0] if self.files else "Picture"
        line = f"{name}: {self.size[0]} x {self.size[1]} pixels, in {self.finish}"
        return line if self.solved else f"{line}; no piece is laid, so it gives nothing away"


def scene_options(path: Target, options: dict[str, Any]) -> dict[str, Any]:
    """The checked values of the options that aren't the kit's. Call it before long work."""
    output_format(path, ("png",))
    values = resolved(PictureOptions, options, {})
    if (finish := values["finish"]) not in (None, *FINISHES):
        cause = f"there is no finish '{finish[:40]}'. {suggestion(finish, FINISHES)}"
        raise InputError(f"{option('finish')}: {cause}")
    try:
        values["background"] = parse_colour(values["background"])
    except InputError as error:
        raise InputError(f"{option('background')}: {error.cause}") from None
    return {name: values[name] for name in declared(SceneOptions)}


def _shown(catalog: Catalog, seed: int) -> tuple[int, ...]:
    """The solution to lay in the tray, or none. Of a solid, it is one that comes apart."""
    ways = {member.name: member.counts.distinct for member in catalog.members}
    apart = {each.solution for each in catalog.disassemblies if each.comes_apart}
    numbers = [
        each.solution
        for each in showable(catalog, _CANDIDATES)
        if ways.get(each.member, catalog.counts.distinct) >= ENOUGH_SOLUTIONS
    ]
    if catalog.disassemblies:
        numbers = [n for n in numbers if n in apart and 2 * len(apart) >= ENOUGH_SOLUTIONS]
    return catalog.solutions[numbers[seed % len(numbers)]] if numbers else ()


def write_picture(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    **options: Unpack[PictureOptions],
) -> PictureReport:
    """Write a .png of the finished kit or model. The options are those of `tilefolio picture`.

    The tray holds most of a solution if the catalog has one to spare. Otherwise it is empty.
    """
    scene = scene_options(path, dict(options))
    finish = scene["finish"] or ("plastic" if is_of_balls(catalog) else "wood")
    elevation = _SOLID_VIEW if is_solid(catalog) else _FLAT_VIEW
    given = {key: value for key, value in options.items() if key in declared(ShownKitOptions)}
    with context or Context() as context, speaking(options.get("language"), options.get("phrases")):
        solution = _shown(catalog, scene["seed"])
        if scene["loose"] is not None and not solution:
            cause = "would have no effect: every piece is loose, to give nothing away."
            raise InputError(f"{option('loose')} {cause}")
        kit: FinishedKit = (
            FinishedModel(catalog, given)
            if finish == "plastic"
            else FinishedCut(catalog, given, finish == "wood")
        )
        things = arranged(kit, solution, scene["loose"], elevation, scene["seed"])
        picture = render(things, scene["pixels"], elevation, scene["background"], context)
    picture.save(stream := io.BytesIO(), "png", compress_level=2)
    [files] = write_files((path, [stream.getvalue()]))
    return PictureReport(tuple(files), picture.size, finish, bool(solution))
