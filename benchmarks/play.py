"""Play pages: their size, and their speed in Chromium with the CPU slowed four times."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Median, check
from tilefolio import products, solver
from tilefolio.catalog.space import STEPS

_TIMED = ("yasumi-6x10", "kwazy-quilt", "didom-dodecagon", "calendar", "calendar-weekdays")
_TIMED += ("tangram-figures", "soma")
_SLOWDOWN = 4

# Chromium slows only a page's own thread, so the worker clocks itself, and that time is multiplied.
# The page's wait for an answer would not do: most of it is the page's own, slowed, drawing.
_WATCH = """
const clock = `{
  let began;
  const post = self.postMessage.bind(self);
  addEventListener("message", () => { began = performance.now(); });
  self.postMessage = (data) => post({ ...data, spent: performance.now() - began });
}`;
window.Blob = class extends Blob {
  constructor(parts, options) {
    super(options?.type === "text/javascript" ? [clock, ...parts] : parts, options);
  }
};
window.waited = 0;
window.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      window.spent = data.spent;
      waited += performance.now() - this.askedAt;
      this.askedAt = null;
    });
  }
  postMessage(data) {
    super.postMessage(data);
    this.askedAt = performance.now();
    window.worker = this;
  }
};
window.until = (test) => new Promise((resolve) => {
  const look = () => (test() ? resolve(performance.now()) : requestAnimationFrame(look));
  look();
});
window.ready = until(() => document.querySelector(".slot"));
"""
_HINT = """async (slowdown) => {
  await until(() => !worker.askedAt);
  const count = () => document.querySelectorAll(".tile.loose").length;
  const [before, began, judging] = [count(), performance.now(), spent];
  document.querySelector("button.hint").click();
  await until(() => count() > before);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - began + slowdown * judging;
}"""


def _timed(browser: Any, file: Path) -> tuple[float, float]:
    """The seconds until the board is drawn, and those of the slowest of four hints.

    A hint lasts until it is painted, and counts with all of the worker's time for its
    position, though that starts earlier.
    """
    with browser.new_context(viewport={"width": 390, "height": 760}, offline=True) as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        page.goto(file.as_uri())
        ready = page.evaluate("ready")
        # The worker's start is part of getting ready. It runs beside the slowed thread.
        ready += page.evaluate("until(() => !worker.askedAt).then(() => waited)")
        hints = [page.evaluate(_HINT, _SLOWDOWN) for _ in range(4)]
        check(f"hints in {file.name}", page.locator(".tile.loose").count(), 4)
        return ready / 1000, max(hints) / 1000


def measure() -> Iterator[tuple[str, str, str]]:
    flat = [each.name for each in solver.list_puzzles() if each.grid not in STEPS]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = {name: Path(folder, f"{name}.html") for name in (*flat, *_TIMED)}
        for name, file in files.items():
            products.make_play(name, file)
        largest = max(flat, key=lambda name: files[name].stat().st_size)
        size = f"{files[largest].stat().st_size / 1000:.0f} kB"
        yield f"play: the largest of {len(flat)} flat puzzles' pages, {largest}", size, "400 kB"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in _TIMED:
            ready, hint = map(
                Median, zip(*(_timed(browser, files[name]) for _ in range(3)), strict=True)
            )
            yield f"play: {name}, ready; a hint", f"{ready:.2f} s; {hint:.2f} s", "1 s; 0.2 s"
