"""The page that tells how to play."""

from collections.abc import Iterator
from itertools import groupby

from tilefolio.catalog.format import LEVELS
from tilefolio.common.language import tr
from tilefolio.generator.challenges.boards import row_letter
from tilefolio.generator.challenges.exercise import Exercise, level_name, pips
from tilefolio.generator.challenges.sections import ChallengePages
from tilefolio.generator.drawing.words import span
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, table
from tilefolio.generator.typeset.typesetter import Typesetter


def how_to_play(pages: ChallengePages, heading: str) -> Topic:
    setter, exercises = pages.setter, pages.exercises
    levels = ([each for each in exercises if each.level == level] for level in LEVELS)
    rows, first = [_level_row(setter, own) for own in levels if own], tr("Level")
    if exercises[0].kind == "ladder":
        ladders = (list(own) for _, own in groupby(exercises, lambda each: each.challenge.series))
        rows, first = [_ladder_row(setter, own) for own in ladders], tr("Ladder")
    for name, kind in (tr("Hints"), "hint"), (tr("Answers"), "answer"):
        if page := setter.folios.get((kind, exercises[0].number)):
            rows.append([Label(name), *[None] * 3, page])
    columns = [Column(first, 1.2, "start"), Column("", 1)]
    columns += [
        Column(name, 1, "end") for name in (tr("Numbers"), tr("Pieces to place"), tr("Page"))
    ]
    blocks = [setter.chapter(heading), *map(setter.paragraph, filter(None, _rules(pages)))]
    return [*blocks, table(setter, columns, rows, size=1.05)]


def _task(first: Exercise) -> str:
    if first.kind == "blockers":
        return tr(
            "Block the cells that a challenge shows. Then fill the rest of the board with all of "
            "the pieces drawn next to it."
        )
    if first.kind == "ladder":
        return tr(
            "Fill each rectangle with the pieces drawn next to it. The next step of a ladder has "
            "the same pieces and one more, and its board is one column wider."
        )
    if first.kind == "starts":
        return tr(
            "Set up the board as a challenge shows it. Then fill the rest with the pieces drawn "
            "next to it, without moving those that are given."
        )
    task = [tr("Make each shape from the pieces drawn next to it, without gaps or overlaps.")]
    if first.challenge.layers > 1:
        task.append(tr("Build on the outline, exactly two layers high."))
    if first.letter:
        task.append(tr("Each lettered set of pieces makes the shape by itself."))
    return " ".join(task)


def _rules(pages: ChallengePages) -> Iterator[str]:
    first = pages.exercises[0]
    catalogs = [own.painter.catalog for each in pages.exercises for own in each.sets]
    task, ways = _task(first), tr("There is exactly one way to do it.")
    if first.kind != "starts":
        ways = tr("Apart from turned and mirrored copies, there is only one way to do it.")
        if any(each.counts.distinct > 1 or not each.complete for each in catalogs):
            ways = tr("There may be more than one way to do it.")
    yield f"{task} {pages.painter.legend.rules(each.board for each in catalogs)} {ways}"
    yield "" if first.challenge.layers else first.painter.legend.reading_note()
    yield from dict.fromkeys(
        each.painter.legend.challenge_note(each.challenge.solution) for each in pages.exercises
    )
    advice = tr(
        "Look for the place where the fewest pieces fit, or for the piece that fits in the fewest "
        "places."
    )
    hinted = ("hint", first.number) in pages.setter.folios or pages.design.backs == "hints"
    yield advice + f" {tr('If you are stuck, the hint at the back shows one more piece.')}" * hinted
    yield pages.form.advice


def _ladder_row(setter: Typesetter, own: list[Exercise]) -> list[TableCell]:
    return [Label(row_letter(own[0].challenge.series - 1)), None, *_level_row(setter, own)[2:]]


def _level_row(setter: Typesetter, own: list[Exercise]) -> list[TableCell]:
    left = [len(each.missing) for each in own]
    return [
        Label(level_name(own[0].level)),
        lambda cell: pips(
            setter.layout, own[0].level, (cell.centre[0] + setter.em, cell.centre[1])
        ),
        span(own[0].number, own[-1].number),
        span(min(left), max(left)),
        setter.page(("challenge", own[0].number)),
    ]
