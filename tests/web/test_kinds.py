"""The calls behind marks, solids and free figures."""

import cmath
import math
from random import Random

import msgspec
import pytest
import shapely
import yaml

from tilefolio import solver
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.definition import geometries


def draft_of(app, source):
    return app("read", name="a", text=source["text"])["draft"]


def written(app, text, draft, *changed):
    reading = app("write", name="a", text=text, draft=draft, changed=changed or list(draft))
    assert reading["problem"] is None
    return solver.parse_puzzle(reading["text"])


def test_a_drawn_edit_keeps_the_marks(app):
    source = app.source("chequerboard")
    draft, before = draft_of(app, source), solver.parse_puzzle(source["text"])
    draft["pieces"][0]["colour"] = "#123456"
    after = written(app, source["text"], draft, "pieces", "boards")
    assert after.marks == before.marks != frozenset()
    assert [own.marking for own in after.pieces] == [own.marking for own in before.pieces]


def test_a_marked_set_is_in_the_palette_and_is_written_by_its_name(app):
    assert "macmahon-squares" in app("grids")[0]["sets"]
    offered = app("palette", grid="square", name="macmahon-squares")
    assert all(each["figure"]["tiles"][0]["marks"] for each in offered)
    draft = draft_of(app, app.source("yasumi-6x10"))
    draft["pieces"] = [each["piece"] for each in offered]
    text = app("write", name="a", text="", draft=draft, changed=["pieces"])["text"]
    assert yaml.safe_load(text)["pieces"] == "macmahon-squares"


def test_a_solid_pieces_swatch_has_its_marks(app):
    text = "grid: cube\nboard: 1x1x2\npieces: [{shape: '##', marks: R.}]"
    [swatch] = app("read", name="a", text=text)["swatches"]
    assert list(swatch["figure"]["solid"]["parts"][0]["marks"]) == ["0,0,0"]


def test_a_marked_piece_is_fixed_the_way_that_it_was_laid(app):
    source = app.source("nine-cards")
    draft = draft_of(app, source)
    moves = [move for move in app("fixing", draft=draft, board=0)["moves"] if move["piece"] == 2]
    ways = [move for move in moves if move["shape"] == moves[0]["shape"]]
    fixed = [written(app, source["text"], draft | {"fixed": [way]}, "fixed").fixed for way in ways]
    assert len(set(fixed)) == 4


@pytest.mark.parametrize("grid", [name for name in geometries() if name not in ("dom", "free")])
def test_cells_can_be_marked_on_every_grid_that_has_them(grid, app):
    draft = draft_of(app, {"text": f"grid: {grid}\n{geometries()[grid].starter}"})
    draft["boards"][0]["marks"] = dict.fromkeys(draft["boards"][0]["shape"][:2], "R")
    sheet = app("marks", draft=draft, of="boards", index=0)
    assert sheet["layers"][0]["marks"] and "R" in sheet["colours"]
    assert [mark.name for mark in written(app, "", draft).marks] == ["R", "R"]


def test_a_burr_opens_on_the_assembly_that_comes_apart(app):
    source = app.source("burr-level-5")
    lines = app.lines("api/answer", json={"source": source})
    solid = [value for kind, value in lines if kind == "early"][-1]["solid"]
    assert solid["apart"] and lines[-1][1]["apart"] == 1
    asked = {"source": source, "limit": None, "laid": [], "start": 0, "count": 10}
    verdicts = [each["verdict"] for each in app("solutions", **asked)["solutions"]]
    assert sorted(verdicts) == ["", *["locked"] * (len(verdicts) - 1)]

    # The page's moves, replayed on the page's cells, never put two cubes in one place.
    solid = app("assembly", **asked | {"start": verdicts.index("")})
    parts = [[cell_number(key) for key in part["cells"]] for part in solid["parts"]]
    for move in solid["moves"]:
        moved = dict(enumerate(parts))
        for _ in range(move["steps"] or 12):
            for n in move["parts"]:
                moved[n] = [cell + cell_number(move["direction"]) for cell in moved[n]]
            cells = [cell for n in move["within"] for cell in moved[n]]
            assert len(cells) == len(set(cells))
        parts = list(moved.values()) if move["steps"] else parts
    assert sum(not move["steps"] for move in solid["moves"]) == len(parts) - 1


def test_played_pieces_have_the_verdict_of_their_assembly(app):
    source = app.source("burr-level-5")
    puzzle = solver.parse_puzzle(source["text"])
    catalog = solver.solve(puzzle)
    for index, solution in enumerate(catalog.solutions):
        moves = table_of(puzzle).laid_in(catalog, solution)
        laid = msgspec.to_builtins([LaidPiece.of(puzzle, move) for move in moves])
        solid, known = app("built", source=source, laid=laid), catalog.disassembly(index)
        assert (solid["apart"], bool(solid["moves"])) == (known.comes_apart,) * 2
    assert app("built", source=source, laid=laid[:2]) is None


def cell_number(key):
    layer, row, column = map(int, key.split(","))
    return 10_000 * layer + 100 * row + column


@pytest.mark.parametrize("name", ["t-puzzle", "stomachion"])
def test_pieces_pushed_side_to_side_make_one_exact_figure(name, app):
    random, source = Random(1), app.source(name)
    draft = draft_of(app, source)
    spread = app("spread", draft=draft, board=0)
    assert shapely.union_all(list(map(shapely.Polygon, spread["corners"]))).area == pytest.approx(
        float(geometries()["free"].area(solver.parse_puzzle(source["text"]).board))
    )
    pushes = 0
    while pushes < 2:
        moved, fixed = random.sample(range(len(spread["laid"])), 2)
        own, other = ([complex(*at) for at in spread["corners"][n]] for n in (moved, fixed))
        own = [at.conjugate() for at in own] if random.random() < 0.5 else own
        side, edge = random.randrange(len(own)), random.randrange(len(other))
        along = other[edge] - other[edge - 1]
        turn = cmath.rect(1, cmath.phase(along / (own[side] - own[side - 1])) + math.pi)
        there = [(at - own[side]) * turn + other[edge - 1] + 0.3 * along for at in own]
        corners = [(at.real, at.imag) for at in there]
        rest = [shapely.Polygon(own) for n, own in enumerate(spread["corners"]) if n != moved]
        request = {"laid": spread["laid"], "fixed": [], "moved": moved, "corners": corners}
        overlap = sum(shapely.Polygon(corners).intersection(each).area for each in rest)
        if overlap > 1e-9:
            with pytest.raises(app.Refused, match="on another"):
                app("push", **request)
            continue
        spread, pushes = app("push", **request), pushes + 1
        lying = [shapely.Polygon(spread["corners"][n]).buffer(1e-7) for n in (moved, fixed)]
        assert lying[0].intersection(lying[1]).length > 0.1
        assert max(map(math.dist, corners, spread["corners"][moved])) < 0.1
    draft["boards"][0] |= {"shape": spread["board"], "laid": spread["laid"]}
    assert solver.solve(written(app, source["text"], draft, "boards"), limit=1).counts.total
    assert app("spread", draft=draft, board=0)["laid"] == spread["laid"]
