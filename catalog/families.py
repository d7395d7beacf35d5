"""The members of a family's catalog, each as a catalog of its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from tilefolio.catalog.disassembly import Disassembly
from tilefolio.catalog.model import Board, Catalog, Counts, Glyph, Member, Solutions
from tilefolio.common.errors import InputError, option


def spans(catalog: Catalog) -> list[range]:
    """For each member, the indices of its solutions among the family's."""
    ends = accumulate((member.listed for member in catalog.members), initial=0)
    return [range(*pair) for pair in pairwise(ends)]


def member_catalogs(catalog: Catalog) -> Iterator[tuple[Member, Catalog]]:
    """Each member that lists solutions, with its catalog."""
    for member, span in zip(catalog.members, spans(catalog), strict=True):
        if member.catalog or span:
            yield member, member.catalog or _part(catalog, member, span)


def _part(catalog: Catalog, member: Member, span: range) -> Catalog:
    """A member that shares the family's board. It has no symmetries on record."""
    rows = catalog.solutions.array[span.start : span.stop]
    used = np.union1d(rows[rows >= 0], np.array(catalog.fixed, int))
    number = np.full(len(catalog.placements) + 1, -1, np.int32)
    number[used] = np.arange(len(used))
    board, cells = _without_open_cells(catalog.board, member)
    pieces = catalog.pieces
    if member.pieces is not None:
        pieces = tuple(
            changed(piece, copies=member.pieces.get(piece.name, 0), min_copies=None)
            for piece in pieces
        )
    whole = member.complete and len(span) in (member.counts.distinct, member.counts.total)
    return replace(
        catalog,
        puzzle=changed(catalog.puzzle, title=f"{catalog.puzzle.title}: {member.name}"),
        board=board,
        pieces=pieces,
        glyphs=tuple(_renumbered(glyph, cells) for glyph in catalog.glyphs),
        placements=tuple(
            # A piece on an open cell keeps no cell there, which `verify` then reports.
            changed(each, cells=tuple(cells[n] for n in each.cells if n in cells))
            for each in map(catalog.placements.__getitem__, used.tolist())
        ),
        solutions=Solutions(number[rows]),
        counts=member.counts if whole else Counts(len(span), len(span)),
        complete=whole,
        symmetries=(),
        partial_symmetries=(),
        key=None,
        fixed=tuple(number[list(catalog.fixed)].tolist()),
        disassemblies=tuple(
            _renumbered_moves(found, span.start, number.tolist())
            for found in map(catalog.disassembly, span)
            if found
        ),
        numbers=catalog.numbers and catalog.numbers[span.start : span.stop],
        family="",
        members=(),
    )


def _renumbered_moves(found: Disassembly, first: int, number: list[int]) -> Disassembly:
    moves = (
        changed(move, placements=tuple(number[each] for each in move.placements))
        for move in found.moves
    )
    return changed(found, solution=found.solution - first, moves=tuple(moves))


def _without_open_cells(board: Board, member: Member) -> tuple[Board, dict[int, int]]:
    """The member's board, and the new number of each cell that it keeps."""
    kept = [index for index in range(len(board.cells)) if index not in member.open]
    number = {old: new for new, old in enumerate(kept)}
    if not member.open:
        return board, number
    cells = tuple(changed(board.cells[n], choices=0, tied_to=None, points=()) for n in kept)
    left = tuple(board.cells[index] for index in member.open)
    return changed(board, path=member.path, cells=cells, open=left, frame=board.path), number


def _renumbered(glyph: Glyph, number: dict[int, int]) -> Glyph:
    """The glyph with its places as a member's board numbers them."""
    if not glyph.places:
        return glyph
    return changed(glyph, places=tuple(number[first] for first in glyph.places if first in number))


def buildable(catalog: Catalog, among: range | None = None) -> Iterator[int]:
    """The solutions to show. Of a solid whose assemblies were tested, those that come apart."""
    every = range(len(catalog.solutions)) if among is None else among
    if not catalog.disassemblies:
        return iter(every)
    apart = (each.solution for each in catalog.disassemblies if each.comes_apart)
    return filter(every.__contains__, apart)


class Sample(NamedTuple):
    """One solution to show, with the catalog that holds it."""

    member: str  # empty for a single puzzle
    catalog: Catalog
    solution: int
    own_board: bool = False  # its member's board is not the family's


def samples(catalog: Catalog, solutions: int, members: int) -> list[Sample]:
    """So many solutions from all through a puzzle's list, or one each of so many members."""
    found = [
        Sample(member.name, own, index, bool(member.catalog))
        for member, span in zip(catalog.members, spans(catalog), strict=True)
        for own in [member.catalog or catalog]
        for index in islice(buildable(own, None if member.catalog else span), 1)
    ]
    count = members if found else solutions
    found = found or [Sample("", catalog, index) for index in islice(buildable(catalog), 5000)]
    step = max(1, len(found) // count)
    return found[step // 3 :: step][:count]


def require_single(catalog: Catalog) -> None:
    """Raise if the catalog is a family's, for a product that is made from one puzzle."""
    if catalog.family:
        cause = "is a family, and this works on one of its members."
        raise InputError(f"{cause} Choose one with {option('member')}.", catalog.puzzle.name)
