"""The search on no grid, judged by published counts, the grids' searches and Shapely."""

import csv
import functools
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest
import shapely
import yaml

from tilefolio.catalog.path import flattened, parse_path
from tilefolio.catalog.verification import verify
from tilefolio.common.context import Cancelled, Context
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve
from tilefolio.solver.grids import cell_grids
from tilefolio.solver.grids.free.expressions import parse_number
from tilefolio.solver.grids.free.regions import piece_of
from tilefolio.solver.grids.grid import minus, plus
from tilefolio.solver.grids.shapes import orientations
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.free.off_grid import off_grid
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.search.discovery import Discovery
from tilefolio.solver.search.kernels.depth_first import DepthFirst

CASES = Path(__file__).parents[1] / "cases"
TRAPEZOID = CASES / "kites" / "drafter-tridrafters-trapezoid.yaml"  # 4 tilings, all off its grid


def known(folder):
    with (folder / "expected.tsv").open() as table:
        rows = csv.DictReader(table, delimiter="\t")
        return {row["file"]: (int(row["distinct"]), int(row["total"])) for row in rows}


def pair(counts):
    return counts.distinct, counts.total


@pytest.mark.parametrize(("file", "expected"), known(CASES / "free").items())
def test_every_case_has_its_count(file, expected, solved):
    catalog = solved(CASES / "free" / file)
    assert pair(catalog.counts) == expected == pair(count(load_puzzle(CASES / "free" / file)))
    assert catalog.complete
    assert verify(catalog).faults == ()


@pytest.mark.parametrize("name", ["one-ring", "chain", "crossing-chains", "square"])
def test_a_dom_case_has_the_same_counts_on_no_grid(name):
    text = (CASES / f"dom-{name}.yaml").read_text().replace("grid: dom", "grid: free")
    assert pair(count(parse_puzzle(text))) == known(CASES)[f"dom-{name}.yaml"]


def glued(name, rng):
    """A puzzle whose board is some random pieces, laid side by side."""
    grid = cell_grids()[name]
    sets = {"tan": ["tangram", "tritans"], "square": ["dominoes", "trominoes", "tetrominoes"]}
    stock = puzzle_from_definition({"grid": name, "board": "1x1", "pieces": sets[name]})
    chosen = rng.choices(range(len(stock.pieces)), k=rng.randint(3, 6))
    flips, cells, sample = [rng.random() < 0.7 for _ in stock.pieces], set(), grid.sample()
    for index in chosen:
        shapes = list(orientations(grid, stock.pieces[index].shape, flips[index]).values())
        beside = sorted({far for cell in cells for far in grid.neighbours(cell)} - cells) or sample
        while True:
            shape, target = rng.choice(shapes), rng.choice(beside)
            own = rng.choice(sorted(shape))
            moved = {plus(cell, minus(target, own)) for cell in shape}
            if grid.kind(own) == grid.kind(target) and cells.isdisjoint(moved):
                cells |= moved
                break
    optional = rng.random() < 0.3
    pieces = [
        entry | {"copies": "0-3" if optional else chosen.count(index), "flip": flips[index]}
        for index, entry in enumerate(stock.definition["pieces"])
        if index in chosen
    ]
    board = grid.write_board(grid.near_origin(frozenset(cells)))
    return puzzle_from_definition({"grid": name, "board": board, "pieces": pieces})


def figure(path):
    parts = (shapely.Polygon(flattened(contour)) for contour in parse_path(path))
    return functools.reduce(shapely.symmetric_difference, parts)


def marks(tiling, board):
    """What tells tilings apart, wherever their board lies."""
    left, top, *_ = board.bounds
    return frozenset(
        (name, frozenset((round(x - left, 3), round(y - top, 3)) for x, y in own.exterior.coords))
        for name, own in tiling
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "rounds"), [("tan", 16), ("square", 6), ("drafter", 1)])
def test_it_finds_what_the_grid_finds_and_shapely_accepts_the_rest(name, rounds, tilings):
    rng, further = random.Random(1), 0
    for _ in range(rounds):
        puzzle = load_puzzle(TRAPEZOID) if name == "drafter" else glued(name, rng)
        on_grid, anywhere = (solve(each, all_views=True) for each in (puzzle, off_grid(puzzle)))
        board = figure(anywhere.board.path)
        found = {marks(each, board): each for each in tilings(anywhere)}
        expected = {marks(each, figure(on_grid.board.path)) for each in tilings(on_grid)}
        assert expected <= found.keys(), puzzle.definition
        assert len(found) == anywhere.counts.total == count(off_grid(puzzle)).total
        assert verify(anywhere).faults == ()
        for key in found.keys() - expected:
            shapes, further = [shape for _, shape in found[key]], further + 1
            assert sum(shapely.area(shapes)) == pytest.approx(board.area, abs=1e-3)
            assert shapely.union_all(shapes).symmetric_difference(board).area < 1e-3
        if found.keys() == expected and len(anywhere.symmetries) == len(on_grid.symmetries):
            assert anywhere.counts == on_grid.counts
    assert further == 4 or name != "drafter"


@pytest.mark.parametrize(
    ("board", "pieces", "expected"),
    [
        # A ring, two parts, and two that touch at a corner.
        (["0,0 3,0 3,3 0,3", "1,1 2,1 2,2 1,2"], {"set": "dominoes", "copies": 4}, (1, 2)),
        (["0,0 2,0 2,2 0,2", "5,0 7,0 7,2 5,2"], {"set": "dominoes", "copies": 4}, (3, 4)),
        (["0,0 2,0 2,2 0,2", "2,2 4,2 4,4 2,4"], {"set": "dominoes", "copies": 4}, (2, 4)),
    ],
)
def test_boards_may_have_holes_and_parts(board, pieces, expected, free):
    outlines = [[corner.split(",") for corner in outline.split()] for outline in board]
    assert pair(count(free(outlines, [pieces]))) == expected


def test_a_corner_may_touch_the_side_of_another_part(free):
    board = [[[0, 0], [2, 0], [2, 1], [0, 1]], [[1, 1], [2, 2], [0, 2]]]
    catalog = solve(free(board, [{"set": "monotans", "copies": 6}]))
    assert catalog.counts.total == 4  # each unit square is cut along either diagonal
    assert verify(catalog).faults == ()


def test_roots_of_roots_are_exact(free):
    """A regular pentagon, cut from its middle."""
    s, t = "sqrt(10+2*sqrt(5))/2", "sqrt(10-2*sqrt(5))/2"
    c, d = "(sqrt(5)-1)/2", "-(sqrt(5)+1)/2"
    pentagon = [[2, 0], [c, s], [d, t], [d, f"-{t}"], [c, f"-{s}"]]
    catalog = solve(free(pentagon, [{"corners": [[0, 0], [2, 0], [c, s]], "copies": 5}]))
    assert (pair(catalog.counts), len(catalog.symmetries)) == ((1, 1), 10)
    assert verify(catalog).faults == ()


def test_a_miss_too_small_for_floats_is_no_solution(free):
    def squares(off):
        board = [[0, 0], [2, 0], [f"2+{off}", 1], [off, 1]]
        return count(free(board, [{"set": "monominoes", "copies": 2}])).total

    assert (squares("0"), squares("1/100000000000000")) == (1, 0)


def test_the_cover_of_any_placements_has_only_true_tilings(free):
    """Bars that cross each other, overlap by half or lie outside make no further tiling."""
    puzzle = free("3x3", [{"corners": "0,0 3,0 3,1 0,1", "copies": 3}])

    def bar(text):
        return Fixed(0, piece_of([tuple(map(parse_number, at.split(","))) for at in text.split()]))

    bars = ["0,0 3,0 3,1 0,1", "0,1 3,1 3,2 0,2", "0,1/2 3,1/2 3,3/2 0,3/2", "0,3 3,3 3,4 0,4"]
    case = table_of(puzzle).knowing(map(bar, bars)).case()
    assert len(DepthFirst(case.cover).find([], limit=10)) == 2


def test_one_sided_pieces_and_their_mirror_images(free):
    for pieces in (
        [{"set": "one-sided-tetrominoes", "only": "L J", "copies": 2}],
        [{"set": "one-sided-tetrominoes", "only": "L J S I", "copies": "0-4"}],
        [{"set": "tetrominoes", "only": "L", "copies": 4, "flip": False}],
    ):
        on_grid = puzzle_from_definition({"board": "4x4", "pieces": pieces})
        assert count(free("4x4", pieces)) == count(on_grid)
        assert solve(free("4x4", pieces)).counts == solve(on_grid).counts


def test_fixed_pieces_keep_their_solutions(free):
    square = [[0, 0], ["2√2", 0], ["2√2", "2√2"], [0, "2√2"]]
    fixed = [{"piece": "large", "corners": [[0, 0], [2.828, 0], [1.414, 1.414]]}]
    assert pair(count(free(square, fixed=fixed))) == (2, 4)


def test_numbers_depend_on_neither_threads_nor_the_order_of_pieces(solved):
    definition = yaml.safe_load((CASES / "free" / "stomachion.yaml").read_text())
    definition["pieces"].reverse()
    again = solve(puzzle_from_definition(definition, "stomachion"), jobs=3)
    assert again == replace(solved(CASES / "free" / "stomachion.yaml"), puzzle=again.puzzle)


@pytest.mark.parametrize(("limit", "complete"), [(1, False), (20, False), (21, True)])
def test_a_limit_knows_whether_there_are_more(limit, complete):
    catalog = solve(load_puzzle(CASES / "free" / "tangram-notched.yaml"), limit=limit)
    assert (len(catalog.solutions), catalog.complete) == (limit, complete)
    assert verify(catalog).faults == ()


def test_many_solutions_are_counted_without_being_met(free):
    assert pair(count(free("6x6", [{"set": "dominoes", "copies": 18}]))) == (930, 6728)


def test_a_search_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr("tilefolio.solver.search.jobs.checkpoint.QUIET_SECONDS", 0)
    puzzle, resumed = load_puzzle("stomachion"), []

    def stop(progress):
        if list(tmp_path.iterdir()):
            raise Cancelled

    with pytest.raises(Cancelled):
        count(puzzle, context=Context(checkpoints=tmp_path, progress=stop))
    context = Context(checkpoints=tmp_path, progress=lambda own: resumed.append(own.resumed))
    assert pair(count(puzzle, context=context)) == (536, 4288)
    assert max(resumed) > 0


def test_the_jobs_can_be_sent_to_a_cluster():
    work = Discovery(load_puzzle("t-puzzle"), None, [[]])
    assert pickle.loads(pickle.dumps(work)).fingerprint == work.fingerprint
