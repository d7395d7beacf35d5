"""The chapter that shows the worked example, move by move."""

import itertools
from collections.abc import Sequence

from tilefolio.common.language import tr, trn
from tilefolio.generator.drawing.words import tilings
from tilefolio.generator.guide.diagrams import Diagrams
from tilefolio.generator.guide.example import Example, Step
from tilefolio.generator.typeset.galleries import Panel, gallery
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.typesetter import Typesetter

_PANELS, _GROUPED_PANELS = 12, 4
_MOST_DOTS = 6


def walkthrough(setter: Typesetter, diagrams: Diagrams, example: Example, exact: bool) -> Topic:
    """The chapter. It counts what each move leaves only if `exact`: if every tiling is listed."""
    catalog, panels = diagrams.catalog, []
    if example.ring:
        left = tr("The commonest inner part leaves {tilings}", tilings=tilings(example.after_ring))
        figure = diagrams.progress(catalog.fixed, example.ring)
        panels.append(Panel(figure, tr("The ring"), left if exact else ""))
    panels += [
        _panel(diagrams, example, start, end, exact)
        for start, end in itertools.pairwise(_breaks(len(example.steps), _PANELS - len(panels)))
    ]
    text = tr("At each move the dot marks the tightest cell.")
    if example.steps[0].fitting is None:
        text = tr("At each move the dot marks the sharpest open corner.")
    choice = tr(
        "Of the ways to cover it, those that can work are part of some tiling listed. We take the "
        "one that leaves the most; at the table you would try them in turn, awkward pieces first."
    )
    text += " " + (choice if exact else tr("We cover it as one of the solutions listed does."))
    number = str(example.solution + 1)
    result = tr("The result is solution {number}.", number=number)
    if example.view:
        view = (
            f"{example.view + 1} ({diagrams.painter.legend.view_name(catalog.views[example.view])})"
        )
        result = tr("The result is solution {number}, in view {view}.", number=number, view=view)
    return [
        setter.chapter(tr("A worked example")),
        setter.passage(tr("Move by move"), text, result),
        gallery(setter, panels, 3.7, caption=10),
    ]


def _breaks(moves: int, panels: int) -> list[int]:
    """The move at which each panel starts. The last panels of a long example hold several."""
    if moves <= panels:
        return list(range(moves + 1))
    singles = panels - _GROUPED_PANELS
    grouped = ((moves - singles) * n // _GROUPED_PANELS for n in range(_GROUPED_PANELS + 1))
    return [*range(singles), *(singles + end for end in grouped)]


def _panel(diagrams: Diagrams, example: Example, start: int, end: int, exact: bool) -> Panel:
    steps, earlier = example.steps[start:end], example.steps[:start]
    spots = [step.spot for step in steps if step.spot and len(steps) <= _MOST_DOTS]
    figure = diagrams.progress(
        [*diagrams.catalog.fixed, *example.ring, *(step.placement for step in earlier)],
        [step.placement for step in steps],
        lambda scale: [diagrams.dot(spot, scale) for spot in spots],
    )
    title = trn("Move {last}", "Moves {first} to {last}", len(steps), first=start + 1, last=end)
    return Panel(figure, title, _note(diagrams, steps) if exact else _piece(diagrams, steps))


def _piece(diagrams: Diagrams, steps: Sequence[Step]) -> str:
    return tr("And so on") if steps[1:] else diagrams.piece_of(steps[0].placement)


def _note(diagrams: Diagrams, steps: Sequence[Step]) -> str:
    if steps[-1].left is None:
        return tr("And so on")
    first, left = steps[0], tilings(steps[-1].left)
    if steps[1:]:
        return f"{tr('And so on')}\n{tr('This leaves {tilings}', tilings=left)}"
    if first.fitting == 1:
        ways = tr("Only one way fits:")
    elif first.fitting is None:
        ways = trn("{n} way can work:", "{n} ways can work:", first.good)
    else:
        ways = trn(
            "{fitting} ways fit, {n} can work:",
            "{fitting} ways fit, {n} can work:",
            first.good,
            fitting=first.fitting,
        )
    piece = diagrams.piece_of(first.placement)
    return f"{ways}\n{tr('{piece} leaves {tilings}', piece=piece, tilings=left)}"
