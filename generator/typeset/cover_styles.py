"""The designs of covers. A new one is a class here, and its name in `brand.DESIGNS`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, product

from tilefolio.catalog.path import Point
from tilefolio.generator.drawing.colours import WHITE, contrast, legible, mix
from tilefolio.generator.drawing.geometry import Rect, compose, shift, turn
from tilefolio.generator.drawing.items import Inset, Item, Style, Text, circle, line, rectangle
from tilefolio.generator.figures.figure import Figure
from tilefolio.generator.layouts.theme import Theme
from tilefolio.generator.typeset.cover_design import CoverDesign, pieces_of, set_to_fit
from tilefolio.generator.typeset.typesetter import Typesetter


def _spaced(text: str) -> str:
    """Letter-spaced capitals, for the alphabets that have them."""
    capitals = text.upper()
    return "\N{HAIR SPACE}".join(capitals) if capitals != text.lower() else text


def _diamond(centre: Point, radius: float, style: Style) -> Item:
    x, y = centre
    return line([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], style, True)


def _dropped(piece: Figure, at: Point, scale: float, angle: float) -> Item:
    x, y = piece.box.centre
    return piece.draw(compose(shift(*at), compose(turn(angle, scale), shift(-x, -y))))


def _longest(pieces: list[Figure]) -> float:
    return max(math.hypot(each.box.width, each.box.height) for each in pieces)


class ClassicCover(CoverDesign):
    """Centred serif type in a ruled frame, like a cloth binding stamped in gold."""

    usual = "#5a1a24", "#d9b25f", "#f7efdc"
    ground_role, family = "main", "serif"

    def front(self, whole: Rect, area: Rect) -> Iterator[Item]:
        unit, gold, x = self.unit, self.bright(self.ground), area.centre[0]
        heavy, fine = (Style(None, gold, self.layout.line(each * unit)) for each in (0.7, 0.2))
        yield rectangle(area.inset(-1.6 * unit), heavy)
        yield rectangle(area, fine)
        for corner in area.inset(3 * unit).corners:
            yield _diamond(corner, 1.1 * unit, Style(gold))
        area = area.inset(8 * unit, 7 * unit)
        y = area.top + 3 * unit
        if series := _spaced(self.cover.series_line):
            yield self.type(3.1, gold, "bold").fitted(series, x, y + unit, area.width, "middle")
            y += 8 * unit
        y = (yield from self.titles(area, y, 13, self.ground, "italic")) + 3.5 * unit
        for side in (-1, 1):
            yield line([(x + side * 3 * unit, y), (x + side * 16 * unit, y)], fine)
        yield _diamond((x, y), 1.3 * unit, Style(gold))
        bottom = yield from self.signature(area, self.ground)
        room = Rect(area.left, y + 7 * unit, area.right, bottom - 4 * unit)
        if self.cover.picture:
            yield from self.picture(room, self.ground)
            yield rectangle(room.inset(-unit), fine)
        else:
            yield from self.puzzle(room.inset(2 * unit, 0))


class ModernCover(CoverDesign):
    """Large type set flush left on the paper's colour, under a block that runs off the page."""

    usual = "#1746a2", "#ff6b35", "#fbfaf6"
    ground_role, anchor = "paper", "start"

    def front(self, whole: Rect, area: Rect) -> Iterator[Item]:
        unit, ink = self.unit, self.ink(self.ground)
        foot = area._replace(top=area.bottom - 8 * unit)
        words = list(self.titles(area, 0, 14.5, self.ground))
        height = max((each.at[1] for each in words if isinstance(each, Text)), default=0)
        signed = 13 * unit * bool(self.brand or self.layout.author)
        top = area.bottom - signed - height - 4 * unit
        block = Rect(area.left, whole.top, whole.right, top - 9 * unit)
        yield rectangle(block, Style(self.main))
        yield from self.picture(block, self.main)
        if not self.cover.picture:
            room = Rect(block.left + 8 * unit, area.top + 2 * unit, area.right, block.bottom)
            yield from self.puzzle(room.trimmed(bottom=9 * unit))
        bar = Rect.at(area.left, block.bottom, 24 * unit, 2.2 * unit)
        if series := self.cover.series_line:
            style = self.type(3.5, self.ink(self.accent), "bold").shrunk(series, 0.9 * area.width)
            width = min(style.width(series) + 6 * unit, area.width)
            bar = Rect.at(area.left, block.bottom - 4.5 * unit, width, 7.5 * unit)
        yield rectangle(bar, Style(self.accent))
        if series:
            yield style.centred(style.shortened(series, 0.91 * area.width), bar.centre)
        yield from self.titles(area, top, 14.5, self.ground)
        share = 0.5 * area.width if self.brand else area.width
        author = self.type(4.4, ink, "bold").shrunk(self.layout.author, share)
        name = author.shortened(self.layout.author, share)
        yield author.centred(name, (area.left, foot.centre[1]), "start")
        rest = foot.trimmed(left=(author.width(name) + 4 * unit) * bool(name))
        yield from self.imprint(rest, self.ground, "end" if name else "start")


class PatternCover(CoverDesign):
    """A paper label on an all-over pattern of the pieces, like a decorated endpaper."""

    usual = "#1f4d3f", "#e9b44c", "#fbf6e9"
    ground_role, family = "main", "serif"

    def front(self, whole: Rect, area: Rect) -> Iterator[Item]:
        unit, paper, x = self.unit, self.paper, area.centre[0]
        label = area.inset(8 * unit, 14 * unit)
        if self.cover.picture:
            yield from self.picture(whole, self.ground)
        else:
            yield from self._pattern(whole, x)
        inside = label.inset(6.5 * unit)
        series, ink = _spaced(self.cover.series_line), self.ink(paper)
        top = inside.top + 7.5 * unit * bool(series)
        words = list(self.titles(inside, top, 10.5, paper, "italic"))
        y = max((each.at[1] for each in words if isinstance(each, Text)), default=top) + 6 * unit
        if self.cover.picture or not self.art:
            signed = 12 * bool(self.brand) + 9 * bool(self.layout.author)
            inside = inside._replace(bottom=y + signed * unit)
            label = inside.inset(-6.5 * unit)
        yield rectangle(label.inset(-1.4 * unit), Style(self.ground))
        yield rectangle(label, Style(paper))
        yield rectangle(label.inset(1.8 * unit), Style(None, ink, self.layout.line(0.3 * unit)))
        small = self.type(2.8, ink, "bold")
        yield small.fitted(series, x, inside.top + small.ascent, inside.width, "middle")
        yield from words
        bottom = yield from self.signature(inside, paper)
        if not self.cover.picture:
            yield from self.puzzle(Rect(inside.left, y, inside.right, bottom - unit), pieces=False)

    def _pattern(self, whole: Rect, middle: float) -> Iterator[Item]:
        if not self.art:
            return
        theme, ground = self.setter.theme, self.ground
        light, bright = self.ink(ground), self.bright(ground)
        tones = bright, mix(ground, light, 0.2), mix(ground, light, 0.75), mix(ground, light, 0.4)
        layout = replace(self.layout, theme=replace(theme, outline=ground))
        painter = Typesetter(layout).painter(self.art[0].catalog)
        glyphs = [painter.face_up[each.name][0] for each in painter.catalog.pieces if each.copies]
        step, pieces = 11 * self.unit, pieces_of(painter)
        scale = 1.22 * step / _longest(pieces)
        across = int(whole.width / step / 2) + 2
        for row, column in product(range(int(whole.height / step) + 2), range(-across, across)):
            at = middle + (column + row % 2 / 2) * step, whole.top + (row + 0.2) * step
            piece = painter.glyph(
                glyphs[(3 * row + row // 2 + column) % len(glyphs)],
                fill=tones[(column + 3 * row // 2) % 4],
            )
            angle = (45 + 90 * (row + 2 * column)) * painter.may_rotate
            yield _dropped(piece, at, scale, angle)


class PlayfulCover(CoverDesign):
    """Round letters, a tilted card and loose pieces in full colour, for children."""

    usual = "#23306b", "#ffd23f", "#ffffff"
    ground_role, family = "accent", "round"

    def theme(self, usual: Theme) -> Theme:
        ink = legible(self.ink(WHITE), WHITE, 7)
        return replace(usual, ink=ink, outline=ink)

    def front(self, whole: Rect, area: Rect) -> Iterator[Item]:
        unit, ground, cover = self.unit, self.ground, self.cover
        ink, x, y = self.ink(ground), area.centre[0], area.top + 2 * unit
        if cover.series:
            style = self.type(4, self.ink(ink), "bold").shrunk(cover.series, 0.85 * area.width)
            series = style.shortened(cover.series, 0.85 * area.width)
            half = style.width(series) / 2 + 4 * unit
            pill = Rect(x - half, area.top, x + half, area.top + 8 * unit)
            yield rectangle(pill, Style(ink), 4 * unit)
            yield style.centred(series, pill.centre)
            y = pill.bottom + 4 * unit
        y = yield from self.titles(area, y, 15.5, ground, "bold")
        bottom = yield from self.signature(area, ground)
        room = Rect(area.left, y + 3 * unit, area.right, bottom - 2 * unit)
        if room.height < 30 * unit:
            yield self.type(4, ink, "bold").fitted(cover.volume_name, x, y, area.width, "middle")
            return
        card = room.inset(11 * unit, 13 * unit if room.height > 60 * unit else 4 * unit)
        if self.art and not cover.picture:
            box, pad = self.art[1][0].box, 8 * unit
            scale = min((card.width - pad) / box.width, (card.height - pad) / box.height)
            wide, tall = box.width * scale + pad, box.height * scale + pad
            card = card.inset((card.width - wide) / 2, (card.height - tall) / 2)
        if self.art or cover.picture:
            yield from self._card(card)
        yield from self._loose(room, card)
        if cover.volume:
            yield from self._badge((card.right - unit, card.top + unit))

    def _card(self, card: Rect) -> Iterator[Item]:
        unit, (x, y) = self.unit, card.centre
        shadow = card.moved(shift(1.5 * unit, 1.8 * unit))
        items: list[Item] = [
            rectangle(shadow, Style(mix(self.ground, self.ink(self.ground), 0.25)), 4 * unit),
            rectangle(card, Style(WHITE, self.setter.theme.ink, 0.6 * unit), 4 * unit),
            *self.picture(card.inset(3 * unit), WHITE),
        ]
        if not self.cover.picture:
            items += self.puzzle(card.inset(4 * unit), pieces=False)
        yield Inset(items, compose(shift(x, y), compose(turn(-4), shift(-x, -y))))

    def _loose(self, room: Rect, card: Rect) -> Iterator[Item]:
        """Pieces in an oval round the card, where they are clear of it and of the badge."""
        if not self.art:
            return
        painter, unit = self.art[0], self.unit
        pieces, reach = pieces_of(painter), 7 * unit
        scale, ring = 2.3 * reach / _longest(pieces), card.inset(-reach - 3 * unit)
        ring = ring.common(room.inset(reach * 0.5, reach))
        columns, rows = (max(2, round(side / 21 / unit)) for side in (ring.width, ring.height))
        spots = (
            (ring.left + ring.width * column / columns, ring.top + ring.height * row / rows)
            for row, column in product(range(rows + 1), range(columns + 1))
        )
        near, badge = card.inset(-0.95 * reach), (card.right, card.top)
        waiting = enumerate(cycle(pieces))
        for at in spots:
            inside = near.left < at[0] < near.right and near.top < at[1] < near.bottom
            if not inside and not (self.cover.volume and math.dist(at, badge) < 17 * unit):
                index, piece = next(waiting)
                yield _dropped(piece, at, scale, (index * 67 + 20) * painter.may_rotate)

    def _badge(self, at: Point) -> Iterator[Item]:
        unit, fill = self.unit, self.ink(self.ground)
        yield circle(at, 10.5 * unit, Style(fill, WHITE, 0.7 * unit))
        colour = self.ground if contrast(self.ground, fill) > 4 else self.ink(fill)
        style, lines = set_to_fit(
            self.cover.volume_name, self.type(4.4, colour, "bold"), 15 * unit, 14 * unit
        )
        for row, words in enumerate(lines):
            y = at[1] + (row - (len(lines) - 1) / 2) * 1.1 * style.em
            yield style.centred(words, (at[0], y))


STYLES: dict[str, type[CoverDesign]] = {
    "classic": ClassicCover,
    "modern": ModernCover,
    "pattern": PatternCover,
    "playful": PlayfulCover,
}
