"""A whole book, from a book file."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypedDict

from tilefolio.common.context import Context, usual_context
from tilefolio.common.language import LanguageName, LanguageOptions, language_code, speaking
from tilefolio.common.options import Option, declared
from tilefolio.common.output import Target, output_format, write_files
from tilefolio.products.product import Outcome, Product


class BookRequest(TypedDict, total=False):
    cover: Annotated[
        Target | None, Option("FILE.pdf", "Also write the wraparound cover.", kind=Path)
    ]
    language: Annotated[LanguageName, declared(LanguageOptions)["language"]]


def book(
    file: str | os.PathLike[str],
    output: Target | None = None,
    *,
    cover: Target | None = None,
    language: LanguageName = None,
    jobs: int | None = None,
    context: Context | None = None,
) -> Outcome:
    """Make a whole book from a book file: text, challenges, silhouettes, cut-outs and answers."""
    from tilefolio.generator.book.bookfile import read_book
    from tilefolio.generator.book.composing import compose_book
    from tilefolio.generator.book.wraparound import shop_of, wraparound
    from tilefolio.generator.drawing.export import checked_pages
    from tilefolio.generator.drawing.items import Metadata
    from tilefolio.products.book_plan import BookPlan

    options = {"cover": cover, "language": language}
    with BOOK.request(file, output, context or usual_context(jobs), options) as job:
        output, context = job.output, job.context
        for target in (output, cover) if cover else (output,):
            output_format(target, ("pdf",))
        plan = BookPlan(read_book(file, language))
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
            printed = document.save(interior := io.BytesIO(), context)
        own, *others = write_files((output, [interior.getvalue()]), *covers)
    cover_files = [path for files in others for path in files]
    lines = [str(replace(printed, files=tuple(own))), *(f"{x}: the cover" for x in cover_files)]
    return Outcome((*own, *cover_files), "\n".join(lines), printed.pages)


BOOK: Product = Product(
    "book",
    book,
    BookRequest,
    "Book",
    "A whole book. The kdp and lulu layouts add its cover.",
    Option("FILE.pdf", "Default: the book file's name."),
    source=Option("FILE", "A book file. `tilefolio new --book FILE` starts one."),
)
