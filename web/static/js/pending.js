// An element that stands for a task: its progress, then its result or the reason for none.

import { button, capitalised, meter } from "./controls.js";
import { fill, html } from "./dom.js";
import { turns, watch } from "./signals.js";
import { placard } from "./waiting.js";

/**
 * @template Result
 * @param {import("./task.js").Task<Result>} task
 * @param {{doing: string, failed: string}} wording
 * @param {(result: Result, life: AbortSignal) => Element} build
 * @param {AbortSignal} life
 */
export function awaited(task, { doing, failed }, build, life) {
  const element = html("div", { class: "holder" });
  const busy = meter(() => task.stop());
  const waiting = html("div", { class: "placard" }, busy.element);
  const nextLife = turns(life);
  const show = () => {
    const { state, progress, result, message } = task.value;
    const own = nextLife();
    busy.show(doing, progress);
    if (state === "running") {
      if (waiting.parentNode !== element) fill(element, waiting);
    } else if (state === "idle") fill(element);
    else if (result) fill(element, build(result, own));
    else {
      const again = button({ click: () => task.again() }, "Try again");
      const reason = message && html("p", {}, capitalised(message));
      fill(element, placard(message ? failed : "Stopped", reason, again));
    }
  };
  watch([task], show, life);
  return element;
}
