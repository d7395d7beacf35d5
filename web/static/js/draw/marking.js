// The Mark tool: which mark it paints and where, and the marks that the paper shows.

import { call } from "../api.js";
import { button, input } from "../controls.js";
import { html, patch } from "../dom.js";
import { edit } from "../editing.js";
import { attempt } from "../notices.js";
import { Signal, turns, watch } from "../signals.js";
import { draft, grid, subject, target } from "./state.js";

/** Without a name, it paints the first mark that is on offer. */
export const pen = new Signal({ name: "", edges: false, back: false });
/** The subject's marks, as the server drew them. @type {Signal<MarkSheet | null>} */
export const markSheet = new Signal(null);
/** The sites that have the pen's mark, while a stroke is under way. @type {Signal<Set<string> | null>} */
export const markStroke = new Signal(null);

/** @param {Record<string, string>} [marks] */
export const hasEdgeMarks = (marks = {}) => Object.keys(marks).some((key) => key.includes("|"));
export const marksEdges = () => pen.value.edges && Boolean(grid.value?.edges);
const offered = () =>
  Object.keys(markSheet.value?.colours ?? {}).filter((name) => marksEdges() || isLetter(name));
const isLetter = (/** @type {string} */ name) => [...name].length === 1;

export function penName() {
  const { name } = pen.value;
  return name && (marksEdges() || isLetter(name)) ? name : (offered()[0] ?? "R");
}

const piece = () => (target.value.of === "pieces" ? draft.value?.pieces[target.value.index] : null);
const showsBack = () => pen.value.back && Boolean(piece()?.back);
const shownMarks = () => (showsBack() ? piece()?.back : subject()?.marks) ?? {};

export function penned() {
  return Object.entries(shownMarks()).flatMap(([key, name]) => (name === penName() ? key : []));
}

/** Give the pen's mark to just these sites. @param {Sites} sites */
export function mark(sites) {
  const [{ of, index }, name, back] = [target.value, penName(), showsBack()];
  const others = Object.entries(shownMarks()).filter(([, own]) => own !== name);
  const marks = Object.fromEntries([...others, ...sites.map((key) => [key, name])]);
  edit((next) => {
    Object.assign(next[of][index], back ? { back: marks } : { marks });
    if (of === "boards") return;
    next.pieces[index].origin = null;
    next.fixed = next.fixed.filter((each) => each.piece !== index);
  });
}

/** Keeps `markSheet` up to date. @param {() => boolean} isMarking @param {EventTarget[]} tools @param {AbortSignal} life */
export function supplyMarks(isMarking, tools, life) {
  const nextTurn = turns(life);
  const renew = () => {
    const [signal, now] = [nextTurn(), draft.value];
    const hasMarks = Object.keys(shownMarks()).length > 0 || now?.border;
    if (!now || !subject() || !(hasMarks || isMarking())) markSheet.value = null;
    else
      attempt(async () => {
        const request = { draft: now, ...target.value, back: showsBack() };
        markSheet.value = await call("marks", request, { signal });
      });
  };
  const restart = () => {
    const { marks } = subject() ?? {};
    const edges = Object.keys(marks ?? {}).length ? hasEdgeMarks(marks) : pen.value.edges;
    markSheet.value = null;
    pen.value = { ...pen.value, edges: edges || Boolean(draft.value?.border), back: false };
  };
  watch([target], restart, life);
  watch([draft, pen, ...tools], renew, life);
}

/** @param {Partial<typeof pen.value>} change */
function setPen(change) {
  pen.value = { ...pen.value, ...change };
}

/** @param {"edges" | "back"} key @param {string} label @param {string[]} names Off, and on. */
function choice(key, label, names) {
  const buttons = names.map((name, on) => {
    const click = () => setPen({ [key]: Boolean(on) });
    return button({ "aria-pressed": pen.value[key] === Boolean(on), click }, name);
  });
  return html(
    "div",
    { id: `pen-${key}`, class: "segments", role: "group", "aria-label": label },
    buttons,
  );
}

/** @param {string} name */
function chip(name) {
  const dot = html("i", { class: "dot" });
  dot.style.background = markSheet.value?.colours[name] ?? "";
  const attributes = { class: "chip", "aria-pressed": name === penName() };
  return button(
    { ...attributes, "aria-label": `Mark ${name}`, click: () => setPen({ name }) },
    dot,
    name,
  );
}

/** @param {AbortSignal} life */
export function penBar(life) {
  const element = html("div", { class: "pens" });
  const show = () => {
    const attributes = {
      id: "mark-name",
      "aria-label": "Another mark",
      placeholder: "Other",
      autocapitalize: "off",
      maxlength: marksEdges() ? 20 : 1,
      value: offered().includes(penName()) ? "" : penName(),
    };
    const other = input(attributes, (name) => setPen({ name: name.replace(/[\s,;/.#]/g, "") }));
    patch(
      element,
      grid.value?.edges && choice("edges", "What to mark", ["Cells", "Edges"]),
      piece()?.back && choice("back", "Side", ["Front", "Back, seen through"]),
      html("div", { class: "chips" }, offered().map(chip), other),
    );
  };
  watch([pen, markSheet, draft, grid], show, life);
  return element;
}
