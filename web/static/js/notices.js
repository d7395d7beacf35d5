// The message bar, for whatever has no better place.

import { button, capitalised, iconButton } from "./controls.js";
import { fill, html } from "./dom.js";

export const notices = html("div", { class: "notices", role: "alert" });

/**
 * @param {string} message An empty one clears the bar.
 * @param {{label: string, run: () => unknown}} [action] Such as undoing what the message reports.
 */
export function notify(message, action) {
  const close = iconButton("close", "Dismiss", { click: () => notify("") });
  const click = () => {
    notify("");
    action?.run();
  };
  const parts = [html("p", {}, capitalised(message)), action && button({ click }, action.label)];
  fill(notices, message !== "" && html("div", {}, parts, close));
}

/**
 * What to tell the user about a failure. Work that we called off ourselves is none.
 * @param {unknown} error
 * @returns {string | null}
 */
function messageOf(error) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  return error instanceof Error ? error.message : String(error);
}

/**
 * Run some work, and show its failure if it has one.
 * @param {() => Promise<unknown>} work
 * @param {(message: string) => void} [show]
 */
export async function attempt(work, show = notify) {
  try {
    await work();
  } catch (error) {
    const message = messageOf(error);
    if (message) show(message);
  }
}
