"""A card for each bundled puzzle."""

import functools
import math

from msgspec import Struct, structs

from tilefolio import solver
from tilefolio.common.context import Context
from tilefolio.common.yamlfile import parse_yaml
from tilefolio.products.screen.figures import (
    DrawnFigure,
    Scene,
    board_figure,
    first_figure,
    piece_figure,
    usual_colour,
)
from tilefolio.products.screen.sites import grid_of
from tilefolio.solver.model.family import Family
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.puzzlefile.definition import Draft
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_puzzle, bundled_text
from tilefolio.web.jobs import CallJob

# One of each kind, before the rest.
_FIRST = (
    *("yasumi-6x10", "kwazy-quilt", "calendar", "tangram", "soma", "didom-dodecagon"),
    *("hexiamonds-snowflake", "kanoodle-pyramid", "polyhexes-hexagram", "hats"),
)


class Card(Struct):
    name: str
    title: str
    note: str
    figure: DrawnFigure


def _card_of_pieces(name: str) -> Card:
    """For `board: convex`, whose boards take seconds to list."""
    draft = Draft(parse_yaml(bundled_text(name), name), name)
    figures = [
        piece_figure(grid_of(draft.geometry), entry.shape, usual_colour(index))
        for index, entry in enumerate(draft.entries)
    ]
    columns, step = math.ceil(math.sqrt(1.6 * len(figures))), max(f.scene.box[2] for f in figures)
    for index, figure in enumerate(figures):
        (left, top, side, _), (row, column) = figure.scene.box, divmod(index, columns)
        figure.tiles[0].at = (column * step - left - side / 2, row * step - top - side / 2)
    box = (-step / 2, -step / 2, columns * step, math.ceil(len(figures) / columns) * step)
    note = f"{draft.geometry.name} · {len(figures)} pieces · every convex board"
    tiles = [figure.tiles[0] for figure in figures]
    return Card(name, draft.texts.get("title", name), note, DrawnFigure(Scene(box), tiles))


@functools.cache
def _card(name: str) -> tuple[Card, Puzzle | None]:
    """The card without a solution, and the puzzle that would supply one."""
    if "\nboard: convex" in bundled_text(name):
        return _card_of_pieces(name), None
    puzzle = bundled_puzzle(name)
    notes = [puzzle.definition["grid"], f"{sum(piece.most for piece in puzzle.pieces)} pieces"]
    notes += [f"{len(puzzle.names):,} puzzles"] if isinstance(puzzle, Family) else []
    shown = puzzle.samples[0]
    return Card(name, puzzle.title, " · ".join(notes), board_figure(shown)), shown


_solved: dict[str, Card] = {}


def gallery(job: CallJob) -> None:
    """Sends every card ahead, and then each again once it has a solution to show."""
    names = list(dict.fromkeys([*_FIRST, *bundled_names()]))
    for name in names:
        job.context.check()
        job.early([_solved.get(name) or _card(name)[0]])
    # A search that has begun is kept even if the page has left, or the next visit would repeat it.
    quiet = Context(warning=lambda _: None)
    for card, puzzle in map(_card, names):
        job.context.check()
        if puzzle and card.name not in _solved:
            figure = first_figure(puzzle, solver.solve(puzzle, limit=1, context=quiet))
            _solved[card.name] = structs.replace(card, figure=figure)
            job.early([_solved[card.name]])
