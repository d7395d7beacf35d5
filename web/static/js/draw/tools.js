// The tools: what each is called, where it is offered, and what a press, a drag and a release do.

import { edit } from "../editing.js";
import { contains, distance, least } from "../points.js";
import { Signal } from "../signals.js";
import { polyline } from "./ink.js";
import { mark, markSheet, markStroke, marksEdges, penned } from "./marking.js";
import { cursor, draft, drawnOpen, layer, paper, reshape, subject, target, tool } from "./state.js";

/**
 * @typedef {object} Gesture
 * @property {() => Site[]} sites Where the tool can act.
 * @property {(site: Site) => void} press
 * @property {(site: Site) => void} [drag]
 * @property {() => void} [release]
 */

/** The shape while a stroke is under way. @type {Signal<Set<string> | null>} */
export const stroke = new Signal(null);
/** The corners of an outline that is not yet closed. @type {Signal<Site[]>} */
export const corners = new Signal([]);
/** The open cells while a stroke is under way. @type {Signal<Set<string> | null>} */
export const openStroke = new Signal(null);

const inLayer = () => (paper.value?.sites ?? []).filter((site) => site.layer === layer.value);

function onBoard() {
  const shape = new Set(subject()?.shape);
  return inLayer().filter((site) => shape.has(site.key));
}

export function markable() {
  return marksEdges() ? (markSheet.value?.sides ?? []) : onBoard();
}

/**
 * A gesture that adds cells to a set, or erases them. The first cell of a stroke decides which.
 * @param {() => Site[]} sites
 * @param {Signal<Set<string> | null>} preview
 * @param {() => Sites | undefined} read
 * @param {(cells: Sites) => void} write
 * @returns {Gesture}
 */
function brush(sites, preview, read, write) {
  let adding = true;
  /** @param {Site} site */
  const drag = ({ key }) => {
    if (!preview.value || preview.value.has(key) === adding) return;
    const cells = new Set(preview.value);
    if (adding) cells.add(key);
    else cells.delete(key);
    preview.value = cells;
  };
  return {
    sites,
    drag,
    press(site) {
      preview.value = new Set(read());
      adding = !preview.value.has(site.key);
      drag(site);
    },
    release() {
      if (preview.value) write([...preview.value]);
      preview.value = null;
    },
  };
}

/** @param {Sites} shape */
function leaveOpen(shape) {
  edit((next) => {
    next.open = { kind: drawnOpen(next)?.kind ?? "at", shape };
  });
}

/** The outline takes the place of the shape, or of this layer of it. */
export function closeOutline() {
  const drawn = corners.value;
  if (drawn.length < 3) return;
  corners.value = [];
  if (paper.value?.polygons) return reshape(drawn.map((site) => site.key));
  const path = `${polyline(drawn.map((site) => site.at))}Z`;
  const here = new Set(inLayer().map((site) => site.key));
  const inside = inLayer().filter((site) => contains(path, site.at));
  const elsewhere = (subject()?.shape ?? []).filter((key) => !here.has(key));
  reshape([...elsewhere, ...inside.map((site) => site.key)]);
}

/** @type {Gesture} */
const outline = {
  sites() {
    if (!paper.value || paper.value.polygons) return inLayer().filter((site) => site.key);
    const blank = { path: "", whole: "", layer: layer.value, rim: false };
    return paper.value.corners.map((at) => ({ ...blank, key: String(at), at }));
  },
  press(site) {
    const index = corners.value.findIndex((each) => each.key === site.key);
    if (index === 0 && corners.value.length > 2) closeOutline();
    else corners.value = index < 0 ? [...corners.value, site] : corners.value.slice(0, index);
  },
};

/** @type {Gesture} */
export const label = {
  sites: onBoard,
  press(site) {
    cursor.value = site;
  },
  release() {
    document.getElementById("label-text")?.focus();
  },
};

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {import("../controls.js").IconName} icon
 * @property {string} advice
 * @property {() => boolean} offered
 * @property {Gesture} [gesture] Without one, the tool has a worktop of its own in screen.js.
 */

const isFree = () => draft.value?.grid === "free";
const hasCells = () => !(isFree() || paper.value?.polygons);
const isBoard = () => target.value.of === "boards";

/** @type {Record<string, Tool>} */
export const TOOLS = {
  push: {
    title: "Push",
    icon: "push",
    advice: "",
    offered: () => isBoard() && isFree(),
  },
  paint: {
    title: "Paint",
    icon: "paint",
    advice: "Drag over cells to add them, or over drawn ones to erase.",
    offered: hasCells,
    gesture: brush(inLayer, stroke, () => subject()?.shape, reshape),
  },
  outline: {
    title: "Outline",
    icon: "outline",
    advice: "Pick each corner in turn, and the first again to finish.",
    offered: () => true,
    gesture: outline,
  },
  label: {
    title: "Label",
    icon: "label",
    advice: "Pick a cell. Several words, or a range such as 1-31, run on from it.",
    offered: () => isBoard() && hasCells(),
    gesture: label,
  },
  mark: {
    title: "Mark",
    icon: "mark",
    advice: "Drag to paint this mark, or over it to erase.",
    offered: () => hasCells() && (!isBoard() || draft.value?.boards.length === 1),
    gesture: brush(markable, markStroke, penned, mark),
  },
  open: {
    title: "Open",
    icon: "open",
    advice: "Drag over the board's cells to leave them open, or over open ones to close them.",
    offered: () => isBoard() && hasCells() && draft.value?.boards.length === 1,
    gesture: brush(onBoard, openStroke, () => drawnOpen(draft.value)?.shape, leaveOpen),
  },
  fix: {
    title: "Fix",
    icon: "fix",
    advice: "Drag pieces onto the board to fix them there.",
    offered: isBoard,
  },
};

/** The chosen tool, or else the first that is offered. */
export function toolInUse() {
  return [TOOLS[tool.value], ...Object.values(TOOLS)].find((each) => each.offered()) ?? TOOLS.paint;
}

/** The cell under a point, or else the nearest site. @param {Site[]} sites @param {Point} point */
export function siteAt(sites, point) {
  const near = sites.filter((site) => distance(site.at, point) < (paper.value?.unit ?? 1));
  const under = near.find((site) => contains(site.path, point));
  return under ?? least(near, (site) => distance(site.at, point));
}
