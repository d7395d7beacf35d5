// The piece that is being held, and the way that each piece faces.

import { middle } from "../points.js";
import { Signal } from "../signals.js";

/** @typedef {{piece: number, point: Point | null, move: KitMove | null}} Held */

export class Hand {
  /** @param {import("./position.js").Position} position */
  constructor(position) {
    this.position = position;
    /** Each piece's glyph. */
    this.facing = new Signal(position.kit.pieces.map((piece) => piece.glyph));
    /** The held piece, where its middle is, and the move that letting go would make. @type {Signal<Held | null>} */
    this.held = new Signal(null);
    /** A pointer must come close to a place that is free. The keyboard jumps to one. */
    this.reach = Infinity;
    // Whatever changes the board, such as a hint or an undo, may use the held piece or its place.
    position.laid.addEventListener("change", () => this.drop());
  }

  /** Return the held piece to the tray. */
  drop() {
    this.held.value = null;
  }

  /** @param {number} piece @param {number} glyph */
  #face(piece, glyph) {
    this.facing.value = this.facing.value.with(piece, glyph);
  }

  /** Take a piece from the tray or, if none is left there, from the board. @param {number} piece */
  take(piece) {
    const lying = this.position.laid.value.findLast((move) => move.piece === piece);
    if (this.position.left(piece) > 0) this.held.value = { piece, point: null, move: null };
    else if (lying) this.lift(lying);
  }

  /** @param {KitMove} move */
  lift(move) {
    this.position.lift(move);
    this.#face(move.piece, move.glyph);
    this.held.value = { piece: move.piece, point: this.position.centre(move), move };
  }

  /** @param {Point | null} point @param {number} reach */
  moveTo(point, reach) {
    if (!this.held.value) return;
    const { piece } = this.held.value;
    const move = point && this.position.nearest(this.facing.value[piece], point, reach);
    this.reach = reach;
    this.held.value = { piece, point, move };
  }

  /** Go to the nearest free place, or to the next one in a direction. @param {Point} [direction] */
  step(direction) {
    if (!this.held.value) return;
    const { piece, point, move } = this.held.value;
    const here = move ? this.position.centre(move) : (point ?? middle(this.position.kit.scene.box));
    const next = direction && move && this.position.next(this.facing.value[piece], here, direction);
    this.moveTo(next ? this.position.centre(next) : here, Infinity);
  }

  /** @param {"turn" | "flip"} how */
  can(how) {
    const piece = this.held.value?.piece;
    return piece !== undefined && this.position.kit.glyphs[this.facing.value[piece]][how] !== null;
  }

  /** @param {"turn" | "flip"} how */
  reorient(how) {
    if (!this.held.value) return;
    const { piece, point } = this.held.value;
    const glyph = this.facing.value[piece];
    this.#face(piece, this.position.kit.glyphs[glyph][how] ?? glyph);
    this.moveTo(point, this.reach);
  }

  /** Lay the piece, if it is over a free place. Says whether it was. */
  lay() {
    const move = this.held.value?.move;
    if (!move) return false;
    this.position.lay(move);
    return true;
  }
}
