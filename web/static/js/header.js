// The header of every screen: the open puzzle, its count, the screens, and undo.

import {
  answer,
  countAgain,
  family,
  searchedPart,
  solutionsCounted,
  stopCounting,
} from "./answers.js";
import { button, iconButton } from "./controls.js";
import { html, patch } from "./dom.js";
import { redo, steps, undo, version } from "./editing.js";
import { failure } from "./outbox.js";
import { watch } from "./signals.js";

/** Whether a count is running or was stopped, or else what it found. */
function countStatus() {
  if (failure.value)
    return html("strong", { class: "unsaved", title: failure.value }, "Not saved yet");
  const tasks = [answer.value, family.value];
  const running = tasks.find((each) => each.state === "running");
  if (running) {
    const done = running.progress?.done;
    const stop = button({ "aria-label": "Stop counting", click: stopCounting }, "Stop");
    const words = done ? `Counting ${Math.floor(done * 100)}%` : "Counting…";
    return html("div", { class: "row counting" }, html("span", {}, words), stop);
  }
  const ended = tasks.find((each) => each.state === "stopped" || each.state === "failed");
  if (ended) {
    const again = button({ "aria-label": "Restart the count", click: countAgain }, "Restart");
    return html("div", { class: "row" }, html("span", {}, `Count ${ended.state}`), again);
  }
  const count = answer.value.result?.distinct;
  if (count === undefined) return null;
  const isSolid = Boolean(answer.value.early?.scene.layered);
  return html(
    "strong",
    {},
    count ? solutionsCounted(count, isSolid) : `No solution${searchedPart()}`,
  );
}

/**
 * @param {{name: string, title: string}[]} screens
 * @param {import("./signals.js").Signal<string>} current
 */
export function header(screens, current) {
  const title = html("span", { class: "puzzle-title" });
  const status = html("div", { class: "count-status" });
  const links = screens.map(({ name, title }) => html("a", { href: `#${name}` }, title));
  const undoButton = iconButton("undo", "Undo", { click: undo });
  const redoButton = iconButton("redo", "Redo", { click: redo });
  watch([current], () => {
    for (const link of links) link.ariaCurrent = link.hash === `#${current.value}` ? "page" : null;
  });
  watch([version, steps], () => {
    title.textContent = version.value?.draft?.title || (version.value?.name ?? "");
    document.title = [title.textContent, "Tilefolio"].filter(Boolean).join(" · ");
    undoButton.disabled = !steps.value.past.length;
    redoButton.disabled = !steps.value.future.length;
  });
  watch([answer, family, failure], () => patch(status, countStatus()));
  const name = html("span", { class: "app-name" }, "Tilefolio");
  return html(
    "header",
    {},
    html("div", { class: "brand" }, html("img", { src: "icon.svg", alt: "" }), name, title),
    html("nav", { "aria-label": "Screens" }, links),
    status,
    html("div", { class: "history" }, undoButton, redoButton),
  );
}
