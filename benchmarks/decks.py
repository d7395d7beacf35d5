"""Decks of each kind, a game's dice throws, and a long book, as whole commands."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import CASES, check, command
from tilefolio.catalog import posed, verify
from tilefolio.common.errors import InputError
from tilefolio.solver import make_silhouettes, parse_puzzle

DICE = str(CASES / "decks" / "dice.yaml")
DECKS = {
    "blockers": (str(CASES / "decks" / "blockers.yaml"),),
    "dice throws": (DICE,),
    "ladders": ("yasumi-6x10", "--kind", "ladder"),
    "silhouettes": ("yasumi-6x10", "--kind", "silhouettes"),
    "silhouettes two layers high": ("soma", "--kind", "silhouettes", "--layers", "2"),
    "tangram figures": ("tangram-figures",),
}


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, words in DECKS.items():
            file = Path(folder, f"{name}.json")
            made = command("challenges", *words, "--count", "18", "-o", str(file))
            verdict = verify(file)
            check(name, (len(posed(verdict.catalog)), verdict.faults), (18, ()))
            cards = "--layout", "cards", "--backs", "answers", "-o", str(file.with_suffix(".pdf"))
            seconds = made.seconds + command("challenges", str(file), *cards).seconds
            yield f"18 cards with backs: {name}", f"{seconds:.1f} s", "about 5 s"
        short, long = (
            command("challenges", "yasumi-6x10", "--count", str(n), "-o", f"{folder}/{n}.pdf")
            for n in (200, 2000)
        )
    ratio = f"{long.seconds:.1f} s, {long.seconds / short.seconds:.1f} times"
    yield "A book of 2,000 challenges, against one of 200", ratio, "10 times"
    ran = command("count", DICE, "--having", "0", "--json", "--jobs=2")
    check("unsolvable throws", json.loads(ran.output)["members"], [])
    yield "62,208 throws checked for unsolvable ones", ran.usage, "10 s"
    ran = command("count", DICE, "--json", "--jobs=2")
    check(
        "throws that are solved",
        sum(bool(m["total"]) for m in json.loads(ran.output)["members"]),
        62208,
    )
    yield "62,208 throws, each counted", ran.usage, "60 s"
    yield "Finding that a 4x4 puzzle has no silhouettes", f"{_no_silhouettes():.1f} s", "5 s"


def _no_silhouettes() -> float:
    dominoes = parse_puzzle("board: 4x4\npieces: [{shape: '##', copies: 8}]")
    began, found = time.perf_counter(), 0
    try:
        found = len(make_silhouettes(dominoes))
    except InputError as error:
        check("the refusal", "can supply 0" in str(error), True)
    check("silhouettes of dominoes", found, 0)
    return time.perf_counter() - began
