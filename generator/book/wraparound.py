"""A paperback's cover, as the one page that KDP and Lulu ask for: back, spine and front."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilefolio.common.errors import InputError, option
from tilefolio.common.language import listed, tr, trn
from tilefolio.generator.book.bookfile import BookFile
from tilefolio.generator.book.composing import Content, artwork
from tilefolio.generator.challenges.exercise import Exercise
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.geometry import POINT, Rect, fit
from tilefolio.generator.drawing.items import Group, Item, Page, Style, rectangle
from tilefolio.generator.drawing.text import CAP_HEIGHT, Type
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.layouts.bundled import read_named
from tilefolio.generator.layouts.shops import INCH, Shop
from tilefolio.generator.layouts.theme import read_theme
from tilefolio.generator.typeset.cover import MOST_IN_FRIEZE, frieze, set_to_fit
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
    (width, height), spine = book.layout.paper, shop_of(book).spine(pages, book.layout.stock)
    whole = Rect(0, 0, 2 * (width + BLEED) + spine, height + 2 * BLEED)
    back = Rect.at(BLEED, BLEED, width, height)
    front = Rect.at(back.right + spine, BLEED, width, height)
    cover = _Cover(book, contents)
    items = [rectangle(whole, Style(cover.ground)), *cover.front(front, whole), *cover.back(back)]
    if pages >= _SPINE_TEXT_FROM:
        items += cover.spine(Rect(back.right, back.top, front.left, back.bottom))
    return Page(whole[2:], whole, items)


class _Cover:
    """Light on a dark ground, and in colour even if the pages are not."""

    def __init__(self, book: BookFile, contents: Sequence[Content]) -> None:
        theme = book.layout.theme
        theme = read_theme(read_named("theme", "colour")) if theme.mono else theme
        self.layout = replace(book.layout, theme=theme, letters=False)
        self.book, self.contents, self.setter = book, contents, Typesetter(self.layout)
        self.art, self.unit = artwork(contents, self.setter), min(self.layout.paper) / 100
        self.ground, self.bright = mix(theme.ink, "#123a6b", 0.55), theme.piece_colour(2)

    def _type(self, size: float, weight: str = "regular", colour: str = WHITE) -> Type:
        """`size` is in hundredths of the book's width."""
        style = self.layout.type(1, weight, colour)
        least = max(style.smallest, _LEAST_TEXT)
        return replace(style, size=max(size * self.unit / POINT, least), smallest=least)

    def front(self, trim: Rect, whole: Rect) -> Iterator[Item]:
        area, unit = trim.inset(_SAFE), self.unit
        y = area.top + 3 * unit
        for text, style, height in (
            (self.layout.title or "", self._type(13, "bold"), 40 * unit),
            (self.book.texts.get("subtitle", ""), self._type(4.8, colour=self.bright), 14 * unit),
        ):
            style, lines = set_to_fit(text, style, area.width, height)
            yield from style.paragraph("\n".join(lines), area.centre[0], y, area.width, "middle")
            y += len(lines) * style.leading * bool(text) + 1.5 * unit
        author = self._type(4.4, "bold")
        yield author.fitted(self.layout.author, area.centre[0], area.bottom, area.width, "middle")
        if not self.art:
            return
        painter, boards = self.art
        band = Rect(
            whole.left, y + 4 * unit, whole.right, area.bottom - 9 * unit * bool(self.layout.author)
        )
        # It goes right round, since a fold may be a little off.
        wallpaper = band if self.layout.author else band._replace(bottom=whole.bottom)
        yield rectangle(wallpaper, Style(mix(self.ground, WHITE, 0.08)))
        yield from _pattern(painter, wallpaper, mix(self.ground, WHITE, 0.16))
        room = Rect(area.left, band.top, area.right, band.bottom).inset(0, 7 * unit)
        if 1 < len(painter.catalog.pieces) <= MOST_IN_FRIEZE and room.height > 40 * unit:
            yield from frieze(painter, room.trimmed(top=room.height - 9 * unit))
            room = room.trimmed(bottom=15 * unit)
        yield boards[0].within(room)

    def back(self, trim: Rect) -> Iterator[Item]:
        area, unit = trim.inset(_SAFE), self.unit
        shop = shop_of(self.book)
        _, _, right, bottom = trim.inset(shop.barcode_margin * INCH)
        width, tall = (side * INCH for side in shop.barcode)
        barcode = Rect(right - width, bottom - tall, right, bottom)
        yield rectangle(barcode, Style(WHITE))
        # The publisher's name stands beside the barcode or, if it has no room there, above it.
        name, small = self.book.texts.get("publisher", "").partition("\n")[0], self._type(2.8)
        beside, floor = barcode.left - area.left - 4 * unit, barcode.top
        if not name or small.shrunk(name, beside).width(name) <= beside:
            yield small.fitted(name, area.left, area.bottom, beside)
        else:
            yield small.fitted(name, area.left, floor - 3 * unit, area.width)
            floor -= 3 * unit + small.ascent
        y = area.top + 3 * unit
        for text, style, height in (
            (self._summary(), self._type(5.2, "bold", self.bright), 22 * unit),
            (self.book.texts.get("blurb", ""), self._type(3.1), 0.4 * area.height),
        ):
            while (
                len(lines := style.wrap(text, area.width)) * style.leading > height
                and style.size > style.smallest
            ):
                style = replace(style, size=max(0.95 * style.size, style.smallest))
            yield from style.paragraph(text, area.left, y, area.width)
            y += len(lines) * style.leading * bool(text) + 3 * unit
        if y - 3 * unit > floor:
            cause = f"the blurb would run into the barcode, even at {style.size:g} pt. Shorten it."
            raise InputError(cause, self.book.path)
        room = Rect(area.left, y + 2 * unit, area.right, floor - 6 * unit)
        if (samples := self._samples()) and room.height > 15 * unit:
            rows = 2 if room.height > 0.6 * room.width and samples[3:] else 1
            tall = min(room.height, rows * 0.38 * room.width)
            cards = room.inset(0, (room.height - tall) / 2).cells(rows, 2, 3 * unit)
            for figure, card in zip(
                samples[:: 2 if rows == 1 and samples[3:] else 1], cards, strict=False
            ):
                yield rectangle(card, Style(WHITE), 1.5 * unit)
                yield figure.within(card.inset(3 * unit))

    def _summary(self) -> str:
        """What the book holds, as in "200 challenges, with hints and answers"."""
        kinds = [each.entry.kind for each in self.contents]
        drawn = sum(len(each.silhouettes) for each in self.contents)
        posed = sum(len(own.challenges) for each in self.contents for own in each.posed) - drawn
        parts = [trn("{n} challenge", "{n} challenges", posed)] * bool(posed)
        parts += [trn("{n} silhouette", "{n} silhouettes", drawn)] * bool(drawn)
        if parts and "hints" in kinds and "answers" in kinds:
            return tr("{challenges}, with hints and answers", challenges=listed(parts))
        return listed(parts) or self.layout.title or ""

    def _samples(self) -> list[Figure]:
        """Four challenges from all through the book, or else solutions."""
        posed = [
            (own, challenge, bool(each.silhouettes))
            for each in self.contents
            for own in each.posed
            for challenge in own.challenges
        ]
        chosen = posed[len(posed) // 16 :: max(1, len(posed) // 4)][:4]
        starts = [Exercise(0, self.setter, *each).start() for each in chosen]
        return starts or (self.art[1] if self.art else [])

    def spine(self, trim: Rect) -> Iterator[Item]:
        """The title and the author, from the top down, if the spine has room for legible type."""
        size = min((trim.width - 2 * _SPINE_MARGIN) / 1.05, 5 * self.unit) / self.unit
        if size * self.unit / POINT < max(self.layout.min_text, _LEAST_TEXT):
            return
        room, x = trim.inset(0, _SAFE), trim.centre[0]
        author = self._type(size, colour=self.bright).shrunk(self.layout.author, 0.35 * room.height)
        name = author.shortened(self.layout.author, 0.35 * room.height)
        left = room.height - author.width(name) - 6 * self.unit
        title = self._type(size, "bold").shrunk(self.layout.title or "", left)
        for style, text, y, anchor in (
            (title, title.shortened(self.layout.title or "", left), room.top, "start"),
            (author, name, room.bottom, "end"),
        ):
            yield style.at(text, x - (CAP_HEIGHT - 0.16) * style.em / 2, y, anchor, 90)  # type: ignore[arg-type]


def _pattern(painter: Painter, band: Rect, colour: str) -> Iterator[Item]:
    """The outlines of solutions, faintly, as wallpaper."""
    catalog, box = painter.catalog, painter.box
    if not len(catalog.solutions):
        return
    scale = band.width / 8 / max(box.width, box.height)
    width, height = box.width * scale, box.height * scale
    rows, columns = int(band.height / height) + 1, int(band.width / width) + 1
    tiles, style = [], Style(None, colour, 0.35)
    for number, tile in enumerate(
        Rect.at(*band[:2], columns * width, rows * height).cells(rows, columns)
    ):
        outlines = painter.outlines(number * 97 % len(catalog.solutions), style)
        tiles.append(Group(outlines, fit(box, tile)))
    yield Group(tiles, clip=band)
