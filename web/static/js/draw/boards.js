// The puzzle's title, its boards, and the cells that stay open.

import { chooseMember } from "../answers.js";
import { button, checkbox, field, icon, input, select } from "../controls.js";
import { html, patch } from "../dom.js";
import { edit } from "../editing.js";
import { watch } from "../signals.js";
import { hasEdgeMarks } from "./marking.js";
import { currentBoard, draft, drawnOpen, showBoard, target, tool } from "./state.js";

/** @type {[string, string][]} */
const OPEN_KINDS = [
  ["none", "None"],
  ["at", "Drawn cells"],
  ["cells", "Any of the drawn"],
  ["number", "Any few"],
  ["date", "A date"],
  ["labels", "By label"],
];

/** @param {Partial<PuzzleDraft>} change @param {string} [field] */
const set = (change, field) => edit((next) => Object.assign(next, change), field);

/** @param {PuzzleDraft} now */
function openKind({ open }) {
  if (Array.isArray(open)) return "labels";
  if (typeof open === "number") return "number";
  return typeof open === "string" ? open : (open?.kind ?? "none");
}

/** @param {PuzzleDraft} now */
function openFields(now) {
  const { open, boards } = now;
  const shape = drawnOpen(now)?.shape ?? [];
  const labels = Object.values(boards[0]?.labels ?? {});
  /** @type {Record<string, PuzzleDraft["open"]>} */
  const starts = {
    none: null,
    number: 1,
    date: "date",
    labels: [labels],
    at: { kind: "at", shape },
    cells: { kind: "cells", shape },
  };
  /** @param {string} kind */
  const chooseKind = (kind) => {
    set({ open: starts[kind] });
    if (!drawnOpen(draft.value)) return;
    showBoard();
    tool.value = "open";
  };
  /** @param {string} text */
  const groupsIn = (text) =>
    text
      .split(";")
      .map((group) => group.match(/[^\s,]+/g) ?? [])
      .filter((group) => group.length);
  return html(
    "div",
    { class: "fields" },
    field("Open cells", select({ id: "open" }, OPEN_KINDS, openKind(now), chooseKind)),
    typeof open === "number" &&
      field(
        "How many",
        input({ id: "open-count", type: "number", min: 1, value: open }, (count) =>
          set({ open: Math.round(Number(count)) || 1 }, "open-count"),
        ),
      ),
    Array.isArray(open) &&
      field(
        "One of each group",
        input(
          {
            id: "open-labels",
            placeholder: "A B; 1 2",
            value: open.map((group) => group.join(" ")).join("; "),
          },
          (text) => set({ open: groupsIn(text) }, "open-labels"),
        ),
      ),
  );
}

/** The rules for edges, once any has a mark. @param {PuzzleDraft} now */
function edgeFields({ pieces, border, match = [] }) {
  if (!(border || match.length || pieces.some((piece) => hasEdgeMarks(piece.marks)))) return null;
  /** @param {string} text @returns {[string, string][]} */
  const pairsIn = (text) =>
    text.split(";").flatMap((pair) => {
      const [one, other] = pair.match(/[^\s,]+/g) ?? [];
      return one && other ? [[one, other]] : [];
    });
  const pairs = match.map((pair) => pair.join(" ")).join("; ");
  return html(
    "div",
    { id: "edge-fields", class: "fields" },
    field(
      "Border's mark",
      input({ id: "border", value: border ?? "", maxlength: 20, placeholder: "Any" }, (name) =>
        set({ border: name }, "border"),
      ),
    ),
    field(
      "Pairs that meet",
      input({ id: "match", value: pairs, placeholder: "a A; b B" }, (text) =>
        set({ match: pairsIn(text) }, "match"),
      ),
    ),
  );
}

/** @param {number} index */
function choose(index) {
  target.value = { of: "boards", index };
  chooseMember(draft.value?.boards[index].name ?? "");
}

function addBoard() {
  edit(({ boards }) => {
    boards[0].name ||= "Board 1";
    let count = boards.length + 1;
    while (boards.some((board) => board.name === `Board ${count}`)) count += 1;
    boards.push({ ...structuredClone(currentBoard() ?? boards[0]), name: `Board ${count}` });
  });
  choose((draft.value?.boards.length ?? 1) - 1);
}

/** @param {DraftBoard[]} boards */
function boardFields(boards) {
  const index = currentBoard() ? target.value.index : 0;
  /** @type {[string, string][]} */
  const choices = boards.map((board, at) => [`${at}`, board.name]);
  const rename = (/** @type {string} */ name) =>
    edit((next) => {
      next.boards[index].name = name;
    }, `board-name ${index}`);
  return html(
    "div",
    { id: "board-fields", class: "fields" },
    field(
      "Board",
      select({ id: "board" }, choices, `${index}`, (at) => choose(Number(at))),
    ),
    field("Its name", input({ id: "board-name", value: boards[index].name }, rename)),
  );
}

function removeBoard() {
  const index = currentBoard() ? target.value.index : 0;
  showBoard();
  edit(({ boards }) => {
    boards.splice(index, 1);
    if (boards.length === 1) boards[0].name = "";
  });
}

/** @param {PuzzleDraft} now */
function contents(now) {
  const { title, boards, convex } = now;
  const blank = { name: "", shape: [], labels: {}, headings: {}, marks: {}, laid: [] };
  return [
    field(
      "Title",
      input({ id: "title", value: title }, (text) => set({ title: text }, "title")),
    ),
    !convex && boards.length > 1 && boardFields(boards),
    !convex && now.grid !== "free" && openFields(now),
    edgeFields(now),
    now.grid !== "free" &&
      checkbox("convex", "Try every convex board", convex, (on) =>
        set({ convex: on, boards: boards.length ? boards : [blank] }),
      ),
    !convex &&
      html(
        "div",
        { class: "row spread" },
        button({ id: "add-board", click: addBoard }, icon("add"), "Another board"),
        boards.length > 1 && button({ click: removeBoard }, "Remove"),
      ),
  ];
}

/** @param {AbortSignal} life */
export function boardsPanel(life) {
  const element = html("section", { class: "setup" });
  const show = () => patch(element, html("h2", {}, "Puzzle"), draft.value && contents(draft.value));
  watch([draft, target], show, life);
  return element;
}
