"""Models, read back by trimesh and put together as their solutions say."""

import itertools
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import trimesh
from cut_files import Kit, overlap
from manifold3d import Manifold, Mesh64
from samples import sample

from tilefolio.catalog.space import board_points
from tilefolio.generator import write_model
from tilefolio.generator.parts.space import from_above

UNIT, CLEARANCE, FLOOR = 15, 0.4, 2
BED = "500x500"


def read(path):
    """Each part as it stands on the bed, by its name, once it is known to be printable."""
    scene = trimesh.load(path)
    assert scene.units == "millimeter"
    for mesh in scene.geometry.values():
        assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
        assert len(solid(mesh).decompose()) == 1
        assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.001)
    return scene


def modelled(name, folder, **options):
    options = {"unit": UNIT, "clearance": CLEARANCE, "bed": BED, "title": "", **options}
    write_model(sample(name), folder / "kit.3mf", **options)
    return sample(name), read(folder / "kit.3mf")


def solid(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))


def section(mesh, height):
    """From above, with y down as on a page."""
    shape = shapely.Polygon()
    for ring in solid(mesh).slice(height).to_polygons():
        shape ^= shapely.Polygon(ring * (1, -1))
    return shape


def cube_centres(mesh):
    counts, body = np.rint(mesh.extents / UNIT).astype(int), solid(mesh)
    spots = mesh.bounds[0] + (UNIT - CLEARANCE) / 2 + UNIT * np.array(list(np.ndindex(*counts)))
    return np.array(
        [at for at in spots if (body ^ Manifold.cube((1, 1, 1)).translate(at)).volume()]
    )


def ball_centres(mesh):
    """Of a piece that lies flat, from its balls' highest points."""
    tops = mesh.vertices[mesh.vertices[:, 2] > mesh.bounds[1, 2] - 0.001]
    return tops - (0, 0, (UNIT - CLEARANCE) / 2)


def laid(mesh, centres, wanted):
    """The piece turned, and never mirrored, so that its cells are those wanted."""
    assert len(centres) == len(wanted)
    own, target = centres - centres.mean(axis=0), wanted - wanted.mean(axis=0)
    for order in map(list, itertools.permutations(range(len(own)))):
        left, _, right = np.linalg.svd(target[order].T @ own)
        turn = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
        if np.allclose(own @ turn.T, target[order], atol=0.01):
            return solid(mesh).transform(np.c_[turn, wanted.mean(0) - turn @ centres.mean(0)])
    raise AssertionError("the piece has another shape, size or hand")


def assembled(catalog, scene, holder, centres_of, lift=0.0):
    """The holder, and the last solution's pieces standing in the middle of it."""
    points = board_points(catalog) * UNIT
    bottom = points[points[:, 2] == 0]
    points[:, :2] += (scene.geometry[holder].bounds.mean(0) - (bottom.min(0) + bottom.max(0)) / 2)[
        :2
    ]
    points[:, 2] += FLOOR + UNIT / 2 + lift
    pieces = []
    for placement in map(catalog.placements.__getitem__, catalog.solutions[-1]):
        mesh = scene.geometry[f"piece {catalog.glyphs[placement.glyph].piece}"]
        pieces.append(laid(mesh, centres_of(mesh), points[list(placement.cells)]))
    return solid(scene.geometry[holder]), pieces


def assert_snug(holder, pieces):
    for one, other in itertools.combinations([holder, *pieces], 2):
        assert (one ^ other).volume() < 1e-6
    for step in np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1)]):
        assert any((each.translate(step * 2 * CLEARANCE) ^ holder).volume() > 1 for each in pieces)


def test_soma_fills_its_box_and_the_lid_goes_over_it(tmp_path):
    catalog, scene = modelled("soma", tmp_path, parts="all", border=3)
    parts = scene.geometry
    assert sorted(parts["piece L"].extents) == pytest.approx(np.array([1, 2, 3]) * UNIT - CLEARANCE)
    assert parts["box"].extents == pytest.approx([3 * UNIT + 6, 3 * UNIT + 6, 3 * UNIT + FLOOR])
    box, pieces = assembled(catalog, scene, "box", cube_centres)
    assert_snug(box, pieces)
    assert max(each.bounding_box()[5] for each in pieces) <= parts["box"].bounds[1, 2]
    [hollow] = section(parts["lid"], parts["lid"].extents[2] / 2).interiors
    assert np.ptp(hollow.coords, axis=0) == pytest.approx(3 * UNIT + 6 + 2 * CLEARANCE, abs=0.02)


@pytest.mark.parametrize(("thickness", "clearance"), [(6, 0.3), (2, 0.1), (14, 0.6)])
def test_a_lid_snaps_onto_a_flat_tray(tmp_path, thickness, clearance):
    options = {"parts": "tray,lid", "thickness": thickness, "clearance": clearance, "title": ""}
    write_model(sample("disc-flower"), tmp_path / "kit.3mf", bed="400x400", **options)
    meshes = trimesh.load(tmp_path / "kit.3mf").geometry
    tray, lid = (solid(meshes[name]) for name in ("tray", "lid"))
    lid = lid.rotate((0, 180, 0))
    (*middle, _), (*own, _) = (np.reshape(x.bounding_box(), (2, 3)).mean(0) for x in (tray, lid))
    resting = FLOOR + thickness + 1.6 - lid.bounding_box()[5]  # on the pieces
    lid = lid.translate((*np.subtract(middle, own), resting))
    assert lid.bounding_box()[2] > 0
    assert (lid ^ tray).volume() < 0.01
    assert (lid.translate((0, 0, 0.7)) ^ tray).volume() > 0.5


def test_a_figure_stands_on_its_base(tmp_path):
    catalog, scene = modelled("soma-figures", tmp_path)
    holder = next(name for name in scene.geometry if not name.startswith("piece"))
    assert_snug(*assembled(catalog, scene, holder, cube_centres))


def test_a_pyramid_of_balls_sits_in_its_seats(tmp_path):
    catalog, scene = modelled("kanoodle-pyramid", tmp_path)
    assert_snug(*assembled(catalog, scene, "base", ball_centres, lift=CLEARANCE / 2))


@pytest.mark.parametrize("name", ["calendar", "tangram-square", "tetrakites", "disc-flower"])
def test_flat_pieces_fill_their_tray_with_the_clearance_between_them(name, tmp_path):
    catalog, scene = modelled(name, tmp_path, unit=20, thickness=5)
    kit = Kit(catalog := from_above(catalog), [], 20, 0, CLEARANCE)
    for node in scene.graph.nodes_geometry:
        mesh = scene.geometry[part := scene.graph[node][1]]
        assert part == "tray" or mesh.extents[2] == pytest.approx(5, abs=0.002)
        kit.parts.append(section(mesh, FLOOR + 1))
    placements = [catalog.placements[index] for index in catalog.solutions[0]]
    assert len(kit.parts) == len(placements) + 1
    whole = kit.tray() + kit.pieces(placements)
    assert overlap(whole) < 0.01
    assert abs(kit.gaps(placements, whole) - CLEARANCE).max() < 0.03


def test_the_command_sets_parts_apart_on_the_bed_and_stl_agrees(run, tmp_path):
    for file in "kit.3mf", "kit.stl":
        assert run("model", "soma", "-o", tmp_path / file, "--bed", "200x180").returncode == 0
    placed, whole = read(tmp_path / "kit.3mf").dump(), trimesh.load(tmp_path / "kit.stl")
    assert whole.is_watertight and len(solid(whole).decompose()) == len(placed) == 8
    assert whole.volume == pytest.approx(sum(mesh.volume for mesh in placed), rel=1e-4)
    assert (whole.bounds[0, :2] > 2.9).all() and (whole.bounds[1, :2] < (197.1, 177.1)).all()
    for one, other in itertools.combinations([section(mesh, 1) for mesh in placed], 2):
        assert one.distance(other) > 2.9


def test_colours_are_written_as_slicers_read_them(tmp_path):
    """Bambu Studio and OrcaSlicer take an object's colour group; PrusaSlicer, its extruder."""
    write_model(sample("tangram-square"), path := tmp_path / "kit.3mf", parts="pieces")
    text = zipfile.ZipFile(path).read("3D/3dmodel.model")
    model = ElementTree.fromstring(text)
    groups = {
        group.get("id"): [each.get("color") for each in group]
        for group in model.iterfind(".//{*}colorgroup")
    }
    objects = {each.get("name"): each.get("pid") for each in model.iterfind(".//{*}object")}
    assert b"<m:colorgroup" in text and all(len(colours) == 1 for colours in groups.values())
    assert len({groups[number][0] for number in objects.values()}) == len(objects) == 5
    if shutil.which("prusa-slicer"):
        words = "prusa-slicer", "--export-3mf", "--dont-arrange", "-o", tmp_path / "back.3mf", path
        subprocess.run(words, check=True, capture_output=True)
        path = tmp_path / "back.3mf"
    config = ElementTree.fromstring(zipfile.ZipFile(path).read("Metadata/Slic3r_PE_model.config"))
    settings = [{m.get("key"): m.get("value") for m in each.findall("metadata")} for each in config]
    assert len(settings) == 7 and all(
        objects[each["name"]] == each["extruder"] for each in settings
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tangram-square --parts box", "only a block of cubes has a box"),
        ("soma --parts base,lid", "takes no lid"),
        ("soma --thickness 4", "--thickness has no effect"),
        ("tangram-square --chamfer 3", "The most is 1.5 mm"),
        ("kanoodle-pyramid --notches 2", "--notches has no effect"),
        ("--fit-test --thickness 4", "--thickness"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(words, message, run, tmp_path):
    done = run("model", *words.split(), "-o", tmp_path / "kit.3mf")
    assert done.returncode == 2 and message in done.stderr and not list(tmp_path.iterdir())


def test_a_box_and_a_lid_come_when_they_are_asked_for(tmp_path):
    [plate] = write_model(sample("soma"), tmp_path / "kit.stl", parts="box,lid", title="").plates
    assert sorted(plate.parts) == ["box", "lid"]
