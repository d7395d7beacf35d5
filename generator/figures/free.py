"""Figures of a puzzle whose pieces lie on no grid."""

from tilefolio.common.language import tr
from tilefolio.generator.figures.legend import Legend
from tilefolio.generator.figures.painter import Painter


class FreeLegend(Legend):
    has_few_orientations = False

    def pieces_note(self) -> str:
        return tr("There is no grid: a piece may lie at any angle.")


class FreePainter(Painter):
    legend_type = FreeLegend
