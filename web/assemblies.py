"""An assembly as the page turns it, with the moves that take it apart."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from tilefolio import solver
from tilefolio.catalog.disassembly import stages_of
from tilefolio.catalog.model import Catalog, Solutions
from tilefolio.catalog.space import is_solid
from tilefolio.common.context import Context
from tilefolio.products.screen.figures import TilePainter
from tilefolio.products.screen.sites import key_of
from tilefolio.products.screen.solids import Solid, SolidMove
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of


def assembly_of(catalog: Catalog, index: int, context: Context) -> Solid | None:
    """None for a flat puzzle, or a solid that is too large to draw."""
    painter, placements = TilePainter(catalog), catalog.solutions[index]
    if not (is_solid(catalog) and (solid := painter.solid(index))):
        return None
    found = solver.take_apart(catalog, [index], context=context).disassembly(index)
    assert found
    owners = {key: n for n, part in enumerate(solid.parts) for key in part.cells}
    part_of = {
        each: owners[key_of(catalog.board.cells[catalog.placements[each].cells[0]].coordinates)]
        for each in placements
    }
    letters = {part_of[each]: painter.placements([each])[0].letter for each in placements}
    moves = [
        SolidMove(
            [part_of[each] for each in move.placements],
            sorted(part_of[each] for each in stage.part),
            key_of(move.direction),
            move.steps,
        )
        for stage in stages_of(placements, found.moves)
        for move in stage.moves
    ]
    parts = [structs.replace(part, letter=letters[n]) for n, part in enumerate(solid.parts)]
    verdict = f"This assembly {found.words}."
    return structs.replace(
        solid, parts=parts, moves=moves, verdict=verdict, apart=found.comes_apart
    )


def standing_alone(puzzle: Puzzle, catalog: Catalog, tilings: Sequence[Sequence[int]]) -> Catalog:
    """A catalog of just these tilings, from that of a search in which the laid pieces were fixed.

    When they are taken apart, only the puzzle's own fixed pieces must stay in place.
    """
    lying = zip(catalog.fixed, table_of(puzzle).laid_in(catalog, catalog.fixed), strict=True)
    fixed = tuple(index for index, move in lying if move in puzzle.fixed)
    solutions = Solutions.of([sorted(each) for each in tilings])
    return replace(catalog, fixed=fixed, solutions=solutions, disassemblies=())


def view_of(
    catalog: Catalog, number: int | None, placements: Sequence[int], context: Context
) -> Solid | None:
    """As `assembly_of`, for placements that may be a turned copy of the solution of that number."""
    if number and set(catalog.solutions[number - 1]) == set(placements):
        return assembly_of(catalog, number - 1, context)
    alone = replace(catalog, solutions=Solutions.of([sorted(placements)]), disassemblies=())
    return assembly_of(alone, 0, context)
