"""What a command says while it runs, and how it stops."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tilefolio.cli import progress
from tilefolio.common import Progress
from tilefolio.common.context import checkpoint_folder

# Ctrl-C comes while a module loads. A C extension would report it as a failed import.
INTERRUPTED = """
import signal, sys

class Interrupting:
    def find_spec(self, name, *_):
        if name == sys.argv[-1]:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if name != "numpy":
                    raise
            raise ImportError(name)

sys.meta_path.insert(0, Interrupting())
from tilefolio.cli.main import main
main()
"""


@pytest.mark.parametrize("terminal", [False, True])
def test_a_long_search_shows_its_progress(terminal, capsys, monkeypatch):
    monkeypatch.setattr(progress, "FIRST_LINE_SECONDS", 0.01)
    monkeypatch.delenv("TILEFOLIO_PROGRESS")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal, raising=False)
    shown, deadline = "", time.monotonic() + 30
    with progress.running("yasumi-3x20") as context:
        context.report(Progress(0.25, 1234))
        while "found" not in shown and time.monotonic() < deadline:
            time.sleep(0.01)
            shown += capsys.readouterr().err
        progress.say("a result")
    assert f"yasumi-3x20: {'|█████               | ' * terminal}25%, 1,234 found" in shown
    rest = capsys.readouterr()
    assert ("\r" in shown, "\n" in shown + rest.err) == (terminal, not terminal)
    assert rest.out == "a result\n"


@pytest.mark.parametrize(
    ("share", "seconds", "steady"),
    [
        (lambda t: t / 100, 30, True),
        (lambda t: 0.5 + t / 1e7, 30, True),  # resumed, and months from its end
        (lambda t: t / 100, 1, False),  # too soon to tell
        (lambda t: min(t / 10, 0.9), 30, False),  # stuck in its last job
        (lambda t: (t / 40) ** 3, 30, False),  # the largest jobs came first
        (lambda t: 0.02, 30, False),
    ],
)
def test_only_a_steady_pace_gives_an_estimate(share, seconds, steady):
    shares = [(tick / 10, share(tick / 10)) for tick in range(10 * seconds)]
    assert progress.is_steady(shares, seconds) == steady


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("module", ["click", "tilefolio.common.errors", "numpy"])
def test_ctrl_c_during_start_up_is_quiet(module):
    ran = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, "sheet", "yasumi-3x20", "--title", module],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ran.returncode, ran.stdout, ran.stderr.strip()) == (130, "", "")


@pytest.mark.skipif(os.name != "posix", reason="Windows has other variables")
def test_checkpoints_are_sought_where_release_1_0_left_them(tmp_path, monkeypatch):
    monkeypatch.delenv("TILEFOLIO_CHECKPOINTS")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert checkpoint_folder() == tmp_path / ".cache/tilefolio/checkpoints"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert checkpoint_folder() == tmp_path / "tilefolio/checkpoints"
