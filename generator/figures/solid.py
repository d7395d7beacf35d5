"""Draws a solid puzzle: as its layers side by side, as it stands, and step by step."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from tilefolio.catalog.disassembly import LOCKED, Slide
from tilefolio.catalog.model import Catalog, Glyph, Piece, Symmetry, piece_of
from tilefolio.catalog.path import Point
from tilefolio.catalog.space import board_points, is_of_balls, points_of
from tilefolio.common.language import tr, trn
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import Rect, shift
from tilefolio.generator.drawing.items import Item, Style, rectangle
from tilefolio.generator.drawing.marks import Badge
from tilefolio.generator.figures.figure import Figure, in_row
from tilefolio.generator.figures.fills import Palette
from tilefolio.generator.figures.instructions import scenes_of
from tilefolio.generator.figures.isometric import Lump, Points, box_around, isometric
from tilefolio.generator.figures.legend import Legend
from tilefolio.generator.figures.painter import BuildingStep, Layers, Painter, nothing
from tilefolio.generator.figures.scenes import step_of
from tilefolio.generator.layouts.layout import Layout


def _layer_frames(catalog: Catalog) -> list[Rect]:
    """The same rectangle round each layer of cubes, to show how the layers lie on each other."""
    if is_of_balls(catalog):
        return []
    cells, pitch = catalog.board.cells + catalog.board.open, catalog.board.pitch
    layers = [cell.coordinates[0] for cell in cells]
    spots = [(c.centre[0] - z * pitch, c.centre[1]) for c, z in zip(cells, layers, strict=True)]
    frame = Rect.around((x, y, x, y) for x, y in spots).inset(-0.5)
    return [frame.moved(shift(z * pitch, 0)) for z in sorted(set(layers))]


def _patch_spots(catalog: Catalog, glyph: Glyph) -> list[Point]:
    """A cell in the middle of each part that the glyph is drawn in."""
    points = points_of(catalog, glyph.cells)
    drawn = points[:, :2] * (1, -1) + glyph.anchor
    drawn[:, 0] += np.array(glyph.cells)[:, 0] * catalog.board.pitch
    joined = np.linalg.norm(drawn[:, None] - drawn, axis=2) < 1.01
    while not np.array_equal(joined, further := joined @ joined):
        joined = further
    patches = [drawn[members] for members in np.unique(joined, axis=0)]
    middles = (own[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()] for own in patches)
    return [(float(x), float(y)) for x, y in middles]


class SolidLegend(Legend):
    def _goal(self, count: int) -> str:
        if count == 2:
            return tr("Build the shape from both pieces.")
        return trn("Build the shape from the piece.", "Build the shape from all {n} pieces.", count)

    def allowed_moves(self) -> str:
        turning = any(piece.turn for piece in self.catalog.pieces)
        return tr("Pieces may be turned any way in space.") if turning else ""

    def piece_note(self, piece: Piece) -> str:
        return " / ".join(map(tr, piece.names[piece.letter in ("", piece.name) :]))

    def view_name(self, view: Symmetry) -> str:
        if view.motion == "identity":
            return tr("as printed")
        angle = view.angle
        if view.motion == "turn":
            return tr("turned by {angle}°", angle=angle)
        return tr("mirrored and turned by {angle}°", angle=angle) if angle else tr("mirrored")

    def running_note(self) -> str:
        return tr("Layers from the bottom up")

    def reading_note(self) -> str:
        return tr("A solid is drawn as its layers from above, with the lowest on the left.")

    def building_note(self) -> str:
        found = self.catalog.disassemblies
        if (apart := sum(each.comes_apart for each in found)) == len(found):
            return ""
        return tr(
            "Tested solutions that can be built by sliding: {apart} of {count}. The others fill "
            "the shape only on paper, or need moves that turn a piece.",
            apart=apart,
            count=len(found),
        )

    def search_note(self) -> str:
        found = self.catalog.disassemblies
        if len(found) < len(self.catalog.solutions):
            return tr("Not every assembly was tested for coming apart.")
        apart = sum(each.comes_apart for each in found)
        if apart == len(found):
            return tr("Every assembly comes apart by sliding.") * bool(found)
        return tr(
            "Of the {count} assemblies, sliding takes {apart} apart. The others are marked "
            "“locked” or ×, or with ? if that is not decided. Moves that turn a piece were not "
            "tried.",
            count=len(found),
            apart=apart,
        )

    def solution_note(self, solution: int) -> str:
        found = self.catalog.disassembly(solution)
        if found is None or found.level in ("0", "1"):
            return ""
        if found.comes_apart:
            return tr("level {level}", level=found.level)
        return (
            tr("does not come apart by sliding") if found.verdict == LOCKED else tr("not decided")
        )


class SolidPainter(Painter):
    _letter_room = 1.05
    legend_type = SolidLegend
    usually_lettered = True
    may_rotate = False
    has_steps = True
    has_paper_pieces = False
    has_reading_order = False
    has_edge = False
    small_across = 5.5
    showcase_extra = 1

    def __init__(self, catalog: Catalog, layout: Layout, palette: Palette | None = None) -> None:
        super().__init__(catalog, layout, palette)
        self._balls, self._frames = is_of_balls(catalog), _layer_frames(catalog)
        self.box, self.thickness = Rect.around([self.box, *self._frames]), 0.8
        self._repeated = {piece.name for piece in catalog.pieces if piece.copies > 1}

    def _tallness(self, index: int) -> tuple[float, ...]:
        """A sort key for glyphs: the lowest first, then those with tall parts at the back."""
        xs, ys, zs = points_of(self.catalog, self.catalog.glyphs[index].cells).T.tolist()
        middle = (sum(xs) - sum(ys)) / len(xs)
        front = sum((x - y - middle) * z for x, y, z in zip(xs, ys, zs, strict=True))
        return round(sum(zs) - len(zs) * min(zs), 3), round(front, 3), round(max(ys) - min(ys), 3)

    def board(
        self, layers: Layers = nothing, marks: Layers = nothing, ground: Layers | None = None
    ) -> Figure:
        return super().board(layers, marks, ground)._replace(in_layers=True)

    def _faint(self, scale: float) -> Style:
        return Style(None, self.theme.rule, self.line_width(scale, 0.5))

    def _backdrop(self, scale: float) -> list[Item]:
        dotted = self._faint(scale)._replace(dash=(0.4, 0.5))
        return [rectangle(frame, dotted) for frame in self._frames]

    def _rim_style(self, scale: float) -> Style:
        return self._faint(scale) if self._balls else super()._rim_style(scale)

    def challenge_ground(self, solution: int, scale: float, lines: bool, fill: str) -> list[Item]:
        """Layers can't be read without their cells, so even a silhouette has its lines."""
        return self.ground(scale, True, fill)

    def letters_of(self, placements: Iterable[int]) -> Iterator[str]:
        """Copies are numbered, to be followed through the layers."""
        seen: Counter[str] = Counter()
        for name in (piece_of(self.catalog, index) for index in placements):
            seen[name] += 1
            numbered = name in self._repeated
            alone = numbered and len(self._letters) == 1
            yield self._letters[name] * (not alone) + str(seen[name]) * numbered

    def points(self, placement: int) -> Points:
        """The centres of its cells in space."""
        return self._points[list(self.catalog.placements[placement].cells)]

    @functools.cached_property
    def _points(self) -> Points:
        return board_points(self.catalog)

    def in_space(self, fills: Mapping[int, str], marks: Mapping[int, str] | None = None) -> Figure:
        """Some placements of a solid as they stand or, without any, the whole shape."""
        balls, marks = self._balls, marks or {}
        lumps = [
            Lump(
                self.points(p),
                fill,
                marks.get(p, ""),
                self._badges(self.catalog.placements[p].glyph),
            )
            for p, fill in fills.items()
        ]
        board = self.catalog.board
        badges = self.art.on_cells(board.marks, (cell.coordinates for cell in board.cells))
        whole = [Lump(self._points, mix(self.theme.rule, WHITE, 0.35), "", badges)]
        return isometric(lumps or whole, self.layout, balls, box_around(self._points, balls))

    def _badges(self, glyph: int) -> list[Badge | None]:
        own = self.catalog.glyphs[glyph]
        return self.art.on_cells(own.marks, own.cells)

    def cover_figure(self, solution: int) -> Figure:
        return self.in_space(self.fills.of_solution(solution))

    def showcase(self, solution: int) -> Figure:
        """The solution as it stands, beside its layers."""
        fills = self.fills.of_solution(solution)
        marks = dict(zip(fills, self.letters_of(fills), strict=True)) if self.letters else {}
        return in_row([self.in_space(fills, marks), self.solution(solution)], 1.2)

    def whole_shape(self) -> Figure:
        return self.in_space({})

    def building_steps(self, solution: int, moves: Sequence[Slide]) -> list[BuildingStep]:
        fills = self.fills.of_solution(solution)
        letters = dict(zip(fills, self.letters_of(fills), strict=True))
        scenes = scenes_of(self.catalog, solution, moves)
        badges = {each: self._badges(self.catalog.placements[each].glyph) for each in fills}
        steps = [
            step_of(scene, fills, letters, badges, self.layout, self._balls) for scene in scenes
        ]
        return steps and [*steps, BuildingStep(self.in_space(fills), tr("Finished"), "")]

    def piece_title(self, piece: Piece) -> str:
        """Its letter, by which the layers and the instructions know it."""
        return self._letters[piece.name]

    def seen_in(self, solution: int, view: int) -> Figure:
        images = self.catalog.symmetries[view].placements
        moved = sorted(images[each] for each in self.catalog.solutions[solution])
        return self.in_space(self.fills.of_placements(moved))

    def outlines(self, solution: int, style: Style) -> list[Item]:
        return []  # layers with gaps between them make no pattern

    def window_on(self, placements: Iterable[int]) -> Rect:
        return self.box

    def glyph(
        self, index: int, *, fill: str | None = None, lines: bool = False, letter: bool = False
    ) -> Figure:
        glyph = self.catalog.glyphs[index]
        mark = self._letters.get(glyph.piece or "", "") * letter
        colour = fill or self.fills.of_piece(glyph.piece)
        lump = Lump(points_of(self.catalog, glyph.cells), colour, mark, self._badges(index))
        return isometric([lump], self.layout, self._balls)

    def _find_spots(self, index: int) -> list[Point]:
        return _patch_spots(self.catalog, self.catalog.glyphs[index])
