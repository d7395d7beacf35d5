"""The rules by which print-on-demand shops accept a paperback. Their lengths are in inches.

docs/reference/printing.md lists them, with their sources.
"""

from typing import NamedTuple

INCH = 25.4
STOCKS = ("white", "cream", "colour", "standard-colour")  # the default first
_TRIM_TOLERANCE = 0.02  # by which a size in whole millimetres differs from the one in inches

Inches = tuple[float, float]


class Stock(NamedTuple):
    """A paper, with its ink."""

    thickness: float  # what a page adds to the spine
    fewest_pages: int
    most_pages: dict[float, int]  # for pages of this width and wider


class Shop(NamedTuple):
    name: str
    stocks: dict[str, Stock]
    outer_margin: float  # the least at the top, the foot and the outer edge
    inner_margins: dict[int, float]  # the least, from this many pages on
    barcode: Inches  # the area that stays clear on the back cover
    barcode_margin: float  # from the spine and the foot
    trims: tuple[Inches, ...] = ()  # the only sizes, if the shop has a fixed list
    trim_range: tuple[Inches, Inches] = ((0, 0), (0, 0))  # otherwise the smallest and the largest
    covers: float = 0  # what the cover itself adds to the spine
    min_text: float = 0  # points, as is min_line
    min_line: float = 0
    bookmarks: bool = True  # whether it accepts them
    most_blank_pages: int | None = None  # at the end

    def spine(self, pages: int, stock: str) -> float:
        """The spine's width in millimetres."""
        return INCH * (self.covers + pages * self.stocks[stock].thickness)

    def inner_margin(self, pages: int) -> float:
        """The least inner margin for this many pages, in millimetres."""
        return INCH * max(inches for least, inches in self.inner_margins.items() if pages >= least)

    def most_pages(self, width: float, stock: str) -> int:
        """The most pages of this width, in millimetres, that it binds."""
        by_width = self.stocks[stock].most_pages
        return min(pages for inches, pages in by_width.items() if width >= inches * INCH)

    def prints(self, paper: tuple[float, float]) -> bool:
        """Whether it trims books to this width and height, in millimetres."""
        ranges = [(trim, trim) for trim in self.trims] or [self.trim_range]
        return any(
            all(
                least - _TRIM_TOLERANCE <= side / INCH <= most + _TRIM_TOLERANCE
                for side, least, most in zip(paper, *extremes, strict=True)
            )
            for extremes in ranges
        )

    def trim_rule(self) -> str:
        if self.trims:
            return f"its trim sizes are {', '.join(f'{w:g}x{h:g}in' for w, h in self.trims)}"
        (narrowest, shortest), (widest, tallest) = self.trim_range
        return f"pages are {narrowest:g} to {widest:g} in wide and {shortest:g} to {tallest:g} tall"


_LULU_PORTRAIT = (4.25, 6.875), (5, 8), (5.5, 8.5), (5.83, 8.27), (6, 9), (6.14, 9.21)
_LULU_LARGE = (6.63, 10.25), (7, 10), (7.44, 9.68), (8.27, 11.69), (8.5, 11)
_LULU_WIDE = (7.5, 7.5), (8.5, 8.5), (9, 7), (11, 8.5), (11.69, 8.27)

SHOPS = {
    "kdp": Shop(
        "KDP",
        # KDP names the widths 8.25, 8.27 (A4) and 8.5. One in between gets the stricter limit.
        stocks={
            "white": Stock(0.002252, 24, {0: 828, 8.01: 800, 8.26: 780, 8.28: 590}),
            "cream": Stock(0.0025, 24, {0: 776, 8.01: 750, 8.26: 730, 8.28: 550}),
            "colour": Stock(0.002347, 24, {0: 828, 8.01: 800, 8.26: 590}),
            "standard-colour": Stock(0.002252, 72, {0: 600}),
        },
        outer_margin=0.25,
        inner_margins={0: 0.375, 151: 0.5, 301: 0.625, 501: 0.75, 701: 0.875},
        barcode=(2, 1.2),
        barcode_margin=0.25,
        trim_range=((4, 6), (8.5, 11.69)),
        min_text=7,
        min_line=0.75,
        bookmarks=False,
        most_blank_pages=10,
    ),
    "lulu": Shop(
        "Lulu",
        stocks=dict.fromkeys(STOCKS, Stock(1 / 444, 32, {0: 800})),
        outer_margin=0.5,
        inner_margins={0: 0.5, 61: 0.625, 151: 1, 400: 1.125, 601: 1.25},
        barcode=(3.625, 1.25),
        barcode_margin=0.375,
        trims=(*_LULU_PORTRAIT, *_LULU_LARGE, *_LULU_WIDE),
        covers=0.06,
    ),
}
