"""Whether the given pieces of a solid's challenge can stay in place while the rest go in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice

from msgspec.structs import replace as changed

from tilefolio.catalog.disassembly import Slide
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, warn
from tilefolio.solver.disassembly.disassembler import Disassembler
from tilefolio.solver.disassembly.mechanics import Builder

_MOST_POSITIONS = 8000  # A start whose moves are harder to find is passed over.
_CHOICE = 6  # solutions looked at, for each that is needed


class SolidBuilder(Builder):
    """Loose pieces, such as Soma's, are stacked: the given ones must rest on the table or on each
    other, and each of the others must slide straight in, from above if there is a box. Pieces that
    interlock are built in the hand, round the given ones.
    """

    obstacle = "no way to be built by sliding, from a start whose pieces stay in place"

    def __init__(self, catalog: Catalog, context: Context) -> None:
        self.catalog, self._moves = catalog, cache(self._find_moves)
        self._whole = cache(Disassembler(catalog, context).disassembly)
        self._in_hand = Disassembler(catalog, context, _MOST_POSITIONS)
        self._stacking = Disassembler(catalog, context, 0)
        self._points = board_points(catalog)

    def comes_apart(self, solution: int) -> bool:
        return self._whole(solution).comes_apart

    def moves(self, solution: int, given: frozenset[int]) -> tuple[Slide, ...] | None:
        return self._moves(solution, given)

    def likely_starts(
        self, whole: frozenset[int], loose: Sequence[int]
    ) -> Iterator[frozenset[int]]:
        yield from super().likely_starts(whole, loose)
        # Interlocking pieces may go in only round a few given ones.
        for size in range(min(3, len(loose) - 1), -1, -1):
            yield from map(frozenset(self.catalog.fixed).union, combinations(loose[:12], size))

    def choose(
        self, solutions: Iterable[int], needed: int, fewest_given: Callable[[int], int]
    ) -> list[int]:
        """Most starts can't be built, so it keeps the solutions that need the fewest givens."""
        given = {each: fewest_given(each) for each in islice(solutions, _CHOICE * needed)}
        best = sorted(given, key=given.__getitem__)[:needed]
        return best[: needed // 3] + best[needed // 3 :][::-1]

    def with_moves(self, deck: Catalog) -> Catalog:
        if all(each.moves for each in deck.challenges):
            return deck
        found = (
            (each, self.moves(each.solution, frozenset(each.given))) for each in deck.challenges
        )
        kept = tuple(changed(each, moves=moves) for each, moves in found if moves is not None)
        if not kept:
            cause = "in none of these challenges can the given pieces stay in place. Make new ones."
            raise InputError(cause, deck.puzzle.name)
        if lost := len(deck.challenges) - len(kept):
            warn(f"left out {lost} of its challenges, whose given pieces can't stay in place.")
        return replace(deck, challenges=kept)

    def _find_moves(self, solution: int, given: frozenset[int]) -> tuple[Slide, ...] | None:
        whole = self._whole(solution)
        if not whole.comes_apart or given <= set(self.catalog.fixed):
            return whole.moves if whole.comes_apart else None
        stacked = not any(
            move.steps or move.placements[1:] or move.direction[0] < 0 for move in whole.moves
        )
        if stacked and not self._rests(given):
            return None
        disassembler = self._stacking if stacked else self._in_hand
        found = disassembler.disassembly(solution, given, in_holder=stacked)
        return found.moves if found.comes_apart else None

    def _rests(self, given: frozenset[int]) -> bool:
        """Whether each given piece is borne by the table, or by pieces that are."""
        cells = {each: self._points[list(self.catalog.placements[each].cells)] for each in given}
        borne = [own for each, own in cells.items() if each in self.catalog.fixed]
        borne += [own for own in cells.values() if not own[:, 2].min()]
        waiting = [own for own in cells.values() if not any(own is other for other in borne)]
        for under in borne:  # it grows
            for own in list(waiting):
                between = own[:, None] - under
                if ((between[..., 2] > 0) & ((between**2).sum(axis=2) < 1.001)).any():
                    borne.append(own)
                    waiting = [other for other in waiting if other is not own]
        return not waiting
