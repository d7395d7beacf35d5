"""The box, built in three dimensions from what the beam leaves of its cut file.

Nothing here knows where the writer meant a part to go. Each is found by its size, and turned until
it fits, as a maker would.
"""

import itertools

import numpy as np
import pypdfium2
import pytest
import shapely
from cut_files import burnt, parts_of, read
from manifold3d import CrossSection, Manifold, OpType
from shapely import affinity

from tilefolio.generator import write_cut, write_fit_test
from tilefolio.products import make_cut
from tilefolio.solver import describe

TOUCH = 0.03  # mm³: what rounding in a file can leave between two parts that only touch
X, Y, Z = np.eye(3)


def size(part):
    return np.subtract(part.bounds[2:], part.bounds[:2])


def finished(path, kerf):
    """The parts that the beam leaves, lying with their longer side along x, from the origin."""
    found = []
    for part in parts_of(read(path)):
        part = burnt(part, kerf)
        sides = np.diff(shapely.get_coordinates(part.exterior), axis=0) @ (1, 1j)
        part = affinity.rotate(part, -np.angle(max(sides, key=abs), deg=True))
        part = affinity.rotate(part, 90 * (size(part)[1] > size(part)[0]))
        found.append(affinity.translate(part, -part.bounds[0], -part.bounds[1]))
    return found


def block(corner, sides):
    return Manifold.cube(sides).translate(corner)


def ways(part, ply, along, up, corner):
    """The part as a solid from this corner, each way round and each way up."""
    rings = shapely.get_rings(shapely.orient_polygons(part))
    flat = CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings]).extrude(ply)
    for a, b in itertools.product((1, -1), repeat=2):
        solid = flat.transform(np.c_[a * along, b * up, np.cross(a * along, b * up), np.zeros(3)])
        yield solid.translate(np.subtract(corner, solid.bounding_box()[:3]))


def overlap(solid, others):
    return sum((solid ^ other).volume() for other in others)


class Built:
    def __init__(self, path, ply, kerf):
        loose, self.fixed = finished(path, kerf), []
        assert len(loose) == 10

        def take(count, key):
            loose.sort(key=key)
            return [loose.pop() for _ in range(count)]

        [lid] = take(1, lambda part: len(part.interiors))
        strips = take(4, lambda part: part.area / part.envelope.area)
        rails, liners = np.reshape(sorted(strips, key=lambda part: part.area), (2, 2))
        lid = affinity.rotate(lid, 90 * (np.argmax(size(lid.interiors[0])) == 0))  # grip across
        wanted = size(lid) + np.array([ply, 2 * ply])
        [floor] = take(1, lambda part: -abs(size(part) - sorted(wanted, reverse=True)).sum())
        floor = affinity.rotate(floor, 90 * (wanted[1] > wanted[0]))
        sides = take(2, lambda part: -abs(size(part)[0] - size(floor)[0]))
        high, low = sorted(loose, key=lambda part: -part.area)
        (length, width), height = size(floor), size(sides[0])[1]

        def fit(options):
            self.fixed.append(min(options, key=lambda each: overlap(each, self.fixed)))

        fit(ways(floor, ply, X, Y, (0, 0, 0)))
        for end, x in (high, 0), (low, length - ply):
            level = abs(size(end)[0] - width) < 0.02
            fit(ways(end, ply, *((Y, Z) if level else (Z, Y)), (x, 0, 0)))
        for side, y in zip(sides, (0, width - ply), strict=True):
            fit(ways(side, ply, X, Z, (0, y, 0)))
        self.shell = Manifold.batch_boolean(self.fixed, OpType.Add)
        for liner, rail, y in zip(liners, rails, (ply, width - 2 * ply), strict=True):
            fit(ways(liner, ply, X, Z, (ply, y, ply)))
            fit(ways(rail, ply, X, Z, (ply, y, height - size(rail)[1])))
        self.outside, self.level = (length, width, height), ply + size(liners[0])[1]
        self.lid = next(ways(lid, ply, X, Y, (ply, (width - size(lid)[1]) / 2, self.level)))

    def holds(self, sides, ply):
        corner = (np.subtract(self.outside, sides) / 2 * (1, 1, 0)) + ply * Z
        return overlap(block(corner, sides), [*self.fixed, self.lid]) < TOUCH


@pytest.mark.parametrize(
    ("name", "thickness", "kerf", "ending", "options"),
    [
        ("calendar", 3, 0.2, "svg", {}),
        ("yasumi-6x10", 2.7, 0, "dxf", {"insert_depth": 0}),
        ("disc-flower", 6, 0.5, "svg", {"insert_size": "90x200", "insert_depth": 25}),
        ("soma", 4.2, 0.12, "svg", {}),
        ("soma", 1.5, 0.3, "svg", {"insert_depth": 0}),
    ],
)
def test_the_box_goes_together(shapes, tmp_path, name, thickness, kerf, ending, options):
    path, ply = tmp_path / f"box.{ending}", thickness
    report = write_cut(
        shapes(name), path, parts="box", thickness=ply, kerf=kerf, quick=True, title="", **options
    )
    box = Built(path, ply, kerf)
    length, width, _ = box.outside
    for first, second in itertools.combinations([*box.fixed, box.lid], 2):
        assert (first ^ second).volume() < TOUCH

    # The joints close: up to the low end's top, all that is missing from a seamless box is the
    # beam's reach into each inside corner, and a thousandth of a millimetre along the joints.
    top = box.fixed[2].bounding_box()[5]
    seamless = block((0, 0, 0), (length, width, top))
    seamless -= block((ply, ply, ply), (length - 2 * ply, width - 2 * ply, top))
    assert box.level - 0.5 < top <= box.level
    corners = 24 + (length + width) / 2
    assert (seamless - box.shell).volume() < ply * corners * (0.008 + 0.3 * kerf**2)

    # The lid slides all the way out, and goes no other way.
    for way in np.linspace(0, length, 6):
        assert overlap(box.lid.translate(way * X), box.fixed) < TOUCH
    assert overlap(box.lid.translate(0.1 * (Y + Z)), box.fixed) < TOUCH
    for way in Z, -Z, Y, -Y, -X:
        assert overlap(box.lid.translate(0.5 * way), box.fixed) > 1

    # The puzzle stands on its base, and the cards lie on top of it.
    puzzle = ply + (3 * report.unit if name == "soma" else ply)
    depth = options.get("insert_depth", 12)
    assert box.holds((*sorted(report.tray, reverse=True), puzzle + depth), ply)
    if depth:
        assert box.holds((*((200, 90) if options else (148, 105)), puzzle + depth), ply)
    assert not box.holds((10, 10, puzzle + depth + 4), ply)


def test_a_grip_makes_each_finger_that_much_wider_than_its_notch(shapes, tmp_path):
    options = {"parts": "box", "joint_grip": 0.2, "quick": True, "title": ""}
    write_cut(shapes("soma"), tmp_path / "box.svg", **options)
    floor, _, _, side, *_ = Built(tmp_path / "box.svg", 3, 0.2).fixed
    pressed = [each.bounding_box() for each in (floor ^ side).decompose() if each.volume() > 0.1]
    assert len(pressed) > 8
    assert [box[3] - box[0] for box in pressed] == pytest.approx([0.1] * len(pressed), abs=0.01)


def test_pieces_that_are_left_over_have_room_too(typed, tmp_path):
    levels = []
    for copies in 2, "0-12":
        puzzle = typed(f"board: 2x2\npieces: [{{shape: '##', copies: {copies}}}]")
        options = {"parts": "box", "insert_depth": 0, "quick": True, "title": "", "unit": 20}
        write_cut(describe(puzzle), tmp_path / "box.svg", **options)
        levels.append(Built(tmp_path / "box.svg", 3, 0.2).level)
    # At most 4 of the 10 spare dominoes lie side by side in a box for this 64 mm tray.
    assert levels[0] < 3 * (1 + 2 + 3) <= levels[1]


def test_the_diagram_comes_with_the_box(tmp_path):
    made = make_cut("soma", tmp_path / "kit.svg", parts="box", quick=True)
    assert [file.name for file in made.files] == ["kit.svg", "kit-assembly.pdf"]
    [page] = pypdfium2.PdfDocument(made.files[1])
    assert "slide the lid in" in " ".join(page.get_textpage().get_text_range().split())
    assert len(list(page.get_objects())) > 100


def test_the_fit_test_has_the_joint(tmp_path):
    write_fit_test(tmp_path / "fit.svg", kerf=0.15, thickness=4)
    cuts = [line for line in read(tmp_path / "fit.svg").lines("cut") if line.is_closed]
    parts = [burnt(shapely.Polygon(line), 0.15) for line in cuts]
    finger, comb = sorted((p for p in parts if abs(size(p) - 18).min() < 0.01), key=shapely.area)

    def gaps(part):
        return [size(gap) for gap in shapely.get_parts((part.envelope - part).buffer(-0.2))]

    notches = sorted((sorted(gap + 0.4) for gap in gaps(comb)), reverse=True)
    expected = [(4, 8 - 0.05 * step) for step in range(6)]
    assert np.sort(notches, axis=0) == pytest.approx(np.sort(expected, axis=0), abs=0.01)
    assert np.add(gaps(finger), 0.4) == pytest.approx(np.full((2, 2), 4), abs=0.01)
