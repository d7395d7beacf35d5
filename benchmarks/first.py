"""One solution of each big set, in CPU seconds on one thread, from the puzzle to its catalog."""

import random
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.common import CASES, Median, check, command, timed
from tilefolio.catalog import verify
from tilefolio.solver import load_puzzle, parse_puzzle, solve
from tilefolio.solver.grids.shapes import moved
from tilefolio.solver.model.cell_puzzle import CellPuzzle


def _picture(rows: int, columns: int, *gaps: tuple[range, range]) -> str:
    def cell(y: int, x: int) -> str:
        return "." if any(y in ys and x in xs for ys, xs in gaps) else "#"

    return "/".join("".join(cell(y, x) for x in range(columns)) for y in range(rows))


# Other boards for the same sets. The hexominoes need a chessboard imbalance of 2, 6, 10…
OTHER_BOARDS = (
    ("square", _picture(13, 17, (range(6, 7), range(3, 14))), "hexominoes"),
    ("square", _picture(9, 25, (range(3, 6), range(10, 15))), "hexominoes"),
    ("square", "15x24", "one-sided-hexominoes"),
    ("square", "10x36", "one-sided-hexominoes"),
    ("square", _picture(19, 19, (range(9, 10), range(9, 10))), "one-sided-hexominoes"),
    ("hex", "10x11", "pentahexes"),
    ("hex", "5x22", "pentahexes"),
    ("triangle", "6x14", "heptiamonds"),
    ("triangle", "4x21", "heptiamonds"),
)


def turned(puzzle: CellPuzzle, seed: int) -> CellPuzzle:
    """The same puzzle with its pieces shuffled and its board turned."""
    turns = [motion for motion in puzzle.grid.motions[1:] if not motion.mirrored]
    board = puzzle.grid.near_origin(moved(turns[seed % len(turns)], puzzle.board))
    pieces = random.Random(seed).sample(puzzle.pieces, len(puzzle.pieces))
    return replace(puzzle, board=board, pieces=tuple(pieces))


def _seconds(puzzle: CellPuzzle) -> float:
    seconds, catalog = timed(1, lambda: solve(puzzle, limit=1), time.process_time)
    check(puzzle.name, (len(catalog.solutions), list(verify(catalog).faults)), (1, []))
    return seconds


def measure() -> Iterator[tuple[str, str, str]]:
    solve(load_puzzle(CASES / "first/tenyo-600.yaml"), limit=1)  # compiles the kernel
    for file in sorted(CASES.glob("first/*.yaml")):
        puzzle = load_puzzle(file)
        seconds = Median([_seconds(puzzle), *(_seconds(turned(puzzle, n)) for n in range(2))])
        yield f"one solution of {file.stem}, as typed and turned", f"{seconds:.1f} s", "5 s"
    texts = (f"grid: {a}\nboard: '{b}'\npieces: {c}" for a, b, c in OTHER_BOARDS)
    seconds = Median([_seconds(parse_puzzle(text)) for text in texts])
    yield f"one solution on each of {len(OTHER_BOARDS)} other boards", f"{seconds:.1f} s", "5 s"
    for file in sorted(CASES.glob("huge/*.yaml")):
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "one.json")
            ran = command("solve", str(file), "--limit=1", "--jobs=1", "-o", str(output))
            check(file.stem, list(verify(output).faults), [])
        measured = f"{ran.cpu_seconds:.1f} s, {ran.megabytes:.0f} MB"
        yield f"`solve --limit 1`, {file.stem}", measured, "60 s, 2 GB"
