"""The backs of marked pieces that may flip."""

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Matrix, bounds, parse_path


def needs_back(catalog: Catalog, glyph: int) -> bool:
    """Whether a real piece needs marks on its back: a flip shows what no turn does."""
    own = catalog.glyphs[glyph]
    return own.back is not None and catalog.glyphs[own.back].mirrored != own.mirrored


def through(catalog: Catalog, glyph: int) -> Matrix:
    """The reflection that lays the glyph of the back on this one, as if seen through it."""
    own = catalog.glyphs[glyph]
    assert own.back is not None
    front, back = (bounds(parse_path(each.path)) for each in (own, catalog.glyphs[own.back]))
    return -1, 0, 0, 1, front[0] + back[2], front[1] - back[1]


def has_own_back(catalog: Catalog, glyph: int) -> bool:
    """Whether the back's marks are other than those of the front, seen through the piece."""
    own = catalog.glyphs[glyph]
    if own.back is None or not needs_back(catalog, glyph):
        return False
    backs, width = catalog.glyphs[own.back].marks, through(catalog, glyph)[4]
    spots = [
        [
            (mark.name, sum(complex(*at) for at in mark.side or [mark.centre] * 2) / 2)
            for mark in marks
        ]
        for marks in (own.marks, backs)
    ]
    return len(backs) != len(own.marks) or not all(
        any(
            name == other and abs(width - at.conjugate() - there) < 0.01
            for other, there in spots[1]
        )
        for name, at in spots[0]
    )
