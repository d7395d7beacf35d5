"""Families: their counts, their members one by one, and their catalogs."""

import itertools
import json
from dataclasses import replace

import oracle
import pytest

from tilefolio.catalog import read_catalog, verify, write_catalog
from tilefolio.common import InputError
from tilefolio.common.context import Context
from tilefolio.solver import count, design, load_puzzle, parse_puzzle, solve
from tilefolio.solver.search.jobs import checkpoint

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
SMALL = """
board: |
  a b c d
  e f g h
  i j k l
pieces: [{set: tetrominoes, copies: 0-1}, {set: trominoes, copies: 0-2}]
"""


@pytest.fixture
def counted(run):
    def counted(*words):
        result = run("count", *words, "--json", "-j", 2)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return counted


@pytest.mark.parametrize(
    ("file", "flags", "members", "solvable", "total"),
    [
        ("calendar.yaml", [], 366, 366, 24405),
        ("calendar-poor-pieces.yaml", [], 366, 11, 12),
        ("any-five-5x5.yaml", ["--by-pieces"], 45, 45, 856),
    ],
)
def test_the_known_counts(counted, cases, file, flags, members, solvable, total):
    totals = [each["total"] for each in counted(cases / "families" / file, *flags)["members"]]
    assert (len(totals), sum(map(bool, totals)), sum(totals)) == (members, solvable, total)


def test_the_tangram_makes_thirteen_convex_figures(cases):
    members = count(load_puzzle(cases / "convex/tangram.yaml"), 2).members
    assert (len(members), sum(bool(each.total) for each in members)) == (20, 13)


def test_members_are_picked_by_name_and_by_count(counted, cases):
    folder = cases / "families"
    assert counted(folder / "calendar.yaml", "--member", "Jan 1")["total"] == 64
    assert counted(folder / "calendar-weekdays.yaml", "--member", "Jan 1 Sun")["total"] == 1495
    groups = counted(folder / "calendar-groups.yaml")["members"]
    assert (len(groups), groups[0]["name"], groups[0]["total"]) == (2, "May 1", 57)
    only = counted(folder / "any-five-5x5.yaml", "--by-pieces", "--having", 1)
    assert [each["distinct"] for each in only["members"]] == [1] * 19


@pytest.mark.parametrize(
    "names",
    [
        "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
        "JANUAR FEBRUAR MÄRZ APRIL MAI JUNI JULI AUGUST SEPTEMBER OKTOBER NOVEMBER DEZEMBER",
        "ene feb mar abr may jun jul ago sep oct nov dic",
    ],
)
def test_a_calendar_in_another_language(names, cases):
    text = (cases / "families/calendar.yaml").read_text()
    own = dict(zip(MONTHS, names.split(), strict=True))
    typed = "\n".join(" ".join(own.get(w, w) for w in row.split(" ")) for row in text.split("\n"))
    members = count(parse_puzzle(typed), 2).members
    assert (len(members), sum(each.total for each in members)) == (366, 24405)
    assert (members[0].name, members[0].total) == (f"{own['Jan']} 1", 64)


@pytest.mark.parametrize(("old", "new", "named"), [("Feb", "Jan", "Jan"), (" 17 ", " x ", "17")])
def test_a_faulty_label_is_named(old, new, named, cases):
    with pytest.raises(InputError, match=named):
        count(parse_puzzle((cases / "families/calendar.yaml").read_text().replace(old, new)))


def test_each_member_agrees_with_the_plain_search():
    whole = parse_puzzle(SMALL)
    cells = dict(zip("abcdefghijkl", sorted(whole.board, key=reading_order(whole)), strict=True))
    members = count(parse_puzzle(SMALL + "open: [[a, b, f], [l, g, d]]"), 2).members
    assert len(members) == 9
    for member in members:
        board = whole.board - {cells[label] for label in member.name.split()}
        assert (member.distinct, member.total) == oracle.counts(replace(whole, board=board))


def reading_order(puzzle):
    return lambda cell: puzzle.grid.centre(cell)[::-1]


def test_any_two_open_cells():
    text = "board: 2x5\npieces: {set: tetrominoes, copies: 0-2}\n"
    whole = parse_puzzle(text)
    boards = (whole.board - set(pair) for pair in itertools.combinations(whole.board, 2))
    expected = sum(oracle.counts(replace(whole, board=board))[1] for board in boards)
    assert count(parse_puzzle(text + "open: 2")).total == expected > 0


@pytest.mark.parametrize("name", ["calendar", "tangram", "soma-figures"])
def test_a_family_catalog_verifies_and_reads_back(name, tmp_path):
    catalog = solve(load_puzzle(name), 2, keep=2)
    for each in catalog.members:
        listed = len(each.catalog.solutions) if each.catalog else each.listed
        assert listed == min(2, each.counts.distinct)
    write_catalog(catalog, tmp_path / "one.json")
    assert not verify(tmp_path / "one.json").faults
    write_catalog(read_catalog(tmp_path / "one.json"), tmp_path / "two.json")
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "two.json").read_bytes()


def test_a_solution_of_another_date_is_a_fault(tmp_path):
    file = tmp_path / "family.json"
    write_catalog(solve(parse_puzzle(SMALL + "open: [[a, b], [l]]"), keep=1), file)
    data = json.loads(file.read_text())
    data["solutions"].reverse()
    file.write_text(json.dumps(data))
    assert verify(file).faults


def test_too_many_members_are_refused():
    with pytest.raises(InputError, match="100,000"):
        count(parse_puzzle("board: 6x10\npieces: {set: hexominoes, copies: 0-1}", by_pieces=True))


def test_a_member_becomes_a_puzzle_file(run, counted, tmp_path):
    file = tmp_path / "day.yaml"
    assert run("convert", "calendar", "--member", "May 1", "-o", file).returncode == 0
    assert counted(file)["total"] == 57


def test_a_designed_set_solves_every_member(run, counted, tmp_path):
    (tmp_path / "pool.yaml").write_text(SMALL + "open: [[a, d], [l, i]]")
    assert run("design", tmp_path / "pool.yaml", "-o", tmp_path / "best.yaml").returncode == 0
    members = counted(tmp_path / "best.yaml")["members"]
    assert len(members) == 4 and all(each["total"] for each in members)
    assert all(p.fewest == p.most for p in load_puzzle(tmp_path / "best.yaml").pieces)


def test_an_interrupted_design_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "QUIET_SECONDS", 0)
    (tmp_path / "pool.yaml").write_text(SMALL + "open: [[a, d], [l, i]]")
    pool, folder = load_puzzle(tmp_path / "pool.yaml"), tmp_path / "checkpoints"
    with pytest.raises(KeyboardInterrupt), Context(2, checkpoints=folder) as context:
        whole = design(pool, context=context)
        raise KeyboardInterrupt
    # No time is needed, since every set has been tried.
    assert design(pool, seconds=1e-9, context=Context(checkpoints=folder)) == whole
    assert whole.complete and whole.best and not list(folder.iterdir())
    assert not design(pool, seconds=1e-9).complete


def cells_of(catalog, first=0, count=None):
    cells = [cell.coordinates for cell in catalog.board.cells]
    return [
        {frozenset(cells[n] for n in catalog.placements[row].cells) for row in rows if row >= 0}
        for rows in catalog.solutions.array[first:][:count].tolist()
    ]


@pytest.mark.parametrize(("limit", "keep"), [(1, None), (7, 2), (None, 2)])
def test_a_few_dates_list_what_each_does_alone(limit, keep):
    year = load_puzzle("calendar")
    family = replace(year, choices=year.choices[3::29], dates=year.dates[3::29])
    catalog, first = solve(family, limit=limit, keep=keep), 0
    for member, puzzle in zip(catalog.members, family, strict=True):
        alone = solve(puzzle, limit=limit)
        assert (member.counts, member.complete) == (alone.counts, alone.complete)
        assert cells_of(catalog, first, member.listed) == cells_of(alone, 0, keep)
        first += member.listed


def test_a_year_has_one_weekday_for_each_date():
    family = load_puzzle("calendar-weekdays")
    assert [len(family.in_year(year).names) for year in (2027, 2028)] == [365, 366]
    assert family.in_year(2027).dates[0] == (1, 1, 4)
    assert len(load_puzzle("calendar").in_year(2027).names) == 366
