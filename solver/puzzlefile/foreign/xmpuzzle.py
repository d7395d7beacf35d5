"""Writing a puzzle of squares or cubes for BurrTools. burrtools.py describes the format."""

import gzip
import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tilefolio.catalog.marks import mark_colours
from tilefolio.common.errors import InputError
from tilefolio.solver.grids.grid import Shape, from_zero
from tilefolio.solver.grids.marks import Mark, MarkedShape, Marking, Marks, faces
from tilefolio.solver.model.areas import left_to_lay, piece_totals
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.mark_records import mark_kinds

_BARE = "no mark"  # with a space, as the pins' names have and no mark's can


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


def _pins(puzzle: CellPuzzle) -> list[str]:
    """For each fixed piece, the name of the colour that holds it in place.

    Copies share one, so that the board keeps its symmetries, unless they touch and could then
    lie in another way.
    """
    shapes = defaultdict(list)
    for one in puzzle.fixed:
        shapes[one.piece].append(one.shape)
    apart = {
        piece: len(puzzle.grid.parts(frozenset().union(*own))) == len(own)
        and all(len(puzzle.grid.parts(shape)) == 1 for shape in own)
        for piece, own in shapes.items()
    }
    return [
        f"fixed {one.piece}" + f" {n}" * (not apart[one.piece])
        for n, one in enumerate(puzzle.fixed)
    ]


def _coloured(shape: Shape, colour: str) -> Marks:
    return frozenset(Mark(cell, cell, colour) for cell in shape)


def _board(puzzle: CellPuzzle, pins: Sequence[str]) -> MarkedShape:
    """A coloured piece may lie on any neutral cell, so with fixed pieces no cell is neutral."""
    marks = {mark.cell: mark for mark in _coloured(puzzle.board, _BARE) if pins}
    marks |= {mark.cell: mark for mark in puzzle.marks}
    for one, pin in zip(puzzle.fixed, pins, strict=True):
        marks |= {mark.cell: mark for mark in _coloured(one.shape, pin)}
    return MarkedShape(puzzle.board, frozenset(marks.values()))


def _add_colours(
    puzzle: CellPuzzle, pins: Sequence[str], colours: Element, bitmap: Element
) -> list[str]:
    """Returns the names of the colours, in their order."""
    kinds = mark_kinds(puzzle)
    if any(kind.meets for kind in kinds):
        raise _refusal(puzzle, "BurrTools has no marks on edges.")
    lies_on = {kind.name: (*kind.lies_on, _BARE) for kind in kinds}
    lies_on |= {pin: (pin,) for pin in pins} | ({_BARE: ()} if pins else {})
    looks = mark_colours(kinds)
    for name in lies_on:
        colour = looks.get(name, "#ffffff" if name == _BARE else "#808080")
        red, green, blue = map(str, bytes.fromhex(colour[1:]))
        SubElement(colours, "color", red=red, green=green, blue=blue)
    for (own, name), (other, ground) in itertools.product(enumerate(lies_on), repeat=2):
        if ground in lies_on[name]:
            SubElement(bitmap, "pair", piece=str(own), result=str(other))
    return [*lies_on]


def _faces(puzzle: CellPuzzle, index: int, pins: Sequence[str]) -> list[tuple[Marks, int, int]]:
    """The colours of a piece's loose copies and of its fixed ones, with the fewest and the most."""
    piece, (fewest, most) = puzzle.pieces[index], left_to_lay(puzzle)[index]
    held = Counter(pin for one, pin in zip(puzzle.fixed, pins, strict=True) if one.piece == index)
    fixed = [(_coloured(piece.shape, pin), copies, copies) for pin, copies in held.items()]
    if not most:
        return fixed
    front = piece.marking.front
    own = faces(puzzle.grid, piece.shape, piece.flip, piece.turn, piece.marking)
    if own.keys() != faces(puzzle.grid, piece.shape, True, True, Marking(front)).keys():
        rule = "back" if piece.flip else "flip: false" if piece.turn else "turn: false"
        raise _refusal(puzzle, f"BurrTools can't express '{rule}' for '{piece.name}'.")
    return [(front, fewest, most), *fixed]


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
    pins = _pins(puzzle)
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type="0")
    bitmap = Element("bitmap")
    colours = _add_colours(puzzle, pins, SubElement(root, "colors"), bitmap)
    shapes = SubElement(root, "shapes")
    problem = SubElement(SubElement(root, "problems"), "problem", name=puzzle.title, state="0")
    uses = SubElement(problem, "shapes")
    board = _board(puzzle, pins)
    SubElement(problem, "result", id=_add_shape(shapes, "Board", board, colours, variable))
    problem.append(bitmap)
    groups = sorted({group for piece in puzzle.pieces for group, _ in piece.groups})
    for index, piece in enumerate(puzzle.pieces):
        grouped = Counter(dict(piece.groups))
        for marks, fewest, most in _faces(puzzle, index, pins):
            name = " / ".join((piece.name, *piece.aliases))
            shape = _add_shape(shapes, name, MarkedShape(piece.shape, marks), colours)
            amount = (
                {"min": str(fewest), "max": str(most)} if fewest < most else {"count": str(most)}
            )
            use = SubElement(uses, "shape", {"id": shape, **amount})
            own = Counter(itertools.islice(grouped.elements(), most))
            grouped -= own
            for group, count in own.items():
                SubElement(use, "group", group=str(groups.index(group) + 1), count=str(count))
    credits = {"Name": puzzle.definition.get("title"), "Source": puzzle.source}
    SubElement(root, "comment").text = "\n".join(f"{k}: {v}" for k, v in credits.items() if v)
    indent(root)
    text = f'<?xml version="1.0"?>\n{tostring(root, encoding="unicode")}\n'
    return gzip.compress(text.encode(), mtime=0)
