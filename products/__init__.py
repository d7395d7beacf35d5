"""One function for each product: the solver makes what it needs, and the generator writes it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
