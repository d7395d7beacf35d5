import math
import random
from itertools import combinations

import numpy as np
import pytest
import shapely
import yaml

from tilefolio.catalog.path import bounds, flattened, format_path
from tilefolio.common.yamlfile import node_of
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.grids.piecesets import didoms, polyforms
from tilefolio.solver.grids.polygons import area, outlines
from tilefolio.solver.grids.shapes import moved, orientations
from tilefolio.solver.placements.cells.symmetry import linear_part
from tilefolio.solver.puzzlefile import load_puzzle

GRIDS = cell_grids()
FLAT = {name: grid for name, grid in GRIDS.items() if not grid.solid}
on_every_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
on_flat_grids = pytest.mark.parametrize("grid", FLAT.values(), ids=FLAT)


def board(grid, picture):
    return grid.read_board(Node(picture, "test", None))


def patch(grid, rows, columns):
    if grid.solid:
        return grid.box((2, rows, columns))
    if hasattr(grid, "parallelogram"):
        return grid.parallelogram(rows, columns)
    side = 1 if grid.name == "tan" else 6
    u, v = side * (columns - 1), side * (rows - 1)
    return grid.read_board(node_of([[0, 0], [u, 0], [u, v], [0, v]], "test"))


def figure(contours):
    """The even-odd area inside the contours, each of which must be simple."""
    whole = shapely.Polygon()
    for contour in contours:
        ring = shapely.Polygon(flattened(contour))
        assert contour.closed and ring.is_valid
        whole = whole.symmetric_difference(ring, grid_size=1e-9)
    return whole


def test_square_outlines_start_top_left_and_have_no_needless_corners():
    puzzle = load_puzzle("yasumi-6x10")
    assert format_path(puzzle.grid.outline(puzzle.board)) == "M0 0H10V6H0Z"
    assert format_path(puzzle.grid.outline(puzzle.pieces[0].shape)) == "M1 0H3V1H2V3H1V2H0V1H1Z"
    assert len(puzzle.grid.inner_lines(puzzle.board)) == 5 + 9


@pytest.mark.parametrize(
    ("grid", "picture", "corners"),
    [
        ("square", "###/#.#/###", [4, 4]),
        ("square", "#./.#", [4, 4]),
        ("square", "##./#.#/###", [6, 4]),  # a hole that touches the rim
        ("square", ".#./#.#/.#.", [4, 4, 4, 4]),
        ("triangle", ".^./^.^", [3, 3, 3]),
        ("hex", ".o.o./o...o/.o.o.", [18, 6]),
    ],
)
def test_holes_and_touching_corners_give_separate_contours(grid, picture, corners):
    contours = GRIDS[grid].outline(board(GRIDS[grid], picture))
    assert [len(contour.edges) for contour in contours] == corners


@on_flat_grids
def test_the_outline_of_any_cells_is_their_union(grid):
    rng = random.Random(1)
    for _ in range(12):
        cells = [cell for cell in sorted(patch(grid, 4, 4)) if rng.random() < 0.7]
        union = shapely.union_all([figure(grid.outline([cell])) for cell in cells], grid_size=1e-9)
        assert figure(grid.outline(cells)).symmetric_difference(union).area < 1e-5
        assert union.contains(shapely.Point(grid.label_spot(cells)))


@on_flat_grids
def test_neighbours_are_the_cells_that_share_an_edge(grid):
    cells = sorted(patch(grid, 3, 3))
    for one, other in combinations(cells, 2):
        touch = len(set(grid.corners(one)) & set(grid.corners(other))) == 2
        assert (other in grid.neighbours(one)) == (one in grid.neighbours(other)) == touch


@on_every_grid
def test_a_motion_moves_centres_as_its_matrix_says(grid):
    cells = sorted(patch(grid, 3, 4))
    before = np.array([grid.position(cell) for cell in cells])
    size = before.shape[1]
    assert linear_part(grid, grid.motions[0]) == tuple(np.eye(size).ravel())
    for motion in grid.motions:
        matrix = np.reshape(linear_part(grid, motion), (size, size))
        assert np.linalg.det(matrix) == pytest.approx(-1 if motion.mirrored else 1)
        after = np.array([grid.position(motion.move(cell)) for cell in cells])
        assert after - after[0] == pytest.approx((before - before[0]) @ matrix, abs=1e-9)


@on_every_grid
def test_a_board_reads_back_from_its_picture_near_the_origin(grid):
    for motion in grid.motions:
        cells = moved(motion, patch(grid, 2, 3))
        again = grid.read_board(node_of(grid.write_board(cells), "test"))
        assert orientations(grid, again, False).keys() == orientations(grid, cells, False).keys()
        assert grid.write_board(again) == grid.write_board(cells)
        if hasattr(grid, "parallelogram") and not grid.solid:
            assert all(-1e-9 <= side <= 0.51 for side in bounds(grid.outline(again))[:2])


def test_discs_and_gaps_are_bounded_by_true_arcs():
    disc = GRIDS["disc"]
    gap_area = math.sqrt(3) / 4 - math.pi / 8
    for piece in load_puzzle("kwazy-quilt").pieces:
        (contour,) = disc.outline(piece.shape)
        assert {(edge.radius, edge.large) for edge in contour.edges} == {(0.5, False)}
        expected = math.pi / 4 + (len(piece.shape) - 1) * gap_area
        assert figure([contour]).area == pytest.approx(expected, abs=5e-3)


def test_points_run_clockwise_from_the_top():
    disc = GRIDS["disc"]
    for point in range(6):
        digits = "0" * point + "1" + "0" * (5 - point)
        (gap,) = disc.read_piece(Node(digits, "test", None)) - disc.plain_cell
        (x, y), (u, v) = disc.centre(gap), disc.centre((0, 0))
        assert round(math.degrees(math.atan2(x - u, v - y))) % 360 == 60 * point


def test_kwazy_quilt_has_its_published_gaps_and_orientations():
    puzzle = load_puzzle("kwazy-quilt")
    assert puzzle.grid.measures(puzzle.board) == {"disc": 13, "point": 40}
    counts = [len(orientations(puzzle.grid, piece.shape, True)) for piece in puzzle.pieces]
    assert counts == [6, 6, 6, 3, 6, 12, 2, 6, 6, 3, 6, 1]


# OEIS A000105 and A000988, A000228 and A006535, A000577 and A006534, then A006074, A057786,
# A056842 and A000162.
@pytest.mark.parametrize(
    ("grid", "free", "one_sided"),
    [
        ("square", [1, 1, 2, 5, 12, 35, 108, 369], [1, 1, 2, 7, 18, 60, 196, 704]),
        ("hex", [1, 1, 3, 7, 22, 82, 333], [1, 1, 3, 10, 33, 147, 620]),
        ("triangle", [1, 1, 1, 3, 4, 12, 24, 66, 160], [1, 1, 1, 4, 6, 19, 43, 120, 307]),
        ("tan", [1, 3, 4, 14, 30, 107], [1, 4, 6, 22, 56, 198]),
        ("kite", [1, 2, 4, 10, 27, 85], []),
        ("drafter", [1, 6, 14, 64, 237], []),
        ("cube", [1, 1, 2, 8, 29, 166], []),
    ],
)
def test_piece_sets_have_the_known_sizes(grid, free, one_sided):
    grid = GRIDS[grid]
    names = [name for name, each in grid.sets.items() if each.size and not each.rule]
    assert [len(polyforms(grid, name)) for name in names[: len(free)]] == free
    sided = [len(polyforms(grid, f"one-sided-{name}")) for name in names[: len(one_sided)]]
    assert sided == one_sided
    for name in names[: len(free)]:
        answered = {word for member in polyforms(grid, name) for word in member.names}
        assert answered >= set(grid.sets[name].names)


@pytest.mark.parametrize(
    ("grid", "name"),
    [
        ("tan", "tangram"),
        ("tan", "tetratans"),
        ("kite", "tetrakites"),
        ("kite", "pentakites"),
        ("drafter", "didrafters"),
        ("drafter", "tridrafters"),
        ("drafter", "pentadudes"),
    ],
)
def test_generated_sets_have_the_listed_shapes(grid, name, cases):
    grid = GRIDS[grid]
    listed = yaml.safe_load((cases / "kites/piece-sets.txt").read_text())[name]
    shapes = [grid.read_piece(node_of(piece["corners"], "test")) for piece in listed]
    assert {min(orientations(grid, member.shape, True)) for member in polyforms(grid, name)} == {
        min(orientations(grid, shape, True)) for shape in shapes
    }


def test_the_didoms_are_thirteen_different_shapes_of_area_two():
    assert len({outlines(member.shape, True) for member in didoms()}) == 13
    assert {area(member.shape) for member in didoms(one_sided=True)} == {2}
    both_faces = set().union(*(outlines(member.shape, True) for member in didoms()))
    assert len(didoms(one_sided=True)) == len(both_faces)
