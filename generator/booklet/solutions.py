"""The pages of solutions. They fill a fixed grid, which is much faster than pouring blocks."""

from collections.abc import Iterator, Sequence
from functools import partial

from tilefolio.catalog.disassembly import LOCKED
from tilefolio.catalog.model import Catalog
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr, trn
from tilefolio.common.limits import PAGES
from tilefolio.generator.booklet.chapters import chapters_of
from tilefolio.generator.booklet.group_panel import group_panel
from tilefolio.generator.booklet.plan import CAPTION, TAB_WIDTH, PagePlan, figure_area
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import Rect, fit
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.drawing.words import span
from tilefolio.generator.figures.legend import no_solution
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.typesetter import Leaf, Typesetter

FEWER_PAGES = (
    f"Print the first few with {option('limit', 'N')}, a part with {option('solutions', '1-6000')}"
    f", or more to a page with {option('layout', 'compact')}."
)


def scope_of(catalog: Catalog, chosen: int) -> str:
    """Which solutions are printed, in a few words."""
    listed = len(catalog.solutions)
    if not listed:
        return no_solution(catalog.board.loose) if catalog.complete else tr("No solutions listed")
    if not catalog.complete:
        return trn(
            "{n} solution from an incomplete list", "{n} solutions from an incomplete list", chosen
        )
    scope = trn("The only solution", "All {n} solutions", listed)
    if chosen < listed:
        scope = tr("{chosen} of the {count} solutions", chosen=chosen, count=listed)
    elif listed == 2:
        scope = tr("Both solutions")
    return tr("{solutions}, in every view", solutions=scope) if catalog.all_views else scope


class SolutionPages:
    """The key of each page is (self, its index from 0)."""

    def __init__(self, setter: Typesetter, catalog: Catalog, numbers: Sequence[int]) -> None:
        self.setter, self.layout, self.catalog = setter, setter.layout, catalog
        self.painter, self.scope = setter.painter(catalog), scope_of(catalog, len(numbers))
        self.plan = PagePlan(self.painter, numbers)
        PAGES.check(self.plan.pages, advice=FEWER_PAGES)
        self.chapters, self.starts = chapters_of(self.plan)

    def leaves(self) -> list[Leaf]:
        plan, grid = self.plan, self.plan.grid
        if not plan.numbers:
            return self._without_solutions()
        if self.layout.letters and not self.painter.has_room_for_letters(grid.scale):
            raise InputError(
                f"the pieces are too small for {option('letters')}. Put fewer solutions on a page."
            )
        held: list[dict[int, int]] = [{} for _ in range(plan.pages)]
        for batch in plan.batches:
            for place, number in enumerate(batch.numbers, batch.start):
                held[place // grid.count][place % grid.count] = number
        return [self._leaf(page, numbers) for page, numbers in enumerate(held)]

    def _leaf(self, page: int, numbers: dict[int, int]) -> Leaf:
        here = [chapter for chapter in self.chapters if page in chapter.pages]
        marks = [] if page else [Landmark(self.scope)]
        for chapter in here:
            if chapter.pages[0] == page and (self.plan.pages > 1 or self.plan.grouping):
                marks.append(Landmark(chapter.title, 1, True, chapter.numbers, chapter.emblem))
        heading = ""
        if shown := numbers.values():
            heading = trn(
                "Solution {numbers}",
                "Solutions {numbers}",
                len(shown),
                numbers=span(min(shown), max(shown)),
            )
            marks.append(Landmark(heading, 1 + bool(here), listed=False))
        section = self._section([chapter.title for chapter in here if self.plan.grouping])
        return Leaf(partial(self._draw, page, numbers), section, heading, marks, [(self, page)])

    def _section(self, groups: list[str]) -> str:
        """What the page holds and, if there is room, how it was counted."""
        catalog = self.catalog
        if not catalog.complete:
            return groups[0] if len(groups) == 1 else ""  # the notice needs the room
        held = groups if 0 < len(groups) < 3 else [self.scope]
        rule = self.painter.legend.running_note()
        with_rule = " · ".join([*held, rule])
        fits = self.layout.type().width(with_rule) < 0.9 * self.setter.width
        return with_rule if rule and fits else " · ".join(held)

    def _draw(self, page: int, numbers: dict[int, int], index: int) -> Iterator[Item]:
        layout, grid, area = self.layout, self.plan.grid, figure_area(self.layout, index)
        slots = grid.slots(area)
        caption = layout.type(grid.caption / CAPTION / layout.type().em, colour=layout.theme.muted)
        for chapter, batch in zip(self.chapters, self.plan.batches, strict=False):
            if batch.group and chapter.pages[0] == page:
                slot = slots[batch.opening % grid.count]
                row = Rect(area.left, slot.top, area.right, slot.bottom + grid.caption - 1)
                yield from group_panel(self.plan, batch.group, row)
        for place, number in numbers.items():
            slot, figure = slots[place], self.painter.solution(number - 1)
            yield figure.draw(fit(figure.box, slot, grid.turned, grid.scale))
            top = slot.bottom + grid.caption - caption.height
            if self.catalog.disassemblies:
                yield self._marked(number, caption, slot, top)
            else:
                yield caption.below(str(number), slot.centre[0], top, "middle")
        if layout.thumb_index:
            yield from self._tabs(page, index)

    def _marked(self, number: int, style: Type, slot: Rect, top: float) -> Item:
        """An assembly's number with its verdict or level, in the longest form that fits."""
        catalog, note = self.catalog, self.painter.legend.solution_note(number - 1)
        own = str(catalog.number(number - 1))
        forms = [f"{own} · {note}"] * bool(note)
        if (found := catalog.disassembly(number - 1)) and not found.comes_apart:
            short = (tr("locked"), "×") if found.verdict == LOCKED else (tr("not decided"), "?")
            forms += [f"{own} · {short[0]}", f"{own} {short[1]}"]
        else:
            forms.append(own)
        text = next((each for each in forms if style.width(each) <= slot.width), forms[-1])
        return style.below(text, slot.centre[0], top, "middle")

    def _tabs(self, page: int, index: int) -> Iterator[Item]:
        """The thumb index's tabs. They step down the outer edge, a chapter at a time."""
        layout, body = self.layout, self.layout.body(index)
        width = TAB_WIDTH * layout.type().em
        steps = max(1, min(len(self.chapters), int(body.height / (1.15 * width))))
        step = min(body.height / steps, 2.2 * width)
        left = body.right - width if layout.binds_left(index) else body.left
        here = [(n, chapter) for n, chapter in enumerate(self.chapters) if page in chapter.pages]
        for order, chapter in here[:steps]:
            tab = Rect.at(left, body.top + order % steps * step, width, 0.93 * step)
            yield rectangle(tab, Style(mix(layout.theme.rule, WHITE, 0.55)), width / 6)
            yield chapter.emblem.within(tab.inset(min(width, tab.height) / 7))

    def _without_solutions(self) -> list[Leaf]:
        setter = self.setter
        text = (
            tr("The search is complete: these pieces can't fill this board.")
            * self.catalog.complete
        )
        board = gallery(setter, [Panel(self.painter.start())], 3)
        return setter.pour(
            [[setter.chapter(self.scope), setter.paragraph(text), board]], self.scope
        )
