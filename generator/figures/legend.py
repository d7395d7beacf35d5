"""The words that go with a puzzle's figures: its task, its views, and how to read a figure."""

from collections.abc import Iterable, Iterator, Sequence

from tilefolio.catalog.marks import DrawnMark, other_half
from tilefolio.catalog.model import Board, Catalog, Piece, Symmetry
from tilefolio.common.language import tr, trn
from tilefolio.generator.drawing.words import listed


def no_solution(loose: bool) -> str:
    """The words for a board that a complete search could not fill. `loose` is as in `Board`."""
    return tr("No solution on the grid") if loose else tr("No solution")


class Legend:
    """The words for a flat puzzle on one grid. A note that doesn't apply is empty."""

    has_few_orientations = True  # so that a chart can show them all

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def task(self) -> str:
        """What the player has to do, and how the pieces may be moved."""
        pieces = self.catalog.pieces
        goal = self._goal(sum(piece.copies for piece in pieces))
        if any(piece.fewest != piece.copies for piece in pieces):
            goal = tr("Fill the board with pieces from the set, without gaps or overlaps.")
        return " ".join(filter(None, [goal, self._open_cells(), self.rules()]))

    def rules(self, boards: Iterable[Board] = ()) -> str:
        """What the marks ask, on its own board or on these, and how the pieces may be moved."""
        marks = [mark for board in [*boards] or [self.catalog.board] for mark in board.marks]
        rules = [*self._mark_rules(marks), self.allowed_moves(), self._sliding()]
        return " ".join(filter(None, rules))

    def _goal(self, count: int) -> str:
        if count == 2:
            filling = tr("Fill the board with both pieces, without gaps or overlaps.")
            return tr("Lay both pieces on the board.") if self._open_cells() else filling
        if self._open_cells():
            return trn("Lay the piece on the board.", "Lay all {n} pieces on the board.", count)
        return trn(
            "Fill the board with the piece, without gaps or overlaps.",
            "Fill the board with all {n} pieces, without gaps or overlaps.",
            count,
        )

    def _open_cells(self) -> str:
        catalog = self.catalog
        if catalog.family == "date":
            return tr("Only the date must stay open.")
        if catalog.board.open or catalog.family == "open":
            return tr("Only the white cells must stay open.")
        if spare := catalog.board.spare:
            return trn("{n} cell may stay open.", "{n} cells may stay open.", spare.most)
        return ""

    def _mark_rules(self, board: Sequence[DrawnMark]) -> Iterator[str]:
        kinds = self.catalog.marks
        if any(not mark.side for mark in board):
            if all(kind.lies_on in ((), (kind.name,)) for kind in kinds):
                yield tr("Where piece and board both have a mark, the two must be the same.")
            else:
                yield tr("The key says on which marks of the board a piece’s mark may lie.")
        edges = [kind for kind in kinds if kind.meets]
        halves = [kind for kind in edges if other_half(kinds, kind)]
        plain = [kind for kind in edges if kind.meets == (kind.name,)]
        if len(halves) + len(plain) < len(edges):
            yield tr("The key says which marks may meet where edges touch.")
        elif halves and plain:
            yield tr("Edges that touch must show the same mark, or two halves of one figure.")
        elif halves:
            yield tr("Where edges touch, their halves must make a whole figure.")
        elif plain:
            yield tr("Edges that touch must show the same mark.")
        if any(mark.side for mark in board):
            yield tr("Outer edges must show the marks of the board’s border.")

    def mark_notes(self) -> dict[str, str]:
        """What each mark goes with, if the marks' looks don't say that for all of them."""
        kinds, notes = self.catalog.marks, {}
        for kind in kinds:
            meets = tr("meets {marks}", marks=", ".join(kind.meets))
            lies = tr("lies on {marks}", marks=", ".join(kind.lies_on))
            notes[kind.name] = "; ".join([meets] * bool(kind.meets) + [lies] * bool(kind.lies_on))
        evident = (
            kind.lies_on in ((), (kind.name,))
            and (kind.meets in ((), (kind.name,)) or other_half(kinds, kind))
            for kind in kinds
        )
        return {} if all(evident) else notes

    def _sliding(self) -> str:
        pieces = self.catalog.pieces
        if not (names := [piece.name for piece in pieces if not piece.turn]):
            return ""
        if len(names) == len(pieces):
            return tr("Pieces may only slide: each must lie as it is shown.")
        return tr(
            "{names} may only slide, and must lie as shown.", names=listed(names, len(pieces))
        )

    def allowed_moves(self) -> str:
        pieces = [piece for piece in self.catalog.pieces if piece.turn]
        if not pieces:
            return ""
        one_sided = [piece.name for piece in pieces if not piece.flip]
        if not one_sided:
            return tr("Pieces may be turned and flipped.")
        if len(one_sided) == len(pieces):
            return tr("Pieces may be turned, but not flipped.")
        names = listed(one_sided, len(pieces))
        return tr("Pieces may be turned, and all but {names} may be flipped.", names=names)

    def piece_note(self, piece: Piece) -> str:
        """A note for under a piece in the key."""
        return "" if piece.flip else tr("face up") if piece.turn else tr("slides only")

    def view_name(self, view: Symmetry) -> str:
        """The view's name in lower case, such as "half turn"."""
        angle = view.angle
        if view.motion == "identity":
            return tr("as printed")
        if view.motion == "mirror":
            named = {0: tr("mirrored top to bottom"), 90: tr("mirrored left to right")}
            return named.get(round(angle)) or tr("mirrored in a {angle}° line", angle=angle)
        named = {90: tr("quarter turn right"), 180: tr("half turn"), 270: tr("quarter turn left")}
        if angle > 180:
            return named.get(round(angle)) or tr("{angle}° turn left", angle=360 - angle)
        return named.get(round(angle)) or tr("{angle}° turn right", angle=angle)

    def running_note(self) -> str:
        """A few words for the foot of a page of solutions."""
        counts = self.catalog.counts
        merged = counts.total > counts.distinct and not self.catalog.all_views
        return tr("Turned and mirrored copies count once") if merged else ""

    def reading_note(self) -> str:
        """How to read a figure of the board."""
        return ""

    def pieces_note(self) -> str:
        """What the inner lines of the pieces show."""
        return ""

    def building_note(self) -> str:
        """What keeps some solutions from being put together, if anything does."""
        return ""

    def search_note(self) -> str:
        """What the search left untried."""
        return ""

    def solution_note(self, solution: int) -> str:
        """A few words on how one solution is built."""
        return ""

    def challenge_note(self, solution: int) -> str:
        """How to read the board of a challenge that has this answer."""
        return ""

    def printed_view(self) -> str:
        """Which view of a solution is printed, where no key piece decides."""
        return tr(
            "Of a solution’s views, the least stands for it: the one whose placements come first "
            "in the catalog’s order. The others are duplicates."
        )
