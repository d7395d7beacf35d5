// The searches that follow each edit. Every edit aborts them, so no late answer is ever shown.

import { call } from "./api.js";
import { drawing, version } from "./editing.js";
import { attempt } from "./notices.js";
import { saved } from "./saved.js";
import { Signal, turns, watch } from "./signals.js";

/** With more solutions than this, a puzzle is searched as needed and not listed whole. */
const MOST_LISTED = 100_000;

/**
 * @template Early, Result
 * @typedef {object} Search
 * @property {"idle" | "running" | "stopped" | "failed" | "done"} state
 * @property {JobProgress} [progress]
 * @property {Early} [early]
 * @property {Result} [result]
 * @property {string} [message]
 */

/** The puzzle, or the chosen member of a family, if it is sound. @type {Signal<Source | null>} */
export const source = new Signal(null);
/** @type {Signal<Search<Figure, Tally>>} */
export const answer = new Signal({ state: "idle" });
/** @type {Signal<Search<Family, Family>>} */
export const family = new Signal({ state: "idle" });
/** Whether the solutions are known to be few enough to list, and so to have numbers. */
export const listed = new Signal(false);

// A choice lasts for the day, so that a calendar opens on today.
const choice = saved("member", { puzzle: "", name: "", day: "" });
const today = () => new Date().toDateString();
const turnOf = { answer: turns(), family: turns() };

/** @param {string} name */
export function chooseMember(name) {
  choice.value = { puzzle: version.value?.name ?? "", name, day: today() };
}

/** The family's members, with their counts once those are known. */
export function members() {
  return family.value.result ?? family.value.early ?? null;
}

/**
 * @param {"answer" | "family"} name
 * @param {Signal<Search<any, any>>} search
 * @param {Source | null} of
 */
function run(name, search, of) {
  const signal = turnOf[name]();
  search.value = { state: of ? "running" : "idle" };
  if (!of) return;
  /** @param {Partial<Search<unknown, unknown>>} news */
  const tell = (news) => {
    search.value = { ...search.value, ...news };
  };
  /** @type {import("./api.js").Listeners<unknown>} */
  const listeners = {
    signal,
    progress: (progress) => tell({ progress }),
    early: (early) => tell({ early }),
  };
  attempt(
    async () => tell({ result: await call(name, { source: of }, listeners), state: "done" }),
    (message) => tell({ message, state: "failed" }),
  );
}

/** The whole file, if it is sound. @returns {Source | null} */
export function wholeSource() {
  if (!drawing.value || drawing.value.problem || !version.value) return null;
  return { name: version.value.name, text: version.value.text, member: "" };
}

export const countPuzzle = () => run("answer", answer, source.value);
export const countFamily = () =>
  run("family", family, drawing.value?.family ? wholeSource() : null);

export function stopPuzzle() {
  turnOf.answer();
  answer.value = { ...answer.value, state: "stopped" };
}

export function stopFamily() {
  turnOf.family();
  family.value = { ...family.value, state: "stopped" };
}

function currentMember() {
  const { members: all = [], today: date = null } = members() ?? {};
  const { puzzle, name, day } = choice.value;
  const holds = puzzle === version.value?.name && day === today();
  if (holds && all.some((each) => each.name === name)) return name;
  return date ?? (all.find((each) => each.distinct) ?? all[0])?.name;
}

function updateSource() {
  const whole = wholeSource();
  const member = drawing.value?.family ? currentMember() : "";
  const next = whole && member !== undefined ? { ...whole, member } : null;
  if (JSON.stringify(next) === JSON.stringify(source.value)) return;
  run("answer", answer, next);
  source.value = next;
}

watch([answer], () => {
  listed.value = (answer.value.result?.distinct ?? Infinity) <= MOST_LISTED;
});
watch([drawing], countFamily);
watch([family, choice], updateSource);
