"""The products whose public names are in `tilefolio.cli`."""

from tilefolio.products.book import book
from tilefolio.products.show import show
from tilefolio.products.standard_set import build

__all__ = ["book", "build", "show"]
