// The paper and what is drawn on it, as SVG.

import { svg } from "../dom.js";
import { drawMark, letter, words } from "../figures.js";
import { distance, least } from "../points.js";

/** @param {Site[]} sites */
const pathOf = (sites) => sites.map((site) => site.whole || site.path).join("");

/** @param {Point[]} points */
export const polyline = (points) => (points.length ? `M${points.join("L")}` : "");

/** @param {GridPaper} paper @param {number} layer */
export function drawPaper(paper, layer) {
  const cells = paper.sites.filter((site) => site.layer === layer).map((site) => site.path);
  return svg("path", { class: "ruling", d: paper.lines || cells.join("") });
}

/** @param {GridPaper} paper */
export function drawCorners(paper) {
  return svg("path", { class: "corners", d: paper.corners.map((at) => `M${at}h0`).join("") });
}

/** The site without a key lies between two outlines. @param {Site[]} sites */
function outlines(sites) {
  const steps = sites.map(({ key, at }, n) =>
    key ? `${sites[n - 1]?.key ? "L" : "M"}${at}` : "Z",
  );
  return `${steps.join("")}Z`;
}

/**
 * A heavy line round every cell, with the fill on top, leaves just the shape's outline.
 * @param {GridPaper} paper @param {Site[]} sites @param {string} fill @param {string} [text]
 */
export function drawShape(paper, sites, fill, text) {
  if (!sites.length) return svg("g");
  const d = paper.polygons ? outlines(sites) : pathOf(sites);
  const mean = (/** @type {number} */ axis) =>
    sites.reduce((sum, site) => sum + site.at[axis], 0) / sites.length;
  /** @type {Point} */
  const centre = [mean(0), mean(1)];
  const spot = paper.polygons ? centre : least(sites, (site) => distance(site.at, centre))?.at;
  return svg(
    "g",
    {},
    svg("path", { class: "rim", d }),
    svg("path", { d, fill, "fill-rule": paper.polygons && "evenodd" }),
    !text && svg("path", { class: "seams", d: sites.map((site) => site.path).join("") }),
    text && spot && letter(text, spot, paper.unit, fill),
  );
}

/** @param {TileMark[]} marks @param {Site[]} wet Those that a stroke has just reached. @param {string} [colour] Theirs. */
export function drawMarks(marks, wet, colour = "#888") {
  const stroke = svg("path", { d: wet.map((site) => site.path).join(""), fill: colour });
  return svg("g", { class: "marks" }, marks.map(drawMark), stroke);
}

/** The layer below, to build on. @param {Site[]} sites */
export function drawShadow(sites) {
  return svg("path", { class: "shadow", d: pathOf(sites) });
}

/** @param {GridPaper} paper @param {Site[]} sites @param {Record<string, string>} labels */
export function drawLabels(paper, sites, labels) {
  const labelled = sites.filter((site) => labels[site.key]);
  return labelled.map((site) => words(labels[site.key], site.at, paper.unit, "label"));
}

/** @param {Site[]} sites @param {number} unit @param {boolean} always False if they only may stay open. */
export function drawOpen(sites, unit, always) {
  const rings = sites.map(({ at: [cx, cy] }) => svg("circle", { cx, cy, r: unit / 3.2 }));
  return svg("g", { class: always ? "holes" : "holes optional" }, rings);
}

/** @param {Site} site @param {number} unit */
export function drawCursor({ path, at }, unit) {
  return path
    ? svg("path", { class: "cursor", d: path })
    : svg("circle", { class: "cursor", cx: at[0], cy: at[1], r: unit / 5 });
}
