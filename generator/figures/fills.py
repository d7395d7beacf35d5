"""Which colour each piece gets."""

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Sequence

from tilefolio.catalog.model import Catalog, face_up
from tilefolio.generator.drawing.colours import WHITE, lightness, mix, with_lightness
from tilefolio.generator.figures.outlines import Contacts
from tilefolio.generator.layouts.layout import Layout

_SHADES = (0.22, -0.22, 0.11, -0.11, 0.33, -0.33, 0.44, -0.44)  # steps in lightness


def _shades(colour: str) -> tuple[str, ...]:
    own = lightness(colour)
    levels = (own + step for step in _SHADES)
    return tuple(with_lightness(colour, level) for level in levels if min(own, 0.4) < level < 0.95)


@functools.cache
def _toned(colour: str, tilt: int, kite: bool = False) -> str:
    """The colour made pale on the base grid and dark on a tilted one, so regions show in grey.

    A kite lies on both, and in between in tone.
    """
    least = 0.52 if kite else 0.67 if tilt == 0 else 0.38 if tilt % 2 else 0.18
    return with_lightness(colour, least + 0.28 * lightness(colour))


Palette = dict[Hashable, str]  # colours by the shape of a piece


class Fills:
    """A piece has one colour, and gives it up only where a neighbour would have the same."""

    def __init__(self, catalog: Catalog, layout: Layout, known: Palette | None = None) -> None:
        """`known` are the colours that a book has given so far. This catalog's are added."""
        self._catalog, theme, known = catalog, layout.theme, {} if known is None else known
        chosen = [
            None
            if theme.mono
            else next(filter(None, map(layout.colours.get, piece.names)), piece.colour)
            for piece in catalog.pieces
        ]
        first = (catalog.glyphs[index] for index in face_up(catalog).values())
        keys = [
            (catalog.board.grid, glyph.kind, glyph.cells or glyph.path, glyph.marks)
            for glyph in first
        ]
        taken = {known[key] for key in keys if key in known}
        free = (each for each in map(theme.piece_colour, itertools.count()) if each not in taken)
        for index, (key, own) in enumerate(zip(keys, chosen, strict=True)):
            usual = theme.piece_colour(index)
            if key not in known:
                avoiding = 0 < len(taken) < len(theme.pieces)
                known[key] = own or (next(free) if avoiding else usual)
        colours = [known[key] for key in keys]
        uses: Counter[str] = Counter()
        for piece, colour in zip(catalog.pieces, colours, strict=True):
            uses[colour] += piece.copies
        self._choices: dict[str | None, tuple[str, ...]] = {None: (theme.wash,)}
        for piece, own, colour in zip(catalog.pieces, chosen, colours, strict=True):
            others: tuple[str, ...] = ()
            if theme.recolour and not own and colour in theme.pieces:
                start = theme.pieces.index(colour)
                others = theme.pieces[start + 1 :] + theme.pieces[:start]
            elif uses[colour] > 2:  # twins keep their colour, which shows that they are twins
                others = _shades(colour)
            self._choices[piece.name] = (colour, *others)
        glyphs = catalog.glyphs
        self._by_placement = [self._choices[glyphs[p.glyph].piece] for p in catalog.placements]
        self._can_clash = max(uses.values(), default=0) > (1 if theme.recolour else 2)

    def of_piece(self, name: str | None) -> str:
        return self._choices[name][0]

    @functools.cached_property
    def _contacts(self) -> Contacts:
        return Contacts(self._catalog)

    def of_placements(self, placements: Sequence[int]) -> dict[int, str]:
        if not self._can_clash:
            return {index: self._by_placement[index][0] for index in placements}
        fills: dict[int, str] = {}
        painted: dict[str, list[int]] = {}
        for index in placements:
            mine, choices = self._contacts.of(index), self._by_placement[index]
            free = (
                colour
                for colour in choices
                if not any((mine & other).bit_count() > 1 for other in painted.get(colour, ()))
            )
            fills[index] = next(free, mix(choices[0], WHITE, 0.6) if choices[1:] else choices[0])
            painted.setdefault(fills[index], []).append(mine)
        return fills

    def of_solution(self, index: int) -> dict[int, str]:
        """Toned by the tilt of each piece's grid, if the solution has a ring."""
        fills, rings = self.of_placements(self._catalog.solutions[index]), self._catalog.rings
        if rings is None:
            return fills
        use = rings.solutions[index]
        regions = rings.structures[use.structure].regions
        return {
            p: _toned(fills[p], regions[region].tilt, p in use.kites) if regions[1:] else fills[p]
            for p, region in zip(fills, use.regions, strict=True)
        }
