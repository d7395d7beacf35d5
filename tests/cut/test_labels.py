"""A calendar's base, read back."""

import numpy as np
import pytest
import shapely
import svgelements
from cut_files import read, shape_of, write_cut
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely import affinity

from tilefolio.common.errors import InputError
from tilefolio.common.language import speaking
from tilefolio.generator import write_model
from tilefolio.generator.drawing.fonts import Font
from tilefolio.generator.drawing.naming import label_texts
from tilefolio.generator.parts.geometry import area_of
from tilefolio.generator.parts.lettering import label
from tilefolio.solver import describe

UNIT = 20
FRENCH = "Jan Fév Mar Avr Mai Juin Juil Aoû Sep Oct Nov Déc"


def squared(ink):
    left, top, right, bottom = ink.bounds
    width, height = right - left, bottom - top
    return affinity.affine_transform(
        ink, (1 / width, 0, 0, 1 / height, -left / width, -top / height)
    )


@pytest.mark.parametrize(
    ("name", "language", "words"),
    [
        ("calendar", "en", {0: "Jan", 11: "Dec", 12: "1", 42: "31"}),
        ("calendar-weekdays", "de", {2: "Mär", 4: "Mai", 11: "Dez", 21: "10", 43: "So", 49: "Sa"}),
    ],
)
def test_each_label_lies_in_its_own_cell(name, language, words, shapes, tmp_path):
    catalog, path = shapes(name), tmp_path / "base.svg"
    write_cut(catalog, path, parts="base", unit=UNIT, clearance=0.2, language=language)
    guide = max(read(path).lines("score"), key=lambda line: line.length)
    corner = np.add(guide.bounds[:2], 0.1) / UNIT
    cells = [shape_of(cell.path, UNIT, corner) for cell in catalog.board.cells]
    elements = svgelements.SVG.parse(str(path), ppi=25.4).elements()
    filled = (e for e in elements if isinstance(e, svgelements.Path) and e.fill.hexrgb == "#000000")
    inks = [shape_of(abs(each).d(), 1) for each in filled]
    assert len(inks) == len(cells)
    for index, cell in enumerate(cells):
        [ink] = filter(cell.buffer(-1).contains, inks)
        assert shapely.distance(ink.envelope.centroid, cell.centroid) < 0.08 * UNIT
        if index in words:
            wanted = squared(area_of(label(Font("bold"), words[index], (0, 0), 10)))
            assert (squared(ink) ^ wanted).area < 0.03, words[index]


def test_labels_typed_in_another_language_stay_as_they_are(typed):
    board = f"board: |\n  {FRENCH}\npieces: [{{name: I, shape: '######', copies: 2}}]"
    with speaking("fr"):
        assert list(label_texts(describe(typed(board))).values()) == FRENCH.split()


def font_with_a_square_for(character, path):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in (100, 700), (800, 700), (800, 0):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = dict.fromkeys((".notdef", "square"), pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): "square"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 100)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "Square", "styleName": "Regular", "psName": "Square"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return path


def test_a_label_is_engraved_whole_or_refused(typed, tmp_path):
    catalog = describe(
        typed("board: 1x2\nlabels: {1月: [1, 1], Feb: [1, 2]}\npieces: [{name: I, shape: '##'}]")
    )
    font = font_with_a_square_for("月", tmp_path / "own.ttf")
    for write, path in (write_cut, tmp_path / "kit.svg"), (write_model, tmp_path / "kit.3mf"):
        with pytest.raises(InputError, match=r"U\+6708.*`font="):
            write(catalog, path, title="")
        assert not path.exists()
        write(catalog, path, title="", font=font)
    elements = svgelements.SVG.parse(str(tmp_path / "kit.svg")).elements()
    filled = [e for e in elements if isinstance(e, svgelements.Path) and e.fill.hexrgb == "#000000"]
    assert sorted(len(shape_of(abs(each).d(), 1).geoms) for each in filled) == [2, 3]


def test_the_report_says_what_the_labels_are_in_each_format(typed, tmp_path):
    labelled = describe(
        typed("board: 1x2\nlabels: {Jan: [1, 1]}\npieces: [{name: I, shape: '##'}]")
    )
    svg, dxf = (
        str(write_cut(labelled, tmp_path / name, machine="k40", parts="base"))
        for name in ("kit.svg", "kit.dxf")
    )
    assert "areas filled" in svg and "Raster Engrave" in svg
    assert "closed outlines" in dxf and "filled" not in dxf and "Raster" not in dxf
    assert "Raster" not in str(
        write_cut(labelled, tmp_path / "a.svg", machine="k40", parts="pieces")
    )
