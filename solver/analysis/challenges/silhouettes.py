"""Empty outlines to fill: a family's members, or new shapes that have just one solution."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from msgspec.structs import replace as changed

from tilefolio.catalog.families import buildable
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context, Progress
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import CHALLENGES
from tilefolio.solver import solving
from tilefolio.solver.analysis.challenges.fingerprint import board_fingerprint
from tilefolio.solver.analysis.challenges.grading import Grader, quotas
from tilefolio.solver.analysis.challenges.source import puzzle_of
from tilefolio.solver.grids.grid import Cell, Grid, Shape, minus, plus
from tilefolio.solver.grids.marks import NO_MARKS
from tilefolio.solver.grids.shapes import Pattern
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject, with_copies
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.marks import faces_of
from tilefolio.solver.puzzlefile.mark_rules import write_rules

_USUAL_COUNT, _MOST_MEMBERS = 12, 24
_TRIES = 300  # shapes, for each silhouette
_PLACES = 40  # tried for each piece of a shape. More make it more compact, and less varied.
_LISTED = 200  # solutions of a member, which is enough to know that it is easy


def make_silhouettes(
    puzzle: Subject,
    count: int | None = None,
    seed: int = 1,
    jobs: int = 1,
    *,
    pieces: int | str | None = None,
    exclude: Iterable[Catalog] = (),
    context: Context | None = None,
) -> list[Catalog]:
    """A catalog for each silhouette, from the easiest to the hardest, with one challenge.

    A family gives its members. Any other puzzle gives new shapes made of so many of its `pieces`,
    such as 4 or "3-6". None has the board of a catalog to `exclude`, in any view.
    """
    sizes = check_silhouettes(puzzle, pieces)
    CHALLENGES.check(
        wanted := count or (_MOST_MEMBERS if isinstance(puzzle, Family) else _USUAL_COUNT)
    )
    random, seen = Random(str(seed)), {board_fingerprint(puzzle_of(each)) for each in exclude}
    with context or Context(jobs) as context:
        quiet = replace(context, scheduler=None, checkpoints=None, progress=None)
        if isinstance(puzzle, Family):
            offered = _members(puzzle, random, context)
        else:
            assert isinstance(puzzle, CellPuzzle)
            offered = _invented(puzzle, sizes, wanted, random, quiet, seen)
        found = []
        for own in offered:
            if not (isinstance(puzzle, Family) and board_fingerprint(own) in seen):
                catalog = solving.solve(own, limit=_LISTED, context=quiet)
                if next(buildable(catalog), None) is None:
                    continue
                found.append(_posed(own, catalog, quiet))
                context.report(Progress(len(found) / wanted, len(found)))
            if len(found) == wanted:
                break
    if len(found) < (count or 1):
        advice = f"Ask for fewer, or for other {option('pieces')}." if sizes else "Ask for fewer."
        raise InputError(
            f"can supply {len(found)} silhouettes, not {wanted}. {advice}", puzzle.origin
        )
    found.sort(key=lambda catalog: catalog.challenges[0].effort)
    levels = Counter(quotas(len(found))).elements()
    return [
        replace(catalog, challenges=(changed(catalog.challenges[0], level=level),))
        for catalog, level in zip(found, levels, strict=True)
    ]


def check_silhouettes(puzzle: Subject, pieces: int | str | None) -> range:
    """Raise every error that needs no search. Gives the numbers of pieces in new shapes."""
    if isinstance(puzzle, Family):
        if pieces is not None:
            raise InputError(
                f"a family's silhouettes are its members. Leave out {option('pieces')}."
            )
        return range(0)
    if not isinstance(puzzle, CellPuzzle) or len(puzzle.measures(puzzle.board)) > 1:
        cause = f"new shapes can't be made on the {puzzle.definition['grid']} grid."
        raise InputError(f"{cause} Give the silhouettes as 'boards'.", puzzle.origin)
    most = sum(piece.most for piece in puzzle.pieces)
    if pieces is None:
        if most <= 7 and not puzzle.grid.solid:
            return range(most, most + 1)
        return range(min(3, most), min(5 if puzzle.grid.solid else 7, most) + 1)
    match = re.fullmatch(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?", str(pieces).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= most:
        raise InputError(f"{option('pieces')} must be a number or a range from 1 to {most}.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _posed(puzzle: Puzzle, catalog: Catalog, context: Context) -> Catalog:
    """The catalog with the empty board as its challenge. Effort is divided by the tilings."""
    first = next(buildable(catalog))
    challenge = Grader(puzzle, catalog, Random(0), context).challenge(first, catalog.fixed, 1)
    effort = max(len(catalog.solutions[0]), challenge.effort // catalog.counts.total)
    return replace(catalog, challenges=(changed(challenge, effort=effort),))


def _members(family: Family, random: Random, context: Context) -> Iterator[Puzzle]:
    limit = 1 if family.has_own_boards else None
    members = solving.count(family, limit=limit, apart=False, context=context).members or ()
    names = [member.name for member in members if member.total]
    return map(family.member, random.sample(names, len(names)))


def _invented(
    puzzle: CellPuzzle,
    sizes: range,
    count: int,
    random: Random,
    context: Context,
    seen: set[Hashable],
) -> Iterator[Puzzle]:
    grid, bare = (
        puzzle.grid,
        replace(
            puzzle, fixed=(), spare=None, member=None, labels={}, open_cells=(), marks=NO_MARKS
        ),
    )
    faces = [[own for own, _ in faces_of(puzzle, index)] for index in range(len(puzzle.pieces))]
    pool = [index for index, piece in enumerate(puzzle.pieces) for _ in range(piece.most)]
    for number in range(count):
        for _ in range(_TRIES):
            context.check()
            chosen = random.sample(pool, sizes[number * len(sizes) // count])
            if not (shape := _glued(grid, [faces[index] for index in chosen], random)):
                continue
            own = with_copies(bare, [chosen.count(index) for index in range(len(faces))])
            board = grid.near_origin(shape)
            typed = {
                "grid": grid.name,
                "board": grid.write_board(board),
                **write_rules(puzzle.rules),
            }
            own = replace(own, board=board, definition=typed | {"pieces": own.definition["pieces"]})
            tally = solving.count(own, limit=2, context=context)
            if (
                tally.distinct == 1
                and tally.apart != 0
                and (key := board_fingerprint(own)) not in seen
            ):
                seen.add(key)
                yield own
                break


def _glued(grid: Grid, pieces: list[list[Pattern]], random: Random) -> Shape | None:
    """Join the pieces into a shape, each where it touches most. None if that leaves a hole."""
    shape: set[Cell] = set()
    for faces in pieces:
        around = sorted({other for cell in shape for other in grid.neighbours(cell)} - shape)
        places = islice(_places(grid, faces, around or grid.sample(), random), 20 * _PLACES)
        free = (
            cells for cells in places if shape.isdisjoint(cells) and _stands(grid, cells, shape)
        )
        best = max(
            islice(free, _PLACES),
            key=lambda cells: sum(
                other in shape for cell in cells for other in grid.neighbours(cell)
            ),
            default=None,
        )
        if best is None:
            return None
        shape.update(best)
    return frozenset(shape) if grid.solid or len(grid.outline(shape)) == 1 else None


def _places(
    grid: Grid, faces: list[Pattern], cells: list[Cell], random: Random
) -> Iterator[list[Cell]]:
    """Random placements that cover one of the cells."""
    known = {grid.kind(cell): cell for cell in grid.sample()}
    while True:
        kind, offsets = random.choice(faces)
        target = random.choice(cells)
        own = [to for to in offsets if grid.kind(plus(known[kind], to)) == grid.kind(target)]
        first = minus(target, random.choice(own or offsets))
        yield [plus(first, to) for to in offsets] if own else cells[:0]


def _stands(grid: Grid, cells: list[Cell], shape: set[Cell]) -> bool:
    """Whether each cell is on the table or on another cell. A flat shape always is."""
    every = shape.union(cells)
    return bool(cells) and all(
        grid.layer(cell) == 0
        or (
            grid.layer(cell) > 0
            and any(o in every and grid.layer(o) < grid.layer(cell) for o in grid.neighbours(cell))
        )
        for cell in cells
    )
