"""The cache of compiled code never changes a result or stops a run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tilefolio.solver.search import kernels

HELPER = """from .native import inlined
@inlined
def answer(): return {}
"""
CALLER = """from .native import compiled
from .helper import answer
@compiled
def ask(n): return answer() + n
"""


@pytest.fixture
def ask(tmp_path):
    """Runs a compiled function, whose inlined helper is in another file, in a new process."""
    (tmp_path / "copy_").mkdir()
    for name in ("native.py", "compiler.py", "translation.py"):
        shutil.copy(Path(kernels.__file__).with_name(name), tmp_path / "copy_")
    (tmp_path / "copy_/caller.py").write_text(CALLER)

    def run(answer, first=""):
        (tmp_path / "copy_/helper.py").write_text(HELPER.format(answer))
        command = [sys.executable, "-Bc", f"{first}\nfrom copy_.caller import ask; print(ask(0))"]
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return int(subprocess.check_output(command, cwd=tmp_path, env=env))

    return run


def test_a_changed_helper_is_compiled_again(ask):
    assert (ask(1), ask(2)) == (1, 2)


def test_a_damaged_cache_is_replaced_and_a_sound_one_needs_no_numba(ask, tmp_path):
    ask(1)
    (file,) = tmp_path.rglob("*.code")
    sound = file.read_bytes()
    for damaged in (b"", sound[:100] + bytes(len(sound) - 100)):
        file.write_bytes(damaged)
        assert ask(1) == 1
    assert ask(1, "import sys; sys.modules['numba'] = None") == 1


def test_a_cache_that_cannot_be_saved_is_done_without(ask):
    pytest.importorskip("resource")
    assert ask(1, "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (0, 0))") == 1


# It takes the depth-first kernel, with all of its operations and a sharpening pass.
COUNT = """
from tilefolio.solver import count, load_puzzle
print(count(load_puzzle("yasumi-3x20")).total)
"""
NEWER_NUMBA = """
from numba.core import codegen
del codegen.CPUCodeLibrary.get_llvm_str
"""


@pytest.mark.parametrize(
    ("first", "variables", "cached"),
    [("", {"NUMBA_DISABLE_JIT": "1"}, True), (NEWER_NUMBA, {}, False)],
    ids=["JIT disabled", "internals changed"],
)
def test_a_search_runs_in_other_surroundings(first, variables, cached, tmp_path):
    env = os.environ | variables | {"NUMBA_CACHE_DIR": str(tmp_path)}
    ran = subprocess.run([sys.executable, "-c", first + COUNT], env=env, capture_output=True)
    assert (ran.stdout.split(), ran.stderr) == ([b"8"], b"")
    assert any(tmp_path.glob("*.code")) == cached
