// The pieces that wait beside a board, with the buttons that turn and flip them.

import { button, icon } from "../controls.js";
import { fill, html, svg } from "../dom.js";
import { drawSolid, drawTile, viewBox } from "../figures.js";
import { middle } from "../points.js";
import { watch } from "../signals.js";

/**
 * @param {object} of
 * @param {import("./hand.js").Hand} of.hand
 * @param {import("./words.js").Words} of.words
 * @param {Element[]} of.buttons
 * @param {(piece: number, event: PointerEvent) => void} of.press A pointer has pressed a piece.
 * @param {() => void} of.chosen The keyboard has taken one.
 * @param {AbortSignal} life
 */
export function tray({ hand, words, buttons, press, chosen }, life) {
  const { kit } = hand.position;
  const side = kit.glyphs.reduce((most, { box }) => Math.max(most, box[2], box[3]), 0);
  const slots = kit.pieces.map((_, piece) =>
    button({
      class: "slot",
      pointerdown: (/** @type {PointerEvent} */ event) => press(piece, event),
      click: (/** @type {MouseEvent} */ event) => {
        if (event.detail) return;
        hand.take(piece);
        chosen();
      },
    }),
  );
  /** What each slot shows, so that a move redraws only its own. @type {string[]} */
  const shown = [];
  const draw = () => {
    slots.forEach((slot, piece) => {
      const glyph = hand.facing.value[piece];
      const left = hand.position.left(piece);
      if (shown[piece] === `${glyph} ${left}`) return;
      shown[piece] = `${glyph} ${left}`;
      const [x, y] = middle(kit.glyphs[glyph].box);
      const { name, solid } = kit.pieces[piece];
      slot.ariaLabel = words.tr("Piece {name}, {left} left", { name, left });
      slot.hidden = kit.pieces[piece].copies === 0;
      slot.classList.toggle("used", left === 0);
      // A solid piece shows its layers only while it is held, when its turns matter.
      const reach = solid ? Math.max(...kit.glyphs[glyph].box.slice(2)) : side;
      fill(
        slot,
        solid && drawSolid(solid, 3),
        svg(
          "svg",
          { class: "figure", viewBox: viewBox([x, y, 0, 0], reach / 2) },
          drawTile(hand.position.tile(glyph, [0, 0]), kit.scene.unit * 1.4),
        ),
        left > 1 && html("span", { class: "badge" }, `×${left}`),
      );
    });
  };
  const turn = button(
    { click: () => hand.reorient("turn") },
    icon("turn"),
    words.tr("Turn"),
    key("R"),
  );
  const flip = button(
    { click: () => hand.reorient("flip") },
    icon("flip"),
    words.tr("Flip"),
    key("F"),
  );
  const mark = () => {
    slots.forEach((slot, piece) => {
      slot.ariaPressed = String(hand.held.value?.piece === piece);
    });
    turn.disabled = !hand.can("turn");
    flip.disabled = !hand.can("flip");
  };
  watch([hand.facing, hand.position.laid], draw, life);
  watch([hand.held], mark, life);
  const rows = html("div", {}, slots);
  rows.style.setProperty("--count", String(slots.filter((slot) => !slot.hidden).length));
  const element = html(
    "div",
    { class: "tray" },
    html("div", { class: "rack", role: "group", "aria-label": words.tr("Pieces") }, rows),
    html("div", { class: "row" }, turn, flip, buttons),
  );
  return { element, slots };
}

/** @param {string} name */
function key(name) {
  return html("kbd", { "aria-hidden": true }, name);
}
