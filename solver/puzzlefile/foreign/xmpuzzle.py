"""Writing a puzzle of squares or cubes for BurrTools. burrtools.py describes the format."""

import gzip
import itertools
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tilefolio.common.errors import InputError, warn
from tilefolio.solver.grids.grid import Shape, from_zero
from tilefolio.solver.grids.shapes import orientations
from tilefolio.solver.model.areas import left_to_lay, piece_totals
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle


def _add_shape(shapes: Element, name: str, cells: Shape, variable: Shape = frozenset()) -> str:
    """Returns the shape's id."""
    marks = {(0, *at)[-3:]: "#+"[cell in variable] for at, cell in from_zero(cells).items()}
    depth, height, width = (max(axis) + 1 for axis in zip(*marks, strict=True))
    size = {"x": str(width), "y": str(height), "z": str(depth)}
    voxel = SubElement(shapes, "voxel", size, name=name, type="0")
    upwards = itertools.product(range(depth), reversed(range(height)), range(width))
    voxel.text = "".join(marks.get(at, "_") for at in upwards)
    return str(len(shapes) - 1)


def _refusal(puzzle: Puzzle, cause: str) -> InputError:
    return InputError(f"{cause} Convert it to .yaml instead.", puzzle.origin)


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
    SubElement(root, "colors")
    shapes = SubElement(root, "shapes")
    problem = SubElement(SubElement(root, "problems"), "problem", name=puzzle.title, state="0")
    uses = SubElement(problem, "shapes")
    SubElement(problem, "result", id=_add_shape(shapes, "Board", free, variable))
    SubElement(problem, "bitmap")
    groups = sorted({group for piece in puzzle.pieces for group, _ in piece.groups})
    for piece, (fewest, most) in zip(puzzle.pieces, left_to_lay(puzzle), strict=True):
        if not most:
            continue
        sides = (orientations(puzzle.grid, piece.shape, flip) for flip in (piece.flip, True))
        if len({len(side) for side in sides}) > 1:
            raise _refusal(puzzle, f"BurrTools can't express 'flip: false' for '{piece.name}'.")
        copies = {"count": str(most)} if fewest == most else {"min": str(fewest), "max": str(most)}
        index = _add_shape(shapes, piece.name, piece.shape)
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
