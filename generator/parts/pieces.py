"""The loose pieces."""

import functools
from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, Piece, face_up, piece_of
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.generator.layouts.bundled import read_named
from tilefolio.generator.layouts.theme import Theme, read_theme
from tilefolio.generator.parts import geometry, lettering
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours, area_of, grown, scaled, widest_disc
from tilefolio.generator.parts.marks import as_made, back_symbols, symbols
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.sizing import beam_path, core, face_paths

_MARGIN = 0.6  # mm between a symbol and its piece's edge


@functools.cache
def _theme() -> Theme:
    return read_theme(read_named("theme", "colour"))


def letter_on(
    piece: Piece, shape: BaseGeometry, design: KitDesign, marks: Sequence[Contours] = ()
) -> tuple[Contours, ...]:
    """The score that names a piece, clear of the symbols of its `marks`.

    Like those, it shows which face of a one-sided piece is up.
    """
    if not (not (piece.flip or marks) if design.labels is None else design.labels):
        return ()
    if marks:
        shape -= grown(shapely.union_all(list(map(area_of, marks))), 0.5)
    centre, radius = widest_disc(shape, 0.01)
    text = piece.letter or piece.name
    if letter := lettering.fitted(
        design.lettering_font, text, grown(centre, radius), min(radius, 10)
    ):
        return (letter,)
    raise InputError(
        f"piece '{piece.name[:40]}' is too small for its label. Choose a larger {option('unit')}, "
        f"or turn {option('labels')} off."
    )


def materials_of(catalog: Catalog, design: KitDesign) -> Iterator[tuple[Piece, str, str]]:
    """Each piece that a solution may use, the name of its material, and its colour in print."""
    used = [(index, piece) for index, piece in enumerate(catalog.pieces) if piece.copies]
    for turn, (index, piece) in enumerate(used):
        if design.colours:
            number = turn % design.colours
            yield piece, tr("colour {number}", number=number + 1), _theme().piece_colour(number)
        else:
            name = piece.colour or tr("colour of {name}", name=piece.name)
            yield (
                piece,
                name if design.by_colour else "",
                piece.colour or _theme().piece_colour(index),
            )


def loose_pieces(catalog: Catalog, unit: float, design: KitDesign) -> Iterator[Part]:
    """Face up, in as many copies as a solution may use."""
    catalog = as_made(catalog, design)
    paths, first = face_paths(catalog), face_up(catalog)
    for piece, colour, fill in materials_of(catalog, design):
        nominal = area_of(scaled(paths[piece.name], unit))
        shape, face = beam_path(core(nominal, design), design), grown(nominal, -_MARGIN)
        front = symbols(catalog, catalog.glyphs[first[piece.name]].marks, unit, within=face)
        back = back_symbols(catalog, first[piece.name], unit, face)
        scores = letter_on(piece, shape, design, front)
        flip = piece.flip and not (scores or front or back)  # a flip would mirror those
        looks = {
            "scores": scores,
            "engravings": front,
            "back": back,
            "colour": colour,
            "fill": fill,
        }
        yield Part.of(f"piece {piece.name}", shape, copies=piece.copies, flip=flip, **looks)


def marks_in_place(catalog: Catalog, placement: int, unit: float) -> tuple[Contours, ...]:
    placed = catalog.placements[placement]
    face = grown(geometry.shape_in_place(catalog, placement, unit), -_MARGIN)
    return symbols(catalog, catalog.glyphs[placed.glyph].marks, unit, placed.at, face)


def letters_in_place(
    catalog: Catalog, solution: Sequence[int], unit: float, design: KitDesign
) -> tuple[Contours, ...]:
    pieces = {piece.name: piece for piece in catalog.pieces}
    letters: list[Contours] = []
    for placement in solution:
        if piece := pieces.get(piece_of(catalog, placement)):
            shape = geometry.shape_in_place(catalog, placement, unit)
            letters += letter_on(piece, shape, design, marks_in_place(catalog, placement, unit))
    return tuple(letters)
