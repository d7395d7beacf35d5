"""Whole commands, from the start of Python to its end."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import check, command

PAPERBACK = Path(__file__).parent.parent / "books" / "paperback.yaml"


def measure() -> Iterator[tuple[str, str, str]]:
    yield "`--help`", f"{command('--help', runs=9).seconds:.2f} s", "0.3 s"
    with tempfile.TemporaryDirectory() as empty:
        first = command("count", "yasumi-6x10", NUMBA_CACHE_DIR=empty)
        later = command("count", "yasumi-6x10", runs=9, NUMBA_CACHE_DIR=empty)
    check("count yasumi-6x10", "2339 distinct solutions, 9356" in first.output, True)
    yield "`count yasumi-6x10`", f"{later.seconds:.2f} s", "0.5 s"
    yield "the same on the first run ever", f"{first.seconds:.1f} s", "15 s"
    with tempfile.TemporaryDirectory() as folder:
        book = command("book", str(PAPERBACK), "-o", f"{folder}/book.pdf", runs=3)
        yield "`book`, the paperback of 200 challenges", book.usage, "20 s, 500 MB"
