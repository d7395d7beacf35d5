"""The page that tells how to play."""

from collections.abc import Iterator

from tilefolio.catalog.format import LEVELS
from tilefolio.common.language import tr
from tilefolio.generator.challenges.exercise import Exercise, level_name, pips
from tilefolio.generator.challenges.sections import ChallengePages
from tilefolio.generator.drawing.words import span
from tilefolio.generator.typeset.pagination import Topic
from tilefolio.generator.typeset.tables import Column, Label, TableCell, table
from tilefolio.generator.typeset.typesetter import Typesetter


def how_to_play(pages: ChallengePages, heading: str) -> Topic:
    setter, exercises = pages.setter, pages.exercises
    levels = ([each for each in exercises if each.level == level] for level in LEVELS)
    rows = [_level_row(setter, own) for own in levels if own]
    for name, kind in (tr("Hints"), "hint"), (tr("Answers"), "answer"):
        if page := setter.folios.get((kind, exercises[0].number)):
            rows.append([Label(name), *[None] * 3, page])
    columns = [Column(tr("Level"), 1.2, "start"), Column("", 1)]
    columns += [
        Column(name, 1, "end") for name in (tr("Numbers"), tr("Pieces to place"), tr("Page"))
    ]
    blocks = [setter.chapter(heading), *map(setter.paragraph, filter(None, _rules(pages)))]
    return [*blocks, table(setter, columns, rows, size=1.05)]


def _rules(pages: ChallengePages) -> Iterator[str]:
    first, catalogs = pages.exercises[0], [each.painter.catalog for each in pages.exercises]
    task, ways = (
        tr(
            "Set up the board as a challenge shows it. Then fill the rest with the pieces drawn "
            "next "
            "to it, without moving those that are given."
        ),
        tr("There is exactly one way to do it."),
    )
    if first.silhouette:
        task = tr("Make each shape from the pieces drawn next to it, without gaps or overlaps.")
        ways = tr("Apart from turned and mirrored copies, there is only one way to do it.")
        if any(each.counts.distinct > 1 or not each.complete for each in catalogs):
            ways = tr("There may be more than one way to do it.")
    yield f"{task} {pages.painter.legend.allowed_moves()} {ways}"
    yield first.painter.legend.reading_note()
    yield from dict.fromkeys(
        each.painter.legend.challenge_note(each.challenge.solution) for each in pages.exercises
    )
    advice = tr(
        "Look for the place where the fewest pieces fit, or for the piece that fits in the fewest "
        "places."
    )
    hinted = ("hint", first.number) in pages.setter.folios
    yield advice + f" {tr('If you are stuck, the hint at the back shows one more piece.')}" * hinted
    yield pages.form.advice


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
