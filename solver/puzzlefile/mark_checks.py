"""Finding the marks in a file that nothing can meet."""

from collections import Counter
from collections.abc import Iterator

from tilefolio.common.errors import InputError
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids.marks import Marks, outer_sides
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.puzzlefile.definition import Draft


def _names(marks: Marks, on_edge: bool) -> Counter[str]:
    return Counter(sorted(mark.name for mark in marks if mark.on_edge == on_edge))


def _edge_slips(draft: Draft, puzzle: CellPuzzle) -> Iterator[tuple[Node, str, bool]]:
    grid, rules, border = puzzle.grid, puzzle.rules, _names(puzzle.marks, True)
    shown = [_names(piece.marking.every, True) for piece in puzzle.pieces]
    for name in sorted(border.keys() - set().union(*shown)):
        node = draft.fields.get("edges") or draft.fields["border"]
        cause = f"the border must show '{name}', but no piece has that in its 'edges'."
        yield node, cause, "open" not in draft.fields
    if not any(shown):
        return
    for piece, own in zip(puzzle.pieces, shown, strict=True):
        sides = len(outer_sides(grid, piece.shape))
        faces = (face for face in piece.marking if face is not None)
        own[""] = any(_names(face, True).total() < sides for face in faces)
    closed = border.total() == len(outer_sides(grid, puzzle.tray)) and "open" not in draft.fields
    for entry, piece, own in zip(draft.entries, puzzle.pieces, shown, strict=True):
        others = {name for each in shown if each is not own or piece.most > 1 for name in +each}
        for name in own:
            if name and name not in border and not any(rules.meet(name, n) for n in others):
                wanted = " or ".join(f"'{partner}'" for partner in rules.partners(name))
                cause = f"nothing can meet the edge '{name}' of piece '{piece.name}': no other "
                cause += f"piece has {wanted}"
                cause += ", and the border must show another mark." if closed else "."
                yield entry.node, cause, closed and piece.fewest > 0 and piece.marking.back is None


def _cell_slips(draft: Draft, puzzle: CellPuzzle) -> Iterator[tuple[Node, str, bool]]:
    rules, grounds = puzzle.rules, _names(puzzle.marks, False)
    whole = grounds.total() == len(puzzle.board)
    for entry, piece in zip(draft.entries, puzzle.pieces, strict=True):
        for name in _names(piece.marking.every, False) if whole else ():
            if not any(rules.lies_on(name, ground) for ground in grounds):
                cause = (
                    f"nothing can meet the mark '{name}' of piece '{piece.name}': the board's "
                    f"cells are all marked {' or '.join(map(repr, grounds))}."
                )
                yield entry.node, cause, piece.fewest > 0 and piece.marking.back is None


def _unused(draft: Draft, puzzle: CellPuzzle) -> Iterator[tuple[Node, str, bool]]:
    every = puzzle.marks.union(*(piece.marking.every for piece in puzzle.pieces))
    edges, cells, rules = _names(every, True), _names(every, False), puzzle.rules
    for key, named, known, what in (
        ("match", [name for pair in rules.match for name in pair], edges, "edge"),
        ("allow", [n for own in rules.allow for n in (own, *rules.allow[own])], cells, "cell"),
        ("legend", [*rules.legend], edges + cells, "cell or edge"),
    ):
        for name in [name for name in named if name not in known][:1]:
            yield draft.fields[key], f"'{key}' names '{name}', but no {what} has that mark.", False


def mark_slips(draft: Draft, puzzle: CellPuzzle) -> list[tuple[Node, str]]:
    """The place and cause of each likely slip. Raises InputError if one rules out any solution."""
    slips = [slip for found in (_edge_slips, _cell_slips, _unused) for slip in found(draft, puzzle)]
    for node, cause, fatal in slips:
        if fatal:
            raise InputError(f"{cause} Letter case matters in a mark.", node.file, node.line)
    return [(node, cause) for node, cause, _ in slips]
