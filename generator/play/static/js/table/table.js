// A board to lay pieces on, by pointer or keyboard. Play, the filter and fixing all use it.

import { fill, html, isTyping, svg } from "../dom.js";
import { drawBoard, drawTile, viewBox } from "../figures.js";
import { ARROWS, contains, middle, pointerAt } from "../points.js";
import { Signal, watch } from "../signals.js";
import { Hand } from "./hand.js";
import { tray } from "./tray.js";
import { ENGLISH } from "./words.js";

const LEAST_DRAG = 6; // pixels
const ABOVE_FINGER = 36; // pixels; a finger would hide the piece that it drags from the tray

/**
 * @param {import("./position.js").Position} position
 * @param {AbortSignal} life
 * @param {object} [extras]
 * @param {import("./words.js").Words} [extras.words]
 * @param {Hand} [extras.hand]
 * @param {Element[]} [extras.buttons] To stand beside Turn and Flip.
 * @param {Signal<KitMove[]>} [extras.stressed] Pieces to point out, by a heavy outline and in words.
 */
export function table(position, life, extras = {}) {
  const { words = ENGLISH, hand = new Hand(position), buttons = [] } = extras;
  const { stressed = new Signal(/** @type {KitMove[]} */ ([])) } = extras;
  const { scene, glyphs } = position.kit;
  const rings = svg("g", { class: "stressed" });
  const lying = svg("g", { class: position.kit.border.length ? "resting" : "lying" });
  const held = svg("g", { class: "held" });
  const board = svg(
    "svg",
    {
      class: "figure large mat",
      viewBox: viewBox(scene.box, scene.unit * 0.4),
      tabindex: 0,
      role: "application",
      "aria-label": words.tr(
        "Board. Choose a piece, move it with the arrow keys, turn it with R, flip it with F, lay it with Enter, or put it back with Escape.",
      ),
    },
    drawBoard(scene),
    lying,
    svg("path", { class: "frame", d: scene.outline }),
    rings,
    held,
  );
  const advice = html("p", { class: "next-step" });
  const inventory = html("ul", { class: "unseen", "aria-label": words.tr("On the board") });
  const said = html("p", { class: "unseen", "aria-live": "polite" });
  /**
   * The press that is under way: how far its pointer is from the piece's middle, and what it does
   * if it ends as a tap.
   * @type {{start: PointerEvent, offset: Point, tap?: () => unknown, dragged?: boolean} | null}
   */
  let press = null;

  /** @param {PointerEvent} event */
  function follow(event) {
    const [x, y] = pointerAt(board, event);
    const [across, down] = press?.offset ?? [0, 0];
    hand.moveTo([x + across, y + down], scene.unit * 1.2);
  }

  /** @param {PointerEvent} event */
  function pressBoard(event) {
    if (event.button || !event.isPrimary) return;
    const [x, y] = pointerAt(board, event);
    const under = position.laid.value.findLast((move) => position.covers(move, [x, y]));
    // Only a pointer that hovers has shown where the held piece would go.
    const isAiming = event.pointerType !== "touch" && hand.held.value?.move;
    if (under && !isAiming) {
      const centre = position.centre(under);
      press = { start: event, offset: [centre[0] - x, centre[1] - y] };
      hand.lift(under);
    } else {
      press = { start: event, offset: [0, 0], tap: () => hand.lay() };
      follow(event);
    }
  }

  /** A tap takes a piece, and a second one turns it. @param {number} piece @param {PointerEvent} event */
  function pressTray(piece, event) {
    if (event.button || !event.isPrimary) return;
    const isHeld = hand.held.value?.piece === piece;
    const pixel = 1 / (board.getScreenCTM()?.a ?? 1);
    const above = event.pointerType === "touch" ? ABOVE_FINGER * pixel : 0;
    press = { start: event, offset: [0, -above], tap: () => isHeld && hand.reorient("turn") };
    if (!isHeld) hand.take(piece);
  }

  /** A drag lays its piece, or returns it to the tray. @param {PointerEvent} event */
  function release(event) {
    if (!press || !event.isPrimary) return;
    const { dragged, tap } = press;
    press = null;
    if (!dragged) tap?.();
    else if (!hand.lay()) hand.drop();
  }

  /** The browser has taken the touch, to scroll. */
  function cancel() {
    if (press?.dragged) hand.moveTo(null, 0);
    press = null;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!event.isPrimary) return;
    if (press) {
      const { clientX, clientY } = press.start;
      press.dragged ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > LEAST_DRAG;
      if (press.dragged) follow(event);
    } else if (event.target instanceof Node && board.contains(event.target)) follow(event);
    else if (hand.held.value?.point && hand.reach < Infinity) hand.moveTo(null, 0);
  }

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    const piece = hand.held.value?.piece;
    if (piece === undefined || isTyping(event) || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    const onBoard = event.target === board;
    if (key === "r" || key === "f") hand.reorient(key === "r" ? "turn" : "flip");
    else if (onBoard && ARROWS[event.key]) hand.step(ARROWS[event.key]);
    else if (onBoard && (key === "enter" || key === " ")) hand.lay();
    else if (key === "escape") hand.drop();
    else return;
    event.preventDefault();
    if (onBoard && !hand.held.value) pieces.slots[piece].focus();
  }

  function drawLying() {
    /** @param {string} kind */
    const as = (kind) => (/** @type {KitMove} */ each) =>
      drawTile(position.tile(each.glyph, each.at), scene.unit, { class: `tile ${kind}` });
    fill(lying, position.given.map(as("given")), position.laid.value.map(as("loose")));
    const open = scene.labels.filter(({ at }) => contains(scene.open, at)).map((each) => each.text);
    const lines = position.lying.map(placeOf);
    if (open.length) lines.unshift(words.tr("Leave open: {names}", { names: words.listed(open) }));
    fill(
      inventory,
      lines.map((line) => html("li", {}, line)),
    );
  }

  function drawStressed() {
    const ring = (/** @type {KitMove} */ { glyph, at }) =>
      ["halo", "ring"].map((kind) =>
        svg("path", {
          class: kind,
          d: glyphs[glyph].path,
          transform: `translate(${at.join(" ")})`,
        }),
      );
    fill(rings, stressed.value.flatMap(ring));
    if (stressed.value.length) said.textContent = stressed.value.map(placeOf).join(". ");
  }

  function drawHeld() {
    const { piece = 0, point = null, move = null } = hand.held.value ?? {};
    const glyph = hand.facing.value[piece];
    const [x, y] = middle(glyphs[glyph]?.box ?? scene.box);
    /** @type {Point | null} */
    const at = move?.at ?? (point && [point[0] - x, point[1] - y]);
    fill(held, at && drawTile(position.tile(glyph, at), scene.unit));
    held.classList.toggle("adrift", !move);
    advice.textContent = nextStep();
    const place = move && board === document.activeElement ? placeOf(move) : "";
    const news = hand.held.value ? place || nextStep() : "";
    if (said.textContent !== news) said.textContent = news;
  }

  /** How to go on from here. */
  function nextStep() {
    if (!hand.held.value) {
      return words.tr("Drag a piece onto the board, or tap it and then tap its place.");
    }
    const { piece, point, move } = hand.held.value;
    const name = position.kit.pieces[piece].name;
    if (point && !move) return words.tr("It doesn't fit here. Turn it, or try another place.");
    return words.tr("Turn or flip {name}, then tap its place on the board.", { name });
  }

  /** For a screen reader: where the piece's top left corner is, and how it faces. @param {KitMove} move */
  function placeOf({ piece, glyph, at }) {
    const [column, row] = [0, 1].map(
      (axis) => 1 + Math.round((at[axis] + glyphs[glyph].box[axis] - scene.box[axis]) / scene.unit),
    );
    const { name, glyph: first } = position.kit.pieces[piece];
    const place = words.tr("{name} at row {row}, column {column}", { name, row, column });
    return [place, ...stepsBetween(first, glyph)].join(", ");
  }

  /** The fewest presses of Turn and Flip from one glyph to another. @param {number} from @param {number} to */
  function stepsBetween(from, to) {
    const ways = new Map([[from, /** @type {string[]} */ ([])]]);
    for (const [glyph, steps] of ways) {
      const { turn, flip } = glyphs[glyph];
      if (!ways.has(turn)) ways.set(turn, [...steps, words.tr("Turn")]);
      if (flip !== null && !ways.has(flip)) ways.set(flip, [...steps, words.tr("Flip")]);
    }
    return ways.get(to) ?? [];
  }

  const focusBoard = () => {
    board.focus();
    hand.step();
  };
  const pieces = tray({ hand, words, buttons, press: pressTray, chosen: focusBoard }, life);
  board.addEventListener("pointerdown", pressBoard);
  board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (press?.start.pointerType !== "touch") hand.reorient("turn");
  });
  addEventListener("pointermove", move, { signal: life });
  addEventListener("pointerup", release, { signal: life });
  addEventListener("pointercancel", cancel, { signal: life });
  addEventListener("keydown", pressKey, { signal: life });
  watch([position.laid], drawLying, life);
  watch([hand.held], drawHeld, life);
  watch([stressed], drawStressed, life);
  return html(
    "div",
    { class: "table" },
    html("div", { class: "cloth" }, board),
    advice,
    pieces.element,
    inventory,
    said,
  );
}
