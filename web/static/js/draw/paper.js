// Keeping the paper large enough for what is drawn. It moves only when the user asks, or when
// another shape is shown, so two clicks on one spot always mean one cell.

import { call } from "../api.js";
import { iconButton } from "../controls.js";
import { html } from "../dom.js";
import { arrivals } from "../editing.js";
import { attempt } from "../notices.js";
import { turns, watch } from "../signals.js";
import { cursor, draft, layer, paper, subject, target, tool } from "./state.js";
import { corners } from "./tools.js";

/** Empty cells on each side of the shape. */
const MARGIN = 2;
/** Marks need no room to grow, and an edge is a small thing to tap. */
const CLOSE = 0.5;
const usualMargin = () => (tool.value === "mark" ? CLOSE : MARGIN);

/** @param {Element} room @param {AbortSignal} life */
export function paperSupply(room, life) {
  const nextTurn = turns(life);
  let [grid, margin] = ["", MARGIN];
  /** @param {Box | null} box The part of the grid to show, or null for the one round the shape. */
  const renew = (box) => {
    const signal = nextTurn();
    const shape = subject()?.shape;
    if (!draft.value || !shape || !room.clientHeight) return;
    grid = draft.value.grid;
    const aspect = room.clientWidth / room.clientHeight;
    const request = { grid, shape, piece: target.value.of === "pieces", aspect, margin, box };
    attempt(async () => {
      const next = await call("paper", request, { signal });
      paper.value = next;
      if (!next.layers.includes(layer.value)) layer.value = next.layers[0];
    });
  };
  /** @param {number} cells */
  const centre = (cells) => {
    margin = cells;
    renew(null);
  };
  const restart = () => {
    paper.value = cursor.value = null;
    corners.value = [];
    centre(usualMargin());
  };
  const wider = iconButton("room", "More room", { click: () => centre(margin + MARGIN) });
  const fit = iconButton("fit", "Fit the drawing", { click: () => centre(usualMargin()) });
  const follow = () => {
    if (!paper.value) return;
    const byKey = new Map(paper.value.sites.map((site) => [site.key, site]));
    const drawn = (subject()?.shape ?? []).map((key) => byKey.get(key));
    const { layers, box } = paper.value;
    wider.classList.toggle("wanted", margin >= MARGIN && drawn.some((site) => site?.rim));
    if (grid !== draft.value?.grid) restart();
    // Only undo and redo bring cells that are not on the paper.
    else if (drawn.includes(undefined)) centre(usualMargin());
    else if (layers.length > 1 && drawn.some((site) => site?.layer === layers.at(-1))) renew(box);
  };
  // A phone's keyboard changes the height between two taps, so only a new width counts.
  let width = 0;
  const observer = new ResizeObserver(() => {
    if (width !== room.clientWidth || !paper.value) renew(null);
    width = room.clientWidth;
  });
  observer.observe(room);
  life.addEventListener("abort", () => observer.disconnect());
  watch([target, arrivals], restart, life);
  watch([draft], follow, life);
  let usual = usualMargin();
  const zoom = () => {
    if (usual !== usualMargin()) restart();
    usual = usualMargin();
  };
  watch([tool], zoom, life);
  watch([paper], () => wider.classList.remove("wanted"), life);
  return { buttons: html("div", { class: "zoom" }, wider, fit), fit: () => centre(usualMargin()) };
}
