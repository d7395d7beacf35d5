"""The whole census, checked against the figures in docs/reference/census.md."""

from collections.abc import Iterator
from functools import partial

from benchmarks.common import check, timed
from tilefolio.solver import census


def measure() -> Iterator[tuple[str, str, str]]:
    seconds, whole = timed(1, partial(census, 2))
    check("solvable forms", sum(form.catalog is not None for form in whole.forms), 251)
    yield (
        f"census of all {len(whole.forms):,} forms, on two threads",
        f"{seconds:.0f} s",
        "251 solvable",
    )
