"""Puzzle files, grids, piece sets, symmetry, kite rings and the search. Draws nothing."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
