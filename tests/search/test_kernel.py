import random

import pytest
from oracle import exact_covers

from tilefolio.common.context import Cancelled
from tilefolio.solver.placements.cover import Cover
from tilefolio.solver.search.kernels import depth_first_tables as tables
from tilefolio.solver.search.kernels.depth_first import ALWAYS, Branch, DepthFirst
from tilefolio.solver.search.kernels.watch import Watch


def random_cover(seed):
    """Short rows along a line, which is long enough at times to span several words."""
    rng = random.Random(seed)
    needed, spare = rng.choice([6, 12, 63, 64, 130]), rng.choice([0, 0, 4])
    kinds, rows, at = rng.randint(1, 5), [], 0
    while at < needed:  # a planted solution, so that most covers have some
        rows.append(list(range(at, min(needed, at := at + rng.randint(1, 4)))))
    planted = len(rows)
    for _ in range(rng.randint(0, min(70, 3 * needed))):
        first = rng.randrange(needed)
        near = range(first + 1, min(needed, first + 5))
        extra = [needed + rng.randrange(spare)] if spare and rng.random() < 0.5 else []
        rows.append([first, *rng.sample(near, rng.randint(0, min(3, len(near)))), *extra])
    pieces = [rng.randrange(kinds) for _ in rows]
    uses = [pieces[:planted].count(piece) for piece in range(kinds)]
    copies = [rng.choice([(n, n), (0, needed), (max(0, n - 1), n + 1), (0, n)]) for n in uses]
    return Cover(needed + spare, rows, pieces, copies, spare=spare)


def as_sets(solutions):
    return sorted(sorted(row for row in line if row >= 0) for line in solutions)


@pytest.mark.parametrize("row_masks", [True, False])
def test_every_strategy_agrees_with_the_plain_search(row_masks, monkeypatch):
    if not row_masks:
        monkeypatch.setattr(tables, "MOST_ROWS_WITH_MASKS", 0)
    solvable = 0
    for seed in range(120):
        cover = random_cover(seed)
        expected = exact_covers(cover.items, cover.rows, cover.pieces, cover.copies, cover.spare)
        solvable += len(expected) > 1
        for careful, reach, memo in [(0, 0, 0), (0, 1, 256), (3, 9, 4096), (ALWAYS, 2, 4096)]:
            searcher = DepthFirst(cover, careful, reach, memo)
            assert searcher.count() == len(expected), seed
            assert as_sets(searcher.find().tolist()) == as_sets(expected), seed
            start = [seed % len(cover.rows), 7 * seed % len(cover.rows)][: 1 + seed % 2]
            through = [rows for rows in expected if len(rows & set(start)) == len(start)]
            assert as_sets(searcher.find(start).tolist()) == as_sets(through), seed
            parts = searcher.children(Branch())
            assert sum(sum(searcher.counts(part)) for part in parts) == len(expected), seed
    assert solvable > 60


def strip(length):
    rows = [[i] for i in range(length)] + [[i, i + 1] for i in range(length - 1)]
    return Cover(length, rows, [len(row) - 1 for row in rows], [(0, length), (0, length)])


def test_counts_beyond_a_machine_word_are_exact():
    a, b = 1, 1
    for _ in range(500):
        a, b = b, a + b
    assert a > 2**256
    assert DepthFirst(strip(500), 0, memo_bytes=1 << 16).count() == a


def test_a_row_may_take_more_copies_than_it_has_items():
    cover = Cover(1, [[0], [0]], [0, 1], [(4, 4), (0, 2)], uses=[4, 2])
    assert DepthFirst(cover).find().tolist()[0][0] == 0
    assert DepthFirst(cover).count() == 1


def test_a_branch_can_have_fewer_copies_but_not_more():
    searcher = DepthFirst(strip(6), memo_bytes=1024)
    assert searcher.count(copies=[(2, 2), (2, 2)]) == 6
    assert searcher.count(copies=[(0, 0), (0, 6)]) == 1
    with pytest.raises(ValueError, match="more copies"):
        searcher.count(copies=[(0, 7), (0, 6)])


def test_a_watch_stops_the_search():
    watch = Watch()
    slices = DepthFirst(strip(200), 0).counts(Branch(), watch)
    next(slices)
    watch.stop.set()
    with pytest.raises(Cancelled):
        next(slices)
