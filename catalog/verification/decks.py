"""Checks of what blockers, silhouettes and ladders claim, beyond having a solution."""

from collections import Counter
from collections.abc import Iterator

from tilefolio.catalog.decks import Posed, posed
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.verification.shapes import Fault


def deck_faults(deck: Catalog) -> Iterator[Fault]:
    every = posed(deck)
    for index, own in enumerate(every):
        before = every[index - 1] if index else None
        if before and not (
            own.challenge.series and own.challenge.series == before.challenge.series
        ):
            before = None
        if own.challenge.kind != every[0].challenge.kind:
            yield Fault(f"challenge {index + 1}", "is of another kind than the first")
        elif own.challenge.kind != "starts":
            yield from (Fault(f"challenge {index + 1}", cause) for cause in _causes(own, before))


def _causes(own: Posed, before: Posed | None) -> Iterator[str]:
    """`before` is the previous challenge of the same series."""
    catalog, challenge = own
    if set(challenge.given) - set(catalog.fixed):
        yield "gives pieces, which only a start may do"
    if challenge.kind == "blockers" and not catalog.board.open:
        yield "has no blocked cells"
    if challenge.layers and not _is_prism(catalog, challenge.layers):
        yield f"is not one outline, {challenge.layers} layers high"
    if challenge.kind == "ladder" and not _sides(catalog):
        yield "its board is no rectangle"
    elif before and challenge.kind == "ladder":
        steps, sides = challenge.step - before.challenge.step, _sides(before.catalog)
        if sides and _sides(catalog) != (sides[0], sides[1] + steps):
            yield "its board is not one column wider for each step"
        if _used(before) - _used(own) or (_used(own) - _used(before)).total() != steps:
            yield "doesn't add one piece for each step"
    elif before and catalog.board.path != before.catalog.board.path:
        yield "has another outline than the rest of its series"
    elif before and _used(own) == _used(before):
        yield "has the same pieces as the set before it"


def _used(own: Posed) -> Counter[str]:
    solution = own.catalog.solutions[own.challenge.solution]
    return Counter(piece_of(own.catalog, placement) for placement in solution)


def _sides(catalog: Catalog) -> tuple[int, int] | None:
    """The rows and columns of a board that is a rectangle of squares."""
    centres = [cell.centre for cell in catalog.board.cells]
    if catalog.board.grid != "square" or not centres:
        return None
    columns, rows = (round(max(axis) - min(axis)) + 1 for axis in zip(*centres, strict=True))
    return (rows, columns) if rows * columns == len(centres) else None


def _is_prism(catalog: Catalog, layers: int) -> bool:
    if not catalog.board.pitch:
        return layers == 1
    cells = [cell.coordinates for cell in catalog.board.cells]
    heights = Counter(cell[1:] for cell in cells)
    return len({cell[0] for cell in cells}) == layers and set(heights.values()) == {layers}
