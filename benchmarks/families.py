"""Families, and the longest count on a grid of corners, as whole commands on two cores."""

import json
from collections.abc import Iterator

from benchmarks.common import CASES, check, command, counted

# Each with its members, those that have a solution, their tilings, its runs and its target.
FAMILIES = {
    "families/calendar": (366, 366, 24405, 5, "1 s"),
    "families/calendar-weekdays": (2562, 2562, 4864096, 3, "60 s, 500 MB"),
    "convex/pentadudes": (304, 40, 71, 3, "20 s, 500 MB"),
}


def measure() -> Iterator[tuple[str, str, str]]:
    for name, (*known, runs, target) in FAMILIES.items():
        ran = command("count", str(CASES / f"{name}.yaml"), "--json", "--jobs=2", runs=runs)
        totals = [member["total"] for member in json.loads(ran.output)["members"]]
        check(name, [len(totals), sum(map(bool, totals)), sum(totals)], known)
        yield f"`count {name}`, {len(totals)} members", ran.usage, target
    ran = command("count", "burr-notchable", "--by-pieces", "--json", "--jobs=2", runs=3)
    totals = [member["total"] for member in json.loads(ran.output)["members"]]
    check("burr-notchable", [len(totals), sum(totals)], [760, 12597])
    yield "`count burr-notchable --by-pieces`, 760 members", ran.usage, ""
    ran = counted("kites/tan-tetrapentatans-square", 2, 3)
    yield "`count tan-tetrapentatans-square`", ran.usage, "20 s, 500 MB"
