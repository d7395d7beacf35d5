// The puzzle's pieces, and the settings of the one that is chosen.

import { button, checkbox, field, icon, iconButton, input } from "../controls.js";
import { html, patch } from "../dom.js";
import { drawing, edit } from "../editing.js";
import { drawPicture } from "../figures.js";
import { Signal, watch } from "../signals.js";
import { openPalette } from "./palette.js";
import { draft, grid, showBoard, target } from "./state.js";

/** The pieces' pictures, which stay while the next ones are awaited. @type {Signal<Swatch[]>} */
export const swatches = new Signal([]);
watch([drawing], () => {
  if (drawing.value?.draft) swatches.value = drawing.value.swatches;
});

/** @param {(piece: DraftPiece, index: number) => boolean} isUnwanted */
function remove(isUnwanted) {
  showBoard();
  edit((next) => {
    const kept = next.pieces.filter((piece, index) => !isUnwanted(piece, index));
    next.fixed = next.fixed
      .map((laid) => ({ ...laid, piece: kept.indexOf(next.pieces[laid.piece]) }))
      .filter(({ piece }) => piece >= 0);
    next.pieces = kept;
  });
}

function addOwn() {
  edit(({ pieces }) => {
    const taken = new Set(pieces.map((piece) => piece.name));
    const name = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((each) => !taken.has(each)) ?? "";
    const plain = { colour: null, origin: null, group: "", marks: {}, back: null, aliases: [] };
    pieces.push({ name, shape: [], copies: "1", flip: true, turn: true, ...plain });
  });
  target.value = { of: "pieces", index: (draft.value?.pieces.length ?? 1) - 1 };
  document.getElementById("paper")?.focus();
}

/** @param {DraftPiece} piece @param {number} index */
function slot({ name, copies, flip }, index) {
  const swatch = swatches.value[index];
  const chosen = target.value.of === "pieces" && target.value.index === index;
  const click = () => {
    if (chosen) showBoard();
    else target.value = { of: "pieces", index };
  };
  return button(
    { id: `piece-${index}`, class: "slot", "aria-pressed": chosen, title: name, click },
    swatch && drawPicture(swatch.figure),
    html(
      "span",
      { class: "name" },
      swatch?.name || name,
      !flip && html("i", { title: "One-sided" }, " ¹"),
    ),
    copies !== "1" && html("span", { class: "badge" }, /^\d/.test(copies) ? `×${copies}` : copies),
  );
}

/** @param {DraftPiece} piece @param {number} index */
function settings(piece, index) {
  /** @param {Partial<DraftPiece>} change @param {string} [field] */
  const set = (change, field) =>
    edit(({ pieces }) => Object.assign(pieces[index], change), field && `${field} ${index}`);
  const colour = piece.colour ?? swatches.value[index]?.figure.tiles[0]?.fill;
  const [flat, turns] = [!grid.value?.solid, piece.turn !== false];
  return [
    html(
      "div",
      { class: "fields three" },
      field(
        "Name",
        input({ id: "piece-name", value: piece.name, maxlength: 40 }, (name) =>
          set({ name, origin: null }, "name"),
        ),
      ),
      field(
        "Copies",
        input({ id: "piece-copies", value: piece.copies, title: "2, 0-2, 1+ or any" }, (copies) =>
          set({ copies: copies || "1" }, "copies"),
        ),
      ),
      field(
        "Colour",
        input({ id: "piece-colour", type: "color", value: colour }, (colour) =>
          set({ colour }, "colour"),
        ),
      ),
    ),
    grid.value?.solid &&
      field(
        "Group",
        input(
          {
            id: "piece-group",
            value: piece.group,
            maxlength: 40,
            placeholder: "May stay together",
          },
          (group) => set({ group }, "group"),
        ),
      ),
    html(
      "div",
      { class: "row wrap" },
      grid.value?.cells &&
        checkbox("piece-turn", "May turn", turns, (turn) => set({ turn, flip: turn })),
      flat && turns && checkbox("piece-flip", "May flip", piece.flip, (flip) => set({ flip })),
      flat &&
        piece.flip &&
        (piece.back || Object.keys(piece.marks ?? {}).length > 0) &&
        checkbox("piece-back", "Other marks on its back", Boolean(piece.back), (own) =>
          set({ back: own ? { ...piece.marks } : null, origin: null }),
        ),
      iconButton("trash", "Remove", {
        class: "last",
        click: () => remove((_, at) => at === index),
      }),
    ),
  ];
}

/** @param {DraftPiece[]} pieces */
function commonSettings(pieces) {
  /** @param {Partial<DraftPiece>} change @param {string} [field] */
  const set = (change, field) =>
    edit((next) => {
      for (const piece of next.pieces) Object.assign(piece, change);
    }, field);
  const same = pieces.every((piece) => piece.copies === pieces[0].copies);
  const attributes = {
    id: "all-copies",
    size: 3,
    value: same ? pieces[0].copies : "",
    title: "2, 0-2, 1+ or any",
  };
  return html(
    "div",
    { class: "heading" },
    !grid.value?.solid &&
      checkbox(
        "all-flip",
        "All may flip",
        pieces.every((piece) => piece.flip),
        (flip) => set({ flip }),
      ),
    html(
      "label",
      { class: "row" },
      "Copies",
      input(attributes, (copies) => set({ copies: copies || "1" }, "copies")),
    ),
  );
}

/** @param {AbortSignal} life */
export function piecesPanel(life) {
  const [slots, details] = [html("div", { class: "slots" }), html("div", { class: "details" })];
  const clear = button({ class: "plain", click: () => remove(() => true) }, "Remove all");
  const fromSet = button({ click: openPalette }, icon("add"), "From a set");
  const pieces = () => draft.value?.pieces ?? [];
  const showDetails = () => {
    const { of, index } = target.value;
    const chosen = of === "pieces" && pieces()[index];
    clear.hidden = !pieces().length;
    fromSet.hidden = grid.value?.sets.length === 0;
    patch(details, chosen ? settings(chosen, index) : !clear.hidden && commonSettings(pieces()));
  };
  watch([draft, swatches, target], () => patch(slots, pieces().map(slot)), life);
  watch([draft, target, grid], showDetails, life);
  return html(
    "section",
    { class: "pieces" },
    html("div", { class: "heading" }, html("h2", {}, "Pieces"), clear),
    slots,
    details,
    html(
      "div",
      { class: "row spread" },
      fromSet,
      button({ click: addOwn }, icon("add"), "Draw one"),
    ),
  );
}
