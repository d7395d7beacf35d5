"""One board of a play page: its kit, and its puzzles' solutions as that kit's moves."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec.structs import replace as changed

from tilefolio import solver
from tilefolio.catalog.addresses import digest, in_reading_order, puzzle_code
from tilefolio.catalog.disassembly import LOCKED, UNDECIDED
from tilefolio.catalog.marks import MarkKind
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_solid
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.context import Context
from tilefolio.common.language import tr
from tilefolio.generator.drawing.naming import label_texts
from tilefolio.generator.figures.fills import Fills, Palette
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.play.packing import differences, in_runs, row_differences, solution_codes
from tilefolio.products.screen.figures import board_solid
from tilefolio.products.screen.kits import Kit, LaidPiece, kit_of
from tilefolio.products.screen.marks import MarkPaint
from tilefolio.products.screen.page import PlayBoard, PlayDrawing, PlayPuzzle, PlayView
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of


@dataclass
class Stored:
    """Some solutions of a catalog, and the puzzle in whose terms it has its placements."""

    puzzle: Puzzle
    catalog: Catalog
    solutions: Sequence[int]


@dataclass
class BoardContents:
    """The puzzles on one board, each with the solutions to store of it."""

    whole: Puzzle
    shapes: Catalog
    code: str
    paint: MarkPaint
    puzzles: list[tuple[PlayPuzzle, list[Stored]]] = field(default_factory=list)


class BoardPacker:
    """Turns a board's contents into the compact form that the page stores."""

    def __init__(
        self, contents: BoardContents, layout: Layout, palette: Palette, context: Context
    ) -> None:
        self._contents, whole = contents, contents.whole
        self._context = context
        own = {id(each.catalog): each for _, stored in contents.puzzles for each in stored}
        laid = {key: self._laid_in(each) for key, each in own.items()}
        fills = Fills(contents.shapes, layout, palette)
        colours = [fills.of_piece(piece.name) for piece in whole.pieces]
        known = [one for each in laid.values() for one in each]
        self._kit = kit = kit_of(whole, known, colours, contents.paint, sparse=True)
        named = {
            key: [_name(LaidPiece.of(whole, one)) for one in each] for key, each in laid.items()
        }
        names = [_name(LaidPiece(move.piece, move.shape, move.way)) for move in kit.moves]
        number = {name: index for index, name in enumerate(names)}
        self._moves = {key: [number[name] for name in each] for key, each in named.items()}

    def _laid_in(self, stored: Stored) -> list[Fixed[Any]]:
        """The catalog's placements. Pieces are matched by name, since a subset renumbers them."""
        numbers = {piece.name: n for n, piece in enumerate(self._contents.whole.pieces)}
        return [
            Fixed(numbers[stored.puzzle.pieces[each.piece].name], each.shape, each.marks)
            for each in table_of(stored.puzzle).laid_in(stored.catalog)
        ]

    def moves(self, catalog: Catalog) -> list[int]:
        """The move for each placement of a catalog that is stored."""
        return self._moves[id(catalog)]

    def _solutions(self) -> list[list[int]]:
        """The stored solutions as lists of moves. Each puzzle is told which of them are its own."""
        found: list[list[int]] = []
        ranks: dict[int, Callable[[int], Any]] = {}
        for puzzle, stored in self._contents.puzzles:
            puzzle.first, unbuilt = len(found), defaultdict[str, list[int]](list)
            for each in stored:
                catalog, moves = each.catalog, self.moves(each.catalog)
                if id(catalog) not in ranks:
                    order = in_reading_order(catalog, range(len(moves)))
                    ranks[id(catalog)] = np.argsort(order).tolist().__getitem__
                tested = solver.take_apart(catalog, each.solutions, context=self._context)
                for index in each.solutions:
                    apart = tested.disassembly(index)
                    if apart and not apart.comes_apart:
                        unbuilt[apart.verdict].append(len(found) - puzzle.first)
                    placements = sorted(catalog.solutions[index], key=ranks[id(catalog)])
                    found.append([moves[placement] for placement in placements])
            puzzle.listed = len(found) - puzzle.first
            puzzle.locked, puzzle.undecided = map(
                differences, (unbuilt[LOCKED], unbuilt[UNDECIDED])
            )
            if stored and stored[0].solutions and not stored[0].catalog.family:
                puzzle.views = self._views(stored[0], puzzle.listed)
        return found

    def _views(self, stored: Stored, listed: int) -> list[PlayView]:
        """The symmetries that apply to the first catalog's solutions. Others' are not turned."""
        tilings, views = TilingSet.of(stored.catalog), []
        moves = np.array([*self.moves(stored.catalog), -1])
        for image, members in zip(tilings.images[1:], tilings.members[1:], strict=True):
            images = np.full(len(self._kit.moves), -1)
            images[moves[:-1]] = moves[image[:-1]]
            without = np.flatnonzero(~members[stored.solutions]).tolist()
            without += range(len(stored.solutions), listed)
            views.append(PlayView(differences(images.tolist()), differences(without)))
        return views

    def covers(self) -> list[list[int]]:
        """Each move's items, packed. Only on cells is a move's list much like the one before."""
        rows = [move.covers for move in self._kit.moves]
        if self._contents.shapes.board.cells:
            return row_differences(differences(sorted(row)) for row in rows)
        return list(map(differences, in_runs(rows)))

    def packed(self, drawing_number: Callable[[PlayDrawing], int]) -> PlayBoard:
        kit, whole, shapes = self._kit, self._contents.whole, self._contents.shapes
        labels = label_texts(shapes)
        kit.scene.labels = [changed(x, text=labels.get(x.text, x.text)) for x in kit.scene.labels]
        kit.scene.lines = kit.scene.lines or shapes.board.lines
        glyphs = [
            (
                drawing_number(PlayDrawing(x.piece, x.path, x.spots, x.box, x.marks, x.corners)),
                x.turn,
                -1 if x.flip is None else x.flip,
            )
            for x in kit.glyphs
        ]
        xs, ys, moves = _places(kit)
        spare, opens = shapes.board.spare, any(each.open for each, _ in self._contents.puzzles)
        return PlayBoard(
            kit.scene,
            board_solid(whole, self._contents.paint),
            [changed(piece, name=tr(piece.name)) for piece in kit.pieces],
            glyphs,
            moves,
            xs,
            ys,
            kit.fixed,
            kit.loose,
            kit.border,
            is_solid(shapes),
            len(shapes.board.cells),
            spare.cells if spare else (),
            (spare.fewest, spare.most) if spare else (0, 0),
            [cell.path for cell in shapes.board.cells] if opens else (),
            solution_codes(self._solutions()),
            digest((moves, xs, ys, [glyph.path for glyph in kit.glyphs])),
        )


def contents_of(whole: Puzzle, marks: Sequence[MarkKind] = ()) -> BoardContents:
    """A board without puzzles. `marks` are those of the catalog that its pages are printed from."""
    shapes = solver.describe(whole)
    return BoardContents(whole, shapes, puzzle_code(shapes), MarkPaint.of(whole, marks))


def _name(laid: LaidPiece) -> tuple[object, ...]:
    return laid.piece, laid.way, *sorted(laid.shape)


def _places(kit: Kit) -> tuple[list[float], list[float], list[list[int]]]:
    """The coordinates that moves have, and the moves in terms of those."""
    places = np.array([move.at for move in kit.moves], float).reshape(-1, 2).round(8)
    (xs, x), (ys, y) = (np.unique(axis, return_inverse=True) for axis in places.T)
    rows = zip((move.glyph for move in kit.moves), x.tolist(), y.tolist(), strict=True)
    return xs.tolist(), ys.tolist(), row_differences(rows)
