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
    for name in ("native.py", "compiler.py"):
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
