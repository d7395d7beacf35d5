from pathlib import Path
from typing import Annotated

from tilefolio import generator, solver
from tilefolio.common.options import Option
from tilefolio.generator.layouts.given import refuse_unused

_GRIDS = ("square", "hex", "triangle", "tan", "kite", "drafter", "disc", "dom", "cube", "ball")


def command(
    file: Annotated[Path, Option("FILE", "NAME.yaml, or CODE.po to translate, such as sv.po.")],
    *,
    grid: Annotated[
        str | None,
        Option("GRID", f"{', '.join(_GRIDS[:-1])} or {_GRIDS[-1]}.", "square"),
    ] = None,
    book: Annotated[bool, Option("", "A book file, not a puzzle file.")] = False,
    brand: Annotated[bool, Option("", "A brand file, not a puzzle file.")] = False,
    schema: Annotated[bool, Option("", "Put the JSON Schema beside it, for your editor.")] = False,
) -> None:
    """Start a puzzle file, a book file, a brand file or a translation, from a commented example."""
    if file.suffix.lower() == ".po":
        from tilefolio.common.translations import new_translation

        given = {"grid": grid, "book": book, "brand": brand, "schema": schema}
        refuse_unused(given, given, "on a translation")
        written = [new_translation(file)]
    elif brand:
        refuse_unused({"grid": grid, "book": book}, ["grid", "book"], "on a brand file")
        written = generator.new_brand(file, schema=schema)
    elif book:
        refuse_unused({"grid": grid}, ["grid"], "on a book file")
        written = generator.new_book(file, schema=schema)
    else:
        written = solver.new_puzzle(file, grid=grid or "square", schema=schema)
    print(*(f"Wrote {path}" for path in written), sep="\n")
