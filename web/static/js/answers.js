// The searches that follow each edit. Every edit aborts them, so no late answer is ever shown.

import { call } from "./api.js";
import { counted, number } from "./controls.js";
import { drawing, version } from "./editing.js";
import { savedWithPuzzle } from "./saved.js";
import { Signal, watch } from "./signals.js";
import { Task } from "./task.js";

/** With more solutions than this, a puzzle is searched as needed and not listed whole. */
const MOST_LISTED = 100_000;

/** The puzzle, or the chosen member of a family, if it is sound. @type {Signal<Source | null>} */
export const source = new Signal(null);
/** @type {Task<SolutionCount, DrawnFigure>} */
export const answer = new Task();
/** @type {Task<FamilyOverview, FamilyOverview>} */
export const family = new Task();
/** Whether the solutions are known to be few enough to list, and so to have numbers. */
export const listed = new Signal(false);

/** A date stays chosen for the day on which it was, so that a calendar opens on today. @type {Signal<{name: string, today: string | null}>} */
const choice = savedWithPuzzle("member", { name: "", today: null });

/** @param {string} name */
export function chooseMember(name) {
  choice.value = { name, today: members()?.today ?? null };
}

/** The family's members, with their counts once those are known. */
export function members() {
  return family.value.result ?? family.value.early ?? null;
}

/** The whole file, if it is sound. @returns {Source | null} */
export function wholeSource() {
  if (!drawing.value || drawing.value.problem || !version.value) return null;
  return { name: version.value.name, text: version.value.text, member: "" };
}

export function stopCounting() {
  answer.stop();
  family.stop();
}

export function countAgain() {
  for (const task of [answer, family])
    if (["stopped", "failed"].includes(task.value.state)) task.again();
}

function countFamily() {
  const whole = drawing.value?.family && wholeSource();
  if (whole) family.start((reporter) => call("family", { source: whole }, reporter));
  else family.clear();
}

/** Once a member is shown, only the user changes it. */
function currentMember() {
  const [all, { name, today }] = [members(), choice.value];
  if (today === all?.today && all.members.some((each) => each.name === name)) return name;
  const isShown = source.value?.text === version.value?.text;
  if (isShown) return source.value?.member;
  return all?.opening ?? (family.running ? undefined : all?.members[0]?.name);
}

function updateSource() {
  const whole = wholeSource();
  const member = drawing.value?.family ? currentMember() : "";
  const next = whole && member !== undefined ? { ...whole, member } : null;
  if (JSON.stringify(next) === JSON.stringify(source.value)) return;
  if (next) answer.start((reporter) => call("answer", { source: next }, reporter));
  else answer.clear();
  source.value = next;
}

watch([answer], () => {
  listed.value = (answer.value.result?.distinct ?? Infinity) <= MOST_LISTED;
});
watch([drawing], countFamily);
watch([drawing, family, choice], updateSource);

/** A solid's are assemblies, since not all may come apart. @param {number} count @param {boolean} isSolid */
export function solutionsCounted(count, isSolid) {
  if (!isSolid) return counted(count, "solution");
  return `${number(count)} ${count === 1 ? "assembly" : "assemblies"}`;
}

/** Words to follow "no solution" on the grids that real pieces can leave. */
export function searchedPart() {
  return drawing.value?.loose ? " on the grid" : "";
}
