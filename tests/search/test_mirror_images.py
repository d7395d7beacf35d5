"""A mirror image counts as the same solution whenever the pieces to make it are there."""

import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import oracle
import pytest
import solid_oracle

from tilefolio.catalog import read_catalog, verify, write_catalog
from tilefolio.catalog.model import Counts, Solutions
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common import InputError
from tilefolio.solver import count, find, load_puzzle, make_challenges, parse_puzzle, solve
from tilefolio.solver.model.family import PieceFamily, count_piece_choices, piece_choices

MIRRORS = Path(__file__).parent.parent / "cases" / "mirrors"
ROWS = list(csv.DictReader((MIRRORS / "expected.tsv").read_text().splitlines(), delimiter="\t"))
FLAT = {"L": "###/#..", "J": "###/..#", "S": ".##/##.", "Z": "##./.##", "D": "##"}
SOLID = {"L": ["#./##", "../#."], "J": [".#/##", ".#/.."], "R": ["#./##", "#./.."], "D": "##"}
DOM = {
    "L": [(0, 0), (2, 0), (0, 1)],
    "J": [(0, 0), (2, 0), (2, 1)],
    "S": [(0, 0), (1, 0), (2, 2), (1, 2)],
    "D": [(0, 0), (2, 0), (2, 1), (0, 1)],
}
BOARDS = {
    "square": ["4x4", "3x4", "2x8", "####/####/.##./.##.", "####/####/####/#..#"],
    "cube": ["2x2x2", "2x2x3", ["###/###", "#.#/#.#"]],
    "dom": [[(0, 0), (4, 0), (4, 2), (0, 2)], [(0, 0), (3, 0), (3, 2), (0, 2)]],
}


def one_sided(board, copies, grid="square", **more):
    key, shapes = {"square": ("shape", FLAT), "cube": ("shape", SOLID), "dom": ("corners", DOM)}[
        grid
    ]
    pieces = [
        {"name": name, key: shapes[name], "copies": n} | ({} if grid == "cube" else {"flip": False})
        for name, n in copies.items()
    ]
    return parse_puzzle(json.dumps({"grid": grid, "board": board, "pieces": pieces, **more}))


def both(result):
    counts = getattr(result, "counts", result)
    return counts.distinct, counts.total


def check(puzzle, expected):
    catalog, every = solve(puzzle), solve(puzzle, all_views=True)
    assert both(count(puzzle)) == both(catalog) == both(every) == expected
    assert (len(catalog.solutions), len(every.solutions)) == expected
    tilings = TilingSet.of(catalog)
    assert {tiling for *_, tiling in tilings.listed(tilings.extending(()))} == set(every.solutions)
    assert len(tilings) == expected[1]
    assert not verify(catalog).faults and not verify(every).faults
    distinct = expected[0]
    for limit in {1, distinct // 2, distinct - 1, distinct} - {0, -1}:
        tally, some = count(puzzle, limit=limit), solve(puzzle, limit=limit)
        assert (len(some.solutions), some.complete) == (min(limit, distinct), limit >= distinct)
        assert (both(tally), tally.complete) == (both(some), some.complete)
        assert len(TilingSet.of(some)) == some.counts.total
        assert not verify(some).faults
    assert not verify(solve(puzzle, limit=2, all_views=True)).faults
    return catalog


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_the_counts_are_those_of_burrtools(row, tmp_path):
    catalog = check(load_puzzle(MIRRORS / row["file"]), (int(row["distinct"]), int(row["total"])))
    write_catalog(catalog, tmp_path / "saved.json")
    assert read_catalog(tmp_path / "saved.json") == catalog


@pytest.mark.parametrize("grid", BOARDS)
def test_random_optional_chiral_pieces_agree_with_the_plain_search(grid):
    partial = 0
    for seed in range(8):
        rng = random.Random(seed)
        names = ["L", "J", *rng.sample({"square": "SZ", "cube": "R", "dom": "S"}[grid], seed % 2)]
        copies = {name: rng.choice(["0-1", "0-2", "1-2", "1-3", "any"]) for name in names}
        puzzle = one_sided(rng.choice(BOARDS[grid]), copies | {"D": "any"}, grid)
        expected = (solid_oracle if grid == "cube" else oracle).counts(puzzle)[:2]
        partial += bool(check(puzzle, expected).partial_symmetries)
    assert partial >= 2


def test_a_fixed_piece_and_its_mirror_twin():
    fixed = "..LLL/..L../..J../..JJJ"
    puzzle = one_sided("4x5", {"L": "1-3", "J": "1-2", "D": "any"}, fixed=fixed)
    assert check(puzzle, oracle.counts(puzzle)).partial_symmetries


def test_a_piece_that_no_solution_can_use_changes_no_count():
    usable = "{set: pentominoes}"
    too_tall = "{name: tall, shape: '####/#.../#.../##..', flip: false, copies: 0-1}"
    plain, more = (
        parse_puzzle(f"board: 3x20\npieces: [{pieces}]")
        for pieces in (usable, f"{usable}, {too_tall}")
    )
    assert both(count(plain)) == (2, 8)
    check(more, (2, 8))


def test_mirror_images_on_different_rings_are_one_solution():
    square = load_puzzle("didom-square")
    extra = {"name": "extra", "corners": [(0, 0), (8, 0), (10, 1), (2, 1)], "flip": False}
    pieces = [*square.definition["pieces"], extra | {"copies": "0-1"}]
    catalog = check(parse_puzzle(json.dumps(square.definition | {"pieces": pieces})), (3, 16))
    assert sum(each.distinct for each in catalog.rings.structures) == 3
    assert sum(each.total for each in catalog.rings.structures) == 16


COPIES = {"L": "0-2", "J": "0-1", "D": "any"}


@pytest.mark.parametrize(
    "family",
    [
        {"board": "a # b # c\n# # d # #\n# # # # #", "open": [["a", "b", "c", "d"]]},
        {"board": None, "boards": {"a": "3x4", "b": "2x6"}},
    ],
    ids=["open", "boards"],
)
def test_each_member_of_a_family_is_counted_by_the_same_rule(family):
    definition = one_sided("3x4", COPIES).definition | family
    whole = parse_puzzle(json.dumps({key: value for key, value in definition.items() if value}))
    catalog = solve(whole)
    members = getattr(whole, "family", whole)
    expected = [oracle.counts(members[index]) for index in range(len(members.names))]
    assert list(map(both, count(whole).members)) == list(map(both, catalog.members)) == expected
    assert not verify(catalog).faults


def test_each_choice_of_pieces_is_counted_with_its_own_pieces(run, tmp_path):
    (file := tmp_path / "p.json").write_text(json.dumps(one_sided("3x4", COPIES).definition))
    members = json.loads(run("count", file, "--by-pieces", "--json").stdout)["members"]
    for member in members:
        words = (word.partition("×") for word in member["name"].split())
        own = one_sided("3x4", {name: int(n or 1) for name, _, n in words})
        assert (member["distinct"], member["total"]) == oracle.counts(own)
    assert sum(member["total"] for member in members) == count(one_sided("3x4", COPIES)).total


@pytest.mark.parametrize(
    ("grid", "board", "more"),
    [
        ("square", "4x4", {}),
        ("square", "3x3", {"open": 1}),
        ("square", "4x5", {"fixed": "..LLL/..L../..J../..JJJ"}),
        ("cube", "2x2x3", {}),
    ],
)
def test_one_search_counts_each_choice_as_a_search_of_its_own_does(grid, board, more):
    family = PieceFamily(one_sided(board, {"L": "0-3", "J": "0-2", "D": "0-4"}, grid, **more))
    assert count_piece_choices(family.whole) == len(list(piece_choices(family.whole)))
    for limit in None, 2:
        members = count(family, limit=limit, apart=False).members
        assert len(members) > 1
        for member in members:
            assert count(family.member(member.name), limit=limit, apart=False).members == (member,)


def test_verify_finds_a_mirror_image_that_is_listed_again():
    catalog = solve(one_sided("3x4", COPIES))
    tilings, turns = TilingSet.of(catalog), len(catalog.symmetries)
    again = next(own for _, view, own in tilings.listed(tilings.extending(())) if view >= turns)
    counts = Counts(catalog.counts.distinct + 1, catalog.counts.total)
    twice = replace(catalog, solutions=Solutions.of([*catalog.solutions, again]), counts=counts)
    assert "again, in another view" in verify(twice).faults[0].cause


def test_every_tiling_is_found_and_challenges_are_unique():
    puzzle = one_sided("4x4", COPIES)
    catalog, every = solve(puzzle), solve(puzzle, all_views=True)
    assert find(catalog, None).total == len(every.solutions)
    book = make_challenges(catalog, 10)
    assert not verify(book).faults
    for challenge in book.challenges:
        glyphs = (
            sorted(book.glyphs[book.placements[p].glyph].piece for p in tiling)
            for tiling in (book.solutions[challenge.solution], *every.solutions)
        )
        pieces, *others = glyphs
        holding = (set(challenge.given) <= set(tiling) for tiling in every.solutions)
        assert sum(held and own == pieces for held, own in zip(holding, others, strict=True)) == 1


def test_a_catalog_that_lists_mirror_images_twice_still_opens_and_prints(run, tmp_path):
    old = MIRRORS / "screws-9-as-released.json"
    assert len(read_catalog(old).solutions) == 4
    for product in ("booklet", "guide"):
        assert run(product, old, "-o", tmp_path / f"{product}.pdf").returncode == 0
        assert run(product, MIRRORS / "screws-9.yaml", "-o", tmp_path / "new.pdf").returncode == 0
        (tmp_path / "new.pdf").unlink()
    assert "again, in another view" in verify(old).faults[0].cause
    with pytest.raises(InputError, match="Solve the puzzle again"):
        make_challenges(read_catalog(old))
