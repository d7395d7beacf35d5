"""Ways to cut a board into pieces that are all different, and none of them fragile."""

import functools
import re
import string
from collections.abc import Sequence
from random import Random
from typing import Any

from tilefolio.common.errors import InputError, option
from tilefolio.common.limits import DESIGN_PIECES
from tilefolio.solver.analysis.design.members import MemberSearches
from tilefolio.solver.analysis.design.space import Candidate, Entrant, Space
from tilefolio.solver.analysis.design.variants import (
    has_mixed_areas,
    largest_member,
    rewritten,
)
from tilefolio.solver.grids.grid import Grid, Shape
from tilefolio.solver.grids.shapes import Pattern, orientations, pattern
from tilefolio.solver.model.areas import copies, left_bare, span
from tilefolio.solver.model.family import Subject

Part = frozenset[int]  # the numbers of its cells
Sizes = Sequence[tuple[int, int]]  # the fewest and the most cells of each piece, the smallest first

_BARE = -1  # in a candidate, a cell that stays uncovered
_MENDS_A_PIECE = 60  # tries at mending a rough cut, before another is made
_FRESH_CUTS = 40  # rough cuts, after which the sizes are taken to be impossible
_TRIES_AT_A_CHANGE = 40
_LONGEST_JOB = 1024  # changes
_LETTERS = string.ascii_uppercase + string.ascii_lowercase


def is_fragile(grid: Grid, shape: Shape) -> bool:
    """Whether it has a hole, touches itself at a corner, or hangs too much on a single joint."""
    if grid.has_hole_or_pinch(shape):
        return True
    most = grid.most_hung
    for cell in shape if len(shape) > 2 * most + 1 else ():
        for side in grid.parts(shape - {cell}):
            single = len(side.intersection(grid.neighbours(cell))) == 1
            if single and most < len(side) < len(shape) - most:
                return True
    return False


def _sizes(typed: str | None, count: int, area: int) -> Sizes:
    if typed is None:
        mean = area // count
        return [(mean - (mean > 3), -(-area // count) + 1)] * count
    words = re.sub(r"\s*(?:[-–]|to|\.\.)\s*", "-", str(typed)).replace(",", " ").split()
    matches = [re.fullmatch(r"([1-9]\d{0,5})(?:-(\d{1,6}))?", word) for word in words]
    sizes = sorted((int(each[1]), int(each[2] or each[1])) for each in matches if each)
    if len(sizes) != len(words) or len(sizes) not in (1, count) or any(a > b for a, b in sizes):
        raise InputError(
            f"{option('sizes')} takes the cells of every piece, as in 5 or 4-6, or {count} "
            "numbers with commas between them."
        )
    return sizes * (count // len(sizes))


class CutSpace(Space):
    """A candidate gives each cell of the largest board the number of its piece."""

    def __init__(self, subject: Subject, count: int, sizes: str | None) -> None:
        self.subject, self._member = subject, (member := largest_member(subject))
        self._grid, self._cells = member.grid, sorted(member.board)
        if not self._grid.has_plain_cells:
            cause = (
                f"a board on the {self._grid.name} grid can't be cut, as its cells are no pieces."
            )
            raise InputError(cause, subject.origin)
        if member.fixed:
            raise InputError("a board with fixed pieces can't be cut.", subject.origin)
        self._area = len(self._cells) - left_bare(member)[0]
        if not 2 <= count <= self._area:
            cause = f"{option('cut')} must be from 2 to the board's {self._area} cells."
            raise InputError(cause, subject.origin)
        DESIGN_PIECES.check(count, subject.origin)
        self._sizes = _sizes(sizes, count, self._area)
        least, most = map(sum, zip(*self._sizes, strict=True))
        if not least <= self._area <= most:
            cause = f"the board has {self._area} cells, and {count} pieces of these"
            raise InputError(f"{cause} {option('sizes')} have {span(least, most)}.", subject.origin)
        number = {cell: index for index, cell in enumerate(self._cells)}
        self._near = [
            sorted(number[other] for other in self._grid.neighbours(cell) if other in number)
            for cell in self._cells
        ]
        self._form = functools.lru_cache(1 << 16)(self._form_of)
        self._forms: dict[Pattern, Pattern | None] = {}
        self._entrants = functools.lru_cache(16)(self._entrant)

    def check(self, random: Random) -> None:
        """Refuse sizes for which no cut can be found."""
        if not self.starts(0, 1, random):
            raise InputError(
                f"no way was found to cut this board into {len(self._sizes)} pieces of these "
                f"sizes that are all different and not fragile. Try a smaller {option('cut')}, "
                f"or a wider range of {option('sizes')}.",
                self.subject.origin,
            )

    def _shape(self, part: Part) -> Shape:
        return frozenset(map(self._cells.__getitem__, part))

    def _form_of(self, part: Part) -> Pattern | None:
        """What it has in common with the parts of the same shape. None if it is no sound piece."""
        grid, shape = self._grid, self._shape(part)
        if (own := pattern(grid, shape)) not in self._forms:
            sound = len(grid.parts(shape)) == 1 and not is_fragile(grid, shape)
            self._forms[own] = min(orientations(grid, shape, True)) if sound else None
        return self._forms[own]

    def _flaws(self, parts: Sequence[Part]) -> list[int]:
        """For each part, how far it is from being a piece that may be used."""
        flaws, forms = [0] * len(parts), list(map(self._form, parts))
        by_size = sorted(range(len(parts)), key=lambda index: len(parts[index]))
        for index, (least, most) in zip(by_size, self._sizes, strict=True):
            size, form = len(parts[index]), forms[index]
            flaws[index] = 2 * max(0, least - size, size - most)
            flaws[index] += 3 if form is None else forms.count(form) > 1
        return flaws

    def _rough(self, random: Random) -> list[Part]:
        """Parts that grow from random cells, the smallest first, until the board is full."""
        left, spare = set(range(len(self._cells))), self._member.spare
        if spare:
            allowed = [n for n, cell in enumerate(self._cells) if cell in spare.cells]
            left -= set(random.sample(allowed, spare.fewest))
        parts = [{seed} for seed in random.sample(sorted(left), len(self._sizes))]
        left.difference_update(*parts)
        growing = list(parts)
        while left:
            part = min(growing or parts, key=len)
            beside = sorted(left & {near for cell in part for near in self._near[cell]})
            if beside or not growing:
                part.add(cell := random.choice(beside or sorted(left)))
                left.remove(cell)
            else:
                growing.remove(part)
        return list(map(frozenset, parts))

    def _recut(self, parts: Sequence[Part], index: int, random: Random) -> list[Part]:
        """The parts after this one has traded a cell with a neighbour, or both were cut anew."""
        own, recut = parts[index], list(parts)
        owner = {cell: n for n, part in enumerate(parts) for cell in part if n != index}
        joints = [(a, b) for a in sorted(own) for b in self._near[a] if b in owner]
        if not joints:
            return recut
        mine, theirs = random.choice(joints)
        both, way = own | parts[owner[theirs]], random.randrange(4)
        if way < 3:
            # It gives a cell, takes one, or does both, which keeps the sizes.
            back = random.choice([b for _, b in joints if b in both])
            new = own - {mine} if way == 0 else own | {theirs} if way == 1 else own ^ {mine, back}
        else:
            grown = {random.choice(sorted(both))}
            for _ in range(random.choice((len(own), len(both) // 2, len(own) + 1)) - 1):
                beside = both & {near for cell in grown for near in self._near[cell]} - grown
                grown.update(random.sample(sorted(beside), min(1, len(beside))))
            new = frozenset(grown)
        if new and new != both:
            recut[index], recut[owner[theirs]] = new, both - new
        return recut

    def _mended(self, parts: list[Part], tries: int, random: Random) -> Candidate | None:
        flaws = self._flaws(parts)
        for _ in range(tries):
            if not any(flaws):
                break
            # A sound piece is recut too at times, so that cells can travel across the board.
            [index] = random.choices(range(len(parts)), [1 + len(parts) * own for own in flaws])
            if sum(fewer := self._flaws(recut := self._recut(parts, index, random))) <= sum(flaws):
                parts, flaws = recut, fewer
        if any(flaws):
            return None
        owner = {cell: n for n, part in enumerate(sorted(parts, key=min)) for cell in part}
        return tuple(owner.get(cell, _BARE) for cell in range(len(self._cells)))

    def _parts(self, candidate: Candidate) -> list[Part]:
        return [
            frozenset(cell for cell, own in enumerate(candidate) if own == piece)
            for piece in range(len(self._sizes))
        ]

    def starts(self, first: int, count: int, random: Random) -> list[Candidate]:
        found: list[Candidate] = []
        for _ in range(_FRESH_CUTS):
            if cut := self._mended(self._rough(random), _MENDS_A_PIECE * len(self._sizes), random):
                found.append(cut)
            if len(found) == count:
                break
        return found

    def steps(self, job: int) -> tuple[int, int]:
        return 4, min(32 << min(job // 2, 10), _LONGEST_JOB)

    def changed(self, candidate: Candidate, weak: int, random: Random) -> Candidate:
        parts = self._parts(candidate)
        for _ in range(_TRIES_AT_A_CHANGE):
            recut = self._recut(parts, random.randrange(len(parts)), random)
            if (cut := self._mended(recut, 2, random)) and cut != candidate:
                return cut
        return candidate

    def _entrant(self, candidate: Candidate) -> Entrant:
        searches = MemberSearches(puzzle := self.puzzle(candidate), reused=False)
        return Entrant(searches, searches.keys, tuple(copies(puzzle.whole)))

    def entrant(self, candidate: Candidate) -> Entrant:
        return self._entrants(candidate)

    def puzzle(self, candidate: Candidate) -> Subject:
        more: dict[str, Any] = {"copies": "0-1"} if has_mixed_areas(self.subject) else {}
        entries = [
            {"name": _LETTERS[n] if n < len(_LETTERS) else f"P{n + 1}", "shape": shape} | more
            for n, shape in enumerate(
                self._grid.write_piece(self._shape(part)) for part in self._parts(candidate)
            )
        ]
        return rewritten(self.subject, {"pieces": entries})

    def pieces(self, candidate: Candidate) -> str:
        """Each piece as it is typed, turned so that the same set always reads the same."""
        grid, typed = self._grid, []
        for part in self._parts(candidate):
            turned = orientations(grid, self._shape(part), True)
            layers = grid.write_piece(turned[min(turned)])
            typed.append(layers if isinstance(layers, str) else "|".join(layers))
        return ", ".join(sorted(typed, key=lambda text: (len(text), text)))
