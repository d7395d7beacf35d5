"""Making a product. The command that the page shows is the one that runs, so the bytes agree."""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import quote

import click
from msgspec import Struct

from tilefolio.cli.dispatch import application, as_flag
from tilefolio.cli.progress import hosted
from tilefolio.common.confinement import confined
from tilefolio.common.errors import InputError, warn
from tilefolio.generator.book.bookfile import read_book
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_text
from tilefolio.web.bookfiles import BookSection, book_text, section_kinds
from tilefolio.web.jobs import Job
from tilefolio.web.previews import page_sizes
from tilefolio.web.products import PRODUCTS, Field, Value, fields_of, options_of
from tilefolio.web.shelf import plain_name
from tilefolio.web.sources import Source


class Order(Struct):
    product: str
    format: str = ""
    options: dict[str, Value] = {}
    whole: bool = True  # of a family, if the product can show more than one member
    book: str = ""  # an added book file, which takes the place of the sections
    sections: list[BookSection] = []
    files: dict[str, str] = {}  # the keys of uploaded files, by name


class MakeRequest(Struct):
    source: Source | None
    order: Order


class Download(Struct):
    name: str
    url: str
    size: int


class Page(Struct):
    url: str
    width: int
    height: int


class Made(Struct):
    downloads: list[Download]
    inputs: list[Download]  # the files that the command needs
    pages: list[Page]
    summary: str
    command: str


Word = str | Path  # of a command. The page shows a path as its name alone.


class Offer(Struct):
    name: str
    title: str
    about: str
    formats: tuple[str, ...]
    fields: list[Field]


class SectionKind(Struct):
    name: str
    takes: list[str]


class Offers(Struct):
    products: list[Offer]
    sections: list[SectionKind]
    puzzles: list[str]


def products(job: Job) -> Offers:
    return Offers(
        [Offer(name, p.title, p.about, p.formats, fields_of(name)) for name, p in PRODUCTS.items()],
        [SectionKind(name, takes) for name, takes in section_kinds().items()],
        bundled_names(),
    )


def _checked(order: Order) -> Order:
    if order.product not in PRODUCTS:
        raise InputError("there is no such product.")
    if order.format and order.format not in PRODUCTS[order.product].formats:
        raise InputError("this product has no such format.")
    if unknown := order.options.keys() - options_of(order.product).keys():
        raise InputError(f"this product has no option '{min(unknown)[:40]}'.")
    for name, value in order.options.items():
        if isinstance(value, str) and value in order.files:
            order.options[name] = plain_name(value)
    return order


def _flags(order: Order) -> list[Word]:
    words: list[Word] = []
    for name, value in order.options.items():
        option, text = options_of(order.product)[name], str(value)
        if option.kind is bool:
            words += [as_flag(name, str(bool(value)))] * bool(value or option.negatable)
        else:
            words += [f"{as_flag(name)}={text}"] if text[:1] == "-" else [as_flag(name), text]
    return words


def _copy_uploads(job: Job, order: Order, inputs: Path) -> None:
    for name, key in order.files.items():
        if folder := job.shelf.uploads.get(key):
            shutil.copyfile(next(folder.iterdir()), inputs / plain_name(name))
        else:
            warn(f"{name} is no longer kept. Add it again, or remove it under “Your files”.")


def _puzzle_file(source: Source, inputs: Path) -> tuple[Path, str]:
    """The file, and what the user's command can call it: by its name, if it is a bundled one."""
    (path := inputs / f"{plain_name(source.name)}.yaml").write_text(source.text, "utf-8")
    is_bundled = source.name in bundled_names() and source.text == bundled_text(source.name)
    return path, source.name if is_bundled else path.name


def _book_words(request: MakeRequest, folder: Path) -> list[Word]:
    source, order, inputs = request.source, request.order, folder / "in"
    if order.book:
        file = inputs / plain_name(order.book)
    elif source:
        path, called = _puzzle_file(source, inputs)
        if called != path.name:
            path.unlink()
        options = {"title": Source(source.name, source.text).puzzle().title} | order.options
        file = inputs / f"{path.stem}{PRODUCTS['book'].ending}.yaml"
        text = book_text(options, order.sections, called, source.member, order.whole)
        file.write_text(text, "utf-8")
    else:
        raise InputError("open a puzzle or a book first.")
    words: list[Word] = [file, "-o", folder / "out" / f"{file.stem}.pdf"]
    if read_book(file).layout.shop:
        words += ["--cover", folder / "out" / f"{file.stem}-cover.pdf"]
    return words


def _puzzle_words(request: MakeRequest, folder: Path) -> tuple[list[Word], list[Word]]:
    """The words to run, and the words to show."""
    source, order, product = request.source, request.order, PRODUCTS[request.order.product]
    kind, flags = order.format or product.formats[0], _flags(order)
    if order.options.get("fit_test"):
        words = [*flags, "-o", folder / "out" / f"fit-test.{kind}"]
        return words, words
    if not source:
        raise InputError("open a puzzle first.")
    path, called = _puzzle_file(source, folder / "in")
    member = source.member if product.single or not order.whole else ""
    stem = "-".join([path.stem, *re.findall(r"\w+", member.lower())])
    output = folder / "out" / f"{plain_name(stem)}{product.ending}.{kind}"
    words = [*[f"--member={member}"] * bool(member), *flags, "-o", output]
    return [path, *words], [path if called == path.name else called, *words]


def _run(job: Job, command: str, words: list[Word]) -> str:
    lines: list[str] = []
    try:
        with hosted(job.context, lines.append):
            arguments = [command, *map(str, words)]
            application(command).main(arguments, "tilefolio", standalone_mode=False)
    except click.ClickException as error:
        raise InputError(error.format_message()) from None
    return "\n".join(lines)


def _url(file: Path) -> str:
    return "made/" + "/".join(map(quote, file.parts[-3:]))


def _files(folder: Path) -> list[Path]:
    """In the order of their numbers."""
    return sorted(folder.iterdir(), key=lambda file: (len(file.name), file.name))


def _downloads(files: list[Path]) -> list[Download]:
    return [Download(file.name, _url(file), file.stat().st_size) for file in files]


def make(job: Job, request: MakeRequest) -> Made:
    order = _checked(request.order)
    name, product = order.product, PRODUCTS[order.product]
    with job.shelf.adding(job.shelf.results) as folder, confined(folder / "in"):
        inputs, outputs, views = (folder / part for part in ("in", "out", "view"))
        for each in (inputs, outputs, views):
            each.mkdir()
        _copy_uploads(job, order, inputs)
        if name == "book":
            words = shown = _book_words(request, folder)
        else:
            words, shown = _puzzle_words(request, folder)
        preview: list[Word] = ["--preview", views / f"preview.{product.preview}"]
        summary = _run(job, name, words + preview * bool(product.preview))
        if not product.preview and order.format not in ("", "pdf", "png"):
            _run(job, name, [*words[:-1], views / "preview.pdf"])
        pictured = _files(views) or _files(outputs)
        if name == "book":
            pictured.reverse()  # its cover first
        pages = [
            Page(f"{_url(file)}/{number}", *size)
            for file in pictured
            for number, size in enumerate(page_sizes(file))
        ]
        typed = [word.name if isinstance(word, Path) else word for word in shown]
        needed = [file for file in _files(inputs) if name == "book" or file.name in typed]
        lines = [line for line in summary.split("\n") if str(views) not in line]
        return Made(
            _downloads(_files(outputs)),
            _downloads(needed),
            pages,
            job.shelf.without_paths("\n".join(lines)),
            shlex.join(["tilefolio", name, *typed]),
        )
