"""Saddle stitch: pages set two to a side, in the order that folding puts right."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import Rect, compose, fit
from tilefolio.generator.drawing.items import Bookmark, Inset, Page
from tilefolio.generator.drawing.words import span
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.paper import Size, named_like, paper_name, papers

# More than 16 sheets won't fold flat or take a staple, so thicker books are split up.
_MOST_STAPLED, _USUAL_SIGNATURE = 64, 32


def signatures(pages: int, layout: Layout) -> list[int]:
    """How many sheets each signature has. They are as even as can be, unless a size is set."""
    sheets = math.ceil(pages / 4)
    if most := layout.signature // 4:
        return [min(most, sheets - start) for start in range(0, sheets, most)]
    count = 1 if pages <= _MOST_STAPLED else math.ceil(pages / _USUAL_SIGNATURE)
    return [sheets // count + (index < sheets % count) for index in range(count)]


def _sides(sheets: Sequence[int]) -> Iterator[tuple[int, int, bool, tuple[int, int]]]:
    """Each side's signature and sheet, whether it is the back, and its two pages, all from 0."""
    first = 0
    for signature, count in enumerate(sheets):
        last = first + 4 * count - 1
        for sheet in range(count):
            yield signature, sheet, False, (last - 2 * sheet, first + 2 * sheet)
            yield signature, sheet, True, (first + 2 * sheet + 1, last - 2 * sheet - 1)
        first = last + 1


def _sheet(page: Size, layout: Layout) -> tuple[Size, float]:
    """The sheet's size, turned as the two pages are, and the scale at which they fit it."""
    width, height = spread = 2 * page[0], page[1]
    name = named_like(spread)
    short, long = sorted(layout.sheet or (papers()[name] if name else spread))
    size = (long, short) if width >= height else (short, long)
    return size, min(1, size[0] / width, size[1] / height)


def impose(pages: Sequence[Page], layout: Layout) -> list[Page]:
    width, height = pages[0].size
    size, scale = _sheet(pages[0].size, layout)
    whole, sheets = Rect(0, 0, *size), signatures(len(pages), layout)
    upright = fit((0, 0, 2 * width, height), whole, scale=scale)
    # A flip about the sheet's level edge brings the back up upside down.
    level_edge = "long" if size[0] >= size[1] else "short"
    behind = compose((-1, 0, 0, -1, *size), upright) if layout.duplex == level_edge else upright
    sides = []
    for signature, sheet, back, pair in _sides(sheets):
        name = f"{signature + 1}.{sheet + 1}" if sheets[1:] else str(sheet + 1)
        label = (
            tr("Sheet {number} back", number=name)
            if back
            else tr("Sheet {number} front", number=name)
        )
        side = Page(size, whole, label=label)
        if sheets[1:] and layout.bookmarks and not sheet and not back:
            side.bookmarks.append(Bookmark(tr("Signature {number}", number=signature + 1)))
        # An inner sheet sticks out at the open edge, so its pages move towards the fold.
        creep = min(sheet * layout.creep / scale, 0.5 * (layout.margins.inner + layout.gutter))
        for x, index in zip((creep, width - creep), pair, strict=True):
            if index < len(pages):
                matrix = compose(behind if back else upright, (1, 0, 0, 1, x, 0))
                side.add(Inset(pages[index].items, matrix))
        sides.append(side)
    if layout.two_pass == "none":
        return sides
    return sides[::2] + sides[1::2][:: -1 if layout.two_pass == "reversed" else 1]


def _sheets(count: int) -> str:
    return f"{count} sheet{'s' * (count != 1)}"


def _passes(count: int, paper: str, layout: Layout) -> list[str]:
    same = layout.two_pass == "same"
    return [
        f"Print pages {span(1, count)} of the PDF on {_sheets(count)} of {paper} paper, on one "
        "side, at actual size (not 'fit to page').",
        f"Turn the sheets over on the {layout.duplex.upper()} edge, put them back so that the "
        f"{'first' if same else 'last'} one printed feeds first, and print pages "
        f"{span(count + 1, 2 * count)}.",
    ]


def instructions(pages: int, page: Size, layout: Layout) -> str:
    """How to print and bind what `impose` makes."""
    size, scale = _sheet(page, layout)
    sheets = signatures(pages, layout)
    steps = [
        f"Print on {_sheets(sum(sheets))} of {paper_name(size)} paper, on both sides, "
        f"flipping on the {layout.duplex.upper()} edge, at actual size (not 'fit to page')."
    ]
    if layout.two_pass != "none":
        steps = _passes(sum(sheets), paper_name(size), layout)
    if sheets[1:]:
        sizes = ", then ".join(
            f"{len(list(run))} of {_sheets(size)}" for size, run in groupby(sheets)
        )
        steps.append(
            f"Keep the sheets in order and divide them into signatures: {sizes}. Fold each in "
            "half with its first side outermost, stack them, and sew or glue the folds."
        )
    elif sum(sheets) == 1:
        steps.append("Fold it in half with the first side outermost.")
    else:
        steps.append(
            "Keep the sheets in order, fold the stack in half with the first side outermost, "
            "and staple through the fold."
        )
    other = "long" if layout.duplex == "short" else "short"
    steps.append(f"If the backs come out upside down, flip on the {other} edge instead.")
    if scale < 0.995:
        steps.append(f"The pages are reduced to {scale:.0%} to fit the sheet.")
    elif min(size) > 220 and not layout.sheet:
        steps.append("For a smaller printer, choose A5 or Half-letter paper, or a smaller sheet.")
    return "\n".join(steps)
