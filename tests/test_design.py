"""Rules of the design that import-linter's contracts don't state."""

import ast
import graphlib
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = SETTINGS["tool"]["importlinter"]["root_packages"]

# What tells kinds apart. Importing such a name counts too, so that another name can't hide it.
KIND_NAMES = re.compile(r"is_solid\w*|is_of_balls|\w+_GRIDS")
KIND_FIELDS = {"solid", "pitch", "flips", "rings"}
KIND_CLASSES = re.compile(r"(Cell|Dom|Free|Polygon)(Puzzle|Table|Cases|Geometry)|\w+Grid|Sliding")
GRID_NAME = re.compile(r".*(\bgrid|\bgrid\.name|geometry\.name|\['grid'\]|\.get\('grid'.*\))")


def sources():
    for package in PACKAGES:
        for path in sorted((ROOT / package.removeprefix("tilefolio.")).rglob("*.py")):
            if "node_modules" not in path.parts:
                yield path.relative_to(ROOT), ast.parse(path.read_text("utf-8"))


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those only for types, count too."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert graph.count_imports() > len(imports)
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


def test_no_public_class_name_is_defined_twice():
    homes = defaultdict(list)
    for path, tree in sources():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.as_posix())
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}


def conditions_in(node):
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.Assert(test):
            return [test]
        case ast.BoolOp(_, values):
            return values
        case ast.UnaryOp(ast.Not(), operand) | ast.Call(ast.Name("bool"), [operand]):
            return [operand]
    return []


def asks_kind(node):
    """Whether this one node of a syntax tree asks a puzzle's kind."""
    if any(ast.unparse(each).endswith("board.cells") for each in conditions_in(node)):
        return True
    match node:
        case ast.Name(name) | ast.alias(name):
            return bool(KIND_NAMES.fullmatch(name)) and name != "PICTURE_GRIDS"
        case ast.Attribute(owner, name):
            of_puzzle = re.search(r"grid|geometry|board|catalog|puzzle|painter", ast.unparse(owner))
            return bool(KIND_NAMES.fullmatch(name) or (name in KIND_FIELDS and of_puzzle))
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kinds]) | ast.MatchClass(kinds):
            return bool(KIND_CLASSES.search(ast.unparse(kinds)))
        case ast.Call(ast.Name("hasattr" | "getattr"), [_, ast.Constant(name), *_]):
            return name in {"grid", *KIND_FIELDS}
        case ast.Match(subject):
            return bool(GRID_NAME.fullmatch(ast.unparse(subject)))
        case ast.Compare(left, _, [right]):
            one, other = ast.unparse(left), ast.unparse(right)
            if re.fullmatch(r"len\(.*(coordinates|origin)\)", one):
                return True
            if one.startswith("type("):
                return bool(KIND_CLASSES.search(other))
            constant = re.fullmatch(r"[({\[]?'.*|(?!PICTURE_GRIDS)[A-Z_]+", other)
            return bool(constant and GRID_NAME.fullmatch(one))
    return False


@pytest.mark.parametrize(
    ("code", "asks"),
    [
        ("from space import is_solid as stands", True),
        ("most = 5 if puzzle.grid.solid else 7", True),
        ("flat = geometry_of(puzzle).flips", True),
        ("bool(catalog.board.pitch)", True),
        ("catalog.rings is None", True),
        ("x = 1 if catalog.board.cells else 2", True),
        ("len(cell.coordinates) == 3", True),
        ("assert isinstance(puzzle.single(), CellPuzzle | DomPuzzle)", True),
        ("isinstance(grid, PictureGrid)", True),
        ("isinstance(mechanics_of(puzzle), Sliding)", True),
        ("type(cases) is DomCases", True),
        ("hasattr(puzzle, 'grid')", True),
        ("match puzzle:\n case FreePuzzle(): pass", True),
        ("match board.grid:\n case 'cube': pass", True),
        ("puzzle.definition['grid'] == 'drafter'", True),
        ("whole.grid.name not in ('square', 'cube')", True),
        ("catalog.board.grid in STEPS", True),
        ("f'on the {puzzle.grid.name} grid'", False),
        ("one.board.grid == other.board.grid", False),
        ("for cell in catalog.board.cells: pass", False),
        ("def cut(puzzle: CellPuzzle): return puzzle.grid.most_hung", False),
    ],
)
def test_each_way_to_ask_a_puzzles_kind_is_recognised(code, asks):
    assert any(map(asks_kind, ast.walk(ast.parse(code)))) == asks


def test_the_architecture_lists_just_the_places_that_ask_a_puzzles_kind():
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    section = page.partition("## Where kind is asked")[2].partition("\n## ")[0]
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0]
    rows = [line.split("|")[1].strip() for line in table.splitlines()[2:]]
    assert rows == [
        "read or written",
        "given its placements",
        "drawn",
        "made into parts",
        "verified",
    ]
    listed = tuple(re.findall(r"`(\w+/[\w/.]*)`", table))
    asking = [path.as_posix() for path, tree in sources() if any(map(asks_kind, ast.walk(tree)))]
    assert [path for path in asking if not path.startswith(listed)] == []
    assert [place for place in listed if not any(path.startswith(place) for path in asking)] == []
