"""Why a puzzle has no solution, where the reason is simple."""

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.puzzlefile.balance import areas_differ, no_choice_adds_up

_NODES_WITH_FLIPS = 300_000  # about a second


def why_unsolvable(puzzle: Subject) -> str | None:
    """The reason as a sentence in lower case, or None. Call it once a search has found nothing."""
    if isinstance(puzzle, Family):
        return plain_obstacle(puzzle)
    return plain_obstacle(puzzle) or _flipping(puzzle) or table_of(puzzle).caveat


def plain_obstacle(puzzle: Subject) -> str | None:
    """A proof that there is no solution, if one can be seen without a search."""
    if isinstance(puzzle, Family):
        return areas_differ(puzzle)
    unequal = areas_differ(puzzle) or no_choice_adds_up(puzzle)
    return unequal or next(table_of(puzzle).obstacles(), None)


def _solvable(puzzle: Puzzle) -> bool | None:
    """None if a short search can't tell."""
    from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst

    if plain_obstacle(puzzle):
        return False
    batches = table_of(puzzle).cases(1)
    cases = next(batches)
    if len(cases.numbers) != 1 or next(batches, None):
        return None
    if (case := cases[0]).fault:
        return False
    searcher = DepthFirst(case.cover)
    for found in searcher.counts(Branch(case.fixed)):
        if found or searcher.nodes > _NODES_WITH_FLIPS:
            return True if found else None
    return False


def _flipping(puzzle: Puzzle) -> str | None:
    names = [piece.name for piece in puzzle.pieces if not piece.flip]
    if not names or (isinstance(puzzle, CellPuzzle) and not puzzle.grid.flips):
        return None
    pieces = [{**piece, "flip": True} for piece in puzzle.definition["pieces"]]
    try:
        with Context(warning=lambda _: None):
            flipping = puzzle_from_definition({**puzzle.definition, "pieces": pieces})
            solvable = _solvable(flipping.single())
    except InputError:  # flips have doubled the placements, past their limit
        solvable = None
    if solvable is False:
        return None
    which = "" if len(names) == len(pieces) else f" for {', '.join(names)}"
    if solvable:
        return f"flipping is off{which}. There are solutions if the pieces may flip."
    return f"flipping is off{which}, which may be the cause."
