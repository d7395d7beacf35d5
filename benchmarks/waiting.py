"""What people wait for: start-up, the standard set, families and solids.

PelikanBurr is another person's design, so set BURRTOOLS_EXAMPLES to a folder that holds it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import CASES, Median, check, command, counted, timed
from benchmarks.first import turned
from tilefolio.solver import count, load_puzzle, parse_puzzle, solve

Row = tuple[str, str, str]


def _start_up(folder: Path) -> Iterator[Row]:
    """Both sides keep their byte code, as any installed package does."""
    kept = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "code")}
    (tiny := folder / "tiny.yaml").write_text("board: 2x3\npieces: [{shape: '##', copies: 3}]")
    words = [sys.executable, "-c", "import numpy"]
    numpy = partial(subprocess.run, words, env=os.environ | kept, check=True)
    runs = [(command("count", str(tiny), **kept), timed(1, numpy)[0]) for _ in range(12)][1:]
    check("tiny", "2 distinct solutions, 3 in total" in runs[0][0].output, True)
    ratio = Median([ours.seconds / theirs for ours, theirs in runs])
    yield "`count`, a tiny puzzle, against `import numpy`", f"{ratio:.1f} times", "2.2 times"


def _build(folder: Path) -> Iterator[Row]:
    words = "build", str(folder / "output"), "--jobs=2"
    command("build", str(folder / "warm"), "--only", "yasumi-3x4x5.json,stomachion.json,didom*")
    yield "`build`, on two cores", command(*words).usage, "20 s, 1 GB"
    again = command(*words, runs=3)
    check("lines of a second build", {"(unchanged)" in x for x in again.output.split("\n")}, {True})
    yield "`build` again, with nothing changed", again.usage, "2 s"


def _families(folder: Path) -> Iterator[Row]:
    ran = command("count", "pentadudes", "--json", "--jobs=2")
    check("pentadudes", json.loads(ran.output)["total"], 71)
    yield "`count pentadudes`, 304 boards", ran.usage, "3 s"
    whole = command("count", "calendar-weekdays", "--jobs=2")
    for words in (["count"], ["solve", "-o", str(folder / "first.json")]):
        ran = command(*words, "calendar-weekdays", "--limit=1", "--jobs=2")
        check(f"{words[0]} --limit", "2562 distinct" in ran.output, True)
        yield f"`{words[0]} calendar-weekdays --limit 1`", ran.usage, f"under {whole.seconds:.1f} s"
    ran = command("booklet", "calendar-weekdays", "--jobs=2", "-o", str(folder / "year.pdf"))
    yield "`booklet calendar-weekdays`", ran.usage, ""


def _burr() -> Row:
    work = "Reading, counting and taking apart PelikanBurr"
    path = Path(os.environ.get("BURRTOOLS_EXAMPLES", ""), "PelikanBurr.xmpuzzle")
    if not path.exists():
        return work, "not run: set BURRTOOLS_EXAMPLES", "0.1 s"
    seconds, tally = timed(5, lambda: count(load_puzzle(path)), time.process_time)
    check("PelikanBurr", (tally.distinct, tally.apart), (12, 1))
    return work, f"{seconds:.2f} s", "0.1 s"


def _solids(folder: Path) -> Iterator[Row]:
    ran = command("solve", "yasumi-3x4x5", "--jobs=2", "-o", str(folder / "box.json"), runs=3)
    check("3x4x5", "3940 distinct" in ran.output, True)
    yield "`solve yasumi-3x4x5`, on two cores", ran.usage, "3 s"
    ran = counted("solids/bedlam-cube", 1)
    yield "`count bedlam-cube`, one core", f"{ran.cpu_seconds:.1f} s, {ran.megabytes:.0f} MB", "8 s"
    # No count of this set is published, so the board is turned and the two must agree.
    bedlam = (CASES / "solids/bedlam-cube.yaml").read_text()
    puzzle = parse_puzzle(bedlam.replace('["###/#..", "#../..."]', '["###/##."]'))
    (first, one), (second, other) = (
        timed(1, partial(count, each, apart=False), time.process_time)
        for each in (puzzle, turned(puzzle, 5))
    )
    check("13 polycubes, turned", other, one)
    yield "Bedlam with a P for one piece, one core", f"{Median([first, second]):.1f} s", "20 s"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        for rows in (_start_up, _build, _families, _solids):
            yield from rows(Path(name))
    yield _burr()
    seconds, catalog = timed(9, partial(solve, load_puzzle("yasumi-6x10")), time.process_time)
    check("solutions of 6x10", len(catalog.solutions), 2339)
    yield "yasumi-6x10, listed in canonical order, one thread", f"{seconds:.3f} s", "0.04 s"
