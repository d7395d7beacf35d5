"""The .def files of Matthew Busche's polycube.

A puzzle runs from a line D, with the size of its box, to a line ~D. A line C gives one piece by
coordinates. The lines from L to ~L draw pieces by their names, with commas between the layers.
"""

import itertools
import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tilefolio.common.errors import suggestion
from tilefolio.common.limits import PICTURE
from tilefolio.common.yamlnode import Node, shortened
from tilefolio.solver.puzzlefile.definition import geometries
from tilefolio.solver.puzzlefile.foreign.cubes import Cube, cells_of, chosen, grid_for
from tilefolio.solver.puzzlefile.notations.doubts import Interpretation
from tilefolio.solver.puzzlefile.notations.drawings import picture_of
from tilefolio.solver.puzzlefile.notations.pieces import entries_of, mapping

_SIDES = ("xDim", "yDim", "zDim")


@dataclass
class _Piece:
    node: Node
    stationary: bool
    cubes: list[Cube] = field(default_factory=list)


def _kind(line: Node) -> str:
    return str(line.value).partition(":")[0].strip().upper()


def _settings(
    line: Node, known: Collection[str], required: Collection[str] = ()
) -> dict[str, Node]:
    settings: dict[str, Node] = {}
    for setting in filter(str.strip, str(line.value).split(":")[1:]):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if key in settings:
            raise line.error(f"'{shortened(key)}' is given twice. Remove one of them.")
        switch = not equals and key.casefold() == "oneside"
        settings[key] = replace(line, value="1" if switch else value, key=key)
    return replace(line, value=settings).fields(known, required)


def _by_coordinates(line: Node) -> dict[str, _Piece]:
    settings = _settings(line, ("name", "type", "layout"), ("name", "layout"))
    piece = _Piece(line, "type" in settings and settings["type"].choice("MS") == "S")
    for cube in settings["layout"].word("a list of cubes").split(","):
        if not re.fullmatch(r"\s*[-+]?\d{1,9}(?:\s+[-+]?\d{1,9}){2}\s*", cube):
            raise line.error(f"a cube is three whole numbers, x y z, not '{shortened(cube)}'.")
        piece.cubes.append(tuple(map(int, cube.split())))
    if len(set(piece.cubes)) < len(piece.cubes):
        raise line.error("this piece has a cube twice.")
    return {settings["name"].word("a name"): piece}


def _by_layout(start: Node, lines: Iterator[Node], height: int) -> dict[str, _Piece]:
    stationary = _settings(start, ("stationary",)).get("stationary")
    names = stationary.word("names of pieces").split() if stationary else []
    pieces = {name: _Piece(start, True) for name in names}
    for down, line in enumerate(lines, 1):
        if _kind(line) == "~L":
            if missing := [name for name, piece in pieces.items() if not piece.cubes]:
                raise start.error(f"the stationary piece '{shortened(missing[0])}' is not drawn.")
            return pieces
        for z, layer in enumerate(str(line.value).split(",")):
            for x, name in enumerate(layer.split()):
                if name != ".":
                    pieces.setdefault(name, _Piece(line, False)).cubes.append((x, height - down, z))
    raise start.error("this layout has no end. Close it with a line ~L.")


def _pieces(body: Sequence[Node], height: int) -> dict[str, _Piece]:
    pieces: dict[str, _Piece] = {}
    lines = iter(body)
    for line in (line for line in lines if line.value):
        if (kind := _kind(line)) not in ("C", "L"):
            raise line.error(f"'{shortened(kind)}' starts no line. {suggestion(kind, 'CL')}")
        found = _by_coordinates(line) if kind == "C" else _by_layout(line, lines, height)
        if again := found.keys() & pieces.keys():
            raise found[min(again)].node.error(f"two pieces are named '{shortened(min(again))}'.")
        pieces |= found
    return pieces


def _puzzles(text: str, file: str) -> Iterator[list[Node]]:
    """The lines of each puzzle, from its D to before its ~D."""
    numbered = enumerate(text.split("\n"), 1)
    lines = (Node(line.partition("#")[0].strip(), file, number) for number, line in numbered)
    for start in (line for line in lines if line.value):
        if _kind(start) != "D":
            raise start.error("a polycube puzzle starts with a line like D:xDim=6:yDim=10:zDim=1.")
        body = [start]
        while _kind(body[-1]) != "~D":
            if (line := next(lines, None)) is None:
                raise start.error("this puzzle has no end. Close it with a line ~D.")
            body.append(line)
        yield body[:-1]


def read_polycube(text: str, file: str, member: str | None, reading: Interpretation) -> Node:
    puzzles = list(_puzzles(text, file))
    index = chosen([""] * len(puzzles), member, Node(None, file, None))
    start, *body = puzzles[index]
    settings = _settings(start, (*_SIDES, "oneSide"), _SIDES)
    sides = [settings[side].integer(1) for side in _SIDES]
    PICTURE.check(math.prod(sides), file, start.line)
    flip = "oneSide" not in settings or not settings["oneSide"].boolean()
    board: set[Cube] = set(itertools.product(*map(range, sides)))
    pieces = _pieces(body, sides[1])
    if not flip and (sides[2] > 1 or any(c[2] for one in pieces.values() for c in one.cubes)):
        raise start.error("with oneSide, zDim must be 1 and every cube must have z = 0.")
    reading.note("a polycube file" + f", puzzle {index + 1} of {len(puzzles)}" * (len(puzzles) > 1))
    for name, piece in pieces.items():
        if piece.stationary:
            if not board.issuperset(piece.cubes):
                cause = "sticks out of the box, or overlaps another"
                raise piece.node.error(f"the stationary piece '{shortened(name)}' {cause}.")
            board.difference_update(piece.cubes)
            reading.note("its stationary pieces as holes in the board")
    mobile = {name: piece for name, piece in pieces.items() if not piece.stationary}
    if not board or not mobile:
        raise start.error("this puzzle has no piece to lay, or no room for one.")
    grid = grid_for([board, *(piece.cubes for piece in mobile.values())])
    pictures = (
        (name, picture_of(cells_of(piece.cubes, grid), piece.node))
        for name, piece in mobile.items()
    )
    entries = replace(start, value=entries_of(pictures, geometries()[grid], flip))
    return mapping(start, grid=grid, board=picture_of(cells_of(board, grid), start), pieces=entries)
