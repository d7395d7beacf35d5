"""Checks that every index, number and path in a catalog is usable.

They spare the rest of the program from checking. Whether the catalog is true is for `verify`.
"""

import math
import re
from calendar import monthrange
from collections.abc import Iterator, Sized
from operator import attrgetter
from typing import Any

import numpy as np

from tilefolio.catalog.disassembly import stages_of
from tilefolio.catalog.format import CHALLENGE_KINDS, FAMILIES, LEVELS
from tilefolio.catalog.marks import picture_of
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import bounds, parse_path
from tilefolio.catalog.rings import Rings
from tilefolio.catalog.space import STEPS, is_solid
from tilefolio.common import limits
from tilefolio.common.errors import InputError

_FARTHEST = 1e6
_SMALLEST = 0.01

# Each table names values by their keys, parted by spaces. [] stands for every item of a list.
_REGION = "rings.structures[].regions[]"
_NOT_EMPTY = """pieces pieces[].name board.path board.cells[].path glyphs[].path key.rows
    marks[].name    board.open[].path    rings.segments[].path rings.structures[].regions"""
_OUTLINES = f"""board.path board.frame board.cells[].path board.open[].path glyphs[].path
    members[].path rings.segments[].path {_REGION}.path board.marks[].path glyphs[].marks[].path"""
_LINES = f"board.lines glyphs[].lines rings.grids[].lines {_REGION}.border"
_MOTIONS = f"symmetries[].matrix partial_symmetries[].matrix {_REGION}.to_base"
_UNIQUE = "board.cells[].text pieces[].name pieces[].letter members[].name marks[].name"
_RANGES = {
    f"""board.cells[].centre board.cells[].coordinates glyphs[].label glyphs[].anchor glyphs[].tilt
    glyphs[].cells glyphs[].corners placements[].at rings.grids[].tilt rings.segments[].centre
    board.marks[].centre board.marks[].side board.marks[].cell glyphs[].marks[].centre
    glyphs[].marks[].side glyphs[].marks[].cell
    board.open[].centre {_REGION}.tilt {_REGION}.positions {_MOTIONS}""": (
        -_FARTHEST,
        _FARTHEST,
    ),
    """board.cells[].choices board.pitch board.spare.fewest board.spare.most
    pieces[].copies""": (0, _FARTHEST),
    """counts.distinct counts.total members[].counts.distinct members[].counts.total
    members[].listed""": (0, math.inf),
    "disassemblies[].moves[].direction challenges[].moves[].direction": (-2, 2),
    "disassemblies[].moves[].steps challenges[].moves[].steps": (0, _FARTHEST),
    "numbers": (1, math.inf),
    "members[].weekday": (0, 6),
    "challenges[].series challenges[].step challenges[].layers": (0, _FARTHEST),
    "challenges[].effort": (0, 1e300),
    "challenges[].level": (LEVELS[0], LEVELS[-1]),
}
# By what they stand for, and the list that they point into.
_INDICES = {
    ("cell", "board.cells"): """board.cells[].tied_to board.cells[].points board.spare.cells
        placements[].cells members[].open glyphs[].places""",
    ("glyph", "glyphs"): "placements[].glyph key.rows[] glyphs[].back",
    ("placement", "placements"): """fixed symmetries[].placements challenges[].given
        challenges[].hint rings.solutions[].kites disassemblies[].moves[].placements""",
    ("solution", "solutions"): "challenges[].solution disassemblies[].solution",
    ("grid", "rings.grids"): "rings.segments[].grid",
    ("structure", "rings.structures"): "rings.solutions[].structure",
}


def validate(catalog: Catalog) -> None:
    """Raise InputError, with the place, at the first value that can't be used."""
    limits.CELLS.check(len(catalog.board.cells), place="board.cells")
    limits.PIECES.check(len(catalog.pieces), place="pieces")
    limits.PLACEMENTS.check(len(catalog.placements), place="placements")
    limits.PLACEMENTS.check(len(catalog.glyphs), place="glyphs")
    limits.NESTING.check(_depth(catalog.puzzle.definition), place="puzzle.definition")
    for place, value in _values(catalog, _NOT_EMPTY):
        _need(value, place, "is empty")
    for keys in _OUTLINES, _LINES:
        for place, value in _values(catalog, keys):
            _path(value, place, outline=keys is _OUTLINES)
    for keys, span in {**_RANGES, "board.cells[].text": (0, 4 * limits.CELLS.most)}.items():
        for place, value in _values(catalog, keys):
            _need(_within(value, *span), place, "is out of range")
    axes = 3 if is_solid(catalog) else 2
    for place, matrix in _values(catalog, _MOTIONS):
        _need(len(matrix) == axes * (axes + 1), place, f"needs {axes * (axes + 1)} numbers")
        linear = np.reshape(matrix[:-axes], (axes, axes))
        strain = np.abs(linear @ linear.T - np.eye(axes)).max()
        _need(strain < 1e-3, place, "must turn, mirror or move without stretching")
    for (what, items), keys in _INDICES.items():
        for place, value in _values(catalog, keys):
            _indices(value, attrgetter(items)(catalog), what, place)
    for key in _UNIQUE.split():
        seen: dict[object, str] = {}
        for place, value in _values(catalog, key):
            _need(not value or value not in seen, place, f"repeats {seen.get(value)}")
            seen[value] = place
    _pieces(catalog)
    _marks(catalog)
    _lengths(catalog)
    _members(catalog)
    _challenges(catalog)
    if is_solid(catalog):
        _solid(catalog)
    _disassemblies(catalog)
    if catalog.rings is not None:
        _rings(catalog, catalog.rings)


def _values(record: object, keys: str, within: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that the keys name, with its place in the file. None is left out."""
    for key in keys.split():
        first, _, rest = key.partition(".")
        name = first.removesuffix("[]")
        value = getattr(record, name)
        for index, item in [(0, value)] if name == first else enumerate(value):
            place = within + name + ("" if name == first else f"[{index}]")
            if item is not None:
                yield from _values(item, rest, f"{place}.") if rest else [(place, item)]


def _need(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise InputError(cause, place=place)


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _within(value: Any, least: float, most: float) -> bool:
    if isinstance(value, tuple):
        return all(_within(item, least, most) for item in value)
    return bool(least <= value <= most)


def _indices(value: int | tuple[int, ...] | None, items: Sized, what: str, place: str) -> None:
    for index in value if isinstance(value, tuple) else [value]:
        if index is not None and not 0 <= index < len(items):
            cause = f"there is no {what} {index}: there are {len(items)}, numbered from 0"
            raise InputError(cause, place=place)


def _one_each(values: Sized, items: Sized, what: str, place: str) -> None:
    cause = f"needs {len(items)} entries, one for each {what}, but has {len(values)}"
    _need(len(values) == len(items), place, cause)


def _path(data: str, place: str, outline: bool) -> None:
    try:
        contours = parse_path(data)
    except ValueError as error:
        raise InputError(f"is not usable path data: {error}", place=place) from None
    _need(contours or not (outline and data), place, "is empty")
    for contour in contours if outline else ():
        _need(contour.closed, place, "each outline must end with Z")
        left, top, right, bottom = box = bounds([contour])
        _need(min(right - left, bottom - top) >= _SMALLEST, place, "encloses nothing")
        _need(_within(box, -_FARTHEST, _FARTHEST), place, "is out of range")


def _pieces(catalog: Catalog) -> None:
    names, drawn = {piece.name for piece in catalog.pieces}, {g.piece for g in catalog.glyphs}
    for place, piece in _values(catalog, "pieces[]"):
        _need(piece.name in drawn, place, f"no glyph shows the piece {piece.name!r}")
        _need(0 <= piece.fewest <= piece.copies, f"{place}.min_copies", "must be from 0 to copies")
    for place, colour in _values(catalog, "pieces[].colour marks[].colour"):
        _need(re.fullmatch("#[0-9a-fA-F]{6}", colour), place, "must be written like #ff8800")
    for place, value in _values(catalog, "glyphs[].piece challenges[].pieces members[].pieces"):
        for name in [value] if isinstance(value, str) else value:
            _need(name in names, place, f"there is no piece {name!r}")
    for place, placement in _values(catalog, "placements[]"):
        _need(catalog.glyphs[placement.glyph].piece, place, "its glyph shows no piece")
        _need(placement.cells or not catalog.board.cells, place, "the key 'cells' is missing")


def _marks(catalog: Catalog) -> None:
    names, board = {kind.name for kind in catalog.marks}, catalog.board
    owners = [("board", board.marks, [cell.coordinates for cell in board.cells + board.open])]
    owners += [(f"glyphs[{n}]", one.marks, [*one.cells]) for n, one in enumerate(catalog.glyphs)]
    for owner, marks, cells in owners:
        for index, mark in enumerate(marks):
            place = f"{owner}.marks[{index}]"
            _need(mark.name in names, place, f"the key 'marks' doesn't list {mark.name!r}")
            _need(mark.cell in cells, place, "lies on none of the cells")
            _need(bool(mark.path) != bool(mark.side), place, "needs either 'path' or 'side'")
            _need(not mark.side or math.dist(*mark.side) >= _SMALLEST, place, "has no length")
    for place, picture in _values(catalog, "marks[].picture"):
        _need(not picture or picture_of(picture), place, "must be a JPEG as a data URL")


def _lengths(catalog: Catalog) -> None:
    for place, points in _values(catalog, "board.cells[].points"):
        _need(len(points) in (0, 6), place, "must list six cells")
    for place, images in _values(catalog, "symmetries[].placements"):
        _one_each(images, catalog.placements, "placement", place)
    for place, images in _values(catalog, "partial_symmetries[].placements"):
        _need(catalog.symmetries, place, "the key 'symmetries' is missing")
        _one_each(images, catalog.placements, "placement", place)
        known = all(-1 <= image < len(images) for image in images)
        _need(known, place, "must list placements, or -1 for none")
    for place, row in _values(catalog, "key.rows[]"):
        _one_each(row, catalog.symmetries, "symmetry", place)
        name = catalog.key and catalog.key.piece
        _need(row and catalog.glyphs[row[0]].piece == name, place, f"must start with {name!r}")


def _solid(catalog: Catalog) -> None:
    _need(catalog.board.grid in STEPS, "board.grid", f"must be {' or '.join(STEPS)} for a solid")
    _need(catalog.board.cells, "board.cells", "is empty")
    for place, cell in _values(catalog, "board.cells[].coordinates glyphs[].cells[]"):
        _need(len(cell) == 3, place, "needs a layer, a row and a column")
    for place, cells in _values(catalog, "glyphs[].cells"):
        _need(cells, place, "is empty")


def _disassemblies(catalog: Catalog) -> None:
    if catalog.numbers is not None:
        _one_each(catalog.numbers, catalog.solutions, "solution", "numbers")
    last = -1
    for place, found in _values(catalog, "disassemblies[]"):
        _need(is_solid(catalog), place, "only a solid comes apart")
        _need(found.solution > last, f"{place}.solution", "must be greater than the one before")
        level = re.fullmatch(r"\d{1,9}(\.\d{1,9})*", found.level)
        _need(level or not found.comes_apart, f"{place}.level", "must be written like 5.2")
        last = found.solution
    for place, found in _values(catalog, "disassemblies[] challenges[]"):
        _need(all(any(move.direction) for move in found.moves), place, "a move has no direction")
        try:
            stages_of(catalog.solutions[found.solution], found.moves)
        except ValueError as error:
            raise InputError(str(error), place=f"{place}.moves") from None


def _challenges(catalog: Catalog) -> None:
    for place, kind in _values(catalog, "challenges[].kind"):
        _need(kind in CHALLENGE_KINDS, place, f"must be one of {', '.join(CHALLENGE_KINDS)}")
    for place, own in _values(catalog, "members[].catalog.challenges"):
        _need(len(own) <= 1, place, "a member of a deck has one challenge")


def _members(catalog: Catalog) -> None:
    known = catalog.family in FAMILIES or not (catalog.family or catalog.members)
    _need(known, "family", f"must be one of {', '.join(FAMILIES)}")
    limits.MEMBERS.check(len(catalog.members), place="members")
    listed = sum(member.listed for member in catalog.members)
    cause = f"list {listed} solutions between them, but the catalog has {len(catalog.solutions)}"
    _need(not catalog.family or listed == len(catalog.solutions), "members", cause)
    for place, member in _values(catalog, "members[]"):
        _need(member.path or not member.open, place, "has open cells, so it needs a 'path'")
        _need(member.path or catalog.family == "pieces", place, "the key 'path' is missing")
        if catalog.family == "date":
            month, day = member.date or (0, 0)
            real = 1 <= month <= 12 and 1 <= day <= monthrange(2000, month)[1]
            _need(real, f"{place}.date", "must be a month and a day")
        if own := member.catalog:
            _need(not own.family, f"{place}.catalog", "can't be a family itself")
            last = int(own.solutions.array.max(initial=0)) if len(own.solutions) else None
            _indices(last, own.placements, "placement", f"{place}.catalog.solutions")
            try:
                validate(own)
            except InputError as error:
                raise InputError(error.cause, place=f"{place}.catalog.{error.place}") from None


def _rings(catalog: Catalog, rings: Rings) -> None:
    numbers = {segment.number for segment in rings.segments}
    for within, regions in _values(catalog, "rings.structures[].regions"):
        for index, region in enumerate(regions):
            place = f"{within}[{index}]"
            _indices(region.parent, range(index), "earlier region", f"{place}.parent")
            _need(numbers.issuperset(region.segments), f"{place}.segments", "names no segment")
    _one_each(rings.solutions, catalog.solutions, "solution", "rings.solutions")
    for index, (use, solution) in enumerate(zip(rings.solutions, catalog.solutions, strict=True)):
        place = f"rings.solutions[{index}]"
        _indices(use.view, catalog.symmetries or range(1), "symmetry", f"{place}.view")
        _indices(use.regions, rings.structures[use.structure].regions, "region", f"{place}.regions")
        _one_each(use.regions, solution, "placement of the solution", f"{place}.regions")
