"""Whether a catalog is of the puzzle that its definition describes."""

from msgspec.structs import replace as changed

from tilefolio.catalog.model import Catalog


def same_geometry(catalog: Catalog, described: Catalog) -> bool:
    """False for another program's catalog, and for one whose definition has been edited."""
    return _geometry(catalog) == _geometry(described)


def _geometry(catalog: Catalog) -> object:
    """The geometry by which a catalog is matched to its puzzle. Every release writes it alike."""
    fixed = map(catalog.placements.__getitem__, catalog.fixed)
    shown = {mark.name for glyph in catalog.glyphs for mark in glyph.marks}
    return (
        [catalog.board.path, *(cell.path for cell in catalog.board.cells)],
        [changed(piece, letter="") for piece in catalog.pieces],
        ([kind for kind in catalog.marks if kind.name in shown], catalog.board.marks),
        {(glyph.piece, glyph.path, glyph.marks) for glyph in catalog.glyphs if not glyph.tilt},
        [view.matrix for view in catalog.symmetries],
        {(catalog.glyphs[each.glyph].path, each.at) for each in fixed},
        catalog.rings is None,
    )
