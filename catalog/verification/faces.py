"""Checks for catalogs in which a shape is not all: pieces have marks, or may only slide.

A *figure* is a set of points, each with a word: a shape's corners or cells, and its marks. Two
faces are alike if their figures are.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.marks import DrawnMark
from tilefolio.catalog.path import parse_path
from tilefolio.catalog.verification.borders import Hashes, mixed
from tilefolio.catalog.verification.flat import FlatShapes
from tilefolio.catalog.verification.shapes import Fault, Mapped, Shapes
from tilefolio.catalog.verification.solid import ROTATIONS, SolidShapes

Points = NDArray[np.float64]
Key = frozenset[tuple[tuple[int, ...], str]]

_SOLUTIONS_AT_ONCE = 5_000


def _rounded(points: Points) -> list[tuple[int, ...]]:
    """The odd offset keeps the points of every grid clear of the rounding's edges."""
    return list(map(tuple, np.floor(points * 16 + 0.3183).astype(int).tolist()))


class _Figure(NamedTuple):
    points: Points
    words: Sequence[str]

    def moved(self, matrix: Points, slide: Points | float = 0) -> "_Figure":
        return _Figure(self.points @ matrix + slide, self.words)

    def key(self) -> Key:
        return frozenset(zip(_rounded(self.points), self.words, strict=True))

    def free_key(self) -> Key:
        """A key that sliding doesn't change."""
        return _Figure(self.points - self.points.min(axis=0), self.words).key()


class FaceChecks(Shapes):
    """Adds marks and sliding to the checks of a flat or a solid catalog."""

    @abstractmethod
    def _shape(self, glyph: int) -> Points:
        """Points that show the glyph's shape."""

    @abstractmethod
    def _spot(self, mark: DrawnMark) -> Points: ...

    @abstractmethod
    def _offset(self, placement: int) -> Points:
        """How far its glyph is moved."""

    @abstractmethod
    def _centres(self) -> Points:
        """Those of the board's cells."""

    @abstractmethod
    def _matrix(self, motion: Any) -> Points: ...

    @abstractmethod
    def _motions(self, glyph: int, flip: bool) -> Iterator[Points]:
        """The matrix of each motion that a piece can make."""

    def _figure(self, shape: Points, marks: Sequence[DrawnMark]) -> _Figure:
        words = [""] * len(shape) + [mark.name for mark in marks]
        return _Figure(np.vstack([shape, *map(self._spot, marks)]), words)

    @cached_property
    def _glyphs(self) -> list[_Figure]:
        return [self._figure(self._shape(n), g.marks) for n, g in enumerate(self.catalog.glyphs)]

    @cached_property
    def _placed(self) -> list[_Figure]:
        glyphs = (self._glyphs[each.glyph] for each in self.catalog.placements)
        return [_Figure(own.points + self._offset(n), own.words) for n, own in enumerate(glyphs)]

    @cached_property
    def _board_marks(self) -> list[tuple[int, DrawnMark]]:
        """Each with the number of its cell. Those of open cells are left out."""
        number = {cell.coordinates: n for n, cell in enumerate(self.catalog.board.cells)}
        return [(number[m.cell], m) for m in self.catalog.board.marks if m.cell in number]

    def keeping_fixed(self, views: list[Mapped]) -> list[Mapped]:
        """Those that keep the board's marks too, with images that take marks into account."""
        centres, kept = self._centres(), []
        board = self._figure(centres, [mark for _, mark in self._board_marks])
        first = {own.key(): index for index, own in reversed(list(enumerate(self._placed)))}
        for motion, _ in views:
            matrix = self._matrix(motion)
            slide = centres.mean(axis=0) - centres.mean(axis=0) @ matrix
            if board.moved(matrix, slide).key() == board.key():
                images = [first.get(own.moved(matrix, slide).key(), -1) for own in self._placed]
                kept.append(Mapped(motion, np.array(images, np.intp)))
        return super().keeping_fixed(kept)

    @cached_property
    def _owners(self) -> NDArray[np.intp]:
        """Each glyph's piece, or -1."""
        names: list[str | None] = [piece.name for piece in self.catalog.pieces]
        return np.array([names.index(g.piece) if g.piece else -1 for g in self.catalog.glyphs])

    def _twins(self, matrix: Points) -> NDArray[np.intp]:
        """The piece that has the image of each glyph, or -1."""
        pairs = zip(self._glyphs, self._owners.tolist(), strict=True)
        owner = {own.free_key(): piece for own, piece in pairs if piece >= 0}
        return np.array([owner.get(own.moved(matrix).free_key(), -1) for own in self._glyphs])

    @cached_property
    def full_views(self) -> list[Mapped]:
        bounds = [(piece.fewest, piece.copies) for piece in self.catalog.pieces]

        def keeps_pieces(view: Mapped) -> bool:
            twins = self._twins(self._matrix(view.motion)).tolist()
            pairs = {
                pair for pair in zip(self._owners.tolist(), twins, strict=True) if pair[0] >= 0
            }
            one_each = len(pairs) == len(bounds) == len({twin for _, twin in pairs} - {-1})
            return one_each and all(bounds[own] == bounds[twin] for own, twin in pairs)

        return list(filter(keeps_pieces, self.views))

    def undone(self, view: Mapped) -> tuple[NDArray[np.bool_], Hashes]:
        catalog, array = self.catalog, self.catalog.solutions.array
        twins = self._twins(self._matrix(view.motion).T)
        becomes = twins[[each.glyph for each in catalog.placements]]
        possible = np.ones(len(array), bool)
        bounds = [(0, 0), *((piece.fewest, piece.copies) for piece in catalog.pieces)]
        full = any(view is each for each in self.full_views)
        for piece, (fewest, most) in () if full else enumerate(bounds, -1):
            used = np.append(becomes == piece, False)[array].sum(axis=1)
            possible &= (fewest <= used) & (used <= most)
        return possible, mixed((becomes + 1).astype(np.uint64))

    def view_counts(self) -> NDArray[np.intp]:
        return np.asarray(np.sum([self.undone(view)[0] for view in self.views], axis=0))

    def true_symmetries(self) -> dict[str, list[Mapped]]:
        others = [view for view in self.views if not any(view is v for v in self.full_views)]
        return {"symmetries": self.full_views, "partial_symmetries": others}

    def may_be_left_out(self, view: Mapped) -> bool:
        return not any(view is each for each in self.full_views) and not self.undone(view)[0].any()

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()  # type: ignore[safe-super]
        yield from self._face_faults()
        yield from self._ground_faults()
        yield from self._edge_faults()

    def _face_faults(self) -> Iterator[Fault]:
        glyphs = self.catalog.glyphs
        for piece in self.catalog.pieces:
            first = self.first_glyph[piece.name]
            back, allowed = glyphs[first].back, {self._glyphs[first].free_key()}
            sides = [first] if back is None or not piece.flip else [first, back]
            for side in sides if piece.turn else ():
                matrices = self._motions(side, piece.flip and back is None)
                allowed |= {self._glyphs[side].moved(matrix).free_key() for matrix in matrices}
            for index, glyph in enumerate(glyphs):
                if glyph.piece == piece.name and self._glyphs[index].free_key() not in allowed:
                    cause = "has other marks than" if piece.turn else "turns, but may only slide,"
                    yield Fault(
                        f"glyphs[{index}]", f"{cause} piece {piece.name} of glyphs[{first}]"
                    )

    def _shown(self, placement: int) -> Iterator[tuple[tuple[int, ...], DrawnMark]]:
        """Each of its marks, with the place where it lies."""
        marks = self.catalog.glyphs[self.catalog.placements[placement].glyph].marks
        points = self._placed[placement].points
        return zip(_rounded(points[len(points) - len(marks) :]), marks, strict=True)

    def _ground_faults(self) -> Iterator[Fault]:
        grounds = {kind.name: kind.lies_on for kind in self.catalog.marks}
        asked: dict[int, list[tuple[tuple[int, ...], DrawnMark]]] = {}
        for cell, mark in self._board_marks:
            asked.setdefault(cell, []).append((_rounded(self._spot(mark)[None])[0], mark))
        for index, placement in enumerate(self.catalog.placements):
            shown = {spot: mark.name for spot, mark in self._shown(index)}
            for spot, mark in (each for cell in placement.cells for each in asked.get(cell, ())):
                own = shown.get(spot)
                if mark.side and own != mark.name:
                    yield Fault(f"placements[{index}]", f"doesn't show {mark.name} at the border")
                elif not mark.side and own and mark.name not in grounds[own]:
                    yield Fault(f"placements[{index}]", f"lays the mark {own} on {mark.name}")

    def _edge_faults(self) -> Iterator[Fault]:
        kinds, array = self.catalog.marks, self.catalog.solutions.array
        names, edges = [kind.name for kind in kinds], dict[tuple[int, ...], int]()
        codes = [
            [
                edges.setdefault(spot, len(edges)) * len(names) + names.index(mark.name)
                for spot, mark in self._shown(placement)
                if mark.side
            ]
            for placement in range(len(self.catalog.placements))
        ]
        table = np.full((len(codes) + 1, max(map(len, codes), default=0)), -1)
        for row, own in zip(table, codes, strict=False):
            row[: len(own)] = own
        meet = np.array([[other in kind.meets for other in names] for kind in kinds])
        for start in range(0, len(array) if edges else 0, _SOLUTIONS_AT_ONCE):
            batch = table[array[start : start + _SOLUTIONS_AT_ONCE]]
            edge, name = np.divmod(np.sort(batch.reshape(len(batch), -1)), len(names))
            shared = (edge[:, 1:] == edge[:, :-1]) & (edge[:, 1:] >= 0)
            for line, at in np.argwhere(shared & ~meet[name[:, :-1], name[:, 1:]]).tolist():
                one, other = (names[each] for each in name[line, at : at + 2])
                yield Fault(f"solution {start + line + 1}", f"an edge {one} meets an edge {other}")


class FlatFaces(FaceChecks, FlatShapes):
    def _shape(self, glyph: int) -> Points:
        contours = parse_path(self.catalog.glyphs[glyph].path)
        return np.array([edge.start for contour in contours for edge in contour.edges])

    def _spot(self, mark: DrawnMark) -> Points:
        return np.asarray(np.mean(mark.side or [mark.centre], axis=0))

    def _offset(self, placement: int) -> Points:
        return np.array(self.catalog.placements[placement].at)

    def _centres(self) -> Points:
        return np.array([cell.centre for cell in self.catalog.board.cells])

    def _matrix(self, motion: Any) -> Points:
        return _flat_matrix(motion.turn, motion.mirrored)

    def _motions(self, glyph: int, flip: bool) -> Iterator[Points]:
        for turn in np.exp(np.arange(12) * 1j * np.pi / 6):
            yield from (_flat_matrix(turn, mirrored) for mirrored in {False, flip})


def _flat_matrix(turn: complex, mirrored: bool) -> Points:
    down = turn * (-1j if mirrored else 1j)
    return np.array([[turn.real, turn.imag], [down.real, down.imag]])


class SolidFaces(FaceChecks, SolidShapes):
    def _shape(self, glyph: int) -> Points:
        return self.glyphs[glyph].astype(float)

    def _spot(self, mark: DrawnMark) -> Points:
        return np.array(self._along_axes([mark.cell])[0], float)

    def _offset(self, placement: int) -> Points:
        return np.array(self.points[min(self.catalog.placements[placement].cells)], float)

    def _centres(self) -> Points:
        return self.points.astype(float)

    def _matrix(self, motion: Any) -> Points:
        return np.array(motion.matrix, float)

    def _motions(self, glyph: int, flip: bool) -> Iterator[Points]:
        flat = np.linalg.matrix_rank(self.glyphs[glyph]) < 3  # so it can be turned over
        return (self._matrix(each) for each in ROTATIONS if flat or not each.mirrored)
