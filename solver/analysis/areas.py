"""BRIDGE: use model/areas.py and puzzlefile/balance.py."""

from tilefolio.solver.model.areas import amount, areas, left_to_lay, piece_totals, reachable, span
from tilefolio.solver.puzzlefile.balance import areas_differ, no_choice_adds_up

__all__ = [
    "amount",
    "areas",
    "areas_differ",
    "left_to_lay",
    "no_choice_adds_up",
    "piece_totals",
    "reachable",
    "span",
]
