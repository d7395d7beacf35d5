"""Families compose: each board with each choice of pieces."""

import pytest

from tilefolio.catalog import read_catalog, verify, write_catalog
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve

PIECES = """
pieces:
  - {name: I, shape: '###', copies: 0-3}
  - {name: V, shape: '##/#.', copies: 0-3}
"""
BOARDS = "boards: {small: 2x3, large: 3x3}" + PIECES


def counts(puzzle):
    return {each.name: (each.distinct, each.total) for each in count(puzzle).members}


def test_each_board_is_crossed_with_its_own_choices():
    crossed = counts(parse_puzzle(BOARDS, by_pieces=True))
    apart = {
        f"{name}: {choice}": own
        for name, size in (("small", "2x3"), ("large", "3x3"))
        for choice, own in counts(parse_puzzle(f"board: {size}{PIECES}", by_pieces=True)).items()
    }
    assert crossed == apart
    assert crossed["small: V×2"] == (1, 2)
    assert "large: V×3" not in crossed


@pytest.mark.parametrize(
    ("member", "names"), [("small: V V", ["small: V×2"]), ("small", ["I×2", "V×2"])]
)
def test_a_name_picks_one_member_or_one_board(member, names):
    assert list(counts(parse_puzzle(BOARDS, member=member, by_pieces=True))) == names


def test_the_catalog_is_sound_and_reads_back_as_the_family(tmp_path, run):
    family, path = parse_puzzle(BOARDS, by_pieces=True), tmp_path / "crossed.json"
    write_catalog(solve(family), path)
    assert verify(read_catalog(path))
    assert counts(load_puzzle(path)) == counts(family)
    assert run("booklet", path, "-o", tmp_path / "crossed.pdf").returncode == 0
