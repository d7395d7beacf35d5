// The Draw screen: pieces, paper, answer and file.

import { fill, html } from "../dom.js";
import { drawing, opened } from "../editing.js";
import { turns, watch } from "../signals.js";
import { noPuzzle, placard } from "../waiting.js";
import { answerPanel } from "./answer.js";
import { boardsPanel } from "./boards.js";
import { canvas } from "./canvas.js";
import { filePanel } from "./file.js";
import { fixing } from "./fixing.js";
import { piecesPanel } from "./pieces.js";
import { pushing } from "./pushing.js";
import { draft, subject, target, tool } from "./state.js";
import { adviceLine, toolbar } from "./toolbar.js";
import { TOOLS, toolInUse } from "./tools.js";

/** @type {Record<string, (life: AbortSignal) => Element[]>} */
const WORKTOPS = {
  paper: (life) => [toolbar(life), canvas(life), adviceLine(life)],
  fix: (life) => [toolbar(life), fixing(life), adviceLine(life)],
  push: (life) => [toolbar(life), ...pushing(life)],
  convex: () => [
    placard(
      "Every convex board",
      html("p", {}, "Each convex shape of the pieces' area is tried in turn."),
      html("a", { class: "button primary", href: "#browse" }, "Browse the boards"),
    ),
  ],
  unread: () => [
    placard("Nothing to draw yet", html("p", {}, "The drawing appears once the file can be read.")),
  ],
};

/** @param {AbortSignal} life */
function worktop(life) {
  const element = html("div", { class: "worktop" });
  const nextLife = turns(life);
  let shown = "";
  const show = () => {
    const own = toolInUse() === TOOLS.push ? "push" : tool.value;
    const drawable = toolInUse().gesture ? "paper" : own;
    const kind = !draft.value ? "unread" : subject() ? drawable : "convex";
    if (kind !== shown) fill(element, WORKTOPS[kind](nextLife()));
    shown = kind;
  };
  watch([draft, target, tool], show, life);
  return element;
}

/** @param {AbortSignal} life */
function workbench(life) {
  const panels = [piecesPanel(life), boardsPanel(life)];
  const show = () => {
    for (const panel of panels) {
      panel.hidden = !draft.value;
      panel.inert = drawing.value?.draft === null;
    }
  };
  watch([draft, drawing], show, life);
  return html(
    "div",
    { class: "draw" },
    worktop(life),
    html(
      "div",
      { class: "sides" },
      html("aside", { class: "parts" }, panels),
      html("aside", { class: "results" }, answerPanel(life), filePanel(life)),
    ),
  );
}

/** @param {AbortSignal} life */
export function drawScreen(life) {
  const element = html("div", { class: "holder" });
  const nextLife = turns(life);
  /** @type {boolean | undefined} */
  let wasOpen;
  const show = () => {
    if (wasOpen === Boolean(opened.value)) return;
    wasOpen = Boolean(opened.value);
    const own = nextLife();
    fill(element, wasOpen ? workbench(own) : noPuzzle());
  };
  watch([opened], show, life);
  return element;
}
