"""Brand files and logos, and the pages that use them."""

import base64
import io
import json
from pathlib import Path

import cairosvg
import jsonschema
import numpy as np
import PIL.Image
import pypdfium2
import pytest
import yaml

from tilefolio.common.errors import InputError
from tilefolio.generator import new_brand, write_booklet, write_card, write_guide
from tilefolio.generator.book.starter import BOOKS
from tilefolio.generator.layouts.brand import KEYS, read_brand
from tilefolio.products.book import book

EXAMPLE = BOOKS / "example-brand.yaml"
SQUARE = '<rect width="9" height="9"/>'


def svg(body):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 100 100">{body}</svg>'


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
def logo_of(tmp_path):
    def read(content, name="logo.svg"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (tmp_path / "brand.yaml").write_text(f"name: Maker\nlogo: {name}")
        return read_brand(tmp_path / "brand.yaml").logo

    return read


def test_the_example_and_the_starter_fit_the_schema(tmp_path):
    own, beside = new_brand(tmp_path / "mine.yaml", schema=True)
    schema = json.loads(beside.read_text())
    assert set(schema["properties"]) == set(KEYS)
    for path in own, EXAMPLE:
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
        assert read_brand(path).contact == "1 Example Street, Exampleton · example.com"


def test_a_brand_as_people_type_it(tmp_path):
    (path := tmp_path / "b.yaml").write_text(
        "Name: Maker\ncolors: navy, gold\nnotices:\n- Warning: small parts\ncredits:\n- {sources}"
    )
    brand = read_brand(path)
    assert brand.colours == ("#000080", "#ffd700", None)
    assert (brand.notices, brand.credits) == (("Warning: small parts",), ("{sources}",))


@pytest.mark.parametrize(
    "body",
    [
        '<path d="M50 0L80 96 0 36H100L20 96z"/>',
        '<path d="M50 0L80 96 0 36H100L20 96z" fill-rule="evenodd" fill="teal"/>',
        '<path d="M10 90q30-130 80 0" fill="none" stroke="red" stroke-width="9"/>',
        '<style>.a{fill:#c03}</style><circle class="a" cx="50" cy="50" r="80"/>'
        '<rect x="20" y="30" width="60" height="30" rx="8" fill="blue" opacity=".5"/>',
        '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></symbol>'
        '<use href="#s" x="20" y="20" width="30" height="30"/><mask><circle r="50"/></mask>',
        '<circle transform="scale(4 1)" cx="12" cy="50" r="8" stroke="red" stroke-width="4"/>',
        '<clipPath id="c" transform="translate(10 10)"><circle cx="30" cy="30" r="20"/></clipPath>'
        '<rect clip-path="url(#c)" width="50" height="50"/>',
        '<g clip-path="url(#c)" transform="translate(20 5)"><circle cx="30" cy="40" r="40"/></g>'
        '<use xlink:href="#s" x="70" y="80"/><g display="none"><circle r="99"/></g>'
        f'<defs><clipPath id="c"><rect width="50" height="60"/></clipPath><g id="s">{SQUARE}</g>'
        "</defs><script>alert(1)</script>",
    ],
)
def test_a_logo_looks_as_another_renderer_draws_it(logo_of, body):
    def pixels(text):
        data = cairosvg.svg2png(text, output_width=300, output_height=300, background_color="white")
        return np.asarray(PIL.Image.open(io.BytesIO(data)).convert("RGB"), int)

    ours = base64.b64decode(logo_of(svg(body)).data_uri().partition(",")[2]).decode()
    view = ours.split('viewBox="')[1].partition('"')[0]
    difference = pixels(ours.replace(view, "0 0 1000 1000")) - pixels(svg(body))
    assert (abs(difference).max(axis=2) > 60).mean() < 0.002
    assert "script" not in ours


@pytest.mark.parametrize("ground", ["white", (0, 0, 0, 0)])
def test_a_bitmap_is_engraved_without_its_ground(logo_of, ground):
    picture = PIL.Image.new("RGBA", (200, 100), ground)
    picture.paste("navy", (20, 20, 120, 80))
    picture.paste("white", (40, 40, 60, 60))
    assert logo_of(png(picture), "logo.png").area.area == pytest.approx(5600, rel=0.04)


USES = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(9))
SCRIBBLE = " ".join(f"{n * 37 % 100},{n * 61 % 97}" for n in range(3000))
REFUSED = {
    "link": (svg('<image xlink:href="other.png"/>'), "another file, 'other.png'"),
    "use": (svg('<use href="other.svg#a"/>'), "another file"),
    "paint": (svg('<rect style="fill:url( other.svg#a)"/>'), "another file"),
    "import": (svg('<style>@import "other.css";</style>'), "another file"),
    "sheet": ('<?xml-stylesheet href="other.css"?>' + svg(SQUARE), "another file"),
    "entity": ('<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>' + svg("&a;"), "entities"),
    "cut off": (svg(SQUARE)[:-9], "damaged"),
    "bad path": (svg('<path d="M0 0 L 5 Q"/>'), "damaged"),
    "html": ("<html/>", "no SVG"),
    "empty": (svg(""), "shows nothing"),
    "text": (svg("<text>Maker</text>"), "text to paths"),
    "gradient": (svg('<linearGradient id="g"/><circle r="9" fill="url(#g)"/>'), "gradient"),
    "uses": (svg(f'<g id="a0">{SQUARE}</g>{USES}'), "too many elements"),
    "loop": (svg('<g id="a"><use href="#a"/></g>'), "too many levels"),
    "scribble": (svg(f'<polygon points="{SCRIBBLE}"/>'), "too many diagonals"),
    "bytes": (svg(" " * 10_000_000), "too many bytes"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_svg_logo_is_refused_at_its_line(logo_of, case):
    content, cause = REFUSED[case]
    with pytest.raises(InputError, match=rf"brand.yaml, line 2: the logo 'logo.svg'.*{cause}"):
        logo_of(content)


def test_a_bad_bitmap_logo_is_refused(logo_of):
    for content, cause in (
        (png(PIL.Image.effect_noise((99, 99), 50))[:999], "damaged"),
        (png(PIL.Image.new("1", (8000, 8000))), "too many pixels"),
        (png(PIL.Image.new("RGBA", (9, 9))), "shows nothing"),
    ):
        with pytest.raises(InputError, match=cause):
            logo_of(content, "logo.png")


@pytest.mark.parametrize(
    ("write", "options"),
    [(write_card, {}), (write_guide, {}), (write_booklet, {"sections": "all"})],
)
def test_pages_bear_the_brand_and_not_our_name(solved, pages_of, tmp_path, write, options):
    write(solved("yasumi-3x20"), path := tmp_path / "a.pdf", brand=EXAMPLE, **options)
    text = " ".join(pages_of(path).values())
    assert "Example Puzzle Works" in text and "Exampleton" in text and "Small parts" in text
    assert "Tilefolio" not in text
    first = pypdfium2.PdfDocument(path)[0].render(2, rev_byteorder=True).to_numpy()
    assert (first[..., :3] == (0xE0, 0x60, 0x3C)).all(axis=2).any()  # only the logo has this red


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("", "Source: Somebody"),
        ("credits: none", ""),
        ("credits: [Drawn by me, '{sources}']", "Drawn by me Source: Somebody"),
        ("brand: brand.yaml", "Maker Made here"),
        ("brand: brand.yaml\ncredits: Mine", "Maker Mine"),
    ],
)
def test_the_user_decides_the_credit_lines(pages_of, tmp_path, monkeypatch, keys, lines):
    monkeypatch.chdir(tmp_path)
    Path("brand.yaml").write_text("name: Maker\ncredits: Made here")
    Path("p.yaml").write_text("board: 1x2\npieces: ['##']\nsource: Somebody")
    Path("b.yaml").write_text(
        f"title: Title\ncopyright: Rights\nsections: [{{solutions: p.yaml}}]\n{keys}"
    )
    book("b.yaml")
    assert pages_of("b.pdf")["ii"] == f"Title Rights {lines}".strip()
