"""Counts and catalogs on the dom grid, against known figures and against each other."""

import csv
import dataclasses
import json
import pickle
from pathlib import Path

import pytest

from tilefolio.catalog.encoding import write_catalog
from tilefolio.catalog.verification import verify
from tilefolio.common.context import Cancelled, Context
from tilefolio.common.errors import InputError
from tilefolio.solver import count, describe, load_puzzle, solve
from tilefolio.solver.placements.dom import rings, structure_cover
from tilefolio.solver.placements.dom.cases import DomCases
from tilefolio.solver.placements.dom.survey import Survey
from tilefolio.solver.puzzlefile import puzzle_from_definition
from tilefolio.solver.search.case_jobs import CaseJobs, Goal
from tilefolio.solver.search.kernels.watch import Watch

CASES = Path(__file__).parent.parent / "cases"
with (CASES / "expected.tsv").open() as table:
    KNOWN = {
        row["file"]: (int(row["distinct"]), int(row["total"]))
        for row in csv.DictReader(table, delimiter="\t")
        if row["file"].startswith("dom-")
    }


def puzzle(board, *pieces, **more):
    return puzzle_from_definition({"grid": "dom", "board": board, "pieces": list(pieces)} | more)


def didoms(copies, *names, **more):
    return {"set": "didoms", "copies": copies} | ({"only": list(names)} if names else {}) | more


def rectangle(width, height):
    return [[0, 0], [width, 0], [width, height], [0, height]]


def pair(counts):
    return counts.distinct, counts.total


def checked(puzzle):
    """Its counts, once the counter, the catalog and the verifier agree on them."""
    catalog = solve(puzzle)
    assert not verify(catalog).faults
    assert pair(count(puzzle)) == pair(catalog.counts)
    return pair(catalog.counts)


@pytest.mark.parametrize("name", KNOWN)
def test_known_counts(name, solved):
    catalog = solved(str(CASES / name))
    assert pair(catalog.counts) == pair(count(load_puzzle(CASES / name))) == KNOWN[name]
    assert catalog.complete
    assert not verify(catalog).faults


def test_dominoes_alone_give_the_counts_of_the_square_grid():
    counts = count(puzzle(rectangle(8, 8), didoms("any", "domino")))
    assert pair(counts) == (1629189, 12988816)


@pytest.mark.parametrize(
    "pieces",
    [
        [didoms("0-2")],
        [didoms("any", "roof", "spire", "dart", "domino")],
        [didoms("0-2", "dart", "hook", "slant", "spire", "domino", "roof", flip=False)],
        [{"set": "one-sided-didoms", "copies": "0-1"}],
        [{"set": "one-sided-didoms", "copies": "any"}],
    ],
)
def test_classes_are_counted_as_they_are_listed(pieces):
    board = puzzle(rectangle(4, 3), *pieces)
    distinct, total = checked(board)
    assert 0 < distinct < total == len(solve(board, all_views=True).solutions)


def test_a_mirror_is_a_symmetry_only_if_it_swaps_twins():
    def views(*pieces):
        return len(describe(puzzle(rectangle(4, 4), *pieces)).symmetries)

    assert views({"set": "one-sided-didoms", "copies": "any"}) == 8
    assert views(didoms("any", flip=False)) == 4


@pytest.mark.parametrize(
    "motion",
    [
        lambda x, y: (-x, y),
        lambda x, y: (x + 0.5, y - 7.25),
        lambda x, y: (0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y),
        lambda x, y: (0.28 * x + 0.96 * y, 0.96 * x - 0.28 * y),
    ],
)
@pytest.mark.parametrize("name", ["dom-chain.yaml", "dom-square.yaml"])
def test_the_board_may_lie_any_way(name, motion):
    definition = load_puzzle(CASES / name).definition
    corners = [motion(float(x), float(y)) for x, y in load_puzzle(CASES / name).board]
    board = [[f"{value:.6f}" for value in corner] for corner in corners]
    assert checked(puzzle_from_definition(definition | {"board": board})) == KNOWN[name]


def test_the_same_bytes_whatever_the_threads_and_the_order_of_corners(tmp_path):
    first = load_puzzle(CASES / "dom-two-rings.yaml")
    second = dataclasses.replace(first, board=first.board[1::-1] + first.board[:1:-1])
    for limit in (None, 5):
        write_catalog(solve(first, 1, limit=limit), tmp_path / "a.json")
        write_catalog(solve(second, 3, limit=limit), tmp_path / "b.json")
        assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(("limit", "complete"), [(1, False), (2, False), (3, True), (4, True)])
def test_limit(limit, complete):
    square = load_puzzle(CASES / "dom-square.yaml")
    catalog, tally = solve(square, limit=limit), count(square, limit=limit)
    assert len(catalog.solutions) == tally.distinct == min(3, limit)
    assert catalog.complete == tally.complete == complete
    assert (
        catalog.counts.total
        == tally.total
        == len(solve(square, limit=limit, all_views=True).solutions)
    )


def test_a_limit_makes_a_large_form_possible(monkeypatch):
    monkeypatch.setenv("TILEFOLIO_MAX_STRUCTURES", "5000")
    large = puzzle(rectangle(12, 12), didoms("any", "domino"), didoms("0-30", "kite"))
    with pytest.raises(InputError, match="too many ring structures"):
        count(large)
    assert len(solve(large, limit=2).solutions) == 2


def test_fixed_pieces_select_the_solutions_that_have_them():
    chain = load_puzzle(CASES / "dom-chain.yaml")
    every = solve(chain, all_views=True)
    survey = Survey(chain)
    board = structure_cover.StructureCover(survey, survey.candidates()[0].structure)
    used = 0
    for row in range(0, len(board.pieces), 3):
        piece, outline = board.placed(row)
        corners = [[str(v) for v in survey.form.in_file(corner)] for corner in outline]
        given = [{"piece": chain.pieces[piece].name, "corners": corners}]
        catalog = solve(puzzle_from_definition(chain.definition | {"fixed": given}), all_views=True)
        [fixed] = [drawn(catalog, index) for index in catalog.fixed]
        wanted = [s for s in drawings(every) if fixed in s]
        assert sorted(drawings(catalog)) == sorted(wanted)
        used += bool(wanted)
    assert used > 3


def drawn(catalog, index):
    placement = catalog.placements[index]
    return catalog.glyphs[placement.glyph].path, placement.at


def drawings(catalog):
    return [sorted(drawn(catalog, index) for index in solution) for solution in catalog.solutions]


def test_a_fixed_piece_that_keeps_a_symmetry():
    given = [{"piece": "domino", "corners": [[1, 0], [3, 0], [3, 1], [1, 1]]}]
    for copies in ("any", "0-4"):
        board = puzzle(rectangle(4, 3), didoms(copies), fixed=given)
        assert len(describe(board).symmetries) == 2
        assert checked(board)[0] > 0


def test_a_fixed_piece_off_the_grid_is_refused():
    given = [{"piece": "domino", "corners": [[0.5, 0], [2.5, 0], [2.5, 1], [0.5, 1]]}]
    with pytest.raises(InputError, match="the fixed piece 'domino' lies on no grid"):
        count(puzzle(rectangle(4, 3), didoms("any"), fixed=given))


def test_jobs_survive_the_journey_to_a_cluster():
    jobs = CaseJobs(DomCases(Survey(load_puzzle(CASES / "dom-chain.yaml"))), Goal())
    jobs.split = list(jobs.planned())
    copy = pickle.loads(pickle.dumps(jobs))
    results = [copy.run(job, Watch()) for job in range(len(jobs.split))]
    assert copy.fingerprint == jobs.fingerprint
    assert sum(json.loads(json.dumps(result.facts))["total"] for result in results) == 8


def without_cheap_tests(patch):
    """Search every structure whose border doms fit, with every domino that lies on free cells."""

    def free_cells(sheet, cells):
        return dict.fromkeys((bit // 8 for bit in rings.bits_of(cells)), 0)

    def every_dom(sheet, free):
        kinds = list(enumerate(sheet.reach))
        return [8 * cell + kind for cell in free for kind, step in kinds if cell + step in free]

    patch.setattr(rings, "balanced", lambda area: True)
    patch.setattr(rings, "pairing_fault", lambda group: None)
    patch.setattr(rings, "domino_tiling", free_cells)
    patch.setattr(structure_cover, "possible_doms", every_dom)
    patch.setattr(structure_cover, "parity_holds", lambda cover: True)


@pytest.mark.parametrize(
    "board",
    [
        rectangle(5, 4),
        [[0, 0], [4, 2], [4, 5], [2, 6], [0, 5], [-1, 3], [-1, 2]],
        [[0, 0], [4, 0], [6, 4], [2, 4]],
    ],
)
def test_the_cheap_tests_lose_nothing(board, monkeypatch):
    form = puzzle(board, didoms("0-1"))
    pruned, structures = pair(count(form)), len(Survey(form).candidates())
    without_cheap_tests(monkeypatch)
    assert len(Survey(form).candidates()) > structures
    assert pair(count(form)) == pruned


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ([[0, 0], [4, 0], [0, 4]], r"from \(4, 0\) to \(0, 4\)"),
        ([[0, 0], [2.5, 0], [2.5, 4], [0, 4]], "whole number of legs"),
        ([[0, 0], [3.2, 0], [3.2, 2.5], [0, 2.5]], "whole number of legs"),
        ([[0, 0], [4, 0], [4.6, 0.8], [4.6, 2.8], [0.6, 2.8], [0, 2]], "changes grids at"),
    ],
)
def test_a_form_on_no_reachable_grid_is_refused(board, words):
    with pytest.raises(InputError, match=f"the board has an edge on no reachable grid.*{words}"):
        count(puzzle(board, didoms("any")))


@pytest.mark.parametrize(
    ("corners", "words"),
    [
        ([[0, 0], [2, 0], [0, 2]], "has an edge on no reachable grid"),
        ([[0, 0], [3, 0], [3, 1], [0, 1]], "is not made of doms"),
        ([[0, 0], [4, 2], [3, 4], [-1, 2]], "is not supported"),
    ],
)
def test_an_unsupported_piece_is_refused_by_name(corners, words):
    with pytest.raises(InputError, match=f"piece 'odd one' {words}"):
        count(puzzle(rectangle(6, 4), didoms("any"), {"name": "odd one", "corners": corners}))


def test_pieces_of_ones_own():
    dom = {"name": "dom", "corners": [[0, 0], [2, 0], [0, 1]], "copies": "any"}
    # Each of the 5 domino tilings has 4 dominoes, and each domino has 2 diagonals.
    assert checked(puzzle(rectangle(4, 2), dom))[1] == 5 * 2**4
    square = {"name": "square", "corners": rectangle(2, 2), "copies": "any"}
    assert checked(puzzle(rectangle(4, 2), square, didoms("any", "domino")))[1] == 11


def test_a_huge_form_is_refused_or_shows_progress_and_can_be_cancelled(monkeypatch):
    huge = puzzle(rectangle(40, 40), didoms("any"))
    monkeypatch.setenv("TILEFOLIO_MAX_STRUCTURES", "2000")
    with pytest.raises(InputError, match="too many ring structures"):
        count(huge)
    context = Context(progress=lambda _: context.cancel())
    with pytest.raises(Cancelled):
        count(huge, limit=1, context=context)
