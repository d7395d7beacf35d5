"""A board for `design` to cut: from a puzzle, a file without pieces, or a picture."""

import os
from pathlib import Path
from typing import Unpack

from tilefolio.catalog.format import is_catalog
from tilefolio.common.errors import InputError, option, suggestion
from tilefolio.common.limits import FILE_BYTES
from tilefolio.common.options import with_defaults
from tilefolio.common.textfile import decoded, read_start
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.logo import read_logo
from tilefolio.solver.analysis.design.options import PICTURE_GRIDS, OutlineOptions
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.model.family import Subject
from tilefolio.solver.puzzlefile.bare_boards import board_in_outline, is_bare, parse_board
from tilefolio.solver.puzzlefile.foreign.formats import is_xml
from tilefolio.solver.puzzlefile.loading import read_puzzle

PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")


def load_board(
    name_or_path: str | os.PathLike[str],
    *,
    member: str | None = None,
    **options: Unpack[OutlineOptions],
) -> Subject:
    """A puzzle for `design` to cut, whose own pieces don't matter and may be missing.

    Of a picture, all that is not white or transparent becomes about so many `cells` of a `grid`.
    """
    path = Path(name_or_path)
    if path.suffix.lower() in PICTURES:
        refuse_unused({"member": member}, ["member"], "on a picture")
        return _traced(path, **with_defaults(OutlineOptions, options))
    refuse_unused(options, options, "unless the board is an SVG, PNG or JPEG picture")
    if os.path.isfile(path) and not is_catalog(os.fspath(path)):  # noqa: PTH113 (never raises)
        data = read_start(path, FILE_BYTES.most + 1)
        is_text = len(data) <= FILE_BYTES.most and not is_xml(data)
        if is_text and is_bare(text := decoded(data, path)):
            return parse_board(text, os.fspath(name_or_path), member)
    return read_puzzle(name_or_path, member)


def _traced(path: Path, cells: int, grid: str) -> Subject:
    if grid not in PICTURE_GRIDS:
        raise InputError(
            f"{option('grid')} can't be '{grid:.40}'. {suggestion(grid, PICTURE_GRIDS)}"
        )
    if cells < 4:
        raise InputError(f"{option('cells')} must be at least 4.")
    try:
        area, box = (logo := read_logo(path)).area, logo.box
    except InputError as error:
        raise InputError(error.cause.replace("logo", "picture"), error.file, error.place) from None
    if area.area > 0.99 * box.width * box.height:
        raise InputError("shows no shape on a white or transparent ground.", path)
    return board_in_outline(area, cell_grids()[grid], cells, path.stem, os.fspath(path))
