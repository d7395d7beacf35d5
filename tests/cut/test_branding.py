"""A brand on trays and lids, read back from the files."""

from pathlib import Path

import pytest
import shapely
import svgelements
from cut_files import parts_of, read

from tilefolio.common.errors import InputError
from tilefolio.generator import write_cut, write_model

BRAND = Path(__file__).parents[2] / "books" / "example-brand.yaml"


def engravings(path):
    """The box round each filled path."""
    elements = svgelements.SVG.parse(str(path), ppi=25.4).elements()
    paths = (each for each in elements if isinstance(each, svgelements.Path))
    return [shapely.box(*each.bbox()) for each in paths if each.fill.value is not None]


@pytest.mark.parametrize(("parts", "rows"), [("tray", 1), ("lid", 4)])
def test_a_brand_is_engraved_within_its_part(shapes, tmp_path, parts, rows):
    path = tmp_path / "kit.svg"
    write_cut(shapes("yasumi-6x10"), path, parts=parts, brand=BRAND, quick=True)
    file, marks = read(path), engravings(path)
    cuts = [("cut", line) for line in file.lines("cut") if line.length > 300]
    [part] = parts_of(file._replace(strokes=cuts))
    scores = shapely.union_all(file.lines("score"))
    assert len(marks) == rows  # on a lid: the logo, the name, the address and the notice
    assert shapely.union_all(marks).area == pytest.approx(sum(mark.area for mark in marks))
    assert all(part.contains(mark) and not mark.intersects(scores) for mark in marks)


@pytest.mark.parametrize("parts", ["tray", "lid"])
def test_a_brand_is_sunk_into_a_model(shapes, tmp_path, parts):
    plain, branded = (
        write_model(shapes("yasumi-6x10"), tmp_path / "kit.stl", parts=parts, title="", brand=brand)
        for brand in (None, BRAND)
    )
    assert 10 < plain.plates[0].volume - branded.plates[0].volume < 1000


def test_what_has_no_room_is_refused(shapes, tmp_path):
    with pytest.raises(InputError, match="no room for the brand's"):
        write_cut(shapes("soma"), tmp_path / "kit.svg", parts="lid", brand=BRAND, quick=True)
    with pytest.raises(InputError, match="without a tray"):
        write_cut(shapes("soma"), tmp_path / "kit.svg", parts="pieces", brand=BRAND)
