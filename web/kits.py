"""Everything that the page needs to lay pieces on a board, without knowing any geometry."""

from collections.abc import Sequence

from msgspec import Struct

from tilefolio.catalog.path import Point, format_path, rounded
from tilefolio.common.context import Context
from tilefolio.common.limits import PLACEMENTS
from tilefolio.solver.grids.shapes import fits, orientations, pattern
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.web.drafts import Laid
from tilefolio.web.figures import Box, Scene, box_of, colour_of, scene_of, spots_of
from tilefolio.web.sites import Sites, key_of
from tilefolio.web.solids import Solid, solid_of


class Glyph(Struct):
    piece: int
    path: str
    spots: Sequence[Point]
    box: Box
    turn: int  # the glyph that a turn gives
    flip: int | None


class Move(Struct):
    piece: int
    shape: Sites
    glyph: int
    at: Point
    covers: Sequence[int]  # two moves overlap if they share one of these


class KitPiece(Struct):
    name: str
    letter: str
    fill: str
    copies: int
    glyph: int
    solid: Solid | None = None


class Kit(Struct):
    scene: Scene
    pieces: list[KitPiece]
    glyphs: list[Glyph]
    moves: list[Move]
    fixed: list[int]

    @classmethod
    def of(cls, puzzle: Puzzle, glyphs: list[Glyph], moves: list[Move]) -> "Kit":
        first = {glyph.piece: index for index, glyph in reversed(list(enumerate(glyphs)))}
        pieces = [
            KitPiece(piece.name, piece.letter, colour_of(puzzle, n), piece.most, first[n])
            for n, piece in enumerate(puzzle.pieces)
        ]
        laid = {(each.piece, *each.shape) for each in map(Laid.of, puzzle.fixed)}
        fixed = [n for n, move in enumerate(moves) if (move.piece, *move.shape) in laid]
        return cls(scene_of(puzzle), pieces, glyphs, moves, fixed)


def cell_kit(puzzle: CellPuzzle, context: Context) -> Kit:
    grid, layers = puzzle.grid, Layers(puzzle.grid, puzzle.tray)
    numbers = {cell: index for index, cell in enumerate(sorted(puzzle.board))}
    keys = {cell: key_of(cell) for cell in numbers}
    centres = {cell: layers.centre(cell) for cell in numbers}
    glyphs: list[Glyph] = []
    moves: list[Move] = []
    for index, piece in enumerate(puzzle.pieces):
        context.check()
        shapes = {pattern(grid, piece.shape): piece.shape}
        shapes |= orientations(grid, piece.shape, piece.flip)
        glyph_of = {key: len(glyphs) + n for n, key in enumerate(shapes)}
        # In space, a flip tips the piece over another axis.
        flip = grid.turns[-1] if grid.solid else grid.mirror if piece.flip else None
        for key, shape in shapes.items():
            outline, (u, v) = layers.outline(shape), layers.centre(min(shape))
            turned = glyph_of[pattern(grid, frozenset(map(grid.turns[0], shape)))]
            flipped = glyph_of[pattern(grid, frozenset(map(flip, shape)))] if flip else None
            spots = spots_of(layers, shape)
            glyphs.append(
                Glyph(index, format_path(outline), spots, box_of(outline), turned, flipped)
            )
            for cells in fits(grid, key, puzzle.board):
                x, y = centres[cells[0]]
                at, covers = (rounded(x - u), rounded(y - v)), [numbers[cell] for cell in cells]
                moves.append(Move(index, [keys[cell] for cell in cells], glyph_of[key], at, covers))
            PLACEMENTS.check(len(moves))
    kit = Kit.of(puzzle, glyphs, moves)
    for own, piece in zip(kit.pieces, puzzle.pieces, strict=True):
        own.solid = solid_of(grid.name, [(piece.shape, own.fill)])
    return kit
