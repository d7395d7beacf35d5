"""The one place where pages ask what kind of puzzle they show.

Everything that differs between kinds is a method of `Painter` or of its `Legend`.
"""

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_solid
from tilefolio.generator.figures.beads import BeadPainter, is_of_beads
from tilefolio.generator.figures.fills import Palette
from tilefolio.generator.figures.free import FreePainter
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.figures.rings import RingPainter
from tilefolio.generator.figures.solid import SolidPainter
from tilefolio.generator.layouts.layout import Layout


def painter_for(catalog: Catalog, layout: Layout, palette: Palette | None = None) -> Painter:
    """`palette` holds the colours that a book has given to pieces so far."""
    kind = SolidPainter if is_solid(catalog) else RingPainter if catalog.rings else Painter
    kind = FreePainter if catalog.board.grid == "free" else kind
    kind = BeadPainter if kind is Painter and is_of_beads(catalog) else kind
    return kind(catalog, layout, palette)
