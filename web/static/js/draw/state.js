// What the Draw screen is working on, and with which tool.

import { edit, opened, version } from "../editing.js";
import { grids } from "../grids.js";
import { attempt } from "../notices.js";
import { Signal, watch } from "../signals.js";

/** @type {Signal<PuzzleDraft | null>} */
export const draft = new Signal(null);
/** @type {Signal<GridInfo | null>} */
export const grid = new Signal(null);
/** @type {Signal<{of: "boards" | "pieces", index: number}>} */
export const target = new Signal({ of: "boards", index: 0 });
/** The name of one of the `TOOLS`. */
export const tool = new Signal("paint");
/** @type {Signal<GridPaper | null>} */
export const paper = new Signal(null);
export const layer = new Signal(0);
/** The site that the keyboard is on. @type {Signal<Site | null>} */
export const cursor = new Signal(null);

/** The board or the piece that is being drawn. @returns {DraftBoard | DraftPiece | undefined} */
export function subject() {
  return target.value.of === "boards" ? currentBoard() : draft.value?.pieces[target.value.index];
}

export function currentBoard() {
  const isShown = target.value.of === "boards" && !draft.value?.convex;
  return isShown ? draft.value?.boards[target.value.index] : undefined;
}

/** The open cells, if they are given by their places. @param {PuzzleDraft | null} of */
export function drawnOpen(of) {
  const open = of?.open;
  return open && typeof open === "object" && !Array.isArray(open) ? open : null;
}

export function showBoard() {
  if (target.value.of !== "boards" || target.value.index) target.value = { of: "boards", index: 0 };
}

/** Give the subject a new shape, and drop whatever stood on the cells that it lost. @param {Sites} shape */
export function reshape(shape) {
  const { of, index } = target.value;
  const kept = new Set(shape);
  edit((next) => {
    const own = next[of][index];
    /** @param {Record<string, string>} marks The key of an edge is its cell's, "|" and the next cell's. */
    const left = (marks) =>
      Object.fromEntries(
        Object.entries(marks).filter(([key]) => {
          const [cell, beyond] = key.split("|");
          // A disc's own cell is there without being drawn.
          return (kept.has(cell) || !own.shape.includes(cell)) && !kept.has(beyond);
        }),
      );
    if (own.marks) own.marks = left(own.marks);
    if ("back" in own && own.back) own.back = left(own.back);
    if ("laid" in own) own.laid = [];
    own.shape = shape;
    if (of === "pieces") {
      next.pieces[index].origin = null;
      next.fixed = next.fixed.filter((each) => each.piece !== index);
    } else if (!paper.value?.polygons) {
      const labels = Object.entries(next.boards[index].labels);
      next.boards[index].labels = Object.fromEntries(labels.filter(([key]) => kept.has(key)));
      next.fixed = next.fixed.filter((each) => each.shape.every((key) => kept.has(key)));
      const open = drawnOpen(next);
      if (open) open.shape = open.shape.filter((key) => kept.has(key));
    }
  });
}

watch([version], () => {
  const next = version.value?.draft ?? null;
  const isGone = !next?.[target.value.of][target.value.index];
  draft.value = next;
  if (isGone) showBoard();
});
watch([opened], () => {
  showBoard();
  tool.value = "paint";
});
watch([draft], () => {
  if (draft.value && draft.value.grid !== grid.value?.name)
    attempt(async () => {
      grid.value = (await grids()).find((each) => each.name === draft.value?.grid) ?? null;
    });
});
