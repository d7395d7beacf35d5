import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tilefolio.cli.progress import time_left
from tilefolio.common import InputWarning
from tilefolio.common.context import Cancelled, Context, Progress
from tilefolio.solver import census, count, load_puzzle, solve
from tilefolio.solver.placements.cells import arrays
from tilefolio.solver.search.enumerator import catalogued, counted, grouped
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs import checkpoint
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.tuning import Tuning

RELEASED = Path(__file__).parent / "checkpoint-1"
PUZZLE = Path(__file__).parent.parent / "cases" / "pentominoes-and-square-8x8.yaml"

# The real command, but its hundredth job never ends, so the signal can't come too late.
STALLING = """
import sys, time
from tilefolio.cli.main import main
from tilefolio.solver.search.case_jobs import CaseJobs
from tilefolio.solver.search.jobs import checkpoint

checkpoint.QUIET_SECONDS = 0
run = CaseJobs.run

def stalling(self, job, watch):
    while job >= 100:
        watch.check()
        time.sleep(0.02)
    return run(self, job, watch)

CaseJobs.run = stalling
main()
"""


def resuming(call, *arguments, folder, **options):
    """What the call gives, and the share of its jobs that came from a checkpoint."""
    reports = []
    with Context(checkpoints=folder, progress=reports.append) as context:
        result = call(*arguments, context=context, **options)
    return result, max((report.resumed for report in reports), default=0)


def share_at_the_start(call, puzzle, folder):
    """That share alone. The search is cancelled as soon as its jobs are under way."""
    shares = []

    def report(progress):
        if progress.done:
            shares.append(progress.resumed)
            context.cancel()

    context = Context(checkpoints=folder, progress=report)
    with pytest.raises(Cancelled):
        call(puzzle, context=context)
    return shares[0]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_broken_search_resumes_to_the_same_bytes(name, tmp_path, run, monkeypatch):
    folder, output = tmp_path / "checkpoints", tmp_path / "resumed.json"
    monkeypatch.setenv("TILEFOLIO_CHECKPOINTS", str(folder))
    words = ["solve", str(PUZZLE), "-o", str(output), "--jobs", "2"]
    with subprocess.Popen(
        [sys.executable, "-c", STALLING, *words],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(
            p.stat().st_size > 20_000 for p in folder.glob("*")
        ):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        message = process.stderr.read()
    if name == "SIGINT":
        assert (process.returncode, "same command" in message) == (130, True), message
    assert not output.exists()

    assert run("count", "yasumi-3x20").stdout.endswith("2 distinct solutions, 8 in total\n")
    assert share_at_the_start(solve, load_puzzle(PUZZLE), folder) > 0
    assert run(*words).returncode == 0
    assert not list(folder.iterdir())
    assert run("solve", PUZZLE, "-o", tmp_path / "unbroken.json", "--jobs", 1).returncode == 0
    assert output.read_bytes() == (tmp_path / "unbroken.json").read_bytes()


def bundled(name):
    return load_puzzle(
        PUZZLE.with_name(f"{name}.yaml") if "8x8" in name or "15x15" in name else name
    )


@pytest.mark.parametrize(
    ("sample", "call", "name", "options", "done"),
    [
        (".", count, PUZZLE.stem, {}, 40 / 803),
        ("solve-cells", solve, PUZZLE.stem, {}, 12 / 796),
        ("limit-cells", count, "yasumi-6x10", {"limit": 2000}, 3 / 8),
        ("count-dom", count, "didom-dodecagon", {}, 30 / 60),
        ("solve-dom", solve, "didom-dodecagon", {}, 30 / 60),
        ("solve-dom-square", solve, "didom-square", {}, 20 / 64),
    ],
)
def test_a_version_1_checkpoint_resumes(sample, call, name, options, done, tmp_path):
    shutil.copy(next((RELEASED / sample).glob("*.checkpoint")), tmp_path)
    resumed, share = resuming(call, bundled(name), folder=tmp_path, **options)
    assert share == done
    assert not list(tmp_path.iterdir())
    if name == PUZZLE.stem:
        counts = getattr(resumed, "counts", resumed)
        assert (counts.distinct, counts.total) == (16146, 129168)
    else:
        assert resumed == call(bundled(name), **options)


def test_a_version_1_count_without_a_single_piece_resumes(tmp_path):
    shutil.copy(next((RELEASED / "count-careful-or-many").iterdir()), tmp_path)
    assert share_at_the_start(count, bundled("y-15x15"), tmp_path) == 30 / 848


def test_a_version_1_census_resumes(tmp_path):
    shutil.copy(next((RELEASED / "census").iterdir()), tmp_path)
    resumed = resuming(census, folder=tmp_path, corners=4, limit=8)
    assert resumed == (census(corners=4, limit=8), 4 / 8)


@pytest.mark.parametrize("call", [counted, catalogued])
@pytest.mark.parametrize("name", ["yasumi-4x15", "tetrominoes-5x8", "didom-dodecagon"])
def test_tuning_the_search_does_not_void_a_checkpoint(call, name, tmp_path, eager, monkeypatch):
    puzzle = load_puzzle(name)
    whole = call(puzzle, Context(checkpoints=tmp_path), tuning=Tuning(trial_nodes=100, parts=20))
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[: file.stat().st_size - 400])

    # A later release may also scan the board in another order.
    monkeypatch.setattr(
        arrays, "every_scan", lambda cells: [np.arange(len(cells), dtype="i4")[::-1]]
    )
    later = Tuning(trial_nodes=100, parts=90, jobs=32)
    resumed, share = resuming(call, puzzle, folder=tmp_path, tuning=later)
    assert resumed == whole
    assert 0.5 < share < 1


@pytest.mark.parametrize(
    ("sample", "name"), [("checkpoint-2", "tetrominoes-5x8"), ("checkpoint-2-dom", "didom-square")]
)
def test_a_version_2_checkpoint_resumes(sample, name, tmp_path):
    shutil.copytree(RELEASED.with_name(sample), tmp_path, dirs_exist_ok=True)
    catalog, share = resuming(solve, load_puzzle(name), folder=tmp_path)
    assert share > 0
    assert not list(tmp_path.iterdir())
    assert catalog == solve(load_puzzle(name))


def test_a_checkpoint_that_counted_mirror_images_twice_gives_no_wrong_count(tmp_path):
    sample = RELEASED.with_name("checkpoint-2-family")
    shutil.copy(next(sample.glob("*.checkpoint")), tmp_path)
    family = load_puzzle(sample / "family.yaml")
    tally, share = resuming(count, family, folder=tmp_path)
    assert tally == count(family)
    assert share == 4 / 9  # the boards without a mirror
    assert not list(tmp_path.iterdir())


def test_a_search_for_choices_of_pieces_resumes_though_it_found_only_totals(tmp_path, eager):
    family = load_puzzle(PUZZLE.with_name("families") / "any-five-5x5.yaml", by_pieces=True)
    cases = SharedCases(family.whole, (), 0)
    grouped(cases, cases.grouping, Context(checkpoints=tmp_path))
    assert list(tmp_path.iterdir())
    assert resuming(count, family, folder=tmp_path)[0] == count(family)
    assert not list(tmp_path.iterdir())


class Squares:
    split = tuple(range(20))

    def __init__(self, fingerprint="a" * 64, offset=0):
        self.fingerprint, self.offset, self.ran = fingerprint, offset, []

    def run(self, job, watch):
        self.ran.append(job)
        return Result(job * job + self.offset, facts={"job": job})


def found(work, folder):
    return [result.found for result in run_work(work, Context(2, checkpoints=folder))]


SQUARES = [job * job for job in range(20)]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(checkpoint, "QUIET_SECONDS", 0)


def test_a_cut_or_damaged_checkpoint_loses_only_its_end(tmp_path, eager):
    found(Squares(), tmp_path)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for size in range(0, len(whole), 97):
        for damaged in (whole[:size], whole[:size] + b"\xff\x00" + whole[size + 2 :]):
            file.write_bytes(damaged)
            assert found(first := Squares(), tmp_path) == SQUARES
            assert found(second := Squares(), tmp_path) == SQUARES
            assert (len(first.ran) < 20 or size < 400) and not second.ran


def test_another_search_never_uses_the_checkpoint(tmp_path, eager):
    found(Squares(), tmp_path)
    same_file_name = "a" * 63 + "b"
    assert found(Squares(same_file_name, 1), tmp_path) == [square + 1 for square in SQUARES]


def test_a_full_disk_is_a_warning(tmp_path, eager, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "open", full)
    with pytest.warns(InputWarning, match="No space left.*goes on"):
        assert found(Squares(), tmp_path) == SQUARES


def test_the_time_left_leaves_out_resumed_jobs():
    assert time_left(Progress(0.25, 0), 10) == "about 30 s left"
    assert time_left(Progress(0.6, 0, resumed=0.5), 60) == "about 4 minutes left"
    assert time_left(Progress(0.5, 0, resumed=0.5), 60) == ""
