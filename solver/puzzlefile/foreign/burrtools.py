"""The .xmpuzzle files of BurrTools.

A file has shapes, and problems that each name a result and pieces among them. A shape is a box
with a character for each cube, x running fastest: # is filled, _ is empty and + is variable, which
means that it may stay empty. Digits after a character are its colour. Spheres lie in the same
box, at the places whose coordinates have an even sum.
"""

import math
import re
import string
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tilefolio.common.limits import CELLS, PIECE_CELLS, PIECES
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.puzzlefile.foreign.cubes import (
    Cube,
    addresses_of,
    cells_of,
    chosen,
    grid_for,
)
from tilefolio.solver.puzzlefile.foreign.xmlfile import XmlElement, read_xml
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import picture_of
from tilefolio.solver.puzzlefile.notations.pieces import LONGEST_NAME, mapping
from tilefolio.solver.puzzlefile.notations.rewriting import open_cells

_OTHER_GRIDS = {1: "triangular prisms", 3: "rhombic tetrahedra", 4: "tetra-octahedra"}
_SPHERES = 2
_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits  # for the colours
_CHANNELS = ("red", "green", "blue")
_CREDIT = re.compile(r"^(Name|Source|Designed by):(.+)", re.MULTILINE)


class _Shape(NamedTuple):
    node: Node
    name: str
    cubes: list[Cube]
    variable: list[Cube]
    colours: dict[Cube, int]  # numbered from 0, without the neutral one


class _Use(NamedTuple):
    shape: _Shape
    fewest: int
    most: int
    group: int = 0  # 0 for none


def _shape(user: XmlElement, voxels: list[XmlElement]) -> _Shape:
    """The shape that an element names by its `id`."""
    if (index := user.number("id")) >= len(voxels):
        raise user.node.error(f"this problem's {user.tag} is not among the file's shapes.")
    voxel = voxels[index]
    name = voxel.words(voxel.attributes.get("name", ""))[:LONGEST_NAME] or f"S{index + 1}"
    shape = _Shape(replace(voxel.node, key=name), name, [], [], {})
    width, height, depth = (voxel.number(axis) for axis in "xyz")
    text = "".join("".join(voxel.texts).split())
    if voxel.number("type", 0) not in (0, _SPHERES) or re.search(r"[^#+_0-9]|^\d|\d{4}", text):
        raise voxel.node.error(f"shape '{name}' must be made of #, + and _, with colour numbers.")
    colours = iter(re.findall(r"[#+](\d*)", text))
    text = text.translate(dict.fromkeys(b"0123456789"))
    if len(text) != math.prod((width, height, depth)):
        size = f"{width}x{height}x{depth}"
        raise voxel.node.error(f"shape '{name}' is {size}, but it lists {len(text)} cubes.")
    CELLS.check(len(text) - text.count("_"), voxel.node.file, voxel.node.line)
    for mark in re.finditer("[#+]", text):
        at = mark.start()
        shape.cubes.append((at % width, at // width % height, at // (width * height)))
        if colour := int(next(colours) or 0):
            shape.colours[shape.cubes[-1]] = colour - 1
        if mark[0] == "+":
            shape.variable.append(shape.cubes[-1])
    if not shape.cubes:
        raise voxel.node.error(f"shape '{name}' has no cubes.")
    return shape


def _by_group(part: XmlElement, use: _Use) -> Iterator[_Use]:
    """All copies of a shape may be in one group, or so many of them in each of several."""
    shape, fewest, most, _ = use
    for group in part.all("group"):
        if copies := min(group.number("count", 1), most):
            yield _Use(shape, min(copies, fewest), copies, group.number("group"))
            fewest, most = max(0, fewest - copies), most - copies
    if most:
        yield _Use(shape, fewest, most, part.number("group", 0))


def _uses(problem: XmlElement, voxels: list[XmlElement]) -> list[_Use]:
    uses: list[_Use] = []
    cubes = 0
    for part in problem.all("shapes", "shape"):
        ranged = "count" not in part.attributes and {"min", "max"} & part.attributes.keys()
        fewest, most = (
            part.number(n) if ranged else part.number("count", 1) for n in ("min", "max")
        )
        if not fewest and not most:
            continue
        shape = _shape(part, voxels)
        if shape.variable:
            raise shape.node.error(f"piece '{shape.name}' has variable cubes. Only a result may.")
        uses += _by_group(part, _Use(shape, fewest, most))
        PIECES.check(len(uses), part.node.file, part.node.line)
        PIECE_CELLS.check(cubes := cubes + len(shape.cubes), part.node.file, part.node.line)
    if not uses:
        raise problem.node.error("this problem has no pieces.")
    return uses


def _colour_rules(
    puzzle: XmlElement, problem: XmlElement, result: _Shape, uses: list[_Use]
) -> dict[str, Node]:
    """The keys `allow` and `legend`, or none if the colours rule out no placement."""
    pairs = {(one.number("piece"), one.number("result")) for one in problem.all("bitmap", "pair")}
    grounds = set(result.colours.values())
    shown = {colour for use in uses for colour in use.shape.colours.values()}
    allow = {own: [n for n in sorted(grounds) if (own, n) in pairs] for own in sorted(shown)}
    if all(len(own) == len(grounds) for own in allow.values()):
        return {}
    if max(shown | grounds) >= len(_LETTERS):
        raise problem.node.error(f"only the first {len(_LETTERS)} colours can be read.")
    legend = {
        _LETTERS[index]: "#" + bytes(min(255, one.number(part, 0)) for part in _CHANNELS).hex()
        for index, one in enumerate(puzzle.all("colors", "color"))
        if index in shown | grounds
    }
    rules = {
        "allow": {
            _LETTERS[n]: [_LETTERS[m] for m in own] for n, own in allow.items() if own != [n]
        },
        "legend": legend,
    }
    return {key: node_of(value, problem.node.file) for key, value in rules.items()}


def _pictures(shape: _Shape, grid: str, coloured: bool) -> tuple[Node, Node | str]:
    """The values of its `shape` and its `marks`."""
    if grid == "ball" and any(sum(cube) % 2 for cube in shape.cubes):
        raise shape.node.error(f"shape '{shape.name}' has a sphere between the grid's places.")
    cells = dict(zip(shape.cubes, cells_of(shape.cubes, grid), strict=True))
    marks = {cells[cube]: _LETTERS[colour] for cube, colour in shape.colours.items() if coloured}
    drawn = partial(picture_of, cells.values(), shape.node)
    return drawn(), drawn(marks) if marks else ""


def _check_holes(problem: XmlElement, result: _Shape, uses: list[_Use]) -> None:
    """Refuse a limit on holes, unless it rules nothing out."""
    fewest = sum(len(use.shape.cubes) * use.fewest for use in uses)
    most = sum(len(use.shape.cubes) * use.most for use in uses)
    holes = min(len(result.variable), len(result.cubes) - fewest)
    if fewest != most and problem.number("maxHoles", max(holes, 0)) < holes:
        raise problem.node.error(
            "this problem limits the number of holes (maxHoles), which Tilefolio can't express. "
            "To count without the limit, clear it in BurrTools."
        )


def _credits(puzzle: XmlElement) -> dict[str, str]:
    """The title and the source, from the lines that BurrTools' own examples have in a comment."""
    found = {}
    for comment in puzzle.all("comment"):
        for line in _CREDIT.finditer("".join(comment.texts)):
            words = line[0].replace(":", "", 1) if line[1] == "Designed by" else line[2]
            found["title" if line[1] == "Name" else "source"] = comment.words(words)
    return found


def read_burrtools(data: bytes, file: str, member: str | None, reading: Interpretation) -> Node:
    document = read_xml(data, file, skipped=("solutions", "assembler"))
    if not document.all("puzzle"):
        raise document.node.error("this is XML, but not a BurrTools puzzle: it has no <puzzle>.")
    puzzle = document.all("puzzle")[0]
    if (version := puzzle.number("version", 2)) not in (1, 2):
        raise puzzle.node.error(f"BurrTools' format {version} is not known, only 1 and 2.")
    kind = 0
    for grid_type in puzzle.all("gridType"):
        if (kind := grid_type.number("type")) not in (0, _SPHERES):
            name = _OTHER_GRIDS.get(kind, f"type {kind}")
            cause = f"BurrTools' grid of {name} is not read, only its cubes and spheres."
            raise grid_type.node.error(cause)
    problems = puzzle.all("problems", "problem")
    if not problems:
        raise puzzle.node.error("it has shapes but no problem. Set one up in BurrTools.")
    names = [one.words(one.attributes.get("name", "")) for one in problems]
    problem = problems[index := chosen(names, member, puzzle.node)]
    if not problem.all("result"):
        raise problem.node.error("this problem has no result shape. Choose one in BurrTools.")
    voxels = puzzle.all("shapes", "voxel")
    result, uses = _shape(problem.all("result")[0], voxels), _uses(problem, voxels)
    _check_holes(problem, result, uses)
    rules = _colour_rules(puzzle, problem, result, uses)

    which = f", problem {index + 1} of {len(problems)}" if problems[1:] else ""
    reading.note(f"a BurrTools file{which}, with shape '{shortened(result.name)}' as the board")
    if rules:
        reading.note("its colours as the marks A, B and so on")
    elif result.colours or any(use.shape.colours for use in uses):
        reading.note("its colours as decoration, since they rule out no placement")
    grid = "ball" if kind else grid_for([result.cubes, *(use.shape.cubes for use in uses)])
    entries, taken = [], set()
    for shape, fewest, most, group in uses:
        picture, marks = _pictures(shape, grid, bool(rules))
        name = "" if shape.name in taken else shape.name
        own = {"copies": f"{fewest}-{most}", "group": str(group or "") * (grid == "cube")}
        entries.append(mapping(shape.node, name=name, shape=picture, marks=marks, **own))
        taken.add(name)
    board, marks = _pictures(result, grid, bool(rules))
    fields: dict[str, Node | str] = {
        **_credits(puzzle),
        "grid": grid,
        "board": board,
        "marks": marks,
        **rules,
        "pieces": replace(problem.node, value=entries),
    }
    if problems[1:] and names[index]:
        fields["title"] = names[index]
    if result.variable:
        reading.note(f"its {len(result.variable)} variable cubes as cells that may stay empty")
        addresses = addresses_of(result.cubes, grid)
        fields["open"] = open_cells([addresses[cube] for cube in result.variable], result.node)
    return mapping(problem.node, **fields)
