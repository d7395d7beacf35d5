"""Split pieces, one file for each shape, and the assembled puzzle, read back by trimesh."""

import random
from pathlib import Path

import numpy as np
import pytest
import trimesh

from tilefolio import products
from tilefolio.common.errors import InputError
from tilefolio.generator.model import solids
from tilefolio.generator.model.joints import Joint, on_the_bed, parts_in_place
from tilefolio.generator.model.plates import Body
from tilefolio.generator.model.splitting import is_lifted, split_piece

OVERHANG = Path(__file__).parent.parent / "cases/apart/overhang.yaml"
JOINT = Joint(18, 0.1)


def needs_support(mesh):
    """Whether a face looks down by more than 45°, other than on the bed or in a shallow groove."""
    heights = mesh.triangles[:, :, 2].max(axis=1)
    edges = np.linalg.norm(mesh.triangles - np.roll(mesh.triangles, 1, axis=1), axis=2)
    widths = 2 * mesh.area_faces / edges.max(axis=1)
    return bool(((mesh.face_normals[:, 2] < -0.72) & (heights > 0.6) & (widths > 1)).any())


def bodies(mesh):
    """For closed surfaces without handles, by Euler's formula."""
    return mesh.euler_number // 2


def tangle(seed):
    chance, cubes = random.Random(seed), [(0, 0, 0)]
    while len(set(cubes)) < 12:
        cube = list(chance.choice(cubes))
        cube[chance.randrange(3)] += chance.choice((-1, 1))
        cubes.append(tuple(cube))
    return frozenset(cubes)


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_split_parts_print_flat_and_rejoin_to_the_piece(seed):
    split = split_piece(cubes := tangle(seed))
    piece = solids.cubes(np.array(sorted(cubes), float), 18, 0.3, 0.5)
    parts = list(parts_in_place(piece, split, JOINT, 0.3))
    assert len(parts) > 1 and len(split.joints) >= len(parts) - 1
    joined = solids.fused(parts)
    assert sum(part.volume() for part in parts) == pytest.approx(joined.volume())
    assert (joined - piece).volume() == pytest.approx(0, abs=1e-3)
    hollows = 2 * len(split.joints) * JOINT.socket().trim_by_plane((0, 0, 1), 0).volume()
    assert (piece - joined).volume() == pytest.approx(hollows, rel=0.02)
    for index, (part, up) in enumerate(zip(parts, split.ups, strict=True)):
        mesh = trimesh.Trimesh(*Body("", on_the_bed(part, up)).mesh)
        assert mesh.is_watertight
        assert not needs_support(mesh) and not is_lifted(split, index)


def test_a_pin_fits_its_sockets_and_its_barbs_catch():
    socket = JOINT.socket()
    hollow = socket + socket.rotate((180, 0, 0))
    pin = JOINT.pin()
    pin = pin.translate((0, 0, -pin.bounding_box()[5] / 2)).rotate((0, 90, 45))
    assert (pin - hollow).volume() < 0.05
    assert (pin.translate((0, 0, 1)) - hollow).volume() > 0.5


def test_a_split_kit_has_one_file_for_each_shape(tmp_path):
    assert "supports on" in str(products.make_model(OVERHANG, tmp_path / "a.stl", parts="pieces"))
    made = products.make_model(
        OVERHANG, tmp_path / "b.stl", parts="pieces", split=True, separate=True
    )
    assert "No part needs support" in str(made) and "× 20" in str(made)
    meshes = [trimesh.load(path) for path in made.files]
    assert len(meshes) == 4  # two parts, their pin, and the cube
    assert all(mesh.is_watertight and bodies(mesh) == 1 for mesh in meshes)
    assert not any(map(needs_support, meshes))
    with pytest.raises(InputError, match="snap joints need cubes of 12 mm"):
        products.make_model(OVERHANG, tmp_path / "c.stl", split=True, unit=8)


def test_the_assembled_puzzle_fills_its_shape(tmp_path):
    products.make_model("soma", path := tmp_path / "a.stl", assembled=True, unit=10)
    mesh = trimesh.load(path)
    assert bodies(mesh) == 7 and mesh.extents == pytest.approx([29.7] * 3)
