"""BurrTools' and polycube's files."""

import gzip
import re

import pytest

from tilefolio.common.errors import InputError
from tilefolio.solver import count, parse_puzzle

ELL, BAR = '<voxel x="2" y="2" z="1">###_</voxel>', '<voxel x="3" y="1" z="1">###</voxel>'
TWO_EACH = '<shape id="1" count="2"/><shape id="2" count="2"/>'


def problem(uses=TWO_EACH, attributes="", pairs=""):
    return (
        f'<problem {attributes}><shapes>{uses}</shapes><result id="0"/>'
        f"<bitmap>{pairs}</bitmap></problem>"
    )


def burrtools(result="#" * 12, size=(4, 3, 1), pieces=(ELL, BAR), problems=None, grid=0):
    """Line 4 is the result, and the lines after it are the pieces."""
    board = '<voxel x="{}" y="{}" z="{}" type="0">{}</voxel>'.format(*size, result)
    lines = [f'<puzzle version="2">\n<gridType type="{grid}"/>\n<shapes>', board, *pieces]
    return "\n".join([*lines, f"</shapes><problems>{problems or problem()}</problems></puzzle>"])


def counts(content, **options):
    tally = count(parse_puzzle(content, **options))
    return tally.distinct, tally.total


def test_a_flat_puzzle_may_stand_upright():
    assert counts(burrtools(size=(1, 4, 3))) == counts(burrtools()) == (5, 16)
    assert parse_puzzle(burrtools(size=(4, 1, 3))).grid.name == "square"


def test_ranges_of_pieces():
    uses = '<shape id="1" min="0" max="4"/><shape id="2" min="0" max="4"/>'
    same = "board: 3x4\npieces: {set: trominoes, copies: any}"
    assert counts(burrtools(problems=problem(uses))) == counts(same)
    assert counts(same)[1] == 23  # OEIS A233290


def test_variable_cubes_may_stay_empty():
    one_bar = problem('<shape id="2"/>')
    assert counts(burrtools("+##++", (5, 1, 1), problems=one_bar)) == (2, 2)
    assert counts(burrtools("++#++", (5, 1, 1), problems=one_bar)) == (2, 3)
    assert counts('board: "++#++"\npieces: [1x3]') == (2, 3)
    assert counts(burrtools("+++#+++#", (2, 2, 2), problems=problem('<shape id="1"/>'))) == (1, 4)
    assert counts('grid: cube\nboard: ["++/+#", "++/+#"]\npieces: [XX/X]') == (1, 4)


def test_solids_keep_their_handedness():
    left, right = "##_#___#", "###___#_"
    for piece, total in ((left, 1), (right, 0)):
        shape = f'<voxel x="2" y="2" z="2">{piece}</voxel>'
        assert counts(burrtools(left, (2, 2, 2), [shape], problem('<shape id="1"/>')))[1] == total
    # The same screw, from x over y to z, as each program and notation gives it.
    screw = parse_puzzle(burrtools(left, (2, 2, 2), problems=problem('<shape id="0"/>')))
    typed = f"grid: cube\nboard: {screw.definition['board']}\npieces: "
    assert counts(typed + "[[[0,0,0], [1,0,0], [1,1,0], [1,1,1]]]")[1] == 1
    named = "[[{x: 0, y: 0, z: 0}, {x: 1, y: 0, z: 0}, {x: 1, y: 1, z: 0}, {x: 1, y: 1, z: 1}]]"
    assert counts(typed + named)[1] == 1
    drawn = "D:xDim=2:yDim=2:zDim=2\nL:stationary=*\n* a, * a\na a, * *\n~L\n~D"
    assert parse_puzzle(drawn).pieces[0].shape == screw.pieces[0].shape


def test_a_choice_among_problems(run, tmp_path):
    bars = problem('<shape id="2" count="4"/>', 'name="Only bars"')
    path = tmp_path / "two.xmpuzzle"
    path.write_bytes(gzip.compress(burrtools(problems=problem() + bars).encode()))
    assert "--member 1: 1, 2 'Only bars'." in run("count", path).stderr
    assert "no one problem is named 'x'" in run("count", path, "--member", "x").stderr
    assert "5 distinct" in run("count", path, "--member", 1).stdout
    assert "Only bars: 2 distinct" in run("count", path, "--member", "only bars").stdout


def test_colours_are_marks_if_they_rule_something_out():
    pieces = ELL, BAR.replace("###", "#1##")
    assert counts(burrtools(pieces=pieces)) == (5, 16)
    allowed = problem(pairs='<pair piece="0" result="1"/>')
    assert counts(burrtools("#2" * 12, pieces=pieces, problems=allowed)) == (5, 16)
    one_bar = problem('<shape id="2"/>', pairs='<pair piece="0" result="1"/>')
    assert counts(burrtools("#2##3", (3, 1, 1), pieces, one_bar)) == (1, 1)
    assert counts(burrtools("#2##2", (3, 1, 1), pieces, one_bar)) == (1, 1)
    either = one_bar.replace("<pair", '<pair piece="0" result="2"/><pair')
    assert counts(burrtools("#2#4#3", (3, 1, 1), pieces, either)) == (2, 2)
    with pytest.raises(InputError, match="line 6: nothing can meet the mark 'A' of piece 'S3'"):
        parse_puzzle(burrtools("#3#3#3", (3, 1, 1), pieces, one_bar))


def test_spheres_are_balls():
    # Four spheres that all touch each other, and two pairs: three ways, all alike.
    pair = '<voxel x="2" y="2" z="1" type="2">#__#</voxel>'
    two = problem('<shape id="1" count="2"/>')
    assert counts(burrtools("#__#_##_", (2, 2, 2), [pair], two, grid=2)) == (1, 3)


BOX = "D:xDim=3:yDim=2:zDim=1"
RANGE = '<shape id="2" min="1" max="4"/>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (burrtools(grid=1), "line 2: BurrTools' grid of triangular prisms is not read"),
        (burrtools(grid=2), "line 5: shape 'S2' has a sphere between"),
        (burrtools("#" * 11), "line 4: shape 'S1' is 4x3x1, but it lists 11"),
        (burrtools("_" * 12), "line 4: shape 'S1' has no cubes"),
        (burrtools(pieces=(ELL, BAR.replace("###", "##+"))), "line 6: piece 'S3' has variable"),
        (burrtools(pieces=(ELL, BAR.replace("###", "#_#"))), "line 6: .*falls into 2 parts"),
        (burrtools(pieces=(ELL,)), "not among the file's shapes"),
        (burrtools("+" * 12, problems=problem(RANGE, 'maxHoles="3"')), "maxHoles"),
        (burrtools(problems=" "), "no problem"),
        (burrtools()[:-3], "line 7: this is not well-formed XML"),
        ('<?xml version="1.0"?><svg/>', "not a BurrTools puzzle"),
        ('<!DOCTYPE puzzle [<!ENTITY a "##">]>' + burrtools("&a;" * 6), "entities"),
        (gzip.compress(burrtools().encode())[:-20], "can't be unzipped"),
        (f"{BOX}\nC:name=a:layout=0 0 0, 1 0\n~D", "line 2: a cube is three whole numbers"),
        (f"{BOX}\nC:name=a:layout=0 0 0, 0 0 0\n~D", "line 2: .* a cube twice"),
        (f"{BOX}\nC:name=a:colour=red:layout=0 0 0\n~D", "line 2: unknown key 'colour'"),
        (f"{BOX}\nC:name=a:type=S:layout=3 0 0\n~D", "line 2: .*'a' sticks out"),
        (f"{BOX}\nL\na a\n~L\nL\na\n~L\n~D", "line 6: two pieces are named 'a'"),
        (f"{BOX}\nL:stationary=b\na a\n~L\n~D", "line 2: .*'b' is not drawn"),
        (f"{BOX}\nL\na a\n~D", "line 2: this layout has no end"),
        (f"{BOX}\nL\na a\n~L", "line 1: this puzzle has no end"),
        (f"{BOX}:oneSide\nL\na, a\n~L\n~D", "line 1: with oneSide"),
        ("D:xDim=99999:yDim=99999:zDim=9\n~D", "line 1: too many"),
    ],
    ids=lambda value: re.sub(r"\W", "", str(value))[-20:],
)
def test_what_cannot_be_read_is_refused_by_name(content, message):
    with pytest.raises(InputError, match=message):
        parse_puzzle(content)


def test_unzipping_stops_at_the_limit(monkeypatch):
    monkeypatch.setenv("TILEFOLIO_MAX_XML_BYTES", "5000")
    with pytest.raises(InputError, match=r"5,001 or more.*TILEFOLIO_MAX_XML_BYTES"):
        parse_puzzle(gzip.compress(b"<puzzle>" + b" " * 1_000_000))


def test_polycube_with_one_side_and_several_puzzles():
    ells = "L  # two of one hand\na a a b\na b b b\n~L\n~D\n"
    mixed = "L\na a a . b b b\na . . . . . b\n~L\n~D\n"
    head = "# a comment\nD: xDim = 4: yDim = 2: zDim = 1"
    text = f"{head}:oneSide\n{ells}{head}\n{ells}{head}:oneSide=1\n{mixed}"
    assert [counts(text, member=number)[1] for number in "123"] == [1, 2, 0]
