"""A list of sections as numbered pages, with their running heads, ready to save."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option, suggestion, warn
from tilefolio.common.language import language_code, speaking, tr
from tilefolio.common.limits import PAGES
from tilefolio.common.output import Target, output_format
from tilefolio.generator.drawing.export import save_pages
from tilefolio.generator.drawing.items import Anchor, Bookmark, Item, Metadata, Page, line
from tilefolio.generator.drawing.naming import puzzle_title
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.layouts.given import refusal
from tilefolio.generator.layouts.layout import Layout, Running
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.layouts.shops import INCH, Shop
from tilefolio.generator.options import PageOptions
from tilefolio.generator.typeset.imposition import impose, instructions
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter

_PER_PAGE = option("per_page")
_MOST_PASSES = 4  # a page number's width can move a page break, and so change other numbers
_ANCHORS: tuple[Anchor, ...] = ("start", "middle", "end")
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4))


def _roman(number: int) -> str:
    letters = ""
    for digits, value in _ROMAN:
        times, number = divmod(number, value)
        letters += digits * times
    return letters + "i" * number


def title_of(catalog: Catalog, layout: Layout) -> str:
    return puzzle_title(catalog) if layout.title is None else layout.title


@contextmanager
def printing(context: Context | None, options: Mapping[str, Any]) -> Iterator[None]:
    """The block in which a product is made: in its job's context, and in its language."""
    with context or Context(), speaking(options.get("language"), options.get("phrases")):
        yield


def notice_of(catalog: Catalog) -> str:
    """The notice for the foot of each page that is made from this catalog, if it needs one."""
    return "" if catalog.complete else tr("Incomplete list")


def check_pages(path: Target, **options: Unpack[PageOptions]) -> None:
    """Raise every error that needs no catalog, so that a slip costs no search."""
    output_format(path, ("pdf",))
    load_layout(**options)


@dataclass(frozen=True)
class Printed:
    """The files and the number of pages that were written."""

    files: tuple[Path, ...]
    pages: int  # of the book, before any imposition
    instructions: str = ""  # how to print and fold it, if it is imposed

    def __str__(self) -> str:
        names = " to ".join([*map(str, self.files[:1]), *(f.name for f in self.files[1:][-1:])])
        pages = f"{self.pages} page{'s' * (self.pages != 1)}"
        return f"{names or 'Written'}: {pages}\n{self.instructions}".strip()


class Document:
    """Lays the sections out and numbers their pages. Nothing is drawn until it is asked for."""

    def __init__(
        self,
        sections: Sequence[Section],
        layout: Layout,
        title: str,
        subject: str = "",
        per_page: str = _PER_PAGE,
    ) -> None:
        """`per_page` is how messages name the setting that fills the pages."""
        self.per_page = per_page
        self.sections, self.title, self.subject = sections, title, subject
        self._lay_out(layout.with_notice() if any(each.notice for each in sections) else layout)
        while (wider := self.layout.bound(len(self.leaves))) is not self.layout:
            if "gutter" in layout.given:
                raise self._narrow_gutter(wider)
            self._lay_out(wider)
        if layout.shop:
            self._check_page_count(layout.shop)

    def _narrow_gutter(self, wider: Layout) -> InputError:
        inches = (wider.margins.inner + wider.gutter) / INCH
        cause = (
            f"is too narrow: the shop asks for an inner margin of {inches:g} in at "
            f"{len(self.leaves)} pages. Leave it out, or give {wider.gutter + 0.05:.1f} mm or more."
        )
        return refusal("gutter", wider.given["gutter"], cause)

    def _check_page_count(self, shop: Shop) -> None:
        layout, count = self.layout, len(self.leaves)
        if count > (most := shop.most_pages(layout.paper[0], layout.stock)):
            raise InputError(
                f"{shop.name} would reject {count} pages: it binds at most {most} of this size on "
                f"{layout.stock} stock. Put more on a page with {self.per_page}, or split the book "
                "into volumes."
            )
        if shop.most_blank_pages is not None and self._padding > shop.most_blank_pages:
            raise InputError(
                f"{shop.name} would reject {self._padding} blank pages at the end: it allows "
                f"{shop.most_blank_pages}. Lower the layout's 'page_multiple'."
            )

    def _lay_out(self, layout: Layout) -> None:
        self.layout, self.setter = layout, Typesetter(layout)
        laid: list[list[Leaf]] = [[] for _ in self.sections]
        for attempt in range(_MOST_PASSES):
            for section, leaves in zip(self.sections, laid, strict=True):
                if section.refers or not attempt:
                    leaves[:] = section.lay_out(self.setter)
                    for leaf in leaves:
                        leaf.notice = section.notice
            PAGES.check(sum(map(len, laid)))
            self._number(laid)
            folios = {key: leaf.folio for leaf in self.leaves for key in leaf.keys}
            contents = [(mark, leaf.folio) for leaf in self.leaves for mark in leaf.landmarks]
            if (folios, contents) == (self.setter.folios, self.setter.contents):
                break
            self.setter.folios, self.setter.contents = folios, contents

    def _number(self, laid: Sequence[Sequence[Leaf]]) -> None:
        """Puts the leaves in order, with the blank ones that binding needs."""
        layout, front, main = self.layout, list[Leaf](), list[Leaf]()
        for section, leaves in zip(self.sections, laid, strict=True):
            (front if section.front else main).extend(leaves)
        if len(front) % 2 and layout.mirror:  # so that page 1 is a right-hand page
            bare_cover = front[0].plain and not any(leaf.plain for leaf in front[1:2])
            front.insert(1 if bare_cover else len(front), _blank())
        backed: list[Leaf] = []
        for leaf in main:
            before = [_blank()] * ((len(front) + len(backed)) % 2)
            backed += [*before, leaf, _blank()] if leaf.alone else before * leaf.recto + [leaf]
        main = backed
        self.filler = max(0, layout.min_pages - len(front) - len(main))
        # A shop rejects a run of blank pages.
        main += [
            Leaf(self._notes, tr("Notes")) if layout.shop else _blank() for _ in range(self.filler)
        ]
        self._padding = -(len(front) + len(main)) % layout.page_multiple
        main += [_blank() for _ in range(self._padding)]
        self.leaves, self._last = front + main, len(main)
        for index, leaf in enumerate(self.leaves, 1):
            leaf.folio = _roman(index) if index <= len(front) else str(index - len(front))

    def _notes(self, index: int) -> Iterator[Item]:
        body, step = self.layout.body(index), 2.6 * self.setter.em
        yield self.layout.type(1.5, "bold").below(tr("Notes"), body.left, body.top)
        for row in range(2, int(body.height / step) + 1):
            y = body.top + row * step
            yield line([(body.left, y), (body.right, y)], self.setter.hairline)

    def pages(self, context: Context | None = None) -> list[Page]:
        """The finished pages, in reading order."""
        layout, pages = self.layout, []
        for index, leaf in enumerate(self.leaves):
            if context:
                context.check()
            items = [*self._header_and_footer(leaf, index), *leaf.draw(index)]
            marks = [
                Bookmark(each.title, each.level) for each in leaf.landmarks if layout.bookmarks
            ]
            pages.append(
                Page(layout.paper, leaf.safe or layout.safe(index), items, leaf.folio, marks)
            )
        return pages

    def save(
        self,
        path: Target,
        context: Context | None = None,
        dpi: float = 200,
        duplex: str | None = None,
    ) -> Printed:
        """Write PDF, SVG or PNG, imposed if the layout says so.

        `duplex` is the edge to flip on, for pages that have backs without being imposed.
        """
        layout, count, advice = self.layout, len(self.leaves), ""
        pages = self.pages(context)
        self._check_colours()
        metadata = Metadata(self.title, layout.author, self.subject, duplex, language_code())
        if duplex:
            advice = f"Print on both sides, flipping on the {duplex.upper()} edge, at actual size."
        if layout.impose != "none":
            duplex = layout.duplex if layout.two_pass == "none" else None
            pages, metadata = impose(pages, layout), metadata._replace(duplex=duplex)
            advice = instructions(count, layout.paper, layout)
        if (shop := layout.shop) and self.filler:
            warn(
                f"{shop.name} binds no fewer than {layout.min_pages} pages, so pages for notes "
                f"make up the last {self.filler}. To fill the book, put fewer on a page with "
                f"{self.per_page}."
            )
        return Printed(tuple(save_pages(pages, path, metadata, dpi, context)), count, advice)

    def _check_colours(self) -> None:
        """A layout file may serve several sets of pieces, so its other names get a warning."""
        names = self.setter.piece_names()
        for name in self.layout.colours:
            if names and name not in names:
                cause = f"can't apply: there is no piece '{name[:40]}'. {suggestion(name, names)}"
                if given := self.layout.given.get("colours"):
                    raise refusal("colours", given, cause)
                warn(f"the layout's 'colours' {cause}")

    def _header_and_footer(self, leaf: Leaf, index: int) -> Iterator[Item]:
        if leaf.plain:
            return
        layout, safe, text = self.layout, self.layout.safe(index), self.layout.type()
        values = {
            "title": self.title,
            "author": layout.author,
            "brand": layout.brand.name if layout.brand else "",
            "section": leaf.section,
            "range": leaf.range,
            "page": leaf.folio,
            "notice": leaf.notice,
            "pages": str(self._last),
        }
        if any(layout.header):
            yield from self._running(layout.header, values, index, safe.top + text.ascent)
            y = safe.top + 1.5 * text.em
            yield line([(safe.left, y), (safe.right, y)], self.setter.hairline)
        yield from self._running(
            layout.footer, values, index, safe.bottom - text.height + text.ascent
        )

    def _running(
        self, running: Running, values: Mapping[str, str], index: int, baseline: float
    ) -> Iterator[Item]:
        templates = running if self.layout.binds_left(index) else running[::-1]
        words = [
            re.sub(r"\{(\w+)\}", lambda name: values.get(name[1].lower(), ""), template).strip()
            for template in templates
        ]
        types = [self._type_for(template) for template in templates]
        widths = [style.width(text) for style, text in zip(types, words, strict=True)]
        safe, gap = self.layout.safe(index), 1.5 * self.layout.type().em
        rooms = _shares(widths, safe.width - gap * (sum(map(bool, words)) - 1))
        middle = min(
            max(safe.centre[0], safe.left + rooms[0] + gap * bool(words[0]) + rooms[1] / 2),
            safe.right - rooms[2] - gap * bool(words[2]) - rooms[1] / 2,
        )
        places = safe.left, middle, safe.right
        for text, style, room, x, anchor in zip(words, types, rooms, places, _ANCHORS, strict=True):
            if text and room > 0:
                yield style.fitted(text, x, baseline, room + 1e-6, anchor)

    def _type_for(self, template: str) -> Type:
        layout, template = self.layout, template.lower()
        if "{notice}" in template:
            style = layout.type(0.9, "bold", layout.theme.accent)
        elif template in ("{title}", "{page}"):
            style = layout.type(1, "bold")
        elif "{range}" in template:
            style = layout.type()
        else:
            style = layout.type(0.85, colour=layout.theme.muted)
        return replace(style, smallest=max(layout.min_text, 0.7 * style.size))


def _blank() -> Leaf:
    return Leaf(lambda index: (), plain=True)


def _shares(widths: list[float], room: float) -> list[float]:
    """The widths, with the largest ones capped so that their sum fits `room`."""
    for kept, width in enumerate(sorted(widths)):
        most = room / (len(widths) - kept)
        if width > most:
            return [min(each, most) for each in widths]
        room -= width
    return widths
