"""Silhouettes: empty outlines to fill. They are a family's members, or new shapes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from tilefolio.catalog.format import LEVELS
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.common.context import Context, Progress, quietly
from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import CHALLENGES
from tilefolio.solver import solving
from tilefolio.solver.analysis.challenges.empty_boards import (
    amended,
    effort_of,
    empty_board,
    on_board,
    parse_pieces,
    pool_of,
    with_pattern,
)
from tilefolio.solver.analysis.challenges.fingerprint import board_fingerprint
from tilefolio.solver.analysis.challenges.levels import levels_by_effort, parse_levels
from tilefolio.solver.analysis.challenges.new_shapes import glued, prism
from tilefolio.solver.analysis.challenges.source import puzzle_of
from tilefolio.solver.disassembly.kinds import mechanics_of
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, OpenFamily, Subject, with_copies
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.marks import faces_of
from tilefolio.solver.placements.tables import on_cells
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.puzzlefile.topics import headings_of

_USUAL_COUNT, _MOST_MEMBERS = 12, 24
_TRIES = 300  # shapes, for each silhouette
_FEWER_TRIES = 60  # once all the tries for some number of pieces have given nothing
_SAMPLED = 400  # solutions of an outline, from which its sets of pieces are taken
_TRIED_APART = 20  # assemblies of a set of pieces, of which one must come apart
_LEVEL_WORDS = ("starter", "easy", "medium", "hard", "expert")
_MOST_IN_A_SET = 5  # pieces, by default, if an outline has several sets
MOST_SETS = 6


def make_silhouettes(
    puzzle: Subject,
    count: int | None = None,
    seed: int = 1,
    jobs: int = 1,
    *,
    pieces: int | str | None = None,
    exclude: Iterable[Catalog] = (),
    context: Context | None = None,
    levels: int | str | None = None,
    sets: int | None = None,
    layers: int | None = None,
) -> list[Catalog]:
    """A catalog for each silhouette, from the easiest to the hardest, with one challenge.

    A family gives its members. Any other puzzle gives new shapes made of so many of its `pieces`,
    such as 4 or "3-6", and so many `layers` high. None has the board of a catalog to `exclude`, in
    any view. With `sets`, each outline has so many catalogs, for different choices of pieces.
    """
    sizes = check_silhouettes(puzzle, pieces, sets, layers)
    wanted = count or (_MOST_MEMBERS if isinstance(puzzle, Family) else _USUAL_COUNT)
    CHALLENGES.check(wanted * (sets or 1))
    graded = LEVELS if levels is None else parse_levels(levels)
    # All five levels are made, since they set the scale, and those that are wanted are kept.
    stated = _stated_levels(puzzle)
    needed = wanted if stated else -(-wanted * len(LEVELS) // len(graded))
    random, seen = Random(str(seed)), {board_fingerprint(puzzle_of(each)) for each in exclude}
    with context or Context(jobs) as context:
        quiet, found = quietly(context), list[list[Catalog]]()
        if isinstance(puzzle, Family):
            others = {name for name, level in stated.items() if level not in graded}
            offered = _members(puzzle, others, sets or 1, random, quiet, seen)
        else:
            built = on_cells(in_layers(puzzle, layers).single())
            maker = _OutlineMaker(built, sets or 1, layers or 0, random, quiet, seen)
            offered = maker.outlines([sizes[n * len(sizes) // needed] for n in range(needed)])
        for choices in offered:
            name = _name(puzzle, choices[0])
            fields: dict[str, Any] = {"kind": "silhouettes", "name": name, "layers": layers or 0}
            catalogs = [own for each in choices if (own := empty_board(each, quiet, **fields))]
            if len(catalogs) == len(choices):
                found.append(catalogs)
                context.report(Progress(len(found) / needed, len(found)))
            if len(found) == needed:
                break
    kept = _graded(found, stated, graded, wanted)
    if len(kept) < (count or 1):
        causes = {"pieces": sizes, "levels": levels, "sets": sets}
        other = " or ".join(option(key) for key, value in causes.items() if value)
        advice = [*["fewer"] * bool(kept), *[f"other {other}"] * bool(other)]
        cause = "Each new shape needs exactly one solution. " * bool(sizes and not sets)
        raise InputError(
            f"can supply {len(kept)} silhouette{'s' * (len(kept) != 1)}, not {wanted}. {cause}"
            f"{'Ask for ' * bool(advice)}{', or for '.join(advice)}{'.' * bool(advice)}".strip(),
            puzzle.origin,
        )
    return [
        amended(own, series=series, step=step) if outline[1:] else own
        for series, outline in enumerate(kept, 1)
        for step, own in enumerate(outline, 1)
    ]


def _name(puzzle: Subject, own: Puzzle) -> str:
    """The name of a figure or a date. Members named by a number or by their pieces get none."""
    named = isinstance(puzzle, Family) and puzzle.kind not in ("convex", "pieces")
    return (own.member or "").partition(": ")[0] if named else ""


def _stated_levels(puzzle: Subject) -> dict[str, int]:
    """Each board's level, if the file gives them all a difficulty.

    Words that aren't all names of levels are taken in their order, from the easiest.
    """
    headings = headings_of(puzzle).get("difficulty", {})
    named = all(word.lower() in _LEVEL_WORDS for word in headings)
    stated = {
        name: 1 + (_LEVEL_WORDS.index(word.lower()) if named else n * 5 // max(5, len(headings)))
        for n, (word, names) in enumerate(headings.items())
        for name in names
    }
    return stated if stated.keys() == puzzle.definition.get("boards", {}).keys() else {}


def _graded(
    found: list[list[Catalog]], stated: Mapping[str, int], levels: Sequence[int], most: int
) -> list[list[Catalog]]:
    def effort(outline: Sequence[Catalog]) -> int:
        return sum(map(effort_of, outline)) // len(outline)

    level_of = levels_by_effort(list(map(effort, found)))

    def level(outline: Sequence[Catalog]) -> int:
        return stated.get(outline[0].challenges[0].name) or level_of[effort(outline)]

    found.sort(key=lambda each: (level(each), effort(each)))
    kept = [each for each in found if level(each) in levels]
    if len(kept) > most:
        kept = [kept[n * len(kept) // most] for n in range(most)]
    return [[amended(own, level=level(each)) for own in each] for each in kept]


def check_silhouettes(
    puzzle: Subject, pieces: int | str | None, sets: int | None = None, layers: int | None = None
) -> range:
    """Raise every error that needs no search. Gives the numbers of pieces in new shapes."""
    if sets is not None and not 1 <= sets <= MOST_SETS:
        raise InputError(f"{option('sets')} must be from 1 to {MOST_SETS}.")
    several = (sets or 1) > 1
    if isinstance(puzzle, Family):
        for name, value in ("pieces", pieces), ("layers", layers):
            if value is not None:
                raise InputError(
                    f"a family's silhouettes are its members. Leave out {option(name)}."
                )
        if several and all(piece.fewest == piece.most for piece in puzzle.pieces):
            cause = f"{option('sets')} needs optional pieces, such as 'copies: 0-1'."
            raise InputError(cause, puzzle.origin)
        return range(0)
    refusal = f"new shapes can't be made on the {puzzle.definition['grid']} grid."
    refusal += " Give the silhouettes as 'boards'."
    grid = on_cells(puzzle, refusal).grid
    if len(puzzle.measures(puzzle.board)) > 1:
        raise InputError(refusal, puzzle.origin)
    if layers not in (None, 1, 2):
        raise InputError(f"{option('layers')} must be 1 or 2.")
    if not (stacked := grid.stacked(layers) if layers else grid.name):
        raise InputError(f"{option('layers')} needs pieces of squares or cubes.", puzzle.origin)
    if stacked != grid.name and any(each.marking.every or not each.turn for each in puzzle.pieces):
        cause = "takes squares as cubes, which loses their marks and lets them turn."
        raise InputError(f"{option('layers', 2)} {cause} Use 'grid: {stacked}'.", puzzle.origin)
    most, grid = len(pool_of(puzzle)), cell_grids()[stacked]
    if pieces is not None:
        sizes = parse_pieces(pieces, most)
    elif most <= grid.small_set and not several:
        sizes = range(most, most + 1)
    else:
        top = max(1, min(grid.most_glued, min(_MOST_IN_A_SET, most - 1) if several else most))
        sizes = range(min(3, top), top + 1)
    if several and sizes[-1] == most:
        cause = f"all {most} pieces are just one set. Ask for fewer {option('pieces')}."
        raise InputError(cause, puzzle.origin)
    return sizes


def in_layers(puzzle: Subject, layers: int | None) -> Subject:
    """The puzzle, with its squares as cubes if they are to be stacked."""
    if not layers:
        return puzzle
    whole = on_cells(puzzle.whole)
    if (stacked := whole.grid.stacked(layers)) == whole.grid.name:
        return puzzle
    # Any board will do, since new ones take its place.
    entries = [
        {key: entry[key] for key in ("name", "shape", "colour") if key in entry}
        | {"copies": f"0-{piece.most}"}
        for entry, piece in zip(puzzle.definition["pieces"], puzzle.pieces, strict=True)
    ]
    board = [whole.grid.write_piece(whole.board)] * layers
    definition = {"title": puzzle.title, "grid": stacked, "board": board, "pieces": entries}
    return puzzle_from_definition(definition, puzzle.name, puzzle.origin)


def _members(
    family: Family,
    others: set[str],
    sets: int,
    random: Random,
    context: Context,
    seen: set[Hashable],
) -> Iterator[list[Puzzle]]:
    """The members but `others`, in random order, each with so many choices of its pieces."""
    if headings_of(family):  # a library is large, so only the figures that are drawn are solved
        names = [name for name in family.names if name not in others]
    else:
        limit = 1 if family.has_own_boards or isinstance(family, OpenFamily) else None
        members = solving.count(family, limit=limit, apart=False, context=context).members or ()
        names = [member.name for member in members if member.total]
    for own in map(family.member, random.sample(names, len(names))):
        if not seen or board_fingerprint(own) not in seen:
            choices = _piece_sets(own, sets, 0, random, context) if sets > 1 else [own]
            if len(choices) == sets:
                yield [replace(each, member=own.member) for each in choices]


def _piece_sets(
    puzzle: Puzzle, most: int, size: int, random: Random, context: Context
) -> list[Puzzle]:
    """The puzzle with choices of its optional pieces: first those with the fewest solutions.

    If `size` is not 0, each choice has so many pieces.
    """
    catalog = solving.solve(puzzle, limit=_SAMPLED, apart=False, context=context)
    used = (Counter(piece_of(catalog, each) for each in own) for own in catalog.solutions)
    ways = Counter(tuple(own[piece.name] for piece in puzzle.pieces) for own in used)
    choices = [each for each in ways if size in (0, sum(each))]
    choices = sorted(random.sample(choices, len(choices)), key=ways.__getitem__)
    own = (with_copies(puzzle, copies) for copies in choices)
    can_build = mechanics_of(puzzle).can_build
    return list(islice((each for each in own if can_build(each, _TRIED_APART, context)), most))


class _OutlineMaker:
    """Makes new outlines. With one set of pieces for each, it has exactly one solution."""

    def __init__(
        self,
        puzzle: CellPuzzle,
        sets: int,
        layers: int,
        random: Random,
        context: Context,
        seen: set[Hashable],
    ) -> None:
        self._puzzle, self._sets, self._random, self._context = puzzle, sets, random, context
        self._layers, self._layer_grid = layers, puzzle.grid.layer_grid if layers else None
        self._seen, self._tried = seen, set[Hashable]()
        self._faces = [[face for face, _ in faces_of(puzzle, n)] for n in range(len(puzzle.pieces))]
        self._pool = pool_of(puzzle)

    def outlines(self, sizes: Sequence[int]) -> Iterator[list[Puzzle]]:
        """An outline for each of these numbers of pieces, skipping numbers that keep failing."""
        found, failed, tries = set[int](), Counter[int](), _TRIES
        for size in sizes:
            if failed[size] > (size in found):
                continue
            attempts = (self._attempt(size) for _ in range(_TRIES if size in found else tries))
            if choices := next(filter(None, attempts), None):
                found.add(size)
                failed[size], tries = 0, _TRIES
                yield choices
            else:
                failed[size] += 1
                tries = tries if size in found else _FEWER_TRIES

    def _attempt(self, size: int) -> list[Puzzle]:
        self._context.check()
        puzzle, random, context = self._puzzle, self._random, self._context
        chosen = random.sample(self._pool, size)
        if self._layer_grid:
            cubes = sum(len(puzzle.pieces[index].shape) for index in chosen)
            shape = prism(self._layer_grid, cubes, self._layers, random)
        else:
            shape = glued(puzzle.grid, [self._faces[index] for index in chosen], random)
        if not shape:
            return []
        whole = on_board(puzzle, shape)
        copies = tuple(chosen.count(index) for index in range(len(puzzle.pieces)))
        from_all = bool(self._layer_grid) or self._sets > 1
        key = board_fingerprint(whole)
        if key in self._seen or (trial := (key, size if from_all else copies)) in self._tried:
            return []
        self._tried.add(trial)
        if from_all:
            pool = replace(whole, pieces=tuple(replace(p, fewest=0) for p in whole.pieces))
            choices = _piece_sets(pool, self._sets, size, random, context)
        else:
            choices = [with_copies(whole, copies)]
        if len(choices) < self._sets:
            return []
        if self._sets == 1:
            choices = [with_pattern(on_cells(choices[0]), context)]
            if board_fingerprint(choices[0]) in self._seen or not self._is_unique(choices[0]):
                return []
        self._seen.add(key)
        return choices

    def _is_unique(self, puzzle: Puzzle) -> bool:
        tally = solving.count(puzzle, limit=2, context=self._context)
        return tally.distinct == 1 and tally.apart != 0
