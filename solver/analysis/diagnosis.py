"""Why a puzzle has no solution, where the reason is simple."""

from collections.abc import Sequence
from typing import Any

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.free.off_grid import off_grid
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.puzzlefile.balance import areas_differ, no_choice_adds_up
from tilefolio.solver.puzzlefile.definition import geometry_of
from tilefolio.solver.puzzlefile.freegeometry import FreeGeometry
from tilefolio.solver.solving import count

_NODES_WITH_FLIPS = _NODES_OFF_GRID = 300_000  # about a second
_MOST_MEMBERS = 30  # of a family, that are tried off the grid
_ONLY_THE_GRID = "only the grid was searched. Real pieces may also lie off it: try 'grid: free'."


def why_unsolvable(puzzle: Subject) -> str | None:
    """The reason as a sentence in lower case, or None. Call it once a search has found nothing."""
    reason = plain_obstacle(puzzle)
    if isinstance(puzzle, Family):
        return reason
    if not puzzle.has_loose_grid or areas_differ(puzzle) or no_choice_adds_up(puzzle):
        return reason or _flipping(puzzle)
    found = _off_the_grid(puzzle)
    reason = reason or _flipping(puzzle) or (None if found else table_of(puzzle).caveat)
    beyond = found or _ONLY_THE_GRID
    return f"{reason} {beyond[0].upper()}{beyond[1:]}" if reason else beyond


def searched_part(puzzle: Subject) -> str:
    """Words to follow "no solution" where real pieces could leave the grid, with their space."""
    return f" on the {puzzle.definition['grid']} grid" if puzzle.whole.has_loose_grid else ""


def members_off_the_grid(family: Family, unsolved: Sequence[str]) -> str | None:
    """What there is to say of the members that have no solution on their grid, if it is loose."""
    if not (unsolved and family.whole.has_loose_grid):
        return None
    tried = unsolved[:_MOST_MEMBERS] if family.kind == "boards" else ()
    free = {name: off_grid(family.member(name)) for name in tried}
    nodes = _NODES_OFF_GRID // max(1, len(free))
    verdicts = {name: own and _is_solvable_freely(own, nodes) for name, own in free.items()}
    if made := [name for name, verdict in verdicts.items() if verdict]:
        return f"real pieces can make {', '.join(made)} by leaving the grid. Write 'grid: free'."
    if len(tried) == len(unsolved) and None not in verdicts.values():
        return None
    return f"of the members with no solution{searched_part(family)}, {_ONLY_THE_GRID}"


def _is_solvable_freely(puzzle: Any, nodes: int) -> bool | None:
    """None if so many nodes can't tell."""
    from tilefolio.solver.search.discovery import soon_solved

    verdict = soon_solved(puzzle, nodes, limit=0)
    return verdict and bool(count(puzzle, limit=1).total)


def _off_the_grid(puzzle: Puzzle) -> str | None:
    """What a search without the grid finds, if it ends quickly."""
    from tilefolio.solver.search.discovery import soon_solved

    if not (free := off_grid(puzzle)):
        return None
    if (verdict := soon_solved(free, _NODES_OFF_GRID)) is None:
        if not soon_solved(free, _NODES_OFF_GRID, limit=1):
            return None
        amount = "solutions" if count(free, limit=1).total else ""
    else:
        distinct = count(free).distinct if verdict else 0
        amount = f"{distinct} distinct solution{'s' * (distinct > 1)}" if distinct else ""
    if not amount:
        return None if verdict is None else "real pieces make none off the grid either."
    advice = "Write 'grid: free'"
    if geometry_of(puzzle).oblique:
        advice += f" and give corners as [x, y], as in {FreeGeometry().write_board(free.board)}"
    return f"real pieces can make it by leaving the grid, and then it has {amount}. {advice}."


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
    if (table := table_of(puzzle)).open_ended:
        return _is_solvable_freely(puzzle, _NODES_WITH_FLIPS)
    batches = table.cases(1)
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
    """Whether `flip: false` is the cause, as a sentence."""
    if not (names := geometry_of(puzzle).kept_from_flipping(puzzle.pieces)):
        return None
    pieces = [{**piece, "flip": "turn" not in piece} for piece in puzzle.definition["pieces"]]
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
