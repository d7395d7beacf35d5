"""Sets of pieces: any that a pool gives, or a puzzle's own with one piece swapped."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from tilefolio.solver.analysis.design.members import MemberSearches
from tilefolio.solver.analysis.design.space import Candidate, Entrant, Space
from tilefolio.solver.analysis.design.variants import (
    has_mixed_areas,
    largest_member,
    rewritten,
    whole_of,
)
from tilefolio.solver.grids.grid import Grid, Shape
from tilefolio.solver.grids.piecesets import polyforms
from tilefolio.solver.grids.shapes import orientations, pattern
from tilefolio.solver.model.family import (
    Family,
    Subject,
    copies_name,
    piece_choices,
    with_copies,
)
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cases import Copies
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry

_MOST_LISTED = 50_000  # sets. From a pool that gives more, they are drawn at random.
_FEW = 500  # sets, which are all tried before a change of a good one would pay
_LONGEST_JOB = 250  # sets
_MOST_SPARES = 60  # shapes that may take the place of one piece
_LARGEST_NAMED = 7  # units in a piece, past which a named set takes too long to grow


def _choice(member: Puzzle, bounds: Copies, order: Sequence[int] = ()) -> Candidate | None:
    """A set within the bounds that has the board's area. Pieces early in `order` are preferred."""
    pieces = [
        replace(piece, fewest=fewest, most=most)
        for piece, (fewest, most) in zip(member.pieces, bounds, strict=True)
    ]
    return next(piece_choices(replace(member, pieces=tuple(pieces), fixed=()), order), None)


class _SetSpace(Space):
    """A candidate is the copies of each piece of a pool."""

    sets: list[Candidate] | None

    def __init__(self, subject: Subject) -> None:
        self.subject, self._mixed = subject, has_mixed_areas(subject)
        self.pool = self._searches = MemberSearches(subject)
        fixed = Counter(one.piece for one in subject.whole.fixed)
        self._needed = [max(piece.fewest, fixed[n]) for n, piece in enumerate(subject.pieces)]
        self._entrants = functools.lru_cache(2 * _LONGEST_JOB)(
            lambda copies: Entrant(self._searches, self._searches.keys, self._bounds(copies))
        )

    def _bounds(self, copies: Candidate) -> Copies:
        """On boards of different areas, each takes those of the set's pieces that it needs."""
        return tuple(zip(self._needed if self._mixed else copies, copies, strict=True))

    def entrant(self, candidate: Candidate) -> Entrant:
        return self._entrants(candidate)

    def pieces(self, candidate: Candidate) -> str:
        return copies_name(self.subject.whole, candidate)

    def puzzle(self, candidate: Candidate) -> Subject:
        if not isinstance(self.subject, Family):
            return with_copies(self.subject, candidate)
        family = self.subject.with_copies(candidate)
        if not self._mixed:
            return family
        needed = {piece.name: n for piece, n in zip(self.subject.pieces, self._needed, strict=True)}
        entries = []
        for entry in family.definition["pieces"]:
            fewest = min(needed[entry["name"]], most := entry.get("copies", 1))
            needed[entry["name"]] -= fewest
            entries.append(entry | {"copies": f"{fewest}-{most}"})
        return rewritten(family, {"pieces": entries})


class PoolSpace(_SetSpace):
    """The choices among optional pieces that have the area of the largest board.

    Where no part of such a set has the area of a smaller board, pieces are added for that one.
    """

    def __init__(self, subject: Subject, seed: int) -> None:
        super().__init__(subject)
        self._largest = largest_member(subject)
        self._smaller = list({len(each.board): each for each in subject.samples}.values())
        self._most = [piece.most for piece in subject.pieces]
        sets = list(itertools.islice(piece_choices(self._largest), _MOST_LISTED + 1))
        listed = len(sets) <= _MOST_LISTED and not any(any(self._unserved(own)) for own in sets)
        self.sets = Random(seed).sample(sets, len(sets)) if listed else None
        self.size = len(sets) if listed else None

    def _unserved(self, copies: Candidate) -> Iterator[Puzzle]:
        for member in self._smaller if self._mixed else ():
            if _choice(member, self._bounds(copies)) is None:
                yield member

    def _filled(self, kept: Sequence[int], last: Sequence[int], random: Random) -> Candidate | None:
        """A random set with the `kept` copies, which takes the pieces in `last` only at need."""
        order = random.sample(range(len(kept)), len(kept))
        bounds = tuple(zip(kept, self._most, strict=True))
        copies = _choice(self._largest, bounds, sorted(order, key=last.__contains__))
        for member in self._unserved(copies) if copies else ():
            own_first = sorted(order, key=lambda piece: not (copies and copies[piece]))
            more = _choice(member, tuple(zip(self._needed, self._most, strict=True)), own_first)
            copies = tuple(map(max, copies or (), more or copies or ()))
        return copies

    def starts(self, first: int, count: int, random: Random) -> list[Candidate]:
        if self.sets is not None:
            return self.sets[first : first + count]
        return list(filter(None, (self._filled(self._needed, (), random) for _ in range(count))))

    def steps(self, job: int) -> tuple[int, int]:
        count = min(4 + 2 * job, _LONGEST_JOB)
        return count, 0 if self.size is not None and self.size <= _FEW else count

    def changed(self, candidate: Candidate, weak: int, random: Random) -> Candidate:
        optional = [
            piece for piece, n in enumerate(candidate) for _ in range(n - self._needed[piece])
        ]
        # Mostly one piece. It takes several to change the mix of sizes.
        gone = random.sample(optional, min(len(optional), random.choice((1, 1, 1, 2, 2, 3, 5))))
        kept = [n - gone.count(piece) for piece, n in enumerate(candidate)]
        return self._filled(kept, gone, random) or candidate


def _named_like(grid: Grid, shape: Shape) -> Iterator[tuple[str, Shape]]:
    """The members of the grid's sets that have the shape's area."""
    unit = len(min(grid.units(grid.origin), key=len))
    for name, whole in grid.sets.items():
        if whole.size and whole.size <= _LARGEST_NAMED and whole.size * unit == len(shape):
            yield from ((each.names[0], each.shape) for each in polyforms(grid, name))


def _one_cell_moved(grid: Grid, shape: Shape) -> Iterator[tuple[str, Shape]]:
    for cell in sorted(shape) if grid.has_plain_cells else ():
        rest = shape - {cell}
        for other in sorted({near for own in rest for near in grid.neighbours(own)} - shape):
            if len(grid.parts(rest | {other})) == 1:
                yield "", grid.near_origin(rest | {other})


def _with_spares(subject: Subject) -> Subject:
    """The puzzle with a pool: one more of each piece, and other shapes of the same areas."""
    grid, entries = whole_of(subject).grid, list[dict[str, Any]]()
    seen = {key for piece in subject.pieces for key in orientations(grid, piece.shape, piece.flip)}
    names = {piece.name.casefold() for piece in subject.pieces}
    for piece in subject.pieces:
        typed = [entry for entry in subject.definition["pieces"] if entry["name"] == piece.name]
        if typed[1:]:  # its copies are in several groups, and stay as they are
            entries += typed
            continue
        entries.append(typed[0] | {"copies": f"0-{piece.most + 1}"})
        named = list(_named_like(grid, piece.shape))
        few = 0 < len(named) <= _MOST_SPARES
        shapes = (
            named if few else itertools.islice(_one_cell_moved(grid, piece.shape), _MOST_SPARES)
        )
        for name, shape in shapes:
            if pattern(grid, shape) in seen:
                continue
            # Beside a one-sided piece, its mirror image is a piece of its own.
            flip = piece.flip and seen.isdisjoint(orientations(grid, shape, True))
            seen.update(orientations(grid, shape, flip))
            others = (f"{name or piece.name}-{n}" for n in itertools.count(1))
            usual = [name, f"{name}{len(shape)}"] if name else []
            name = next(n for n in itertools.chain(usual, others) if n.casefold() not in names)
            names.add(name.casefold())
            spare = {"name": name, CellGeometry(grid).piece_key: grid.write_piece(shape)}
            entries.append(spare | {"copies": "0-1"} | ({} if flip else {"flip": False}))
    return rewritten(subject, {"pieces": entries})


class SwapSpace(_SetSpace):
    """A puzzle's own set, with one piece replaced by another of the same area."""

    def __init__(self, subject: Subject, seed: int) -> None:
        super().__init__(_with_spares(subject))
        pool, own = self.subject.whole, {piece.name: piece.most for piece in subject.pieces}
        self._own = self.given = tuple(own.get(piece.name, 0) for piece in pool.pieces)
        areas = [pool.measures(piece.shape) for piece in pool.pieces]
        sets = [
            tuple(n - (piece == out) + (piece == new) for piece, n in enumerate(self._own))
            for out, new in itertools.permutations(range(len(areas)), 2)
            if self._own[out] > self._needed[out]
            and self._own[new] < pool.pieces[new].most
            and areas[out] == areas[new]
        ]
        self.sets, self.size = Random(seed).sample(sets, len(sets)), len(sets)

    def starts(self, first: int, count: int, random: Random) -> list[Candidate]:
        return (self.sets or [])[first : first + count]

    def steps(self, job: int) -> tuple[int, int]:
        return 16, 0

    def changed(self, candidate: Candidate, weak: int, random: Random) -> Candidate:
        return candidate

    def change(self, candidate: Candidate) -> str:
        pairs = zip(self.subject.pieces, candidate, self._own, strict=True)
        moved = {now - was: piece for piece, now, was in pairs if now != was}
        if not moved:
            return ""
        typed = whole_of(self.subject).grid.write_piece(moved[1].shape)
        name = moved[1].name
        if self._own[self.subject.pieces.index(moved[1])]:
            name = f"another {name}"
        elif "-" in name and isinstance(typed, str):  # a numbered name says nothing of the shape
            name += f" ({typed})"
        return f"replace {moved[-1].name} by {name}"
