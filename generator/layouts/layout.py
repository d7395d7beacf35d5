"""The settings of a printed page. docs/reference/layouts.md describes each key."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tilefolio.generator.drawing.fonts import Face, Font
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.layouts.brand import Brand
from tilefolio.generator.layouts.paper import Size
from tilefolio.generator.layouts.shops import STOCKS, Shop
from tilefolio.generator.layouts.theme import Theme

SECTIONS = ("cover", "contents", "key", "solutions", "colophon")
GRID_KEYS = ("per_page", "figure_size", "spacing", "thumb_index")  # for pages of solutions only
FIELDS = ("title", "author", "brand", "section", "range", "page", "pages")


class Margins(NamedTuple):
    top: float
    bottom: float
    inner: float
    outer: float


class Running(NamedTuple):
    """A header or footer: text in which each of FIELDS may stand in braces."""

    inner: str = ""
    centre: str = ""
    outer: str = ""


class Density(NamedTuple):
    """How solutions fill a page: by their number, or else by the longer side of each."""

    per_page: int = 0
    exact: bool = True  # if not, there are fewer where that many would be too small to read
    figure_size: float = 0


@dataclass(frozen=True)
class Layout:
    """Lengths are in millimetres, and sizes of text in points."""

    paper: Size  # the way up that it is read
    margins: Margins
    gutter: float
    mirror: bool
    density: Density
    spacing: float
    rotate: bool
    header: Running
    footer: Running
    sections: tuple[str, ...]
    thumb_index: bool
    theme: Theme
    text_size: float
    min_text: float
    min_line: float
    bookmarks: bool
    min_pages: int
    page_multiple: int
    shop: Shop | None = None
    stock: str = STOCKS[0]  # the shop's paper and ink
    letters: bool | None = None  # None puts them on solids only
    colours: Mapping[str, str] = field(default_factory=dict)  # by the name of a piece
    title: str | None = None
    author: str = ""
    brand: Brand | None = None
    credits: tuple[str, ...] | None = None  # the brand's or the book's own lines
    link: str = ""  # the address of the play page, for QR codes
    font: Face | None = None
    family: str = "sans"  # of the type. Only covers have others
    impose: str = "none"
    signature: int = 0  # 0 leaves it to the book's thickness
    duplex: str = "short"
    sheet: Size | None = None
    creep: float = 0.1  # the thickness of a sheet; this is 80 g/m² office paper's
    two_pass: str = "none"  # or the order in which the backs follow all the fronts
    # The keys that were given for this one product, as options or in its book file. A layout file
    # serves every product, so it may hold keys that only the others use.
    given: Mapping[str, object] = field(default_factory=dict, compare=False)

    def type(self, scale: float = 1, weight: str = "regular", colour: str | None = None) -> Type:
        """Type at `scale` times the text size. `weight` is "regular", "bold" or "italic"."""
        size = max(self.text_size * scale, self.min_text)
        font = Font(weight, self.font, self.family)
        return Type(font, size, colour or self.theme.ink, self.min_text)

    def line(self, width: float) -> float:
        """That width, unless the printer needs more."""
        return max(width, self.min_line)

    def with_notice(self) -> "Layout":
        """The layout with room in its footer for a notice, such as "Incomplete list"."""
        centre = f"{self.footer.centre.removesuffix('  {notice}')}  {{notice}}"
        return replace(self, footer=self.footer._replace(centre=centre))

    def bound(self, pages: int) -> "Layout":
        """The layout with the gutter that the shop requires for this many pages."""
        least = self.shop.inner_margin(pages) - self.margins.inner if self.shop else 0
        return replace(self, gutter=least) if least > self.gutter else self

    def binds_left(self, index: int) -> bool:
        """Whether the page with this index, from 0, has its inner edge on the left."""
        return index % 2 == 0 or not self.mirror

    def safe(self, index: int = 0) -> Rect:
        """A page within its margins."""
        top, bottom, inner, outer = self.margins
        sides = (inner + self.gutter, outer)
        left, right = sides if self.binds_left(index) else reversed(sides)
        return Rect(0, 0, *self.paper).trimmed(left, top, right, bottom)

    def body(self, index: int = 0) -> Rect:
        """A page within its margins, less the header and the footer."""
        em = self.type().em
        head, foot = 3 * em * any(self.header), 2.6 * em * any(self.footer)
        return self.safe(index).trimmed(top=head, bottom=foot)
