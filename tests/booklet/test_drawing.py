"""The display list and its three replays."""

import builtins
import io
import math
import xml.etree.ElementTree as ElementTree

import numpy as np
import pymupdf_fonts
import pypdf
import pypdfium2
import pytest
import svgelements
from bidi import get_display
from fontTools.ttLib import TTFont
from PIL import Image

from tilefolio.common.errors import InputError
from tilefolio.generator.drawing import items
from tilefolio.generator.drawing.check import extent, faults
from tilefolio.generator.drawing.export import save_pages
from tilefolio.generator.drawing.fonts import Font, read_face, shaped
from tilefolio.generator.drawing.geometry import Rect, compose, shift, turn
from tilefolio.generator.drawing.items import (
    Group,
    Inset,
    Metadata,
    Page,
    Stamp,
    Style,
    circle,
    line,
    rectangle,
)
from tilefolio.generator.drawing.svg import require_cairo
from tilefolio.generator.drawing.text import Type
from tilefolio.generator.figures.outlines import holes

RED, BLACK = Style("#ff0000"), Style("#000000")
TEXT = Type(Font(), 10)
HALF_DISC = "M-1 0A1 1 0 0 1 1 0Z"


def page_of(*items):
    return Page((100, 80), Rect(10, 10, 90, 70), list(items))


def ink(page, path):
    """Which pixels are dark, at ten to the millimetre."""
    save_pages([page], path, dpi=254)
    if path.suffix == ".pdf":
        image = pypdfium2.PdfDocument(path)[0].render(scale=254 / 72).to_pil()
    else:
        image = Image.open(path)
    return np.array(image.convert("L"))[:800, :1000] < 128


def box_of(dark):
    ys, xs = dark.nonzero()
    return xs.min() / 10, ys.min() / 10, (xs.max() + 1) / 10, (ys.max() + 1) / 10


@pytest.fixture(params=["pdf", "png"])
def path(request, tmp_path):
    if request.param == "png":
        try:
            require_cairo()
        except InputError:
            pytest.skip("libcairo is not installed")
    return tmp_path / f"page.{request.param}"


def test_a_form_has_true_arcs_and_keeps_its_negative_coordinates(path):
    figure = Group([Stamp(HALF_DISC, RED, (0, 1))], (20, 0, 0, 20, 50, 30))
    dark = ink(page_of(figure), path)
    assert box_of(dark) == pytest.approx((30, 30, 70, 50), abs=0.2)
    assert dark.sum() / 100 == pytest.approx(math.pi * 20**2 / 2, rel=0.01)
    assert extent(figure) == pytest.approx((30, 30, 70, 50))


def test_a_group_moves_geometry_but_leaves_lines_and_text_as_they_are(path):
    matrix = compose(shift(50, 40), turn(90, 7))
    stroke = line([(-2, 0), (2, 0)], Style(stroke="#000000", width=2))
    assert box_of(ink(page_of(Group([stroke], matrix)), path)) == pytest.approx(
        (49, 25, 51, 55), abs=0.2
    )
    inside = ink(page_of(Group([TEXT.centred("Upright", (1, 0))], matrix)), path)
    outside = ink(page_of(TEXT.centred("Upright", (50, 47))), path)
    assert box_of(inside) == pytest.approx(box_of(outside), abs=0.11)


def test_an_inset_shrinks_lines_too(path):
    stroke = line([(40, 40), (80, 40)], Style(stroke="#000000", width=4))
    dark = ink(page_of(Inset([stroke], turn(0, 0.5))), path)
    assert box_of(dark) == pytest.approx((19, 19, 41, 21), abs=0.2)


@pytest.mark.parametrize("kind, mode", [("png", "RGBA"), ("png", "P"), ("jpeg", "RGB")])
def test_an_image_lies_upright_in_its_rectangle(kind, mode, path):
    picture = Image.new("RGBA", (400, 400), (0, 0, 0, 0) if mode == "RGBA" else "white")
    picture.paste("black", (0, 0, 200, 100))
    picture.convert(mode).save(data := io.BytesIO(), kind)
    image = items.Image(data.getvalue(), Rect(20, 10, 80, 50))
    assert box_of(ink(page_of(image), path)) == pytest.approx((20, 10, 50, 20), abs=0.3)
    assert extent(image) == image.rect


def test_right_to_left_words_follow_each_other_leftwards():
    def glyphs(text):
        return [glyph for run in shaped(Font(), text) for glyph, _, _ in run.glyphs]

    assert glyphs("שלום עולם")[:4] == glyphs("עולם")


@pytest.mark.parametrize("text", ["שלום 12 עולם", "Book 3: שלום 12 עולם!", "(חידה) 6 × 10, Soma"])
def test_mixed_directions_are_in_the_order_that_another_implementation_gives(text):
    """`get_display` is written in Rust, and leaves brackets to be mirrored by the font."""
    shown = ""
    for run in shaped(Font(), text):
        letters = {run.face.shaper.get_nominal_glyph(ord(each)): each for each in text}
        shown += "".join(letters[glyph] for glyph, _, _ in run.glyphs)
    assert shown.replace(")", "(") == get_display(text).replace(")", "(")


def test_a_clip_cuts_off_what_lies_beyond_it(path):
    poster = Group([circle((0, 0), 500, BLACK)], shift(5, 5), clip=Rect(20, 15, 60, 45))
    assert box_of(ink(page_of(poster), path)) == pytest.approx((20, 15, 60, 45), abs=0.2)
    assert not faults(page_of(poster))


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize("size", [12, 24])
def test_text_lies_where_it_was_measured_to(path, anchor, size):
    text = Type(Font("bold"), size).at("AVAy → Ж", 50, 40, anchor)
    left, top, right, bottom = box_of(ink(page_of(text), path))
    measured = extent(text)
    assert (left, right) == pytest.approx((measured.left, measured.right), abs=0.3)
    assert measured.top <= top < bottom <= measured.bottom + 0.15


@pytest.mark.parametrize("size", [8, 30])
def test_type_is_kerned_at_every_size(size):
    text = Type(Font("bold-italic"), size)
    assert text.width("Ya") < text.width("Y") + text.width("a") - size / 100


@pytest.mark.parametrize("words", ["AVATAR, Toffee", "q\u0323\u0301 x\u030c", "क्षत्रिय", "مرحبا"])
def test_the_pdf_shows_the_glyphs_that_shaping_chose(words, path):
    page = page_of(Type(Font(), 30).at(words, 10, 40))
    dark = ink(page, path)
    assert box_of(dark)[2] == pytest.approx(extent(page.items[0]).right, abs=1.5)
    if path.suffix == ".png":
        assert (ink(page, path.with_suffix(".pdf")) ^ dark).sum() < 0.25 * dark.sum()
    elif words != "مرحبا":
        assert pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range() == words


def test_a_pdf_declares_its_version_and_language():
    save_pages([page_of()], stream := io.BytesIO(), Metadata(duplex="short", language="de"))
    reader = pypdf.PdfReader(stream)
    assert (reader.pdf_header, reader.root_object["/Lang"]) == ("%PDF-1.7", "de")


def test_svg_has_true_size_and_needs_no_fonts(tmp_path):
    path, words = tmp_path / "page.svg", "R&D <b>x<y\x07"
    page = page_of(rectangle(Rect(10, 20, 40, 30), RED, 2), TEXT.at(words, 10, 50))
    save_pages([page], path, Metadata(words))
    shapes = [
        e
        for e in svgelements.SVG.parse(path, ppi=25.4).elements()
        if isinstance(e, svgelements.Path)
    ]
    assert shapes[0].bbox() == pytest.approx((10, 20, 40, 30), abs=0.01)
    assert len(shapes) == 1 + len("R&D<b>x<y")
    elements = list(ElementTree.parse(path).iter())
    assert not [element for element in elements if element.tag.endswith("text")]
    assert "R&D <b>x<y " in [element.get("aria-label") for element in elements]


def test_several_svg_pages_get_numbered_files(tmp_path):
    files = save_pages([page_of(), page_of()], tmp_path / "page.svg")
    assert files == sorted(tmp_path.iterdir()) == [tmp_path / "page-1.svg", tmp_path / "page-2.svg"]


def test_png_without_cairo_says_how_to_get_it(tmp_path, monkeypatch):
    real_import = builtins.__import__

    def without_cairo(name, *arguments, **keywords):
        if name == "cairosvg":
            raise OSError('no library called "cairo-2" was found')
        return real_import(name, *arguments, **keywords)

    monkeypatch.setattr(builtins, "__import__", without_cairo)
    with pytest.raises(InputError, match="apt install libcairo2"):
        save_pages([page_of()], tmp_path / "page.png")
    assert not list(tmp_path.iterdir())


def test_faults_name_what_overlaps_and_what_leaves_the_margins():
    assert not faults(page_of(TEXT.at("one", 10, 20), TEXT.at("two", 10, 25)))
    [overlap] = faults(page_of(TEXT.at("one", 10, 20), TEXT.at("two", 12, 21)))
    assert "'one'" in overlap and "overlaps the text 'two'" in overlap
    [overflow] = faults(page_of(circle((85, 40), 8, RED)))
    assert "sticks out by 3.0 mm" in overflow


def test_what_overflows_the_paper_is_an_error(tmp_path):
    with pytest.raises(InputError, match="page 2 doesn't fit the paper: the text 'Too far'"):
        save_pages([page_of(), page_of(TEXT.at("Too far", 95, 20))], tmp_path / "page.pdf")


def test_wrapping_and_fitting_keep_within_the_width():
    words = "Pentominoes fill rectangles in unaccountably many ways"
    for width in (5, 12, 30, 70):
        lines = TEXT.wrap(words, width)
        assert max(map(TEXT.width, lines)) <= width
        assert "".join(lines).replace(" ", "") == words.replace(" ", "")
        assert TEXT.fitted(words, 0, 0, width).width <= width
    assert " ".join(TEXT.wrap(words, 30)) == TEXT.fitted(words, 0, 0, 70).text == words
    assert TEXT.fitted(words, 0, 0, 12).text.endswith("…")


def test_a_missing_character_is_named_and_another_font_can_supply_it(tmp_path, recwarn):
    with pytest.raises(InputError, match=r"'⠿' \(U\+283F\).*font="):
        save_pages([page_of(TEXT.at("Braille ⠿", 10, 20))], tmp_path / "page.pdf")
    file = tmp_path / "own.ttf"
    file.write_bytes(pymupdf_fonts.myfont("cascadia"))
    own = Type(Font(own=read_face(file)), 10)
    save_pages([page_of(own.at("Braille ⠿", 10, 20))], tmp_path / "page.pdf")
    assert not recwarn.list
    document = pypdfium2.PdfDocument(io.BytesIO((tmp_path / "page.pdf").read_bytes()))
    assert document[0].get_textpage().get_text_range() == "Braille ⠿"


def test_an_own_font_is_not_taken_for_a_bundled_one_of_the_same_name(tmp_path):
    font = TTFont(io.BytesIO(pymupdf_fonts.myfont("cascadia")))
    for record in font["name"].names:
        if record.nameID == 6:
            record.string = "NotoSans-Regular"
    font.save(tmp_path / "own.ttf")
    regular = TEXT.at("a", 10, 20)
    own = Type(Font(own=read_face(tmp_path / "own.ttf")), 10).at("⠿", 10, 30)
    save_pages([page_of(regular, own)], tmp_path / "page.pdf")
    text = pypdfium2.PdfDocument(tmp_path / "page.pdf")[0].get_textpage().get_text_range()
    assert "".join(text.split()) == "a⠿"


@pytest.mark.parametrize(
    "data",
    [b"", b"not a font", pymupdf_fonts.myfont("notos")[:5000], pymupdf_fonts.myfont("math")],
    ids=len,
)
def test_an_unusable_font_is_refused(tmp_path, data):
    (tmp_path / "own.ttf").write_bytes(data)
    with pytest.raises(InputError, match="TrueType"):
        read_face(tmp_path / "own.ttf")


def test_holes_are_the_inner_contours_only():
    frame, hole, island, apart = "M0 0H5V5H0Z", "M1 1H4V4H1Z", "M2 2H3V3H2Z", "M6 0H7V1H6Z"
    assert holes(frame + hole + island + apart) == hole + island
    assert holes(frame + apart) == ""
