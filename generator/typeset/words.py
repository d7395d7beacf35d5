"""Numbers and phrases that every kind of page prints alike."""

from collections.abc import Sequence

from tilefolio.catalog.model import Catalog, Symmetry
from tilefolio.catalog.rings import Structure
from tilefolio.catalog.space import is_solid
from tilefolio.common import language
from tilefolio.common.language import tr, trn


def percent(part: int, whole: int) -> str:
    """Never 0% or 100% unless that is exact."""
    share = round(100 * part / whole)
    if 0 < part < whole and share == 0:
        return tr("under {share}", share=language.percent(0.01))
    if part < whole and share == 100:
        return tr("over {share}", share=language.percent(0.99))
    return language.percent(share / 100)


def span(first: int | str, last: int | str) -> str:
    return str(first) if first == last else f"{first}–{last}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """Names, such as those of pieces."""
    names = list(map(tr, names))
    if len(names) > most:
        names = [*names[: most - 1], trn("{n} other", "{n} others", len(names) - most + 1)]
    return language.listed(names)


def solutions(count: int) -> str:
    return trn("{n} solution", "{n} solutions", count)


def solution_count(count: int, complete: bool) -> str:
    """What a search counted: a lower bound, unless it was `complete`."""
    return solutions(count) if complete else tr("at least {solutions}", solutions=solutions(count))


def tilings(count: int) -> str:
    return trn("{n} tiling", "{n} tilings", count)


def solution_title(number: int) -> str:
    return tr("Solution {number}", number=str(number))


def allowed_moves(catalog: Catalog) -> str:
    one_sided = [piece.name for piece in catalog.pieces if not piece.flip]
    if is_solid(catalog):
        return tr("Pieces may be turned any way in space.")
    if not one_sided:
        return tr("Pieces may be turned and flipped.")
    if len(one_sided) == len(catalog.pieces):
        return tr("Pieces may be turned, but not flipped.")
    names = listed(one_sided, len(catalog.pieces))
    return tr("Pieces may be turned, and all but {names} may be flipped.", names=names)


def the_task(catalog: Catalog) -> str:
    pieces, board = catalog.pieces, catalog.board
    count = sum(piece.copies for piece in pieces)
    if any(piece.fewest != piece.copies for piece in pieces):
        task = tr("Fill the board with pieces from the set, without gaps or overlaps.")
    elif is_solid(catalog):
        task = trn("Build the shape from the piece.", "Build the shape from all {n} pieces.", count)
    elif board.spare or board.open or catalog.family in ("date", "open"):
        task = trn("Lay the piece on the board.", "Lay all {n} pieces on the board.", count)
    else:
        task = trn(
            "Fill the board with the piece, without gaps or overlaps.",
            "Fill the board with all {n} pieces, without gaps or overlaps.",
            count,
        )
    return " ".join(filter(None, [task, _what_stays_open(catalog), allowed_moves(catalog)]))


def _what_stays_open(catalog: Catalog) -> str:
    if catalog.family == "date":
        return tr("Only the date must stay open.")
    if catalog.board.open or catalog.family == "open":
        return tr("Only the white cells must stay open.")
    if spare := catalog.board.spare:
        return trn("{n} cell may stay open.", "{n} cells may stay open.", spare.most)
    return ""


def view_name(view: Symmetry) -> str:
    """In lower case, as in "half turn"."""
    angle = view.angle
    if view.motion == "identity":
        return tr("as printed")
    if len(view.matrix) > 6 and view.motion == "turn":
        return tr("turned by {angle}°", angle=angle)
    if len(view.matrix) > 6:
        return tr("mirrored and turned by {angle}°", angle=angle) if angle else tr("mirrored")
    if view.motion == "mirror":
        named = {0: tr("mirrored top to bottom"), 90: tr("mirrored left to right")}
        return named.get(round(angle)) or tr("mirrored in a {angle}° line", angle=angle)
    named = {90: tr("quarter turn right"), 180: tr("half turn"), 270: tr("quarter turn left")}
    if angle > 180:
        return named.get(round(angle)) or tr("{angle}° turn left", angle=360 - angle)
    return named.get(round(angle)) or tr("{angle}° turn right", angle=angle)


def structure_name(structure: Structure) -> str:
    """Its rings by their segments, with those inside others in brackets."""
    text, depth = "", 0
    for part in structure.parts:
        name = "+".join(part.labels) or tr("ring of {size}", size=part.size)
        joint = " (" if part.depth > depth else ")" * (depth - part.depth) + ", " * bool(text)
        text, depth = text + joint + (tr("chain") if part.kind == "chain" else name), part.depth
    text = text + ")" * depth or tr("no ring")
    if structure.variant > 1:
        return f"{text} {tr('no. {number}', number=structure.variant)}"
    return text
