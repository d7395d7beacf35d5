"""A paperback's cover, as the one page that KDP and Lulu ask for: back, spine and front."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tilefolio.common.errors import InputError, option
from tilefolio.common.language import listed, tr, trn
from tilefolio.generator.book.bookfile import BookFile
from tilefolio.generator.book.composing import Content, artwork
from tilefolio.generator.book.prose import prose_strips
from tilefolio.generator.challenges.exercise import Exercise
from tilefolio.generator.drawing.colours import WHITE, contrast, legible
from tilefolio.generator.drawing.geometry import POINT, Rect
from tilefolio.generator.drawing.items import Item, Page, Style, rectangle
from tilefolio.generator.drawing.text import CAP_HEIGHT
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.bundled import read_named
from tilefolio.generator.layouts.layout import Margins, Running
from tilefolio.generator.layouts.shops import INCH, Shop
from tilefolio.generator.layouts.theme import read_theme
from tilefolio.generator.typeset.cover import design_of
from tilefolio.generator.typeset.typesetter import Typesetter

BLEED = 0.125 * INCH
_SAFE = 0.6 * INCH  # from the trim and the folds
_SPINE_TEXT_FROM = 80  # pages
_LEAST_TEXT = 7  # points
_SPINE_MARGIN = 0.0625 * INCH  # by which the folds may be off


def shop_of(book: BookFile) -> Shop:
    if not book.layout.shop:
        cause = f"{option('cover')} needs a print shop, whose paper decides the spine."
        raise InputError(f"{cause} Write 'layout: kdp' or 'layout: lulu'.", book.path)
    return book.layout.shop


def wraparound(book: BookFile, contents: Sequence[Content], pages: int) -> Page:
    """The whole cover as one page. One background spans it, since a fold may be a little off."""
    (width, height), spine = book.layout.paper, shop_of(book).spine(pages, book.layout.stock)
    whole = Rect(0, 0, 2 * (width + BLEED) + spine, height + 2 * BLEED)
    back = Rect.at(BLEED, BLEED, width, height)
    front = Rect.at(back.right + spine, BLEED, width, height)
    cover = _Wraparound(book, contents, front.inset(_SAFE))
    items: list[Item] = [
        rectangle(whole, Style(cover.design.ground)),
        cover.design.clipped(whole._replace(left=front.left + _SPINE_MARGIN), front.inset(_SAFE)),
        *cover.back(back),
    ]
    if pages >= _SPINE_TEXT_FROM:
        items += cover.spine(Rect(back.right, back.top, front.left, back.bottom))
    return Page(whole[2:], whole, items)


class _Wraparound:
    """The back and the spine, in the front's design. They have colour even if the pages don't."""

    def __init__(self, book: BookFile, contents: Sequence[Content], area: Rect) -> None:
        layout = replace(book.layout, theme=read_theme(read_named("theme", "colour")))
        self.book, self.contents = book, contents
        self.design = design = design_of(book.cover, layout, partial(artwork, contents), area)
        self.unit, self.ink = design.unit, legible(design.ink(design.ground), design.ground, 11)
        self.bright = design.bright(design.ground)

    def back(self, trim: Rect) -> Iterator[Item]:
        area, unit, design, shop = trim.inset(_SAFE), self.unit, self.design, shop_of(self.book)
        _, _, right, bottom = trim.inset(shop.barcode_margin * INCH)
        width, tall = (side * INCH for side in shop.barcode)
        barcode = Rect(right - width, bottom - tall, right, bottom)
        yield rectangle(barcode, Style(WHITE))
        floor = yield from self._publisher(area, barcode)
        room = Rect.at(area.left, area.top + 2 * unit, area.width, 26 * unit)
        y = yield from design.heading(self._summary(), design.type(6.4, self.bright, "bold"), room)
        y = yield from self._blurb(Rect(area.left, y + 5 * unit, area.right, floor - unit))
        yield from self._cards(Rect(area.left, y + 7 * unit, area.right, floor - 7 * unit))

    def _publisher(self, area: Rect, barcode: Rect) -> Generator[Item, None, float]:
        """Beside the barcode or, without room there, above it. It returns where the foot begins."""
        design, unit, brand = self.design, self.unit, self.book.layout.brand
        small, beside = design.type(2.7, self.ink), barcode.left - area.left - 4 * unit
        name = self.book.texts.get("publisher", "").partition("\n")[0]
        lines = [name] if name and not (brand and name == brand.name) else []
        lines += [brand.website or brand.contact] if brand and brand.contact else []
        widest = max([45 * unit * bool(brand), *map(small.width, lines)])
        width, y = (beside, area.bottom) if widest <= beside else (area.width, barcode.top - unit)
        for text in reversed(lines):
            y -= small.leading
            yield small.fitted(text, area.left, y + small.ascent, width)
        if brand:
            y -= 10.5 * unit
            yield from design.imprint(
                Rect.at(area.left, y, width, 8 * unit), design.ground, "start"
            )
        y = min(y, barcode.top)
        notices = small.wrap(" ".join(brand.notices), area.width) if brand and brand.notices else []
        y -= (len(notices) * small.leading + 3 * unit) * bool(notices)
        yield from small.paragraph("\n".join(notices), area.left, y, area.width) if notices else ()
        return y

    def _blurb(self, room: Rect) -> Generator[Item, None, float]:
        """Draw the blurb, smaller if long, to leave room for samples. Returns its bottom y."""
        design = self.design
        theme = replace(design.layout.theme, ink=self.ink, muted=self.ink, accent=self.bright)
        bare = replace(design.layout, theme=theme, margins=Margins(0, 0, 0, 0), gutter=0)
        bare = replace(bare, paper=(room.width, room.width), header=Running(), footer=Running())
        size = max(3.5 * self.unit / POINT, _LEAST_TEXT)
        while True:
            strips = prose_strips(Typesetter(replace(bare, text_size=size)), self.book.blurb)
            height = sum(each.before + each.height for each in strips)
            if height <= room.height * (0.6 if size > 9 else 1):
                break
            if size <= _LEAST_TEXT:
                cause = f"the blurb would run into the barcode, even at {size:g} pt. Shorten it."
                raise InputError(cause, self.book.path)
            size = max(0.95 * size, _LEAST_TEXT)
        y = room.top - sum(each.before for each in strips[:1])
        for strip in strips:
            yield from strip.draw(room.left, y + strip.before)
            y += strip.before + strip.height
        return y

    def _cards(self, room: Rect) -> Iterator[Item]:
        unit, design = self.unit, self.design
        if not (samples := self._samples()) or room.height < 18 * unit:
            return
        rows = 2 if room.height > 0.6 * room.width and samples[3:] else 1
        samples = samples[:: 2 if rows == 1 and samples[3:] else 1][: 2 * rows]
        tall = min(room.height, rows * 0.38 * room.width)
        cards = room.inset(0, (room.height - tall) / 2).cells(rows, len(samples) // rows, 3 * unit)
        edge = design.setter.theme.rule if contrast(WHITE, design.ground) < 1.3 else None
        for figure, card in zip(samples, cards, strict=True):
            yield rectangle(card, Style(WHITE, edge, design.layout.line(0.2)), 1.5 * unit)
            yield figure.within(card.inset(3.5 * unit))

    def _summary(self) -> str:
        """What the book holds, as in "200 challenges, with hints and answers"."""
        kinds = [each.entry.kind for each in self.contents]
        every = [task[0].challenge.kind for each in self.contents for task in each.tasks]
        drawn = every.count("silhouettes")
        posed = len(every) - drawn
        parts = [trn("{n} challenge", "{n} challenges", posed)] * bool(posed)
        parts += [trn("{n} silhouette", "{n} silhouettes", drawn)] * bool(drawn)
        if parts and "hints" in kinds and "answers" in kinds:
            return tr("{challenges}, with hints and answers", challenges=listed(parts))
        return listed(parts) or self.book.cover.title

    def _samples(self) -> Sequence[Figure]:
        """Four challenges from all through the book, or else the front's artwork."""
        posed = [task[0] for each in self.contents for task in each.tasks]
        chosen = posed[len(posed) // 16 :: max(1, len(posed) // 4)][:4]
        starts = [Exercise(0, self.design.setter, each).start() for each in chosen]
        return starts or (self.design.art[1] if self.design.art else [])

    def spine(self, trim: Rect) -> Iterator[Item]:
        """Title, author, volume and logo from the top down, if there is room for legible type."""
        design, unit, cover, layout = self.design, self.unit, self.book.cover, self.book.layout
        across = trim.width - 2 * _SPINE_MARGIN
        size = min(across / 1.05 / unit, 6)
        if size * unit / POINT < max(layout.min_text, _LEAST_TEXT):
            return
        room, x = trim.inset(_SPINE_MARGIN, _SAFE), trim.centre[0]
        if logo := layout.brand and layout.brand.logo:
            side = min(across, 10 * unit)
            yield logo.within(Rect.at(x - side / 2, room.bottom - side, side, side), design.ground)
            room = room.trimmed(bottom=side + 5 * unit)
        words = " · ".join(filter(None, (layout.author, cover.volume_name)))
        lesser = design.type(size, self.bright).shrunk(words, 0.4 * room.height)
        words = lesser.shortened(words, 0.4 * room.height)
        left = room.height - lesser.width(words) - 6 * unit
        title = design.type(size, self.ink, "bold").shrunk(cover.title, left)
        for style, text, y, anchor in (
            (title, title.shortened(cover.title, left), room.top, "start"),
            (lesser, words, room.bottom, "end"),
        ):
            yield style.at(text, x - (CAP_HEIGHT - 0.16) * style.em / 2, y, anchor, 90)  # type: ignore[arg-type]
