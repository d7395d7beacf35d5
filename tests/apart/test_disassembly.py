"""Verdicts, levels and moves, against BurrTools' figures and a plain-Python judge."""

import csv
import itertools
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec.structs import replace as changed
from sliding_oracle import STEPS, first_level, moved, pieces_of, replayed

from tilefolio.catalog import read_catalog, verify, write_catalog
from tilefolio.catalog.model import (
    Board,
    Catalog,
    Cell,
    Counts,
    Glyph,
    Placement,
    PuzzleInfo,
    Solutions,
)
from tilefolio.common.errors import InputError
from tilefolio.solver import convert, count, load_puzzle, parse_puzzle, solve, take_apart
from tilefolio.solver.disassembly.disassembler import Disassembler
from tilefolio.solver.grids.cube import GRID
from tilefolio.solver.grids.shapes import orientations

CASES = Path(__file__).parent.parent / "cases/apart"
EXPECTED = list(csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
SHELL = '["###/###/###", "###/#.#/###", "###/###/###"]'


def sealed(shell="", cube=""):
    return parse_puzzle(
        f"grid: cube\nboard: 3x3x3\npieces:\n- {{shape: {SHELL}{shell}}}\n- {{shape: '#'{cube}}}"
    )


def assembly(pieces):
    """A catalog of one assembly, with only what the analysis reads."""
    cubes = sorted(set().union(*pieces))
    cells = tuple(Cell("", (0, 0), coordinates=cube) for cube in cubes)
    placements = tuple(Placement(0, (0, 0), tuple(map(cubes.index, own))) for own in pieces)
    board, whole = Board("", cells=cells, grid="cube", pitch=1), Solutions.of([range(len(pieces))])
    return Catalog(
        PuzzleInfo("", "", {}), board, (), (Glyph("A", ""),), placements, whole, Counts(1, 1), True
    )


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_the_known_verdicts_hold_and_their_moves_replay(row, solved):
    catalog = solved(str(CASES / row["file"]))
    apart = [each for each in catalog.disassemblies if each.comes_apart]
    assert (catalog.counts.distinct, len(apart)) == (int(row["distinct"]), int(row["apart"]))
    assert max((int(each.level.split(".")[0]) for each in apart), default=0) == int(row["level"])
    assert not any(each.verdict == "undecided" for each in catalog.disassemblies)
    for each in apart:
        assert max(map(len, replayed(pieces_of(catalog, each.solution), each.moves))) == 1


def test_the_plain_judge_agrees_on_random_assemblies():
    chance, levels = random.Random(1), Counter()
    for _ in range(150):
        # The pieces need not be connected, which makes even small ones interlock.
        cubes = chance.sample(list(itertools.product(range(3), range(3), range(4))), 19)
        number = chance.choice((2, 3, 3, 4))
        pieces = [frozenset(cubes[n::number]) for n in range(number)]
        (found,) = take_apart(assembly(pieces)).disassemblies
        level = int(found.level.split(".")[0]) if found.comes_apart else None
        assert level == first_level(pieces)
        if found.comes_apart:
            assert len(replayed(dict(enumerate(pieces)), found.moves)) == number
        levels[level] += 1
    assert levels[None] > 5 and levels[1] > 5 and levels[2] > 5


def test_the_bundled_burrs_have_their_levels(solved):
    catalog = solved("burr-level-5")
    (found,) = (each for each in catalog.disassemblies if each.comes_apart)
    assert found.level == "5.4.2"
    assert first_level(list(pieces_of(catalog, found.solution).values())) == 5
    assert count(load_puzzle("burr")).level == "1"


def test_the_notchable_set_is_every_stick_whose_sections_are_rectangles():
    whole, sticks = set(itertools.product(range(2), range(2), range(6))), set()
    inner = sorted(cube for cube in whole if cube[2] in ((1, 2, 3, 4) if cube[0] else (2, 3)))
    for gone in itertools.product((0, 1), repeat=12):
        stick = frozenset(whole - set(itertools.compress(inner, gone)))
        sections = [{cube[:2] for cube in stick if cube[2] == x} for x in range(6)]
        sawn = all(
            len(own) == len({z for z, _ in own}) * len({y for _, y in own}) for own in sections
        )
        if sawn and all(one & other for one, other in itertools.pairwise(sections)):
            sticks.add(frozenset(orientations(GRID, stick, False)))
    pieces = load_puzzle("burr-notchable").pieces
    assert {frozenset(orientations(GRID, piece.shape, False)) for piece in pieces} == sticks
    assert len(sticks) == 59


def test_pieces_of_one_group_may_stay_together(tmp_path):
    assert count(sealed()).apart == count(sealed(", group: a", ", group: b")).apart == 0
    grouped = sealed(", group: Cage", ", group: cage")
    assert count(grouped).apart == 1
    for name in ("there.xmpuzzle", "there.yaml"):
        convert(grouped, tmp_path / name)
        assert count(load_puzzle(tmp_path / name)).apart == 1
    with pytest.raises(InputError, match="Flat pieces always lift out"):
        parse_puzzle("board: 1x2\npieces: [{shape: '##', group: 1}]")


@pytest.mark.parametrize("grouped, apart", [(1, 0), (2, 1)])
def test_a_group_holds_only_so_many_copies(grouped, apart, tmp_path):
    shell = '["####/####/####", "####/#..#/####", "####/####/####"]'
    puzzle = parse_puzzle(
        f"grid: cube\nboard: 3x3x4\npieces:\n- {{shape: {shell}, group: 1}}\n"
        f"- {{shape: '#', copies: {grouped}, group: 1}}\n- {{shape: '#', copies: 0-1}}"
    )
    convert(puzzle, path := tmp_path / "there.xmpuzzle")
    assert count(puzzle).apart == count(load_puzzle(path)).apart == apart


@pytest.mark.parametrize(
    "words", [b"caf\xe9", b"\x01\x0b\0", b"&#1;&#x1F;&#-23;", b"encoding \xff"]
)
def test_a_burrtools_comment_may_hold_any_bytes(words):
    text = (CASES / "sealed.xmpuzzle").read_bytes().replace(b"<comment>", b"<comment>" + words)
    assert count(parse_puzzle(text, "sealed.xmpuzzle")).distinct == 1


def test_past_the_limit_nothing_is_decided(monkeypatch, run):
    monkeypatch.setenv("TILEFOLIO_MAX_POSITIONS", "2")
    tally = count(load_puzzle("burr-level-5"))
    assert tally.apart == 0 and tally.undecided
    said = run("count", "burr-level-5").stdout
    assert "Not decided" in said and "by sliding" not in said


def test_pieces_that_rattle_in_a_sealed_box_are_found_to_be_locked():
    inside = set(itertools.product(range(1, 6), repeat=3))
    box = frozenset(set(itertools.product(range(7), repeat=3)) - inside)
    pieces = [box, *(frozenset([(n, n, n)]) for n in range(1, 6))]
    assert take_apart(assembly(pieces)).disassemblies[0].verdict == "locked"


def test_given_pieces_and_the_box_are_obstacles():
    slab = frozenset(itertools.product([0], range(2), range(2)))
    disassembler = Disassembler(assembly([slab, moved(slab, STEPS[0])]))
    assert disassembler.disassembly(0, given=[1]).comes_apart
    assert disassembler.disassembly(0, given=[0], in_holder=True).comes_apart
    assert disassembler.disassembly(0, given=[1], in_holder=True).verdict == "locked"


def test_balls_slide_straight_out_unless_they_are_enclosed():
    octahedron = '[".../.#./...", "##/##", "#"]'
    loose = f"grid: ball\nboard: {octahedron}\npieces: [{{shape: '#', copies: 6}}]"
    catalog = solve(parse_puzzle(loose))
    assert catalog.disassemblies[0].level == "1" and verify(catalog)
    # A ball in the middle of the twelve that touch it
    layers = '["..../..../..##/..##", "..../.###/.#{}#/.###", "..../.##./.##./...."]'
    board, shell = layers.format("#"), layers.format(".")
    enclosed = f"grid: ball\nboard: {board}\npieces: [{{shape: {shell}}}, {{shape: '#'}}]"
    assert count(parse_puzzle(enclosed)).apart == 0


def test_moves_travel_in_the_catalog_and_verify_replays_them(solved, tmp_path):
    catalog = solved("burr-level-5")
    write_catalog(catalog, path := tmp_path / "burr.json")
    assert read_catalog(path).disassemblies == catalog.disassemblies and verify(path)
    found = next(each for each in catalog.disassemblies if each.comes_apart)
    first, *rest = found.moves
    for wrong, cause in (
        (changed(found, moves=(changed(first, steps=first.steps + 3), *rest)), "runs into"),
        (changed(found, moves=(first, *rest[:-1])), "leave pieces together|takes nothing out"),
        (changed(found, level="6"), "its level is 5.4.2"),
    ):
        (fault,) = verify(replace(catalog, disassemblies=(wrong,))).faults
        assert any(words in fault.cause for words in cause.split("|"))
    plain = json.loads(path.read_text())
    plain["disassemblies"][found.solution]["moves"][0]["placements"] = []
    path.write_text(json.dumps(plain))
    with pytest.raises(InputError, match="move 1 must slide some pieces"):
        read_catalog(path)
