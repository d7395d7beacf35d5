"""Rules of the design that import-linter's contracts don't state."""

import graphlib
import tomllib
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = SETTINGS["tool"]["importlinter"]["root_packages"]


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those only for types, count too."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert graph.count_imports() > len(imports)
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)
