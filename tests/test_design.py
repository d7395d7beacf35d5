"""Rules of the design that import-linter's contracts don't state."""

import ast
import graphlib
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = SETTINGS["tool"]["importlinter"]["root_packages"]

ASKS_KIND = re.compile(
    r"""is_solid|is_of_balls|LOOSE_GRIDS|grid\.solid|board\.pitch|catalog\.rings(?! import)"""
    r"""|grid(\.name|'\])? (==|!=|in|not in) \(?'|isinstance\([^()]*(Cell|Dom|Free|Polygon)Puzzle"""
)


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


def test_the_architecture_lists_every_place_that_asks_a_puzzles_kind():
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    section = page.partition("## Where kind is asked")[2].partition("\n## ")[0]
    listed = tuple(re.findall(r"`(\w+/[\w/.]*)`", section))
    assert [place for place in listed if not (ROOT / place).exists()] == []
    asking = [path.as_posix() for path, tree in sources() if ASKS_KIND.search(ast.unparse(tree))]
    assert asking
    assert [path for path in asking if not path.startswith(listed)] == []
