"""Replaying pages as PDF."""

import functools
import io
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from tilefolio.catalog.path import IDENTITY, Contour, Edge, Matrix, bounds
from tilefolio.generator.drawing.colours import channels
from tilefolio.generator.drawing.fonts import Font, ShapedRun, printable, shaped
from tilefolio.generator.drawing.geometry import POINT, Rect, compose, inverse, scale_of, turn
from tilefolio.generator.drawing.items import (
    Group,
    Image,
    Inset,
    Item,
    Metadata,
    Page,
    Shape,
    Stamp,
    Style,
    Text,
    contours_of,
)

rl_config.useA85 = 0  # binary streams are a fifth smaller
_VERSION = (1, 7)  # the first with a preference for duplex printing
_FONT_FILES = threading.Lock()  # all documents share reportlab's reader of each font


@functools.lru_cache(maxsize=16384)  # pages of figures repeat the same few numbers
def _number(value: float, digits: int) -> str:
    return f"{round(value, digits) + 0:.{digits}f}".rstrip("0").rstrip(".")


def _numbers(*values: float, digits: int = 4) -> str:
    return " ".join([_number(value, digits) for value in values])


def _matrix(matrix: Matrix) -> str:
    return f"{_numbers(*matrix[:4], digits=6)} {_numbers(*matrix[4:])} cm"


def _curves(edge: Edge) -> Iterator[str]:
    """PDF has no arcs. A Bézier curve for each 60° stays within 0.003% of the radius."""
    (x, y), start, sweep = edge.arc()
    count = max(1, math.ceil(abs(sweep) / math.radians(60.1)))
    reach = 4 / 3 * math.tan(sweep / count / 4)
    for step in range(count):
        (x0, y0), (x1, y1) = (
            (edge.radius * math.cos(angle), edge.radius * math.sin(angle))
            for angle in (start + sweep * step / count, start + sweep * (step + 1) / count)
        )
        first = x + x0 - reach * y0, y + y0 + reach * x0
        second = x + x1 + reach * y1, y + y1 - reach * x1
        yield f"{_numbers(*first, *second, x + x1, y + y1)} c"


def _path(contours: Iterable[Contour]) -> str:
    parts = []
    for edges, closed in contours:
        parts.append(f"{_numbers(*edges[0].start)} m")
        for edge in edges:
            parts += _curves(edge) if edge.radius else [f"{_numbers(*edge.end)} l"]
        if closed:
            parts.append("h")
    return " ".join(parts)


@functools.lru_cache(maxsize=4096)
def _fill(colour: str) -> str:
    """Greys go out as greys, so that a press prints them with black ink alone."""
    levels = [channel / 255 for channel in channels(colour)]
    if len(set(levels)) == 1:
        return f"{_numbers(levels[0], digits=3)} g"
    return f"{_numbers(*levels, digits=3)} rg"


def _state(style: Style, scale: float) -> str:
    parts = [_fill(style.fill)] if style.fill else []
    if style.stroke:
        parts += [_fill(style.stroke).upper(), f"{_numbers(style.width / scale, digits=5)} w"]
        if style.dash:
            parts.append(f"[{_numbers(*(length / scale for length in style.dash))}] 0 d")
    return " ".join(parts)


def _paint(style: Style) -> str:
    if style.fill:
        return "B*" if style.stroke else "f*"
    return "S" if style.stroke else "n"


class _PdfPainter:
    """Draws items on a canvas. `frame` is the linear part of the groups' matrices round them."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.forms: dict[tuple[str, str], str] = {}
        self.widest_line = 0.0
        # A booklet repeats a few thousand stamps and letters, so their operators are kept.
        self.stamps: dict[Matrix, dict[Stamp, tuple[str, str]]] = {}
        self.text = functools.lru_cache(maxsize=16384)(self._text)

    def draw(self, items: Iterable[Item], frame: Matrix = IDENTITY) -> None:
        emit, stamps = self.canvas.addLiteral, self.stamps.setdefault(frame, {})
        for item in items:
            if isinstance(item, Stamp):
                if item.path:
                    known = stamps.get(item) or stamps.setdefault(item, self._stamp(item, frame))
                    emit(known[0])
                    self.canvas.doForm(known[1])
                    emit("Q")
            elif isinstance(item, Text):
                emit(self.text(item, frame))
            elif isinstance(item, Shape):
                if item.contours:
                    state = _state(item.style, scale_of(frame))
                    emit(f"q {state} {_path(item.contours)} {_paint(item.style)} Q")
            elif isinstance(item, Image):
                self._image(item)
            else:
                self._nested(item, frame)

    def _image(self, image: Image) -> None:
        box, reader = image.rect, ImageReader(io.BytesIO(image.data))
        self.canvas.addLiteral(f"q {_matrix((box.width, 0, 0, -box.height, box.left, box.bottom))}")
        self.canvas.drawImage(reader, 0, 0, 1, 1, mask="auto")
        self.canvas.addLiteral("Q")

    def _nested(self, item: Group | Inset, frame: Matrix) -> None:
        clip = ""
        if isinstance(item, Group):
            frame = compose(frame, (*item.matrix[:4], 0, 0))
            if box := item.clip:
                clip = f"{_numbers(box.left, box.top, box.width, box.height)} re W n "
        self.canvas.addLiteral(f"q {clip}{_matrix(item.matrix)}")
        self.draw(item.items, frame)
        self.canvas.addLiteral("Q")

    def _stamp(self, stamp: Stamp, frame: Matrix) -> tuple[str, str]:
        """The operators that style and place a stamp, and the name of the form that draws it."""
        scale = scale_of(frame)
        self.widest_line = max(self.widest_line, stamp.style.width / scale)
        name = self.forms.setdefault((stamp.path, _paint(stamp.style)), str(len(self.forms)))
        return f"q {_state(stamp.style, scale)} 1 0 0 1 {_numbers(*stamp.at)} cm", name

    def _text(self, text: Text, frame: Matrix) -> str:
        upright = compose(inverse(frame), turn(text.angle))
        a, b, c, d, x, y = compose(upright, (POINT, 0, 0, -POINT, text.start, text.drop))
        place = f"{_numbers(a, b, c, d, digits=6)} {_numbers(x + text.at[0], y + text.at[1])} Tm"
        runs = (f"{place} {self._run(run, text.size)}" for run in shaped(text.font, text.text))
        return f"{_fill(text.colour)} BT {' '.join(runs)} ET"

    def _run(self, run: ShapedRun, size: float) -> str:
        """Set shaped text. reportlab embeds characters, so a glyph with none gets a private one."""
        font: Any = run.face.embeddable
        document, metrics = self.canvas._doc, font.face  # type: ignore[attr-defined]
        codes = {metrics.charToGlyph.get(ord(each)): ord(each) for each in run.text}
        parts, pen, state = [], 0.0, None
        for glyph, x, y in run.glyphs:
            if not (code := codes.get(glyph)):
                code = 0xE000 + glyph % 0x1900
                while metrics.charToGlyph.setdefault(code, glyph) != glyph:
                    code += 1
                metrics.charWidths[code] = metrics.hmetrics[glyph][0] * 1000 / run.face.em
            ((subset, byte),) = font.splitString(chr(code), document)
            if state != (subset, y):
                state, name = (subset, y), font.getSubsetInternalName(subset, document)
                parts.append(f"] TJ {name} {_numbers(size)} Tf {_numbers(y * size)} Ts [")
            if back := round(pen - 1000 * x, 1):
                parts.append(str(back))
            parts.append(f"<{byte.hex()}>")
            pen += metrics.charWidths[code] - back
        shown = "".join(parts).replace("><", "").removeprefix("] TJ ") + "] TJ" if parts else ""
        if all(glyph in codes and not y for glyph, _, y in run.glyphs):
            return shown
        return f"/Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC {shown} EMC"

    def define_forms(self) -> None:
        """A form sets no colour or width, so it takes them from wherever it is placed."""
        for (data, paint), name in self.forms.items():
            contours = contours_of(data)
            box = Rect(*bounds(contours)) if contours else Rect(0, 0, 0, 0)
            left, top, right, bottom = map(math.floor, box.inset(-self.widest_line))
            self.canvas.beginForm(name, left, top, right + 1, bottom + 1)
            if contours:
                self.canvas.addLiteral(f"1 j 1 J {_path(contours)} {paint}")
            self.canvas.endForm()


def _describe(canvas: Canvas, metadata: Metadata) -> None:
    canvas.setTitle(printable(metadata.title))
    canvas.setAuthor(printable(metadata.author))
    canvas.setSubject(printable(metadata.subject))
    canvas.setCreator("Tilefolio")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    if metadata.duplex:
        canvas.setViewerPreference("Duplex", f"DuplexFlip{metadata.duplex.title()}Edge")


def _label(canvas: Canvas, labels: Sequence[str]) -> None:
    """Set the page labels that a viewer shows. A run of consecutive numbers is one entry."""
    following = None
    for index, label in enumerate(labels):
        number = int(label) if label.isdecimal() else 0
        if not number:
            canvas.addPageLabel(index, prefix=label)
        elif number != following:
            canvas.addPageLabel(index, "ARABIC", number)
        following = number + 1 if number else None


def pdf_of(pages: Sequence[Page], metadata: Metadata, check: Callable[[], None]) -> bytes:
    """`check` is called before each page, and may raise to cancel."""
    # With a built-in font as the first one, reportlab would list it without embedding it.
    first: Any = next(Font().faces()).embeddable
    registerFont(first)
    fixed: Any = {"invariant": True, "pageCompression": 1, "pdfVersion": _VERSION}
    canvas = Canvas("", initialFontName=first.fontName, lang=metadata.language, **fixed)
    _describe(canvas, metadata)
    _label(canvas, [page.label or str(number) for number, page in enumerate(pages, 1)])
    writer, level = _PdfPainter(canvas), -1
    for index, page in enumerate(pages):
        check()
        width, height = (side / POINT for side in page.size)
        canvas.setPageSize((width, height))
        for order, bookmark in enumerate(page.bookmarks):
            key, level = f"{index}.{order}", min(bookmark.level, level + 1)
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(printable(bookmark.title), key, level)
        canvas.addLiteral(f"{_matrix((1 / POINT, 0, 0, -1 / POINT, 0, height))} 1 j 1 J")
        writer.draw(page.items)
        canvas.showPage()
    writer.define_forms()
    with _FONT_FILES:
        return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]
