"""Read back and burnt, the files give pieces that fit the tray only in solutions."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest
import shapely
import yaml
from cut_files import Kit, burnt, doubled, overlap, parts_of, read, shape_of, write_cut
from samples import sample
from shapely import affinity

from tilefolio.catalog.model import Glyph, Piece
from tilefolio.catalog.space import STEPS
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.generator.parts.sizing import THINNEST, heart
from tilefolio.generator.parts.space import from_above
from tilefolio.solver import describe, load_puzzle, solve
from tilefolio.solver.puzzlefile.loading import bundled_names, bundled_text

FLAT = [
    name for name in bundled_names() if yaml.safe_load(bundled_text(name)).get("grid") not in STEPS
]
RING = """
board: "#####.##/#####.##/#####.../####...."
pieces:
  - {name: ring, shape: "###/#.#/###"}
  - {name: dot, shape: "#", copies: 1-2}
  - {name: two, shape: "##", copies: any}
"""


def assert_fits(catalog, files, unit, kerf, clearance, solutions):
    kit = Kit(catalog, files, unit, kerf, clearance)
    tray = kit.tray()
    assert solutions
    for solution in solutions:
        placements = [catalog.placements[index] for index in solution]
        laid = tray + kit.pieces(placements)
        assert overlap(laid) < 0.003 * len(laid) + (0 if clearance else 0.002 * laid[0].length)
        gaps = kit.gaps(placements, laid)
        assert len(gaps) > len(placements)
        assert np.abs(gaps - clearance).max() < 0.02


@pytest.mark.parametrize("name", FLAT)
def test_every_flat_bundled_puzzle_assembles(name, tmp_path):
    catalog = sample(name)
    for file, solution in ("kit.svg", 0), ("kit.dxf", len(catalog.solutions) - 1):
        report = write_cut(catalog, tmp_path / file, parts="pieces,tray", unit=20, labels=False)
        assert_fits(from_above(catalog), report.files, 20, 0.2, 0.15, [catalog.solutions[solution]])


def test_a_square_on_its_corner_is_laid_on_a_side_but_a_figure_stays_upright(tmp_path):
    for member, sides in ("square", [20 * 8**0.5] * 2), ("sailboat", [80, 80]):
        catalog = solve(load_puzzle("tangram", member=member), limit=1)
        report = write_cut(catalog, tmp_path / "kit.svg", economy=True, unit=20, border=10)
        assert np.subtract(report.tray, 20) == pytest.approx(sides, abs=0.01)


@pytest.mark.parametrize("kerf, clearance", [(0.6, 0.1), (0.1, 0.5), (0.3, 0), (0, 0.2)])
def test_kerf_and_clearance_go_the_right_way_on_holes_too(kerf, clearance, typed, tmp_path):
    catalog = solve(typed(RING), limit=1)
    options = {"unit": 15, "kerf": kerf, "clearance": clearance, "bed": "160x110", "title": ""}
    report = write_cut(catalog, tmp_path / "kit.svg", **options)
    assert_fits(catalog, report.files, 15, kerf, clearance, [catalog.solutions[0]])
    parts = [part for path in report.files for part in parts_of(read(path))]
    (ring,) = (part for part in parts if len(part.interiors) == 1)
    assert np.ptp(ring.exterior.coords, axis=0) == pytest.approx(45 + kerf - clearance, abs=0.01)
    assert np.ptp(ring.interiors[0].coords, axis=0) == pytest.approx(
        15 - kerf + clearance, abs=0.01
    )


def test_one_sided_pieces_are_cut_face_up_and_marked(typed, tmp_path):
    catalog = solve(typed('board: 4x6\npieces: [{name: L, shape: "###/#..", copies: 6, flip: no}]'))
    report = write_cut(catalog, tmp_path / "kit.dxf", parts="pieces,tray")
    assert_fits(catalog, report.files, report.unit, 0.2, 0.15, [catalog.solutions[0]])
    assert len(read(report.files[0]).lines("score")) == 6


@pytest.mark.parametrize("file", ["kit.svg", "kit.dxf"])
def test_finished_sizes_are_those_reported(file, shapes, tmp_path):
    report = write_cut(shapes("yasumi-6x10"), tmp_path / file, width="8in", slack=0.3, parts="all")
    unit = (203.2 - 24) / 10
    assert (report.unit, *report.tray) == pytest.approx((unit, 203.2, 6 * unit + 24))
    parts = [burnt(part, 0.2) for part in parts_of(read(tmp_path / file))]
    sizes = [sorted(np.ptp(ring.coords, axis=0)) for ring in shapely.get_rings(parts)]

    def count(*size):
        return sum(each == pytest.approx(size, abs=0.01) for each in sizes)

    assert count(6 * unit + 24, 203.2) == 3
    assert count(6 * unit + 0.75, 10 * unit + 0.75) == 1
    assert count(unit - 0.15, 5 * unit - 0.15) == 1
    assert "Finished tray 203.2 x 131.52 mm, with an opening of 179.95 x 108.27 mm" in str(report)


@pytest.mark.parametrize("name", ["kwazy-quilt", "didom-dodecagon"])
def test_no_finished_point_is_thinner_than_the_minimum_feature(name, shapes, tmp_path):
    write_cut(shapes(name), tmp_path / "kit.svg", unit=25, min_feature=2, notches=4, title="")
    for part in parts_of(read(tmp_path / "kit.svg")):
        finished = burnt(part, 0.2)
        assert finished.buffer(-0.98).buffer(1.03).contains(finished)


def test_the_frames_own_points_are_blunted(typed, tmp_path):
    text = "grid: dom\nboard: [[0,0],[4,0],[2,1],[4,1],[4,2],[1,2],[1,1],[0,1]]\n"
    text += "pieces: [{set: didoms, copies: any, only: [roof]}]"
    write_cut(describe(typed(text)), tmp_path / "kit.svg", parts="tray", unit=20, min_feature=2)
    (frame,) = (burnt(part, 0.2) for part in parts_of(read(tmp_path / "kit.svg")))
    assert frame.buffer(-0.98).buffer(1.03).contains(frame)


def smallest_unit(catalog, path, **options):
    with pytest.raises(InputError) as refusal:
        write_cut(catalog, path, **options)
    assert not path.exists()
    return float(re.search(r"unit=([\d.]+)", str(refusal.value))[1]), str(refusal.value)


def test_at_the_smallest_size_pieces_on_one_cell_still_collide(solved, tmp_path):
    catalog, options = solved("disc-flower"), {"min_feature": 2, "title": ""}
    unit, message = smallest_unit(catalog, tmp_path / "kit.svg", unit=9, **options)
    assert "wrong assembly" in message
    assert smallest_unit(catalog, tmp_path / "kit.svg", unit=unit - 0.1, **options)[0] == unit
    kit = Kit(
        catalog,
        write_cut(catalog, tmp_path / "kit.svg", unit=unit, **options).files,
        unit,
        0.2,
        0.15,
        2,
    )
    placements = catalog.placements[:: len(catalog.placements) // 25]
    laid = [(set(each.cells), kit.pieces([each])[0]) for each in placements]
    single = 0
    for (cells, piece), (other_cells, other) in itertools.combinations(laid, 2):
        shared = piece & other
        assert shared.buffer(-0.97).is_empty == cells.isdisjoint(other_cells)
        single += len(cells & other_cells) == 1
    assert single > 10


def test_no_grid_has_a_thinner_heart_than_is_assumed_without_cells(shapes):
    hearts = [
        heart(shapes(name))
        for name in ("yasumi-3x20", "tetrahexes-4x7", "hexiamonds-6x6", "kwazy-quilt")
    ]
    assert hearts == pytest.approx([0.5, 0.5, 1 / math.sqrt(12), THINNEST], abs=2e-4)
    # Pieces on the dom grid consist of doms, so any two that overlap share what two doms share.
    dom = shapely.Polygon([(0, 0), (2, 0), (0, 1)])
    faces = dom, affinity.scale(dom, -1, origin=(0, 0))
    others = [
        affinity.translate(affinity.rotate(face, angle, origin=(0, 0)), x, y)
        for face, angle in itertools.product(faces, (0, 90, 180, 270))
        for x, y in itertools.product(range(-3, 5), repeat=2)
    ]
    shared = [dom & other for other in others if (dom & other).area > 1e-9]
    assert min(shapely.maximum_inscribed_circle(each, 1e-4).length for each in shared) > THINNEST


def test_a_piece_that_would_fall_apart_is_named_with_a_size_that_works(shapes, tmp_path):
    catalog = shapes("yasumi-3x20")
    unit, message = smallest_unit(catalog, tmp_path / "kit.svg", unit=3, min_feature=4)
    assert "'F'" in message and "fall apart" in message
    assert 4.15 < unit < 4.4
    assert smallest_unit(catalog, tmp_path / "kit.svg", unit=unit - 0.1, min_feature=4)[0] == unit
    write_cut(catalog, tmp_path / "kit.svg", unit=unit, min_feature=4, parts="pieces")
    assert len(parts_of(read(tmp_path / "kit.svg"))) == 12


def test_a_piece_joined_only_at_a_corner_is_refused(shapes, tmp_path):
    slash = Glyph("slash", "M0 0H1V2H2V1H0Z")
    catalog = replace(shapes("yasumi-3x20"), pieces=(Piece("slash", 30),), glyphs=(slash,))
    with pytest.raises(InputError, match="'slash' would fall apart at any size"):
        write_cut(catalog, tmp_path / "kit.svg")


def test_a_loose_fit_is_warned_of(shapes, tmp_path):
    with pytest.warns(InputWarning, match="gaps add up"):
        write_cut(shapes("kwazy-quilt"), tmp_path / "kit.svg", unit=20, clearance=0.8, parts="tray")


@pytest.mark.parametrize(
    "name, file",
    [
        ("kwazy-quilt", "kit.svg"),
        ("didom-dodecagon", "kit.dxf"),
        ("chessboard-centre", "kit.svg"),
        ("polyhexes-hexagram", "kit.dxf"),
    ],
)
def test_economy_mode_cuts_each_shared_edge_once(name, file, tmp_path):
    catalog = solve(load_puzzle(name), limit=1)
    report = write_cut(catalog, tmp_path / file, economy=True, parts="pieces,tray", unit=20)
    *inner, outline = read(tmp_path / file).lines("cut")
    placements = [catalog.placements[index] for index in catalog.solutions[0]]
    pieces = [shape_of(catalog.glyphs[each.glyph].path, 20, each.at) for each in placements]
    board = shape_of(catalog.board.path, 20)
    once = (sum(piece.length for piece in pieces) + board.length) / 2
    # Kwazy's arcs touch, and where they run side by side one cut serves both.
    cut = sum(line.length for line in inner)
    assert cut == pytest.approx(once, rel=0.02 if name == "kwazy-quilt" else 0.0002)
    assert report.sheets[0].cut_length == pytest.approx(cut + outline.length, abs=0.2)
    x, y = np.subtract(board.envelope.centroid.coords[0], outline.envelope.centroid.coords[0])
    beam = affinity.translate(shapely.MultiLineString(inner), x, y).buffer(0.01)
    assert all(beam.contains(piece.boundary) for piece in pieces)
    assert doubled(inner) < (0.04 * once if name == "kwazy-quilt" else 1)


def test_the_base_has_guides_a_title_and_a_solution(solved, tmp_path):
    catalog = solved("chessboard-centre")
    write_cut(catalog, tmp_path / "plain.svg", parts="base", title="", unit=20)
    plain = read(tmp_path / "plain.svg").lines("score")
    assert [np.ptp(line.coords, axis=0)[0] for line in plain] == pytest.approx(
        [160.15, 39.85], abs=0.01
    )
    write_cut(catalog, tmp_path / "solved.svg", parts="base", title="IT", solution=7, unit=20)
    *lines, i, t = read(tmp_path / "solved.svg").lines("score")
    placements = [catalog.placements[index] for index in catalog.solutions[6]]
    seams = shapely.MultiLineString(lines[2:])
    x, y = np.add(plain[0].bounds[:2], 0.075)
    board = shape_of(catalog.board.path, 20)
    pieces = [
        shape_of(catalog.glyphs[each.glyph].path, 20, each.at).boundary for each in placements
    ]
    wanted = affinity.translate(shapely.union_all(pieces) - board.boundary, x, y)
    assert seams.length == pytest.approx(wanted.length, abs=0.2)
    assert seams.buffer(0.01).contains(wanted)
    assert shapely.MultiLineString([i, t]).distance(seams) > 1


def test_a_fixed_piece_is_cut_and_has_a_guide(typed, tmp_path):
    text = "board: 3x4\npieces: [{name: O, shape: '##/##'}, {name: D, shape: '##', copies: 4}]\n"
    catalog = describe(typed(text + "fixed: [{piece: O, at: [1, 1]}]"))
    write_cut(catalog, tmp_path / "kit.svg", unit=20, title="")
    file = read(tmp_path / "kit.svg")
    assert len(parts_of(file)) == 1 + 4 + 2
    assert [line.length for line in file.lines("score")[1:]] == pytest.approx([80], abs=0.01)


def test_notches_widen_the_opening_and_leave_the_frame_whole(shapes, tmp_path):
    areas = []
    for notches in 0, 2:
        write_cut(shapes("yasumi-6x10"), tmp_path / "tray.svg", parts="tray", notches=notches)
        (frame,) = parts_of(read(tmp_path / "tray.svg"))
        assert frame.exterior.distance(frame.interiors[0]) > 3
        areas.append(frame.area)
    assert areas[0] - areas[1] == pytest.approx(math.pi * 7**2, rel=0.05)
