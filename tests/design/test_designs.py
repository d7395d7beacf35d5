"""What `design` claims, judged by the plain search."""

import json
from dataclasses import replace

import oracle
import PIL.Image
import PIL.ImageDraw
import pytest
import sliding_oracle
import solid_oracle

from tilefolio.common import InputError
from tilefolio.common.context import Context
from tilefolio.products import load_board
from tilefolio.solver import design, load_puzzle, parse_puzzle, solve
from tilefolio.solver.analysis.design.cuts import is_fragile
from tilefolio.solver.analysis.design.report import DesignReport
from tilefolio.solver.grids.square import GRID as SQUARE
from tilefolio.solver.model.family import Family, piece_choices, with_copies
from tilefolio.solver.puzzlefile.bare_boards import parse_board
from tilefolio.solver.puzzlefile.converting import yaml_text
from tilefolio.solver.search.jobs import checkpoint

TWELVE = 'board: ["a b c d", "e f g h", "i j k l"]\n'
SMALL_POOL = """pieces:
  - {set: trominoes, copies: 0-1}
  - {set: tetrominoes, except: [O], copies: 0-1}
"""
ANY_CELL = f"{TWELVE}open: [[a, b, e, f, g]]\n"
HEART = ".##.##.\n#######\n#######\n.#####.\n..###..\n...#...\n"


def counts(subject):
    """Each member's distinct solutions, once the puzzle is written to a file and read back."""
    subject = parse_puzzle(yaml_text(subject.definition), f"{subject.name}.yaml")
    judge = solid_oracle if subject.whole.grid.solid else oracle
    members = subject if isinstance(subject, Family) else [subject]
    return {each.member or each.name: judge.counts(each)[0] for each in members}


def unsolved(subject):
    return [name for name, count in counts(subject).items() if not count]


def every_set(subject):
    choose = subject.with_copies if isinstance(subject, Family) else None
    return [
        choose(copies) if choose else with_copies(subject, copies)
        for copies in piece_choices(subject.samples[0])
    ]


def names(subject):
    return " ".join(p.name + f"×{p.most}" * (p.most > 1) for p in subject.pieces)


def test_every_set_that_solves_every_member_is_found_and_ranked_by_distinct_solutions():
    pool = parse_puzzle(
        'board: ["a b c", "d e f", "g h i"]\nopen: [[a, e]]\npieces: '
        "[{shape: '##', copies: 0-4}, {set: trominoes, copies: 0-2},"
        "{set: tetrominoes, copies: 0-1}]"
    )
    judged = {names(each): counts(each) for each in every_set(pool)}
    wanted = {name: own for name, own in judged.items() if all(own.values())}
    for goal in ("solvable", "most"):
        found = design(pool, goal=goal, top=100)
        assert (found.complete, found.tried) == (True, len(judged))
        assert {each.pieces: (each.hardest, each.fewest) for each in found.best} == {
            name: (min(own, key=own.get), min(own.values())) for name, own in wanted.items()
        }
        fewest = [each.fewest for each in found.best]
        assert len(wanted) > 1 and fewest == sorted(fewest, reverse=True)


@pytest.mark.parametrize(
    "text",
    [
        "board: 3x4\npieces: [{set: trominoes, copies: 0-2}, {set: tetrominoes, copies: 0-2}]",
        "board: 3x4\npieces: {set: one-sided-tetrominoes, except: [T, O], copies: 0-2}",
        "grid: cube\nboard: 2x2x3\npieces: {set: tetracubes, except: [I, O, T], copies: 0-1}",
    ],
)
def test_a_single_board_gets_the_sets_with_one_solution(text):
    pool = parse_puzzle(text)
    judged = {names(each): counts(each)["puzzle"] for each in every_set(pool)}
    unique = sorted(name for name, count in judged.items() if count == 1)
    assert unique and sorted(each.pieces for each in design(pool).best) == unique
    for goal, pick in ("fewest", min), ("most", max):
        [first] = design(pool, goal=goal, top=1).best
        assert first.fewest == judged[first.pieces] == pick(filter(None, judged.values()))


def test_boards_of_different_areas_each_take_some_of_the_set():
    text = "boards: {a: 2x4, b: 3x5, c: 2x3}\npieces: [{set: trominoes, copies: 0-2},"
    pool = parse_puzzle(text + "{set: tetrominoes, copies: 0-2}]")
    found = design(pool, top=2, steps=100)
    assert len(found.best) >= 2
    for each in found.best[:2]:
        assert min(counts(each.puzzle).values()) == each.fewest > 0


def test_the_nearest_misses_name_what_they_fail_on():
    pool = parse_puzzle(ANY_CELL + SMALL_POOL)
    found = design(pool, goal="unique")
    assert found.complete and not found.best and len(found.misses) == 3
    for miss in found.misses:
        wrong = {name: n for name, n in counts(miss.puzzle).items() if n != 1}
        assert {each.member: each.solutions for each in miss.failures} == wrong != {}


def test_a_walled_cell_is_explained_and_mended():
    pool = parse_puzzle(f"{TWELVE}open: [[b, g], [e, k]]\npieces: {{shape: '##', copies: 0-5}}")
    found = design(pool)
    assert ("b e walls in a", ("b e",)) in found.hopeless and found.complete and not found.best
    assert sorted(n for each in found.hopeless for n in each.members) == sorted(unsolved(pool))
    assert found.remedies
    for remedy in found.remedies:
        assert len(unsolved(remedy.puzzle)) == remedy.left < len(unsolved(pool))
    [miss] = design(pool, anyway=True).misses
    assert [each.member for each in miss.failures] == unsolved(miss.puzzle)


def test_a_board_is_mended_by_one_cell():
    pool = parse_puzzle("board: '###/###/###'\npieces: {shape: '##', copies: any}")
    [remedy] = design(pool).remedies
    assert len(remedy.puzzle.board) in (8, 10) and not unsolved(remedy.puzzle)


def test_the_walled_calendar(cases, run):
    said = run("design", cases / "design" / "walled-corner.yaml").stdout
    assert "Jul 4 walls in Aug (7 dates" in said and "no date is then ruled out" in said


def test_the_swap_that_mends_the_most_members():
    def family(*pieces):
        return parse_puzzle(f"{ANY_CELL}pieces: [{', '.join(pieces)}]")

    threes = [f"{{set: trominoes, only: [{name}]}}" for name in "IL"]
    fours = [f"{{set: tetrominoes, only: [{name}]}}" for name in "OSILT"]
    given = family(threes[0], *fours[:2])
    swaps = [(threes[0], kept, new) for kept in fours[:2] for new in fours]
    least = min(len(unsolved(family(*own))) for own in [*swaps, (threes[1], *fours[:2])])
    found = design(given)
    first = (found.best or found.misses)[0]
    assert [each.member for each in found.given.failures] == unsolved(given)
    assert len(first.failures) == len(unsolved(first.puzzle)) == least < len(unsolved(given))
    assert first.change.startswith("replace ") and found.complete


def test_labels_move_until_every_member_is_solvable():
    family = parse_puzzle(f"{TWELVE}open: [[a, b], [c, l]]\npieces: {{shape: '##', copies: 5}}")
    first = design(family, vary="labels", steps=200).best[0]
    assert unsolved(family) and not unsolved(first.puzzle)
    assert sorted(first.puzzle.whole.labels.values()) == list("abcdefghijkl")
    assert first.puzzle.whole.board == family.whole.board


@pytest.mark.parametrize(
    ("text", "pieces", "sizes"),
    [
        (HEART, 5, None),
        ("board: 4x5", 4, "4, 5, 5, 6"),
        ("grid: hex\nboard: 3x5", 3, "5"),
        ("grid: triangle\nboard: 2x4", 3, "4-6"),
        ("grid: cube\nboard: 2x2x3", 3, None),
    ],
)
def test_a_board_is_cut_into_different_pieces_with_one_solution(text, pieces, sizes):
    board = parse_board(text, "heart.yaml")
    puzzle = design(board, cut=pieces, sizes=sizes, top=1, steps=500).best[0].puzzle
    assert counts(puzzle) == {"heart": 1} and puzzle.board == board.board
    assert [piece.most for piece in puzzle.pieces] == [1] * pieces  # equal shapes would be merged
    assert not any(is_fragile(puzzle.grid, piece.shape) for piece in puzzle.pieces)
    if sizes == "4, 5, 5, 6":
        assert sorted(len(piece.shape) for piece in puzzle.pieces) == [4, 5, 5, 6]


def test_a_family_is_cut_so_that_every_member_is_solvable():
    found = design(parse_board(ANY_CELL, "cells.yaml"), cut=3, top=1, steps=500)
    assert not unsolved(found.best[0].puzzle)


@pytest.mark.parametrize(
    ("picture", "fragile"),
    [
        ("###/#.#/###", True),
        ("###/#.#/##.", True),
        ("##..../######/##..##", True),
        ("####..../########", False),
        ("###..##/#######/.....##", True),
        ("##########", True),
        ("#####/#####", False),
        ("#.#/###", False),
    ],
)
def test_fragile_pieces(picture, fragile):
    rows = picture.split("/")
    cells = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    assert is_fragile(SQUARE, frozenset(cells)) == fragile


def test_climbing_beats_the_first_candidates():
    board = parse_board(HEART, "heart.yaml")
    for goal in ("effort", "most"):
        few, many = (design(board, cut=5, goal=goal, top=1, steps=n).best[0] for n in (4, 72))
        assert (many.measure or many.fewest) > (few.measure or few.fewest)
        assert counts(many.puzzle) == {"heart": many.fewest}


def test_a_locked_assembly_is_no_design():
    cage = "{name: cage, shape: ['###/###/###', '###/#.#/###', '###/###/###'], copies: 0-1}"
    cup = "{name: cup, shape: ['###/###/###', '###/#.#/###', '###/#.#/###'], copies: 0-1}"
    small = "{name: one, shape: '#', copies: 0-1}, {name: two, shape: '##', copies: 0-1}"
    pool = parse_puzzle(f"grid: cube\nboard: 3x3x3\npieces: [{cage}, {cup}, {small}]")
    for apart in (False, True):
        assert [each.pieces for each in design(pool, apart=apart).best] == ["cup two"]
    locked = parse_puzzle(f"grid: cube\nboard: 3x3x3\npieces: [{cage}, {small}]")
    assert design(locked).misses[0].failures[0].locked


def test_copies_in_groups_stay_in_them():
    two = "{name: A, shape: '##', group: x}, {name: A, shape: '##'}"
    for rest in ("{name: O, shape: '##/##'}", "{set: tetracubes, copies: 0-1}"):
        with Context(warning=lambda _: None) as context:
            puzzle = parse_puzzle(f"grid: cube\nboard: 2x2x2\npieces: [{two}, {rest}]")
            for each in design(puzzle, goal="most", context=context).best:
                groups = [entry.get("group") for entry in each.puzzle.definition["pieces"]]
                assert groups[:2] == ["x", None] and counts(each.puzzle)["puzzle"] == each.fewest


def test_the_level_is_the_plain_searchs():
    board = parse_board("grid: cube\nboard: 3x3x3\nopen: 3", "cage.yaml")
    [first] = design(board, cut=3, goal="level", top=1, steps=20).best
    catalog = solve(first.puzzle)
    levels = [
        sliding_oracle.first_level([*sliding_oracle.pieces_of(catalog, each.solution).values()])
        for each in catalog.disassemblies
        if each.comes_apart
    ]
    assert first.measure == max(levels) and first.fewest == catalog.counts.distinct


def test_steps_give_one_result_on_any_threads_and_after_resuming(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "QUIET_SECONDS", 0)
    board, options = parse_board(HEART, "heart.yaml"), {"cut": 5, "goal": "most", "steps": 90}
    with pytest.raises(KeyboardInterrupt), Context(3, checkpoints=tmp_path) as context:
        whole = design(board, **options, context=context)
        raise KeyboardInterrupt
    assert whole == design(board, **options) != design(board, **options, seed=2)
    assert whole == design(board, **options, seconds=1e-9, checkpoints=tmp_path)
    assert 0 < whole.tried <= 90


def test_a_sample_of_a_large_family_is_called_one():
    labels = [[f"c{6 * row + column}" for column in range(6)] for row in range(6)]
    board = json.dumps([" ".join(row) for row in labels])
    text = f"board: {board}\nopen: [{', '.join(f'c{n}' for n in range(36)).join('[]')}]\n"
    pool = parse_puzzle(text + "pieces: {set: pentominoes, copies: 0-1}")
    found = design(pool, goal="unique", steps=4)
    assert found.misses and all(each.sample is None for each in found.misses)
    assert "of 36 members" in DesignReport(pool, found).merits(found.misses[0])
    sampled = replace(found.misses[0], sample=32)
    assert "of a sample of 32 members" in DesignReport(pool, found).merits(sampled)


def test_a_pictures_outline_becomes_the_board(run, tmp_path):
    outline = [(20, 20), (60, 20), (60, 100), (100, 100), (100, 140), (20, 140)]
    points = " ".join(f"{x},{y}" for x, y in outline)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 160"><polygon points="{}"/></svg>'
    )
    (tmp_path / "l.svg").write_text(svg.format(points))
    for name, style in ("l.png", {"fill": "navy"}), ("lines.jpg", {"outline": 0, "width": 2}):
        PIL.ImageDraw.Draw(picture := PIL.Image.new("RGB", (120, 160), "white")).polygon(
            outline, **style
        )
        picture.save(tmp_path / name, quality=95)
    for name in ("l.svg", "l.png", "lines.jpg"):
        board = load_board(tmp_path / name, cells=16).definition["board"]
        assert board == ["##..", "##..", "##..", "##..", "####", "####"], name
    out = tmp_path / "cut.yaml"
    ran = run("design", tmp_path / "l.svg", "--cut", 3, "--cells", 16, "--top", 1, "-o", out)
    assert ran.returncode == 0 and counts(load_puzzle(out)) == {"cut": 1}
    PIL.Image.new("RGB", (9, 9), "white").save(tmp_path / "blank.png")
    with pytest.raises(InputError, match="shows no shape"):
        load_board(tmp_path / "blank.png")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("board: 4x5", {"cut": 4, "sizes": "6"}, "20 cells, and 4 pieces of these `sizes` have 24"),
        ("board: 4x5", {"cut": 4, "sizes": "5 5"}, "or 4 numbers"),
        ("board: 3x3", {"cut": 3, "sizes": "3"}, "no way was found"),
        ("board: 40x40", {"cut": 100}, "the limit is 52"),
        ("board: 4x5", {"cut": 4, "goal": "level"}, "is for solids"),
        ("board: 4x5", {"cut": 4, "goal": "uniqe"}, "Did you mean 'unique'"),
        ("board: 4x5", {"vary": "cut"}, "how many pieces"),
        ("board: 4x5", {"vary": "labels"}, "labels matter only"),
        ("board: 2x3\npieces: {set: trominoes, copies: 2}", {"vary": "pieces"}, "no pool"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(InputError, match=cause):
        design(parse_board(text, "a.yaml"), **options)
