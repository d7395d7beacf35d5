"""The calls that keep a drawing and its file in step."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from tilefolio.common.errors import InputError, InputWarning, warn
from tilefolio.common.yamlfile import node_of
from tilefolio.products.screen.figures import (
    Box,
    DrawnFigure,
    colour_of,
    usual_colour,
)
from tilefolio.products.screen.kits import Kit, kit_of
from tilefolio.products.screen.sites import (
    Sites,
    board_of,
    board_sites,
    example_size,
    geometry_called,
    grid_of,
    shape_of,
    site_of,
    sites_of,
)
from tilefolio.solver.model.areas import amount, piece_totals
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.solver.puzzlefile.geometry import Geometry
from tilefolio.web.calls.marking import DraftPaint
from tilefolio.web.draftmarks import named_sites
from tilefolio.web.drafts import DraftPiece, OpenCells, PuzzleDraft, draft_of
from tilefolio.web.drafttext import definition_of, piece_marking, piece_shape, updated_text
from tilefolio.web.jobs import CallJob
from tilefolio.web.papers import GridPaper, PaperView, cell_paper, polygon_paper
from tilefolio.web.sources import parsed
from tilefolio.web.wording import Problem, problem_of


class Swatch(Struct):
    name: str
    figure: DrawnFigure


class Reading(Struct):
    text: str
    draft: PuzzleDraft | None
    swatches: list[Swatch]
    areas: dict[str, str] | None = None
    family: bool = False
    problem: Problem | None = None
    written: bool = True  # false if the text still lacks what was drawn
    loose: bool = False  # real pieces can leave its grid


class Typed(Struct):
    name: str
    text: str


class Drawn(Typed):
    draft: PuzzleDraft
    changed: list[str]


class PaperRequest(Struct):
    grid: str
    shape: Sites
    piece: bool
    aspect: Annotated[float, Meta(gt=0)]
    margin: Annotated[float, Meta(gt=0, le=200)] = 2  # empty cells on each side of the shape
    box: Box | None = None  # the part of the grid that is shown already, and must not move


class SizeRequest(Struct):
    grid: str
    size: str


class SetRequest(Struct):
    grid: str
    name: str


class FixingRequest(Struct):
    draft: PuzzleDraft
    board: int


class Offered(Struct):
    piece: DraftPiece
    figure: DrawnFigure


def _numbers(geometry: Geometry[Any], draft: PuzzleDraft, puzzle: Puzzle) -> list[int | None]:
    """Each drawn piece's number in the puzzle, which sorts them, and merges those of one shape."""
    number = {
        geometry.marked_faces(each.shape, each.flip, each.turn, each.marking): n
        for n, each in enumerate(puzzle.pieces)
    }
    standard = table_of(puzzle).standard
    drawn = (piece_shape(geometry, piece) for piece in draft.pieces)
    shapes = [shape and standard(shape) for shape in drawn]
    return [
        number.get(
            geometry.marked_faces(
                shape, own.flip and own.turn, own.turn, piece_marking(geometry, own)
            )
        )
        if shape
        else None
        for own, shape in zip(draft.pieces, shapes, strict=True)
    ]


def _swatches(draft: PuzzleDraft, puzzle: Puzzle | None) -> list[Swatch]:
    geometry, swatches = geometry_called(draft.grid), []
    numbers = _numbers(geometry, draft, puzzle) if puzzle else [None] * len(draft.pieces)
    names, paint = sorted(piece.name for piece in draft.pieces), DraftPaint(draft)
    for piece, number in zip(draft.pieces, numbers, strict=True):
        name, fill = piece.name, piece.colour or usual_colour(names.index(piece.name))
        letter = name[:1]
        if puzzle and number is not None:
            letter = puzzle.pieces[number].letter
            name = puzzle.pieces[number].name
            fill = puzzle.pieces[number].colour or usual_colour(number)
        figure = paint.figure(piece, fill)
        figure.tiles[0].letter = letter
        swatches.append(Swatch(name, figure))
    return swatches


def _sound(
    text: str, draft: PuzzleDraft, subject: Subject, warnings: list[InputWarning]
) -> Reading:
    puzzle = subject.whole
    for each in warnings:
        warn(each.cause, place=each.place)
    board = ", ".join(amount(size, unit) for unit, size in puzzle.measures(puzzle.board).items())
    pieces = ", ".join(
        f"{float(least):g}–" * (least != most) + f"{float(most):g}"
        for least, most in piece_totals(puzzle).values()
    )
    areas = {"board": board, "pieces": pieces}
    swatches, family = _swatches(draft, puzzle), isinstance(subject, Family)
    return Reading(text, draft, swatches, areas, family, loose=puzzle.has_loose_grid)


def read(job: CallJob, request: Typed) -> Reading:
    try:
        puzzle, warnings = parsed(request.name, request.text)
    except InputError as error:
        return Reading(request.text, None, [], problem=problem_of(error, in_editor=True))
    return _sound(request.text, draft_of(puzzle, request.text), puzzle, warnings)


def _check_finished(draft: PuzzleDraft) -> None:
    if not draft.convex and any(not board.shape for board in draft.boards):
        is_pushed = draft.grid == "free" and draft.pieces
        raise InputError(
            "push the pieces together into a figure, or draw its outline."
            if is_pushed
            else "draw the board, or type its size."
        )
    if not any(piece_shape(geometry_called(draft.grid), piece) for piece in draft.pieces):
        raise InputError("add pieces from a set, or draw your own.")


def write(job: CallJob, request: Drawn) -> Reading:
    draft, text = request.draft, None
    try:
        is_current = request.text and not request.changed
        text = request.text if is_current else updated_text(*structs.astuple(request))
        _check_finished(draft)
        puzzle, warnings = parsed(request.name, text)
    except InputError as error:
        problem = Problem(problem_of(error, in_editor=True).message)
        swatches = _swatches(draft, None)
        return Reading(text or request.text, draft, swatches, problem=problem, written=bool(text))
    return _sound(text, draft, puzzle, warnings)


def paper(job: CallJob, request: PaperRequest) -> GridPaper:
    geometry, aspect = geometry_called(request.grid), min(max(request.aspect, 0.25), 4)
    shape = shape_of(geometry, request.shape)
    view = PaperView(request.piece, aspect, request.margin, request.box)
    if grid := grid_of(geometry):
        return cell_paper(grid, shape, view)
    return polygon_paper(shape, view)


def sized(job: CallJob, request: SizeRequest) -> Sites:
    geometry = geometry_called(request.grid)
    if not any(map(str.isdigit, request.size)):
        raise InputError(f"type a size, such as {example_size(geometry)}.")
    try:
        board = geometry.read_board(replace(node_of(request.size, "Size"), key="Size"))
    except InputError as error:
        raise InputError(error.cause) from None
    return board_sites(geometry, board)


def palette(job: CallJob, request: SetRequest) -> list[Offered]:
    geometry = geometry_called(request.grid)
    flips = request.name not in geometry.marked_sets
    if flips and request.name not in geometry.sets:
        raise InputError("there is no such piece set.")
    members = geometry.members(request.name)
    copies = Counter(member.names[0] for member in members)
    pieces = [
        DraftPiece(
            name,
            sites_of(own.shape),
            str(copies[name]),
            flips,
            origin=(request.name, name),
            marks=named_sites(own.marking.front),
        )
        for name, own in sorted({member.names[0]: member for member in members}.items())
    ]
    paint = DraftPaint(PuzzleDraft("", "", request.grid, [], pieces, [], None))
    return [Offered(own, paint.figure(own, usual_colour(n))) for n, own in enumerate(pieces)]


def fixing(job: CallJob, request: FixingRequest) -> Kit:
    """A kit in the draft's own terms: its cells, and its order of pieces."""
    draft, geometry = request.draft, geometry_called(request.draft.grid)
    if len(draft.boards) != 1 or draft.convex:
        raise InputError("Pieces can be fixed only where there is one board.")
    _check_finished(draft)
    loose = structs.replace(draft, fixed=[], open=None)
    puzzle = parsed("puzzle", yaml_text(definition_of(loose)))[0].whole
    numbers = _numbers(geometry, draft, puzzle)
    if None in numbers or len(set(numbers)) < len(numbers):
        raise InputError("First give each piece a shape of its own.")
    pieces = [
        replace(puzzle.pieces[n], colour=colour_of(puzzle, n)) for n in numbers if n is not None
    ]
    board = board_of(geometry, draft.boards[0].shape)
    puzzle = replace(puzzle, board=board, pieces=tuple(pieces))
    if isinstance(puzzle, CellPuzzle):
        labels = {site_of(geometry, key): text for key, text in draft.boards[0].labels.items()}
        always = draft.open if isinstance(draft.open, OpenCells) else OpenCells("at", [])
        holes = shape_of(geometry, always.shape if always.kind == "at" else []) & board
        marks = DraftPaint(draft).board(draft.boards[0]).marks
        puzzle = replace(
            puzzle, board=board - holes, labels=labels, open_cells=tuple(holes), marks=marks
        )
    known = [Fixed(each.piece, shape_of(geometry, each.shape)) for each in draft.fixed]
    return kit_of(puzzle, known)
