"""The calls by which a board on no grid is made: it is whatever its pieces cover."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct, structs

from tilefolio import solver
from tilefolio.catalog.path import Point, format_path
from tilefolio.common.errors import InputError
from tilefolio.common.limits import FREE_PIECES
from tilefolio.products.screen.figures import polygon_contours
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.products.screen.sites import Sites, geometry_called, shape_of, sites_of
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.grids.free import regions
from tilefolio.solver.grids.free.pushing import pushed
from tilefolio.solver.grids.free.regions import Loop, Region, Tangled, edges_of, piece_of, rough
from tilefolio.solver.grids.free.surds import surd
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.web.drafts import PuzzleDraft
from tilefolio.web.drafttext import definition_of
from tilefolio.web.jobs import CallJob
from tilefolio.web.sources import parsed

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class SpreadRequest(Struct):
    draft: PuzzleDraft
    board: int


class PushRequest(Struct):
    laid: list[LaidPiece]
    fixed: list[LaidPiece]
    moved: int  # an index into `laid`
    corners: list[tuple[_Coordinate, _Coordinate]]  # where its corners are now, in their order


class Spread(Struct):
    """Pieces that lie on the table."""

    laid: list[LaidPiece]
    corners: list[list[Point]]  # of each, as the page draws them
    board: Sites
    outline: str  # of the board
    fixed: list[LaidPiece]  # those that lie within the board


def _region(sites: Sites) -> Region:
    region: Region = shape_of(geometry_called("free"), sites)
    return region


def _loop(sites: Sites) -> Loop:
    if len(region := _region(sites)) != 1 or len(piece_of(region[0])[0]) < 3:
        raise InputError("each piece needs an outline of at least three corners.")
    return region[0]


def _spread(laid: Sequence[tuple[int, Loop]], board: Region, fixed: list[LaidPiece]) -> Spread:
    return Spread(
        [LaidPiece(piece, sites_of((loop,))) for piece, loop in laid],
        [[(float(x), -float(y)) for x, y in loop] for _, loop in laid],
        sites_of(board) if board else [],
        format_path(polygon_contours(board)) if board else "",
        fixed,
    )


def _completed(draft: PuzzleDraft, board: Region, lying: Sequence[Loop]) -> list[tuple[int, Loop]]:
    """The outlines that are still those of pieces, and the missing pieces in rows below them."""
    laid: list[tuple[int, Loop]] = []
    missing, left = list[tuple[int, Loop]](), list(lying)
    for index, piece in enumerate(draft.pieces):
        if not piece.shape:
            continue
        shape = piece_of(_loop(piece.shape))
        faces = regions.faces(shape, piece.flip)
        digits = re.match(r"[0-9]{1,9}", piece.copies)
        fewest = max(int(digits[0]) if digits else 0, not lying)
        FREE_PIECES.check(len(laid) + len(missing) + fewest)
        own = [loop for loop in left if regions.faces(piece_of(loop), False) <= faces]
        own = own[:fewest] if piece.copies.isdigit() else own
        laid += [(index, loop) for loop in own]
        missing += [(index, shape[0])] * (fewest - len(own))
        left = [loop for loop in left if loop not in own]
    return laid + _in_rows(missing, [*board, *(loop for _, loop in laid)])


def _in_rows(pieces: Sequence[tuple[int, Loop]], above: Sequence[Loop]) -> list[tuple[int, Loop]]:
    if not pieces:
        return []
    spans = [regions.span([loop]) for _, loop in pieces]
    gap = Fraction(2) ** math.floor(math.log2(min(spans) / 3))
    taken = [rough(spot) for loop in above for spot in loop] or [0j]
    start = x = math.floor(min(spot.real for spot in taken) / gap) * gap
    top = bottom = math.floor(min(spot.imag for spot in taken) / gap - 2) * gap
    width, laid = 1.1 * math.hypot(*spans), []
    for piece, loop in pieces:
        xs, ys = zip(*loop, strict=True)
        if x - start > width - float(max(xs) - min(xs)):
            x, top = start, bottom
        slide = surd(x) - min(xs), surd(top) - max(ys)
        laid.append((piece, tuple(regions.plus(spot, slide) for spot in loop)))
        x += (math.ceil((max(xs) - min(xs)) / gap) + 1) * gap
        bottom = min(bottom, top - (math.ceil((max(ys) - min(ys)) / gap) + 1) * gap)
    return laid


def spread(job: CallJob, request: SpreadRequest) -> Spread:
    """The pieces as they were pushed, or else in a solution. It sends them ahead of that search."""
    draft = request.draft
    if not 0 <= request.board < len(draft.boards):
        raise InputError("there is no such board.")
    drawn = draft.boards[request.board]
    board, lying = _region(drawn.shape), [_loop(each.shape) for each in drawn.laid]
    found = _spread(_completed(draft, board, lying), board, draft.fixed)
    if lying or not (board and found.laid):
        return found
    job.early(found)
    alone = structs.replace(draft, boards=[drawn], open=None)
    try:
        puzzle = parsed("puzzle", yaml_text(definition_of(alone)))[0].whole
    except InputError:  # the answer beside the drawing gives the reason
        return found
    if plain_obstacle(puzzle):
        return found
    if not len((first := solver.solve(puzzle, limit=1, context=job.context)).solutions):
        return found
    lying = [each.shape[0] for each in table_of(puzzle).laid_in(first, first.solutions[0])]
    return _spread(_completed(draft, board, lying), board, draft.fixed)


def push(job: CallJob, request: PushRequest) -> Spread:
    """The pieces once one has moved, and the board that they now make."""
    FREE_PIECES.check(max(len(request.laid), len(request.fixed)))
    loops, at = [_loop(each.shape) for each in request.laid], request.moved
    if not (0 <= at < len(loops) and len(loops[at]) == len(request.corners)):
        raise InputError("there is no such piece.")
    others = [piece_of(loop) for index, loop in enumerate(loops) if index != at]
    overlapping = InputError("the piece would lie on another one there.")
    if not (moved := pushed(loops[at], [complex(x, -y) for x, y in request.corners], others)):
        raise overlapping
    loops[at] = moved
    try:
        board = regions.region_of(edges_of(piece_of(loop)[0] for loop in loops))
    except Tangled:
        raise overlapping from None
    fixed = [own for own in request.fixed if regions.is_inside(piece_of(_loop(own.shape)), board)]
    laid = [(each.piece, loop) for each, loop in zip(request.laid, loops, strict=True)]
    return _spread(laid, board, fixed)
