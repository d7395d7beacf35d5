"""What every design of a cover has: its words, colours and artwork, and the means to set them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import PIL.Image
import PIL.ImageOps

from tilefolio.common.errors import warn
from tilefolio.common.language import tr
from tilefolio.generator.drawing.bitmaps import encoded, opaque
from tilefolio.generator.drawing.colours import (
    BLACK,
    WHITE,
    contrast,
    grey,
    legible,
    lightness,
    mix,
    with_lightness,
)
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.geometry import POINT, Rect, fit
from tilefolio.generator.drawing.items import Anchor, Group, Image, Item
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.layouts.brand import BrandColours
from tilefolio.generator.layouts.bundled import read_named
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.theme import Theme, read_theme
from tilefolio.generator.typeset.typesetter import Typesetter, lines_of

_MOST_IN_FRIEZE = 18
_LEAST_TEXT = 7  # points
_LEAST_DPI, _MOST_DPI = 150, 450

Artwork = tuple[Painter, Sequence[Figure]]  # whose pieces to show, and boards to choose from
Artist = Callable[[Typesetter], Artwork | None]  # draws the artwork in a typesetter's colours


@dataclass(frozen=True)
class FrontCover:
    """What a front cover says and shows. The author and the brand are the layout's."""

    title: str
    subtitle: str = ""
    series: str = ""
    volume: str = ""
    design: str | None = None  # this and the colours come before the brand's
    colours: BrandColours = field(default_factory=BrandColours)
    picture: PIL.Image.Image | None = None  # in place of the puzzle

    @property
    def volume_name(self) -> str:
        """A bare number becomes "Volume 2"."""
        is_number = self.volume.isdecimal() or not self.volume.strip("IVXLC")
        return self.volume and (
            tr("Volume {number}", number=self.volume) if is_number else self.volume
        )

    @property
    def series_line(self) -> str:
        return " · ".join(filter(None, (self.series, self.volume_name)))


def set_to_fit(text: str, style: Type, width: float, height: float) -> tuple[Type, list[str]]:
    """The largest type up to `style` in which the text fits with its words whole, and its lines."""
    style = style.shrunk(max(text.split(), key=style.width, default=""), width)
    if style.width(text) < 1.15 * width:
        style = style.shrunk(text, width)
    while len(style.wrap(text, width)) * style.leading > height:
        if style.size * 0.92 < style.smallest:
            return style, lines_of(style, text, width, max(1, int(height / style.leading)))
        style = replace(style, size=style.size * 0.92)
    return style, style.balanced(text, width) if text else []


def frieze(painter: Painter, band: Rect) -> Iterator[Item]:
    """The pieces in a row, each standing on its narrow side."""
    pieces = [each.turned(painter.may_rotate) for each in pieces_of(painter)]
    width = sum(piece.box.width for piece in pieces)
    scale = min(band.height / max(p.box.height for p in pieces), 0.72 * band.width / width)
    gap = min((band.width - scale * width) / (len(pieces) - 1), band.height)
    x = band.centre[0] - (scale * width + gap * (len(pieces) - 1)) / 2
    for piece in pieces:
        yield piece.within(Rect.at(x, band.top, piece.box.width * scale, band.height), scale)
        x += piece.box.width * scale + gap


def pieces_of(painter: Painter) -> list[Figure]:
    return [painter.piece(piece.name) for piece in painter.catalog.pieces if piece.copies]


def has_frieze(painter: Painter) -> bool:
    return 1 < sum(piece.copies > 0 for piece in painter.catalog.pieces) <= _MOST_IN_FRIEZE


class CoverDesign(ABC):
    """One look, in any colours. Sizes are in `unit`s, each a hundredth of the front's width."""

    usual: ClassVar[tuple[str, str, str]]  # main, accent and paper
    ground_role: ClassVar[str]  # which of those the back and the spine have
    family: ClassVar[str] = "sans"  # of its type
    anchor: ClassVar[Anchor] = "middle"  # of its headings

    def __init__(self, cover: FrontCover, layout: Layout, artist: Artist, area: Rect) -> None:
        """`area` is as large as the part of the front that may hold text."""
        self.cover, self.brand, self.mono = cover, layout.brand, layout.theme.mono
        self.layout = replace(layout, letters=False, family=self.family)
        self.unit = min(area.width, 0.7 * area.height) / 100
        branded = self.brand.colours if self.brand else BrandColours()
        choices = zip(cover.colours, branded, self.usual, strict=True)
        colours = [own or brand or usual for own, brand, usual in choices]
        self.main, self.accent, self.paper = map(grey, colours) if self.mono else colours
        self.ground: str = getattr(self, self.ground_role)
        theme = self.theme(layout.theme if self.mono else read_theme(read_named("theme", "colour")))
        self.setter = Typesetter(replace(self.layout, theme=theme))
        self.art = artist(self.setter)

    @abstractmethod
    def front(self, whole: Rect, area: Rect) -> Iterator[Item]:
        """What lies on the ground. Colour may fill `whole`, and text stays within `area`."""

    def theme(self, usual: Theme) -> Theme:
        """The puzzle in tones of the cover's colours."""
        main, accent, paper = self.main, self.accent, self.paper
        own = min(max(lightness(accent), 0.5), 0.8)
        shades = (
            (accent, own),
            (main, 0.46),
            (accent, own + 0.14),
            (main, 0.66),
            (accent, own - 0.07),
        )
        tones = [mix(with_lightness(*shade), paper, 0.06) for shade in shades]
        tones = [
            mix(tone, grey(tone), 0.4) if hue is main else tone
            for tone, (hue, _) in zip(tones, shades, strict=True)
        ]
        tones.append(mix(main, paper, 0.75))
        ink, wash = legible(mix(self.ink(WHITE), BLACK, 0.3), WHITE, 9), mix(paper, WHITE, 0.6)
        return replace(
            usual,
            pieces=tuple(tones),
            recolour=True,
            ink=ink,
            outline=ink,
            wash=wash,
            muted=legible(mix(ink, wash, 0.25), wash),
            rule=mix(tones[0], ink, 0.08),
        )

    def ink(self, ground: str) -> str:
        """The colour for text: the main one or the paper's, whichever shows better."""
        deep = self.main if lightness(self.main) < 0.5 else mix(self.main, BLACK, 0.75)
        return legible(max(deep, self.paper, key=lambda each: contrast(each, ground)), ground)

    def bright(self, ground: str) -> str:
        """The accent, if large text in it shows on this ground."""
        shows = contrast(self.accent, ground) > 2.2
        return legible(self.accent, ground, 3.5) if shows else self.ink(ground)

    def type(self, size: float, colour: str, weight: str = "regular") -> Type:
        least = max(self.layout.min_text, _LEAST_TEXT)
        font = Font(weight, self.layout.font, self.family)
        return Type(font, max(size * self.unit / POINT, least), colour, least)

    def heading(self, text: str, style: Type, room: Rect) -> Generator[Item, None, float]:
        """Even lines from the top of `room`. It returns where they end."""
        style, lines = set_to_fit(text, style, room.width, room.height)
        x = room.centre[0] if self.anchor == "middle" else room.left
        step = min(style.leading, 1.1 * style.em) if style.em > 8 * self.unit else style.leading
        for index, words in enumerate(lines):
            yield style.below(words, x, room.top + index * step, self.anchor)
        return room.top + len(lines) * step

    def titles(
        self, area: Rect, top: float, size: float, ground: str, weight: str = "regular"
    ) -> Generator[Item, None, float]:
        """The title over the subtitle, which has this weight. It returns where they end."""
        unit, cover, ink = self.unit, self.cover, self.ink(ground)
        room = Rect.at(area.left, top, area.width, 2.7 * size * unit)
        top = yield from self.heading(cover.title, self.type(size, ink, "bold"), room)
        room = Rect.at(area.left, top + 1.2 * unit, area.width, 14 * unit)
        lesser = self.type(4.8, legible(self.bright(ground), ground), weight)
        return (yield from self.heading(cover.subtitle, lesser, room))

    def imprint(self, band: Rect, ground: str, anchor: Anchor) -> Iterator[Item]:
        """The logo, as tall as the band, and the brand's name beside it."""
        if not self.brand:
            return
        logo, style = self.brand.logo, self.type(3.2, self.ink(ground), "bold")
        wide = min(band.height * logo.box.width / logo.box.height, 0.6 * band.width) if logo else 0
        gap = 2 * self.unit * bool(logo)
        # A wide logo spells the name itself.
        name = "" if wide > 3 * band.height else self.brand.name
        style = style.shrunk(name, band.width - wide - gap)
        name = style.shortened(name, band.width - wide - gap)
        spare = band.width - wide - (gap + style.width(name)) * bool(name)
        x = band.left + spare * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        if logo:
            yield logo.within(Rect.at(x, band.top, wide, band.height), ground, self.mono)
        yield style.centred(name, (x + wide + gap, band.centre[1]), "start")

    def signature(self, area: Rect, ground: str) -> Generator[Item, None, float]:
        """The author over the imprint, centred at the foot. It returns where they begin."""
        unit, y = self.unit, area.bottom
        if self.brand:
            yield from self.imprint(area._replace(top=y - 8 * unit), ground, "middle")
            y -= 12 * unit
        if self.layout.author:
            style = self.type(4.8, self.ink(ground), "bold")
            yield style.fitted(self.layout.author, area.centre[0], y - unit, area.width, "middle")
            y -= 9 * unit
        return y

    def puzzle(self, room: Rect, pieces: bool = True) -> Iterator[Item]:
        """A board, over a row of the pieces if there is room."""
        if not self.art or min(room.width, room.height) <= 0:
            return
        (painter, (board, *_)), unit = self.art, self.unit
        row = 15 * unit * (pieces and has_frieze(painter) and room.height > 48 * unit)
        tall = min(room.height - row, room.width * board.box.height / board.box.width)
        room = room.inset(0, (room.height - tall - row) / 2)
        yield board.within(room.trimmed(bottom=row))
        if row:
            yield from frieze(painter, room._replace(top=room.bottom - 9 * unit))

    def picture(self, room: Rect, ground: str) -> Iterator[Item]:
        """The user's own picture, cropped to fill the room. One with a clear ground stays whole."""
        picture = self.cover.picture
        if not picture or min(room.width, room.height) <= 0:
            return
        kind, whole = picture.format, Rect(0, 0, *picture.size)
        if picture.getchannel("A").histogram()[0]:
            room = whole.moved(fit(whole, room.inset(3 * self.unit)))
        dpi = 25.4 * min(picture.width / room.width, picture.height / room.height)
        if dpi < _LEAST_DPI * (2 if self.layout.shop else 1):
            pixels = " x ".join(f"{x / 25.4 * 300:.0f}" for x in (room.width, room.height))
            warn(f"the cover's picture prints at {dpi:.0f} dpi. For 300 it needs {pixels} pixels.")
        across, down = (x / 25.4 * min(dpi, _MOST_DPI) for x in (room.width, room.height))
        flat = opaque(PIL.ImageOps.fit(picture, (round(across) or 1, round(down) or 1)), ground)
        yield Image(encoded(flat.convert("L") if self.mono else flat, kind), room)

    def clipped(self, whole: Rect, area: Rect) -> Group:
        """The front, with nothing beyond `whole`."""
        return Group(list(self.front(whole, area)), clip=whole, box=whole)
