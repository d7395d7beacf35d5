"""Whether the given pieces of a solid's challenge can stay in place while the rest go in."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from msgspec.structs import replace as changed

from tilefolio.catalog.disassembly import Slide
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points, is_solid
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, warn
from tilefolio.solver.disassembly.disassembler import Disassembler

_MOST_POSITIONS = 8000  # A start whose moves are harder to find is passed over.


class Builder:
    """Loose pieces, such as Soma's, are stacked: the given ones must rest on the table or on each
    other, and each of the others must slide straight in, from above if there is a box. Pieces that
    interlock are built in the hand, round the given ones. Flat pieces always go in.
    """

    def __init__(self, catalog: Catalog, context: Context) -> None:
        self.catalog, self.is_solid = catalog, is_solid(catalog)
        self.moves = cache(self._moves)
        if self.is_solid:
            self._whole = cache(Disassembler(catalog, context).disassembly)
            self._in_hand = Disassembler(catalog, context, _MOST_POSITIONS)
            self._stacking = Disassembler(catalog, context, 0)
            self._points = board_points(catalog)

    def comes_apart(self, solution: int) -> bool:
        return not self.is_solid or self._whole(solution).comes_apart

    def allows(self, solution: int, given: Collection[int]) -> bool:
        return not self.is_solid or self.moves(solution, frozenset(given)) is not None

    def _moves(self, solution: int, given: frozenset[int]) -> tuple[Slide, ...] | None:
        """The moves that take the other pieces out, or None if the start is impossible."""
        if not self.is_solid:
            return ()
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


def with_moves(deck: Catalog, context: Context) -> Catalog:
    """A solid's challenges from a file that lacks their moves, less those that can't be built."""
    if not is_solid(deck) or all(each.moves for each in deck.challenges):
        return deck
    builder = Builder(deck, context)
    found = (
        (each, builder.moves(each.solution, frozenset(each.given))) for each in deck.challenges
    )
    kept = tuple(changed(each, moves=moves) for each, moves in found if moves is not None)
    if not kept:
        cause = "in none of these challenges can the given pieces stay in place. Make new ones."
        raise InputError(cause, deck.puzzle.name)
    if lost := len(deck.challenges) - len(kept):
        warn(f"left out {lost} of its challenges, whose given pieces can't stay in place.")
    return replace(deck, challenges=kept)
