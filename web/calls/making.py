"""The calls that offer the products and make them."""

import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from tilefolio.common.confinement import confined
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, InputWarning, warn
from tilefolio.products.book import BOOK
from tilefolio.products.product import Product
from tilefolio.products.table import PRODUCTS
from tilefolio.solver.puzzlefile.loading import bundled_file, bundled_names
from tilefolio.web import bookfiles, orders
from tilefolio.web.faults import FormBlame, without_folders
from tilefolio.web.forms import FormField, Value, form_fields, in_force, typed_values
from tilefolio.web.jobs import CallJob
from tilefolio.web.library import plain_name
from tilefolio.web.orders import Order, ProductCall
from tilefolio.web.presets import NO_PRESET, TOO_MANY, Preset, first_preset, takes_limit
from tilefolio.web.previews import PICTURED, page_sizes
from tilefolio.web.sources import Source


class Offer(Struct, rename="camel"):
    name: str
    title: str
    about: str
    about_family: str
    single: bool  # of a family, it takes one member
    formats: tuple[str, ...]
    fields: list[FormField]


class SectionOffer(Struct):
    kind: str
    single: bool
    fields: list[FormField]


class Offers(Struct):
    products: list[Offer]
    sections: list[SectionOffer]
    puzzles: list[str]  # the bundled ones


class MakeRequest(Struct):
    source: Source | None
    order: Order


class FormNews(Struct):
    defaults: dict[str, str]  # in force with these options
    blamed: list[str]  # the fields that the error is about, the likeliest first


class Download(Struct):
    name: str
    url: str
    size: int


class PagePreview(Struct):
    url: str
    width: int
    height: int


class Made(Struct):
    downloads: list[Download]
    archive: Download | None  # all of them, if there are several
    inputs: list[Download]  # the files that the command needs
    pages: list[PagePreview]
    summary: str
    command: str


def _offer(product: Product) -> Offer:
    leading = bookfiles.BOOK_LEADING if product is BOOK else product.leading
    return Offer(
        product.name,
        product.title,
        product.about,
        product.about_family or product.about,
        product.single,
        product.formats,
        form_fields(orders.form_options(product), leading),
    )


def products(job: CallJob) -> Offers:
    sections = [
        SectionOffer(
            kind, kind in bookfiles.ONE_MEMBER_KINDS, form_fields(keys, bookfiles.SECTION_LEADING)
        )
        for kind, keys in bookfiles.SECTION_KINDS.items()
    ]
    return Offers(list(map(_offer, PRODUCTS.values())), sections, bundled_names())


def _searches(product: Product) -> bool:
    """Whether it needs solutions by default. A kit, which has a fit test, needs only shapes."""
    return product is BOOK or ("limit" in product.options and "fit_test" not in product.options)


class _Making:
    """One order, in a folder of its own."""

    def __init__(self, job: CallJob, request: MakeRequest, folder: Path) -> None:
        self.job, self.source, self.order = job, request.source, request.order
        self.product, self.news = orders.product_of(self.order), FormNews({}, [])
        self.inputs, self.outputs, self.views = own = [folder / x for x in ("in", "out", "view")]
        for each in own:
            each.mkdir()
        self.declared = orders.form_options(self.product)
        self.reason = ""  # for the preset that is in use
        self.blame = FormBlame(
            self.declared,
            self.order.options,
            self.order.sections,
            [*own, bundled_file(bundled_names()[0]).parent],
            [f"{plain_name(self.source.name)}.yaml"] if self.source and not self.order.book else [],
        )

    def run(self) -> Made:
        job = self.job

        def report(warning: InputWarning) -> None:
            fault = self.blame.traced(warning)[0]
            if job.context.warning:
                job.context.warning(InputWarning(fault.cause, fault.file, fault.place))

        try:
            with confined(self.inputs), replace(job.context, warning=report) as context:
                return self._made_with_preset(context)
        except InputError as error:
            fault, self.news.blamed = self.blame.traced(error)
            job.early(self.news)
            raise fault from None

    def _made_with_preset(self, context: Context) -> Made:
        """If the product asks for a limit that the user hasn't given, it gets one."""
        source, order = self.source, self.order
        if self.product is BOOK and order.book:
            library = self.job.library
            orders.copy_named(library, [library.path(order.book).name], self.inputs)
            return self._made(orders.book_call(self.inputs / order.book, self.outputs), context)
        preset = first_preset(source.puzzle()) if source and _searches(self.product) else NO_PRESET
        try:
            return self._made(self._call(preset), context)
        except InputError as error:
            blamed = self.blame.traced(error)[1]
            if self.reason or not any(each.endswith("limit") for each in blamed):
                raise
            book = self.blame.book
            with suppress(InputError):
                call = self._call(TOO_MANY)
                if self.reason:
                    return self._made(call, context)
            self.blame.book = book
            raise

    def _call(self, preset: Preset) -> ProductCall:
        options = typed_values(self.declared, self.order.options)
        orders.copy_named(self.job.library, map(str, options.values()), self.inputs)
        self.news.defaults = in_force(self.product, self.declared, options)
        if self.product is BOOK:
            return self._book_call(options, preset)
        takes = "kind" not in self.declared or self._takes_limit(options.get("kind"))
        if _searches(self.product) and takes and "limit" not in options:
            own = {key: each for key, each in preset.options.items() if key in self.declared}
            self.news.defaults |= {key: str(each) for key, each in own.items()}
            self.reason, options = preset.reason, own | options
        self.job.early(self.news)
        return orders.puzzle_call(self.source, self.order, options, self.inputs, self.outputs)

    def _takes_limit(self, kind: Value | None) -> bool:
        return not self.source or takes_limit(self.source.puzzle(), kind)

    def _book_call(self, options: dict[str, Value], preset: Preset) -> ProductCall:
        source, order, library = self.source, self.order, self.job.library
        if not source:
            raise InputError("open a puzzle or a book first.")
        title = self.news.defaults["title"] = orders.book_title(source, options.get("language"))
        self.job.early(self.news)
        sections = [
            bookfiles.with_preset(each, preset.options)
            if each.get("kind") != "challenges" or self._takes_limit(each.get("challenge"))
            else each
            for each in order.sections
        ]
        self.reason = preset.reason * (sections != order.sections)
        puzzle, keys = orders.called(source), {"title": title, **options}
        book = bookfiles.composed_book(keys, sections, puzzle, source.member, order.whole)
        file = self.inputs / f"{plain_name(source.name)}-book.yaml"
        file.write_text(book.text, "utf-8")
        self.blame.book, self.blame.book_file = book, file
        if order.keep:
            bookfiles.keep_book(library, file.name, book)
        if puzzle != source.name:
            orders.puzzle_file(source, self.inputs)
        orders.copy_named(library, [book.text], self.inputs)
        return orders.book_call(file, self.outputs)

    def _made(self, call: ProductCall, context: Context) -> Made:
        product, views = self.product, self.views
        preview = {"preview": views / f"preview.{product.preview}"} if product.preview else {}
        outcome = product.make(call.source, call.output, context=context, **call.options, **preview)
        if not preview and call.output.suffix not in PICTURED and "pdf" in product.formats:
            options = {name: each for name, each in call.options.items() if name != "dpi"}
            product.make(call.source, views / "preview.pdf", context=context, **options)
        if self.reason:
            warn(self.reason)
        files = _files(self.outputs)
        # A further output, such as a book's cover, is shown first.
        further = [each for each in call.options.values() if isinstance(each, Path)]
        pictured = _files(views) or sorted(files, key=lambda file: file not in further)
        pages = [
            PagePreview(f"{_url(file)}/{number}", *size)
            for file in pictured
            if file.suffix in PICTURED
            for number, size in enumerate(page_sizes(file))
        ]
        is_bundled = call.source and call.called != call.source.name
        needed = [file for file in _files(self.inputs) if not (is_bundled and file == call.source)]
        lines = [line for line in outcome.report.split("\n") if str(views) not in line]
        return Made(
            list(map(_download, files)),
            _download(_zipped(files, views / f"{call.output.stem}.zip")) if files[1:] else None,
            list(map(_download, needed)),
            pages,
            without_folders("\n".join(lines), self.blame.folders),
            call.command(),
        )


def _files(folder: Path) -> list[Path]:
    """In the order of their numbers."""
    return sorted(folder.iterdir(), key=lambda file: (len(file.name), file.name))


def _zipped(files: list[Path], path: Path) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in files:
            archive.write(file, file.name)
    return path


def _url(file: Path) -> str:
    return "made/" + "/".join(map(quote, file.parts[-3:]))


def _download(file: Path) -> Download:
    return Download(file.name, _url(file), file.stat().st_size)


def make(job: CallJob, request: MakeRequest) -> Made:
    """Sends the form's defaults ahead and, before an error, the fields that it is about."""
    with job.shelf.adding() as folder:
        return _Making(job, request, folder).run()
