"""QR codes, read back from rendered files by zxing-cpp."""

import io
import statistics
from dataclasses import replace

import cairosvg
import lxml.html
import numpy as np
import PIL.Image
import pypdfium2
import pytest
import trimesh
import zxingcpp
from PIL import ImageDraw

from tilefolio import products, solver
from tilefolio.catalog import posed
from tilefolio.catalog.addresses import challenge_address, puzzle_code
from tilefolio.catalog.model import Challenge, piece_of
from tilefolio.common.errors import InputError
from tilefolio.products.standard_set import build

LINK = "https://example.org/puzzles/mine.html"
SEVEN = "board: 5x7\npieces: {set: pentominoes, only: [F, L, P, T, U, V, Y]}"


def codes_in(picture):
    """Each code's text, and its module in pixels."""
    return [
        (code.text, side / (17 + 4 * int(code.extra["Version"])))
        for code in zxingcpp.read_barcodes(picture)
        for at in [code.position]
        for side in [np.hypot(at.top_right.x - at.top_left.x, at.top_right.y - at.top_left.y)]
    ]


def printed(path, dpi=200):
    """The codes with their modules in millimetres, and the text without its spaces."""
    with pypdfium2.PdfDocument(path) as document:
        found = [code for page in document for code in codes_in(page.render(dpi / 72).to_pil())]
        text = "".join(page.get_textpage().get_text_bounded() for page in document)
    return [(address, module * 25.4 / dpi) for address, module in found], "".join(text.split())


@pytest.fixture(scope="module")
def deck():
    return solver.make_challenges(solver.parse_puzzle(SEVEN, "mine.yaml"), 3)


@pytest.mark.parametrize("name", ["yasumi-3x20", "soma"])
def test_the_card_leads_to_the_page(tmp_path, name):
    made = products.make_card(name, tmp_path / "card.pdf", link=f" {LINK} ")
    [(address, module)], text = printed(made.files[0])
    assert (address, made.pages) == (LINK, 4 if name == "soma" else 2)
    assert module > 0.48 and LINK in text


@pytest.mark.parametrize("layout", ["standard", "pocket", "cards", "true-size"])
def test_each_challenge_has_its_own_code(tmp_path, deck, layout):
    made = products.make_challenges(
        deck, tmp_path / "c.pdf", link=LINK, layout=layout, sections="none"
    )
    found, text = printed(made.files[0])
    expected = [challenge_address(LINK, str(n), each) for n, each in enumerate(posed(deck), 1)]
    assert sorted(address for address, _ in found) == expected
    assert all(address in text and module > 0.4 for address, module in found)


@pytest.mark.parametrize("parts", ["base", "lid", "box", "tray,base,lid"])
def test_a_kit_has_one_engraved_code(tmp_path, parts):
    path = tmp_path / "kit.svg"
    products.make_cut("yasumi-6x10", path, link=LINK, parts=parts, quick=True)
    png = cairosvg.svg2png(url=str(path), dpi=127, background_color="white")
    [(address, module)] = codes_in(PIL.Image.open(io.BytesIO(png)))
    assert address == LINK and module / 5 > 0.75


@pytest.mark.parametrize("parts", ["tray", "lid"])
def test_a_model_has_it_sunk_in(tmp_path, parts):
    products.make_model("yasumi-6x10", tmp_path / "m.stl", link=LINK, parts=parts)
    mesh = trimesh.load(tmp_path / "m.stl")
    assert mesh.is_watertight
    corners = mesh.triangles * (
        (1, -1, 1) if parts == "tray" else (-1, -1, -1)
    )  # a lid is face down
    corners -= corners.min(axis=(0, 1))
    level = corners[np.ptp(corners[:, :, 2], axis=1) < 1e-4]
    picture, heights = PIL.Image.new("L", (1300, 1300), 255), level[:, 0, 2].round(3)
    face = statistics.mode(heights)  # the engraved one has the most triangles
    for triangle in sorted(level, key=lambda each: each[0, 2]):
        shade = 255 * int(triangle[0, 2] > face - 0.01)
        ImageDraw.Draw(picture).polygon((5 * triangle[:, :2]).ravel().tolist(), shade)
    assert [address for address, _ in codes_in(picture)] == [LINK]


@pytest.mark.parametrize(
    "link",
    [
        *(
            "",
            "example.org/a.html",
            "javascript:alert(1)",
            "file:///a.html",
            "https://",
            "http://[",
        ),
        *("https://example.org/a b", "https://me:secret@example.org/", LINK + "x" * 200),
    ],
)
def test_only_a_web_address_is_accepted(tmp_path, link):
    for make, name in (("card", "a.pdf"), ("challenges", "a.pdf"), ("cut", "a.svg")):
        with pytest.raises(InputError, match="link"):
            getattr(products, f"make_{make}")("yasumi-3x20", tmp_path / name, link=link)
    assert not list(tmp_path.iterdir())


def test_a_base_without_room_says_what_to_do(tmp_path):
    with pytest.raises(InputError, match="Add the lid"):
        products.make_cut("calendar", tmp_path / "a.svg", link=LINK, quick=True)


def test_printed_addresses_keep_their_meaning():
    """These codes may be on paper and wood, so no change may alter them."""
    names = ("yasumi-6x10", "kwazy-quilt", "didom-dodecagon", "soma", "t-puzzle", "calendar-may-1")
    codes = [puzzle_code(solver.describe(solver.load_puzzle(name))) for name in names]
    assert codes == ["5iigyd", "qp42e2", "ycrwx7", "gojezy", "cds32d", "4ehtkv"]
    catalog = solver.solve(solver.load_puzzle("yasumi-3x20"))
    given = tuple(each for each in catalog.solutions[1] if piece_of(catalog, each) in "FLX")
    [start] = posed(replace(catalog, challenges=(Challenge(given, 1, 3),)))
    assert challenge_address(LINK, "7", start) == f"{LINK}#7-unaqq3-2-504"


def test_the_standard_sets_index_links_its_files(tmp_path):
    (tmp_path / "soma-private.pdf").write_text("not ours")
    build(tmp_path, only="soma.html,yasumi-3x20.pdf,cut/fit-test.svg,index.html")
    page = (tmp_path / "soma.html").read_bytes()
    assert lxml.html.parse(tmp_path / "index.html").xpath("//a/@href") == [
        *("soma.html", "yasumi-3x20.pdf", "cut/fit-test.pdf", "cut/fit-test.svg")
    ]
    assert lxml.html.parse(tmp_path / "index.html").xpath("//a/b/text()") == [
        *("Soma Cube", "Yasumi 3 × 20: solutions", "Fit test: kit preview", "Fit test")
    ]
    products.make_play("soma", tmp_path / "soma.html")  # it may replace its own file
    assert (tmp_path / "soma.html").read_bytes() == page


def test_the_dodecagons_page_is_small(tmp_path):
    """It has the most placements between polygons. `make bench` weighs every flat puzzle's."""
    [file] = products.make_play("didom-dodecagon", tmp_path / "a.html", count=1).files
    assert file.stat().st_size < 400_000
