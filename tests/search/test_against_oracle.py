"""Random small puzzles on each grid, judged by a plain search.

TILEFOLIO_RANDOM_PUZZLES=1000 in the environment tries that many.
"""

import json
import os
import random
from dataclasses import replace
from functools import partial

import oracle
import pytest

from tilefolio.catalog.verification import verify
from tilefolio.common import InputError
from tilefolio.common.context import Context
from tilefolio.solver import count, load_puzzle
from tilefolio.solver.grids.shapes import moved, orientations
from tilefolio.solver.model.puzzle import Fixed, PieceType
from tilefolio.solver.search.enumerator import catalogued, counted
from tilefolio.solver.search.tuning import Tuning

BOARDS = {
    "square": ["3x4", "4x4", "3x3", "2x6", "###/#.#/###", "##.##/##.##", ".##./####/####/.##."],
    "hex": [".o.o./o.o.o/.o.o.", "..o.o.o/.o.o.o./o.o.o..", "...o/..o.o/.o.o.o/o.o.o.o"],
    "triangle": ["^v^/v^v", "..^/.^v^/^v^v^", ".^v^v^v/^v^v^v.", "..^/v^v^v/^v^v^/..v"],
    "disc": ["o.o", ".o./o.o", ".o.o/o.o.", "o.o.o"],
    "tan": [
        [[0, 0], [2, 0], [2, 2], [0, 2]],
        [[0, 0], [3, 0], [0, 3]],
        [[1, 0], [2, 0], [3, 1], [2, 2], [1, 2], [0, 1]],
    ],
    "kite": [[[0, 0], [6, 0], [6, 6], [0, 6]], [[0, 0], [12, 0], [6, 6], [0, 6]]],
    "drafter": [[[0, 0], [12, 0], [0, 12]], [[0, 0], [12, 0], [6, 6], [0, 6]]],
}
PUZZLES = int(os.environ.get("TILEFOLIO_RANDOM_PUZZLES", 160))
# Shapes without a kite, on boards too small for a ring, so that all stay on one grid.
DOM_BOARDS = [(2, 2), (2, 3), (4, 2), (2, 5), (3, 3)]
DOMS = [
    [(0, 0), (2, 0), (0, 1)],
    [(0, 0), (2, 0), (2, 1), (0, 1)],
    [(0, 0), (2, 0), (1, 2)],
    [(0, 0), (4, 0), (2, 1)],
    [(0, 0), (1, 0), (2, 2), (1, 2)],
    [(0, 0), (2, 0), (2, 2), (1, 2)],
]
FILLER = {
    "square": "set: monominoes",
    "hex": "set: monohexes",
    "triangle": "set: moniamonds",
    "tan": "corners: [[0, 0], [1, 0], [0, 1]]",
    "kite": "corners: [[0, 0], [3, 0], [2, 2], [0, 3]]",
    "drafter": "corners: [[0, 0], [3, 0], [0, 6]]",
}


def cut_up(puzzle, rng):
    """Random connected parts of the board; on the disc grid, each with one disc."""
    grid, left, parts = puzzle.grid, set(puzzle.board), []
    if grid.plain_cell:
        disc = grid.kind(min(grid.plain_cell))
        owners = {cell: {cell} for cell in sorted(left) if grid.kind(cell) == disc}
        for gap in sorted(left - set(owners)):
            owners[rng.choice([c for c in sorted(grid.neighbours(gap)) if c in owners])].add(gap)
        return [frozenset(part) for part in owners.values()]
    while left:
        part, near = set(), left
        for _ in range(rng.randint(1, 5)):
            units = sorted(sorted(u) for c in near for u in grid.units(c) if u <= left - part)
            part.update(rng.choice(units or [[]]))
            near = {n for cell in part for n in grid.neighbours(cell)} & left - part
        if not part:
            return cut_up(puzzle, rng)
        left -= part
        parts.append(frozenset(part))
    return parts


def some_copies(rng, n, fit):
    """Bounds in each form that `copies` can take: a number, a range, a least number, or any."""
    fewer = rng.randint(0, n)
    return rng.choice([(n, n)] * 3 + [(0, n + 1), (fewer, n + 1), (fewer, fit), (n, fit), (0, fit)])


def random_doms(seed, folder):
    rng, file = random.Random(seed), folder / "puzzle.yaml"
    (right, top), flip = rng.choice(DOM_BOARDS), rng.random() < 0.6
    shapes = [DOMS[0], *rng.sample(DOMS[1:], rng.randint(1, 2))]
    if not flip and rng.random() < 0.6:
        shapes.append([(0, 0), (2, 0), (2, 1)])  # the first one's mirror image
    copies = ["any", "any", "1+", "2+", "0-2", "1-3", "2-4", "2"]
    pieces = [
        {"name": name, "corners": shape, "copies": rng.choice(copies), "flip": flip}
        for name, shape in zip("ABCD", shapes, strict=False)
    ]
    board = [(0, 0), (right, 0), (right, top), (0, top)]
    fixed = [{"piece": "A", "corners": DOMS[0]}] * (rng.random() < 0.2)
    puzzle = {"grid": "dom", "board": board, "pieces": pieces} | ({"fixed": fixed} if fixed else {})
    file.write_text(json.dumps(puzzle))
    try:
        return load_puzzle(file)
    except InputError as error:
        assert "the areas differ" in str(error)
        return random_doms(f"{seed}+", folder)


def random_puzzle(grid, seed, folder):
    rng, file = random.Random(seed), folder / "puzzle.yaml"
    pieces = f"{{{FILLER[grid]}, copies: any}}" if grid in FILLER else ", ".join(
        f"{{name: P{n}, points: '{'1' * n:0>6}', copies: any}}" for n in range(1, 7)
    )  # fmt: skip
    file.write_text(f"grid: {grid}\nboard: {rng.choice(BOARDS[grid])!r}\npieces: [{pieces}]")
    puzzle = load_puzzle(file)
    flip, kinds = rng.random() < 0.6, {}
    for part in cut_up(puzzle, rng):
        kinds.setdefault(min(orientations(puzzle.grid, part, flip)), []).append(part)
    pieces = []
    for letter, parts in zip("ABCDEFGHIJKL", kinds.values(), strict=False):
        bounds = some_copies(rng, len(parts), len(puzzle.board) // len(parts[0]))
        pieces.append(PieceType(letter, letter, parts[0], *bounds, flip))
    laid = [Fixed(n, part) for n, parts in enumerate(kinds.values()) for part in parts if n < 12]
    fixed = tuple(rng.sample(laid, min(len(laid), rng.choice([0, 0, 0, 0, 0, 1, 1, 2]))))
    return replace(puzzle, pieces=tuple(pieces), fixed=fixed)


def by_the_documented_rule(catalog):
    allowed = {row[0] for row in catalog.key.rows} if catalog.key else set()

    def printed(solution):
        views = [sorted(view.placements[p] for p in solution) for view in catalog.symmetries]
        keyed = [view for view in views if allowed & {catalog.placements[p].glyph for p in view}]
        return tuple(min(keyed or views))

    order = [(placement.cells[0], placement.glyph) for placement in catalog.placements]
    assert order == sorted(order)
    return sorted(map(printed, catalog.solutions))


@pytest.mark.parametrize("grid", [*BOARDS, "dom"])
def test_counts_agree_with_the_plain_search(grid, tmp_path):
    symmetric, seeds = 0, PUZZLES // (len(BOARDS) + 1)
    for seed in range(seeds):
        puzzle = (
            random_doms(seed, tmp_path) if grid == "dom" else random_puzzle(grid, seed, tmp_path)
        )
        # The last quarter take the way of a long search.
        tuning = Tuning() if seed < seeds * 3 // 4 else Tuning(trial_nodes=0, parts=10)
        counting = partial(counted, puzzle, Context(), tuning=tuning)
        listing = partial(catalogued, puzzle, Context(), tuning=tuning)
        distinct, total = oracle.counts(puzzle)
        (tally, _), catalog = counting(), listing()
        assert (tally.distinct, tally.total) == (distinct, total), seed
        assert (len(catalog.solutions), catalog.counts.total) == (distinct, total), seed
        assert len(listing(all_views=True).solutions) == total, seed
        assert not verify(catalog).faults, seed
        assert grid == "dom" or list(catalog.solutions) == by_the_documented_rule(catalog), seed
        symmetric += total != distinct * len(catalog.symmetries)

        limit = max(1, [1, distinct // 2, distinct - 1, distinct, distinct + 1][seed % 5])
        (tally, complete), some = counting(limit), listing(limit)
        expected = min(limit, distinct), limit >= distinct
        assert (tally.distinct, complete) == (len(some.solutions), some.complete) == expected
        assert tally.total == some.counts.total, seed
        assert (tally.total == total) == complete, seed
        assert not verify(some).faults, seed
    assert symmetric, "no puzzle had a symmetric solution"


@pytest.mark.parametrize("grid", BOARDS)
def test_turning_or_mirroring_a_puzzle_changes_no_count(grid, tmp_path):
    for seed in range(100, 105):
        puzzle = random_puzzle(grid, seed, tmp_path)
        expected = count(puzzle)
        for motion in puzzle.grid.motions:
            turned = replace(
                puzzle,
                board=moved(motion, puzzle.board),
                pieces=tuple(replace(p, shape=moved(motion, p.shape)) for p in puzzle.pieces),
                fixed=tuple(replace(f, shape=moved(motion, f.shape)) for f in puzzle.fixed),
            )
            assert count(turned) == expected, seed
