// The paper on which boards and pieces are drawn, by pointer or keyboard.

import { button, remark } from "../controls.js";
import { fill, html, patch, svg } from "../dom.js";
import { drawing, isTextAhead, undo } from "../editing.js";
import { viewBox } from "../figures.js";
import { ARROWS, distance, least, middle, pointerAt, stepCost } from "../points.js";
import { Signal, watch } from "../signals.js";
import { solidView } from "../solid/view.js";
import * as ink from "./ink.js";
import { markSheet, markStroke, penName, penned, supplyMarks } from "./marking.js";
import { paperSupply } from "./paper.js";
import { swatches } from "./pieces.js";
import {
  currentBoard,
  cursor,
  draft,
  drawnOpen,
  grid,
  layer,
  paper,
  subject,
  target,
  tool,
} from "./state.js";
import { corners, markable, openStroke, siteAt, stroke, TOOLS, toolInUse } from "./tools.js";

const HELP = "Drawing. Arrow keys move, Space draws or erases, and Shift with an arrow does both.";
const BOARD_FILL = "#e9e4d8";

/** @param {GridPaper} sheet */
function drawSubject(sheet) {
  const byKey = new Map(sheet.sites.map((site) => [site.key, site]));
  /** @param {Iterable<string>} keys @param {number} level */
  const on = (keys, level) =>
    [...keys].flatMap((key) => byKey.get(key) ?? []).filter((site) => site.layer === level);
  const shape = stroke.value ?? subject()?.shape ?? [];
  const board = currentBoard();
  const own = board ? BOARD_FILL : swatches.value[target.value.index]?.figure.tiles[0]?.fill;
  const fixed = (board ? (draft.value?.fixed ?? []) : []).map(({ piece, shape }) => {
    const { fill = BOARD_FILL, letter = " " } = swatches.value[piece]?.figure.tiles[0] ?? {};
    return ink.drawShape(sheet, on(shape, layer.value), fill, letter);
  });
  const open = drawnOpen(draft.value);
  const holes = on((board && (openStroke.value ?? open?.shape)) ?? [], layer.value);
  const marks = markSheet.value?.layers.find((each) => each.layer === layer.value)?.marks ?? [];
  const dry = new Set(penned());
  const wet = markable().filter(({ key }) => markStroke.value?.has(key) && !dry.has(key));
  return [
    ink.drawShadow(on(shape, layer.value - 1)),
    ink.drawShape(sheet, on(shape, layer.value), own ?? BOARD_FILL),
    ink.drawMarks(marks, wet, markSheet.value?.colours[penName()]),
    ink.drawOpen(holes, sheet.unit, open?.kind !== "cells"),
    ...ink.drawLabels(sheet, on(shape, layer.value), board?.labels ?? {}),
    ...fixed,
  ];
}

/** The solid that is being drawn, in a corner of the paper. @param {AbortSignal} life */
function corner(life) {
  const element = html("div", { class: "corner" });
  /** @type {Signal<import("../solid/view.js").Model | null>} */
  const model = new Signal(null);
  const show = () => {
    const [lattice, cells] = [grid.value?.figure.solid, subject()?.shape ?? []];
    const piece = currentBoard() ? null : swatches.value[target.value.index];
    const colours = markSheet.value?.colours ?? {};
    const named = Object.entries(subject()?.marks ?? {}).filter(([, name]) => colours[name]);
    const marks = Object.fromEntries(named.map(([key, name]) => [key, colours[name]]));
    const part = { cells, fill: piece?.figure.tiles[0]?.fill ?? BOARD_FILL, letter: "", marks };
    model.value = lattice && cells.length ? { ...lattice, parts: [part] } : null;
    element.hidden = !model.value;
    if (model.value && !element.firstChild) element.append(solidView(model, life));
  };
  watch([draft, target, grid, swatches, markSheet], show, life);
  return element;
}

/** @param {AbortSignal} life */
export function canvas(life) {
  const [ruling, shapes, dots, marks] = [svg("g"), svg("g"), svg("g"), svg("g")];
  const sheet = svg(
    "svg",
    {
      id: "paper",
      class: "figure large mat",
      preserveAspectRatio: "xMidYMid meet",
      tabindex: 0,
      role: "application",
      "aria-label": HELP,
    },
    ruling,
    shapes,
    dots,
    marks,
  );
  const said = html("p", { class: "unseen", "aria-live": "polite" });
  const lock = html("div", { class: "lock" });
  const element = html("div", { class: "canvas" }, sheet, corner(life), said, lock);
  const supply = paperSupply(element, life);
  element.append(supply.buttons);
  supplyMarks(() => toolInUse() === TOOLS.mark, [tool], life);
  const gesture = () => toolInUse().gesture ?? { sites: () => [], press() {} };
  /** @type {Point | null} */
  let last = null;

  sheet.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || isTextAhead()) return;
    last = pointerAt(sheet, event);
    sheet.setPointerCapture(event.pointerId);
    const site = siteAt(gesture().sites(), last);
    if (site) gesture().press(site);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const [point, sites] = [pointerAt(sheet, event), gesture().sites()];
    if (toolInUse() !== TOOLS.label) cursor.value = siteAt(sites, point);
    if (!last || !paper.value) return;
    // A quick stroke skips cells between two events.
    const [[x, y], steps] = [last, Math.ceil((4 * distance(last, point)) / paper.value.unit)];
    for (let step = 1; step <= steps; step++) {
      const part = step / steps;
      const site = siteAt(sites, [x + (point[0] - x) * part, y + (point[1] - y) * part]);
      if (site) gesture().drag?.(site);
    }
    last = point;
  });
  sheet.addEventListener("lostpointercapture", () => {
    last = null;
    gesture().release?.();
  });
  sheet.addEventListener("keydown", (event) => {
    const [direction, sites] = [ARROWS[event.key], gesture().sites()];
    const acts = event.key === " " || event.key === "Enter";
    if (event.key === "Escape") corners.value = [];
    if (!paper.value || isTextAhead() || !(direction || acts)) return;
    event.preventDefault();
    const from = cursor.value?.at ?? middle(paper.value.box);
    const here = least(sites, (site) => distance(site.at, from));
    const next = direction && here && least(sites, (site) => stepCost(here.at, site.at, direction));
    const site = next || here;
    if (!site) return;
    cursor.value = site;
    if (acts || event.shiftKey) {
      gesture().press(site);
      gesture().release?.();
    }
    if (site.rim && subject()?.shape.includes(site.key)) supply.fit();
    said.textContent = `${site.key}: ${subject()?.shape.includes(site.key) ? "drawn" : "empty"}`;
  });

  const showPaper = () => {
    if (paper.value) sheet.setAttribute("viewBox", viewBox(paper.value.box, 0));
    fill(ruling, paper.value && ink.drawPaper(paper.value, layer.value));
    fill(dots, paper.value && toolInUse() === TOOLS.outline && ink.drawCorners(paper.value));
    sheet.classList.toggle("labelling", toolInUse() === TOOLS.label);
  };
  const showMarks = () => {
    const points = corners.value.map((site) => site.at);
    const unit = paper.value?.unit ?? 1;
    const ahead = points.length && cursor.value ? [cursor.value.at] : [];
    fill(
      marks,
      svg("path", { class: "pending", d: ink.polyline([...points, ...ahead]) }),
      points.map(([cx, cy]) => svg("circle", { class: "pin", cx, cy, r: unit / 9 })),
      cursor.value && ink.drawCursor(cursor.value, unit),
    );
  };
  const showShapes = () => fill(shapes, paper.value && drawSubject(paper.value));
  const showLock = () => {
    const isLocked = drawing.value?.draft === null;
    const line = drawing.value?.problem?.line;
    element.classList.toggle("stale", isLocked);
    patch(
      lock,
      isLocked && [
        remark("warning", `Mend ${line ? `line ${line} of ` : ""}the file to go on drawing.`),
        button({ click: undo }, "Undo the typing"),
      ],
    );
  };
  // The label field takes the focus on a press, and the paper must not take it back.
  sheet.addEventListener("mousedown", (event) => {
    if (toolInUse() === TOOLS.label) event.preventDefault();
  });
  watch([paper, layer, tool], showPaper, life);
  watch(
    [paper, layer, draft, stroke, openStroke, markStroke, markSheet, swatches],
    showShapes,
    life,
  );
  watch([cursor, corners], showMarks, life);
  watch([drawing], showLock, life);
  return element;
}
