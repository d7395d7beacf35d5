import json
from collections import Counter

import pypdf
import pytest
import shapely

from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.census import census
from tilefolio.solver.placements.dom.convex import convex_forms


def test_the_forms():
    forms = convex_forms(52)
    by_corners = Counter(map(len, forms))
    assert [by_corners[n] for n in range(4, 13)] == [29, 94, 302, 429, 357, 145, 57, 3, 2]
    assert len(forms) == 1418
    for form in map(shapely.Polygon, forms):
        assert form.area == form.convex_hull.area == 52


def test_nine_tetragons_are_solvable_as_the_source_found(run, tmp_path):
    result = run("census", "--corners", 4, "-o", tmp_path / "four.json")
    assert result.returncode == 0
    assert result.stdout.splitlines()[1].split() == ["4", "29", "9"]
    data = json.loads((tmp_path / "four.json").read_text())
    assert data["by_corners"] == [{"corners": 4, "forms": 29, "solvable": 9}]
    assert not data["complete"]
    for form in data["forms"]:
        if not form["solvable"]:
            assert form["structures"] == form["exhausted"] + sum(form["rejected"].values())
            continue
        assert set(Counter(piece["piece"] for piece in form["solution"]).values()) == {2}
        pieces = [shapely.Polygon(piece["corners"]) for piece in form["solution"]]
        assert [piece.area for piece in pieces] == pytest.approx([2] * 26)
        union = shapely.union_all(pieces, grid_size=1e-6)
        assert union.symmetric_difference(shapely.Polygon(form["corners"])).area < 1e-4
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "four.pdf").pages)
    assert "Only some of the forms" in " ".join(text.split())


def test_the_same_bytes_on_any_number_of_threads(tmp_path):
    for jobs in (1, 3):
        census(jobs, start=1417).write(tmp_path / f"{jobs}.json")
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "3.json").read_bytes()


def test_an_empty_choice_is_refused():
    with pytest.raises(InputError, match="from 1 to 1418"):
        census(corners=3)


def test_the_output_is_checked_before_the_search(run, tmp_path):
    result = run("census", "-o", tmp_path / "census.txt")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
