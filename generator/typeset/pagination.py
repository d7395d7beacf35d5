"""Breaks a run of text and figures into pages, with the figures sized so that pages come out full.

A block gives its strips for any zoom, and a topic is a list of blocks that belong together. Of
all the ways to share the topics out among pages, each share at a zoom of its own, the one that
wastes and tears least wins.
"""

import functools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from tilefolio.common.errors import InputError
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Item
from tilefolio.generator.figures.figure import Figure


class Landmark(NamedTuple):
    """A place in a book. It gets a bookmark and, if it is `listed`, a line in the contents."""

    title: str
    level: int = 0
    listed: bool = True
    detail: str = ""  # for the contents, as is the emblem
    emblem: Figure | None = None


class Strip(NamedTuple):
    """A band across the page that no page break divides: a line, or a row of figures."""

    height: float
    draw: Callable[[float, float], Iterable[Item]]  # given its left and top
    before: float = 0  # the space above it, except at the top of a page
    keep: bool = False  # on the same page as the next strip
    header: "Strip | None" = None  # repeated above it at the top of a page
    landmark: Landmark | None = None
    keys: Sequence[Hashable] = ()  # by which other pages can refer to its page
    gaps: float = 0  # the share of a row of figures that stays empty


Block: TypeAlias = Callable[[float], list[Strip]]
Topic: TypeAlias = Sequence[Block]

_ZOOMS = tuple(1.07**step for step in range(-7, 10))
_MOST_TOPICS = 7  # that share one zoom
_MOST_STRETCH = 1.9  # of the spaces between strips

# What each flaw costs, where a page left wholly empty costs 1.
_PAGE, _TEAR, _RUN_IN_CHAPTER, _GAPS, _SHRUNK, _ENLARGED = 0.05, 0.15, 0.02, 0.08, 0.8, 0.07
_LAST_PAGE_SHARE = 0.6


def paginate(topics: Sequence[Topic], height: float) -> list[list[Strip]]:
    """The strips of each page."""

    @functools.cache
    def strips(index: int, zoom: float) -> list[Strip]:
        return [strip for block in topics[index] for strip in block(zoom)]

    best: list[tuple[float, list[list[Strip]]]] = [(0, [])]  # for the first 0, 1, 2... topics
    for end in range(1, len(topics) + 1):
        options = []
        for start in range(max(0, end - _MOST_TOPICS), end):
            for zoom in _ZOOMS:
                run = [strips(index, zoom) for index in range(start, end)]
                pages = filled([strip for topic in run for strip in topic], height)
                if pages is not None:
                    cost = _cost(pages, run, height, zoom, last=end == len(topics))
                    options.append((best[start][0] + cost, best[start][1] + pages))
        if not options:
            raise InputError(
                f"a text area {height:.0f} mm tall is too small for these pages. "
                "Choose larger paper, narrower margins or smaller text."
            )
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.before + strip.height for strip in strips) - strips[0].before


def _bundles(strips: Sequence[Strip], height: float) -> Iterator[tuple[list[Strip], float]]:
    """Runs of strips that stay together, as far as a page can hold them, and their heights."""
    bundle: list[Strip] = []
    total = 0.0  # with the space above the first strip
    for strip in strips:
        extent = strip.before + strip.height
        if bundle and (not bundle[-1].keep or total + extent - bundle[0].before > height):
            yield bundle, total - bundle[0].before
            bundle, total = [], 0.0
        bundle.append(strip)
        total += extent
    if bundle:
        yield bundle, total - bundle[0].before


def filled(strips: Sequence[Strip], height: float) -> list[list[Strip]] | None:
    """Pages filled one after another. None if a strip is too tall for any page."""
    pages: list[list[Strip]] = []
    room = 0.0
    for bundle, own in _bundles(strips, height):
        room -= bundle[0].before + own
        if room >= 0 and pages:
            pages[-1] += bundle
            continue
        page = [bundle[0].header, *bundle] if bundle[0].header else bundle
        if (room := height - _height(page)) < 0:
            return None
        pages.append(page)
    return pages


def _cost(
    pages: list[list[Strip]], run: list[list[Strip]], height: float, zoom: float, last: bool
) -> float:
    waste = [(1 - _height(page) / height) ** 2 for page in pages]
    if last:
        waste[-1] *= _LAST_PAGE_SHARE
    openings = {id(topic[0]) for topic in run if topic}
    tears = sum(id(page[0]) not in openings for page in pages)
    stranded = sum(page[-1].keep for page in pages)
    chapters = sum(strip.landmark is not None for page in pages for strip in page[1:])
    each_page = _PAGE + math.log(zoom) ** 2 * (_SHRUNK if zoom < 1 else _ENLARGED)
    gaps = sum(strip.gaps for page in pages for strip in page)
    flaws = stranded + tears * _TEAR + chapters * _RUN_IN_CHAPTER + gaps * _GAPS
    return sum(waste) + flaws + len(pages) * each_page


def drawn(strips: Sequence[Strip], area: Rect, centred: bool = False) -> Iterator[Item]:
    """One page's items, with the spaces stretched a little towards the foot of the area."""
    spaces, spare = sum(strip.before for strip in strips[1:]), area.height - _height(strips)
    stretch = min(_MOST_STRETCH, 1 + spare / spaces) if spaces else 1
    top = area.top - strips[0].before * stretch + centred * (spare - spaces * (stretch - 1)) / 2
    for strip in strips:
        top += strip.before * stretch
        yield from strip.draw(area.left, top)
        top += strip.height
