"""Gathers the puzzles and challenges of a play page, and has the solver list their solutions."""

import string
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from tilefolio import solver
from tilefolio.catalog.addresses import challenge_code, digest, puzzle_code
from tilefolio.catalog.decks import Posed, tasks
from tilefolio.catalog.families import buildable, spans
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.space import is_solid
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option, warn
from tilefolio.common.language import capitalised, language_code, tr
from tilefolio.common.limits import PLAY_BOARDS, PLAY_MEMBERS
from tilefolio.generator.drawing.naming import member_name, puzzle_title
from tilefolio.generator.figures.fills import Fills, Palette
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.play.page import translations
from tilefolio.products.screen.boards import BoardContents, BoardPacker, Stored, contents_of
from tilefolio.products.screen.page import (
    PlayChallenge,
    PlayDrawing,
    PlayPage,
    PlayPuzzle,
    PlayShelf,
)
from tilefolio.products.source import PuzzleSource
from tilefolio.solver.analysis.challenges.source import most_listed, puzzle_of
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.family import Family, Subject
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.cells.arrays import is_big_set
from tilefolio.solver.puzzlefile.topics import headings_of

_MOST_STORED = 260_000  # placements in the solutions of one file; each takes under a byte
_FAMILY_SOLUTIONS = 100_000  # to search for, shared out among the members
_SOLVED_MEMBERS = 500  # of a larger family on one board, the page searches each by itself
_SAMPLE = 20  # solutions of a list that is cut off, where the page can search for the others
_LARGE_SAMPLE = 2000  # the same, where its hints come only from stored solutions


class PlayCollection:
    """The contents of a play page. Add decks first: their solutions may spare a search."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._boards: list[BoardContents] = []
        self._puzzles: list[PlayPuzzle] = []
        self._shelves: dict[str, PlayShelf] = {}
        self._singles: dict[str, tuple[int, list[Stored]]] = {}  # by their codes
        self._posed: list[tuple[str, int, Posed]] = []  # each with its label and its puzzle
        self._tasks = 0
        self._definitions: list[dict[str, Any]] = []  # of the shelves

    @property
    def catalogs(self) -> list[Catalog]:
        return [board.shapes for board in self._boards]

    @staticmethod
    def check(source: PuzzleSource) -> None:
        """Refuse a family that is too large, before any search."""
        if isinstance(family := source.puzzle, Family):
            _check_members(family, len(family.names))

    def add_deck(self, deck: Catalog) -> None:
        """Add its challenges, whose numbers continue from the last deck's, as in a book."""
        for number, task in enumerate(tasks(deck), self._tasks + 1):
            self._tasks = number
            for posed in task:
                catalog, challenge = posed
                in_set = challenge.kind == "silhouettes" and challenge.step
                label = f"{number}{string.ascii_lowercase[challenge.step - 1] if in_set else ''}"
                if not (catalog.complete or catalog.board.cells or self._known(catalog)):
                    puzzle = puzzle_of(catalog)  # the deck's catalog may stop at its answer
                    self._single(self._solved(puzzle, most_listed(puzzle)), puzzle_title(deck))
                index = self._single(catalog, puzzle_title(deck), challenge.solution)
                self._posed.append((label, index, posed))

    def add_source(self, source: PuzzleSource) -> None:
        """Add a puzzle, or all members of a family, to play from the empty board."""
        subject, shapes = source.puzzle, source.shapes()
        title = puzzle_title(shapes)
        if subject.definition in self._definitions:
            return
        self._definitions.append(subject.definition)
        if isinstance(subject, Family):
            members = dict(self._members(subject, title))
        else:
            if source.saved and source.saved.family:  # a deck lists only its own boards' solutions
                source = PuzzleSource.of(subject)
            limit = 1 if is_slow(subject) and not source.saved else None
            catalog = self._known(shapes) or source.some_solutions(self._context, limit)
            members = {"": self._single(catalog, title)} if len(catalog.solutions) else {}
            if members and next(buildable(catalog), None) is None:
                warn("no assembly is known to come apart, so there are no hints.", subject.origin)
        if not members:
            raise InputError("has no solution, so there is nothing to play.", subject.origin)
        for name, index in members.items():
            self._puzzles[index].name = capitalised(member_name(name)) if name else ""
        # A book's sections may each pick some of one family's boards.
        shelf = self._shelves.setdefault(subject.origin + title, PlayShelf(title, [], {}))
        shelf.puzzles = list(dict.fromkeys([*shelf.puzzles, *members.values()]))
        for words in headings_of(subject).values():
            for word, names in words.items():
                if own := [members[name] for name in names if name in members]:
                    known = shelf.headings.setdefault(capitalised(tr(word)), [])
                    known += [index for index in own if index not in known]

    def _known(self, shapes: Catalog) -> Catalog | None:
        """The best catalog so far of this puzzle."""
        _, lists = self._singles.get(puzzle_code(shapes), (0, []))
        return lists[0].catalog if lists else None

    def _add(self, board: int, stored: list[Stored], **about: Any) -> int:
        contents = self._boards[board]
        copies = [(piece.fewest, piece.most) for piece in contents.whole.pieces]
        self._puzzles.append(PlayPuzzle(**{"name": "", "board": board, "copies": copies, **about}))
        contents.puzzles.append((self._puzzles[-1], stored))
        return len(self._puzzles) - 1

    def _single(
        self,
        catalog: Catalog,
        title: str,
        *needed: int,
        whole: bool = True,
        puzzle: Puzzle | None = None,
    ) -> int:
        """Add a puzzle that has a board of its own, and return its index.

        Unless `whole`, only a sample of its solutions and the `needed` ones are stored. Passing the
        catalog's `puzzle` spares reading it again.
        """
        if (code := puzzle_code(catalog)) not in self._singles:
            self._boards.append(contents_of(puzzle or puzzle_of(catalog), catalog.marks))
            lists: list[Stored] = []
            index = self._add(len(self._boards) - 1, lists, code=code, title=title)
            self._singles[code] = index, lists
        index, lists = self._singles[code]
        entry = self._puzzles[index]
        if not (own := next((each for each in lists if each.catalog is catalog), None)):
            lists.append(own := Stored(self._boards[entry.board].whole, catalog, []))
        if entry.complete:
            return index
        every = range(len(catalog.solutions))
        # Among polygons the page can't search, so it needs every solution that is known.
        whole = not catalog.board.cells or (whole and catalog.solutions.array.size <= _MOST_STORED)
        if whole and catalog.complete and len(every) == catalog.counts.distinct:
            entry.complete = True
            for other in lists:
                other.solutions = every if other is own else []
            lists.sort(key=lambda each: each is not own)
        else:
            most = _SAMPLE if catalog.board.cells and not is_solid(catalog) else _LARGE_SAMPLE
            own.solutions = sorted({*own.solutions, *every[:most], *needed})
        return index

    def _solved(self, subject: Puzzle | Family, limit: int) -> Catalog:
        return solver.solve(subject, limit=limit, context=self._context)

    def _members(self, family: Family, title: str) -> Iterator[tuple[str, int]]:
        """Add the members, and yield each one's name and index."""
        count = len(family.names)
        if not family.has_own_boards:
            self._boards.append(contents_of(family.whole))
        board = len(self._boards) - 1
        if not family.has_own_boards and count > _SOLVED_MEMBERS:
            for index, name in enumerate(family.names):
                yield name, self._sharing(board, title, [], False, **family.facts(index))
            return
        limit = min(most_listed(family.whole), _FAMILY_SOLUTIONS // (count or _SOLVED_MEMBERS))
        catalog = self._solved(family, max(limit, 1))
        _check_members(family, len(catalog.members))
        room = _MOST_STORED // len(family.pieces)
        counts = sorted(each.counts.distinct for each in catalog.members if each.complete)
        longest = max((n for at, n in enumerate(counts, 1) if sum(counts[:at]) <= room), default=0)
        for member, span in zip(catalog.members, spans(catalog), strict=True):
            whole = member.complete and member.counts.distinct <= longest
            if member.catalog:
                puzzle = family[family.names.index(member.name)]
                yield member.name, self._single(member.catalog, title, whole=whole, puzzle=puzzle)
            elif not family.has_own_boards:
                stored = Stored(family.whole, catalog, list(span if whole else span[:1]))
                if whole and member.counts.total > member.counts.distinct:
                    # The family's catalog has no record of this member's symmetries.
                    own = family.member(member.name)
                    stored = Stored(own, self._solved(own, len(span) + 1), list(range(len(span))))
                facts = member.open, member.date, member.weekday, member.pieces
                yield member.name, self._sharing(board, title, [stored], whole, *facts)

    def _sharing(
        self,
        board: int,
        title: str,
        stored: list[Stored],
        complete: bool,
        open: Sequence[int] = (),
        date: Sequence[int] | None = None,
        weekday: int | None = None,
        pieces: dict[str, int] | None = None,
    ) -> int:
        """Add a member that shares its family's board, and return its index."""
        contents = self._boards[board]
        about: dict[str, Any] = {"open": open, "complete": complete, "title": title}
        if pieces:
            about["copies"] = [[pieces.get(each.name, 0)] * 2 for each in contents.whole.pieces]
        if date:
            about["date"] = [*date, *([] if weekday is None else [weekday])]
        code = ".".join([contents.code, *map(str, open), *([digest(pieces)] if pieces else [])])
        return self._add(board, stored, code=code, **about)

    def page(self, title: str, layout: Layout) -> PlayPage:
        drawings: dict[bytes, tuple[int, PlayDrawing]] = {}
        palette: Palette = {}

        def number(drawing: PlayDrawing) -> int:
            return drawings.setdefault(msgspec.json.encode(drawing), (len(drawings), drawing))[0]

        for shelf in self._shelves.values():  # so that pieces have the colours of the whole set
            Fills(self._boards[self._puzzles[shelf.puzzles[0]].board].shapes, layout, palette)
        packers = []
        for contents in self._boards:
            self._context.check()
            packers.append(BoardPacker(contents, layout, palette, self._context))
        boards = [packer.packed(number) for packer in packers]
        challenges = [
            self._challenge(label, index, posed, packers[self._puzzles[index].board])
            for label, index, posed in self._posed
        ]
        return PlayPage(
            title,
            "en-GB" if language_code() == "en" else language_code(),
            translations(),
            [drawing for _, drawing in drawings.values()],
            boards,
            [packer.covers() for packer in packers],
            self._puzzles,
            list(self._shelves.values()),
            challenges,
        )

    def _challenge(
        self, label: str, index: int, posed: Posed, packer: BoardPacker
    ) -> PlayChallenge:
        catalog, challenge = posed
        copies = self._puzzles[index].copies
        if challenge.pieces is not None:
            used = Counter(piece_of(catalog, n) for n in catalog.solutions[challenge.solution])
            copies = [[used[piece.name]] * 2 for piece in catalog.pieces]
        given = [packer.moves(catalog)[n] for n in challenge.given if n not in catalog.fixed]
        name = capitalised(member_name(challenge.name)) if challenge.name else ""
        code = challenge_code(posed)
        return PlayChallenge(
            label, code, challenge.kind, challenge.level, name, index, given, copies
        )


def is_slow(subject: Subject) -> bool:
    """Whether each solution takes long to find, as with the 35 hexominoes."""
    return isinstance(subject, CellPuzzle) and len(subject.board) > 100 and is_big_set(subject)


def _check_members(family: Family, count: int) -> None:
    advice = f"Choose with {option('pick')} or {option('member')}."
    (PLAY_BOARDS if family.has_own_boards else PLAY_MEMBERS).check(
        count, family.origin, None, advice
    )
