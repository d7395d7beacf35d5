"""The play page: one HTML file that plays a puzzle, or accompanies a book."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.language import speaking
from tilefolio.common.options import Option, declared
from tilefolio.common.output import Target, output_format, write_files
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.options import PageOptions
from tilefolio.products.challenges import challenges_of
from tilefolio.products.product import Outcome, Product, ProductRequest
from tilefolio.products.settings import page_settings
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import DeckOptions, MemberOptions, PickOptions

if TYPE_CHECKING:
    from tilefolio.generator.layouts.layout import Layout
    from tilefolio.products.screen.collection import PlayCollection

_LOOKS = ("language", "phrases", "brand", "theme", "mono", "colours", "title")


class PlayRequest(DeckOptions, PageOptions, MemberOptions, PickOptions):
    pass


class _Written(NamedTuple):
    data: bytes
    puzzles: int
    challenges: int


def make_play(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[PlayRequest],
) -> Outcome:
    """Make one HTML file that plays a puzzle and gives hints, offline and with no server.

    Its challenges are those that `challenges` makes with the same options. Of a book file it makes
    the book's companion, with the same challenges under the same numbers. Once the file is on a
    web site, `--link` on other commands prints QR codes that lead to it.
    """
    from tilefolio.generator.book.bookfile import is_book

    with PLAY.request(puzzle, output, context, options) as job:
        output_format(job.output, ("html",))
        page = _of_book(job) if is_book(job.source.argument) else _of_puzzle(job)
        [files] = write_files((job.output, [page.data]))
    counts = [(page.puzzles, "puzzle"), (page.challenges, "challenge")]
    summary = " and ".join(f"{n} {noun}{'s' * (n > 1)}" for n, noun in counts if n)
    name = files[0] if files else "Written"
    advice = "Open it in a browser, send it, or put it on any web site. It needs no network."
    return Outcome(tuple(files), f"{name}: {summary}, in {len(page.data) / 1000:.0f} kB\n{advice}")


def _of_puzzle(job: ProductRequest) -> _Written:
    from tilefolio.generator.drawing.naming import puzzle_title
    from tilefolio.generator.layouts.layoutfile import load_layout
    from tilefolio.products.screen.collection import PlayCollection, is_slow

    looks, asked = job.group(PageOptions), job.group(DeckOptions)
    layout, collection = load_layout(**looks), PlayCollection(job.context)
    with speaking(looks.get("language"), looks.get("phrases")):
        shapes = job.source.shapes()
        collection.check(job.source)
        # A puzzle that can supply no challenges is still worth playing.
        with suppress(*[] if asked else [InputError]):
            if asked or job.source.saved or not is_slow(job.source.puzzle):
                collection.add_deck(challenges_of(job.source, job.context, **asked))
        collection.add_source(job.source)
        return _written(collection, layout.title or puzzle_title(shapes), layout)


def _of_book(job: ProductRequest) -> _Written:
    from tilefolio.generator.book.bookfile import POSED, read_book
    from tilefolio.products.book_plan import BookPlan
    from tilefolio.products.screen.collection import PlayCollection

    others = [name for name in job.options if name != "language"]
    refuse_unused(job.options, others, "on a book, whose file settles that")
    plan = BookPlan(book := read_book(job.source.argument, job.options.get("language")))
    if not (sources := [source for source in plan.sources if source]):
        raise InputError("has no section with a puzzle, so there is nothing to play.", book.path)
    collection = PlayCollection(job.context)
    with speaking(book.language, book.phrases):
        for source in sources:
            collection.check(source)
        for content in plan.contents(job.context, only_posed=True):
            if content.catalog and content.entry.kind in POSED:
                collection.add_deck(content.catalog)
        for source in sources:
            collection.add_source(source)
        return _written(collection, book.layout.title or book.path.stem, book.layout)


def _written(collection: "PlayCollection", title: str, layout: "Layout") -> _Written:
    from tilefolio.generator.drawing.naming import source_line
    from tilefolio.generator.layouts.brand import credit_lines
    from tilefolio.generator.play.page import play_page

    page = collection.page(title, layout)
    credits = credit_lines(layout.credits, map(source_line, collection.catalogs))
    puzzles = sum(len(shelf.puzzles) for shelf in page.shelves)
    return _Written(play_page(page, title, layout, credits), puzzles, len(page.challenges))


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    return {"theme": page_settings({})["theme"]}


PLAY: Product = Product(
    "play",
    make_play,
    PlayRequest,
    "Play page",
    "One HTML file that plays and gives hints, on any phone and offline.",
    Option("FILE.html", "Default: NAME.html."),
    formats=("html",),
    source=Option("PUZZLE|BOOK", "A bundled name, a puzzle file, a catalog file or a book file."),
    without=tuple(name for name in declared(PageOptions) if name not in _LOOKS),
    leading=("kind", "count", "theme", "language"),
    settings=_settings,
)
