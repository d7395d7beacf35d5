"""What the files hold, and where their parts lie."""

import io
import os
import re
import subprocess
import sys
import threading
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pypdfium2
import pytest
import shapely
from cut_files import burnt, doubled, dxf_tags, parts_of, read, write_cut

from tilefolio.catalog.encoding import write_catalog
from tilefolio.common.context import Cancelled, Context
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.common.output import Stream
from tilefolio.generator.cut.fittest import write_fit_test
from tilefolio.solver import describe

SVG = "{http://www.w3.org/2000/svg}"
SMALL = "board: 3x4\npieces: [{name: L, shape: '##/#.', copies: 4}]"


def assert_apart(file, spacing):
    parts = parts_of(file)
    assert shapely.box(0, 0, *file.size).buffer(0.01 - spacing).contains(shapely.union_all(parts))
    assert shapely.STRtree(parts).query(parts, "dwithin", spacing - 0.01).shape[1] == len(parts)
    return parts


@pytest.mark.parametrize(
    "name, file, spacing", [("kwazy-quilt", "kit.svg", 0.5), ("didom-dodecagon", "kit.dxf", 3)]
)
def test_parts_lie_apart_on_the_bed_and_are_cut_from_the_inside_out(
    name, file, spacing, shapes, tmp_path
):
    catalog = shapes(name)
    options = {"unit": 15, "bed": "7x6in", "spacing": spacing, "sets": 2, "title": "Oo"}
    report = write_cut(catalog, tmp_path / file, **options)
    assert [path.stem for path in report.files][:3] == ["kit-1", "kit-2", "kit-3"]
    count = inside = 0
    for sheet in report.sheets:
        file = read(sheet.path)
        assert file.size == pytest.approx((177.8, 152.4), abs=0.001)
        parts = assert_apart(file, spacing)
        count += len(parts)
        kinds, cuts = [kind for kind, _ in file.strokes], file.lines("cut")
        assert kinds == sorted(kinds, reverse=True)
        for index, line in enumerate(cuts):
            within = shapely.contains(shapely.Polygon(line), cuts)
            assert not within[index + 1 :].any()
            inside += within.sum() > 1
        assert doubled(cuts) < 0.5
        assert sheet.cut_length == pytest.approx(sum(line.length for line in cuts), rel=1e-3)
        assert sheet.use == pytest.approx(sum(p.area for p in parts) / 177.8 / 152.4, rel=1e-3)
    assert count == 2 * (sum(piece.copies for piece in catalog.pieces) + 2)
    assert inside == 4, "both frames have pieces within their outline and their opening"


def test_nesting_beats_bounding_boxes(shapes, tmp_path):
    report = write_cut(
        shapes("kwazy-quilt"), tmp_path / "kit.svg", parts="pieces", unit=20, quick=False
    )
    parts = assert_apart(read(tmp_path / "kit.svg"), 2)
    # No packing of boxes takes less than their sum, even with each piece turned to suit its box.
    boxes = sum(part.oriented_envelope.buffer(1, join_style="mitre").area for part in parts)
    assert np.prod(np.add(report.sheets[0].used, 2)) < 0.97 * boxes


def test_a_long_piece_is_laid_along_the_diagonal(typed, tmp_path):
    catalog = describe(typed(f"board: 1x12\npieces: [{{name: I, shape: '{'#' * 12}'}}]"))
    write_cut(catalog, tmp_path / "kit.svg", parts="pieces", unit=10, bed=(100, 100))
    assert len(assert_apart(read(tmp_path / "kit.svg"), 2)) == 1
    with pytest.raises(
        InputError, match=r"piece I is 120[.\d]* x 10[.\d]* mm, too large .* 90 x 90 mm"
    ):
        write_cut(catalog, tmp_path / "kit.svg", parts="pieces", unit=10, bed=(90, 90))


def test_a_tray_larger_than_the_bed_gets_a_unit_that_fits(typed, tmp_path):
    catalog = describe(typed(SMALL))
    with pytest.raises(InputError, match="too large for a bed of 70 x 100 mm") as refusal:
        write_cut(catalog, tmp_path / "kit.svg", unit=20, bed="70x100", title="")
    assert not list(tmp_path.glob("*.svg"))
    unit = re.search(r"unit=([\d.]+)", str(refusal.value))[1]
    assert write_cut(catalog, tmp_path / "kit.svg", unit=unit, bed="70x100", title="").tray[1] > 65


def test_each_colour_has_its_own_sheet(typed, tmp_path):
    catalog = describe(
        typed(
            "board: 2x4\npieces:\n- {name: A, shape: '#', colour: red}\n"
            "- {name: B, shape: '##', copies: 2, colour: red}\n- {name: C, shape: '###'}"
        )
    )
    report = write_cut(catalog, tmp_path / "own.svg", by_colour=True, title="")
    found = [(sheet.colour, len(parts_of(read(sheet.path)))) for sheet in report.sheets]
    assert found == [("#ff0000", 3), ("colour of C", 1), ("", 2)]
    report = write_cut(catalog, tmp_path / "dealt.svg", colours=2, parts="pieces", sets=2)
    assert [(sheet.colour, sheet.parts) for sheet in report.sheets] == [
        ("colour 1", 4),
        ("colour 2", 4),
    ]


def test_the_svg_is_plain_and_keeps_text_as_text(shapes, tmp_path):
    title = 'R&D <text x="1"> \x01é'
    write_cut(shapes("disc-flower"), tmp_path / "kit.svg", title=title, kerf=0.17, labels=True)
    root = ElementTree.parse(tmp_path / "kit.svg").getroot()
    assert {each.tag.removeprefix(SVG) for each in root.iter()} == {
        "svg",
        "title",
        "desc",
        "g",
        "path",
    }
    width, height = (root.get(side).removesuffix("mm") for side in ("width", "height"))
    assert root.get("viewBox") == f"0 0 {width} {height}" and root.get("width").endswith("mm")
    assert root.find(f"{SVG}title").text == title.replace("\x01", " ")
    assert re.search(r"Kerf 0.17 mm.*Kerf is already applied", root.find(f"{SVG}desc").text, re.S)
    for group in root.iter(f"{SVG}g"):
        assert list(group.attrib) == ["id"]
        for path in group:
            assert sorted(path.attrib) == ["d", "fill", "id", "stroke", "stroke-width"]
            assert (path.get("fill"), path.get("stroke-width")) == ("none", "0.025")
            assert path.get("stroke") == ("#0000ff" if group.get("id") == "score" else "#ff0000")
            assert re.fullmatch(r"M[MLHVAZ\d. ]+Z", path.get("d"))
            if group.get("id") != "score":
                assert len(re.findall("[LHVA]", path.get("d"))) < 80


def test_the_dxf_is_sound_and_matches_the_svg(typed, tmp_path):
    catalog = describe(typed(SMALL))
    for name in "kit.svg", "kit.dxf":
        write_cut(catalog, tmp_path / name, title="Яé", notches=1)
    drawing = ezdxf.readfile(tmp_path / "kit.dxf")
    assert (drawing.dxfversion, drawing.units) == ("AC1015", 4)
    assert not drawing.audit().has_errors
    assert all(entity.closed for entity in drawing.modelspace())
    layers = {entity.dxf.layer: entity.dxf.color for entity in drawing.modelspace()}
    assert layers == {"SCORE": 5, "CUT_INNER": 1, "CUT_HOLES": 1, "CUT_OUTLINES": 1}
    comments = [value for code, value in dxf_tags(tmp_path / "kit.dxf") if code == 999]
    assert "Kerf is already applied" in " ".join(comments)
    both = zip(*(read(tmp_path / name).strokes for name in ("kit.svg", "kit.dxf")), strict=True)
    for (kind, line), (other_kind, other) in both:
        assert kind == other_kind and line.hausdorff_distance(other) < 0.005


def test_the_dxf_is_ascii(shapes, tmp_path):
    write_cut(shapes("yasumi-3x20"), tmp_path / "kit.dxf", parts="tray", title="3×20, größer")
    assert b"3x20, gr" in (data := (tmp_path / "kit.dxf").read_bytes()) and data.isascii()


def colours_of(path):
    groups = ElementTree.parse(path).iter(f"{SVG}g")
    return {group.get("id"): group[0].get("stroke") for group in groups}


def test_glowforge_gets_no_dxf_and_colours_that_sort_into_the_order_of_work(typed, tmp_path):
    catalog = describe(typed(SMALL))
    with pytest.raises(InputError, match=r"Glowforge doesn't import DXF. Write an \.svg"):
        write_cut(catalog, tmp_path / "kit.dxf", machine="glowforge")
    write_cut(catalog, tmp_path / "kit.svg", machine="glowforge")
    colours = colours_of(tmp_path / "kit.svg")
    assert list(colours) == ["score", "cut-inner", "cut-holes", "cut-outlines"]
    assert list(colours.values()) == sorted(set(colours.values()))


def test_ponoko_cuts_blue_and_scores_red(tmp_path):
    write_fit_test(tmp_path / "fit.svg", machine="ponoko")
    colours = colours_of(tmp_path / "fit.svg")
    assert (colours.pop("score"), set(colours.values())) == ("#ff0000", {"#0000ff"})


def test_a_stream_gets_what_a_file_would(tmp_path):
    write_fit_test(tmp_path / "fit.dxf")
    cut, picture = io.BytesIO(), io.BytesIO()
    report = write_fit_test(Stream(cut, "dxf"), preview=picture)
    assert cut.getvalue() == (tmp_path / "fit.dxf").read_bytes()
    assert picture.getvalue().startswith(b"%PDF") and report.files == ()


def test_nesting_can_be_cancelled(shapes, tmp_path):
    catalog, context = shapes("yasumi-6x10"), Context()
    threading.Timer(0.2, context.cancel).start()  # nesting 120 pieces takes many times longer
    with pytest.raises(Cancelled):
        write_cut(
            catalog, tmp_path / "kit.svg", parts="pieces", sets=10, quick=False, context=context
        )
    assert not list(tmp_path.iterdir())


def test_the_bytes_depend_on_nothing_but_the_input(solved, tmp_path):
    write_catalog(solved("disc-flower"), tmp_path / "flower.json")
    script = (
        "from tilefolio.catalog.reading import read_catalog\n"
        "from tilefolio.generator.cut.kit import write_cut\n"
        "write_cut(read_catalog('flower.json'), 'there.dxf', economy=True, title='')"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    write_cut(solved("disc-flower"), tmp_path / "here.dxf", economy=True, title="", quick=False)
    assert (tmp_path / "here.dxf").read_bytes() == (tmp_path / "there.dxf").read_bytes()


def test_the_pdf_preview_has_a_visible_page_for_each_sheet(typed, tmp_path):
    options = {"unit": 20, "bed": "120x100", "preview": tmp_path / "look.pdf", "title": ""}
    report = write_cut(describe(typed(SMALL)), tmp_path / "kit.svg", **options)
    document = pypdfium2.PdfDocument((tmp_path / "look.pdf").read_bytes())
    assert len(document) == len(report.sheets) > 1
    assert "sheet 2 of" in document[1].get_textpage().get_text_range()
    pixels = np.asarray(document[0].render(scale=3).to_pil().convert("RGB")).astype(int)
    assert (pixels[..., 0] - pixels[..., 1] > 150).sum() > 1000


def test_sheets_are_written_together_and_stale_ones_are_named(typed, tmp_path):
    catalog, options = describe(typed(SMALL)), {"unit": 20, "bed": "120x100", "title": ""}
    (tmp_path / "kit-2.svg").mkdir()
    with pytest.raises(InputError, match=r"kit-2\.svg: is a folder"):
        write_cut(catalog, tmp_path / "kit.svg", **options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kit-2.svg", "puzzle.yaml"]
    (tmp_path / "kit-2.svg").rmdir()
    write_cut(catalog, tmp_path / "kit.svg", **options)
    with pytest.warns(InputWarning, match=r"earlier run: .*kit-1\.svg, .*kit-2\.svg"):
        write_cut(catalog, tmp_path / "kit.svg", title="")
    assert (tmp_path / "kit-2.svg").exists()


def test_the_fit_test_measures_a_kerf_other_than_the_one_assumed(tmp_path):
    write_fit_test(tmp_path / "fit.svg", kerf=0.1)
    cuts, real = read(tmp_path / "fit.svg").lines("cut"), 0.16
    faces = shapely.polygonize([shapely.union_all(cuts)]).geoms
    gauge = max(faces, key=lambda face: face.area).envelope
    faces = [face for face in faces if gauge.buffer(0.1).contains(face)]  # not the joint's parts
    plate, key, *strips = (burnt(face, real) for face in sorted(faces, key=lambda f: -f.area))

    def width(shape):
        return shape.bounds[2] - shape.bounds[0]

    assert doubled(cuts) < 0.5
    assert width(plate) == pytest.approx(100 + 0.1 - real, abs=0.01)
    assert (60 - sum(map(width, strips))) / 10 == pytest.approx(real, abs=0.001)
    left, _, right, bottom = plate.bounds
    slots = (shapely.LineString([(left, bottom - 5), (right, bottom - 5)]) - plate).geoms
    clearances = [(slot.length - width(key)) / 2 for slot in slots if slot.length > 1]
    assert clearances == pytest.approx([0.05 * n + real - 0.1 for n in range(7)], abs=0.002)
