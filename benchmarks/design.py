"""`design` as whole commands on two cores. `count` then confirms the puzzles that it wrote."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.common import CASES, Ran, check, command

CALENDARS = "weekdays", "wide-calendar", "hex-calendar"


def _designed(case: str, *options: str) -> tuple[Ran, Any]:
    ran = command("design", str(CASES / "design" / f"{case}.yaml"), "--json", "--jobs=2", *options)
    return ran, json.loads(ran.output)


def _counts(path: str, *options: str) -> Any:
    return json.loads(command("count", path, "--json", *options).output)


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        best = str(Path(folder) / "best.yaml")
        for case in CALENDARS:
            ran, found = _designed(case, "-o", best)
            check(f"{case}: dates without a solution", _counts(best, "--having=0")["members"], [])
            yield f"`design {case}`, {found['met']} sets for every date", ran.usage, "60 s for one"
        ran, found = _designed("heart", "--cut=9", "-o", best)
        check("the heart's solutions", _counts(best)["distinct"], 1)
        yield f"`design heart --cut 9`, {found['met']} unique cuts", ran.usage, "30 s for one"
    ran, found = _designed("walled-corner")
    reasons = [each["reason"] for each in found["hopeless"]]
    check("walled-corner is explained", "Jul 4 walls in Aug" in reasons, True)
    yield "`design walled-corner`, explained and mended", ran.usage, "5 s"
    ran, found = _designed("cube-pool")
    check("cube-pool", (found["met"], found["complete"]), (280, True))
    yield f"`design cube-pool`, 280 unique of {found['tried']:,} sets", ran.usage, "15 s"
