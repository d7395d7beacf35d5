"""Pictures, judged by their pixels, and the things in them, judged as solids."""

import itertools
from pathlib import Path

import numpy as np
import pytest
import shapely
from manifold3d import Manifold
from PIL import Image

from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.generator import write_picture
from tilefolio.generator.drawing.raster import Raster
from tilefolio.generator.picture.arrangement import arranged
from tilefolio.generator.picture.finishes import Acrylic
from tilefolio.generator.picture.kits import FinishedCut, FinishedModel
from tilefolio.generator.picture.rendering import render
from tilefolio.generator.picture.scene import Thing
from tilefolio.products import make_picture
from tilefolio.solver import load_puzzle, solve

BRAND = Path(__file__).parents[2] / "books" / "example-brand.yaml"
SMALL = {"pixels": 200, "title": "", "parts": "pieces,tray"}


def pixels(path):
    return np.asarray(Image.open(path), int)


def test_the_raster_finds_the_nearest_triangle_at_each_pixel():
    triangles = np.random.default_rng(0).uniform((-9, -9, 0.1), (49, 39, 0.9), (30, 3, 3))
    y, x = np.mgrid[:30, :40]
    nearness = np.zeros((31, 30, 40))
    for index, corners in enumerate(triangles, 1):
        outline = shapely.Polygon(corners[:, :2])
        a, b, c = np.linalg.solve(np.c_[corners[:, :2], np.ones(3)], corners[:, 2])
        if not outline.exterior.is_ccw:
            nearness[index] = (a * x + b * y + c) * shapely.contains_xy(outline, x, y)
    assert (Raster(triangles).seen((40, 30)) == nearness.argmax(axis=0) - 1).all()
    assert Raster(triangles).nearness((40, 30)) / 65536 == pytest.approx(nearness.max(0), abs=1e-4)


def test_a_thing_casts_a_soft_shadow_away_from_the_lamp():
    post = Thing("post", Manifold.cube((10, 10, 15)), Acrylic("#ff0000"))
    marks = [Manifold.cube((1, 1, 0.1)).translate((x, 30, 0)) for x in (-40, 49)]
    things = [post, *(Thing("mark", each, Acrylic("#0000ff")) for each in marks)]
    picture = np.asarray(render(things, 400, 80, "#e0e0e0", Context()), int)
    rows, columns = np.nonzero(picture[..., 0] > picture[..., 1] + 80)
    row = picture[rows.max() - 25, :, 1]
    left, right = row[: columns.min() - 2], row[columns.max() + 3 :]
    assert right[0] < left[-1] - 40 and right[-1] > 200
    assert np.abs(np.diff(right)).max() <= 6
    # The post's edge has shades between its own and the table's.
    assert ((picture[..., 1] > 70) & (picture[..., 0] > picture[..., 1] + 30)).sum() > 30


@pytest.mark.parametrize(
    ("name", "member", "plastic"),
    [
        ("calendar", "May 1", False),
        ("kwazy-quilt", None, False),
        ("didom-dodecagon", None, True),
        ("tangram-square", None, False),
        ("t-puzzle", None, False),
        ("soma", None, False),
        ("soma", None, True),
        ("kanoodle-pyramid", None, True),
    ],
)
def test_every_piece_is_there_and_nothing_collides(name, member, plastic):
    catalog, options = solve(load_puzzle(name, member=member), limit=1), {"title": ""}
    kit = FinishedModel(catalog, options) if plastic else FinishedCut(catalog, options, True)
    things = arranged(kit, catalog.solutions[0], 2, 40, 0)
    names = sorted(each.name for each in things if each.name.startswith("piece "))
    assert names == sorted(f"piece {p.name}" for p in catalog.pieces for _ in range(p.copies))
    solids = [each.solid.transform(each.pose[:3]) for each in things]
    assert min(each.bounding_box()[2] for each in solids) == pytest.approx(0, abs=0.01)
    for first, second in itertools.combinations(solids, 2):
        assert (first ^ second).volume() < 0.01


def test_cubes_show_their_marks(tmp_path):
    (file := tmp_path / "puzzle.yaml").write_text(
        "grid: cube\nboard: 1x1x3\npieces: [{shape: ['###'], marks: ['A.A']}]"
    )
    catalog = solve(load_puzzle(file))
    kit = FinishedCut(catalog, {"title": "", "parts": "pieces"}, True)
    piece = kit.loose(catalog.pieces[0].name)
    first, second = (each.centroid for each in piece.engraving.geoms)
    assert first.distance(second) == pytest.approx(2 * kit.tray.unit)
    assert kit.placed(catalog.solutions[0][0]).engraving


@pytest.mark.parametrize(
    ("text", "member"),
    [
        ("board: 2x3\npieces: ['##/#.', '#./##']", None),
        ("grid: cube\nboard: 2x2x2\npieces: [['##/#.', '#./..'], ['##/#.', '#./..']]", None),
        ("board: 3x20\npieces: pentominoes", None),  # its two solutions are much alike
        ("calendar", "Oct 6"),
        ("soma-figures", None),
    ],
)
def test_a_picture_gives_no_rare_solution_away(tmp_path, text, member):
    (file := tmp_path / "puzzle.yaml").write_text(text)
    options = {**SMALL, "member": member}
    with Context(warning=lambda _: None) as context:
        for name, unsolved in ("usual", False), ("empty", True):
            puzzle, path = file if ":" in text else text, tmp_path / f"{name}.png"
            made = make_picture(puzzle, path, unsolved=unsolved, context=context, **options)
            assert "no piece is laid" in made.report
    assert (pixels(tmp_path / "usual.png") == pixels(tmp_path / "empty.png")).all()


def test_a_number_of_loose_pieces_is_refused_where_all_are_loose(tmp_path):
    with pytest.raises(InputError, match="every piece is loose"):
        make_picture("t-puzzle", tmp_path / "a.png", loose=1, **SMALL)


def test_a_calendar_shows_a_date_that_has_many_solutions(tmp_path):
    made = make_picture("calendar", tmp_path / "a.png", **SMALL)
    assert made.report.endswith("200 x 150 pixels, in wood")


def test_the_finish_the_table_and_the_brand_show(tmp_path, solved):
    def shown(**options):
        write_picture(solved("disc-flower"), tmp_path / "a.png", **SMALL | options)
        return pixels(tmp_path / "a.png").reshape(-1, 3)

    def share(picture, colour):
        return (np.abs(picture - colour).max(axis=1) < 22).mean()

    wood, branded = shown(), shown(finish="acrylic", brand=BRAND, background="white")
    teal = (0x17, 0x45, 0x48)
    assert share(wood, (0xE3, 0xC0, 0x8E)) > 0.05 and share(wood, teal) == 0
    assert share(branded, teal) > 0.03 and branded[0].min() > 240


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("soma --finish oak", "no finish 'oak'"),
        ("soma --background woody", "--background"),
        ("soma --pixels 90000", "from 200 to 8,000"),
        ("soma --finish plastic --insert-depth 4", "no effect in plastic"),
        ("kanoodle-pyramid --finish wood --unsolved", "--finish plastic"),
    ],
)
def test_bad_options_get_one_message(run, tmp_path, words, cause):
    done = run("picture", *words.split(), "-o", tmp_path / "a.png")
    assert done.returncode == 2 and cause in done.stderr
    assert not list(tmp_path.iterdir())
