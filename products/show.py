"""A puzzle or a solution, drawn in text."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tilefolio.catalog.model import Catalog, Piece
from tilefolio.catalog.notation import letter_of, notation_of, one_line
from tilefolio.catalog.path import Contour, bounds, parse_path, transformed
from tilefolio.common.context import Context, usual_context
from tilefolio.common.errors import InputError, option
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.products.source import PuzzleSource, explain_none
from tilefolio.products.text_drawing import side_by_side, sketch
from tilefolio.solver import describe, take_apart
from tilefolio.solver.model.areas import amount, areas, piece_totals, span
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import Measures, Puzzle
from tilefolio.solver.puzzlefile import read_puzzle, sketches

_DOTS_PER_UNIT = (24, 20, 16, 12, 8, 4)  # multiples of 4, so that square cells are whole characters
_LINES = 24  # that a drawing should take


def show(
    puzzle: str | os.PathLike[str],
    *,
    solution: int | None = None,
    jobs: int | None = None,
    limit: int | None = None,
    all_views: bool = False,
    width: int = 80,
    ascii_only: bool = False,
    member: str | None = None,
    by_pieces: bool = False,
    context: Context | None = None,
) -> str:
    """A puzzle as it was understood or, given its number, one solution, for a terminal.

    `jobs`, `limit` and `all_views` are for the search, which only a solution needs.
    """
    if solution is not None:
        with context or usual_context(jobs) as context:
            source = PuzzleSource(os.fspath(puzzle), member, by_pieces)
            catalog = source.own_solutions(context, limit=limit, all_views=all_views)
            if 1 <= solution <= len(catalog.solutions):
                catalog = take_apart(catalog, [solution - 1], context=context)
        return "\n".join(_Drawer(catalog, width, ascii_only).solution(solution, puzzle))
    search = {"limit": limit, "all_views": all_views}
    refuse_unused(search, search, f"without {option('solution')}")
    loaded = read_puzzle(puzzle, member, by_pieces)
    drawer = _Drawer(describe(loaded), width, ascii_only)
    explain_none(loaded, searched=False)
    return "\n".join(drawer.puzzle(loaded))


def _area(area: Measures) -> str:
    return ", ".join(amount(number, unit) for unit, number in area.items())


def _copies(piece: Piece) -> str:
    if piece.fewest != piece.copies:
        return f"{piece.fewest} to {amount(piece.copies, 'time')}"
    return f"{piece.copies} copies" if piece.copies > 1 else ""


def _mark_lines(keys: Mapping[str, Any]) -> Iterator[str]:
    """The keys of a board or a piece that concern marks, as the clean form has them."""
    for key in ("marks", "edges", "border", "match", "allow", "back"):
        if key in keys:
            text = json.dumps(keys[key], ensure_ascii=False).replace('"', "")
            yield one_line(f"{key}: {text}")


def _summary(subject: Subject, catalog: Catalog) -> Iterator[str]:
    puzzle = subject.whole
    fewest = sum(piece.fewest for piece in catalog.pieces)
    most = sum(piece.copies for piece in catalog.pieces)
    covered = ", ".join(
        f"{float(least):.10g} to " * (least != greatest) + amount(greatest, unit)
        for unit, (least, greatest) in piece_totals(puzzle).items()
    )
    one_sided = [piece.name for piece in catalog.pieces if not piece.flip]
    flips = f"all but {', '.join(one_sided)} may flip" if one_sided else "all may flip"
    if len(one_sided) == len(catalog.pieces):
        flips = "none may flip"
    if sliding := [piece.name for piece in catalog.pieces if not piece.turn]:
        which = "all" if len(sliding) == len(catalog.pieces) else ", ".join(sliding)
        flips += f"; {which} may only slide"
    yield one_line(puzzle.title)
    if puzzle.source:
        yield f"Source:     {one_line(puzzle.source)}"
    for index, note in enumerate(subject.notes):
        yield f"{'' if index else 'Read:':12}{one_line(note)}"
    yield f"Grid:       {puzzle.definition['grid']}"
    yield f"Board:      {_area(areas(puzzle)[0])}"
    yield (
        f"Pieces:     {f'{fewest} to ' * (fewest != most)}{most} "
        f"of {amount(len(catalog.pieces), 'shape')}, with {covered}; {flips}"
    )
    for line in _mark_lines(puzzle.definition):
        key, _, value = line.partition(": ")
        yield f"{key.capitalize() + ':':12}{value}"
    if puzzle.spare:
        bare = span(puzzle.spare.fewest, puzzle.spare.most)
        yield f"Open:       {bare} of {amount(len(puzzle.spare.cells), 'cell')}"
    if isinstance(subject, Family) and (names := subject.names):
        shown = ", ".join(names) if len(names) <= 24 else f"{names[0]} to {names[-1]}"
        first = "; the first is drawn" * subject.has_own_boards
        yield f"Members:    {len(names)}: {one_line(shown)}{first}"
    else:
        yield f"Symmetries: {len(catalog.symmetries)}"


def _with_rulers(rows: Sequence[str]) -> Iterator[str]:
    margin = len(str(len(rows)))
    yield " " * (margin + 1) + "".join(str(n % 10) for n in range(1, len(rows[0]) + 1))
    for number, row in enumerate(rows, 1):
        yield f"{number:{margin}} {row}"


class _Drawer:
    def __init__(self, catalog: Catalog, width: int, ascii_only: bool) -> None:
        self.catalog, self.width, self.ascii_only = catalog, max(width, 20), ascii_only
        self.letters = {piece.name: letter_of(piece) for piece in catalog.pieces}
        self.board = parse_path(catalog.board.path)

    def scale(self, contours: Sequence[Contour], width: int, lines: int) -> float:
        """As large as fits, but never wider than the terminal."""
        left, top, right, bottom = bounds(contours)
        widest, tallest = 2 * (width - 2) / (right - left), 4 * lines / (bottom - top)
        fitting = (dots for dots in _DOTS_PER_UNIT if dots <= min(widest, max(tallest, 8)))
        return next(fitting, widest)

    def arrangement(self, placements: Sequence[int]) -> list[str]:
        contours, labels = list(self.board), []
        for placement in map(self.catalog.placements.__getitem__, placements):
            glyph, (x, y) = self.catalog.glyphs[placement.glyph], placement.at
            contours += transformed(parse_path(glyph.path), (1, 0, 0, 1, x, y))
            if glyph.label and glyph.piece:
                labels.append(((glyph.label[0] + x, glyph.label[1] + y), self.letters[glyph.piece]))
        scale = self.scale(contours, self.width, _LINES)
        lines = sketch(contours, labels, scale, self.ascii_only)
        if not placements:
            return lines
        text = notation_of(self.catalog).text(placements)
        return [*lines, "", re.sub(r"√(\d+)", r"sqrt(\1)", text) if self.ascii_only else text]

    def solution(self, number: int, origin: str | os.PathLike[str]) -> Iterator[str]:
        catalog, count = self.catalog, len(self.catalog.solutions)
        if not 1 <= number <= count:
            known = f"the solutions are numbered 1 to {count}" if count else "it has none"
            raise InputError(f"there is no solution {number}: {known}.", origin)
        incomplete = "" if catalog.complete else " (incomplete: there may be more)"
        yield f"{one_line(catalog.puzzle.title)}: solution {number} of {count}{incomplete}"
        if found := catalog.disassembly(number - 1):
            yield f"This assembly {found.words}."
        yield ""
        yield from self.arrangement(catalog.solutions[number - 1])

    def figures(self, puzzle: Puzzle) -> Iterator[list[str]]:
        """Each piece as it was typed, with a drawing if that is no picture."""
        outlines = [sketches.piece_outline(puzzle, index) for index in range(len(puzzle.pieces))]
        scale = min(
            [12, *(self.scale(each, self.width // 2, _LINES // 4) for each in outlines if each)]
        )
        for index, outline in enumerate(outlines):
            drawing = sketch(outline, (), scale, self.ascii_only) if outline else []
            yield sketches.piece_picture(puzzle, index) + drawing

    def puzzle(self, subject: Subject) -> Iterator[str]:
        puzzle = subject.whole
        yield from _summary(subject, self.catalog)
        yield ""
        rows = sketches.board_picture(puzzle) or self.arrangement(())
        yield from _with_rulers(rows) if sketches.has_rulers(puzzle) else rows
        if self.catalog.fixed:
            yield from ("", "Fixed beforehand:", *self.arrangement(self.catalog.fixed))
        blocks = []
        for piece, area, figure in zip(
            self.catalog.pieces, areas(puzzle)[1:], self.figures(puzzle), strict=True
        ):
            letter = self.letters[piece.name]
            heading = one_line(" / ".join(piece.names)) + f" ({letter})" * (letter != piece.name)
            notes = (_area(area), _copies(piece), "no flip" * (not piece.flip), piece.colour or "")
            typed = next(own for own in puzzle.definition["pieces"] if own["name"] == piece.name)
            blocks.append([heading, *filter(None, notes), *figure, *_mark_lines(typed)])
        yield from side_by_side(blocks, self.width)
