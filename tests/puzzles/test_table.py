"""The placement table's rules, judged by Shapely and by counting."""

import itertools
import random
from fractions import Fraction

import pytest
import shapely

from tilefolio.catalog.path import bounds
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.grids.polygons import area, figure
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.overlaps import common_area, shared_items
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.definition import geometries


def starter(grid):
    return parse_puzzle(f"grid: {grid}\n{geometries()[grid].starter}")


def polygon(*corners):
    return tuple((Fraction(x), Fraction(y)) for x, y in corners)


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "disc", "tan", "cube", "dom"])
def test_the_listing_agrees_with_the_rules_and_holds_every_solution(grid):
    puzzle = starter(grid)
    table, catalog = table_of(puzzle), solve(puzzle, limit=3)
    used = table.laid_in(catalog)
    listing = table.listing(used)
    assert set(used) <= {row.laid for row in listing.rows}
    rows = random.Random(1).sample(listing.rows, min(40, len(listing.rows)))
    for row in rows:
        assert table.has_shape(row.laid) and table.inside(row.laid)
        assert 0 <= min(row.covers) <= max(row.covers) < listing.items
    for one, other in itertools.combinations(rows, 2):
        assert table.clash(one.laid, other.laid) == bool(set(one.covers) & set(other.covers))
    for own in listing.orientations:
        after = [own.turn, *([] if own.flip is None else [own.flip])]
        assert {listing.orientations[n].piece for n in after} == {own.piece}

    drawn = {row.laid: (row.at, listing.orientations[row.orientation]) for row in listing.rows}
    for laid, placed in zip(used, catalog.placements, strict=True):
        (x, y), orientation = drawn[laid]
        left, top, _, _ = bounds(orientation.outline)
        assert (left + x, top + y) == pytest.approx(placed.at, abs=1e-3)


def test_covering_a_listing_finds_every_tiling():
    puzzle = parse_puzzle("board: 3x4\npieces: [{shape: '##/#.', copies: 4}]")
    rows = table_of(puzzle).listing().rows
    tilings = [
        chosen
        for chosen in itertools.combinations(rows, 4)
        if len({cell for row in chosen for cell in row.covers}) == 12
    ]
    assert len(tilings) == count(puzzle).total == 4


def test_a_one_sided_piece_may_not_lie_flipped_or_off_the_board():
    puzzle = parse_puzzle("board: 2x4\npieces: [{shape: '###/#..', copies: 2, flip: false}]")
    table, shape = table_of(puzzle), puzzle.pieces[0].shape
    assert table.has_shape(Fixed(0, shape))
    assert not table.has_shape(Fixed(0, frozenset((y, -x) for y, x in shape)))
    assert not table.inside(Fixed(0, frozenset((y + 5, x) for y, x in shape)))


def test_an_overlap_as_thin_as_a_hair_is_a_clash():
    table = table_of(load_puzzle("didom-square"))
    left = polygon((0, 0), (2, 0), (0, 1))
    beside = polygon((2, 0), (2, 1), (0, 1))
    assert not table.clash(Fixed(0, left), Fixed(0, beside))
    for shift, listed in (Fraction(1, 10**30), False), (Fraction(1, 5**6), True):
        nudged = tuple((x - shift, y) for x, y in beside)
        assert table.clash(Fixed(0, left), Fixed(0, nudged))
        if listed:
            one, other = shared_items([left, nudged])
            assert set(one) & set(other)


def test_common_areas_of_concave_polygons_agree_with_shapely():
    rng, shapes = random.Random(2), []
    while len(shapes) < 14:
        shape = polygon(*((rng.randrange(6), rng.randrange(6)) for _ in range(6)))
        if figure(shape).is_valid and area(shape) > 0:
            shapes.append(shape)
    for one, other in itertools.product(shapes, repeat=2):
        expected = shapely.intersection(figure(one), figure(other)).area
        assert float(common_area(one, other)) == pytest.approx(expected, abs=1e-9)
