"""Pictures of the pages that were made, drawn when the browser asks for them."""

import io
import threading
from pathlib import Path

PICTURED = (".pdf", ".png")  # the files that have pictures
_WIDTHS = {False: 720, True: 2000}  # in pixels, by whether the picture is large
_PDFIUM = threading.Lock()  # it is not safe in threads


def page_sizes(file: Path) -> list[tuple[int, int]]:
    """The size of each page of a PDF, or of a PNG."""
    import PIL.Image
    import pypdfium2

    if file.suffix == ".png":
        with PIL.Image.open(file) as image:
            return [image.size]
    with _PDFIUM, pypdfium2.PdfDocument(file) as document:
        sizes = map(document.get_page_size, range(len(document)))
        return [(round(width), round(height)) for width, height in sizes]


def page_image(file: Path, page: int, large: bool) -> bytes | None:
    """A PNG. Only files that the server wrote are opened, and never one that it was given."""
    import pypdfium2

    if file.parent.name == "in" or file.suffix not in PICTURED:
        return None
    if file.suffix == ".png":
        return file.read_bytes()
    with _PDFIUM, pypdfium2.PdfDocument(file) as document:
        if page >= len(document):
            return None
        width, height = document.get_page_size(page)
        bitmap = document[page].render(scale=_WIDTHS[large] / max(width, height / 2))
        image = bitmap.to_pil().copy()
        bitmap.close()
    image.save(stream := io.BytesIO(), "png", compress_level=1)
    return stream.getvalue()
