// The dialog in which a solid is turned, pulled apart, and stepped through its moves.

import { counted, dialog, iconButton, remark } from "../controls.js";
import { fill, html } from "../dom.js";
import { awaited } from "../pending.js";
import { Signal, turns, watch } from "../signals.js";
import { ENGLISH } from "../table/words.js";
import { Task } from "../task.js";
import { solidView } from "./view.js";

/** @typedef {import("./view.js").Model & Partial<Pick<Solid, "verdict" | "apart">>} Inspected */
/** @typedef {Signal<import("./poses.js").Pose>} PoseSignal */

const MOVE_TIME = 600; // milliseconds
const calm = matchMedia("(prefers-reduced-motion)");

/** @param {Inspected} solid @param {number} number From 1; 0 is before the first move. */
function caption({ parts, moves }, number) {
  if (!number) return [`It comes apart in ${counted(moves.length, "move")}.`];
  const { parts: moved, steps } = moves[number - 1];
  const dots = moved.map((index) => {
    const dot = html("i", { class: "dot" });
    dot.style.background = parts[index].fill;
    return dot;
  });
  const names = ENGLISH.listed(moved.map((index) => parts[index].letter));
  const verb = moved.length > 1 ? "slide" : "slides";
  const words = ` ${names} ${verb} ${steps ? `by ${steps}` : "out"}`;
  return [html("b", {}, `Move ${number} of ${moves.length}`), " · ", ...dots, words];
}

/** @param {Inspected} solid @param {PoseSignal} pose @param {AbortSignal} life */
function stepper(solid, pose, life) {
  const [count, nextGlide] = [solid.moves.length, turns(life)];
  const said = html("p", { class: "move", role: "status" });
  let [goal, named] = [0, -1];
  /** @param {number} step */
  const show = (step) => {
    pose.value = { ...pose.value, step };
  };
  /** @param {number} to */
  const glide = (to) => {
    goal = Math.max(0, Math.min(count, to));
    const [signal, from, start] = [nextGlide(), pose.value.step, performance.now()];
    const tick = () => {
      const done = calm.matches ? 1 : (performance.now() - start) / MOVE_TIME;
      if (signal.aborted) return;
      show(done < 1 ? from + (goal - from) * done * (2 - done) : goal);
      if (done < 1) requestAnimationFrame(tick);
    };
    tick();
  };
  const back = iconButton("left", "Previous move", { click: () => glide(Math.ceil(goal) - 1) });
  const on = iconButton("right", "Next move", { click: () => glide(Math.floor(goal) + 1) });
  const range = { type: "range", min: 0, max: count, step: 0.05, "aria-label": "Moves" };
  const slider = html("input", range);
  slider.addEventListener("input", () => {
    nextGlide();
    goal = slider.valueAsNumber;
    show(goal);
  });
  const follow = () => {
    const { step } = pose.value;
    slider.value = String(step);
    [back.ariaDisabled, on.ariaDisabled] = [String(step === 0), String(step === count)];
    if (named !== Math.ceil(step)) fill(said, caption(solid, Math.ceil(step)));
    named = Math.ceil(step);
  };
  watch([pose], follow, life);
  return [html("div", { class: "row" }, html("span", {}, "Moves"), back, slider, on), said];
}

/** @param {Inspected | null} solid @param {AbortSignal} life */
function inspection(solid, life) {
  if (!solid) return remark("no", "This solid is too large to show.");
  const pose = new Signal({ pull: 0, step: 0 });
  const pull = html("input", { type: "range", min: 0, max: 1, step: 0.02, value: 0 });
  pull.addEventListener("input", () => {
    pose.value = { ...pose.value, pull: pull.valueAsNumber };
  });
  return html(
    "div",
    { class: "holder" },
    solid.verdict ? remark(solid.apart ? "yes" : "no", solid.verdict) : null,
    solidView(new Signal(/** @type {import("./view.js").Model | null} */ (solid)), life, pose),
    html("label", { class: "row" }, html("span", {}, "Pull apart"), pull),
    solid.moves.length > 0 && stepper(solid, pose, life),
  );
}

/** @param {string} title @param {(reporter: import("../task.js").Reporter) => Promise<Inspected | null>} fetch */
export function inspect(title, fetch) {
  const life = new AbortController();
  /** @type {Task<[Inspected | null]>} */
  const task = new Task(life.signal);
  task.start(async (reporter) => [await fetch(reporter)]);
  const wording = { doing: "Taking it apart…", failed: "This can't be shown" };
  const body = awaited(task, wording, ([solid], own) => inspection(solid, own), life.signal);
  dialog({ title, kind: "inspector", closed: () => life.abort() }, body);
}

/** A small view, whose button opens the dialog. @param {Signal<import("./view.js").Model | null>} model @param {() => void} open @param {AbortSignal} life */
export function openableView(model, open, life) {
  const element = solidView(model, life);
  element.append(iconButton("apart", "Take it apart", { click: open }));
  return element;
}
