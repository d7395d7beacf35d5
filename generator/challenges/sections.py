"""The pages of challenges, of their hints and of their answers.

Other pages refer to them by the keys ("challenge", number), ("hint", number) and so on.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from tilefolio.catalog.decks import tasks
from tilefolio.catalog.model import Catalog
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.common.limits import PAGES
from tilefolio.generator.challenges.cards import cards
from tilefolio.generator.challenges.exercise import Exercise
from tilefolio.generator.challenges.forms import ChallengeDesign, book_pages, true_size
from tilefolio.generator.drawing.words import span
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.typeset.common_pages import building_steps
from tilefolio.generator.typeset.document import title_of
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Block, Landmark, Topic
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter


class ChallengePages:
    """The challenges of a deck, numbered from `first`."""

    def __init__(
        self, setter: Typesetter, deck: Catalog, design: ChallengeDesign, first: int = 1
    ) -> None:
        self.setter, self.painter, self.design = setter, setter.painter(deck), design
        own = [Exercise(n, setter, *task) for n, task in enumerate(tasks(deck), first)]
        for below, step in pairwise(own):
            if step.kind == "ladder" and step.challenge.series == below.challenge.series:
                step.to_place = below.to_place | step.to_place  # the new piece comes last
        if design.card_size:
            self.form = cards(setter.layout, own, design, title_of(deck, setter.layout))
        elif design.unit:
            self.form = true_size(setter, own, design.unit, design.name_line)
        else:
            self.form = book_pages(setter.layout, own, design.per_page, design.name_line)
        self.exercises = own
        self.every_set = [each for exercise in own for each in exercise.sets]

    def leaves(self) -> list[Leaf]:
        leaves: list[Leaf] = []
        seen: set[str] = set()
        long = len(self.exercises) > 15 * self.form.per_page  # enough to list its levels
        for start in range(0, len(self.exercises), self.form.per_page):
            own = self.exercises[start : start + self.form.per_page]
            first, *rest = self.form.leaves(own)
            first.keys = [("challenge", each.number) for each in own]
            parts = [part for part in dict.fromkeys(each.part for each in own) if part not in seen]
            first.landmarks += [Landmark(part, 1, long) for part in parts]
            seen.update(parts)
            leaves += [first, *rest]
            PAGES.check(len(leaves), advice=f"Ask for fewer with {option('count')}.")
        return leaves

    def at_the_back(self, kind: str, figure: Callable[[Exercise], Figure], numbered: bool) -> Block:
        """A small figure of each, with the page where it was posed."""
        panels = [
            Panel(
                figure(each).turned(self.form.turned),
                each.label,
                aside=_aside(each, numbered),
                key=(kind, each.number) if each.challenge.step < 2 or not each.letter else None,
            )
            for each in self.every_set
        ]
        # More pieces need larger figures.
        pieces = max(len(each.given) + len(each.missing) for each in self.exercises)
        across = self.painter.small_across / math.sqrt(max(1, pieces / 16))
        return gallery(self.setter, panels, across, caption=7.5 if numbered else 4.4)


def _aside(exercise: Exercise, numbered: bool) -> str:
    page = tr("p. {page}", page=exercise.setter.page(("challenge", exercise.number)))
    number = tr("no. {number}", number=str(exercise.challenge.solution + 1))
    return f"{page}, {number}" if numbered else page


def hints(groups: Sequence[ChallengePages]) -> list[Leaf]:
    topics = [[group.at_the_back("hint", Exercise.hint, False)] for group in groups]
    return _poured(groups[0].setter, tr("Hints"), tr("Each adds one piece to the start."), topics)


def answers(
    groups: Sequence[ChallengePages], numbered: Collection[ChallengePages], required: bool
) -> list[Leaf]:
    """The groups that are `numbered` also give each answer's number in the complete list.

    A group that has no such list goes without, unless the numbers are `required`.
    """
    topics: list[Topic] = []
    note = tr("The given pieces are pale.") * any(
        each.given for group in groups if not group.painter.has_steps for each in group.exercises
    )
    for group in groups:
        catalog = group.painter.catalog
        if own := group in numbered and catalog.complete and not catalog.all_views:
            note = tr("“No.” gives the solution’s number in the complete list.")
        elif required and group in numbered:
            raise InputError(
                f"{option('numbers')} needs the complete list of distinct solutions, and these "
                "challenges were made from another."
            )
        if group.painter.has_steps:
            topics += [list(_built(each, own)) for each in group.every_set]
        else:
            topics.append([group.at_the_back("answer", Exercise.answer, own)])
    return _poured(groups[0].setter, tr("Answers"), note, topics)


def _built(exercise: Exercise, numbered: bool) -> Iterator[Block]:
    """An answer with its building steps."""
    setter, painter, solution = exercise.setter, exercise.painter, exercise.challenge.solution
    key, aside = ("answer", exercise.number), _aside(exercise, numbered)
    views = gallery(setter, [Panel(painter.showcase(solution))], 3.2)
    title = setter.paragraph(f"{exercise.label}  ({aside})", setter.strong, keep=True)
    yield lambda zoom: [strip._replace(keys=[key], before=1.6 * setter.em) for strip in title(zoom)]
    yield lambda zoom: [
        strip._replace(keep=True, before=0.3 * setter.em, gaps=0) for strip in views(zoom)
    ]
    yield from building_steps(setter, painter, solution, exercise.challenge.moves, 7)


def _poured(setter: Typesetter, title: str, note: str, topics: Sequence[Topic]) -> list[Leaf]:
    heading = [setter.chapter(title), *[setter.paragraph(note, keep=True)] * bool(note)]
    leaves = setter.pour([[*heading, *topics[0]], *topics[1:]], title)
    for leaf in leaves:
        numbers = [key[1] for key in leaf.keys if isinstance(key, tuple)]
        leaf.range = f"{title} {span(numbers[0], numbers[-1])}" if numbers else ""
    return leaves
