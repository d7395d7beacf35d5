"""The members that nothing in a pool can solve, why, and the smallest changes that help."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.design.labels import LabelSpace
from tilefolio.solver.analysis.design.members import MemberKey, MemberSearches
from tilefolio.solver.analysis.design.results import Hopeless, Remedy
from tilefolio.solver.analysis.design.variants import (
    cell_name,
    member_names,
    member_of,
    rewritten,
    whole_of,
    with_board,
)
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.grids.grid import Cell, Shape
from tilefolio.solver.model.areas import copies, left_bare, reachable
from tilefolio.solver.model.family import BoardFamily, OpenFamily, Subject
from tilefolio.solver.puzzlefile.cellgeometry import CellGeometry
from tilefolio.solver.search.kernels.watch import Watch

_NODES = 200_000  # for one member, which then gets the benefit of the doubt
_MOST_DOUBTS = 50  # members, after which only walls are looked for
_MOST_SWAPS, _SWAPS_TRIED, _CELLS_TRIED = 4, 40, 16
_MOST_PROVED = 50  # members, for which a reason other than a wall is looked for
# Any other key may name cells by their rows and columns, which a change of the board shifts.
_PLACELESS_KEYS = {"title", "source", "grid", "board", "boards", "labels", "open", "pieces"}


class Prospects:
    """Tells whether a member can be solved by any choice of a pool's pieces."""

    def __init__(self, searches: MemberSearches, watch: Watch) -> None:
        self.searches, self.subject, self._watch = searches, searches.subject, watch
        self._whole = whole = whole_of(self.subject)
        self._copies = tuple(copies(whole))
        self._sizes = [({len(piece.shape)}, 0, piece.most) for piece in whole.pieces]
        self._sizes.append(({1}, 0, left_bare(whole)[1]))
        self._known: dict[MemberKey, bool] = {}
        self._doubts = 0

    def walled(self, holes: Sequence[Cell]) -> Shape | None:
        """The smallest region that the open cells cut off, if no pieces have its area."""
        parts = self._whole.grid.parts(self._whole.board.difference(holes))
        odd = (part for part in parts if not reachable(len(part), self._sizes))
        return min(odd, key=len, default=None) if parts[1:] else None

    def _is_hopeless(self, key: MemberKey) -> bool:
        if isinstance(key, int):
            if plain_obstacle(member_of(self.subject, key)):
                return True
        elif self.walled(key):
            return True
        if self._doubts >= _MOST_DOUBTS:
            return False
        solvable = self.searches.plain(key).is_solvable(self._copies, _NODES, self._watch)
        self._doubts += solvable is None
        return solvable is False

    def hopeless(
        self, keys: Sequence[MemberKey], first: Iterable[int] = (), most: float = math.inf
    ) -> list[int]:
        """Those that are hopeless, by index. It tries `first` first, and stops at `most`."""
        found: list[int] = []
        for index in dict.fromkeys([*first, *range(len(keys))]):
            self._watch.check()
            key = own if isinstance(own := keys[index], int) else tuple(sorted(own))
            if key not in self._known:
                self._known[key] = self._is_hopeless(key)
            found += [index] * self._known[key]
            if len(found) >= most:
                break
        return sorted(found)

    def _wall(self, index: int) -> tuple[list[Cell], Shape] | None:
        """The open cells that cut off a region, and that region."""
        holes, grid = self.searches.keys[index], self._whole.grid
        if isinstance(holes, int) or not (region := self.walled(holes)):
            return None
        return [cell for cell in holes if region.intersection(grid.neighbours(cell))], region

    def reasons(self, members: Sequence[int]) -> tuple[Hopeless, ...]:
        names, groups, proofs = member_names(self.subject), dict[str, list[str]](), 0
        for index in members:
            self._watch.check()
            if (wall := self._wall(index)) and wall[0]:
                walls, region = ([cell_name(self._whole, cell) for cell in own] for own in wall)
                inside = _listed([cell_name(self._whole, cell) for cell in sorted(wall[1])])
                many = f"{len(region)} cells, an area that no pieces add up to"
                reason = f"{' '.join(walls)} walls in {inside if len(region) <= 4 else many}"
            else:
                proofs += 1
                proof = proofs <= _MOST_PROVED and plain_obstacle(member_of(self.subject, index))
                reason = (proof or "no choice of the pieces fits").removesuffix(".")
            groups.setdefault(reason, []).append(names[index])
        return tuple(Hopeless(reason, tuple(own)) for reason, own in groups.items())

    def culprits(self, index: int, holes: Sequence[Cell]) -> list[Cell]:
        """The cells at which a change is the likeliest to help a member."""
        region = self.walled(holes) if holes else None
        return [*sorted(region or ())[:4], *holes] or sorted(member_of(self.subject, index).board)


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def remedies(prospects: Prospects, members: list[int], is_pool: bool, watch: Watch) -> list[Remedy]:
    """The best change of the labels and that of the board, where one helps.

    Only a pool can follow a change in the board's area.
    """
    relabelled = _by_labels(prospects, members)
    reshaped = _by_board(prospects, members, watch) if is_pool else None
    return sorted(filter(None, [relabelled, reshaped]), key=lambda each: each.left)


def _by_labels(prospects: Prospects, members: list[int]) -> Remedy | None:
    """Swaps, each of near neighbours if that will do, for as long as they help."""
    if not isinstance(family := prospects.subject, OpenFamily):
        return None
    space, position = LabelSpace(family, prospects.searches), family.whole.grid.position
    places = space.given
    lists = {cell: n for n, cells in enumerate(family.lists) for cell in cells}
    for _ in range(_MOST_SWAPS):
        holes, start = space.entrant(places).keys[members[0]], places
        assert not isinstance(holes, int)
        culprits = [cell for cell in prospects.culprits(members[0], holes) if cell in space.cells]
        # Two labels of one list would only trade their troubles.
        kind = {to: lists.get(cell) for cell, to in space.places(start).items()}
        pairs = {(min(a, b), max(a, b)) for a in culprits for b in kind if kind[a] != kind[b]}
        near = sorted(pairs, key=lambda pair: (round(math.dist(*map(position, pair)), 6), pair))
        for pair in near[:_SWAPS_TRIED]:
            keys = space.entrant(swapped := space.swapped(start, *pair)).keys
            if len(left := prospects.hopeless(keys, members, len(members))) < len(members):
                places, members = swapped, left
                break
        if not members or places == start:
            break
    if places == space.given:
        return None
    return Remedy(space.change(places), len(members), space.puzzle(places))


def _by_board(prospects: Prospects, members: list[int], watch: Watch) -> Remedy | None:
    """One cell more, or one without a label less."""
    best = None
    for change, subject in itertools.islice(_reshaped(prospects, members[0]), _CELLS_TRIED):
        own = Prospects(MemberSearches(subject, reused=False), watch)
        most = best.left if best else len(members)
        if (left := len(own.hopeless(own.searches.keys, members, most))) < most:
            best = Remedy(change, left, subject)
        if best and not best.left:
            break
    return best


def _reshaped(prospects: Prospects, index: int) -> Iterator[tuple[str, Subject]]:
    subject, member = prospects.subject, member_of(prospects.subject, index)
    grid, tray, definition = member.grid, member.tray, subject.definition
    placeless = definition.keys() <= _PLACELESS_KEYS and definition.get("board") != "convex"
    if not (placeless and grid.has_plain_cells) or isinstance(definition.get("open"), dict):
        return
    culprits = list(map(grid.position, prospects.culprits(index, member.open_cells)))

    def promise(cell: Cell) -> tuple[float, int, Cell]:
        """Near the trouble first, and then what leaves the smoothest outline."""
        away = min(math.dist(grid.position(cell), other) for other in culprits)
        joints = [(other in tray) == (cell in tray) for other in grid.neighbours(cell)]
        return round(max(away, 1), 6), sum(joints), cell

    outside = {other for cell in tray for other in grid.neighbours(cell)} - tray
    for cell in sorted(outside | (member.board - member.labels.keys()), key=promise):
        if len(grid.parts(cells := tray ^ {cell})) > len(grid.parts(tray)) or not cells:
            continue
        if cell in tray:
            change = f"remove {cell_name(member, cell)}"
        else:
            beside = sorted(tray.intersection(grid.neighbours(cell)))[:2]
            change = f"add a cell beside {_listed([cell_name(member, each) for each in beside])}"
        with suppress(InputError):  # such as a board that is now past a limit
            if isinstance(subject, BoardFamily):
                board = CellGeometry(grid).write_labelled(cells, member.labels)["board"]
                boards = definition["boards"] | {member.member: board}
                yield f"in {member.member}, {change}", rewritten(subject, {"boards": boards})
            else:
                yield change, with_board(subject, cells, member.labels)
