"""Saving pages in the format that a file's name asks for."""

from collections.abc import Collection, Sequence
from pathlib import Path

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.limits import PAGES
from tilefolio.common.output import Target, output_format, path_of, write_files
from tilefolio.generator.drawing.check import overflows
from tilefolio.generator.drawing.fonts import check_printable
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Metadata, Page, texts

FORMATS = ("pdf", "svg", "png")


def picture_format(path: Target, formats: Collection[str] = FORMATS) -> str:
    """The format that the path asks for. PNG is refused at once if its library is missing."""
    if (kind := output_format(path, formats)) == "png":
        from tilefolio.generator.drawing.svg import require_cairo

        require_cairo()
    return kind


def rendered(
    pages: Sequence[Page], kind: str, metadata: Metadata, dpi: float, context: Context | None = None
) -> list[bytes]:
    """One PDF, or an SVG or PNG for each page."""
    check_printable((text.font, text.text) for page in pages for text in texts(page.items))
    check = (context or Context()).check
    if kind == "pdf":
        from tilefolio.generator.drawing.pdf import pdf_of

        return [pdf_of(pages, metadata, check)]
    from tilefolio.generator.drawing.svg import png_of, svg_of

    files = []
    for page in pages:
        check()
        files.append(svg_of(page, metadata.title) if kind == "svg" else png_of(page, dpi))
    return files


def save_pages(
    pages: Sequence[Page],
    path: Target,
    metadata: Metadata | None = None,
    dpi: float = 200,
    context: Context | None = None,
) -> list[Path]:
    """Write the pages and name the files. Several SVG or PNG pages become F-1, F-2 and so on."""
    return write_files((path, checked_pages(pages, path, metadata, dpi, context)))[0]


def checked_pages(
    pages: Sequence[Page],
    path: Target,
    metadata: Metadata | None = None,
    dpi: float = 200,
    context: Context | None = None,
) -> list[bytes]:
    """The contents of the files for `path`, once the pages are known to fit their paper."""
    kind = picture_format(path)
    PAGES.check(len(pages), path_of(path))
    for number, page in enumerate(pages, 1):
        if found := overflows(page, Rect(0, 0, *page.size)):
            cause = f"page {number} doesn't fit the paper: {found[0]}."
            raise InputError(f"{cause} Choose larger paper or smaller text.", path_of(path))
    return rendered(pages, kind, metadata or Metadata(), dpi, context)
