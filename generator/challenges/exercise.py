"""The figures of one challenge: its start, its hint, its answer and its level."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial

from tilefolio.catalog.addresses import challenge_address
from tilefolio.catalog.decks import Posed, tasks
from tilefolio.catalog.format import LEVELS
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.path import Point
from tilefolio.common.language import capitalised, mark, tr, trn
from tilefolio.generator.challenges.boards import Addresses, ground_plan, pegs, row_letter
from tilefolio.generator.drawing.colours import WHITE, lightness, mix, with_lightness
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Group, Item, Style, circle
from tilefolio.generator.drawing.naming import member_name
from tilefolio.generator.figures.figure import Figure, in_row
from tilefolio.generator.figures.labels import has_labels
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.typeset.typesetter import Typesetter

_LEVEL_NAMES = mark("Starter"), mark("Easy"), mark("Medium"), mark("Hard"), mark("Expert")
_MID_GREY = "#8c8c8c"
_MOST_BY_EYE = 7  # pieces
PIP_STEP = 0.78  # ems from one of a level's dots to the next


def level_name(level: int) -> str:
    return tr(_LEVEL_NAMES[LEVELS.index(level)])


class Exercise:
    """A challenge under the number that it bears in print. A small silhouette shows no grid.

    If an outline has several `sets` of pieces, each is an exercise, and the first stands for all.
    """

    def __init__(self, number: int, setter: Typesetter, own: Posed, *others: Posed) -> None:
        catalog, challenge = own
        self.number, self.setter, self.challenge = number, setter, challenge
        self.painter, self.kind = (painter := setter.painter(catalog)), challenge.kind
        self.theme, self.level = painter.theme, challenge.level
        self.given = sorted({*challenge.given, *catalog.fixed})
        self.missing = [p for p in catalog.solutions[challenge.solution] if p not in self.given]
        left = Counter(piece_of(catalog, each) for each in self.missing)
        self.to_place = {
            piece.name: left[piece.name] for piece in catalog.pieces if piece.name in left
        }
        self.sets = [self, *(Exercise(number, setter, each) for each in others)]
        self.silhouette = self.kind == "silhouettes"
        in_set = self.silhouette and challenge.step
        self.letter = row_letter(challenge.step - 1).lower() if in_set else ""
        self.label = f"{number}{self.letter}"
        # A picture stays upright, and rows and columns stay what they are.
        self.may_turn = painter.may_turn and self.kind in ("starts", "silhouettes")
        self.may_turn &= not challenge.name

    @cached_property
    def address(self) -> str:
        """Where the play page has this challenge, if there is a link."""
        link, posed = self.setter.layout.link, Posed(self.painter.catalog, self.challenge)
        return link and challenge_address(link, self.label, posed)

    @property
    def part(self) -> str:
        """The name of the part of the deck that it is in: its level, or its ladder."""
        if self.kind == "ladder":
            return tr("Ladder {ladder}", ladder=row_letter(self.challenge.series - 1))
        return level_name(self.level)

    @cached_property
    def caption(self) -> str:
        """The words over the board: a figure's name, the blocked cells, or a ladder's step."""
        challenge, board = self.challenge, self.painter.catalog.board
        if self.kind == "ladder":
            ladder = row_letter(challenge.series - 1)
            return tr("Ladder {ladder}, step {step}", ladder=ladder, step=challenge.step)
        if self.kind == "blockers" and not has_labels(self.painter.catalog):
            return "  ".join(map(Addresses(self.painter.catalog).of, board.open)).strip()
        if challenge.layers > 1:
            return trn("{n} layer high", "{n} layers high", challenge.layers)
        return capitalised(member_name(challenge.name)) if challenge.name else ""

    def start(self, paper: str | None = None) -> Figure:
        """`paper` is the colour of the empty board, if not the theme's."""
        painter, fills = self.painter, self.painter.fills.of_placements(self.given)
        if self.silhouette and not (paper or self.theme.mono):
            paper = mix(self.theme.accent, WHITE, 0.82)
        if self.challenge.layers and painter.catalog.board.pitch:
            return ground_plan(painter, paper or self.theme.wash)
        if self.silhouette and not fills and (shape := painter.whole_shape()):
            return shape
        if self.theme.mono:  # the palest greys would pass for empty board
            fills = {placement: mix(fill, _MID_GREY, 0.5) for placement, fill in fills.items()}
            paper = paper or (None if self.silhouette else WHITE)
        ground = partial(self._ground, paper=paper)
        figure = painter.arrangement(fills, ground=ground, marks=self._marks)
        if self.kind == "blockers" and not has_labels(painter.catalog):
            return Addresses(painter.catalog).around(figure, painter)
        return figure

    def shadow(self) -> Figure:
        """A silhouette in a strong colour, unless that would hide something on its board."""
        catalog = self.painter.catalog
        if catalog.board.pitch or catalog.board.marks or catalog.rings or has_labels(catalog):
            return self.start()
        return self.start(_MID_GREY if self.theme.mono else mix(self.theme.accent, WHITE, 0.2))

    def _marks(self, scale: float) -> Iterable[Item]:
        return pegs(self.painter, scale) if self.kind == "blockers" else ()

    @cached_property
    def box(self) -> Rect:
        return self.start().box

    def references(self) -> list[str]:
        """The pages of its hint and its answer, where the book has them: in full, and in short."""
        hint, answer = (self.setter.folios.get((kind, self.number)) for kind in ("hint", "answer"))
        full = [
            hint and tr("Hint p. {page}", page=hint),
            answer and tr("Answer p. {page}", page=answer),
        ]
        pages = ", ".join(filter(None, (hint, answer)))
        return [" · ".join(filter(None, full)), tr("p. {page}", page=pages)] if pages else []

    def hint(self) -> Figure:
        """The new piece stands out against the givens, which are plain."""
        theme, added = self.theme, [p for p in self.missing if p == self.challenge.hint]
        fills = dict.fromkeys(self.given, mix(theme.rule, WHITE, 0.45))
        for new, fill in self.painter.fills.of_placements(added or self.missing[:1]).items():
            fills[new] = mix(fill, "#333333", 0.6) if theme.mono else fill
        return self.painter.arrangement(fills, ground=self._ground, marks=self._marks)

    def answer(self) -> Figure:
        """The pieces to place stand out against the givens, which are pale."""
        painter, placed = self.painter, [*self.given, *self.missing]
        fills = painter.fills.of_placements([*self.missing, *self.given])
        for placement, fill in fills.items():
            if placement in self.given:
                fills[placement] = mix(fill, WHITE, 0.95 if self.theme.mono else 0.75)
            elif self.theme.mono:
                fills[placement] = with_lightness(fill, 1.25 * lightness(fill) - 0.31)
        bare = painter.bare_cells(placed) if painter.catalog.board.spare else ()
        return painter.arrangement(fills, ground=self._ground, marks=self._marks, open_cells=bare)

    def _ground(self, scale: float, paper: str | None = None) -> list[Item]:
        solution, fill = self.challenge.solution, paper or self.theme.wash
        # A large silhouette can't be copied to the table without counting its cells.
        counted = len(self.missing) > _MOST_BY_EYE and bool(self.painter.catalog.board.cells)
        return self.painter.challenge_ground(solution, scale, counted or not self.silhouette, fill)


def starts(setter: Typesetter, deck: Catalog) -> list[Figure]:
    """A few challenges as they are posed, for a cover. Of starts, those with about half given."""
    every = [task[0] for task in tasks(deck)]
    if every[0].challenge.kind == "ladder":
        steps = [Exercise(0, setter, each) for each in every[:3]]
        boards = [each.start(setter.theme.piece_colour(n)).turned() for n, each in enumerate(steps)]
        return [in_row(boards, 0.6).turned()]
    every.sort(key=lambda x: abs(len(x[1].given) / len(x[0].solutions[x[1].solution]) - 0.6))
    own = [Exercise(0, setter, each) for each in every[:4]]
    fill = setter.theme.piece_colour(0) if own[0].silhouette else WHITE
    return [each.painter.whole_shape() or each.start(fill) for each in own]


def pips(layout: Layout, level: int, right: Point) -> Group:
    """A row of dots that ends at `right`, as many of them filled as the level."""
    theme, em, width = layout.theme, layout.type().em, layout.line(0.15)
    full, empty = Style(theme.accent, theme.accent, width), Style(None, theme.rule, width)
    xs = {each: right[0] - (0.26 + (LEVELS[-1] - each) * PIP_STEP) * em for each in LEVELS}
    return Group([circle((xs[n], right[1]), 0.26 * em, empty if n > level else full) for n in xs])
