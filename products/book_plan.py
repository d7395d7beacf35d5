"""The solver's part of a book: each section's puzzle, and then its catalog."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tilefolio import catalog, solver
from tilefolio.catalog.format import is_catalog
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.reading import read_catalog
from tilefolio.catalog.space import is_solid
from tilefolio.common.confinement import named_file
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.options import declared
from tilefolio.generator.book.bookfile import POSED, BookEntry, BookFile, at, read_book
from tilefolio.generator.book.composing import Content
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.products.booklet import solutions_to_print
from tilefolio.products.challenges import challenges_of, check_deck_of
from tilefolio.products.source import PuzzleSource
from tilefolio.solver.analysis.challenges.levels import parse_levels
from tilefolio.solver.options import DeckOptions
from tilefolio.solver.puzzlefile.loading import bundled_file


class BookPlan:
    """A book file with its puzzles read and checked, but not yet searched."""

    def __init__(self, book: BookFile, later: Sequence[Path] = ()) -> None:
        """`later` are the books that exclude this one."""
        self.book, self.folder = book, book.path.parent
        self.sources = [self._source(entry) for entry in book.entries]
        if book.exclude and not any(entry.kind in POSED for entry in book.entries):
            given = {"exclude": book.exclude[0]}
            refuse_unused(given, given, "on a book without challenges or silhouettes")
        kinds: list[str] = []  # of the sections since the last answers
        for entry in book.entries:
            if entry.kind == "answers" and "challenges" not in kinds:
                with at(entry.node):
                    refuse_unused(entry.options, ["numbers"], "on the answers to silhouettes")
            kinds = [] if entry.kind == "answers" else [*kinds, entry.kind]
        self.earlier: list[BookPlan | Catalog] = []
        for node in book.exclude:
            with at(node):
                path = named_file(node.word("a book file, or a challenges file"), self.folder)
                chain = [*later, book.path.resolve()]
                if path.resolve() in chain:
                    raise InputError("a book can't exclude itself, or one that excludes it.")
                earlier = (
                    read_catalog(path) if is_catalog(path) else BookPlan(read_book(path), chain)
                )
                if isinstance(earlier, Catalog) and not catalog.posed(earlier):
                    raise InputError("has no challenges to exclude.", path)
                self.earlier.append(earlier)

    def _source(self, entry: BookEntry) -> PuzzleSource | None:
        if not entry.puzzle:
            return None
        options = entry.options
        with at(entry.node):
            path = named_file(entry.puzzle, self.folder)
            name = str(path)
            if not path.suffix and not os.path.isfile(path):  # noqa: PTH113 (never raises)
                name = str(bundled_file(entry.puzzle))
            source = PuzzleSource(
                name, options.get("member"), options.get("by_pieces", False), options.get("pick")
            )
            _ = source.puzzle  # a faulty file is reported before any search
            if entry.kind == "guide" or "only" in options:
                source.single()
            if "levels" in options:
                parse_levels(options["levels"])
            if entry.kind in POSED:
                check_deck_of(source, _deck(entry))
            if options.keys() & {"keep", "year"} and not source.family_kind:
                raise InputError("'keep' and 'year' are for a family, and this is one puzzle.")
            if source.family_kind != "date":
                refuse_unused(options, ["year"], "on a family that is no calendar")
            if entry.kind == "cut-outs" and source.member is None:
                refuse_unused(options, ["by_pieces"], "on cut-outs without 'member'")
            if entry.kind == "cut-outs" and is_solid(source.shapes()):
                raise InputError("solid pieces can't be cut out of paper.")
        return source

    def contents(self, context: Context, only_posed: bool = False) -> Iterator[Content]:
        excluded = self._excluded(context)
        posed: list[Catalog] = []
        for entry, source in zip(self.book.entries, self.sources, strict=True):
            if source is None or (only_posed and entry.kind not in POSED):
                yield Content(entry)
                continue
            with at(entry.node):
                content = _content(entry, source, excluded, posed, context)
            posed += [content.catalog] if content.catalog and entry.kind in POSED else []
            yield content

    def _excluded(self, context: Context) -> list[Catalog]:
        """An earlier book's challenges are made again, which gives the same ones."""
        found = [each for each in self.earlier if isinstance(each, Catalog)]
        for plan in (each for each in self.earlier if isinstance(each, BookPlan)):
            found += [each.catalog for each in plan.contents(context, True) if each.catalog]
            found += plan._excluded(context)
        return found


def _content(
    entry: BookEntry,
    source: PuzzleSource,
    excluded: Sequence[Catalog],
    posed: Sequence[Catalog],
    context: Context,
) -> Content:
    """`excluded` are the earlier volumes' catalogs, and `posed` this book's so far."""

    def given(*keys: str) -> dict[str, Any]:
        return {key: entry.options[key] for key in keys if key in entry.options}

    if entry.kind in POSED:
        return Content(entry, challenges_of(source, context, excluded, posed, **_deck(entry)))
    if entry.kind == "cut-outs":
        return Content(entry, solver.describe(source.puzzle))
    year = given("year").get("year")
    return Content(entry, solutions_to_print(source, context, year, **given("limit", "keep")))


def _deck(entry: BookEntry) -> dict[str, Any]:
    """The options of a section of challenges. One of silhouettes is that, with its kind."""
    given = {key: entry.options[key] for key in declared(DeckOptions) if key in entry.options}
    return given | ({"kind": "silhouettes"} if entry.kind == "silhouettes" else {})
