import functools
import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tilefolio.common.interpreter import tune_process

tune_process()


def pytest_runtest_teardown(item, nextitem):
    """What outlives a file of tests is modules and caches, which no later collection need walk."""
    if not nextitem or nextitem.path != item.path:
        gc.collect()
        gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    os.environ["TILEFOLIO_LIBRARY"] = str(tmp_path_factory.mktemp("library"))
    os.environ["TILEFOLIO_CHECKPOINTS"] = str(tmp_path_factory.mktemp("checkpoints"))
    os.environ["TILEFOLIO_PROGRESS"] = "0"  # on a slow machine, its lines would join any stderr


@pytest.fixture(scope="session")
def solved():
    """solved(name_or_path) is that puzzle's catalog, searched for once in each test process."""
    from tilefolio.solver import load_puzzle, solve

    return functools.cache(lambda name: solve(load_puzzle(name)))


@pytest.fixture
def run(capsys, monkeypatch):
    """run("count", "yasumi-3x20") runs a command in this process, which spares its start-up."""
    from tilefolio.cli.main import main

    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)  # main() sets its own

    def run_command(*words):
        monkeypatch.setattr(sys, "argv", ["tilefolio", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(words, ended.value.code or 0, *capsys.readouterr())

    return run_command


@pytest.fixture(scope="session")
def cases():
    """The folder of puzzle files whose counts are in its expected.tsv."""
    return Path(__file__).parent / "cases"
