"""The figures behind a guide, against plain counting."""

from collections import Counter

import numpy as np
import pytest
import shapely

from tilefolio.catalog.path import flattened
from tilefolio.catalog.tilings import TilingSet
from tilefolio.generator.drawing.words import listed, percent
from tilefolio.generator.guide.areas import placed_area
from tilefolio.generator.guide.example import worked_example
from tilefolio.generator.guide.heat import LEVELS, heat_map
from tilefolio.generator.guide.piece_usage import piece_usages
from tilefolio.generator.guide.positions import all_moves, move_of, opening, tied_cells
from tilefolio.generator.guide.ring_names import short_name
from tilefolio.generator.guide.rings import inner_parts

CELL_PUZZLES = ["kwazy-quilt", "yasumi-3x20", "tetrahexes-4x7", "hexiamonds-4x9", "tetrominoes-5x8"]


def every_tiling(catalog):
    return {
        frozenset(view.placements[p] for p in solution)
        for solution in catalog.solutions
        for view in catalog.symmetries
    }


@pytest.mark.parametrize("name", ["tetrominoes-5x8", "y-pentominoes-5x10", "didom-square"])
def test_symmetric_solutions_are_not_counted_twice(solved, name):
    catalog = solved(name)
    tilings, expected = TilingSet.of(catalog), every_tiling(catalog)
    assert len(tilings) == catalog.counts.total < len(catalog.symmetries) * catalog.counts.distinct
    uses = Counter(p for tiling in expected for p in tiling)
    assert tilings.uses.tolist() == [uses[p] for p in range(len(catalog.placements))]


def test_solutions_of_different_lengths_count_alike_in_one_view_or_all(made):
    pieces = [{"name": name, "shape": "#" * n, "copies": "any"} for name, n in (("a", 2), ("b", 3))]
    one, every = (made(board="3x4", pieces=pieces, all_views=each) for each in (False, True))
    assert len(TilingSet.of(one)) == len(TilingSet.of(every)) == len(every.solutions)
    assert TilingSet.of(one).uses.tolist() == TilingSet.of(every).uses.tolist()


@pytest.mark.parametrize("name", CELL_PUZZLES)
def test_geometry_finds_the_moves_that_the_solver_has(solved, name):
    catalog = solved(name)
    ways = Counter(cell for move in all_moves(catalog) for cell in move.cells)
    cells = catalog.board.cells
    assert [ways[index] for index in range(len(cells))] == [cell.choices for cell in cells]


def test_kwazy_quilt_has_sixteen_forced_points(solved):
    assert len(tied_cells(solved("kwazy-quilt"))) == 16


@pytest.mark.parametrize("name", ["kwazy-quilt", "yasumi-3x20", "tetrahexes-4x7"])
def test_heat_by_geometry_agrees_with_heat_by_cells(solved, bare, name):
    catalog = solved(name)
    for habit in piece_usages(catalog, TilingSet.of(catalog))[:4]:
        by_cells, by_geometry = heat_map(catalog, habit.uses), heat_map(bare(catalog), habit.uses)
        assert by_geometry.peak == by_cells.peak
        centres = [cell.centre for cell in catalog.board.cells]
        assert levels_at(by_geometry, centres) == levels_at(by_cells, centres)


def levels_at(heat, points):
    """The level of each point, or -1."""
    levels = np.full(len(points), -1)
    for level, contours in enumerate(heat.bands):
        rings = [shapely.Polygon(flattened(contour)) for contour in contours]
        inside = sum((shapely.contains_xy(ring, points) for ring in rings), levels * 0) % 2 == 1
        assert (levels[inside] == -1).all()
        levels[inside] = level
    return levels.tolist()


def test_heat_on_tilted_grids_counts_what_covers_each_spot(solved):
    catalog = solved("didom-dodecagon")
    [kite] = [
        habit for habit in piece_usages(catalog, TilingSet.of(catalog)) if habit.piece == "kite"
    ]
    heat = heat_map(catalog, kite.uses)
    points = [(x * 0.31 + 0.013, y * 0.29 + 0.029) for x in range(-12, 13) for y in range(-12, 13)]
    counts = sum(
        n * shapely.contains_xy(placed_area(catalog, p), points) for p, n in kite.uses.items()
    )
    assert counts.max() == heat.peak
    assert levels_at(heat, points) == (np.ceil(counts * LEVELS / heat.peak) - 1).tolist()


@pytest.mark.parametrize("name", [*CELL_PUZZLES, "didom-dodecagon", "didom-square"])
def test_the_worked_example_counts_truly_and_ends_in_its_solution(solved, name):
    catalog = solved(name)
    tilings, position = TilingSet.of(catalog), opening(catalog)
    ring = next((placements for _, placements, _ in inner_parts(catalog)), ())
    example = worked_example(catalog, tilings, position, ring)
    left = [tiling for tiling in every_tiling(catalog) if tiling >= set(ring)]
    assert len(left) == example.after_ring
    for step in example.steps:
        options = Counter(p for tiling in left for p in tiling)
        there = [p for p in options if shapely.contains_xy(placed_area(catalog, p), *step.spot)]
        assert (step.good, step.left) == (len(there), max(options[p] for p in there))
        if position:
            assert step.good <= step.fitting == min(position.ways().values())
            if end := step.dead_end:
                assert not position.after(end.move).covering(end.stranded)
                good = [move_of(catalog, p) for p in options]
                assert (end.move.glyph, end.move.cells) not in [(m.glyph, m.cells) for m in good]
            position = position.after(move_of(catalog, step.placement))
        left = [tiling for tiling in left if step.placement in tiling]
    view = catalog.symmetries[example.view].placements
    assert left == [{view[p] for p in catalog.solutions[example.solution]}]


def test_the_dodecagon_has_two_inner_parts(solved):
    assert [count for *_, count in inner_parts(solved("didom-dodecagon"))] == [96, 2]


def test_words(solved):
    shares = [percent(part, 1000) for part in (0, 1, 500, 999, 1000)]
    assert shares == ["0%", "under 1%", "50%", "over 99%", "100%"]
    assert [listed("A"), listed("ABC"), listed("ABCDE", 3)] == [
        "A",
        "A, B and C",
        "A, B and 3 others",
    ]
    names = {short_name(each) for each in solved("didom-dodecagon").rings.structures}
    assert names >= {"1+3", "7+8+9+10", "1+…+6", "No ring"}
