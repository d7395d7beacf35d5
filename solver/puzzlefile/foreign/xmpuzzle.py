"""Writing a puzzle of squares or cubes for BurrTools. burrtools.py describes the format."""

import gzip
import itertools
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tilefolio.catalog.marks import mark_colours
from tilefolio.common.errors import InputError, warn
from tilefolio.solver.grids.grid import Shape, from_zero
from tilefolio.solver.grids.marks import MarkedShape, Marking, faces
from tilefolio.solver.model.areas import left_to_lay, piece_totals
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.mark_records import mark_kinds


def _add_shape(
    shapes: Element,
    name: str,
    face: MarkedShape,
    colours: Sequence[str],
    variable: Shape = frozenset(),
) -> str:
    """Returns the shape's id."""
    numbers = {mark.cell: str(colours.index(mark.name) + 1) for mark in face.marks}
    marks = {
        (0, *at)[-3:]: "#+"[cell in variable] + numbers.get(cell, "")
        for at, cell in from_zero(face.shape).items()
    }
    depth, height, width = (max(axis) + 1 for axis in zip(*marks, strict=True))
    size = {"x": str(width), "y": str(height), "z": str(depth)}
    voxel = SubElement(shapes, "voxel", size, name=name, type="0")
    upwards = itertools.product(range(depth), reversed(range(height)), range(width))
    voxel.text = "".join(marks.get(at, "_") for at in upwards)
    return str(len(shapes) - 1)


def _refusal(puzzle: Puzzle, cause: str) -> InputError:
    return InputError(f"{cause} Convert it to .yaml instead.", puzzle.origin)


def _add_colours(puzzle: CellPuzzle, colours: Element, bitmap: Element) -> list[str]:
    """Returns the marks in the order of their colours."""
    kinds = mark_kinds(puzzle)
    if any(kind.meets for kind in kinds):
        raise _refusal(puzzle, "BurrTools has no marks on edges.")
    for colour in mark_colours(kinds).values():
        red, green, blue = map(str, bytes.fromhex(colour[1:]))
        SubElement(colours, "color", red=red, green=green, blue=blue)
    for (own, kind), (other, ground) in itertools.product(enumerate(kinds), repeat=2):
        if ground.name in kind.lies_on:
            SubElement(bitmap, "pair", piece=str(own), result=str(other))
    return [kind.name for kind in kinds]


def xmpuzzle_of(subject: Subject) -> bytes:
    puzzle = subject.whole
    if not isinstance(puzzle, CellPuzzle) or puzzle.grid.name not in ("square", "cube"):
        grid = puzzle.definition["grid"]
        cause = f"only squares and cubes are written for BurrTools, not the {grid} grid."
        raise _refusal(puzzle, cause)
    subject.single()
    variable = puzzle.spare.cells if puzzle.spare else frozenset()
    if isinstance(puzzle.definition.get("open"), int) and len({*piece_totals(puzzle)["cell"]}) > 1:
        raise _refusal(puzzle, "BurrTools can't ask for so many open cells with optional pieces.")
    free = puzzle.board.difference(*(one.shape for one in puzzle.fixed))
    if not free:
        raise _refusal(puzzle, "BurrTools has no fixed pieces, and these fill the board.")
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type="0")
    bitmap = Element("bitmap")
    colours = _add_colours(puzzle, SubElement(root, "colors"), bitmap)
    shapes = SubElement(root, "shapes")
    problem = SubElement(SubElement(root, "problems"), "problem", name=puzzle.title, state="0")
    uses = SubElement(problem, "shapes")
    board = MarkedShape(free, puzzle.marks)
    SubElement(problem, "result", id=_add_shape(shapes, "Board", board, colours, variable))
    problem.append(bitmap)
    groups = sorted({group for piece in puzzle.pieces for group, _ in piece.groups})
    for piece, (fewest, most) in zip(puzzle.pieces, left_to_lay(puzzle), strict=True):
        if not most:
            continue
        face = MarkedShape(piece.shape, piece.marking.front)
        own = faces(puzzle.grid, piece.shape, piece.flip, piece.turn, piece.marking)
        if own.keys() != faces(puzzle.grid, piece.shape, True, True, Marking(face.marks)).keys():
            rule = "back" if piece.flip else "flip: false" if piece.turn else "turn: false"
            raise _refusal(puzzle, f"BurrTools can't express '{rule}' for '{piece.name}'.")
        copies = {"count": str(most)} if fewest == most else {"min": str(fewest), "max": str(most)}
        index = _add_shape(shapes, piece.name, face, colours)
        use = SubElement(uses, "shape", {"id": index, **copies})
        for group, count in piece.groups:
            SubElement(use, "group", group=str(groups.index(group) + 1), count=str(count))
    credits = {"Name": puzzle.definition.get("title"), "Source": puzzle.source}
    SubElement(root, "comment").text = "\n".join(f"{k}: {v}" for k, v in credits.items() if v)
    if puzzle.fixed:
        warn(
            "BurrTools has no fixed pieces, so they were cut out of the board. The total stays, "
            "but if the rest is more symmetric than they are, fewer solutions are distinct.",
            puzzle.origin,
        )
    indent(root)
    text = f'<?xml version="1.0"?>\n{tostring(root, encoding="unicode")}\n'
    return gzip.compress(text.encode(), mtime=0)
