"""The panel that opens each group of solutions with its diagram."""

from collections.abc import Iterator

from tilefolio.generator.booklet.plan import PagePlan
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.drawing.words import solution_title, solutions, span
from tilefolio.generator.figures.painter import SolutionGroup
from tilefolio.generator.layouts.layout import Layout


def group_panel(plan: PagePlan, group: SolutionGroup, row: Rect) -> Iterator[Item]:
    """The group's diagram, and as much text as fits the row."""
    layout, numbers, box = plan.layout, group.numbers, plan.grid.box
    held = solution_title(numbers[0])
    if numbers[1:]:
        held = f"{solutions(len(numbers))}: {span(numbers[0], numbers[-1])}"

    em = layout.type().em
    pad = min(0.8 * em, row.height / 12)
    scale = min((row.height - 2 * pad) / box.height, 0.45 * row.width / box.width)
    panel = Rect.at(*row[:2], row.width, min(row.height, max(box.height * scale, 9 * em) + 2 * pad))
    inside, width = panel.inset(pad), box.width * scale
    yield rectangle(panel, Style(layout.theme.wash), pad)
    diagram = group.diagram.turned(plan.grid.turned)
    yield diagram.within(inside.trimmed(right=inside.width - width))
    yield from _words(layout, inside.trimmed(left=width + 2 * pad), group.title, held, group.about)


def _words(layout: Layout, room: Rect, title: str, held: str, about: str) -> Iterator[Item]:
    text, quiet = layout.type(), layout.type(colour=layout.theme.muted)
    lines = [(layout.type(1.55, "bold").shrunk(title, room.width), title), (text, held)]
    lines += [(quiet, words) for words in quiet.wrap(about, min(room.width, 42 * text.em)) if words]
    for shown in (lines, lines[:2], lines[:1]):
        gap = 0.35 * text.em if shown[2:] else 0
        height = sum(style.leading for style, _ in shown) + gap
        if height <= room.height:
            y = room.centre[1] - height / 2 + 0.3 * text.em * bool(shown[1:])
            for index, (style, words) in enumerate(shown):
                yield style.fitted(words, room.left, y + style.ascent, room.width)
                y += style.leading + gap * (index == 1)
            return
