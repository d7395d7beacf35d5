"""Making a book: the solver's part of each section, and then the generator's."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tilefolio import solver
from tilefolio.catalog.format import is_catalog
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.reading import read_catalog
from tilefolio.catalog.space import is_solid
from tilefolio.cli.sources import Source
from tilefolio.common.confinement import named_file
from tilefolio.common.context import Context, checkpoint_folder, cores
from tilefolio.common.errors import InputError
from tilefolio.common.language import language_code, speaking
from tilefolio.common.output import Target, output_format, path_of, write_files
from tilefolio.generator.book.bookfile import POSED, BookFile, Entry, at, read_book
from tilefolio.generator.book.composing import Content, compose_book
from tilefolio.generator.book.wraparound import shop_of, wraparound
from tilefolio.generator.booklet.atlas import MOST_SHOWN
from tilefolio.generator.drawing.export import checked_pages
from tilefolio.generator.drawing.items import Metadata
from tilefolio.generator.typeset.document import Printed
from tilefolio.solver.analysis.challenges.grading import parse_levels
from tilefolio.solver.analysis.challenges.silhouettes import check_silhouettes
from tilefolio.solver.puzzlefile.loading import bundled_file


def book(
    file: str | os.PathLike[str],
    output: Target,
    *,
    cover: Target | None = None,
    language: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    context: Context | None = None,
) -> Printed:
    """Write a book file's interior as a PDF and, if asked, its wraparound cover."""
    with context or Context(jobs or cores(), checkpoints=checkpoint_folder()) as context:
        for target in (output, cover) if cover else (output,):
            output_format(target, ("pdf",))
        if (
            cover
            and (path := path_of(cover))
            and path.resolve() == (path_of(output) or Path()).resolve()
        ):
            raise InputError("the cover needs a file of its own.", path)
        plan = _Plan(read_book(file, language))
        if cover:
            shop_of(plan.book)
        with speaking(plan.book.language, plan.book.phrases):
            contents = list(plan.contents(context))
            document = compose_book(plan.book, contents)
            covers: list[tuple[Target, list[bytes]]] = []
            if cover:
                page = wraparound(plan.book, contents, len(document.leaves))
                metadata = Metadata(
                    document.title, document.layout.author, language=language_code()
                )
                covers.append((cover, checked_pages([page], cover, metadata, context=context)))
            printed = document.save(output, context)
            write_files(*covers)
    return printed


class _Plan:
    """A book file with its puzzles read and checked, but not yet searched."""

    def __init__(self, book: BookFile, later: Sequence[Path] = ()) -> None:
        """`later` are the books that exclude this one."""
        self.book, self.folder = book, book.path.parent
        self.sources = [self._source(entry) for entry in book.entries]
        self.earlier: list[_Plan | Catalog] = []
        for node in book.exclude:
            with at(node):
                path = named_file(node.word("a book file, or a challenges file"), self.folder)
                chain = [*later, book.path.resolve()]
                if path.resolve() in chain:
                    raise InputError("a book can't exclude itself, or one that excludes it.")
                self.earlier.append(
                    read_catalog(path) if is_catalog(path) else _Plan(read_book(path), chain)
                )

    def _source(self, entry: Entry) -> Source | None:
        if not entry.puzzle:
            return None
        options = entry.options
        with at(entry.node):
            path = named_file(entry.puzzle, self.folder)
            name = str(path)
            if not path.suffix and not os.path.isfile(path):  # noqa: PTH113 (never raises)
                name = str(bundled_file(entry.puzzle))
            source = Source(name, options.get("member"), options.get("by_pieces", False))
            puzzle = source.puzzle
            if entry.kind in ("challenges", "guide") or "only" in options:
                source.single()
            if "levels" in options:
                parse_levels(options["levels"])
            if entry.kind == "silhouettes":
                check_silhouettes(puzzle, options.get("pieces"))
            if options.keys() & {"keep", "year"} and not puzzle.family:
                raise InputError("'keep' and 'year' are for a family, and this is one puzzle.")
            if entry.kind == "cut-outs" and is_solid(source.shapes()):
                raise InputError("solid pieces can't be cut out of paper.")
        return source

    def contents(self, context: Context, only_posed: bool = False) -> Iterator[Content]:
        posed = self._excluded(context)
        for entry, source in zip(self.book.entries, self.sources, strict=True):
            if source is None or (only_posed and entry.kind not in POSED):
                yield Content(entry)
                continue
            with at(entry.node):
                content = _content(entry, source, posed, context)
            posed += content.posed
            yield content

    def _excluded(self, context: Context) -> list[Catalog]:
        """An earlier book's challenges are made again, which gives the same ones."""
        found = [each for each in self.earlier if isinstance(each, Catalog)]
        for plan in (each for each in self.earlier if isinstance(each, _Plan)):
            found += [own for content in plan.contents(context, True) for own in content.posed]
            found += plan._excluded(context)
        return found


def _content(entry: Entry, source: Source, posed: Sequence[Catalog], context: Context) -> Content:
    options = entry.options
    count, seed, limit = options.get("count"), options.get("seed", 1), options.get("limit")
    if entry.kind == "challenges":
        given = source.single()
        if (
            isinstance(given, Catalog)
            and given.challenges
            and not options.keys() & {"count", "seed", "levels"}
        ):
            return Content(entry, given)
        levels = options.get("levels")
        return Content(
            entry,
            solver.make_challenges(
                given, count, seed, limit=limit, levels=levels, exclude=posed, context=context
            ),
        )
    if entry.kind == "silhouettes":
        drawn = solver.make_silhouettes(
            source.puzzle, count, seed, pieces=options.get("pieces"), exclude=posed, context=context
        )
        return Content(entry, solver.describe(source.puzzle), drawn)
    if entry.kind == "cut-outs":
        return Content(entry, solver.describe(source.puzzle))
    keep = {"keep": options.get("keep", MOST_SHOWN)} if source.puzzle.family else {}
    return Content(entry, source.solutions(context, limit, **keep))
