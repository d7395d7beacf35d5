"""Which pieces of a solid may stay together when it is taken apart."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tilefolio.catalog.model import Catalog, piece_of


class PieceGroups:
    """A group may hold all the copies of a piece, or only some of them."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._room: dict[str, Counter[str]] = {}
        self._home: dict[str, str] = {}  # of each piece whose copies are all in one group
        for piece in catalog.pieces:
            for group, copies in (piece.groups or {}).items():
                self._room.setdefault(group, Counter())[piece.name] = copies
                if copies >= piece.copies:
                    self._home[piece.name] = group

    def is_one(self, part: Iterable[int]) -> bool:
        """Whether these placements may stay together, whatever becomes of the others."""
        if not self._home:
            return False
        homes = {self._home.get(piece_of(self.catalog, placement)) for placement in part}
        return len(homes) == 1 and None not in homes

    def allow(self, parts: Sequence[Iterable[int]]) -> bool:
        """Whether each of these parts can have a group, with no copy counted twice."""
        needs = [Counter(piece_of(self.catalog, each) for each in part) for part in parts]
        return _shared_out(needs, self._room)


def _shared_out(needs: Sequence[Counter[str]], room: dict[str, Counter[str]]) -> bool:
    return not needs or any(
        needs[0] <= left and _shared_out(needs[1:], room | {group: left - needs[0]})
        for group, left in room.items()
    )
