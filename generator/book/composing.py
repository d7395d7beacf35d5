"""A book file's entries, with their catalogs, as one list of sections."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from tilefolio.catalog.decks import Posed, tasks
from tilefolio.catalog.model import Catalog
from tilefolio.common.language import tr
from tilefolio.generator.book.bookfile import FRONT, POSED, BookEntry, BookFile, at
from tilefolio.generator.book.copyright_page import copyright_page
from tilefolio.generator.book.prose import prose_blocks
from tilefolio.generator.booklet.families import family_section
from tilefolio.generator.booklet.solutions import SolutionPages
from tilefolio.generator.challenges.exercise import Exercise, starts
from tilefolio.generator.challenges.forms import ChallengeDesign
from tilefolio.generator.challenges.how_to_play import how_to_play
from tilefolio.generator.challenges.sections import ChallengePages, answers, hints
from tilefolio.generator.drawing.naming import puzzle_title
from tilefolio.generator.drawing.words import solutions
from tilefolio.generator.guide.guide import guide_section
from tilefolio.generator.layouts.ranges import chosen_numbers
from tilefolio.generator.sheet.sheet import Drawings, SheetParts
from tilefolio.generator.typeset.common_pages import contents, piece_key
from tilefolio.generator.typeset.cover import first_page, puzzle_artwork
from tilefolio.generator.typeset.cover_design import Artwork
from tilefolio.generator.typeset.document import Document, notice_of
from tilefolio.generator.typeset.pagination import Landmark
from tilefolio.generator.typeset.truesize import Plates
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter

_UNITS = (50, 40, 30, 25, 20, 18, 15, 12, 10, 8, 6, 5)  # mm
_HANDY = 17  # mm, the most that a piece's typical width is by default
_BOARD_SHARE = 0.68  # of a page's height, which leaves room for the pieces to place


class Content(NamedTuple):
    """An entry with what the solver made for it."""

    entry: BookEntry
    catalog: Catalog | None = None  # with the challenges or the solutions, or of the shapes alone

    @property
    def tasks(self) -> list[list[Posed]]:
        return tasks(self.catalog) if self.catalog and self.entry.kind in POSED else []


def artwork(contents: Sequence[Content], setter: Typesetter) -> Artwork | None:
    """A book that sets any task shows starts, since any solution might answer one of them."""
    named = [(each.catalog, each) for each in contents if each.catalog]
    for catalog, _ in named:  # so that pieces get their colours in the order of the book
        setter.painter(catalog)
    if decks := [catalog for catalog, each in named if each.entry.kind in POSED]:
        deck = min(decks, key=lambda each: bool(each.family))
        return setter.painter(deck), starts(setter, deck)
    catalogs = sorted((catalog for catalog, _ in named), key=lambda each: not len(each.solutions))
    return puzzle_artwork(catalogs[0], setter) if catalogs else None


class _Composer:
    def __init__(self, book: BookFile, contents: Sequence[Content]) -> None:
        self.book, self.contents = book, contents
        counts = (len(each.tasks) for each in contents)
        self._first = list(accumulate(counts, initial=1))
        self._pages, self._unit = cache(self._new_pages), cache(self._new_unit)

    def section(self, index: int) -> Section:
        entry, catalog = self.contents[index]
        catalogs = [each.catalog for each in self.contents if each.catalog]
        if entry.kind == "title-page":
            return first_page(self.book.cover, partial(artwork, self.contents))
        if entry.kind == "copyright":
            return Section(partial(copyright_page, self.book, catalogs))
        if entry.kind == "contents":
            return contents()
        if entry.kind == "text":
            return Section(lambda setter: setter.pour([[*prose_blocks(setter, entry.prose)]], ""))
        if not catalog:
            return Section(partial(self._back, index), refers=True)
        name = puzzle_title(catalog)
        if entry.kind in POSED:
            title = {
                "silhouettes": tr("Silhouettes: {puzzle}", puzzle=name),
                "ladder": tr("Ladders: {puzzle}", puzzle=name),
            }.get(self.contents[index].tasks[0][0].challenge.kind, name)
            title = entry.options.get("title", title)
            return _titled(Section(partial(self._posed, index, title), refers=True), title, entry)
        if entry.kind == "guide":
            title = entry.options.get("title", tr("A guide to {puzzle}", puzzle=name))
            return _titled(guide_section(catalog, entry.options.get("title", name)), title, entry)
        if entry.kind == "cut-outs":
            title = entry.options.get("title", tr("To cut out: {puzzle}", puzzle=name))
            return _titled(Section(partial(self._cut_outs, entry, catalog)), title, entry)
        title = entry.options.get("title", tr("Solutions: {puzzle}", puzzle=name))
        return _titled(_solutions(entry, catalog, entry.options.get("title", name)), title, entry)

    def _new_unit(self, setter: Typesetter, grid: str) -> float:
        """The unit of all of a grid's pages at true size, so that cut-outs fit every board."""
        area, most = Plates(setter).area.inset(1.5), math.inf
        for each in self.contents:
            true_size = each.entry.kind == "cut-outs" or each.entry.options.get("true_size")
            if each.catalog and each.catalog.board.grid == grid and true_size:
                whole = setter.painter(each.catalog)
                own = [Exercise(0, setter, task[0]) for task in each.tasks]
                height = area.height * (_BOARD_SHARE if own else 0.93)
                boards = [(one.box, one.may_turn, one.painter) for one in own]
                for box, may_turn, painter in boards or [(whole.box, whole.may_turn, whole)]:
                    fitting = min(area.width / box.width, height / box.height)
                    turned = min(area.width / box.height, height / box.width) * may_turn
                    most = min(most, max(fitting, turned), _HANDY / painter.thickness)
        return self.book.unit or next((unit for unit in _UNITS if unit <= most), _UNITS[-1])

    def _new_pages(self, setter: Typesetter, index: int) -> ChallengePages:
        entry, catalog = self.contents[index]
        assert catalog
        unit = self._unit(setter, catalog.board.grid) if entry.options.get("true_size") else None
        name_line = self.book.name_line
        design = ChallengeDesign(entry.options.get("per_page"), None, unit, name_line=name_line)
        return ChallengePages(setter, catalog, design, self._first[index])

    def _posed(self, index: int, title: str, setter: Typesetter) -> list[Leaf]:
        pages, entry = self._pages(setter, index), self.contents[index].entry
        if not entry.options.get("intro", True):
            return pages.leaves()
        key = piece_key(setter, pages.painter, 6.5, task=False)
        opening = setter.pour([how_to_play(pages, title), key], title)
        for leaf in opening:
            leaf.landmarks.clear()
        return opening + pages.leaves()

    def _back(self, index: int, setter: Typesetter) -> list[Leaf]:
        """The pages of hints or of answers, for all challenges since the last such section."""
        entry, kinds = self.contents[index].entry, [each.entry.kind for each in self.contents]
        start = max((n for n in range(index) if kinds[n] == entry.kind), default=0)
        groups = [self._pages(setter, n) for n in range(start, index) if kinds[n] in POSED]
        if entry.kind == "hints":
            return hints(groups)
        lists = [
            each.catalog.puzzle.definition
            for each in self.contents
            if each.catalog and each.entry.kind == "solutions" and each.catalog.complete
            if "only" not in each.entry.options
        ]
        numbered = [
            group
            for group in groups
            if group.exercises[0].kind == "starts"
            and entry.options.get("numbers", group.painter.catalog.puzzle.definition in lists)
        ]
        with at(entry.node):
            return answers(groups, numbered, required=entry.options.get("numbers", False))

    def _cut_outs(self, entry: BookEntry, catalog: Catalog, setter: Typesetter) -> list[Leaf]:
        board = entry.options.get("board", not catalog.puzzle.definition.get("boards"))
        parts = SheetParts(None, self._unit(setter, catalog.board.grid), board, True)
        turns = (False, True)[: 1 + setter.painter(catalog).may_turn]
        ways = [Drawings(setter, catalog, parts, (), turned) for turned in turns]
        leaves = min(ways, key=Drawings.rank).leaves()
        for leaf in leaves:
            leaf.alone, leaf.section = True, tr("To cut out")
        return leaves


def _solutions(entry: BookEntry, catalog: Catalog, title: str) -> Section:
    options = entry.options
    with at(entry.node):
        chosen = {"only": options.get("only")}
        if section := family_section(
            catalog, title, options.get("year"), options.get("keep"), chosen
        ):
            return section
        numbers = chosen_numbers(options.get("only"), len(catalog.solutions))

    def lay_out(setter: Typesetter) -> list[Leaf]:
        leaves = SolutionPages(setter, catalog, numbers).leaves()
        for leaf in leaves:
            leaf.section = f"{title} · {solutions(len(numbers))}"
            leaf.landmarks = [mark._replace(listed=False) for mark in leaf.landmarks]
        return leaves

    return Section(lay_out, notice=notice_of(catalog))


def _titled(section: Section, title: str, entry: BookEntry) -> Section:
    """The section under one line of the contents, with its errors at its line of the book file."""
    original: Callable[[Typesetter], list[Leaf]] = section.lay_out

    def lay_out(setter: Typesetter) -> list[Leaf]:
        with at(entry.node):
            leaves = original(setter)
        for leaf in leaves:
            leaf.plain = False
            leaf.landmarks = [mark._replace(level=mark.level or 1) for mark in leaf.landmarks]
        leaves[0].landmarks.insert(0, Landmark(title))
        return leaves

    return section._replace(lay_out=lay_out)


def compose_book(book: BookFile, contents: Sequence[Content]) -> Document:
    composer = _Composer(book, contents)
    front = max((n for n, each in enumerate(contents) if each.entry.kind in FRONT), default=-1)
    front = front if all(each.entry.kind in (*FRONT, "text") for each in contents[:front]) else -1
    sections = [composer.section(n)._replace(front=n <= front) for n in range(len(contents))]
    title, subtitle = book.cover.title, book.cover.subtitle
    return Document(sections, book.layout, title, subtitle, "a section's 'per_page'")
