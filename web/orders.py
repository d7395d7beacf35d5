"""From what Make's form holds to the call of a product, and to the command that does the same."""

import re
import shlex
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from tilefolio.common.errors import InputError
from tilefolio.common.language import speaking, tr
from tilefolio.common.options import Option, as_flag
from tilefolio.generator.book.bookfile import read_book
from tilefolio.products.book import BOOK
from tilefolio.products.product import Product
from tilefolio.products.table import PRODUCTS
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_text
from tilefolio.web.bookfiles import BOOK_OPTIONS, FormSection
from tilefolio.web.forms import Value, options_of
from tilefolio.web.library import Library, plain_name
from tilefolio.web.sources import Source

_NAMING = (".yaml", ".yml", ".md", ".markdown")  # files that may name others


class Order(Struct):
    product: str
    format: str = ""
    options: dict[str, Value] = {}
    whole: bool = True  # of a family, if the product can show more than one member
    book: str = ""  # a book file in the library, which takes the place of the sections
    sections: list[FormSection] = []
    keep: bool = False  # save the composed book in the library


@dataclass(frozen=True)
class ProductCall:
    """A product's arguments."""

    product: Product
    source: Path | None
    called: str  # what a command calls the source: a bundled name, or else its file's
    output: Path
    options: Mapping[str, Any] = field(default_factory=dict)

    def command(self) -> str:
        words = ["tilefolio", self.product.name, *[self.called] * bool(self.called)]
        for name, value in self.options.items():
            text = value.name if isinstance(value, Path) else str(value)
            if isinstance(value, bool):
                words += [as_flag(name, text)] * (value or self.product.options[name].negatable)
            else:
                words += [f"{as_flag(name)}={text}"] if text[:1] == "-" else [as_flag(name), text]
        return shlex.join([*words, "-o", self.output.name])


def product_of(order: Order) -> Product:
    if not (product := PRODUCTS.get(order.product)):
        raise InputError("there is no such product.")
    if order.format and order.format not in product.formats:
        raise InputError("this product has no such format.")
    return product


def form_options(product: Product) -> Mapping[str, Option]:
    """A book's go into its file."""
    return BOOK_OPTIONS if product is BOOK else options_of(product.name)


def copy_named(library: Library, texts: Iterable[str], inputs: Path) -> None:
    """Copy the library's files that these texts name, and those that they name in turn.

    The product then reads only the copies, which no edit changes and which the command needs.
    """
    waiting, names = list(texts), library.names()
    while waiting:
        text = waiting.pop()
        for name in names:
            pattern = rf"(?<![\w-])({re.escape(name)}|{re.escape(quote(name))})(?![\w-])"
            if re.search(pattern, text) and not (copy := inputs / name).exists():
                shutil.copyfile(library.path(name), copy)
                if copy.suffix.lower() in _NAMING:
                    waiting.append(copy.read_text("utf-8", "replace"))


def called(source: Source) -> str:
    """What a command or a book calls the puzzle: by its name, if it is a bundled one."""
    is_bundled = source.name in bundled_names() and source.text == bundled_text(source.name)
    return source.name if is_bundled else f"{plain_name(source.name)}.yaml"


def puzzle_file(source: Source, inputs: Path) -> Path:
    (path := inputs / f"{plain_name(source.name)}.yaml").write_text(source.text, "utf-8")
    return path


def book_title(source: Source, language: object) -> str:
    """The puzzle's title, which for a bundled one follows the book's language."""
    with speaking(str(language) if language else None):
        return tr(Source(source.name, source.text).puzzle().title or source.name)


def book_call(file: Path, outputs: Path) -> ProductCall:
    cover = {"cover": outputs / f"{file.stem}-cover.pdf"} if read_book(file).layout.shop else {}
    return ProductCall(BOOK, file, file.name, outputs / f"{file.stem}.pdf", cover)


def puzzle_call(
    source: Source | None, order: Order, options: Mapping[str, Value], inputs: Path, outputs: Path
) -> ProductCall:
    product = product_of(order)
    suffix = order.format or product.formats[0]
    if options.get("fit_test"):
        return ProductCall(product, None, "", outputs / f"fit-test.{suffix}", options)
    if not source:
        raise InputError("open a puzzle first.")
    path = puzzle_file(source, inputs)
    member = source.member if product.single or not order.whole else ""
    stem = "-".join([path.stem, *re.findall(r"\w+", member.lower())])
    output = outputs / f"{plain_name(stem)}{product.ending}.{suffix}"
    chosen = {"member": member} if member else {}
    return ProductCall(product, path, called(source), output, {**chosen, **options})
