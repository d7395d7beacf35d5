"""The web app's server, called as its page calls it."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.common import Median, check, timed

_BOARDS = {"5x12": 1010, "6x10": 2339}
_ENDLESS = {"name": "long", "text": "board: 12x15\npieces: {set: pentominoes, copies: 3}"}


class _Page:
    def __init__(self, http: httpx.Client) -> None:
        self.http, self.edits = http, 0

    def call(self, name: str, /, **request: Any) -> Any:
        kind, value = json.loads(self.http.post(f"api/{name}", json=request).text.splitlines()[-1])
        check(f"{name}: {value}"[:200], kind, "result")
        return value

    def draft(self, size: str, pieces: str = "pentominoes") -> Any:
        return self.call("read", name="a", text=f"board: {size}\npieces: {pieces}")["draft"]

    def edit(self, draft: Any) -> tuple[dict[str, str], int]:
        """Each edit has a new title, so that nothing kept from an earlier one answers it."""
        self.edits += 1
        draft = draft | {"title": f"Edit {self.edits}"}
        text = self.call("write", name="a", text="", draft=draft, changed=list(draft))["text"]
        source = {"name": "a", "text": text}
        return source, self.call("answer", source=source)["distinct"]

    def preview(self, source: dict[str, str], product: str) -> None:
        made = self.call("make", source=source, order={"product": product})
        self.http.get(made["pages"][0]["url"]).raise_for_status()


def _usage(pid: int) -> tuple[float, float]:
    """A process's megabytes, and its seconds of CPU (0 where there is no /proc)."""
    kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])
    stat = Path(f"/proc/{pid}/stat")
    ticks = stat.read_text().rpartition(")")[2].split()[11:13] if stat.exists() else ()
    return int(kilobytes) * 1024 / 1e6, sum(map(int, ticks)) / 100


def _cancelling(page: _Page, pid: int) -> float:
    """From closing the request until the server's use of the CPU stops."""
    with page.http.stream("POST", "api/answer", json={"source": _ENDLESS}) as response:
        lines = response.iter_lines()
        check("a first solution", any(json.loads(line)[0] == "early" for line in lines), True)
        time.sleep(1)
    began = busy = time.perf_counter()
    used = _usage(pid)[1]
    while time.perf_counter() - busy < 0.5:
        time.sleep(0.02)
        if (now := _usage(pid)[1]) > used + 0.015:
            busy = time.perf_counter()
        used = now
    return busy - began


def _rows(page: _Page, pid: int) -> Iterator[tuple[str, str, str]]:
    for size, distinct in _BOARDS.items():
        draft = page.draft(size)
        source, found = page.edit(draft)
        check(size, found, distinct)
        seconds, _ = timed(9, lambda draft=draft: page.edit(draft))
        milliseconds = Median([1000 * each for each in seconds.figures])
        yield (
            f"web: an edit of pentominoes in {size}, to its count",
            f"{milliseconds:.0f} ms",
            "150 ms",
        )
    for product in ("booklet", "cut"):
        page.preview(source, product)
        seconds, _ = timed(3, lambda product=product: page.preview(source, product))
        yield f"web: `{product}` of 6x10, to its first preview", f"{seconds:.2f} s", "1 s"
    if Path("/proc").exists():
        seconds = Median([_cancelling(page, pid) for _ in range(3)])
        yield "web: cancelling a long count", f"{seconds:.2f} s", "0.5 s"
    board = page.draft("5x5", "{set: pentominoes, copies: 0-1}")
    cells, sizes = board["boards"][0]["shape"], []
    for number in range(1100):
        gone = {cells[number * step % 25] for step in (1, 2, 3)} | {cells[number // 25 % 25]}
        shape = sorted(set(cells) - gone)[:20]
        page.edit(board | {"boards": [{"name": "", "shape": shape, "labels": {}}]})
        sizes += [_usage(pid)[0]] if number in (99, 1099) else []
    yield (
        "web: memory before and after 1,000 edits",
        "{:.0f} MB, {:.0f} MB".format(*sizes),
        "steady",
    )


def measure() -> Iterator[tuple[str, str, str]]:
    words = [Path(sys.executable).with_name("tilefolio"), "serve", "--port=0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as library,
        subprocess.Popen([*words, library], stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
                yield from _rows(_Page(http), server.pid)
        finally:
            server.terminate()
