// The tools above the paper, and the line of advice and fields below it.

import { call } from "../api.js";
import { button, icon, iconButton } from "../controls.js";
import { html, patch } from "../dom.js";
import { arrivals } from "../editing.js";
import { attempt } from "../notices.js";
import { watch } from "../signals.js";
import { labelField } from "./labels.js";
import { penBar } from "./marking.js";
import {
  currentBoard,
  cursor,
  draft,
  grid,
  layer,
  paper,
  reshape,
  showBoard,
  subject,
  target,
  tool,
} from "./state.js";
import { closeOutline, corners, TOOLS, toolInUse } from "./tools.js";

function tools() {
  const offered = Object.entries(TOOLS).filter(([, each]) => each.offered());
  const buttons = offered.map(([name, each]) => {
    const click = () => {
      corners.value = [];
      tool.value = name;
      cursor.value = each === TOOLS.label ? (each.gesture?.sites()[0] ?? null) : null;
    };
    const attributes = { id: `tool-${name}`, "aria-pressed": toolInUse() === each, click };
    return button(attributes, icon(each.icon), each.title);
  });
  return html("div", { class: "segments", role: "group", "aria-label": "Tool" }, buttons);
}

/** @param {number[]} layers */
function layerStepper(layers) {
  /** @param {number} by */
  const step = (by) => ({
    id: `layer-${by}`,
    "aria-disabled": !layers.includes(layer.value + by),
    click: () => {
      cursor.value = null;
      if (layers.includes(layer.value + by)) layer.value += by;
    },
  });
  return html(
    "div",
    { class: "row tight" },
    iconButton("down", "Layer below", step(-1)),
    html("strong", { role: "status" }, `Layer ${layers.indexOf(layer.value) + 1}`),
    iconButton("up", "Layer above", step(1)),
  );
}

/** A half-typed size would be another board, so this waits for Enter. @param {HTMLInputElement} box */
function resize(box) {
  const [size, before] = [box.value.trim(), subject()];
  attempt(async () => {
    if (!size || !draft.value) return;
    const shape = await call("sized", { grid: draft.value.grid, size });
    if (JSON.stringify(subject()?.shape) !== JSON.stringify(before?.shape) || !currentBoard())
      return;
    reshape(shape);
    box.value = "";
    arrivals.value += 1;
  });
}

/** @param {AbortSignal} life */
export function toolbar(life) {
  const element = html("div", { class: "bar" });
  const show = () => {
    const layers = paper.value?.layers ?? [];
    const box = html("input", {
      id: "size",
      size: 8,
      autocomplete: "off",
      placeholder: grid.value?.size,
      change: (event) => resize(event.currentTarget),
    });
    const done = button({ class: "primary", click: showBoard }, "Back to the board");
    const draws = Boolean(toolInUse().gesture);
    patch(
      element,
      tools(),
      draws && layers.length > 1 && layerStepper(layers),
      target.value.of === "pieces"
        ? done
        : draws && toolInUse() !== TOOLS.mark && html("label", { class: "row" }, "Size", box),
    );
  };
  watch([tool, target, paper, layer, grid, draft], show, life);
  return element;
}

/** @param {AbortSignal} life */
export function adviceLine(life) {
  const [advice, labels] = [html("span", { class: "muted" }), labelField(life)];
  const finish = button({ click: closeOutline }, "Finish");
  const pens = penBar(life);
  const show = () => {
    advice.textContent = toolInUse().advice;
    labels.hidden = toolInUse() !== TOOLS.label;
    pens.hidden = toolInUse() !== TOOLS.mark;
    finish.hidden = corners.value.length < 3;
  };
  watch([tool, target, paper, corners, draft], show, life);
  return html("div", { class: "advice" }, advice, labels, pens, finish);
}
