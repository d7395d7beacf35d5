"""Refusing what a file says clearly, but what could not take effect as its author means.

A saved catalog's puzzle is not checked, so that every catalog opens.
"""

from collections.abc import Iterator
from typing import Any

from tilefolio.common.context import Context
from tilefolio.common.yamlnode import Node, folded
from tilefolio.solver.grids import square
from tilefolio.solver.grids.cornergrid import CornerGrid
from tilefolio.solver.grids.grid import Grid, Shape
from tilefolio.solver.grids.picture import one_line
from tilefolio.solver.grids.shapes import moved, orientations, pattern
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Subject
from tilefolio.solver.model.marks import MarkRules
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.puzzlefile.definition import Draft
from tilefolio.solver.puzzlefile.entries import PieceEntry, read_entries
from tilefolio.solver.puzzlefile.mark_checks import mark_slips
from tilefolio.solver.puzzlefile.notations.arrays import flattened


def _given(draft: Draft, key: str) -> Iterator[tuple[Node, Node]]:
    """Each entry of `pieces` that has the key, and the key's value."""
    for item in draft.fields["pieces"].items():
        for typed, value in item.entries().items() if item.is_mapping else ():
            if folded(typed) == key:
                yield item, value


def _is_chiral(grid: Grid, shape: Shape) -> bool:
    """Whether the mirror image can't be had by turning the shape."""
    mirror = next(motion for motion in grid.motions if motion.mirrored)
    return pattern(grid, moved(mirror, shape)) not in orientations(grid, shape, False)


def _check_flips(draft: Draft, grid: Grid) -> None:
    """In space a piece turns every way and is never mirrored, whatever `flip` says."""
    for item, flip in _given(draft, "flip"):
        for entry in read_entries(item, draft.geometry, ()):
            if not entry.turn:
                continue
            piece = f"'{entry.names[0]}'" if entry.names else "this piece"
            if entry.flip and _is_chiral(grid, entry.shape):
                raise flip.error(
                    f"no turn in space makes {piece} its mirror image, so it can't flip. Remove "
                    "'flip'. If the mirror image may be used too, list it as a piece of its own."
                )
            flat = None if entry.flip else flattened(grid.addresses(entry.shape))
            if flat and _is_chiral(square.GRID, frozenset(flat)):
                raise flip.error(
                    f"{piece} is flat, and in space it can always be turned over. Remove 'flip' "
                    "or, for a flat puzzle, write 'grid: square'."
                )


def _check_colours(draft: Draft) -> None:
    for item, colours in _given(draft, "colours"):
        used = {entry.colour for entry in read_entries(item, draft.geometry, ())}
        if colours.value and used.isdisjoint(one.colour() for one in colours.entries().values()):
            raise colours.error("'colours' names only pieces that 'only' or 'except' leaves out.")


def _check_alignment(draft: Draft, grid: CornerGrid) -> None:
    """Pieces slide by whole units, so a shape that lies half a unit off would never meet them."""
    fields, pieces = draft.fields, [entry.shape for entry in draft.entries]
    for node in fields["boards"].entries().values() if "boards" in fields else [fields["board"]]:
        if folded(one_line(node)) == "convex":
            continue
        board = draft.board(node)[0]
        shapes = [(node, "the board", board, pieces)]
        shapes += [
            (entry.node, f"the piece '{entry.names[0]}'", entry.shape, [board])
            for entry in draft.entries
            if not entry.from_set
        ]
        for place, name, shape, others in shapes:
            if (aligned := grid.aligned(shape)) and any(map(grid.has_unit_corners, others)):
                raise place.error(
                    f"{name} lies half a unit off the {grid.name} grid, on which pieces slide by "
                    f"whole units. Moved, it would fit: {grid.write_board(aligned)}."
                )


def _check_copies(draft: Draft) -> None:
    """Copies of a piece are told apart by nothing, so they can't have two colours."""
    first: dict[object, PieceEntry[Any]] = {}
    for entry in read_entries(draft.fields["pieces"], draft.geometry, ()):
        if entry.colour and entry.most:
            other = first.setdefault(entry.faces(draft.geometry), entry)
            if other.colour != entry.colour:
                raise entry.node.error(
                    f"this piece has the same shape as one in the colour {other.colour}, so they "
                    "are copies, which share a colour. Give only one."
                )


def check_keys(draft: Draft) -> None:
    """Raises InputError if a file in the clean form has a key that would not take effect."""
    with Context(warning=lambda _: None):  # building the puzzle gives the same warnings
        if any(_given(draft, "colour")) or any(_given(draft, "colours")):
            _check_colours(draft)
            _check_copies(draft)
        grid = draft.geometry.grid if isinstance(draft.geometry, CellGeometry) else None
        if grid and grid.solid:
            _check_flips(draft, grid)
        elif given := next(_given(draft, "group"), None):
            raise given[1].error(
                "'group' names pieces of a solid that need not come apart. Flat pieces always "
                "lift out, so remove it."
            )
        if isinstance(grid, CornerGrid):
            _check_alignment(draft, grid)


def check_marks(draft: Draft, subject: Subject) -> None:
    """Refuses a mark that nothing can meet or, if that rules out no solution, warns of it."""
    whole = subject.whole
    if not isinstance(whole, CellPuzzle):
        return
    if whole.marks or whole.rules != MarkRules() or any(p.marking.every for p in whole.pieces):
        for node, cause in mark_slips(draft, whole):
            node.warn(cause)
