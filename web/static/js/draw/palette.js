// The dialog that adds pieces from the grid's named sets.

import { call } from "../api.js";
import { button, capitalised, counted, dialog, remark } from "../controls.js";
import { fill, html } from "../dom.js";
import { edit } from "../editing.js";
import { drawPicture } from "../figures.js";
import { grids } from "../grids.js";
import { attempt } from "../notices.js";
import { turns } from "../signals.js";
import { draft } from "./state.js";

/** A piece that is there already gets another copy. @param {DraftPiece[]} chosen */
function add(chosen) {
  edit(({ pieces }) => {
    for (const piece of chosen) {
      const twin = pieces.find((each) => String(each.origin) === String(piece.origin));
      if (!twin) pieces.push(piece);
      else if (/^\d+$/.test(twin.copies))
        twin.copies = `${Number(twin.copies) + Number(piece.copies)}`;
    }
  });
}

/** @param {{piece: DraftPiece, figure: DrawnFigure}[]} members @param {() => void} close */
function offer(members, close) {
  const confirm = button({ class: "primary" });
  const slots = members.map(({ piece, figure }) => {
    const name = html("span", { class: "name" }, piece.name);
    const slot = button({ class: "slot", "aria-pressed": false }, drawPicture(figure), name);
    slot.addEventListener("click", () => {
      slot.ariaPressed = String(slot.ariaPressed !== "true");
      relabel();
    });
    return slot;
  });
  const picked = () => members.filter((_, index) => slots[index].ariaPressed === "true");
  const relabel = () => {
    const count = members.length === 1 ? 1 : picked().length;
    confirm.textContent = count ? `Add ${counted(count, "piece")}` : `Add all ${members.length}`;
  };
  confirm.addEventListener("click", () => {
    add((picked().length ? picked() : members).map((each) => each.piece));
    close();
  });
  relabel();
  const advice = html("span", { class: "muted" }, "Take the whole set, or pick some pieces.");
  return [
    html("div", { class: "slots" }, slots),
    html("div", { class: "heading" }, advice, confirm),
  ];
}

export function openPalette() {
  attempt(async () => {
    const grid = (await grids()).find((each) => each.name === draft.value?.grid);
    if (!grid?.sets.length) throw new Error("This grid has no named sets. Draw the pieces.");
    const body = html("div", { class: "offer" });
    const nextTurn = turns();
    /** @param {string} name */
    const choose = (name) => {
      const signal = nextTurn();
      for (const each of tabs) each.ariaPressed = String(each.value === name);
      fill(body, html("p", { class: "muted" }, "Growing the pieces…"));
      const load = async () => {
        const members = await call("palette", { grid: grid.name, name }, { signal });
        fill(
          body,
          offer(members, () => box.close()),
        );
      };
      attempt(load, (message) => fill(body, remark("no", message)));
    };
    const tabs = grid.sets.map((name) =>
      button({ value: name, click: () => choose(name) }, capitalised(name)),
    );
    const sets = html("div", { class: "levels" }, tabs);
    const box = dialog({ title: "Piece sets", kind: "palette" }, sets, body);
    // A list that starts with single cells is in order of size, and its middle is of most use.
    const first = grid.sets[0].startsWith("mon") ? Math.floor(grid.sets.length / 2) : 0;
    choose(grid.sets[first]);
    tabs[first].focus();
  });
}
