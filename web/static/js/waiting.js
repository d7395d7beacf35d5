// What a screen shows in place of a puzzle that it can't use.

import { family, source } from "./answers.js";
import { capitalised } from "./controls.js";
import { fill, html } from "./dom.js";
import { drawing, version } from "./editing.js";
import { turns, watch } from "./signals.js";

/** @param {string} heading @param {import("./dom.js").Child[]} rest */
export function placard(heading, ...rest) {
  return html("div", { class: "placard" }, html("h1", {}, heading), ...rest);
}

export function noPuzzle() {
  const problem = drawing.value?.problem?.message ?? family.value.message;
  if (version.value && !problem) {
    const doing = family.value.early ? "Looking for a board that can be solved…" : "Reading…";
    return html("div", { class: "placard muted" }, doing);
  }
  const [heading, href, action] = problem
    ? ["The puzzle isn't ready", "#draw", "Back to the drawing"]
    : ["No puzzle yet", "#start", "Choose a puzzle"];
  const link = html("a", { class: "button primary", href }, action);
  return placard(heading, problem && html("p", {}, capitalised(problem)), link);
}

/**
 * An element that is built afresh for each puzzle or member.
 * @param {(source: Source, life: AbortSignal) => Element} build
 * @param {AbortSignal} life
 */
export function withPuzzle(build, life) {
  const element = html("div", { class: "holder" });
  const nextLife = turns(life);
  const rebuild = () => {
    const own = nextLife();
    if (source.value) fill(element, build(source.value, own));
    else watch([drawing, family], () => fill(element, noPuzzle()), own);
  };
  watch([source], rebuild, life);
  return element;
}
