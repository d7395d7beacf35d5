// Making a figure on no grid by pushing the pieces together. The board is whatever they cover.

import { call } from "../api.js";
import { button, capitalised, icon, iconButton, remark } from "../controls.js";
import { fill, html, isTyping, patch, svg } from "../dom.js";
import { arrivals, drawing, edit, isTextAhead } from "../editing.js";
import { letter, viewBox } from "../figures.js";
import { attempt } from "../notices.js";
import { ARROWS, distance, pointerAt } from "../points.js";
import { Signal, turns, watch } from "../signals.js";
import { minus, times } from "../table/edges.js";
import { polyline } from "./ink.js";
import { swatches } from "./pieces.js";
import { centreOf, shifted, snapped, turned, unitOf } from "./snapping.js";
import { currentBoard, draft, target } from "./state.js";

const DEGREE = Math.PI / 180;
const ROOM = 0.42; // round the figure, as a share of its size

/** The pieces on the table. The page snaps them roughly, and the server makes each move exact. */
class Pushing {
  /** @type {Signal<Spread | null>} */
  spread = new Signal(null);
  /** The chosen piece and, until it has come to rest, where it is held. @type {Signal<{index: number, corners?: Point[]} | null>} */
  held = new Signal(null);
  /** The moves that the server has yet to answer, in their order. @type {Signal<{index: number, corners: Point[]}[]>} */
  sent = new Signal([]);
  failure = new Signal("");
  #queue = Promise.resolve();
  #isEditing = false;

  /** @param {AbortSignal} life */
  constructor(life) {
    this.nextSearch = turns(life);
    this.nextFigure = turns();
    this.figure = this.nextFigure();
    let shown = "";
    const follow = () => {
      const { shape, laid } = currentBoard() ?? {};
      const pieces = draft.value?.pieces.map((each) => [each.shape, each.copies, each.flip]);
      const now = JSON.stringify([target.value, shape, laid, pieces]);
      if (now !== shown && !this.#isEditing) this.#load();
      shown = now;
    };
    watch([draft, target], follow, life);
  }

  #load() {
    const [signal, now] = [this.nextSearch(), draft.value];
    this.figure = this.nextFigure();
    this.held.value = this.spread.value = null;
    this.failure.value = "";
    if (!now || !currentBoard()) return;
    const show = (/** @type {Spread} */ spread) => {
      this.spread.value = spread;
    };
    const request = { draft: now, board: target.value.index };
    attempt(
      async () => show(await call("spread", request, { signal, early: show })),
      (message) => {
        this.failure.value = message;
      },
    );
  }

  /** Each piece's corners, but for the held one. */
  resting() {
    const all = [...(this.spread.value?.corners ?? [])];
    for (const { index, corners } of this.sent.value) all[index] = corners;
    return all;
  }

  /** Where the held piece would come to rest. */
  landing() {
    const { index = 0, corners } = this.held.value ?? {};
    return corners ? snapped(corners, this.resting().toSpliced(index, 1)) : null;
  }

  /** A solution that arrives after this leaves the table alone. @param {number} index */
  choose(index) {
    this.nextSearch();
    if (this.held.value?.index !== index) this.held.value = { index };
  }

  /** @param {(corners: Point[]) => Point[]} move */
  hold(move) {
    if (!this.held.value) return;
    const { index, corners = this.resting()[index] } = this.held.value;
    this.held.value = { index, corners: move(corners) };
  }

  canFlip() {
    const laid = this.held.value && this.spread.value?.laid[this.held.value.index];
    return Boolean(laid && draft.value?.pieces[laid.piece]?.flip);
  }

  /** A piece that has no room stays in the hand. */
  lay() {
    const [corners, index] = [this.landing(), this.held.value?.index];
    if (!corners || index === undefined) return;
    const [move, signal] = [{ index, corners }, this.figure];
    this.sent.value = [...this.sent.value, move];
    this.held.value = { index };
    this.#queue = this.#queue.then(async () => {
      await attempt(() => this.#send(move, signal));
      this.sent.value = this.sent.value.filter((each) => each !== move);
    });
  }

  /** @param {{index: number, corners: Point[]}} move @param {AbortSignal} signal */
  async #send({ index, corners }, signal) {
    const [before, board] = [this.spread.value, target.value.index];
    if (!before || signal.aborted) return;
    // The moves before this one were rounded, so it snaps once more.
    const near = snapped(corners, before.corners.toSpliced(index, 1)) ?? corners;
    const request = { laid: before.laid, fixed: draft.value?.fixed ?? [], moved: index };
    const after = await call("push", { ...request, corners: near }, { signal });
    this.spread.value = after;
    this.#isEditing = true;
    edit((next) => {
      Object.assign(next.boards[board], { shape: after.board, laid: after.laid });
      next.fixed = after.fixed;
    });
    this.#isEditing = false;
  }
}

/** @param {Pushing} table */
function drawPieces(table) {
  const [all, held, landing] = [table.resting(), table.held.value, table.landing()];
  const unit = unitOf(all);
  return all.map((resting, index) => {
    const isHeld = held?.index === index;
    const corners = (isHeld && (landing ?? held.corners)) || resting;
    const swatch = swatches.value[table.spread.value?.laid[index]?.piece ?? -1];
    const { fill = "#e9e4d8", letter: text = "" } = swatch?.figure.tiles[0] ?? {};
    const attributes = {
      id: `pushed-${index}`,
      class: isHeld && held.corners && !landing ? "tile adrift" : "tile",
      tabindex: 0,
      role: "button",
      "aria-label": `Piece ${swatch?.name ?? ""}`,
      "aria-pressed": isHeld,
      "data-index": index,
      focus: () => table.choose(index),
    };
    const shape = svg("path", { d: `${polyline(corners)}Z`, fill });
    return svg("g", attributes, shape, letter(text, centreOf(corners), unit * 0.7, fill));
  });
}

/** @param {Pushing} table @param {SVGSVGElement} sheet */
function dragging(table, sheet) {
  /** @type {{start: Point, last: Point, dragged?: boolean} | null} */
  let press = null;
  sheet.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || isTextAhead()) return;
    const piece = /** @type {Element} */ (event.target).closest("[data-index]");
    if (!piece) {
      table.held.value = null;
      return;
    }
    sheet.setPointerCapture(event.pointerId);
    press = { start: [event.clientX, event.clientY], last: pointerAt(sheet, event) };
    table.choose(Number(piece.getAttribute("data-index")));
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    press.dragged ||= distance(press.start, [event.clientX, event.clientY]) > 5;
    if (!press.dragged) return;
    const [from, to] = [press.last, pointerAt(sheet, event)];
    press.last = to;
    table.hold((corners) => shifted(corners, minus(to, from)));
  });
  sheet.addEventListener("lostpointercapture", () => {
    if (press?.dragged) table.lay();
    press = null;
  });
  return () => press !== null;
}

/** @param {AbortSignal} life */
export function pushing(life) {
  const table = new Pushing(life);
  const [board, pieces, top] = [
    svg("path", { class: "board" }),
    svg("g"),
    svg("g", { class: "top", "aria-hidden": true }),
  ];
  const label =
    "Pieces. Tab chooses one, the arrow keys move it, R turns it, F flips it, Enter lays it, and Escape puts it back.";
  const attributes = { id: "pushed", class: "figure large mat", role: "application" };
  const sheet = svg("svg", { ...attributes, "aria-label": label }, board, pieces, top);
  const isDragging = dragging(table, sheet);
  /** @param {number} degrees @param {boolean} [flip] */
  const turn = (degrees, flip) => {
    if (flip && !table.canFlip()) return;
    table.hold((corners) => turned(corners, degrees * DEGREE, flip));
    if (!isDragging()) table.lay();
  };
  /** @param {KeyboardEvent} event */
  const pressKey = (event) => {
    const [held, key, direction] = [table.held.value, event.key.toLowerCase(), ARROWS[event.key]];
    if (!held || isTyping(event) || event.ctrlKey || event.metaKey || isTextAhead()) return;
    const focused = /** @type {Node} */ (event.target);
    const onSheet = focused === document.body || sheet.contains(focused);
    const step = unitOf(table.resting()) / 4;
    if (key === "r") turn(event.shiftKey ? 15 : 45);
    else if (key === "f") turn(0, true);
    else if (key === "escape") table.held.value = { index: held.index };
    else if (onSheet && direction) table.hold((own) => shifted(own, times(direction, step)));
    else if (onSheet && (key === "enter" || key === " ")) table.lay();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", pressKey, { signal: life });

  let room = ROOM;
  /** @param {number} share */
  const fit = (share) => {
    room = share;
    const corners = table.resting().flat();
    const drawn = table.spread.value?.outline ? board.getBBox() : null;
    if (drawn?.width)
      corners.push([drawn.x, drawn.y], [drawn.x + drawn.width, drawn.y + drawn.height]);
    if (!corners.length) return;
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const [left, up] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - up];
    // A compact figure needs the most room, to be taken to pieces in.
    const margin = Math.max(room * Math.min(width, height), room * unitOf(table.resting()) || 0);
    sheet.setAttribute("viewBox", viewBox([left, up, width, height], margin));
  };
  const [note, buttons] = [html("div", { class: "lock" }), html("div", { class: "row" })];
  const advice = html("span", { class: "muted" });
  /** The paper stays in place through moves and their undoing. */
  let fitted = "";
  const show = () => {
    const { spread, held, failure, sent } = table;
    board.setAttribute("d", spread.value?.outline ?? "");
    const drawn = drawPieces(table);
    const chosen = held.value && drawn[held.value.index];
    // The chosen piece is repeated on top, so that the order of the focus stays.
    const copy = chosen?.cloneNode(true);
    if (copy instanceof Element)
      for (const name of ["id", "tabindex", "role", "aria-label"]) copy.removeAttribute(name);
    patch(pieces, drawn);
    patch(top, copy);
    sheet.ariaBusy = String(!spread.value || sent.value.length > 0);
    const untouched = currentBoard()?.laid.length ? null : spread.value?.corners;
    const key = JSON.stringify([target.value, arrivals.value, drawn.length]);
    if (spread.value && !held.value && (key !== fitted || untouched)) fit(ROOM);
    if (spread.value) fitted = key;
    const isEmpty = spread.value?.laid.length === 0;
    fill(
      note,
      failure.value ? remark("no", capitalised(failure.value)) : null,
      isEmpty && remark("hint", "Add pieces from a set, or draw your own."),
    );
    const isAdrift = chosen?.classList.contains("adrift");
    advice.textContent = isAdrift
      ? "It doesn't fit here. Drag it to a free place."
      : "Drag the pieces together: they snap, and the board is what they cover.";
    /** @param {string} name @param {boolean} able @param {() => void} click */
    const as = (name, able, click) => ({ "aria-label": name, title: name, disabled: !able, click });
    const has = Boolean(held.value);
    patch(
      buttons,
      button(
        as("Turn left by 15°", has, () => turn(-15)),
        icon("undo"),
        "15°",
      ),
      button(
        as("Turn right by 15°", has, () => turn(15)),
        icon("redo"),
        "15°",
      ),
      button(
        as("Turn by 45°", has, () => turn(45)),
        icon("turn"),
        "45°",
      ),
      button(
        as("Flip", table.canFlip(), () => turn(0, true)),
        icon("flip"),
        "Flip",
      ),
    );
  };
  const zoom = html(
    "div",
    { class: "zoom" },
    iconButton("room", "More room", { click: () => fit(room + ROOM) }),
    iconButton("fit", "Fit the drawing", { click: () => fit(ROOM) }),
  );
  const element = html("div", { class: "canvas pushing" }, sheet, note, zoom);
  const lock = () => {
    element.classList.toggle("stale", drawing.value?.draft === null);
    buttons.inert = drawing.value?.draft === null;
  };
  watch([table.spread, table.held, table.sent, table.failure, swatches], show, life);
  watch([drawing], lock, life);
  return [element, html("div", { class: "advice turning" }, advice, buttons)];
}
